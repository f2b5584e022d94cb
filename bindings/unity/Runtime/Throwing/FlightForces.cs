using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>What acts on a projectile besides Unity's own gravity and damping.</summary>
    [Serializable]
    public sealed class FlightForces
    {
        static readonly List<GravitySource> Sources = new List<GravitySource>();

        [Min(0), Tooltip("Air drag, which grows with the square of the speed, per unit of distance. It is about 0.005 for a baseball.")]
        public float drag;
        [Tooltip("The air's velocity. It acts through the drag and the lift.")]
        public Vector3 wind;
        [Tooltip("How much the spin bends the flight: the acceleration is lift * (spin x the velocity through the air).")]
        public float lift;
        [Tooltip("The spin that gives the lift, in radians a second about the world's axes. It doesn't turn the body.")]
        public Vector3 spin;
        [Min(0), Tooltip("How quickly that spin dies away, per second.")]
        public float spinDamping;
        [Tooltip("An acceleration along the velocity, as of a rocket.")]
        public float thrust;
        [Min(0), Tooltip("Seconds for which the thrust lasts, or 0 for ever.")]
        public float thrustTime;
        [Tooltip("Gravity Sources don't pull it.")]
        public bool ignoreGravitySources;

        /// <summary>Adds these forces to a body's model, for a launch from a place. Only the Gravity Sources in the launcher's world count.</summary>
        public PhysicsModel AddTo(PhysicsModel physics, Vector3 place, Transform launcher = null) => AddTo(physics, place, launcher, Sources);

        internal PhysicsModel AddTo(PhysicsModel physics, Vector3 place, Transform launcher, List<GravitySource> sources)
        {
            (physics.Drag, physics.Wind, physics.Lift, physics.Spin) = (drag, wind.ToNumerics(), lift, spin.ToNumerics());
            (physics.SpinDamping, physics.Thrust, physics.ThrustTime) = (spinDamping, thrust, thrustTime);
            if (IsFlat(physics)) physics.Wind.Z = physics.Spin.X = physics.Spin.Y = 0;
            if (ignoreGravitySources) sources.Clear();
            else GravitySource.Strongest(place, launcher, sources);
            SetWells(ref physics, sources, place);
            return physics;
        }

        /// <summary>Takes the sources where they are now. In 2D, they are at the body's depth.</summary>
        internal static void SetWells(ref PhysicsModel physics, List<GravitySource> sources, Vector3 body)
        {
            Span<GravityWell> wells = stackalloc GravityWell[PhysicsModel.MaxWells];
            int count = 0;
            foreach (GravitySource source in sources)
            {
                if (source == null || !source.isActiveAndEnabled) continue;
                wells[count++] = source.Well;
                if (IsFlat(physics)) wells[count - 1].Position.Z = body.z;
            }
            physics.SetWells(wells.Slice(0, count));
        }

        static bool IsFlat(in PhysicsModel physics) => physics.Engine == PhysicsEngine.Box2D2;
    }
}
