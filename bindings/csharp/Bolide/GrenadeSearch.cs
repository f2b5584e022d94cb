using System;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>What a <see cref="GrenadeSearch"/> looks for.</summary>
    public unsafe partial struct GrenadeOptions
    {
        /// <summary>Up to 1,000 throws, in any direction. A gap of 0.5 is near enough.</summary>
        public GrenadeOptions(float maxSpeed, float fuseTime)
        {
            GrenadeOptions options;
            Api.Ready.Check(Native.bolide_grenade_options_init((BolideGrenadeOptions*)&options, (uint)sizeof(GrenadeOptions)));
            this = options;
            (MaxSpeed, FuseTime) = (maxSpeed, fuseTime);
        }
    }

    /// <summary>The best throw that a <see cref="GrenadeSearch"/> has found so far.</summary>
    public partial struct GrenadeThrow
    {
        /// <summary>The search is over, and further calls change nothing.</summary>
        public readonly bool IsDone => (flags & Native.BOLIDE_GRENADE_DONE) != 0;

        /// <summary>It ends within the options' NearEnough of the target, and in sight of it.</summary>
        public readonly bool IsNearEnough => (flags & Native.BOLIDE_GRENADE_NEAR_ENOUGH) != 0;

        /// <summary>A surface is between its end and the target.</summary>
        public readonly bool IsCovered => (flags & Native.BOLIDE_GRENADE_COVERED) != 0;
    }

    /// <summary>The search for a throw that bounces or rolls to a place that can't be seen. It can go on over many frames.</summary>
    public sealed unsafe class GrenadeSearch : NativeHandle
    {
        /// <summary>A search that has not been started.</summary>
        public GrenadeSearch()
        {
            BolideGrenadeSearch* raw;
            Api.Ready.Check(Native.bolide_grenade_search_new(&raw));
            SetHandle((IntPtr)raw);
        }

        /// <summary>Starts anew, for the place where the aim has its target at the end of the fuse. The aim must have no barrel.</summary>
        public void Start(PhysicsModel physics, Ball ball, Aim aim, GrenadeOptions options)
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_grenade_search_start(
                (BolideGrenadeSearch*)held.Pointer, (BolidePhysics*)&physics, (BolideBall*)&ball, (BolideAim*)&aim, (BolideGrenadeOptions*)&options));
        }

        /// <summary>Tries up to so many more throws, and gives the best so far. False if it has not been started, or the muzzle is inside a solid.</summary>
        public bool TryRun(SurfaceScene scene, int throws, out GrenadeThrow best)
        {
            using var held = Hold();
            using var surfaces = (scene ?? throw new ArgumentNullException(nameof(scene))).Hold();
            best = default;
            fixed (GrenadeThrow* output = &best)
                return Api.Ready.Try(Native.bolide_grenade_search_run(
                    (BolideGrenadeSearch*)held.Pointer, (BolideScene*)surfaces.Pointer, (uint)Math.Max(throws, 0), (BolideGrenade*)output), Status.NoSolution);
        }

        /// <inheritdoc />
        protected override bool ReleaseHandle()
        {
            Native.bolide_grenade_search_free((BolideGrenadeSearch*)handle);
            return true;
        }
    }
}
