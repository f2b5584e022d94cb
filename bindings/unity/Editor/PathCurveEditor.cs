using UnityEditor;
using UnityEngine;

namespace Bolide.Editors
{
    /// <summary>In the scene view, knots and handles are dragged, a click on the curve adds a knot, and Delete removes the selected one.</summary>
    [CustomEditor(typeof(PathCurve)), CanEditMultipleObjects]
    sealed class PathCurveEditor : BolideEditor
    {
        // How near the mouse must be, in the scene view's points.
        const float CurveReach = 8, KnotReach = 14;

        // One editor serves all the curves that are selected.
        PathCurve selectedCurve;
        int selected;

        void OnSceneGUI()
        {
            var curve = (PathCurve)target;
            // A lane would write its own knots again at once.
            if (!curve.isActiveAndEnabled || (curve.TryGetComponent(out PathLane lane) && lane.enabled && lane.source != null)) return;
            if (selectedCurve == curve && selected >= curve.knots.Count) selectedCurve = null;
            // Before the handles, since of two controls that are equally near, Unity picks the later.
            ReadMouse(curve, Event.current, GUIUtility.GetControlID(FocusType.Passive));
            if (selectedCurve == curve) ReadKeys(curve, Event.current);
            for (int i = 0; i < curve.knots.Count; i++) DrawKnot(curve, i);
        }

        void ReadMouse(PathCurve curve, Event input, int control)
        {
            if (input.type == EventType.Layout || input.type == EventType.MouseMove)
            {
                if (KnotAt(curve, input.mousePosition) >= 0 || TryPick(curve, input.mousePosition, out _)) HandleUtility.AddDefaultControl(control);
            }
            else if (input.type == EventType.MouseUp && input.button == 0 && GUIUtility.hotControl == control)
            {
                GUIUtility.hotControl = 0;
                input.Use();
            }
            // With Alt, the button turns the camera.
            else if (input.type == EventType.MouseDown && input.button == 0 && !input.alt)
            {
                int knot = KnotAt(curve, input.mousePosition);
                if (knot >= 0) (selectedCurve, selected) = (curve, knot);
                if (HandleUtility.nearestControl != control) return;
                if (knot < 0 && TryPick(curve, input.mousePosition, out double distance))
                {
                    Undo.RecordObject(curve, "Insert path knot");
                    (selectedCurve, selected) = (curve, curve.InsertKnot(distance));
                    Changed(curve);
                }
                GUIUtility.hotControl = control;
                input.Use();
            }
        }

        void ReadKeys(PathCurve curve, Event input)
        {
            if (input.type == EventType.KeyDown && input.keyCode == KeyCode.Escape)
            {
                selectedCurve = null;
                input.Use();
            }
            // The key comes as a command. If that is not used, the scene view deletes the whole object.
            bool executes = input.type == EventType.ExecuteCommand;
            if (!(executes || input.type == EventType.ValidateCommand) || (input.commandName != "SoftDelete" && input.commandName != "Delete")) return;
            input.Use();
            if (!executes || curve.Path == null) return;
            if (curve.knots.Count <= (curve.closed ? 1 : 2))
            {
                Debug.LogWarning($"{curve.name} has no knot to spare. To delete the object, press Escape first.", curve);
                return;
            }
            Undo.RecordObject(curve, "Delete path knot");
            curve.RemoveKnot(selected);
            selected = Mathf.Max(selected - 1, 0);
            Changed(curve);
        }

        void DrawKnot(PathCurve curve, int index)
        {
            Transform space = curve.transform;
            PathKnot knot = curve.GetKnot(index);
            Vector3 place = space.TransformPoint(knot.position);
            Handles.color = Color.yellow;
            Handles.Label(place, index.ToString());
            if (selectedCurve == curve && selected == index)
                Handles.DrawWireDisc(place, HandleUtility.GUIPointToWorldRay(HandleUtility.WorldToGUIPoint(place)).direction, 0.25f * HandleUtility.GetHandleSize(place));
            bool moved = Drag(space, Vector3.zero, ref knot.position);
            if (knot.handles != HandleMode.Automatic && knot.handles != HandleMode.Linear)
            {
                Handles.DrawLine(place, space.TransformPoint(knot.position + knot.handleIn));
                Handles.DrawLine(place, space.TransformPoint(knot.position + knot.handleOut));
                moved |= Drag(space, knot.position, ref knot.handleIn) | Drag(space, knot.position, ref knot.handleOut);
            }
            if (!moved) return;
            Undo.RecordObject(curve, "Move path knot");
            curve.SetKnot(index, knot);
            (selectedCurve, selected) = (curve, index);
            Changed(curve);
        }

        static void Changed(PathCurve curve)
        {
            PrefabUtility.RecordPrefabInstancePropertyModifications(curve);
            if (curve.TryGetComponent(out PathMeshBehaviour mesh) && mesh.enabled) mesh.Refresh();
            // For its lanes and followers.
            EditorApplication.QueuePlayerLoopUpdate();
        }

        /// <summary>The knot under the mouse, or -1.</summary>
        static int KnotAt(PathCurve curve, Vector2 mouse)
        {
            (int nearest, float least) = (-1, KnotReach);
            for (int i = 0; i < curve.knots.Count; i++)
                if (OnScreen(curve, curve.knots[i].position, mouse) is float gap && gap <= least) (nearest, least) = (i, gap);
            return nearest;
        }

        static bool TryPick(PathCurve curve, Vector2 mouse, out double distance)
        {
            Ray ray = HandleUtility.GUIPointToWorldRay(mouse);
            Vector3 direction = curve.transform.InverseTransformVector(ray.direction);
            distance = 0;
            if (curve.Path == null || direction.sqrMagnitude == 0) return false;
            NearestPoint nearest = curve.Path.NearestToRay(curve.transform.InverseTransformPoint(ray.origin), direction);
            distance = nearest.Distance;
            return OnScreen(curve, nearest.Position.ToUnity(), mouse) <= CurveReach;
        }

        /// <summary>How far a point of the curve's space is from the mouse. What is behind the camera is out of reach.</summary>
        static float OnScreen(PathCurve curve, Vector3 point, Vector2 mouse)
        {
            Vector3 seen = HandleUtility.WorldToGUIPointWithDepth(curve.transform.TransformPoint(point));
            return seen.z < 0 ? float.PositiveInfinity : Vector2.Distance(seen, mouse);
        }

        static bool Drag(Transform space, Vector3 origin, ref Vector3 offset)
        {
            EditorGUI.BeginChangeCheck();
            Vector3 moved = Handles.PositionHandle(space.TransformPoint(origin + offset), Quaternion.identity);
            if (!EditorGUI.EndChangeCheck()) return false;
            offset = space.InverseTransformPoint(moved) - origin;
            return true;
        }
    }
}
