using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using Object = UnityEngine.Object;

namespace Bolide
{
    /// <summary>What a <see cref="Thrower"/>, a <see cref="Turret"/> or a <see cref="Grenadier"/> launches: a copy of a 3D or a 2D body.</summary>
    [Serializable]
    public sealed class Projectile
    {
        static readonly List<Collider> Own = new List<Collider>(), Others = new List<Collider>();
        static readonly List<Collider2D> Own2D = new List<Collider2D>(), Others2D = new List<Collider2D>();

        [Tooltip("The prefab to launch. Its SphereCollider, if it has one, gives the radius and the material.")]
        public Rigidbody body;
        [Tooltip("The 2D prefab to launch, used if Body is empty. Its CircleCollider2D gives the radius and the material.")]
        public Rigidbody2D body2D;
        [Min(0), Tooltip("Seconds after which a launched copy is destroyed, or 0 to keep it.")]
        public float lifetime;
        [Tooltip("Drag, wind, lift and thrust. Each launched copy keeps them as they were at its launch.")]
        public FlightForces forces = new FlightForces();
        [Tooltip("Called when a launched copy hits something, with the copy, what it hit, and where.")]
        public UnityEvent<GameObject, GameObject, Vector3> onHit = new UnityEvent<GameObject, GameObject, Vector3>();

        /// <summary>Whether it flies in 2D physics.</summary>
        public bool Is2D => body == null && body2D != null;

        /// <summary>The project's settings, the body's and the forces, as they are now, for a launch from the origin.</summary>
        public PhysicsModel Model => forces.AddTo(BodyModel, default);

        /// <summary>The same, with the Gravity Sources that pull hardest at the launcher. In 2D, they are at its depth.</summary>
        public PhysicsModel ModelFor(Transform launcher) => forces.AddTo(BodyModel, launcher.position, launcher);

        internal PhysicsModel BodyModel => body != null ? body.ToPhysicsModel() : Is2D ? body2D.ToPhysicsModel() : UnityPhysics.Model3D();

        /// <summary>Against the project's gravity, or +y without any.</summary>
        public Vector3 Up
        {
            get
            {
                Vector3 up = -(Is2D ? (Vector3)Physics2D.gravity : Physics.gravity).normalized;
                return up == Vector3.zero ? Vector3.up : up;
            }
        }

        /// <summary>The body as a ball, with its material, its spin and sleep settings, and the project's contact settings.</summary>
        public Ball Ball => Is2D ? Disc(body2D) : Sphere(body);

        /// <summary>
        /// Launches a copy that passes through the colliders under <paramref name="owner"/>, and returns it; null without a body.
        /// </summary>
        public GameObject Launch(Vector3 position, Vector3 velocity, Transform owner) => Launch(position, velocity, owner, launcher: null);

        /// <summary>With a launcher, the copy has the forces that <see cref="ModelFor"/> gives.</summary>
        internal GameObject Launch(Vector3 position, Vector3 velocity, Transform owner, Transform launcher)
        {
            if (body == null && body2D == null) return null;
            GameObject copy = Object.Instantiate(Is2D ? body2D.gameObject : body.gameObject, position, Quaternion.identity);
            copy.SetActive(true);
            if (Is2D) Release(copy.GetComponent<Rigidbody2D>(), velocity);
            else Release(copy.GetComponent<Rigidbody>(), velocity);
            PassThrough(copy.transform, owner);
            copy.AddComponent<Launched>().Begin(this, launcher != null ? launcher : copy.transform);
            if (lifetime > 0) Object.Destroy(copy, lifetime);
            return copy;
        }

        /// <summary>Launches a copy that passes through all that its line does. With <paramref name="followLine"/>, Bolide moves it.</summary>
        internal GameObject Throw(Transform hand, BodyState launch, SceneSurfaces line, bool followLine)
        {
            GameObject copy = Launch(launch.Position.ToUnity(), launch.Velocity.ToUnity(), line.Ignored, hand);
            if (copy == null) return null;
            PassThrough(copy.transform, line.AlsoIgnored);
            foreach (Launched other in Launched.Enabled)
                if (other.Source == this && other.gameObject != copy) PassThrough(copy.transform, other.transform);
            if (followLine) copy.AddComponent<Flown>().Launch(line, launch);
            return copy;
        }

        /// <summary>Gives a copy that Bolide flies to Unity's physics, with its velocity and spin. It does nothing to any other.</summary>
        public static void HandToPhysics(GameObject copy)
        {
            if (copy != null && copy.TryGetComponent(out Flown flown)) flown.enabled = false;
        }

        /// <summary>Lets a launched copy pass through the colliders that are active on and under an object.</summary>
        internal static void PassThrough(Transform copy, Transform obstacle)
        {
            if (obstacle == null || !obstacle.gameObject.activeInHierarchy) return;
            copy.GetComponentsInChildren(Own);
            obstacle.GetComponentsInChildren(Others);
            foreach (Collider own in Own)
                foreach (Collider other in Others) Physics.IgnoreCollision(own, other);
            copy.GetComponentsInChildren(Own2D);
            obstacle.GetComponentsInChildren(Others2D);
            foreach (Collider2D own in Own2D)
                foreach (Collider2D other in Others2D) Physics2D.IgnoreCollision(own, other);
        }

        void Release(Rigidbody copy, Vector3 velocity)
        {
            // Unity copies neither of these. The copy's own scripts may have set them by now.
            if (copy.maxAngularVelocity == Physics.defaultMaxAngularSpeed) copy.maxAngularVelocity = SpinCap(body);
            if (copy.sleepThreshold == Physics.sleepThreshold) copy.sleepThreshold = SleepThreshold(body);
            copy.isKinematic = false;
            copy.SetVelocity(velocity);
        }

        static void Release(Rigidbody2D copy, Vector2 velocity)
        {
            copy.bodyType = RigidbodyType2D.Dynamic;
            copy.SetVelocity(velocity);
        }

        static Ball Sphere(Rigidbody body)
        {
            var ball = new Ball(PhysicsEngine.PhysX) { BounceThreshold = Physics.bounceThreshold, ContactOffset = Physics.defaultContactOffset };
            SurfaceMaterial.Of(body, DefaultMaterials.Solid).ApplyTo(ref ball);
            if (body == null) return ball;
            (ball.SleepThreshold, ball.NeverSleeps) = (Mathf.Max(SleepThreshold(body), 0), SleepThreshold(body) <= 0);
            Vector3 scale = body.transform.lossyScale;
            if (body.TryGetComponent(out SphereCollider sphere)) ball.Radius = sphere.radius * Mathf.Max(Larger(scale), Mathf.Abs(scale.z));
            (ball.MaxSpin, ball.Continuous) = (SpinCap(body), body.collisionDetectionMode != CollisionDetectionMode.Discrete);
#if UNITY_6000_0_OR_NEWER
            ball.AngularDamping = body.angularDamping;
#else
            ball.AngularDamping = body.angularDrag;
#endif
            if (body.freezeRotation) ball.Inertia = 1e9f;
            return ball;
        }

        static Ball Disc(Rigidbody2D body)
        {
            var ball = new Ball(PhysicsEngine.Box2D2) { ContactOffset = Physics2D.defaultContactOffset };
            SurfaceMaterial.Of(body).ApplyTo(ref ball);
            (ball.SleepThreshold, ball.SleepTime) = (Physics2D.linearSleepTolerance, Physics2D.timeToSleep);
            ball.NeverSleeps = body.sleepMode == RigidbodySleepMode2D.NeverSleep || ball.SleepThreshold <= 0;
            // Taken as Box2D's limit on the turn in one step, like the limit on the distance.
            ball.MaxRotation = Physics2D.maxRotationSpeed * Mathf.Deg2Rad;
            if (body.TryGetComponent(out CircleCollider2D circle)) ball.Radius = circle.radius * Larger(body.transform.lossyScale);
            ball.Continuous = body.collisionDetectionMode == CollisionDetectionMode2D.Continuous;
#if UNITY_2023_1_OR_NEWER
            ball.BounceThreshold = Physics2D.bounceThreshold;
#else
            ball.BounceThreshold = Physics2D.velocityThreshold;
#endif
#if UNITY_6000_0_OR_NEWER
            ball.AngularDamping = body.angularDamping;
#else
            ball.AngularDamping = body.angularDrag;
#endif
            if (body.freezeRotation) ball.Inertia = 1e9f;
            return ball;
        }

        // A prefab stores neither, and Unity doesn't say what it gives for a body that is in no scene. So 0 means the project's.
        static float SpinCap(Rigidbody body) => body.maxAngularVelocity > 0 ? body.maxAngularVelocity : Physics.defaultMaxAngularSpeed;
        static float SleepThreshold(Rigidbody body) => body.sleepThreshold > 0 ? body.sleepThreshold : Physics.sleepThreshold;

        static float Larger(Vector2 scale) => Mathf.Max(Mathf.Abs(scale.x), Mathf.Abs(scale.y));
    }
}
