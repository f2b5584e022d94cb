using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public sealed partial class Shader
    {
        public static int PropertyToID(string name) => name.GetHashCode();
    }

    public partial class Material
    {
        public bool enableInstancing { get; set; }
    }

    public sealed partial class SystemInfo
    {
        public static bool supportsInstancing => !Stage.IsServer;
    }

    public sealed partial class Light : Behaviour { }

    public sealed partial class RenderSettings : Object
    {
        public static Light sun { get; set; }
    }

    public sealed partial class MaterialPropertyBlock
    {
        internal Vector4 Vector;

        public void SetVector(int nameID, Vector4 value) => Vector = value;
    }

    public struct RenderParams
    {
        public RenderParams(Material mat) : this() => material = mat;

        public int layer { get; set; }
        public Bounds worldBounds { get; set; }
        public Material material { get; set; }
        public MaterialPropertyBlock matProps { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public bool receiveShadows { get; set; }
    }

    public partial class Graphics
    {
        static readonly List<(RenderParams Settings, Mesh Mesh, Matrix4x4 Matrix)> drawn = new List<(RenderParams, Mesh, Matrix4x4)>();
        static int frame;

        /// <summary>Those of the last frame.</summary>
        internal static List<(RenderParams Settings, Mesh Mesh, Matrix4x4 Matrix)> Instances
        {
            get
            {
                if (frame != Time.frameCount) drawn.Clear();
                frame = Time.frameCount;
                return drawn;
            }
        }

        public static void RenderMeshInstanced<T>(in RenderParams rparams, Mesh mesh, int submeshIndex, T[] instanceData, int instanceCount = -1, int startInstance = 0)
            where T : unmanaged
        {
            if (!rparams.material.enableInstancing) throw new InvalidOperationException("The material must have instancing enabled.");
            if (instanceCount > 511 || !mesh || mesh.vertexCount == 0) throw new ArgumentException("A call takes a mesh, and 511 instances at most.");
            foreach (Matrix4x4 matrix in MemoryMarshal.Cast<T, Matrix4x4>(instanceData.AsSpan(startInstance, instanceCount))) Instances.Add((rparams, mesh, matrix));
        }
    }
}
