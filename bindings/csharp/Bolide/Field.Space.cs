using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    // The calls of 3D fields that take or give a place.
    public sealed unsafe partial class Field
    {
        /// <summary>Every rock of at least minRadius whose bounding sphere touches the volume.</summary>
        public void RocksInVolume(FieldVolume volume, ResultList<Rock3D> rocks, float minRadius = 0)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Rock3D* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_field_rocks_3d(
                        (BolideField*)held.Pointer, (BolideVolume*)&volume, minRadius, (BolideRock3D*)output, room, &count), count);
        }

        /// <summary>Like TryGetRock, in a 3D field.</summary>
        public bool TryGetRock3D(RockId id, out Rock3D rock) => Api.Ready.Try(GetRock3D(id, out rock), Status.NotFound);

        /// <summary>The same, but while the answer is not known it returns false and sets pending.</summary>
        public bool TryGetRock3D(RockId id, out Rock3D rock, out bool pending) => IsFound(GetRock3D(id, out rock), out pending);

        int GetRock3D(RockId id, out Rock3D rock)
        {
            using var held = Hold();
            rock = default;
            fixed (Rock3D* found = &rock) return Native.bolide_field_rock_3d((BolideField*)held.Pointer, (BolideRockId*)&id, (BolideRock3D*)found);
        }

        /// <summary>Like TryNearestRock, in a 3D field.</summary>
        public bool TryNearestRock3D(FieldPoint3D point, double maxDistance, out Rock3D rock, out double distance, float minRadius = 0)
        {
            using var held = Hold();
            (rock, distance) = (default, 0);
            fixed (Rock3D* found = &rock)
            fixed (double* apart = &distance)
                return IsHit(Native.bolide_field_nearest_rock_3d(
                    (BolideField*)held.Pointer, (BolidePoint3D*)&point, maxDistance, minRadius, (BolideRock3D*)found, apart), ref rock.Flags, out _);
        }

        /// <summary>Like Density, in a 3D field.</summary>
        public double Density3D(FieldPoint3D point)
        {
            using var held = Hold();
            double density;
            Api.Ready.Check(Native.bolide_field_density_3d((BolideField*)held.Pointer, (BolidePoint3D*)&point, &density));
            return density;
        }

        /// <summary>Like MoveRock, in a 3D field. The rotation is the rock's at time 0.</summary>
        public bool MoveRock3D(RockId id, FieldPoint3D position, Quaternion rotation)
        {
            using var held = Hold();
            return Api.Ready.Try(Native.bolide_field_move_rock_3d(
                (BolideField*)held.Pointer, (BolideRockId*)&id, (BolidePoint3D*)&position, (BolideQuat*)&rotation), Status.NotFound);
        }

        /// <summary>Like AddRock, in a 3D field. A rotation that was not set is none.</summary>
        public RockId AddRock3D(Rock3D rock)
        {
            using var held = Hold();
            if (rock.Rotation == default) rock.Rotation = Quaternion.Identity;
            RockId id;
            Api.Ready.Check(Native.bolide_field_add_rock_3d((BolideField*)held.Pointer, (BolideRock3D*)&rock, (BolideRockId*)&id));
            return id;
        }

        /// <summary>Like Conflicts, in a 3D field.</summary>
        public void Conflicts3D(ResultList<Rock3D> rocks)
        {
            using var held = Hold();
            // Only a finished save has listed its conflicts.
            Native.bolide_field_finish_save((BolideField*)held.Pointer, null);
            uint count;
            for (bool done = false; !done;)
                fixed (Rock3D* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_field_conflicts_3d((BolideField*)held.Pointer, (BolideRock3D*)output, room, &count), count);
        }
    }

    public sealed unsafe partial class FieldStream
    {
        /// <summary>Like Update, in a 3D field.</summary>
        public Span<StreamEvent3D> Update3D(Field field, ReadOnlySpan<Sensor3D> sensors, Span<StreamEvent3D> events)
        {
            using Held held = Hold(), source = Hold(field);
            uint count, unfinished;
            fixed (Sensor3D* first = &MemoryMarshal.GetReference(sensors))
            fixed (StreamEvent3D* output = events)
                Api.Ready.Check(Native.bolide_stream_update_3d(
                    (BolideStream*)held.Pointer, (BolideField*)source.Pointer, (BolideSensor3D*)first, (uint)sensors.Length,
                    (BolideStreamEvent3D*)output, (uint)events.Length, &count, &unfinished));
            Unfinished = unfinished != 0;
            return events.Slice(0, (int)count);
        }

        /// <summary>Like Rocks, in a 3D field.</summary>
        public void Rocks3D(ResultList<Rock3D> rocks, Lod minLod = Lod.Full, Lod maxLod = Lod.Dot)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Rock3D* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_stream_rocks_3d(
                        (BolideStream*)held.Pointer, (uint)minLod, (uint)maxLod, (BolideRock3D*)output, room, &count), count);
        }
    }
}
