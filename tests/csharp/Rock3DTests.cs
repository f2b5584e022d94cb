using System;
using System.Linq;
using System.Numerics;
using Bolide;

static class Rock3DTests
{
    static readonly Asteroid3DStyle Rocky = new Asteroid3DStyle(Asteroid3DPreset.Rocky);

    static double Volume(MeshBuffer mesh) => Enumerable.Range(0, mesh.IndexCount / 3).Sum(i => (double)Vector3.Dot(
        mesh.Position(mesh.Index(3 * i)), Vector3.Cross(mesh.Position(mesh.Index(3 * i + 1)), mesh.Position(mesh.Index(3 * i + 2)))) / 6);

    [Test]
    static void MeshesAndQueriesMakeNoGarbage()
    {
        var mesh = new MeshBuffer(VertexParts.All, shortIndices: true);
        Asteroid3DHit hit = default;
        Assert.NoGarbage(() =>
        {
            Rocky.Mesh(3, 2, mesh);
            Rocky.TryCastRay(3, 2, new Vector3(5, 0, 0), -Vector3.UnitX, float.PositiveInfinity, out hit);
        });
        Assert.Near(Volume(mesh), Rocky.Measure(3, 2).Volume, 1e-5);
        Assert.That(Rocky.Contains(3, 2, hit.Point * 0.99f) && !Rocky.Contains(3, 2, hit.Point * 1.01f));
        Assert.That(!Rocky.TryCastRay(3, 2, new Vector3(5, 0, 0), Vector3.UnitX, 9, out _));
        Assert.Fails(() => Rocky.Hull(3, -1, mesh), Status.InvalidArgument, "maxPoints");
        Assert.Fails(() => new Asteroid3DStyle(Asteroid3DPreset.Shard) { Cuts = 99 }.Errors(), Status.InvalidArgument, "style.cuts");
    }

    [Test]
    static void AFragmentShattersIntoItsOwnBuffer()
    {
        var (mesh, fragments, blow) = (new MeshBuffer(), new Fragment3DBuffer(), BreakOptions.Default);
        Rocky.Mesh(3, 2, mesh);
        foreach (int count in new[] { 4, 100, 2 })
        {
            double volume = Volume(mesh);
            blow.FragmentCount = count;
            fragments.Shatter(mesh, Vector3.One, 1, blow);
            Assert.That(fragments.Count >= count && fragments.Hull(0).VertexCount >= 4 && !fragments[0].IsDust);
            Assert.Near(Enumerable.Range(0, fragments.Count).Sum(i => Volume(fragments.Mesh(i))) / volume, 1, 1e-3);
            mesh = fragments.Mesh(0);
        }
        Assert.Throws<ArgumentOutOfRangeException>(() => fragments.Mesh(fragments.Count));
    }

    [Test]
    static void YourOwnMeshMustBeClosed()
    {
        Vector3[] corners = { Vector3.Zero, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ };
        int[] indices = { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 };
        var fragments = new Fragment3DBuffer(VertexParts.Normal) { HullPoints = 0, FlipWinding = true };
        fragments.Shatter(new MeshPiece(corners, indices), Vector3.One, 1, BreakOptions.Default);
        Assert.Near(Volume(fragments.Mesh(0)), -fragments[0].MassShare / 6, 1e-6);
        Assert.Equal(fragments.Hull(0).VertexCount, 0);
        Assert.Fails(() => fragments.Shatter(new MeshPiece(corners, indices.AsSpan(3)), Vector3.One, 1, BreakOptions.Default), Status.InvalidArgument, "not closed");
        Assert.Equal(fragments.Count, 0);
    }
}
