using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>A rock's outline in this object's XY plane, drawn by a LineRenderer.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Asteroid Line")]
    public sealed class AsteroidLine : LineBehaviour
    {
        [Tooltip("Each seed is another rock, the same on every machine.")]
        public long seed = 1;
        [Tooltip("How many points the outline has.")]
        public Lod lod = Lod.Full;
        [Tooltip("The family and the size of the rock.")]
        public AsteroidSettings style = new AsteroidSettings();
        [Tooltip("A shared style, used in place of the one above.")]
        public AsteroidStyleAsset styleAsset;

        private protected override StyleAsset SharedStyle => styleAsset;

        protected override void Rebuild()
        {
            Span<Vector2> outline = stackalloc Vector2[lod > Lod.Dot ? Outlines.MaxPoints : AsteroidStyle.MaxPoints];
            int count = AsteroidStyleAsset.Choose(styleAsset, style).Outline(unchecked((ulong)seed), lod, outline.AsNumerics());
            Span<Vector3> positions = Positions(count);
            for (int i = 0; i < count; i++) positions[i] = outline[i];
            Show(count, worldSpace: false, loop: true);
        }

        void OnDrawGizmosSelected()
        {
            (Gizmos.matrix, Gizmos.color) = (transform.localToWorldMatrix * Matrix4x4.Scale(new Vector3(1, 1, 0)), Color.gray);
            AsteroidSettings used = styleAsset != null ? styleAsset.style : style;
            Gizmos.DrawWireSphere(Vector3.zero, used.minRadius);
            Gizmos.DrawWireSphere(Vector3.zero, used.maxRadius);
        }
    }
}
