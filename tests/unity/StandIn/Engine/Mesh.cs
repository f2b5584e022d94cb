using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0 }

    // Holds raw buffers, refuses writes outside them, and decodes them by the declared layout.
    public sealed partial class Mesh : Object
    {
        byte[] vertexBytes = { }, indexBytes = { };
        VertexAttributeDescriptor[] layout = { };
        SubMeshDescriptor[] subMeshes = new SubMeshDescriptor[8];
        int stride, indexRoom;

        // How often a script has read its data.
        internal int Reads;

        public bool isReadable { get; private set; } = true;
        public int vertexCount { get; private set; }
        public int subMeshCount { get; set; } = 1;
        public IndexFormat indexFormat { get; set; }
        public Bounds bounds { get; set; }
        public Vector3[] vertices => Read<Vector3>(VertexAttribute.Position);
        public Vector3[] normals => Read<Vector3>(VertexAttribute.Normal);
        public Vector4[] tangents => Read<Vector4>(VertexAttribute.Tangent);
        public Color32[] colors32 => Read<Color32>(VertexAttribute.Color);
        public Vector2[] uv => Read<Vector2>(VertexAttribute.TexCoord0);
        public int[] triangles => subMeshes.Take(subMeshCount).SelectMany(part => Enumerable.Range(part.indexStart, part.indexCount)).Select(Index).ToArray();

        int IndexSize => indexFormat == IndexFormat.UInt16 ? 2 : 4;

        public void MarkDynamic() { }
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;
        public uint GetIndexCount(int submesh) => (uint)subMeshes[submesh].indexCount;
        public void GetVertices(List<Vector3> vertices) => Read(VertexAttribute.Position, vertices);
        public void GetNormals(List<Vector3> normals) => Read(VertexAttribute.Normal, normals);
        public void GetTangents(List<Vector4> tangents) => Read(VertexAttribute.Tangent, tangents);
        public void GetColors(List<Color32> colors) => Read(VertexAttribute.Color, colors);
        public void GetUVs(int channel, List<Vector2> uvs) => Read(VertexAttribute.TexCoord0 + channel, uvs);

        public void GetTriangles(List<int> triangles, int submesh)
        {
            triangles.Clear();
            for (int i = 0; i < subMeshes[submesh].indexCount; i++) triangles.Add(Index(subMeshes[submesh].indexStart + i));
        }

        public void Clear()
        {
            (vertexCount, indexRoom, subMeshCount, bounds) = (0, 0, 1, default);
            Array.Clear(subMeshes, 0, subMeshes.Length);
        }

        public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes)
        {
            (this.vertexCount, layout, stride) = (vertexCount, attributes, 0);
            for (int i = 0; i < layout.Length; i++)
            {
                if (i > 0 && layout[i].attribute <= layout[i - 1].attribute) throw new ArgumentException("The attributes are not in Unity's order.");
                stride += layout[i].Size;
            }
            if (vertexBytes.Length < vertexCount * stride) vertexBytes = new byte[2 * vertexCount * stride];
        }

        public void SetIndexBufferParams(int indexCount, IndexFormat format)
        {
            (indexRoom, indexFormat) = (indexCount, format);
            if (indexBytes.Length < indexCount * IndexSize) indexBytes = new byte[2 * indexCount * IndexSize];
        }

        public void SetVertexBufferData<T>(
            T[] data, int dataStart, int meshBufferStart, int count, int stream = 0, MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct =>
            data.AsSpan(dataStart, count).CopyTo(MemoryMarshal.Cast<byte, T>(vertexBytes.AsSpan(0, vertexCount * stride)).Slice(meshBufferStart));

        public void SetIndexBufferData<T>(
            T[] data, int dataStart, int meshBufferStart, int count, MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct =>
            data.AsSpan(dataStart, count).CopyTo(MemoryMarshal.Cast<byte, T>(indexBytes.AsSpan(0, indexRoom * IndexSize)).Slice(meshBufferStart));

        public void SetSubMesh(int index, SubMeshDescriptor desc, MeshUpdateFlags flags = MeshUpdateFlags.Default)
        {
            if (index >= subMeshCount || desc.indexStart + desc.indexCount > indexRoom || desc.indexCount % 3 != 0) throw new ArgumentException("The sub-mesh does not fit.");
            subMeshes[index] = desc;
        }

        // Unity's own cube, but with only its corners.
        internal static Mesh Cube()
        {
            var mesh = new Mesh { name = "Built in", bounds = new Bounds(Vector3.zero, Vector3.one) };
            mesh.SetVertexBufferParams(8, new VertexAttributeDescriptor(VertexAttribute.Position));
            mesh.SetVertexBufferData(Enumerable.Range(0, 8).Select(i => new Vector3(i & 1, i >> 1 & 1, i >> 2) - Vector3.one / 2).ToArray(), 0, 0, 8);
            mesh.SetIndexBufferParams(36, IndexFormat.UInt32);
            mesh.SetIndexBufferData("021231456576015054263673042246135375".Select(digit => digit - '0').ToArray(), 0, 0, 36);
            mesh.SetSubMesh(0, new SubMeshDescriptor(0, 36));
            return mesh;
        }

        int Index(int i) => IndexSize == 2 ? BitConverter.ToUInt16(indexBytes, 2 * i) : BitConverter.ToInt32(indexBytes, 4 * i);

        T[] Read<T>(VertexAttribute attribute) where T : struct => Read(attribute, new List<T>()).ToArray();

        List<T> Read<T>(VertexAttribute attribute, List<T> items) where T : struct
        {
            Reads++;
            items.Clear();
            if (!isReadable) Debug.LogError("The mesh is not readable");
            for (int part = 0, offset = 0; isReadable && part < layout.Length; offset += layout[part++].Size)
                for (int i = 0; i < vertexCount && layout[part].attribute == attribute; i++)
                    items.Add(MemoryMarshal.Cast<byte, T>(vertexBytes.AsSpan(i * stride + offset, layout[part].Size))[0]);
            return items;
        }
    }
}

namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType { Null = 4, Vulkan = 21 }
    public enum ShadowCastingMode { Off = 0, On = 1 }
    public enum IndexFormat { UInt16 = 0, UInt32 = 1 }
    public enum VertexAttribute { Position = 0, Normal, Tangent, Color, TexCoord0 }
    public enum VertexAttributeFormat { Float32 = 0, UNorm8 = 2 }

    [Flags]
    public enum MeshUpdateFlags { Default = 0, DontValidateIndices = 1, DontRecalculateBounds = 8 }

    public partial struct VertexAttributeDescriptor
    {
        public VertexAttributeDescriptor(
            VertexAttribute attribute = VertexAttribute.Position, VertexAttributeFormat format = VertexAttributeFormat.Float32, int dimension = 3, int stream = 0) =>
            (this.attribute, Size) = (attribute, dimension * (format == VertexAttributeFormat.Float32 ? 4 : 1));

        public VertexAttribute attribute { get; set; }
        internal int Size { get; }
    }

    public partial struct SubMeshDescriptor
    {
        public SubMeshDescriptor(int indexStart, int indexCount, MeshTopology topology = MeshTopology.Triangles) : this() =>
            (this.indexStart, this.indexCount) = (indexStart, indexCount);

        public int indexStart { get; set; }
        public int indexCount { get; set; }
        public int vertexCount { get; set; }
        public Bounds bounds { get; set; }
    }
}
