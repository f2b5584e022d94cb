using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>Which clear shot to look for.</summary>
    public enum ShotGoal
    {
        /// <summary>The one with the shortest flight.</summary>
        Quickest = Native.BOLIDE_GOAL_QUICKEST,
        /// <summary>The high arc at the highest speed.</summary>
        HighArc = Native.BOLIDE_GOAL_HIGH_ARC,
        /// <summary>The one with the most room round it, up to the clearance.</summary>
        Clearest = Native.BOLIDE_GOAL_CLEAREST,
        /// <summary>The quickest that comes down at the arrival angle.</summary>
        ArrivalAngle = Native.BOLIDE_GOAL_ARRIVAL_ANGLE,
        /// <summary>The one that takes the arrival time.</summary>
        ArrivalTime = Native.BOLIDE_GOAL_ARRIVAL_TIME,
    }

    /// <summary>Why there is no shot.</summary>
    public enum ShotReason
    {
        /// <summary>There is one.</summary>
        None = Native.BOLIDE_REASON_NONE,
        /// <summary>No such shot gets there in time, even with nothing in the way.</summary>
        OutOfReach = Native.BOLIDE_REASON_OUT_OF_REACH,
        /// <summary>Something is in the way of every such shot.</summary>
        Blocked = Native.BOLIDE_REASON_BLOCKED,
        /// <summary>The ball would start in a surface.</summary>
        MuzzleBlocked = Native.BOLIDE_REASON_MUZZLE_BLOCKED,
        /// <summary>The ball would be in a surface at the target. If that is the ground, aim higher or set the target's radius.</summary>
        TargetBlocked = Native.BOLIDE_REASON_TARGET_BLOCKED,
        /// <summary>The high arc takes longer than MaxTime.</summary>
        TooLong = Native.BOLIDE_REASON_TOO_LONG,
        /// <summary>The search reached its limit on work.</summary>
        GaveUp = Native.BOLIDE_REASON_GAVE_UP,
    }

    /// <summary>Which shot to look for.</summary>
    public unsafe partial struct ShotOptions
    {
        /// <summary>The quickest shot. The clearance is 1, the arrival angle is 45 degrees and the arrival time is 2 s.</summary>
        public ShotOptions(float maxSpeed, float radius = 0.1f)
        {
            ShotOptions options;
            Api.Ready.Check(Native.bolide_shot_options_init((BolideShotOptions*)&options, (uint)sizeof(ShotOptions)));
            this = options;
            (MaxSpeed, Radius) = (maxSpeed, radius);
        }

        /// <summary>The launch has exactly <see cref="MaxSpeed"/>, as from a gun. A shot that arrives at a given angle or time can't.</summary>
        public bool FixedSpeed
        {
            readonly get => (flags & Native.BOLIDE_SHOT_OPTION_FIXED_SPEED) != 0;
            set => flags = Bits.With(flags, Native.BOLIDE_SHOT_OPTION_FIXED_SPEED, value);
        }
    }

    /// <summary>Why there is no shot, or how much room a shot has.</summary>
    public partial struct ShotReport { }

    public unsafe partial struct Aim
    {
        /// <summary>The quickest shot, at no more than a speed, on which a ball of this radius touches nothing before the target.</summary>
        public readonly bool TryClear(PhysicsModel physics, SurfaceScene scene, float radius, float maxSpeed, out Shot shot)
        {
            using var held = (scene ?? throw new ArgumentNullException(nameof(scene))).Hold();
            Aim aim = this;
            shot = default;
            fixed (Shot* output = &shot)
                return Api.Ready.Try(Native.bolide_scene_aim(
                    (BolideScene*)held.Pointer, (BolidePhysics*)&physics, (BolideAim*)&aim, radius, maxSpeed, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>The clear shot that the options ask for. With a null scene, nothing is in the way. If there is none, the report says why.</summary>
        public readonly bool TryClear(PhysicsModel physics, SurfaceScene scene, ShotOptions options, out Shot shot, out ShotReport report)
        {
            using var held = NativeHandle.HoldAny(scene);
            Aim aim = this;
            (shot, report) = (default, default);
            fixed (Shot* output = &shot)
            fixed (ShotReport* why = &report)
                return Api.Ready.Try(Native.bolide_aim_clear(
                    (BolideScene*)held.Pointer, (BolidePhysics*)&physics, (BolideAim*)&aim, (BolideShotOptions*)&options, (BolideShot*)output, (BolideShotReport*)why),
                    Status.NoSolution);
        }

        /// <summary>A fair miss: the shot, changed to pass a seeded point within a radius of its impact. In a 2D game, give your plane's normal.</summary>
        public readonly bool TrySpread(PhysicsModel physics, Shot shot, float radius, ulong seed, out Shot result, Vector3? planeNormal = null) =>
            TrySpread(physics, null, default, shot, radius, seed, out result, planeNormal);

        /// <summary>The same, with the scene and the options that the shot was found with. The miss doesn't hit the cover that the shot cleared.</summary>
        public readonly bool TrySpread(
            PhysicsModel physics, SurfaceScene scene, ShotOptions options, Shot shot, float radius, ulong seed, out Shot result, Vector3? planeNormal = null)
        {
            using var held = NativeHandle.HoldAny(scene);
            (Aim aim, Vector3 normal) = (this, planeNormal.GetValueOrDefault());
            result = default;
            fixed (Shot* output = &result)
                return Api.Ready.Try(Native.bolide_aim_spread(
                    (BolideScene*)held.Pointer, (BolidePhysics*)&physics, (BolideAim*)&aim, (BolideShotOptions*)&options, (BolideShot*)&shot, radius,
                    planeNormal.HasValue ? (BolideVec3*)&normal : null, seed, (BolideShot*)output), Status.NoSolution);
        }

        /// <summary>Like TryClear, at a target that is a distance along a path and follows it at a speed. <see cref="Target"/> is added to its place.</summary>
        public readonly bool TryAtPath(
            PhysicsModel physics, SurfaceScene scene, ShotOptions options, CurvePath path, PathWrap wrap, double distance, float speed, out Shot shot, out ShotReport report)
        {
            using var route = (path ?? throw new ArgumentNullException(nameof(path))).Hold();
            using var held = NativeHandle.HoldAny(scene);
            Aim aim = this;
            (shot, report) = (default, default);
            fixed (Shot* output = &shot)
            fixed (ShotReport* why = &report)
                return Api.Ready.Try(Native.bolide_aim_at_path(
                    (BolideScene*)held.Pointer, (BolidePhysics*)&physics, (BolideAim*)&aim, (BolideShotOptions*)&options,
                    (BolidePath*)route.Pointer, (uint)wrap, distance, speed, (BolideShot*)output, (BolideShotReport*)why), Status.NoSolution);
        }

        /// <summary>Like TryClear, at a body that is so many seconds along its own flight. <see cref="Target"/> is added to its place.</summary>
        public readonly bool TryAtFlight(PhysicsModel physics, SurfaceScene scene, ShotOptions options, BouncePreview flight, float time, out Shot shot, out ShotReport report)
        {
            if (flight == null) throw new ArgumentNullException(nameof(flight));
            if (flight.LegCount == 0) throw new BolideException(Status.InvalidArgument, "flight has no legs; trace it first");
            return TryAtLegs(physics, scene, options, flight.Physics, flight.Legs, time, out shot, out report);
        }

        /// <summary>The same, with one or more legs of your own, and the model of the body that flies them.</summary>
        public readonly bool TryAtLegs(
            PhysicsModel physics, SurfaceScene scene, ShotOptions options, PhysicsModel targetPhysics, ReadOnlySpan<Leg> legs, float time, out Shot shot, out ShotReport report)
        {
            using var held = NativeHandle.HoldAny(scene);
            Aim aim = this;
            (shot, report) = (default, default);
            fixed (Leg* input = &MemoryMarshal.GetReference(legs))
            fixed (Shot* output = &shot)
            fixed (ShotReport* why = &report)
                return Api.Ready.Try(Native.bolide_aim_at_legs(
                    (BolideScene*)held.Pointer, (BolidePhysics*)&physics, (BolideAim*)&aim, (BolideShotOptions*)&options,
                    (BolidePhysics*)&targetPhysics, (BolideLeg*)input, (uint)legs.Length, time, (BolideShot*)output, (BolideShotReport*)why), Status.NoSolution);
        }
    }
}
