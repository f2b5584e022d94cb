using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Lets an <see cref="AsteroidField"/> show the rocks around this object, or an <see cref="AsteroidField3D"/> report them. Its ranges are in metres.</summary>
    [ExecuteAlways, AddComponentMenu("Bolide/Field Sensor")]
    public sealed class FieldSensor : MonoBehaviour
    {
        internal static readonly List<FieldSensor> Enabled = new List<FieldSensor>();

        [Tooltip("The field that it looks at. With neither this nor a 3D one, it looks at every field.")]
        public AsteroidField field;
        [Tooltip("The 3D field that it looks at, if Field is empty.")]
        public AsteroidField3D field3D;
        [Min(0), Tooltip("Rocks within this many metres are detected, and shown as dots.")]
        public float range = 10000;
        [Min(0), Tooltip("Within this they have an outline of 12 points.")]
        public float coarseRange = 5000;
        [Min(0), Tooltip("Within this they have 32 points.")]
        public float mediumRange = 2500;
        [Min(0), Tooltip("Within this they have their full shape.")]
        public float fullRange = 1200;

        internal FieldBehaviour Chosen => @field != null ? @field : (FieldBehaviour)field3D;

        /// <summary>A range above the one before it is lowered to that.</summary>
        internal Sensor At(FieldPoint place)
        {
            float coarse = Math.Min(coarseRange, range), medium = Math.Min(mediumRange, coarse);
            return new Sensor(place, range, coarse, medium, Math.Min(fullRange, medium));
        }

        internal Sensor3D At(FieldPoint3D place)
        {
            Sensor flat = At(place.XY);
            return new Sensor3D(place, flat.Range, flat.CoarseRange, flat.MediumRange, flat.FullRange);
        }

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);
    }
}
