using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Bolide
{
    /// <summary>Draws a view's groups by GPU instancing, and keeps their meshes.</summary>
    sealed class RockScenery : IDisposable
    {
        // The most that one call draws, with a shader that has both of an instance's matrices.
        const int AtOnce = 511;

        readonly List<(Mesh Mesh, ulong Key)> meshes = new List<(Mesh, ulong)>();
        readonly ResultList<ViewGroup> groups = new ResultList<ViewGroup>();
        readonly MeshBuffer buffer = new MeshBuffer(VertexParts.All);
        Matrix4x4[] transforms;

        public RockScenery(Field field) => View = new FieldView(field);

        public FieldView View { get; }

        /// <summary>The last of the materials serves for the rest of the styles.</summary>
        public void Draw(Field field, in ViewCamera camera, List<Material> materials, RenderParams shared)
        {
            View.Update(field, camera);
            View.Draw(ref transforms, groups);
            foreach (ref ViewGroup group in groups)
            {
                Mesh mesh = MeshOf(group);
                Material chosen = materials.Count > 0 ? materials[Math.Min(group.Style, materials.Count - 1)] : null;
                RenderParams settings = shared;
                settings.material = chosen != null ? chosen : StockMaterial.Rock;
                if (!settings.material.enableInstancing)
                    throw new BolideException(Status.InvalidArgument, $"Turn on Enable GPU Instancing in the material {settings.material.name}.");
                if (group.Kind == ViewGroupKind.Dust) settings.shadowCastingMode = ShadowCastingMode.Off;
                for (int done = 0; done < group.Count; done += AtOnce)
                    Graphics.RenderMeshInstanced(settings, mesh, 0, transforms, Math.Min(AtOnce, group.Count - done), group.First + done);
            }
        }

        public void Dispose()
        {
            foreach (var (mesh, _) in meshes) Generated.Destroy(mesh);
            meshes.Clear();
            View.Dispose();
        }

        Mesh MeshOf(in ViewGroup group)
        {
            while (meshes.Count <= group.Mesh) meshes.Add(default);
            var (mesh, key) = meshes[group.Mesh];
            if (mesh != null && key == group.Key) return mesh;
            if (mesh == null) mesh = new Mesh { name = "Rock", hideFlags = HideFlags.HideAndDontSave };
            meshes[group.Mesh] = (mesh, group.Key);
            View.Mesh(group.Mesh, buffer);
            buffer.CopyTo(mesh);
            return mesh;
        }
    }
}
