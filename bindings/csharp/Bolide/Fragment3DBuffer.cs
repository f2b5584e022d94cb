using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>A part of a mesh.</summary>
    public partial struct MeshRange { }

    /// <summary>What goes with a 3D fragment's mesh.</summary>
    public partial struct Fragment3D
    {
        /// <summary>Whether its surface is under DustArea.</summary>
        public readonly bool IsDust => (flags & Native.BOLIDE_FRAGMENT_DUST) != 0;
    }

    /// <summary>Shatters closed meshes, and holds their fragments. It grows to fit and then keeps its memory, so reuse it.</summary>
    public sealed unsafe class Fragment3DBuffer
    {
        readonly ResultList<Fragment3D> fragments = new ResultList<Fragment3D>();
        readonly MeshBuffer allMeshes, allHulls = new MeshBuffer(VertexParts.None);
        readonly List<MeshBuffer> meshes = new List<MeshBuffer>(), hulls = new List<MeshBuffer>();

        /// <summary>The most vertices in a fragment's hull: 4 or more, or 0 for no hulls.</summary>
        public int HullPoints { get; set; } = 32;

        /// <summary>Set it for Godot and Unreal, whose front faces wind the other way.</summary>
        public bool FlipWinding { get; set; }

        /// <summary>How many fragments it holds.</summary>
        public int Count => fragments.Count;

        /// <summary>One fragment's measures. The largest comes first.</summary>
        public Fragment3D this[int index] => fragments[index];

        /// <summary>An empty buffer, for fragments whose vertices hold these parts.</summary>
        public Fragment3DBuffer(VertexParts parts = VertexParts.All) => allMeshes = new MeshBuffer(parts);

        /// <summary>One fragment's closed mesh. It lasts until the next Shatter, to which you may pass it.</summary>
        public MeshBuffer Mesh(int index) => (uint)index < (uint)Count ? meshes[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>One fragment's convex hull, with positions only. It lasts until the next Shatter.</summary>
        public MeshBuffer Hull(int index) => (uint)index < (uint)Count ? hulls[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Shatters a rock's mesh or a fragment's into closed fragments that fill it, smaller near the impact.</summary>
        public void Shatter(MeshBuffer solid, Vector3 impact, ulong seed, BreakOptions options)
        {
            if (solid == null) throw new ArgumentNullException(nameof(solid));
            fixed (uint* memory = solid.Memory)
            {
                BolideMesh source = solid.Lend(memory);
                (source.vertex_count, source.index_count) = ((uint)solid.VertexCount, (uint)solid.IndexCount);
                Shatter(&source, impact, seed, options);
            }
        }

        /// <summary>The same for a closed mesh of your own.</summary>
        public void Shatter(MeshPiece solid, Vector3 impact, ulong seed, BreakOptions options)
        {
            fixed (Vector3* positions = &MemoryMarshal.GetReference(solid.Positions), normals = &solid.First(solid.Normals, nameof(solid.Normals)))
            fixed (Vector4* tangents = &solid.First(solid.Tangents, nameof(solid.Tangents)))
            fixed (uint* colors = &solid.First(solid.Colors, nameof(solid.Colors)))
            fixed (Vector2* uvs = &solid.First(solid.UVs, nameof(solid.UVs)))
            fixed (int* indices = &MemoryMarshal.GetReference(solid.Indices))
            {
                BolideMesh source = solid.Lend(positions, normals, tangents, colors, uvs, indices);
                Shatter(&source, impact, seed, options);
            }
        }

        void Shatter(BolideMesh* solid, Vector3 impact, ulong seed, BreakOptions options)
        {
            // Room for the usual case, so that the work is done once.
            int wanted = Math.Clamp(options.FragmentCount, 1, Native.BOLIDE_SHATTER_MAX_FRAGMENTS), hullPoints = Math.Clamp(HullPoints, 0, 128);
            int vertices = (int)Math.Min(solid->index_count / 3, Native.BOLIDE_SOLID_MAX_TRIANGLES) * 4 + 400 * wanted;
            allMeshes.Reserve(vertices, 2 * vertices);
            allHulls.Reserve(hullPoints * (wanted + 4), 6 * hullPoints * (wanted + 4));
            allMeshes.FlipWinding = allHulls.FlipWinding = FlipWinding;
            for (bool done = false; !done;)
                fixed (uint* meshMemory = allMeshes.Memory, hullMemory = allHulls.Memory)
                fixed (Fragment3D* facts = ResultList.Room(fragments, out uint capacity))
                {
                    BolideMesh mesh = allMeshes.Lend(meshMemory), hull = allHulls.Lend(hullMemory);
                    uint count;
                    int status = Native.bolide_mesh_shatter(
                        solid, (BolideVec3*)&impact, seed, (BolideBreakOptions*)&options, (uint)Math.Max(HullPoints, 0), &mesh,
                        HullPoints == 0 ? null : &hull, (BolideFragment3D*)facts, capacity, &count);
                    done = fragments.Take(status, count) & allMeshes.Take(status, &mesh) & allHulls.Take(status, &hull);
                }
            for (int i = 0; i < Count; i++)
            {
                if (i == meshes.Count)
                {
                    meshes.Add(new MeshBuffer(allMeshes.Parts));
                    hulls.Add(new MeshBuffer(VertexParts.None));
                }
                meshes[i].CopyFrom(allMeshes, fragments[i].mesh);
                hulls[i].CopyFrom(allHulls, fragments[i].hull);
            }
        }
    }
}
