using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;

namespace Bolide
{
    /// <summary>Puts the library's meshes into Unity's.</summary>
    public static class MeshUpload
    {
        internal const MeshUpdateFlags Trusted = MeshUpdateFlags.DontValidateIndices | MeshUpdateFlags.DontRecalculateBounds;

        static readonly VertexAttributeDescriptor[][] Layouts = new VertexAttributeDescriptor[(int)VertexParts.All + 1][];
        static readonly uint[] LinearShades = NewLinearShades();
        // Vertices that must change on their way, since the buffer is the caller's.
        static uint[] changed = Array.Empty<uint>();

        /// <summary>
        /// Replaces the mesh's vertices, triangles and bounds, with no garbage. In a project with linear colour space the colours
        /// are made linear, as shaders expect.
        /// </summary>
        public static void CopyTo(this MeshBuffer buffer, Mesh mesh) => buffer.CopyTo(mesh, toLocal: null);

        /// <summary>The matrix moves only positions, so it is for buffers without normals. Colours that came from a Unity mesh are kept.</summary>
        internal static void CopyTo(this MeshBuffer buffer, Mesh mesh, Matrix4x4? toLocal, bool keepColors = false)
        {
            if (buffer == null) throw new ArgumentNullException(nameof(buffer));
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            mesh.Clear();
            if (buffer.VertexCount == 0) return;

            (uint[] vertices, int stride, Bounds bounds) = (buffer.Memory, buffer.Stride / 4, buffer.Bounds.ToUnity());
            int length = buffer.VertexCount * stride;
            bool makeLinear = !keepColors && (buffer.Parts & VertexParts.Color) != 0 && QualitySettings.activeColorSpace == ColorSpace.Linear;
            if (makeLinear || toLocal.HasValue)
            {
                if (changed.Length < length) changed = new uint[length + length / 2];
                Array.Copy(buffer.Memory, vertices = changed, length);
            }
            // Only the UV comes after the colour.
            if (makeLinear) MakeLinear(vertices.AsSpan(0, length).Slice(stride - ((buffer.Parts & VertexParts.UV) != 0 ? 3 : 1)), stride);
            if (toLocal.HasValue) bounds = Move(MemoryMarshal.Cast<uint, float>(vertices.AsSpan(0, length)), stride, toLocal.Value);

            mesh.SetVertexBufferParams(buffer.VertexCount, Layouts[(int)buffer.Parts] ??= Layout(buffer.Parts));
            mesh.SetVertexBufferData(vertices, 0, 0, length, 0, Trusted);

            // Indices travel as whole words, so an odd number of short ones gets one more, outside the sub-mesh.
            int perWord = buffer.ShortIndices ? 2 : 1, words = (buffer.IndexCount + perWord - 1) / perWord;
            if (words * perWord > buffer.IndexCount) buffer.Memory[buffer.FirstIndexWord + words - 1] &= 0xffff;
            mesh.SetIndexBufferParams(words * perWord, buffer.ShortIndices ? IndexFormat.UInt16 : IndexFormat.UInt32);
            mesh.SetIndexBufferData(buffer.Memory, buffer.FirstIndexWord, 0, words, Trusted);

            mesh.subMeshCount = 1;
            mesh.SetSubMesh(0, new SubMeshDescriptor(0, buffer.IndexCount) { bounds = bounds, vertexCount = buffer.VertexCount }, Trusted);
            mesh.bounds = bounds;
        }

        static uint[] NewLinearShades()
        {
            var shades = new uint[256];
            for (int i = 0; i < shades.Length; i++) shades[i] = (uint)Mathf.RoundToInt(255 * Mathf.GammaToLinearSpace(i / 255f));
            return shades;
        }

        static void MakeLinear(Span<uint> colors, int stride)
        {
            // Neighbours mostly have one colour.
            for (uint i = 0, last = 0, linear = 0; i < colors.Length; i += (uint)stride)
            {
                uint color = colors[(int)i];
                if (color != last)
                    linear = LinearShades[color & 255] | LinearShades[color >> 8 & 255] << 8 | LinearShades[color >> 16 & 255] << 16 | color & 0xff000000;
                (last, colors[(int)i]) = (color, linear);
            }
        }

        static Bounds Move(Span<float> vertices, int stride, Matrix4x4 matrix)
        {
            System.Numerics.Vector3 min = new System.Numerics.Vector3(float.MaxValue), max = -min;
            for (int i = 0; i < vertices.Length; i += stride)
            {
                Vector3 moved = matrix.MultiplyPoint3x4(new Vector3(vertices[i], vertices[i + 1], vertices[i + 2]));
                (vertices[i], vertices[i + 1], vertices[i + 2]) = (moved.x, moved.y, moved.z);
                (min, max) = (System.Numerics.Vector3.Min(min, moved.ToNumerics()), System.Numerics.Vector3.Max(max, moved.ToNumerics()));
            }
            return new Bounds((min / 2 + max / 2).ToUnity(), (max - min).ToUnity());
        }

        static VertexAttributeDescriptor[] Layout(VertexParts parts)
        {
            var layout = new List<VertexAttributeDescriptor>();
            void Add(VertexParts part, VertexAttribute attribute, VertexAttributeFormat format, int dimension)
            {
                if ((parts & part) == part) layout.Add(new VertexAttributeDescriptor(attribute, format, dimension));
            }
            Add(VertexParts.None, VertexAttribute.Position, VertexAttributeFormat.Float32, 3);
            Add(VertexParts.Normal, VertexAttribute.Normal, VertexAttributeFormat.Float32, 3);
            Add(VertexParts.Tangent, VertexAttribute.Tangent, VertexAttributeFormat.Float32, 4);
            Add(VertexParts.Color, VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4);
            Add(VertexParts.UV, VertexAttribute.TexCoord0, VertexAttributeFormat.Float32, 2);
            return layout.ToArray();
        }
    }
}
