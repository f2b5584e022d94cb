using System;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>Dots that show a field's density to one camera. It keeps those that stay in view, so panning is cheap.</summary>
    public sealed unsafe class DotMap
    {
        FieldPoint[] dots = Array.Empty<FieldPoint>();
        Field shown;
        FieldRect lastView;
        uint count;

        /// <summary>How many rocks each dot stands for. At 1, draw the rocks instead.</summary>
        public double RocksPerDot { get; private set; }

        /// <summary>At most maxDots dots in the view. They are valid until the next call. Don't change them.</summary>
        public Span<FieldPoint> Update(Field field, FieldRect view, int maxDots)
        {
            if (field == null) throw new ArgumentNullException(nameof(field));
            if (maxDots < 0) throw new ArgumentOutOfRangeException(nameof(maxDots));
            if (maxDots > dots.Length) Array.Resize(ref dots, maxDots);
            using var held = field.Hold();
            FieldRect last = lastView;
            double scale = field == shown ? RocksPerDot : 0;
            uint found;
            fixed (FieldPoint* points = dots)
                Api.Ready.Check(Native.bolide_field_pan_dots(
                    (BolideField*)held.Pointer, (BolideRect*)&last, (BolidePoint*)points, count, (BolideRect*)&view, &scale,
                    (BolidePoint*)points, (uint)maxDots, &found));
            (shown, lastView, count, RocksPerDot) = (field, view, found, scale);
            return dots.AsSpan(0, (int)found);
        }
    }
}
