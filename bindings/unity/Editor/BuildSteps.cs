using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Bolide.Editors
{
    /// <summary>Stops a build whose player would not work, and gives each scene what a player cannot find out.</summary>
    sealed class BuildSteps : IPreprocessBuildWithReport, IProcessSceneWithReport
    {
        const string Simulator = "ios-simulator", AnyCpu = "AnyCPU";

        // The bits of AndroidArchitecture. Newer versions of Unity mark some of its names as obsolete.
        static readonly (string Platform, string Cpu)[] AndroidCpus = { ("android-arm", "ARMv7"), ("android-arm64", "ARM64"), (null, "X86"), ("android-x64", "X86_64") };

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget target = report.summary.platform;
            var needs = Needs(target).ToList();
            // A library that the user built for a console counts too, wherever it lies.
            var plugins = PluginImporter.GetAllImporters().Where(plugin => IsLibrary(plugin.assetPath) && plugin.GetCompatibleWithPlatform(target)).ToList();
            foreach (PluginImporter plugin in plugins)
            {
                bool isUsed = needs.Any(need => Serves(plugin, target, need));
                plugin.SetIncludeInBuildDelegate(_ => isUsed);
            }
            foreach (var need in needs.Where(need => !plugins.Any(plugin => Serves(plugin, target, need))))
            {
                string remedy = need.Platform == null ? "Bolide has no package for it: build the library with Cargo, and add it as a plugin"
                    : $"Install a package that has Plugins/{need.Platform}, which `cargo xtask package {need.Platform}` builds";
                throw new BuildFailedException($"Bolide has no native library for {target} ({need.Cpu}), so the player would throw DllNotFoundException. " +
                    $"{remedy}. Or leave this CPU out of the build.");
            }
        }

        public void OnProcessScene(Scene scene, BuildReport report)
        {
            foreach (FieldBehaviour field in scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<FieldBehaviour>(true)))
                if (report != null && field.levelAsset == null && field.level != null) CheckLevel(field);
            if (!BuildPipeline.isBuildingPlayer || (DefaultMaterials.Solid == null && DefaultMaterials.Flat == null)) return;
            var materials = new GameObject("Bolide Default Materials").AddComponent<DefaultMaterials>();
            (materials.solid, materials.flat) = (DefaultMaterials.Solid, DefaultMaterials.Flat);
            SceneManager.MoveGameObjectToScene(materials.gameObject, scene);
        }

        // Its textures now have this platform's import settings.
        static void CheckLevel(FieldBehaviour field)
        {
            try
            {
                foreach (Texture2D texture in field.pictures.Where(texture => texture != null)) texture.ToLevelPicture(texture.name);
            }
            catch (BolideException error)
            {
                throw new BuildFailedException($"{field.name}: {error.Message}");
            }
        }

        static bool IsLibrary(string path) => Path.GetFileNameWithoutExtension(path) is "bolide" or "libbolide" or "libbolide-simulator";

        static bool Serves(PluginImporter plugin, BuildTarget target, (string Platform, string Cpu) need)
        {
            if (Path.GetFileName(plugin.assetPath).Contains("simulator") != (need.Platform == Simulator)) return false;
            string cpu = plugin.GetPlatformData(target, "CPU");
            return need.Cpu == AnyCpu || string.IsNullOrEmpty(cpu) || cpu == AnyCpu || cpu.Equals(need.Cpu, StringComparison.OrdinalIgnoreCase);
        }

        /// <summary>Each CPU of the player, with the name of the platform that Bolide packages for it, if it does.</summary>
        static IEnumerable<(string Platform, string Cpu)> Needs(BuildTarget target)
        {
            string chosen = EditorUserBuildSettings.GetPlatformSettings(BuildPipeline.GetBuildTargetName(target), "Architecture")?.ToLowerInvariant();
            AndroidArchitecture android = PlayerSettings.Android.targetArchitectures;
            if (android == AndroidArchitecture.All) android = AndroidArchitecture.ARMv7 | AndroidArchitecture.ARM64;
            return target switch
            {
                BuildTarget.StandaloneWindows64 => new[] { chosen == "arm64" ? ("windows-arm64", "ARM64") : ("windows-x64", "x86_64") },
                BuildTarget.StandaloneLinux64 => new[] { chosen == "arm64" ? (null, "ARM64") : ("linux-x64", "x86_64") },
                BuildTarget.StandaloneOSX => new[] { ("macos", "x86_64"), ("macos", "ARM64") }.Where((_, index) => chosen != (index == 0 ? "arm64" : "x64")),
                BuildTarget.Android => AndroidCpus.Where((_, bit) => ((uint)android >> bit & 1) != 0),
                BuildTarget.iOS => new[] { PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK ? (Simulator, AnyCpu) : ("ios", "ARM64") },
                BuildTarget.WebGL => new[] { ("webgl", AnyCpu) },
                _ => new[] { ((string)null, AnyCpu) },
            };
        }
    }
}
