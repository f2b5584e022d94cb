using System.Collections;
using System.Linq;
using System.Reflection;
using Bolide;
using Bolide.Samples;
using Bolide.Tests;
using UnityEditor;
using UnityEngine;

// What every component must have: a menu item, a prefab that shows something, and steady frames at every rate.
static class PrefabTests
{
    const string Menu = "GameObject/Bolide/";

    static string[] Items => EditorStage.Statics.Select(method => method.GetCustomAttribute<MenuItem>()?.menuItem).Where(item => item?.StartsWith(Menu) == true).Distinct().ToArray();

    // As a user does it, in edit mode.
    static GameObject Create(string item)
    {
        bool playing = Application.isPlaying;
        SampleStage.FlatCamera(Vector2.zero, 10);
        Application.isPlaying = false;
        if (item.EndsWith("Field Sensor"))
        {
            EditorStage.Click(Menu + "Asteroid Field");
            Selection.activeGameObject.GetComponentsInChildren<FieldSensor>(true).Single().enabled = false;
        }
        var parent = new GameObject();
        Assert.That(EditorStage.Click(item, parent) && Selection.activeGameObject.transform.parent == parent.transform && EditorStage.Recorded.Last() == Selection.activeGameObject);
        Application.isPlaying = playing;
        parent.UpdateActivity();
        return Selection.activeGameObject;
    }

    static bool Shows(Renderer drawn) => drawn.gameObject.activeInHierarchy && drawn.sharedMaterial?.shader.name is "Unlit" or "Rock"
        && (drawn is LineRenderer line ? line.positionCount > 2 && line.widthMultiplier * line.startWidth < 0.5f
            : drawn.GetComponent<MeshFilter>().sharedMesh is Mesh mesh && (mesh.vertexCount > 0 || mesh.name == "Built in"));

    [Test]
    static void EachMenuItemShowsSomethingAndEachComponentHasOne()
    {
        var unseen = new[] { typeof(CurveLine), typeof(SplinePath) }.SelectMany(type => type.Assembly.GetExportedTypes())
            .Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract && type != typeof(FieldRock) && type != typeof(OutlineCollider3D) && type != typeof(FieldRock3D)).ToHashSet();
        foreach (string item in Items)
        {
            Stage.Reset(playing: false);
            GameObject made = Create(item);
            Stage.Frames(3);
            Assert.That((Stage.All<Renderer>().Any(Shows) || Graphics.Instances.Count > 0) && Stage.Errors.Count == 0, $"{item}: {string.Join("\n", Stage.Errors)}");
            unseen.ExceptWith(made.GetComponentsInChildren<MonoBehaviour>(true).Select(script => script.GetType()));
        }
        Assert.That(unseen.Count == 0, string.Join(", ", unseen));
    }

    [Test]
    static void EachPlaysWithNoGarbageAndStandsStillWhilePaused()
    {
        object[] Picture() => Stage.All<Transform>().Select(place => (object)(place.position, place.forward))
            .Concat(Stage.All<Mesh>().SelectMany(mesh => mesh.vertices).Cast<object>()).ToArray();
        foreach (string item in Items)
            Rates.Each(() =>
            {
                GameObject made = Create(item);
                made.GetComponent<TracerEmitter>()?.Fire(Vector3.zero, new Vector3(900, 0, 0));
                Stage.Seconds(0.3);
                // Each shot is a new object.
                foreach (Turret turret in made.GetComponentsInChildren<Turret>(true))
                {
                    Assert.Equal(Stage.All<Rigidbody>().Count(body => body.gameObject.activeInHierarchy), 1);
                    turret.reloadTime = 0;
                }
                foreach (Grenadier enemy in made.GetComponentsInChildren<Grenadier>(true))
                {
                    while (enemy.IsSearching) Stage.Frames();
                    Assert.Equal(Stage.All<Rigidbody>().Count(body => body.gameObject.activeInHierarchy), 1);
                    enemy.reloadTime = 0;
                    // The grenade's fuse would end in these frames, and the stand-in makes garbage when it destroys an object.
                    Stage.Doomed.Clear();
                }
                while (made.GetComponent<AsteroidField3D>()?.IsSettled == false) Stage.Frames();
                Assert.NoGarbage(() => Stage.Frames());
                object[] before = Picture();
                Rates.Pause();
                Assert.That(Picture().SequenceEqual(before), item);
            });
    }

    [Test]
    static void TheTestsThatShipPass()
    {
        MethodInfo[] tests = typeof(PlayTests).GetMethods().Where(method => method.DeclaringType == typeof(PlayTests) && method.Name != nameof(PlayTests.CleanUp)).ToArray();
        Assert.That(tests.Length > 5);
        foreach (MethodInfo test in tests)
            Rates.Each(() =>
            {
                var (fixture, runner) = (new PlayTests(), Stage.Add<Script>());
                if (test.Invoke(fixture, null) is IEnumerator routine) runner.StartCoroutine(routine);
                while (runner.Coroutines.Count > 0) Stage.Frames();
                fixture.CleanUp();
            });
    }
}
