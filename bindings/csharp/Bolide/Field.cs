using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>
    /// A level and the changes to it. Lengths are metres. Many threads may query it at once, but none while it is
    /// being changed, saved or given sectors.
    /// </summary>
    public sealed unsafe partial class Field : NativeHandle
    {
        /// <summary>Facts about the level.</summary>
        public LevelInfo Info { get; }

        Field(BolideField* field)
        {
            SetHandle((IntPtr)field);
            LevelInfo info;
            Api.Ready.Check(Native.bolide_field_info(field, (BolideLevelInfo*)&info, (uint)sizeof(LevelInfo)));
            Info = info;
        }

        /// <summary>Loads a level file, and the pictures that it names from its folder.</summary>
        public static Field Load(string path, FieldOptions options = null)
        {
            using var pins = new Pins();
            BolideFieldOptions native = (options ?? new FieldOptions()).ToNative(pins);
            BolideField* field;
            Api.Ready.Check(Native.bolide_field_load(pins.Text(path ?? throw new ArgumentNullException(nameof(path))), &native, &field));
            return new Field(field);
        }

        /// <summary>Loads the bytes of a level file. The name stands for the file in messages.</summary>
        public static Field FromBytes(ReadOnlySpan<byte> level, IEnumerable<LevelPicture> pictures = null, FieldOptions options = null, string name = null)
        {
            using var pins = new Pins();
            BolideFieldOptions native = (options ?? new FieldOptions()).ToNative(pins);
            BolidePicture[] supplied = (pictures ?? Array.Empty<LevelPicture>()).Select(picture => picture.ToNative(pins)).ToArray();
            BolideField* field;
            fixed (byte* bytes = &MemoryMarshal.GetReference(level))
            fixed (BolidePicture* first = supplied)
                Api.Ready.Check(Native.bolide_field_load_memory(
                    pins.Text(name == "" ? null : name), bytes, (uint)level.Length, first, (uint)supplied.Length, &native, &field));
            return new Field(field);
        }

        /// <summary>Loads a level from its text, whatever encoding that declares.</summary>
        public static Field Parse(string level, IEnumerable<LevelPicture> pictures = null, FieldOptions options = null) =>
            FromBytes(Encoding.UTF8.GetBytes("\ufeff" + (level ?? throw new ArgumentNullException(nameof(level))).TrimStart('\ufeff')), pictures, options);

        /// <summary>The names of the pictures that a level file needs.</summary>
        public static string[] PictureNames(ReadOnlySpan<byte> level)
        {
            var names = new ResultList<byte>();
            uint count;
            for (bool done = false; !done;)
                fixed (byte* bytes = &MemoryMarshal.GetReference(level), output = names.Memory)
                    done = Api.Ready.Fill(names, Native.bolide_level_picture_names(bytes, (uint)level.Length, output, (uint)names.Memory.Length, &count), count);
            return Encoding.UTF8.GetString(names.Memory, 0, names.Count).Split(new[] { '\0' }, StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>One of the level's styles. Its outlines reach a radius of 1.</summary>
        public AsteroidStyle Style(int index)
        {
            using var held = Hold();
            AsteroidStyle style;
            Api.Ready.Check(Native.bolide_field_style((BolideField*)held.Pointer, (uint)index, (BolideAsteroidStyle*)&style, (uint)sizeof(AsteroidStyle)));
            return style;
        }

        /// <summary>Every rock of at least minRadius whose bounding circle touches the area.</summary>
        public void RocksInRect(FieldRect area, ResultList<Rock> rocks, float minRadius = 0)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Rock* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_field_rocks_in_rect(
                        (BolideField*)held.Pointer, (BolideRect*)&area, minRadius, (BolideRock*)output, room, &count), count);
        }

        /// <summary>Every rock of at least minRadius whose bounding circle touches the circle.</summary>
        public void RocksInCircle(FieldPoint center, double radius, ResultList<Rock> rocks, float minRadius = 0)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Rock* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_field_rocks_in_circle(
                        (BolideField*)held.Pointer, (BolidePoint*)&center, radius, minRadius, (BolideRock*)output, room, &count), count);
        }

        /// <summary>Every rock of at least minRadius whose centre is in the sector.</summary>
        public void RocksInSector(Sector sector, ResultList<Rock> rocks, float minRadius = 0)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Rock* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_field_rocks_in_sector(
                        (BolideField*)held.Pointer, (BolideSector*)&sector, minRadius, (BolideRock*)output, room, &count), count);
        }

        /// <summary>The rock that has an id. False if there is none, or it is destroyed. Throws with Status.Pending if that is not known yet.</summary>
        public bool TryGetRock(RockId id, out Rock rock) => Api.Ready.Try(GetRock(id, out rock), Status.NotFound);

        /// <summary>
        /// The same, but while the answer is not known it returns false and sets pending. The rock is then as far as it is known,
        /// or the default. TryGetRockSector says which sector to read or fetch.
        /// </summary>
        public bool TryGetRock(RockId id, out Rock rock, out bool pending) => IsFound(GetRock(id, out rock), out pending);

        static bool IsFound(int status, out bool pending)
        {
            pending = status == (int)Status.Pending;
            return !pending && Api.Ready.Try(status, Status.NotFound);
        }

        int GetRock(RockId id, out Rock rock)
        {
            using var held = Hold();
            rock = default;
            fixed (Rock* found = &rock) return Native.bolide_field_rock((BolideField*)held.Pointer, (BolideRockId*)&id, (BolideRock*)found);
        }

        /// <summary>
        /// The rock whose bounding circle is nearest, and the distance to that circle. False if none is within maxDistance.
        /// If a pending sector may change the answer, the rock has RockFlags.Pending, also when none is found.
        /// </summary>
        public bool TryNearestRock(FieldPoint point, double maxDistance, out Rock rock, out double distance, float minRadius = 0) =>
            TryNearestRock(point, maxDistance, out rock, out distance, out _, minRadius);

        /// <summary>The same, and pending says whether a pending sector may change the answer.</summary>
        public bool TryNearestRock(FieldPoint point, double maxDistance, out Rock rock, out double distance, out bool pending, float minRadius = 0)
        {
            using var held = Hold();
            (rock, distance) = (default, 0);
            fixed (Rock* found = &rock)
            fixed (double* apart = &distance)
                return IsHit(Native.bolide_field_nearest_rock(
                    (BolideField*)held.Pointer, (BolidePoint*)&point, maxDistance, minRadius, (BolideRock*)found, apart), ref rock.Flags, out pending);
        }

        /// <summary>
        /// The first rock whose outline a ray meets at time 0, and how far along. False if none is within maxDistance. TryCast has more.
        /// If a pending sector may change the answer, the rock has RockFlags.Pending, also when none is found.
        /// </summary>
        public bool TryCastRay(FieldPoint origin, FieldPoint direction, double maxDistance, out Rock rock, out double distance, float minRadius = 0) =>
            TryCastRay(origin, direction, maxDistance, out rock, out distance, out _, minRadius);

        /// <summary>The same, and pending says whether a pending sector may change the answer.</summary>
        public bool TryCastRay(
            FieldPoint origin, FieldPoint direction, double maxDistance, out Rock rock, out double distance, out bool pending, float minRadius = 0)
        {
            using var held = Hold();
            (rock, distance) = (default, 0);
            fixed (Rock* found = &rock)
            fixed (double* along = &distance)
                return IsHit(Native.bolide_field_cast_ray(
                    (BolideField*)held.Pointer, (BolidePoint*)&origin, (BolidePoint*)&direction, maxDistance, minRadius, (BolideRock*)found, along),
                    ref rock.Flags, out pending);
        }

        static bool IsHit(int status, ref RockFlags flags, out bool pending)
        {
            bool isPendingMiss = status == (int)Status.Pending;
            if (isPendingMiss) flags = RockFlags.Pending;
            pending = (flags & RockFlags.Pending) != 0;
            return !isPendingMiss && Api.Ready.Try(status, Status.NotFound);
        }

        /// <summary>Writes a rock's outline, in metres from its centre and turned as it is at a time, and returns the count.</summary>
        public int RockOutline(Rock rock, Lod lod, double time, Span<Vector2> points)
        {
            using var held = Hold();
            uint count;
            fixed (Vector2* output = points)
                Api.Ready.Check(Native.bolide_field_rock_outline(
                    (BolideField*)held.Pointer, (BolideRock*)&rock, (uint)lod, time, (BolideVec2*)output, (uint)points.Length, &count));
            return (int)count;
        }

        /// <summary>The level's density at a point: the factor on its rocks per square kilometre.</summary>
        public double Density(FieldPoint point)
        {
            using var held = Hold();
            double density;
            Api.Ready.Check(Native.bolide_field_density((BolideField*)held.Pointer, (BolidePoint*)&point, &density));
            return density;
        }

        /// <summary>
        /// Writes dots that show the density in a view, however wide, and returns how many. The span's length is the
        /// budget. Start rocksPerDot at 0 and keep it from frame to frame, and the dots hold still.
        /// </summary>
        public int Dots(FieldRect view, ref double rocksPerDot, Span<FieldPoint> dots)
        {
            using var held = Hold();
            uint count;
            fixed (double* scale = &rocksPerDot)
            fixed (FieldPoint* output = dots)
                Api.Ready.Check(Native.bolide_field_dots(
                    (BolideField*)held.Pointer, (BolideRect*)&view, scale, (BolidePoint*)output, (uint)dots.Length, &count));
            return (int)count;
        }

        /// <inheritdoc />
        protected override bool ReleaseHandle()
        {
            Native.bolide_field_free((BolideField*)handle);
            return true;
        }
    }
}
