// Generated from src/ffi and bindings/csharp/mirrors.toml by `cargo xtask bindings`.
#pragma warning disable CS0169, CS0649 // The library reads and writes the fields.
using System;
using System.Numerics;

namespace Bolide
{
    [Mirrors(typeof(Interop.BolideAim))]
    partial struct Aim
    {
        readonly uint structSize;
        /// <summary>Where the body starts. The shot inherits this velocity. Leave the velocity at zero if your shots don't.</summary>
        public BodyState Muzzle;
        /// <summary>The target at the moment of the launch.</summary>
        public BodyState Target;
        /// <summary>The longest flight to consider, in seconds.</summary>
        public float MaxTime;
        /// <summary>The up direction for angles and heights. Zero means opposite to gravity, or +y if there is no gravity.</summary>
        public Vector3 Up;
        /// <summary>After t seconds, the target is at position + velocity * t + target_acceleration * t * t / 2.</summary>
        public Vector3 TargetAcceleration;
        /// <summary>0 to 1e9. The barrel turns about <c>Muzzle</c>, and the body starts at its tip. <c>Native.bolide_aim_launch</c> gives that place.</summary>
        public float BarrelLength;
    }

    [Mirrors(typeof(Interop.BolideAimRequest))]
    partial struct AimRequest
    {
        /// <summary>As in <see cref="Bolide.Aim"/>.</summary>
        public BodyState Muzzle;
        /// <summary>As in <see cref="Bolide.Aim"/>.</summary>
        public BodyState Target;
        /// <summary>The launch speed, relative to the muzzle.</summary>
        public float Speed;
        /// <summary>The longest flight to consider, in seconds.</summary>
        public float MaxTime;
        /// <summary>Any of <see cref="Bolide.AimFlags.HighArc"/> and <see cref="Bolide.AimFlags.Closest"/>.</summary>
        public AimFlags Flags;
    }

    [Mirrors(typeof(Interop.BolideAsteroid3DHit))]
    partial struct Asteroid3DHit
    {
        /// <summary>On the surface.</summary>
        public Vector3 Point;
        /// <summary>The triangle's unit normal. It points out of the rock, even for a ray that started inside.</summary>
        public Vector3 Normal;
        /// <summary>From the ray's origin.</summary>
        public float Distance;
    }

    [Mirrors(typeof(Interop.BolideAsteroid3DStyle))]
    partial struct Asteroid3DStyle
    {
        readonly uint structSize;
        /// <summary>The version of the generator: 1. Save it with the style. The rocks of one version never change.</summary>
        public int Generator;
        /// <summary>1e-12 to 1e12: no point is farther from (0, 0, 0). A rock reaches about nine tenths of it. 1 in every preset.</summary>
        public float Radius;
        /// <summary>1 to 4: a rock starts as an ellipsoid, and this is its smallest ratio of length to thickness.</summary>
        public float MinAspect;
        /// <summary><c>MinAspect</c> to 4: the largest ratio of length to thickness.</summary>
        public float MaxAspect;
        /// <summary>0 to 1: the height of wide bulges and hollows.</summary>
        public float Lumps;
        /// <summary>0 to 1: the share of rocks that have two lobes and a neck, like Itokawa.</summary>
        public float TwoLobes;
        /// <summary>0 to 1: the share of rocks that have a ridge around the equator, like Bennu. One with two lobes has none.</summary>
        public float Equator;
        /// <summary>0 to 24: the number of flat cuts. A deep one may remove a shallow one.</summary>
        public int Cuts;
        /// <summary>0 to 0.6: the largest depth of a cut, as a fraction of the rock's radius in that direction.</summary>
        public float CutDepth;
        /// <summary>0 to 1: the edges of cuts, from worn round to sharp.</summary>
        public float Sharpness;
        /// <summary>0 to 64: the number of large craters. Small ones come with them.</summary>
        public int Craters;
        /// <summary>0.05 to 1: the radius of the largest crater, as a fraction of the rock's mean radius. Four times as many are above half of any size.</summary>
        public float CraterSize;
        /// <summary>0 to 1: the depth of craters and the height of their rims.</summary>
        public float CraterDepth;
        /// <summary>0 to 1: the height of the boulders that lie on the rock.</summary>
        public float Boulders;
        /// <summary>0 to 1: the height of ridges, and the depth of the scoops between them.</summary>
        public float Ridges;
        /// <summary>0 to 1: the height of the fine roughness.</summary>
        public float Grain;
        /// <summary>0 to 1: how much the vertex colours darken hollows. They are greys, and at 0 they are white.</summary>
        public float Darkening;
        /// <summary>0, or 1 to 3 for a rock of uneven facets: the detail that shows them all. A finer one only divides them.</summary>
        public int Facets;
        /// <summary>0 for smooth normals. 1 for flat ones: each triangle has its own three vertices.</summary>
        public int Flat;
    }

    [Mirrors(typeof(Interop.BolideAsteroidStyle))]
    partial struct AsteroidStyle
    {
        readonly uint structSize;
        /// <summary>The version of the generator: 1. Save it with the style. The rocks of one version never change.</summary>
        public int Generator;
        /// <summary>No point is nearer to the centre. From 0 to <c>MaxRadius</c>.</summary>
        public float MinRadius;
        /// <summary>No point is farther from the centre. From 1e-30 to 1e37.</summary>
        public float MaxRadius;
        /// <summary>0 to 1. At 0, every rock reaches <c>MaxRadius</c>. At 1, its farthest point may be anywhere between the two radii.</summary>
        public float SizeVariation;
        /// <summary>3 to 64: the number of points at equal angles that each get a random radius. The first is on the +x axis.</summary>
        public int Spokes;
        /// <summary>1 to 512 / <c>Spokes</c>: the number of points from one spoke up to the next. More are used if the full outline would otherwise have 100 points or fewer.</summary>
        public int PointsPerCurve;
        /// <summary>0 to 0.5: how much the spokes differ in length, as an RMS fraction of the radius.</summary>
        public float Roughness;
        /// <summary>0 to 1: how much a spoke is averaged with its neighbours. This turns spikes into lumps.</summary>
        public float Blending;
        /// <summary>0 to 1: the length of the Bezier handles, from sharp corners to fully round.</summary>
        public float Roundness;
        /// <summary>1 to <c>MaxAspect</c>: a rock starts as an ellipse, and this is its smallest ratio of length to width.</summary>
        public float MinAspect;
        /// <summary>1 to 4: the largest ratio of length to width.</summary>
        public float MaxAspect;
        /// <summary>0 to 0.3: the height of two to four wide bulges, as an RMS fraction of the radius.</summary>
        public float Lobes;
        /// <summary>0 to 12: the average number of flat cuts.</summary>
        public float Cuts;
        /// <summary>0 to <c>MaxCutDepth</c>: the smallest depth of a cut, as a fraction of the rock's radius in that direction.</summary>
        public float MinCutDepth;
        /// <summary>0 to 0.6: the largest depth of a cut.</summary>
        public float MaxCutDepth;
        /// <summary>0 to 6: the average number of craters in the edge.</summary>
        public float Craters;
        /// <summary>0.01 to 1: half the width of the largest crater, as a fraction of the radius. Most craters are smaller.</summary>
        public float CraterSize;
        /// <summary>0 to 0.1: small bumps along the edge, as an RMS fraction of the radius.</summary>
        public float Grain;
    }

    [Mirrors(typeof(Interop.BolideBall))]
    partial struct Ball
    {
        readonly uint structSize;
        uint flags;
        /// <summary>0 or more.</summary>
        public float Radius;
        /// <summary>Bounciness, from 0 to 1.</summary>
        public float Restitution;
        /// <summary>0 or more.</summary>
        public float Friction;
        /// <summary>The ball bounces only if it moves towards the surface faster than this.</summary>
        public float BounceThreshold;
        /// <summary>In PhysX, each shape's contact offset. In Box2D 2, a polygon's skin. Other engines don't use it.</summary>
        public float ContactOffset;
        /// <summary>The moment of inertia, divided by (mass x radius squared): 0.001 to 1e9. Use 0.4 for a solid ball, 0.5 for a disc, and 1e9 for a body that cannot turn.</summary>
        public float Inertia;
        /// <summary>How fast the spin slows down: 0 or more.</summary>
        public float AngularDamping;
        /// <summary>The cap on spin in radians per second, or 0 for none.</summary>
        public float MaxSpin;
        /// <summary>For <c>Native.bolide_leg_hit</c>: after this many bounces, the next hit ends the throw. With 0, the first hit ends it.</summary>
        public int MaxBounces;
        /// <summary>A second cap on spin, in radians per step. 0 means the engine's own: a quarter turn in Box2D 2 and Bullet, an eighth in Box2D 3 and Rapier, and none in the others.</summary>
        public float MaxRotation;
        /// <summary>The friction before the ball slips. Only PhysX uses it, and only if it is above <c>Friction</c>.</summary>
        public float StaticFriction;
        /// <summary>One of <see cref="Bolide.CombineMode"/>. If the ball and a surface differ, the engine's order of modes decides.</summary>
        public CombineMode RestitutionCombine;
        /// <summary>One of <see cref="Bolide.CombineMode"/>.</summary>
        public CombineMode FrictionCombine;
        /// <summary>The engine's setting for how slow a body must be to fall asleep, or 0 for its default. It is an energy for each unit of mass in PhysX, and a speed in the other engines.</summary>
        public float SleepThreshold;
        /// <summary>For how many seconds it must be that slow, or 0 for the engine's default.</summary>
        public float SleepTime;
        /// <summary>A bit for each layer that the ball passes through. It hits a surface that has any other layer.</summary>
        public int IgnoredLayers;
    }

    [Mirrors(typeof(Interop.BolideBatchCamera))]
    partial struct BatchCamera
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.MeshPlane"/>; XY by default.</summary>
        public MeshPlane Plane;
        /// <summary>The lowest corner of the view, in the rocks' coordinates. By default, everything is in view.</summary>
        public Vector2 Min;
        /// <summary>The highest corner of the view.</summary>
        public Vector2 Max;
        /// <summary>1e-30 to 1e30: the zoom. 1 by default.</summary>
        public float PixelsPerUnit;
        /// <summary>0 to 1000: how many pixels a level of detail may differ from the full outline. 1 by default.</summary>
        public float MaxError;
        /// <summary>0 to 1000: the smallest width of a dot, in pixels. With 1, the default, a dot always covers a pixel as long as the camera is not rotated. With 1.5 it does so at any angle.</summary>
        public float DotPixels;
        /// <summary>0 to 1000: the width of stroked outlines, in pixels. 0, the default, fills them.</summary>
        public float StrokePixels;
        /// <summary>0 to 4: the slope at the edge of the dome that each filled rock's normals lie on, as in <see cref="Bolide.OutlineMeshOptions"/>. 0, the default, is flat.</summary>
        public float Dome;
        /// <summary>Once a frame has generated this many outlines, further medium and coarse rocks that are not in the cache are drawn as another rock of their style, until a later frame. 1,000 suits most games. 0, the default, is no limit. It is not used for strokes, or while the cache is too small.</summary>
        public int MaxNewOutlines;
    }

    [Mirrors(typeof(Interop.BolideBatchOptions))]
    partial struct BatchOptions
    {
        readonly uint structSize;
        /// <summary>The most memory for the cache of outlines. It is all reserved when the batch is made. Any size, even 0, gives the same meshes. The default, 32 MiB, holds about 240,000 coarse outlines, 94,000 medium ones or 24,000 full ones.</summary>
        public uint CacheBytes;
    }

    [Mirrors(typeof(Interop.BolideBatchRock))]
    partial struct BatchRock
    {
        /// <summary>Selects one rock of a style. It is ignored if the shape is an outline.</summary>
        public ulong Seed;
        /// <summary>Where the shape's (0, 0) goes.</summary>
        public Vector2 Position;
        /// <summary>In radians, from +x towards +y.</summary>
        public float Rotation;
        /// <summary>0 to 1e37: the shape is scaled so that, at full detail, its farthest point is this far from <c>Position</c>. Coarser levels use the same scale.</summary>
        public float Radius;
        /// <summary>As 0xAABBGGRR.</summary>
        public uint Color;
        /// <summary>From <c>Native.bolide_batch_add_style</c> or <c>Native.bolide_batch_add_outline</c>.</summary>
        public int Shape;
    }

    [Mirrors(typeof(Interop.BolideBatchStats))]
    partial struct BatchStats
    {
        readonly uint structSize;
        /// <summary>Rocks drawn at full detail or finer.</summary>
        public int Full;
        /// <summary>Rocks drawn at medium detail.</summary>
        public int Medium;
        /// <summary>Rocks drawn at coarse detail.</summary>
        public int Coarse;
        /// <summary>Rocks drawn as dots.</summary>
        public int Dots;
        /// <summary>Rocks outside the view.</summary>
        public int Culled;
        /// <summary>Outlines that were generated because they were not in the cache. If this stays high while nothing moves, the cache is too small.</summary>
        public int Generated;
        /// <summary>The fraction of the cache that is in use, from 0 to 1.</summary>
        public float CacheLoad;
        /// <summary>Rocks that were drawn as another rock, because of <c>MaxNewOutlines</c>. Draw again until this is 0.</summary>
        public int Waiting;
    }

    [Mirrors(typeof(Interop.BolideBend))]
    partial struct Bend
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.BendMode"/>.</summary>
        public BendMode Mode;
        /// <summary>The distance to start at, as in <see cref="Bolide.Sampling"/>.</summary>
        public double Start;
        /// <summary>The distance to end at.</summary>
        public double End;
        /// <summary>One of <see cref="Bolide.ForwardAxis"/>.</summary>
        public ForwardAxis Forward;
        /// <summary>Where along that axis the piece meets the copy before it. If this and <c>PieceEnd</c> are 0, they are the piece's own ends. Set them for a piece with parts that overhang, such as a fence's post.</summary>
        public float PieceStart;
        /// <summary>Where it meets the copy after it.</summary>
        public float PieceEnd;
        /// <summary>A corner that turns by more than this (0 to pi) ends a leg, and the copies on its two sides meet in a mitre. The piece bends through a smaller one.</summary>
        public float CornerAngle;
    }

    [Mirrors(typeof(Interop.BolideBodyState))]
    partial struct BodyStep
    {
        /// <summary>What <c>Native.bolide_scene_motion</c> gives for <c>Time</c>, if the scene has not changed.</summary>
        public BodyState Motion;
        /// <summary>The angular velocity.</summary>
        public Vector3 Spin;
        /// <summary>Seconds since the launch.</summary>
        public float Time;
        readonly uint flags;
        /// <summary>The step's first new contact, or zeros. Its <c>Leg</c> is 0.</summary>
        public BallContact Contact;
    }

    [Mirrors(typeof(Interop.BolideBounds))]
    partial struct Box
    {
        /// <summary>The lowest corner.</summary>
        public Vector3 Min;
        /// <summary>The highest corner.</summary>
        public Vector3 Max;
    }

    [Mirrors(typeof(Interop.BolideBreakOptions))]
    partial struct BreakOptions
    {
        readonly uint structSize;
        uint flags;
        /// <summary>Fragments with less area are flagged as dust. 0 by default.</summary>
        public float DustArea;
        /// <summary>For shattering: about how many fragments to make, from 1 to 1024; 8 by default. A concave outline may give more, because a gap in it can split a fragment in two.</summary>
        public int FragmentCount;
        /// <summary>For shattering: 0 gives fragments of similar size, and 1 gives much smaller ones near the impact. 0.85 by default.</summary>
        public float Focus;
    }

    [Mirrors(typeof(Interop.BolideColliderOptions))]
    partial struct ColliderOptions
    {
        readonly uint structSize;
        /// <summary>The most vertices in a piece: 3 or more, and 8 by default.</summary>
        public int MaxVertices;
        /// <summary>How far the pieces' boundary may be from the outline: 0.03 by default. To get few pieces for a rock, use 2% of its radius or 0.03, whichever is larger.</summary>
        public float Tolerance;
        /// <summary>The shortest edge of a piece. Each corner is also at least half this far from the line through its two neighbours. 0.021 by default, because Box2D merges points that are within 0.02. 0 allows pieces of any thinness.</summary>
        public float MinEdge;
    }

    [Mirrors(typeof(Interop.BolideContact))]
    partial struct BallContact
    {
        /// <summary>The ball's centre. It touches the surface a radius from there, against the normal.</summary>
        public Vector3 Position;
        /// <summary>Seconds since the throw.</summary>
        public float Time;
        /// <summary>The unit normal, out of the surface.</summary>
        public Vector3 Normal;
        /// <summary>How fast the ball came towards the surface.</summary>
        public float Speed;
        /// <summary>The surface's id.</summary>
        public int Surface;
        /// <summary>The index of the leg that ends here.</summary>
        public int Leg;
    }

    [Mirrors(typeof(Interop.BolideCourseEnd))]
    partial struct CourseEnd
    {
        /// <summary>The ball at the end of its line.</summary>
        public BodyState Motion;
        /// <summary>Its angular velocity.</summary>
        public Vector3 Spin;
        /// <summary>When it gets there. That is before the fuse time if it stops or comes to rest.</summary>
        public float Time;
        /// <summary><see cref="Bolide.LegEnding.Fuse"/>, <see cref="Bolide.LegEnding.Rest"/> or <see cref="Bolide.LegEnding.Stop"/>.</summary>
        public LegEnding Ending;
        /// <summary>The id of the surface that it is on, or 0 in the air.</summary>
        public int Surface;
        /// <summary>That surface's unit normal, or zero.</summary>
        public Vector3 Normal;
        /// <summary>An estimate of how far from here an engine's ball may end. Edges and round surfaces make it grow. Draw a ring of this radius. Your own casts don't show edges, so with them it is too low.</summary>
        public float Spread;
        /// <summary>The line is chaotic after this time, because the spread has outgrown the ball. It equals <c>Time</c> if the whole line is sure.</summary>
        public float SureTime;
        /// <summary>The length of the line up to <c>SureTime</c>. Use it as a taper's <c>FadeStart</c>.</summary>
        public float SureDistance;
    }

    [Mirrors(typeof(Interop.BolideCrossing))]
    partial struct Crossing
    {
        /// <summary>The point on the first path.</summary>
        public Vector3 Position;
        /// <summary>How far above that the other path is: 0 at a junction, and not 0 at a bridge.</summary>
        public float Height;
        /// <summary>The distance along the first path.</summary>
        public double Distance;
        /// <summary>The distance along the other. If a path crosses itself, this is the greater of the two.</summary>
        public double OtherDistance;
    }

    [Mirrors(typeof(Interop.BolideCubic))]
    partial struct Cubic
    {
        /// <summary>The start.</summary>
        public Vector3 P0;
        /// <summary>The handle at the start.</summary>
        public Vector3 P1;
        /// <summary>The handle at the end.</summary>
        public Vector3 P2;
        /// <summary>The end.</summary>
        public Vector3 P3;
    }

    [Mirrors(typeof(Interop.BolideCursor))]
    partial struct FieldCursor
    {
        /// <summary>The server's clock, which counts changes. A later cursor never has a smaller one.</summary>
        public readonly ulong Time;
        readonly ulong check;
        readonly Sector first;
        readonly Sector last;
    }

    [Mirrors(typeof(Interop.BolideFragment))]
    partial struct Fragment
    {
        /// <summary>In the outline's units, squared.</summary>
        public double Area;
        /// <summary>Its centre of mass, in the parent's coordinates.</summary>
        public Vector2 Centroid;
        /// <summary>Its fraction of the parent's area. The fractions of all fragments, including dust, add up to 1, less what a cut removed.</summary>
        public float MassShare;
        /// <summary>The distance from the centroid to its farthest point. Use it as the radius of a centred fragment in a batch.</summary>
        public float Radius;
        readonly uint flags;
        readonly uint firstPoint;
    }

    [Mirrors(typeof(Interop.BolideFragment3D))]
    partial struct Fragment3D
    {
        /// <summary>Its centre of mass is in the parent's coordinates, even if the fragment is centred.</summary>
        public SolidMeasures Measures;
        /// <summary>Its fraction of the parent's volume. The fractions of all fragments, including dust, add up to 1.</summary>
        public float MassShare;
        readonly uint flags;
        internal MeshRange mesh;
        internal MeshRange hull;
    }

    [Mirrors(typeof(Interop.BolideFrame))]
    partial struct Frame
    {
        /// <summary>The point on the path.</summary>
        public Vector3 Position;
        /// <summary>Forward, with length 1. At a corner it is the direction after the corner.</summary>
        public Vector3 Tangent;
        /// <summary>Up, with length 1 and perpendicular to the tangent.</summary>
        public Vector3 Normal;
        /// <summary>1 divided by the radius of the turn. It is 0 on a straight line, and exactly at a cusp.</summary>
        public float Curvature;
        /// <summary>The distance from the path's start: 0 to its length.</summary>
        public double Distance;
    }

    [Mirrors(typeof(Interop.BolideGrenade))]
    partial struct GrenadeThrow
    {
        /// <summary>The velocity to give the ball, with no spin. It includes the muzzle's.</summary>
        public Vector3 Velocity;
        /// <summary>Where it goes off: what <c>Native.bolide_scene_motion</c> gives for the fuse time.</summary>
        public Vector3 Position;
        /// <summary>The distance from there to the target.</summary>
        public float Gap;
        /// <summary>How many throws have been tried.</summary>
        public int Throws;
        readonly uint flags;
    }

    [Mirrors(typeof(Interop.BolideGrenadeOptions))]
    partial struct GrenadeOptions
    {
        readonly uint structSize;
        /// <summary>The search ends after this many throws: 1 to 100000.</summary>
        public int MaxThrows;
        /// <summary>Chooses the throws that are tried.</summary>
        public ulong Seed;
        /// <summary>The highest launch speed, relative to the muzzle. Above 0.</summary>
        public float MaxSpeed;
        /// <summary>The seconds from the throw until it goes off. Above 0.</summary>
        public float FuseTime;
        /// <summary>The search ends at a throw whose centre goes off this near to the target. 0 or more.</summary>
        public float NearEnough;
        /// <summary>Throws stay in the plane with this normal, such as (0, 0, 1) in a 2D game. With zero, they go in any direction.</summary>
        public Vector3 PlaneNormal;
    }

    [Mirrors(typeof(Interop.BolideKnot))]
    partial struct Knot
    {
        /// <summary>The point itself.</summary>
        public Vector3 Position;
        /// <summary>From <c>Position</c> to the control point before it.</summary>
        public Vector3 HandleIn;
        /// <summary>From <c>Position</c> to the control point after it. If the handles are mirrored or aligned, <c>HandleIn</c> is adjusted to match this one.</summary>
        public Vector3 HandleOut;
        /// <summary>An angle that turns the normal around the tangent, towards tangent x normal. Between knots it changes as <c>Native.bolide_path_set_roll_mode</c> says.</summary>
        public float Roll;
        /// <summary>One of <see cref="Bolide.HandleMode"/>.</summary>
        public HandleMode Handles;
    }

    [Mirrors(typeof(Interop.BolideKnotData))]
    partial struct KnotData
    {
        /// <summary>Multiplies the width of meshes and the offset of lanes: 0 to 1e9. It changes linearly between knots.</summary>
        public float Width;
        /// <summary>The normal at this knot is as close to this as it can be, before the roll is added. Zero for none. The turn that this takes is spread from one knot with an up to the next, and stays the same beyond the first and the last.</summary>
        public Vector3 Up;
        /// <summary>Your own, such as a speed limit. They change linearly between knots.</summary>
        public Vector4 Values;
        /// <summary>In radians per unit of distance.</summary>
        public float RollRate;
        /// <summary>Any of <see cref="Bolide.KnotFlags"/>.</summary>
        public KnotFlags Flags;
    }

    [Mirrors(typeof(Interop.BolideLanding))]
    partial struct Landing
    {
        /// <summary>The velocity to give the body. It includes the muzzle's.</summary>
        public Vector3 Velocity;
        /// <summary>Seconds of flight.</summary>
        public float Time;
        /// <summary>The body's centre when it lands.</summary>
        public Vector3 Impact;
        /// <summary>The highest point of the flight.</summary>
        public Vector3 Apex;
        /// <summary>The angle from <c>Forward</c> to the launch, positive towards up x forward.</summary>
        public float Turn;
        /// <summary>Any of <see cref="Bolide.LandingFlags"/>.</summary>
        public LandingFlags Flags;
    }

    [Mirrors(typeof(Interop.BolideLeg))]
    partial struct Leg
    {
        /// <summary>The muzzle, or a point just off the surface of the last bounce.</summary>
        public Vector3 Start;
        /// <summary>When the ball is at <c>Start</c>.</summary>
        public float StartTime;
        /// <summary>The ball when it begins to fly freely. A bounce takes the engine one step or more, so a leg runs straight from <c>Start</c> to here.</summary>
        public BodyState Launch;
        /// <summary>When the ball is at <c>Launch</c>.</summary>
        public float LaunchTime;
        /// <summary>The angular velocity at <c>Launch</c>. Set it in the first leg if you throw with spin.</summary>
        public Vector3 Spin;
        /// <summary>The ball at the end of the leg.</summary>
        public BodyState End;
        /// <summary>When the ball is at <c>End</c>.</summary>
        public float EndTime;
        /// <summary>The unit normal of the surface that it hits, or zero.</summary>
        public Vector3 Normal;
        /// <summary>How many bounces came before this leg.</summary>
        public int Bounces;
        /// <summary>One of <see cref="Bolide.LegEnding"/>.</summary>
        public LegEnding Ending;
    }

    [Mirrors(typeof(Interop.BolideLevelInfo))]
    partial struct LevelInfo
    {
        readonly uint structSize;
        /// <summary>1 or more.</summary>
        public readonly int StyleCount;
        /// <summary>The level's seed.</summary>
        public readonly ulong Seed;
        /// <summary>A hash of all the level's values. With a <c>save-key</c>, it changes only with the key or <c>WorldId</c>.</summary>
        public readonly ulong LevelId;
        /// <summary>The side of a sector.</summary>
        public readonly double SectorSize;
        /// <summary>Rocks in a square kilometre at density 1, or in 3D in a cubic one, of the level's first <c>&lt;rocks&gt;</c>.</summary>
        public readonly double PerKm2;
        /// <summary>None of the level's rocks is larger.</summary>
        public readonly double MaxRadius;
        /// <summary>Holds the centres of the level's rocks. All zeros if the level is empty.</summary>
        public readonly FieldRect Bounds;
        /// <summary>A hash of the version, the dimensions, the seed and the sector size, and in version 1 of <c>&lt;rocks&gt;</c> less <c>max-spin</c>. Levels that have the same one can use the same saves, unless they have two different values of <c>save-key</c>.</summary>
        public readonly ulong WorldId;
        /// <summary>The level's version: 1 or 2.</summary>
        public readonly int Version;
        /// <summary>2 or 3.</summary>
        public readonly int Dimensions;
        /// <summary>With <c>MaxZ</c>, what <c>Bounds</c> is in the third dimension. 0 in a 2D level.</summary>
        public readonly double MinZ;
        /// <summary>See <c>MinZ</c>.</summary>
        public readonly double MaxZ;
    }

    [Mirrors(typeof(Interop.BolideLodLimits))]
    partial struct LodLimits
    {
        /// <summary>For <see cref="Bolide.Lod.Medium"/>.</summary>
        public float Medium;
        /// <summary>For <see cref="Bolide.Lod.Coarse"/>.</summary>
        public float Coarse;
        /// <summary>For <see cref="Bolide.Lod.Dot"/>: twice <c>MaxError</c>, and at least 1.25.</summary>
        public float Dot;
    }

    [Mirrors(typeof(Interop.BolideMeshRange))]
    partial struct MeshRange
    {
        /// <summary>Where its vertices start.</summary>
        public int FirstVertex;
        /// <summary>How many vertices it has.</summary>
        public int VertexCount;
        /// <summary>Where its indices start.</summary>
        public int FirstIndex;
        /// <summary>How many indices it has.</summary>
        public int IndexCount;
    }

    [Mirrors(typeof(Interop.BolideMotion))]
    partial struct BodyState
    {
        /// <summary>In your units.</summary>
        public Vector3 Position;
        /// <summary>In your units per second.</summary>
        public Vector3 Velocity;
    }

    [Mirrors(typeof(Interop.BolideNearest))]
    partial struct NearestPoint
    {
        /// <summary>The point on the path.</summary>
        public Vector3 Position;
        /// <summary>The distance from <c>Position</c> to the given point or ray.</summary>
        public float Gap;
        /// <summary>The distance along the path.</summary>
        public double Distance;
        /// <summary>The distance along the ray, or 0 for a point.</summary>
        public double RayDistance;
    }

    [Mirrors(typeof(Interop.BolideOffset))]
    partial struct Offset
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.JoinKind"/>, for the outside of corners.</summary>
        public JoinKind Join;
        /// <summary>The distance to start at, as in <see cref="Bolide.Sampling"/>.</summary>
        public double Start;
        /// <summary>The distance to end at. A full lap of a closed path gives a closed lane.</summary>
        public double End;
        /// <summary>As in <see cref="Bolide.PathPoint"/>, from -1e9 to 1e9. The knots' widths multiply this and <c>Height</c>.</summary>
        public float Side;
        /// <summary>As in <see cref="Bolide.PathPoint"/>, from -1e9 to 1e9.</summary>
        public float Height;
        /// <summary>How far the lane may be from its true place. Above 0.</summary>
        public float Tolerance;
        /// <summary>As in <see cref="Bolide.Sweep"/>.</summary>
        public float MiterLimit;
    }

    [Mirrors(typeof(Interop.BolideOutlineHit))]
    partial struct OutlineHit
    {
        /// <summary>On the outline.</summary>
        public Vector2 Point;
        /// <summary>A unit vector that points out of the outline, even for a ray that started inside.</summary>
        public Vector2 Normal;
        /// <summary>From the ray's origin.</summary>
        public float Distance;
    }

    [Mirrors(typeof(Interop.BolideOutlineMeasures))]
    partial struct OutlineMeasures
    {
        /// <summary>Positive, even for a clockwise outline. Multiply it by the density to get the mass.</summary>
        public double Area;
        /// <summary>The moment of inertia about the centroid, at a density of 1.</summary>
        public double Inertia;
        /// <summary>The centre of mass.</summary>
        public Vector2 Centroid;
        /// <summary>The lowest corner of the bounds.</summary>
        public Vector2 Min;
        /// <summary>The highest corner of the bounds.</summary>
        public Vector2 Max;
        /// <summary>The distance from (0, 0) to the farthest point. A batch draws the outline at its own size with this radius.</summary>
        public float Radius;
        /// <summary>The distance from the centroid to the farthest point.</summary>
        public float CentroidRadius;
    }

    [Mirrors(typeof(Interop.BolideOutlineMeshOptions))]
    partial struct OutlineMeshOptions
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.MeshPlane"/>; XY by default.</summary>
        public MeshPlane Plane;
        /// <summary>The colour of every vertex, as 0xAABBGGRR; white by default.</summary>
        public uint Color;
        /// <summary>0, the default, fills the outline. A larger value draws a band of that width, centred on the outline. Its u runs from 0 to 1 around the outline, and its v from 0 outside to 1 inside.</summary>
        public float StrokeWidth;
        /// <summary>The smallest width of the square that is drawn for <see cref="Bolide.Lod.Dot"/>. Set it to the size of a pixel. 0 by default.</summary>
        public float DotSize;
        /// <summary>Where the texture lies. By default it is on the bounding circle, which is the same at every level of detail.</summary>
        public UvCircle UvCircle;
        /// <summary>One of <see cref="Bolide.JoinKind"/>, for a stroke's corners. The default is the mitre.</summary>
        public JoinKind Join;
        /// <summary>As in <see cref="Bolide.Sweep"/>.</summary>
        public float MiterLimit;
        /// <summary>0 to 4: bends the normals and tangents of a filled outline over a dome, so that it can be lit. The dome lies on <c>UvCircle</c>, and this is its slope at that circle: 1 is 45 degrees. 0, the default, is flat.</summary>
        public float Dome;
        /// <summary>Above 0, the default, a filled outline becomes a closed solid of this thickness, half on each side of the plane, for a collider in 3D. It has flat faces: the front, the back, and 4 vertices and 6 indices for each edge.</summary>
        public float Thickness;
    }

    [Mirrors(typeof(Interop.BolidePathInfo))]
    partial struct PathInfo
    {
        /// <summary>0 for a path that has not been set.</summary>
        public int KnotCount;
        /// <summary><see cref="Bolide.PathKind.SingleBezier"/>, or <see cref="Bolide.PathKind.BezierChain"/> for every other path.</summary>
        public PathKind Kind;
        readonly uint flags;
        /// <summary>One of <see cref="Bolide.FrameMode"/>.</summary>
        public FrameMode FrameMode;
        /// <summary>One of <see cref="Bolide.RollMode"/>.</summary>
        public RollMode RollMode;
        /// <summary>With length 1.</summary>
        public Vector3 Up;
    }

    [Mirrors(typeof(Interop.BolidePathPoint))]
    partial struct PathPoint
    {
        /// <summary>Along the path. A closed path wraps it. Past the ends of an open path, it runs on along the tangent.</summary>
        public double Distance;
        /// <summary>Along normal x tangent. That is to the right in Unity, and to the left in Godot.</summary>
        public float Side;
        /// <summary>Along the normal.</summary>
        public float Height;
    }

    [Mirrors(typeof(Interop.BolidePhysics))]
    partial struct PhysicsModel
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.PhysicsEngine"/>.</summary>
        public PhysicsEngine Engine;
        /// <summary>Any acceleration. It can be zero.</summary>
        public Vector3 Gravity;
        /// <summary>The seconds in one physics step, from 1e-6 to 1000. The ideal parabola doesn't use it, and also allows 0.</summary>
        public float TimeStep;
        /// <summary>The body's linear damping: 0 or more, and at most 1 in Bullet. In Godot, use the project's damping plus the body's.</summary>
        public float Damping;
        /// <summary>The number of parts in a step, 1 to 256: Box2D 3's sub-steps, Jolt's collision steps or Rapier's solver iterations.</summary>
        public int SubSteps;
        /// <summary>The speed cap, or 0 for none. The ideal parabola has none.</summary>
        public float MaxSpeed;
        /// <summary>A cap on the distance moved in one step, as in Box2D 2, or 0 for none. If both caps are set, the lower one applies.</summary>
        public float MaxTranslation;
        /// <summary>Quadratic drag, per unit of distance: 0 to 1e9. It adds -drag * |v - wind| * (v - wind), with v as it is at the step's start.</summary>
        public float Drag;
        /// <summary>The air's velocity. It acts through <c>Drag</c> and <c>Lift</c>.</summary>
        public Vector3 Wind;
        /// <summary>Lift from spin: -1e9 to 1e9. It adds lift * (spin x (v - wind)).</summary>
        public float Lift;
        /// <summary>The angular velocity that gives the lift, at the launch. A bounce doesn't change it.</summary>
        public Vector3 Spin;
        /// <summary>That spin is multiplied by exp(-spin_damping * t), t seconds after the launch. 0 or more.</summary>
        public float SpinDamping;
        /// <summary>An acceleration along the body's velocity, as of a rocket: -1e9 to 1e9.</summary>
        public float Thrust;
        /// <summary>For how many seconds after the launch the thrust lasts, or 0 for ever.</summary>
        public float ThrustTime;
        readonly uint wellCount;
        GravityWell well0;
        GravityWell well1;
        GravityWell well2;
        GravityWell well3;
        GravityWell well4;
        GravityWell well5;
        GravityWell well6;
        GravityWell well7;
    }

    [Mirrors(typeof(Interop.BolideRange))]
    partial struct ThrowRange
    {
        /// <summary>The distance along the ground, from below the muzzle to the landing point.</summary>
        public float Distance;
        /// <summary>The launch angle above the horizontal.</summary>
        public float Angle;
        /// <summary>Seconds of flight.</summary>
        public float Time;
    }

    [Mirrors(typeof(Interop.BolideRect))]
    partial struct FieldRect
    {
        /// <summary>The MinX part.</summary>
        public double MinX;
        /// <summary>The MinY part.</summary>
        public double MinY;
        /// <summary>The MaxX part.</summary>
        public double MaxX;
        /// <summary>The MaxY part.</summary>
        public double MaxY;
    }

    [Mirrors(typeof(Interop.BolideRock))]
    partial struct Rock
    {
        /// <summary>Unique in the level.</summary>
        public RockId Id;
        /// <summary>The seed of its shape.</summary>
        public ulong Seed;
        /// <summary>Its centre, in metres.</summary>
        public double X;
        /// <summary>Its centre, in metres.</summary>
        public double Y;
        /// <summary>Of its bounding circle, from 0.001 to 1e10.</summary>
        public float Radius;
        /// <summary>Counter-clockwise. After t seconds it has turned to <c>rotation + spin * t</c>.</summary>
        public float Rotation;
        /// <summary>In radians a second.</summary>
        public float Spin;
        /// <summary>One of the level's styles: see <c>Native.bolide_field_style</c>.</summary>
        public int Style;
        /// <summary>Made of <see cref="Bolide.RockFlags"/>.</summary>
        public RockFlags Flags;
        /// <summary>The game's own number, from the level or from <c>Native.bolide_field_tag_rock</c>. Otherwise 0.</summary>
        public uint Tag;
    }

    [Mirrors(typeof(Interop.BolideRock3D))]
    partial struct Rock3D
    {
        /// <summary>Unique in the level.</summary>
        public RockId Id;
        /// <summary>The seed of its shape.</summary>
        public ulong Seed;
        /// <summary>Its centre.</summary>
        public FieldPoint3D Position;
        /// <summary>How it is turned at time 0.</summary>
        public Quaternion Rotation;
        /// <summary>It tumbles about this axis of the field, by as many radians a second as the vector is long.</summary>
        public Vector3 Spin;
        /// <summary>Of its bounding sphere, from 0.001 to 1e10.</summary>
        public float Radius;
        /// <summary>One of the level's styles.</summary>
        public int Style;
        /// <summary>Made of <see cref="Bolide.RockFlags"/>.</summary>
        public RockFlags Flags;
        /// <summary>The game's own number, from the level or from <c>Native.bolide_field_tag_rock</c>. Otherwise 0.</summary>
        public uint Tag;
        readonly uint reserved;
    }

    [Mirrors(typeof(Interop.BolideRockCast))]
    partial struct RockCast
    {
        readonly uint structSize;
        /// <summary>Smaller rocks are not hit, and cost no time: 0.</summary>
        public float MinRadius;
        /// <summary>Where it starts.</summary>
        public FieldPoint3D Origin;
        /// <summary>Of any length but zero: +x.</summary>
        public FieldPoint3D Direction;
        /// <summary>With 0, the default, the cast finds the rock at <c>Origin</c>.</summary>
        public double MaxDistance;
        /// <summary>Of the circle. 0, the default, casts a ray. In 3D it must be 0.</summary>
        public double Radius;
        /// <summary>The rocks are turned as they are after this many seconds, within 1e15 of zero: 0.</summary>
        public double Time;
        /// <summary>This rock is not hit. All zeros, the default, is no rock.</summary>
        public RockId Ignored;
        /// <summary>Only rocks whose tags equal <c>Tag</c> in these bits are hit. With 0, the default, all do.</summary>
        public uint TagMask;
        /// <summary>See <c>TagMask</c>.</summary>
        public uint Tag;
        /// <summary>Only rocks of this style are hit: <see cref="Bolide.RockCast.AnyStyle"/>.</summary>
        public int Style;
        readonly uint reserved;
    }

    [Mirrors(typeof(Interop.BolideRockHit))]
    partial struct RockHit
    {
        /// <summary>The rock's.</summary>
        public RockId Id;
        /// <summary>How far the cast went. It is 0 if it starts in the rock or touching it.</summary>
        public double Distance;
        /// <summary>Where it touches the rock.</summary>
        public FieldPoint3D Point;
        /// <summary>Of length 1, and out of the rock.</summary>
        public Vector3 Normal;
        /// <summary>The rock's.</summary>
        public int Style;
        /// <summary>The rock's. <see cref="Bolide.RockFlags.Pending"/> says that a pending sector may hold an earlier hit.</summary>
        public RockFlags Flags;
        /// <summary>The rock's.</summary>
        public uint Tag;
    }

    [Mirrors(typeof(Interop.BolideRockId))]
    partial struct RockId
    {
        /// <summary>The High part.</summary>
        public readonly ulong High;
        /// <summary>The Low part.</summary>
        public readonly ulong Low;
    }

    [Mirrors(typeof(Interop.BolideSampling))]
    partial struct Sampling
    {
        readonly uint structSize;
        readonly uint mode;
        double start;
        double end;
        double spacing;
        float tolerance;
        int count;
    }

    [Mirrors(typeof(Interop.BolideSector))]
    partial struct Sector
    {
        /// <summary>The X part.</summary>
        public readonly long X;
        /// <summary>The Y part.</summary>
        public readonly long Y;
    }

    [Mirrors(typeof(Interop.BolideSegment))]
    partial struct LegSegment
    {
        /// <summary>The ball's centre at <c>StartTime</c>.</summary>
        public Vector3 Start;
        /// <summary>Seconds since the throw.</summary>
        public float StartTime;
        /// <summary>The ball's centre at <c>EndTime</c>.</summary>
        public Vector3 End;
        /// <summary>Seconds since the throw.</summary>
        public float EndTime;
    }

    [Mirrors(typeof(Interop.BolideSensor))]
    partial struct Sensor
    {
        /// <summary>Where it is.</summary>
        public FieldPoint Position;
        /// <summary>It detects rocks within this, at <see cref="Bolide.Lod.Dot"/>.</summary>
        public double Range;
        /// <summary>Within this they are <see cref="Bolide.Lod.Coarse"/>.</summary>
        public double CoarseRange;
        /// <summary>Within this they are <see cref="Bolide.Lod.Medium"/>.</summary>
        public double MediumRange;
        /// <summary>Within this they are <see cref="Bolide.Lod.Full"/>.</summary>
        public double FullRange;
    }

    [Mirrors(typeof(Interop.BolideSensor3D))]
    partial struct Sensor3D
    {
        /// <summary>Where it is.</summary>
        public FieldPoint3D Position;
        /// <summary>It detects rocks within this, at <see cref="Bolide.Lod.Dot"/>.</summary>
        public double Range;
        /// <summary>Within this they are <see cref="Bolide.Lod.Coarse"/>.</summary>
        public double CoarseRange;
        /// <summary>Within this they are <see cref="Bolide.Lod.Medium"/>.</summary>
        public double MediumRange;
        /// <summary>Within this they are <see cref="Bolide.Lod.Full"/>.</summary>
        public double FullRange;
    }

    [Mirrors(typeof(Interop.BolideShot))]
    partial struct Shot
    {
        /// <summary>The velocity to give the body. It includes the muzzle's.</summary>
        public Vector3 Velocity;
        /// <summary>Seconds of flight.</summary>
        public float Time;
        /// <summary>Where the body meets the target.</summary>
        public Vector3 Impact;
        /// <summary>Any of <see cref="Bolide.ShotFlags"/>.</summary>
        public ShotFlags Flags;
    }

    [Mirrors(typeof(Interop.BolideShotOptions))]
    partial struct ShotOptions
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.ShotGoal"/>.</summary>
        public ShotGoal Goal;
        uint flags;
        /// <summary>The highest launch speed, relative to the muzzle. Above 0.</summary>
        public float MaxSpeed;
        /// <summary>The ball's radius: 0 or more. A shot also keeps the engine's contact distance from every surface.</summary>
        public float Radius;
        /// <summary>Once the ball's centre is this near to the target, it may touch things. 0 or more.</summary>
        public float TargetRadius;
        /// <summary>For <see cref="Bolide.ShotGoal.Clearest"/>: the gap round the ball that is enough. 0 or more. Near a muzzle or a target that is closer to a surface, the gap that counts grows from there by a quarter of the distance.</summary>
        public float Clearance;
        /// <summary>For <see cref="Bolide.ShotGoal.ArrivalAngle"/>: below the horizontal, from -pi/2 to pi/2.</summary>
        public float ArrivalAngle;
        /// <summary>For <see cref="Bolide.ShotGoal.ArrivalTime"/>: seconds, above 0.</summary>
        public float ArrivalTime;
        /// <summary>As in <see cref="Bolide.Ball"/>. Put the shooter's and the target's own surfaces on such a layer.</summary>
        public int IgnoredLayers;
    }

    [Mirrors(typeof(Interop.BolideShotReport))]
    partial struct ShotReport
    {
        /// <summary>One of <see cref="Bolide.ShotReason"/>.</summary>
        public ShotReason Reason;
        /// <summary>The surface that is in the way of the quickest such shot, or 0.</summary>
        public int Surface;
        /// <summary>Where on that surface.</summary>
        public Vector3 Position;
        /// <summary>Its unit normal there.</summary>
        public Vector3 Normal;
        /// <summary>For a shot: the gap round the ball is at least this, except near a muzzle or a target that has less.</summary>
        public float Clearance;
    }

    [Mirrors(typeof(Interop.BolideSolidMeasures))]
    partial struct SolidMeasures
    {
        /// <summary>Multiply it by the density to get the mass.</summary>
        public double Volume;
        /// <summary>The centre of mass.</summary>
        public Vector3 Center;
        /// <summary>The distance from (0, 0, 0) to the mesh's farthest point.</summary>
        public float Radius;
        /// <summary>The principal moments of inertia about the centre of mass, at a mass of 1.</summary>
        public Vector3 Inertia;
        /// <summary>Turns x, y and z to the axes of those moments, like Unity's <c>inertiaTensorRotation</c>.</summary>
        public Quaternion InertiaRotation;
        /// <summary>The area of the surface.</summary>
        public float Area;
    }

    [Mirrors(typeof(Interop.BolideStreamEvent))]
    partial struct StreamEvent
    {
        /// <summary>One of <see cref="Bolide.StreamEventKind"/>.</summary>
        public StreamEventKind Kind;
        /// <summary>The finest <see cref="Bolide.Lod"/> that a sensor has of it. On leaving, the last that one had.</summary>
        public Lod Lod;
        /// <summary>To the nearest sensor that detects it, or failing that to the nearest of all. <c>DBL_MAX</c> with no sensors.</summary>
        public double Distance;
        /// <summary>The sector, or that of the rock's centre.</summary>
        public Sector Sector;
        /// <summary>All zeros for a sector's event.</summary>
        public Rock Rock;
    }

    [Mirrors(typeof(Interop.BolideStreamEvent3D))]
    partial struct StreamEvent3D
    {
        /// <summary>One of <see cref="Bolide.StreamEventKind"/>.</summary>
        public StreamEventKind Kind;
        /// <summary>The finest <see cref="Bolide.Lod"/> that a sensor has of it. On leaving, the last that one had.</summary>
        public Lod Lod;
        /// <summary>To the nearest sensor that detects it, or failing that to the nearest of all. <c>DBL_MAX</c> with no sensors.</summary>
        public double Distance;
        /// <summary>The sector, or that of the rock's centre.</summary>
        public Sector Sector;
        /// <summary>For a sector's event, its id and radius are zeros.</summary>
        public Rock3D Rock;
    }

    [Mirrors(typeof(Interop.BolideStreamOptions))]
    partial struct StreamOptions
    {
        readonly uint structSize;
        /// <summary>An update does about as much work as it takes to place this many rocks: 4096. At least 1.</summary>
        public int Budget;
        /// <summary>The most rocks and sectors in and near the sensors' ranges: 1,000,000.</summary>
        public int MaxItems;
        /// <summary>0 to 1: what is in a range stays in until it is this share farther out: 0.1.</summary>
        public float Hysteresis;
        /// <summary>Smaller rocks are not seen, and cost no time: 0.</summary>
        public float MinRadius;
    }

    [Mirrors(typeof(Interop.BolideSurface))]
    partial struct SurfaceProperties
    {
        readonly uint structSize;
        uint flags;
        /// <summary>Bounciness, from 0 to 1.</summary>
        public float Restitution;
        /// <summary>0 or more.</summary>
        public float Friction;
        /// <summary>As in <see cref="Bolide.Ball"/>.</summary>
        public float StaticFriction;
        /// <summary>One of <see cref="Bolide.CombineMode"/>.</summary>
        public CombineMode RestitutionCombine;
        /// <summary>One of <see cref="Bolide.CombineMode"/>.</summary>
        public CombineMode FrictionCombine;
        /// <summary>A bit for each layer that it is on. With none, no ball hits it.</summary>
        public int Layers;
    }

    [Mirrors(typeof(Interop.BolideSweep))]
    partial struct Sweep
    {
        readonly uint structSize;
        /// <summary>Any of <see cref="Bolide.SweepFlags"/>.</summary>
        public SweepFlags Flags;
        internal IntPtr keys;
        internal int keyCount;
        /// <summary>At the start: a ribbon's width, a tube's diameter, or a profile's scale. 0 to 1e18.</summary>
        public float StartWidth;
        /// <summary>The same at the end.</summary>
        public float EndWidth;
        /// <summary>The colour at the start, as 0xAABBGGRR.</summary>
        public uint StartColor;
        /// <summary>The same at the end.</summary>
        public uint EndColor;
        /// <summary>The length of one repeat of the texture, or 0 to stretch it once. On a full lap of a closed path, it is adjusted so that the tiles meet.</summary>
        public float TileLength;
        /// <summary>Added to u. Change it with time to scroll the texture.</summary>
        public float UOffset;
        /// <summary>For ribbons, one of <see cref="Bolide.Facing"/>.</summary>
        public Facing Facing;
        /// <summary>The point or the direction to face, depending on <c>Facing</c>.</summary>
        public Vector3 Camera;
        /// <summary>For tubes: 3 to 256.</summary>
        public int Sides;
        /// <summary>One of <see cref="Bolide.JoinKind"/>, for the outside of corners. The default is the mitre.</summary>
        public JoinKind Join;
        /// <summary>The longest mitre, in half-widths from the corner: 1 to 1000, or 0 for the default. That is 4, which serves corners down to 29 degrees.</summary>
        public float MiterLimit;
        /// <summary>An edge of the profile or a corner of the path is hard if it turns by more than this, up to pi, and smooth if it doesn't. With 0, the default, the profile's edges are smooth and the path's corners are hard.</summary>
        public float CreaseAngle;
        readonly uint reserved;
    }

    [Mirrors(typeof(Interop.BolideSweepKey))]
    partial struct SweepKey
    {
        /// <summary>From 0 at the start of the mesh to 1 at its end. It must not be less than in the key before.</summary>
        public float At;
        /// <summary>0 to 1e18.</summary>
        public float Width;
        /// <summary>0xAABBGGRR.</summary>
        public uint Color;
    }

    [Mirrors(typeof(Interop.BolideTaper))]
    partial struct Taper
    {
        readonly uint structSize;
        /// <summary>The width at the first point: 0 or more.</summary>
        public float StartWidth;
        /// <summary>The width at the last point: 0 or more.</summary>
        public float EndWidth;
        /// <summary>The colour at the first point, as 0xAABBGGRR.</summary>
        public uint StartColor;
        /// <summary>The colour at the last point.</summary>
        public uint EndColor;
        /// <summary><see cref="Bolide.Facing.Point"/> or <see cref="Bolide.Facing.Direction"/>. Facing upwards makes a ribbon that lies flat.</summary>
        public Facing Facing;
        /// <summary>The point or the direction to face, depending on <c>Facing</c>.</summary>
        public Vector3 Camera;
        /// <summary>The length of one repeat of the texture along the line. With 0, u goes from 0 to 1 over the whole line.</summary>
        public float TileLength;
        /// <summary>The width of one repeat of the texture across the line. With 0, v goes from 0 to 1 at any width.</summary>
        public float TileWidth;
        /// <summary>The distance along the line at which it starts to fade: 0 or more. A course's end gives where its line gets chaotic.</summary>
        public float FadeStart;
        /// <summary>The length over which it fades. With 0 it doesn't.</summary>
        public float FadeLength;
        /// <summary>The share of its alpha that the line keeps after that: 0 to 1.</summary>
        public float FadeOpacity;
        /// <summary>One of <see cref="Bolide.JoinKind"/>, for turns of over 30 degrees. The default is the mitre.</summary>
        public JoinKind Join;
        /// <summary>As in <see cref="Bolide.Sweep"/>.</summary>
        public float MiterLimit;
    }

    [Mirrors(typeof(Interop.BolideThrow))]
    partial struct ThrowSetup
    {
        readonly uint structSize;
        /// <summary>One of <see cref="Bolide.ThrowMode"/>.</summary>
        public ThrowMode Mode;
        /// <summary>The player's position, at any height. The forward line runs through it.</summary>
        public Vector3 Position;
        /// <summary>The direction that the player faces, with any length. Only its horizontal part is used.</summary>
        public Vector3 Forward;
        /// <summary>The up direction. Zero means opposite to gravity, or +y if there is no gravity.</summary>
        public Vector3 Up;
        /// <summary>The head's pitch, positive upwards. Any angle works: 350 degrees is the same as -10.</summary>
        public float Pitch;
        /// <summary>Added to the pitch: -pi to pi. The crosshair modes don't use this, <c>MinPitch</c>, <c>MaxPitch</c> or <c>MaxTurn</c>.</summary>
        public float PitchBias;
        /// <summary>The lowest pitch of a launch, from -pi/2.</summary>
        public float MinPitch;
        /// <summary>The highest pitch of a launch, up to pi/2.</summary>
        public float MaxPitch;
        /// <summary>How far the launch may turn away from <c>Forward</c>: 0 to pi/2.</summary>
        public float MaxTurn;
        /// <summary>Where the body starts, and the velocity that it inherits.</summary>
        public BodyState Muzzle;
        /// <summary>The launch speed, relative to the muzzle: 0 or more.</summary>
        public float Speed;
        /// <summary>The height of the flat ground, measured along <c>Up</c> from the origin.</summary>
        public float GroundHeight;
        /// <summary>The body's radius. It lands when its centre is this far above the ground.</summary>
        public float Radius;
        /// <summary>The longest flight to consider, in seconds.</summary>
        public float MaxTime;
        /// <summary>The camera's position. It looks along <c>Forward</c>, tilted by <c>Pitch</c>. A course is blocked if a surface lies between here and the muzzle. For a throw ahead, zero leaves out that test.</summary>
        public Vector3 Eye;
        /// <summary>For the crosshair modes: how far along the line of sight the body's centre should arrive. Find it with your own cast. 0 means the point where that line meets the ground.</summary>
        public float SightDistance;
    }

    [Mirrors(typeof(Interop.BolideTracer))]
    partial struct Tracer
    {
        /// <summary>Chooses the curve.</summary>
        public ulong Seed;
        /// <summary>Where it was fired from. Each coordinate of this and of <c>Target</c> must be from -1e30 to 1e30.</summary>
        public Vector3 Start;
        /// <summary>The exact point that it will hit. Move it as the enemy moves.</summary>
        public Vector3 Target;
        /// <summary>Set this to <c>Target</c> minus <c>Start</c> when you fire, and don't change it afterwards. The curve then keeps its shape and turns smoothly as the target moves, unless the target passes exactly opposite this direction. Zero means +z. It is not used if the style has a plane.</summary>
        public Vector3 Heading;
        /// <summary>Seconds since it was fired. The tracer is invisible until this is above 0.</summary>
        public float Age;
        /// <summary>Multiplies the style's colours: 0xFFFFFFFF leaves them as they are.</summary>
        public uint Tint;
        /// <summary>Multiplies the style's widths: 0 to 1e18.</summary>
        public float Scale;
    }

    [Mirrors(typeof(Interop.BolideTracerGuide))]
    partial struct TracerGuide
    {
        /// <summary>The barrel's direction when it was fired.</summary>
        public Vector3 Leaving;
        /// <summary>The direction of flight at the target, such as straight down.</summary>
        public Vector3 Arriving;
    }

    [Mirrors(typeof(Interop.BolideTracerHead))]
    partial struct TracerHead
    {
        /// <summary>The head's position. After it arrives, this is exactly the target.</summary>
        public Vector3 Position;
        /// <summary>The direction of flight, with length 1.</summary>
        public Vector3 Direction;
        /// <summary>How far it still has to go along the curve; 0 once it has arrived.</summary>
        public float Remaining;
        /// <summary>One of the <see cref="Bolide.TracerPhase"/> phases.</summary>
        public TracerPhase Phase;
    }

    [Mirrors(typeof(Interop.BolideTracerStyle))]
    partial struct TracerStyle
    {
        readonly uint structSize;
        /// <summary>How far a curve may go from the straight line, as a fraction of that line's length: 0 to 4.</summary>
        public float Swing;
        /// <summary>Curves stay in the plane with this normal, such as (0, 0, 1) in a 2D game. With zero, they swing in any direction.</summary>
        public Vector3 PlaneNormal;
        /// <summary>The speed of the head and the tail along the curve, in units per second. Above 0.</summary>
        public float Speed;
        /// <summary>The distance from tail to head along the curve: 1e-9 to 1e18.</summary>
        public float Length;
        /// <summary>0 to 1e18.</summary>
        public float HeadWidth;
        /// <summary>0 to 1e18.</summary>
        public float TailWidth;
        /// <summary>0xAABBGGRR.</summary>
        public uint HeadColor;
        /// <summary>0xAABBGGRR. An alpha of 0 fades the tail out.</summary>
        public uint TailColor;
        /// <summary>The length of one repeat of the texture, or 0 to stretch it once. u is 0 at the tail.</summary>
        public float TileLength;
        /// <summary>The number of quads in each tracer: 1 to 127.</summary>
        public int Segments;
        /// <summary>One of <see cref="Bolide.Facing"/>. <see cref="Bolide.Facing.Normals"/> faces <c>PlaneNormal</c>, which must then be set.</summary>
        public Facing Facing;
        /// <summary>The point or the direction to face, depending on <c>Facing</c>.</summary>
        public Vector3 Camera;
        /// <summary>For lightning: how far the mesh may zigzag from the curve, as a fraction of the streak's length, from 0 to 1. The head and the tail stay on the curve.</summary>
        public float Jaggedness;
        /// <summary>How many times a second the zigzag changes: 0 to 1000.</summary>
        public float Flicker;
    }

    [Mirrors(typeof(Interop.BolideUvCircle))]
    partial struct UvCircle
    {
        /// <summary>In the outline's coordinates.</summary>
        public Vector2 Center;
        /// <summary>0 means the outline's own bounding circle around (0, 0).</summary>
        public float Radius;
    }

    [Mirrors(typeof(Interop.BolideViewCamera))]
    partial struct ViewCamera
    {
        readonly uint structSize;
        /// <summary>An update does about as much work as it takes to place this many rocks, from 1 to 1,048,576: 4096.</summary>
        public int Budget;
        /// <summary>Where it is in the field.</summary>
        public FieldPoint3D Position;
        /// <summary>The floating origin, from which transforms count. Keep it near <c>Position</c>, but don't move it in every frame.</summary>
        public FieldPoint3D Origin;
        /// <summary>The rocks are turned as they are after this many seconds, within 1e15 of zero: 0.</summary>
        public double Time;
        /// <summary>Nothing is drawn beyond this many metres: 20,000.</summary>
        public double Range;
        /// <summary>Where it looks, in the field's axes: +x.</summary>
        public Vector3 Forward;
        /// <summary>Roughly the top of the view: +z. It must not be along <c>Forward</c>.</summary>
        public Vector3 Up;
        /// <summary>The view's whole angle from bottom to top, from 0.0001 to 3.1 radians: 1.</summary>
        public float FieldOfView;
        /// <summary>The view's width over its height, up to 1000: 16 / 9.</summary>
        public float Aspect;
        /// <summary>The view's height, from 1 to 100,000: 1080.</summary>
        public float HeightPixels;
        /// <summary>About the most that an outline moves when a mesh changes, from 0.01 to 1000: 1.</summary>
        public float ErrorPixels;
        /// <summary>A rock with this radius on the screen starts to turn into its own shape, which it has at twice that. From 1 to 100,000: 16.</summary>
        public float OwnPixels;
        /// <summary>A rock is drawn out to about this many times its radius, and shrinks to nothing there. From 1 to 1e6: 1000.</summary>
        public float Reach;
        /// <summary>Smaller rocks are not drawn: 0.</summary>
        public float MinRadius;
        /// <summary>Rocks within this many metres are drawn out of sight too, for their shadows: 0.</summary>
        public float KeepRange;
        /// <summary>Where <c>Origin</c> is in your scene: 0.</summary>
        public Vector3 ScenePosition;
        /// <summary>Turns the field's axes into your scene's: none. A change takes time, as one of <c>Origin</c> does.</summary>
        public Quaternion SceneRotation;
        /// <summary>Your scene's units in a metre, from 1e-15 to 1e6: 1.</summary>
        public float SceneScale;
        /// <summary>While the view holds more rocks than this, in all directions, its ranges shrink. From 1 to 4,194,304: 300,000.</summary>
        public int MaxRocks;
        /// <summary>The most rocks with a mesh of their own, up to 4096: 256. The largest on the screen get them.</summary>
        public int MaxMeshes;
        /// <summary>The finest detail of any mesh, up to 6: 5.</summary>
        public int MaxDetail;
        /// <summary>An update changes the meshes of near rocks until they have this many triangles, at least 1: 20,000.</summary>
        public int TriangleBudget;
    }

    [Mirrors(typeof(Interop.BolideViewGroup))]
    partial struct ViewGroup
    {
        /// <summary>Changes whenever the mesh of this number does, and is never 0. Then make the mesh again.</summary>
        public ulong Key;
        /// <summary>The mesh's number. These are small, so that you can keep your meshes in an array.</summary>
        public int Mesh;
        /// <summary>One of <see cref="Bolide.ViewGroupKind"/>.</summary>
        public ViewGroupKind Kind;
        /// <summary>One of the level's styles.</summary>
        public int Style;
        /// <summary>The mesh's detail. It is 0 for dust.</summary>
        public int Detail;
        /// <summary>The number of its first transform.</summary>
        public int First;
        /// <summary>How many transforms it has.</summary>
        public int Count;
    }

    [Mirrors(typeof(Interop.BolideVolume))]
    partial struct FieldVolume
    {
        readonly uint structSize;
        readonly uint kind;
        /// <summary>The middle, or the camera's place.</summary>
        public FieldPoint3D Center;
        /// <summary>In metres: 0.</summary>
        public double Radius;
        /// <summary>Along the box's side, <c>Up</c> and <c>Forward</c>: 0.</summary>
        public FieldPoint3D HalfSize;
        /// <summary>The box's third axis, or where the camera looks: +z.</summary>
        public Vector3 Forward;
        /// <summary>Roughly the second axis, or the top of the view: +y. It must not be along <c>Forward</c>.</summary>
        public Vector3 Up;
        /// <summary>The view's whole angle from bottom to top, up to 3.1 radians: 1.</summary>
        public float FieldOfView;
        /// <summary>The view's width over its height, up to 1000: 1.</summary>
        public float Aspect;
    }

    [Mirrors(typeof(Interop.BolideWell))]
    partial struct GravityWell
    {
        /// <summary>Its centre.</summary>
        public Vector3 Position;
        /// <summary>The acceleration at a distance of 1: the surface gravity times the radius squared. A negative one pushes.</summary>
        public float Strength;
        /// <summary>0 or more. Inside it, the pull falls evenly to nothing at the centre. It counts as at least the cube root of (strength * time step squared), so that a body is not flung out of the centre.</summary>
        public float Radius;
    }
}
