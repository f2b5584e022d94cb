using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>What a vertex holds beside its position.</summary>
    [Flags]
    public enum VertexParts
    {
        /// <summary>Only the position.</summary>
        None = 0,
        /// <summary>3 floats.</summary>
        Normal = 1,
        /// <summary>4 floats.</summary>
        Tangent = 2,
        /// <summary>4 bytes: red, green, blue, alpha.</summary>
        Color = 4,
        /// <summary>2 floats.</summary>
        UV = 8,
        /// <summary>All four.</summary>
        All = 15,
    }

    /// <summary>What a ribbon's front is turned to.</summary>
    public enum Facing
    {
        /// <summary>It lies flat, with its front along the normals of its line.</summary>
        Normals = Native.BOLIDE_FACE_NORMALS,
        /// <summary>A perspective camera, whose position is given as Camera.</summary>
        Point = Native.BOLIDE_FACE_POINT,
        /// <summary>The direction given as Camera: against an orthographic camera's forward.</summary>
        Direction = Native.BOLIDE_FACE_DIRECTION,
    }

    /// <summary>What closes the outside of a corner.</summary>
    public enum JoinKind
    {
        /// <summary>Both legs go on until their edges meet in a point. A mitre that is longer than its limit is bevelled.</summary>
        Miter = Native.BOLIDE_JOIN_MITER,
        /// <summary>A flat face.</summary>
        Bevel = Native.BOLIDE_JOIN_BEVEL,
        /// <summary>An arc.</summary>
        Round = Native.BOLIDE_JOIN_ROUND,
    }

    /// <summary>
    /// Receives a mesh. It grows to fit and then keeps its memory, so reuse it from frame to frame. Vertices are
    /// interleaved in the order position, normal, tangent, colour, UV, without the parts that were left out.
    /// </summary>
    public sealed unsafe class MeshBuffer
    {
        readonly int normalAt, tangentAt, colorAt, uvAt, words;
        int vertexCapacity, indexCapacity;

        /// <summary>The vertices, then from <see cref="FirstIndexWord"/> the indices.</summary>
        internal uint[] Memory { get; private set; } = new uint[1];
        internal int FirstIndexWord => vertexCapacity * words;

        /// <summary>What each vertex holds.</summary>
        public VertexParts Parts { get; }
        /// <summary>Whether indices have 16 bits, which reach 65,535 vertices, and not 32.</summary>
        public bool ShortIndices { get; }
        /// <summary>Set it for Godot and Unreal, whose front faces wind the other way.</summary>
        public bool FlipWinding { get; set; }
        /// <summary>Vertices in the mesh.</summary>
        public int VertexCount { get; private set; }
        /// <summary>Three for each triangle.</summary>
        public int IndexCount { get; private set; }
        /// <summary>A box that holds every vertex.</summary>
        public Box Bounds { get; private set; }
        /// <summary>Bytes from one vertex to the next.</summary>
        public int Stride => 4 * words;

        /// <summary>An empty buffer.</summary>
        public MeshBuffer(VertexParts parts = VertexParts.Color | VertexParts.UV, bool shortIndices = false)
        {
            (Parts, ShortIndices) = (parts & VertexParts.All, shortIndices);
            normalAt = 3;
            tangentAt = normalAt + (Has(VertexParts.Normal) ? 3 : 0);
            colorAt = tangentAt + (Has(VertexParts.Tangent) ? 4 : 0);
            uvAt = colorAt + (Has(VertexParts.Color) ? 1 : 0);
            words = uvAt + (Has(VertexParts.UV) ? 2 : 0);
        }

        /// <summary>The vertices, ready for a vertex buffer.</summary>
        public ReadOnlySpan<byte> VertexBytes => MemoryMarshal.AsBytes(Memory.AsSpan(0, VertexCount * words));

        /// <summary>The indices, ready for an index buffer.</summary>
        public ReadOnlySpan<byte> IndexBytes =>
            MemoryMarshal.AsBytes(Memory.AsSpan(FirstIndexWord)).Slice(0, IndexCount * (ShortIndices ? 2 : 4));

        /// <summary>One index.</summary>
        public int Index(int index)
        {
            if ((uint)index >= (uint)IndexCount) throw new ArgumentOutOfRangeException(nameof(index));
            fixed (uint* indices = &Memory[FirstIndexWord]) return ShortIndices ? ((ushort*)indices)[index] : (int)indices[index];
        }

        /// <summary>One vertex's position.</summary>
        public Vector3 Position(int vertex) => Read<Vector3>(vertex, VertexParts.None, 0);
        /// <summary>One vertex's normal.</summary>
        public Vector3 Normal(int vertex) => Read<Vector3>(vertex, VertexParts.Normal, normalAt);
        /// <summary>One vertex's tangent.</summary>
        public Vector4 Tangent(int vertex) => Read<Vector4>(vertex, VertexParts.Tangent, tangentAt);
        /// <summary>One vertex's colour, as 0xAABBGGRR.</summary>
        public uint Color(int vertex) => Read<uint>(vertex, VertexParts.Color, colorAt);
        /// <summary>One vertex's texture coordinates.</summary>
        public Vector2 UV(int vertex) => Read<Vector2>(vertex, VertexParts.UV, uvAt);

        /// <summary>Makes room for a mesh of this size. The mesh that it holds is lost.</summary>
        internal void Reserve(int vertices, int indices)
        {
            (VertexCount, IndexCount, Bounds) = (0, 0, default);
            if (vertices <= vertexCapacity && indices <= indexCapacity) return;
            (vertexCapacity, indexCapacity) = (Math.Max(vertices, vertexCapacity), Math.Max(indices, indexCapacity));
            Memory = new uint[vertexCapacity * words + indexCapacity + 1];
        }

        /// <summary>Takes a part of a mesh that has the same kind of vertices. Both have 32-bit indices.</summary>
        internal void CopyFrom(MeshBuffer all, MeshRange range)
        {
            FlipWinding = all.FlipWinding;
            Set(all.Memory.AsSpan(range.FirstVertex * words, range.VertexCount * words),
                all.Memory.AsSpan(all.FirstIndexWord + range.FirstIndex, range.IndexCount), (uint)range.FirstVertex);
        }

        /// <summary>Takes vertices of its own kind, and 32-bit indices that start at a base vertex.</summary>
        internal void Set(ReadOnlySpan<uint> vertices, ReadOnlySpan<uint> indices, uint baseVertex)
        {
            Reserve(vertices.Length / words, indices.Length);
            (VertexCount, IndexCount) = (vertices.Length / words, indices.Length);
            vertices.Slice(0, VertexCount * words).CopyTo(Memory);
            indices.CopyTo(Memory.AsSpan(FirstIndexWord));
            for (int i = 0; i < IndexCount; i++) Memory[FirstIndexWord + i] -= baseVertex;
            if (VertexCount == 0) return;
            Vector3 min = Position(0), max = min;
            for (int i = 1; i < VertexCount; i++) (min, max) = (Vector3.Min(min, Position(i)), Vector3.Max(max, Position(i)));
            Bounds = new Box { Min = min, Max = max };
        }

        bool Has(VertexParts part) => (Parts & part) == part;

        T Read<T>(int vertex, VertexParts part, int word) where T : unmanaged
        {
            if (!Has(part)) throw new InvalidOperationException($"This MeshBuffer was made without VertexParts.{part}.");
            if ((uint)vertex >= (uint)VertexCount) throw new ArgumentOutOfRangeException(nameof(vertex));
            fixed (uint* value = &Memory[vertex * words + word]) return *(T*)value;
        }

        /// <summary>
        /// Describes the pinned <see cref="Memory"/> to the library. A call that writes a mesh goes:
        /// <code>
        /// for (bool done = false; !done;)
        ///     fixed (uint* memory = mesh.Memory)
        ///     {
        ///         BolideMesh native = mesh.Lend(memory);
        ///         done = mesh.Take(Native.call(..., &amp;native), &amp;native);
        ///     }
        /// </code>
        /// </summary>
        internal BolideMesh Lend(uint* memory)
        {
            BolideMesh mesh;
            Api.Ready.Check(Native.bolide_mesh_init(&mesh, (uint)sizeof(BolideMesh)));
            mesh.flags = (ShortIndices ? Native.BOLIDE_MESH_16_BIT_INDICES : 0u) | (FlipWinding ? Native.BOLIDE_MESH_FLIP_WINDING : 0u);
            mesh.positions = memory;
            mesh.normals = Has(VertexParts.Normal) ? memory + normalAt : null;
            mesh.tangents = Has(VertexParts.Tangent) ? memory + tangentAt : null;
            mesh.colors = Has(VertexParts.Color) ? memory + colorAt : null;
            mesh.uvs = Has(VertexParts.UV) ? memory + uvAt : null;
            mesh.indices = memory + FirstIndexWord;
            mesh.position_stride = mesh.normal_stride = mesh.tangent_stride = mesh.color_stride = mesh.uv_stride = (uint)Stride;
            (mesh.vertex_capacity, mesh.index_capacity) = ((uint)vertexCapacity, (uint)indexCapacity);
            return mesh;
        }

        /// <summary>Takes in the call's result. False if the buffer had to grow, and the call must be made again.</summary>
        internal bool Take(int status, BolideMesh* mesh)
        {
            (VertexCount, IndexCount, Bounds) = (0, 0, default);
            if (Api.Ready.Try(status, Status.BufferTooSmall))
            {
                (VertexCount, IndexCount, Bounds) = ((int)mesh->vertex_count, (int)mesh->index_count, *(Box*)&mesh->bounds);
                return true;
            }
            long vertices = Math.Max(vertexCapacity, mesh->vertex_count * 3L / 2), indices = Math.Max(indexCapacity, mesh->index_count * 3L / 2);
            if (vertices * words + indices >= int.MaxValue / 4)
                throw new BolideException(Status.LimitExceeded, $"the mesh has {mesh->vertex_count} vertices; a MeshBuffer holds at most 2 GB");
            Memory = new uint[vertices * words + indices + 1];
            (vertexCapacity, indexCapacity) = ((int)vertices, (int)indices);
            return false;
        }
    }
}
