/* Lit triangles in a picture, drawn from far to near. */
#ifndef SOLID_H
#define SOLID_H
#include "svg.h"

/* A mesh with room for anything in the demo. Each call lends the same buffers. */
BolideMesh solid_mesh(void);
/* Keeps the triangles that face the camera. That looks along -z, and then down by `pitch` radians. */
void solid_add(const BolideMesh *mesh, double pitch);
/* Draws what was added since the last call. `edges` is the colour of the triangles' edges, or null for none. */
void solid_draw(View view, const char *edges);
#endif
