using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>Choices for one knot.</summary>
    [Flags]
    public enum KnotFlags
    {
        /// <summary>The library chooses the rate of roll.</summary>
        None = 0,
        /// <summary>Smooth roll uses the knot's RollRate. Edits set it where the roll would otherwise change.</summary>
        RollRate = Native.BOLIDE_KNOT_ROLL_RATE,
    }

    /// <summary>What a knot has besides its shape. <c>default</c> has a width of 0, so start with the constructor.</summary>
    public partial struct KnotData
    {
        /// <summary>A new knot's has a width of 1.</summary>
        public KnotData(float width, Vector3 up = default, Vector4 values = default) : this() => (Width, Up, Values) = (width, up, values);
    }

    public sealed unsafe partial class CurvePath
    {
        /// <summary>Lists every knot, with the handles that it really has.</summary>
        public void Knots(ResultList<Knot> knots)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (Knot* output = ResultList.Room(knots, out uint capacity))
                    done = Api.Ready.Fill(knots, Native.bolide_path_knots((BolidePath*)held.Pointer, (BolideKnot*)output, capacity, &count), count);
        }

        /// <summary>Lists the data of every knot.</summary>
        public void KnotData(ResultList<KnotData> data)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (KnotData* output = ResultList.Room(data, out uint capacity))
                    done = Api.Ready.Fill(data, Native.bolide_path_knot_data((BolidePath*)held.Pointer, (BolideKnotData*)output, capacity, &count), count);
        }

        /// <summary>Replaces the data of the knots from one index on. Set and SetKnots reset all data, and edits keep it.</summary>
        public void SetKnotData(int index, ReadOnlySpan<KnotData> data)
        {
            using var held = Hold();
            fixed (KnotData* input = &MemoryMarshal.GetReference(data))
                Api.Ready.Check(Native.bolide_path_set_knot_data((BolidePath*)held.Pointer, (uint)index, (BolideKnotData*)input, (uint)data.Length));
        }

        /// <summary>Replaces the data of one knot.</summary>
        public void SetKnotData(int index, KnotData data) => SetKnotData(index, new ReadOnlySpan<KnotData>(&data, 1));

        /// <summary>The knots' width and values at a distance. The other fields are zero.</summary>
        public KnotData DataAt(double distance, PathWrap wrap = PathWrap.Clamp)
        {
            KnotData data;
            DataAt(new ReadOnlySpan<double>(&distance, 1), new Span<KnotData>(&data, 1), wrap);
            return data;
        }

        /// <summary>The widths and values for many followers.</summary>
        public void DataAt(ReadOnlySpan<double> distances, Span<KnotData> data, PathWrap wrap = PathWrap.Clamp)
        {
            using var held = Hold();
            uint count = Lengths.OneEach(distances.Length, data.Length, nameof(data));
            fixed (double* input = &MemoryMarshal.GetReference(distances))
            fixed (KnotData* output = data)
                Api.Ready.Check(Native.bolide_path_data_at((BolidePath*)held.Pointer, (uint)wrap, input, count, (BolideKnotData*)output));
        }
    }
}
