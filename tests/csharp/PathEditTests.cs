using System;
using System.Linq;
using System.Numerics;
using Bolide;

static class PathEditTests
{
    static readonly Vector3[] Hill = { Vector3.Zero, new Vector3(2, 3, 10), new Vector3(9, 1, 14), new Vector3(15, 0, 9) };

    public static CurvePath Through(PathKind kind, params Vector3[] points)
    {
        var path = new CurvePath();
        path.Set(kind, points);
        return path;
    }

    static void Same(Frame found, Frame expected)
    {
        Assert.Near(found.Position, expected.Position, 2e-3);
        Assert.Near(found.Normal, expected.Normal, 2e-3);
    }

    [Test]
    static void EditsKeepTheShapeAndTheFrames()
    {
        using CurvePath whole = Through(PathKind.CatmullRom, Hill), path = new CurvePath(), rest = new CurvePath();
        double length = whole.Length();
        path.CopyFrom(whole);
        Assert.That(path.InsertKnot(5) == 1 && path.KnotCount == 5);
        Same(path.FrameAt(7), whole.FrameAt(7));
        path.RemoveKnot(1);
        Assert.Near(path.PointAt(7), whole.PointAt(7), 0.02);

        path.CopyFrom(whole);
        path.Split(12, rest);
        Same(rest.FrameAt(6), whole.FrameAt(18));
        path.Join(rest);
        Same(path.FrameAt(18), whole.FrameAt(18));
        path.Reverse();
        Same(path.FrameAt(length - 4), whole.FrameAt(4));
        path.Trim(3, 8);
        Assert.Near(path.Length(), 5, 1e-3);
        Same(path.FrameAt(0), whole.FrameAt(length - 3));
    }

    [Test]
    static void ATransformScalesThenTurnsThenMoves()
    {
        using CurvePath path = Through(PathKind.Polyline, Vector3.Zero, Vector3.UnitX);
        path.Transform(new Vector3(0, 0, 5), Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2), new Vector3(3, 1, 1));
        path.Transform(Vector3.UnitX);
        Assert.Near(path[1].Position, new Vector3(1, 3, 5), 1e-5);
        Assert.Near(path.Info().Up, -Vector3.UnitX, 1e-5);
    }

    [Test]
    static void KnotsTheirDataAndTheInfoMakeThePathAgain()
    {
        using CurvePath path = new CurvePath(), again = new CurvePath();
        path.SetRollMode(RollMode.Smooth);
        path.SetKnots(Enumerable.Range(0, 100).Select(i => new Knot { Position = new Vector3(MathF.Sin(i), 0, 2 * i), Roll = i % 3 }).ToArray(), closed: true);
        path.SetKnotData(1, new[] { new KnotData(2, Vector3.UnitX, new Vector4(1, 2, 3, 4)), new KnotData(4) });
        KnotData middle = path.DataAt((path.Distance(1) + path.Distance(2)) / 2 + path.Length(), PathWrap.Loop);
        Assert.That(Math.Abs(middle.Width - 3) < 1e-3 && Vector4.Distance(middle.Values, new Vector4(0.5f, 1, 1.5f, 2)) < 1e-3);
        path.InsertKnot(3);

        var (knots, data, info) = (new ResultList<Knot>(), new ResultList<KnotData>(), path.Info());
        path.Knots(knots);
        path.KnotData(data);
        Assert.That(info.Closed && info.RollMode == RollMode.Smooth && info.Kind == PathKind.BezierChain && knots.Count == 101 && data.Count == 101);
        again.SetFrameMode(info.FrameMode, info.Up);
        again.SetRollMode(info.RollMode);
        again.SetKnots(knots.Items, info.Closed);
        again.SetKnotData(0, data.Items);
        for (double distance = 0; distance < 12; distance += 0.7) Same(again.FrameAt(distance), path.FrameAt(distance));
    }

    [Test]
    static void AShakyStrokeBecomesAFewKnots()
    {
        var random = new Random(1);
        Vector3[] points = Enumerable.Range(0, 300)
            .Select(i => (10 + 0.04f * (float)random.NextDouble()) * new Vector3(MathF.Cos(i * MathF.PI / 150), MathF.Sin(i * MathF.PI / 150), 0)).ToArray();
        using var path = new CurvePath();
        path.Fit(points, 0.1f, closed: true);
        Assert.That(path.KnotCount <= 8 && path.Info().Closed && points.All(point => Vector3.Distance(path.Nearest(point).Position, point) <= 0.1f));
    }

    [Test]
    static void ATrailGrowsFromOnePointWithNoGarbage()
    {
        using var trail = new CurvePath();
        trail.Append(Vector3.Zero);
        Assert.That(trail.KnotCount == 1 && trail.Length() == 0);
        float head = 0;
        Assert.NoGarbage(() =>
        {
            trail.Append(new Vector3(0, 0, ++head), HandleMode.Linear);
            trail.Trim(Math.Max(trail.Length() - 4.5, 0), trail.Length());
        });
        Assert.Near(trail.PointAt(0), new Vector3(0, 0, head - 4.5f), 1e-3);
        trail.Clear();
        Assert.Equal(trail.KnotCount, 0);
    }

    [Test]
    static void ARefusedEditLosesNothing()
    {
        using CurvePath path = Through(PathKind.Polyline, Vector3.Zero, Vector3.UnitX), gone = new CurvePath();
        Assert.Fails(() => path.InsertKnot(2), Status.InvalidArgument, "distance");
        Assert.Fails(() => path.RemoveKnot(-1), Status.InvalidArgument, "index");
        Assert.Fails(() => path.Split(0.5, path), Status.InvalidArgument, "rest");
        Assert.Fails(() => path.SetKnotData(0, new KnotData(-1)), Status.InvalidArgument, "width");
        Assert.Fails(() => path.Fit(Hill, 0), Status.InvalidArgument, "tolerance");
        Assert.Throws<ArgumentNullException>(() => path.Join(null));
        gone.Dispose();
        Assert.Throws<ObjectDisposedException>(() => path.CopyFrom(gone));
        Assert.That(path.KnotCount == 2 && path.Length() == 1);
    }
}
