using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    // An edit that is refused leaves the path as it was.
    public sealed unsafe partial class CurvePath
    {
        static Held Hold(CurvePath other, string name) => (other ?? throw new ArgumentNullException(name)).Hold();

        /// <summary>Adds a knot at a distance, and returns its index. The shape and the frames stay as they are.</summary>
        public int InsertKnot(double distance)
        {
            using var held = Hold();
            uint index;
            Api.Ready.Check(Native.bolide_path_insert_knot((BolidePath*)held.Pointer, distance, &index));
            return (int)index;
        }

        /// <summary>Removes a knot, with the least change to the shape. An open path must keep 2 knots, and a closed one 1.</summary>
        public void RemoveKnot(int index)
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_path_remove_knot((BolidePath*)held.Pointer, (uint)index));
        }

        /// <summary>Keeps only the part between two distances. The path is then open.</summary>
        public void Trim(double start, double end)
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_path_trim((BolidePath*)held.Pointer, start, end));
        }

        /// <summary>Keeps the part before a distance, and makes another path the rest. Both have the frames that the whole had.</summary>
        public void Split(double distance, CurvePath rest)
        {
            using var held = Hold();
            using var second = Hold(rest, nameof(rest));
            Api.Ready.Check(Native.bolide_path_split((BolidePath*)held.Pointer, distance, (BolidePath*)second.Pointer));
        }

        /// <summary>Adds a copy of another open path to the end. Ends that meet become one knot, and others get a segment between them.</summary>
        public void Join(CurvePath other)
        {
            using var held = Hold();
            using var second = Hold(other, nameof(other));
            Api.Ready.Check(Native.bolide_path_join((BolidePath*)held.Pointer, (BolidePath*)second.Pointer));
        }

        /// <summary>Makes the path run the other way, with the same normals.</summary>
        public void Reverse()
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_path_reverse((BolidePath*)held.Pointer));
        }

        /// <summary>Scales the path about the origin, then rotates it, then moves it. The frames go with it, and the knots' widths stay.</summary>
        public void Transform(Vector3 position, Quaternion? rotation = null, Vector3? scale = null)
        {
            using var held = Hold();
            (Quaternion turn, Vector3 size) = (rotation.GetValueOrDefault(), scale.GetValueOrDefault());
            Api.Ready.Check(Native.bolide_path_transform(
                (BolidePath*)held.Pointer, (BolideVec3*)&position, rotation.HasValue ? (BolideQuat*)&turn : null, scale.HasValue ? (BolideVec3*)&size : null));
        }

        /// <summary>Becomes the same as another path, for example to undo an edit.</summary>
        public void CopyFrom(CurvePath source)
        {
            using var held = Hold();
            using var second = Hold(source, nameof(source));
            Api.Ready.Check(Native.bolide_path_copy((BolidePath*)held.Pointer, (BolidePath*)second.Pointer));
        }

        /// <summary>Adds points to the end of an open path, or starts an empty one. The handles are Automatic or Linear.</summary>
        public void Append(ReadOnlySpan<Vector3> points, HandleMode handles = HandleMode.Automatic)
        {
            using var held = Hold();
            fixed (Vector3* input = &MemoryMarshal.GetReference(points))
                Api.Ready.Check(Native.bolide_path_append((BolidePath*)held.Pointer, (uint)handles, (BolideVec3*)input, (uint)points.Length));
        }

        /// <summary>Adds one point, as to a trail. A point that equals the last is left out.</summary>
        public void Append(Vector3 point, HandleMode handles = HandleMode.Automatic) => Append(new ReadOnlySpan<Vector3>(&point, 1), handles);

        /// <summary>Removes every point. The path keeps its memory and its modes.</summary>
        public void Clear()
        {
            using var held = Hold();
            Api.Ready.Check(Native.bolide_path_clear((BolidePath*)held.Pointer));
        }

        /// <summary>Becomes few smooth segments within a tolerance of the points, with their real corners. Choose one a little above their noise.</summary>
        public void Fit(ReadOnlySpan<Vector3> points, float tolerance, bool closed = false)
        {
            using var held = Hold();
            fixed (Vector3* input = &MemoryMarshal.GetReference(points))
                Api.Ready.Check(Native.bolide_path_fit((BolidePath*)held.Pointer, Flags(closed), (BolideVec3*)input, (uint)points.Length, tolerance));
        }
    }
}
