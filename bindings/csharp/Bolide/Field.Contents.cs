using System;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    // A level's styles, placed rocks and dust.
    public sealed unsafe partial class Field
    {
        /// <summary>One of a 3D level's styles. Its radius is 1.</summary>
        public Asteroid3DStyle Style3D(int index)
        {
            using var held = Hold();
            Asteroid3DStyle style;
            Api.Ready.Check(Native.bolide_field_style_3d(
                (BolideField*)held.Pointer, (uint)index, (BolideAsteroid3DStyle*)&style, (uint)sizeof(Asteroid3DStyle)));
            return style;
        }

        /// <summary>A style's colour, as 0xAABBGGRR in sRGB. It is white if the level gives none.</summary>
        public uint StyleColor(int index)
        {
            using var held = Hold();
            uint color;
            Api.Ready.Check(Native.bolide_field_style_color((BolideField*)held.Pointer, (uint)index, &color));
            return color;
        }

        /// <summary>The indices of the level's styles that have this name and this tag. Null is any name, and 0 is any tag.</summary>
        public int[] FindStyles(string name = null, uint tag = 0)
        {
            using var held = Hold();
            using var pins = new Pins();
            Span<int> indices = stackalloc int[(int)Info.StyleCount];
            uint count;
            fixed (int* output = &MemoryMarshal.GetReference(indices))
                Api.Ready.Check(Native.bolide_field_find_styles(
                    (BolideField*)held.Pointer, pins.Text(name), tag, (uint*)output, (uint)indices.Length, &count));
            return indices.Slice(0, (int)count).ToArray();
        }

        /// <summary>Like FindStyles, for the rocks that the level places by hand. It finds destroyed ones too.</summary>
        public RockId[] FindPlacedRocks(string name = null, uint tag = 0)
        {
            using var held = Hold();
            using var pins = new Pins();
            var ids = new ResultList<RockId>();
            uint count;
            for (bool done = false; !done;)
                fixed (RockId* output = ResultList.Room(ids, out uint room))
                    done = Api.Ready.Fill(ids, Native.bolide_field_find_placed_rocks(
                        (BolideField*)held.Pointer, pins.Text(name), tag, (BolideRockId*)output, room, &count), count);
            return ids.Items.ToArray();
        }

        /// <summary>Like Dots, in a 3D field.</summary>
        public int Dots3D(FieldVolume volume, ref double rocksPerDot, Span<FieldPoint3D> dots)
        {
            using var held = Hold();
            uint count;
            fixed (double* scale = &rocksPerDot)
            fixed (FieldPoint3D* output = dots)
                Api.Ready.Check(Native.bolide_field_dots_3d(
                    (BolideField*)held.Pointer, (BolideVolume*)&volume, scale, (BolidePoint3D*)output, (uint)dots.Length, &count));
            return (int)count;
        }
    }
}
