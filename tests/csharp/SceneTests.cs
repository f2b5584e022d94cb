using System;
using System.Numerics;
using Bolide;
using Bolide.Golden;

static class SceneTests
{
    static readonly Quaternion QuarterTurn = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2);
    static readonly BodyState Lob = new BodyState(new Vector3(0, 1.5f, 0), new Vector3(6, 3, 0));

    static PhysicsModel PhysX => new PhysicsModel(PhysicsEngine.PhysX);
    static Ball Grenade => new Ball(PhysicsEngine.PhysX);

    static SurfaceScene GroundAndWall(float wallX)
    {
        var scene = new SurfaceScene();
        scene.AddPlane(Vector3.Zero, Vector3.UnitY);
        scene.AddBox(new Vector3(wallX + 1, 0, 0), new Vector3(1, 50, 50));
        return scene;
    }

    // The height and the id of the first surface under a point, or an id of 0.
    static (float Height, int Id) Under(SurfaceScene scene, float x, float z = 0, int ignoredLayers = 0)
    {
        var (path, ball) = (new BouncePreview(), new Ball(PhysicsEngine.Ideal) { Radius = 0.001f, MaxBounces = 0, IgnoredLayers = ignoredLayers });
        Assert.That(path.TryTrace(new PhysicsModel(PhysicsEngine.Ideal), ball, new BodyState(new Vector3(x, 9, z), default), 3, scene));
        return (path.End.Motion.Position.Y, path.End.Surface);
    }

    [Test]
    static void EachShapeIsWhereItWasPutAndHasItsLayers()
    {
        using var scene = new SurfaceScene();
        var (at, second) = (new Vector3(5, 1, 0), new SurfaceProperties(PhysicsEngine.Ideal) { Layers = 2 });
        // A quarter turn makes these level, 2 above their position.
        Vector3[] wall = { new Vector3(2, -1, -1), new Vector3(2, 1, -1), new Vector3(2, 0, 1), default };
        Vector2[] edge = { new Vector2(2, -1), new Vector2(2, 1), default };
        void Check(int id, float height)
        {
            Assert.Equal((Under(scene, 5).Id, Under(scene, 5, ignoredLayers: 2).Id), (id, 0));
            Assert.Near(Under(scene, 5).Height, height, 0.01);
            Assert.That(scene.Remove(id) && !scene.Remove(id) && Under(scene, 5).Id == 0);
        }
        Check(scene.AddPlane(at, Vector3.UnitY, second), 1);
        Check(scene.AddBox(at, new Vector3(2, 1, 1), QuarterTurn, second), 3);
        Check(scene.AddSphere(at, 1.5f, second), 2.5f);
        Check(scene.AddCapsule(at, 2, 0.5f, null, second), 3.5f);
        Check(scene.AddCapsule(at, 2, 0.5f, QuarterTurn, second), 1.5f);
        Check(scene.AddCylinder(at, 2, 0.5f, null, second), 3);
        Check(scene.AddCylinder(at, 2, 0.5f, QuarterTurn, second), 1.5f);
        Check(scene.AddHull(wall, at, QuarterTurn, second), 3);
        Check(scene.AddMesh(wall, new[] { 0, 1, 2 }, at, QuarterTurn, second), 3);
        Check(scene.AddHeightField(new float[] { 1, 1, 1, 1 }, 2, new Vector3(2, 3, 2), new Vector3(4, 1, -1), null, second), 4);
        Check(scene.AddCircle(at + 20 * Vector3.UnitZ, 1.5f, second), 2.5f);
        Check(scene.AddSegments(edge.AsSpan(0, 2), 0.25f, at, QuarterTurn, second), 3.25f);
        Check(scene.AddPolygon(edge, 0.5f, at, QuarterTurn, second), 3.5f);
    }

    [Test]
    static void AOneSidedSurfaceStopsABallOnlyFromItsFront()
    {
        using var scene = new SurfaceScene();
        var platform = new SurfaceProperties(PhysicsEngine.Ideal) { OneSided = true };
        scene.AddSegments(new[] { new Vector2(1, 5), new Vector2(-1, 5) }, surface: platform);
        int facingUp = scene.AddSegments(new[] { new Vector2(-1, 2), new Vector2(1, 2) }, surface: platform);
        Assert.Equal(Under(scene, 0).Id, facingUp);
    }

    [Test]
    static void TerrainHasHolesAndEitherDiagonal()
    {
        foreach (bool other in new[] { false, true })
        {
            using var scene = new SurfaceScene();
            scene.AddHeightField(new float[] { 1, 0, 0, 0, 1, 0 }, 3, Vector3.One, holes: new[] { 1 }, otherDiagonal: other);
            Assert.Near(Under(scene, 0.5f, 0.45f).Height, other ? 0.05 : 0.95, 0.01);
            Assert.Equal(Under(scene, 1.5f, 0.5f).Id, 0);
        }
    }

    [Test]
    static void ASurfaceMovesAndChangesItsMaterial()
    {
        using var scene = new SurfaceScene();
        int box = scene.AddBox(default, new Vector3(2, 1, 1));
        scene.Move(box, new Vector3(7, 0, 0), QuarterTurn);
        Assert.That(Under(scene, 0).Id == 0 && Math.Abs(Under(scene, 7).Height - 2) < 0.01);

        var path = new BouncePreview();
        double Rebound(SurfaceProperties? surface)
        {
            scene.SetSurface(box, surface);
            path.TryTrace(new PhysicsModel(PhysicsEngine.Ideal), new Ball(PhysicsEngine.Ideal), new BodyState(new Vector3(7, 9, 0), default), 3, scene);
            return path[1].Launch.Velocity.Y / path.Contacts[0].Speed;
        }
        var rubber = new SurfaceProperties(PhysicsEngine.Ideal) { Restitution = 0.9f, RestitutionCombine = CombineMode.Maximum };
        Assert.Near(Rebound(rubber), 0.9, 0.03);
        Assert.Near(Rebound(null), 0.5, 0.03);
        rubber.NoMaterial = true;
        Assert.Near(Rebound(rubber), 0.5, 0.03);
    }

    [Test]
    static void APreviewGoesOnToTheFusesEndInASceneAndByCasts()
    {
        using SurfaceScene scene = GroundAndWall(8);
        var (path, cast) = (new BouncePreview(), new BouncePreview());
        Assert.That(path.TryTrace(PhysX, Grenade, Lob, 4, scene));
        cast.Trace(PhysX, Grenade, new Leg(PhysX, Lob, 4), new GroundAndWall { WallX = 8 });
        foreach (BouncePreview each in new[] { path, cast })
        {
            Assert.That(each.End.Ending == LegEnding.Fuse && each.End.Time == 4 && each.Contacts.Length > 1 && each.End.Spread > 0);
            Assert.Equal(each.Points(Sampling.ByCount(9))[8], each.End.Motion.Position);
            Assert.Near(each.End.Motion.Position.Y, 0.1, 0.02);
            foreach (BallContact contact in each.Contacts) Assert.Equal(each[contact.Leg].End.Position, contact.Position);
        }
        Assert.Near(cast.End.Motion.Position, path.End.Motion.Position, 0.25);
        Assert.That(Array.Find(path.Contacts.ToArray(), contact => contact.Surface == 2).Normal == -Vector3.UnitX && path.End.Surface == 1);
        Assert.That(scene.TryStateAt(PhysX, Grenade, Lob, 4, out BodyState state));
        Assert.Near(state.Position, path.End.Motion.Position, 1e-5);

        Assert.That(path.TryTrace(PhysX, new Ball(PhysicsEngine.PhysX) { Restitution = 0.9f }, Lob, 9, scene) && path.Contacts.Length > 5 && path.End.Time == 9);
        Assert.That(path.TryTrace(PhysX, new Ball(PhysicsEngine.PhysX) { MaxBounces = 1 }, Lob, 4, scene));
        Assert.Equal((path.Contacts.Length, path.End.Ending), (2, LegEnding.Stop));
    }

    [Test]
    static void SpinAndSleepReachTheLibrary()
    {
        using SurfaceScene scene = GroundAndWall(8);
        var (path, still, ball) = (new BouncePreview(), new BodyState(new Vector3(0, 0.2f, 0), default), Grenade);
        Assert.That(path.TryTrace(PhysX, ball, still, 3, scene) && path.End.Ending == LegEnding.Rest);
        ball.NeverSleeps = true;
        Assert.That(path.TryTrace(PhysX, ball, still, 3, scene) && path.End.Ending == LegEnding.Fuse);
        path.Spin = new Vector3(0, 0, 6);
        Assert.That(path.TryTrace(PhysX, ball, still, 3, scene) && path.End.Motion.Position.X < -0.2f);
        Assert.That(scene.TryStateAt(PhysX, ball, still, 3, out BodyState state, path.Spin) && state.Position.X < -0.2f);
        path.Trace(PhysX, ball, new Leg(PhysX, still, 3) { Spin = -path.Spin }, new GroundAndWall());
        Assert.That(path.End.Motion.Position.X > 0.2f);
    }

    [Test]
    static void AThrowInASceneHitsTheWallOrIsBlocked()
    {
        using SurfaceScene scene = GroundAndWall(8);
        var (path, setup) = (new BouncePreview(), new ThrowSetup(ThrowMode.Ahead) { Forward = Vector3.UnitX, Eye = new Vector3(0, 1.7f, 0) });
        setup.Muzzle.Position = new Vector3(0.6f, 1.4f, 0);
        Assert.That(path.TryThrow(PhysX, setup, Grenade, 3, scene, out Landing landing));
        Assert.Near(landing.Impact.X, 7.9, 0.03);
        scene.Move(2, new Vector3(1.3f, 0, 0));
        Assert.That(!path.TryThrow(PhysX, setup, Grenade, 3, scene, out _) && path.Blocked && path.Contacts.IsEmpty && path.End.Time == 0);
        Assert.That(!path.TryTrace(PhysX, Grenade, setup.Muzzle, 3, scene) && path.Blocked && !scene.TryStateAt(PhysX, Grenade, setup.Muzzle, 1, out _));
    }

    [Test]
    static void ALobAtTheCrosshairSaysThatARoofIsInItsWay()
    {
        using SurfaceScene scene = GroundAndWall(8);
        scene.AddPlane(new Vector3(0, 3, 0), -Vector3.UnitY);
        foreach (var (mode, flags) in new[] { (ThrowMode.Crosshair, LandingFlags.None), (ThrowMode.CrosshairHighArc, LandingFlags.Blocked) })
        {
            var setup = new ThrowSetup(mode) { Eye = new Vector3(0, 1.7f, 0), Pitch = -0.3f };
            setup.Muzzle.Position = new Vector3(0.4f, 1.4f, 0.5f);
            Assert.That(new BouncePreview().TryThrow(PhysX, setup, Grenade, 5, scene, out Landing landing));
            Assert.Equal(landing.Flags, flags);
        }
    }

    [Test]
    static void ABodyStopsAtTheEndOfItsFuse()
    {
        using SurfaceScene scene = GroundAndWall(8);
        using var body = new BallBody();
        body.Launch(PhysX, Grenade, Lob, fuseTime: 0.05f);
        foreach (var (time, ended) in new[] { (0.02, false), (0.04, false), (0.05, true), (0.05, true) })
        {
            Assert.That(body.TryStep(scene, out BodyStep step) && step.FuseEnded == ended, $"{time}");
            Assert.Near(step.Time, time, 1e-6);
        }
    }

    [Test]
    static void ABodyFollowsItsLineAndRollsBack()
    {
        using SurfaceScene scene = GroundAndWall(8);
        using BallBody body = new BallBody(), saved = new BallBody();
        var (path, step, contacts) = (new BouncePreview(), default(BodyStep), 0);
        Assert.That(!body.TryStep(scene, out _) && path.TryTrace(PhysX, Grenade, Lob, 3, scene));
        body.Launch(PhysX, Grenade, Lob);
        for (int steps = 0; steps < 150; steps++)
        {
            if (steps == 30) saved.CopyFrom(body);
            Assert.That(body.TryStep(scene, out step) && !step.Asleep);
            if (step.HasContact) Assert.Equal(step.Contact.Surface, path.Contacts[contacts++].Surface);
        }
        Assert.Equal(contacts, path.Contacts.Length);
        Assert.Near(step.Motion.Position, path.End.Motion.Position, 1e-5);
        BodyStep again = default;
        for (int steps = 30; steps < 150; steps++) saved.TryStep(scene, out again);
        Assert.Equal(again.Motion.Position, step.Motion.Position);
    }

    [Test]
    static void BadInputIsNamed()
    {
        var scene = new SurfaceScene();
        Assert.Fails(() => scene.AddSphere(default, float.NaN), Status.InvalidArgument, "radius");
        Assert.Fails(() => scene.AddMesh(new Vector3[3], new[] { 0, 1, -1 }), Status.InvalidArgument, "indices[2]");
        Assert.Fails(() => scene.AddHeightField(new float[4], -2, Vector3.One), Status.InvalidArgument, "columns");
        Assert.Fails(() => scene.AddSphere(default, 1, default(SurfaceProperties)), Status.InvalidArgument, "struct_size");
        Assert.Fails(() => scene.Move(1, default), Status.NotFound, "id");
        Assert.Throws<ArgumentNullException>(() => new BouncePreview().TryTrace(PhysX, Grenade, Lob, 1, null));
        scene.Dispose();
        Assert.Throws<ObjectDisposedException>(() => new BouncePreview().TryTrace(PhysX, Grenade, Lob, 1, scene));
    }

    [Test]
    static void AFrameMakesNoGarbage()
    {
        using SurfaceScene scene = GroundAndWall(8);
        using var body = new BallBody();
        var path = new BouncePreview();
        body.Launch(PhysX, Grenade, Lob);
        Assert.NoGarbage(() =>
        {
            scene.Move(2, new Vector3(9, 0, 0), Quaternion.Identity);
            scene.SetSurface(2, new SurfaceProperties(PhysicsEngine.PhysX));
            path.TryTrace(PhysX, Grenade, Lob, 3, scene);
            path.TryThrow(PhysX, new ThrowSetup(ThrowMode.Crosshair) { Eye = Lob.Position, Muzzle = Lob }, Grenade, 3, scene, out _);
            scene.TryStateAt(PhysX, Grenade, Lob, path.End.SureTime, out _);
            body.TryStep(scene, out _);
        });
    }
}
