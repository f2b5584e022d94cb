using System;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        const string FieldLevel =
            "<level version='1' seed='11' sector-size='2km'>" +
            "<rocks min-radius='6' max-radius='300' per-km2='30' exponent='2.3' gap='10'/>" +
            "<style name='stone' weight='3'/><style name='ice' preset='smooth'/>" +
            "<ring inner-radius='79AU' outer-radius='81AU' feather='0.5AU' density='0.4'/>" +
            "<rectangle x='-3km' y='3km' width='5km' height='3km' angle='20' feather='600'/>" +
            "<arc x='3km' y='2km' inner-radius='1.4km' outer-radius='2.8km' angle='60' span='240' feather='300' density='2'/>" +
            "<blob x='-3km' y='-3km' radius='2.6km' density='5'/>" +
            "<blob x='-3km' y='-3km' radius='900' feather='200' mode='clear'/>" +
            "<picture file='map' x='3km' y='-3km' width='4.6km' height='4.6km' density='3'/>" +
            "<rock x='3km' y='2km' radius='700' style='ice' rotation='45' spin='2' tag='9'/>" +
            "</level>";

        static Field SceneField()
        {
            byte[] pixels = { 255, 255, 255, 255, 255, 0, 0, 0, 255, 160, 90, 0, 255, 0, 0, 0 };
            return Field.Parse(FieldLevel, new[] { new LevelPicture("map", pixels, PictureFormat.Gray8, 4, 4, RowOrder.TopFirst) });
        }

        [Golden("fields", 0xa984dec2e9d62394)]
        static void Fields(Hash hash)
        {
            using Field field = SceneField();
            var rocks = new ResultList<Rock>();
            foreach (double x in new[] { 0, 80 * FieldPoint.AU })
                for (int tile = 0; tile < 144; tile++)
                {
                    field.RocksInRect(FieldRect.Around(new FieldPoint(x + 1000 * (tile % 12) - 5500, 1000 * (tile / 12) - 5500), 500), rocks);
                    hash.Add(InAnyOrder(rocks));
                }
            hash.Add(field.Info.LevelId);
        }

        [Golden("streams", 0x716a97b6dd3b40ea)]
        static void Streams(Hash hash)
        {
            using Field field = SceneField();
            using var stream = new FieldStream(field);
            var (events, file, dots) = (new StreamEvent[64], new ResultList<byte>(), new FieldPoint[300]);
            for (int step = 0; step < 40; step++)
            {
                var ship = new Sensor(new FieldPoint(250 * step - 5000, 3000), 1500, 800, 400, 200);
                hash.AddAll(stream.Update(field, new[] { ship }, events));
                field.TryNearestRock(ship.Position, 1e4, out Rock rock, out double distance);
                hash.Add(distance);
                if (step % 2 == 0) field.DestroyRock(rock.Id);
                else field.MoveRock(rock.Id, new FieldPoint(100 * step, 2500), 1);
                hash.Add(field.AddRock(new Rock { X = step, Y = 2100, Radius = 5 }));
                field.TryCastRay(ship.Position, new FieldPoint(1, -2), 1e14, out rock, out distance);
                hash.Add(distance);
            }
            field.SectorBytes(new Sector(0, 1), file);
            hash.AddAll(file.Items);
            double rocksPerDot = 0;
            hash.AddAll(dots.AsSpan(0, field.Dots(FieldRect.Around(default, 2e13), ref rocksPerDot, dots)));
        }
    }
}
