using System;
using System.Collections.Generic;
using UnityEngine;
using Numerics = System.Numerics;

namespace Bolide
{
    /// <summary>
    /// Keeps convex MeshColliders on this object for an outline that lies in its XZ plane, for top-down games in 3D. They
    /// may be on a Rigidbody. Their meshes are not saved, so call <see cref="SetOutline"/> when the game runs.
    /// </summary>
    [DisallowMultipleComponent, AddComponentMenu("")]
    public sealed class OutlineCollider3D : MonoBehaviour
    {
        static readonly MeshBuffer Buffer = new MeshBuffer(VertexParts.Normal, shortIndices: true);

        // A copy of the object takes over the copies of the colliders, and makes meshes of its own.
        [SerializeField, HideInInspector] List<MeshCollider> colliders = new List<MeshCollider>();
        [NonSerialized] readonly List<Mesh> meshes = new List<Mesh>();

        /// <summary>One for each piece. Those that an earlier outline needed come last, and are disabled.</summary>
        public IReadOnlyList<MeshCollider> Colliders => colliders;

        /// <summary>
        /// Replaces the shape. A point (x, y) lies at (x, 0, y), with half of the thickness above it and half below. The
        /// tolerance is a share of the outline's radius, and at least 3 cm.
        /// </summary>
        public void SetOutline(ReadOnlySpan<Numerics.Vector2> outline, float thickness, float toleranceShare = 0.02f)
        {
            if (!(thickness > 0 && thickness <= 1e37f)) throw new ArgumentOutOfRangeException(nameof(thickness), thickness, "It must be positive and finite.");
            Vector3 scale = transform.lossyScale;
            PolygonBuffer pieces = UnityCalls.ColliderPieces(outline, new Vector2(scale.x, scale.z), toleranceShare);
            var slab = new OutlineMeshOptions(MeshPlane.XZ) { Thickness = thickness };
            for (int i = 0; i < pieces.Count; i++)
            {
                if (i == meshes.Count) meshes.Add(new Mesh { name = nameof(OutlineCollider3D), hideFlags = HideFlags.DontSave });
                if (i == colliders.Count) colliders.Add(null);
                if (colliders[i] == null) (colliders[i] = gameObject.AddComponent<MeshCollider>()).convex = true;
                // A collider reads its mesh only when it is given one.
                colliders[i].sharedMesh = null;
                Outlines.Mesh(pieces[i], slab, Buffer);
                Buffer.CopyTo(meshes[i]);
                (colliders[i].sharedMesh, colliders[i].enabled) = (meshes[i], true);
            }
            for (int i = pieces.Count; i < colliders.Count; i++)
                if (colliders[i] != null) colliders[i].enabled = false;
        }

        void OnDestroy()
        {
            foreach (MeshCollider piece in colliders) Generated.Destroy(piece);
            foreach (Mesh mesh in meshes) Generated.Destroy(mesh);
        }
    }
}
