// A race track: a figure of eight with a bridge, two lanes with cars and their trails, a fence and a tunnel.
// Add PathsSample to an empty object and press Play.
using System.Collections.Generic;
using UnityEngine;

namespace Bolide.Samples
{
    public sealed class PathsSample : MonoBehaviour
    {
        Mesh fencePiece;

        void Start()
        {
            Camera camera = SampleStage.FlatCamera(Vector2.zero, 22);
            camera.transform.SetPositionAndRotation(new Vector3(0, 45, -45), Quaternion.Euler(45, 0, 0));

            PathCurve track = AddCurve("Track");
            (track.closed, track.frameMode, track.rollMode) = (true, FrameMode.Upright, RollMode.Smooth);
            track.knots = new List<PathKnot>
            {
                Knot(0, 0, 0), Knot(14, 0, 11), Knot(27, 1, 0, roll: -15, width: 1.4f), Knot(14, 3, -11),
                Knot(0, 5, 0), Knot(-14, 3, 11), Knot(-27, 1, 0, roll: 15, width: 1.4f), Knot(-14, 0, -11),
            };
            track.MarkDirty();
            PathMesh road = track.gameObject.AddComponent<PathMesh>();
            (road.shape, road.width) = (PathMeshShape.FlatRibbon, 6);
            road.keys.Add(new PathMeshKey(0, 1, new Color(0.25f, 0.25f, 0.28f)));

            AddCar(AddLane("Left Lane", track, -1.5f, 0.3f), 16, Color.cyan);
            AddCar(AddLane("Right Lane", track, 1.5f, 0.3f), 19, Color.yellow);

            fencePiece = FencePiece();
            foreach (float side in new[] { -3.1f, 3.1f }) AddLane("Fence", track, side, 0).gameObject.AddComponent<BentMesh>().piece = fencePiece;

            PathMesh tunnel = AddLane("Tunnel", track, 0, 0).gameObject.AddComponent<PathMesh>();
            (tunnel.shape, tunnel.width, tunnel.flags, tunnel.start, tunnel.end) = (PathMeshShape.Extrusion, 1, SweepFlags.OpenProfile, 0.06f, 0.14f);
            tunnel.profile = new List<Vector2> { new Vector2(4, 0), new Vector2(4, 2), new Vector2(2, 3.5f), new Vector2(-2, 3.5f), new Vector2(-4, 2), new Vector2(-4, 0) };
            tunnel.keys.Add(new PathMeshKey(0, 1, new Color(0.45f, 0.35f, 0.25f)));
        }

        void OnDestroy() => Destroy(fencePiece);

        static PathKnot Knot(float x, float y, float z, float roll = 0, float width = 1) => new PathKnot(new Vector3(x, y, z)) { roll = roll, Width = width };

        PathCurve AddCurve(string name)
        {
            PathCurve curve = new GameObject(name).AddComponent<PathCurve>();
            curve.transform.SetParent(transform, false);
            return curve;
        }

        PathCurve AddLane(string name, PathCurve track, float side, float height)
        {
            PathCurve curve = AddCurve(name);
            PathLane lane = curve.gameObject.AddComponent<PathLane>();
            (lane.source, lane.side, lane.height) = (track, side, height);
            return curve;
        }

        void AddCar(PathCurve lane, float speed, Color color)
        {
            PathFollower car = new GameObject("Car").AddComponent<PathFollower>();
            car.transform.SetParent(transform, false);
            (car.path, car.speed) = (lane, speed);
            PathTrail trail = car.gameObject.AddComponent<PathTrail>();
            (trail.lifetime, trail.headWidth, trail.headColor) = (0.8f, 1.2f, color);
        }

        // Yours would be a model. This is a low wall that starts with a red post, which two keys at one place make.
        static Mesh FencePiece()
        {
            using var path = new CurvePath();
            path.Set(PathKind.Polyline, new[] { Vector3.zero, new Vector3(0, 0, 2) });
            Vector2[] profile = { new Vector2(-0.08f, 0), new Vector2(0.08f, 0), new Vector2(0.08f, 0.6f), new Vector2(-0.08f, 0.6f) };
            (uint red, uint white) = (Color.red.ToRgba(), Color.white.ToRgba());
            SweepKey[] keys = { new SweepKey(0.15f, 1.6f, red), new SweepKey(0.15f, 1, white) };
            var (buffer, mesh) = (new MeshBuffer(VertexParts.All), new Mesh { name = "Fence Piece" });
            path.Extrusion(Sampling.ByCount(4), new Sweep(1) { Flags = SweepFlags.HardEdges }, profile.AsNumerics(), buffer, keys);
            buffer.CopyTo(mesh);
            return mesh;
        }
    }
}
