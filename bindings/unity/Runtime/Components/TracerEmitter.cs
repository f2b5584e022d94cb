using System;
using UnityEngine;
using UnityEngine.Events;

namespace Bolide
{
    /// <summary>
    /// Fires curved tracers and draws them all as one mesh. They fly in world space, wherever this object goes. It draws late in
    /// each frame, after scripts have moved it.
    /// </summary>
    [ExecuteAlways, DefaultExecutionOrder(1000), DisallowMultipleComponent, AddComponentMenu("Bolide/Tracer Emitter")]
    public sealed class TracerEmitter : MeshBehaviour
    {
        [Tooltip("Where Fire(target) shoots from. Empty means this object.")]
        public Transform muzzle;
        [Tooltip("A shared style, used in place of the swing, speed, length, widths, colours, tile length and zigzag below.")]
        public TracerStyleAsset styleAsset;
        [Range(0, 2), Tooltip("The farthest that a curve may stray, as a share of the distance to its target.")]
        public float swing = 0.2f;
        [Tooltip("Curves swing only in the plane with this normal: (0, 0, 1) in a 2D game. Zero for any way.")]
        public Vector3 planeNormal;
        [Tooltip("Tracers leave along the muzzle's forward. If that is the plane's normal, as in 2D, they leave along its right.")]
        public bool leaveAlongBarrel;
        [Tooltip("The direction of flight at the target, in the world: (0, -1, 0) strikes from above. Zero for any way.")]
        public Vector3 arriveAlong;
        [Min(0.001f), Tooltip("Units a second.")]
        public float speed = 60;
        [Min(0.001f), Tooltip("From tail to head.")]
        public float length = 12;
        [Min(0), Tooltip("The width at the head.")]
        public float headWidth = 0.2f;
        [Min(0), Tooltip("The width at the tail.")]
        public float tailWidth = 0.05f;
        [Tooltip("The colour at the head.")]
        public Color headColor = new Color(1, 0.94f, 0.75f, 1);
        [Tooltip("The colour at the tail. An alpha of 0 fades it out.")]
        public Color tailColor = new Color(1, 0.44f, 0.13f, 0);
        [Min(0), Tooltip("The length of one repeat of the texture, or 0 to stretch it once.")]
        public float tileLength;
        [Range(0, 1), Tooltip("For lightning: how far a streak zigzags, as a share of its length.")]
        public float jaggedness;
        [Range(0, 1000), Tooltip("How many times a second the zigzag changes.")]
        public float flicker = 20;
        [Range(1, 127), Tooltip("Quads in each tracer.")]
        public int segments = 32;
        [Tooltip("What the tracers turn to. Empty means the main camera.")]
        public Camera viewer;
        [Tooltip("The seed of the next shot. Each shot adds 1.")]
        public long seed = 1;
        [Tooltip("Called when a tracer's head arrives, with the target, if it had one, and the place.")]
        public UnityEvent<Transform, Vector3> onHit = new UnityEvent<Transform, Vector3>();

        [NonSerialized] readonly TracerPool<Transform> pool = new TracerPool<Transform>();
        [NonSerialized] readonly MeshBuffer buffer = new MeshBuffer();

        /// <summary>Raised once for each tracer when its head arrives, with the target, if it had one, and the place.</summary>
        public event Action<Transform, Vector3> Hit;

        /// <summary>How many tracers are in flight.</summary>
        public int Count => pool.Count;

        /// <summary>The settings above, as the library takes them.</summary>
        public TracerStyle Style
        {
            get
            {
                TracerStyle style = styleAsset != null ? styleAsset.ToStyle() : new TracerStyle(speed)
                {
                    Swing = swing, Length = length, HeadWidth = headWidth, TailWidth = tailWidth,
                    HeadColor = headColor.ToRgba(), TailColor = tailColor.ToRgba(), TileLength = tileLength, Jaggedness = jaggedness, Flicker = flicker,
                };
                (style.PlaneNormal, style.Segments) = (planeNormal.ToNumerics(), segments);
                (style.Facing, style.Camera) = CameraFacing.Of(viewer, null);
                return style;
            }
        }

        Transform Muzzle => muzzle != null ? muzzle : transform;

        Vector3 Barrel => Vector3.ProjectOnPlane(Muzzle.forward, planeNormal.normalized).sqrMagnitude > 1e-6f ? Muzzle.forward : Muzzle.TransformVector(Vector3.right);

        TracerGuide Guide => new TracerGuide(leaveAlongBarrel ? Barrel.ToNumerics() : default, arriveAlong.ToNumerics());

        protected override bool RebuildsEveryFrame => true;

        /// <summary>Fires from the muzzle at an object, which the tracer follows until it hits or the object is gone.</summary>
        public void Fire(Transform target) => Fire(Muzzle.position, target.position, target);

        /// <summary>Fires between two places in the world. If an object is given, the tracer follows it.</summary>
        public void Fire(Vector3 start, Vector3 target, Transform follow = null) =>
            Fire(start, target, Guide.Leaving.ToUnity(), arriveAlong, follow);

        /// <summary>The same, with this shot's own directions at its two ends. With zero, the seed chooses.</summary>
        public void Fire(Vector3 start, Vector3 target, Vector3 leaving, Vector3 arriving, Transform follow = null) => pool.Fire(
            Style, new Tracer(start.ToNumerics(), target.ToNumerics(), unchecked((ulong)seed++)), follow, new TracerGuide(leaving.ToNumerics(), arriving.ToNumerics()));

        protected override void Rebuild()
        {
            TracerStyle style = Style;
            if (!IsPlaying)
            {
                Span<Tracer> preview = stackalloc Tracer[5];
                Span<TracerGuide> guides = stackalloc TracerGuide[preview.Length];
                for (int i = 0; i < preview.Length; i++) (preview[i], guides[i]) = (Preview(style, i), Guide);
                style.Mesh(preview, buffer, guides);
            }
            else style.Mesh(pool.Tracers, buffer, pool.Guides);
            Show(buffer, transform.worldToLocalMatrix, writesDepth: false);
        }

        protected override void LateUpdate()
        {
            bool advance = IsPlaying && RefreshIfDirty();
            if (advance)
            {
                for (int i = 0; i < pool.Count; i++)
                    if (pool.Tag(i) != null) pool.Retarget(i, pool.Tag(i).position.ToNumerics());
                pool.Advance(Style, Time.deltaTime);
            }
            base.LateUpdate();
            // A listener may fire again, or disable this, which empties the hits.
            for (int i = 0; advance && i < pool.Hits.Count; i++)
            {
                (Transform target, Vector3 place) = (pool.Hits[i].Tag, pool.Hits[i].Head.Position.ToUnity());
                Hit?.Invoke(target, place);
                onHit.Invoke(target, place);
            }
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            OriginShift.Done += Shift;
        }

        protected override void OnDisable()
        {
            OriginShift.Done -= Shift;
            base.OnDisable();
        }

        void Shift(Transform field, Vector3 shift)
        {
            if (OriginShift.InOneWorld(field, transform)) pool.Shift(shift.ToNumerics());
        }

        protected override void OnRelease()
        {
            pool.Clear();
            base.OnRelease();
        }

        /// <summary>A shot at a target twice the streak's length ahead of the muzzle, caught in flight.</summary>
        Tracer Preview(in TracerStyle style, int index)
        {
            Vector3 ahead = Vector3.ProjectOnPlane(Muzzle.forward, planeNormal.normalized);
            Vector3 target = Muzzle.position + (ahead == Vector3.zero ? Vector3.right : ahead.normalized) * (2 * style.Length);
            return new Tracer(Muzzle.position.ToNumerics(), target.ToNumerics(), unchecked((ulong)(seed + index))) { Age = (1 + index / 4f) * style.Length / style.Speed };
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawWireSphere(Muzzle.position, headWidth);
        }
    }
}
