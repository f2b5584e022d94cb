using System;
using System.Collections.Generic;
using UnityEngine;
using Numerics = System.Numerics;

namespace Bolide
{
    public static partial class UnityCalls
    {
        static readonly PolygonBuffer Pieces = new PolygonBuffer();
        static readonly List<Vector2> ColliderPath = new List<Vector2>();

        /// <summary>
        /// Gives the collider one path for each convex piece of an outline in its local space, with no garbage. At the
        /// collider's present scale they are within this share of the outline's radius, or 3 cm if that is more.
        /// </summary>
        public static void SetOutline(this PolygonCollider2D collider, ReadOnlySpan<Numerics.Vector2> outline, float toleranceShare)
        {
            PolygonBuffer pieces = ColliderPieces(outline, collider.transform.lossyScale, toleranceShare);
            collider.pathCount = pieces.Count;
            for (int i = 0; i < pieces.Count; i++)
            {
                pieces[i].CopyTo(ColliderPath.WithCount(pieces[i].Length).AsNumerics());
                collider.SetPath(i, ColliderPath);
            }
        }

        /// <summary>The same, within 2% of the radius.</summary>
        public static void SetOutline(this PolygonCollider2D collider, ReadOnlySpan<Numerics.Vector2> outline) => collider.SetOutline(outline, 0.02f);

        /// <summary>Convex pieces that suit the physics once they are scaled. They last until the next call.</summary>
        internal static PolygonBuffer ColliderPieces(ReadOnlySpan<Numerics.Vector2> outline, Vector2 scale, float toleranceShare)
        {
            float x = Mathf.Max(Mathf.Abs(scale.x), 1e-6f), y = Mathf.Max(Mathf.Abs(scale.y), 1e-6f);
            ColliderOptions options = ColliderOptions.Default;
            options.Tolerance = Mathf.Max(options.Tolerance / Mathf.Max(x, y), toleranceShare * Outlines.Measure(outline).CentroidRadius);
            options.MinEdge /= Mathf.Min(x, y);
            Outlines.ConvexPieces(outline, options, Pieces);
            return Pieces;
        }

        /// <summary>Gives the collider the shape that a batch draws for this style, seed and radius.</summary>
        public static void SetRock(this PolygonCollider2D collider, in AsteroidStyle style, ulong seed, float radius)
        {
            Span<Numerics.Vector2> outline = stackalloc Numerics.Vector2[AsteroidStyle.MaxPoints];
            collider.SetOutline(outline.Slice(0, style.SizedOutline(seed, Lod.Full, radius, outline)));
        }

        /// <summary>
        /// What the camera sees of a plane through an object, in that object's local units. False if it sees none of it.
        /// In perspective, the zoom is that of the nearest point that is seen.
        /// </summary>
        public static bool TryViewOf(this Camera camera, Transform space, MeshPlane plane, out BatchCamera view)
        {
            // Corner i of the frustum, with the plane as z = 0. Its bits say right, top and far.
            Span<Vector3> corners = stackalloc Vector3[8];
            float Depth(int corner) => corner < 4 ? camera.nearClipPlane : camera.farClipPlane;
            for (int i = 0; i < 8; i++)
            {
                Vector3 local = space.InverseTransformPoint(camera.ViewportToWorldPoint(new Vector3(i & 1, i >> 1 & 1, Depth(i))));
                corners[i] = plane == MeshPlane.XZ ? new Vector3(local.x, local.z, local.y) : local;
            }

            Numerics.Vector2 min = new Numerics.Vector2(float.MaxValue), max = -min;
            float nearest = float.MaxValue;
            for (int from = 0; from < 8; from++)
                for (int bit = 1; bit < 8; bit *= 2)
                {
                    Vector3 a = corners[from], b = corners[from | bit];
                    if (a.z == b.z || !(Mathf.Min(a.z, b.z) <= 0 && Mathf.Max(a.z, b.z) >= 0)) continue;
                    float share = a.z / (a.z - b.z);
                    Numerics.Vector2 point = ((Vector2)Vector3.Lerp(a, b, share)).ToNumerics();
                    (min, max) = (Numerics.Vector2.Min(min, point), Numerics.Vector2.Max(max, point));
                    nearest = Mathf.Min(nearest, Mathf.Lerp(Depth(from), Depth(from | bit), share));
                }

            Vector3 scale = space.lossyScale;
            float halfHeight = camera.orthographic ? camera.orthographicSize : nearest * Mathf.Tan(camera.fieldOfView * Mathf.Deg2Rad / 2);
            float unit = Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(plane == MeshPlane.XZ ? scale.z : scale.y));
            float zoom = camera.pixelHeight * unit / Mathf.Abs(2 * halfHeight);
            bool seen = min.X <= max.X && zoom > 0 && !float.IsInfinity(zoom);
            view = seen ? new BatchCamera(min, max, zoom) { Plane = plane } : default;
            return seen;
        }
    }
}
