using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Goes with each launched copy of a projectile, to add its forces in each step, report its hits and move it with a floating origin.</summary>
    // After the game's scripts, which may change its velocity, and after Flown, which reads its age.
    [DefaultExecutionOrder(900), AddComponentMenu("")]
    sealed class Launched : MonoBehaviour
    {
        internal static readonly List<Launched> Enabled = new List<Launched>();

        [NonSerialized] internal Projectile Source;

        [NonSerialized] readonly List<GravitySource> sources = new List<GravitySource>();
        [NonSerialized] PhysicsModel physics;
        [NonSerialized] Rigidbody solid;
        [NonSerialized] Rigidbody2D flat;
        // Seconds of steps since the launch.
        [NonSerialized] double age;
        // The velocity at which it got its first step's force, while that step may not have been taken.
        [NonSerialized] Vector3? pushedEarly;

        BodyState State => solid != null ? solid.ToBodyState() : flat.ToBodyState();

        /// <summary>The model of the rest of its flight, with the thrust and the spin that are left.</summary>
        internal PhysicsModel ModelFromNow
        {
            get
            {
                PhysicsModel rest = physics;
                FlightForces.SetWells(ref rest, sources, transform.position);
                rest.Spin *= Mathf.Exp(-rest.SpinDamping * (float)age);
                if (rest.ThrustTime > 0) (rest.Thrust, rest.ThrustTime) = (float)age < rest.ThrustTime ? (rest.Thrust, rest.ThrustTime - (float)age) : (0, 0);
                return rest;
            }
        }

        internal void Begin(Projectile source, Transform launcher)
        {
            Source = source;
            if (source.Is2D) flat = GetComponent<Rigidbody2D>();
            else solid = GetComponent<Rigidbody>();
            physics = source.forces.AddTo(source.BodyModel, launcher.position, launcher, sources);
            // A copy that is made in a FixedUpdate may be stepped before it gets one of its own.
            if (!Time.inFixedTimeStep || !physics.HasForces) return;
            pushedEarly = State.Velocity.ToUnity();
            Push();
        }

        // Bolide's own flight takes over from the launch.
        internal void ForgetPush() => (age, pushedEarly) = (0, null);

        void FixedUpdate()
        {
            if (!physics.HasForces || (solid == null && flat == null)) return;
            bool pushed = pushedEarly is Vector3 velocity && velocity.Equals(State.Velocity.ToUnity());
            pushedEarly = null;
            if (!pushed) Push();
        }

        void Push()
        {
            float time = (float)age;
            age += Time.fixedDeltaTime;
            if (solid != null ? solid.isKinematic || solid.IsSleeping() : flat.bodyType != RigidbodyType2D.Dynamic || flat.IsSleeping()) return;
            (PhysicsModel now, BodyState state) = (physics, State);
            now.TimeStep = Time.fixedDeltaTime;
            FlightForces.SetWells(ref now, sources, state.Position.ToUnity());
            Vector3 acceleration = now.Acceleration(state, time).ToUnity();
            if (solid != null) solid.AddForce(acceleration, ForceMode.Acceleration);
            else flat.AddForce((Vector2)acceleration * flat.mass, ForceMode2D.Force);
        }

        void OnEnable()
        {
            Enabled.Add(this);
            OriginShift.Residents.Add(transform);
        }

        void OnDisable()
        {
            Enabled.Remove(this);
            OriginShift.Residents.Remove(transform);
        }

        // A flown copy reports its own hits.
        Projectile Listener => TryGetComponent(out Flown flown) && flown.IsFlying ? null : Source;

        void OnCollisionEnter(Collision hit) =>
            Listener?.onHit.Invoke(gameObject, hit.collider.gameObject, hit.contactCount > 0 ? hit.GetContact(0).point : transform.position);

        void OnCollisionEnter2D(Collision2D hit) =>
            Listener?.onHit.Invoke(gameObject, hit.collider.gameObject, hit.contactCount > 0 ? (Vector3)hit.GetContact(0).point : transform.position);
    }
}
