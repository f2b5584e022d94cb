using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Where a thrower puts its marker.</summary>
    public enum MarkerPlace
    {
        /// <summary>Where the line ends and a grenade goes off, on a surface or in the air.</summary>
        End,
        /// <summary>On the first surface that is hit. The marker is hidden if there is none.</summary>
        FirstImpact,
    }

    /// <summary>
    /// Put it on the hand or the muzzle. It draws the throw's tapering line through the scene's colliders to the end of the fuse,
    /// and places a marker there. <see cref="Throw"/> launches a body along that line. It works in 3D, or in 2D if the projectile is a 2D body.
    /// </summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Thrower")]
    public sealed class Thrower : LineBehaviour
    {
        [Tooltip("What is thrown.")]
        public Projectile projectile = new Projectile();
        [Tooltip("The camera or head. It looks along its forward, or in 2D along its right. If empty, this object.")]
        public Transform head;
        [Tooltip("The player, whose colliders are ignored and through whom the forward line runs. If empty, the head.")]
        public Transform player;
        [Tooltip("Where the throw lands.")]
        public ThrowMode mode;
        [Min(0), Tooltip("The launch speed.")]
        public float speed = 15;
        [Tooltip("Adds the velocity of the body that carries this object.")]
        public bool inheritVelocity;
        [Range(-90, 90), Tooltip("Degrees added to the head's pitch.")]
        public float pitchBias = 30;
        [Range(-90, 90), Tooltip("The lowest pitch of a launch, in degrees.")]
        public float minPitch = -90;
        [Range(-90, 90), Tooltip("The highest pitch of a launch, in degrees.")]
        public float maxPitch = 90;
        [Range(0, 90), Tooltip("Degrees by which the launch may turn, to land straight ahead.")]
        public float maxTurn = 15;
        [Tooltip("Bolide moves the projectile in place of Unity's physics, so that it follows the line exactly. Its body is then kinematic.")]
        public bool followLine;

        [Header("Line"), Tooltip("The layers that the projectile hits.")]
        public LayerMask layers = Physics.DefaultRaycastLayers;
        [Range(0, 30), Tooltip("Seconds after which the line ends.")]
        public float fuseTime = 5;
        [Tooltip("Ends the line after Max Bounces, even if the fuse is not over.")]
        public bool limitBounces;
        [Range(0, 16), Tooltip("With Limit Bounces, the bounces to show. Use 0 for a grenade that goes off on impact.")]
        public int maxBounces = 2;
        [Range(0.001f, 0.1f), Tooltip("How far the line may stray from the flight.")]
        public float tolerance = 0.01f;
        [Min(0), Tooltip("The line's width at the hand.")]
        public float startWidth = 0.08f;
        [Min(0), Tooltip("The line's width at its end.")]
        public float endWidth = 0.02f;
        [Range(0, 1), Tooltip("Where the throw is chaotic, the line fades to this share of its opacity. With 1 it doesn't fade.")]
        public float unsureOpacity = 0.1f;
        [Tooltip("Placed on the line's last surface with its up along the normal, or upright in the air.")]
        public Transform marker;
        [Tooltip("Where the marker stands.")]
        public MarkerPlace markerPlace;

        [NonSerialized] readonly SceneSurfaces surfaces = new SceneSurfaces();
        [NonSerialized] ThrowFinder finder;
        [NonSerialized] FadingTail tail;
        [NonSerialized] Landing landing;
        [NonSerialized] ThrowContact[] contacts = new ThrowContact[16];
        [NonSerialized] int contactCount;

        /// <summary>The legs of the throw as it was last drawn, and whether the hand was blocked.</summary>
        [field: NonSerialized]
        public BouncePreview Preview { get; } = new BouncePreview();

        /// <summary>The throw as it was last drawn.</summary>
        public Landing Landing => landing;

        /// <summary>The ball's centre when the line ends. <see cref="BouncePreview.End"/> of the preview has the rest.</summary>
        public Vector3 EndPosition => Preview.End.Motion.Position.ToUnity();

        /// <summary>An estimate of how far from <see cref="EndPosition"/> a body that Unity moves may end. Draw a ring of this radius.</summary>
        public float Spread => Preview.End.Spread;

        /// <summary>Each place where the line meets a collider that it was not on, in order. They last until it is next drawn.</summary>
        public Span<ThrowContact> Contacts => contacts.AsSpan(0, contactCount);

        /// <summary>Whether the line was found by Unity's casts, as it is near a collider whose shape cannot be read.</summary>
        public bool UsesCasts => finder != null && finder.UsedCasts;

        /// <summary>False if the hand is inside or behind a wall, or a high arc would take too long.</summary>
        [field: NonSerialized]
        public bool CanThrow { get; private set; }

        /// <summary>Launches a copy of the projectile along the line as it is now, and returns it. Null if it cannot throw.</summary>
        public GameObject Throw() =>
            Refresh() && CanThrow ? projectile.Throw(transform, new BodyState(transform.position.ToNumerics(), landing.Velocity), surfaces, followLine) : null;

        /// <summary>
        /// Has every thrower read a collider's mesh again. Call it after you change the mesh in a way that keeps its bounds and its
        /// count of vertices. Throwers see all other changes by themselves.
        /// </summary>
        public static void MeshChanged(MeshCollider collider) => SharedScene.MarkChanged(collider);

        Transform Head => head != null ? head : transform;
        Transform Player => player != null ? player : Head;

        protected override bool RebuildsEveryFrame => true;

        protected override void Rebuild()
        {
            (surfaces.Projectile, surfaces.Layers, Preview.Tolerance) = (projectile, layers, tolerance);
            (surfaces.Ignored, surfaces.AlsoIgnored) = (Player, marker);
            Ball ball = projectile.Ball;
            if (limitBounces) ball.MaxBounces = Mathf.Max(maxBounces, 0);
            (CanThrow, contactCount) = (false, 0);
            try
            {
                finder ??= Own(new ThrowFinder(surfaces));
                CanThrow = finder.TryThrow(Preview, projectile.ModelFor(transform), Setup(), ball, fuseTime, out landing);
                if (contacts.Length < Preview.Contacts.Length) contacts = new ThrowContact[2 * Preview.Contacts.Length];
                foreach (BallContact contact in Preview.Contacts) contacts[contactCount++] = new ThrowContact(contact, finder.ColliderOf(contact.Surface));
            }
            finally
            {
                if (isActiveAndEnabled)
                {
                    DrawLine();
                    PlaceMarker(ball.Radius);
                }
            }
        }

        protected override void OnRelease()
        {
            base.OnRelease();
            (finder, tail) = (null, null);
            if (marker != null) marker.gameObject.SetActive(false);
        }

        ThrowSetup Setup()
        {
            Vector3 up = projectile.Up, hand = transform.position, eye = Head.position, feet = Player.position, look, ahead;
            if (projectile.Is2D)
            {
                // This follows a sprite that is mirrored by its scale.
                look = Head.TransformVector(Vector3.right);
                ahead = Vector3.Cross(up, Vector3.forward);
                ahead *= Mathf.Sign(Vector3.Dot(look, ahead));
                eye.z = feet.z = hand.z;
            }
            else
            {
                // Straight up or down the head's forward gives no heading, but its right does.
                look = Head.forward;
                ahead = Vector3.ProjectOnPlane(look, up);
                ahead = (ahead.sqrMagnitude > 1e-4f ? ahead : Vector3.Cross(Head.right, up)).normalized;
            }
            Vector3 carried = default;
            if (inheritVelocity) Carrier.TryVelocity(transform, out carried);
            return new ThrowSetup(mode)
            {
                Position = feet.ToNumerics(), Eye = eye.ToNumerics(), Forward = ahead.ToNumerics(), Up = up.ToNumerics(),
                Muzzle = UnityCalls.BodyState(hand, carried), Speed = speed, GroundHeight = Vector3.Dot(feet, up),
                Pitch = Mathf.Atan2(Vector3.Dot(look, up), Vector3.Dot(look, ahead)), PitchBias = pitchBias * Mathf.Deg2Rad,
                MinPitch = minPitch * Mathf.Deg2Rad, MaxPitch = maxPitch * Mathf.Deg2Rad, MaxTurn = maxTurn * Mathf.Deg2Rad,
            };
        }

        void DrawLine()
        {
            bool fades = CanThrow && unsureOpacity < 1 && Preview.End.SureTime < Preview.End.Time;
            Span<Vector3> points = CanThrow ? Preview.Points(Sampling.ByTolerance(tolerance)).AsUnity() : default;
            float sure = Preview.End.SureDistance, length = fades ? Length(points) : 0;
            fades &= sure < length;

            Vector3 cut = default;
            int count = fades ? Cut(points, sure, out cut) + 1 : points.Length;
            Span<Vector3> shown = Positions(count);
            points.Slice(0, count).CopyTo(shown);
            if (fades) shown[count - 1] = points[count - 2] = cut;
            Show(count, worldSpace: true);
            LineRenderer line = Line;
            (line.widthMultiplier, line.startWidth, line.endWidth) = (1, startWidth, fades ? Mathf.Lerp(startWidth, endWidth, sure / length) : endWidth);
            if (fades) (tail ??= Own(new FadingTail())).Show(line, points.Slice(count - 2), endWidth, unsureOpacity);
            else tail?.Hide();
        }

        internal static float Length(Span<Vector3> points)
        {
            float length = 0;
            for (int i = 1; i < points.Length; i++) length += Vector3.Distance(points[i - 1], points[i]);
            return length;
        }

        /// <summary>Finds the place at a distance along two or more points, and returns the index of the point after it.</summary>
        static int Cut(Span<Vector3> points, float distance, out Vector3 place)
        {
            int after = 1;
            for (; after < points.Length - 1 && distance > Vector3.Distance(points[after - 1], points[after]); after++)
                distance -= Vector3.Distance(points[after - 1], points[after]);
            place = Vector3.MoveTowards(points[after - 1], points[after], distance);
            return after;
        }

        void PlaceMarker(float radius)
        {
            if (marker == null) return;
            bool atEnd = markerPlace == MarkerPlace.End, shown = CanThrow && (atEnd || contactCount > 0);
            if (marker.gameObject.activeSelf != shown) ShowMarker(shown);
            if (!shown) return;
            (Vector3 center, Vector3 normal) = atEnd ? (EndPosition, Preview.End.Normal.ToUnity()) : (contacts[0].Position, contacts[0].Normal);
            // A little off the surface, so that a flat marker doesn't flicker. In the air there is no normal.
            marker.SetPositionAndRotation(center - normal * (0.9f * radius), Quaternion.FromToRotation(Vector3.up, normal == Vector3.zero ? projectile.Up : normal));
        }

        void ShowMarker(bool shown)
        {
            marker.gameObject.SetActive(shown);
            // Colliders forget what they ignore when they are deactivated.
            foreach (Launched copy in Launched.Enabled)
                if (copy.Source == projectile) Projectile.PassThrough(copy.transform, marker);
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.yellow;
            float radius = projectile.Ball.Radius;
            foreach (ThrowContact contact in Contacts) Gizmos.DrawWireSphere(contact.Position, radius);
            if (CanThrow) Gizmos.DrawWireSphere(EndPosition, radius + Spread);
        }
    }
}
