using System;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        static BatchRock BeltRock(uint index)
        {
            uint[] columns = { 20, 10, 4, 2 }, cells = { 15, 30, 75, 150 }, eighths = { 6, 44, 150, 380 };
            (uint band, uint at) = index < 300 ? (0u, index * 151 % 400) : index < 400 ? (1u, index - 300) : index < 416 ? (2u, index - 400) : (3u, index - 416);
            uint noise = unchecked((index + 1) * (index + 7) * 2654435761u), cell = cells[band], jitter = band > 0 ? cell / 5 : cell;
            var position = new Vector2(
                300 * band + at % columns[band] * cell + (cell - jitter) / 2 + (noise >> 8) % jitter,
                at / columns[band] * cell + (cell - jitter) / 2 + (noise >> 16) % jitter);
            return new BatchRock((int)(index % 3), index, position, eighths[band] * (5 + (noise >> 12) % 7) / 64f, (noise >> 24) / 32f,
                0xff000000 | (0x907868 + (noise >> 28) * 0x060708));
        }

        [Golden("rock_meshes", 0xe80ddf8b02ed8412)]
        static void RockMeshes(Hash hash)
        {
            Vector2[] hook =
            {
                new Vector2(1, 1), new Vector2(1, 4), new Vector2(4, 4), new Vector2(4, 2),
                new Vector2(3, 2), new Vector2(3, 3), new Vector2(2, 3), new Vector2(2, 1),
            };
            var mesh = new MeshBuffer();
            void AddMesh()
            {
                hash.AddAll(mesh.VertexBytes.ToArray().AsSpan());
                hash.AddAll(mesh.IndexBytes.ToArray().AsSpan());
                hash.Add(mesh.Bounds);
            }
            BatchOptions small = BatchOptions.Default;
            small.CacheBytes = 1 << 16;
            using var batch = new RockBatch(small);
            for (int preset = 0; preset < 3; preset++)
            {
                var style = new AsteroidStyle((AsteroidPreset)preset);
                batch.AddStyle(style);
                hash.Add(new LodLimits(style));
                for (int stroked = 0; stroked < 2; stroked++)
                {
                    var options = new OutlineMeshOptions((MeshPlane)preset) { StrokeWidth = stroked / 16f };
                    for (Lod lod = Lod.Full; lod <= Lod.Dot; lod++)
                    {
                        style.Mesh(7, lod, options, mesh);
                        AddMesh();
                    }
                    Bolide.Outlines.Mesh(hook, options, mesh);
                    AddMesh();
                }
            }

            var rocks = new BatchRock[420];
            for (uint i = 0; i < rocks.Length; i++) rocks[i] = BeltRock(i);
            rocks[410].Shape = batch.AddOutline(hook);
            for (int frame = 0; frame < 6; frame++)
            {
                batch.Draw(new BatchCamera(Vector2.Zero, new Vector2(1200, 200), 2 - frame / 4f) { StrokePixels = frame % 2 }, rocks, mesh);
                AddMesh();
            }
        }

        [Golden("fragments", 0x71489a2ff45b51c1)]
        static void Fragments(Hash hash)
        {
            var (pieces, parts, points) = (new PolygonBuffer(), new FragmentBuffer(), new Vector2[AsteroidStyle.MaxPoints]);
            void AddParts()
            {
                for (int i = 0; i < parts.Count; i++)
                {
                    hash.AddAll(parts[i]);
                    hash.Add(parts.Fragment(i));
                }
            }
            BreakOptions options = BreakOptions.Default;
            (options.Centered, options.DustArea) = (true, 0.02f);
            for (ulong seed = 1; seed <= 30; seed++)
            {
                Vector2[] outline = points.AsSpan(0, new AsteroidStyle((AsteroidPreset)(seed % 3)).SizedOutline(seed, Lod.Full, 2, points)).ToArray();
                for (int generation = 0; generation < 5; generation++)
                {
                    OutlineMeasures measures = Bolide.Outlines.Measure(outline);
                    hash.Add(measures);
                    Bolide.Outlines.TryCastRay(outline, Vector2.Zero, measures.Max, 9, out OutlineHit hit);
                    hash.Add(hit);
                    hash.AddAll(points.AsSpan(0, Bolide.Outlines.ConvexHull(outline, points)));
                    Bolide.Outlines.ConvexPieces(outline, ColliderOptions.ForRadius(2), pieces);
                    for (int i = 0; i < pieces.Count; i++) hash.AddAll(pieces[i]);
                    Bolide.Outlines.Slice(outline, outline[0], outline[outline.Length / 2] - outline[0], options, parts);
                    AddParts();
                    options.FragmentCount = 8 - generation;
                    Bolide.Outlines.Shatter(outline, outline[0], seed, options, parts);
                    AddParts();
                    outline = parts[1].ToArray();
                }
            }
        }
    }
}
