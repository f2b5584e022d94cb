using System;
using System.Collections.Generic;
using UnityEngine;
using Numerics = System.Numerics;

namespace Bolide
{
    // Casts and cuts in the scene's coordinates, against the rocks as they are drawn. Lengths need an even scale.
    public sealed partial class AsteroidField
    {
        // No cut breaks more parts off a rock, since each takes two crossings.
        const int MaxParts = Interop.Native.BOLIDE_CUT_MAX_CROSSINGS / 2;

        [NonSerialized] Numerics.Vector2[] cutCorners;

        float MetersPerWorldUnit => metersPerUnit / Mathf.Abs(transform.lossyScale.x);

        /// <summary>
        /// The first rock that a ray, or a circle of some radius, touches on its way between two points. It needs no collider.
        /// With from equal to to, it finds the rock at that point. The last four choose rocks as in <see cref="RockCast"/>.
        /// </summary>
        public bool TryCast(
            Vector3 from, Vector3 to, out FieldHit hit, float radius = 0, RockId ignored = default, uint tagMask = 0, uint tag = 0, int style = RockCast.AnyStyle)
        {
            Vector2 way = Flatten(to) - Flatten(from);
            double length = Math.Sqrt((double)way.x * way.x + (double)way.y * way.y) * metersPerUnit;
            var cast = new RockCast(ToField(from), length == 0 ? Numerics.Vector2.UnitX : way.ToNumerics(), length, RockTime, radius * MetersPerWorldUnit)
            {
                MinRadius = minRadius, Ignored = ignored, TagMask = tagMask, Tag = tag, Style = style,
            };
            bool isHit = Field.TryCast(cast, out RockHit found);
            Vector3 normal = transform.TransformVector(Raise(new Vector2(found.Normal.X, found.Normal.Y))).normalized;
            hit = new FieldHit(found, isHit ? ToScene(found.Point.XY) : default, normal, (float)(found.Distance / MetersPerWorldUnit));
            return isHit;
        }

        /// <summary>Takes a round bite out of a rock.</summary>
        public double CarveRock(RockId id, Vector3 center, float radius, List<RockId> parts = null) =>
            Carve(id, Cut.Circle(Metres(center), radius * MetersPerWorldUnit), parts);

        /// <summary>
        /// Takes any cut out of a rock, and returns the square metres that are gone. The cut has the world's x and y, or x and z if
        /// that is the field's plane. The largest part keeps the id. The others become rocks, and their ids replace the list's.
        /// </summary>
        public double CarveRock(RockId id, Cut cut, List<RockId> parts = null)
        {
            (cut.From, cut.To) = (Metres(cut.From), Metres(cut.To));
            cut.ScaleSizes(MetersPerWorldUnit);
            if (cut.Corners != null)
            {
                if (cutCorners?.Length != cut.Corners.Length) cutCorners = new Numerics.Vector2[cut.Corners.Length];
                for (int i = 0; i < cutCorners.Length; i++) cutCorners[i] = Metres(cut.Corners[i]);
                cut.Corners = cutCorners;
            }
            return Carve(id, cut, parts);
        }

        double Carve(RockId id, Cut cut, List<RockId> parts)
        {
            int count = 0;
            try
            {
                return Field.CarveRock(id, cut, Origin.Place, RockTime, parts != null ? parts.WithCount(MaxParts).Items() : default, out count);
            }
            finally
            {
                parts?.WithCount(count);
            }
        }

        Numerics.Vector2 Metres(Vector3 position) => Flatten(position).ToNumerics() * metersPerUnit;

        Numerics.Vector2 Metres(Numerics.Vector2 point) =>
            Metres(Drawn.plane == MeshPlane.XZ ? new Vector3(point.X, transform.position.y, point.Y) : new Vector3(point.X, point.Y, transform.position.z));
    }
}
