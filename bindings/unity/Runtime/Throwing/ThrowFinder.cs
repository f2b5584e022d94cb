using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// Finds a throw's line among the colliders. It copies those along the last line into a scene, follows the ball there, and does
    /// so again if the new line comes near any others. Near a collider that cannot be copied, it uses Unity's casts instead.
    /// </summary>
    sealed class ThrowFinder : IDisposable
    {
        readonly SceneSurfaces surfaces;
        readonly ColliderView view;
        readonly LineCover cover;
        readonly List<Component> met = new List<Component>();

        public ThrowFinder(SceneSurfaces surfaces)
        {
            (this.surfaces, view, surfaces.Met) = (surfaces, new ColliderView(surfaces), met);
            cover = new LineCover(view);
        }

        /// <summary>Whether the last line was found by casts.</summary>
        public bool UsedCasts { get; private set; }

        /// <summary>The collider of one of the last line's surfaces, or null.</summary>
        public Component ColliderOf(int surface) => !UsedCasts ? view.ColliderOf(surface) : surface > 0 ? met[surface - 1] : null;

        /// <summary>How close to a surface a ball's centre must come for the surface to act on it, with some to spare.</summary>
        public static float Reach(Ball ball) => 1.5f * ball.Radius + 4 * ball.ContactOffset + 0.01f;

        public bool TryThrow(BouncePreview preview, PhysicsModel physics, ThrowSetup setup, Ball ball, float fuseTime, out Landing landing) =>
            TryFind(preview, physics, setup, setup.Muzzle, ball, fuseTime, out landing);

        /// <summary>Follows a ball whose launch is known. False if it starts inside a collider.</summary>
        public bool TryTrace(BouncePreview preview, PhysicsModel physics, BodyState launch, Ball ball, float fuseTime) =>
            TryFind(preview, physics, null, launch, ball, fuseTime, out _);

        bool TryFind(BouncePreview preview, PhysicsModel physics, ThrowSetup? setup, BodyState launch, Ball ball, float fuseTime, out Landing landing)
        {
            met.Clear();
            view.Begin();
            if (setup.HasValue) CoverThePlayer(setup.Value, preview.SightRange, Reach(ball));
            if (view.IsComplete) cover.CoverTheLastLine();
            (UsedCasts, landing) = (false, default);
            for (int tries = 0; view.IsComplete && tries < LineCover.MaxTries; tries++)
            {
                bool found = setup.HasValue ? preview.TryThrow(physics, setup.Value, view.Limit(ball), fuseTime, view.Scene(), out landing)
                    : preview.TryTrace(physics, view.Limit(ball), launch, fuseTime, view.Scene());
                if (!found) return false;
                if (!cover.FindsMore(cover.Measure(preview, Reach(ball)))) return true;
            }

            UsedCasts = true;
            if (setup.HasValue) preview.TryThrow(physics, setup.Value, ball, fuseTime, surfaces, out landing);
            else preview.Trace(physics, ball, new Leg(physics, launch, fuseTime) { Spin = preview.Spin }, surfaces);
            if (preview.LegCount == 0) return false;
            cover.Remember(cover.Measure(preview, Reach(ball)));
            return true;
        }

        public void Dispose() => view.Dispose();

        /// <summary>Covers what may block the hand, and what is under the crosshair.</summary>
        void CoverThePlayer(ThrowSetup setup, float sightRange, float reach)
        {
            view.Cover(new Region(setup.Eye.ToUnity()).With(setup.Muzzle.Position.ToUnity()).Grown(reach));
            if (setup.Mode == ThrowMode.Ahead) return;
            System.Numerics.Vector3 sight = (setup.Forward * Mathf.Cos(setup.Pitch) + setup.Up * Mathf.Sin(setup.Pitch)) * sightRange;
            if (surfaces.Cast(setup.Eye, setup.Eye + sight, 0, out SurfaceHit hit)) view.Cover(new Region((setup.Eye + sight * hit.Fraction).ToUnity()).Grown(reach));
        }
    }
}
