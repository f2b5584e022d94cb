using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Map = System.Collections.Generic.Dictionary<string, object>;

namespace UnityEngine
{
    public sealed partial class Resources
    {
        public static T Load<T>(string path) where T : Object =>
            Stage.IsServer ? null : AssetFiles.Load($"{AssetFiles.Package}/Resources/{path}.mat") as T;
    }

    // Reads the assets of a project on disk, which has the assembled package. It refuses a field that a script lacks,
    // and a prefab whose parts disagree.
    static class AssetFiles
    {
        public const string Package = "Packages/com.bolide.core";

        public static readonly string Project = Environment.GetEnvironmentVariable("BOLIDE_UNITY_PROJECT");
        public static readonly Dictionary<string, Object> Main = new Dictionary<string, Object>();
        public static readonly Dictionary<string, string> Paths = Directory.GetFiles(Project, "*.meta", SearchOption.AllDirectories).ToDictionary(
            meta => File.ReadLines(meta).ElementAt(1).Substring("guid: ".Length), meta => meta[(Project.Length + 1)..^".meta".Length].Replace('\\', '/'));

        static readonly Dictionary<(string, string), Object> Parts = new Dictionary<(string, string), Object>();
        static readonly Dictionary<string, string> ClassIds = new Dictionary<string, string>
        {
            ["GameObject"] = "1", ["Transform"] = "4", ["Material"] = "21", ["MeshRenderer"] = "23", ["MeshFilter"] = "33", ["Rigidbody2D"] = "50",
            ["Rigidbody"] = "54", ["PolygonCollider2D"] = "60", ["MeshCollider"] = "64", ["MonoBehaviour"] = "114", ["LineRenderer"] = "120",
            ["BoxCollider"] = "65", ["SphereCollider"] = "135",
        };

        public static string OnDisk(string path) => Path.Combine(Project, path);

        public static Object Load(string path)
        {
            if (Main.TryGetValue(path, out Object known) && known) return known;
            if (!File.Exists(OnDisk(path))) return null;
            string text = File.ReadAllText(OnDisk(path));
            Object made = Path.GetExtension(path) switch
            {
                ".prefab" => Prefab(path, Documents(text)),
                ".mat" => Material(Documents(text).Single().Fields),
                ".shader" => new Shader { Source = text },
                _ => new TextAsset(text),
            };
            made.name = Path.GetFileNameWithoutExtension(path);
            return Main[path] = made;
        }

        static Material Material(Map fields)
        {
            var material = new Material((Shader)Reference(null, fields["m_Shader"])) { enableInstancing = fields.GetValueOrDefault("m_EnableInstancingVariants") is "1" };
            foreach (var (name, value) in ((List<object>)((Map)fields["m_SavedProperties"])["m_Floats"]).Select(item => ((Map)item).Single()))
                material.Floats[material.shader.Source.Contains($"{name} (") ? name : throw new Exception($"The shader has no {name}.")] = Number(value);
            return material;
        }

        static GameObject Prefab(string path, List<(string Id, string Type, Map Fields)> documents)
        {
            string Id(object reference) => (string)((Map)reference)["fileID"];
            var holders = new List<GameObject>();
            foreach (var (id, _, fields) in documents.Where(document => document.Type == "GameObject"))
            {
                var holder = new GameObject((string)fields["m_Name"]) { IsAsset = true, layer = (int)Number(fields["m_Layer"]) };
                holder.SetActive(Number(fields["m_IsActive"]) != 0);
                holders.Add((GameObject)(Parts[(path, id)] = holder));
                var parts = documents.Where(part => part.Fields.TryGetValue("m_GameObject", out object owner) && Id(owner) == id).ToList();
                if (!parts.Select(part => part.Id).SequenceEqual(((List<object>)fields["m_Component"]).Select(item => Id(((Map)item)["component"]))))
                    throw new Exception($"{path}: {holder.name} and its components disagree.");
                foreach (var part in parts) Parts[(path, part.Id)] = part.Type == "Transform" ? holder.transform : holder.Attach(TypeOf(part.Type, part.Fields));
                foreach (Type type in holder.Components.SelectMany(part => part.GetType().GetCustomAttributes<RequireComponent>(true)).SelectMany(needs => needs.Types))
                    if (!holder.Components.Exists(type.IsInstanceOfType)) throw new Exception($"{path}: {holder.name} lacks its {type.Name}.");
            }
            foreach (var (id, _, fields) in documents)
                if (Parts[(path, id)] is Component part) Fill(path, part, fields);
            foreach (var (id, _, fields) in documents.Where(document => document.Type == "Transform"))
            {
                var parent = (Transform)Parts[(path, id)];
                if (!Enumerable.Range(0, parent.childCount).Select(parent.GetChild).SequenceEqual(((List<object>)fields["m_Children"]).Select(child => Reference(path, child))))
                    throw new Exception($"{path}: {parent.name} and its children disagree.");
                parent.gameObject.IsAsset = parent.parent == null;
            }
            return holders.Single(holder => holder.IsAsset);
        }

        static Type TypeOf(string name, Map fields) => name != "MonoBehaviour" ? Type.GetType("UnityEngine." + name, true)
            : Assembly.Load("Bolide.Unity").GetType("Bolide." + Path.GetFileNameWithoutExtension(Paths[(string)((Map)fields["m_Script"])["guid"]]), true);

        static void Fill(string path, Component part, Map fields)
        {
            T Read<T>(string name) => (T)Value(path, typeof(T), fields[name], null);
            if (part is Transform place)
            {
                (place.localPosition, place.localRotation, place.localScale) = (Read<Vector3>("m_LocalPosition"), Read<Quaternion>("m_LocalRotation"), Read<Vector3>("m_LocalScale"));
                place.SetParent(Read<Transform>("m_Father"), false);
            }
            if (part is Renderer drawn) drawn.sharedMaterial = Read<List<Material>>("m_Materials").Single();
            if (part is LineRenderer line) line.widthMultiplier = Number(((Map)fields["m_Parameters"])["widthMultiplier"]);
            if (part is MeshFilter filter) filter.sharedMesh = Read<Mesh>("m_Mesh");
            if (part is SphereCollider sphere) sphere.radius = Read<float>("m_Radius");
            if (part is Rigidbody body) body.interpolation = Read<RigidbodyInterpolation>("m_Interpolate");
            if (part is Rigidbody2D flat) flat.gravityScale = Read<float>("m_GravityScale");
            if (part is MonoBehaviour) Value(path, part.GetType(), new Map(fields.Where(field => !field.Key.StartsWith("m_"))), part);
        }

        static object Value(string path, Type type, object node, object into)
        {
            if (into is not Component && typeof(Object).IsAssignableFrom(type))
                return Reference(path, node) is var found && (found is null || type.IsInstanceOfType(found)) ? found : throw new Exception($"{path}: {found.name} is no {type.Name}.");
            if (node is string text)
                return type == typeof(string) ? text : type.IsEnum ? Enum.Parse(type, text) : Convert.ChangeType(Number(text), type);
            if (node is List<object> items)
            {
                var list = (IList)Activator.CreateInstance(type);
                foreach (object item in items) list.Add(Value(path, type.GetGenericArguments()[0], item, null));
                return list;
            }
            into ??= Activator.CreateInstance(type);
            foreach (var (name, value) in (Map)node)
            {
                FieldInfo field = Cloning.Fields(type, true).SingleOrDefault(found => found.Name == name) ?? throw new Exception($"{path}: {type.Name} has no field {name}.");
                field.SetValue(into, Value(path, field.FieldType, value, null));
            }
            return into;
        }

        static Object Reference(string path, object node)
        {
            var (fields, id) = ((Map)node, (string)((Map)node)["fileID"]);
            if (!fields.TryGetValue("guid", out object guid)) return id == "0" ? null : Parts[(path, id)];
            if ((string)fields["type"] == "0") return id == "10202" ? Mesh.Cube() : new Mesh { name = "Built in" };
            Object main = Load(Paths[(string)guid]);
            return main is GameObject ? Parts[(Paths[(string)guid], id)] : main;
        }

        static float Number(object node) => float.Parse((string)node, CultureInfo.InvariantCulture);

        static List<(string Id, string Type, Map Fields)> Documents(string text) => text.Split("\n--- ").Skip(1).Select(document =>
        {
            List<string> lines = document.TrimEnd().Split('\n').ToList();
            string id = lines[0].Split('&')[1], type = lines[1].TrimEnd(':');
            if (lines[0] != $"!u!{ClassIds[type]} &{id}") throw new Exception($"{lines[0]} is not a {type}.");
            return (id, type, (Map)Block(lines.Skip(2).Select(line => line[2..]).ToList()));
        }).ToList();

        // The part of YAML that Unity writes.
        static object Block(List<string> lines)
        {
            bool isList = lines[0].StartsWith("- ");
            if (lines.Count == 1 && !isList && !Regex.IsMatch(lines[0], @"^\w+:"))
                return lines[0] == "[]" ? new List<object>() : lines[0][0] == '{' ? Block(lines[0][1..^1].Split(", ").ToList()) : lines[0];
            var groups = new List<List<string>>();
            foreach (string line in lines)
                if (line[0] == ' ' || (!isList && line[0] == '-')) groups.Last().Add(line);
                else groups.Add(new List<string> { line });
            List<string> Outdent(IEnumerable<string> part) => part.Select(line => line[2..]).ToList();
            if (isList) return groups.Select(group => Block(Outdent(group))).ToList();
            return groups.ToDictionary(group => group[0].Split(':')[0], group => Block(
                group.Count == 1 ? new List<string> { group[0].Split(": ", 2)[1] } : group[1][0] == '-' ? group.Skip(1).ToList() : Outdent(group.Skip(1))));
        }
    }
}
