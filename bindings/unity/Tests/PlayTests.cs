using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Bolide.Golden;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace Bolide.Tests
{
    /// <summary>Proves the package in this editor or player, with Unity's own physics and this project's settings.</summary>
    public sealed class PlayTests
    {
        const string Level = "<level version='1'><rocks min-radius='5' max-radius='40' per-km2='200'/><ring inner-radius='0' outer-radius='9km'/></level>";

        static readonly WaitForFixedUpdate Step = new WaitForFixedUpdate();

        readonly List<GameObject> made = new List<GameObject>();
        readonly string saveFolder = $"bolide-test-{Guid.NewGuid():N}";

        T Add<T>(Vector3 position = default) where T : Component
        {
            made.Add(new GameObject(typeof(T).Name));
            made.Last().transform.position = position;
            return made.Last().AddComponent<T>();
        }

        // Its projectile has a radius of 0.5.
        Thrower AddThrower(bool flat, Vector3 position)
        {
            Thrower thrower = Add<Thrower>(position);
            if (flat) thrower.projectile.body2D = Add<CircleCollider2D>().gameObject.AddComponent<Rigidbody2D>();
            else thrower.projectile.body = Add<SphereCollider>().gameObject.AddComponent<Rigidbody>();
            made.Last().SetActive(false);
            return thrower;
        }

        [TearDown]
        public void CleanUp()
        {
            Time.captureDeltaTime = 0;
            foreach (GameObject holder in made) Object.DestroyImmediate(holder);
            made.Clear();
            string folder = Path.Combine(Application.persistentDataPath, saveFolder);
            if (Directory.Exists(folder)) Directory.Delete(folder, true);
        }

        [Test]
        public void TheLibraryGivesTheSameBitsAsOnEveryPlatform()
        {
            var scenes = GoldenScenes.PlayAll().ToList();
            Assert.IsTrue(scenes.Count > 0, "The golden scenes were stripped from this build.");
            foreach (var (name, found, expected) in scenes) Assert.IsTrue(found == expected, $"{name} gives {found:x16}, not {expected:x16}.");
        }

        [Test]
        public void TheStockMaterialsCanBeDrawn()
        {
            bool draws = SystemInfo.graphicsDeviceType != GraphicsDeviceType.Null;
            foreach (Material material in new[] { StockMaterial.VertexColor, StockMaterial.Solid })
                Assert.IsTrue(draws ? material != null && material.shader.isSupported : material == null, "The shader Bolide/Unlit is missing or not supported.");
        }

        [UnityTest]
        public IEnumerator BodiesFlyAsPredicted()
        {
            yield return Step;
            (Rigidbody solid, Rigidbody2D flat) = (Add<Rigidbody>(), Add<Rigidbody2D>());
            solid.SetDamping(0.5f);
            flat.SetDamping(0.5f);
            solid.SetVelocity(new Vector3(14, 14, 3));
            flat.SetVelocity(new Vector2(14, 14));
            (BodyState solidStart, BodyState flatStart) = (solid.ToBodyState(), flat.ToBodyState());
            for (int step = 0; step < 50; step++) yield return Step;
            AssertNear(solid.position, solid.ToPhysicsModel().StateAt(solidStart, 50 * Time.fixedDeltaTime).Position.ToUnity(), 0.003f, "The Rigidbody");
            AssertNear(flat.position, flat.ToPhysicsModel().StateAt(flatStart, 50 * Time.fixedDeltaTime).Position.ToUnity(), 0.003f, "The Rigidbody2D");
        }

        [UnityTest]
        public IEnumerator AShellFollowsItsLineUnderDragWindAndThrust()
        {
            foreach (bool flat in new[] { false, true })
                foreach (WaitForFixedUpdate before in new[] { null, Step })
                {
                    Projectile shell = AddThrower(flat, default).projectile;
                    shell.forces = new FlightForces { drag = 0.02f, wind = new Vector3(-6, 0, 4), thrust = 8, thrustTime = 0.51f };
                    // It is launched in a frame, or just after a step.
                    yield return before;
                    var velocity = new Vector3(14, 14, 0);
                    made.Add(shell.Launch(Vector3.zero, velocity, null));
                    for (int step = 0; step < 50; step++) yield return Step;
                    Vector3 expected = shell.Model.StateAt(UnityCalls.BodyState(Vector3.zero, velocity), 50 * Time.fixedDeltaTime).Position.ToUnity();
                    AssertNear(made.Last().transform.position, expected, 0.003f, flat ? "The 2D shell" : "The 3D shell");
                }
        }

        [UnityTest]
        public IEnumerator ATurretHitsAnInterpolatedKinematicTargetAtAnyFrameRate()
        {
            foreach (int rate in new[] { 30, 60, 144 })
            {
                Time.captureDeltaTime = 1f / rate;
                (Turret turret, Rigidbody2D target) = (Add<Turret>(), Add<Rigidbody2D>(new Vector3(15, 3, 0)));
                (target.bodyType, target.interpolation) = (RigidbodyType2D.Kinematic, RigidbodyInterpolation2D.Interpolate);
                target.SetVelocity(new Vector2(-3, 2));
                (turret.target, turret.reloadTime, turret.projectile.body) = (target.transform, 0, Add<Rigidbody>());
                turret.projectile.body.gameObject.SetActive(false);
                for (int frame = 0; frame < rate / 4; frame++) yield return null;

                made.Add(turret.Fire());
                Assert.IsTrue(made.Last() != null, $"The turret did not fire at {rate} frames a second.");
                (Rigidbody shell, float steps) = (made.Last().GetComponent<Rigidbody>(), turret.Shot.Time / Time.fixedDeltaTime);
                for (int step = 0; step < (int)steps; step++) yield return Step;
                Vector3 before = shell.position - (Vector3)target.position;
                yield return Step;
                AssertNear(Vector3.Lerp(before, shell.position - (Vector3)target.position, steps % 1), Vector3.zero, 0.01f, $"At {rate} frames a second, the shell");
            }
        }

        [UnityTest]
        public IEnumerator AThrowerFindsTheFloorAndItsProjectileGetsThere()
        {
            Add<BoxCollider>(new Vector3(0, -1, 0)).size = new Vector3(200, 2, 200);
            Thrower thrower = AddThrower(flat: false, new Vector3(0, 1.5f, 0));
            yield return Step;
            made.Add(thrower.Throw());
            Leg flight = thrower.Preview[0];
            Assert.IsTrue(made.Last() != null && flight.Ending != LegEnding.Fuse, "The line did not find the floor.");
            Rigidbody ball = made.Last().GetComponent<Rigidbody>();
            for (int step = 0; step < (int)(flight.EndTime / Time.fixedDeltaTime); step++) yield return Step;
            AssertNear(ball.position, flight.End.Position.ToUnity(), thrower.speed * Time.fixedDeltaTime * 1.5f, "The ball");
        }

        [UnityTest]
        public IEnumerator AThrowersLineMeetsEachShapeWhereUnitysCastDoes()
        {
            foreach (Type kind in new[]
            {
                typeof(BoxCollider), typeof(SphereCollider), typeof(CapsuleCollider), typeof(BoxCollider2D), typeof(CircleCollider2D), typeof(CapsuleCollider2D),
            })
            {
                Thrower thrower = AddThrower(flat: kind.IsSubclassOf(typeof(Collider2D)), new Vector3(3, 9, 0));
                (thrower.speed, thrower.minPitch, thrower.maxPitch) = (1, -90, -90);
                Transform shape = Add<MeshFilter>(new Vector3(3, 1, 0)).transform;
                shape.localScale = Vector3.one * 3;
                shape.gameObject.AddComponent(kind);
                yield return Step;
                var casts = new SceneSurfaces { Projectile = thrower.projectile };
                Assert.IsTrue(thrower.Refresh() && !thrower.UsesCasts && thrower.Contacts.Length > 0, $"The line did not find the {kind.Name}.");
                Assert.IsTrue(casts.Cast(new Vector3(3, 9, 0).ToNumerics(), new Vector3(3, 0, 0).ToNumerics(), 0.5f, out SurfaceHit hit), "The cast missed.");
                AssertNear(thrower.Contacts[0].Position, new Vector3(3, 9 - 9 * hit.Fraction, 0), 0.03f, $"On the {kind.Name}, the line's contact");
                CleanUp();
            }
        }

        [UnityTest]
        public IEnumerator AFlownProjectileIsAtTheLinesEndWhenTheFuseIsOver()
        {
            foreach (bool flat in new[] { false, true })
            {
                if (flat) Add<BoxCollider2D>(new Vector3(0, -1, 0)).size = new Vector2(200, 2);
                else Add<BoxCollider>(new Vector3(0, -1, 0)).size = new Vector3(200, 2, 200);
                Thrower thrower = AddThrower(flat, new Vector3(0, 1.5f, 0));
                (thrower.followLine, thrower.speed, thrower.fuseTime) = (true, 6, 100 * Time.fixedDeltaTime);
                yield return Step;
                made.Add(thrower.Throw());
                Vector3 end = thrower.EndPosition;
                Assert.IsTrue(made.Last() != null && thrower.Contacts.Length > 0, "The line did not find the floor.");
                for (int step = 0; step < 100; step++) yield return Step;
                AssertNear(made.Last().transform.position, end, 0.002f, flat ? "The disc" : "The ball");
            }
        }

        [UnityTest]
        public IEnumerator ARockGetsAColliderAndShatters()
        {
            BreakableAsteroid rock = Add<BreakableAsteroid>();
            yield return Step;
            Assert.IsTrue(rock.GetComponent<PolygonCollider2D>().pathCount > 0 && rock.GeneratedMesh.vertexCount > 0, "The rock has no shape.");
            made.AddRange(rock.Shatter(Vector2.zero).Select(fragment => fragment.gameObject));
            Assert.IsTrue(made.Count > 2, "The rock did not break.");
        }

        [UnityTest]
        public IEnumerator AFieldShowsRocksAndKeepsItsChanges()
        {
            AsteroidField field = Add<AsteroidField>();
            (field.level, field.saveFolder, Add<FieldSensor>().range) = (new TextAsset(Level), saveFolder, 500);
            var rocks = new ResultList<Rock>();
            for (int frame = 0; frame < 5; frame++) yield return null;
            field.Stream.Rocks(rocks);
            int count = rocks.Count;
            Assert.IsTrue(count > 100 && field.Field.DestroyRock(rocks[0].Id), $"The sensor sees {count} rocks.");
            // On the Web, this also waits for IndexedDB.
            field.BeginSave();
            while (field.IsSaving) yield return null;
            Assert.IsTrue(field.SaveProblem == null, "The save failed. The console says why.");
            field.enabled = false;
            field.enabled = true;
            for (int frame = 0; frame < 5; frame++) yield return null;
            field.Stream.Rocks(rocks);
            Assert.IsTrue(rocks.Count == count - 1, "The destroyed rock came back.");
        }

        static void AssertNear(Vector3 found, Vector3 expected, float tolerance, string what) =>
            Assert.IsTrue(Vector3.Distance(found, expected) <= tolerance, $"{what} is {Vector3.Distance(found, expected)} m from its prediction.");
    }
}
