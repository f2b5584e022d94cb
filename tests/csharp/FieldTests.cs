using System;
using System.IO;
using System.Linq;
using System.Numerics;
using Bolide;

static class FieldTests
{
    const string Square = "levels/square.xml", Solar = "levels/solar-system.xml";

    [Test]
    static void QueriesAgreeAndMakeNoGarbage()
    {
        using Field field = Field.Load(Square);
        var (rocks, offsets, dots) = (new ResultList<Rock>(), new Vector2[1], new FieldPoint[100]);
        field.RocksInSector(new Sector(-1, 2), rocks);
        Assert.Near(rocks.Count, 400, 80);
        Rock rock = rocks[399 - 80];
        Assert.Equal(field.Info.SectorOf(rock.Position), new Sector(-1, 2));
        FieldPoint beside = rock.Position + new Vector2(rock.Radius + 1, 0);
        double rocksPerDot = 0;
        var map = new DotMap();
        Assert.NoGarbage(() =>
        {
            field.RocksInRect(FieldRect.Around(rock.Position, 0), rocks);
            Assert.That(rocks.Count == 1 && rocks[0].Id == rock.Id);
            field.RocksInCircle(beside, 2, rocks);
            Rock.Offsets(rocks.Items, beside, offsets);
            Span<BatchRock> poses = stackalloc BatchRock[1];
            Span<Vector2> outline = stackalloc Vector2[12];
            Rock.Poses(rocks.Items, beside, 9, 7, poses);
            Assert.That(poses[0].Position == offsets[0] && poses[0].Color == 7 && Math.Abs(poses[0].Rotation - rock.RotationAt(9)) < 1e-6);
            Assert.That(field.RockOutline(rock, Lod.Coarse, 9, outline) == 12 && outline[0].Length() <= rock.Radius * 1.001f);
            Assert.That(offsets[0] == rock.Position.From(beside) && field.Density(beside) == 1);
            Assert.That(field.TryNearestRock(beside, 5, out Rock found, out double distance) && found.Id == rock.Id);
            Assert.That(field.TryCastRay(beside, new FieldPoint(-1, 0), 1 + rock.Radius, out found, out double along));
            Assert.That(found.Id == rock.Id && along > distance - 1e-6 && along < distance + 0.75 * rock.Radius);
            Assert.That(field.TryGetRock(rock.Id, out found) && found.Seed == rock.Seed && !field.TryGetRock(default, out _));
            Assert.That(field.Dots(field.Info.Bounds, ref rocksPerDot, dots) > 30 && field.Style(0).MaxRadius == 1);
            Assert.That(map.Update(field, field.Info.Bounds, dots.Length).Length == field.Dots(field.Info.Bounds, ref rocksPerDot, dots));
            Assert.That(map.RocksPerDot == rocksPerDot);
        });
    }

    [Test]
    static void LevelsLoadFromMemory()
    {
        byte[] level = File.ReadAllBytes(Solar);
        var pictures = Field.PictureNames(level).Select(name => new LevelPicture(name, File.ReadAllBytes("levels/" + name)));
        using Field fromMemory = Field.FromBytes(level, pictures), fromFile = Field.Load(Solar);
        Assert.Equal(fromMemory.Info.LevelId, fromFile.Info.LevelId);
        Assert.Fails(() => Field.FromBytes(level, name: "sol"), Status.BadFile, "sol, line");
        Assert.Fails(() => Field.Load(Solar, new FieldOptions { MaxPixels = 9 }), Status.LimitExceeded, "max_pixels");
        Assert.Fails(() => fromFile.RocksInRect(fromFile.Info.Bounds, new ResultList<Rock>()), Status.LimitExceeded, "scan");

        const string Keyed = "<level version='1' save-key='é'/>";
        using Field plain = Field.Parse(Keyed), declared = Field.Parse("<?xml version='1.0' encoding='ISO-8859-1'?>" + Keyed);
        Assert.Equal(declared.Info.LevelId, plain.Info.LevelId);
    }

    [Test]
    static void ChangesAreSavedAndSent()
    {
        var options = new FieldOptions { CacheFolder = Path.Combine(Path.GetTempPath(), "bolide-é-" + Guid.NewGuid()) };
        var (rocks, file, sectors) = (new ResultList<Rock>(), new ResultList<byte>(), new ResultList<Sector>());
        RockId added;
        using (Field field = Field.Load(Square, options))
        {
            field.RocksInSector(default, rocks);
            Assert.That(field.DestroyRock(rocks[0].Id) && !field.ResizeRock(rocks[0].Id, 1));
            added = field.AddRock(new Rock { X = 5, Y = 5, Radius = 2, Tag = 8 });
            Assert.That(field.MoveRock(added, new FieldPoint(6, 6), 0) && field.ResizeRock(added, 3) && field.Save() == 0);
        }
        using Field again = Field.Load(Square, options), remote = Field.Load(Square, new FieldOptions { RemoteChanges = true });
        Assert.That(again.TryReadSector(default) && !remote.TryReadSector(default));
        again.SectorBytes(default, file);
        Assert.Equal(file.Count, File.ReadAllBytes(Path.Combine(options.CacheFolder, default(Sector).FileName)).Length);
        Directory.Delete(options.CacheFolder, true);

        Assert.Fails(() => remote.ReceiveSector(default, Array.Empty<byte>()), Status.BadFile, "truncated");
        remote.ReceiveSector(default, file.Items);
        Assert.Equal(remote.SectorChecksum(default), again.SectorChecksum(default));
        Assert.That(remote.TryGetRock(added, out Rock rock) && rock.Tag == 8 && rock.Flags == (RockFlags.Added | RockFlags.Moved | RockFlags.Resized));
        Assert.That(!remote.TryGetRock(rocks[0].Id, out _) && remote.RestoreRock(rocks[0].Id) && remote.TryGetRock(rocks[0].Id, out _));
        remote.UnsavedSectors(sectors);
        Assert.Equal(sectors.Count, 1);
        remote.MarkSaved();
        remote.ReleaseSectors(Array.Empty<FieldStream>());
        Assert.That(!remote.TryGetRock(added, out _, out bool pending) && pending);
    }

    [Test]
    static void AFlightMakesNoGarbage()
    {
        using Field field = Field.Load(Square, new FieldOptions { RemoteChanges = true });
        using var stream = new FieldStream(field);
        var (ship, events, wanted) = (new[] { new Sensor(default, 5000, 2000) }, new StreamEvent[100], new ResultList<Sector>());
        int held = 0;
        var seen = new ResultList<Rock>();
        void Frame()
        {
            stream.WantedSectors(field, wanted);
            foreach (Sector sector in wanted) field.ReceiveNoChanges(sector);
            foreach (StreamEvent news in stream.Update(field, ship, events))
                held += news.Kind == StreamEventKind.RockEntered ? 1 : news.Kind == StreamEventKind.RockLeft ? -1 : 0;
            stream.Rocks(seen);
            Assert.That(seen.Count == held);
            field.ReleaseSectors(stream);
        }
        Assert.NoGarbage(() =>
        {
            ship[0].Position.X += 200;
            Frame();
        });
        while (stream.Unfinished) Frame();
        Assert.Near(held, 345, 70);
        stream.Dispose();
        Assert.Throws<ObjectDisposedException>(() => field.ReleaseSectors(stream));
    }
}
