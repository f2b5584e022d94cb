using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;
using Numerics = System.Numerics;

namespace Bolide
{
    /// <summary>A Unity mesh as a piece to bend. It makes no garbage once it has grown.</summary>
    sealed class PieceCopy
    {
        readonly List<Vector3> positions = new List<Vector3>(), normals = new List<Vector3>();
        readonly List<Vector4> tangents = new List<Vector4>();
        readonly List<Color32> colors = new List<Color32>();
        readonly List<Vector2> uvs = new List<Vector2>();
        // The triangles of all sub-meshes, those of one, and how many indices each has.
        readonly List<int> indices = new List<int>(), part = new List<int>(), counts = new List<int>();
        uint[] sorted = Array.Empty<uint>();

        public MeshPiece Read(Mesh mesh, Vector3 scale)
        {
            mesh.GetVertices(positions);
            mesh.GetNormals(normals);
            mesh.GetTangents(tangents);
            mesh.GetColors(colors);
            mesh.GetUVs(0, uvs);
            indices.Clear();
            counts.Clear();
            bool mirrors = scale.x * scale.y * scale.z < 0;
            for (int i = 0; i < mesh.subMeshCount; i++)
            {
                mesh.GetTriangles(part, i);
                if (mirrors) part.Items().Reverse();
                foreach (int index in part) indices.Add(index);
                counts.Add(part.Count);
            }
            if (!scale.Equals(Vector3.one)) Scale(scale, mirrors ? -1 : 1);
            return new MeshPiece(positions.AsNumerics(), indices.Items())
            {
                Normals = normals.AsNumerics(), Tangents = MemoryMarshal.Cast<Vector4, Numerics.Vector4>(tangents.Items()),
                Colors = MemoryMarshal.Cast<Color32, uint>(colors.Items()), UVs = uvs.AsNumerics(),
            };
        }

        /// <summary>The library writes one copy after another, but the triangles of a sub-mesh must be together.</summary>
        public void SortIntoSubMeshes(MeshBuffer bent, Mesh mesh)
        {
            if (counts.Count < 2 || bent.IndexCount == 0) return;
            if (sorted.Length < bent.IndexCount) sorted = new uint[2 * bent.IndexCount];
            int copies = bent.IndexCount / indices.Count, first = 0;
            foreach (int count in counts)
            {
                for (int copy = 0; copy < copies; copy++)
                    Array.Copy(bent.Memory, bent.FirstIndexWord + copy * indices.Count + first, sorted, first * copies + copy * count, count);
                first += count;
            }
            mesh.SetIndexBufferData(sorted, 0, 0, bent.IndexCount, MeshUpload.Trusted);
            mesh.subMeshCount = counts.Count;
            first = 0;
            for (int i = 0; i < counts.Count; first += counts[i++])
                mesh.SetSubMesh(i, new SubMeshDescriptor(first * copies, counts[i] * copies) { bounds = mesh.bounds, vertexCount = bent.VertexCount }, MeshUpload.Trusted);
        }

        void Scale(Vector3 scale, float hand)
        {
            // In proportion to 1 / scale, but finite where the piece is flattened.
            Vector3 across = new Vector3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y) * hand;
            foreach (ref Vector3 position in positions.Items()) position = Vector3.Scale(position, scale);
            foreach (ref Vector3 normal in normals.Items()) normal = Unit(Vector3.Scale(normal, across));
            foreach (ref Vector4 tangent in tangents.Items())
            {
                Vector3 along = Unit(Vector3.Scale(new Vector3(tangent.x, tangent.y, tangent.z), scale));
                tangent = new Vector4(along.x, along.y, along.z, tangent.w * hand);
            }
        }

        // Unity's own gives zero below a length of 1e-5, which a scale of 0.001 reaches.
        static Vector3 Unit(Vector3 vector) => vector.sqrMagnitude > 0 ? vector / vector.magnitude : vector;
    }
}
