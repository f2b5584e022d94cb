using UnityEngine;

namespace Bolide
{
    /// <summary>Moves this object along a path at constant speed.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Path Follower")]
    public sealed class PathFollower : BolideBehaviour
    {
        [Tooltip("The path to follow. It must not be this object or one of its children.")]
        public PathCurve path;
        [Tooltip("How far this object has gone, in the path's own units.")]
        public double distance;
        [Tooltip("Units a second, in play mode. Negative goes backwards.")]
        public float speed = 1;
        [Tooltip("What happens past the ends.")]
        public PathWrap wrap = PathWrap.Loop;
        [Tooltip("Turn this object's forward along the path, and its up to the path's normal.")]
        public bool turn = true;

        /// <summary>The time at which it was at <see cref="distance"/>, or null before it has moved.</summary>
        [field: System.NonSerialized]
        internal double? MovedAt { get; private set; }

        protected override bool RebuildsEveryFrame => true;

        protected override void LateUpdate()
        {
            if (IsPlaying && path != null && path.Path != null)
            {
                distance += (double)speed * Time.deltaTime;
                MovedAt = Time.timeAsDouble;
                // Waiting at an end must not store up distance, or turning back would be late.
                if (wrap == PathWrap.Clamp) distance = System.Math.Clamp(distance, 0, path.Path.Length());
            }
            base.LateUpdate();
        }

        protected override void Rebuild()
        {
            if (path == null || path.Path == null || path.transform.IsChildOf(transform)) return;
            Frame frame = path.Path.FrameAt(distance, wrap);
            transform.position = path.transform.TransformPoint(frame.Position.ToUnity());
            if (turn) transform.rotation = path.transform.rotation * frame.Rotation().ToUnity();
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawRay(transform.position, transform.forward * speed);
        }
    }
}
