using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// Draws the line of a Thrower as a mesh, which keeps its width through each bounce with a join. It takes the widths,
    /// and the colours at the two ends, from that line. Put it on another object, and turn the thrower's LineRenderer off.
    /// </summary>
    [ExecuteAlways, DefaultExecutionOrder(1000), DisallowMultipleComponent, AddComponentMenu("Bolide/Throw Ribbon")]
    public sealed class ThrowRibbon : MeshBehaviour
    {
        [Tooltip("Whose line to draw.")]
        public Thrower thrower;
        [Tooltip("What closes the outside of a bounce.")]
        public JoinKind join = JoinKind.Round;
        [Min(1), Tooltip("A mitre that reaches more than this many half-widths from its corner is bevelled.")]
        public float miterLimit = 4;
        [Min(0), Tooltip("The length of one repeat of the texture, or 0 to stretch it once.")]
        public float tileLength;
        [Tooltip("What the ribbon turns to. Empty means the main camera.")]
        public Camera viewer;

        [NonSerialized] readonly MeshBuffer buffer = new MeshBuffer();

        protected override bool RebuildsEveryFrame => true;

        protected override void Rebuild()
        {
            if (thrower == null || !thrower.isActiveAndEnabled || !thrower.CanThrow)
            {
                Hide();
                return;
            }
            Span<Vector3> points = thrower.Preview.Points(Sampling.ByTolerance(thrower.tolerance)).AsUnity();
            var taper = new Taper(thrower.startWidth, thrower.endWidth)
            {
                StartColor = thrower.Line.startColor.ToRgba(), EndColor = thrower.Line.endColor.ToRgba(), TileLength = tileLength, Join = join, MiterLimit = miterLimit,
            };
            CourseEnd end = thrower.Preview.End;
            if (end.SureTime < end.Time)
                (taper.FadeStart, taper.FadeLength, taper.FadeOpacity) = (end.SureDistance, Mathf.Max(Thrower.Length(points) - end.SureDistance, 0), thrower.unsureOpacity);
            (taper.Facing, taper.Camera) = CameraFacing.Of(viewer, null);
            taper.Ribbon(points.AsNumerics(), buffer);
            Show(buffer, transform.worldToLocalMatrix, writesDepth: false);
        }
    }
}
