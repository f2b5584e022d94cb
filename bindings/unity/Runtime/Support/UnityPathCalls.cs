using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    public static partial class UnityCalls
    {
        /// <summary>Replaces the path's shape.</summary>
        public static void Set(this CurvePath path, PathKind kind, Vector3Span points, bool closed = false) => path.Set(kind, points.Items, closed);

        /// <summary>Replaces the path's shape with few smooth segments within a tolerance of the points.</summary>
        public static void Fit(this CurvePath path, Vector3Span points, float tolerance, bool closed = false) => path.Fit(points.Items, tolerance, closed);

        /// <summary>Adds a point to the end of an open path, or starts an empty one.</summary>
        public static void Append(this CurvePath path, Vector3 point, HandleMode handles = HandleMode.Automatic) => path.Append(point.ToNumerics(), handles);

        /// <summary>Fills two or more points at equal distances.</summary>
        public static void EvenPoints(this CurvePath path, Vector3Span points) => path.EvenPoints(points.Items);

        /// <summary>Fills two or more points at roughly equal distances, without measuring the path.</summary>
        public static void RoughPoints(this CurvePath path, Vector3Span points) => path.RoughPoints(points.Items);

        /// <summary>The points of many followers.</summary>
        public static void PointsAt(this CurvePath path, ReadOnlySpan<double> distances, Vector3Span points, PathWrap wrap = PathWrap.Clamp) =>
            path.PointsAt(distances, points.Items, wrap);

        /// <summary>Writes the points that the sampling asks for, and returns their count.</summary>
        public static int Points(this CurvePath path, Sampling sampling, Vector3Span points) => path.Points(sampling, points.Items);

        /// <summary>Makes the list the points that the sampling asks for, and returns its new count.</summary>
        public static int Points(this CurvePath path, Sampling sampling, List<Vector3> points)
        {
            if (!path.TryPoints(sampling, points.AsNumerics(), out int count)) path.Points(sampling, points.WithCount(count).AsNumerics());
            return points.WithCount(count).Count;
        }

        /// <summary>The point of the whole path that is nearest to a point.</summary>
        public static NearestPoint Nearest(this CurvePath path, Vector3 point) => path.Nearest(point.ToNumerics());

        /// <summary>The point of the whole path that is nearest to a ray.</summary>
        public static NearestPoint NearestToRay(this CurvePath path, Vector3 origin, Vector3 direction) =>
            path.NearestToRay(origin.ToNumerics(), direction.ToNumerics());
    }
}
