using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Lists a stream's rocks for a batch, which draws each no finer than the sensors resolve it.</summary>
    sealed class SeenRocks
    {
        // A batch draws a rock of this radius as its smallest dot at any zoom.
        const float DotRadius = 0;

        readonly Field field;
        readonly RockBatch batch;
        readonly int dotShape;
        readonly ResultList<Rock> rocks = new ResultList<Rock>();

        public SeenRocks(Field field, RockBatch batch) => (this.field, this.batch, dotShape) = (field, batch, batch.AddStyle(field.Style(0)));

        /// <summary>Adds the rocks in local units. The finest come last, so they are drawn on top.</summary>
        public void Draw(FieldStream stream, List<BatchRock> output, in FloatingOrigin origin, double time, uint color, uint pendingColor)
        {
            for (Lod lod = Lod.Dot; lod >= Lod.Full; lod--)
            {
                stream.Rocks(rocks, lod, lod);
                int first = output.Count;
                Span<BatchRock> poses = output.WithCount(first + rocks.Count).Items().Slice(first);
                Rock.Poses(rocks.Items, origin.Place, time, color, poses);
                field.DressPoses(batch, rocks.Items, poses, lod);
                for (int i = 0; i < poses.Length; i++)
                {
                    ref BatchRock pose = ref poses[i];
                    pose.Position /= (float)origin.MetersPerUnit;
                    pose.Radius = lod == Lod.Dot ? DotRadius : origin.Units(pose.Radius);
                    if ((rocks[i].Flags & RockFlags.Pending) != 0) pose.Color = pendingColor;
                }
            }
        }

        public BatchRock Dot(Vector2 place, uint color) => new BatchRock(dotShape, 0, place.ToNumerics(), DotRadius, 0, color);

        /// <summary>The library looks after the rocks' own shapes.</summary>
        public void RemoveShapes()
        {
            if (!batch.IsClosed) batch.Remove(dotShape);
        }
    }
}
