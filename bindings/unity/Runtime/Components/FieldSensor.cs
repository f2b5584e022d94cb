using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Lets an <see cref="AsteroidField"/> show the rocks around this object. Its ranges are in metres.</summary>
    [ExecuteAlways, AddComponentMenu("Bolide/Field Sensor")]
    public sealed class FieldSensor : MonoBehaviour
    {
        internal static readonly List<FieldSensor> Enabled = new List<FieldSensor>();

        [Tooltip("The field that it looks at. With none, it looks at every field.")]
        public AsteroidField field;
        [Min(0), Tooltip("Rocks within this many metres are detected, and shown as dots.")]
        public float range = 10000;
        [Min(0), Tooltip("Within this they have an outline of 12 points.")]
        public float coarseRange = 5000;
        [Min(0), Tooltip("Within this they have 32 points.")]
        public float mediumRange = 2500;
        [Min(0), Tooltip("Within this they have their full shape.")]
        public float fullRange = 1200;

        internal FieldBehaviour Chosen => @field;

        /// <summary>A range above the one before it is lowered to that.</summary>
        internal Sensor At(FieldPoint place)
        {
            float coarse = Math.Min(coarseRange, range), medium = Math.Min(mediumRange, coarse);
            return new Sensor(place, range, coarse, medium, Math.Min(fullRange, medium));
        }

        void OnEnable() => Enabled.Add(this);

        void OnDisable() => Enabled.Remove(this);
    }
}
