using System;
using System.Numerics;
using Bolide;
using Bolide.Golden;

static class ThrowTests
{
    static PhysicsModel PhysX => new PhysicsModel(PhysicsEngine.PhysX) { Damping = 0.3f };

    static ThrowSetup Player(ThrowMode mode, float pitch) => new ThrowSetup(mode)
    {
        Forward = Vector3.UnitX, Eye = new Vector3(0, 1.7f, 0), Muzzle = new BodyState(new Vector3(0.6f, 1.4f, 0.4f), default), Pitch = pitch,
    };

    [Test]
    static void OutOfReachIsANormalAnswer()
    {
        var (ideal, shots) = (new PhysicsModel(PhysicsEngine.Ideal), new Shot[Aim.MaxShots]);
        var (near, far) = (new Aim(Vector3.Zero, new Vector3(20, 5, 0)), new Aim(Vector3.Zero, new Vector3(50, 0, 0)));
        Assert.Equal(near.AtSpeed(ideal, 20, shots), 2);
        Assert.Near(shots[1].Velocity, new Vector3(5.494f, 19.231f, 0), 1e-3);
        Assert.That(far.AtSpeed(ideal, 20, shots) == 0 && !far.TryAtSpeed(ideal, 20, out _) && !far.TryAtAngle(ideal, -1, out _));
        Assert.That(far.TryAtSpeed(ideal, 20, out Shot attempt, AimFlags.Closest) && attempt.Flags == ShotFlags.Misses && !attempt.Hits);
        Assert.That(!ideal.TryLongestRange(5, -10, out _));
        Assert.Fails(() => near.AtSpeed(ideal, 20, new Shot[1]), Status.BufferTooSmall, "2");
        Assert.Fails(() => near.TryInTime(ideal, -1, out _), Status.InvalidArgument, "time");

        AimRequest[] requests = { new AimRequest(near.Muzzle, near.Target, 20), new AimRequest(far.Muzzle, far.Target, 20) };
        Aim.Many(ideal, requests, shots);
        Assert.Near(shots[0].Velocity, new Vector3(17.324f, 9.994f, 0), 1e-3);
        Assert.Equal(shots[1].Flags, ShotFlags.NoShot);
        Assert.Fails(() => Aim.Many(ideal, requests, new Shot[1]), Status.BufferTooSmall, "room for 2");
    }

    [Test]
    static void AShotLeavesFromTheTipOfItsBarrel()
    {
        var aim = new Aim(Vector3.Zero, new Vector3(30, 0, 5)) { BarrelLength = 2 };
        Assert.That(aim.TryAtSpeed(PhysX, 25, out Shot shot));
        Assert.That(new Aim(shot.Velocity * 2 / 25, new Vector3(30, 0, 5)).TryAtSpeed(PhysX, 25, out Shot fromTip));
        Assert.Near(shot.Velocity, fromTip.Velocity, 1e-4);
        Assert.That(!aim.TryAtSpeed(PhysX, 1, out _));
        aim.BarrelLength = -1;
        Assert.Fails(() => aim.TryAtSpeed(PhysX, 25, out _), Status.InvalidArgument, "barrel_length");
    }

    [Test]
    static void AMuzzleInsideOrBehindAWallIsBlocked()
    {
        var path = new BouncePreview();
        foreach (var (wall, blocked) in new[] { (0.3f, true), (0.65f, true), (0.75f, false) })
        {
            bool thrown = path.TryThrow(PhysX, Player(ThrowMode.Ahead, 0), new Ball(PhysicsEngine.PhysX), 5, new GroundAndWall { WallX = wall }, out _);
            Assert.That(path.Blocked == blocked && thrown != blocked && path.Points(Sampling.ByTime(0.1f)).IsEmpty == blocked, $"{wall}");
        }
        Assert.Near(path[0].End.Position.X, 0.65, 1e-4);
    }

    [Test]
    static void AThrowFindsItsFloorAndItsCrosshair()
    {
        var (path, ball, scene) = (new BouncePreview(), new Ball(PhysicsEngine.PhysX), new GroundAndWall());
        ThrowSetup misinformed = Player(ThrowMode.Ahead, 0);
        misinformed.GroundHeight = 1;
        Assert.That(path.TryThrow(PhysX, misinformed, ball, 5, scene, out Landing landing));
        Assert.Near(path[0].End.Position, new Vector3(landing.Impact.X, 0.1f, 0), 1e-3);

        Assert.That(path.TryThrow(PhysX, Player(ThrowMode.CrosshairHighArc, -MathF.Atan(0.17f)), ball, 5, scene, out _));
        Assert.Near(path[0].End.Position, new Vector3(10, 0.1f, 0), 1e-3);
        scene.WallX = 5;
        Assert.That(path.TryThrow(PhysX, Player(ThrowMode.Crosshair, MathF.Atan(0.2f)), ball, 5, scene, out _));
        Assert.Near(path[0].End.Position, new Vector3(4.9f, 2.7f, 0), 1e-3);
    }

    [Test]
    static void APreviewGrowsAndEndsAtTheImpact()
    {
        var (path, ideal, mesh) = (new BouncePreview { Tolerance = 1e-4f }, new PhysicsModel(PhysicsEngine.Ideal), new MeshBuffer());
        var drop = new BodyState(new Vector3(0, 5, 0), default);
        path.Trace(ideal, new Ball(PhysicsEngine.Ideal) { Restitution = 1, MaxBounces = int.MaxValue }, new Leg(ideal, drop, 3000), new GroundAndWall());
        Assert.That(path.LegCount == BouncePreview.MaxBounces + 1 && path[BouncePreview.MaxBounces].Ending == LegEnding.Stop);

        Assert.That(Leg.TryToPlane(ideal, drop, 0.5f, Vector3.Zero, Vector3.UnitY, out Leg leg));
        path.Set(ideal, leg);
        Vector3[] dots = path.Points(Sampling.BySpacing(0.01f, withEnd: true)).ToArray();
        Assert.That(dots.Length == 451 && dots[450] == leg.End.Position);
        new Taper(1, 0) { Facing = Facing.Point, Camera = new Vector3(0, 0, 9) }.Ribbon(dots, mesh);
        Assert.Near(mesh.Bounds.Max, new Vector3(0.5f, 5, 0), 1e-4);
        Assert.Throws<ArgumentOutOfRangeException>(() => _ = path[1]);
    }

    [Test]
    static void AFrameMakesNoGarbage()
    {
        var (path, scene, mesh, widths) = (new BouncePreview(), new GroundAndWall(), new MeshBuffer(), new float[256]);
        var (requests, shots) = (new[] { new AimRequest(default, new BodyState(Vector3.One, Vector3.One), 9) }, new Shot[1]);
        Assert.NoGarbage(() =>
        {
            path.TryThrow(PhysX, Player(ThrowMode.Crosshair, -0.2f), new Ball(PhysicsEngine.PhysX), 5, scene, out _);
            new Taper(0.1f, 0).Ribbon(path.Points(Sampling.ByTolerance(0.01f)), mesh);
            new Taper(0.1f, 0).Widths(path.Points(Sampling.BySpacing(0.5f, withEnd: true)), widths);
            new Aim(Vector3.Zero, new Vector3(500, 0, 0)).TryAtSpeed(PhysX, 10, out _);
            Aim.Many(PhysX, requests, shots);
        });
    }
}
