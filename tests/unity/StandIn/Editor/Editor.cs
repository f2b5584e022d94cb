using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("Tests")]

namespace UnityEditor
{
    // Plays the person at the editor.
    static partial class EditorStage
    {
        // Dialogs and help boxes that were shown.
        public static readonly List<string> Shown = new List<string>();
        public static readonly List<Object> Recorded = new List<Object>();
        // Given where a position handle is, says where it is dragged to.
        public static Func<Vector3, Vector3> Drag;
        public static bool Changed, WantsFrame;
        // The button that is pressed, and the path that is chosen in a panel.
        public static string Pressed, ChosenPath;

        static EditorStage() => Stage.Resetting += () =>
        {
            Shown.Clear();
            Recorded.Clear();
            (Drag, Pressed, ChosenPath, WantsFrame) = (null, null, null, false);
            (Event.current, GUIUtility.hotControl) = (new Event(), 0);
        };

        // The custom editor that Unity would pick for the target, from the editor assembly.
        public static Editor Inspect(Object target)
        {
            Type[] editors = Assembly.Load("Bolide.Editor").GetTypes();
            for (Type type = target.GetType(); type != null; type = type.BaseType)
                foreach (Type found in editors.Where(editor => editor.GetCustomAttribute<CustomEditor>(false)?.Inspected == type))
                {
                    var editor = (Editor)Activator.CreateInstance(found, true);
                    editor.target = target;
                    Stage.Send(editor, "OnEnable");
                    return editor;
                }
            return null;
        }

        // Whether the item was enabled.
        public static bool Click(string menuItem, Object context = null)
        {
            MethodInfo Find(bool validate) => Statics.SingleOrDefault(method => method.GetCustomAttribute<MenuItem>() is MenuItem item && (item.menuItem, item.validate) == (menuItem, validate));
            if (Find(true)?.Invoke(null, null) is false) return false;
            Find(false).Invoke(null, Find(false).GetParameters().Length == 0 ? null : new object[] { new MenuCommand(context) });
            return true;
        }

        public static IEnumerable<MethodInfo> Statics =>
            Assembly.Load("Bolide.Editor").GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic));

        // One of each class of the editor assembly that is a T.
        public static IEnumerable<T> All<T>() => Assembly.Load("Bolide.Editor").GetTypes().Where(typeof(T).IsAssignableFrom).Select(type => (T)Activator.CreateInstance(type, true));
    }

    public class CustomEditor : Attribute
    {
        internal readonly Type Inspected;

        public CustomEditor(Type inspectedType) => Inspected = inspectedType;
        public CustomEditor(Type inspectedType, bool editorForChildClasses) => Inspected = inspectedType;
    }

    public sealed class CanEditMultipleObjects : Attribute { }

    public sealed class MenuItem : Attribute
    {
        public string menuItem;
        public bool validate;

        public MenuItem(string itemName) => menuItem = itemName;
        public MenuItem(string itemName, bool isValidateFunction, int priority) => (menuItem, validate) = (itemName, isValidateFunction);
    }

    public sealed class MenuCommand
    {
        public Object context;

        public MenuCommand(Object inContext) => context = inContext;
    }

    public sealed partial class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public sealed partial class GameObjectUtility
    {
        public static void SetParentAndAlign(GameObject child, GameObject parent) => child.transform.SetParent(parent ? parent.transform : null, false);
    }

    public sealed partial class EditorApplication
    {
        public static void QueuePlayerLoopUpdate() => EditorStage.WantsFrame = true;
    }

    public partial class Editor : ScriptableObject
    {
        public Object target { get; set; }

        public virtual void OnInspectorGUI() => DrawDefaultInspector();
        public bool DrawDefaultInspector() => false;
    }

    public enum MessageType { None = 0, Info = 1, Warning = 2, Error = 3 }

    public sealed partial class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => EditorStage.Shown.Add(message);
    }

    public sealed partial class EditorGUI
    {
        public static void BeginChangeCheck() => EditorStage.Changed = false;
        public static bool EndChangeCheck() => EditorStage.Changed;
    }

    public sealed partial class Handles
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }

        public static void DrawLine(Vector3 p1, Vector3 p2) => Stage.GizmosDrawn++;
        public static void DrawDottedLine(Vector3 p1, Vector3 p2, float screenSpaceSize) => Stage.GizmosDrawn++;
        public static void DrawWireDisc(Vector3 center, Vector3 normal, float radius) => Stage.GizmosDrawn++;
        public static void Label(Vector3 position, string text) => Stage.GizmosDrawn++;

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation)
        {
            Vector3 moved = EditorStage.Drag?.Invoke(position) ?? position;
            HandleUtility.AddControl(GUIUtility.GetControlID(FocusType.Passive), HandleUtility.DistanceToArrows(position));
            EditorStage.Changed |= moved != position;
            return moved;
        }
    }

    public partial class Undo
    {
        static readonly Stack<(Object Target, Action Restore)> Steps = new Stack<(Object, Action)>();

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) => EditorStage.Recorded.Add(objectToUndo);

        public static void RecordObject(Object objectToUndo, string name)
        {
            EditorStage.Recorded.Add(objectToUndo);
            Steps.Push((objectToUndo, Cloning.Snapshot(objectToUndo)));
        }

        public static void PerformUndo()
        {
            (Object target, Action restore) = Steps.Pop();
            restore();
            Stage.Send(target, "OnValidate");
        }
    }

    public sealed partial class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }

    public partial class EditorUtility
    {
        public static void SetDirty(Object target) { }
        public static void CopySerialized(Object source, Object dest) => Cloning.CopyFields(source, dest, false, new Dictionary<Object, Object>());
        public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) => EditorStage.ChosenPath ?? "";

        public static GameObject CreateGameObjectWithHideFlags(string name, HideFlags flags, params Type[] components) =>
            new GameObject(name, components) { hideFlags = flags };

        public static bool DisplayDialog(string title, string message, string ok)
        {
            EditorStage.Shown.Add(message);
            return true;
        }
    }

    public static partial class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }
}

namespace UnityEngine
{
    public partial class GUILayoutOption { }

    public partial class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) => text == UnityEditor.EditorStage.Pressed;
    }
}

namespace UnityEditor.SceneManagement
{
    public static partial class StageUtility
    {
        public static void PlaceGameObjectInCurrentStage(GameObject gameObject) { }
    }

    public sealed partial class EditorSceneManager : SceneManager
    {
        static int opened;

        public static Scene NewPreviewScene() => new Scene { Number = ++opened };

        public static bool ClosePreviewScene(Scene scene)
        {
            foreach (GameObject holder in Stage.All<GameObject>().Where(holder => holder.scene.Number == scene.Number)) Object.DestroyImmediate(holder);
            return true;
        }
    }
}
