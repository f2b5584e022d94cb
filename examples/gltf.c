/* Writes a 3D rock as a binary glTF file, which Godot, Unity and Blender can import.
 *
 *     cc examples/gltf.c -Iinclude -Ltarget/release -lbolide -lm -o gltf
 *     LD_LIBRARY_PATH=target/release ./gltf rock.glb [PRESET [SEED [DETAIL]]]
 */
#include <bolide.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Vertex {
    float position[3], normal[3], tangent[4], uv[2];
    uint8_t color[4];
} Vertex;

static void must(BolideStatus status) {
    if (status == BOLIDE_OK) return;
    fprintf(stderr, "%s\n", bolide_last_error());
    exit(1);
}

/* Returns the length, padded to whole words. 5126, 5121 and 5125 are glTF's float, byte and 32-bit index. */
static uint32_t describe(char *json, const BolideMesh *mesh) {
    const unsigned count = mesh->vertex_count, vertex_bytes = count * (unsigned)sizeof(Vertex), index_bytes = 4 * mesh->index_count;
    const BolideVec3 min = mesh->bounds.min, max = mesh->bounds.max;
    int length = sprintf(
        json,
        "{'asset':{'version':'2.0','generator':'Bolide'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'name':'Rock','mesh':0}],"
        "'materials':[{'name':'Rock','pbrMetallicRoughness':{'baseColorFactor':[0.3,0.27,0.23,1],'metallicFactor':0}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3,'COLOR_0':4},'indices':5,'material':0}]}],"
        "'buffers':[{'byteLength':%u}],"
        "'bufferViews':[{'buffer':0,'byteLength':%u,'byteStride':%u,'target':34962},{'buffer':0,'byteOffset':%u,'byteLength':%u,'target':34963}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%u,'min':[%.9g,%.9g,%.9g],'max':[%.9g,%.9g,%.9g]},"
        "{'bufferView':0,'byteOffset':12,'componentType':5126,'type':'VEC3','count':%u},"
        "{'bufferView':0,'byteOffset':24,'componentType':5126,'type':'VEC4','count':%u},"
        "{'bufferView':0,'byteOffset':40,'componentType':5126,'type':'VEC2','count':%u},"
        "{'bufferView':0,'byteOffset':48,'componentType':5121,'normalized':true,'type':'VEC4','count':%u},"
        "{'bufferView':1,'componentType':5125,'type':'SCALAR','count':%u}]}",
        vertex_bytes + index_bytes, vertex_bytes, (unsigned)sizeof(Vertex), vertex_bytes, index_bytes, count, min.x, min.y, min.z,
        max.x, max.y, max.z, count, count, count, count, (unsigned)mesh->index_count);
    for (int i = 0; i < length; i++) json[i] = json[i] == '\'' ? '"' : json[i];
    while (length % 4) json[length++] = ' ';
    return (uint32_t)length;
}

/* A header, a chunk of JSON and a chunk of data. glTF is little-endian, like every platform that Bolide runs on. */
static int write_glb(const char *path, const BolideMesh *mesh) {
    char json[2048];
    const uint32_t json_bytes = describe(json, mesh), vertex_bytes = mesh->vertex_count * (uint32_t)sizeof(Vertex);
    const uint32_t data_bytes = vertex_bytes + 4 * mesh->index_count;
    const uint32_t start[] = {0x46546c67, 2, 28 + json_bytes + data_bytes, json_bytes, 0x4e4f534a}, data[] = {data_bytes, 0x004e4942};
    FILE *file = fopen(path, "wb");
    if (!file) return 0;
    const int written = fwrite(start, sizeof start, 1, file) && fwrite(json, json_bytes, 1, file) && fwrite(data, sizeof data, 1, file) &&
                        fwrite(mesh->positions, vertex_bytes, 1, file) && fwrite(mesh->indices, 4 * mesh->index_count, 1, file);
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    if (argc < 2) return fputs("usage: gltf FILE.glb [PRESET [SEED [DETAIL]]]\n", stderr), 2;
    const uint64_t seed = argc > 3 ? strtoull(argv[3], NULL, 10) : 1;
    const uint32_t detail = argc > 4 ? (uint32_t)atoi(argv[4]) : 5;
    BolideAsteroid3DStyle style;
    BolideMesh mesh;
    must(bolide_asteroid3d_style_init(&style, sizeof style, argc > 2 ? (uint32_t)atoi(argv[2]) : BOLIDE_ASTEROID3D_ROCKY));
    must(bolide_mesh_init(&mesh, sizeof mesh));

    /* With no buffers, the call only tells the sizes. */
    const BolideStatus counted = bolide_asteroid3d_mesh(&style, seed, detail, &mesh);
    if (counted != BOLIDE_BUFFER_TOO_SMALL) must(counted);
    Vertex *vertices = malloc(mesh.vertex_count * sizeof *vertices);
    mesh.indices = malloc(mesh.index_count * sizeof(uint32_t));
    if (!vertices || !mesh.indices) return fputs("memory ran out\n", stderr), 1;
    mesh.positions = vertices->position;
    mesh.normals = vertices->normal;
    mesh.tangents = vertices->tangent;
    mesh.uvs = vertices->uv;
    mesh.colors = vertices->color;
    mesh.position_stride = mesh.normal_stride = mesh.tangent_stride = mesh.uv_stride = mesh.color_stride = sizeof *vertices;
    mesh.vertex_capacity = mesh.vertex_count;
    mesh.index_capacity = mesh.index_count;
    must(bolide_asteroid3d_mesh(&style, seed, detail, &mesh));

    /* In glTF, v grows downwards and vertex colours are linear. */
    for (Vertex *vertex = vertices; vertex < vertices + mesh.vertex_count; vertex++) {
        vertex->uv[1] = 1 - vertex->uv[1];
        for (int part = 0; part < 3; part++) vertex->color[part] = (uint8_t)(255 * pow(vertex->color[part] / 255.0, 2.2) + 0.5);
    }
    const int written = write_glb(argv[1], &mesh);
    if (!written) perror(argv[1]);
    free(vertices);
    free(mesh.indices);
    return !written;
}
