/* All that a character's sense of touch is given in one tick. */
#ifndef TAC_TOUCH_SCENE_H
#define TAC_TOUCH_SCENE_H

#include "base/events.h"
#include "rig/skin/skin.h"
#include "touch/contact.h"

/* The character who feels, and where their events go. */
typedef struct feeler {
    tac_character id;
    const char *name;
    event_queue *events;
} feeler;

typedef struct player_face {
    tac_player player;
    tac_vec3 place;
} player_face;

typedef struct touch_scene {
    feeler self;
    const contact_list *contacts;
    const skin *field;
    const tac_pose *joints, *joints_before; /* BONES of each: now, and a tick ago */
    tac_pose eyes;
    const player_face *faces;
    size_t face_count;
    tac_region_set declined;
    float dt;
} touch_scene;

/* The velocity of a point that moves with a bone. */
tac_vec3 scene_skin_velocity(const touch_scene *scene, tac_bone bone, tac_vec3 point);

/* NULL if that player has no tracked head, or the handle is null. */
const tac_vec3 *scene_face_of(const touch_scene *scene, tac_player player);

tac_event *feeler_add_event(feeler self, tac_event_type type);

#endif
