using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>How a path is made from points.</summary>
    public enum PathKind
    {
        /// <summary>A smooth curve through every point (centripetal Catmull-Rom).</summary>
        CatmullRom = Native.BOLIDE_PATH_CATMULL_ROM,
        /// <summary>Point, handle, handle, point…: 3n + 1 points if open, 3n if closed.</summary>
        BezierChain = Native.BOLIDE_PATH_BEZIER_CHAIN,
        /// <summary>Straight lines through every point.</summary>
        Polyline = Native.BOLIDE_PATH_POLYLINE,
        /// <summary>One Bézier curve with up to 256 control points.</summary>
        SingleBezier = Native.BOLIDE_PATH_SINGLE_BEZIER,
    }

    /// <summary>Where a knot's handles come from.</summary>
    public enum HandleMode
    {
        /// <summary>The library makes them smooth.</summary>
        Automatic = Native.BOLIDE_HANDLES_AUTOMATIC,
        /// <summary>The library points them at the neighbouring knots.</summary>
        Linear = Native.BOLIDE_HANDLES_LINEAR,
        /// <summary>Opposite and equally long.</summary>
        Mirrored = Native.BOLIDE_HANDLES_MIRRORED,
        /// <summary>Opposite, each with its own length.</summary>
        Aligned = Native.BOLIDE_HANDLES_ALIGNED,
        /// <summary>As given.</summary>
        Free = Native.BOLIDE_HANDLES_FREE,
    }

    /// <summary>How a path's normals are chosen.</summary>
    public enum FrameMode
    {
        /// <summary>The first leans as near to up as it can, and the rest twist as little as they can.</summary>
        LeastTwist = Native.BOLIDE_FRAMES_LEAST_TWIST,
        /// <summary>Every one leans as near to up as it can, as a road's does.</summary>
        Upright = Native.BOLIDE_FRAMES_UPRIGHT,
    }

    /// <summary>How a path's roll changes between knots.</summary>
    public enum RollMode
    {
        /// <summary>At a constant rate from one knot to the next.</summary>
        Linear = Native.BOLIDE_ROLL_LINEAR,
        /// <summary>With no jump in its rate at a knot, and no overshoot.</summary>
        Smooth = Native.BOLIDE_ROLL_SMOOTH,
    }

    /// <summary>What happens past a path's ends.</summary>
    public enum PathWrap
    {
        /// <summary>Stop there.</summary>
        Clamp = Native.BOLIDE_WRAP_CLAMP,
        /// <summary>Start again.</summary>
        Loop = Native.BOLIDE_WRAP_LOOP,
        /// <summary>Turn back. On the way back, the tangent points backwards too.</summary>
        PingPong = Native.BOLIDE_WRAP_PING_PONG,
    }

    /// <summary>A point that a path passes through, and how it does so.</summary>
    public partial struct Knot { }

    /// <summary>What a path is, apart from its knots.</summary>
    public partial struct PathInfo
    {
        /// <summary>Whether the path returns to its first knot.</summary>
        public readonly bool Closed => (flags & Native.BOLIDE_PATH_CLOSED) != 0;
    }

    /// <summary>A place on a path, and which way is forward and up there.</summary>
    public unsafe partial struct Frame
    {
        /// <summary>The rotation that turns +z to the tangent and +y to the normal.</summary>
        public readonly Quaternion Rotation()
        {
            Frame frame = this;
            Quaternion rotation;
            Rotations(new ReadOnlySpan<Frame>(&frame, 1), new Span<Quaternion>(&rotation, 1));
            return rotation;
        }

        /// <summary>The rotations of many frames.</summary>
        public static void Rotations(ReadOnlySpan<Frame> frames, Span<Quaternion> rotations)
        {
            uint count = Lengths.OneEach(frames.Length, rotations.Length, nameof(rotations));
            fixed (Frame* input = &MemoryMarshal.GetReference(frames))
            fixed (Quaternion* output = rotations)
                Api.Ready.Check(Native.bolide_frame_rotations((BolideFrame*)input, count, (BolideQuat*)output));
        }
    }

    /// <summary>The point of a path that is nearest to a point or a ray.</summary>
    public partial struct NearestPoint { }
}
