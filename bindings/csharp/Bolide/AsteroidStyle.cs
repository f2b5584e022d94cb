using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A ready-made style. A preset's rocks never change.</summary>
    public enum AsteroidPreset
    {
        /// <summary>A chunky arcade rock on 9 spokes.</summary>
        Classic = Native.BOLIDE_ASTEROID_CLASSIC,
        /// <summary>A rounded, lumpy rock on 32 spokes.</summary>
        Smooth = Native.BOLIDE_ASTEROID_SMOOTH,
        /// <summary>A real rock, with flat faces, crater bites and grain.</summary>
        Rocky = Native.BOLIDE_ASTEROID_ROCKY,
    }

    /// <summary>A level of detail.</summary>
    public enum Lod
    {
        /// <summary>Over 100 points.</summary>
        Full = Native.BOLIDE_LOD_FULL,
        /// <summary>32 of the full outline's points.</summary>
        Medium = Native.BOLIDE_LOD_MEDIUM,
        /// <summary>12 of the medium outline's points.</summary>
        Coarse = Native.BOLIDE_LOD_COARSE,
        /// <summary>One point, the centre.</summary>
        Dot = Native.BOLIDE_LOD_DOT,
        /// <summary>Four times the full outline's points, for a rock that is large on screen.</summary>
        Fine = Native.BOLIDE_LOD_FINE,
        /// <summary>Up to <see cref="Outlines.MaxPoints"/>.</summary>
        Finest = Native.BOLIDE_LOD_FINEST,
    }

    /// <summary>A family of rocks. Start from a preset, then change what you like.</summary>
    public unsafe partial struct AsteroidStyle
    {
        /// <summary>No full outline has more points than this. The two finer levels have up to <see cref="Outlines.MaxPoints"/>.</summary>
        public const int MaxPoints = Native.BOLIDE_ASTEROID_MAX_POINTS;

        /// <summary>The preset's style, with radii from 0.25 to 1.</summary>
        public AsteroidStyle(AsteroidPreset preset)
        {
            AsteroidStyle style;
            Api.Ready.Check(Native.bolide_asteroid_style_init((BolideAsteroidStyle*)&style, (uint)sizeof(AsteroidStyle), (uint)preset));
            this = style;
        }

        /// <summary>Writes a rock's counter-clockwise outline around (0, 0), and returns how many points it has.</summary>
        public readonly int Outline(ulong seed, Lod lod, Span<Vector2> points)
        {
            Api.Ready.Check(Write(seed, lod, points, out int count));
            return count;
        }

        /// <summary>Like Outline, but a short span gives false, and the count that it needs.</summary>
        public readonly bool TryOutline(ulong seed, Lod lod, Span<Vector2> points, out int count) =>
            Api.Ready.Try(Write(seed, lod, points, out count), Status.BufferTooSmall);

        /// <summary>Like Outline, but scaled to a bounding circle of this radius: the shape that a batch draws.</summary>
        public readonly int SizedOutline(ulong seed, Lod lod, float radius, Span<Vector2> points)
        {
            AsteroidStyle style = this;
            uint count;
            fixed (Vector2* output = points)
                Api.Ready.Check(Native.bolide_asteroid_sized_outline(
                    (BolideAsteroidStyle*)&style, seed, (uint)lod, radius, (BolideVec2*)output, (uint)points.Length, &count));
            return (int)count;
        }

        /// <summary>Writes the mesh of the rock that Outline gives.</summary>
        public readonly void Mesh(ulong seed, Lod lod, OutlineMeshOptions options, MeshBuffer mesh)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            AsteroidStyle style = this;
            for (bool done = false; !done;)
                fixed (uint* memory = mesh.Memory)
                {
                    BolideMesh native = mesh.Lend(memory);
                    done = mesh.Take(Native.bolide_asteroid_mesh(
                        (BolideAsteroidStyle*)&style, seed, (uint)lod, (BolideOutlineMeshOptions*)&options, &native), &native);
                }
        }

        readonly int Write(ulong seed, Lod lod, Span<Vector2> points, out int count)
        {
            AsteroidStyle style = this;
            fixed (Vector2* output = points)
            fixed (int* written = &count)
                return Native.bolide_asteroid_outline(
                    (BolideAsteroidStyle*)&style, seed, (uint)lod, (BolideVec2*)output, (uint)points.Length, (uint*)written);
        }
    }
}
