using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>Bends your own mesh, such as a piece of fence or road, along the path beside it. The copies meet with no gaps.</summary>
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Bolide/Bent Mesh")]
    public sealed class BentMesh : PathMeshBehaviour
    {
        [Tooltip("The mesh to bend, with Read/Write on. Only vertices move, so it needs some along its length. Its sub-meshes are kept.")]
        public Mesh piece;
        [Tooltip("Multiplies the piece's size, along its own axes.")]
        public Vector3 scale = Vector3.one;
        [Tooltip("The axis of the piece that follows the path. Its y follows the path's normal.")]
        public ForwardAxis forward = ForwardAxis.Z;
        [Tooltip("Between two corners, repeat the piece or stretch one copy.")]
        public BendMode mode = BendMode.Repeat;
        [Range(0, 1), Tooltip("Where the mesh starts, as a share of the path.")]
        public float start;
        [Range(0, 1), Tooltip("Where the mesh ends, as a share of the path.")]
        public float end = 1;
        [Tooltip("Where the scaled piece meets the copy before it, along its forward axis. With this and Piece End at 0, at its own ends.")]
        public float pieceStart;
        [Tooltip("Where it meets the copy after it. Set both for a piece with parts that overhang.")]
        public float pieceEnd;
        [Range(0, 180), Tooltip("At a corner of more degrees, two copies meet in a mitre. The piece bends through a smaller one.")]
        public float cornerAngle = 15;

        [NonSerialized] readonly MeshBuffer buffer = new MeshBuffer(VertexParts.All);
        [NonSerialized] readonly PieceCopy copy = new PieceCopy();

        private protected override bool Draw(CurvePath path)
        {
            if (piece == null || end <= start) return false;
            if (!piece.isReadable) throw new BolideException(Status.InvalidArgument, $"piece {piece.name} cannot be read; turn on Read/Write in its import settings");
            double length = path.Length();
            var bend = new Bend(mode)
            {
                Start = length * start, End = length * end, Forward = forward, PieceStart = pieceStart, PieceEnd = pieceEnd, CornerAngle = cornerAngle.ToRadians(),
            };
            path.Bend(bend, copy.Read(piece, scale), buffer);
            Show(buffer, toLocal: null, writesDepth: true, keepColors: true);
            copy.SortIntoSubMeshes(buffer, GeneratedMesh);
            return true;
        }
    }
}
