using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Bolide
{
    /// <summary>The contents of a MeshBuffer with 32-bit indices, in a form that Unity saves and copies.</summary>
    [Serializable]
    sealed class SavedMesh
    {
        [SerializeField, HideInInspector] byte[] vertices = Array.Empty<byte>(), indices = Array.Empty<byte>();

        public SavedMesh() { }

        public SavedMesh(MeshBuffer mesh) => (vertices, indices) = (mesh.VertexBytes.ToArray(), mesh.IndexBytes.ToArray());

        public bool IsEmpty => indices.Length == 0;

        /// <summary>The buffer must have the same vertex parts as the one that was saved.</summary>
        public void CopyTo(MeshBuffer mesh) => mesh.Set(MemoryMarshal.Cast<byte, uint>(vertices), MemoryMarshal.Cast<byte, uint>(indices), 0);
    }
}
