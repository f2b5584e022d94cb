using System;
using System.Linq;
using System.Numerics;
using Bolide;

static class RockTests
{
    static readonly AsteroidStyle Rocky = new AsteroidStyle(AsteroidPreset.Rocky);
    static readonly Vector2[] Square = { new Vector2(0, 0), new Vector2(0, 2), new Vector2(2, 2), new Vector2(2, 0) };

    [Test]
    static void ABatchDrawsWithNoGarbage()
    {
        var (batch, mesh, camera) = (new RockBatch(), new MeshBuffer(), new BatchCamera(new Vector2(-10), new Vector2(10), 100));
        int rocky = batch.AddStyle(Rocky), square = batch.AddOutline(Square, new UvCircle(Vector2.One, 1));
        BatchRock[] rocks = { new BatchRock(rocky, 1, Vector2.Zero, 1), new BatchRock(rocky, 2, new Vector2(50), 1), new BatchRock(square, 0, Vector2.One, 1, 0, 5) };
        Assert.NoGarbage(() => batch.Draw(camera, rocks, mesh));
        Assert.That(mesh.VertexCount == 129 + 4 && mesh.Color(129) == 5 && batch.Stats.Culled == 1 && batch.Stats.Generated == 0);
        Assert.That(batch.Remove(square) && !batch.Remove(square));
        Assert.Fails(() => batch.Draw(camera, rocks, mesh), Status.NotFound, "rocks[2].shape");
        Assert.Fails(() => batch.Draw(default, rocks, mesh), Status.InvalidArgument, "camera");
        batch.Draw(camera, default, mesh);
        Assert.Equal(mesh.VertexCount, 0);
        batch.Dispose();
        Assert.Throws<ObjectDisposedException>(() => batch.Draw(camera, rocks, mesh));
    }

    [Test]
    static void AShapeIsDrawnNoFinerThanItsLimit()
    {
        using var batch = new RockBatch();
        var (shape, mesh) = (batch.AddStyle(Rocky), new MeshBuffer());
        batch.LimitLod(shape, Lod.Coarse);
        batch.Draw(new BatchCamera(-Vector2.One, Vector2.One, 1000), new[] { new BatchRock(shape, 1, Vector2.Zero, 1) }, mesh);
        Assert.Equal(mesh.VertexCount, 13);
        Assert.Fails(() => batch.LimitLod(shape + 1, Lod.Full), Status.NotFound, "shape");
    }

    [Test]
    static void ARockTurnsAtItsSpinWithNoGarbage()
    {
        var rock = new Rock { Rotation = 1, Spin = 0.5f };
        Assert.Near(rock.RotationAt(20), 11 - 2 * Math.PI, 1e-6);
        Assert.NoGarbage(() => rock.RotationAt(20));
        Assert.Fails(() => rock.RotationAt(double.NaN), Status.InvalidArgument, "time");
    }

    [Test]
    static void OneRockIsMeshedAtItsLevelWithNoGarbage()
    {
        var (limits, mesh, lod) = (new LodLimits(Rocky), new MeshBuffer(), Lod.Dot);
        Assert.NoGarbage(() => Rocky.Mesh(1, lod = limits.Choose(limits.Coarse * 1.1f, lod), new OutlineMeshOptions(MeshPlane.XZ), mesh));
        Assert.That(mesh.VertexCount == 33 && mesh.Bounds.Max.Y == 0 && limits.Choose(limits.Coarse * 0.9f, lod) == Lod.Medium);
    }

    [Test]
    static void QueriesAnswerWithNoGarbage()
    {
        Assert.NoGarbage(() =>
        {
            Assert.That(Outlines.Measure(Square).Area == 4 && Outlines.Contains(Square, Vector2.One) && !Outlines.Contains(Square, -Vector2.One));
            Assert.That(Outlines.TryCastRay(Square, new Vector2(5, 1), -Vector2.UnitX, float.PositiveInfinity, out OutlineHit hit) && hit.Distance == 3 && hit.Normal.X == 1);
            Assert.That(!Outlines.TryCastRay(Square, new Vector2(5, 1), Vector2.UnitX, float.PositiveInfinity, out hit));
        });
        Assert.Fails(() => Outlines.Measure(default), Status.InvalidArgument, "at least 3 points");
    }

    [Test]
    static void ACarvedOutlineHasRingsAndMakesNoGarbage()
    {
        var (parts, rings, removed) = (new FragmentBuffer(), new PolygonBuffer(), 0.0);
        Cut window = Cut.Polygon(new[] { new Vector2(0.5f, 0.5f), new Vector2(1.5f, 0.5f), new Vector2(0.5f, 1.5f) });
        Assert.NoGarbage(() =>
        {
            removed = Outlines.Carve(Square, window, BreakOptions.Default, parts);
            Outlines.Rings(parts[0], rings);
        });
        Assert.That(removed == 0.5 && parts.Count == 1 && rings.Count == 2 && rings[1].Length == 3);
        Outlines.Carve(parts[0], Cut.Blade(new Vector2(1, -1), new Vector2(1, 3), width: 0.5f), BreakOptions.Default, parts);
        Assert.That(parts.Count == 2 && parts.Fragment(0).Area > parts.Fragment(1).Area);
        Assert.Fails(() => Outlines.Carve(Square, default, BreakOptions.Default, parts), Status.InvalidArgument, "cut.sides");
    }

    [Test]
    static void BuffersGrowAndAFragmentMayBeBrokenIntoItsOwn()
    {
        var (parts, pieces, options) = (new FragmentBuffer(), new PolygonBuffer(), BreakOptions.Default);
        (options.FragmentCount, options.DustArea) = (400, 0.005f);
        Outlines.Shatter(Square, Vector2.Zero, 1, options, parts);
        Assert.That(parts.Count == 400 && Enumerable.Range(0, 400).All(i => parts.Fragment(i).IsDust == Outlines.Measure(parts[i]).Area < 0.005f));
        Assert.Throws<ArgumentOutOfRangeException>(() => parts.Fragment(400));

        double area = parts.Fragment(1).Area;
        (options.FragmentCount, options.Centered) = (5, true);
        Outlines.Shatter(parts[1], Vector2.Zero, 1, options, parts);
        Assert.Near(Enumerable.Range(0, parts.Count).Sum(i => parts.Fragment(i).Area) / area, 1, 1e-4);
        Assert.Near(Outlines.Measure(parts[0]).Centroid.Length(), 0, 1e-6);
        Assert.NoGarbage(() =>
        {
            Outlines.Slice(Square, Vector2.One, Vector2.One, options, parts);
            Outlines.ConvexPieces(parts[0], ColliderOptions.Default, pieces);
        });
        Assert.That(parts.Count == 2 && pieces.Count == 1 && pieces[0].Length == 3);
    }
}
