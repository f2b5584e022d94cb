using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using Numerics = System.Numerics;

namespace Bolide
{
    /// <summary>Keeps a collider on each rock near one place, and reuses their objects.</summary>
    sealed class ColliderPool
    {
        // A collider stays until its rock is this many times the range away.
        const double Hysteresis = 1.25;
        // How far a collider may be from its outline, as a share of the radius. A carved rock has shafts to keep open.
        const float Tolerance = 0.02f, CarvedTolerance = 0.004f;

        readonly Transform parent;
        readonly Dictionary<RockId, FieldRock> active = new Dictionary<RockId, FieldRock>();
        readonly List<FieldRock> spare = new List<FieldRock>(), leaving = new List<FieldRock>();
        readonly ResultList<Rock> near = new ResultList<Rock>();
        readonly Numerics.Vector2[] points = new Numerics.Vector2[Outlines.MaxPoints];
        FloatingOrigin placedAgainst;
        int round;

        public ColliderPool(Transform parent, float? height) => (this.parent, Height) = (parent, height);

        /// <summary>Of 3D colliders in the XZ plane. With none, they are 2D.</summary>
        public float? Height { get; }

        /// <summary>A range of 0 puts them all away.</summary>
        public void Update(Field field, FieldPoint centre, double range, float minRadius, in FloatingOrigin origin, double time)
        {
            bool isRescaled = origin.MetersPerUnit != placedAgainst.MetersPerUnit;
            bool hasShifted = isRescaled || origin.Place.X != placedAgainst.Place.X || origin.Place.Y != placedAgainst.Place.Y;
            placedAgainst = origin;
            round++;
            if (range > 0) field.RocksInCircle(centre, range * Hysteresis, near, minRadius);
            for (int i = 0; range > 0 && i < near.Count; i++)
            {
                ref Rock rock = ref near[i];
                bool isNew = !active.TryGetValue(rock.Id, out FieldRock holder) || holder == null;
                if (isNew && rock.Position.From(centre).Length() - rock.Radius > range) continue;
                if (isNew) active[rock.Id] = holder = Spare();
                Rock had = holder.Rock;
                (holder.Rock, holder.Round) = (rock, round);
                if (isNew || isRescaled) holder.Outline.Clear();
                // Nothing in a rock tells one carving from the next, so its outline is compared.
                if (isNew || isRescaled || rock.Radius != had.Radius || ((rock.Flags | had.Flags) & RockFlags.Carved) != 0) Shape(holder, field, origin);
                if (isNew || hasShifted || rock.X != had.X || rock.Y != had.Y || rock.Rotation != had.Rotation) Place(holder, origin, time);
            }

            foreach (FieldRock holder in active.Values)
                if (holder.Round != round) leaving.Add(holder);
            foreach (FieldRock holder in leaving)
            {
                active.Remove(holder.Rock.Id);
                if (holder == null) continue;
                holder.gameObject.SetActive(false);
                spare.Add(holder);
            }
            leaving.Clear();
            if (hasShifted && Height == null) Physics2D.SyncTransforms();
            else if (hasShifted) Physics.SyncTransforms();
        }

        /// <summary>Call it before each physics step. Unlike a 2D one, a kinematic 3D body doesn't turn by itself.</summary>
        public void Turn(double time)
        {
            if (Height == null) return;
            foreach (FieldRock holder in active.Values)
                if (holder != null && holder.Rock.Spin != 0) holder.GetComponent<Rigidbody>().MoveRotation(parent.rotation * Rotation(holder.Rock, time));
        }

        public void Destroy()
        {
            spare.AddRange(active.Values);
            foreach (FieldRock holder in spare)
                if (holder != null) Generated.Destroy(holder.gameObject);
        }

        void Shape(FieldRock holder, Field field, in FloatingOrigin origin)
        {
            Rock unturned = holder.Rock;
            unturned.Rotation = 0;
            Span<Numerics.Vector2> outline = points.AsSpan(0, field.RockOutline(unturned, Lod.Full, 0, points));
            if (MemoryMarshal.AsBytes(outline).SequenceEqual(MemoryMarshal.AsBytes(holder.Outline.Items()))) return;
            outline.CopyTo(holder.Outline.WithCount(outline.Length).Items());
            foreach (ref Numerics.Vector2 point in outline) point /= (float)origin.MetersPerUnit;
            float tolerance = (unturned.Flags & RockFlags.Carved) != 0 ? CarvedTolerance : Tolerance;
            if (Height is float height) holder.GetComponent<OutlineCollider3D>().SetOutline(outline, height, tolerance);
            else holder.GetComponent<PolygonCollider2D>().SetOutline(outline, tolerance);
        }

        // Unity turns +z towards +x, and a level the other way.
        Quaternion Rotation(in Rock rock, double time)
        {
            float degrees = rock.RotationAt(time) * Mathf.Rad2Deg;
            return Height == null ? Quaternion.Euler(0, 0, degrees) : Quaternion.Euler(0, -degrees, 0);
        }

        void Place(FieldRock holder, in FloatingOrigin origin, double time)
        {
            Vector2 place = origin.ToLocal(holder.Rock.Position);
            holder.transform.localPosition = Height == null ? (Vector3)place : new Vector3(place.x, 0, place.y);
            holder.transform.localRotation = Rotation(holder.Rock, time);
            holder.gameObject.SetActive(true);
            if (Height == null) holder.GetComponent<Rigidbody2D>().angularVelocity = holder.Rock.Spin * Mathf.Rad2Deg;
        }

        FieldRock Spare()
        {
            while (spare.Count > 0)
            {
                FieldRock kept = spare[spare.Count - 1];
                spare.RemoveAt(spare.Count - 1);
                if (kept != null) return kept;
            }
            var made = new GameObject("Rock") { layer = parent.gameObject.layer };
            made.SetActive(false);
            made.transform.SetParent(parent, false);
            if (Height == null)
            {
                made.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
                made.AddComponent<PolygonCollider2D>();
            }
            else
            {
                made.AddComponent<Rigidbody>().isKinematic = true;
                made.AddComponent<OutlineCollider3D>();
            }
            return made.AddComponent<FieldRock>();
        }
    }
}
