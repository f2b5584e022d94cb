// White and one other colour, in turn along the path. The mesh's u grows by 1 in each tile.
shader_type spatial;

uniform vec3 other : source_color;

void fragment() {
	float blur = fwidth(UV.x);
	ALBEDO = mix(other, vec3(0.95), smoothstep(0.25 - blur, 0.25 + blur, abs(fract(UV.x) - 0.5)));
}
