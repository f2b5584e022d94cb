#include "solid.h"
#include <math.h>
#include <stdlib.h>

enum { VERTICES = 1 << 15, TRIANGLES = 1 << 15 };
typedef struct { BolideVec2 corners[3]; double depth; uint32_t number, color; } Triangle;

static Triangle kept[TRIANGLES];
static uint32_t kept_count;

BolideMesh solid_mesh(void) {
    static BolideVec3 positions[VERTICES], normals[VERTICES];
    static uint32_t colors[VERTICES], indices[3 * TRIANGLES];
    BolideMesh mesh;
    must(bolide_mesh_init(&mesh, sizeof mesh));
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.colors = colors;
    mesh.indices = indices;
    mesh.vertex_capacity = VERTICES;
    mesh.index_capacity = 3 * TRIANGLES;
    return mesh;
}

static BolideVec3 seen(BolideVec3 v, double pitch) {
    return (BolideVec3){v.x, (float)(v.y * cos(pitch) - v.z * sin(pitch)), (float)(v.y * sin(pitch) + v.z * cos(pitch))};
}

/* From 0xAABBGGRR to 0xRRGGBB. */
static uint32_t shaded(uint32_t color, double light) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) result = result << 8 | (uint32_t)((color >> shift & 255) * fmin(light, 1));
    return result;
}

/* The light comes from the camera's upper left. */
void solid_add(const BolideMesh *mesh, double pitch) {
    const BolideVec3 *positions = mesh->positions, *normals = mesh->normals;
    const uint32_t *colors = mesh->colors, *indices = mesh->indices;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        Triangle triangle = {{{0, 0}}, 0, kept_count, 0};
        BolideVec2 *p = triangle.corners;
        double light = 0.4;
        for (int k = 0; k < 3; k++) {
            const BolideVec3 at = seen(positions[indices[i + k]], pitch), n = seen(normals[indices[i + k]], pitch);
            p[k] = (BolideVec2){at.x, at.y};
            triangle.depth += at.z;
            light += 0.2 * fmax(-0.5, -0.4 * n.x + 0.6 * n.y + 0.69 * n.z);
        }
        if ((p[1].x - p[0].x) * (p[2].y - p[0].y) <= (p[1].y - p[0].y) * (p[2].x - p[0].x)) continue;
        if (kept_count == TRIANGLES) {
            fputs("a picture has too many triangles\n", stderr);
            exit(1);
        }
        triangle.color = shaded(colors[indices[i]], light);
        kept[kept_count++] = triangle;
    }
}

static int farther_first(const void *first, const void *second) {
    const Triangle *a = first, *b = second;
    return a->depth != b->depth ? (a->depth > b->depth ? 1 : -1) : (int)a->number - (int)b->number;
}

/* Triangles of one colour in a row share a path. A thin line of that colour hides the seams between paths. */
void solid_draw(View view, const char *edges) {
    qsort(kept, kept_count, sizeof *kept, farther_first);
    fprintf(svg, "<g stroke-width='0.6' stroke='%s'>\n", edges ? edges : "none");
    for (uint32_t i = 0; i < kept_count; i++) {
        const unsigned color = kept[i].color;
        if (i == 0 || color != kept[i - 1].color) {
            fprintf(svg, edges ? "<path fill='#%06x' d='" : "<path fill='#%06x' stroke='#%06x' d='", color, color);
        }
        for (int k = 0; k < 3; k++) {
            fprintf(svg, "%c%.1f %.1f", k ? ' ' : 'M', view.x + kept[i].corners[k].x * view.scale, view.y - kept[i].corners[k].y * view.scale);
        }
        fputs(i + 1 == kept_count || color != kept[i + 1].color ? "z'/>\n" : "z", svg);
    }
    fputs("</g>\n", svg);
    kept_count = 0;
}
