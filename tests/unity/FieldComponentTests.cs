using System;
using System.Collections.Generic;
using System.Linq;
using Bolide;
using Bolide.Samples;
using UnityEngine;

static class FieldComponentTests
{
    public const string Belt = "<level version='1' sector-size='1km'><rocks min-radius='5' max-radius='40' per-km2='200'/>" +
                        "<ring inner-radius='70AU' outer-radius='81AU'/></level>";

    public static AsteroidField NewField(string saveFolder = "")
    {
        Stage.Reset();
        return AddField(saveFolder);
    }

    public static AsteroidField AddField(string saveFolder = "")
    {
        var (field, sensor) = (Stage.Add<AsteroidField>(), Stage.Add<FieldSensor>());
        (sensor.range, sensor.coarseRange, sensor.mediumRange, sensor.fullRange) = (1000, 600, 400, 200);
        (field.level, field.player, field.saveFolder) = (new TextAsset(Belt), sensor.transform, saveFolder);
        (field.originX, field.metersPerUnit, field.recenterDistance, field.colliderRange) = (80 * FieldPoint.AU, 2, 50, 150);
        SampleStage.FlatCamera(Vector2.zero, 600).transform.SetParent(sensor.transform);
        return field;
    }

    public static List<BatchRock> Drawn(AsteroidField field) => field.GetComponent<RockBatchRenderer>().Rocks;

    public static List<FieldRock> Colliders() => Stage.All<FieldRock>().Where(holder => holder.gameObject.activeSelf).ToList();

    public static Rock[] Around(AsteroidField field, double range)
    {
        var rocks = new ResultList<Rock>();
        field.Field.RocksInCircle(field.ToField(field.player.position), range, rocks);
        return rocks.Items.ToArray();
    }

    [Test]
    static void ItDrawsWhatTheSensorsSeeAndNoFiner()
    {
        AsteroidField field = NewField();
        Stage.Frames(3);
        Assert.That(Drawn(field).Select(rock => rock.Seed).ToHashSet().SetEquals(Around(field, 1000).Select(rock => rock.Seed)));
        Assert.Equal(Drawn(field).Count(rock => rock.Radius > 1), Around(field, 600).Length);
        int finest = Drawn(field).Last().Shape;
        Assert.Equal(Drawn(field).Count(rock => rock.Shape == finest), Around(field, 200).Length);
        Assert.That(field.GetComponent<RockBatchRenderer>().GeneratedMesh.vertexCount > 1000);

        var (probe, probed) = (Stage.Add<FieldSensor>(), new ResultList<Rock>());
        (probe.transform.position, probe.range) = (new Vector3(1e5f, 0, 0), 3000);
        field.Field.RocksInCircle(field.ToField(probe.transform.position), 3000, probed);
        Stage.Frames(20);
        Assert.That(Drawn(field).Count == probed.Count + Around(field, 1000).Length && Stage.Errors.Count == 0, string.Join("\n", Stage.Errors));
    }

    [Test]
    static void ARoughlySeenRockIsDrawnAtItsTrueSize()
    {
        AsteroidField field = NewField();
        Stage.Frames(3);
        var (rocks, mesh, outline) = (new ResultList<Rock>(), new MeshBuffer(), new System.Numerics.Vector2[Outlines.MaxPoints]);
        var closeUp = new BatchCamera(new System.Numerics.Vector2(-1e4f), new System.Numerics.Vector2(1e4f), 1e5f);
        foreach (Lod lod in new[] { Lod.Full, Lod.Medium, Lod.Coarse })
        {
            field.Stream.Rocks(rocks, lod, lod);
            Assert.That(rocks.Count > 10);
            foreach (Rock rock in rocks)
            {
                BatchRock drawn = Drawn(field).Single(one => one.Seed == rock.Seed);
                field.GetComponent<RockBatchRenderer>().Batch.Draw(closeUp, new[] { drawn }, mesh);
                int count = field.Field.RockOutline(rock, lod == Lod.Full ? Lod.Finest : lod, Time.timeAsDouble, outline);
                Assert.Equal(mesh.VertexCount, count + 1);
                for (int i = 0; i < count; i++)
                    Assert.Near(mesh.Position(i), new System.Numerics.Vector3(drawn.Position + outline[i] / field.metersPerUnit, 0), 1e-3);
            }
        }
    }

    [Test]
    static void TheOriginFollowsThePlayerAndCollidersAreReused()
    {
        AsteroidField field = NewField();
        var buoy = new GameObject("Buoy").transform;
        field.carried.Add(buoy);
        int moves = 0;
        field.OriginMoved += _ => moves++;
        void Fly(float step)
        {
            field.player.position += new Vector3(step, 0, 0);
            Stage.Frames();
        }
        for (int frame = 0; frame < 400; frame++) Fly(7.25f);
        Assert.That(moves > 40 && field.player.position.magnitude <= 50 && Camera.main.transform.localPosition.x == 0);
        Assert.Near(field.ToField(field.player.position).X - 80 * FieldPoint.AU, 5800, 0.01);
        Assert.Near(field.ToField(buoy.position).X, 80 * FieldPoint.AU, 0.01);
        Assert.That(Colliders().Select(holder => holder.Rock.Id).ToHashSet().IsSupersetOf(Around(field, 149).Select(rock => rock.Id)));
        Assert.That(Colliders().Count > 5 && Stage.All<FieldRock>().Count < 50);
        foreach (FieldRock holder in Colliders())
        {
            BatchRock drawn = Drawn(field).Single(rock => rock.Seed == holder.Rock.Seed);
            Assert.Near(holder.transform.position.ToNumerics(), new System.Numerics.Vector3(drawn.Position, 0), 1e-3);
            Assert.Near(Math.Sin((holder.transform.eulerAngles.z * Mathf.Deg2Rad - drawn.Rotation) / 2), 0, 0.01);
        }

        int tick = 0;
        void Shuttle() => Fly(tick++ % 40 < 20 ? 7.25f : -7.25f);
        while (tick < 800) Shuttle();
        Assert.NoGarbage(Shuttle);

        field.JumpTo(new FieldPoint(0, -75 * FieldPoint.AU));
        Stage.Frames(5);
        Assert.That(Drawn(field).Count == Around(field, 1000).Length && Drawn(field).Count > 500 && Stage.Errors.Count == 0);
    }

    [Test]
    static void ADestroyedRockGoesAndIsSavedWithTheScene()
    {
        AsteroidField field = NewField("belt");
        Stage.Frames(2);
        Rock rock = Colliders()[0].Rock;
        bool IsThere() => Drawn(field).Any(drawn => drawn.Seed == rock.Seed) || Colliders().Any(holder => holder.Rock.Id == rock.Id);
        Assert.That(IsThere() && field.Field.DestroyRock(rock.Id));
        Stage.Frames();
        Assert.That(!IsThere());
        Field first = field.Field;
        field.enabled = false;
        Stage.Frames();
        Assert.That(first.IsClosed && Drawn(field).Count == 0 && Stage.All<FieldRock>().Count == 0);

        field = NewField("belt");
        Stage.Frames(3);
        Assert.That(!IsThere() && field.Field.RestoreRock(rock.Id));
        Stage.Frames();
        Assert.That(IsThere() && Stage.Errors.Count == 0);
    }

    [Test]
    static void EventsTellWhichRocksEnterLeaveAndAreDestroyed() => Rates.Each(() =>
    {
        AsteroidField field = AddField();
        var (inRange, destroyed, left) = (new HashSet<RockId>(), new List<RockId>(), 0);
        field.onRockEntered.AddListener(rock => Assert.That(inRange.Add(rock.Id)));
        field.onRockLeft.AddListener(rock => left += inRange.Remove(rock.Id) ? 1 : 1000000);
        field.onRockDestroyed.AddListener(rock => destroyed.Add(rock.Id));
        Stage.Add<Script>().EachFrame = () => field.player.position += Vector3.right * (300 * Time.deltaTime);
        Stage.Seconds(1);
        Time.timeScale = 0;
        RockId[] doomed = { Colliders()[0].Rock.Id, Colliders()[1].Rock.Id };
        foreach (RockId id in doomed) field.Field.DestroyRock(id);
        Stage.Frames(3);
        Assert.That(destroyed.ToHashSet().SetEquals(doomed) && destroyed.Count == 2 && left > 50 && left < 1000 && inRange.Count == Drawn(field).Count);
        foreach (FieldRock holder in Colliders())
            Assert.Near(Math.Sin((holder.transform.eulerAngles.z * Mathf.Deg2Rad - holder.Rock.RotationAt(Time.fixedTimeAsDouble)) / 2), 0, 1e-4);
    });

    [Test]
    static void ATextureIsADensityPictureWithItsTopAtPlusY()
    {
        AsteroidField field = NewField();
        var texture = new Texture2D(1, 2) { name = "map", Readable = false };
        texture.SetPixels32(new[] { new Color32(0, 0, 0, 255), new Color32(255, 255, 255, 255) });
        field.level = new TextAsset("<level version='1'><rocks min-radius='1' max-radius='2' per-km2='5e4'/>" +
                                    "<picture file='art/map.png' width='1km' height='1km'/></level>");
        field.pictures.Add(texture);
        Stage.Frames(3);
        Assert.That(Stage.Errors.Single().Contains("Read/Write"));

        (texture.Readable, field.originX, field.densityDots, field.player.GetComponent<FieldSensor>().enabled) = (true, 0, 500, false);
        field.MarkDirty();
        Stage.Frames();
        Assert.That(field.Field.Density(new FieldPoint(0, 400)) == 1 && field.Field.Density(new FieldPoint(0, -400)) == 0);
        Assert.That(Drawn(field).Count > 250 && Drawn(field).All(dot => dot.Position.Y > -125));
    }
}
