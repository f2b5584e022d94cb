using System;
using System.Collections.Generic;
using System.Linq;
using Bolide;
using UnityEngine;
using static FieldComponentTests;
using Numerics = System.Numerics;

static class MiningTests
{
    const string OneRock = "<level version='2'><rocks min-radius='5' max-radius='40' per-km2='1'/><style name='gold' preset='smooth' color='#ff8000'/>" +
                           "<rock name='one' x='80AU' y='100' radius='60' rotation='30' spin='20' tag='7'/></level>";

    static readonly FieldPoint Middle = new FieldPoint(80 * FieldPoint.AU, 100);

    // Turned, scaled and moved, so that a slip in any conversion shows. A metre is 1.5 units.
    static AsteroidField Askew(MeshPlane plane, string saveFolder = "")
    {
        AsteroidField field = NewField(saveFolder);
        (field.level, field.colliderHeight, field.GetComponent<RockBatchRenderer>().plane) = (new TextAsset(OneRock), 4, plane);
        field.transform.SetPositionAndRotation(new Vector3(5, -3, 2), plane == MeshPlane.XZ ? Quaternion.Euler(0, 25, 0) : Quaternion.Euler(0, 0, 25));
        field.transform.localScale = Vector3.one * 3;
        Stage.Seconds(1);
        return field;
    }

    static void InEachPlane(Action<AsteroidField, Func<float, float, Vector3>> test)
    {
        foreach (MeshPlane plane in new[] { MeshPlane.XYBack, MeshPlane.XZ })
        {
            AsteroidField field = Askew(plane);
            test(field, (x, y) => field.ToScene(Middle) + (plane == MeshPlane.XZ ? new Vector3(x, 0, y) : new Vector3(x, y, 0)));
            Assert.That(Stage.Errors.Count == 0, string.Join("\n", Stage.Errors));
        }
    }

    static RockId RockAt(AsteroidField field, Vector3 point) => field.TryCast(point, point, out FieldHit hit) ? hit.Id : default;

    // The world's x and y, or x and z, for a point in the field's plane.
    static Numerics.Vector2 Flat(Component field, Vector3 point) =>
        new Numerics.Vector2(point.x, field.GetComponent<RockBatchRenderer>().plane == MeshPlane.XZ ? point.z : point.y);

    static bool Holds(IEnumerable<Numerics.Vector2> corners, Numerics.Vector2 point)
    {
        Numerics.Vector2[] around = corners.Select(corner => corner - point).ToArray();
        // Inside a convex shape, no half of the plane has all corners.
        return around.All(a => around.Any(b => a.X * b.Y - a.Y * b.X > 0));
    }

    static bool IsDrawn(AsteroidField field, Vector3 point)
    {
        var (batch, mesh) = (field.GetComponent<RockBatchRenderer>(), new MeshBuffer());
        batch.Batch.Draw(new BatchCamera(new Numerics.Vector2(-1e3f), new Numerics.Vector2(1e3f), 50) { Plane = batch.plane }, batch.Rocks.Items(), mesh);
        Numerics.Vector2 Corner(int i) => Flat(field, field.transform.TransformPoint(mesh.Position(mesh.Index(i)).ToUnity()));
        return Enumerable.Range(0, mesh.IndexCount / 3).Any(i => Holds(Enumerable.Range(3 * i, 3).Select(Corner), Flat(field, point)));
    }

    static RockId ColliderAt(AsteroidField field, Vector3 point)
    {
        foreach (FieldRock holder in Colliders())
        {
            IEnumerable<IEnumerable<Vector3>> pieces = holder.TryGetComponent(out PolygonCollider2D flat)
                ? Enumerable.Range(0, flat.pathCount).Select(i => flat.GetPath(i).Select(corner => (Vector3)corner))
                : holder.GetComponent<OutlineCollider3D>().Colliders.Where(solid => solid.enabled && solid.convex).Select(solid => solid.sharedMesh.vertices);
            if (pieces.Any(piece => Holds(piece.Select(corner => Flat(field, holder.transform.TransformPoint(corner))), Flat(field, point)))) return holder.Rock.Id;
        }
        return default;
    }

    [Test]
    static void ACastHitsTheRockAsItIsDrawn() => InEachPlane((field, at) =>
    {
        RockId id = RockAt(field, at(0, 0));
        for (int i = 0; i < 12; i++)
        {
            Vector3 from = at(150 * Mathf.Cos(i), 150 * Mathf.Sin(i));
            Assert.That(field.TryCast(from, at(0, 0), out FieldHit hit) && hit.Id == id && hit.Tag == 7);
            Assert.That(IsDrawn(field, hit.Point - 0.3f * hit.Normal) && !IsDrawn(field, hit.Point + 0.3f * hit.Normal));
            Assert.Near(hit.Distance, Vector3.Distance(from, hit.Point), 0.01);
            Assert.That(field.TryCast(from, at(0, 0), out FieldHit swept, radius: 9));
            Assert.Near(Vector3.Distance(Vector3.Lerp(from, at(0, 0), swept.Distance / 150), swept.Point), 9, 0.01);
            Assert.That(!field.TryCast(from, Vector3.Lerp(from, hit.Point, 0.99f), out _));
        }
        Assert.That(!field.TryCast(at(0, 0), at(1, 0), out _, ignored: id) && !field.TryCast(at(0, 0), at(1, 0), out _, tagMask: 1, tag: 0));
        Assert.NoGarbage(() => field.TryCast(at(150, 0), at(0, 0), out _));
    });

    [Test]
    static void CutsAreInTheWorldAndCollidersAndTheMeshFollowEach() => InEachPlane((field, at) =>
    {
        Time.timeScale = 0;
        RockId id = RockAt(field, at(0, 0));
        void Expect(RockId wanted, float x, float y) =>
            Assert.That(RockAt(field, at(x, y)) == wanted && ColliderAt(field, at(x, y)) == wanted && IsDrawn(field, at(x, y)) == (wanted != default), $"at {x}, {y}");
        Expect(id, -20, 1);
        Assert.Near(field.CarveRock(id, at(-20, 0), 6), 16 * Math.PI, 0.05);
        Stage.Frames();
        Expect(default, -24, 1);
        Expect(id, -28, 1);

        Numerics.Vector2[] square = new[] { at(3, 3), at(18, 3), at(18, 18), at(3, 18) }.Select(corner => Flat(field, corner)).ToArray();
        Assert.Near(field.CarveRock(id, Cut.Polygon(square)), 100, 0.05);
        Stage.Frames();
        Assert.That(square[0] == Flat(field, at(3, 3)));
        Expect(default, 16, 16);
        Expect(id, 16, -16);

        var parts = new List<RockId> { id, id };
        field.CarveRock(id, Cut.Blade(Flat(field, at(30, -200)), Flat(field, at(30, 200)), 4), parts);
        Stage.Frames();
        Expect(id, 26, 1);
        Expect(default, 30, 1);
        Expect(parts.Single(), 34, 1);
        Assert.NoGarbage(() => Stage.Frames());

        field.Field.RestoreRock(id);
        Stage.Frames();
        Expect(id, -24, 1);
    });

    [Test]
    static void CollidersInXZTurnWithTheirRocksAndNeedAHeight()
    {
        AsteroidField field = Askew(MeshPlane.XZ);
        Stage.Seconds(3);
        Vector3 middle = field.ToScene(Middle);
        for (int i = 0; i < 12; i++)
        {
            Assert.That(field.TryCast(middle + 150 * new Vector3(Mathf.Cos(i), 0, Mathf.Sin(i)), middle, out FieldHit hit));
            Assert.That(ColliderAt(field, hit.Point - 3 * hit.Normal) == hit.Id && ColliderAt(field, hit.Point + 3 * hit.Normal) == default);
        }
        FieldRock holder = Colliders().Single();
        Assert.That(holder.GetComponent<Rigidbody>().isKinematic && holder.GetComponent<OutlineCollider3D>().Colliders.All(solid => solid.sharedMesh.bounds.size.y == 4));
        field.colliderHeight = 0;
        Stage.Frames(2);
        Assert.That(Stage.All<FieldRock>().Count == 0 && Stage.All<Mesh>().All(mesh => mesh.name == nameof(RockBatchRenderer)));
        field.GetComponent<RockBatchRenderer>().plane = MeshPlane.XY;
        Stage.Frames(2);
        Assert.That(Colliders().Single().TryGetComponent(out PolygonCollider2D _) && Stage.Errors.Count == 0, string.Join("\n", Stage.Errors));
    }

    // The last crumb keeps the radius of the whole rock.
    [Test]
    static void ARockCanBeMinedToNothing() => InEachPlane((field, at) =>
    {
        Time.timeScale = 0;
        RockId id = RockAt(field, at(0, 0));
        var news = new List<string>();
        field.onRockChanged.AddListener(_ => news.Add("changed"));
        field.onRockLeft.AddListener(_ => news.Add("left"));
        field.onRockDestroyed.AddListener(_ => news.Add("destroyed"));
        foreach (float side in new[] { 20, 1, 0.05f, 0.005f })
        {
            foreach (var (x, y) in new[] { (1, 0), (-1, 0), (0, 1), (0, -1) })
            {
                Numerics.Vector2 middle = Flat(field, at(x * (100 + side), y * (100 + side))), along = new Numerics.Vector2(y, x) * 120;
                field.CarveRock(id, Cut.Blade(middle - along, middle + along, 200));
            }
            Stage.Frames();
            Assert.That(side < 1 || ColliderAt(field, at(0.1f, 0.2f)) == id);
        }
        field.CarveRock(id, at(0, 0), 5);
        Stage.Frames();
        Assert.Equal(string.Join(" ", news), "changed changed changed changed left destroyed");
        Assert.That(Colliders().Count == 0 && Drawn(field).Count == 0);
    });

    [Test]
    static void ScarsAreThereInTheNextGame()
    {
        AsteroidField field = Askew(MeshPlane.XYBack, SaveTests.NewFolder());
        Vector3 middle = field.ToScene(Middle), beside = middle + Vector3.right * 9;
        field.CarveRock(RockAt(field, middle), middle, 6);
        field = Askew(MeshPlane.XYBack, field.saveFolder);
        Assert.That(!IsDrawn(field, middle) && ColliderAt(field, middle) == default && IsDrawn(field, beside) && ColliderAt(field, beside) != default);
    }

    [Test]
    static void ACutThatCrossesItselfIsRefusedAndChangesNothing()
    {
        AsteroidField field = Askew(MeshPlane.XYBack);
        Vector3 middle = field.ToScene(Middle);
        var parts = new List<RockId>();
        Numerics.Vector2[] bow = new[] { (0, 0), (9, 9), (9, 0), (0, 8) }.Select(at => Flat(field, middle + new Vector3(at.Item1, at.Item2, 0))).ToArray();
        Assert.That(Assert.Throws<BolideException>(() => field.CarveRock(RockAt(field, middle), Cut.Polygon(bow), parts)).Message.Contains("crosses itself"));
        Assert.That(parts.Count == 0 && Around(field, 200).Single().Flags == RockFlags.Placed);
    }

    [Test]
    static void RocksHaveTheirStylesColourAndADomeGivesThemNormals()
    {
        AsteroidField field = Askew(MeshPlane.XYBack);
        RockBatchRenderer batch = field.GetComponent<RockBatchRenderer>();
        field.color = Color.white;
        Stage.Frames();
        Assert.That(Drawn(field).Single().Color == 0xff0080ff && batch.GeneratedMesh.normals.Length == 0);
        batch.dome = 1;
        Stage.Frames();
        var (normals, vertices, middle) = (batch.GeneratedMesh.normals, batch.GeneratedMesh.vertices, (Vector3)Drawn(field)[0].Position.ToUnity());
        Assert.That(normals.Length == vertices.Length && normals.All(normal => normal.z <= 0));
        Assert.That(vertices.Zip(normals, (vertex, normal) => Vector3.Dot((vertex - middle).normalized, normal)).Count(lean => lean > 0.4f) > vertices.Length / 2);
    }
}
