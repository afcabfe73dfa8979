/* From points to presses: one toucher's contacts as patches of skin, and opposed patches as a grip. */
#ifndef TAC_TOUCH_PATCHES_H
#define TAC_TOUCH_PATCHES_H

#include "touch/contact.h"

typedef struct skin_patch {
    tac_bone bone;
    tac_region region;       /* the one that bears most of it */
    tac_vec3 centre, normal; /* weighted by firmness */
    float radius, area;
    float depth;    /* the deepest */
    float gap;      /* the least */
    float force;    /* summed */
    float firmness; /* likewise */
} skin_patch;

typedef struct patch_list {
    skin_patch items[MAX_CONTACTS];
    size_t count;
} patch_list;

typedef struct skin_grip {
    bool closed;
    tac_vec3 centre; /* between the patches */
    float most;      /* the force that it can tow with */
} skin_grip;

/* In newtons. A fingertip that gives way is still felt, by how deep it is. */
float contact_force(const contact *point);

/* Its force, and a little for being near, so that a touch with no force still has a place. */
float contact_firmness(const contact *point);

/* The firmest comes first. */
void patches_find(const contact_list *contacts, uint32_t source, patch_list *found);

/* `closed` says whether there was one in the last tick. */
skin_grip patches_grip(const patch_list *patches, bool closed);

#endif
