#ifndef SCENES_SPACE_H
#define SCENES_SPACE_H
#include <bolide.h>

/* A tilted belt in 3D that passes (0, 0, 0), where a moonlet spins. */
static inline BolideStatus scene_space(const BolideFieldOptions *options, BolideField **field) {
    static const char level[] =
        "<level version='2' dimensions='3' seed='19' sector-size='1km'>"
        "<rocks min-radius='8' max-radius='90' per-km3='120'/><style name='stone'/><style name='ice' preset='shard'/>"
        "<ring x='-50km' inner-radius='40km' outer-radius='60km' thickness='3km' tilt='10'/>"
        "<rock name='moonlet' radius='200' spin='5' tag='3'/>"
        "</level>";
    return bolide_field_load_memory(0, (const uint8_t *)level, sizeof level - 1, 0, 0, options, field);
}
#endif
