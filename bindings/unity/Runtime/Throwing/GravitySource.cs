using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Pulls projectiles by the inverse square, as a planet does. Lines and aims know of it. To make it solid, add a collider.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Gravity Source")]
    public sealed class GravitySource : MonoBehaviour
    {
        static readonly List<GravitySource> Enabled = new List<GravitySource>();

        [Tooltip("The acceleration at the radius. A negative one pushes.")]
        public float surfaceGravity = 9.81f;
        [Min(0.001f), Tooltip("In the world's units, whatever this object's scale. Inside it, the pull falls to nothing at the centre.")]
        public float radius = 2;

        /// <summary>The settings above, as the library takes them.</summary>
        public GravityWell Well => new GravityWell(Carrier.Position(transform).ToNumerics(), surfaceGravity * radius * radius, radius);

        /// <summary>Lists as many as a model holds, of those in an object's world that pull hardest at a place. With no object, all count.</summary>
        internal static void Strongest(Vector3 place, Transform resident, List<GravitySource> found)
        {
            found.Clear();
            foreach (GravitySource source in Enabled)
                if (resident == null || OriginShift.InOneWorld(resident, source.transform)) found.Add(source);
            while (found.Count > PhysicsModel.MaxWells)
            {
                int weakest = 0;
                for (int i = 1; i < found.Count; i++)
                    if (found[i].PullAt(place) < found[weakest].PullAt(place)) weakest = i;
                found.RemoveAt(weakest);
            }
        }

        float PullAt(Vector3 place) => Mathf.Abs(surfaceGravity) / Mathf.Max((transform.position - place).sqrMagnitude / (radius * radius), 1);

        void OnEnable()
        {
            Enabled.Add(this);
            OriginShift.Residents.Add(transform);
        }

        void OnDisable()
        {
            Enabled.Remove(this);
            OriginShift.Residents.Remove(transform);
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.cyan;
            Gizmos.DrawWireSphere(transform.position, radius);
        }
    }
}
