using System;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        [Golden("rocks3d", 0x898c6306f6efd645)]
        static void Rocks3D(Hash hash)
        {
            var (origin, direction) = (new Vector3(3, 0.125f, -0.25f), new Vector3(-1, 0, 0.0625f));
            var (mesh, points) = (new MeshBuffer(VertexParts.All), new MeshBuffer(VertexParts.None));
            var fragments = new Fragment3DBuffer { HullPoints = 8 };
            BreakOptions blow = BreakOptions.Default;
            (blow.Centered, blow.FragmentCount) = (true, 3);
            for (int number = 0; number < 48; number++)
            {
                (ulong seed, int detail) = (number % 3 != 0 ? (ulong)number : ~(ulong)number, number < 16 ? number / 4 : 1);
                var style = new Asteroid3DStyle((Asteroid3DPreset)(number % 4));
                style.Mesh(seed, detail, mesh);
                hash.AddAll(mesh.VertexBytes.ToArray().AsSpan());
                hash.AddAll(mesh.IndexBytes.ToArray().AsSpan());
                hash.Add(mesh.Bounds);
                hash.Add(style.Measure(seed, detail));
                style.TryCastRay(seed, 6, origin, direction, 9, out Asteroid3DHit hit);
                hash.Add(hit);
                if (number % 16 != number / 16 + 1) continue;
                hash.AddAll(style.Errors(new[] { seed }).AsSpan());
                style.Hull(seed, number == 1 ? 64 : 16, points);
                hash.AddAll(points.VertexBytes.ToArray().AsSpan());
                style.Mesh(seed, 1, points);
                fragments.Shatter(points, origin, seed, blow);
                for (int i = 0; i < fragments.Count; i++)
                {
                    hash.Add(fragments[i].Measures);
                    hash.AddAll(fragments.Hull(i).VertexBytes.ToArray().AsSpan());
                    MeshBuffer part = fragments.Mesh(i);
                    for (int corner = 0; corner < part.IndexCount; corner++) hash.Add(part.Position(part.Index(corner)));
                }
            }
        }
    }
}
