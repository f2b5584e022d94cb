using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>An outline's size and mass.</summary>
    public partial struct OutlineMeasures { }

    /// <summary>Where a ray meets an outline.</summary>
    public partial struct OutlineHit { }

    /// <summary>Work on any outline: a rock, a fragment or your own. It may be clockwise, repeat points, touch itself and have holes.</summary>
    public static unsafe class Outlines
    {
        /// <summary>The most points in an outline.</summary>
        public const int MaxPoints = Native.BOLIDE_OUTLINE_MAX_POINTS;

        /// <summary>Area, centroid, moment of inertia and bounds.</summary>
        public static OutlineMeasures Measure(ReadOnlySpan<Vector2> outline)
        {
            OutlineMeasures measures;
            fixed (Vector2* first = &MemoryMarshal.GetReference(outline))
                Api.Ready.Check(Native.bolide_outline_measure((BolideVec2*)first, (uint)outline.Length, (BolideOutlineMeasures*)&measures));
            return measures;
        }

        /// <summary>Writes the convex hull, and returns how many points it has: never more than the outline.</summary>
        public static int ConvexHull(ReadOnlySpan<Vector2> outline, Span<Vector2> hull)
        {
            if (outline.Overlaps(hull)) outline = outline.ToArray();
            uint count;
            fixed (Vector2* first = &MemoryMarshal.GetReference(outline), output = hull)
                Api.Ready.Check(Native.bolide_outline_convex_hull(
                    (BolideVec2*)first, (uint)outline.Length, (BolideVec2*)output, (uint)hull.Length, &count));
            return (int)count;
        }

        /// <summary>Whether the point is inside the outline or on it.</summary>
        public static bool Contains(ReadOnlySpan<Vector2> outline, Vector2 point)
        {
            uint inside;
            fixed (Vector2* first = &MemoryMarshal.GetReference(outline))
                Api.Ready.Check(Native.bolide_outline_contains((BolideVec2*)first, (uint)outline.Length, (BolideVec2*)&point, &inside));
            return inside != 0;
        }

        /// <summary>Where a ray first meets the outline, from outside or inside. False if it misses. The distance may be infinite.</summary>
        public static bool TryCastRay(
            ReadOnlySpan<Vector2> outline, Vector2 origin, Vector2 direction, float maxDistance, out OutlineHit hit)
        {
            hit = default;
            fixed (Vector2* first = &MemoryMarshal.GetReference(outline))
            fixed (OutlineHit* found = &hit)
                return Api.Ready.Try(Native.bolide_outline_cast_ray(
                    (BolideVec2*)first, (uint)outline.Length, (BolideVec2*)&origin, (BolideVec2*)&direction, maxDistance,
                    (BolideOutlineHit*)found), Status.NotFound);
        }

        /// <summary>Writes the outline's mesh, filled or stroked.</summary>
        public static void Mesh(ReadOnlySpan<Vector2> outline, OutlineMeshOptions options, MeshBuffer mesh)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            for (bool done = false; !done;)
                fixed (Vector2* first = &MemoryMarshal.GetReference(outline))
                fixed (uint* memory = mesh.Memory)
                {
                    BolideMesh native = mesh.Lend(memory);
                    done = mesh.Take(Native.bolide_outline_mesh(
                        (BolideVec2*)first, (uint)outline.Length, (BolideOutlineMeshOptions*)&options, &native), &native);
                }
        }

        /// <summary>Convex pieces for a physics engine, which don't overlap.</summary>
        public static void ConvexPieces(ReadOnlySpan<Vector2> outline, ColliderOptions options, PolygonBuffer pieces)
        {
            outline = (pieces ?? throw new ArgumentNullException(nameof(pieces))).Apart(outline);
            for (bool done = false; !done;)
                fixed (Vector2* first = &MemoryMarshal.GetReference(outline), points = pieces.Points)
                fixed (uint* sizes = pieces.Sizes)
                {
                    BolidePolygons native = pieces.Lend(points, sizes);
                    done = pieces.Take(Native.bolide_outline_convex_pieces(
                        (BolideVec2*)first, (uint)outline.Length, (BolideColliderOptions*)&options, &native), &native);
                }
        }

        /// <summary>The boundary without its bridges: the outer ring counter-clockwise, and then each hole clockwise.</summary>
        public static void Rings(ReadOnlySpan<Vector2> outline, PolygonBuffer rings)
        {
            outline = (rings ?? throw new ArgumentNullException(nameof(rings))).Apart(outline);
            for (bool done = false; !done;)
                fixed (Vector2* first = &MemoryMarshal.GetReference(outline), points = rings.Points)
                fixed (uint* sizes = rings.Sizes)
                {
                    BolidePolygons native = rings.Lend(points, sizes);
                    done = rings.Take(Native.bolide_outline_rings((BolideVec2*)first, (uint)outline.Length, &native), &native);
                }
        }

        /// <summary>
        /// Takes a cut out of the outline, and returns the area that was removed. The parts that are left come largest
        /// first. If it returns 0, the outline is the only part.
        /// </summary>
        public static double Carve(ReadOnlySpan<Vector2> outline, Cut cut, BreakOptions options, FragmentBuffer parts)
        {
            outline = (parts ?? throw new ArgumentNullException(nameof(parts))).Apart(outline);
            double removed = 0;
            for (bool done = false; !done;)
                fixed (Vector2* first = &MemoryMarshal.GetReference(outline), points = parts.Points, corners = cut.Corners)
                fixed (uint* sizes = parts.Sizes)
                fixed (Fragment* facts = parts.Room)
                {
                    BolidePolygons native = parts.Lend(points, sizes);
                    BolideCut tool = cut.Lend(corners);
                    done = parts.Take(Native.bolide_outline_carve(
                        (BolideVec2*)first, (uint)outline.Length, &tool, (BolideBreakOptions*)&options, &native, (BolideFragment*)facts, &removed), &native);
                }
            return removed;
        }

        /// <summary>Shatters the outline into fragments that tile it, smaller near the impact.</summary>
        public static void Shatter(ReadOnlySpan<Vector2> outline, Vector2 impact, ulong seed, BreakOptions options, FragmentBuffer fragments)
        {
            outline = (fragments ?? throw new ArgumentNullException(nameof(fragments))).Apart(outline);
            for (bool done = false; !done;)
                fixed (Vector2* first = &MemoryMarshal.GetReference(outline), points = fragments.Points)
                fixed (uint* sizes = fragments.Sizes)
                fixed (Fragment* facts = fragments.Room)
                {
                    BolidePolygons native = fragments.Lend(points, sizes);
                    done = fragments.Take(Native.bolide_outline_shatter(
                        (BolideVec2*)first, (uint)outline.Length, (BolideVec2*)&impact, seed, (BolideBreakOptions*)&options,
                        &native, (BolideFragment*)facts), &native);
                }
        }

        /// <summary>Cuts the outline along an endless line: first the parts to its left, then those to its right.</summary>
        public static void Slice(ReadOnlySpan<Vector2> outline, Vector2 point, Vector2 direction, BreakOptions options, FragmentBuffer fragments)
        {
            outline = (fragments ?? throw new ArgumentNullException(nameof(fragments))).Apart(outline);
            for (bool done = false; !done;)
                fixed (Vector2* first = &MemoryMarshal.GetReference(outline), points = fragments.Points)
                fixed (uint* sizes = fragments.Sizes)
                fixed (Fragment* facts = fragments.Room)
                {
                    BolidePolygons native = fragments.Lend(points, sizes);
                    done = fragments.Take(Native.bolide_outline_slice(
                        (BolideVec2*)first, (uint)outline.Length, (BolideVec2*)&point, (BolideVec2*)&direction,
                        (BolideBreakOptions*)&options, &native, (BolideFragment*)facts), &native);
                }
        }
    }
}
