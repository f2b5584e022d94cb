using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// Measures a target that no dynamic body carries. Physics and FixedUpdate move things by the clock of steps, and other
    /// scripts by the clock of frames. Each kind of move is measured against its own clock.
    /// </summary>
    sealed class TargetMotion
    {
        // Seconds over which the acceleration is averaged. One frame's is mostly rounding.
        const float Smoothing = 0.1f;

        Transform watched;
        Vector3 last;
        Vector3? inSteps, inFrames;
        Vector3? pullInSteps, pullInFrames;
        double stepTime, frameTime;
        float lastFrame;

        public void AfterStep(Transform target)
        {
            if (TryMove(target, out Vector3 move)) Measure(ref inSteps, ref pullInSteps, move / Time.fixedDeltaTime, Time.fixedDeltaTime);
            stepTime = Time.fixedTimeAsDouble;
        }

        public void AfterFrame(Transform target)
        {
            if (TryMove(target, out Vector3 move) && Time.deltaTime > 0)
            {
                // Each frame's velocity is that of its middle.
                Measure(ref inFrames, ref pullInFrames, move / Time.deltaTime, (lastFrame + Time.deltaTime) / 2);
                lastFrame = Time.deltaTime;
            }
            frameTime = Time.timeAsDouble;
        }

        /// <summary>Leaves out a move that is no motion, such as a shift of the origin.</summary>
        public void SkipMove()
        {
            if (watched != null) last = Carrier.Position(watched);
        }

        public void Forget() => watched = null;

        /// <summary>Its state at the last step, which is when a body that is launched now starts. False until it has been measured.</summary>
        public bool TryState(Transform target, out Vector3 position, out Vector3 velocity)
        {
            position = Carrier.Position(target);
            if (Carrier.TryVelocity(target, out velocity)) return true;
            if (target != watched || inSteps == null || inFrames == null) return false;
            (position, velocity) = (last - inFrames.Value * (float)(frameTime - stepTime), inSteps.Value + inFrames.Value);
            return true;
        }

        /// <summary>The same, for a target that keeps its acceleration.</summary>
        public bool TryState(Transform target, out Vector3 position, out Vector3 velocity, out Vector3 acceleration)
        {
            acceleration = default;
            if (!TryState(target, out position, out velocity) || target != watched || pullInSteps == null || pullInFrames == null) return false;
            // A stepped body moves by the velocity at each step's end, which is half a step ahead of a smooth one's.
            (acceleration, velocity) = (pullInSteps.Value, velocity + pullInSteps.Value * (Time.fixedDeltaTime / 2));
            if (Carrier.TryVelocity(target, out _)) return true;
            (Vector3 pull, float ahead) = (pullInFrames.Value, (float)(frameTime - stepTime));
            position += pull * (ahead * (ahead - lastFrame) / 2);
            (velocity, acceleration) = (velocity + pull * (lastFrame / 2 - ahead), acceleration + pull);
            return true;
        }

        static void Measure(ref Vector3? velocity, ref Vector3? pull, Vector3 found, float seconds)
        {
            if (velocity.HasValue)
            {
                Vector3 change = (found - velocity.Value) / seconds;
                pull = Vector3.Lerp(pull ?? change, change, 1 - Mathf.Exp(-seconds / Smoothing));
            }
            velocity = found;
        }

        bool TryMove(Transform target, out Vector3 move)
        {
            bool known = target != null && target == watched;
            Vector3 position = target != null ? Carrier.Position(target) : default;
            if (!known) (inSteps, inFrames, pullInSteps, pullInFrames) = (null, null, null, null);
            (move, watched, last) = (position - last, target, position);
            return known;
        }
    }
}
