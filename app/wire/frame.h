/* A world's present state as a frame, which docs/formats.md describes. */
#ifndef APP_WIRE_FRAME_H
#define APP_WIRE_FRAME_H

#include "tactus/event.h"
#include "wire/packed/roster.h"

typedef struct frame_extras {
    bool joints; /* each hand's */
    bool environment;
    const jtext *before, *after; /* events that have been gathered in texts of their own; either may be NULL */
} frame_extras;

/* Appends a whole frame, with the events of the last advance. */
void frame_write(jtext *text, const tac_world *world, const frame_extras *extras);

/* A frame for a socket, with the hands' joints, but no events: each client has its own. `text` may be a tape's. */
void frame_write_state(jtext *text, const tac_world *world);

/* The same onto a tape, where the roster spares it the bodies at rest. */
void frame_record_state(jtext *text, const tac_world *world, roster *bodies);

void frame_write_event(jtext *text, const tac_event *event);

#endif
