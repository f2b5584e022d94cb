using System;
using System.Collections.Generic;
using System.Linq;
using Bolide;
using UnityEngine;

static class Field3DTests
{
    const string Ring = "<level version='2' dimensions='3' sector-size='1km'><rocks min-radius='2' max-radius='12' per-km3='8000' max-spin='60'/>" +
                        "<style preset='low-poly' color='#ff8000'/><style preset='low-poly'/><ring inner-radius='0' outer-radius='90AU' thickness='200'/>" +
                        "<rock x='10' y='-60' z='20' radius='8' spin='30' tag='5'/></level>";

    // Where the placed rock is, at a metre to the unit.
    static readonly Vector3 Spot = new Vector3(10, 20, 60);

    static AsteroidField3D NewField(string saveFolder = "")
    {
        Stage.Reset();
        var (field, sensor, camera) = (Stage.Add<AsteroidField3D>(), Stage.Add<FieldSensor>(), Stage.Add<Camera>());
        camera.transform.SetParent(sensor.transform);
        (field.level, field.player, field.viewer, field.saveFolder) = (new TextAsset(Ring), sensor.transform, camera, saveFolder);
        (sensor.range, field.viewRange, field.colliderRange, field.recenterDistance) = (150, 400, 80, 100);
        return field;
    }

    static void Settle(AsteroidField3D field)
    {
        for (int i = 0; i < 500 && (i < 10 || !field.IsSettled); i++) Stage.Frames(1);
        Assert.That(field.IsSettled && Stage.Errors.Count == 0, string.Join("\n", Stage.Errors));
    }

    static Rock3D[] Around(AsteroidField3D field, Vector3 center, double range)
    {
        var rocks = new ResultList<Rock3D>();
        field.Field.RocksInVolume(FieldVolume.Sphere(field.ToField(center), range), rocks);
        return rocks.Items.ToArray();
    }

    static bool IsDrawnAt(Vector3 point) => Graphics.Instances.Any(drawn => Vector3.Distance(drawn.Matrix.MultiplyPoint3x4(Vector3.zero), point) < 1e-3f);

    static List<FieldRock3D> Colliders() => Stage.All<FieldRock3D>().Where(holder => holder.gameObject.activeSelf).ToList();

    [Test]
    static void TheLevelsZIsUpAndWhatIsBehindTheCameraIsLeftOut()
    {
        AsteroidField3D field = NewField();
        Settle(field);
        Assert.That(Vector3.Distance(field.ToScene(new FieldPoint3D(10, -60, 20)), Spot) == 0 && IsDrawnAt(Spot) && Graphics.Instances.Count > 200);
        Assert.That(Graphics.Instances.All(drawn => Vector3.Distance(drawn.Settings.worldBounds.center, drawn.Matrix.MultiplyPoint3x4(Vector3.zero)) < drawn.Settings.worldBounds.size.x / 2));
        field.player.rotation = Quaternion.Euler(0, 180, 0);
        Stage.Frames(1);
        Assert.That(IsDrawnAt(Spot), "it is there for its shadow");
        field.shadowRange = 0;
        Stage.Frames(1);
        Assert.That(!IsDrawnAt(Spot) && Graphics.Instances.Count > 200);
    }

    [Test]
    static void MeshesCollidersAndCastsAgreeInATurnedField()
    {
        AsteroidField3D field = NewField();
        field.transform.SetPositionAndRotation(new Vector3(1, 2, 3), Quaternion.Euler(20, 60, 0));
        (field.metersPerUnit, field.shadowRange) = (2, 400);
        Settle(field);
        Stage.Frames(100);
        Assert.That(Colliders().Select(holder => holder.Rock.Id).ToHashSet().SetEquals(Around(field, Vector3.zero, 80).Select(rock => rock.Id)));
        FieldRock3D solid = Colliders().Single(holder => holder.Rock.Tag == 5);
        Vector3 center = field.transform.TransformPoint(Spot / 2);
        var (_, mesh, matrix) = Graphics.Instances.Single(drawn => Vector3.Distance(drawn.Matrix.MultiplyPoint3x4(Vector3.zero), center) < 1e-3f);
        Assert.That(solid.GetComponent<MeshCollider>().convex && solid.GetComponent<MeshCollider>().Cooked.size.magnitude is > 6 and < 14);
        foreach (Vector3 corner in mesh.vertices.Where((_, index) => index % 97 == 0))
        {
            Vector3 point = matrix.MultiplyPoint3x4(corner), outside = center + (point - center).normalized * 4.1f;
            Assert.That(Vector3.Distance(solid.transform.TransformPoint(corner * 4), point) < 1e-3f);
            Assert.That(Vector3.Distance(center + field.RotationOf(solid.Rock) * (corner * 4), point) < 1e-3f);
            Assert.That(field.TryCast(outside, center, out FieldHit hit) && hit.Tag == 5 && Vector3.Distance(hit.Point, point) < 2e-3f);
            Assert.That(Vector3.Dot(hit.Normal, point - center) > 0 && !field.TryCast(outside, center, out _, hit.Id));
        }
    }

    [Test]
    static void ADestroyedRockIsReportedAndStaysGone()
    {
        string folder = "ring" + Guid.NewGuid();
        AsteroidField3D field = NewField(folder);
        var (seen, destroyed) = (new HashSet<RockId>(), new List<uint>());
        field.onRockEntered.AddListener(rock => seen.Add(rock.Id));
        field.onRockLeft.AddListener(rock => seen.Remove(rock.Id));
        field.onRockDestroyed.AddListener(rock => destroyed.Add(rock.Tag));
        Settle(field);
        field.Field.DestroyRock(Around(field, Spot, 0).Single().Id);
        Stage.Frames(1);
        Assert.That(destroyed.SequenceEqual(new[] { 5u }) && seen.SetEquals(Around(field, Vector3.zero, 150).Select(rock => rock.Id)));
        Assert.That(!IsDrawnAt(Spot) && Colliders().All(holder => holder.Rock.Tag != 5));
        field.enabled = false;
        Stage.Frames(1);
        Assert.That(Stage.All<FieldRock3D>().Count() == 0 && Stage.All<Mesh>().Count() == 0 && Graphics.Instances.Count == 0);

        // With no sensor and no colliders, the camera alone must have the sector read and kept.
        field = NewField(folder);
        (field.player.GetComponent<FieldSensor>().enabled, field.colliderRange) = (false, 0);
        Settle(field);
        for (int frame = 0; frame < 130; frame++, Stage.Frames(1)) Assert.That(!IsDrawnAt(Spot) && Graphics.Instances.Count > 200);
    }

    [Test]
    static void TheOriginFollowsThePlayerAt80AUAndAStillFrameMakesNoGarbage()
    {
        AsteroidField3D field = NewField();
        field.JumpTo(new FieldPoint3D(1.2e13, 5, 6));
        field.player.position = new Vector3(300.25f, 10, -40);
        Settle(field);
        Assert.Equal(field.ToField(field.player.position), new FieldPoint3D(1.2e13 + 300.25, 45, 16));
        Assert.That(field.player.position == new Vector3(0.25f, 0, 0) && Colliders().Count > 5);
        Assert.That(Colliders().All(holder => IsDrawnAt(holder.transform.position)));
        Assert.NoGarbage(() => Stage.Frames(1));
    }

    [Test]
    static void WrongSettingsAreReported()
    {
        AsteroidField3D field = NewField();
        field.materials.Add(new Material(StockMaterial.Solid) { name = "Plain" });
        Stage.Frames(3);
        Assert.That(field.Problem.Contains("GPU Instancing in the material Plain"), field.Problem);
        field.level = new TextAsset(FieldComponentTests.Belt);
        Stage.Frames(3);
        Assert.That(field.Problem.Contains("2D") && Stage.Errors.Count == 2, field.Problem);
    }
}
