#include "server/scans.h"

#include "server/keeper_parts.h"
#include "server/spawns.h"
#include "tactus/environment.h"
#include "wire/failure.h"

#include <string.h>

/* A scan is poorer than another if it has less than these shares of what that has. */
#define LEAST_EXTENT 0.9f
#define LEAST_FURNITURE 0.75f

tac_room *scan_square_up(const tac_room *scan, tac_error *error)
{
    const tac_room_info *info = tac_room_get_info(scan);
    const tac_surface *longest = NULL;
    for (size_t i = 0; i < info->surface_count; i++)
        if (info->surfaces[i]->label == TAC_LABEL_WALL && (!longest || info->surfaces[i]->size.x > longest->size.x))
            longest = info->surfaces[i];
    float angle = longest ? -spawn_get_heading(longest->pose) : 0;
    return tac_room_move(scan, angle, spawn_turn_point((tac_vec3){-info->centre.x, 0, -info->centre.z}, angle), error);
}

tac_room *scan_read_row(const kept_place *row, tac_error *error)
{
    const tac_load_options options = TAC_DEF(tac_load_options, .name = row->name, .no_files = true);
    return tac_room_parse(row->content, strlen(row->content), &options, error);
}

/* How much of a room a scan has found. */
typedef struct coverage {
    float area, wall_length;
    int furniture; /* with doors and windows */
} coverage;

static bool is_shell(tac_label label)
{
    return label == TAC_LABEL_WALL || label == TAC_LABEL_FLOOR || label == TAC_LABEL_CEILING;
}

static coverage measure(const tac_room *scan)
{
    const tac_room_info *info = tac_room_get_info(scan);
    coverage found = {.area = info->area};
    for (size_t i = 0; i < info->surface_count; i++) {
        found.wall_length += info->surfaces[i]->label == TAC_LABEL_WALL ? info->surfaces[i]->size.x : 0;
        found.furniture += !is_shell(info->surfaces[i]->label);
    }
    return found;
}

static bool is_poorer(coverage scan, coverage other)
{
    return scan.area < LEAST_EXTENT * other.area || scan.wall_length < LEAST_EXTENT * other.wall_length ||
           scan.furniture < LEAST_FURNITURE * other.furniture;
}

/* The rows that are of the same room as a scan. */
typedef struct matches {
    kept_place *all;
    const kept_place *edited;      /* most recently, whose edits are therefore the room's */
    const kept_place *of_scene;    /* the one that scenes which name this room share */
    const kept_place *fullest;     /* of the scans */
    const kept_place *replaceable; /* the fullest of those that the scan is no poorer than */
} matches;

/* Free `all` afterwards. With a `name`, only a scan of that name is replaceable, or the very same scan. A row that
 * can't be read matches nothing, and so is never replaced. */
static bool find_matches(depot kept, const tac_room *scan, const char *name, matches *found, tac_error *error)
{
    *found = (matches){0};
    const kept_filter filter = {.kinds = KEPT_SCAN | KEPT_ROOM};
    if (!store_get_places(kept.saved, kept.owner, filter, &found->all, error))
        return false;
    float most = -1, most_replaceable = -1;
    for (const kept_place *row = found->all; row; row = row->next) {
        tac_room *other = scan_read_row(row, NULL);
        bool same = other && tac_room_is_same_place(scan, other);
        coverage has = same ? measure(other) : (coverage){0};
        bool named = !name || strcmp(name, row->name) == 0 ||
                     (same && strcmp(tac_room_get_info(scan)->asset, tac_room_get_info(other)->asset) == 0);
        tac_room_release(other);
        if (same && row->edited > (found->edited ? found->edited->edited : 0))
            found->edited = row;
        if (same && row->kind == KEPT_ROOM)
            found->of_scene = row;
        if (!same || row->kind != KEPT_SCAN)
            continue;
        float fullness = has.area + has.wall_length + (float)has.furniture;
        if (fullness > most) {
            most = fullness;
            found->fullest = row;
        }
        if (fullness > most_replaceable && !is_poorer(measure(scan), has) && named) {
            most_replaceable = fullness;
            found->replaceable = row;
        }
    }
    return true;
}

static void summarise(const tac_room *scan, jtext *text)
{
    const tac_room_info *info = tac_room_get_info(scan);
    jtext_float(jtext_key(text, "area"), info->area);
    jtext_float(jtext_key(text, "height"), info->height);
    jtext_open(jtext_key(text, "labels"), '{');
    for (tac_label label = TAC_LABEL_OTHER; label <= TAC_LABEL_PLANT; label++) {
        size_t count = 0;
        for (size_t i = 0; i < info->surface_count; i++)
            count += info->surfaces[i]->label == label;
        if (count > 0)
            jtext_uint(jtext_key(text, tac_label_name(label)), count);
    }
    jtext_close(text, '}');
}

/* Fills in the row's summary and content. */
static bool put_scan(depot kept, const tac_room *scan, kept_place *row, tac_error *error)
{
    tac_buffer content = {0};
    jtext summary = {0};
    summarise(scan, &summary);
    row->summary = jtext_finish(&summary, error);
    bool ok = row->summary && tac_room_write(scan, &content, error);
    row->content = content.data;
    ok = ok && store_put_place(kept.saved, kept.owner, row, NULL, error);
    row->summary = row->content = NULL;
    tac_buffer_free(&content);
    jtext_free(&summary);
    return ok;
}

static bool add_squared(depot kept, const tac_room *scan, const char *name, bool live, scan_outcome *outcome,
                        tac_error *error)
{
    matches same;
    char free_name[PLACE_NAME_SIZE];
    if (!depot_choose_name(kept, KEPT_SCAN, name, true, free_name, error) ||
        !find_matches(kept, scan, live ? NULL : name, &same, error))
        return false;
    const kept_place *old = same.replaceable;
    const kept_place *fuller = live && !old ? same.fullest : NULL;
    kept_place row = {.id = old ? old->id : 0, .kind = KEPT_SCAN, .name = old ? old->name : free_name};
    row.edits = same.edited ? same.edited->edits : NULL;
    bool ok = fuller || put_scan(kept, scan, &row, error);
    *outcome = (scan_outcome){fuller ? fuller->id : row.id, .replaced = old != NULL, .dropped = fuller != NULL};
    store_free_places(same.all);
    return ok;
}

bool scans_add(depot kept, const tac_room *scan, const char *name, bool live, scan_outcome *outcome, tac_error *error)
{
    tac_room *squared = scan_square_up(scan, error);
    bool ok = squared && add_squared(kept, squared, name, live, outcome, error);
    tac_room_release(squared);
    return ok;
}

bool scans_attach_edits(keeper *self, place *made, tac_error *error)
{
    matches same;
    if (!find_matches(self->kept, made->room, NULL, &same, error))
        return false;
    if (strcmp(made->id, PLACE_SCENE) == 0) {
        kept_place row = {.id = same.of_scene ? same.of_scene->id : 0, .kind = KEPT_ROOM, .name = made->name};
        if (!same.of_scene && !put_scan(self->kept, made->room, &row, error))
            keeper_warn_of_edits(self, error);
        made->row = row.id;
    }
    bool ok = !same.edited || place_set_environment(made, same.edited->edits, error);
    store_free_places(same.all);
    return ok;
}

place *scans_make_place(keeper *self, const kept_place *row, const tac_room *scan, const tac_vec3 *visitor,
                        tac_error *error)
{
    char id[PLACE_ID_SIZE];
    place *made = place_create(place_write_id(PLACE_SCAN, row->id, id), row->name, error);
    if (!made)
        return NULL;
    made->row = row->id;
    place_set_scan(made, self->scene, scan, visitor);
    if (place_set_environment(made, row->edits, error) && scans_attach_edits(self, made, error))
        return made;
    place_destroy(made);
    return NULL;
}

place *scans_prepare(keeper *self, int64_t row, tac_error *error)
{
    kept_place *found = store_get_place(self->kept.saved, self->kept.owner, KEPT_SCAN, row, error);
    tac_room *scan = found ? scan_read_row(found, error) : NULL;
    place *made = scan ? scans_make_place(self, found, scan, NULL, error) : NULL;
    tac_room_release(scan);
    store_free_places(found);
    return made;
}
