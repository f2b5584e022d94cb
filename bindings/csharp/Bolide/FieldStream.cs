using System;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A ship or a probe. None of its ranges may be above the one before it.</summary>
    public partial struct Sensor
    {
        /// <summary>A sensor.</summary>
        public Sensor(FieldPoint position, double range, double coarseRange = 0, double mediumRange = 0, double fullRange = 0) =>
            (Position, Range, CoarseRange, MediumRange, FullRange) = (position, range, coarseRange, mediumRange, fullRange);
    }

    /// <summary>What a stream reports.</summary>
    public enum StreamEventKind
    {
        /// <summary>A rock has come into range, or been added or restored there.</summary>
        RockEntered = Native.BOLIDE_EVENT_ROCK_ENTERED,
        /// <summary>A rock has gone out of range. If it was destroyed, it has RockFlags.Destroyed.</summary>
        RockLeft = Native.BOLIDE_EVENT_ROCK_LEFT,
        /// <summary>A rock has another level of detail.</summary>
        RockLod = Native.BOLIDE_EVENT_ROCK_LOD,
        /// <summary>A rock has another place, size, outline, tag, data or flags, and perhaps another level of detail too.</summary>
        RockChanged = Native.BOLIDE_EVENT_ROCK_CHANGED,
        /// <summary>Part of a sector has come into range.</summary>
        SectorEntered = Native.BOLIDE_EVENT_SECTOR_ENTERED,
        /// <summary>All of a sector has gone out of range.</summary>
        SectorLeft = Native.BOLIDE_EVENT_SECTOR_LEFT,
        /// <summary>The nearest part of a sector has another level of detail.</summary>
        SectorLod = Native.BOLIDE_EVENT_SECTOR_LOD,
    }

    /// <summary>Something that a stream reports.</summary>
    public partial struct StreamEvent { }

    /// <summary>How a stream works. Start from Default.</summary>
    public unsafe partial struct StreamOptions
    {
        /// <summary>The library's defaults.</summary>
        public static StreamOptions Default
        {
            get
            {
                StreamOptions options;
                Api.Ready.Check(Native.bolide_stream_options_init((BolideStreamOptions*)&options, (uint)sizeof(StreamOptions)));
                return options;
            }
        }
    }

    /// <summary>Follows sensors through a field. Use it from one thread at a time.</summary>
    public sealed unsafe partial class FieldStream : NativeHandle
    {
        /// <summary>Whether the last update's span or budget left something for the next.</summary>
        public bool Unfinished { get; private set; } = true;

        /// <summary>A stream that has seen nothing. It works with any field of the same level.</summary>
        public FieldStream(Field field, StreamOptions? options = null)
        {
            using var source = Hold(field);
            StreamOptions given = options ?? StreamOptions.Default;
            BolideStream* stream;
            Api.Ready.Check(Native.bolide_stream_new((BolideField*)source.Pointer, (BolideStreamOptions*)&given, &stream));
            SetHandle((IntPtr)stream);
        }

        static Held Hold(Field field) => (field ?? throw new ArgumentNullException(nameof(field))).Hold();

        /// <summary>Moves the sensors, and returns the events that it wrote, nearest first. A short span loses none.</summary>
        public Span<StreamEvent> Update(Field field, ReadOnlySpan<Sensor> sensors, Span<StreamEvent> events)
        {
            using Held held = Hold(), source = Hold(field);
            uint count, unfinished;
            fixed (Sensor* first = &MemoryMarshal.GetReference(sensors))
            fixed (StreamEvent* output = events)
                Api.Ready.Check(Native.bolide_stream_update(
                    (BolideStream*)held.Pointer, (BolideField*)source.Pointer, (BolideSensor*)first, (uint)sensors.Length,
                    (BolideStreamEvent*)output, (uint)events.Length, &count, &unfinished));
            Unfinished = unfinished != 0;
            return events.Slice(0, (int)count);
        }

        /// <summary>The rocks that have been reported and have not left, in no useful order, between two levels of detail.</summary>
        public void Rocks(ResultList<Rock> rocks, Lod minLod = Lod.Full, Lod maxLod = Lod.Dot)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Rock* output = ResultList.Room(rocks, out uint room))
                    done = Api.Ready.Fill(rocks, Native.bolide_stream_rocks(
                        (BolideStream*)held.Pointer, (uint)minLod, (uint)maxLod, (BolideRock*)output, room, &count), count);
        }

        /// <summary>The sectors whose changes should be read or fetched, nearest first.</summary>
        public void WantedSectors(Field field, ResultList<Sector> sectors)
        {
            using Held held = Hold(), source = Hold(field);
            uint count;
            for (bool done = false; !done;)
                fixed (Sector* output = ResultList.Room(sectors, out uint room))
                    done = Api.Ready.Fill(sectors, Native.bolide_stream_wanted_sectors(
                        (BolideStream*)held.Pointer, (BolideField*)source.Pointer, (BolideSector*)output, room, &count), count);
        }

        /// <inheritdoc />
        protected override bool ReleaseHandle()
        {
            Native.bolide_stream_free((BolideStream*)handle);
            return true;
        }
    }
}
