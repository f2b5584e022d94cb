using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>Receives polygons. It grows to fit and then keeps its memory, so reuse it.</summary>
    public unsafe class PolygonBuffer
    {
        int[] starts = new int[64];

        internal Vector2[] Points { get; private set; } = new Vector2[1024];
        internal uint[] Sizes { get; private set; } = new uint[64];

        /// <summary>How many polygons it holds.</summary>
        public int Count { get; private set; }

        /// <summary>One polygon's points. They last until the buffer is next filled.</summary>
        public Span<Vector2> this[int index] =>
            (uint)index < (uint)Count ? Points.AsSpan(starts[index], (int)Sizes[index]) : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Describes the pinned arrays to the library. It is used like MeshBuffer.Lend.</summary>
        internal BolidePolygons Lend(Vector2* points, uint* sizes) => new BolidePolygons
        {
            points = (BolideVec2*)points, point_capacity = (uint)Points.Length, sizes = sizes, polygon_capacity = (uint)Sizes.Length,
        };

        /// <summary>The outline, or a copy if it is one of this buffer's own polygons, which the call will overwrite.</summary>
        internal ReadOnlySpan<Vector2> Apart(ReadOnlySpan<Vector2> outline) => outline.Overlaps(Points) ? outline.ToArray() : outline;

        /// <summary>Takes in the call's result. False if the buffer had to grow, and the call must be made again.</summary>
        internal bool Take(int status, BolidePolygons* polygons)
        {
            Count = 0;
            if (!Api.Ready.Try(status, Status.BufferTooSmall))
            {
                if (polygons->point_count > Points.Length) Points = new Vector2[polygons->point_count * 2L];
                if (polygons->polygon_count > Sizes.Length) (Sizes, starts) = (new uint[polygons->polygon_count * 2L], new int[polygons->polygon_count * 2L]);
                return false;
            }
            Count = (int)polygons->polygon_count;
            for (int i = 1; i < Count; i++) starts[i] = starts[i - 1] + (int)Sizes[i - 1];
            return true;
        }
    }

    /// <summary>Receives fragments: their polygons, and what goes with each.</summary>
    public sealed class FragmentBuffer : PolygonBuffer
    {
        Fragment[] fragments = Array.Empty<Fragment>();

        /// <summary>One for each of <see cref="PolygonBuffer.Sizes"/>.</summary>
        internal Fragment[] Room => fragments.Length == Sizes.Length ? fragments : fragments = new Fragment[Sizes.Length];

        /// <summary>What goes with one polygon.</summary>
        public Fragment Fragment(int index) => (uint)index < (uint)Count ? Room[index] : throw new ArgumentOutOfRangeException(nameof(index));
    }

    /// <summary>What goes with a fragment's polygon.</summary>
    public partial struct Fragment
    {
        /// <summary>Whether its area is under DustArea.</summary>
        public readonly bool IsDust => (flags & Native.BOLIDE_FRAGMENT_DUST) != 0;
    }
}
