using UnityEngine;

namespace Bolide
{
    /// <summary>Where a cast has touched one of a field's rocks, in the world's coordinates.</summary>
    public readonly struct FieldHit
    {
        /// <summary>The rock's.</summary>
        public readonly RockId Id;
        /// <summary>On the rock.</summary>
        public readonly Vector3 Point;
        /// <summary>Of length 1, and out of the rock.</summary>
        public readonly Vector3 Normal;
        /// <summary>How far the cast went. It is 0 if it starts in the rock.</summary>
        public readonly float Distance;
        /// <summary>The rock's.</summary>
        public readonly int Style;
        /// <summary>The rock's. With RockFlags.Pending, which a miss can have too, a sector that has yet to arrive may change the answer.</summary>
        public readonly RockFlags Flags;
        /// <summary>The rock's.</summary>
        public readonly uint Tag;

        internal FieldHit(in RockHit hit, Vector3 point, Vector3 normal, float distance) =>
            (Id, Point, Normal, Distance, Style, Flags, Tag) = (hit.Id, point, normal, distance, hit.Style, hit.Flags, hit.Tag);
    }
}
