using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A ray, or in 2D a circle that moves along one, and which rocks of a field it can hit.</summary>
    public unsafe partial struct RockCast
    {
        /// <summary>For Style: rocks of every style are hit.</summary>
        public const int AnyStyle = -1;

        /// <summary>A cast in a 3D field, against rocks that are turned as they are at a time.</summary>
        public RockCast(FieldPoint3D origin, FieldPoint3D direction, double maxDistance, double time = 0)
        {
            RockCast cast;
            Api.Ready.Check(Native.bolide_rock_cast_init((BolideRockCast*)&cast, (uint)sizeof(RockCast)));
            this = cast;
            (Origin, Direction, MaxDistance, Time) = (origin, direction, maxDistance, time);
        }

        /// <summary>The same in a 2D field, of a ray or a circle.</summary>
        public RockCast(FieldPoint origin, Vector2 direction, double maxDistance, double time = 0, double radius = 0)
            : this(new FieldPoint3D(origin.X, origin.Y, 0), new FieldPoint3D(direction.X, direction.Y, 0), maxDistance, time) => Radius = radius;

        /// <summary>Finds the rock at a point of a 2D field, or one within a radius of it.</summary>
        public static RockCast At(FieldPoint point, double time = 0, double radius = 0) => new RockCast(point, Vector2.UnitX, 0, time, radius);

        /// <summary>Finds the rock at a point of a 3D field.</summary>
        public static RockCast At(FieldPoint3D point, double time = 0) => new RockCast(point, new FieldPoint3D(1, 0, 0), 0, time);
    }

    /// <summary>What a cast has hit. In a 2D field, take Point.XY.</summary>
    public partial struct RockHit { }
}
