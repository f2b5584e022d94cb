using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Where a turret's target will go: along its follower's path, or on its body's flight. With neither, the aim alone says.</summary>
    sealed class TargetRoute : IDisposable
    {
        readonly Projectile body = new Projectile();
        readonly BouncePreview flight = new BouncePreview();
        SceneSurfaces rules;
        ThrowFinder finder;
        // The follower's path in the world, and what it was made from.
        CurvePath path;
        (PathCurve Curve, int Version, Matrix4x4 Space) copied;
        (PathWrap Wrap, double Distance, float Speed)? onPath;
        bool inFlight;

        public bool IsKnown => onPath.HasValue || inFlight;

        /// <summary>From the follower or the body to the target, which may be a child of it.</summary>
        public Vector3 Offset { get; private set; }

        public void Forget() => (onPath, inFlight) = (null, false);

        public void FollowPath(Transform target)
        {
            PathFollower follower = Above<PathFollower>(target);
            if (follower == null || !follower.isActiveAndEnabled || follower.MovedAt == null || follower.path == null || follower.path.Path == null) return;
            PathCurve curve = follower.path;
            Matrix4x4 space = PathSpace.Between(curve.transform, null);
            if (!ReferenceEquals(curve, copied.Curve) || curve.Version != copied.Version || !space.Equals(copied.Space))
            {
                copied = default;
                (path ??= new CurvePath()).CopyFrom(curve.Path);
                PathSpace.Move(path, curve.transform, null);
                copied = (curve, curve.Version, space);
            }
            // A shot starts at the time of the last step.
            double distance = follower.distance - follower.speed * (follower.MovedAt.Value - Time.fixedTimeAsDouble), length = curve.Path.Length();
            double scale = length > 0 ? path.Length() / length : 1;
            (onPath, Offset) = ((follower.wrap, distance * scale, (float)(follower.speed * scale)), target.position - follower.transform.position);
        }

        /// <summary>Takes the target's body as a ball, among the colliders that count for <paramref name="shots"/>, and through those shots.</summary>
        public void FollowFlight(Transform target, SceneSurfaces shots, float seconds)
        {
            (body.body, body.body2D) = (Above<Rigidbody>(target), Above<Rigidbody2D>(target));
            bool flies = body.Is2D ? body.body2D.bodyType == RigidbodyType2D.Dynamic : body.body != null && !body.body.isKinematic;
            if (!flies) return;
            Transform carrier = body.Is2D ? body.body2D.transform : body.body.transform;
            rules ??= shots.ForCopy(body);
            (rules.Layers, rules.Ignored, rules.AlsoIgnored) = (shots.Layers, carrier, null);
            flight.Spin = (body.Is2D ? Vector3.forward * (body.body2D.angularVelocity * Mathf.Deg2Rad) : body.body.angularVelocity).ToNumerics();
            PhysicsModel physics = carrier.TryGetComponent(out Launched launched) ? launched.ModelFromNow : body.BodyModel;
            BodyState state = body.Is2D ? body.body2D.ToBodyState() : body.body.ToBodyState();
            inFlight = (finder ??= new ThrowFinder(rules)).TryTrace(flight, physics, state, body.Ball, seconds);
            Offset = target.position - carrier.position;
        }

        public bool TryAim(Aim aim, PhysicsModel physics, SurfaceScene scene, ShotOptions options, out Shot shot, out ShotReport report)
        {
            if (!IsKnown) return aim.TryClear(physics, scene, options, out shot, out report);
            Vector3 offset = Offset;
            // In 2D, the shot stays at the muzzle's depth.
            if (physics.Engine == PhysicsEngine.Box2D2) offset.z = aim.Muzzle.Position.Z - (inFlight ? flight[0].Launch.Position : path.PointAt(0)).Z;
            (aim.Target, aim.TargetAcceleration) = (UnityCalls.BodyState(offset, default), default);
            if (inFlight) return aim.TryAtFlight(physics, scene, options, flight, 0, out shot, out report);
            return aim.TryAtPath(physics, scene, options, path, onPath.Value.Wrap, onPath.Value.Distance, onPath.Value.Speed, out shot, out report);
        }

        public void Dispose()
        {
            finder?.Dispose();
            path?.Dispose();
        }

        // Unlike GetComponentInParent, this makes no garbage in the editor when it finds nothing.
        static T Above<T>(Transform child) where T : Component
        {
            for (; child != null; child = child.parent)
                if (child.TryGetComponent(out T found)) return found;
            return null;
        }
    }
}
