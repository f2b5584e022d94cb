using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>What a <see cref="PathMesh"/> draws.</summary>
    public enum PathMeshShape { FlatRibbon, FacingRibbon, Tube, Extrusion }

    /// <summary>The width and the colour at one place along a <see cref="PathMesh"/>.</summary>
    [Serializable]
    public struct PathMeshKey
    {
        [Range(0, 1), Tooltip("From the start of the mesh (0) to its end (1). Two keys at one place make a step.")]
        public float at;
        [Min(0), Tooltip("Multiplies the mesh's width.")]
        public float width;
        [Tooltip("The colour there.")]
        public Color color;

        public PathMeshKey(float at, float width, Color color) => (this.at, this.width, this.color) = (at, width, color);
    }

    /// <summary>A ribbon, a tube or an extrusion along the path beside it, with a texture that is never stretched unevenly.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Path Mesh")]
    public sealed class PathMesh : PathMeshBehaviour
    {
        [Tooltip("A flat ribbon lies along the path's normals; a facing one turns to the camera.")]
        public PathMeshShape shape = PathMeshShape.Tube;
        [Min(0), Tooltip("A ribbon's width, a tube's diameter, or the factor on the profile.")]
        public float width = 0.3f;
        [Tooltip("Multiplies the width, from the start (0) to the end (1).")]
        public AnimationCurve widthCurve = AnimationCurve.Constant(0, 1, 1);
        [Tooltip("The colour from the start to the end.")]
        public Gradient color = new Gradient();
        [Tooltip("Exact widths and colours, in any order. If there are any, they take the place of the curve and the gradient.")]
        public List<PathMeshKey> keys = new List<PathMeshKey>();
        [Range(0, 1), Tooltip("Where the mesh starts, as a share of the path.")]
        public float start;
        [Range(0, 1), Tooltip("Where the mesh ends, as a share of the path.")]
        public float end = 1;
        [Min(0.0001f), Tooltip("How far the mesh may cut across a bend.")]
        public float tolerance = 0.01f;
        [Range(1, 1024), Tooltip("The fewest pieces, so that width, colour and roll show on a straight stretch.")]
        public int minSegments = 32;
        [Min(0), Tooltip("The length of one repeat of the texture, or 0 to stretch it once.")]
        public float tileLength = 1;
        [Tooltip("Added to the texture's u. Animate it to scroll.")]
        public float uOffset;
        [Tooltip("World Across keeps a taper free of kinks. The others are for tubes and extrusions.")]
        public SweepFlags flags;
        [Range(3, 256), Tooltip("A tube's sides.")]
        public int sides = 12;
        [Tooltip("An extrusion's shape: x is to the right of travel, and y is up.")]
        public List<Vector2> profile = new List<Vector2> { new Vector2(-0.5f, -0.5f), new Vector2(0.5f, -0.5f), new Vector2(0, 0.5f) };
        [Tooltip("What closes the outside of a corner.")]
        public JoinKind join = JoinKind.Miter;
        [Min(1), Tooltip("A mitre that reaches more than this many half-widths from its corner is bevelled.")]
        public float miterLimit = 4;
        [Range(0, 180), Tooltip("Edges that turn by more degrees are hard, and the others smooth. With 0, only the path's corners are hard.")]
        public float creaseAngle;
        [Tooltip("What a facing ribbon turns to. Empty means the main camera.")]
        public Camera viewer;

        [NonSerialized] readonly MeshBuffer buffer = new MeshBuffer(VertexParts.All);
        [NonSerialized] readonly SweepKeys converted = new SweepKeys();

        private protected override bool FacesCamera => shape == PathMeshShape.FacingRibbon;

        protected override void OnValidate()
        {
            base.OnValidate();
            converted.ForgetGradient();
        }

        private protected override bool Draw(CurvePath path)
        {
            if (end <= start) return false;
            double length = path.Length();
            Sampling sampling = Sampling.ByTolerance(tolerance, length * (end - start) / Math.Max(minSegments, 1)).Between(length * start, length * end);
            Span<SweepKey> shown = keys.Count > 0 ? converted.From(keys, width) : converted.From(widthCurve, color, width);
            // The inspector's "Everything" sets bits that mean nothing.
            const SweepFlags known = SweepFlags.WorldAcross | SweepFlags.NoCaps | SweepFlags.HardEdges | SweepFlags.OpenProfile;
            var sweep = new Sweep(width)
            {
                Flags = flags & known, TileLength = tileLength, UOffset = uOffset, Sides = sides,
                Join = join, MiterLimit = miterLimit, CreaseAngle = creaseAngle.ToRadians(),
            };
            if (FacesCamera) (sweep.Facing, sweep.Camera) = CameraFacing.Of(viewer, transform);

            if (shape == PathMeshShape.Tube) path.Tube(sampling, sweep, buffer, shown);
            else if (shape == PathMeshShape.Extrusion) path.Extrusion(sampling, sweep, profile.AsNumerics(), buffer, shown);
            else path.Ribbon(sampling, sweep, buffer, shown);
            Show(buffer, toLocal: null, writesDepth: true);
            return true;
        }
    }
}
