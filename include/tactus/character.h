/* Characters: avatars with mass, who give way, keep their balance, and whose skin can be found in any pose.
 *
 *     tac_character kai = tac_character_create(world, &TAC_DEF(tac_character_def, .name = "kai"), &error);
 *     tac_world_advance(world, seconds);
 *     tac_character_get_joint(world, kai, TAC_BONE_HEAD, &head);
 *
 * The commands in command.h push them, send them somewhere, play clips, change their faces and correct their skins.
 */
#ifndef TACTUS_CHARACTER_H
#define TACTUS_CHARACTER_H

#include "tactus/gesture.h"
#include "tactus/touch.h"

#define TAC_MAX_CHARACTERS 32
#define TAC_MAX_SAVED_POSES 16

/* A character's postures, which are the rungs of a ladder from standing to lying. */
typedef enum tac_rung {
    TAC_RUNG_STANDING,
    TAC_RUNG_HALF_KNEELING,
    TAC_RUNG_KNEELING,
    TAC_RUNG_HANDS_AND_KNEES,
    TAC_RUNG_PRONE,
    TAC_RUNG_ON_HEELS,
    TAC_RUNG_ON_ARMS,
    TAC_RUNG_ON_ELBOWS,
    TAC_RUNG_SUPINE,
    TAC_RUNG_SITTING,
} tac_rung;

/* How the head, or a part of an arm or a leg, is turned on the part that it hangs from. */
typedef struct tac_limb_turn {
    uint32_t struct_size;
    tac_bone bone;
    tac_quat rotation;
} tac_limb_turn;

typedef struct tac_named_pose {
    uint32_t struct_size;
    const char *name;
    const tac_limb_turn *limbs;
    size_t limb_count;
} tac_named_pose;

typedef struct tac_character_def {
    uint32_t struct_size;
    const char *name;         /* required, and unique among the world's characters */
    const tac_avatar *avatar; /* the built-in one */
    tac_pose pose;            /* of the floor under them. Unturned they face -Z. All zeros finds free floor */
    float mass;               /* from the avatar's size */
    const tac_clip *clip;     /* played in a loop */
    const tac_boundaries *boundaries;

    /* How they start. As with a body's parts, a count of zero means one if the pointer is set. */
    tac_rung posture;
    bool hold_mode;
    const tac_limb_turn *limbs;
    size_t limb_count;
    const tac_named_pose *poses; /* for the action "strike_pose" */
    size_t pose_count;
    const char *seat; /* what they sit on, as for "sit_on", near `pose`; with the posture supine, they lie on it */
} tac_character_def;

typedef enum tac_mode {
    TAC_MODE_STANDING, /* also while they turn, or step to keep their balance */
    TAC_MODE_WALKING,
    TAC_MODE_FLOOR, /* in a posture, or on the way to one */
    TAC_MODE_LYING,
    TAC_MODE_CARRIED,
    TAC_MODE_FALLING,
    TAC_MODE_DOWN, /* as they landed */
    TAC_MODE_GETTING_UP,
    TAC_MODE_SEATED, /* on furniture, also on the way between sitting and lying */
} tac_mode;

/* The lower-case names that frames use. */
TAC_API const char *tac_mode_name(tac_mode mode);
TAC_API const char *tac_rung_name(tac_rung rung);

typedef struct tac_character_state {
    uint32_t struct_size;
    tac_mode mode;
    float mass;
    tac_pose eyes; /* between them, turned as the head is */
    bool playing;  /* a clip */
    bool moving;
    bool speaking; /* from a TAC_COMMAND_SPEAK to its end, and whenever a viseme shows */
    bool stasis;
    tac_rung posture; /* the last one that they reached, while on the floor, lying or getting up */
    bool hold_mode;
    tac_vec3 centre, velocity;   /* of their mass */
    float joint_gap;             /* the widest between their segments. The joints that they show have none */
    char surface[TAC_NAME_SIZE]; /* the id or the body's name of what they are seated or lying on; else empty */
    char action[TAC_NAME_SIZE];  /* the walk, turn, seat or posture that is under way, as "act" names it; else empty */
    char target[TAC_NAME_SIZE];  /* that action's, if it is a name */
    uint32_t gestures;           /* a TAC_GESTURE_BIT for each that they are making or holding */
    char animation[TAC_NAME_SIZE]; /* the name of the one that plays; else empty */
    float valence, energy;         /* their mood, as far as it has eased */
} tac_character_state;

/* How someone on their feet keeps their balance. Points are on the ground. */
typedef struct tac_balance {
    uint32_t struct_size;
    tac_vec3 capture;     /* where the pressure would have to be to stop them */
    tac_vec3 pressure;    /* where they have chosen it to be */
    bool planted[2];      /* by tac_side */
    tac_vec3 soles[2][4]; /* each one's corners; for a foot that isn't planted, where it will land */
    float upright_torque; /* N m, which keeps their pelvis upright and which no real body has */
} tac_balance;

/* Returns the null handle on failure. */
TAC_API tac_character tac_character_create(tac_world *world, const tac_character_def *def, tac_error *error);

/* False for a stale handle. */
TAC_API bool tac_character_destroy(tac_world *world, tac_character character);

/* The null handle if no character has this name. */
TAC_API tac_character tac_character_find(const tac_world *world, const char *name);

/* Steps through the characters in a fixed order: start from the null handle, and stop when it comes back. */
TAC_API tac_character tac_character_next(const tac_world *world, tac_character after);

/* The definition, with the present avatar and its edits. Valid until the next advance; NULL for a stale handle. */
TAC_API const tac_character_def *tac_character_get_def(const tac_world *world, tac_character character);

/* A definition that would start them as they are now: in their place, posture and seat, with their saved poses. It
 * outlives them and the world, until it is destroyed. NULL on failure. */
TAC_API tac_character_def *tac_character_describe(const tac_world *world, tac_character character, tac_error *error);
TAC_API void tac_character_def_destroy(tac_character_def *def);

TAC_API bool tac_character_get_state(const tac_world *world, tac_character character, tac_character_state *state);

/* False unless they are balancing on their feet. */
TAC_API bool tac_character_get_balance(const tac_world *world, tac_character character, tac_balance *balance);

/* The name of one of their saved poses, oldest first. Valid until the next advance; NULL past the last. */
TAC_API const char *tac_character_get_pose_name(const tac_world *world, tac_character character, size_t index);

/* In world space. False if their avatar lacks the bone. */
TAC_API bool tac_character_get_joint(const tac_world *world, tac_character character, tac_bone bone, tac_pose *pose);

/* From 0 to 1, for a renderer to give the avatar's expression of that name. */
TAC_API float tac_character_get_expression(const tac_world *world, tac_character character, tac_expression expression);

/* Finds their skin, as they are posed now. */
TAC_API bool tac_character_probe(const tac_world *world, tac_character character, tac_vec3 point, tac_skin_hit *hit);

/* The same for many points, at about half the cost for each. Only the first hit needs TAC_DEF. */
TAC_API bool tac_character_probe_many(const tac_world *world, tac_character character, const tac_vec3 *points,
                                      size_t count, tac_skin_hit *hits);

/* The view of a player who embodies a character. It follows their eyes and their body's heading, and stays level. */
typedef struct tac_embodiment {
    uint32_t struct_size;
    tac_character character;
    tac_vec3 eyes;
    tac_quat turn; /* the view's rotation is this times the head's in the tracking space */
} tac_embodiment;

/* False unless TAC_COMMAND_EMBODY has given them a character. */
TAC_API bool tac_player_get_embodiment(const tac_world *world, tac_player player, tac_embodiment *embodiment);

#endif
