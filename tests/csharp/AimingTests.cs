using System;
using System.Numerics;
using Bolide;

// Forces, obstacles, moving targets, spread and grenades.
static class AimingTests
{
    static readonly Vector3 Muzzle = new Vector3(0, 1, 0), Behind = new Vector3(14, 1, 0);

    static PhysicsModel Windy => new PhysicsModel(PhysicsEngine.PhysX) { Drag = 0.02f, Wind = new Vector3(-2, 0, 5) };

    // By PhysX's steps, with drag and wind worked out here.
    static Vector3 Fly(BodyState body, float time, Action<Vector3> visit = null)
    {
        PhysicsModel physics = Windy;
        for (; time > 0; time -= physics.TimeStep)
        {
            Vector3 air = body.Velocity - physics.Wind;
            body.Velocity += (physics.Gravity - physics.Drag * air.Length() * air) * physics.TimeStep;
            body.Position += body.Velocity * Math.Min(time, physics.TimeStep);
            visit?.Invoke(body.Position);
        }
        return body.Position;
    }

    // Level ground, and a wall from x = 9 to 11 that is 4 high.
    static SurfaceScene Yard(out int wall)
    {
        var scene = new SurfaceScene();
        scene.AddBox(new Vector3(0, -1, 0), new Vector3(60, 1, 60));
        wall = scene.AddBox(new Vector3(10, 2, 0), new Vector3(1, 2, 30));
        return scene;
    }

    [Test]
    static void ABodyThatIsGivenTheAccelerationFollowsItsLine()
    {
        PhysicsModel physics = Windy;
        Assert.That(physics.HasForces && !new PhysicsModel(PhysicsEngine.PhysX).HasForces);
        (physics.Lift, physics.Spin, physics.SpinDamping, physics.Thrust, physics.ThrustTime) = (0.01f, new Vector3(0, 30, 0), 0.5f, 6, 0.51f);
        physics.SetWells(new[] { new GravityWell(new Vector3(9, 0, 9), 50, 1), new GravityWell(new Vector3(5, 20, 0), 300, 2) });
        Assert.That(physics.WellCount == 2 && physics.Well(1).Strength == 300);
        var launch = new BodyState(Muzzle, new Vector3(10, 10, 0));
        BodyState body = launch;
        for (int step = 0; step < 100; step++)
        {
            body.Velocity += (physics.Gravity + physics.Acceleration(body, step * physics.TimeStep)) * physics.TimeStep;
            body.Position += body.Velocity * physics.TimeStep;
        }
        Assert.Near(body.Position, physics.StateAt(launch, 100 * physics.TimeStep).Position, 1e-3);
        Assert.Throws<ArgumentOutOfRangeException>(() => physics.Well(2));
        Assert.Fails(() => physics.SetWells(new GravityWell[PhysicsModel.MaxWells + 1]), Status.LimitExceeded, "count");
    }

    [Test]
    static void ABarrelHitsAnAcceleratingTargetThroughWind()
    {
        var aim = new Aim(new BodyState(Muzzle, Vector3.UnitZ), new BodyState(Behind, Vector3.UnitX)) { TargetAcceleration = new Vector3(0, 1, 4), BarrelLength = 3 };
        Assert.That(aim.TryAtSpeed(Windy, 25, out Shot shot));
        Assert.Near(Vector3.Distance(aim.Launch(shot).Position, Muzzle), 3, 1e-5);
        Assert.Near(Fly(aim.Launch(shot), shot.Time), Behind + Vector3.UnitX * shot.Time + aim.TargetAcceleration * (shot.Time * shot.Time / 2), 2e-3);

        Assert.That(aim.TrySpread(Windy, shot, 2, 7, out Shot miss) & aim.TrySpread(Windy, shot, 2, 7, out Shot again) & aim.TrySpread(Windy, shot, 2, 8, out Shot other));
        Assert.That(miss.Equals(again) && !miss.Equals(other) && Vector3.Distance(Fly(aim.Launch(miss), miss.Time), shot.Impact) is > 0.01f and <= 2);
        Assert.That(aim.TrySpread(Windy, shot, 2, 7, out miss, Vector3.UnitZ) && Math.Abs(miss.Impact.Z - shot.Impact.Z) < 1e-3);
    }

    [Test]
    static void AShotClearsAWallOrSaysWhyNot()
    {
        using SurfaceScene scene = Yard(out int wall);
        var aim = new Aim(Muzzle, Behind);
        Assert.That(aim.TryClear(Windy, scene, 0.1f, 20, out Shot shot));
        Assert.Near(Fly(aim.Launch(shot), shot.Time, at => Assert.That(Math.Abs(at.X - 10) > 1 || at.Y > 4.1f)), Behind, 2e-3);
        Assert.That(aim.TryClear(Windy, null, new ShotOptions(20), out Shot direct, out _) && direct.Time < shot.Time);
        Assert.That(aim.TryClear(Windy, scene, new ShotOptions(20) { FixedSpeed = true }, out shot, out _) && Math.Abs(shot.Velocity.Length() - 20) < 1e-3);
        Assert.That(!aim.TryClear(Windy, scene, new ShotOptions(20) { Goal = ShotGoal.ArrivalTime, ArrivalTime = 1 }, out _, out ShotReport report));
        Assert.That(report.Reason == ShotReason.Blocked && report.Surface == wall && Math.Abs(report.Position.X - 9) < 1e-3);
        Assert.That(!aim.TryClear(Windy, scene, new ShotOptions(5), out _, out report) && report.Reason == ShotReason.OutOfReach);
        Assert.NoGarbage(() => aim.TryClear(Windy, scene, new ShotOptions(20) { Goal = ShotGoal.Clearest }, out _, out report));
        Assert.That(report.Clearance > 0.5f);
    }

    [Test]
    static void TargetsFollowAPathOrBounce()
    {
        using SurfaceScene scene = Yard(out _);
        using CurvePath path = PathEditTests.Through(PathKind.Polyline, new Vector3(-20, 1, 0), new Vector3(-20, 1, 3), new Vector3(0, 1, 3));
        var aim = new Aim(Muzzle, Vector3.Zero);
        Assert.That(aim.TryAtPath(Windy, scene, new ShotOptions(25), path, PathWrap.Clamp, 1, 5, out Shot shot, out _));
        Assert.Near(Fly(aim.Launch(shot), shot.Time), new Vector3(-22 + 5 * shot.Time, 1, 3), 2e-3);

        var (flight, still, ball, drop) = (new BouncePreview(), new PhysicsModel(PhysicsEngine.PhysX), new Ball(PhysicsEngine.PhysX), new BodyState(new Vector3(-20, 3, 0), Vector3.UnitZ));
        Assert.That(flight.TryTrace(still, ball, drop, 5, scene) & aim.TryAtFlight(Windy, null, new ShotOptions(25), flight, 0.1f, out shot, out _));
        Assert.That(scene.TryStateAt(still, ball, drop, 0.1f + shot.Time, out BodyState target) && 0.1f + shot.Time > flight[0].EndTime);
        Assert.Near(Fly(aim.Launch(shot), shot.Time), target.Position, 2e-3);
        Assert.Fails(() => aim.TryAtFlight(Windy, null, new ShotOptions(25), new BouncePreview(), 0, out _, out _), Status.InvalidArgument, "no legs");
    }

    [Test]
    static void AGrenadeSearchGoesOnOverFrames()
    {
        using SurfaceScene scene = Yard(out _);
        using var search = new GrenadeSearch();
        var (ball, place) = (new Ball(PhysicsEngine.PhysX), new Vector3(14, 0.1f, 0));
        Assert.That(!search.TryRun(scene, 1, out GrenadeThrow best));
        search.Start(Windy, ball, new Aim(Muzzle, place), new GrenadeOptions(15, 3));
        Assert.That(search.TryRun(scene, 1000, out GrenadeThrow atOnce) && atOnce.IsDone && atOnce.IsNearEnough && !atOnce.IsCovered);
        search.Start(Windy, ball, new Aim(Muzzle, place), new GrenadeOptions(15, 3));
        Assert.NoGarbage(() => search.TryRun(scene, 10, out best));
        Assert.That(best.Equals(atOnce) & scene.TryStateAt(Windy, ball, new BodyState(Muzzle, best.Velocity), 3, out BodyState end));
        Assert.Near(end.Position, place, 0.5);
        Assert.Fails(() => search.TryRun(scene, -1, out _), Status.InvalidArgument, "throws");
    }
}
