using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    public sealed unsafe partial class Field
    {
        /// <summary>
        /// The first rock that a cast touches, by its real shape. False if there is none. If a pending sector may change
        /// the answer, the hit has RockFlags.Pending, also when none is found.
        /// </summary>
        public bool TryCast(RockCast cast, out RockHit hit)
        {
            using var held = Hold();
            hit = default;
            fixed (RockHit* found = &hit)
                return IsHit(Native.bolide_field_cast((BolideField*)held.Pointer, (BolideRockCast*)&cast, (BolideRockHit*)found), ref hit.Flags, out _);
        }

        /// <summary>
        /// Takes a cut, in metres from origin, out of a rock as that is turned at a time. Returns the square metres that are
        /// gone: 0 if the cut misses, or there is no such rock. The largest part keeps the id, and the others become rocks.
        /// </summary>
        public double CarveRock(RockId id, Cut cut, FieldPoint origin, double time) => CarveRock(id, cut, origin, time, default, out _);

        /// <summary>The same, and it writes the ids of the largest parts that broke off, as many as fit.</summary>
        public double CarveRock(RockId id, Cut cut, FieldPoint origin, double time, Span<RockId> parts, out int partCount)
        {
            using var held = Hold();
            double area = 0;
            uint count;
            fixed (Vector2* points = cut.Corners)
            fixed (RockId* output = parts)
            {
                BolideCut native = cut.Lend(points);
                Api.Ready.Try(Native.bolide_field_carve_rock(
                    (BolideField*)held.Pointer, (BolideRockId*)&id, &native, (BolidePoint*)&origin, time, &area, (BolideRockId*)output,
                    (uint)parts.Length, &count), Status.NotFound);
            }
            partCount = (int)count;
            return area;
        }

        /// <summary>Sets a rock's tag. False if there is no such rock, or it is destroyed.</summary>
        public bool TagRock(RockId id, uint tag)
        {
            using var held = Hold();
            return Api.Ready.Try(Native.bolide_field_tag_rock((BolideField*)held.Pointer, (BolideRockId*)&id, tag), Status.NotFound);
        }

        /// <summary>Gives a rock up to Rock.MaxData bytes of the game's own, or none. False if there is no such rock, or it is destroyed.</summary>
        public bool SetRockData(RockId id, ReadOnlySpan<byte> data)
        {
            using var held = Hold();
            fixed (byte* bytes = &MemoryMarshal.GetReference(data))
                return Api.Ready.Try(
                    Native.bolide_field_set_rock_data((BolideField*)held.Pointer, (BolideRockId*)&id, bytes, (uint)data.Length), Status.NotFound);
        }

        /// <summary>Writes the game's own bytes on a rock, and returns how many there are. Throws if there is no such rock, or it is pending.</summary>
        public int RockData(RockId id, Span<byte> data)
        {
            using var held = Hold();
            uint count;
            fixed (byte* output = data)
                Api.Ready.Check(Native.bolide_field_rock_data((BolideField*)held.Pointer, (BolideRockId*)&id, output, (uint)data.Length, &count));
            return (int)count;
        }

        /// <summary>Gives the poses from Rock.Poses their rocks' real shapes in a batch, no finer than lod, and their styles' colours.</summary>
        public void DressPoses(RockBatch batch, ReadOnlySpan<Rock> rocks, Span<BatchRock> poses, Lod lod = Lod.Full)
        {
            uint count = Lengths.OneEach(rocks.Length, poses.Length, nameof(poses));
            using Held held = Hold(), target = (batch ?? throw new ArgumentNullException(nameof(batch))).Hold();
            fixed (Rock* first = &MemoryMarshal.GetReference(rocks))
            fixed (BatchRock* output = poses)
                Api.Ready.Check(Native.bolide_field_dress_poses(
                    (BolideField*)held.Pointer, (BolideBatch*)target.Pointer, (BolideRock*)first, count, (uint)lod, (BolideBatchRock*)output));
        }

        /// <summary>The circle that a rock's texture fits, for a mesh of its RockOutline at the same time.</summary>
        public UvCircle RockUvCircle(Rock rock, double time)
        {
            using var held = Hold();
            UvCircle circle;
            Api.Ready.Check(Native.bolide_field_rock_uv_circle((BolideField*)held.Pointer, (BolideRock*)&rock, time, (BolideUvCircle*)&circle));
            return circle;
        }
    }
}
