using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// Draws any number of rocks in one draw call. Add styles and outlines to <see cref="Batch"/>, and keep
    /// <see cref="Rocks"/> up to date. It draws late in each frame, after scripts have moved the camera.
    /// </summary>
    [ExecuteAlways, DefaultExecutionOrder(1000), DisallowMultipleComponent, AddComponentMenu("Bolide/Rock Batch Renderer")]
    public sealed class RockBatchRenderer : MeshBehaviour
    {
        [Tooltip("The camera that culls the rocks and chooses their detail. The main camera if there is none.")]
        public Camera viewer;
        [Tooltip("The plane of this object in which the rocks lie. XY Back faces a 2D camera.")]
        public MeshPlane plane = MeshPlane.XYBack;
        [Range(0, 10), Tooltip("How many pixels a level of detail may differ from the full outline.")]
        public float maxError = 1;
        [Range(0, 10), Tooltip("The least size of a distant rock, in pixels. A camera that rolls needs 1.5.")]
        public float dotPixels = 1;
        [Range(0, 10), Tooltip("The width of outlines, in pixels, for the vector look. 0 fills the rocks.")]
        public float strokePixels;
        [Range(0, 4), Tooltip("How round the rocks look to a lit material: the slope at their edge. At 0 the mesh has no normals or tangents.")]
        public float dome;
        [Range(0, 1024), Tooltip("The most memory for cached outlines; 32 suits 100,000 rocks. It is read when the batch is first used.")]
        public int cacheMegabytes = 32;
        [Min(0), Tooltip("While the game plays, small rocks over this many new ones in a frame get their own outline in a later frame. 0 is no limit.")]
        public int maxNewOutlines = 1000;

        [NonSerialized] readonly List<BatchRock> rocks = new List<BatchRock>();
        [NonSerialized] readonly MeshBuffer flat = new MeshBuffer(), domed = new MeshBuffer(VertexParts.All);
        [NonSerialized] RockBatch batch;

        /// <summary>The shapes that rocks name. It lasts until the component is destroyed or scripts are reloaded.</summary>
        public RockBatch Batch => batch ??= Own(new RockBatch(Options));

        BatchOptions Options
        {
            get
            {
                BatchOptions options = BatchOptions.Default;
                options.CacheBytes = (uint)Mathf.Clamp(cacheMegabytes, 0, 1024) << 20;
                return options;
            }
        }

        /// <summary>The rocks, in this object's local space. <c>Rocks.Items()</c> changes them in place.</summary>
        public List<BatchRock> Rocks => rocks;

        protected override bool RebuildsEveryFrame => true;

        /// <summary>What will be drawn, and how. False if there is no camera, or it looks away.</summary>
        public bool TryGetView(out BatchCamera view)
        {
            Camera seeing = viewer != null ? viewer : Camera.main;
            view = default;
            if (seeing == null || !seeing.TryViewOf(transform, plane, out view)) return false;
            (view.MaxError, view.DotPixels, view.StrokePixels, view.Dome) = (maxError, dotPixels, strokePixels, dome);
            view.MaxNewOutlines = IsPlaying ? Math.Max(maxNewOutlines, 0) : 0;
            return true;
        }

        protected override void Rebuild()
        {
            if (rocks.Count > 0 && TryGetView(out BatchCamera view))
            {
                MeshBuffer buffer = dome != 0 ? domed : flat;
                Batch.Draw(view, rocks.Items(), buffer);
                Show(buffer);
            }
            else Hide();
        }

        // The base would dispose the batch, and with it the shapes that the rocks name.
        protected override void OnDisable() => Hide();

        protected override void OnRelease()
        {
            base.OnRelease();
            rocks.Clear();
            batch = null;
        }
    }
}
