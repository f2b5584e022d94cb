using System;

namespace Bolide.Golden
{
    static partial class GoldenScenes
    {
        const string PopulationsLevel =
            "<level version='2' seed='12' sector-size='2km'>" +
            "<style name='stone' color='#b0a090' weight='3'/><style name='ice' preset='smooth' color='#8cf' tag='2'/>" +
            "<style name='gold' color='#ffd23c' weight='0'/>" +
            "<rocks min-radius='8' max-radius='150' per-km2='150' gap='6'/>" +
            "<rocks name='vein' min-radius='5' max-radius='14' per-km2='600' styles='gold' tag='7'/>" +
            "<rocks name='pack' min-radius='15' max-radius='50' per-km2='900' styles='ice: 5, stone'/>" +
            "<noise width='6km' height='6km' size='900' feather='300' seed='3'/>" +
            "<ring inner-radius='79AU' outer-radius='81AU'/>" +
            "<path rocks='vein' points='-2.7km -2km, -1km -1.4km, 0 400, 2.6km 1.9km' width='400' feather='150'/>" +
            "<polygon rocks='pack' x='1.7km' y='-1.7km' points='-900 -800, 900 -600, 700 900, 100 0, -800 300'/>" +
            "<rock name='base' x='-1.5km' y='1.5km' radius='300' style='ice'/>" +
            "</level>";

        const string BeltsLevel =
            "<level version='2' dimensions='3' seed='13' sector-size='2km'>" +
            "<style name='stone' weight='3'/><style name='ice' preset='shard' color='#8cf' tag='2'/>" +
            "<rocks min-radius='8' max-radius='90' per-km3='400' gap='6'/>" +
            "<rocks name='far' min-radius='20' max-radius='60' per-km3='3'/>" +
            "<ring inner-radius='400' outer-radius='1km' thickness='200' tilt='30' tilt-axis='50' feather='80'/>" +
            "<shell z='300' inner-radius='150' outer-radius='250' density='40'/>" +
            "<noise z='-600' width='2km' height='2km' thickness='500' size='400' density='0.3'/>" +
            "<path points='-900 0 900, 0 -700 500, 900 0 0' width='200'/>" +
            "<ring rocks='far' inner-radius='79AU' outer-radius='81AU' thickness='1AU' tilt='10'/>" +
            "<rock name='base' z='-100' radius='70' rotation='40' tilt='25' spin='3' style='ice'/>" +
            "</level>";

        [Golden("populations", 0x02c52d99ba5b8d29)]
        static void Populations(Hash hash)
        {
            using Field field = Field.Parse(PopulationsLevel);
            var rocks = new ResultList<Rock>();
            for (int tile = 0; tile < 42; tile++)
            {
                var middle = new FieldPoint(tile / 36 * 80 * FieldPoint.AU + 1000 * (tile % 6) - 2500, 1000 * (tile / 6) - 2500);
                field.RocksInRect(FieldRect.Around(middle, 500), rocks);
                hash.Add(InAnyOrder(rocks));
            }
        }

        [Golden("belts", 0xd23cacf5e459041e)]
        static void Belts(Hash hash)
        {
            using Field field = Field.Parse(BeltsLevel);
            var (rocks, dots) = (new ResultList<Rock3D>(), new FieldPoint3D[200]);
            for (int distant = 0; distant < 2; distant++)
            {
                FieldVolume sphere = FieldVolume.Sphere(new FieldPoint3D(distant * 80 * FieldPoint.AU, 0, distant * 5e10), 2000);
                field.RocksInVolume(sphere, rocks);
                hash.Add(InAnyOrder(rocks));
                double rocksPerDot = 0;
                hash.AddAll(dots.AsSpan(0, field.Dots3D(sphere, ref rocksPerDot, dots)));
            }
        }

        static ulong InAnyOrder<T>(ResultList<T> items) where T : unmanaged
        {
            ulong sum = 0;
            foreach (T item in items)
            {
                var one = new Hash();
                one.Add(item);
                sum = unchecked(sum + one.Value);
            }
            return sum;
        }
    }
}
