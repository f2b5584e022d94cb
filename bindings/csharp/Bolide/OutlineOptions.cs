using Bolide.Interop;

namespace Bolide
{
    /// <summary>What a physics engine asks of a convex piece.</summary>
    public unsafe partial struct ColliderOptions
    {
        /// <summary>Suits Box2D, in metres: 8 vertices, within 3 cm.</summary>
        public static ColliderOptions Default
        {
            get
            {
                ColliderOptions options;
                Api.Ready.Check(Native.bolide_collider_options_init((BolideColliderOptions*)&options, (uint)sizeof(ColliderOptions)));
                return options;
            }
        }

        /// <summary>The defaults, with a tolerance of 2% of a rock's radius where that is more.</summary>
        public static ColliderOptions ForRadius(float radius)
        {
            ColliderOptions options = Default;
            options.Tolerance = System.Math.Max(options.Tolerance, 0.02f * radius);
            return options;
        }
    }

    /// <summary>How to shatter, slice or carve.</summary>
    public unsafe partial struct BreakOptions
    {
        /// <summary>Whether each fragment's points are given from its own centroid, ready to be a body's shape.</summary>
        public bool Centered
        {
            readonly get => (flags & Native.BOLIDE_BREAK_CENTERED) != 0;
            set => flags = value ? flags | Native.BOLIDE_BREAK_CENTERED : flags & ~(uint)Native.BOLIDE_BREAK_CENTERED;
        }

        /// <summary>About 8 fragments, left in place, and no dust.</summary>
        public static BreakOptions Default
        {
            get
            {
                BreakOptions options;
                Api.Ready.Check(Native.bolide_break_options_init((BolideBreakOptions*)&options, (uint)sizeof(BreakOptions)));
                return options;
            }
        }
    }
}
