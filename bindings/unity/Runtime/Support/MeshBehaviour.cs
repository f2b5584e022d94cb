using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>A component that draws a mesh of its own making. The mesh is never saved, and goes when the component is disabled.</summary>
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public abstract class MeshBehaviour : BolideBehaviour
    {
        [NonSerialized] Mesh mesh;

        /// <summary>The mesh, or null before the first one is shown.</summary>
        public Mesh GeneratedMesh => mesh;

        /// <summary>Draws the buffer's mesh, which is in this object's local space, with the stock material if the renderer has none.</summary>
        protected void Show(MeshBuffer buffer) => Show(buffer, toLocal: null, writesDepth: false);

        private protected void Show(MeshBuffer buffer, Matrix4x4? toLocal, bool writesDepth, bool keepColors = false)
        {
            if (mesh == null)
            {
                mesh = new Mesh { name = GetType().Name, hideFlags = HideFlags.DontSave };
                if (RebuildsEveryFrame) mesh.MarkDynamic();
                NeedsRelease();
            }
            buffer.CopyTo(mesh, toLocal, keepColors);
            // Undo and reverting a prefab clear both references.
            MeshFilter filter = GetComponent<MeshFilter>();
            if (filter.sharedMesh != mesh) filter.sharedMesh = mesh;
            StockMaterial.FillIn(GetComponent<MeshRenderer>(), writesDepth);
        }

        /// <summary>Draws nothing until the next Show.</summary>
        protected void Hide()
        {
            if (mesh != null) mesh.Clear();
        }

        protected override void OnRelease()
        {
            if (mesh != null && TryGetComponent(out MeshFilter filter) && filter.sharedMesh == mesh) filter.sharedMesh = null;
            Generated.Destroy(mesh);
            mesh = null;
        }
    }
}
