/* A world's bodies, static ones included. */
#ifndef TAC_PROPS_PROPS_H
#define TAC_PROPS_PROPS_H

#include "base/events.h"
#include "base/fields.h"
#include "base/slots.h"
#include "props/coupling.h"
#include "props/sets.h"

/* What a saved world keeps of a prop, beside its definition. */
typedef struct prop_state {
    tac_body id;
    physics_body body;
    physics_motion motion; /* at the end of the last tick */
    float contact_scale;   /* see contacts.c */
    uint32_t ignored_layers;
    coupling seat;      /* to the carrier of the socket that it is in */
    uint32_t socket;    /* which of the carrier's */
    bool handled;       /* it has been held or socketed, so no socket starts with it any more */
    uint32_t senders;   /* see player/company.c */
    float slow_seconds; /* likewise */
    bool stray;         /* likewise */
} prop_state;

extern const field prop_fields[];
extern const field motion_fields[];

typedef struct prop {
    prop_state state;
    tac_body_def *def;
    physics_mass mass;
    uint32_t holders;     /* counted by hold/ */
    bool claimed;         /* by an interactor */
    uint32_t joint_count; /* counted by joints.c, at either end */

    /* Scratch for contacts.c, within one tick. */
    float load;
    tac_vec3 load_normal;
    bool rolling;
} prop;

/* No tick looks at every prop. It goes through one of these instead. */
typedef enum prop_group {
    PROPS_CARRIERS, /* with sockets */
    PROPS_MARKERS,
    PROPS_FIXED, /* without a mass */
    PROPS_SOCKETED,
    PROPS_CARRIED, /* held, claimed or socketed */
    PROPS_STRAY,
    PROPS_RESTLESS, /* changed since player/company.c last found them at rest, and took them out */
    PROPS_CHANGING, /* since the last advance */
    PROPS_CHANGED,  /* those, and the ones that changed between that advance and the one before */
    PROP_GROUPS,
} prop_group;

typedef struct props {
    physics *engine;
    event_queue *events;
    slots all;
    ARRAY(prop *) loaded; /* those whose contact_scale may not be 1 */
    ARRAY(prop *) rolling;
    index_set groups[PROP_GROUPS];
} props;

#define FOR_EACH_PROP(item, owner) FOR_EACH_SLOT(prop, item, &(owner)->all)

/* In the same order. The group may change on the way. */
#define FOR_EACH_PROP_IN(item, owner, group)                                                                           \
    for (prop * (item) = props_first_in((owner), (group), 0); (item);                                                  \
         (item) = props_first_in((owner), (group), (item)->state.id.index + 1))

/* NULL if the group has none at or after that index. */
static inline prop *props_first_in(const props *scenery, prop_group group, size_t from)
{
    size_t index = index_set_first_from(&scenery->groups[group], from);
    return index < TAC_MAX_BODIES ? scenery->all.all.items[index].item : NULL;
}

static inline bool is_socketed(const prop *item)
{
    return item->state.seat.load != 0;
}

static inline bool is_carried(const prop *item)
{
    return item->holders > 0 || item->claimed || is_socketed(item);
}

/* `saved` is NULL but when a world is restored. */
prop *props_add(props *scenery, const tac_body_def *def, const prop_state *saved, tac_error *error);
void props_remove(props *scenery, prop *item);

/* Frees the props, but leaves their bodies to the engine's end. */
void props_free(props *scenery);

/* These give NULL if there is none. */
prop *props_get(const props *scenery, tac_body id);
prop *props_of_body(const props *scenery, physics_body body);

/* Puts a prop in its groups, after a change to its holders, claim, seat or senders. */
void props_regroup(props *scenery, prop *item);

/* At the end of an advance. */
void props_publish_changes(props *scenery);

/* Takes the motions of those that were awake from the engine. One that isn't finite is put back where it last was, with
 * an event. */
void props_sense(props *scenery);

/* Moves or speeds up a prop between steps. */
void props_set_motion(props *scenery, prop *item, physics_motion motion);

/* Chooses the layers that a prop collides with. */
void props_set_mask(props *scenery, prop *item, uint32_t mask);

/* Its centre of mass in the world, as of its state's motion. */
tac_vec3 prop_centre(const prop *item);

/* How far the prop's shape reaches from a point along a unit direction, both in its own frame. */
float prop_extent(const prop *item, tac_vec3 from, tac_vec3 along);

/* Whether nothing but these two bodies, which may be none, is between an eye and a point. */
bool props_in_sight(const props *scenery, tac_vec3 eye, tac_vec3 point, physics_body seen, physics_body also_clear);

/* These name a prop, which may be NULL, as an event's body or its other. They return the event. */
tac_event *event_about(tac_event *event, const prop *item);
tac_event *event_with(tac_event *event, const prop *other);

#endif
