using System;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        [Golden("forces", 0xfb136ee50e14f19e)]
        static void Forces(Hash hash)
        {
            using var scene = new SurfaceScene();
            using var path = new CurvePath();
            scene.AddPlane(Vector3.Zero, Vector3.UnitY);
            scene.AddBox(new Vector3(10, 2.5f, 0), new Vector3(0.5f, 2.5f, 30));
            path.Set(PathKind.CatmullRom, PathPoints());
            for (var engine = PhysicsEngine.Ideal; engine <= PhysicsEngine.GodotJolt; engine++)
                for (int weather = 0; weather < 3; weather++)
                {
                    PhysicsModel physics = Weather(engine, weather);
                    AddShotsInTheOpen(hash, physics);
                    if ((int)engine % 2 == weather) AddShotsPastTheWall(hash, physics, scene, path);
                    if ((int)engine % 3 == weather) AddGrenades(hash, physics, scene);
                }
        }

        static PhysicsModel Weather(PhysicsEngine engine, int weather)
        {
            var physics = new PhysicsModel(engine);
            if (weather >= 1) (physics.Drag, physics.Wind) = (1f / 128, new Vector3(-4, 0, 3));
            if (weather < 2) return physics;
            (physics.Lift, physics.Spin, physics.SpinDamping) = (1f / 512, new Vector3(0, 10, 20), 0.5f);
            (physics.Thrust, physics.ThrustTime) = (3, 0.5f);
            physics.SetWells(new[] { new GravityWell(new Vector3(10, 40, -10), 1000, 5) });
            return physics;
        }

        static Aim AimOverWall() => new Aim(new Vector3(0, 1.5f, 0), new Vector3(20, 1, 2)) { MaxTime = 8 };

        static void AddShotsInTheOpen(Hash hash, PhysicsModel physics)
        {
            var launch = new BodyState(new Vector3(0, 1.5f, 0), new Vector3(12, 14, 1));
            Span<Vector3> points = new Vector3[16];
            physics.Points(launch, 2, points);
            hash.AddAll(points);
            hash.Add(physics.Acceleration(launch, 0.25f));
            Aim aim = AimOverWall();
            (aim.TargetAcceleration, aim.BarrelLength) = (new Vector3(0, 0, 2), 1);
            aim.TryInTime(physics, 1.5f, out Shot shot);
            hash.Add(shot);
            aim.TryAtSpeed(physics, 30, out shot);
            hash.Add(shot);
            aim.TrySpread(physics, shot, 2, 7, out shot);
            hash.Add(shot);
            hash.Add(aim.Launch(shot).Position);
        }

        static void AddShotsPastTheWall(Hash hash, PhysicsModel physics, SurfaceScene scene, CurvePath path)
        {
            for (ShotGoal goal = 0; goal <= ShotGoal.ArrivalTime; goal++)
            {
                var options = new ShotOptions(30) { Goal = goal, ArrivalAngle = 1, ArrivalTime = 3 };
                AimOverWall().TryClear(physics, scene, options, out Shot shot, out ShotReport report);
                hash.Add(shot);
                hash.Add(report.Clearance);
            }
            AimOverWall().TryClear(physics, scene, new ShotOptions(30), out Shot quickest, out _);
            for (ulong seed = 0; seed < 3; seed++)
            {
                AimOverWall().TrySpread(physics, scene, new ShotOptions(30), quickest, 2, seed, out Shot miss);
                hash.Add(miss);
            }
            AimOverWall().TryAtPath(physics, scene, new ShotOptions(30), path, PathWrap.Clamp, 1, 3, out Shot leading, out _);
            hash.Add(leading);
        }

        static void AddGrenades(Hash hash, PhysicsModel physics, SurfaceScene scene)
        {
            var (ball, flight, aim) = (new Ball(physics.Engine), new BouncePreview(), AimOverWall());
            using var search = new GrenadeSearch();
            search.Start(physics, ball, aim, new GrenadeOptions(25, 3) { Seed = 7 });
            search.TryRun(scene, 40, out GrenadeThrow best);
            hash.Add(best.Velocity);
            hash.Add(best.Position);

            flight.TryTrace(physics, ball, new BodyState(new Vector3(25, 2, 3), new Vector3(-3, 12, -1)), 3, scene);
            aim.Target = default;
            aim.TryAtFlight(physics, scene, new ShotOptions(30), flight, 0.25f, out Shot shot, out _);
            hash.Add(shot);
        }
    }
}
