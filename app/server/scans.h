/* The scans in the store. All but the first are for the keeper's worker. */
#ifndef APP_SERVER_SCANS_H
#define APP_SERVER_SCANS_H

#include "server/keeper_parts.h"

/* A copy whose middle is at the origin, and whose longest wall faces +Z. NULL on failure. */
tac_room *scan_square_up(const tac_room *scan, tac_error *error);

/* NULL on failure. For any worker. */
tac_room *scan_read_row(const kept_place *row, tac_error *error);

/* These give NULL on failure. The second shows `scan` in place of the row's own; `visitor` is as for place_set_scan. */
place *scans_prepare(keeper *self, int64_t row, tac_error *error);
place *scans_make_place(keeper *self, const kept_place *row, const tac_room *scan, const tac_vec3 *visitor,
                        tac_error *error);

/* Gives a place the newest edits to the real room that it shows, in whichever scan of that they were made. The scene
 * gets a row for its own too. */
bool scans_attach_edits(keeper *self, place *made, tac_error *error);

typedef struct scan_outcome {
    int64_t row;
    bool replaced; /* an earlier scan of the same room, whose name it has */
    bool dropped;  /* it is live, and shows less than the saved one, which is its row */
} scan_outcome;

/* Saves it, squared up. It never replaces a fuller scan, and unless it is `live`, only itself or one of its name. */
bool scans_add(depot kept, const tac_room *scan, const char *name, bool live, scan_outcome *outcome, tac_error *error);

#endif
