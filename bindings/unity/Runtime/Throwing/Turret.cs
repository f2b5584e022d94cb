using System;
using System.Collections;
using UnityEngine;

namespace Bolide
{
    /// <summary>How a <see cref="Turret"/> expects its target to move on.</summary>
    public enum TargetLead
    {
        /// <summary>It keeps its velocity.</summary>
        Velocity,
        /// <summary>It keeps its acceleration, which is measured over about a tenth of a second.</summary>
        Acceleration,
        /// <summary>Its dynamic body falls and bounces as a ball does. With no such body, it keeps its velocity.</summary>
        Flight,
        /// <summary>Its PathFollower goes on at the same speed. With none, it keeps its velocity.</summary>
        Path,
    }

    /// <summary>
    /// Put it on a barrel's pivot. It turns the barrel, which is its forward or in 2D its right, so that a shot meets the target.
    /// It aims late in each frame, after scripts have moved the target.
    /// </summary>
    [DefaultExecutionOrder(800), DisallowMultipleComponent, AddComponentMenu("Bolide/Turret")]
    public sealed class Turret : BolideBehaviour
    {
        const float OnTargetDegrees = 0.5f;

        static readonly WaitForFixedUpdate Step = new WaitForFixedUpdate();

        [Tooltip("What is fired.")]
        public Projectile projectile = new Projectile();
        [Tooltip("What to hit. Its velocity is its dynamic body's, or else is measured.")]
        public Transform target;
        [Tooltip("How the target is expected to move on.")]
        public TargetLead lead = TargetLead.Velocity;
        [Tooltip("Shots pass through the colliders on and under this. If empty, this object.")]
        public Transform owner;
        [Min(0.01f), Tooltip("The launch speed.")]
        public float speed = 30;
        [Tooltip("Lobs the shot, like a mortar, if the goal is Quickest. If the lob takes over Max Time, it does not fire.")]
        public bool highArc;
        [Tooltip("Adds the velocity of the body that carries this object.")]
        public bool inheritVelocity = true;
        [Min(0), Tooltip("From the pivot to where shots start.")]
        public float barrelLength;
        [Min(0), Tooltip("Degrees a second, or 0 to turn at once.")]
        public float turnSpeed;
        [Min(0.01f), Tooltip("The longest flight to consider, in seconds.")]
        public float maxTime = 10;
        [Min(0), Tooltip("Seconds between shots while on target, or 0 to fire only when Fire is called.")]
        public float reloadTime = 1;
        [Min(0), Tooltip("Each shot passes a random point within this radius of the target. With 0, every shot hits.")]
        public float spread;
        [Tooltip("The seed of the next shot's spread. Each shot adds 1.")]
        public long seed = 1;

        [Header("Choice of shot"), Tooltip("Fires only shots that touch no collider before the target.")]
        public bool avoidObstacles;
        [Tooltip("The layers of the obstacles, and of what a target in flight bounces off.")]
        public LayerMask layers = Physics.DefaultRaycastLayers;
        [Min(0), Tooltip("This near to the target, a shot may touch things, such as the ground under it.")]
        public float targetRadius = 0.5f;
        [Tooltip("Which of the shots that hit to fire. For an arrival angle or time, the speed varies.")]
        public ShotGoal goal = ShotGoal.Quickest;
        [Tooltip("Shots may be slower than Speed, which gives many more ways past an obstacle.")]
        public bool varySpeed;
        [Min(0), Tooltip("For Clearest: the room round the shot that is enough.")]
        public float clearance = 1;
        [Range(-90, 90), Tooltip("For Arrival Angle: degrees below the horizontal.")]
        public float arrivalAngle = 45;
        [Min(0.01f), Tooltip("For Arrival Time: seconds from the launch.")]
        public float arrivalTime = 2;

        [NonSerialized] readonly TargetMotion motion = new TargetMotion();
        [NonSerialized] Vector3 muzzle, barrel;
        [NonSerialized] double loadedAt;
        [NonSerialized] readonly SceneSurfaces surfaces = new SceneSurfaces();
        [NonSerialized] TargetRoute route;
        [NonSerialized] ShotFinder finder;
        [NonSerialized] Aim aim;
        [NonSerialized] Shot shot;
        [NonSerialized] ShotReport report;

        /// <summary>Whether there is a shot that hits. If there isn't, the barrel follows the closest attempt.</summary>
        [field: NonSerialized]
        public bool InReach { get; private set; }

        /// <summary>The shot that the barrel turns to.</summary>
        public Shot Shot => shot;

        /// <summary>Why there is no shot, and where something is in the way.</summary>
        public ShotReport Report => report;

        /// <summary>The Collider or Collider2D that is in the way, or null.</summary>
        [field: NonSerialized]
        public Component Obstacle { get; private set; }

        /// <summary>Whether the target is within reach and the barrel has caught up with it.</summary>
        public bool OnTarget => InReach && Vector3.Angle(projectile.Is2D ? transform.right : transform.forward, barrel) <= OnTargetDegrees;

        /// <summary>Fires the shot, with its spread, and returns the projectile. Null unless <see cref="OnTarget"/>.</summary>
        public GameObject Fire()
        {
            if (!Refresh() || !OnTarget) return null;
            // Reloading starts when the shot was due, so that the rate of fire does not depend on the frame rate.
            double now = Time.timeAsDouble;
            loadedAt = (loadedAt <= now && now - loadedAt <= Time.deltaTime ? loadedAt : now) + reloadTime;
            BodyState launch = aim.Launch(spread > 0 && TrySpread(out Shot miss) ? miss : shot);
            return projectile.Launch(launch.Position.ToUnity(), launch.Velocity.ToUnity(), Owner, transform);
        }

        Transform Owner => owner != null ? owner : transform;

        protected override bool RebuildsEveryFrame => true;

        protected override void LateUpdate()
        {
            motion.AfterFrame(target);
            base.LateUpdate();
            if (turnSpeed > 0) Turn(turnSpeed * Time.deltaTime);
            if (reloadTime > 0 && Time.deltaTime > 0 && Time.timeAsDouble >= loadedAt && OnTarget) Fire();
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            OriginShift.Residents.Add(transform);
            OriginShift.Done += Shifted;
            StartCoroutine(WatchSteps());
        }

        protected override void OnDisable()
        {
            StopAllCoroutines();
            OriginShift.Done -= Shifted;
            OriginShift.Residents.Remove(transform);
            base.OnDisable();
        }

        protected override void OnRelease()
        {
            motion.Forget();
            (InReach, route, finder) = (false, null, null);
        }

        protected override void Rebuild()
        {
            Vector3 pivot = Carrier.Position(transform), carried = default;
            (InReach, barrel, muzzle, report, Obstacle) = (false, default, pivot, default, null);
            Vector3 position, velocity, pull = default;
            if (target == null) return;
            if (!(lead == TargetLead.Acceleration ? motion.TryState(target, out position, out velocity, out pull) : motion.TryState(target, out position, out velocity))) return;
            if (inheritVelocity) Carrier.TryVelocity(transform, out carried);
            if (projectile.Is2D) (position.z, velocity.z, pull.z, carried.z) = (pivot.z, 0, 0, 0);
            aim = new Aim(UnityCalls.BodyState(pivot, carried), UnityCalls.BodyState(position, velocity))
            {
                MaxTime = maxTime, TargetAcceleration = pull.ToNumerics(), BarrelLength = barrelLength,
            };
            if (!TrySolve(projectile.ModelFor(transform))) return;
            (barrel, muzzle) = ((shot.Velocity.ToUnity() - carried).normalized, aim.Launch(shot).Position.ToUnity());
            if (turnSpeed <= 0) Turn(180);
        }

        /// <summary>False if there is not even an attempt for the barrel to follow.</summary>
        bool TrySolve(PhysicsModel physics)
        {
            (surfaces.Projectile, surfaces.Layers, surfaces.Ignored, surfaces.AlsoIgnored) = (projectile, layers, Owner, Carrier.Root(target));
            (route ??= Own(new TargetRoute())).Forget();
            if (lead == TargetLead.Path) route.FollowPath(target);
            if (lead == TargetLead.Flight) route.FollowFlight(target, surfaces, maxTime);

            ShotGoal wanted = Wanted;
            bool plain = !avoidObstacles && !route.IsKnown && !varySpeed && wanted <= ShotGoal.HighArc;
            if (!plain && (InReach = TryClear(physics))) return true;
            bool found = aim.TryAtSpeed(physics, speed, out shot, AimFlags.Closest | (wanted == ShotGoal.HighArc ? AimFlags.HighArc : AimFlags.None));
            if (!plain) return found;
            InReach = found && shot.Hits;
            if (!InReach) report.Reason = found || wanted != ShotGoal.HighArc ? ShotReason.OutOfReach : ShotReason.TooLong;
            return found;
        }

        ShotGoal Wanted => highArc && goal == ShotGoal.Quickest ? ShotGoal.HighArc : goal;

        ShotOptions Options(Ball ball) => new ShotOptions(speed, ball.Radius)
        {
            Goal = Wanted, FixedSpeed = !varySpeed && Wanted != ShotGoal.ArrivalAngle && Wanted != ShotGoal.ArrivalTime,
            TargetRadius = targetRadius, Clearance = clearance, ArrivalAngle = arrivalAngle.ToRadians(), ArrivalTime = arrivalTime,
        };

        bool TrySpread(out Shot miss)
        {
            System.Numerics.Vector3? plane = projectile.Is2D ? System.Numerics.Vector3.UnitZ : (System.Numerics.Vector3?)null;
            (PhysicsModel physics, Ball ball, ulong next) = (projectile.ModelFor(transform), projectile.Ball, unchecked((ulong)seed++));
            return avoidObstacles && finder != null
                ? finder.TrySpread(aim, physics, Options(ball), ball, shot, spread, next, plane, out miss)
                : aim.TrySpread(physics, shot, spread, next, out miss, plane);
        }

        bool TryClear(PhysicsModel physics)
        {
            Ball ball = projectile.Ball;
            ShotOptions options = Options(ball);
            if (!avoidObstacles) return route.TryAim(aim, physics, null, options, out shot, out report);
            bool found = (finder ??= Own(new ShotFinder(surfaces))).TryAim(route, aim, physics, options, ball, out shot, out report);
            Obstacle = finder.Obstacle;
            return found;
        }

        // No message comes after physics has moved its bodies, but a coroutine goes on there.
        IEnumerator WatchSteps()
        {
            while (true)
            {
                yield return Step;
                motion.AfterStep(target);
            }
        }

        void Shifted(Transform field, Vector3 shift) => motion.SkipMove();

        void Turn(float degrees)
        {
            if (barrel == Vector3.zero) return;
            Quaternion goal = projectile.Is2D ? Quaternion.Euler(0, 0, Mathf.Atan2(barrel.y, barrel.x) * Mathf.Rad2Deg) : Quaternion.LookRotation(barrel, projectile.Up);
            transform.rotation = Quaternion.RotateTowards(transform.rotation, goal, degrees);
        }

        void OnDrawGizmosSelected()
        {
            if (barrel == Vector3.zero) return;
            Gizmos.color = InReach ? Color.green : Color.red;
            Gizmos.DrawRay(muzzle, barrel);
            if (Obstacle != null) Gizmos.DrawRay(report.Position.ToUnity(), report.Normal.ToUnity());
            Gizmos.DrawWireSphere(shot.Impact.ToUnity(), 0.25f);
        }
    }
}
