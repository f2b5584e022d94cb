using UnityEngine;

namespace Bolide
{
    /// <summary>The flight of a body launched from here, as the project's physics will step it, drawn by a LineRenderer.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Trajectory Line")]
    public sealed class TrajectoryLine : LineBehaviour
    {
        [Tooltip("The body or prefab whose damping and gravity apply. With neither body, the project's 3D settings apply.")]
        public Rigidbody body;
        [Tooltip("The 2D body or prefab, used if Body is empty.")]
        public Rigidbody2D body2D;
        [Tooltip("Drag, wind, lift and thrust. A body has them if a Projectile with the same forces launches it.")]
        public FlightForces forces = new FlightForces();
        [Tooltip("The launch velocity, which turns with this object.")]
        public Vector3 velocity = new Vector3(8, 8, 0);
        [Range(0, 30), Tooltip("Seconds of flight to draw.")]
        public float duration = 2;
        [Range(2, 1024), Tooltip("Points in the line.")]
        public int pointCount = 48;

        /// <summary>The project's settings, the body's and the forces, as they are now.</summary>
        public PhysicsModel Model =>
            forces.AddTo(body != null ? body.ToPhysicsModel() : body2D != null ? body2D.ToPhysicsModel() : UnityPhysics.Model3D(), transform.position, transform);

        /// <summary>The world velocity to give the body. A 2D body's has no z.</summary>
        public Vector3 LaunchVelocity
        {
            get
            {
                Vector3 world = transform.rotation * velocity;
                if (body == null && body2D != null) world.z = 0;
                return world;
            }
        }

        protected override bool RebuildsEveryFrame => true;

        protected override void Rebuild()
        {
            Model.Points(transform.position, LaunchVelocity, duration, Positions(pointCount));
            Show(pointCount, worldSpace: true);
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawRay(transform.position, LaunchVelocity / 4);
            if (Line.positionCount > 0) Gizmos.DrawWireSphere(Line.GetPosition(Line.positionCount - 1), 0.1f);
        }
    }
}
