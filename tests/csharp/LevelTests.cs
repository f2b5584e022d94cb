using System;
using System.IO;
using System.Linq;
using System.Xml;
using System.Xml.Schema;
using Bolide;

static class LevelTests
{
    [Test]
    static void StylesAndPlacedRocksAreFoundByNameAndTag()
    {
        using Field field = Field.Load("levels/ore.xml");
        int gold = field.FindStyles("gold").Single();
        Assert.That(field.FindStyles(tag: 3).Single() == gold && field.StyleColor(gold) == 0xff3cd2ff);
        Assert.That(field.FindStyles().Length == 4 && field.FindStyles("lead").Length == 0);
        Assert.That(field.TryGetRock(field.FindPlacedRocks("base").Single(), out Rock rock) && rock.Radius == 200);
        Assert.That(field.FindPlacedRocks(tag: 2).Single() == rock.Id);
    }

    [Test]
    static void ALevelIn3DHasStylesAndDust()
    {
        using Field field = Field.Load("levels/planet-ring.xml");
        Assert.That(field.Info.Dimensions == 3 && field.Info.MaxZ > 1e7 && field.Style3D(0).Radius == 1);
        var (dots, view) = (new FieldPoint3D[100], FieldVolume.Sphere(new FieldPoint3D(1e8, 0, 0), 5e4));
        double rocksPerDot = 0;
        Assert.NoGarbage(() => Assert.That(field.Dots3D(view, ref rocksPerDot, dots) > 30 && Math.Abs(dots[0].Z) < 700));
    }

    [Test]
    static void TheSchemaTakesTheShippedLevelsAndNoMistake()
    {
        string[] others = { "bindings/unity/Prefabs/Starter Level.xml", "tests/fields/sample/level.xml" };
        foreach (string file in Directory.GetFiles("levels", "*.xml").Concat(others)) Assert.Equal(Complaint(File.ReadAllText(file)), "");
        foreach (string mistake in new[] { "<blob radius='5mi'/>", "<blob/>", "<style colour='#fff'/>", "<belt/>" })
            Assert.That(Complaint($"<level version='2'>{mistake}</level>") != "");
    }

    static string Complaint(string level)
    {
        var settings = new XmlReaderSettings { ValidationType = ValidationType.Schema };
        settings.Schemas.Add(null, "levels/level.xsd");
        try
        {
            using XmlReader reader = XmlReader.Create(new StringReader(level), settings);
            while (reader.Read()) { }
            return "";
        }
        catch (XmlSchemaException error)
        {
            return error.Message;
        }
    }
}
