using System;
using UnityEngine;

namespace Bolide
{
    // Each edit is written back to the fields, so it is saved and can be undone. One that is refused throws, and changes nothing.
    public sealed partial class PathCurve
    {
        static readonly ResultList<Knot> EditedKnots = new ResultList<Knot>();
        static readonly ResultList<KnotData> EditedData = new ResultList<KnotData>();

        // For a path on its way from one space to another.
        [NonSerialized] CurvePath spare;

        CurvePath Measured => Path ?? throw new BolideException(Status.InvalidArgument, $"{name} has no path: {Problem}");
        CurvePath Spare => spare ??= Own(new CurvePath());

        /// <summary>Adds a knot at a distance, and returns its index. The shape and the frames stay as they are.</summary>
        public int InsertKnot(double distance)
        {
            int index = Measured.InsertKnot(distance);
            WriteBack();
            return index;
        }

        /// <summary>Removes a knot, with the least change to the shape. An open path must keep 2 knots, and a closed one 1.</summary>
        public void RemoveKnot(int index)
        {
            Measured.RemoveKnot(index);
            WriteBack();
        }

        /// <summary>Keeps only the part between two distances. The path is then open.</summary>
        public void Trim(double start, double end)
        {
            Measured.Trim(start, end);
            WriteBack();
        }

        /// <summary>Keeps the part before a distance, and gives the rest to another curve. Both stay where they were in the world.</summary>
        public void Split(double distance, PathCurve rest)
        {
            Another(rest, nameof(rest));
            try
            {
                Measured.Split(distance, Spare);
                PathSpace.Move(spare, transform, rest.transform);
                rest.SetPath(spare);
            }
            catch (BolideException)
            {
                MarkDirty();
                throw;
            }
            WriteBack();
        }

        /// <summary>Adds a copy of another open curve, from where it is in the world, to the end of this one.</summary>
        public void Join(PathCurve other)
        {
            Measured.Join(InOwnSpace(Another(other, nameof(other))));
            WriteBack();
        }

        /// <summary>Makes the path run the other way, with the same normals.</summary>
        public void Reverse()
        {
            Measured.Reverse();
            WriteBack();
        }

        /// <summary>Scales the knots about this object's origin, then rotates them, then moves them. The frames go with them.</summary>
        public void TransformKnots(Vector3 position, Quaternion rotation, Vector3 scale)
        {
            Measured.Transform(position.ToNumerics(), rotation.ToNumerics(), scale.ToNumerics());
            WriteBack();
        }

        /// <summary>Adds a knot, in this object's space, to the end of an open path. Its handles are Automatic or Linear.</summary>
        public void Append(Vector3 position, HandleMode handles = HandleMode.Automatic)
        {
            if (knots.Count < 2)
            {
                knots.Add(new PathKnot(position) { handles = handles });
                MarkDirty();
                return;
            }
            Measured.Append(position.ToNumerics(), handles);
            WriteBack();
        }

        /// <summary>Becomes few smooth segments within a tolerance of points in this object's space, such as a mouse stroke.</summary>
        public void Fit(Vector3Span points, float tolerance, bool closed = false)
        {
            Spare.SetFrameMode(frameMode, up.ToNumerics());
            spare.SetRollMode(rollMode);
            spare.Fit(points.Items, tolerance, closed);
            SetPath(spare);
        }

        /// <summary>Becomes a copy of a path in this object's space. Pass its own <see cref="Path"/> to keep edits that you made there.</summary>
        public void SetPath(CurvePath source)
        {
            if (source == null) throw new ArgumentNullException(nameof(source));
            PathInfo info = source.Info();
            if (info.KnotCount < (info.Closed ? 1 : 2)) throw new BolideException(Status.InvalidArgument, $"source has {info.KnotCount} knots; an open path needs 2");
            if (source != (path ??= Own(new CurvePath()))) path.CopyFrom(source);
            // Control points cannot be saved as knots, and this turns them into a chain of cubics.
            if (info.Kind == PathKind.SingleBezier) path.InsertKnot(path.Length() / 2);
            WriteBack();
        }

        PathCurve Another(PathCurve other, string argument) => other == null ? throw new ArgumentNullException(argument)
            : other == this ? throw new BolideException(Status.InvalidArgument, $"{argument} is this curve; it must be another") : other;

        CurvePath InOwnSpace(PathCurve other)
        {
            Spare.CopyFrom(other.Measured);
            PathSpace.Move(spare, other.transform, transform);
            return spare;
        }

        void WriteBack()
        {
            PathInfo info = path.Info();
            path.Knots(EditedKnots);
            path.KnotData(EditedData);
            knots.WithCount(info.KnotCount);
            for (int i = 0; i < knots.Count; i++) knots[i] = new PathKnot(EditedKnots[i], EditedData[i]);
            (closed, frameMode, rollMode, up) = (info.Closed, info.FrameMode, info.RollMode, info.Up.ToUnity());
            // From the fields again, so that the path is now just what a saved scene will give.
            Refresh();
        }
    }
}
