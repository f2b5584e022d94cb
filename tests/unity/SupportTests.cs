using System;
using System.Collections.Generic;
using System.Linq;
using Bolide;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

static class SupportTests
{
    static readonly Cubic Line = UnityCalls.Cubic(Vector3.zero, Vector3.zero, new Vector3(3, 6, 9), new Vector3(3, 6, 9));

    [Test]
    static void EveryCollectionIsFilledInPlaceWithNoGarbage()
    {
        var (array, list) = (new Vector3[4], new List<Vector3>(100));
        using var native = new NativeArray<Vector3>(4, Allocator.Persistent);
        Assert.NoGarbage(() =>
        {
            Line.EvenPoints(array);
            Line.EvenPoints(list.WithCount(50).WithCount(4));
            Line.EvenPoints(native);
        });
        foreach (Vector3 second in new[] { array[1], list[1], native[1], native.ReadOnlyItems().ToArray()[1] })
            Assert.Near(second.ToNumerics(), new System.Numerics.Vector3(1, 2, 3), 1e-3);
        Assert.Equal(list.Count, 4);
        Assert.Fails(() => Line.Points(new List<Vector3>()), Status.InvalidArgument, "count is 0");
        Assert.Equal(Assert.Throws<ArgumentNullException>(() => Line.Points((List<Vector3>)null)).ParamName, "list");
    }

    [Test]
    static void RoughPointsFillAnArray()
    {
        using var path = new CurvePath();
        path.Set(PathKind.Polyline, new[] { System.Numerics.Vector3.Zero, new System.Numerics.Vector3(3, 6, 9) });
        var points = new Vector3[4];
        path.RoughPoints(points);
        Assert.Near(points[1].ToNumerics(), new System.Numerics.Vector3(1, 2, 3), 0.1);
    }

    [Test]
    static void AnOutlineSetsTheCountOfAList()
    {
        var (style, list, array) = (new AsteroidStyle(AsteroidPreset.Rocky), new List<Vector2>(), new Vector2[32]);
        using var native = new NativeArray<Vector2>(32, Allocator.Persistent);
        Assert.NoGarbage(() =>
        {
            style.Outline(7, Lod.Full, list);
            style.Outline(7, Lod.Medium, list);
            style.Outline(7, Lod.Medium, array);
            style.Outline(7, Lod.Medium, native);
        });
        var plain = new System.Numerics.Vector2[32];
        style.Outline(7, Lod.Medium, plain);
        Assert.That(list.SequenceEqual(plain.Select(point => point.ToUnity())) && list.SequenceEqual(array) && native[31] == array[31]);
        Assert.Fails(() => style.Outline(7, (Lod)9, list), Status.InvalidArgument, "lod");
        Assert.That(list.SequenceEqual(array), "a refused call leaves the list alone");
    }

    [Test]
    static void ColoursArePackedRedFirst()
    {
        Assert.Equal(new Color32(0x11, 0x22, 0x33, 0xf4).ToRgba(), 0xf4332211u);
        Assert.Equal(new Color(2, 0.2f, -1, 1).ToRgba(), 0xff0033ffu);
    }

    [Test]
    static void SettingsHoldEveryFieldOfAStyle()
    {
        object style = new AsteroidStyle(AsteroidPreset.Smooth);
        float value = 0;
        foreach (var field in typeof(AsteroidStyle).GetFields().Where(field => !field.IsStatic))
            field.SetValue(style, Convert.ChangeType(++value, field.FieldType));
        var settings = new AsteroidSettings();
        settings.CopyFrom((AsteroidStyle)style);
        Assert.Equal(settings.ToStyle(), (AsteroidStyle)style);
        Assert.Equal(new AsteroidSettings { customShape = true }.ToStyle(), new AsteroidStyle(AsteroidPreset.Rocky));
    }

    [Test]
    static void NoSliderOfAShapeIsRefused()
    {
        foreach (var field in typeof(AsteroidShape).GetFields())
            foreach (RangeAttribute range in field.GetCustomAttributes(typeof(RangeAttribute), false))
                foreach (float end in new[] { range.min, range.max })
                {
                    var settings = new AsteroidSettings();
                    settings.CopyFrom(new AsteroidStyle(AsteroidPreset.Rocky));
                    field.SetValue(settings.shape, Convert.ChangeType(end, field.FieldType));
                    Assert.That(settings.ToStyle().Outline(1, Lod.Full, new List<Vector2>()) > 100, field.Name);
                }
    }

    sealed class Resource : IDisposable
    {
        public int Disposals;

        public void Dispose() => Disposals++;
    }

    sealed class Owner : BolideBehaviour
    {
        Resource resource;

        public Resource Resource => resource ??= Own(new Resource());

        public void Drop() => Release(ref resource);

        protected override void OnRelease() => resource = null;
    }

    [Test]
    static void WhatIsOwnedIsDisposedOnce()
    {
        Action<Owner>[] endings =
        {
            owner => owner.enabled = false, owner => owner.gameObject.SetActive(false), owner => owner.Drop(),
            owner => Object.DestroyImmediate(owner.gameObject), owner => AssemblyReloadEvents.Raise(),
        };
        foreach (Action<Owner> end in endings)
        {
            Stage.Reset();
            var owner = Stage.Add<Owner>();
            Resource first = owner.Resource;
            Stage.Frames();
            Assert.Equal(first.Disposals, 0);
            end(owner);
            Assert.Equal(first.Disposals, 1);
            // One that is made while the component is off gets no OnDisable.
            Resource second = owner.Resource;
            AssemblyReloadEvents.Raise();
            Assert.Equal((first.Disposals, second.Disposals), (1, 1));
        }
    }
}
