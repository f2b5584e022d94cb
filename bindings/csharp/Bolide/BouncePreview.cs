using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>How a <see cref="BouncePreview"/> ends, and how sure that is.</summary>
    public partial struct CourseEnd { }

    /// <summary>
    /// A ball's path through every bounce, slide and roll, to the end of its fuse. It finds the surfaces in a
    /// <see cref="SurfaceScene"/>, or by the game's own casts. Reuse it: once warm it makes no garbage.
    /// </summary>
    public sealed unsafe class BouncePreview
    {
        /// <summary>The most bounces that are followed.</summary>
        public const int MaxBounces = 1000;

        Leg[] legs = new Leg[8];
        BallContact[] contacts = new BallContact[8];
        Vector3[] points = new Vector3[128];
        int contactCount;
        PhysicsModel physics;
        Course course;

        /// <summary>How far the segments that are cast, and the legs of a ball that rolls, may stray from its path.</summary>
        public float Tolerance { get; set; } = 0.01f;
        /// <summary>How far the line of sight is cast for a throw at the crosshair.</summary>
        public float SightRange { get; set; } = 500;
        /// <summary>The ball's first angular velocity. <see cref="Trace"/> takes its leg's instead.</summary>
        public Vector3 Spin { get; set; }
        /// <summary>The last throw's muzzle was inside a wall, or behind one as seen from the eye. It then has no legs.</summary>
        public bool Blocked { get; private set; }
        /// <summary>0 if there is no path. Each flight is one leg, and a roll has many short ones.</summary>
        public int LegCount { get; private set; }
        /// <summary>Where the ball is when the path ends, and how sure that is. All zeros if there is no path.</summary>
        public CourseEnd End { get; private set; }

        /// <summary>Each place where the ball meets a surface that it was not on, in order. They last until the next path.</summary>
        public Span<BallContact> Contacts => contacts.AsSpan(0, contactCount);

        /// <summary>The model that the legs were flown with.</summary>
        public PhysicsModel Physics => physics;

        internal Span<Leg> Legs => legs.AsSpan(0, LegCount);

        /// <summary>One leg. The first one's end is the first impact, and the last one's is the end of the path.</summary>
        public Leg this[int index] => (uint)index < (uint)LegCount ? legs[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Makes the path one leg, such as a flight to a plane or to a shot's target. It has no contacts, spread or sure distance.</summary>
        public void Set(PhysicsModel physics, Leg leg)
        {
            Clear(physics);
            (legs[0], LegCount) = (leg, 1);
            End = new CourseEnd { Motion = leg.End, Spin = leg.Spin, Time = leg.EndTime, Ending = leg.Ending, Normal = leg.Normal, SureTime = leg.EndTime };
        }

        /// <summary>Follows a ball from its first leg's launch until that leg's time is up, or it rests or runs out of bounces.</summary>
        public void Trace(PhysicsModel physics, Ball ball, Leg first, ISurfaces surfaces)
        {
            if (surfaces == null) throw new ArgumentNullException(nameof(surfaces));
            Follow(physics, ball, first.Launch, first.Spin, first.EndTime - first.LaunchTime, null, surfaces);
        }

        /// <summary>Follows a ball through a scene. False, and <see cref="Blocked"/>, if its centre starts inside a surface.</summary>
        public bool TryTrace(PhysicsModel physics, Ball ball, BodyState launch, float fuseTime, SurfaceScene scene)
        {
            using var held = (scene ?? throw new ArgumentNullException(nameof(scene))).Hold();
            return Follow(physics, ball, launch, Spin, fuseTime, (BolideScene*)held.Pointer, null);
        }

        /// <summary>
        /// Solves a player's throw among the colliders, and follows it. The ball gives the radius, and the colliders give the
        /// point under the crosshair and the height of the floor that is hit. False if the muzzle is <see cref="Blocked"/>, or
        /// the high arc takes longer than the setup's MaxTime.
        /// </summary>
        public bool TryThrow(PhysicsModel physics, ThrowSetup setup, Ball ball, float fuseTime, ISurfaces surfaces, out Landing landing) =>
            Throw(physics, setup, ball, fuseTime, null, surfaces ?? throw new ArgumentNullException(nameof(surfaces)), out landing);

        /// <summary>The same in a scene, which needs no casts, and also finds the edges that make a path chaotic.</summary>
        public bool TryThrow(PhysicsModel physics, ThrowSetup setup, Ball ball, float fuseTime, SurfaceScene scene, out Landing landing)
        {
            using var held = (scene ?? throw new ArgumentNullException(nameof(scene))).Hold();
            return Throw(physics, setup, ball, fuseTime, (BolideScene*)held.Pointer, null, out landing);
        }

        /// <summary>Points along the path, valid until the next call.</summary>
        public Span<Vector3> Points(Sampling sampling)
        {
            if (LegCount == 0) return default;
            PhysicsModel model = physics;
            for (uint count; ; points = new Vector3[2 * count])
                fixed (Leg* input = legs)
                fixed (Vector3* output = points)
                    if (Api.Ready.Try(Native.bolide_preview_points(
                            (BolidePhysics*)&model, (BolideLeg*)input, (uint)LegCount, (BolideSampling*)&sampling, (BolideVec3*)output, (uint)points.Length, &count),
                            Status.BufferTooSmall))
                        return points.AsSpan(0, (int)count);
        }

        void Clear(PhysicsModel model) => (physics, LegCount, contactCount, Blocked, End) = (model, 0, 0, false, default);

        BolideCourseOptions Options(Ball ball, Vector3 spin, float fuseTime)
        {
            BolideCourseOptions options;
            Api.Ready.Check(Native.bolide_course_options_init(&options, (uint)sizeof(BolideCourseOptions)));
            (options.fuse_time, options.tolerance, options.spin) = (fuseTime, Tolerance, *(BolideVec3*)&spin);
            options.max_contacts = (uint)Math.Clamp(ball.MaxBounces, 0, MaxBounces);
            return options;
        }

        bool Follow(PhysicsModel model, Ball ball, BodyState launch, Vector3 spin, float fuseTime, BolideScene* scene, ISurfaces surfaces)
        {
            Clear(model);
            using var held = (course ??= new Course()).Hold();
            var raw = (BolideCourse*)held.Pointer;
            BolideCourseOptions options = Options(ball, spin, fuseTime);
            Blocked = !Api.Ready.Try(
                Native.bolide_course_follow(raw, scene, (BolidePhysics*)&model, (BolideBall*)&ball, (BolideMotion*)&launch, &options), Status.NoSolution);
            return !Blocked && Finish(raw, ball, surfaces);
        }

        bool Throw(PhysicsModel model, ThrowSetup setup, Ball ball, float fuseTime, BolideScene* scene, ISurfaces surfaces, out Landing landing)
        {
            Clear(model);
            landing = default;
            using var held = (course ??= new Course()).Hold();
            var raw = (BolideCourse*)held.Pointer;
            BolideCourseOptions options = Options(ball, Spin, fuseTime);
            options.sight_range = SightRange;
            Api.Ready.Check(Native.bolide_course_throw(raw, scene, (BolidePhysics*)&model, (BolideBall*)&ball, (BolideThrow*)&setup, &options));
            bool thrown = Finish(raw, ball, surfaces);
            fixed (Landing* output = &landing) Api.Ready.Try(Native.bolide_course_landing(raw, (BolideLanding*)output), Status.NoSolution);
            return thrown;
        }

        /// <summary>Makes the casts that the library asks for, which in a scene are none, and keeps the path. False if there is no path.</summary>
        bool Finish(BolideCourse* raw, Ball ball, ISurfaces surfaces)
        {
            BolideCast cast;
            while (true)
            {
                Api.Ready.Check(Native.bolide_course_next(raw, &cast));
                if (cast.kind == Native.BOLIDE_CAST_DONE || cast.kind == Native.BOLIDE_CAST_BLOCKED) break;
                Vector3 start = *(Vector3*)&cast.start, end = *(Vector3*)&cast.end;
                var hit = new SurfaceHit { Normal = Vector3.UnitY };
                if (cast.kind == Native.BOLIDE_CAST_OVERLAP ? surfaces.Overlaps(start, cast.radius) : surfaces.Cast(start, end, cast.radius, out hit))
                    Report(raw, ball, hit);
            }
            Blocked = cast.kind == Native.BOLIDE_CAST_BLOCKED;
            return Keep(raw);
        }

        static void Report(BolideCourse* raw, in Ball ball, SurfaceHit hit)
        {
            var found = new BolideCastHit
            {
                fraction = Math.Clamp(hit.Fraction, 0, 1), normal = *(BolideVec3*)&hit.Normal, surface = (uint)hit.Surface,
                restitution = hit.Restitution ?? ball.Restitution, friction = hit.Friction ?? ball.Friction,
                static_friction = hit.StaticFriction ?? hit.Friction ?? ball.StaticFriction,
            };
            Api.Ready.Check(Native.bolide_course_hit(raw, &found));
        }

        bool Keep(BolideCourse* raw)
        {
            uint count;
            for (; ; legs = new Leg[2 * count])
                fixed (Leg* output = legs)
                    if (Api.Ready.Try(Native.bolide_course_legs(raw, (BolideLeg*)output, (uint)legs.Length, &count), Status.BufferTooSmall)) break;
            if (count == 0) return false;

            // There are no more contacts than legs.
            if (contacts.Length < legs.Length) contacts = new BallContact[legs.Length];
            uint touches;
            CourseEnd end;
            fixed (BallContact* output = contacts) Api.Ready.Check(Native.bolide_course_contacts(raw, (BolideContact*)output, (uint)contacts.Length, &touches));
            Api.Ready.Check(Native.bolide_course_end(raw, (BolideCourseEnd*)&end));
            (LegCount, contactCount, End) = ((int)count, (int)touches, end);
            return true;
        }

        /// <summary>It holds one line's legs, which the finaliser frees.</summary>
        sealed class Course : NativeHandle
        {
            public Course()
            {
                BolideCourse* raw;
                Api.Ready.Check(Native.bolide_course_new(&raw));
                SetHandle((IntPtr)raw);
            }

            protected override bool ReleaseHandle()
            {
                Native.bolide_course_free((BolideCourse*)handle);
                return true;
            }
        }
    }
}
