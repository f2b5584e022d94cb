/* For scenes that hash whole meshes. The vertices are laid out as in a C# MeshBuffer. */
#ifndef MESHES_H
#define MESHES_H
#include "golden.h"

enum { VERTICES = 8192, INDICES = 32768 };
static float vertices[VERTICES][13];
static uint32_t indices[INDICES];
static BolideMesh mesh;

static BolideStatus start_mesh(void) {
    const BolideStatus status = bolide_mesh_init(&mesh, sizeof mesh);
    mesh.positions = &vertices[0][0];
    mesh.normals = &vertices[0][3];
    mesh.tangents = &vertices[0][6];
    mesh.colors = &vertices[0][10];
    mesh.uvs = &vertices[0][11];
    mesh.position_stride = mesh.normal_stride = mesh.tangent_stride = mesh.color_stride = mesh.uv_stride = sizeof *vertices;
    mesh.indices = indices;
    mesh.vertex_capacity = VERTICES;
    mesh.index_capacity = INDICES;
    return status;
}

static uint64_t hash_mesh(uint64_t hash, BolideStatus status) {
    hash = hash_output(hash, status, vertices, mesh.vertex_count * (uint32_t)sizeof *vertices);
    hash = hash_output(hash, status, indices, mesh.index_count * (uint32_t)sizeof *indices);
    return hash_output(hash, status, &mesh.bounds, sizeof mesh.bounds);
}
#endif
