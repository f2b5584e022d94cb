using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A point that pulls by the inverse square, such as a planet. It isn't solid: add a sphere to a scene for that.</summary>
    public partial struct GravityWell
    {
        /// <summary>The strength is the surface gravity times the radius squared.</summary>
        public GravityWell(Vector3 position, float strength, float radius) => (Position, Strength, Radius) = (position, strength, radius);
    }

    public unsafe partial struct PhysicsModel
    {
        /// <summary>The most wells in one model.</summary>
        public const int MaxWells = Native.BOLIDE_PHYSICS_MAX_WELLS;

        /// <summary>How many wells pull the body.</summary>
        public readonly int WellCount => (int)wellCount;

        /// <summary>Whether <see cref="Acceleration"/> can be anything but zero.</summary>
        public readonly bool HasForces => Drag != 0 || Lift != 0 || Thrust != 0 || wellCount > 0;

        /// <summary>One of the wells.</summary>
        public readonly GravityWell Well(int index)
        {
            PhysicsModel physics = this;
            return (uint)index < wellCount ? (&physics.well0)[index] : throw new ArgumentOutOfRangeException(nameof(index));
        }

        /// <summary>Replaces the wells. If your world has more than <see cref="MaxWells"/>, give those that pull hardest near the flight.</summary>
        public void SetWells(ReadOnlySpan<GravityWell> wells)
        {
            fixed (PhysicsModel* physics = &this)
            fixed (GravityWell* input = &MemoryMarshal.GetReference(wells))
                Api.Ready.Check(Native.bolide_physics_set_wells((BolidePhysics*)physics, (BolideWell*)input, (uint)wells.Length));
        }

        /// <summary>
        /// What your game must add to a body before each physics step, as a force times its mass, so that it follows its line. The time is
        /// the seconds since the launch, at the step's start. It leaves out gravity and damping. Leave a body alone once it sleeps.
        /// </summary>
        public readonly Vector3 Acceleration(BodyState body, float time)
        {
            PhysicsModel physics = this;
            Vector3 acceleration;
            Api.Ready.Check(Native.bolide_physics_acceleration((BolidePhysics*)&physics, (BolideMotion*)&body, time, (BolideVec3*)&acceleration));
            return acceleration;
        }
    }
}
