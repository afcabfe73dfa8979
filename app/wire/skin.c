#include "wire/skin.h"

#include <math.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "tactus/anatomy.h"
#include "tactus/skin.h"

enum {
    SKIN_FORMAT_VERSION = 1,
};

/* One of a piece's numbers, as a whole number. */
typedef uint32_t number_at(const tac_shell_piece *piece, size_t index, float unit);

/* As the base64 of little-endian numbers of `width` bytes. */
static void write_packed(jtext *text, const tac_shell_piece *piece, number_at *number, size_t count, size_t width,
                         float unit)
{
    size_t size = count * width;
    unsigned char *bytes = malloc(size + 4 * (size / 3 + 1) + 3);
    if (!bytes) {
        text->failed = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t value = number(piece, i, unit);
        for (size_t byte = 0; byte < width; byte++)
            bytes[i * width + byte] = (unsigned char)(value >> (8 * byte));
    }
    unsigned char *quoted = bytes + size;
    size_t length = (size_t)EVP_EncodeBlock(quoted + 1, bytes, (int)size);
    quoted[0] = quoted[length + 1] = '"';
    jtext_raw(text, (const char *)quoted, length + 2);
    free(bytes);
}

static uint32_t coordinate_at(const tac_shell_piece *piece, size_t index, float unit)
{
    tac_vec3 point = piece->points[index / 3];
    const float coordinates[] = {point.x, point.y, point.z};
    return (uint32_t)lroundf(coordinates[index % 3] / unit);
}

static uint32_t region_at(const tac_shell_piece *piece, size_t index, float unit)
{
    (void)unit;
    return (uint32_t)piece->regions[index];
}

static uint32_t corner_at(const tac_shell_piece *piece, size_t index, float unit)
{
    (void)unit;
    return piece->indices[index];
}

/* The step that brings every coordinate within 16 bits. */
static float unit_of(const tac_shell_piece *piece)
{
    float furthest = 0.001f;
    for (size_t i = 0; i < piece->point_count; i++) {
        tac_vec3 point = piece->points[i];
        furthest = fmaxf(fmaxf(furthest, fabsf(point.x)), fmaxf(fabsf(point.y), fabsf(point.z)));
    }
    return furthest / INT16_MAX;
}

static bool same_triangles(const tac_shell_piece *a, const tac_shell_piece *b)
{
    return a->index_count == b->index_count && !memcmp(a->indices, b->indices, a->index_count * sizeof *a->indices);
}

static void write_piece(jtext *text, const tac_shell *shell, size_t index)
{
    const tac_shell_piece *piece = shell->pieces[index];
    float unit = unit_of(piece);
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "bone"), tac_bone_name(piece->bone));
    jtext_float(jtext_key(text, "unit"), unit);
    write_packed(jtext_key(text, "points"), piece, coordinate_at, 3 * piece->point_count, 2, unit);
    write_packed(jtext_key(text, "regions"), piece, region_at, piece->point_count, 1, unit);

    size_t like = 0;
    while (like < index && !same_triangles(shell->pieces[like], piece))
        like++;
    if (like < index)
        jtext_uint(jtext_key(text, "triangles"), like);
    else
        write_packed(jtext_key(text, "triangles"), piece, corner_at, piece->index_count,
                     piece->point_count > UINT16_MAX ? 4 : 2, unit);
    jtext_close(text, '}');
}

static void write_organs(jtext *text, const tac_avatar *avatar)
{
    jtext_open(text, '[');
    tac_organ organ = TAC_DEF(tac_organ);
    for (size_t i = 0; tac_avatar_get_organ(avatar, i, &organ); i++) {
        jtext_open(text, '{');
        jtext_string(jtext_key(text, "name"), organ.name);
        jtext_string(jtext_key(text, "bone"), tac_bone_name(organ.bone));
        jtext_pose(jtext_key(text, "pose"), organ.pose);
        jtext_vec3(jtext_key(text, "size"), organ.size);
        jtext_close(text, '}');
    }
    jtext_close(text, ']');
}

void skin_write(jtext *text, const tac_avatar *avatar)
{
    tac_error error;
    tac_shell *shell = tac_avatar_make_shell(avatar, &error);
    if (!shell) {
        text->failed = true;
        return;
    }
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "version"), SKIN_FORMAT_VERSION);
    jtext_uint(jtext_key(text, "edits"), tac_avatar_get_info(avatar)->edit_count);
    jtext_open(jtext_key(text, "regions"), '[');
    for (tac_region region = 0; tac_region_name(region); region++)
        jtext_string(text, tac_region_name(region));
    jtext_close(text, ']');
    jtext_open(jtext_key(text, "pieces"), '[');
    for (size_t i = 0; i < shell->piece_count; i++)
        write_piece(text, shell, i);
    jtext_close(text, ']');
    write_organs(jtext_key(text, "organs"), avatar);
    jtext_close(text, '}');
    tac_shell_destroy(shell);
}
