using System;
using System.Collections.Generic;
using System.Numerics;

namespace Bolide
{
    /// <summary>Keeps the tracers in flight, each with a tag of the game's, and makes no garbage once it has grown.</summary>
    public sealed class TracerPool<TTag>
    {
        Tracer[] tracers = new Tracer[16];
        TracerGuide[] guides = new TracerGuide[16];
        TracerHead[] heads = new TracerHead[16];
        (TTag Tag, bool HasHit)[] notes = new (TTag, bool)[16];
        readonly List<(TTag, TracerHead)> hits = new List<(TTag, TracerHead)>();

        /// <summary>How many are in flight.</summary>
        public int Count { get; private set; }

        /// <summary>The tracers in flight, oldest first, for <see cref="TracerStyle.Mesh(ReadOnlySpan{Tracer}, MeshBuffer, ReadOnlySpan{TracerGuide})"/>.</summary>
        public ReadOnlySpan<Tracer> Tracers => tracers.AsSpan(0, Count);

        /// <summary>Their guides, for the same call.</summary>
        public ReadOnlySpan<TracerGuide> Guides => guides.AsSpan(0, Count);

        /// <summary>Those whose heads arrived in the last Advance. Each tracer hits once.</summary>
        public IReadOnlyList<(TTag Tag, TracerHead Head)> Hits => hits;

        /// <summary>The tag of one tracer in flight.</summary>
        public TTag Tag(int index) => notes.AsSpan(0, Count)[index].Tag;

        /// <summary>Adds a tracer. One that the style refuses is not added, so it cannot hold up the others.</summary>
        public void Fire(in TracerStyle style, Tracer tracer, TTag tag) => Fire(style, tracer, tag, default);

        /// <summary>The same, with the directions in which it leaves and arrives.</summary>
        public void Fire(in TracerStyle style, Tracer tracer, TTag tag, TracerGuide guide)
        {
            style.Curve(tracer, guide);
            if (Count == tracers.Length)
            {
                Array.Resize(ref tracers, 2 * Count);
                Array.Resize(ref guides, 2 * Count);
                Array.Resize(ref heads, 2 * Count);
                Array.Resize(ref notes, 2 * Count);
            }
            (tracers[Count], guides[Count], notes[Count]) = (tracer, guide, (tag, false));
            Count++;
        }

        /// <summary>Moves one tracer's target.</summary>
        public void Retarget(int index, Vector3 target) => tracers.AsSpan(0, Count)[index].Target = target;

        /// <summary>Moves every tracer in flight, as when a floating origin has moved.</summary>
        public void Shift(Vector3 offset)
        {
            foreach (ref Tracer tracer in tracers.AsSpan(0, Count)) (tracer.Start, tracer.Target) = (tracer.Start + offset, tracer.Target + offset);
        }

        /// <summary>Ages every tracer, notes the hits, and drops those that are done.</summary>
        public void Advance(in TracerStyle style, float seconds)
        {
            if (!float.IsFinite(seconds)) throw new BolideException(Status.InvalidArgument, $"seconds is {seconds}; it must be finite");
            hits.Clear();
            for (int i = 0; i < Count; i++) tracers[i].Age += seconds;
            style.Heads(Tracers, heads, Guides);
            int kept = 0;
            for (int i = 0; i < Count; i++)
            {
                bool arrived = heads[i].Phase != TracerPhase.Flying;
                if (arrived && !notes[i].HasHit) hits.Add((notes[i].Tag, heads[i]));
                if (heads[i].Phase == TracerPhase.Done) continue;
                (tracers[kept], guides[kept], notes[kept]) = (tracers[i], guides[i], (notes[i].Tag, notes[i].HasHit || arrived));
                kept++;
            }
            KeepFirst(kept);
        }

        /// <summary>Drops every tracer.</summary>
        public void Clear()
        {
            hits.Clear();
            KeepFirst(0);
        }

        void KeepFirst(int count)
        {
            Array.Clear(notes, count, Count - count); // so that no tag is kept alive
            Count = count;
        }
    }
}
