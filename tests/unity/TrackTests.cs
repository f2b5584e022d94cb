using System.Collections.Generic;
using System.Linq;
using Bolide;
using UnityEngine;
using UnityEngine.Rendering;
using static PathEditingTests;
using static Rates;

// Joins, keys, lanes, bent meshes, trails and guided tracers.
static class TrackTests
{
    static PathCurve Straight() => Through(HandleMode.Linear, Vector3.zero, new Vector3(0, 0, 10));

    static Vector3[] Shown(MeshBehaviour drawn)
    {
        Assert.That(drawn.Refresh(), drawn.Problem);
        return drawn.GeneratedMesh.vertices;
    }

    static PathLane Lane(PathCurve source, float side)
    {
        var lane = Stage.Add<PathLane>();
        (lane.source, lane.side) = (source, side);
        return lane;
    }

    [Test]
    static void APathMeshHasJoinsAndCreases()
    {
        Stage.Reset();
        var mesh = Corner().gameObject.AddComponent<PathMesh>();
        (mesh.shape, mesh.width) = (PathMeshShape.FlatRibbon, 2);
        foreach (var (join, limit, reach) in new[] { (JoinKind.Miter, 4, 1.414), (JoinKind.Miter, 1.2f, 0.707), (JoinKind.Bevel, 4, 0.707), (JoinKind.Round, 4, 1) })
        {
            (mesh.join, mesh.miterLimit) = (join, limit);
            Assert.Near(Shown(mesh).Max(point => (point.z - 10 - point.x) / Mathf.Sqrt(2)), reach, 0.02);
        }
        (mesh.shape, mesh.sides, mesh.flags, mesh.end) = (PathMeshShape.Tube, 4, SweepFlags.NoCaps, 0.4f);
        foreach (var (crease, normals) in new[] { (80, 2), (180, 1) })
        {
            mesh.creaseAngle = crease;
            Vector3[] points = Shown(mesh);
            Assert.Equal(mesh.GeneratedMesh.normals.Where((_, i) => points[i] == points[1]).Distinct().Count(), normals);
        }
    }

    [Test]
    static void EveryKeyAndEveryKnotsWidthShows()
    {
        Stage.Reset();
        PathCurve curve = Straight();
        var mesh = curve.gameObject.AddComponent<PathMesh>();
        (mesh.shape, mesh.width, mesh.minSegments) = (PathMeshShape.FlatRibbon, 2, 1);
        Assert.Equal(Shown(mesh).Length, 4);
        mesh.widthCurve = new AnimationCurve(new Keyframe(0.41f, 1), new Keyframe(0.415f, 3), new Keyframe(0.42f, 1));
        (mesh.color = new Gradient()).SetKeys(
            new[] { new GradientColorKey(Color.white, 0.7f), new GradientColorKey(Color.red, 0.705f), new GradientColorKey(Color.white, 0.71f) }, new[] { new GradientAlphaKey(1, 0) });
        Assert.That(Mathf.Abs(Shown(mesh).Max(point => point.x) - 3) < 1e-3 && mesh.GeneratedMesh.colors32.Any(color => color.g == 0));

        mesh.keys = new List<PathMeshKey> { new PathMeshKey(1, 2, Color.red), new PathMeshKey(0.5f, 1, Color.red), new PathMeshKey(0.5f, 2, Color.red) };
        Assert.That(Shown(mesh).All(point => point.z == 5 || Mathf.Abs(point.x) == (point.z < 5 ? 1 : 2)));
        curve.SetKnot(1, new PathKnot(new Vector3(0, 0, 10)) { Width = 3 });
        Assert.Near(Shown(mesh).Max(point => point.x), 6, 1e-4);
    }

    [Test]
    static void ALaneFollowsItsSourceInTheSameFrame() => Each(() =>
    {
        PathCurve road = Corner();
        PathLane kerb = Lane(null, 1), lane = Lane(road, 1);
        PathCurve kerbCurve = kerb.GetComponent<PathCurve>();
        kerb.source = lane.GetComponent<PathCurve>();
        kerb.transform.SetPositionAndRotation(Vector3.one, Quaternion.Euler(10, 20, 30));
        Stage.Frames();
        Assert.Near(kerbCurve.Path.Length(), 16, 0.02);
        road.transform.position = new Vector3(0, 5, 0);
        Stage.Frames();
        Near(kerbCurve.ToWorld(new PathPoint(3, 0, 1)), new Vector3(2, 6, 3), 0.01);

        int version = kerbCurve.Version;
        Stage.Frames(5);
        Assert.Equal(kerbCurve.Version, version);
        float x = 10;
        Assert.NoGarbage(() =>
        {
            road.SetKnot(2, new PathKnot(new Vector3(x += 0.1f, 0, 10)) { handles = HandleMode.Linear });
            Stage.Frames();
        });
        Assert.Near(kerbCurve.Path.Length(), 6 + x, 0.02);
    });

    [Test]
    static void LanesOfEachOtherAreRefusedOnce()
    {
        Stage.Reset();
        PathLane first = Lane(null, 1), second = Lane(first.GetComponent<PathCurve>(), 1);
        first.source = second.GetComponent<PathCurve>();
        Stage.Frames(5);
        Assert.That(Stage.Errors.Count == 2 && first.Problem.Contains("leads back"));
    }

    [Test]
    static void ABentMeshKeepsItsSubMeshesAndHasACollider()
    {
        Stage.Reset();
        PathCurve curve = Straight();
        var (bent, solid, piece) = (curve.gameObject.AddComponent<BentMesh>(), curve.gameObject.AddComponent<MeshCollider>(), Mesh.Cube());
        // The second sub-mesh is the cube's last face, at x = 0.5.
        piece.subMeshCount = 2;
        piece.SetSubMesh(0, new SubMeshDescriptor(0, 30));
        piece.SetSubMesh(1, new SubMeshDescriptor(30, 6));
        (bent.piece, bent.scale) = (piece, new Vector3(4, 1, 2));
        Stage.Frames();
        var (points, face) = (bent.GeneratedMesh.vertices, new List<int>());
        bent.GeneratedMesh.GetTriangles(face, 1);
        Assert.That(points.Length == 40 && face.Count == 30 && face.Distinct().Count() == 20 && face.All(index => points[index].x == 2));
        Near(solid.Cooked.max, new Vector3(2, 0.5f, 10), 1e-4);
        Assert.NoGarbage(() =>
        {
            curve.SetKnot(1, new PathKnot(new Vector3(0, 0, 20)));
            Stage.Frames();
        });
        Assert.Equal(bent.GeneratedMesh.vertexCount, 80);

        foreach (float x in new[] { 1, -1 })
        {
            (bent.scale, bent.mode) = (new Vector3(x, 1, 1), BendMode.Stretch);
            (Vector3[] at, int[] corners) = (Shown(bent), bent.GeneratedMesh.triangles);
            Assert.Near(Enumerable.Range(0, 12).Sum(i => Vector3.Dot(at[corners[3 * i]], Vector3.Cross(at[corners[3 * i + 1]], at[corners[3 * i + 2]]))) / 6, 20, 1e-3);
        }
        piece.UploadMeshData(true);
        Assert.That(!bent.Refresh() && Stage.Errors.Single().Contains("Read/Write"));
    }

    [Test]
    static void ATrailIsAsLongAsItsLifetimeAtAnyRate() => Each(() =>
    {
        var (trail, driver) = (Stage.Add<PathTrail>(), Stage.Add<Script>());
        Vector3 Place(float time) => 5 * new Vector3(Mathf.Cos(time), Mathf.Sin(time), 0);
        (trail.lifetime, driver.EachFrame) = (1, () => trail.transform.position = Place(Time.time));
        // The trail sees one place in each frame, so it may cut the circle by as much as the longest frame's chord does.
        float slack = 0.005f + 5 * (1 - Mathf.Cos(Mathf.Min(Stage.Pace.Max(), Time.maximumDeltaTime) / 2));
        Stage.Seconds(2);
        Pause();
        Assert.NoGarbage(() => Stage.Frames());
        Assert.Near(trail.Path.Length(), 5, slack);
        Near(trail.Path.PointAt(0).ToUnity(), Place(Time.time - 1), slack);
        Near(trail.Path.PointAt(9).ToUnity(), trail.transform.position, 1e-4);
        Assert.That(trail.GeneratedMesh.vertices.All(point => Mathf.Abs(trail.transform.TransformPoint(point).magnitude - 5) < 0.15f + slack));
        trail.maxLength = 2;
        Stage.Frames();
        Assert.Near(trail.Path.Length(), 2, slack);

        trail.maxLength = 0;
        Stage.Seconds(2);
        driver.EachFrame = null;
        float stopped = Time.time;
        Stage.Seconds(0.5);
        Assert.Near(trail.Path.Length(), 5 * (1 - (Time.time - stopped)), slack);
        Stage.Seconds(1);
        Assert.That(trail.Path == null && trail.GeneratedMesh.vertexCount == 0);
    });

    [Test]
    static void ATrailMovesWithTheOrigin()
    {
        AsteroidField field = FieldComponentTests.NewField();
        var trail = field.player.gameObject.AddComponent<PathTrail>();
        int shifts = 0;
        field.OriginMoved += _ => shifts++;
        for (int i = 0; i < 21; i++)
        {
            field.player.position += new Vector3(5, 0, 0);
            Stage.Frames();
        }
        Assert.That(shifts > 0);
        Assert.Near(trail.Path.Length(), 100, 0.01);
    }

    [Test]
    static void ATracerLeavesAlongTheBarrelAndStrikesFromAbove() => Each(() =>
    {
        var emitter = Stage.Add<TracerEmitter>();
        (emitter.leaveAlongBarrel, emitter.arriveAlong, emitter.length, emitter.speed) = (true, Vector3.down, 2, 10);
        Vector3 Size() => emitter.GeneratedMesh.bounds.size;
        bool hit = false;
        emitter.Hit += (_, _) => hit = true;
        emitter.Fire(Vector3.zero, new Vector3(100, 0, 0));
        Stage.Seconds(0.1);
        Assert.That(Size().z > 0.9f && Size().z > 2 * Size().x, $"{Size()}");
        Stage.Seconds(1);
        Vector3[] smooth = Shown(emitter);
        emitter.jaggedness = 0.2f;
        Assert.That(Shown(emitter).Zip(smooth, Vector3.Distance).Max() > 0.05f);
        Assert.NoGarbage(() => Stage.Frames());
        emitter.jaggedness = 0;
        while (!hit) Stage.Frames();
        Assert.That(Size().y > 1 && Size().y > 2 * Size().x, $"{Size()}");
    });

    [Test]
    static void AStrokeAndAPreviewHaveJoins()
    {
        Thrower thrower = ThrowingTests.Player(flat: false);
        var (ribbon, rock) = (Stage.Add<ThrowRibbon>(), Stage.Add<BreakableAsteroid>());
        (ribbon.thrower, ribbon.join, rock.strokeWidth) = (thrower, JoinKind.Miter, 0.2f);
        Stage.Frames();
        (int line, int stroke) = (Shown(ribbon).Length, Shown(rock).Length);
        (ribbon.join, rock.strokeJoin) = (JoinKind.Round, JoinKind.Round);
        Assert.That(Shown(ribbon).Length > line && Shown(rock).Length > stroke);
        Near(Shown(ribbon).Last(), thrower.EndPosition, thrower.endWidth);
    }
}
