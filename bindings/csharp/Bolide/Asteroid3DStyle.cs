using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A ready-made style of 3D rocks. A preset's rocks never change.</summary>
    public enum Asteroid3DPreset
    {
        /// <summary>A battered rock, with fracture faces, craters and boulders.</summary>
        Rocky = Native.BOLIDE_ASTEROID3D_ROCKY,
        /// <summary>An old, rounded rock under dust, with many craters.</summary>
        Smooth = Native.BOLIDE_ASTEROID3D_SMOOTH,
        /// <summary>A fresh splinter, with flat faces and sharp edges.</summary>
        Shard = Native.BOLIDE_ASTEROID3D_SHARD,
        /// <summary>A rock of 320 uneven facets, with flat shading. Draw it at detail 2.</summary>
        LowPoly = Native.BOLIDE_ASTEROID3D_LOW_POLY,
    }

    /// <summary>The size and mass of a 3D rock or a fragment.</summary>
    public partial struct SolidMeasures { }

    /// <summary>Where a ray meets a 3D rock.</summary>
    public partial struct Asteroid3DHit { }

    /// <summary>A family of 3D rocks. Start from a preset, then change what you like.</summary>
    public unsafe partial struct Asteroid3DStyle
    {
        /// <summary>The finest detail. A mesh has 20 * 4^detail triangles.</summary>
        public const int MaxDetail = Native.BOLIDE_ASTEROID3D_MAX_DETAIL;

        /// <summary>The preset's style, with a radius of 1.</summary>
        public Asteroid3DStyle(Asteroid3DPreset preset)
        {
            Asteroid3DStyle style;
            Api.Ready.Check(Native.bolide_asteroid3d_style_init((BolideAsteroid3DStyle*)&style, (uint)sizeof(Asteroid3DStyle), (uint)preset));
            this = style;
        }

        /// <summary>Writes a rock's closed mesh. Each vertex of one detail is a vertex of the next.</summary>
        public readonly void Mesh(ulong seed, int detail, MeshBuffer mesh) => Write(seed, detail, mesh, isHull: false);

        /// <summary>Writes a convex mesh for a collider, with at most this many vertices. With 64, the rock stands out of it by 6% of its radius at most.</summary>
        public readonly void Hull(ulong seed, int maxPoints, MeshBuffer mesh) => Write(seed, maxPoints, mesh, isHull: true);

        /// <summary>
        /// For each detail, how far it is from the finest, as a fraction of the radius. It is the worst among the rocks of these
        /// seeds, or of 16 fixed ones. That takes milliseconds, so keep the result.
        /// </summary>
        public readonly float[] Errors(ReadOnlySpan<ulong> seeds = default)
        {
            (Asteroid3DStyle style, float[] errors) = (this, new float[MaxDetail + 1]);
            uint count;
            fixed (ulong* first = &MemoryMarshal.GetReference(seeds))
            fixed (float* output = errors)
                Api.Ready.Check(Native.bolide_asteroid3d_errors((BolideAsteroid3DStyle*)&style, first, (uint)seeds.Length, output, (uint)errors.Length, &count));
            return errors;
        }

        /// <summary>The volume, centre of mass and inertia of a rock's mesh.</summary>
        public readonly SolidMeasures Measure(ulong seed, int detail)
        {
            Asteroid3DStyle style = this;
            SolidMeasures measures;
            Api.Ready.Check(Native.bolide_asteroid3d_measure((BolideAsteroid3DStyle*)&style, seed, (uint)detail, (BolideSolidMeasures*)&measures));
            return measures;
        }

        /// <summary>Whether the point is inside a rock's mesh.</summary>
        public readonly bool Contains(ulong seed, int detail, Vector3 point)
        {
            Asteroid3DStyle style = this;
            uint inside;
            Api.Ready.Check(Native.bolide_asteroid3d_contains((BolideAsteroid3DStyle*)&style, seed, (uint)detail, (BolideVec3*)&point, &inside));
            return inside != 0;
        }

        /// <summary>Exactly where a ray first meets a rock's mesh, from outside or inside, without making the mesh. False if it misses.</summary>
        public readonly bool TryCastRay(ulong seed, int detail, Vector3 origin, Vector3 direction, float maxDistance, out Asteroid3DHit hit)
        {
            Asteroid3DStyle style = this;
            hit = default;
            fixed (Asteroid3DHit* found = &hit)
                return Api.Ready.Try(Native.bolide_asteroid3d_cast_ray(
                    (BolideAsteroid3DStyle*)&style, seed, (uint)detail, (BolideVec3*)&origin, (BolideVec3*)&direction, maxDistance,
                    (BolideAsteroid3DHit*)found), Status.NotFound);
        }

        readonly void Write(ulong seed, int fineness, MeshBuffer mesh, bool isHull)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            if (fineness < 0) throw new BolideException(Status.InvalidArgument, $"{(isHull ? "maxPoints" : "detail")} is {fineness}; it must not be negative");
            Asteroid3DStyle copy = this;
            var style = (BolideAsteroid3DStyle*)&copy;
            for (bool done = false; !done;)
                fixed (uint* memory = mesh.Memory)
                {
                    BolideMesh native = mesh.Lend(memory);
                    done = mesh.Take(isHull
                        ? Native.bolide_asteroid3d_hull(style, seed, (uint)fineness, &native)
                        : Native.bolide_asteroid3d_mesh(style, seed, (uint)fineness, &native), &native);
                }
        }
    }
}
