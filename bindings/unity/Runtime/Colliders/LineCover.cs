using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Brings the colliders along a line into a view. It remembers where the last line went, since the next is mostly close to it.</summary>
    sealed class LineCover
    {
        /// <summary>How many lines, which all find more colliders, are worth trying in one frame. The copies stay for the next.</summary>
        public const int MaxTries = 12;

        // The line is covered by this many boxes, each around this many of its equal steps.
        const int Boxes = 8, Steps = 16;

        readonly ColliderView view;
        readonly Region?[] covered = new Region?[Boxes];
        readonly Region[] needed = new Region[Boxes];

        public LineCover(ColliderView view) => this.view = view;

        public void CoverTheLastLine()
        {
            foreach (Region? region in covered)
                if (region.HasValue) view.Cover(region.Value);
        }

        /// <summary>Keeps the measured line for the next frame, without covering it now.</summary>
        public void Remember(float slack)
        {
            for (int i = 0; i < Boxes; i++) covered[i] = needed[i].Grown(slack);
        }

        /// <summary>Sets the boxes that the line needs, and returns the length of a step.</summary>
        public float Measure(BouncePreview preview, float reach)
        {
            Span<Vector3> points = preview.Points(Sampling.ByCount(Boxes * Steps + 1)).AsUnity();
            float step = 0;
            for (int i = 1; i < points.Length; i++) step = Mathf.Max(step, Vector3.Distance(points[i - 1], points[i]));
            for (int box = 0; box < Boxes; box++)
            {
                var region = new Region(points[box * Steps]);
                foreach (Vector3 point in points.Slice(box * Steps + 1, Steps)) region = region.With(point);
                needed[box] = region.Grown(reach + step);
            }
            return step;
        }

        /// <summary>Covers the line up to the first box that has new colliders. Beyond that the line may be wrong.</summary>
        public bool FindsMore(float slack)
        {
            for (int i = 0; i < Boxes; i++)
            {
                // A box that is much too large is left from another line.
                if (covered[i] is Region old && old.Holds(needed[i]) && needed[i].Grown(3 * slack).Holds(old)) continue;
                covered[i] = needed[i].Grown(slack);
                if (view.Cover(covered[i].Value)) return true;
            }
            return false;
        }
    }
}
