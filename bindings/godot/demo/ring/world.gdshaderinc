// What the shaders of the planet, its ring and its rocks share. Lengths are in the planet's radii, from its centre.

#include "../shared/noise.gdshaderinc"

const float PLANET_RADIUS = 4000.0;

uniform vec3 planet;
uniform vec3 to_sun;

vec3 from_planet(vec3 world) {
	return (world - planet) / PLANET_RADIUS;
}

// How much light the ring stops at a distance from the planet's axis. Its two bands are those of ring.xml.
float ring_depth(float reach) {
	float bands = smoothstep(1.33, 1.45, reach) * (1.0 - smoothstep(1.7, 1.76, reach));
	bands += smoothstep(1.81, 1.87, reach) * (1.0 - smoothstep(2.3, 2.45, reach));
	return bands * (0.3 + 0.45 * noise(vec2(reach * 23.0, 0.5)) + 0.25 * noise(vec2(reach * 90.0, 3.5)));
}

// 0 in the planet's shadow, and 1 out of it.
float daylight(vec3 at) {
	return smoothstep(0.97, 1.04, length(at - to_sun * min(dot(at, to_sun), 0.0)));
}
