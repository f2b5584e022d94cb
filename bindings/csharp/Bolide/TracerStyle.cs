using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>How far a tracer has come.</summary>
    public enum TracerPhase
    {
        /// <summary>The head has not reached the target.</summary>
        Flying = Native.BOLIDE_TRACER_FLYING,
        /// <summary>The head has hit, and the tail is still on its way.</summary>
        Arrived = Native.BOLIDE_TRACER_ARRIVED,
        /// <summary>The tail has arrived too.</summary>
        Done = Native.BOLIDE_TRACER_DONE,
    }

    /// <summary>One shot. You keep it and advance its age, or let a <see cref="TracerPool{TTag}"/> do so.</summary>
    public partial struct Tracer
    {
        /// <summary>A shot that has just been fired.</summary>
        public Tracer(Vector3 start, Vector3 target, ulong seed) =>
            (Seed, Start, Target, Heading, Age, Tint, Scale) = (seed, start, target, target - start, 0, uint.MaxValue, 1);
    }

    /// <summary>The directions in which one tracer leaves and arrives.</summary>
    public partial struct TracerGuide
    {
        /// <summary>Each can have any length, and with zero the seed chooses.</summary>
        public TracerGuide(Vector3 leaving, Vector3 arriving = default) => (Leaving, Arriving) = (leaving, arriving);
    }

    /// <summary>Where a tracer's head is.</summary>
    public partial struct TracerHead { }

    /// <summary>How a weapon's tracers fly and look.</summary>
    public unsafe partial struct TracerStyle
    {
        /// <summary>A yellow streak with a fading tail, which faces a camera at the origin.</summary>
        public TracerStyle(float speed)
        {
            TracerStyle style;
            Api.Ready.Check(Native.bolide_tracer_style_init((BolideTracerStyle*)&style, (uint)sizeof(TracerStyle)));
            this = style;
            Speed = speed;
        }

        /// <summary>The whole curve that a tracer flies.</summary>
        public readonly Cubic Curve(Tracer tracer)
        {
            TracerStyle style = this;
            Cubic curve;
            Api.Ready.Check(Native.bolide_tracer_curve((BolideTracerStyle*)&style, (BolideTracer*)&tracer, (BolideCubic*)&curve));
            return curve;
        }

        /// <summary>The whole curve that a guided tracer flies.</summary>
        public readonly Cubic Curve(Tracer tracer, TracerGuide guide)
        {
            TracerStyle style = this;
            Cubic curve;
            Api.Ready.Check(Native.bolide_tracer_guided_curve((BolideTracerStyle*)&style, (BolideTracer*)&tracer, (BolideTracerGuide*)&guide, (BolideCubic*)&curve));
            return curve;
        }

        /// <summary>The head of each tracer.</summary>
        public readonly void Heads(ReadOnlySpan<Tracer> tracers, Span<TracerHead> heads) => Heads(tracers, heads, default);

        /// <summary>The same, with one guide for each tracer, or none.</summary>
        public readonly void Heads(ReadOnlySpan<Tracer> tracers, Span<TracerHead> heads, ReadOnlySpan<TracerGuide> guides)
        {
            TracerStyle style = this;
            uint count = Lengths.OneEach(tracers.Length, heads.Length, nameof(heads));
            fixed (Tracer* input = &MemoryMarshal.GetReference(tracers))
            fixed (TracerGuide* ways = &MemoryMarshal.GetReference(guides))
            fixed (TracerHead* output = heads)
                Api.Ready.Check(Native.bolide_tracer_guided_heads(
                    (BolideTracerStyle*)&style, (BolideTracerGuide*)ways, (uint)guides.Length, (BolideTracer*)input, count, (BolideTracerHead*)output));
        }

        /// <summary>Writes one mesh for all the tracers.</summary>
        public readonly void Mesh(ReadOnlySpan<Tracer> tracers, MeshBuffer mesh) => Mesh(tracers, mesh, default);

        /// <summary>The same, with one guide for each tracer, or none.</summary>
        public readonly void Mesh(ReadOnlySpan<Tracer> tracers, MeshBuffer mesh, ReadOnlySpan<TracerGuide> guides)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            TracerStyle style = this;
            for (bool done = false; !done;)
                fixed (uint* memory = mesh.Memory)
                fixed (Tracer* input = &MemoryMarshal.GetReference(tracers))
                fixed (TracerGuide* ways = &MemoryMarshal.GetReference(guides))
                {
                    BolideMesh native = mesh.Lend(memory);
                    done = mesh.Take(Native.bolide_tracer_guided_mesh(
                        (BolideTracerStyle*)&style, (BolideTracerGuide*)ways, (uint)guides.Length, (BolideTracer*)input, (uint)tracers.Length, &native), &native);
                }
        }
    }
}
