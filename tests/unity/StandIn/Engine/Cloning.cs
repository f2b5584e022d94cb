using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    // Instantiate: a script keeps only the fields that Unity would serialise.
    static class Cloning
    {
        public static T Clone<T>(T original, Transform parent, (Vector3, Quaternion)? pose) where T : Object
        {
            if (original == null) throw new ArgumentException("The object to instantiate is null.");
            if (original is Mesh) return (T)CopyFields(original, new Mesh(), false, new Dictionary<Object, Object>());
            GameObject source = original as GameObject ?? (original as Component)?.gameObject;
            if (source is null) throw new NotSupportedException("The stand-in clones only game objects, components and meshes.");
            var twins = new Dictionary<Object, Object>();
            GameObject root = Skeleton(source, parent, twins);
            foreach (var (from, to) in twins.Where(pair => pair.Key is Component && !(pair.Key is Transform)))
                CopyFields(from, to, from is MonoBehaviour, twins);
            // Unity does not serialise these.
            foreach (Rigidbody body in twins.Values.OfType<Rigidbody>())
                (body.maxAngularVelocity, body.sleepThreshold) = (Physics.defaultMaxAngularSpeed, Physics.sleepThreshold);
            if (pose is var (position, rotation)) root.transform.SetPositionAndRotation(position, rotation);
            // Every object was built inactive, so that no script woke with empty fields.
            foreach (var (from, to) in twins.Reverse())
                if (from is GameObject holder) ((GameObject)to).SetActive(holder.activeSelf);
            return (T)twins[original];
        }

        static GameObject Skeleton(GameObject source, Transform parent, Dictionary<Object, Object> twins)
        {
            var copy = new GameObject(source.name + "(Clone)") { layer = source.layer, tag = source.tag };
            copy.SetActive(false);
            Transform from = source.transform, to = copy.transform;
            (to.localPosition, to.localRotation, to.localScale) = (from.localPosition, from.localRotation, from.localScale);
            (twins[source], twins[from]) = (copy, to);
            foreach (Component part in source.Components.Skip(1))
            {
                twins[part] = copy.Attach(part.GetType());
                if (part is Behaviour behaviour) ((Behaviour)twins[part]).enabled = behaviour.enabled;
            }
            for (int i = 0; i < from.childCount; i++) Skeleton(from.GetChild(i).gameObject, to, twins);
            to.SetParent(parent, false);
            return copy;
        }

        public static IEnumerable<FieldInfo> Fields(Type type, bool serialisedOnly)
        {
            for (; type != null && type != typeof(MonoBehaviour) && type != typeof(Behaviour) && type != typeof(Component); type = type.BaseType)
                foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly))
                    if (!serialisedOnly || ((field.IsPublic || field.IsDefined(typeof(SerializeField))) && !field.IsNotSerialized && !field.IsInitOnly))
                        yield return field;
        }

        public static object CopyFields(object from, object to, bool serialisedOnly, Dictionary<Object, Object> twins)
        {
            foreach (FieldInfo field in Fields(from.GetType(), serialisedOnly)) field.SetValue(to, Copy(field.GetValue(from), twins));
            return to;
        }

        // Returns what puts a script's saved fields back as they are now.
        public static Action Snapshot(Object target)
        {
            var saved = Fields(target.GetType(), true).Select(field => (field, Copy(field.GetValue(target), new Dictionary<Object, Object>()))).ToList();
            return () => saved.ForEach(pair => pair.field.SetValue(target, pair.Item2));
        }

        static object Copy(object value, Dictionary<Object, Object> twins)
        {
            if (value is Object reference) return twins.TryGetValue(reference, out Object twin) ? twin : reference;
            if (value is IList items)
            {
                var copy = (IList)(value is Array array ? array.Clone() : Activator.CreateInstance(value.GetType(), value));
                for (int i = 0; i < items.Count; i++) copy[i] = Copy(items[i], twins);
                return copy;
            }
            bool plainClass = value != null && !(value is string) && !(value is Delegate) && value.GetType().IsClass && value.GetType().IsSerializable;
            return plainClass ? CopyFields(value, Activator.CreateInstance(value.GetType(), true), true, twins) : value;
        }
    }
}
