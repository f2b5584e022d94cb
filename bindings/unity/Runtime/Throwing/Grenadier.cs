using System;
using UnityEngine;
using UnityEngine.Events;

namespace Bolide
{
    /// <summary>
    /// Put it on an enemy's hand. It throws grenades that bounce or roll to a place behind cover, and are there when their fuse ends.
    /// It tries a few throws in each frame until one is near enough.
    /// </summary>
    [DefaultExecutionOrder(800), DisallowMultipleComponent, AddComponentMenu("Bolide/Grenadier")]
    public sealed class Grenadier : BolideBehaviour
    {
        [Tooltip("What is thrown.")]
        public Projectile projectile = new Projectile();
        [Tooltip("Grenades are thrown to where this is. They pass through its colliders, and those of the body that carries it.")]
        public Transform target;
        [Tooltip("Grenades pass through the colliders on and under this. If empty, this object.")]
        public Transform owner;
        [Min(0.01f), Tooltip("The hardest throw.")]
        public float maxSpeed = 15;
        [Range(0.1f, 30), Tooltip("Seconds from the throw until your grenade goes off.")]
        public float fuseTime = 3;
        [Min(0), Tooltip("The search ends at a throw that goes off this near to the target.")]
        public float nearEnough = 0.5f;
        [Min(0), Tooltip("If the best throw goes off farther away than this, or behind cover, nothing is thrown.")]
        public float blastRadius = 3;
        [Min(0), Tooltip("Seconds from one search's end to the next one's start, or 0 to throw only when ThrowAt is called.")]
        public float reloadTime = 4;
        [Tooltip("Bolide moves the grenade in place of Unity's physics, so that it goes off just where it was meant to.")]
        public bool followLine;

        [Header("Search"), Tooltip("The layers that the grenade hits.")]
        public LayerMask layers = Physics.DefaultRaycastLayers;
        [Min(0), Tooltip("The search bounces throws off the colliders this near to the way from the hand to the target.")]
        public float margin = 6;
        [Min(1), Tooltip("Throws to try in each frame.")]
        public int throwsPerFrame = 20;
        [Range(1, 10000), Tooltip("A search ends after this many throws.")]
        public int maxThrows = 1000;
        [Tooltip("Chooses the throws that the next search tries. Each search adds 1.")]
        public long seed = 1;
        [Tooltip("Called with each grenade that is thrown, and the place where it should go off.")]
        public UnityEvent<GameObject, Vector3> onThrow = new UnityEvent<GameObject, Vector3>();
        [Tooltip("Called with the place when a search has found no throw to it.")]
        public UnityEvent<Vector3> onNoThrow = new UnityEvent<Vector3>();

        [NonSerialized] readonly SceneSurfaces surfaces = new SceneSurfaces();
        [NonSerialized] GrenadeSearch search;
        [NonSerialized] ColliderView view;
        [NonSerialized] ThrowFinder finder;
        [NonSerialized] Vector3 place;
        [NonSerialized] Region region;
        [NonSerialized] GrenadeThrow best;
        [NonSerialized] bool started, ended;
        [NonSerialized] double loadedAt;

        /// <summary>True from <see cref="ThrowAt"/> until the grenade is thrown or the search has failed.</summary>
        [field: NonSerialized]
        public bool IsSearching { get; private set; }

        /// <summary>The best throw of the present search, or of the last.</summary>
        public GrenadeThrow Best => best;

        /// <summary>The line of the last throw that was checked against the colliders.</summary>
        [field: NonSerialized]
        public BouncePreview Preview { get; } = new BouncePreview();

        /// <summary>Starts a search, in place of any other. One of the two events is raised when it ends, in this frame or a later one.</summary>
        public void ThrowAt(Vector3 worldPlace) => (place, IsSearching, started) = (worldPlace, true, false);

        /// <summary>Ends the search with no throw and no event.</summary>
        public void Cancel() => IsSearching = false;

        protected override void LateUpdate()
        {
            if (Time.deltaTime <= 0) return;
            if (!IsSearching && target != null && reloadTime > 0 && Time.timeAsDouble >= loadedAt) ThrowAt(Carrier.Position(target));
            if (!IsSearching) return;
            ended = false;
            bool worked = Refresh();
            if (worked && !ended) return;
            (IsSearching, loadedAt) = (false, Time.timeAsDouble + reloadTime);
            GameObject grenade = worked && IsWorthIt() ? projectile.Throw(transform, Preview[0].Launch, surfaces, followLine) : null;
            if (grenade != null) onThrow.Invoke(grenade, Preview.End.Motion.Position.ToUnity());
            else onNoThrow.Invoke(place);
        }

        // One frame's share of the search.
        protected override void Rebuild()
        {
            if (!IsSearching) return;
            (surfaces.Projectile, surfaces.Layers) = (projectile, layers);
            (surfaces.Ignored, surfaces.AlsoIgnored) = (owner != null ? owner : transform, target != null ? Carrier.Root(target) : null);
            (view, search) = (view ?? Own(new ColliderView(surfaces)), search ?? Own(new GrenadeSearch()));
            if (!started) Begin();
            view.Begin();
            view.Cover(region);
            if (!search.TryRun(view.Scene(), throwsPerFrame, out best)) (ended, best) = (true, default);
            else if (ended = best.IsDone)
            {
                // The hand or a collider may have moved since the search began, and it saw only the colliders near its way.
                BodyState launch = UnityCalls.BodyState(Carrier.Position(transform), best.Velocity.ToUnity());
                (finder ??= Own(new ThrowFinder(surfaces))).TryTrace(Preview, projectile.ModelFor(transform), launch, projectile.Ball, fuseTime);
            }
        }

        void Begin()
        {
            (Vector3 hand, PhysicsModel physics) = (Carrier.Position(transform), projectile.ModelFor(transform));
            if (projectile.Is2D) place.z = hand.z;
            var options = new GrenadeOptions(maxSpeed, fuseTime)
            {
                NearEnough = nearEnough, MaxThrows = maxThrows, Seed = unchecked((ulong)seed++), PlaneNormal = projectile.Is2D ? System.Numerics.Vector3.UnitZ : default,
            };
            search.Start(physics, view.Limit(projectile.Ball), new Aim(hand.ToNumerics(), place.ToNumerics()), options);
            // As high as a throw can go, for roofs.
            float rise = Mathf.Min(maxSpeed / (2 * physics.Gravity.Length()), fuseTime) * maxSpeed;
            (region, started) = (new Region(hand).With(place).With(hand + projectile.Up * rise).Grown(margin), true);
        }

        bool IsWorthIt() => best.IsDone && !best.IsCovered && Preview.LegCount > 0 && Vector3.Distance(Preview.End.Motion.Position.ToUnity(), place) <= blastRadius;

        protected override void OnEnable()
        {
            base.OnEnable();
            OriginShift.Residents.Add(transform);
            OriginShift.Done += Shifted;
        }

        protected override void OnDisable()
        {
            OriginShift.Done -= Shifted;
            OriginShift.Residents.Remove(transform);
            base.OnDisable();
        }

        protected override void OnRelease() => (search, view, finder, IsSearching) = (null, null, null, false);

        void Shifted(Transform field, Vector3 shift)
        {
            if (IsSearching && OriginShift.InOneWorld(field, transform)) ThrowAt(place + shift);
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.yellow;
            if (target != null) Gizmos.DrawWireSphere(target.position, blastRadius);
            Span<Vector3> points = Preview.Points(Sampling.ByTolerance(0.02f)).AsUnity();
            for (int i = 1; i < points.Length; i++) Gizmos.DrawLine(points[i - 1], points[i]);
        }
    }
}
