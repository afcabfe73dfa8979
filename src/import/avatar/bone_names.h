/* What a joint's name says of it, in the ways that modelling and capture programs name them. */
#ifndef TAC_IMPORT_AVATAR_BONE_NAMES_H
#define TAC_IMPORT_AVATAR_BONE_NAMES_H

#include "tactus/skeleton.h"

/* Some words mean different bones in different rigs, so which bone has a role depends on what else is there. */
typedef enum bone_role {
    ROLE_NONE,
    ROLE_ROOT,
    ROLE_HIPS, /* with a side, the thigh or a link to it */
    ROLE_SPINE,
    ROLE_NECK,
    ROLE_HEAD,
    ROLE_JAW,
    ROLE_EYE, /* from here on, they need a side */
    ROLE_THIGH,
    ROLE_LEG, /* the shin, or the thigh */
    ROLE_SHIN,
    ROLE_KNEE,
    ROLE_ANKLE,
    ROLE_FOOT, /* below an ankle, the toes */
    ROLE_TOES,
    ROLE_CLAVICLE,
    ROLE_SHOULDER, /* the clavicle, or the upper arm */
    ROLE_UPPER_ARM,
    ROLE_FOREARM,
    ROLE_ELBOW,
    ROLE_WRIST,
    ROLE_HAND,
    ROLE_THUMB,
    ROLE_INDEX,
    ROLE_MIDDLE,
    ROLE_RING,
    ROLE_LITTLE,
    ROLE_FINGER_5, /* shows that the fingers are numbered from 1, so each has the role of the next */
    ROLES
} bone_role;

typedef struct bone_name {
    bone_role role;
    tac_side side;
    int prefixes;   /* words before the role's that mean nothing here */
    bool is_zero;   /* its number is 0 */
    bool is_rigify; /* marked as one of those that deform the mesh, in a rig that has others of the same name */
} bone_name;

/* NULL has no role. */
bone_name bone_name_read(const char *name);

/* Whether a name holds any of these, which are in lower case and end with NULL. A Latin one must start a word. */
bool name_mentions(const char *name, const char *const *words);

#endif
