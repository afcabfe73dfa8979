/* The usual scene: one full-body player on a recording, one character being touched, and 20 props.
 *
 *     track played = track_load(path);
 *     usual scene = usual_create(&(usual_def){&played, .props = 20, .characters = 1});
 *     for (;;) {
 *         usual_give_input(&scene);
 *         tac_world_tick(scene.world);
 *     }
 *
 * No recording was made with a character there. So the head and the left hand are the recording's, and the right hand
 * strokes the character's arm all the time.
 */
#ifndef BENCH_SUPPORT_USUAL_H
#define BENCH_SUPPORT_USUAL_H

#include "support/track.h"
#include "tactus/character.h"
#include "tactus/event.h"
#include "tactus/world.h"

typedef struct usual_def {
    const track *played;  /* borrowed */
    int props;            /* the first 20 lie on a table by the left hand, and the rest on the floor all round */
    int characters;       /* all but the first stand in a ring, 2 m from the player */
    bool unscripted;      /* the right hand is the recording's too, and touches the character only as it happens to */
    const tac_room *room; /* in place of an endless floor; may be NULL */
} usual_def;

typedef struct usual {
    usual_def def;
    tac_world *world;
    tac_player player;       /* "ada" */
    tac_character character; /* "kai" */
    tac_vec3 stroke[2];      /* the right hand goes between these */
} usual;

/* It has run until the props are at rest and the stroking has begun. */
usual usual_create(const usual_def *def);

/* The input for any tick, which doesn't depend on what has happened since the scene was made. */
track_sample usual_sample(const usual *scene, uint64_t tick);

/* Sets it for the next tick. */
void usual_give_input(const usual *scene);

bool usual_is_touched(const usual *scene);

/* Among those of the last tick. */
bool usual_has_event(const usual *scene, tac_event_type type);

#endif
