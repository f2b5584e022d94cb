using System.Collections.Generic;
using System.Linq;
using Bolide;
using UnityEditor;
using UnityEngine;
using static Rates;

static class PathEditingTests
{
    public static PathCurve Through(HandleMode handles, params Vector3[] points)
    {
        var curve = Stage.Add<PathCurve>();
        curve.knots = points.Select(point => new PathKnot(point) { handles = handles }).ToList();
        return curve;
    }

    public static PathCurve Corner() => Through(HandleMode.Linear, Vector3.zero, new Vector3(0, 0, 10), new Vector3(10, 0, 10));

    // With every kind of thing that a knot can have.
    static PathCurve Hill()
    {
        PathCurve curve = Through(HandleMode.Automatic, Vector3.zero, new Vector3(2, 3, 10), new Vector3(9, 1, 14), new Vector3(15, 0, 9));
        curve.rollMode = RollMode.Smooth;
        curve.knots[1] = new PathKnot(curve.knots[1].position) { roll = 30, Width = 2, values = new Vector4(8, 0, 0, 0) };
        curve.knots[2] = new PathKnot(curve.knots[2].position) { roll = 80, up = new Vector3(1, 1, 0) };
        curve.transform.SetPositionAndRotation(new Vector3(5, 1, 0), Quaternion.Euler(0, 40, 0));
        return curve;
    }

    // The first curve is taken as a saved scene would give it.
    static void Same(PathCurve found, double at, PathCurve expected, double expectedAt)
    {
        found = Object.Instantiate(found);
        foreach (float height in new[] { 0, 1 }) Near(found.ToWorld(new PathPoint(at, 0, height)), expected.ToWorld(new PathPoint(expectedAt, 0, height)), 3e-3);
        Assert.Near(found.Path.DataAt(at).Width, expected.Path.DataAt(expectedAt).Width, 1e-3);
        Assert.Near(found.Path.DataAt(at).Values.X, expected.Path.DataAt(expectedAt).Values.X, 1e-2);
    }

    [Test]
    static void AKnotWithOnlyItsOldFieldsGivesThePlainPath()
    {
        Stage.Reset();
        PathCurve curve = Stage.Add<PathCurve>();
        curve.knots = new List<PathKnot> { default, new PathKnot { position = new Vector3(0, 2, 4), roll = 90 }, new PathKnot { position = new Vector3(5, 0, 4) } };
        using var plain = new CurvePath();
        plain.SetKnots(curve.knots.Select(knot => new Knot { Position = knot.position.ToNumerics(), Roll = knot.roll * Mathf.Deg2Rad }).ToArray());
        Assert.That(curve.Path.FrameAt(3).Equals(plain.FrameAt(3)) && curve.Path.DataAt(3).Width == 1);
    }

    [Test]
    static void EditsAreSavedWithTheirFramesWidthsAndValues()
    {
        Stage.Reset();
        (PathCurve whole, PathCurve curve, PathCurve rest) = (Hill(), Hill(), Stage.Add<PathCurve>());
        double length = whole.Path.Length();
        Assert.That(curve.InsertKnot(5) == 1 && curve.knots.Count == 5 && curve.knots[2].roll == 30 && curve.knots[2].extraWidth == 1);
        foreach (double at in new[] { 2, 7, 15 }) Same(curve, at, whole, at);

        rest.transform.SetPositionAndRotation(new Vector3(-3, 0, 7), Quaternion.Euler(20, 0, 70));
        curve.Split(13, rest);
        Same(curve, 12, whole, 12);
        Same(rest, 4, whole, 17);
        curve.Join(rest);
        Same(curve, 17, whole, 17);
        curve.Reverse();
        Same(curve, length - 7, whole, 7);
        curve.Trim(3, 20);
        Same(curve, 1, whole, length - 4);
        curve.TransformKnots(Vector3.up, Quaternion.identity, Vector3.one);
        curve.transform.position -= Vector3.up;
        Same(curve, 1, whole, length - 4);
        int count = curve.knots.Count;
        curve.RemoveKnot(1);
        curve.Append(Vector3.one);
        Assert.That(curve.knots.Count == count && curve.knots.Last().position == Vector3.one && Stage.Errors.Count == 0);
    }

    [Test]
    static void ARefusedEditChangesNothing()
    {
        Stage.Reset();
        PathCurve curve = Corner(), flat = Corner();
        flat.transform.localScale = Vector3.zero;
        Assert.Fails(() => curve.InsertKnot(21), Status.InvalidArgument, "distance");
        Assert.Fails(() => curve.Split(5, curve), Status.InvalidArgument, "rest");
        Assert.Fails(() => curve.Split(5, flat), Status.InvalidArgument, "scale");
        Assert.Fails(() => curve.SetKnot(0, new PathKnot(Vector3.one) { Width = -1 }), Status.InvalidArgument, "width");
        Assert.That(curve.knots.Count == 3 && curve.Path.Length() == 20);
    }

    [Test]
    static void AStrokeIsFittedIntoACurveWithNoKnots()
    {
        Stage.Reset();
        PathCurve curve = Through(HandleMode.Free);
        List<Vector3> stroke = Enumerable.Range(0, 200).Select(i => new Vector3(i / 20f, Mathf.Sin(i / 40f) + i % 2 * 0.02f, 0)).ToList();
        curve.Fit(stroke, 0.05f);
        PathCurve saved = Object.Instantiate(curve);
        Assert.That(saved.knots.Count <= 5 && stroke.All(point => saved.Path.Nearest(point).Gap <= 0.05f) && Stage.Errors.Count == 0);
    }

    [Test]
    static void QueriesAreInTheWorld()
    {
        Stage.Reset();
        (PathCurve curve, PathCurve other) = (Corner(), Through(HandleMode.Linear, Vector3.zero, new Vector3(5, 0, 0)));
        curve.transform.position = new Vector3(100, 0, 0);
        (other.transform.position, other.transform.localScale) = (new Vector3(96, 3, 4), new Vector3(2, 1, 1));
        var (crossings, distances, car) = (new ResultList<Crossing>(), new ResultList<double>(), new Vector3(103, 1, 9));
        Assert.NoGarbage(() => curve.Crossings(other, crossings));
        Near(crossings[0].Position.ToUnity(), new Vector3(100, 0, 4), 1e-4);
        Near(new Vector3((float)crossings[0].Distance, (float)crossings[0].OtherDistance, crossings[0].Height), new Vector3(4, 2, 3), 1e-4);
        Assert.Near(curve.NearestDistance(car), 13, 1e-4);
        Assert.Near(curve.NearestDistance(car, 5, 9.5), 9, 1e-4);
        PathPoint place = curve.FromWorld(car, 5, 9.5);
        Near(new Vector3(place.Side, place.Height, (float)place.Distance), new Vector3(3, 1, 9), 1e-4);
        Near(curve.ToWorld(place), car, 1e-4);
        // The plane x + z = 106.
        other.PlaneCrossings(new Vector3(106, 0, 0), new Vector3(1, 0, 1), distances);
        Assert.Near(distances.Items.ToArray().Single(), 3, 1e-4);
    }

    [Test]
    static void AClickInsertsAKnotAndDeleteRemovesItWithUndo()
    {
        Stage.Reset(playing: false);
        PathCurve curve = Corner();
        curve.transform.position = new Vector3(100, 0, 0);
        var mesh = curve.gameObject.AddComponent<PathMesh>();
        Editor editor = EditorStage.Inspect(curve);
        Assert.That(!EditorStage.ClickAt(editor, new Vector3(101, 0, 4)) && !EditorStage.ClickAt(editor, new Vector3(100, 0, 4), alt: true));
        Assert.That(!EditorStage.ClickAt(editor, new Vector3(100, 0, 0.7f)) && curve.knots.Count == 3, "an arrow that lies on the curve wins");
        Assert.That(EditorStage.ClickAt(editor, new Vector3(100.1f, 0, 4)) && GUIUtility.hotControl == 0);
        Near(curve.knots[1].position, new Vector3(0, 0, 4), 1e-4);
        Undo.PerformUndo();
        Assert.That(curve.knots.Count == 3 && curve.Path.KnotCount == 3);

        EditorStage.ClickAt(editor, new Vector3(110, 0, 10));
        EditorStage.PressDelete(editor);
        Assert.That(curve.knots.Count == 2 && mesh.GeneratedMesh.bounds.max.x < 1);
        EditorStage.PressDelete(editor);
        Assert.That(curve != null && curve.knots.Count == 2 && Stage.Errors.Single().Contains("no knot to spare"));
        Undo.PerformUndo();
        Stage.Frames();
        Assert.That(curve.knots.Count == 3 && mesh.GeneratedMesh.bounds.max.x > 9);

        EditorStage.Send(editor, new Event { type = EventType.KeyDown, keyCode = KeyCode.Escape });
        EditorStage.PressDelete(editor);
        Assert.That(curve == null);
    }
}
