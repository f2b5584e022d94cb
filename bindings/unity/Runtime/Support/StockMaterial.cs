using UnityEngine;
using UnityEngine.Rendering;

namespace Bolide
{
    /// <summary>
    /// What a component draws with until it is given a material. All but Rock are unlit, two-sided and blended: the vertex colour
    /// times the main texture. They are shared, so copy one to change it. Where nothing is drawn, as on a server, they are null.
    /// </summary>
    public static class StockMaterial
    {
        static Material vertexColor, solid, rock;

        /// <summary>For lines, tracers and flat rocks. It writes no depth.</summary>
        public static Material VertexColor => Load(ref vertexColor, "Bolide/Vertex Color");

        /// <summary>For tubes and other shapes whose near side must hide their far side. It writes depth.</summary>
        public static Material Solid => Load(ref solid, "Bolide/Solid");

        /// <summary>For 3D rocks: the vertex colour, lit from one direction. It is opaque, and has GPU instancing enabled.</summary>
        public static Material Rock => Load(ref rock, "Bolide/Rock");

        /// <summary>Gives the renderer <see cref="VertexColor"/> if it has no material.</summary>
        public static void FillIn(Renderer renderer) => FillIn(renderer, writesDepth: false);

        internal static void FillIn(Renderer renderer, bool writesDepth)
        {
            if (renderer.sharedMaterial == null) renderer.sharedMaterial = writesDepth ? Solid : VertexColor;
        }

        static Material Load(ref Material kept, string path)
        {
            if (SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null) return null;
            return kept != null ? kept : kept = Resources.Load<Material>(path);
        }
    }
}
