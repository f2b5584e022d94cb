using System;
using System.Runtime.InteropServices;

namespace UnityEngine
{
    public partial struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;
        public static Vector2 one => new Vector2(1, 1);
        public static Vector2 right => new Vector2(1, 0);
        public static Vector2 left => new Vector2(-1, 0);
        public static Vector2 up => new Vector2(0, 1);
        public static Vector2 down => new Vector2(0, -1);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => MathF.Sqrt(sqrMagnitude);
        public Vector2 normalized => ((Vector3)this).normalized;

        public static float Dot(Vector2 lhs, Vector2 rhs) => lhs.x * rhs.x + lhs.y * rhs.y;
        public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
        public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => Vector3.Lerp(a, b, t);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => a + -b;
        public static Vector2 operator -(Vector2 a) => a * -1;
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
        public static Vector2 operator *(float d, Vector2 a) => a * d;
        public static Vector2 operator /(Vector2 a, float d) => new Vector2(a.x / d, a.y / d);
        public static bool operator ==(Vector2 lhs, Vector2 rhs) => Distance(lhs, rhs) < 1e-5f;
        public static bool operator !=(Vector2 lhs, Vector2 rhs) => !(lhs == rhs);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y);
        public override bool Equals(object other) => other is Vector2 v && (x, y) == (v.x, v.y);
        public override int GetHashCode() => (x, y).GetHashCode();
        public override string ToString() => $"({x}, {y})";
    }

    public partial struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public Vector3(float x, float y) : this(x, y, 0) { }

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 left => new Vector3(-1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 back => new Vector3(0, 0, -1);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => MathF.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public float this[int index] => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };

        public static Vector3 Min(Vector3 lhs, Vector3 rhs) => new Vector3(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
        public static Vector3 Max(Vector3 lhs, Vector3 rhs) => -Min(-lhs, -rhs);
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) => current + ClampMagnitude(target - current, maxDistanceDelta);
        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
            new Vector3(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static float Angle(Vector3 from, Vector3 to) => MathF.Atan2(Cross(from, to).magnitude, Dot(from, to)) * Mathf.Rad2Deg;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) => vector.magnitude > maxLength ? vector.normalized * maxLength : vector;
        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - planeNormal.normalized * Dot(vector, planeNormal.normalized);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => Distance(lhs, rhs) < 1e-5f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public bool Equals(Vector3 other) => (x, y, z) == (other.x, other.y, other.z);
        public override bool Equals(object other) => other is Vector3 v && Equals(v);
        public override int GetHashCode() => (x, y, z).GetHashCode();
        public override string ToString() => $"({x}, {y}, {z})";
    }

    public partial struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public partial struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        public Vector3 eulerAngles
        {
            get
            {
                Vector3 ahead = this * Vector3.forward, side = this * Vector3.right, above = this * Vector3.up;
                float Degrees(float radians) => Mathf.Repeat(radians * Mathf.Rad2Deg, 360);
                return new Vector3(
                    Degrees(MathF.Asin(Mathf.Clamp(-ahead.y, -1f, 1f))), Degrees(MathF.Atan2(ahead.x, ahead.z)), Degrees(MathF.Atan2(side.y, above.y)));
            }
        }

        public Quaternion normalized => From(System.Numerics.Quaternion.Normalize(Plain));

        public bool Equals(Quaternion other) => (x, y, z, w) == (other.x, other.y, other.z, other.w);

        System.Numerics.Quaternion Plain => new System.Numerics.Quaternion(x, y, z, w);
        static Quaternion From(System.Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);

        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            Vector3 part = axis.normalized * MathF.Sin(angle * Mathf.Deg2Rad / 2);
            return new Quaternion(part.x, part.y, part.z, MathF.Cos(angle * Mathf.Deg2Rad / 2));
        }

        public static Quaternion Euler(float x, float y, float z) => AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);
        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);
        public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);
        public static Quaternion Slerp(Quaternion a, Quaternion b, float t) => From(System.Numerics.Quaternion.Slerp(a.Plain, b.Plain, Mathf.Clamp01(t)));
        public static float Angle(Quaternion a, Quaternion b)
        {
            Quaternion turn = Inverse(a) * b;
            return 2 * MathF.Atan2(new Vector3(turn.x, turn.y, turn.z).magnitude, MathF.Abs(turn.w)) * Mathf.Rad2Deg;
        }
        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
            Angle(from, to) <= maxDegreesDelta ? to : Slerp(from, to, maxDegreesDelta / Angle(from, to));

        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)
        {
            Vector3 axis = Vector3.Cross(fromDirection.normalized, toDirection.normalized);
            return AngleAxis(Vector3.Angle(fromDirection, toDirection), axis == Vector3.zero ? Across(fromDirection) : axis);
        }

        public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);
        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            if (forward == Vector3.zero)
            {
                Debug.LogError("LookRotation was given no direction");
                return identity;
            }
            Vector3 c = forward.normalized, a = Vector3.Cross(upwards, c).normalized;
            if (a == Vector3.zero) return FromToRotation(Vector3.forward, c);
            Vector3 b = Vector3.Cross(c, a);
            return From(System.Numerics.Quaternion.CreateFromRotationMatrix(
                new System.Numerics.Matrix4x4(a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, 0, 0, 0, 1)));
        }

        static Vector3 Across(Vector3 v) => Vector3.Cross(v, MathF.Abs(v.normalized.x) < 0.9f ? Vector3.right : Vector3.up);

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => From(lhs.Plain * rhs.Plain);
        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var axis = new Vector3(rotation.x, rotation.y, rotation.z);
            return point + 2 * Vector3.Cross(axis, Vector3.Cross(axis, point) + rotation.w * point);
        }
    }

    // Affine matrices only.
    // Four columns, as in Unity. The last row is not used.
    [StructLayout(LayoutKind.Explicit, Size = 64)]
    public partial struct Matrix4x4
    {
        [FieldOffset(0)] Vector3 a;
        [FieldOffset(16)] Vector3 b;
        [FieldOffset(32)] Vector3 c;
        [FieldOffset(48)] Vector3 origin;

        public static Matrix4x4 identity => Scale(Vector3.one);

        public Matrix4x4 inverse
        {
            get
            {
                Vector3 p = Vector3.Cross(b, c), q = Vector3.Cross(c, a), r = Vector3.Cross(a, b);
                float volume = Vector3.Dot(a, p);
                var turned = new Matrix4x4
                {
                    a = new Vector3(p.x, q.x, r.x) / volume, b = new Vector3(p.y, q.y, r.y) / volume, c = new Vector3(p.z, q.z, r.z) / volume,
                };
                turned.origin = -turned.MultiplyVector(origin);
                return turned;
            }
        }

        public static Matrix4x4 Rotate(Quaternion q) => TRS(Vector3.zero, q, Vector3.one);
        public static Matrix4x4 Scale(Vector3 vector) => TRS(Vector3.zero, Quaternion.identity, vector);
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new Matrix4x4 { a = q * Vector3.right * s.x, b = q * Vector3.up * s.y, c = q * Vector3.forward * s.z, origin = pos };
        public bool Equals(Matrix4x4 other) => a.Equals(other.a) && b.Equals(other.b) && c.Equals(other.c) && origin.Equals(other.origin);
        public Vector3 MultiplyVector(Vector3 vector) => a * vector.x + b * vector.y + c * vector.z;
        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + origin;
        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new Matrix4x4
        {
            a = lhs.MultiplyVector(rhs.a), b = lhs.MultiplyVector(rhs.b), c = lhs.MultiplyVector(rhs.c), origin = lhs.MultiplyPoint3x4(rhs.origin),
        };
    }

    public partial struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; set; }
        public Vector3 direction { get; set; }
    }

    public partial struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public Vector3 min => center - size / 2;
        public Vector3 max => center + size / 2;
    }

    public partial struct Mathf
    {
        public const float PI = MathF.PI, Deg2Rad = PI / 180, Rad2Deg = 180 / PI, Infinity = float.PositiveInfinity;

        public static float Sin(float f) => MathF.Sin(f);
        public static float Cos(float f) => MathF.Cos(f);
        public static float Tan(float f) => MathF.Tan(f);
        public static float Asin(float f) => MathF.Asin(f);
        public static float Atan2(float y, float x) => MathF.Atan2(y, x);
        public static float Sqrt(float f) => MathF.Sqrt(f);
        public static float Pow(float f, float p) => MathF.Pow(f, p);
        public static float Exp(float power) => MathF.Exp(power);
        public static float Abs(float f) => MathF.Abs(f);
        public static float Sign(float f) => f < 0 ? -1 : 1;
        public static float Min(float a, float b) => a < b ? a : b;
        public static int Min(int a, int b) => Math.Min(a, b);
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Max(int a, int b) => Math.Max(a, b);
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static int Clamp(int value, int min, int max) => value < min ? min : value > max ? max : value;
        public static float Clamp01(float value) => Clamp(value, 0f, 1f);
        public static float Lerp(float a, float b, float t) => a + (b - a) * Clamp01(t);
        public static float Repeat(float t, float length) => t - MathF.Floor(t / length) * length;
        public static float PingPong(float t, float length) => length - Abs(Repeat(t, 2 * length) - length);
        public static float GammaToLinearSpace(float value) => value <= 0.04045f ? value / 12.92f : Pow((value + 0.055f) / 1.055f, 2.4f);
        public static int FloorToInt(float f) => (int)MathF.Floor(f);
        public static int CeilToInt(float f) => (int)MathF.Ceiling(f);
        public static int RoundToInt(float f) => (int)MathF.Round(f);
    }
}
