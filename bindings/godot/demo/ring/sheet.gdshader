// The ring's dust, which is too fine for rocks. It fades out towards the camera, where those take over.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never;

#include "world.gdshaderinc"

varying vec3 world;

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	vec3 at = from_planet(world);
	float reach = length(at);
	vec3 color = mix(vec3(0.62, 0.5, 0.44), vec3(0.98, 0.86, 0.72), noise(vec2(reach * 15.0, 7.5)));
	ALBEDO = color * mix(vec3(0.14, 0.16, 0.27), vec3(1.0), daylight(at));
	ALPHA = min(1.2 * ring_depth(reach), 0.92) * sqrt(smoothstep(150.0, 2600.0, length(VERTEX)));
}
