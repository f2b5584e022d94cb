// A lit globe with bands and a haze. The globe fills the middle 80% of its rectangle.
shader_type canvas_item;

#include "../shared/noise.gdshaderinc"

uniform vec3 dark : source_color;
uniform vec3 light : source_color;

void fragment() {
	vec2 at = (UV - 0.5) * 2.5;
	float reach = length(at);
	vec3 normal = vec3(at, sqrt(max(0.0, 1.0 - reach * reach)));
	float bands = clouds(vec2(normal.x * 1.5, dot(normal, vec3(0.3, 0.9, 0.3)) * 5.0 + noise(at * 4.0) * 0.6));
	float day = 0.12 + smoothstep(-0.3, 1.0, dot(normal, vec3(-0.6, -0.55, 0.58)));
	float solid = 1.0 - smoothstep(1.0 - fwidth(reach), 1.0, reach);
	float haze = 0.35 * pow(clamp((1.25 - reach) * 4.0, 0.0, 1.0), 3.0);
	COLOR = vec4(mix(light, mix(dark, light, smoothstep(0.3, 0.7, bands)) * day, solid), max(solid, haze));
}
