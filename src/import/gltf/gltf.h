/* A glTF 2.0 file, as text or GLB. Opening it checks every index between its lists, every range of bytes and the tree
 * of nodes, so that what reads it afterwards can follow them. It knows nothing of props or avatars.
 */
#ifndef TAC_IMPORT_GLTF_GLTF_H
#define TAC_IMPORT_GLTF_GLTF_H

#include "base/array.h"
#include "import/gltf/affine.h"
#include "import/values.h"

#define GLTF_NONE UINT32_MAX

/* Along each axis, in the file's units. Squares and cubes of such lengths still fit in a float. */
#define GLTF_FARTHEST 1e9f

enum {
    GLTF_MAX_NODES = 10000,
    GLTF_MAX_DEPTH = 256,
    GLTF_MAX_FILES = 4096,    /* of buffers, and of images */
    GLTF_MAX_ATTRIBUTES = 64, /* of a primitive */

    /* A mesh counts each time that it is used. */
    GLTF_MAX_TRIANGLES = 2000000,
    GLTF_MAX_VERTICES = 3 * GLTF_MAX_TRIANGLES,
    GLTF_MAX_PRIMITIVES = 100000,
};

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    GLB_JSON = 0x4E4F534A,
    GLB_BIN = 0x004E4942,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
};

typedef struct byte_span {
    const char *data;
    size_t size;
} byte_span;

typedef struct gltf_view {
    byte_span bytes;
    uint32_t buffer, offset, stride;
} gltf_view;

/* One that the file gives by a URI. */
typedef struct gltf_image {
    byte_span bytes;
    const char *type; /* NULL if it is in a buffer view, or missing */
    bool missing;
} gltf_image;

typedef struct gltf_node {
    uint32_t parent;
    bool shown; /* it is in the file's scene */
    affine local, world;
} gltf_node;

/* One that the scene uses. Many meshes may share it, so it is read once. */
typedef struct gltf_skin {
    uint32_t first_wearer; /* a node */
    affine *joints;        /* NULL if no mesh has it */
    bool is_placed;        /* those have been filled in */
} gltf_skin;

typedef struct gltf {
    location root;
    json_t *json;
    byte_span chunk; /* a GLB's binary one */
    size_t size;     /* with the files that it names */
    ARRAY(void *) owned;

    /* Each is as long as the file's list. */
    byte_span *buffers;
    gltf_view *views;
    gltf_image *images;
    struct gltf_accessor *accessors;
    gltf_node *nodes;
    gltf_skin *skins; /* once the scene has been counted */

    ARRAY(uint32_t) shown;                  /* the scene's nodes, each before its children */
    size_t triangles, vertices, primitives; /* what gltf_count_mesh has counted */
} gltf;

/* Keeps `bytes` and `in`, whose folder is where the file's URIs start. `readable` lists the extensions that the caller
 * reads itself. Close the file even if this fails. */
bool gltf_open(gltf *file, byte_span bytes, const char *const *readable, document *in);
void gltf_close(gltf *file);

/* Zeroed memory that lasts until the file is closed. Fails with NULL. */
void *gltf_allocate(gltf *file, size_t count, size_t size);

/* The file's lists, such as "nodes". */
size_t gltf_count(const gltf *file, const char *list);
json_t *gltf_item(const gltf *file, const char *list, size_t index);
#define AT_ITEM(file, list, item) AT_INDEX(AT_KEY(&(file)->root, (list)), (item))

/* NULL if the object lacks it. */
json_t *gltf_extension(const json_t *object, const char *name);
#define AT_EXTENSION(at, name) AT_KEY(AT_KEY((at), "extensions"), (name))

/* One of the indices that opening has checked. NULL gives GLTF_NONE. */
uint32_t gltf_index(const json_t *json);

/* An unsigned little-endian number of up to four bytes. */
uint32_t gltf_uint(const char *bytes, size_t size);

/* Checks an index into any list, which messages call `noun`. */
bool read_index(const json_t *json, const json_t *list, const char *noun, const location *at, uint32_t *index);

/* Members of the object at `at`. One that is left out keeps its value. */
bool optional_uint(const json_t *object, const char *key, const location *at, uint32_t *value);
bool optional_bool(const json_t *object, const char *key, const location *at, bool *value);
bool optional_float(const json_t *object, const char *key, const location *at, float *value);
bool optional_floats(const json_t *object, const char *key, const location *at, void *floats, size_t count);

/* The stages of gltf_open, in order. */
bool gltf_check_references(const gltf *file);
bool gltf_load_buffers(gltf *file);
bool gltf_load_images(gltf *file);
bool gltf_check_accessors(gltf *file);
bool gltf_link_nodes(gltf *file);

/* Writes one GLB that needs no other file and no decoder, and has a default scene. It rewrites the file's JSON, so
 * nothing but closing may follow. */
bool gltf_pack(gltf *file, byte_array *glb);

#endif
