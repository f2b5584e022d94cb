using System;
using System.Linq;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        [Golden("paths", 0x8d20bf081d32a70c)]
        static void Paths(Hash hash)
        {
            var mesh = new MeshBuffer(VertexParts.All);
            using var path = new CurvePath();
            for (PathKind kind = 0; kind <= PathKind.SingleBezier; kind++)
                foreach (bool closed in new[] { false, true })
                {
                    path.Set(kind, PathPoints().AsSpan(0, kind == PathKind.BezierChain && !closed ? 4 : 6), closed);
                    AddPath(hash, path, mesh);
                }

            foreach (TracerStyle style in TracerStyles())
            {
                style.Mesh(Volley(), mesh);
                AddWholeMesh(hash, mesh);
            }
        }

        [Golden("tracers", 0xef7508af00a3564d)]
        static void Tracers(Hash hash)
        {
            Span<TracerHead> heads = new TracerHead[40];
            foreach (TracerStyle style in TracerStyles())
            {
                style.Heads(Volley(), heads);
                hash.AddAll(heads);
            }
        }

        static Vector3[] PathPoints() =>
            new[] { Vector3.Zero, new Vector3(6, 0, 0), new Vector3(6, 4, 0), new Vector3(3, 4, 5), new Vector3(0, -2, 2), new Vector3(-3, 3, 1) };

        static Vector2[] PathProfile() =>
            new[] { new Vector2(-4, -4), new Vector2(4, -4), new Vector2(4, -1), new Vector2(-1, -1), new Vector2(-1, 4), new Vector2(-4, 4) }
                .Select(point => point / 8).ToArray();

        static Tracer[] Volley() => Enumerable.Range(0, 40)
            .Select(i => new Tracer(Vector3.Zero, new Vector3(40, i % 5 * 4 - 8, 0), (ulong)i) { Age = (i + 4) / 56f }).ToArray();

        static TracerStyle[] TracerStyles() => new[] { new TracerStyle(60), new TracerStyle(60) { PlaneNormal = Vector3.UnitZ } };

        static void AddPath(Hash hash, CurvePath path, MeshBuffer mesh)
        {
            Span<Vector3> points = new Vector3[100];
            Span<Frame> frames = new Frame[400], even = frames.Slice(0, 50);
            Span<Quaternion> rotations = new Quaternion[50];
            path.RoughPoints(points);
            hash.AddAll(points);
            path.EvenPoints(points);
            hash.AddAll(points);
            path.EvenFrames(even);
            hash.AddAll(even);
            Frame.Rotations(even, rotations);
            hash.AddAll(rotations);
            hash.Add(path.Nearest(new Vector3(1, 2, 3)));
            hash.Add(path.NearestToRay(new Vector3(1, 2, 3), new Vector3(1, 0, -1)));
            hash.Add(path.Bounds());

            Sampling sampling = Sampling.ByTolerance(0.01f);
            hash.AddAll(frames.Slice(0, path.Frames(sampling, frames)));
            var sweep = new Sweep(1) { EndWidth = 0.25f, EndColor = 0x204080c0, TileLength = 2 };
            path.Ribbon(sampling, sweep, mesh);
            AddWholeMesh(hash, mesh);
            path.Tube(sampling, sweep, mesh);
            AddWholeMesh(hash, mesh);
            path.Extrusion(sampling, sweep, PathProfile(), mesh);
            AddWholeMesh(hash, mesh);
        }

        static void AddWholeMesh(Hash hash, MeshBuffer mesh)
        {
            hash.AddAll(mesh.VertexBytes.ToArray().AsSpan());
            hash.AddAll(mesh.IndexBytes.ToArray().AsSpan());
            hash.Add(mesh.Bounds);
        }
    }
}
