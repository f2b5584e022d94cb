using System;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>Where a player's throw lands.</summary>
    public enum ThrowMode
    {
        /// <summary>On the player's forward line; the pitch sets the arc.</summary>
        Ahead = Native.BOLIDE_THROW_AHEAD,
        /// <summary>On the point under the crosshair, by the low arc.</summary>
        Crosshair = Native.BOLIDE_THROW_CROSSHAIR,
        /// <summary>On the point under the crosshair, by the high arc.</summary>
        CrosshairHighArc = Native.BOLIDE_THROW_CROSSHAIR_HIGH_ARC,
    }

    /// <summary>How a throw falls short of its mode's promise.</summary>
    [Flags]
    public enum LandingFlags
    {
        /// <summary>It lands where it should.</summary>
        None = 0,
        /// <summary>It is too steep to reach the forward line, and lands beside it.</summary>
        OffLine = Native.BOLIDE_LANDING_OFF_LINE,
        /// <summary>The point under the crosshair is too far. It goes as far along the line of sight as it can.</summary>
        OutOfReach = Native.BOLIDE_LANDING_OUT_OF_REACH,
        /// <summary>It doesn't come down on the ground.</summary>
        NoLanding = Native.BOLIDE_LANDING_NO_LANDING,
        /// <summary>In a preview, a throw at the crosshair hits something else on its way there.</summary>
        Blocked = Native.BOLIDE_LANDING_BLOCKED,
    }

    /// <summary>A throw and where it ends.</summary>
    public partial struct Landing { }

    /// <summary>A player who throws. Positions and directions are in world space, and angles in radians.</summary>
    public unsafe partial struct ThrowSetup
    {
        /// <summary>A player at the origin who faces +z, with a speed of 15, a pitch bias of 30° and a turn of at most 15°.</summary>
        public ThrowSetup(ThrowMode mode)
        {
            ThrowSetup setup;
            Api.Ready.Check(Native.bolide_throw_init((BolideThrow*)&setup, (uint)sizeof(ThrowSetup)));
            this = setup;
            Mode = mode;
        }

        /// <summary>The throw. False if the high arc takes longer than <see cref="MaxTime"/>.</summary>
        public readonly bool TrySolve(PhysicsModel physics, out Landing landing)
        {
            ThrowSetup setup = this;
            landing = default;
            fixed (Landing* output = &landing)
                return Api.Ready.Try(Native.bolide_throw_solve((BolidePhysics*)&physics, (BolideThrow*)&setup, (BolideLanding*)output), Status.NoSolution);
        }
    }
}
