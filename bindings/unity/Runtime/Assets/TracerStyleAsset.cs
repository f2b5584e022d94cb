using UnityEngine;

namespace Bolide
{
    /// <summary>How a weapon's tracers fly and look, as an asset.</summary>
    [CreateAssetMenu(menuName = "Bolide/Tracer Style")]
    public sealed class TracerStyleAsset : StyleAsset
    {
        [Range(0, 2), Tooltip("The farthest that a curve may stray, as a share of the distance to its target.")]
        public float swing = 0.2f;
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

        /// <summary>The style to give the library.</summary>
        public TracerStyle ToStyle() => new TracerStyle(speed)
        {
            Swing = swing, Length = length, HeadWidth = headWidth, TailWidth = tailWidth,
            HeadColor = headColor.ToRgba(), TailColor = tailColor.ToRgba(), TileLength = tileLength, Jaggedness = jaggedness, Flicker = flicker,
        };
    }
}
