using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using Numerics = System.Numerics;

namespace Bolide
{
    /// <summary>
    /// A rock in this object's XY plane, with a mesh and a PolygonCollider2D. Breaking it replaces the object with a copy
    /// for each fragment. If it has a Rigidbody2D, they share its mass and carry on its motion. Carving it
    /// keeps the object.
    /// </summary>
    [ExecuteAlways, DisallowMultipleComponent, RequireComponent(typeof(PolygonCollider2D)), AddComponentMenu("Bolide/Breakable Asteroid")]
    public sealed class BreakableAsteroid : MeshBehaviour
    {
        static readonly MeshBuffer Buffer = new MeshBuffer(VertexParts.All, shortIndices: true);
        static readonly FragmentBuffer Carved = new FragmentBuffer();

        [Tooltip("Each seed is another rock, and breaks in another way.")]
        public long seed = 1;
        [Tooltip("The family and the size of the rock. A fragment ignores it.")]
        public AsteroidSettings style = new AsteroidSettings();
        [Tooltip("A shared style, used in place of the one above.")]
        public AsteroidStyleAsset styleAsset;
        [Tooltip("The colour of the vertices.")]
        public Color color = Color.gray;
        [Range(0, 4), Tooltip("How round it looks with a lit material: the slope of its normals at its edge. 0 is flat.")]
        public float dome;
        [Range(0, 0.1f), Tooltip("How far the collider may be from the outline, as a share of the radius. Narrow tunnels need less.")]
        public float colliderTolerance = 0.02f;
        [Min(0), Tooltip("The width of the outline, for the vector look. 0 fills the rock.")]
        public float strokeWidth;
        [Tooltip("What closes the outside of the outline's corners.")]
        public JoinKind strokeJoin = JoinKind.Miter;
        [Min(1), Tooltip("A mitre that reaches more than this many half-widths from its corner is bevelled.")]
        public float miterLimit = 4;
        [Range(2, 64), Tooltip("About how many fragments Shatter makes.")]
        public int fragmentCount = 6;
        [Range(0, 1), Tooltip("From fragments of one size to much smaller ones at the impact.")]
        public float focus = 0.85f;
        [Min(0), Tooltip("Fragments with less area, in local units, raise the Dust event and get no object.")]
        public float dustArea = 0.005f;
        [Min(0), Tooltip("The speed at which fragments fly apart. Their total momentum is not changed.")]
        public float burstSpeed = 1;
        [Tooltip("Called when the rock has broken, with where it was. Fragments inherit the listeners that are set here.")]
        public UnityEvent<Vector3> onDestroyed = new UnityEvent<Vector3>();

        // A fragment's or a carved rock's own outline, and where its first ancestor's texture lies on it.
        [SerializeField, HideInInspector] List<Vector2> fragment = new List<Vector2>();
        [SerializeField, HideInInspector] Vector2 uvCenter;
        [SerializeField, HideInInspector] float uvRadius;
        [NonSerialized] readonly List<Vector2> whole = new List<Vector2>();
        [NonSerialized] bool broken;

        /// <summary>Raised for each speck, with its place in the world and its area. Fragments inherit the listeners.</summary>
        [field: NonSerialized]
        public event Action<Vector2, float> Dust;

        /// <summary>Whether it was broken off another rock, or has been carved.</summary>
        public bool IsFragment => fragment.Count > 0;

        /// <summary>The outline, in local space, for the calls of <see cref="Outlines"/>.</summary>
        public ReadOnlySpan<Numerics.Vector2> Outline
        {
            get
            {
                if (!IsFragment) AsteroidStyleAsset.Choose(styleAsset, style).Outline(unchecked((ulong)seed), Lod.Full, whole);
                return (IsFragment ? fragment : whole).AsNumerics();
            }
        }

        private protected override StyleAsset SharedStyle => styleAsset;

        /// <summary>Shatters it at a point in the world, and returns the fragments. A rock that has already broken gives none.</summary>
        public List<BreakableAsteroid> Shatter(Vector2 impact)
        {
            var parts = new FragmentBuffer();
            if (!broken) Outlines.Shatter(Outline, Local(impact), unchecked((ulong)seed), Options, parts);
            return Replace(parts);
        }

        /// <summary>Cuts it along the endless line through two points in the world, and returns the parts. A miss gives none, and leaves it whole.</summary>
        public List<BreakableAsteroid> Slice(Vector2 from, Vector2 to)
        {
            var parts = new FragmentBuffer();
            if (!broken) Outlines.Slice(Outline, Local(from), Local(to) - Local(from), Options, parts);
            return parts.Count > 1 ? Replace(parts) : new List<BreakableAsteroid>();
        }

        /// <summary>
        /// Takes out a cut that is given in the world, and returns the area that was removed, in local units. The object keeps
        /// the largest part. Other parts become copies, which are added to the list. If only dust is left, it is destroyed.
        /// </summary>
        public double Carve(Cut cut, List<BreakableAsteroid> fragments = null)
        {
            if (broken) return 0;
            cut = Local(cut);
            BreakOptions inPlace = Options;
            inPlace.Centered = false;
            double removed = Outlines.Carve(Outline, cut, inPlace, Carved);
            if (removed == 0) return 0;
            bool survives = Carved.Count > 0 && !Carved.Fragment(0).IsDust;
            FragmentBuffer centered = Carved.Count > 1 || !survives ? new FragmentBuffer() : null;
            if (centered != null) Outlines.Carve(Outline, cut, Options, centered);
            if (!survives)
            {
                Retire(centered);
                return removed;
            }

            // A copy's Awake may carve another rock, so the shared buffer is read first.
            (Fragment kept, OutlineMeasures before) = (Carved.Fragment(0), Outlines.Measure(Outline));
            Carved[0].CopyTo(fragment.WithCount(Carved[0].Length).AsNumerics());
            if (uvRadius == 0) uvRadius = before.Radius;
            if (centered != null) Spawn(centered, 1, before, 0, fragments);
            MoveLike(this, World(kept), kept.MassShare, Vector2.zero);
            Refresh();
            if (centered != null) RaiseDust(centered);
            return removed;
        }

        protected override void Rebuild()
        {
            ReadOnlySpan<Numerics.Vector2> outline = Outline;
            var uvCircle = new UvCircle(uvCenter.ToNumerics(), uvRadius);
            var options = new OutlineMeshOptions(MeshPlane.XYBack) { Color = color.ToRgba(), StrokeWidth = strokeWidth, Join = strokeJoin, MiterLimit = miterLimit, UvCircle = uvCircle, Dome = dome };
            Outlines.Mesh(outline, options, Buffer);
            Show(Buffer);
            GetComponent<PolygonCollider2D>().SetOutline(outline, colliderTolerance);
        }

        // A rock that a script has just made needs its collider before the next step, not at the end of the frame.
        void FixedUpdate() => RefreshIfDirty();

        BreakOptions Options
        {
            get
            {
                BreakOptions options = BreakOptions.Default;
                (options.Centered, options.FragmentCount, options.Focus, options.DustArea) = (true, fragmentCount, focus, dustArea);
                return options;
            }
        }

        Numerics.Vector2 Local(Vector2 point) =>
            ((Vector2)transform.InverseTransformPoint(new Vector3(point.x, point.y, transform.position.z))).ToNumerics();

        // A circle stays one, with the area that the scale would give it.
        Cut Local(Cut cut)
        {
            Vector3 scale = transform.lossyScale;
            (cut.From, cut.To) = (Local(cut.From.ToUnity()), Local(cut.To.ToUnity()));
            cut.ScaleSizes(1 / Mathf.Sqrt(Mathf.Abs(scale.x * scale.y)));
            if (cut.Corners != null) cut.Corners = Array.ConvertAll(cut.Corners, corner => Local(corner.ToUnity()));
            return cut;
        }

        Vector3 World(Fragment part) => transform.TransformPoint(part.Centroid.ToUnity());

        List<BreakableAsteroid> Replace(FragmentBuffer parts)
        {
            var made = new List<BreakableAsteroid>();
            if (parts.Count == 0) return made;
            broken = true;
            Spawn(parts, 0, Outlines.Measure(Outline), burstSpeed, made);
            Retire(parts);
            return made;
        }

        // Makes a copy for each centred part from the first on. The measures are those of the whole.
        void Spawn(FragmentBuffer parts, int first, OutlineMeasures measures, float burst, List<BreakableAsteroid> made)
        {
            Vector2 centre = transform.TransformPoint(measures.Centroid.ToUnity());
            float reach = 0;
            for (int i = 0; i < parts.Count; i++) reach = Mathf.Max(reach, Vector2.Distance(World(parts.Fragment(i)), centre));

            for (int i = first; i < parts.Count; i++)
            {
                Fragment part = parts.Fragment(i);
                if (part.IsDust) continue;
                BreakableAsteroid copy = Instantiate(this, World(part), transform.rotation, transform.parent);
                (copy.name, copy.Dust, copy.seed) = (name, Dust, unchecked(seed * 1031 + i + 1));
                (copy.uvCenter, copy.uvRadius) = (uvCenter - part.Centroid.ToUnity(), uvRadius > 0 ? uvRadius : measures.Radius);
                parts[i].CopyTo(copy.fragment.WithCount(parts[i].Length).AsNumerics());
                copy.Refresh();
                // A burst in proportion to the distance from the centre of mass adds no momentum.
                copy.MoveLike(this, World(part), part.MassShare, reach > 0 ? ((Vector2)World(part) - centre) * (burst / reach) : Vector2.zero);
                made?.Add(copy);
            }
        }

        void Retire(FragmentBuffer parts)
        {
            broken = true;
            gameObject.SetActive(false);
            RaiseDust(parts);
            onDestroyed.Invoke(transform.position);
            Generated.Destroy(gameObject);
        }

        void RaiseDust(FragmentBuffer parts)
        {
            for (int i = 0; i < parts.Count; i++)
                if (parts.Fragment(i).IsDust) Dust?.Invoke(World(parts.Fragment(i)), (float)parts.Fragment(i).Area);
        }

        void MoveLike(BreakableAsteroid parent, Vector2 centre, float massShare, Vector2 burst)
        {
            if (!parent.TryGetComponent(out Rigidbody2D source) || source.bodyType == RigidbodyType2D.Static) return;
            Rigidbody2D body = GetComponent<Rigidbody2D>();
            if (!body.useAutoMass) body.mass = source.mass * massShare;
            body.angularVelocity = source.angularVelocity;
            body.SetVelocity(source.GetPointVelocity(centre) + burst);
        }
    }
}
