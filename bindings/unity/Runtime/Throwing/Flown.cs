using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Moves a launched copy by the library's own steps, as a kinematic body. Once this is disabled, Unity's physics has it.</summary>
    [AddComponentMenu("")]
    sealed class Flown : MonoBehaviour
    {
        [NonSerialized] BallBody flight;
        [NonSerialized] ColliderView view;
        [NonSerialized] Projectile source;
        [NonSerialized] Rigidbody solid;
        [NonSerialized] Rigidbody2D flat;
        [NonSerialized] CollisionDetectionMode detection;
        [NonSerialized] PhysicsModel physics;
        [NonSerialized] Ball ball;
        [NonSerialized] BodyStep last;
        [NonSerialized] Vector3 before, sentTo;
        [NonSerialized] Component touched;
        // Seconds by which the game is ahead of the flight. It stays 0 unless the game changes its time step.
        [NonSerialized] double owed;
        [NonSerialized] bool wasMoved;

        public bool IsFlying => flight != null;

        bool IsKinematic => solid != null ? solid.isKinematic : flat != null && flat.bodyType == RigidbodyType2D.Kinematic;

        /// <summary>Takes over a copy that was just launched. It meets the colliders that count for <paramref name="line"/>.</summary>
        public void Launch(SceneSurfaces line, BodyState launch)
        {
            source = line.Projectile;
            if (source.Is2D) flat = GetComponent<Rigidbody2D>();
            else solid = GetComponent<Rigidbody>();
            view = new ColliderView(line.ForCopy(new Projectile { body = solid, body2D = flat }));
            (ball, flight) = (view.Limit(source.Ball), new BallBody());
            GetComponent<Launched>().ForgetPush();
            if (solid != null)
            {
                // The other continuous modes are refused for a kinematic body.
                detection = solid.collisionDetectionMode;
                if (detection != CollisionDetectionMode.Discrete) solid.collisionDetectionMode = CollisionDetectionMode.ContinuousSpeculative;
                solid.isKinematic = true;
            }
            else
            {
                flat.bodyType = RigidbodyType2D.Kinematic;
                flat.SetVelocity(default);
            }
            last.Motion = launch;
            Restart(launch.Position.ToUnity());
        }

        void FixedUpdate()
        {
            if (IsFlying && IsKinematic) Fly();
            else enabled = false;
        }

        void OnDisable()
        {
            if (!IsFlying) return;
            flight.Dispose();
            view.Dispose();
            (flight, view) = (null, null);
            // A game that has made the body dynamic has also given it a velocity.
            if (IsKinematic) Release(last.Motion.Velocity.ToUnity(), last.Spin.ToUnity());
            if (solid != null) solid.collisionDetectionMode = detection;
        }

        void Release(Vector3 velocity, Vector3 spin)
        {
            if (solid != null)
            {
                (solid.isKinematic, solid.angularVelocity) = (false, spin);
                solid.SetVelocity(velocity);
                return;
            }
            (flat.bodyType, flat.angularVelocity) = (RigidbodyType2D.Dynamic, spin.z * Mathf.Rad2Deg);
            flat.SetVelocity(velocity);
        }

        void Restart(Vector3 position)
        {
            (before, sentTo, owed, last.Motion.Position) = (position, position, 0, position.ToNumerics());
            physics = GetComponent<Launched>().ModelFromNow;
            flight.Launch(physics, ball, last.Motion, last.Spin);
        }

        void Fly()
        {
            // A floating origin or the game has moved it.
            Vector3 found = Carrier.Position(transform);
            wasMoved = Vector3.Distance(found, sentTo) > 0.01f + 1e-6f * found.magnitude;
            if (wasMoved) Restart(found);
            for (owed += Time.fixedDeltaTime; owed > 0; owed -= physics.TimeStep)
            {
                if (!Step()) enabled = false;
                // A listener may have taken it over, too.
                if (!IsFlying || !IsKinematic) return;
            }
            sentTo = Vector3.Lerp(last.Motion.Position.ToUnity(), before, (float)(-owed / physics.TimeStep));
            Vector3 turn = last.Spin.ToUnity() * (Time.fixedDeltaTime * Mathf.Rad2Deg);
            if (solid != null)
            {
                solid.MovePosition(sentTo);
                if (turn != Vector3.zero) solid.MoveRotation((Quaternion.AngleAxis(turn.magnitude, turn) * solid.rotation).normalized);
                return;
            }
            flat.MovePosition(sentTo);
            flat.MoveRotation(flat.rotation + turn.z);
        }

        /// <summary>False if the ball is near a collider that cannot be copied, or was put inside one.</summary>
        bool Step()
        {
            before = last.Motion.Position.ToUnity();
            float pull = physics.Gravity.Length() + physics.Acceleration(last.Motion, 0).Length();
            float speed = last.Motion.Velocity.Length() + last.Spin.Length() * ball.Radius + pull * physics.TimeStep;
            view.Begin();
            view.Cover(new Region(before).Grown(ThrowFinder.Reach(ball) + 2 * speed * physics.TimeStep));
            if (!view.IsComplete || !flight.TryStep(view.Scene(), out BodyStep step)) return false;
            last = step;
            if (!step.HasContact) return true;

            // After a restart, the surface that the ball was on all along is new to it.
            Component hit = view.ColliderOf(step.Contact.Surface);
            bool isNew = !wasMoved || hit != touched;
            touched = hit;
            if (isNew && hit != null) source.onHit.Invoke(gameObject, hit.gameObject, (step.Contact.Position - step.Contact.Normal * ball.Radius).ToUnity());
            return true;
        }
    }
}
