using UnityEngine;

namespace Bolide
{
    // Points and directions are in the world. Distances, sides and heights are in the path's own units.
    public sealed partial class PathCurve
    {
        /// <summary>The distance along the path of its nearest point to a place in the world.</summary>
        public double NearestDistance(Vector3 worldPoint) => Path?.Nearest(Local(worldPoint)).Distance ?? 0;

        /// <summary>The same, between two distances. Search a little way round a car's last one, so that it keeps its place at a crossing.</summary>
        public double NearestDistance(Vector3 worldPoint, double start, double end) => Path?.NearestBetween(Local(worldPoint), start, end).Distance ?? 0;

        /// <summary>The point in the world at a distance along the path, to its right and above it.</summary>
        public Vector3 ToWorld(PathPoint place) => transform.TransformPoint(Measured.ToWorld(place).ToUnity());

        /// <summary>The inverse of <see cref="ToWorld"/>, by the nearest point of the whole path, or between two distances.</summary>
        public PathPoint FromWorld(Vector3 worldPoint, double start = 0, double end = double.MaxValue) => Measured.FromWorld(Local(worldPoint), start, end);

        /// <summary>Lists where this path crosses another, as seen from its <see cref="up"/>. If the other is null, it lists where it crosses itself.</summary>
        public void Crossings(PathCurve other, ResultList<Crossing> crossings)
        {
            bool itself = other == null || other == this;
            Measured.Crossings(itself ? null : InOwnSpace(other), up.ToNumerics(), crossings);
            foreach (ref Crossing crossing in crossings.Items)
            {
                crossing.Position = transform.TransformPoint(crossing.Position.ToUnity()).ToNumerics();
                // A scale changes distances, but not parameters.
                if (!itself) crossing.OtherDistance = other.path.Distance(spare.Parameter(crossing.OtherDistance));
            }
        }

        /// <summary>Lists the distances at which the path passes through a plane in the world, such as a finish line.</summary>
        public void PlaneCrossings(Vector3 worldPoint, Vector3 worldNormal, ResultList<double> distances)
        {
            // Under an uneven scale, a normal does not turn as a direction does.
            float Along(Vector3 axis) => Vector3.Dot(transform.TransformVector(axis), worldNormal);
            Measured.PlaneCrossings(Local(worldPoint), new System.Numerics.Vector3(Along(Vector3.right), Along(Vector3.up), Along(Vector3.forward)), distances);
        }

        System.Numerics.Vector3 Local(Vector3 worldPoint) => transform.InverseTransformPoint(worldPoint).ToNumerics();
    }
}
