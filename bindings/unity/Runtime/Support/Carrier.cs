using UnityEngine;

namespace Bolide
{
    /// <summary>Asks the body that carries a transform.</summary>
    static class Carrier
    {
        /// <summary>The velocity of the dynamic body that carries a transform. False if none does.</summary>
        public static bool TryVelocity(Transform carried, out Vector3 velocity)
        {
            // Unlike GetComponentInParent, this makes no garbage in the editor when it finds nothing.
            for (velocity = default; carried != null; carried = carried.parent)
            {
                if (carried.TryGetComponent(out Rigidbody solid) && !solid.isKinematic) velocity = solid.GetVelocity();
                else if (carried.TryGetComponent(out Rigidbody2D flat) && flat.bodyType == RigidbodyType2D.Dynamic) velocity = flat.GetVelocity();
                else continue;
                return true;
            }
            return false;
        }

        /// <summary>The object of the body or the character that carries a transform, or that transform if none does.</summary>
        public static Transform Root(Transform carried)
        {
            for (Transform body = carried; body != null; body = body.parent)
                if (body.TryGetComponent(out Rigidbody _) || body.TryGetComponent(out Rigidbody2D _) || body.TryGetComponent(out CharacterController _)) return body;
            return carried;
        }

        /// <summary>Where physics has it. The transform of an interpolated body is up to a step behind.</summary>
        public static Vector3 Position(Transform carried)
        {
            for (Transform body = carried; body != null; body = body.parent)
            {
                if (body.TryGetComponent(out Rigidbody solid) && solid.interpolation != RigidbodyInterpolation.None)
                    return solid.position + solid.rotation * (Quaternion.Inverse(body.rotation) * (carried.position - body.position));
                if (body.TryGetComponent(out Rigidbody2D flat) && flat.interpolation != RigidbodyInterpolation2D.None)
                    return new Vector3(flat.position.x, flat.position.y, body.position.z)
                        + Quaternion.Euler(0, 0, flat.rotation - body.eulerAngles.z) * (carried.position - body.position);
            }
            return carried.position;
        }
    }
}
