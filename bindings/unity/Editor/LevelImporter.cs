using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Bolide.Editors
{
    /// <summary>Imports a .bolide file, or an .xml file for which it is chosen, as a <see cref="LevelAsset"/>.</summary>
    [ScriptedImporter(1, new[] { "bolide" }, new[] { "xml" })]
    public sealed class LevelImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var level = ScriptableObject.CreateInstance<LevelAsset>();
            (level.fileName, level.xml) = (context.assetPath, File.ReadAllBytes(FileUtil.GetPhysicalPath(context.assetPath)));
            // A level with an error is an asset too, so that scenes don't lose it while it is being edited.
            context.AddObjectToAsset("level", level);
            context.SetMainObject(level);
            try
            {
                foreach (string name in PictureNames(level.xml)) AddPicture(context, level, name);
                level.LoadField().Dispose();
            }
            catch (Exception error) when (error is BolideException || error is DllNotFoundException || error is IOException)
            {
                context.LogImportError(error.Message, level);
            }
        }

        // Loading reports the same error, and with the file's name.
        static string[] PictureNames(byte[] xml)
        {
            try
            {
                return Field.PictureNames(xml);
            }
            catch (BolideException)
            {
                return Array.Empty<string>();
            }
        }

        static void AddPicture(AssetImportContext context, LevelAsset level, string name)
        {
            string path = $"{Path.GetDirectoryName(context.assetPath)}/{name}".Replace('\\', '/'), file = FileUtil.GetPhysicalPath(path);
            // Also for a missing file, so that the level is imported again when it comes.
            context.DependsOnSourceAsset(path);
            if (File.Exists(file)) level.pictures.Add(new LevelAsset.Picture { name = name, png = File.ReadAllBytes(file) });
        }

        sealed class Previews : AssetPostprocessor
        {
            static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
            {
                if (!imported.Any(path => Path.GetExtension(path).ToLowerInvariant() is ".bolide" or ".xml" or ".png")) return;
                FieldBehaviour.Imports++;
                EditorFrames.Request();
            }
        }
    }
}
