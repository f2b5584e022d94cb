using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Keeps the PathCurve beside it running next to another, as a lane, a kerb or the line of a fence. It has no loops in tight bends.</summary>
    [ExecuteAlways, DefaultExecutionOrder(-90), DisallowMultipleComponent, RequireComponent(typeof(PathCurve)), AddComponentMenu("Bolide/Path Lane")]
    public sealed class PathLane : BolideBehaviour
    {
        const int MaxChain = 64;

        [Tooltip("The path to run beside. It may be on any other object.")]
        public PathCurve source;
        [Tooltip("How far to the right of the source, in its units. Its knots' widths multiply this and the height.")]
        public float side = 1;
        [Tooltip("How far above the source.")]
        public float height;
        [Range(0, 1), Tooltip("Where the lane starts, as a share of the source.")]
        public float start;
        [Range(0, 1), Tooltip("Where the lane ends, as a share of the source.")]
        public float end = 1;
        [Tooltip("What closes the outside of a corner.")]
        public JoinKind join = JoinKind.Miter;
        [Min(1), Tooltip("A mitre that reaches more than this many offsets from its corner is bevelled.")]
        public float miterLimit = 4;
        [Min(0.0001f), Tooltip("How far the lane may be from its true place.")]
        public float tolerance = 0.01f;

        [NonSerialized] CurvePath lane;
        // What the lane was last made from, and the version that its own curve then had.
        [NonSerialized] (PathCurve Source, int Version, Matrix4x4 Space) madeFrom;
        [NonSerialized] int made;

        protected override bool RebuildsEveryFrame => source != null && (!ReferenceEquals(source, madeFrom.Source) || source.Version != madeFrom.Version
            || GetComponent<PathCurve>().Version != made || !PathSpace.Between(source.transform, transform).Equals(madeFrom.Space));

        PathLane Before => source != null && source.TryGetComponent(out PathLane other) && other.isActiveAndEnabled ? other : null;

        protected override void LateUpdate() => CatchUp();

        protected override void Rebuild()
        {
            if (source == null) return;
            PathCurve curve = GetComponent<PathCurve>();
            madeFrom = (source, source.Version, PathSpace.Between(source.transform, transform));
            try
            {
                if (source == curve || LeadsToItself()) throw new BolideException(Status.InvalidArgument, "source leads back to this lane; it must be another path");
                if (source.Path == null) return;
                double length = source.Path.Length();
                var offset = new Offset(side, height) { Start = length * start, End = length * end, Join = join, MiterLimit = miterLimit, Tolerance = tolerance };
                if (!source.Path.TryOffset(offset, lane ??= Own(new CurvePath())))
                    throw new BolideException(Status.NoSolution, $"side is {side}; the source bends too tightly to leave a lane there");
                PathSpace.Move(lane, source.transform, transform);
                curve.SetPath(lane);
            }
            finally
            {
                made = curve.Version;
            }
        }

        protected override void OnRelease() => lane = null;

        // A road needs its shape before the first step.
        void FixedUpdate() => CatchUp();

        // Unity updates lanes in any order, so a lane of a lane sees to its source first.
        void CatchUp()
        {
            if (Before != null && !LeadsToItself()) Before.CatchUp();
            base.LateUpdate();
        }

        bool LeadsToItself()
        {
            PathLane link = Before;
            for (int i = 0; link != null && i < MaxChain; i++) link = link.Before;
            return link != null;
        }
    }
}
