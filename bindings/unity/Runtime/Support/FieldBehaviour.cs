using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Bolide
{
    /// <summary>The base of the 2D and the 3D field component. It loads the level, reads and saves its changes, and carries objects with the origin.</summary>
    [DisallowMultipleComponent]
    public abstract class FieldBehaviour : BolideBehaviour
    {
        const int FramesPerRelease = 120;
        const string AdoptFlag = nameof(Interop.Native.BOLIDE_FIELD_ADOPT_SAVES);

        [Tooltip("The level: a .bolide file, which is imported with its pictures.")]
        public LevelAsset levelAsset;
        [Tooltip("The level as plain XML, used if Level Asset is empty.")]
        public TextAsset level;
        [Tooltip("The pictures that the plain XML names. Import them readable, uncompressed and at their own size.")]
        public List<Texture2D> pictures = new List<Texture2D>();
        [Tooltip("The folder for saved changes, inside the persistent data path. With none, nothing is saved.")]
        public string saveFolder = "";
        [Min(0), Tooltip("Seconds between saves in the background, if anything has changed. At 0 it saves only on pause, on loss of focus and when it is disabled.")]
        public float autosaveInterval = 5;
        [Tooltip("Take saves of Bolide 0.1 that were made before the level was edited, unless they are clearly another world's.")]
        public bool adoptSaves;
        [Tooltip("Changes come from a server, through a Field Downloader or your own script. Rocks are pending until they do.")]
        public bool remoteChanges;
        [Tooltip("The x of the place in the level, in metres, that is at this object.")]
        public double originX;
        [Tooltip("The y of the place in the level, in metres, that is at this object.")]
        public double originY;
        [Min(1e-6f), Tooltip("Metres in one local unit.")]
        public float metersPerUnit = 1;
        [Tooltip("The origin and the colliders follow this object.")]
        public Transform player;
        [Min(0), Tooltip("The origin moves to the player once that is this many units from it. At 0 it stays.")]
        public float recenterDistance = 1000;
        [Tooltip("Objects that move with the origin. The player, the sensors, the camera, turrets and projectiles always do.")]
        public List<Transform> carried = new List<Transform>();
        [Min(0), Tooltip("Smaller rocks, in metres, are left out.")]
        public float minRadius;
        [Min(1), Tooltip("About how many rocks are placed in one frame at most.")]
        public int budget = 2048;

        /// <summary>Counts the editor's imports of levels and pictures, after which previews load again.</summary>
        internal static int Imports;

        [NonSerialized] Field loaded;
        [NonSerialized] FieldStream stream;
        [NonSerialized] FieldSaver saver;
        [NonSerialized] FieldReader reader;
        [NonSerialized] OriginShift shifter;
        // What was loaded last, or failed to load.
        [NonSerialized] LevelAsset triedAsset;
        [NonSerialized] TextAsset triedText;
        [NonSerialized] int triedImports;

        private protected FieldBehaviour() { }

        /// <summary>Raised after the origin has moved, with the world vector that was added to the objects that it carries.</summary>
        [field: NonSerialized]
        public event Action<Vector3> OriginMoved;

        /// <summary>For queries and changes. It is loaded at first use. It is saved and disposed when this is disabled or gets another level.</summary>
        public Field Field
        {
            get
            {
                if (HasOtherLevel) Unload();
                return loaded ??= Load();
            }
        }

        /// <summary>The stream that follows the sensors.</summary>
        public FieldStream Stream => stream != null && !HasOtherLevel ? stream : stream = NewStream();

        /// <summary>Whether a save has been asked for and is not yet safe: on the disk, or on the Web in IndexedDB.</summary>
        public bool IsSaving => saver?.IsBusy == true || WebStorage.IsBusy;

        /// <summary>Why the last save failed, or null. Its changes stay unsaved, and go with the next one.</summary>
        public string SaveProblem => saver?.Problem;

        /// <summary>The seconds for which the rocks have turned, for casts and other calls that take a time.</summary>
        public double RockTime => IsPlaying ? Time.timeAsDouble : 0;

        internal bool IsStreaming => stream != null && !HasOtherLevel;

        /// <summary>Whether the field was loaded with <see cref="remoteChanges"/>.</summary>
        [field: NonSerialized]
        internal bool IsRemote { get; private set; }

        /// <summary>The stream that says which sectors are needed.</summary>
        internal virtual FieldStream WidestStream => Stream;

        private protected FieldReader Reader => reader;

        bool HasOtherLevel => levelAsset != triedAsset || level != triedText || (triedImports != Imports && !IsPlaying);

        // A level that failed to load is not tried again until something is changed.
        protected override bool RebuildsEveryFrame => loaded != null || HasOtherLevel;

        /// <summary>Saves in the background, as the autosave does. It does nothing without a save folder.</summary>
        public void BeginSave() => saver?.Begin();

        /// <summary>
        /// For a server: the bytes that bring a client from a cursor up to now, in all that its sensor can see. The client gives
        /// them to <c>Field.ApplyChanges</c>. Returns the cursor that it then has.
        /// </summary>
        public FieldCursor ChangesFor(FieldSensor client, FieldCursor since, ResultList<byte> bytes)
        {
            if (client == null) throw new ArgumentNullException(nameof(client));
            double reach = client.range * (1.0 + StreamOptions.Default.Hysteresis) + Field.Info.MaxRadius;
            FieldRect area = FieldRect.Around(ColumnOf(client.transform.position), reach);
            reader?.ReadArea(area);
            return Field.Changes(since, bytes, area);
        }

        /// <summary>How many rocks the last save found in conflict, and what tells the game of them.</summary>
        internal abstract int TakeConflicts(Field field, out Action announce);

        /// <summary>The x and the y in the level of a point in the scene.</summary>
        private protected abstract FieldPoint ColumnOf(Vector3 position);

        /// <summary>A frame's work, once there is a level.</summary>
        private protected abstract void Show();

        /// <summary>Drops all that was made from the field.</summary>
        private protected abstract void Forget();

        private protected static void Announce<T>(ResultList<T> rocks, UnityEvent<T> listeners) where T : unmanaged
        {
            for (int i = 0; i < rocks.Count; i++) listeners.Invoke(rocks[i]);
        }

        private protected static void Announce<T>(
            StreamEventKind kind, in T rock, bool isDestroyed, (UnityEvent<T> Entered, UnityEvent<T> Changed, UnityEvent<T> Left, UnityEvent<T> Destroyed) listeners)
        {
            if (kind == StreamEventKind.RockEntered) listeners.Entered.Invoke(rock);
            if (kind == StreamEventKind.RockChanged) listeners.Changed.Invoke(rock);
            if (kind != StreamEventKind.RockLeft) return;
            listeners.Left.Invoke(rock);
            if (isDestroyed) listeners.Destroyed.Invoke(rock);
        }

        private protected StreamOptions Options(float leastRadius)
        {
            StreamOptions options = StreamOptions.Default;
            (options.Budget, options.MinRadius) = (Math.Max(budget, 1), leastRadius);
            return options;
        }

        private protected bool Sees(FieldSensor sensor) => sensor.Chosen != null ? sensor.Chosen == this : OriginShift.InOneWorld(transform, sensor.transform);

        /// <summary>Moves what goes with the origin. Without a viewer, it takes the main camera.</summary>
        private protected void Shift(Vector3 shift, Camera viewer)
        {
            shifter ??= new OriginShift(transform);
            if (viewer == null) viewer = Camera.main;
            if (viewer != null) shifter.Carry(viewer.transform);
            shifter.Carry(player);
            foreach (Transform other in carried) shifter.Carry(other);
            foreach (FieldSensor sensor in FieldSensor.Enabled)
                if (Sees(sensor)) shifter.Carry(sensor.transform);
            shifter.Apply(shift, OriginMoved);
        }

        /// <summary>Reads the sectors that are needed, and now and then releases the others.</summary>
        private protected void KeepSectors()
        {
            if (Time.frameCount % FramesPerRelease == 0) loaded.ReleaseSectors(WidestStream);
            reader?.ReadWanted(WidestStream);
        }

        protected override void LateUpdate()
        {
            saver?.Update(autosaveInterval);
            // A listener may have disabled this component.
            if (isActiveAndEnabled) base.LateUpdate();
        }

        protected override void Rebuild()
        {
            if (HasOtherLevel) Unload();
            if (levelAsset != null || level != null || loaded != null) Show();
        }

        protected override void OnValidate()
        {
            base.OnValidate();
            // So that a preview follows the settings that are read on loading.
            triedImports = -1;
        }

        protected override void OnRelease() => Unload();

        // A phone may end a game that is in the background with no further word.
        private protected void OnApplicationPause(bool paused)
        {
            if (paused) saver?.SaveNow();
        }

        private protected void OnApplicationFocus(bool focused)
        {
            if (!focused) saver?.SaveNow();
        }

        private protected void OnApplicationQuit() => saver?.SaveNow();

        Field Load()
        {
            IsRemote = IsPlaying && remoteChanges;
            string folder = IsPlaying ? FieldSaver.Folder(saveFolder) : null;
            var options = new FieldOptions { CacheFolder = folder, RemoteChanges = IsRemote, AdoptSaves = adoptSaves };
            Field field;
            try
            {
                field = Own(levelAsset != null ? levelAsset.LoadField(options) : level.LoadField(pictures, options));
            }
            catch (BolideException error) when (error.Message.Contains(AdoptFlag))
            {
                throw new BolideException(error.Status, error.Message.Replace(AdoptFlag, "Adopt Saves turned on"));
            }
            saver = folder != null ? new FieldSaver(field, this) : null;
            reader = folder != null && !IsRemote ? new FieldReader(field, this) : null;
            return field;
        }

        void Unload()
        {
            (triedAsset, triedText, triedImports) = (levelAsset, level, Imports);
            // This goes first, because a listener may still use the field, or disable this component.
            FieldSaver closing = saver;
            saver = null;
            closing?.Close();
            Forget();
            reader = null;
            Release(ref stream);
            Release(ref loaded);
        }

        FieldStream NewStream() => Own(new FieldStream(Field, Options(minRadius)));
    }
}
