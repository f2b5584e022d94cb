using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A <see cref="BallBody"/> after a step.</summary>
    public partial struct BodyStep
    {
        /// <summary>The ball has fallen asleep. It wakes if a surface close to it comes or goes.</summary>
        public readonly bool Asleep => (flags & Native.BOLIDE_BODY_ASLEEP) != 0;

        /// <summary>The ball met a surface in this step that it was not on, and <see cref="Contact"/> is set.</summary>
        public readonly bool HasContact => (flags & Native.BOLIDE_BODY_CONTACT) != 0;

        /// <summary>The fuse has ended. The step is for that very moment, and further steps repeat it.</summary>
        public readonly bool FuseEnded => (flags & Native.BOLIDE_BODY_FUSE_ENDED) != 0;
    }

    /// <summary>
    /// A ball that you move through a scene a step at a time, in place of your engine's rigid body. It takes the very steps that
    /// its line was made of, with the same bits on every platform.
    /// </summary>
    public sealed unsafe class BallBody : NativeHandle
    {
        /// <summary>A body that has not been launched.</summary>
        public BallBody()
        {
            BolideBody* raw;
            Api.Ready.Check(Native.bolide_body_new(&raw));
            SetHandle((IntPtr)raw);
        }

        /// <summary>Starts the body anew, at time 0. The spin is its angular velocity. A fuse time of 0 is no fuse.</summary>
        public void Launch(PhysicsModel physics, Ball ball, BodyState launch, Vector3 spin = default, float fuseTime = 0)
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_body_launch(
                (BolideBody*)held.Pointer, (BolidePhysics*)&physics, (BolideBall*)&ball, (BolideMotion*)&launch, (BolideVec3*)&spin, fuseTime));
        }

        /// <summary>Takes one of the engine's steps. False if the body has not been launched, or was launched inside a surface.</summary>
        public bool TryStep(SurfaceScene scene, out BodyStep step)
        {
            using var held = Hold();
            using var surfaces = (scene ?? throw new ArgumentNullException(nameof(scene))).Hold();
            step = default;
            fixed (BodyStep* output = &step)
                return Api.Ready.Try(Native.bolide_body_step((BolideBody*)held.Pointer, (BolideScene*)surfaces.Pointer, (BolideBodyState*)output), Status.NoSolution);
        }

        /// <summary>Makes this body the same as another. Keep a copy to roll a game back to an earlier step.</summary>
        public void CopyFrom(BallBody source)
        {
            using var held = Hold();
            using var other = (source ?? throw new ArgumentNullException(nameof(source))).Hold();
            Api.Ready.Check(Native.bolide_body_copy((BolideBody*)held.Pointer, (BolideBody*)other.Pointer));
        }

        /// <inheritdoc />
        protected override bool ReleaseHandle()
        {
            Native.bolide_body_free((BolideBody*)handle);
            return true;
        }
    }
}
