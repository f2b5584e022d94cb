using System.Numerics;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        const string SpaceLevel =
            "<level version='2' dimensions='3' seed='19' sector-size='1km'>" +
            "<rocks min-radius='8' max-radius='90' per-km3='120'/><style name='stone'/><style name='ice' preset='shard'/>" +
            "<ring x='-50km' inner-radius='40km' outer-radius='60km' thickness='3km' tilt='10'/>" +
            "<rock name='moonlet' radius='200' spin='5' tag='3'/>" +
            "</level>";

        [Golden("space", 0x195a32e4c7ee6d13)]
        static void Space(Hash hash)
        {
            using Field field = Field.Parse(SpaceLevel);
            using var stream = new FieldStream(field);
            var (events, file) = (new StreamEvent3D[64], new ResultList<byte>());
            for (int step = 0; step < 16; step++)
            {
                var ship = new Sensor3D(new FieldPoint3D(500, 50 * step, 20 * step), 400, 300, 200, 100);
                hash.AddAll(stream.Update3D(field, new[] { ship }, events));
                field.TryCast(new RockCast(ship.Position, new FieldPoint3D(-500, -50 * step, -20 * step), 1e4, step), out RockHit hit);
                hash.Add(hit);
                field.TryNearestRock3D(ship.Position, 1e4, out Rock3D rock, out _);
                hash.Add(rock);
                if (step % 2 == 0) field.DestroyRock(rock.Id);
                else field.MoveRock3D(rock.Id, new FieldPoint3D(300, 60 * step, 700), new Quaternion(0, 1, 0, 0));
            }
            field.SectorBytes(new Sector(0, 0), file);
            hash.AddAll(file.Items);
        }
    }
}
