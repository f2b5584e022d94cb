using System.Linq;
using Bolide;
using UnityEngine;

static class Rock3DComponentTests
{
    static Asteroid3D NewRock()
    {
        Stage.Reset();
        var rock = new GameObject("Rock", typeof(Rigidbody)).AddComponent<Asteroid3D>();
        (rock.detail, rock.dustRadius, rock.GetComponent<Rigidbody>().useGravity) = (2, 0, false);
        return rock;
    }

    [Test]
    static void ItHasAMeshAConvexColliderAndAMassAndLeavesNoMeshBehind()
    {
        Asteroid3D rock = NewRock();
        (rock.density, rock.style.radius, rock.style.customShape) = (3, 2, true);
        Stage.Frames(2);
        MeshCollider solid = rock.GetComponent<MeshCollider>();
        Assert.That(rock.GeneratedMesh.vertexCount == 250 && solid.convex && solid.sharedMesh.vertexCount == 64);
        Assert.Equal(rock.GetComponent<MeshRenderer>().sharedMaterial, StockMaterial.Rock);
        Assert.Near(rock.GetComponent<Rigidbody>().mass, 3 * new Asteroid3DStyle(Asteroid3DPreset.Rocky) { Radius = 2 }.Measure(1, 2).Volume, 1e-4);
        (rock.styleAsset, rock.detail) = (ScriptableObject.CreateInstance<Asteroid3DStyleAsset>(), 5);
        rock.styleAsset.style.preset = Asteroid3DPreset.LowPoly;
        Stage.Frames(1);
        Assert.Equal(rock.GeneratedMesh.vertexCount, 960);
        Object.Destroy(rock.gameObject);
        Stage.Frames(2);
        Assert.That(!Stage.All<Mesh>().Any() && Stage.Errors.Count == 0);
    }

    [Test]
    static void FragmentsKeepMassAndMomentumAndShatterAgain()
    {
        Asteroid3D rock = NewRock();
        Rigidbody body = rock.GetComponent<Rigidbody>();
        (body.mass, body.angularVelocity, rock.transform.position) = (10, new Vector3(1, 2, 0), new Vector3(40, 0, 0));
        body.SetVelocity(new Vector3(5, -2, 1));
        var fragments = rock.Shatter(new Vector3(41, 0, 0));
        Rigidbody[] bodies = fragments.Select(part => part.GetComponent<Rigidbody>()).ToArray();
        Assert.That(fragments.Count >= 8 && fragments.All(part => part.IsFragment && part.GetComponent<MeshCollider>().sharedMesh.vertexCount <= 32));
        Assert.Near(bodies.Sum(part => part.mass), 10, 1e-4);
        Assert.Near(bodies.Aggregate(Vector3.zero, (sum, part) => sum + part.mass * part.GetVelocity()).ToNumerics(), new System.Numerics.Vector3(50, -20, 10), 1e-2);
        Assert.Equal(rock.Shatter(Vector3.zero).Count, 0);
        Stage.Frames(2);

        // A copy has the fragment's shape.
        (Asteroid3D copy, int specks) = (Object.Instantiate(fragments[0]), 0);
        Stage.Frames(1);
        Assert.That(rock == null && copy.GeneratedMesh.vertices.SequenceEqual(fragments[0].GeneratedMesh.vertices));
        copy.dustRadius = 9;
        copy.Dust += (_, _) => specks++;
        Assert.That(copy.Shatter(Vector3.zero).Count == 0 && specks >= 8);
    }
}
