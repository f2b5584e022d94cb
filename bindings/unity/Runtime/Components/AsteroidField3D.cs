using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Rendering;

namespace Bolide
{
    /// <summary>
    /// Draws what a camera sees of a 3D level, around a floating origin at this object, and keeps colliders near the player. The
    /// level's z is up, so a belt lies level. Its events are for the rocks in the range of a <see cref="FieldSensor"/>. In edit mode
    /// it previews the level, without saved changes or colliders.
    /// </summary>
    [ExecuteAlways, DefaultExecutionOrder(900), AddComponentMenu("Bolide/Asteroid Field 3D")]
    public sealed class AsteroidField3D : FieldBehaviour
    {
        static readonly int Sun = Shader.PropertyToID("_BolideSun");

        [Tooltip("The z of the place in the level, in metres, that is at this object.")]
        public double originZ;
        [Min(0), Tooltip("Rocks within this many metres of the player get a convex MeshCollider.")]
        public float colliderRange = 100;
        [Tooltip("The camera that decides what is drawn, and how finely. With none, it is the main camera.")]
        public Camera viewer;
        [Tooltip("One for each of the level's styles, with GPU instancing enabled. The last serves for the rest. With none, rocks have their styles' colours, lit by the sun.")]
        public List<Material> materials = new List<Material>();
        [Min(0), Tooltip("Nothing is drawn beyond this many metres, or beyond the camera's far plane.")]
        public float viewRange = 20000;
        [Min(1), Tooltip("A rock is drawn out to about this many times its radius, and shrinks to nothing there.")]
        public float reach = 1000;
        [Min(0.01f), Tooltip("About the most pixels that an outline moves when a mesh changes. A larger error takes fewer triangles.")]
        public float errorPixels = 1;
        [Min(1), Tooltip("A rock with this radius on the screen starts to turn into its own shape, which it has at twice that.")]
        public float ownPixels = 16;
        [Min(1), Tooltip("While more rocks than this are in reach, in all directions, the reach shrinks.")]
        public int maxRocks = 300000;
        [Range(0, 4096), Tooltip("The most rocks with a mesh of their own.")]
        public int maxMeshes = 256;
        [Range(0, 6), Tooltip("The finest detail of those meshes.")]
        public int maxDetail = 5;
        [Min(1), Tooltip("About how many triangles of those meshes are made in one frame at most.")]
        public int triangleBudget = 20000;
        [Min(0), Tooltip("Rocks within this many metres of the camera are drawn out of sight too, for their shadows. At 0, no rock casts one.")]
        public float shadowRange = 200;
        [Tooltip("Called when a rock comes into a sensor's range, or is added there.")]
        public UnityEvent<Rock3D> onRockEntered = new UnityEvent<Rock3D>();
        [Tooltip("Called when a rock in range gets another place, size or tag.")]
        public UnityEvent<Rock3D> onRockChanged = new UnityEvent<Rock3D>();
        [Tooltip("Called when a rock goes out of range, or is destroyed.")]
        public UnityEvent<Rock3D> onRockLeft = new UnityEvent<Rock3D>();
        [Tooltip("Called after On Rock Left, for a rock in range that was destroyed, by this game or on the server.")]
        public UnityEvent<Rock3D> onRockDestroyed = new UnityEvent<Rock3D>();
        [Tooltip("Called with a rock, as this game had it, if another game with the same save folder saved its own change first. To make yours count, make it again.")]
        public UnityEvent<Rock3D> onSaveConflict = new UnityEvent<Rock3D>();

        [NonSerialized] readonly StreamEvent3D[] events = new StreamEvent3D[1024];
        [NonSerialized] readonly List<Sensor3D> sensors = new List<Sensor3D>();
        // A stream without rocks, which reaches as far as anything that is seen, drawn or solid.
        [NonSerialized] FieldStream horizon;
        [NonSerialized] RockScenery scenery;
        [NonSerialized] HullPool colliders;
        [NonSerialized] MaterialPropertyBlock sunlight;

        /// <summary>Raised for each of the stream's events.</summary>
        [field: NonSerialized]
        public event Action<StreamEvent3D> Reported;

        /// <summary>Whether every rock in the sensors' ranges has been placed, and all that the camera sees is drawn as it will stay.</summary>
        public bool IsSettled => IsStreaming && !Stream.Unfinished && scenery?.View.Unfinished != true;

        internal override FieldStream WidestStream => horizon ?? Stream;

        FloatingOrigin3D Origin => new FloatingOrigin3D(new FieldPoint3D(originX, originY, originZ), metersPerUnit);

        /// <summary>The place in the level of a point in the scene.</summary>
        public FieldPoint3D ToField(Vector3 position) => Origin.ToField(transform.InverseTransformPoint(position));

        /// <summary>The point in the scene of a place in the level.</summary>
        public Vector3 ToScene(FieldPoint3D place) => transform.TransformPoint(Origin.ToLocal(place));

        /// <summary>How a rock's mesh is turned in the scene, as it is drawn now.</summary>
        public Quaternion RotationOf(in Rock3D rock) => transform.rotation * FloatingOrigin3D.RotationOf(rock, RockTime);

        /// <summary>Puts the player at any place in the level, by moving the origin and nothing in the scene.</summary>
        public void JumpTo(FieldPoint3D place) =>
            MoveOrigin(new FloatingOrigin3D(place, metersPerUnit).ToField(player != null ? -transform.InverseTransformPoint(player.position) : Vector3.zero));

        /// <summary>
        /// The first rock between two points of the scene, by its real shape as it is turned now. It needs no collider, and works at
        /// any distance. The filters are those of <see cref="RockCast"/>.
        /// </summary>
        public bool TryCast(Vector3 from, Vector3 to, out FieldHit hit, RockId ignored = default, uint tagMask = 0, uint tag = 0, int style = RockCast.AnyStyle)
        {
            FieldPoint3D way = new FloatingOrigin3D(default, metersPerUnit).ToField(transform.InverseTransformPoint(to) - transform.InverseTransformPoint(from));
            double length = Math.Sqrt(way.X * way.X + way.Y * way.Y + way.Z * way.Z);
            RockCast cast = length == 0 ? RockCast.At(ToField(from), RockTime) : new RockCast(ToField(from), way, length, RockTime);
            (cast.MinRadius, cast.Ignored, cast.TagMask, cast.Tag, cast.Style) = (minRadius, ignored, tagMask, tag, style);
            bool isHit = Field.TryCast(cast, out RockHit found);
            Vector3 point = isHit ? ToScene(found.Point) : to;
            hit = new FieldHit(found, point, transform.rotation * FloatingOrigin3D.Raise(found.Normal), Vector3.Distance(from, point));
            return isHit;
        }

        internal override int TakeConflicts(Field field, out Action announce)
        {
            var rocks = new ResultList<Rock3D>();
            field.Conflicts3D(rocks);
            announce = () => Announce(rocks, onSaveConflict);
            return rocks.Count;
        }

        private protected override FieldPoint ColumnOf(Vector3 position) => ToField(position).XY;

        private protected override void Show()
        {
            if (horizon == null)
            {
                if (Field.Info.Dimensions != 3) throw new BolideException(Status.InvalidArgument, "The level is 2D. Use an Asteroid Field.");
                horizon = Own(new FieldStream(Field, Options(float.MaxValue)));
                colliders = Own(new HullPool(transform, Field, Options(minRadius)));
            }
            if (IsPlaying) Recenter();
            // A listener may have disabled this component.
            if (horizon == null) return;
            Camera camera = viewer != null ? viewer : Camera.main;
            bool isDrawn = camera != null && StockMaterial.Rock != null && SystemInfo.supportsInstancing;
            ViewCamera view = isDrawn ? Aim(camera) : default;
            try
            {
                Follow(isDrawn ? new Sensor3D(view.Position, view.Range) : default(Sensor3D?));
            }
            finally
            {
                if (horizon != null && isDrawn) Draw(view);
            }
            if (!IsPlaying && !IsSettled) EditorFrames.Request();
        }

        private protected override void Forget()
        {
            Release(ref scenery);
            Release(ref colliders);
            Release(ref horizon);
        }

        void MoveOrigin(FieldPoint3D place) => (originX, originY, originZ) = (place.X, place.Y, place.Z);

        void Recenter()
        {
            if (player == null || recenterDistance <= 0 || !(transform.InverseTransformPoint(player.position).magnitude > recenterDistance)) return;
            FieldPoint3D next = Origin.Near(transform.InverseTransformPoint(player.position));
            Vector3 shift = -transform.TransformVector(Origin.ToLocal(next));
            MoveOrigin(next);
            Shift(shift, viewer);
        }

        void Follow(Sensor3D? drawn)
        {
            sensors.Clear();
            foreach (FieldSensor sensor in FieldSensor.Enabled)
                if (Sees(sensor)) sensors.Add(sensor.At(ToField(sensor.transform.position)));
            int seeing = sensors.Count, solid = IsPlaying && player != null && colliderRange > 0 ? 1 : 0;
            if (solid > 0) sensors.Add(new Sensor3D(ToField(player.position), colliderRange));
            if (drawn.HasValue) sensors.Add(drawn.Value);
            horizon.Update3D(Field, sensors.Items(), events);
            Span<StreamEvent3D> happened = Stream.Update3D(Field, sensors.Items().Slice(0, seeing), events);
            if (!IsPlaying) return;
            foreach (ref StreamEvent3D one in happened)
            {
                Reported?.Invoke(one);
                Announce(one.Kind, one.Rock, (one.Rock.Flags & RockFlags.Destroyed) != 0, (onRockEntered, onRockChanged, onRockLeft, onRockDestroyed));
            }
            // A listener may have disabled this component.
            if (horizon == null) return;
            KeepSectors();
            colliders.Update(Field, sensors.Items().Slice(seeing, solid), Origin, RockTime);
        }

        ViewCamera Aim(Camera camera)
        {
            ViewCamera view = ViewCamera.Default;
            Quaternion turn = Quaternion.Inverse(transform.rotation) * camera.transform.rotation;
            (view.Position, view.Origin, view.Time) = (ToField(camera.transform.position), Origin.Place, RockTime);
            (view.Forward, view.Up) = (FloatingOrigin3D.Lower(turn * Vector3.forward), FloatingOrigin3D.Lower(turn * Vector3.up));
            (view.FieldOfView, view.Aspect) = (Math.Min(camera.fieldOfView * Mathf.Deg2Rad, 3.1f), camera.aspect);
            (view.ScenePosition, view.SceneRotation) = (transform.position.ToNumerics(), (transform.rotation * FloatingOrigin3D.YUp).ToNumerics());
            (view.SceneScale, view.HeightPixels) = (transform.lossyScale.x / metersPerUnit, Math.Max(camera.pixelHeight, 1));
            // The library knows only a perspective, so an orthographic camera gets the rocks all around it.
            (view.Range, view.KeepRange) = (Math.Min(viewRange, camera.farClipPlane / view.SceneScale), camera.orthographic ? float.MaxValue : shadowRange);
            (view.Reach, view.ErrorPixels, view.OwnPixels, view.MinRadius) = (reach, errorPixels, ownPixels, minRadius);
            (view.Budget, view.MaxRocks, view.MaxMeshes, view.MaxDetail, view.TriangleBudget) = (budget, maxRocks, maxMeshes, maxDetail, triangleBudget);
            return view;
        }

        void Draw(in ViewCamera view)
        {
            scenery ??= Own(new RockScenery(Field));
            sunlight ??= new MaterialPropertyBlock();
            Vector3 toSun = RenderSettings.sun != null ? -RenderSettings.sun.transform.forward : new Vector3(0.48f, 0.64f, -0.6f);
            sunlight.SetVector(Sun, new Vector4(toSun.x, toSun.y, toSun.z, 0));
            float side = 2.2f * (float)(view.Range + 2 * Field.Info.MaxRadius) * view.SceneScale;
            scenery.Draw(Field, view, materials, new RenderParams(StockMaterial.Rock)
            {
                layer = gameObject.layer,
                matProps = sunlight,
                worldBounds = new Bounds(ToScene(view.Position), new Vector3(side, side, side)),
                shadowCastingMode = shadowRange > 0 ? ShadowCastingMode.On : ShadowCastingMode.Off,
                receiveShadows = true,
            });
        }
    }
}
