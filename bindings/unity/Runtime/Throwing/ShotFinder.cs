using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// Finds a shot that clears the colliders. It aims among those that it has copied, and again if the shot comes near any others.
    /// A collider that cannot be copied is not aimed round, but Unity's casts keep a shot from being fired into it.
    /// </summary>
    sealed class ShotFinder : IDisposable
    {
        readonly SceneSurfaces surfaces;
        readonly ColliderView view;
        readonly LineCover cover;
        readonly BouncePreview line = new BouncePreview();
        readonly List<Component> met = new List<Component>();

        public ShotFinder(SceneSurfaces surfaces)
        {
            (this.surfaces, view, surfaces.Met) = (surfaces, new ColliderView(surfaces), met);
            cover = new LineCover(view);
        }

        /// <summary>The collider in the last report, or null.</summary>
        public Component Obstacle { get; private set; }

        public bool TryAim(TargetRoute route, Aim aim, PhysicsModel physics, ShotOptions options, Ball ball, out Shot shot, out ShotReport report)
        {
            float reach = ThrowFinder.Reach(ball) + (options.Goal == ShotGoal.Clearest ? options.Clearance : 0);
            options.IgnoredLayers = view.Limit(ball).IgnoredLayers;
            view.Begin();
            cover.CoverTheLastLine();
            for (int tries = 0; tries < LineCover.MaxTries; tries++)
            {
                bool found = route.TryAim(aim, physics, view.Scene(), options, out shot, out report);
                Obstacle = view.ColliderOf(report.Surface);
                if (!found) return false;
                line.Set(physics, new Leg(physics, aim.Launch(shot), shot.Time));
                if (!cover.FindsMore(cover.Measure(line, reach))) return view.IsComplete || CastsMiss(options, shot, ref report);
            }
            (shot, report) = (default, new ShotReport { Reason = ShotReason.GaveUp });
            return false;
        }

        /// <summary>A miss that clears the colliders as the shot just found does. False if none is found.</summary>
        public bool TrySpread(Aim aim, PhysicsModel physics, ShotOptions options, Ball ball, Shot shot, float radius, ulong seed, System.Numerics.Vector3? plane, out Shot miss)
        {
            options.IgnoredLayers = view.Limit(ball).IgnoredLayers;
            for (int tries = 0; tries < LineCover.MaxTries; tries++)
            {
                if (!aim.TrySpread(physics, view.Scene(), options, shot, radius, seed, out miss, plane)) return false;
                line.Set(physics, new Leg(physics, aim.Launch(miss), miss.Time));
                if (cover.FindsMore(cover.Measure(line, ThrowFinder.Reach(ball)))) continue;
                options.TargetRadius += Math.Min(2 * radius, (shot.Impact - aim.Muzzle.Position).Length() / 4);
                ShotReport report = default;
                return view.IsComplete || CastsMiss(options, miss, ref report);
            }
            miss = default;
            return false;
        }

        public void Dispose() => view.Dispose();

        bool CastsMiss(ShotOptions options, Shot shot, ref ShotReport report)
        {
            met.Clear();
            Span<System.Numerics.Vector3> points = line.Points(Sampling.ByTolerance(line.Tolerance));
            for (int i = 1; i < points.Length; i++)
            {
                if (!surfaces.Cast(points[i - 1], points[i], options.Radius, out SurfaceHit hit)) continue;
                var center = System.Numerics.Vector3.Lerp(points[i - 1], points[i], hit.Fraction);
                if ((center - shot.Impact).Length() <= options.TargetRadius) break;
                report = new ShotReport { Reason = ShotReason.Blocked, Position = center - hit.Normal * options.Radius, Normal = hit.Normal };
                Obstacle = met[hit.Surface - 1];
                return false;
            }
            return true;
        }
    }
}
