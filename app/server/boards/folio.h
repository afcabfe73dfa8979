/* Reads and writes one room's drawings on a worker, in the order in which they are asked for.
 *
 *     folio_ask(kept, &(folio_job){.place = row});
 *     while (folio_collect(kept, &job))    after each tick
 */
#ifndef APP_SERVER_BOARDS_FOLIO_H
#define APP_SERVER_BOARDS_FOLIO_H

#include "server/boards/easel.h"
#include "server/boards/ink.h"
#include "server/worker.h"
#include "store/store.h"

/* All that is kept for one place. */
typedef struct drawing {
    ink drawn;
    easel_spot spot;
} drawing;

typedef struct folio_job {
    struct folio_job *next;
    bool writes;
    int64_t place;
    uint64_t revision; /* the asker's own */
    drawing content;   /* its ink goes with the job */
    tac_error error;   /* its code is TAC_OK if it worked */
} folio_job;

typedef struct folio folio;

/* Keeps its pointers. */
folio *folio_create(store *saved, const char *room, worker *runner, tac_error *error);

/* Writes what is waiting. */
void folio_destroy(folio *self);

/* Neither waits. The first is false if memory ran out, and the second if no job is done. */
bool folio_ask(folio *self, const folio_job *job);
bool folio_collect(folio *self, folio_job *job);

#endif
