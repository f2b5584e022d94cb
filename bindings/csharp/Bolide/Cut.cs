using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>The shape of a cut.</summary>
    public enum CutKind
    {
        /// <summary>A circle around From.</summary>
        Circle = Native.BOLIDE_CUT_CIRCLE,
        /// <summary>All that is within Radius of the line from From to To.</summary>
        Capsule = Native.BOLIDE_CUT_CAPSULE,
        /// <summary>A slit from From to To, with square ends.</summary>
        Blade = Native.BOLIDE_CUT_BLADE,
        /// <summary>The outline in Corners.</summary>
        Polygon = Native.BOLIDE_CUT_POLYGON,
    }

    /// <summary>What to take out of a rock. Make one with Circle, Capsule, Blade or Polygon.</summary>
    public unsafe struct Cut
    {
        /// <summary>Its shape.</summary>
        public CutKind Kind;
        /// <summary>A circle's centre, or where a capsule or a blade starts.</summary>
        public Vector2 From;
        /// <summary>Where a capsule or a blade ends.</summary>
        public Vector2 To;
        /// <summary>Of a circle or a capsule, or half of a blade's width.</summary>
        public float Radius;
        /// <summary>A polygon's outline. It is not copied.</summary>
        public Vector2[] Corners;
        /// <summary>4 to 1024, and 32 by default: a circle is cut as a polygon of the same area with this many sides.</summary>
        public int Sides;
        /// <summary>16 to 4096, and 1024 by default: no part gets more points than this, or than the outline had if that is more.</summary>
        public int MaxPoints;
        /// <summary>A part with less area crumbles, and counts as removed. That holds for the last part too.</summary>
        public float MinArea;
        /// <summary>The same for a part that is thinner than this: a strip's width, or a disc's radius.</summary>
        public float MinThickness;

        Cut(CutKind kind, Vector2 from, Vector2 to, float radius, Vector2[] corners = null)
        {
            BolideCut cut;
            Api.Ready.Check(Native.bolide_cut_init(&cut, (uint)sizeof(BolideCut), (uint)kind));
            (Kind, From, To, Radius, Corners, Sides, MaxPoints) = (kind, from, to, radius, corners, (int)cut.sides, (int)cut.max_points);
            (MinArea, MinThickness) = (cut.min_area, cut.min_thickness);
        }

        /// <summary>A bite.</summary>
        public static Cut Circle(Vector2 center, float radius) => new Cut(CutKind.Circle, center, center, radius);

        /// <summary>What a drill or a beam takes.</summary>
        public static Cut Capsule(Vector2 from, Vector2 to, float radius) => new Cut(CutKind.Capsule, from, to, radius);

        /// <summary>A slit, which parts only what it crosses. With no width it is too thin to see.</summary>
        public static Cut Blade(Vector2 from, Vector2 to, float width = 0) => new Cut(CutKind.Blade, from, to, width / 2);

        /// <summary>Any outline, with or without holes.</summary>
        public static Cut Polygon(Vector2[] corners) =>
            new Cut(CutKind.Polygon, default, default, 0, corners ?? throw new ArgumentNullException(nameof(corners)));

        /// <summary>Multiplies the radius and the least sizes of a part, for a cut whose points go to other units.</summary>
        public void ScaleSizes(float factor) => (Radius, MinThickness, MinArea) = (Radius * factor, MinThickness * factor, MinArea * factor * factor);

        /// <summary>Describes the cut to the library, while <see cref="Corners"/> is pinned.</summary>
        internal readonly BolideCut Lend(Vector2* corners)
        {
            BolideCut cut;
            Api.Ready.Check(Native.bolide_cut_init(&cut, (uint)sizeof(BolideCut), (uint)Kind));
            (*(Vector2*)&cut.from, *(Vector2*)&cut.to, cut.radius, cut.sides, cut.max_points) = (From, To, Radius, (uint)Sides, (uint)MaxPoints);
            (cut.min_area, cut.min_thickness) = (MinArea, MinThickness);
            cut.points = (BolideVec2*)corners;
            cut.point_count = (uint)(Corners?.Length ?? 0);
            return cut;
        }
    }
}
