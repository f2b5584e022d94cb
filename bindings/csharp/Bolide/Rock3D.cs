using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A place in a 3D field, in metres.</summary>
    [Serializable, Mirrors(typeof(BolidePoint3D))]
    public struct FieldPoint3D
    {
        /// <summary>Within 1e14 of zero.</summary>
        public double X, Y, Z;

        /// <summary>A place.</summary>
        public FieldPoint3D(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>Without its z.</summary>
        public readonly FieldPoint XY => new FieldPoint(X, Y);

        /// <summary>This place as an offset from a floating origin.</summary>
        public readonly Vector3 From(FieldPoint3D origin) => new Vector3((float)(X - origin.X), (float)(Y - origin.Y), (float)(Z - origin.Z));

        /// <summary>The place at an offset from a floating origin.</summary>
        public static FieldPoint3D operator +(FieldPoint3D origin, Vector3 offset) =>
            new FieldPoint3D(origin.X + offset.X, origin.Y + offset.Y, origin.Z + offset.Z);

        /// <inheritdoc />
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rock of a 3D field. Its shape is that of its style and seed, scaled by its radius.</summary>
    public partial struct Rock3D { }

    /// <summary>A part of a 3D field.</summary>
    public unsafe partial struct FieldVolume
    {
        static FieldVolume Of(uint kind, FieldPoint3D center)
        {
            FieldVolume volume;
            Api.Ready.Check(Native.bolide_volume_init((BolideVolume*)&volume, (uint)sizeof(FieldVolume), kind));
            volume.Center = center;
            return volume;
        }

        /// <summary>A sphere.</summary>
        public static FieldVolume Sphere(FieldPoint3D center, double radius)
        {
            FieldVolume volume = Of(Native.BOLIDE_VOLUME_SPHERE, center);
            volume.Radius = radius;
            return volume;
        }

        /// <summary>A box along the field's axes. Set Forward and Up to turn it.</summary>
        public static FieldVolume Box(FieldPoint3D center, FieldPoint3D halfSize)
        {
            FieldVolume volume = Of(Native.BOLIDE_VOLUME_BOX, center);
            volume.HalfSize = halfSize;
            return volume;
        }

        /// <summary>A camera's view. The field of view is from bottom to top, in radians, and the aspect is width over height.</summary>
        public static FieldVolume Frustum(FieldPoint3D eye, Vector3 forward, Vector3 up, float fieldOfView, float aspect, double far)
        {
            FieldVolume volume = Of(Native.BOLIDE_VOLUME_FRUSTUM, eye);
            (volume.Forward, volume.Up, volume.FieldOfView, volume.Aspect, volume.Radius) = (forward, up, fieldOfView, aspect, far);
            return volume;
        }
    }

    /// <summary>A ship or a probe in a 3D field. None of its ranges may be above the one before it.</summary>
    public partial struct Sensor3D
    {
        /// <summary>A sensor.</summary>
        public Sensor3D(FieldPoint3D position, double range, double coarseRange = 0, double mediumRange = 0, double fullRange = 0) =>
            (Position, Range, CoarseRange, MediumRange, FullRange) = (position, range, coarseRange, mediumRange, fullRange);
    }

    /// <summary>Something that the stream of a 3D field reports.</summary>
    public partial struct StreamEvent3D { }
}
