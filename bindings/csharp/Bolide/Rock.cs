using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A place in a field, in metres.</summary>
    [Serializable, Mirrors(typeof(BolidePoint))]
    public struct FieldPoint
    {
        /// <summary>Metres in an astronomical unit.</summary>
        public const double AU = 149597870700;

        /// <summary>Within 1e14 of zero.</summary>
        public double X, Y;

        /// <summary>A place.</summary>
        public FieldPoint(double x, double y) => (X, Y) = (x, y);

        /// <summary>This place as an offset from a floating origin.</summary>
        public readonly Vector2 From(FieldPoint origin) => new Vector2((float)(X - origin.X), (float)(Y - origin.Y));

        /// <summary>The place at an offset from a floating origin.</summary>
        public static FieldPoint operator +(FieldPoint origin, Vector2 offset) => new FieldPoint(origin.X + offset.X, origin.Y + offset.Y);

        /// <inheritdoc />
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>An area of a field, in metres.</summary>
    public partial struct FieldRect
    {
        /// <summary>An area.</summary>
        public FieldRect(double minX, double minY, double maxX, double maxY) => (MinX, MinY, MaxX, MaxY) = (minX, minY, maxX, maxY);

        /// <summary>The square that reaches so far from a place along each axis.</summary>
        public static FieldRect Around(FieldPoint center, double reach) =>
            new FieldRect(center.X - reach, center.Y - reach, center.X + reach, center.Y + reach);
    }

    /// <summary>A square of the grid by which changes are stored.</summary>
    public readonly partial struct Sector : IEquatable<Sector>
    {
        /// <summary>A sector.</summary>
        public Sector(long x, long y) => (X, Y) = (x, y);

        /// <summary>The name of its file in a cache folder.</summary>
        public string FileName => FormattableString.Invariant($"{X}_{Y}.sector");

        /// <inheritdoc />
        public bool Equals(Sector other) => X == other.X && Y == other.Y;
        /// <inheritdoc />
        public override bool Equals(object other) => other is Sector sector && Equals(sector);
        /// <inheritdoc />
        public override int GetHashCode() => HashCode.Combine(X, Y);
        /// <inheritdoc />
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
        /// <summary>Whether they are the same sector.</summary>
        public static bool operator ==(Sector a, Sector b) => a.Equals(b);
        /// <summary>Whether they are different sectors.</summary>
        public static bool operator !=(Sector a, Sector b) => !a.Equals(b);
    }

    /// <summary>Names one rock of a level for good. No rock has the default id.</summary>
    public readonly partial struct RockId : IEquatable<RockId>
    {
        /// <summary>An id that was stored.</summary>
        public RockId(ulong high, ulong low) => (High, Low) = (high, low);

        /// <inheritdoc />
        public bool Equals(RockId other) => High == other.High && Low == other.Low;
        /// <inheritdoc />
        public override bool Equals(object other) => other is RockId id && Equals(id);
        /// <inheritdoc />
        public override int GetHashCode() => HashCode.Combine(High, Low);
        /// <inheritdoc />
        public override string ToString() => $"{High:x16}{Low:x16}";
        /// <summary>Whether they name the same rock.</summary>
        public static bool operator ==(RockId a, RockId b) => a.Equals(b);
        /// <summary>Whether they name different rocks.</summary>
        public static bool operator !=(RockId a, RockId b) => !a.Equals(b);
    }

    /// <summary>What has happened to a rock.</summary>
    [Flags]
    public enum RockFlags
    {
        /// <summary>It is as it was generated.</summary>
        None = 0,
        /// <summary>It has been moved.</summary>
        Moved = Native.BOLIDE_ROCK_MOVED,
        /// <summary>It has been resized.</summary>
        Resized = Native.BOLIDE_ROCK_RESIZED,
        /// <summary>The game added it.</summary>
        Added = Native.BOLIDE_ROCK_ADDED,
        /// <summary>The level places it by hand.</summary>
        Placed = Native.BOLIDE_ROCK_PLACED,
        /// <summary>Its sector's changes have not arrived, so it may yet turn out to be changed or gone.</summary>
        Pending = Native.BOLIDE_ROCK_PENDING,
        /// <summary>It was destroyed. Only a stream's events and Field.Conflicts give such a rock.</summary>
        Destroyed = Native.BOLIDE_ROCK_DESTROYED,
        /// <summary>It has been carved, or broke off a rock that was. Its seed no longer gives its outline.</summary>
        Carved = Native.BOLIDE_ROCK_CARVED,
        /// <summary>The game has set its tag.</summary>
        Tagged = Native.BOLIDE_ROCK_TAGGED,
        /// <summary>It carries bytes of the game's own.</summary>
        HasData = Native.BOLIDE_ROCK_HAS_DATA,
    }

    /// <summary>A rock of a field. Field.RockOutline gives its shape.</summary>
    public unsafe partial struct Rock
    {
        /// <summary>The most bytes of the game's own that a rock carries.</summary>
        public const int MaxData = (int)Native.BOLIDE_ROCK_MAX_DATA;

        /// <summary>Its centre.</summary>
        public readonly FieldPoint Position => new FieldPoint(X, Y);

        /// <summary>Its rotation at a time (within 1e15 seconds of zero), as a batch draws it. It is within one turn of 0.</summary>
        public readonly float RotationAt(double seconds)
        {
            // Only these two fields count, so a rock with no valid place or size still has a rotation.
            var rock = new Rock { Rotation = Rotation, Spin = Spin, Radius = 1 };
            FieldPoint origin = default;
            BatchRock pose;
            Api.Ready.Check(Native.bolide_rock_poses((BolideRock*)&rock, 1, (BolidePoint*)&origin, seconds, 0, (BolideBatchRock*)&pose));
            return pose.Rotation;
        }

        /// <summary>Writes each rock's centre as an offset from a floating origin.</summary>
        public static void Offsets(ReadOnlySpan<Rock> rocks, FieldPoint origin, Span<Vector2> offsets)
        {
            uint count = Lengths.OneEach(rocks.Length, offsets.Length, nameof(offsets));
            fixed (Rock* first = &MemoryMarshal.GetReference(rocks))
            fixed (Vector2* output = offsets)
                Api.Ready.Check(Native.bolide_rock_offsets((BolideRock*)first, count, (BolidePoint*)&origin, (BolideVec2*)output));
        }

        /// <summary>
        /// Writes the rocks as a batch takes them: placed from a floating origin, and turned as they are at a time. A pose's
        /// shape is its rock's style. Go on with Field.DressPoses, unless you have added shapes of your own in the styles' order.
        /// </summary>
        public static void Poses(ReadOnlySpan<Rock> rocks, FieldPoint origin, double time, uint color, Span<BatchRock> poses)
        {
            uint count = Lengths.OneEach(rocks.Length, poses.Length, nameof(poses));
            fixed (Rock* first = &MemoryMarshal.GetReference(rocks))
            fixed (BatchRock* output = poses)
                Api.Ready.Check(Native.bolide_rock_poses((BolideRock*)first, count, (BolidePoint*)&origin, time, color, (BolideBatchRock*)output));
        }
    }
}
