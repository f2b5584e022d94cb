using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Leaves a smooth ribbon in the world behind this object. It draws late in each frame, after scripts have moved it.</summary>
    [ExecuteAlways, DefaultExecutionOrder(1000), DisallowMultipleComponent, AddComponentMenu("Bolide/Path Trail")]
    public sealed class PathTrail : MeshBehaviour
    {
        [Min(0.001f), Tooltip("Seconds for which each part lasts.")]
        public float lifetime = 2;
        [Min(0), Tooltip("The longest that the trail gets, or 0 for no limit.")]
        public float maxLength;
        [Min(0.001f), Tooltip("How far this object goes before the trail gets another knot.")]
        public float minDistance = 0.25f;
        [Tooltip("A curve through the knots, in place of straight lines.")]
        public bool smooth = true;
        [Min(0), Tooltip("The width at this object.")]
        public float headWidth = 0.3f;
        [Min(0), Tooltip("The width at the far end.")]
        public float tailWidth;
        [Tooltip("The colour at this object.")]
        public Color headColor = Color.white;
        [Tooltip("The colour at the far end. An alpha of 0 fades it out.")]
        public Color tailColor = new Color(1, 1, 1, 0);
        [Min(0.0001f), Tooltip("How far the mesh may cut across a bend.")]
        public float tolerance = 0.01f;
        [Min(0), Tooltip("The length of one repeat of the texture, or 0 to stretch it once.")]
        public float tileLength;
        [Tooltip("What closes the outside of a corner.")]
        public JoinKind join = JoinKind.Round;
        [Tooltip("The trail faces this way in the world: (0, 1, 0) for a tyre's mark. Zero turns it to the camera.")]
        public Vector3 normal;
        [Tooltip("What the trail turns to. Empty means the main camera.")]
        public Camera viewer;

        [NonSerialized] readonly MeshBuffer buffer = new MeshBuffer();
        // When each knot was passed.
        [NonSerialized] readonly List<double> times = new List<double>();
        // The knots that were laid, and the same with the head, which moves on in each frame.
        [NonSerialized] CurvePath laid, shown;
        [NonSerialized] Vector3 head;
        [NonSerialized] double movedAt;

        /// <summary>The trail as it was last drawn, in the world and from tail to head, or null if there is none. Don't keep or change it.</summary>
        public CurvePath Path => times.Count > 0 && shown.KnotCount > 1 ? shown : null;

        /// <summary>Starts anew. Call it after moving this object to a far place.</summary>
        public void Clear()
        {
            laid?.Clear();
            times.Clear();
        }

        protected override bool RebuildsEveryFrame => true;

        HandleMode Handles => smooth ? HandleMode.Automatic : HandleMode.Linear;

        protected override void Rebuild()
        {
            laid ??= Own(new CurvePath());
            shown ??= Own(new CurvePath());
            if (IsPlaying) Follow(transform.position, Time.timeAsDouble);
            else Preview();
            if (shown.KnotCount < 2)
            {
                Hide();
                return;
            }
            var sweep = new Sweep(tailWidth) { EndWidth = headWidth, StartColor = tailColor.ToRgba(), EndColor = headColor.ToRgba(), TileLength = tileLength, Join = join };
            (sweep.Facing, sweep.Camera) = normal == Vector3.zero ? CameraFacing.Of(viewer, null) : (Facing.Direction, normal.ToNumerics());
            shown.Ribbon(Sampling.ByTolerance(tolerance), sweep, buffer);
            Show(buffer, transform.worldToLocalMatrix, writesDepth: false);
        }

        void Follow(Vector3 place, double now)
        {
            double oldest = now - lifetime;
            if (!place.Equals(head)) (head, movedAt) = (place, now);
            if (movedAt <= oldest) Clear();
            if (times.Count == 0 || Vector3.Distance(laid[times.Count - 1].Position.ToUnity(), head) >= minDistance) laid.Append(head.ToNumerics(), Handles);
            if (laid.KnotCount > times.Count) times.Add(now);
            shown.CopyFrom(laid);
            shown.Append(head.ToNumerics(), Handles);
            if (shown.KnotCount < 2) return;

            // The tail moves between two knots as this object did, so it is at the same place at any frame rate.
            double TimeAt(int index) => index < times.Count ? times[index] : movedAt;
            int knot = 0;
            while (knot < shown.KnotCount - 2 && TimeAt(knot + 1) <= oldest) knot++;
            double span = TimeAt(knot + 1) - times[knot], share = span > 0 ? Math.Clamp((oldest - times[knot]) / span, 0, 1) : 0;
            double length = shown.Length(), tail = shown.Distance(knot) * (1 - share) + shown.Distance(knot + 1) * share;
            if (maxLength > 0) tail = Math.Max(tail, length - maxLength);
            DropKnots(Math.Min((int)shown.Parameter(tail), times.Count - 2));
            if (tail > 0) shown.Trim(tail, length);
        }

        void DropKnots(int count)
        {
            if (count <= 0) return;
            laid.Trim(laid.Distance(count), laid.Length());
            times.RemoveRange(0, times.Count - laid.KnotCount);
        }

        /// <summary>A wave behind this object.</summary>
        void Preview()
        {
            shown.Clear();
            for (int i = 4; i >= 0; i--) shown.Append((transform.position + transform.rotation * new Vector3(-i, i % 2 * 0.3f, -i)).ToNumerics(), Handles);
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            OriginShift.Done += Shift;
        }

        protected override void OnDisable()
        {
            OriginShift.Done -= Shift;
            base.OnDisable();
        }

        protected override void OnRelease()
        {
            Clear();
            (laid, shown) = (null, null);
            base.OnRelease();
        }

        void Shift(Transform field, Vector3 shift)
        {
            if (times.Count == 0 || !OriginShift.InOneWorld(field, transform)) return;
            head += shift;
            if (times.Count > 1)
            {
                laid.Transform(shift.ToNumerics());
                return;
            }
            System.Numerics.Vector3 only = laid[0].Position + shift.ToNumerics();
            laid.Clear();
            laid.Append(only, Handles);
        }
    }
}
