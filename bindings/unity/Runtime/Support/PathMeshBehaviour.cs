using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// A mesh that follows the PathCurve beside it. A MeshCollider there gets the same shape, unless that has a mesh of its own
    /// or the shape faces the camera.
    /// </summary>
    [RequireComponent(typeof(PathCurve))]
    public abstract class PathMeshBehaviour : MeshBehaviour
    {
        [NonSerialized] int shownVersion;

        protected override bool RebuildsEveryFrame => FacesCamera || GetComponent<PathCurve>().Version != shownVersion;

        private protected virtual bool FacesCamera => false;

        /// <summary>Shows the mesh along the path. False if there is nothing to show.</summary>
        private protected abstract bool Draw(CurvePath path);

        protected override void LateUpdate()
        {
            base.LateUpdate();
            if (TryGetComponent(out MeshCollider solid) && solid.sharedMesh == null) FitCollider();
        }

        protected override void Rebuild()
        {
            PathCurve curve = GetComponent<PathCurve>();
            shownVersion = curve.Version;
            if (curve.Path == null || !Draw(curve.Path)) Hide();
            FitCollider();
        }

        protected override void OnRelease()
        {
            Hide();
            FitCollider();
            base.OnRelease();
        }

        // A road needs its collider before the first step, not at the end of the first frame.
        private protected void FixedUpdate() => RefreshIfDirty();

        void FitCollider()
        {
            Mesh mesh = GeneratedMesh;
            if (mesh == null || !TryGetComponent(out MeshCollider solid) || (solid.sharedMesh != null && solid.sharedMesh != mesh)) return;
            // A collider keeps its old shape until it is given a mesh again.
            if (solid.sharedMesh != null) solid.sharedMesh = null;
            if (mesh.vertexCount > 0 && !FacesCamera) solid.sharedMesh = mesh;
            Thrower.MeshChanged(solid);
        }

        private protected void OnDrawGizmosSelected()
        {
            if (GeneratedMesh == null) return;
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix, Color.gray);
            Gizmos.DrawWireCube(GeneratedMesh.bounds.center, GeneratedMesh.bounds.size);
        }
    }
}
