using System.Collections.Generic;
using System.Linq;
using Bolide;
using UnityEngine;
using Numerics = System.Numerics;

static class CarvingTests
{
    static double Area(BreakableAsteroid rock) => Outlines.Measure(rock.Outline).Area;

    static BreakableAsteroid NewRock()
    {
        Stage.Reset();
        var rock = Stage.Add<BreakableAsteroid>();
        (rock.style.minRadius, rock.style.maxRadius, rock.dustArea, rock.dome) = (4, 8, 0, 1);
        rock.transform.SetPositionAndRotation(new Vector3(30, 40, 5), Quaternion.Euler(0, 0, 70));
        return rock;
    }

    [Test]
    static void ARockKeepsItsScarsAndItsTexture()
    {
        BreakableAsteroid rock = NewRock();
        rock.transform.localScale = Vector3.one * 2;
        (double area, float radius) = (Area(rock), Outlines.Measure(rock.Outline).Radius);
        Assert.That(rock.Carve(Cut.Circle(Numerics.Vector2.Zero, 2)) == 0 && !rock.IsFragment);
        Assert.Near(rock.Carve(Cut.Circle(new Numerics.Vector2(30, 40), 2)), System.Math.PI, 1e-3);
        Assert.Near(Area(rock), area - System.Math.PI, 1e-3);
        var collider = rock.GetComponent<PolygonCollider2D>();
        Assert.That(Enumerable.Range(0, collider.pathCount).All(path => !Outlines.Contains(collider.GetPath(path).AsNumerics(), default)));

        // The tip goes, so the outline's own circle is smaller than the texture's.
        Vector3 tip = rock.transform.TransformPoint(rock.Outline.ToArray().OrderBy(point => point.Length()).Last().ToUnity());
        Assert.That(rock.Carve(Cut.Circle(((Vector2)tip).ToNumerics(), 3)) > 0);
        Mesh mesh = rock.GeneratedMesh;
        Assert.That(Enumerable.Range(0, mesh.vertexCount).All(i => Vector2.Distance(mesh.uv[i], ((Vector2)mesh.vertices[i] / radius + Vector2.one) / 2) < 1e-5f));
        Assert.That(mesh.normals.All(normal => normal.z < 0) && mesh.normals.Any(normal => normal.x > 0.3f) && Stage.Errors.Count == 0);
    }

    [Test]
    static void APartThatIsCutOffIsARockAndMomentumStays()
    {
        BreakableAsteroid rock = NewRock();
        var body = rock.gameObject.AddComponent<Rigidbody2D>();
        (body.mass, body.gravityScale, body.Velocity) = (50, 0, new Vector2(3, -1));
        var (area, made, broke) = (Area(rock), new List<BreakableAsteroid>(), new List<Vector3>());
        rock.onDestroyed.AddListener(broke.Add);
        rock.Carve(Cut.Blade(new Numerics.Vector2(32, 0), new Numerics.Vector2(32, 80)), made);
        Assert.That(made.Single().transform.position.x > 32 && broke.Count == 0 && rock.gameObject.activeSelf);
        Assert.Near((Area(rock) + Area(made[0])) / area, 1, 1e-4);
        var other = made[0].GetComponent<Rigidbody2D>();
        Assert.Near(body.mass + other.mass, 50, 1e-2);
        Assert.Near(body.mass * body.Velocity.x + other.mass * other.Velocity.x, 150, 0.1);

        Assert.That(rock.Carve(Cut.Circle(new Numerics.Vector2(30, 40), 20)) > 0 && broke.Count == 1);
        Stage.Frames(2);
        Assert.That(Stage.All<BreakableAsteroid>().Single() == made[0] && Stage.Errors.Count == 0);
    }

    [Test]
    static void CollidersInThreeDimensionsFollowTheOutline()
    {
        Stage.Reset();
        var solid = Stage.Add<OutlineCollider3D>();
        Numerics.Vector2[] Points(params float[] parts) => Enumerable.Range(0, parts.Length / 2).Select(i => new Numerics.Vector2(parts[2 * i], parts[2 * i + 1])).ToArray();
        solid.SetOutline(Points(0, 0, 2, 0, 2, 1, 1, 1, 1, 3, 0, 3), 4);
        Assert.That(solid.Colliders.Count == 2 && solid.Colliders.All(piece => piece.convex && piece.enabled));
        solid.SetOutline(Points(0, 0, 5, 0, 0, 7), 2);
        Assert.That(solid.Colliders.Count(piece => piece.enabled) == 1 && solid.Colliders[0].sharedMesh.bounds.max == new Vector3(5, 1, 7));
        Assert.Throws<System.ArgumentOutOfRangeException>(() => solid.SetOutline(Points(0, 0, 5, 0, 0, 7), 0));
        Object.DestroyImmediate(solid);
        Stage.Frames();
        Assert.That(Stage.All<Mesh>().Count == 0 && Stage.All<MeshCollider>().Count == 0 && Stage.Errors.Count == 0);
    }

    [Test]
    static void ALineHasTheFinestLevel()
    {
        Stage.Reset();
        var line = Stage.Add<AsteroidLine>();
        line.lod = Lod.Finest;
        Assert.That(line.Refresh() && line.GetComponent<LineRenderer>().positionCount == 4096);
    }
}
