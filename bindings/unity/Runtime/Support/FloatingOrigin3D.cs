using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Converts between a 3D field's metres, with z up, and the local units of the object that shows it.</summary>
    readonly struct FloatingOrigin3D
    {
        /// <summary>Turns a field's axes into the object's. It mirrors nothing, so a rock's mesh is that of its style and seed.</summary>
        public static readonly Quaternion YUp = new Quaternion(-0.70710678f, 0, 0, 0.70710678f);

        public readonly FieldPoint3D Place;
        public readonly double MetersPerUnit;

        public FloatingOrigin3D(FieldPoint3D place, double metersPerUnit) => (Place, MetersPerUnit) = (place, metersPerUnit);

        public static Vector3 Raise(System.Numerics.Vector3 inField) => new Vector3(inField.X, inField.Z, -inField.Y);

        public static System.Numerics.Vector3 Lower(Vector3 local) => new System.Numerics.Vector3(local.x, -local.z, local.y);

        public static Quaternion RotationOf(in Rock3D rock, double time) => YUp * rock.RotationAt(time).ToUnity();

        public float Units(double metres) => (float)(metres / MetersPerUnit);

        public Vector3 ToLocal(FieldPoint3D point) => new Vector3(Units(point.X - Place.X), Units(point.Z - Place.Z), Units(Place.Y - point.Y));

        public FieldPoint3D ToField(Vector3 local) =>
            new FieldPoint3D(Place.X + local.x * MetersPerUnit, Place.Y - local.z * MetersPerUnit, Place.Z + local.y * MetersPerUnit);

        /// <summary>A whole number of metres from the origin, which a double holds exactly, so that moving there rounds nothing away.</summary>
        public FieldPoint3D Near(Vector3 local) => new FieldPoint3D(
            Place.X + Math.Round(local.x * MetersPerUnit), Place.Y - Math.Round(local.z * MetersPerUnit), Place.Z + Math.Round(local.y * MetersPerUnit));
    }
}
