// Prints what users may rely on in the assembly that is named, a fact to a line.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

static class Lister
{
    const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static void Main(string[] arguments)
    {
        foreach (Type type in Assembly.LoadFrom(arguments[0]).GetExportedTypes().Where(IsPromised))
        {
            void Say(string fact) => Console.WriteLine($"{type.FullName}: {fact}");

            Say(type.IsEnum ? $"enum of {Name(type.GetEnumUnderlyingType())}" : type.IsInterface ? "interface" : type.IsByRefLike ? "ref struct"
                : type.IsValueType ? "struct" : "class");
            if (type.IsClass && !type.IsSealed) Say("can be inherited");
            for (Type parent = type.BaseType; type.IsClass && parent != typeof(object); parent = parent.BaseType)
                if (parent.Namespace != "UnityEngine") Say($"is {Name(parent)}");
                else if (parent.Name == "MonoBehaviour") Say("is a component");
            foreach (Type face in type.GetInterfaces().Where(_ => !type.IsEnum)) Say($"is {Name(face)}");
            foreach (Type argument in type.GetGenericArguments())
                Say($"{argument.Name} must be [{argument.GenericParameterAttributes}] [{string.Join(", ", argument.GetGenericParameterConstraints().Select(Name))}]");
            // One more would break every class that implements the type.
            if (type.IsAbstract && !type.IsSealed) Say($"{type.GetMethods(Declared).Count(method => method.IsAbstract)} abstract members");

            foreach (FieldInfo field in type.GetFields(Declared).Where(field => (field.IsPublic || (field.IsFamily && !type.IsSealed)) && !field.IsSpecialName))
                Say(Describe(field));
            foreach (MethodBase method in type.GetMembers(Declared).OfType<MethodBase>()
                .Where(method => method.IsPublic || (method.IsFamily && !type.IsSealed)))
                Say(Describe(method));
            // To its users, what a component inherits from a base that only Bolide can extend is its own.
            if (type.BaseType?.Name != "FieldBehaviour") continue;
            foreach (FieldInfo field in type.BaseType.GetFields(Declared).Where(field => field.IsPublic)) Say(Describe(field));
            foreach (MethodInfo method in type.BaseType.GetMethods(Declared).Where(method => method.IsPublic)) Say(Describe(method));
        }
    }

    // Interop is the C ABI, which has a lock of its own.
    static bool IsPromised(Type type) => type.Namespace != "Bolide.Interop" && type.Namespace != "Bolide.Samples";

    static string Describe(FieldInfo field)
    {
        bool isLimit = !field.DeclaringType.IsEnum && field.Name.StartsWith("Max");
        string value = field.IsLiteral && !isLimit ? $" = {Text(field.GetRawConstantValue())}" : "";
        return $"{Words(field.IsFamily, field.IsStatic)}{(field.IsInitOnly ? "readonly " : "")}{field.Name}: {Name(field.FieldType)}{value}";
    }

    // Callers may name an argument or leave out one that has a default, so both are facts.
    static string Describe(MethodBase method)
    {
        var parameters = method.GetParameters().Select((parameter, index) =>
            (index == 0 && method.IsDefined(typeof(System.Runtime.CompilerServices.ExtensionAttribute)) ? "this " : "")
            + (!parameter.ParameterType.IsByRef ? "" : parameter.IsOut ? "out " : parameter.IsIn ? "in " : "ref ")
            + $"{Name(parameter.ParameterType)} {parameter.Name}" + (parameter.HasDefaultValue ? $" = {Text(parameter.RawDefaultValue)}" : ""));
        string returns = method is MethodInfo info ? $": {(info.ReturnType.IsByRef ? "ref " : "")}{Name(info.ReturnType)}" : "";
        string overridable = method.IsVirtual && !method.IsFinal && !method.DeclaringType.IsSealed ? "virtual " : "";
        return $"{Words(method.IsFamily, method.IsStatic)}{overridable}{method.Name}({string.Join(", ", parameters)}){returns}";
    }

    static string Words(bool isProtected, bool isStatic) => (isProtected ? "protected " : "") + (isStatic ? "static " : "");

    static string Text(object value) => value == null ? "default" : Convert.ToString(value, CultureInfo.InvariantCulture);

    // Unity and System.Numerics have types of the same name.
    static string Name(Type type) =>
        type.IsByRef ? Name(type.GetElementType())
        : type.HasElementType ? Name(type.GetElementType()) + (type.IsArray ? "[]" : "*")
        : (type.Namespace == "UnityEngine" ? "UnityEngine." : "") + type.Name.Split('`')[0]
            + (type.IsGenericType ? $"<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : "");
}
