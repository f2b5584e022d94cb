shader_type canvas_item;

#include "../shared/noise.gdshaderinc"

void fragment() {
	vec2 at = FRAGCOORD.xy * SCREEN_PIXEL_SIZE.y;
	vec2 cell = at * 40.0;
	vec2 offset = fract(cell) - 0.2 - 0.6 * vec2(random(cell + 5.0), random(cell + 9.0));
	float star = pow(random(cell), 9.0) * (1.0 - smoothstep(0.0, 0.1, length(offset)));
	COLOR = vec4(vec3(0.02, 0.03, 0.09) + vec3(0.1, 0.07, 0.22) * smoothstep(0.3, 0.9, clouds(at * 2.0)) + star, 1.0);
}
