// A player throws grenades that go off at the marker, an enemy throws them back over a wall, and a turret leads a moving target
// through wind. Add ThrowingSample to an empty object and press Play; tick Flat first to see the same in 2D physics.
using UnityEngine;

namespace Bolide.Samples
{
    public sealed class ThrowingSample : MonoBehaviour
    {
        [Tooltip("Uses 2D physics.")]
        public bool flat;
        [Tooltip("Bolide moves the grenades, so they follow the line exactly.")]
        public bool followLine;

        Thrower thrower;
        Transform target;
        float nextThrow = 1;

        void Start()
        {
            SampleStage.FlatCamera(new Vector2(13, 6), 10);
            Block(new Vector3(13, -0.5f, 0), new Vector3(32, 1, 10));
            Block(new Vector3(20, 2, 0), new Vector3(1, 4, 10));

            thrower = SampleStage.AddLine<Thrower>(transform, new Vector3(0, 1.5f, 0), Color.yellow, 1);
            (thrower.projectile, thrower.speed) = (Grenade(Color.yellow), 13);
            thrower.fuseTime = thrower.projectile.lifetime;
            thrower.marker = Dot(Color.red, 0.3f).transform;

            target = Dot(Color.green, 0.5f).transform;
            var turret = Dot(Color.cyan, 0.5f).AddComponent<Turret>();
            turret.transform.position = new Vector3(22, 6, 0);
            (turret.projectile, turret.target, turret.speed, turret.turnSpeed) = (Grenade(Color.cyan), target, 22, 180);
            (turret.avoidObstacles, turret.spread) = (true, 0.3f);
            (turret.projectile.forces.drag, turret.projectile.forces.wind) = (0.01f, new Vector3(-6, 0, 0));

            var enemy = Dot(Color.magenta, 0.3f).AddComponent<Grenadier>();
            enemy.transform.position = new Vector3(26, 1.5f, 0);
            (enemy.projectile, enemy.target, enemy.followLine) = (Grenade(Color.magenta), Dot(Color.white, 0.3f).transform, followLine);
            (enemy.fuseTime, enemy.target.position) = (enemy.projectile.lifetime, new Vector3(15, 0.3f, 0));
        }

        void Update()
        {
            target.position = new Vector3(Mathf.PingPong(Time.time * 2, 16), 10, 0);
            float pitch = 20 * Mathf.Sin(Time.time / 2);
            thrower.transform.rotation = flat ? Quaternion.Euler(0, 0, pitch) : Quaternion.Euler(-pitch, 90, 0);
            if (Time.time < nextThrow) return;
            (nextThrow, thrower.followLine) = (Time.time + 2, followLine);
            thrower.Throw();
        }

        GameObject Dot(Color color, float radius)
        {
            var dot = SampleStage.AddLine<AsteroidLine>(transform, Vector3.zero, color, 0.05f);
            (dot.style.minRadius, dot.style.maxRadius) = (0.8f * radius, radius);
            return dot.gameObject;
        }

        Projectile Grenade(Color color)
        {
            GameObject prefab = Dot(color, 0.15f);
            prefab.SetActive(false);
            // The Ignore Raycast layer, so that the line doesn't bounce off the others' grenades.
            prefab.layer = 2;
            var grenade = new Projectile { lifetime = 4 };
            if (flat)
            {
                grenade.body2D = prefab.AddComponent<Rigidbody2D>();
                grenade.body2D.SetDamping(0.2f);
                CircleCollider2D circle = prefab.AddComponent<CircleCollider2D>();
                (circle.radius, circle.sharedMaterial) = (0.15f, new PhysicsMaterial2D { bounciness = 0.5f });
                return grenade;
            }
            grenade.body = prefab.AddComponent<Rigidbody>();
            grenade.body.SetDamping(0.2f);
            SphereCollider sphere = prefab.AddComponent<SphereCollider>();
            sphere.radius = 0.15f;
#if UNITY_6000_0_OR_NEWER
            sphere.sharedMaterial = new PhysicsMaterial { bounciness = 1 };
#else
            sphere.sharedMaterial = new PhysicMaterial { bounciness = 1 };
#endif
            return grenade;
        }

        void Block(Vector3 center, Vector3 size)
        {
            var block = new GameObject("Block");
            block.transform.SetParent(transform, false);
            block.transform.position = center;
            if (flat) block.AddComponent<BoxCollider2D>().size = size;
            else block.AddComponent<BoxCollider>().size = size;

            var outline = block.AddComponent<LineRenderer>();
            (outline.useWorldSpace, outline.loop, outline.positionCount, outline.widthMultiplier) = (false, true, 4, 0.05f);
            for (int i = 0; i < 4; i++) outline.SetPosition(i, new Vector3(i < 2 ? -size.x : size.x, i % 3 == 0 ? -size.y : size.y, 0) / 2);
            StockMaterial.FillIn(outline);
        }
    }
}
