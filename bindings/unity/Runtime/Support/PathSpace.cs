using UnityEngine;

namespace Bolide
{
    /// <summary>
    /// Takes a path from one object's space to another's. It goes by their nearest common parent and not by the world, so nothing
    /// is rounded or changes when that parent moves. A null object is the world.
    /// </summary>
    static class PathSpace
    {
        public static void Move(CurvePath path, Transform from, Transform to)
        {
            for (; !Holds(from, to); from = from.parent)
                if (!IsIdentity(from)) path.Transform(from.localPosition.ToNumerics(), from.localRotation.ToNumerics(), from.localScale.ToNumerics());
            MoveDown(path, from, to);
        }

        /// <summary>Changes when <see cref="Move"/> would give another path.</summary>
        public static Matrix4x4 Between(Transform from, Transform to)
        {
            (Matrix4x4 up, Matrix4x4 down) = (Matrix4x4.identity, Matrix4x4.identity);
            for (; !Holds(from, to); from = from.parent) up = ToParent(from) * up;
            for (; to != from; to = to.parent) down = ToParent(to) * down;
            return down.inverse * up;
        }

        static void MoveDown(CurvePath path, Transform from, Transform to)
        {
            if (to == from) return;
            MoveDown(path, from, to.parent);
            if (IsIdentity(to)) return;
            Quaternion back = Quaternion.Inverse(to.localRotation);
            path.Transform((back * -to.localPosition).ToNumerics(), back.ToNumerics());
            if (!to.localScale.Equals(Vector3.one)) path.Transform(default, null, System.Numerics.Vector3.One / to.localScale.ToNumerics());
        }

        static bool Holds(Transform parent, Transform child) => parent == null || (child != null && child.IsChildOf(parent));

        static Matrix4x4 ToParent(Transform child) => Matrix4x4.TRS(child.localPosition, child.localRotation, child.localScale);

        static bool IsIdentity(Transform child) =>
            child.localPosition.Equals(Vector3.zero) && child.localRotation.Equals(Quaternion.identity) && child.localScale.Equals(Vector3.one);
    }
}
