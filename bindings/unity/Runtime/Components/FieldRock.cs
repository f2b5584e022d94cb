using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Says which rock a field's collider stands for. The object is reused, so keep the rock's id and not this.</summary>
    [AddComponentMenu("")]
    public sealed class FieldRock : MonoBehaviour
    {
        [NonSerialized] internal int Round;
        // What the collider was made from: in metres, and not turned.
        [NonSerialized] internal readonly List<System.Numerics.Vector2> Outline = new List<System.Numerics.Vector2>();

        /// <summary>The rock, as of this frame.</summary>
        [field: NonSerialized]
        public Rock Rock { get; internal set; }
    }
}
