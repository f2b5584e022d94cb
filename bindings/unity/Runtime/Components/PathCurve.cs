using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>A path in this object's space, for followers and meshes. Distances are in that space too.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Path Curve")]
    public sealed partial class PathCurve : BolideBehaviour
    {
        [Tooltip("Two or more. In the scene view, drag them, click the curve to add one, and press Delete to remove the selected one.")]
        public List<PathKnot> knots = new List<PathKnot> { new PathKnot(new Vector3(-3, 0, 0)), new PathKnot(new Vector3(0, 1, 0)), new PathKnot(new Vector3(3, 0, 0)) };
        [Tooltip("The path returns to its first knot.")]
        public bool closed;
        [Tooltip("Least Twist suits tubes and flight; Upright suits roads.")]
        public FrameMode frameMode = FrameMode.LeastTwist;
        [Tooltip("The way that normals lean. Use (0, 0, -1) in a 2D game.")]
        public Vector3 up = Vector3.up;
        [Tooltip("Smooth eases the roll through the knots, as on a banked track.")]
        public RollMode rollMode = RollMode.Linear;

        [NonSerialized] CurvePath path;
        [NonSerialized] readonly List<Knot> converted = new List<Knot>();
        [NonSerialized] readonly List<KnotData> convertedData = new List<KnotData>();
        [NonSerialized] int version;

        /// <summary>The measured path, or null if the knots were refused. It is freed when this is disabled, so don't keep it.</summary>
        public CurvePath Path => RefreshIfDirty() ? path : null;

        /// <summary>Changes whenever the path does.</summary>
        public int Version => Path == null ? -1 : version;

        /// <summary>One knot, with the handles that it really has.</summary>
        public PathKnot GetKnot(int index) => Path == null ? knots[index] : knots[index].WithShape(path[index]);

        /// <summary>Changes one knot, and measures only the segments that it changes.</summary>
        public void SetKnot(int index, PathKnot knot)
        {
            bool measured = Path != null;
            if (measured) Measure(index, knot);
            else MarkDirty();
            knots[index] = knot;
            if (measured) knots[index] = GetKnot(index);
            version++;
        }

        protected override void Rebuild()
        {
            path ??= Own(new CurvePath());
            converted.Clear();
            convertedData.Clear();
            foreach (PathKnot knot in knots)
            {
                converted.Add(knot.ToKnot());
                convertedData.Add(knot.ToData());
            }
            path.SetFrameMode(frameMode, up.ToNumerics());
            path.SetRollMode(rollMode);
            path.SetKnots(converted.Items(), closed);
            path.SetKnotData(0, convertedData.Items());
            // A knot that is switched from automatic handles to its own then starts with those that it had.
            for (int i = 0; i < knots.Count; i++)
                if (knots[i].handles == HandleMode.Automatic) knots[i] = knots[i].WithShape(path[i]);
            version++;
        }

        protected override void OnRelease() => (path, spare) = (null, null);

        void Measure(int index, in PathKnot knot)
        {
            try
            {
                path[index] = knot.ToKnot();
                path.SetKnotData(index, knot.ToData());
            }
            catch (BolideException)
            {
                // The shape may have been taken before the data was refused.
                MarkDirty();
                throw;
            }
        }

        void OnDrawGizmos()
        {
            if (!isActiveAndEnabled || Path == null) return;
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, Color.cyan);
            Span<Frame> row = stackalloc Frame[Mathf.Min(16 * knots.Count, 1024) + 1];
            path.EvenFrames(row);
            float tick = (float)path.Length() / row.Length;
            for (int i = 1; i < row.Length; i++)
            {
                Gizmos.DrawLine(row[i - 1].Position.ToUnity(), row[i].Position.ToUnity());
                if (i % 4 == 0) Gizmos.DrawRay(row[i].Position.ToUnity(), row[i].Normal.ToUnity() * tick);
            }
        }
    }
}
