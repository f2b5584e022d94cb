using System;
using System.Numerics;
using Bolide.Interop;

namespace Bolide
{
    /// <summary>What a group of a view draws.</summary>
    public enum ViewGroupKind
    {
        /// <summary>Rocks of a pixel or two.</summary>
        Dust = Native.BOLIDE_GROUP_DUST,
        /// <summary>Rocks that share one of their style's pool of shapes.</summary>
        Pooled = Native.BOLIDE_GROUP_POOLED,
        /// <summary>One near rock with a mesh of its own. Out of sight its count is 0, and its mesh should still be made.</summary>
        Own = Native.BOLIDE_GROUP_OWN,
    }

    /// <summary>Transforms that follow each other, and the mesh to draw at each.</summary>
    public partial struct ViewGroup { }

    /// <summary>A perspective camera in a 3D field, and how finely it draws. Start from Default.</summary>
    public unsafe partial struct ViewCamera
    {
        /// <summary>The library's defaults.</summary>
        public static ViewCamera Default
        {
            get
            {
                ViewCamera camera;
                Api.Ready.Check(Native.bolide_view_camera_init((BolideViewCamera*)&camera, (uint)sizeof(ViewCamera)));
                return camera;
            }
        }
    }

    public partial struct Rock3D
    {
        /// <summary>How it is turned after this many seconds.</summary>
        public readonly Quaternion RotationAt(double time)
        {
            double rate = Math.Sqrt((double)Spin.X * Spin.X + (double)Spin.Y * Spin.Y + (double)Spin.Z * Spin.Z);
            return rate == 0 ? Rotation : Quaternion.CreateFromAxisAngle(Spin / (float)rate, (float)(rate * time % (2 * Math.PI))) * Rotation;
        }
    }

    /// <summary>What a camera sees of a 3D field, as groups of transforms that each share a mesh. Use it from one thread at a time.</summary>
    public sealed unsafe class FieldView : NativeHandle
    {
        /// <summary>Whether another update with the same camera may show something else.</summary>
        public bool Unfinished { get; private set; } = true;

        /// <summary>A view that has seen nothing. It works with any field of the same level.</summary>
        public FieldView(Field field)
        {
            using var source = Hold(field);
            BolideView* view;
            Api.Ready.Check(Native.bolide_view_new((BolideField*)source.Pointer, &view));
            SetHandle((IntPtr)view);
        }

        static Held Hold(Field field) => (field ?? throw new ArgumentNullException(nameof(field))).Hold();

        /// <summary>Moves the camera, follows the field's changes, and chooses each rock's mesh. Call it once in a frame.</summary>
        public void Update(Field field, ViewCamera camera)
        {
            using Held held = Hold(), source = Hold(field);
            uint unfinished;
            Api.Ready.Check(Native.bolide_view_update((BolideView*)held.Pointer, (BolideField*)source.Pointer, (BolideViewCamera*)&camera, &unfinished));
            Unfinished = unfinished != 0;
        }

        /// <summary>
        /// The transforms and the groups of the last update. Returns how many transforms there are. The array is replaced if it is
        /// null or short. A T of 16 floats, such as Unity's or System.Numerics' Matrix4x4, gets four columns, and one of 12 gets
        /// three rows of four.
        /// </summary>
        public int Draw<T>(ref T[] transforms, ResultList<ViewGroup> groups) where T : unmanaged
        {
            if (sizeof(T) != 48 && sizeof(T) != 64) throw new ArgumentException($"{typeof(T).Name} must be made of 12 or 16 floats.", nameof(transforms));
            using var held = Hold();
            uint each = (uint)sizeof(T) / 4, layout = (uint)(each == 12 ? Native.BOLIDE_LAYOUT_ROWS : Native.BOLIDE_LAYOUT_COLUMNS);
            for (transforms ??= Array.Empty<T>(); ;)
                fixed (T* first = transforms)
                fixed (ViewGroup* output = ResultList.Room(groups, out uint room))
                {
                    uint floats, count;
                    int status = Native.bolide_view_draw(
                        (BolideView*)held.Pointer, layout, (float*)first, (uint)transforms.Length * each, &floats, (BolideViewGroup*)output, room, &count);
                    if (floats / each > transforms.Length) transforms = new T[floats / each * 3 / 2];
                    else if (Api.Ready.Fill(groups, status, count)) return (int)(floats / each);
                }
        }

        /// <summary>Writes the mesh of one of the last update's groups. Its colours have the style's colour in them.</summary>
        public void Mesh(int number, MeshBuffer mesh)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            using var held = Hold();
            for (bool done = false; !done;)
                fixed (uint* memory = mesh.Memory)
                {
                    BolideMesh native = mesh.Lend(memory);
                    done = mesh.Take(Native.bolide_view_mesh((BolideView*)held.Pointer, (uint)number, &native), &native);
                }
        }

        /// <inheritdoc />
        protected override bool ReleaseHandle()
        {
            Native.bolide_view_free((BolideView*)handle);
            return true;
        }
    }
}
