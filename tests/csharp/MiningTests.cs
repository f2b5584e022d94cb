using System;
using System.Numerics;
using Bolide;

static class MiningTests
{
    [Test]
    static void ACarvedRockIsHitDrawnAndReadWithNoGarbage()
    {
        using Field field = Field.Parse("<level version='2'><style color='#ff0000'/><rock radius='100'/></level>");
        using var batch = new RockBatch();
        Assert.That(field.TryCast(RockCast.At(default(FieldPoint)), out RockHit inside));
        Assert.Near(field.CarveRock(inside.Id, Cut.Circle(Vector2.Zero, 10), default, 0), Math.PI * 100, 0.1);
        Assert.That(field.SetRockData(inside.Id, new byte[] { 4, 2 }) && field.TagRock(inside.Id, 9) && !field.TagRock(default, 9));
        Assert.Equal(field.CarveRock(default, Cut.Circle(Vector2.Zero, 10), default, 0), 0.0);
        var (rocks, poses, data) = (new Rock[1], new BatchRock[1], new byte[Rock.MaxData]);
        Assert.That(field.TryGetRock(inside.Id, out rocks[0]));
        Assert.NoGarbage(() =>
        {
            Assert.That(!field.TryCast(RockCast.At(default(FieldPoint)), out _));
            Assert.That(field.TryCast(new RockCast(default, Vector2.UnitX, 50, radius: 4), out RockHit wall));
            Assert.That(Math.Abs(wall.Distance - 6) < 0.1 && wall.Tag == 9 && wall.Normal.X < -0.99);
            Assert.That(field.RockData(wall.Id, data) == 2 && data[0] == 4 && field.RockUvCircle(rocks[0], 0).Radius == 100);
            Rock.Poses(rocks, default, 0, uint.MaxValue, poses);
            field.DressPoses(batch, rocks, poses);
            Assert.That(poses[0].Color == 0xff0000ff);
        });
    }

    [Test]
    static void APartThatIsTooSmallOrTooThinCrumblesAtAnyScale()
    {
        // The slit takes 2. The smaller part is 1 by 4, so its thickness is 0.8.
        foreach (var (area, thickness, removed) in new[] { (3.9f, 0.7f, 2), (4.1f, 0, 6), (0, 0.9f, 6) })
            foreach (float scale in new[] { 1, 10, 0.1f })
            {
                Vector2[] square = { default, new Vector2(4, 0) * scale, new Vector2(4, 4) * scale, new Vector2(0, 4) * scale };
                Cut blade = Cut.Blade(new Vector2(1.25f, -1) * scale, new Vector2(1.25f, 5) * scale, 0.5f);
                (blade.MinArea, blade.MinThickness) = (area, thickness);
                blade.ScaleSizes(scale);
                Assert.Near(Outlines.Carve(square, blade, BreakOptions.Default, new FragmentBuffer()) / scale / scale, removed, 1e-3);
            }
    }

    [Test]
    static void AFieldIn3DIsQueriedWithNoGarbage()
    {
        using Field field = Field.Parse("<level version='2' dimensions='3'><rock z='500' radius='10'/></level>");
        RockId added = field.AddRock3D(new Rock3D { Position = new FieldPoint3D(0, 0, -500), Radius = 10 });
        var rocks = new ResultList<Rock3D>();
        Assert.NoGarbage(() =>
        {
            field.RocksInVolume(FieldVolume.Sphere(default, 495), rocks);
            Assert.That(rocks.Count == 2);
            field.RocksInVolume(FieldVolume.Box(default, new FieldPoint3D(900, 900, 480)), rocks);
            Assert.That(rocks.Count == 0);
            field.RocksInVolume(FieldVolume.Frustum(default, -Vector3.UnitZ, Vector3.UnitY, 1, 1, 900), rocks);
            Assert.That(rocks.Count == 1 && rocks[0].Id == added && field.Density3D(default) == 0);
            Assert.That(field.TryGetRock3D(added, out Rock3D rock) && rock.Rotation == Quaternion.Identity);
            Assert.That(field.TryCast(RockCast.At(rock.Position), out RockHit hit) && hit.Id == added);
        });
        field.Conflicts3D(rocks);
        Assert.Equal(rocks.Count, 0);
        Assert.Fails(() => field.Density(default), Status.InvalidArgument, "field is 3D");
    }
}
