using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A measured curve through any number of points. Many threads may read one while none changes it.</summary>
    public sealed unsafe partial class CurvePath : NativeHandle
    {
        /// <summary>A path with no points yet.</summary>
        public CurvePath()
        {
            BolidePath* path;
            Api.Ready.Check(Native.bolide_path_new(&path));
            SetHandle((IntPtr)path);
        }

        /// <inheritdoc />
        protected override bool ReleaseHandle()
        {
            Native.bolide_path_free((BolidePath*)handle);
            return true;
        }

        /// <summary>Replaces the shape, reusing the memory. If it is refused, the path stays as it was.</summary>
        public void Set(PathKind kind, ReadOnlySpan<Vector3> points, bool closed = false)
        {
            using var held = Hold();
            fixed (Vector3* input = &MemoryMarshal.GetReference(points))
                Api.Ready.Check(Native.bolide_path_set((BolidePath*)held.Pointer, (uint)kind, Flags(closed), (BolideVec3*)input, (uint)points.Length));
        }

        /// <summary>Replaces the shape with knots.</summary>
        public void SetKnots(ReadOnlySpan<Knot> knots, bool closed = false)
        {
            using var held = Hold();
            fixed (Knot* input = &MemoryMarshal.GetReference(knots))
                Api.Ready.Check(Native.bolide_path_set_knots((BolidePath*)held.Pointer, Flags(closed), (BolideKnot*)input, (uint)knots.Length));
        }

        static uint Flags(bool closed) => closed ? Native.BOLIDE_PATH_CLOSED : 0u;

        /// <summary>Chooses the frames. The choice outlasts changes of shape.</summary>
        public void SetFrameMode(FrameMode mode, Vector3 up)
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_path_set_frame_mode((BolidePath*)held.Pointer, (uint)mode, (BolideVec3*)&up));
        }

        /// <summary>Chooses how the roll changes between knots. The choice outlasts changes of shape.</summary>
        public void SetRollMode(RollMode mode)
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_path_set_roll_mode((BolidePath*)held.Pointer, (uint)mode));
        }

        /// <summary>All that you must store beside the knots and their data to make the path again. Edits may change it.</summary>
        public PathInfo Info()
        {
            using var held = Hold();
            PathInfo info;
            Api.Ready.Check(Native.bolide_path_info((BolidePath*)held.Pointer, (BolidePathInfo*)&info));
            return info;
        }

        /// <summary>How many knots there are.</summary>
        public int KnotCount => Info().KnotCount;

        /// <summary>One knot, with the handles that it really has. Setting it measures only the segments that change.</summary>
        public Knot this[int index]
        {
            get
            {
                using var held = Hold();
                Knot knot;
                Api.Ready.Check(Native.bolide_path_knot((BolidePath*)held.Pointer, (uint)index, (BolideKnot*)&knot));
                return knot;
            }
            set
            {
                using var held = Hold();
                Api.Ready.Check(Native.bolide_path_set_knot((BolidePath*)held.Pointer, (uint)index, (BolideKnot*)&value));
            }
        }

        /// <summary>The length, to 1e-5 of itself.</summary>
        public double Length()
        {
            using var held = Hold();
            double length;
            Api.Ready.Check(Native.bolide_path_length((BolidePath*)held.Pointer, &length));
            return length;
        }

        /// <summary>The smallest box around the path itself.</summary>
        public Box Bounds()
        {
            using var held = Hold();
            Box bounds;
            Api.Ready.Check(Native.bolide_path_bounds((BolidePath*)held.Pointer, (BolideBounds*)&bounds));
            return bounds;
        }

        /// <summary>The parameter at a distance. Knot i is at i, but a single Bézier curve runs from 0 to 1.</summary>
        public double Parameter(double distance)
        {
            using var held = Hold();
            double parameter;
            Api.Ready.Check(Native.bolide_path_parameter((BolidePath*)held.Pointer, distance, &parameter));
            return parameter;
        }

        /// <summary>The distance at a parameter.</summary>
        public double Distance(double parameter)
        {
            using var held = Hold();
            double distance;
            Api.Ready.Check(Native.bolide_path_distance((BolidePath*)held.Pointer, parameter, &distance));
            return distance;
        }

        /// <summary>The point at a distance.</summary>
        public Vector3 PointAt(double distance, PathWrap wrap = PathWrap.Clamp)
        {
            Vector3 point;
            PointsAt(new ReadOnlySpan<double>(&distance, 1), new Span<Vector3>(&point, 1), wrap);
            return point;
        }

        /// <summary>The frame at a distance.</summary>
        public Frame FrameAt(double distance, PathWrap wrap = PathWrap.Clamp)
        {
            Frame frame;
            FramesAt(new ReadOnlySpan<double>(&distance, 1), new Span<Frame>(&frame, 1), wrap);
            return frame;
        }

        /// <summary>The points of many followers.</summary>
        public void PointsAt(ReadOnlySpan<double> distances, Span<Vector3> points, PathWrap wrap = PathWrap.Clamp)
        {
            using var held = Hold();
            uint count = Lengths.OneEach(distances.Length, points.Length, nameof(points));
            fixed (double* input = &MemoryMarshal.GetReference(distances))
            fixed (Vector3* output = points)
                Api.Ready.Check(Native.bolide_path_points_at((BolidePath*)held.Pointer, (uint)wrap, input, count, (BolideVec3*)output));
        }

        /// <summary>The frames of many followers.</summary>
        public void FramesAt(ReadOnlySpan<double> distances, Span<Frame> frames, PathWrap wrap = PathWrap.Clamp)
        {
            using var held = Hold();
            uint count = Lengths.OneEach(distances.Length, frames.Length, nameof(frames));
            fixed (double* input = &MemoryMarshal.GetReference(distances))
            fixed (Frame* output = frames)
                Api.Ready.Check(Native.bolide_path_frames_at((BolidePath*)held.Pointer, (uint)wrap, input, count, (BolideFrame*)output));
        }

        /// <summary>Fills two or more points at equal distances, from end to end.</summary>
        public void EvenPoints(Span<Vector3> points)
        {
            using var held = Hold();
            fixed (Vector3* output = points)
                Api.Ready.Check(Native.bolide_path_even_points((BolidePath*)held.Pointer, (BolideVec3*)output, (uint)points.Length));
        }

        /// <summary>Like <see cref="EvenPoints"/>, but quicker and less even: for drawing a path that is set anew in each frame.</summary>
        public void RoughPoints(Span<Vector3> points)
        {
            using var held = Hold();
            fixed (Vector3* output = points)
                Api.Ready.Check(Native.bolide_path_rough_points((BolidePath*)held.Pointer, (BolideVec3*)output, (uint)points.Length));
        }

        /// <summary>Fills two or more frames at equal distances, from end to end.</summary>
        public void EvenFrames(Span<Frame> frames)
        {
            using var held = Hold();
            fixed (Frame* output = frames)
                Api.Ready.Check(Native.bolide_path_even_frames((BolidePath*)held.Pointer, (BolideFrame*)output, (uint)frames.Length));
        }

        /// <summary>Writes the points that the sampling asks for, and returns their count.</summary>
        public int Points(Sampling sampling, Span<Vector3> points)
        {
            Api.Ready.Check(Write(sampling, points, out int count));
            return count;
        }

        /// <summary>Like Points, but a short span gives false, and the count that it needs.</summary>
        public bool TryPoints(Sampling sampling, Span<Vector3> points, out int count) =>
            Api.Ready.Try(Write(sampling, points, out count), Status.BufferTooSmall);

        /// <summary>Writes the frames that the sampling asks for, and returns their count.</summary>
        public int Frames(Sampling sampling, Span<Frame> frames)
        {
            Api.Ready.Check(Write(sampling, frames, out int count));
            return count;
        }

        /// <summary>Like Frames, but a short span gives false, and the count that it needs.</summary>
        public bool TryFrames(Sampling sampling, Span<Frame> frames, out int count) =>
            Api.Ready.Try(Write(sampling, frames, out count), Status.BufferTooSmall);

        int Write(Sampling sampling, Span<Vector3> points, out int count)
        {
            using var held = Hold();
            fixed (Vector3* output = points)
            fixed (int* written = &count)
                return Native.bolide_path_points((BolidePath*)held.Pointer, (BolideSampling*)&sampling, (BolideVec3*)output, (uint)points.Length, (uint*)written);
        }

        int Write(Sampling sampling, Span<Frame> frames, out int count)
        {
            using var held = Hold();
            fixed (Frame* output = frames)
            fixed (int* written = &count)
                return Native.bolide_path_frames((BolidePath*)held.Pointer, (BolideSampling*)&sampling, (BolideFrame*)output, (uint)frames.Length, (uint*)written);
        }

        /// <summary>The point of the whole path that is nearest to a point.</summary>
        public NearestPoint Nearest(Vector3 point)
        {
            using var held = Hold();
            NearestPoint nearest;
            Api.Ready.Check(Native.bolide_path_nearest((BolidePath*)held.Pointer, (BolideVec3*)&point, (BolideNearest*)&nearest));
            return nearest;
        }

        /// <summary>The nearest point between two distances, so that a car keeps its place at a crossing. On a closed path they may pass the seam.</summary>
        public NearestPoint NearestBetween(Vector3 point, double start, double end)
        {
            using var held = Hold();
            NearestPoint nearest;
            Api.Ready.Check(Native.bolide_path_nearest_between((BolidePath*)held.Pointer, (BolideVec3*)&point, start, end, (BolideNearest*)&nearest));
            return nearest;
        }

        /// <summary>The point of the whole path that is nearest to a ray.</summary>
        public NearestPoint NearestToRay(Vector3 origin, Vector3 direction)
        {
            using var held = Hold();
            NearestPoint nearest;
            Api.Ready.Check(Native.bolide_path_nearest_to_ray((BolidePath*)held.Pointer, (BolideVec3*)&origin, (BolideVec3*)&direction, (BolideNearest*)&nearest));
            return nearest;
        }
    }
}
