using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Bolide
{
    /// <summary>
    /// Shows what the <see cref="FieldSensor"/>s see of a level, around a floating origin at this object, and keeps colliders
    /// near the player. It fills its RockBatchRenderer's list each frame. The stream's settings are read on loading.
    /// In edit mode it previews the level, without saved changes or colliders.
    /// </summary>
    [ExecuteAlways, DefaultExecutionOrder(900), DisallowMultipleComponent]
    [RequireComponent(typeof(RockBatchRenderer)), AddComponentMenu("Bolide/Asteroid Field")]
    public sealed partial class AsteroidField : FieldBehaviour
    {
        [Min(0), Tooltip("Rocks within this many metres of the player get a PolygonCollider2D, or in the XZ plane 3D colliders.")]
        public float colliderRange = 500;
        [Min(0), Tooltip("How tall the colliders are in the XZ plane, in local units. At 0 that plane has none.")]
        public float colliderHeight;
        [Min(0), Tooltip("The most dots that show the level's density in the whole view, for a map. 0 shows none.")]
        public int densityDots;
        [Tooltip("The colour of rocks. It multiplies that of their style.")]
        public Color color = Color.gray;
        [Tooltip("The colour of rocks whose sector's changes have not arrived, and of density dots.")]
        public Color pendingColor = new Color(0.3f, 0.35f, 0.45f);
        [Tooltip("Called when a rock comes into a sensor's range, or is added there.")]
        public UnityEvent<Rock> onRockEntered = new UnityEvent<Rock>();
        [Tooltip("Called when a rock in range gets another place, size, shape or tag.")]
        public UnityEvent<Rock> onRockChanged = new UnityEvent<Rock>();
        [Tooltip("Called when a rock goes out of range, or is destroyed.")]
        public UnityEvent<Rock> onRockLeft = new UnityEvent<Rock>();
        [Tooltip("Called after On Rock Left, for a rock in range that was destroyed, by this game or on the server.")]
        public UnityEvent<Rock> onRockDestroyed = new UnityEvent<Rock>();
        [Tooltip("Called with a rock, as this game had it, if another game with the same save folder saved its own change first. To make yours count, make it again.")]
        public UnityEvent<Rock> onSaveConflict = new UnityEvent<Rock>();

        [NonSerialized] readonly StreamEvent[] events = new StreamEvent[1024];
        [NonSerialized] readonly List<Sensor> sensors = new List<Sensor>();
        [NonSerialized] readonly DotMap dots = new DotMap();
        [NonSerialized] SeenRocks seen;
        [NonSerialized] ColliderPool colliders;
        [NonSerialized] RockBatchRenderer drawn;

        /// <summary>Raised for each of the stream's events.</summary>
        [field: NonSerialized]
        public event Action<StreamEvent> Reported;

        FloatingOrigin Origin => new FloatingOrigin(new FieldPoint(originX, originY), metersPerUnit);

        RockBatchRenderer Drawn => drawn != null ? drawn : drawn = GetComponent<RockBatchRenderer>();

        /// <summary>The place in the level of a point in the scene.</summary>
        public FieldPoint ToField(Vector3 position) => Origin.ToField(Flatten(position));

        /// <summary>The point in the scene of a place in the level.</summary>
        public Vector3 ToScene(FieldPoint place) => transform.TransformPoint(Raise(Origin.ToLocal(place)));

        /// <summary>Puts the player at any place in the level, by moving the origin and nothing in the scene.</summary>
        public void JumpTo(FieldPoint place)
        {
            Vector2 offset = player != null ? Flatten(player.position) : Vector2.zero;
            (originX, originY) = (place.X - (double)offset.x * metersPerUnit, place.Y - (double)offset.y * metersPerUnit);
        }

        private protected override FieldPoint ColumnOf(Vector3 position) => ToField(position);

        private protected override void Show()
        {
            seen ??= new SeenRocks(Field, Drawn.Batch);
            float? height = Drawn.plane == MeshPlane.XZ ? colliderHeight : (float?)null;
            if (colliders == null || !Nullable.Equals(colliders.Height, height))
            {
                colliders?.Destroy();
                colliders = new ColliderPool(transform, height);
            }
            if (IsPlaying) Recenter();
            // A listener may have disabled this component.
            if (seen == null) return;
            try
            {
                bool collides = IsPlaying && player != null && (height == null || height > 0);
                // Or a rock that was destroyed in an earlier game would be solid for a few frames.
                if (collides) Reader?.ReadArea(FieldRect.Around(ToField(player.position), colliderRange));
                colliders.Update(Field, collides ? ToField(player.position) : default, collides ? colliderRange : 0, minRadius, Origin, Time.fixedTimeAsDouble);
                Follow();
            }
            finally
            {
                // The origin may have moved, so the rocks are placed again even after a failure.
                if (seen != null) Draw();
            }
        }

        private protected override void Forget()
        {
            seen?.RemoveShapes();
            colliders?.Destroy();
            if (seen != null && drawn != null) drawn.Rocks.Clear();
            (seen, colliders) = (null, null);
        }

        internal override int TakeConflicts(Field field, out Action announce)
        {
            var rocks = new ResultList<Rock>();
            field.Conflicts(rocks);
            announce = () => Announce(rocks, onSaveConflict);
            return rocks.Count;
        }

        void FixedUpdate() => colliders?.Turn(Time.fixedTimeAsDouble);

        Vector2 Flatten(Vector3 position)
        {
            Vector3 local = transform.InverseTransformPoint(position);
            return new Vector2(local.x, Drawn.plane == MeshPlane.XZ ? local.z : local.y);
        }

        Vector3 Raise(Vector2 local) => Drawn.plane == MeshPlane.XZ ? new Vector3(local.x, 0, local.y) : (Vector3)local;

        void Recenter()
        {
            if (player == null || recenterDistance <= 0 || !(Flatten(player.position).magnitude > recenterDistance)) return;
            FieldPoint next = Origin.Near(Flatten(player.position));
            Vector3 shift = -transform.TransformVector(Raise(Origin.ToLocal(next)));
            (originX, originY) = (next.X, next.Y);
            Shift(shift, Drawn.viewer);
        }

        void Follow()
        {
            sensors.Clear();
            foreach (FieldSensor sensor in FieldSensor.Enabled)
                if (Sees(sensor)) sensors.Add(sensor.At(ToField(sensor.transform.position)));
            Span<StreamEvent> happened = Stream.Update(Field, sensors.Items(), events);
            if (!IsPlaying)
            {
                if (Stream.Unfinished) EditorFrames.Request();
                return;
            }
            foreach (ref StreamEvent one in happened) Report(one);
            // A listener may have disabled this component.
            if (seen != null) KeepSectors();
        }

        void Report(in StreamEvent one)
        {
            bool isDestroyed = (one.Rock.Flags & RockFlags.Destroyed) != 0;
            Reported?.Invoke(one);
            Announce(one.Kind, one.Rock, isDestroyed, (onRockEntered, onRockChanged, onRockLeft, onRockDestroyed));
        }

        void Draw()
        {
            FloatingOrigin origin = Origin;
            List<BatchRock> rocks = Drawn.Rocks;
            rocks.Clear();
            if (densityDots > 0 && Drawn.TryGetView(out BatchCamera view))
            {
                FieldPoint min = origin.ToField(view.Min.ToUnity()), max = origin.ToField(view.Max.ToUnity());
                Span<FieldPoint> found = dots.Update(Field, new FieldRect(min.X, min.Y, max.X, max.Y), densityDots);
                // Dots are not rocks, so they stop where they would be as many.
                for (int i = 0; i < found.Length && dots.RocksPerDot > 1; i++) rocks.Add(seen.Dot(origin.ToLocal(found[i]), pendingColor.ToRgba()));
            }
            if (IsStreaming) seen.Draw(Stream, rocks, origin, RockTime, color.ToRgba(), pendingColor.ToRgba());
        }
    }
}
