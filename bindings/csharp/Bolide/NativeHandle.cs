using System;
using System.Runtime.InteropServices;

namespace Bolide
{
    /// <summary>Owns an object in the native library. Dispose frees it at once; otherwise the finaliser does.</summary>
    public abstract unsafe class NativeHandle : SafeHandle
    {
        private protected NativeHandle() : base(IntPtr.Zero, true) { }

        /// <inheritdoc />
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Keeps the object alive during a call: <c>using var held = Hold();</c>. Throws once disposed.</summary>
        internal Held Hold() => new Held(this);

        /// <summary>Like Hold, for an argument that may be null. Its pointer is then null too.</summary>
        internal static Held HoldAny(NativeHandle owner) => owner == null ? default : new Held(owner);

        internal readonly ref struct Held
        {
            readonly NativeHandle owner;

            public Held(NativeHandle owner)
            {
                bool added = false;
                owner.DangerousAddRef(ref added);
                this.owner = owner;
            }

            public void* Pointer => owner == null ? null : (void*)owner.handle;

            public void Dispose() => owner?.DangerousRelease();
        }
    }
}
