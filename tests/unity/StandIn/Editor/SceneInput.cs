using UnityEngine;

namespace UnityEngine
{
    public enum EventType { MouseDown = 0, MouseUp = 1, MouseMove = 2, KeyDown = 4, Repaint = 7, Layout = 8, Used = 12, ValidateCommand = 13, ExecuteCommand = 14 }
    public enum FocusType { Passive = 2 }
    public enum KeyCode { None = 0, Escape = 27 }

    public sealed partial class Event
    {
        public static Event current { get; set; } = new Event();

        public EventType type { get; set; } = EventType.Repaint;
        public Vector2 mousePosition { get; set; }
        public int button { get; set; }
        public bool alt { get; set; }
        public KeyCode keyCode { get; set; }
        public string commandName { get; set; } = "";

        public void Use() => type = EventType.Used;
    }

    public partial class GUIUtility
    {
        internal static int LastControl;

        public static int hotControl { get; set; }

        public static int GetControlID(FocusType focus) => ++LastControl;
    }
}

namespace UnityEditor
{
    // The scene view looks down from a height of 100, with 50 points to a unit.
    public sealed partial class HandleUtility
    {
        const float Zoom = 50, PickDistance = 5;

        static float nearestDistance;

        public static int nearestControl { get; set; }

        public static float GetHandleSize(Vector3 position) => 1;
        public static Vector2 WorldToGUIPoint(Vector3 world) => WorldToGUIPointWithDepth(world);
        public static Vector3 WorldToGUIPointWithDepth(Vector3 world) => new Vector3(Zoom * world.x, -Zoom * world.z, 100 - world.y);
        public static Ray GUIPointToWorldRay(Vector2 position) => new Ray(new Vector3(position.x / Zoom, 100, -position.y / Zoom), Vector3.down);
        public static void AddDefaultControl(int controlId) => AddControl(controlId, PickDistance);

        public static void AddControl(int controlId, float distance)
        {
            if (Event.current.type == EventType.Layout && distance <= nearestDistance) (nearestControl, nearestDistance) = (controlId, distance);
        }

        internal static void BeginLayout() => (nearestControl, nearestDistance) = (0, PickDistance);

        // From the mouse to the two arrows of a position handle that the view shows.
        internal static float DistanceToArrows(Vector3 position)
        {
            Vector2 off = Event.current.mousePosition - WorldToGUIPoint(position);
            return Mathf.Min(Vector2.Distance(off, new Vector2(Mathf.Clamp(off.x, 0, Zoom), 0)), Vector2.Distance(off, new Vector2(0, Mathf.Clamp(off.y, -Zoom, 0))));
        }
    }

    static partial class EditorStage
    {
        // Sends a layout and then the event, as the scene view does. True if the editor used it.
        public static bool Send(Editor editor, Event input)
        {
            HandleUtility.BeginLayout();
            foreach (Event each in new[] { new Event { type = EventType.Layout, mousePosition = input.mousePosition }, input })
            {
                (Event.current, GUIUtility.LastControl) = (each, 0);
                Stage.Send(editor, "OnSceneGUI");
            }
            Event.current = new Event();
            return input.type == EventType.Used;
        }

        public static bool ClickAt(Editor editor, Vector3 world, bool alt = false)
        {
            bool Mouse(EventType type) => Send(editor, new Event { type = type, mousePosition = HandleUtility.WorldToGUIPoint(world), alt = alt });
            return Mouse(EventType.MouseDown) & Mouse(EventType.MouseUp);
        }

        // If the editor doesn't take the command, the scene view deletes the object.
        public static void PressDelete(Editor editor)
        {
            bool Command(EventType type) => Send(editor, new Event { type = type, commandName = "SoftDelete" });
            Command(EventType.ValidateCommand);
            if (!Command(EventType.ExecuteCommand)) Object.DestroyImmediate(((Component)editor.target).gameObject);
        }
    }
}
