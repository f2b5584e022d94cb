using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>A knot that Unity can save and show. A field that a saved scene lacks is zero, so zero must change nothing.</summary>
    [Serializable]
    public struct PathKnot
    {
        [Tooltip("Where the path passes.")]
        public Vector3 position;
        [Tooltip("Automatic and Linear make the handles for you.")]
        public HandleMode handles;
        [Tooltip("From the knot to the control point before it.")]
        public Vector3 handleIn;
        [Tooltip("From the knot to the control point after it. Of mirrored or aligned handles, this one leads.")]
        public Vector3 handleOut;
        [Tooltip("Degrees about the direction of travel.")]
        public float roll;
        [Min(-1), Tooltip("Widens meshes and moves lanes out at this knot: 1 doubles the width, and -0.5 halves it.")]
        public float extraWidth;
        [Tooltip("The way that the normal leans at this knot, before the roll. Zero leaves that to the path.")]
        public Vector3 up;
        [Tooltip("Your own, such as a speed limit. They change evenly between knots.")]
        public Vector4 values;

        // An edit fixes the rate of smooth roll, in radians a unit, to keep the frames. It holds until the roll is changed.
        [SerializeField, HideInInspector] bool hasRollRate;
        [SerializeField, HideInInspector] float rollRate, rollOfRate;

        public PathKnot(Vector3 position) : this() => this.position = position;

        internal PathKnot(in Knot knot, in KnotData data) : this()
        {
            this = WithShape(knot);
            // Rounded, so that 30 degrees are still 30 after a trip through radians.
            roll = (float)Math.Round(knot.Roll * (180 / Math.PI), 4);
            (Width, up, values) = (data.Width, data.Up.ToUnity(), data.Values.ToUnity());
            if ((data.Flags & KnotFlags.RollRate) != 0) (hasRollRate, rollRate, rollOfRate) = (true, data.RollRate, roll);
        }

        /// <summary>The factor on the width of meshes and the offset of lanes: 1 more than <see cref="extraWidth"/>.</summary>
        public float Width
        {
            readonly get => 1 + extraWidth;
            set => extraWidth = value - 1;
        }

        internal readonly PathKnot WithShape(in Knot knot)
        {
            PathKnot shaped = this;
            (shaped.position, shaped.handles, shaped.handleIn, shaped.handleOut) = (knot.Position.ToUnity(), knot.Handles, knot.HandleIn.ToUnity(), knot.HandleOut.ToUnity());
            return shaped;
        }

        internal readonly Knot ToKnot() => new Knot
        {
            Position = position.ToNumerics(), Handles = handles, HandleIn = handleIn.ToNumerics(), HandleOut = handleOut.ToNumerics(), Roll = roll * Mathf.Deg2Rad,
        };

        internal readonly KnotData ToData() => new KnotData(Width, up.ToNumerics(), values.ToNumerics())
        {
            RollRate = rollRate, Flags = hasRollRate && roll == rollOfRate ? KnotFlags.RollRate : KnotFlags.None,
        };
    }
}
