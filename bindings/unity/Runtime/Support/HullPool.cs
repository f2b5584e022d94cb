using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Keeps a convex collider on each 3D rock near one place, and reuses their objects. A stream says which rocks those are.</summary>
    sealed class HullPool : IDisposable
    {
        const int HullPoints = 64;
        // Each is an object, so a slip of the range must not make millions.
        const int MaxColliders = 10000;

        readonly Transform parent;
        readonly FieldStream stream;
        // A hull takes time, so after a jump the nearest rocks get theirs first.
        readonly StreamEvent3D[] events = new StreamEvent3D[16];
        readonly Dictionary<RockId, FieldRock3D> active = new Dictionary<RockId, FieldRock3D>();
        readonly Stack<FieldRock3D> spare = new Stack<FieldRock3D>();
        readonly List<Mesh> meshes = new List<Mesh>();
        readonly MeshBuffer hull = new MeshBuffer(VertexParts.None);
        FloatingOrigin3D placedAgainst;

        public HullPool(Transform parent, Field field, StreamOptions options) => (this.parent, stream) = (parent, new FieldStream(field, options));

        /// <summary>Without a sensor, it puts them all away.</summary>
        public void Update(Field field, ReadOnlySpan<Sensor3D> sensor, in FloatingOrigin3D origin, double time)
        {
            bool isRescaled = origin.MetersPerUnit != placedAgainst.MetersPerUnit;
            bool hasShifted = isRescaled || origin.Place.From(placedAgainst.Place) != System.Numerics.Vector3.Zero;
            placedAgainst = origin;
            foreach (ref StreamEvent3D news in stream.Update3D(field, sensor, events))
                if (news.Rock.Radius > 0) Follow(field, news, time);
            foreach (FieldRock3D holder in active.Values)
            {
                if (holder == null) continue;
                if (isRescaled) Shape(holder, field);
                if (hasShifted || holder.Rock.Spin != System.Numerics.Vector3.Zero) Place(holder, time);
            }
            if (hasShifted) Physics.SyncTransforms();
            if (active.Count >= MaxColliders)
                throw new BolideException(Status.LimitExceeded, $"Over {MaxColliders} rocks are near. Lower Collider Range, or raise Min Radius.");
        }

        public void Dispose()
        {
            foreach (FieldRock3D holder in active.Values) spare.Push(holder);
            foreach (FieldRock3D holder in spare)
                if (holder != null) Generated.Destroy(holder.gameObject);
            meshes.ForEach(Generated.Destroy);
            stream.Dispose();
        }

        void Follow(Field field, in StreamEvent3D news, double time)
        {
            // A pending rock may have been destroyed in an earlier game, and must not be hit.
            bool isSolid = news.Kind != StreamEventKind.RockLeft && (news.Rock.Flags & RockFlags.Pending) == 0;
            bool isNew = !active.Remove(news.Rock.Id, out FieldRock3D holder) || holder == null;
            if (isSolid && active.Count < MaxColliders)
            {
                active[news.Rock.Id] = holder = isNew ? Spare() : holder;
                bool isResized = holder.Rock.Radius != news.Rock.Radius;
                holder.Rock = news.Rock;
                if (isNew || isResized) Shape(holder, field);
                Place(holder, time);
                holder.gameObject.SetActive(true);
            }
            else if (!isNew)
            {
                holder.gameObject.SetActive(false);
                spare.Push(holder);
            }
        }

        void Shape(FieldRock3D holder, Field field)
        {
            Asteroid3DStyle style = field.Style3D(holder.Rock.Style);
            style.Radius = placedAgainst.Units(holder.Rock.Radius);
            style.Hull(holder.Rock.Seed, HullPoints, hull);
            var collider = holder.GetComponent<MeshCollider>();
            hull.CopyTo(holder.Hull);
            // A collider keeps the shape that its mesh had when it was assigned.
            collider.sharedMesh = null;
            collider.sharedMesh = holder.Hull;
        }

        void Place(FieldRock3D holder, double time)
        {
            holder.transform.localPosition = placedAgainst.ToLocal(holder.Rock.Position);
            holder.transform.localRotation = FloatingOrigin3D.RotationOf(holder.Rock, time);
        }

        FieldRock3D Spare()
        {
            while (spare.TryPop(out FieldRock3D kept))
                if (kept != null) return kept;
            var made = new GameObject("Rock") { layer = parent.gameObject.layer };
            made.SetActive(false);
            made.transform.SetParent(parent, false);
            made.AddComponent<Rigidbody>().isKinematic = true;
            made.AddComponent<MeshCollider>().convex = true;
            var holder = made.AddComponent<FieldRock3D>();
            meshes.Add(holder.Hull = new Mesh { name = "Hull" });
            return holder;
        }
    }
}
