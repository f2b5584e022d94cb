using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Bolide
{
    /// <summary>
    /// A 3D rock, with a mesh and a convex MeshCollider. Shattering it replaces the object with a copy for each fragment. If it has
    /// a Rigidbody, they share its mass and carry on its motion.
    /// </summary>
    [ExecuteAlways, DisallowMultipleComponent, RequireComponent(typeof(MeshCollider)), AddComponentMenu("Bolide/Asteroid 3D")]
    public sealed class Asteroid3D : MeshBehaviour
    {
        static readonly MeshBuffer Surface = new MeshBuffer(VertexParts.All), Hull = new MeshBuffer(VertexParts.None);
        static readonly Fragment3DBuffer Parts = new Fragment3DBuffer();

        [Tooltip("Each seed is another rock, and breaks in another way.")]
        public long seed = 1;
        [Tooltip("The family and the size of the rock. A fragment ignores it.")]
        public Asteroid3DSettings style = new Asteroid3DSettings();
        [Tooltip("A shared style, used in place of the one above.")]
        public Asteroid3DStyleAsset styleAsset;
        [Range(0, Asteroid3DStyle.MaxDetail), Tooltip("Each step has four times the triangles, from 20. A low-poly rock stops at its facets.")]
        public int detail = 4;
        [Range(8, 128), Tooltip("The most points of the collider. A fragment has half as many.")]
        public int hullPoints = 64;
        [Min(0), Tooltip("Sets the Rigidbody's mass from the volume. With 0, it keeps its own mass, and its fragments share that.")]
        public float density;
        [Range(2, 64), Tooltip("About how many fragments Shatter makes.")]
        public int fragmentCount = 8;
        [Range(0, 1), Tooltip("From fragments of one size to much smaller ones at the impact.")]
        public float focus = 0.85f;
        [Min(0), Tooltip("Fragments with a smaller radius, in local units, raise the Dust event and get no object.")]
        public float dustRadius = 0.1f;
        [Min(0), Tooltip("The speed at which fragments fly apart. Their total momentum is not changed.")]
        public float burstSpeed = 1;
        [Tooltip("Called when the rock has broken, with where it was. Fragments inherit the listeners that are set here.")]
        public UnityEvent<Vector3> onDestroyed = new UnityEvent<Vector3>();

        // A fragment's own mesh and hull, and its volume.
        [SerializeField, HideInInspector] SavedMesh fragment = new SavedMesh(), fragmentHull = new SavedMesh();
        [SerializeField, HideInInspector] float fragmentVolume;
        [NonSerialized] Mesh hull;
        [NonSerialized] bool broken;

        /// <summary>Raised for each speck, with its place in the world and its volume. Fragments inherit the listeners.</summary>
        [field: NonSerialized]
        public event Action<Vector3, float> Dust;

        /// <summary>Whether it was broken off another rock.</summary>
        public bool IsFragment => fragmentVolume > 0;

        private protected override StyleAsset SharedStyle => styleAsset;

        Asteroid3DStyle Style => (styleAsset != null ? styleAsset.style : style).ToStyle();

        /// <summary>Shatters it at a point in the world, and returns the fragments. A rock that has already broken gives none.</summary>
        public List<Asteroid3D> Shatter(Vector3 impact)
        {
            if (broken) return new List<Asteroid3D>();
            BreakOptions options = BreakOptions.Default;
            (options.Centered, options.FragmentCount, options.Focus, Parts.HullPoints) = (true, fragmentCount, focus, Math.Max(4, hullPoints / 2));
            WriteSurface();
            Parts.Shatter(Surface, transform.InverseTransformPoint(impact).ToNumerics(), unchecked((ulong)seed), options);
            // A copy's scripts may shatter another rock as they wake, so nothing stays in the shared buffer.
            var parts = new (Fragment3D Facts, SavedMesh Mesh, SavedMesh Hull)[Parts.Count];
            for (int i = 0; i < parts.Length; i++) parts[i] = (Parts[i], new SavedMesh(Parts.Mesh(i)), new SavedMesh(Parts.Hull(i)));
            return Replace(parts);
        }

        protected override void Rebuild()
        {
            WriteSurface();
            MeshRenderer drawn = GetComponent<MeshRenderer>();
            if (drawn.sharedMaterial == null) drawn.sharedMaterial = StockMaterial.Rock;
            Show(Surface);

            if (IsFragment) fragmentHull.CopyTo(Hull);
            else Style.Hull(unchecked((ulong)seed), hullPoints, Hull);
            if (hull == null) hull = new Mesh { name = "Asteroid3D Hull", hideFlags = HideFlags.DontSave };
            MeshCollider solid = GetComponent<MeshCollider>();
            // A collider keeps its old shape until it is given a mesh again.
            solid.sharedMesh = null;
            Hull.CopyTo(hull);
            (solid.convex, solid.sharedMesh) = (true, hull);
            Thrower.MeshChanged(solid);

            if (density <= 0 || !TryGetComponent(out Rigidbody body)) return;
            Vector3 scale = transform.lossyScale;
            float volume = IsFragment ? fragmentVolume : (float)Style.Measure(unchecked((ulong)seed), detail).Volume;
            body.mass = density * volume * Mathf.Abs(scale.x * scale.y * scale.z);
        }

        protected override void OnRelease()
        {
            if (hull != null && TryGetComponent(out MeshCollider solid) && solid.sharedMesh == hull) solid.sharedMesh = null;
            Generated.Destroy(hull);
            hull = null;
            base.OnRelease();
        }

        // A rock that a script has just made needs its collider before the next step, not at the end of the frame.
        void FixedUpdate() => RefreshIfDirty();

        void WriteSurface()
        {
            if (IsFragment)
            {
                fragment.CopyTo(Surface);
                return;
            }
            Asteroid3DStyle shape = Style;
            shape.Mesh(unchecked((ulong)seed), shape.Facets > 0 ? Math.Min(detail, shape.Facets) : detail, Surface);
        }

        Vector3 World(Fragment3D part) => transform.TransformPoint(part.Measures.Center.ToUnity());

        List<Asteroid3D> Replace((Fragment3D Facts, SavedMesh Mesh, SavedMesh Hull)[] parts)
        {
            broken = true;
            (var made, Vector3 centre, float reach) = (new List<Asteroid3D>(), Vector3.zero, 0f);
            foreach (var part in parts) centre += World(part.Facts) * part.Facts.MassShare;
            foreach (var part in parts) reach = Mathf.Max(reach, Vector3.Distance(World(part.Facts), centre));
            bool IsDust(int i) => parts[i].Facts.Measures.Radius < dustRadius || parts[i].Hull.IsEmpty;

            for (int i = 0; i < parts.Length; i++)
            {
                if (IsDust(i)) continue;
                Fragment3D facts = parts[i].Facts;
                Asteroid3D copy = Instantiate(this, World(facts), transform.rotation, transform.parent);
                (copy.name, copy.Dust, copy.seed) = (name, Dust, unchecked(seed * 1031 + i + 1));
                (copy.fragment, copy.fragmentHull, copy.fragmentVolume) = (parts[i].Mesh, parts[i].Hull, (float)facts.Measures.Volume);
                copy.Refresh();
                copy.MoveLike(this, facts.MassShare, World(facts) - centre, reach > 0 ? burstSpeed / reach : 0);
                made.Add(copy);
            }
            gameObject.SetActive(false);
            for (int i = 0; i < parts.Length; i++)
                if (IsDust(i)) Dust?.Invoke(World(parts[i].Facts), (float)parts[i].Facts.Measures.Volume);
            onDestroyed.Invoke(transform.position);
            Generated.Destroy(gameObject);
            return made;
        }

        // A burst in proportion to the distance from the centre of mass adds no momentum.
        void MoveLike(Asteroid3D parent, float massShare, Vector3 arm, float burstRate)
        {
            if (!parent.TryGetComponent(out Rigidbody source)) return;
            Rigidbody body = GetComponent<Rigidbody>();
            if (density <= 0) body.mass = source.mass * massShare;
            if (source.isKinematic) return;
            body.angularVelocity = source.angularVelocity;
            body.SetVelocity(source.GetVelocity() + Vector3.Cross(source.angularVelocity, arm) + arm * burstRate);
        }
    }
}
