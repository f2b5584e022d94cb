// A gas giant, with the shadow of its ring.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "world.gdshaderinc"

varying vec3 local;

void vertex() {
	local = VERTEX;
}

void fragment() {
	vec3 at = normalize(local);
	vec2 map = vec2(atan(at.z, -at.x), at.y);
	vec2 swirl = vec2(clouds(map * vec2(9.0, 22.0)), clouds(map * vec2(11.0, 26.0) + 9.0)) - 0.5;
	vec2 wound = map + vec2(0.12, 0.03) * swirl;
	float belts = clouds(vec2(wound.x * 0.5, wound.y * 17.0));
	float streaks = clouds(vec2(wound.x * 5.0, wound.y * 70.0));
	vec3 color = mix(vec3(0.66, 0.33, 0.2), vec3(0.98, 0.82, 0.6), smoothstep(0.28, 0.62, belts));
	color = mix(color, vec3(0.42, 0.5, 0.6), 0.75 * smoothstep(0.5, 0.95, abs(at.y) + 0.3 * (belts - 0.5)));
	color *= 0.82 + 0.36 * streaks;

	float sun = dot(at, to_sun);
	float way = -at.y / to_sun.y;
	float shade = way > 0.0 ? ring_depth(length(at + to_sun * way)) : 0.0;
	float day = pow(smoothstep(-0.22, 0.9, sun), 0.55) * (1.0 - 0.8 * shade);
	float limb = pow(1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0), 3.0);
	vec3 light = day * mix(vec3(1.0, 0.62, 0.45), vec3(1.04), smoothstep(0.0, 0.45, sun)) + vec3(0.1, 0.13, 0.24);
	ALBEDO = mix(color * light, vec3(0.55, 0.75, 1.0) * (0.3 + smoothstep(-0.3, 0.5, sun)), 0.7 * limb);
}
