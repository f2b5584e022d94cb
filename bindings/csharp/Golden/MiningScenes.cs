using System;
using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        [Golden("mining", 0x05fb6f8405139450)]
        static void Mining(Hash hash)
        {
            using Field field = SceneField();
            var (ship, parts, file) = (new FieldPoint(-3000, 3000), new RockId[4], new ResultList<byte>());
            for (int step = 0; step < 24; step++)
            {
                var beam = new RockCast(ship, new Vector2(4, step % 8 - 4), 1e14, step / 4.0, step % 3);
                field.TryCast(beam, out RockHit hit);
                hash.Add(hit);
                Vector2 from = hit.Point.XY.From(ship);
                field.SetRockData(hit.Id, new[] { (byte)step });
                field.TagRock(hit.Id, (uint)step);
                hash.Add(field.CarveRock(hit.Id, Cut.Capsule(from, from + 4 * new Vector2(4, step % 8 - 4), 2), ship, beam.Time, parts, out int count));
                hash.AddAll(parts.AsSpan(0, count));
            }
            field.SectorBytes(new Sector(-2, 1), file);
            hash.AddAll(file.Items);
        }
    }
}
