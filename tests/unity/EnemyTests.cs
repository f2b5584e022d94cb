using System;
using System.Collections.Generic;
using System.Linq;
using Bolide;
using UnityEngine;
using static Rates;
using static ThrowingTests;
using Object = UnityEngine.Object;

// Forces, turrets and grenadiers. Each shot is flown by the stand-in's bodies.
static class EnemyTests
{
    static readonly bool[] Both = { false, true };

    static void EachRateAndKind(Action<bool> test)
    {
        foreach (bool flat in Both) Each(() => test(flat));
    }

    static Projectile Shell(bool flat)
    {
        Projectile shell = Grenade(flat);
        shell.forces = new FlightForces { drag = 0.01f, wind = new Vector3(-4, 0, 6) };
        if (flat) shell.body2D.mass = 3;
        else shell.body.mass = 3;
        return shell;
    }

    static Turret NewTurret(bool flat, Vector3 target)
    {
        var turret = Stage.Add<Turret>();
        (turret.projectile, turret.target, turret.reloadTime, turret.barrelLength) = (Shell(flat), new GameObject().transform, 0, 2);
        (turret.transform.position, turret.target.position) = (Vector3.up, target);
        return turret;
    }

    static Vector3 Place(GameObject body) => (body.TryGetComponent(out Rigidbody solid) ? solid.ToBodyState() : body.GetComponent<Rigidbody2D>().ToBodyState()).Position.ToUnity();

    // Where physics has a body after each step, from now until so many seconds are over. The last is between two steps.
    static List<Vector3> Fly(GameObject body, float seconds)
    {
        var (places, watcher, steps) = (new List<Vector3>(), Stage.Add<Script>(), seconds / Time.fixedDeltaTime);
        watcher.EachStep = () => places.Add(Place(body));
        while (places.Count < (int)steps + 2) Stage.Frames();
        watcher.EachStep = null;
        return places.Take((int)steps + 1).Append(Vector3.Lerp(places[(int)steps], places[(int)steps + 1], steps % 1)).ToList();
    }

    static List<Vector3> AssertHits(Turret turret, Func<double, Vector3> targetAt, double tolerance = 3e-3)
    {
        GameObject shell = turret.Fire();
        Assert.That(shell != null, $"{turret.Report.Reason} {turret.Problem}");
        double time = Time.fixedTimeAsDouble + turret.Shot.Time;
        List<Vector3> places = Fly(shell, turret.Shot.Time);
        Near(places.Last(), targetAt(time), tolerance);
        Object.DestroyImmediate(shell);
        return places;
    }

    [Test]
    static void AThrownBodyFollowsItsLineUnderEveryForce()
    {
        foreach (bool followLine in Both)
            EachRateAndKind(flat =>
            {
                var thrower = Stage.Add<Thrower>();
                (thrower.projectile, thrower.fuseTime, thrower.followLine) = (Shell(flat), 2, followLine);
                Assert.That(thrower.Refresh());
                Vector3 plain = thrower.EndPosition;
                FlightForces forces = thrower.projectile.forces;
                (forces.lift, forces.spin, forces.spinDamping, forces.thrust, forces.thrustTime) = (0.01f, new Vector3(0, 20, 30), 0.5f, 8, 0.51f);
                Stage.Add<GravitySource>().transform.position = new Vector3(8, 8, 5);
                GameObject body = thrower.Throw();
                Vector3 end = thrower.EndPosition;
                forces.wind = Vector3.up;
                Near(Fly(body, 2).Last(), end, 2e-3);
                Assert.That(Vector3.Distance(end, plain) > 2);
                Assert.NoGarbage(() => Stage.Frames());
            });
    }

    [Test]
    static void ALaunchInAFixedUpdateGetsEachStepsForceOnce() => EachRateAndKind(flat =>
    {
        (Projectile shell, Script gunner, GameObject body, double launchedAt) = (Shell(flat), Stage.Add<Script>(), null, 0);
        var velocity = new Vector3(20, 20, 0);
        gunner.EachStep = () => (body, launchedAt, gunner.EachStep) = (shell.Launch(Vector3.zero, velocity, null), Time.fixedTimeAsDouble - Time.fixedDeltaTime, null);
        Stage.Seconds(1);
        Near(Place(body), shell.Model.StateAt(UnityCalls.BodyState(Vector3.zero, velocity), (float)(Time.fixedTimeAsDouble - launchedAt)).Position.ToUnity(), 1e-3);

        if (flat) body.GetComponent<Rigidbody2D>().Asleep = true;
        else body.GetComponent<Rigidbody>().Asleep = true;
        Vector3 rest = Place(body);
        Stage.Seconds(0.2);
        Assert.Equal(Place(body), rest);
    });

    [Test]
    static void AShotRoundAPlanetSurvivesAShiftOfTheOrigin() => Each(() =>
    {
        AsteroidField field = FieldComponentTests.AddField();
        Turret turret = NewTurret(false, new Vector3(20, 1, 0));
        (turret.projectile.forces.drag, turret.projectile.body.useGravity, turret.maxTime) = (0, false, 3);
        for (int i = 0; i < 10; i++) Stage.Add<GravitySource>().transform.position = i < 9 ? new Vector3(0, 300 + i, 0) : new Vector3(10, -3, 0);
        Assert.That(turret.projectile.ModelFor(turret.transform).Well(PhysicsModel.MaxWells - 1).Position.X == 10, "the strongest is kept");
        field.carried.Add(turret.target);
        Stage.Seconds(0.1);
        (GameObject shell, Shot shot, double start) = (turret.Fire(), turret.Shot, Time.fixedTimeAsDouble);
        field.player.position = new Vector3(200, 0, 0);
        Stage.Frames();
        Near(Fly(shell, shot.Time - (float)(Time.fixedTimeAsDouble - start)).Last(), new Vector3(-180, 1, 0), 5e-3);
    });

    [Test]
    static void ATurretLeadsAnAcceleratingTarget()
    {
        var (start, pull) = (new Vector3(20, 3, 0), new Vector3(-3, 2, 0));
        foreach (bool stepped in Both)
            EachRateAndKind(flat =>
            {
                Turret turret = NewTurret(flat, start);
                turret.lead = TargetLead.Acceleration;
                // A stepped body is ahead of a smooth one by half a step's velocity.
                Vector3 At(double time) => start + pull * (float)(time * (time + (stepped ? Time.fixedDeltaTime : 0)) / 2);
                if (stepped)
                {
                    var body = turret.target.gameObject.AddComponent<Rigidbody>();
                    (body.useGravity, body.interpolation) = (false, RigidbodyInterpolation.Interpolate);
                    Stage.Add<Script>().EachStep = () => body.AddForce(pull, ForceMode.Acceleration);
                }
                else Stage.Add<Script>().EachFrame = () => turret.target.position = At(Time.timeAsDouble);
                Stage.Seconds(0.9);
                Pause();
                AssertHits(turret, At, 0.01);
                Assert.NoGarbage(() => Stage.Frames());
            });
    }

    [Test]
    static void ATurretLeadsATargetRoundACornerOfAScaledPath() => EachRateAndKind(flat =>
    {
        Turret turret = NewTurret(flat, default);
        PathCurve curve = PathEditingTests.Through(HandleMode.Linear, Vector3.zero, new Vector3(0, 3, 0), new Vector3(-50, 3, 0));
        var follower = turret.target.gameObject.AddComponent<PathFollower>();
        (curve.transform.position, curve.transform.localScale) = (new Vector3(25, 0, 0), 2 * Vector3.one);
        (follower.path, follower.speed, turret.lead) = (curve, 4, TargetLead.Path);
        Stage.Seconds(0.1);
        AssertHits(turret, time => new Vector3(31 - 8 * (float)time, 6, 0));
        Assert.NoGarbage(() => Stage.Frames());
    });

    [Test]
    static void ATurretHitsAShellInFlightAndLeadsItsBounce() => EachRateAndKind(flat =>
    {
        Turret turret = NewTurret(flat, default);
        Projectile other = Shell(flat);
        (other.forces.thrust, other.forces.thrustTime) = (5, 0.5f);
        BodyState launch = UnityCalls.BodyState(new Vector3(25, 5, 0), new Vector3(-4, 8, 0));
        (turret.target, turret.lead) = (other.Launch(launch.Position.ToUnity(), launch.Velocity.ToUnity(), null).transform, TargetLead.Flight);
        Stage.Seconds(0.1);
        AssertHits(turret, time => other.Model.StateAt(launch, (float)time).Position.ToUnity());

        // The stand-in's bodies don't collide, so this bounce is checked against a scene.
        Block(flat, new Vector3(0, -1, 0), new Vector3(200, 2, 200));
        Projectile ball = Grenade(flat);
        BodyState drop = UnityCalls.BodyState(new Vector3(20, 2, 0), new Vector3(1, -9, 0));
        turret.target = ball.Launch(drop.Position.ToUnity(), drop.Velocity.ToUnity(), null).transform;
        using var floor = new SurfaceScene();
        floor.AddBox(new System.Numerics.Vector3(0, -1, 0), new System.Numerics.Vector3(100, 1, 100));
        Ball bouncy = ball.Ball;
        bouncy.Restitution = 0.5f;
        Assert.That(turret.Refresh() && turret.InReach);
        Assert.That(floor.TryStateAt(ball.Model, bouncy, drop, turret.Shot.Time, out BodyState bounced) && bounced.Position.Y > 0.5f);
        Assert.Near(turret.Shot.Impact, bounced.Position, 0.05);
    });

    [Test]
    static void ATurretFiresOverAWallOrSaysWhatIsInTheWay() => EachRateAndKind(flat =>
    {
        Turret turret = NewTurret(flat, new Vector3(20, 0.1f, 0));
        Block(flat, new Vector3(0, -1, 0), new Vector3(200, 2, 200));
        GameObject wall = Block(flat, new Vector3(12, 2.5f, 0), new Vector3(2, 5, 40));
        Block(flat, turret.target.position, Vector3.one * 2).transform.SetParent(turret.target);
        turret.avoidObstacles = true;
        Stage.Seconds(0.1);
        float lob = turret.Shot.Time;
        foreach (bool vary in Both)
        {
            turret.varySpeed = vary;
            Assert.That(AssertHits(turret, _ => turret.target.position).All(at => Mathf.Abs(at.x - 12) > 1 || at.y > 5.2f));
        }
        Assert.That(turret.Shot.Time < lob - 0.5f);
        Assert.NoGarbage(() => Stage.Frames());

        (turret.goal, turret.arrivalTime) = (ShotGoal.ArrivalTime, 1);
        Assert.That(turret.Fire() == null && turret.Report.Reason == ShotReason.Blocked && turret.Obstacle.gameObject == wall);
        wall.SetActive(false);
        Assert.That(turret.Fire() != null && turret.Obstacle == null && turret.Shot.Time == 1);
    });

    [Test]
    static void ATurretDoesNotFireIntoAMeshThatCannotBeRead()
    {
        Stage.Reset();
        (Turret turret, MeshCollider wall) = (NewTurret(false, new Vector3(20, 1, 0)), Stage.Add<MeshCollider>());
        (wall.transform.position, wall.transform.localScale, wall.sharedMesh) = (new Vector3(10, 0, 0), new Vector3(2, 10, 10), Mesh.Cube());
        wall.sharedMesh.UploadMeshData(true);
        turret.avoidObstacles = true;
        Stage.Frames(3);
        Assert.That(turret.Fire() == null && turret.Report.Reason == ShotReason.Blocked && turret.Obstacle == wall && Stage.Errors.Count == 0);
    }

    [Test]
    static void AMortarHoldsItsFireIfTheLobTakesTooLong()
    {
        Stage.Reset();
        Turret turret = NewTurret(false, new Vector3(20, 1, 0));
        (turret.highArc, turret.maxTime) = (true, 2);
        Stage.Frames(3);
        Assert.That(turret.Fire() == null && turret.Report.Reason == ShotReason.TooLong);
        turret.speed = 3;
        Assert.That(turret.Fire() == null && turret.Report.Reason == ShotReason.OutOfReach);
    }

    [Test]
    static void TheSpreadIsSeededAndStaysWithinItsRadius() => EachRateAndKind(flat =>
    {
        Turret turret = NewTurret(flat, new Vector3(20, 1, 0));
        turret.spread = 1.5f;
        Stage.Seconds(0.1);
        Vector3 Shoot() => AssertHits(turret, _ => turret.target.position, 1.502).Last();
        Vector3[] ends = Enumerable.Range(0, 6).Select(_ => Shoot()).ToArray();
        Assert.That(ends.Distinct().Count() == 6 && ends.Max(end => Vector3.Distance(end, turret.target.position)) > 0.7f);
        turret.seed = 1;
        Near(Shoot(), ends[0], 1e-4);
    });

    [Test]
    static void AMissStillClearsTheWall() => EachRateAndKind(flat =>
    {
        Block(flat, new Vector3(4, 1.5f, 0), new Vector3(0.4f, 3, 40));
        Turret turret = NewTurret(flat, new Vector3(20, 1, 0));
        (turret.spread, turret.avoidObstacles, turret.varySpeed) = (1.5f, true, true);
        Stage.Seconds(0.1);
        var flights = Enumerable.Range(0, 8).Select(_ => AssertHits(turret, _ => turret.target.position, 1.502).ToArray()).ToArray();
        Assert.That(flights.Max(flight => Vector3.Distance(flight.Last(), turret.target.position)) > 0.5f);
        foreach (Vector3[] flight in flights)
        {
            int over = Array.FindIndex(flight, at => at.x > 3.8f);
            Assert.That(Vector3.Lerp(flight[over - 1], flight[over], (3.8f - flight[over - 1].x) / (flight[over].x - flight[over - 1].x)).y > 3.05f);
        }
    });

    static Grenadier BehindAWall(bool flat, List<GameObject> thrown)
    {
        Block(flat, new Vector3(0, -1, 0), new Vector3(200, 2, 200));
        Block(flat, new Vector3(8, 1.5f, 0), new Vector3(1, 3, 40));
        var enemy = Stage.Add<Grenadier>();
        (enemy.projectile, enemy.target) = (Shell(flat), Block(flat, new Vector3(11, 0.3f, 0), Vector3.one).transform);
        (enemy.transform.position, enemy.followLine, enemy.throwsPerFrame) = (new Vector3(0, 1.5f, 0), true, 5);
        enemy.onThrow.AddListener((grenade, _) => thrown.Add(grenade));
        return enemy;
    }

    [Test]
    static void AGrenadeGoesOffBehindCoverWithTheSameThrowAtAnyRate()
    {
        foreach (bool flat in Both)
        {
            var velocities = new HashSet<System.Numerics.Vector3>();
            Each(() =>
            {
                var thrown = new List<GameObject>();
                Grenadier enemy = BehindAWall(flat, thrown);
                Pause();
                Assert.Equal(enemy.Best.Throws, 0);
                for (int frame = 0; frame < 300 && thrown.Count == 0; frame++) Stage.Frames();
                velocities.Add(enemy.Best.Velocity);
                Near(Fly(thrown.Single(), enemy.fuseTime).Last(), enemy.target.position, enemy.nearEnough);
                Assert.That(enemy.Preview.Contacts.Length > 0 && thrown.Count == 1 && !enemy.IsSearching);
            });
            Assert.Equal(velocities.Count, 1);
        }
    }

    [Test]
    static void AGrenadierKeepsItsBudgetAndThrowsNothingAtASealedRoom()
    {
        Stage.Reset();
        var (thrown, refused) = (new List<GameObject>(), new List<Vector3>());
        Grenadier enemy = BehindAWall(false, thrown);
        Block(false, new Vector3(8, 20, 0), new Vector3(1, 40, 200));
        (enemy.reloadTime, enemy.maxThrows, enemy.blastRadius) = (0, 600, 10);
        enemy.onNoThrow.AddListener(refused.Add);
        enemy.ThrowAt(enemy.target.position);
        Assert.NoGarbage(() => Stage.Frames());
        Assert.That(enemy.IsSearching && enemy.Best.Throws == 550, $"{enemy.Best.Throws}");
        Stage.Frames(20);
        Assert.That(thrown.Count == 0 && refused.Single() == enemy.target.position && Stage.Errors.Count == 0);
    }
}
