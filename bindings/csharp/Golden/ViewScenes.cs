using System;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        const string ViewLevel = "<level version='2' dimensions='3' seed='7' sector-size='2km'>" +
                                 "<rocks min-radius='2' max-radius='12' per-km3='20000' max-spin='60'/>" +
                                 "<style preset='rocky' color='#c0a080'/>" +
                                 "<ring inner-radius='70AU' outer-radius='90AU' thickness='100'/></level>";

        struct Rows
        {
            public Vector4 X, Y, Z;
        }

        [Golden("views", 0x79ba6e1660bd058b)]
        static void Views(Hash hash)
        {
            using var field = Field.Parse(ViewLevel);
            using var view = new FieldView(field);
            ViewCamera camera = ViewCamera.Default;
            camera.Position = camera.Origin = new FieldPoint3D(1.2e13, 0, 0);
            (camera.Range, camera.HeightPixels, camera.OwnPixels, camera.Budget, camera.MaxDetail) = (400, 240, 8, 100000, 3);
            var (transforms, groups, mesh) = (new[] { new Rows { X = default, Y = default, Z = default } }, new ResultList<ViewGroup>(), new MeshBuffer(VertexParts.All));
            for (int frame = 1; frame <= 40; frame++)
            {
                (camera.Position.X, camera.Time) = (camera.Position.X + 4, 2.5 * frame);
                view.Update(field, camera);
                int count = view.Draw(ref transforms, groups);
                hash.AddAll(transforms.AsSpan(0, count));
                hash.AddAll(groups.Items);
                for (int i = 0; frame % 20 == 0 && i < groups.Count; i++)
                {
                    view.Mesh(groups[i].Mesh, mesh);
                    AddWholeMesh(hash, mesh);
                }
            }
        }
    }
}
