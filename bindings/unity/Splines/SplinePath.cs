using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Splines;

namespace Bolide
{
    /// <summary>Keeps the PathCurve beside it in the shape of a spline of Unity's Splines package, with the banking of its knots.</summary>
    [ExecuteAlways, DefaultExecutionOrder(-100), DisallowMultipleComponent, RequireComponent(typeof(PathCurve)), AddComponentMenu("Bolide/Spline Path")]
    public sealed class SplinePath : BolideBehaviour
    {
        [Tooltip("The splines. They may be on any object.")]
        public SplineContainer container;
        [Min(0), Tooltip("Which of its splines to use.")]
        public int splineIndex;

        // What the path was last made from, in its own space.
        [NonSerialized] readonly List<(PathKnot Knot, Vector3 Up)> copied = new List<(PathKnot, Vector3)>();

        protected override bool RebuildsEveryFrame => true;

        protected override void Rebuild()
        {
            if (container == null) return;
            // Before version 2.6 of Unity's package, each use of Splines makes garbage.
            Spline spline = splineIndex == 0 ? container.Spline
                : splineIndex > 0 && splineIndex < container.Splines.Count ? container.Splines[splineIndex] : null;
            PathCurve curve = GetComponent<PathCurve>();
            // A spline that is being drawn has too few knots for a path.
            if (spline == null || spline.Count < 2 || (!Copy(spline) && curve.closed == spline.Closed)) return;
            curve.closed = spline.Closed;
            curve.knots.WithCount(copied.Count);
            for (int i = 0; i < copied.Count; i++)
            {
                // A spline has no widths or values, so those of the curve stay.
                PathKnot knot = copied[i].Knot;
                (knot.extraWidth, knot.values) = (curve.knots[i].extraWidth, curve.knots[i].values);
                curve.knots[i] = knot;
            }
            if (curve.Refresh()) Bank(curve);
        }

        protected override void OnRelease() => copied.Clear();

        // A road needs its shape before the first step.
        void FixedUpdate() => RefreshIfDirty();

        void Reset()
        {
            if (TryGetComponent(out container)) return;
            container = gameObject.AddComponent<SplineContainer>();
            foreach (PathKnot knot in GetComponent<PathCurve>().knots) container.Spline.Add(new BezierKnot(knot.position, Vector3.left, Vector3.right, Quaternion.identity));
        }

        /// <summary>False if nothing has changed.</summary>
        bool Copy(Spline spline)
        {
            Matrix4x4 toPath = container.transform == transform ? Matrix4x4.identity : transform.worldToLocalMatrix * container.transform.localToWorldMatrix;
            bool changed = copied.Count != spline.Count;
            copied.WithCount(spline.Count);
            for (int i = 0; i < spline.Count; i++)
            {
                BezierKnot source = spline[i];
                Vector3 Turned(Vector3 direction) => toPath.MultiplyVector((Quaternion)source.Rotation * direction);
                var knot = new PathKnot(toPath.MultiplyPoint3x4(source.Position))
                {
                    handles = HandleMode.Free, handleIn = Turned(source.TangentIn), handleOut = Turned(source.TangentOut),
                };
                (PathKnot had, Vector3 up) = (copied[i].Knot, Turned(Vector3.up));
                if (!changed && had.position == knot.position && had.handleIn == knot.handleIn && had.handleOut == knot.handleOut && copied[i].Up == up) continue;
                (copied[i], changed) = ((knot, up), true);
            }
            return changed;
        }

        /// <summary>Rolls each knot from the path's own normal to the spline's up, the short way from the knot before.</summary>
        void Bank(PathCurve curve)
        {
            CurvePath path = curve.Path;
            float roll = 0;
            for (int i = 0; i < copied.Count; i++)
            {
                Frame frame = path.FrameAt(path.Distance(i));
                (PathKnot knot, Vector3 up) = (curve.knots[i], copied[i].Up);
                Vector3 normal = frame.Normal.ToUnity(), side = Vector3.Cross(frame.Tangent.ToUnity(), normal);
                roll += Mathf.Repeat(Mathf.Atan2(Vector3.Dot(up, side), Vector3.Dot(up, normal)) * Mathf.Rad2Deg - roll + 180, 360) - 180;
                knot.roll = roll;
                curve.knots[i] = knot;
            }
            curve.MarkDirty();
        }
    }
}
