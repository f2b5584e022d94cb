using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A lane or a kerb beside a path.</summary>
    public unsafe partial struct Offset
    {
        /// <summary>Along the whole path, with mitres and a tolerance of 0.01.</summary>
        public Offset(float side, float height = 0)
        {
            Offset offset;
            Api.Ready.Check(Native.bolide_offset_init((BolideOffset*)&offset, (uint)sizeof(Offset)));
            this = offset;
            (Side, Height) = (side, height);
        }
    }

    /// <summary>A point, by where it is along a path and beside it.</summary>
    public partial struct PathPoint
    {
        /// <summary>From the three.</summary>
        public PathPoint(double distance, float side, float height = 0) => (Distance, Side, Height) = (distance, side, height);
    }

    /// <summary>Where two paths cross, or two parts of one.</summary>
    public partial struct Crossing { }

    public sealed unsafe partial class CurvePath
    {
        /// <summary>Makes another path run beside this one, with no loops. False if nothing is left, as inside a circle that is smaller than the offset.</summary>
        public bool TryOffset(Offset offset, CurvePath lane)
        {
            using var held = Hold();
            using var second = Hold(lane, nameof(lane));
            return Api.Ready.Try(Native.bolide_path_offset((BolidePath*)held.Pointer, (BolideOffset*)&offset, (BolidePath*)second.Pointer), Status.NoSolution);
        }

        /// <summary>The point in space of a place along and beside the path.</summary>
        public Vector3 ToWorld(PathPoint place)
        {
            Vector3 point;
            ToWorld(new ReadOnlySpan<PathPoint>(&place, 1), new Span<Vector3>(&point, 1));
            return point;
        }

        /// <summary>The points of many places.</summary>
        public void ToWorld(ReadOnlySpan<PathPoint> places, Span<Vector3> points)
        {
            using var held = Hold();
            uint count = Lengths.OneEach(places.Length, points.Length, nameof(points));
            fixed (PathPoint* input = &MemoryMarshal.GetReference(places))
            fixed (Vector3* output = points)
                Api.Ready.Check(Native.bolide_path_to_world((BolidePath*)held.Pointer, (BolidePathPoint*)input, count, (BolideVec3*)output));
        }

        /// <summary>The inverse of ToWorld, by the nearest point of the whole path, or between two distances.</summary>
        public PathPoint FromWorld(Vector3 point, double start = 0, double end = double.MaxValue)
        {
            using var held = Hold();
            PathPoint place;
            Api.Ready.Check(Native.bolide_path_from_world((BolidePath*)held.Pointer, (BolideVec3*)&point, start, end, (BolidePathPoint*)&place));
            return place;
        }

        /// <summary>Lists where this path crosses another, as seen from above, in order. If the other is null, it lists where it crosses itself.</summary>
        public void Crossings(CurvePath other, Vector3 up, ResultList<Crossing> crossings)
        {
            using var held = Hold();
            using var second = HoldAny(other);
            uint count;
            for (bool done = false; !done;)
                fixed (Crossing* output = ResultList.Room(crossings, out uint capacity))
                    done = Api.Ready.Fill(crossings, Native.bolide_path_crossings(
                        (BolidePath*)held.Pointer, (BolidePath*)second.Pointer, (BolideVec3*)&up, (BolideCrossing*)output, capacity, &count), count);
        }

        /// <summary>Lists the distances at which the path passes through a plane, in order.</summary>
        public void PlaneCrossings(Vector3 point, Vector3 normal, ResultList<double> distances)
        {
            using var held = Hold();
            uint count;
            for (bool done = false; !done;)
                fixed (double* output = ResultList.Room(distances, out uint capacity))
                    done = Api.Ready.Fill(distances, Native.bolide_path_plane_crossings(
                        (BolidePath*)held.Pointer, (BolideVec3*)&point, (BolideVec3*)&normal, output, capacity, &count), count);
        }
    }
}
