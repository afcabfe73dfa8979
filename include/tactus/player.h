/* Players: a tracked head and two hands go in, and hands that have mass come out.
 *
 *     tac_player ada = tac_player_create(world, &TAC_DEF(tac_player_def, .name = "ada"), &error);
 *
 *     tac_hand_input right = TAC_DEF(tac_hand_input, .pose = grip_pose, .grip = squeeze);
 *     tac_player_set_input(world, ada, &TAC_DEF(tac_input, .head = head_pose, .hands[TAC_RIGHT] = &right));
 *     tac_world_advance(world, seconds);
 *     draw_hand(tac_hand_get_pose(world, ada, TAC_RIGHT));
 *
 * A hand's frame is OpenXR's grip pose: the left palm faces +X, the right palm -X, and +Y points to the wrist.
 */
#ifndef TACTUS_PLAYER_H
#define TACTUS_PLAYER_H

#include "tactus/body.h"
#include "tactus/consent.h"
#include "tactus/skeleton.h"

#define TAC_MAX_PLAYERS 32

/* In WebXR's order: the wrist, four for the thumb, then five for each finger from index to little. */
#define TAC_HAND_JOINTS 25

/* One for each tac_bone. */
#define TAC_BODY_JOINTS 55

typedef enum tac_rig {
    TAC_RIG_HANDS,
    TAC_RIG_FULL, /* a whole body; see rig.h */
} tac_rig;

/* Each has a default that a definition leaves as zero, and that a tune command therefore doesn't change. */
typedef enum tac_switch {
    TAC_SWITCH_DEFAULT, /* off */
    TAC_SWITCH_ON,
    TAC_SWITCH_OFF,
} tac_switch;

typedef enum tac_walking {
    TAC_WALKING_DEFAULT, /* head */
    TAC_WALKING_HEAD,    /* the left stick walks, and forward is where the head faces */
    TAC_WALKING_HAND,    /* or where that hand aims */
    TAC_WALKING_OFF,
} tac_walking;

typedef enum tac_turning {
    TAC_TURNING_DEFAULT, /* off */
    TAC_TURNING_SNAP,    /* by the right stick */
    TAC_TURNING_SMOOTH,
    TAC_TURNING_OFF,
} tac_turning;

/* How a player's hands, body and locomotion behave. Each comment gives the default. */
typedef struct tac_tuning {
    uint32_t struct_size;
    float hand_mass;           /* 0.4 kg */
    float hand_force;          /* 90 N, in any direction */
    float hand_torque;         /* 20 N m */
    float hand_spin;           /* 120 rad/s */
    float hand_stiffness;      /* 20,000 N/m */
    float hand_damping;        /* 400 N s/m */
    float hand_turn_stiffness; /* 1,000 N m/rad */
    float hand_turn_damping;   /* 40 N m s/rad */
    float hand_inertia_scale;  /* 30 times a solid hand's */
    float ghost_distance;      /* 0.1 m of lag shows the ghost */
    float snap_distance;       /* an empty hand that is 0.2 m from its target... */
    float snap_seconds;        /* ...for 1 s snaps there, */
    float snap_far_distance;   /* and one that is 2 m away snaps at once */
    float return_speed;        /* 2 m/s toward the tracked pose, when tracking comes back */
    float return_spin;         /* 8 rad/s */
    float grip_on;             /* the grip closes at 0.6 */
    float grip_off;            /* and opens below 0.4 */
    float palm_offset;         /* the palm point is 0.045 m off the hand's centre */
    float grab_palm_reach;     /* a grip reaches 0.16 m from the palm point, */
    float grab_centre_reach;   /* else 0.12 m from the centre */
    float break_distance;      /* a grip breaks when the hand trails by 0.4 m... */
    float break_seconds;       /* ...for 0.25 s without gaining, */
    float break_far_distance;  /* or by 2 m at once */
    float weld_gap;            /* it also breaks when the weld is 0.25 m open for break_seconds, */
    float weld_gap_shared;     /* 0.4 m with more than one hand, */
    float weld_gap_far;        /* or 0.8 m at once */
    float seat_seconds;        /* 0.15 s to draw a prop onto a grab point */
    float slide_friction;      /* 4 N along a grab line */
    float throw_speed;         /* a prop let go at 1.5 m/s or more is thrown, */
    float throw_seconds;       /* at the best speed that it had in the last 0.07 s */
    float pinch_on;            /* a bare hand grips when thumb and index tips are 0.02 m apart, */
    float pinch_off;           /* and lets go at 0.04 m */
    float fist_speed;          /* a fist that closes above 1.2 m/s grips nothing */
    float aim_range;           /* an interactor reaches 5 m, */
    float aim_radius;          /* and forgives a miss by 0.2 m */
    float aim_hysteresis;      /* a new target must score 0.15 more */
    float hold_force;          /* 400 N, at a distance */
    float hold_torque;         /* 60 N m */
    float hold_frequency;      /* 6 Hz */
    float pull_speed;          /* 4 m/s toward the hand */
    float occluded_seconds;    /* a prop that is out of sight for 0.5 s is released, */
    float unstable_distance;   /* and so is one that stays 0.5 m from where it should be... */
    float unstable_seconds;    /* ...for 1 s */

    float chest_force;     /* 2,400 N */
    float upper_arm_force; /* 360 N */
    float forearm_force;   /* 180 N */
    tac_walking walking;
    float walk_speed; /* 1.5 m/s */
    tac_turning turning;
    float snap_angle;       /* an eighth of a turn */
    float turn_speed;       /* 2 rad/s */
    tac_switch teleporting; /* by the right stick, pushed forward and let go */
    float teleport_range;   /* 8 m */
    tac_switch world_grab;  /* a grip that closes on nothing moves the player */
    float vignette;         /* 0.6 of the view's edge, at walking speed */
    tac_switch menu;        /* see panel.h */
    tac_switch side_panel;  /* likewise */
} tac_tuning;

typedef struct tac_player_def {
    uint32_t struct_size;
    const char *name; /* required, and unique among the world's players */
    tac_rig rig;
    tac_pose pose;                       /* where the tracking space starts in the world */
    float eye_height;                    /* zero if not known */
    float arm_length;                    /* shoulder to wrist; zero if not known */
    float shoulder_width, shoulder_drop; /* see tac_profile */
    float hip_height, shin_length;
    const tac_avatar *avatar; /* that the full rig wears; by default none */
    const tac_tuning *tuning;
    const tac_hold_rules *hold;
    bool head_aims;            /* the head's interactor keeps a target between commands, as the hands' do */
    const tac_socket *sockets; /* worn: their poses are from the eyes, level and facing as the body does */
    size_t socket_count;
    const tac_consent *consent;
} tac_player_def;

typedef enum tac_button {
    TAC_BUTTON_PRIMARY = 1,   /* A or X */
    TAC_BUTTON_SECONDARY = 2, /* B or Y */
    TAC_BUTTON_STICK = 4,
    TAC_BUTTON_MENU = 8,
} tac_button;

/* Poses are in the player's tracking space. One that isn't finite, or whose rotation is zero, is not tracked. */
typedef struct tac_hand_input {
    uint32_t struct_size;
    tac_pose pose;          /* while this is not tracked, the rest is ignored */
    tac_pose aim;           /* points along its -Z; by default a fixed offset from the grip */
    float grip;             /* 0 to 1 */
    float trigger;          /* 0 to 1 */
    float stick[2];         /* right and forward, -1 to 1 */
    uint32_t buttons;       /* tac_button bits */
    const tac_pose *joints; /* TAC_HAND_JOINTS of them for a bare hand, NULL for a controller */
} tac_hand_input;

typedef struct tac_input {
    uint32_t struct_size;
    tac_pose head;
    const tac_hand_input *hands[2]; /* by tac_side; NULL is not tracked */
    /* NULL, or TAC_BODY_JOINTS poses by tac_bone, from body tracking. Those that are tracked replace the estimate's.
     * The head's, the hands' and the fingers' are ignored. */
    const tac_pose *joints;
} tac_input;

/* Poses are in world space, unless a comment says otherwise. */
typedef struct tac_player_state {
    uint32_t struct_size;
    tac_pose origin; /* of the tracking space */
    bool has_head;   /* false until the head has been tracked */
    tac_pose head;
} tac_player_state;

typedef struct tac_hand_state {
    uint32_t struct_size;
    tac_pose pose;   /* simulated */
    tac_pose target; /* tracked; while tracking is lost, the place that the hand keeps */
    tac_vec3 velocity;
    tac_vec3 spin;
    tac_vec3 force;   /* what the hand exerted in the last tick */
    tac_body holding; /* in its grip, or at a distance */
    bool tracked;
    bool bare;                        /* its joints are tracked */
    bool gripping;                    /* the grip is closed, on something or not */
    bool touching;                    /* the hand, or what it holds, is against something */
    bool ghost;                       /* it lags so far that the target should be drawn too */
    tac_pose joints[TAC_HAND_JOINTS]; /* in the hand's frame, with WebXR's joint axes */
    tac_character holding_character;  /* whom it has hold of, if anyone */
    tac_bone holding_bone;            /* and by what, as in the grab's event */
    tac_player holding_player;        /* or which player, likewise by holding_bone */
    tac_player held_by;               /* who has hold of this hand or its arm, if anyone */
} tac_hand_state;

/* Returns the null handle on failure. */
TAC_API tac_player tac_player_create(tac_world *world, const tac_player_def *def, tac_error *error);

/* The player's hands release what they hold first. False for a stale handle. */
TAC_API bool tac_player_destroy(tac_world *world, tac_player player);

/* The null handle if no player has this name. */
TAC_API tac_player tac_player_find(const tac_world *world, const char *name);

/* Steps through the players in a fixed order: start from the null handle, and stop when it comes back. */
TAC_API tac_player tac_player_next(const tac_world *world, tac_player after);

/* The definition with its defaults and current tuning. Valid until the next advance; NULL for a stale handle. */
TAC_API const tac_player_def *tac_player_get_def(const tac_world *world, tac_player player);

/* Says where the player will be at the end of the next advance. It holds until it is set again. */
TAC_API bool tac_player_set_input(tac_world *world, tac_player player, const tac_input *input);

/* Which hand these TAC_HAND_JOINTS joints are, for a tracker that doesn't say. TAC_NO_SIDE if they aren't a hand's. */
TAC_API tac_side tac_hand_find_side(const tac_pose *joints);

TAC_API bool tac_player_get_state(const tac_world *world, tac_player player, tac_player_state *state);

/* False for a stale handle, and until the hand has first been tracked. */
TAC_API bool tac_hand_get_state(const tac_world *world, tac_player player, tac_side side, tac_hand_state *state);

/* The state's pose alone; all zeros where tac_hand_get_state would fail. */
TAC_API tac_pose tac_hand_get_pose(const tac_world *world, tac_player player, tac_side side);

#endif
