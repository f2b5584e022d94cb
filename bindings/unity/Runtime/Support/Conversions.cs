using UnityEngine;
using Numerics = System.Numerics;

namespace Bolide
{
    /// <summary>Single values, between Unity's types and those of the engine-free API.</summary>
    public static class Conversions
    {
        public static Numerics.Vector2 ToNumerics(this Vector2 v) => new Numerics.Vector2(v.x, v.y);
        public static Numerics.Vector3 ToNumerics(this Vector3 v) => new Numerics.Vector3(v.x, v.y, v.z);
        public static Numerics.Vector4 ToNumerics(this Vector4 v) => new Numerics.Vector4(v.x, v.y, v.z, v.w);
        public static Numerics.Quaternion ToNumerics(this Quaternion q) => new Numerics.Quaternion(q.x, q.y, q.z, q.w);

        public static Vector2 ToUnity(this Numerics.Vector2 v) => new Vector2(v.X, v.Y);
        public static Vector3 ToUnity(this Numerics.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Vector4 ToUnity(this Numerics.Vector4 v) => new Vector4(v.X, v.Y, v.Z, v.W);
        public static Quaternion ToUnity(this Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
        public static Bounds ToUnity(this Box box) => new Bounds((box.Min / 2 + box.Max / 2).ToUnity(), (box.Max - box.Min).ToUnity());

        /// <summary>In doubles, so that 180 degrees are not more than pi.</summary>
        internal static float ToRadians(this float degrees) => (float)(degrees * (System.Math.PI / 180));

        /// <summary>The colour as the library takes it: 0xAABBGGRR.</summary>
        public static uint ToRgba(this Color32 color) => color.r | (uint)color.g << 8 | (uint)color.b << 16 | (uint)color.a << 24;

        /// <summary>The colour as the library takes it: 0xAABBGGRR, with each channel clamped to 0 to 1.</summary>
        public static uint ToRgba(this Color color) => ((Color32)color).ToRgba();
    }
}
