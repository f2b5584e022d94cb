using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Says which rock a 3D field's collider stands for. The object is reused, so keep the rock's id and not this.</summary>
    [AddComponentMenu("")]
    public sealed class FieldRock3D : MonoBehaviour
    {
        [NonSerialized] internal Mesh Hull;

        /// <summary>The rock, as of this frame.</summary>
        [field: NonSerialized]
        public Rock3D Rock { get; internal set; }
    }
}
