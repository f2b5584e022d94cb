// The vertex colour, with a grain that is finer than the mesh, and the planet's shadow.
shader_type spatial;

#include "world.gdshaderinc"

// A field's rocks have their colours in their vertices. Rubble gets its colour here.
uniform vec4 tint : source_color = vec4(1.0);

varying vec3 local;
varying float day;

void vertex() {
	local = VERTEX * length(MODEL_MATRIX[0].xyz);
	day = daylight(from_planet(MODEL_MATRIX[3].xyz));
}

float grain(vec3 at) {
	return noise(at.xy + 0.37 * at.z) + noise(at.yz + 0.37 * at.x + 5.0) + noise(at.zx + 0.37 * at.y + 11.0) - 1.5;
}

void fragment() {
	// Each octave fades out before it is as small as a pixel.
	float pixel = length(fwidth(local));
	float coarse = grain(local * 0.9) * (1.0 - smoothstep(0.15, 0.6, pixel));
	float fine = grain(local * 3.7) * (1.0 - smoothstep(0.08, 0.24, pixel));
	float height = 0.17 * coarse + 0.055 * fine;
	vec3 across = cross(dFdy(VERTEX), NORMAL);
	vec3 upward = cross(NORMAL, dFdx(VERTEX));
	float area = dot(dFdx(VERTEX), across);
	NORMAL = normalize(abs(area) * NORMAL - sign(area) * (dFdx(height) * across + dFdy(height) * upward));
	ALBEDO = COLOR.rgb * tint.rgb * (1.0 + 0.09 * coarse + 0.09 * fine) * mix(0.15, 1.0, day);
	ROUGHNESS = 0.85;
	SPECULAR = 0.15;
}
