using System;
using System.Linq;
using System.Numerics;
using Bolide;

// Lanes, crossings, joins, bent meshes and guided tracers.
static class LaneTests
{
    static CurvePath Corner() => PathEditTests.Through(PathKind.Polyline, Vector3.Zero, new Vector3(0, 0, 10), new Vector3(10, 0, 10));

    static Vector3[] Positions(MeshBuffer mesh) => Enumerable.Range(0, mesh.VertexCount).Select(mesh.Position).ToArray();

    [Test]
    static void ALaneHasItsOwnLength()
    {
        using CurvePath path = Corner(), lane = new CurvePath();
        foreach (var (offset, length) in new[] { (new Offset(1), 18), (new Offset(-1, 2), 22), (new Offset(-1) { Join = JoinKind.Round }, 20 + Math.PI / 2) })
        {
            Assert.That(path.TryOffset(offset, lane));
            Assert.Near(lane.Length(), length, 0.02);
            Assert.Near(lane.PointAt(0), new Vector3(offset.Side, offset.Height, 0), 1e-4);
        }
        path.Set(PathKind.CatmullRom, new[] { Vector3.UnitZ, Vector3.UnitX, -Vector3.UnitZ, -Vector3.UnitX }, closed: true);
        Assert.That(!path.TryOffset(new Offset(1.5f), lane));
    }

    [Test]
    static void ACarKeepsItsPlaceUnderABridge()
    {
        using CurvePath path = PathEditTests.Through(PathKind.Polyline, Vector3.Zero, new Vector3(0, 0, 10), new Vector3(4, 3, 10), new Vector3(4, 3, 5), new Vector3(-4, 3, 5));
        using CurvePath other = PathEditTests.Through(PathKind.Polyline, new Vector3(-1, 0, 2), new Vector3(1, 0, 2));
        var (crossings, distances, car) = (new ResultList<Crossing>(), new ResultList<double>(), new Vector3(0.5f, 2, 5));
        Assert.NoGarbage(() => path.Crossings(null, Vector3.UnitY, crossings));
        Assert.Equal(crossings.Count, 1);
        Assert.Near(new Vector3((float)crossings[0].Distance, (float)crossings[0].OtherDistance, crossings[0].Height), new Vector3(5, 24, 3), 1e-3);
        path.Crossings(other, Vector3.UnitY, crossings);
        Assert.Near(crossings[0].Position, new Vector3(0, 0, 2), 1e-4);
        path.PlaneCrossings(new Vector3(0, 0, 7), Vector3.UnitZ, distances);
        Assert.That(distances.Items.ToArray().Select(distance => Math.Round(distance, 3)).SequenceEqual(new[] { 7.0, 18 }));

        Assert.Near(path.Nearest(car).Distance, 23.5, 1e-3);
        Assert.Near(path.NearestBetween(car, 3, 8).Distance, 5, 1e-3);
        PathPoint place = path.FromWorld(car, 3, 8);
        Assert.Near(new Vector3(place.Side, place.Height, (float)place.Distance), car, 1e-3);
        Assert.Near(path.ToWorld(path.FromWorld(car)), car, 1e-3);
    }

    [Test]
    static void EachKindOfMeshHasJoins()
    {
        using CurvePath path = Corner();
        var (mesh, line, outward) = (new MeshBuffer(), new[] { path[0].Position, path[1].Position, path[2].Position }, Vector3.Normalize(new Vector3(-1, 0, 1)));
        Vector2[] square = { new Vector2(0, 0), new Vector2(10, 0), new Vector2(10, 10), new Vector2(0, 10) };
        foreach (var (join, limit, reach) in new[] { (JoinKind.Miter, 4, 1.414), (JoinKind.Miter, 1.2f, 0.707), (JoinKind.Bevel, 4, 0.707), (JoinKind.Round, 4, 1) })
        {
            void Check() => Assert.Near(Positions(mesh).Max(position => Vector3.Dot(position - line[1], outward)), reach, 0.04);
            path.Ribbon(Sampling.ByCount(4), new Sweep(2) { Join = join, MiterLimit = limit }, mesh);
            Check();
            new Taper(2, 2) { Join = join, MiterLimit = limit }.Ribbon(line, mesh);
            Check();
            Outlines.Mesh(square, new OutlineMeshOptions(MeshPlane.XZ) { StrokeWidth = 2, Join = join, MiterLimit = limit }, mesh);
            Check();
        }
    }

    [Test]
    static void APieceIsRepeatedWithAllItsParts()
    {
        using CurvePath path = PathEditTests.Through(PathKind.Polyline, Vector3.Zero, new Vector3(6, 0, 0));
        var (positions, indices, mesh) = (new[] { Vector3.Zero, Vector3.UnitY, 2 * Vector3.UnitZ }, new[] { 0, 1, 2 }, new MeshBuffer(VertexParts.All));
        var (normals, tangents) = (Enumerable.Repeat(Vector3.UnitX, 3).ToArray(), Enumerable.Repeat(new Vector4(0, 0, 1, -1), 3).ToArray());
        var (colors, uvs) = (new uint[] { 1, 2, 3 }, new[] { Vector2.Zero, Vector2.UnitY, Vector2.UnitX });
        Assert.NoGarbage(() => path.Bend(new Bend(BendMode.Repeat), new MeshPiece(positions, indices) { Normals = normals, Tangents = tangents, Colors = colors, UVs = uvs }, mesh));
        Assert.That(mesh.VertexCount == 9 && mesh.Index(8) == 8 && mesh.Color(8) == 3 && mesh.UV(8) == Vector2.UnitX);
        Assert.Near(mesh.Position(8), new Vector3(6, 0, 0), 1e-5);
        Assert.Near(mesh.Normal(8), -Vector3.UnitZ, 1e-5);
        Assert.That(Vector4.Distance(mesh.Tangent(8), new Vector4(1, 0, 0, -1)) < 1e-5);

        var stretched = new MeshBuffer(shortIndices: true);
        path.Set(PathKind.Polyline, new[] { Vector3.Zero, new Vector3(0, 0, 12) });
        path.Bend(new Bend(BendMode.Stretch) { Forward = ForwardAxis.X }, mesh, stretched);
        Assert.That(stretched.VertexCount == 9 && stretched.Color(4) == 2);
        Assert.Near(stretched.Position(4), new Vector3(0, 1, 4), 1e-5);

        Assert.Fails(() => path.Bend(new Bend(BendMode.Repeat), new MeshPiece(positions, indices) { Colors = new uint[2] }, mesh), Status.InvalidArgument, "Colors.Length is 2");
        Assert.Fails(() => path.Bend(new Bend(BendMode.Repeat), mesh, mesh), Status.InvalidArgument, "same buffer");
    }

    [Test]
    static void APooledTracerKeepsItsOwnGuide()
    {
        var (style, pool, guide) = (new TracerStyle(50) { Length = 1 }, new TracerPool<int>(), new TracerGuide(Vector3.UnitY, -Vector3.UnitY));
        var far = new Tracer(Vector3.Zero, new Vector3(40, 0, 0), 7);
        Assert.Equal(style.Curve(far, default), style.Curve(far));
        for (int i = 0; i < 20; i++) pool.Fire(style, new Tracer(Vector3.Zero, Vector3.UnitX, 1), 0);
        pool.Fire(style, far, 1, guide);
        pool.Advance(style, 0.2f);
        var (straight, jagged) = (new MeshBuffer(), new MeshBuffer());
        style.Mesh(pool.Tracers, straight, pool.Guides);
        (style.Jaggedness, style.Flicker) = (0.2f, 30);
        style.Mesh(pool.Tracers, jagged, pool.Guides);
        Assert.That(pool.Count == 1 && straight.Bounds.Min.Y > 1 && Positions(straight).Zip(Positions(jagged), Vector3.Distance).Max() > 0.02f);
        pool.Advance(style, 5);
        Assert.Near(pool.Hits.Single().Head.Direction, -Vector3.UnitY, 1e-4);
        Assert.Fails(() => style.Heads(new[] { far, far }, new TracerHead[2], new[] { guide }), Status.InvalidArgument, "guide_count");
    }
}
