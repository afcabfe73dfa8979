/* Pads: balls on a player that are on or near a character's skin, for one tick. Solid ones can't go through it. */
#ifndef TAC_WORLD_PADS_H
#define TAC_WORLD_PADS_H

#include "character/cast.h"

enum {
    MAX_PADS = 512,
    MAX_PAD_GROUPS = 64,
};

typedef struct pad {
    character *owner;
    physics_body body; /* that it is on; none for a head */
    tac_vec3 centre;   /* in that body's frame */
    float radius;
    contact made;     /* its point and normal are in the touched segment's frame */
    int group, place; /* among the engine's touches; the group is -1 if it isn't solid */
    bool *touching;   /* set if it bears a force */
} pad;

typedef struct pads {
    pad all[MAX_PADS];
    size_t count;
    physics_touch groups[MAX_PAD_GROUPS];
    tac_vec3 passed[MAX_PAD_GROUPS], whole[MAX_PAD_GROUPS];
    size_t group_count;
} pads;

/* What the pads of one body have in common. */
typedef struct pad_source {
    character *owner;
    uint32_t toucher;
    physics_body body;
    tac_pose pose;
    bool *touching;
    float most;  /* of its force that may move the character; zero makes it not solid */
    float cling; /* see physics_touch */
} pad_source;

/* `centre` and `hit` are in the world. */
void pads_add(pads *set, const pad_source *source, tac_vec3 centre, float radius, const tac_skin_hit *hit, int finger,
              float depth);

/* After each of the engine's steps. */
void pads_note_step(pads *set, const physics *engine, float dt);

/* Adds those that ended the tick in range to their characters' contacts, and empties the set. */
void pads_report(pads *set, physics *engine);

/* Its place in the list, or -1 if that is full. */
int contacts_add_toucher(contact_list *list, toucher who);
void contacts_add(contact_list *list, contact made);

#endif
