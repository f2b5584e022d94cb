using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>How a piece fills each leg of a path.</summary>
    public enum BendMode
    {
        /// <summary>With the whole number of copies that fits best, stretched a little.</summary>
        Repeat = Native.BOLIDE_BEND_REPEAT,
        /// <summary>With one copy.</summary>
        Stretch = Native.BOLIDE_BEND_STRETCH,
    }

    /// <summary>The axis of a piece that follows the path. Its +y follows the normal.</summary>
    public enum ForwardAxis
    {
        /// <summary>+z, as in Unity.</summary>
        Z = Native.BOLIDE_FORWARD_Z,
        /// <summary>+x.</summary>
        X = Native.BOLIDE_FORWARD_X,
        /// <summary>-z, as in Godot.</summary>
        MinusZ = Native.BOLIDE_FORWARD_MINUS_Z,
    }

    /// <summary>How to bend a mesh along a path.</summary>
    public unsafe partial struct Bend
    {
        /// <summary>Along the piece's +z, over the whole path, with corners from 15 degrees.</summary>
        public Bend(BendMode mode)
        {
            Bend bend;
            Api.Ready.Check(Native.bolide_bend_init((BolideBend*)&bend, (uint)sizeof(Bend)));
            this = bend;
            Mode = mode;
        }
    }

    /// <summary>Your own mesh, to bend along a path or to shatter. Each part but the positions and the indices is empty, or has one item for each position.</summary>
    public ref struct MeshPiece
    {
        /// <summary>From -1e9 to 1e9. Only vertices move, so a piece needs some along its length to follow a bend.</summary>
        public ReadOnlySpan<Vector3> Positions;
        /// <summary>Three for each triangle.</summary>
        public ReadOnlySpan<int> Indices;
        /// <summary>Empty means +y.</summary>
        public ReadOnlySpan<Vector3> Normals;
        /// <summary>With the sign of the bitangent in W.</summary>
        public ReadOnlySpan<Vector4> Tangents;
        /// <summary>As 0xAABBGGRR. Empty means white.</summary>
        public ReadOnlySpan<uint> Colors;
        /// <summary>Every copy gets the same.</summary>
        public ReadOnlySpan<Vector2> UVs;

        /// <summary>A piece with no other parts yet.</summary>
        public MeshPiece(ReadOnlySpan<Vector3> positions, ReadOnlySpan<int> indices) : this()
        {
            Positions = positions;
            Indices = indices;
        }

        /// <summary>Describes its pinned parts to the library.</summary>
        internal readonly unsafe BolideMesh Lend(Vector3* positions, Vector3* normals, Vector4* tangents, uint* colors, Vector2* uvs, int* indices)
        {
            BolideMesh source;
            Api.Ready.Check(Native.bolide_mesh_init(&source, (uint)sizeof(BolideMesh)));
            source.positions = positions;
            source.normals = normals;
            source.tangents = tangents;
            source.colors = colors;
            source.uvs = uvs;
            source.indices = indices;
            (source.vertex_count, source.index_count) = ((uint)Positions.Length, (uint)Indices.Length);
            return source;
        }

        /// <summary>The start of a part that has an item for each position. An empty part is pinned as null.</summary>
        internal readonly ref T First<T>(ReadOnlySpan<T> part, string name)
        {
            if (!part.IsEmpty && part.Length != Positions.Length)
                throw new BolideException(Status.InvalidArgument, $"piece.{name}.Length is {part.Length}; it must be 0 or {Positions.Length}, one for each position");
            return ref MemoryMarshal.GetReference(part.IsEmpty ? default : part);
        }
    }

    public sealed unsafe partial class CurvePath
    {
        /// <summary>Writes copies of a piece along the path, with no gaps between them. The knots' widths scale it sideways.</summary>
        public void Bend(Bend bend, MeshPiece piece, MeshBuffer mesh)
        {
            fixed (Vector3* positions = &MemoryMarshal.GetReference(piece.Positions))
            fixed (Vector3* normals = &piece.First(piece.Normals, nameof(piece.Normals)))
            fixed (Vector4* tangents = &piece.First(piece.Tangents, nameof(piece.Tangents)))
            fixed (uint* colors = &piece.First(piece.Colors, nameof(piece.Colors)))
            fixed (Vector2* uvs = &piece.First(piece.UVs, nameof(piece.UVs)))
            fixed (int* indices = &MemoryMarshal.GetReference(piece.Indices))
            {
                BolideMesh source = piece.Lend(positions, normals, tangents, colors, uvs, indices);
                Write(bend, &source, mesh);
            }
        }

        /// <summary>The same, with a piece that the library has made. It must be in another buffer.</summary>
        public void Bend(Bend bend, MeshBuffer piece, MeshBuffer mesh)
        {
            if (piece == null) throw new ArgumentNullException(nameof(piece));
            if (piece == mesh) throw new BolideException(Status.InvalidArgument, "piece and mesh are the same buffer; they must be two");
            fixed (uint* memory = piece.Memory)
            {
                BolideMesh source = piece.Lend(memory);
                (source.vertex_count, source.index_count) = ((uint)piece.VertexCount, (uint)piece.IndexCount);
                Write(bend, &source, mesh);
            }
        }

        void Write(Bend bend, BolideMesh* piece, MeshBuffer mesh)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            using var held = Hold();
            for (bool done = false; !done;)
                fixed (uint* memory = mesh.Memory)
                {
                    BolideMesh native = mesh.Lend(memory);
                    done = mesh.Take(Native.bolide_path_bend((BolidePath*)held.Pointer, (BolideBend*)&bend, piece, &native), &native);
                }
        }
    }
}
