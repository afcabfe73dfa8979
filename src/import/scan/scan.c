#include "import/scan/scan.h"

#include "base/error.h"
#include "base/vecmath.h"
#include "import/files.h"
#include "import/scan/drafting.h"
#include "import/scan/measured.h"
#include "import/sha256.h"
#include "import/stream.h"
#include "import/syntax.h"
#include "room/survey.h"

#include <assert.h>
#include <string.h>

static_assert((int)ROOM_DIGEST_SIZE == SHA256_TEXT_SIZE, "a room's asset is a SHA-256");

/* However a room was made, it is within the ranges in which what is written of it can be read again. */
static bool check_ranges(const tac_room *room, const location *at)
{
    point_bounds box = points_bounds(room->floor.items, room->floor.count, POSE_IDENTITY);
    const location *floor = AT_KEY(at, "floor");
    bool ok = scan_check_point(box.low, floor) && scan_check_point(box.high, floor) &&
              scan_check_size(vec3_sub(box.high, box.low), floor) &&
              scan_check_size(vec3(0, room->info.height, 0), AT_KEY(at, "height")) &&
              scan_check_point(room->info.shift.position, AT_KEY(at, "shift"));
    for (size_t i = 0, corners = 0; ok && i < room->surface_count; i++) {
        const surface *piece = &room->surfaces[i];
        const location *here = AT_KEY(at, piece->id);
        corners += piece->outline.count;
        ok = scan_check_corners(corners, here) && scan_check_point(piece->shown.pose.position, here) &&
             scan_check_size(piece->shown.size, here) && scan_check_point(vec3(0, piece->shown.top, 0), here);
        for (size_t k = 0; ok && k < piece->outline.count; k++)
            ok = scan_check_point(piece->outline.items[k], here);
    }
    return ok;
}

/* Takes over the room, which may be NULL. */
static tac_room *finished(tac_room *room, const location *at)
{
    tac_error cause;
    tac_buffer text = {0};
    if (room && check_ranges(room, at)) {
        if (room_finish(room, &cause) && tac_room_write(room, &text, &cause)) {
            sha256_text(text.data, text.size, room->asset);
            tac_buffer_free(&text);
            return room;
        }
        refuse_at(at, cause.code, "%s", cause.message);
    }
    tac_room_release(room);
    return NULL;
}

static bool read_draft(const json_t *json, bool is_ours, room_draft *draft, const location *at)
{
    if (is_ours)
        return captured_read_scan(json, draft, at);
    if (json_object_get(json, "spatialEntities"))
        return quest_read_scan(json, draft, at);
    if (json_object_get(json, "walls") || json_object_get(json, "floors") || json_object_get(json, "rooms"))
        return roomplan_read_scan(json, draft, at);
    return fail_at(at,
                   "isn't a scan: it has no \"spatialEntities\" (Quest), \"walls\" (RoomPlan) or \"format\": \"%s\"",
                   SCAN_FORMAT);
}

tac_room *scan_read_room(const json_t *json, const location *at)
{
    const char *format = json_string_value(json_object_get(json, "format"));
    bool is_ours = format && strcmp(format, SCAN_FORMAT) == 0;
    if (!expect_object(json, at) ||
        (is_ours && !expect_version(json_object_get(json, "version"), AT_KEY(at, "version"), SCAN_VERSION)))
        return NULL;
    if (is_ours && json_object_get(json, "surfaces"))
        return finished(measured_read_room(json, at), at);

    room_draft draft = {0};
    tac_room *room = NULL;
    tac_error cause;
    if (read_draft(json, is_ours, &draft, at)) {
        room = survey_room(&draft, warn_at_location, (void *)at, &cause);
        if (!room)
            refuse_at(at, cause.code, "%s", cause.message);
    }
    draft_free(&draft);
    return finished(room, at);
}

static tac_room *read_text(const char *data, size_t size, document *in)
{
    static const list_limit lists[] = {{"spatialEntities", TAC_MAX_SURFACES},
                                       {"planes", TAC_MAX_SURFACES},
                                       {"volumes", TAC_MAX_SURFACES},
                                       {"surfaces", TAC_MAX_SURFACES},
                                       {"walls", TAC_MAX_SURFACES},
                                       {"objects", TAC_MAX_SURFACES},
                                       {"planes.*.polygon", ROOM_MAX_CORNERS},
                                       {"volumes.*.vertices", 3 * (size_t)SCAN_MAX_VERTICES},
                                       {"volumes.*.indices", 3 * (size_t)SCAN_MAX_TRIANGLES},
                                       {0}};
    if (size > TAC_MAX_SCAN_SIZE) {
        refuse_at(AT_ROOT(in), TAC_ERROR_LIMIT, "is larger than the limit of %zu MiB", TAC_MAX_SCAN_SIZE >> 20);
        return NULL;
    }
    byte_array text = {0};
    bool ok = stream_read_rest(&(text_stream){.next = data, .left = size}, &text, in);
    json_t *json = ok ? syntax_parse_within(lists, text.items, text.count, in) : NULL;
    array_free(&text);
    tac_room *room = json ? scan_read_room(json, AT_ROOT(in)) : NULL;
    json_decref(json);
    return room;
}

tac_room *tac_room_parse(const char *text, size_t size, const tac_load_options *options, tac_error *error)
{
    document in;
    return document_open(&in, options, "scan", error) ? read_text(text, text ? size : 0, &in) : NULL;
}

tac_room *tac_room_load(const char *path, const tac_load_options *options, tac_error *error)
{
    document in;
    char found[PATH_MAX];
    byte_array bytes = {0};
    tac_room *room = NULL;
    if (document_open(&in, options, path, error) &&
        file_read_given(path, "scan", TAC_MAX_SCAN_SIZE, found, &bytes, &in))
        room = read_text(bytes.items, bytes.count, &in);
    array_free(&bytes);
    return room;
}

tac_room *tac_room_move(const tac_room *room, float angle, tac_vec3 offset, tac_error *error)
{
    if (!room || !isfinite(angle) || !vec3_is_finite(offset)) {
        error_set(error, TAC_ERROR_INVALID, "to move a room takes a room, and an angle and an offset that are finite");
        return NULL;
    }
    document in = {.options.name = "the moved room", .error = error};
    return finished(room_copy_moved(room, upright_pose(level(offset), angle), error), AT_ROOT(&in));
}

bool tac_room_write(const tac_room *room, tac_buffer *text, tac_error *error)
{
    *text = (tac_buffer){0};
    if (!room)
        return error_set(error, TAC_ERROR_INVALID, "there is no room to write");
    byte_array bytes = {0};
    json_t *json = measured_write_room(room);
    bool ok = json && syntax_dump(json, &bytes) && array_push(&bytes, '\0');
    json_decref(json);
    if (ok)
        *text = (tac_buffer){bytes.items, bytes.count - 1};
    else
        array_free(&bytes);
    return ok || error_memory(error);
}
