using System;
using System.Linq;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        [Golden("tracks", 0x26efe71be3af46b9)]
        static void Tracks(Hash hash)
        {
            var mesh = new MeshBuffer(VertexParts.All);
            using var path = new CurvePath();
            using var other = new CurvePath();
            AddJoins(hash, path, mesh);
            AddEdits(hash, path, other);
            AddLanes(hash, path, other);
            AddBends(hash, mesh);
            var lightning = new TracerStyle(60) { Jaggedness = 0.25f };
            lightning.Mesh(new[] { Volley()[20] }, mesh, new[] { new TracerGuide(new Vector3(0, 1, 1), new Vector3(0, -1, 0)) });
            AddWholeMesh(hash, mesh);
        }

        static void AddEvenFrames(Hash hash, CurvePath path)
        {
            Span<Frame> frames = new Frame[24];
            path.EvenFrames(frames);
            hash.AddAll(frames);
        }

        static void AddJoins(Hash hash, CurvePath path, MeshBuffer mesh)
        {
            SweepKey[] keys = { new SweepKey(0, 1, 0xffffffff), new SweepKey(0.5f, 1, 0xffffffff), new SweepKey(0.5f, 2, 0xff0000ff), new SweepKey(1, 0.5f, 0xff00ff00) };
            Sampling sampling = Sampling.ByTolerance(0.01f);
            path.Set(PathKind.Polyline, PathPoints());
            for (JoinKind join = 0; join <= JoinKind.Round; join++)
            {
                var sweep = new Sweep(1) { Join = join, MiterLimit = 1.5f, CreaseAngle = 1 };
                path.Ribbon(sampling, sweep, mesh, keys);
                AddWholeMesh(hash, mesh);
                path.Tube(sampling, sweep, mesh, keys);
                AddWholeMesh(hash, mesh);
                path.Extrusion(sampling, sweep, PathProfile(), mesh, keys);
                AddWholeMesh(hash, mesh);
            }
        }

        static void AddEdits(Hash hash, CurvePath path, CurvePath other)
        {
            void Edit(CurvePath changed, Action edit)
            {
                edit();
                AddEvenFrames(hash, changed);
            }

            path.Set(PathKind.CatmullRom, PathPoints());
            path.SetRollMode(RollMode.Smooth);
            Edit(path, () => path.SetKnotData(2, new KnotData(2, new Vector3(1, 1, 0), new Vector4(1, 2, 3, 4))));
            Edit(path, () => path.InsertKnot(3));
            Edit(path, () => path.RemoveKnot(4));
            Edit(other, () => path.Split(13, other));
            Edit(other, other.Reverse);
            Edit(other, () => other.Transform(new Vector3(1, 2, 3), new Quaternion(0.5f, 0.5f, 0.5f, 0.5f), new Vector3(2, 1, -1)));
            Edit(path, () => path.Join(other));
            Edit(path, () => path.Trim(1, 30));
            Edit(path, () => path.Append(PathPoints().AsSpan(0, 3)));
            KnotData data = path.DataAt(8);
            hash.Add(data.Width);
            hash.Add(data.Values);
        }

        static void AddLanes(Hash hash, CurvePath path, CurvePath lane)
        {
            var point = new Vector3(1, 2, 3);
            var crossings = new ResultList<Crossing>();
            var distances = new ResultList<double>();
            path.TryOffset(new Offset(0.75f, 0.25f) { Join = JoinKind.Round }, lane);
            AddEvenFrames(hash, lane);
            hash.Add(path.ToWorld(new PathPoint(5, 0.5f, 0.25f)));
            hash.Add(path.FromWorld(point, 2, 12));
            hash.Add(path.NearestBetween(point, 2, 12));
            path.Crossings(lane, Vector3.UnitZ, crossings);
            hash.AddAll(crossings.Items);
            path.PlaneCrossings(point, Vector3.UnitZ, distances);
            hash.AddAll(distances.Items);
        }

        static Vector3 StrokePoint(int index)
        {
            int along = Math.Min(index, 400), back = index - along, within = along % 200;
            int bend = within * (200 - within) * (along < 200 ? 1 : -1);
            int shakeX = index * index * 7 % 13 - 6, shakeY = index * index * index % 11 - 5;
            return new Vector3((along * 192 + back * 128 + shakeX * 80) / 4096f, (bend - back * 96 + shakeY * 80) / 4096f, 0);
        }

        static void AddBends(Hash hash, MeshBuffer mesh)
        {
            using var path = new CurvePath();
            path.Fit(Enumerable.Range(0, 600).Select(StrokePoint).ToArray(), 0.25f);
            AddEvenFrames(hash, path);
            Vector3[] positions = Enumerable.Range(0, 6).Select(i => new Vector3(0, i % 2, i / 2)).ToArray();
            var panel = new MeshPiece(positions, new[] { 0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5 }) { Normals = Enumerable.Repeat(Vector3.UnitX, 6).ToArray() };
            path.Bend(new Bend(BendMode.Repeat), panel, mesh);
            AddWholeMesh(hash, mesh);
            path.Bend(new Bend(BendMode.Stretch) { Forward = ForwardAxis.MinusZ }, panel, mesh);
            AddWholeMesh(hash, mesh);
        }
    }
}
