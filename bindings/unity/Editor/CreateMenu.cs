using System;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Bolide.Editors
{
    /// <summary>GameObject > Bolide, which adds copies of the package's prefabs, and Assets > Create > Bolide > Level.</summary>
    static class CreateMenu
    {
        const string Menu = "GameObject/Bolide/";
        // Among Unity's own groups, so that the hierarchy's context menu has them too.
        const int Priority = 10;

        // By its GUID, since the package may have been unpacked anywhere in Assets.
        static string Prefabs => AssetDatabase.GUIDToAssetPath("a373aab3140b2c13826172b4024f195c");

        // Its assembly exists only where Unity's Splines package is installed.
        static Type SplinePath => Type.GetType("Bolide.SplinePath, Bolide.Splines");

        [MenuItem(Menu + "Curve Line", false, Priority)]
        static void AddCurveLine(MenuCommand command) => Add("Curve Line", command);

        [MenuItem(Menu + "Path Mesh", false, Priority)]
        static void AddPathMesh(MenuCommand command) => Add("Path Mesh", command);

        [MenuItem(Menu + "Path Follower", false, Priority)]
        static void AddPathFollower(MenuCommand command) => Add("Path Follower", command);

        [MenuItem(Menu + "Path Lane", false, Priority)]
        static void AddPathLane(MenuCommand command) => Add("Path Lane", command);

        [MenuItem(Menu + "Bent Mesh", false, Priority)]
        static void AddBentMesh(MenuCommand command) => Add("Bent Mesh", command);

        [MenuItem(Menu + "Path Trail", false, Priority)]
        static void AddPathTrail(MenuCommand command) => Add("Path Trail", command);

        [MenuItem(Menu + "Tracer Emitter", false, Priority)]
        static void AddTracerEmitter(MenuCommand command) => Add("Tracer Emitter", command);

        [MenuItem(Menu + "Trajectory Line", false, Priority)]
        static void AddTrajectoryLine(MenuCommand command) => Add("Trajectory Line", command);

        [MenuItem(Menu + "Thrower", false, Priority)]
        static void AddThrower(MenuCommand command) => Add("Thrower", command);

        [MenuItem(Menu + "Throw Ribbon", false, Priority)]
        static void AddThrowRibbon(MenuCommand command) => Add("Throw Ribbon", command);

        [MenuItem(Menu + "Turret", false, Priority)]
        static void AddTurret(MenuCommand command) => Add("Turret", command);

        [MenuItem(Menu + "Grenadier", false, Priority)]
        static void AddGrenadier(MenuCommand command) => Add("Grenadier", command);

        [MenuItem(Menu + "Gravity Source", false, Priority)]
        static void AddGravitySource(MenuCommand command) => Add("Gravity Source", command);

        [MenuItem(Menu + "Asteroid Line", false, Priority)]
        static void AddAsteroidLine(MenuCommand command) => Add("Asteroid Line", command);

        [MenuItem(Menu + "Breakable Asteroid", false, Priority)]
        static void AddBreakableAsteroid(MenuCommand command) => Add("Breakable Asteroid", command);

        [MenuItem(Menu + "Asteroid 3D", false, Priority)]
        static void AddAsteroid3D(MenuCommand command) => Add("Asteroid 3D", command);

        [MenuItem(Menu + "Rock Scatter", false, Priority)]
        static void AddRockScatter(MenuCommand command) => Add("Rock Scatter", command);

        [MenuItem(Menu + "Asteroid Field", false, Priority)]
        static void AddAsteroidField(MenuCommand command) => Add("Asteroid Field", command);

        [MenuItem(Menu + "Asteroid Field 3D", false, Priority)]
        static void AddAsteroidField3D(MenuCommand command) => Add("Asteroid Field 3D", command);

        [MenuItem(Menu + "Field Sensor", false, Priority)]
        static void AddFieldSensor(MenuCommand command) => Add("Field Sensor", command);

        [MenuItem(Menu + "Field Downloader", false, Priority)]
        static void AddFieldDownloader(MenuCommand command) => Add("Field Downloader", command);

        [MenuItem(Menu + "Spline Path", false, Priority)]
        static void AddSplinePath(MenuCommand command) => Place(new GameObject("Spline Path", SplinePath, typeof(PathMesh)), command);

        [MenuItem(Menu + "Spline Path", true, Priority)]
        static bool HasSplines() => SplinePath != null;

        [MenuItem("Assets/Create/Bolide/Level")]
        static void CreateLevel() => ProjectWindowUtil.CreateScriptAssetFromTemplateFile(FileUtil.GetPhysicalPath($"{Prefabs}/Starter Level.xml"), "New Level.bolide");

        static void Add(string name, MenuCommand command)
        {
            GameObject made = Object.Instantiate(AssetDatabase.LoadAssetAtPath<GameObject>($"{Prefabs}/{name}.prefab"));
            made.name = name;
            Place(made, command);
        }

        static void Place(GameObject made, MenuCommand command)
        {
            StageUtility.PlaceGameObjectInCurrentStage(made);
            GameObjectUtility.SetParentAndAlign(made, command.context as GameObject);
            Undo.RegisterCreatedObjectUndo(made, $"Create {made.name}");
            Selection.activeGameObject = made;
        }
    }
}
