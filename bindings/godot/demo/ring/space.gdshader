// Stars and a faint nebula.
shader_type sky;

#include "../shared/noise.gdshaderinc"

float stars(vec2 at) {
	vec2 offset = fract(at) - 0.2 - 0.6 * vec2(random(at + 5.0), random(at + 9.0));
	return pow(random(at), 14.0) * (1.0 - smoothstep(0.0, 0.16, length(offset)));
}

void sky() {
	// Each half of the sky has its own map, and they meet behind the ring.
	vec2 map = EYEDIR.xz / (1.0 + abs(EYEDIR.y));
	float gas = clouds(map * 4.0 + clouds(map * 7.0 + 4.0));
	vec3 hue = mix(vec3(0.24, 0.13, 0.38), vec3(0.05, 0.26, 0.45), smoothstep(0.25, 0.7, noise(map * 2.3 + 2.0)));
	COLOR = vec3(0.055, 0.07, 0.14) + 0.6 * hue * smoothstep(0.2, 0.9, gas);
	COLOR += stars(map * 60.0) + 0.6 * stars(map * 110.0 + 3.0);
}
