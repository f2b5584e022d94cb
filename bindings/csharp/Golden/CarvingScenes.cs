using System;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        static Cut SeriesCut(int index)
        {
            var at = new Vector2(index * 7 % 23 / 8f - 1.375f, index * 11 % 19 / 8f - 1.125f);
            Vector2 to = at + new Vector2(0.75f, 0.25f);
            Cut cut = index % 4 == 0 ? Cut.Circle(at, 0.125f)
                : index % 4 == 1 ? Cut.Capsule(at, to, 0.125f)
                : index % 4 == 2 ? Cut.Blade(at, to)
                : Cut.Polygon(new[] { at, at + new Vector2(0.5f, 0), at + new Vector2(0, 0.375f) });
            cut.MaxPoints = 200;
            return cut;
        }

        [Golden("carving", 0x562a3cbeea476663)]
        static void Carving(Hash hash)
        {
            var (parts, mesh, points) = (new FragmentBuffer(), new MeshBuffer(VertexParts.All), new Vector2[Bolide.Outlines.MaxPoints]);
            void AddParts()
            {
                for (int i = 0; i < parts.Count; i++) hash.AddAll(parts[i]);
            }
            BreakOptions centered = BreakOptions.Default;
            centered.Centered = true;
            for (int preset = 0; preset < 3; preset++)
            {
                var style = new AsteroidStyle((AsteroidPreset)preset);
                foreach (Lod lod in new[] { Lod.Fine, Lod.Finest }) hash.AddAll(points.AsSpan(0, style.Outline(7, lod, points)));

                Vector2[] outline = points.AsSpan(0, style.SizedOutline(7, Lod.Full, 2, points)).ToArray();
                for (int index = 16 * preset; index < 16 * preset + 16; index++)
                {
                    double removed = Bolide.Outlines.Carve(outline, SeriesCut(index), BreakOptions.Default, parts);
                    AddParts();
                    hash.Add(removed);
                    outline = parts[0].ToArray();
                }
                Bolide.Outlines.Rings(outline, parts);
                AddParts();
                Bolide.Outlines.ConvexPieces(outline, ColliderOptions.ForRadius(2), parts);
                AddParts();
                Bolide.Outlines.Shatter(outline, outline[0], 1, centered, parts);
                AddParts();
                for (int solid = 0; solid < 2; solid++)
                {
                    Bolide.Outlines.Mesh(outline, new OutlineMeshOptions((MeshPlane)preset) { Dome = 1, Thickness = solid }, mesh);
                    AddWholeMesh(hash, mesh);
                }
            }
        }
    }
}
