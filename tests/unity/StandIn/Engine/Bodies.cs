using System;
using System.Collections.Generic;
using UnityEngine.SceneManagement;

// Bodies fly by the steps of PhysX and Box2D 2, and never collide.
namespace UnityEngine
{
    // Where physics has an object. That is not where its transform is until they are brought together.
    struct PhysicsPose
    {
        public Vector3 Place;
        Vector3 before, written;

        public void Take(Component owner) => before = Place = written = owner.transform.position;
        public void Jump(Vector3 place) => before = Place = place;

        public void Sync(Component owner)
        {
            if (!owner.transform.position.Equals(written)) Take(owner);
        }

        public void Move(Component owner, Vector3 place)
        {
            (before, Place) = (Place, place);
            Show(owner, 1);
        }

        public void Show(Component owner, float share)
        {
            Vector3 shown = share == 1 ? Place : Vector3.Lerp(before, Place, share);
            if (!shown.Equals(owner.transform.position)) owner.transform.position = shown;
            written = owner.transform.position;
        }
    }

    public enum ForceMode { Force = 0, Acceleration = 5 }
    public enum ForceMode2D { Force = 0 }
    public enum RigidbodyInterpolation { None = 0, Interpolate = 1 }
    public enum RigidbodyInterpolation2D { None = 0, Interpolate = 1 }

    public sealed partial class Rigidbody : Component
    {
        internal PhysicsPose Pose;
        Vector3? goal;
        Vector3 pushed;
        internal Vector3 Velocity;
        internal bool Asleep;
        internal float Damping, MaxSpeed = 1e16f;

        public Vector3 position { get => Pose.Place; set => Pose.Jump(value); }
        public RigidbodyInterpolation interpolation { get; set; }
        public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
        public Vector3 angularVelocity { get; set; }
        public float mass { get; set; } = 1;
        public bool useGravity { get; set; } = true;
        public bool isKinematic { get; set; }
#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get => Velocity; set => Velocity = value; }
        public float linearDamping { get => Damping; set => Damping = value; }
        public float angularDamping { get; set; } = 0.05f;
#else
        public Vector3 velocity { get => Velocity; set => Velocity = value; }
        public float drag { get => Damping; set => Damping = value; }
        public float angularDrag { get; set; } = 0.05f;
#endif
#if UNITY_2022_1_OR_NEWER
        public float maxLinearVelocity { get => MaxSpeed; set => MaxSpeed = value; }
#endif

        public bool IsSleeping() => Asleep;
        public void AddForce(Vector3 force, ForceMode mode) => (pushed, Asleep) = (pushed + force / (mode == ForceMode.Force ? mass : 1), false);
        public void MovePosition(Vector3 position) => goal = position;
        public void MoveRotation(Quaternion rot) => rotation = rot;

        internal override void UpdateActivity() => Pose.Take(this);

        internal void Step(float step)
        {
            Vector3 pull = pushed;
            pushed = default;
            if (Asleep) return;
            if (isKinematic)
            {
                if (collisionDetectionMode is CollisionDetectionMode.Continuous or CollisionDetectionMode.ContinuousDynamic)
                    Debug.LogError("A kinematic body has only speculative continuous collision detection");
                Velocity = ((goal ?? position) - position) / step;
                Pose.Move(this, goal ?? position);
                goal = null;
                return;
            }
            Velocity += (useGravity ? Physics.gravity + pull : pull) * step;
            Velocity = Vector3.ClampMagnitude(Velocity * Mathf.Max(0, 1 - Damping * step), MaxSpeed);
            Pose.Move(this, position + Velocity * step);
        }
    }

    public enum RigidbodyType2D { Dynamic = 0, Kinematic = 1, Static = 2 }

    public sealed partial class Rigidbody2D : Component
    {
        internal PhysicsPose Pose;
        Vector2? goal;
        Vector2 pushed;
        internal Vector2 Velocity;
        internal bool Asleep;
        internal float Damping;

        public Vector2 position { get => Pose.Place; set => Pose.Jump(new Vector3(value.x, value.y, transform.position.z)); }
        public RigidbodyInterpolation2D interpolation { get; set; }
        public bool useAutoMass { get; set; }
        public float rotation { get => transform.eulerAngles.z; set => transform.rotation = Quaternion.Euler(0, 0, value); }
        public float angularVelocity { get; set; }
        public float mass { get; set; } = 1;
        public float gravityScale { get; set; } = 1;
        public bool simulated { get; set; } = true;
        public RigidbodyType2D bodyType { get; set; }
#if UNITY_6000_0_OR_NEWER
        public Vector2 linearVelocity { get => Velocity; set => Velocity = value; }
        public float linearDamping { get => Damping; set => Damping = value; }
        public float angularDamping { get; set; } = 0.05f;
#else
        public Vector2 velocity { get => Velocity; set => Velocity = value; }
        public float drag { get => Damping; set => Damping = value; }
        public float angularDrag { get; set; } = 0.05f;
#endif

        public bool IsSleeping() => Asleep;
        public void AddForce(Vector2 force, ForceMode2D mode) => (pushed, Asleep) = (pushed + force / mass, false);
        public void MovePosition(Vector2 position) => goal = position;
        public void MoveRotation(float angle) => rotation = angle;

        public Vector2 GetPointVelocity(Vector2 point) =>
            Velocity + new Vector2(position.y - point.y, point.x - position.x) * (angularVelocity * Mathf.Deg2Rad);

        internal override void UpdateActivity() => Pose.Take(this);

        internal void Step(float step)
        {
            Vector2 pull = pushed;
            pushed = default;
            if (Asleep || !simulated || bodyType == RigidbodyType2D.Static) return;
            if (goal is Vector2 place)
            {
                Pose.Move(this, new Vector3(place.x, place.y, Pose.Place.z));
                goal = null;
                return;
            }
            if (bodyType == RigidbodyType2D.Dynamic) Velocity = (Velocity + (Physics2D.gravity * gravityScale + pull) * step) / (1 + Damping * step);
            Velocity = Vector3.ClampMagnitude(Velocity, Physics2D.maxTranslationSpeed / step);
            Pose.Move(this, Pose.Place + (Vector3)Velocity * step);
            if (angularVelocity != 0) rotation += angularVelocity * step;
        }
    }

    public partial class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
        public Vector2 offset { get; set; }
        public Rigidbody2D attachedRigidbody => GetComponentInParent<Rigidbody2D>();
    }

    public sealed partial class PolygonCollider2D : Collider2D
    {
        readonly List<List<Vector2>> paths = new List<List<Vector2>> { new List<Vector2>() };
        int count = 1;

        public int pathCount
        {
            get => count;
            set
            {
                for (count = value; paths.Count < count;) paths.Add(new List<Vector2>());
            }
        }

        public Vector2[] GetPath(int index) => Path(index).ToArray();
        public void SetPath(int index, Vector2[] points) => Replace(index, points);
        public void SetPath(int index, List<Vector2> points) => Replace(index, points);

        List<Vector2> Path(int index) => index < count ? paths[index] : throw new ArgumentOutOfRangeException(nameof(index));

        void Replace(int index, IList<Vector2> points)
        {
            Path(index).Clear();
            for (int i = 0; i < points.Count; i++) paths[index].Add(points[i]);
        }
    }

    public partial class Physics
    {
        public static Vector3 gravity { get; set; } = new Vector3(0, -9.81f, 0);
        public static PhysicsScene defaultPhysicsScene => default;

        public static void SyncTransforms()
        {
            foreach (Object found in Stage.Objects)
                if (found is Rigidbody body && body) body.Pose.Sync(body);
                else if (found is Collider shape && shape) shape.Place = shape.transform.position;
        }
    }

    public partial class Physics2D
    {
        public static Vector2 gravity { get; set; } = new Vector2(0, -9.81f);
        public static float maxTranslationSpeed { get; set; } = 100;
        public static PhysicsScene2D defaultPhysicsScene => default;

        public static void SyncTransforms()
        {
            foreach (Object found in Stage.Objects)
                if (found is Rigidbody2D body && body) body.Pose.Sync(body);
                else if (found is Collider2D shape && shape) shape.Place = shape.transform.position;
        }
    }

    public partial struct PhysicsScene
    {
        internal int Number;

        public void Simulate(float step)
        {
            Physics.SyncTransforms();
            foreach (Object found in Stage.Objects)
                if (found is Rigidbody body && body && body.gameObject.activeInHierarchy && body.gameObject.scene.Number == Number) body.Step(step);
            Physics.SyncTransforms();
        }

        public static bool operator ==(PhysicsScene lhs, PhysicsScene rhs) => lhs.Number == rhs.Number;
        public static bool operator !=(PhysicsScene lhs, PhysicsScene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is PhysicsScene scene && this == scene;
        public override int GetHashCode() => Number;
    }

    public partial struct PhysicsScene2D
    {
        internal int Number;

        public bool Simulate(float step)
        {
            Physics2D.SyncTransforms();
            foreach (Object found in Stage.Objects)
                if (found is Rigidbody2D body && body && body.gameObject.activeInHierarchy && body.gameObject.scene.Number == Number) body.Step(step);
            Physics2D.SyncTransforms();
            return true;
        }

        public static bool operator ==(PhysicsScene2D lhs, PhysicsScene2D rhs) => lhs.Number == rhs.Number;
        public static bool operator !=(PhysicsScene2D lhs, PhysicsScene2D rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is PhysicsScene2D scene && this == scene;
        public override int GetHashCode() => Number;
    }

    public static class PhysicsSceneExtensions
    {
        public static PhysicsScene GetPhysicsScene(this Scene scene) => new PhysicsScene { Number = scene.Number };
    }

    public static class PhysicsSceneExtensions2D
    {
        public static PhysicsScene2D GetPhysicsScene2D(this Scene scene) => new PhysicsScene2D { Number = scene.Number };
    }
}
