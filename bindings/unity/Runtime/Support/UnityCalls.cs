using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>The engine-free calls, with Unity's types. A List is filled to its count, unless the call says that it sets it.</summary>
    public static partial class UnityCalls
    {
        /// <summary>A curve from the start, its handle, the end's handle and the end.</summary>
        public static Cubic Cubic(Vector3 p0, Vector3 p1, Vector3 p2, Vector3 p3) =>
            new Cubic(p0.ToNumerics(), p1.ToNumerics(), p2.ToNumerics(), p3.ToNumerics());

        /// <summary>A body's state from its position and velocity.</summary>
        public static BodyState BodyState(Vector3 position, Vector3 velocity) => new BodyState(position.ToNumerics(), velocity.ToNumerics());

        /// <summary>Fills two or more points at equal steps of t.</summary>
        public static void Points(this in Cubic cubic, Vector3Span points) => cubic.Points(points.Items);

        /// <summary>Fills two or more points at equal distances.</summary>
        public static void EvenPoints(this in Cubic cubic, Vector3Span points) => cubic.EvenPoints(points.Items);

        /// <summary>Fills the body's position at two or more equal times, from 0 to the duration in seconds.</summary>
        public static void Points(this in PhysicsModel physics, Vector3 position, Vector3 velocity, float duration, Vector3Span points) =>
            physics.Points(BodyState(position, velocity), duration, points.Items);

        /// <summary>Writes a rock's outline, and returns how many points it has.</summary>
        public static int Outline(this in AsteroidStyle style, ulong seed, Lod lod, Vector2Span points) => style.Outline(seed, lod, points.Items);

        /// <summary>Makes the list a rock's outline, and returns its new count.</summary>
        public static int Outline(this in AsteroidStyle style, ulong seed, Lod lod, List<Vector2> points)
        {
            Span<Vector2> outline = stackalloc Vector2[lod > Lod.Dot ? Outlines.MaxPoints : AsteroidStyle.MaxPoints];
            int count = style.Outline(seed, lod, outline.AsNumerics());
            outline.Slice(0, count).CopyTo(points.WithCount(count).Items());
            return count;
        }
    }
}
