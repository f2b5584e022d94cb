using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>Which shot to give at a speed.</summary>
    [Flags]
    public enum AimFlags
    {
        /// <summary>The quickest that hits.</summary>
        None = 0,
        /// <summary>The slowest that hits. If that takes longer than MaxTime, there is no shot.</summary>
        HighArc = Native.BOLIDE_AIM_HIGH_ARC,
        /// <summary>If the target is out of reach, the closest attempt.</summary>
        Closest = Native.BOLIDE_AIM_CLOSEST,
    }

    /// <summary>What became of a shot.</summary>
    [Flags]
    public enum ShotFlags
    {
        /// <summary>It hits.</summary>
        None = 0,
        /// <summary>It is only the closest attempt. Its time and impact are the body's when nearest to the target.</summary>
        Misses = Native.BOLIDE_SHOT_MISSES,
        /// <summary>In a batch: there is no shot.</summary>
        NoShot = Native.BOLIDE_SHOT_NO_SHOT,
    }

    /// <summary>A launch and its hit.</summary>
    public partial struct Shot
    {
        /// <summary>Whether it hits.</summary>
        public readonly bool Hits => (Flags & (ShotFlags.Misses | ShotFlags.NoShot)) == 0;
    }

    /// <summary>One shot of a batch.</summary>
    public partial struct AimRequest
    {
        /// <summary>A request for a flight of at most 60 s.</summary>
        public AimRequest(BodyState muzzle, BodyState target, float speed, AimFlags flags = AimFlags.None) =>
            (Muzzle, Target, Speed, MaxTime, Flags) = (muzzle, target, speed, 60, flags);
    }

    /// <summary>What to hit, and from where. Each Try method gives false if no shot hits within <see cref="MaxTime"/>.</summary>
    public unsafe partial struct Aim
    {
        /// <summary>The most shots that <see cref="AtSpeed"/> gives.</summary>
        public const int MaxShots = Native.BOLIDE_AIM_MAX_SHOTS;

        /// <summary>For flights of at most 60 s.</summary>
        public Aim(BodyState muzzle, BodyState target)
        {
            Aim aim;
            Api.Ready.Check(Native.bolide_aim_init((BolideAim*)&aim, (uint)sizeof(Aim)));
            this = aim;
            (Muzzle, Target) = (muzzle, target);
        }

        /// <summary>From a still muzzle to a still target.</summary>
        public Aim(Vector3 muzzle, Vector3 target) : this(new BodyState(muzzle, default), new BodyState(target, default)) { }

        /// <summary>Writes every launch at this speed that hits, quickest first, and returns how many there are.</summary>
        public readonly int AtSpeed(PhysicsModel physics, float speed, Span<Shot> shots)
        {
            Aim aim = this;
            uint count;
            fixed (Shot* output = shots)
                Api.Ready.Try(Native.bolide_aim_at_speed(
                    (BolidePhysics*)&physics, (BolideAim*)&aim, speed, (BolideShot*)output, (uint)shots.Length, &count), Status.NoSolution);
            return (int)count;
        }

        /// <summary>One launch at this speed, relative to the muzzle.</summary>
        public readonly bool TryAtSpeed(PhysicsModel physics, float speed, out Shot shot, AimFlags flags = AimFlags.None)
        {
            Aim aim = this;
            shot = default;
            fixed (Shot* output = &shot)
                return Api.Ready.Try(Native.bolide_aim_one_at_speed(
                    (BolidePhysics*)&physics, (BolideAim*)&aim, speed, (uint)flags, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>The launch that hits after so many seconds.</summary>
        public readonly bool TryInTime(PhysicsModel physics, float time, out Shot shot)
        {
            Aim aim = this;
            shot = default;
            fixed (Shot* output = &shot)
                return Api.Ready.Try(Native.bolide_aim_in_time((BolidePhysics*)&physics, (BolideAim*)&aim, time, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>The launch that tops out so high above the muzzle, and comes down on the target.</summary>
        public readonly bool TryWithApex(PhysicsModel physics, float height, out Shot shot)
        {
            Aim aim = this;
            shot = default;
            fixed (Shot* output = &shot)
                return Api.Ready.Try(Native.bolide_aim_with_apex((BolidePhysics*)&physics, (BolideAim*)&aim, height, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>The quickest launch at so many radians above the level that hits.</summary>
        public readonly bool TryAtAngle(PhysicsModel physics, float angle, out Shot shot)
        {
            Aim aim = this;
            shot = default;
            fixed (Shot* output = &shot)
                return Api.Ready.Try(Native.bolide_aim_at_angle((BolidePhysics*)&physics, (BolideAim*)&aim, angle, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>The gentlest launch that hits.</summary>
        public readonly bool TrySlowest(PhysicsModel physics, out Shot shot)
        {
            Aim aim = this;
            shot = default;
            fixed (Shot* output = &shot)
                return Api.Ready.Try(Native.bolide_aim_slowest((BolidePhysics*)&physics, (BolideAim*)&aim, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>Where a shot starts: <see cref="BarrelLength"/> from the muzzle, along the barrel.</summary>
        public readonly BodyState Launch(Shot shot)
        {
            Aim aim = this;
            BodyState launch;
            Api.Ready.Check(Native.bolide_aim_launch((BolideAim*)&aim, (BolideShot*)&shot, (BolideMotion*)&launch));
            return launch;
        }

        /// <summary>Writes a shot for each request, in one native call. One that has none gets <see cref="ShotFlags.NoShot"/>.</summary>
        public static void Many(PhysicsModel physics, ReadOnlySpan<AimRequest> requests, Span<Shot> shots)
        {
            uint count = Lengths.OneEach(requests.Length, shots.Length, nameof(shots));
            fixed (AimRequest* input = &MemoryMarshal.GetReference(requests))
            fixed (Shot* output = shots)
                Api.Ready.Check(Native.bolide_aim_many((BolidePhysics*)&physics, (BolideAimRequest*)input, count, (BolideShot*)output));
        }
    }
}
