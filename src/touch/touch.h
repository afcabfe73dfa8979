/* One touch: a part of one toucher on the skin, from when it lands until it has been gone for a while. */
#ifndef TAC_TOUCH_TOUCH_H
#define TAC_TOUCH_TOUCH_H

#include "touch/identity.h"
#include "touch/patches.h"
#include "touch/travel.h"

/* What is said of a touch. A change in it is an event. */
typedef struct touch_summary {
    tac_region region;
    tac_manner manner;
    tac_strength strength;
} touch_summary;

typedef struct skin_touch {
    identity who; /* nobody in a free slot */
    char name[TAC_NAME_SIZE];
    touch_summary now;
    double seconds; /* since it began, which may be days */
    float missing;  /* since it last had a contact */

    /* Of the strongest patch, with hysteresis. */
    tac_bone bone;
    tac_vec3 centre, normal; /* in that bone's frame, smoothed */
    float radius;
    float region_doubt; /* for how long another region has borne more */

    float force, fingertips[5], palm; /* smoothed */
    float arrival;                    /* the speed that it landed at */
    bool grabbed;                     /* by a hand's grab */
    bool pinched;                     /* by opposed patches */
    float towing;                     /* the force that those can tow with */
    bool hugging;
    bool declined;

    tac_pose held;    /* the toucher, in the bone's frame */
    tac_vec3 spot;    /* the part of the toucher that touches, in its own frame */
    tac_quat to_path; /* from the bone's frame to the path's, which is that of the first bone touched */
    touch_path path;

    touch_summary told; /* in the last sentence */
    bool untold;        /* there has been none */
    bool told_held;
} skin_touch;

extern const field touch_fields[];

static inline bool summary_equal(touch_summary a, touch_summary b)
{
    return a.region == b.region && a.manner == b.manner && a.strength == b.strength;
}

/* Whether the patches are on the skin. Being near it keeps a touch going, but doesn't begin one. */
bool touch_lands(const patch_list *patches);

/* `source` is the toucher's place in the contact list, and there is at least one patch. */
void touch_begin(skin_touch *self, const touch_scene *scene, uint32_t source, const patch_list *patches, float arrival);
void touch_follow(skin_touch *self, const touch_scene *scene, uint32_t source, const patch_list *patches);

/* For a tick without a contact. False once the touch is over. */
bool touch_miss(skin_touch *self, float dt);

/* Whether its strength is that of the blow that it landed with. */
bool touch_is_blow(const skin_touch *self);

static inline bool touch_is_live(const skin_touch *self)
{
    return self->who.generation != 0;
}

void touch_add_event(const skin_touch *self, const touch_scene *scene, tac_event_type type);

tac_touch touch_describe(const skin_touch *self, const tac_pose joints[BONES]);

#endif
