/* Commands: every change to a world other than tracked input. People, scripts and replays use the same ones.
 *
 *     tac_world_submit(world, &TAC_DEF(tac_command, .kind = TAC_COMMAND_REMOVE, .body = "ball"), &error);
 *
 * Commands name things, so that they can be recorded and can refer to what an earlier command will make. They act in
 * order at the start of the next tick, before the grips. One that can't be carried out gives a TAC_EVENT_REFUSED.
 */
#ifndef TACTUS_COMMAND_H
#define TACTUS_COMMAND_H

#include "tactus/body.h"
#include "tactus/character.h"
#include "tactus/environment.h"
#include "tactus/player.h"
#include "tactus/rig.h"

#define TAC_MAX_PROBE_POINTS 100000
#define TAC_MAX_SAY_SIZE 16384 /* bytes */

typedef enum tac_command_kind {
    TAC_COMMAND_UNKNOWN,         /* verb: a file asked for something that this version lacks. Always refused. */
    TAC_COMMAND_SPAWN,           /* body_def; player, optional: whose it is, as if they had thrown it */
    TAC_COMMAND_REMOVE,          /* body */
    TAC_COMMAND_JOIN,            /* player_def. Always immediate, so that input for the player can follow. */
    TAC_COMMAND_LEAVE,           /* player. Always immediate. */
    TAC_COMMAND_TUNE,            /* player, tuning: each value that isn't zero replaces the player's */
                                 /* These work the interactor of `player` and `hand`. */
    TAC_COMMAND_ACQUIRE,         /* body and distance, both optional: without a body, the one aimed at */
    TAC_COMMAND_SET_TARGET,      /* body: aims at it wherever the aim points; without one, goes back to choosing */
    TAC_COMMAND_CYCLE_TARGET,    /* backward */
    TAC_COMMAND_DROP,            /* also ends an ordinary grab */
    TAC_COMMAND_THROW,           /* strength; likewise */
    TAC_COMMAND_CHANGE_DISTANCE, /* distance: this much further, or nearer if negative */
    TAC_COMMAND_ROTATE,          /* turn: an axis times an angle, in the aim's frame */
    TAC_COMMAND_TOGGLE_PLACEMENT,
    /* These are about `player`. */
    TAC_COMMAND_TELEPORT,    /* to: the floor point under the head. At once, at any range, if someone can stand there */
    TAC_COMMAND_TURN,        /* angle: about +Y through the head, at once */
    TAC_COMMAND_SET_RIG,     /* rig */
    TAC_COMMAND_SET_PROFILE, /* profile: each measurement that is zero goes back to a guess */
    TAC_COMMAND_CALIBRATE,   /* seated */
    TAC_COMMAND_CANCEL_CALIBRATION,
    TAC_COMMAND_OPEN_PANEL, /* hand: ahead of it, or of the head */
    TAC_COMMAND_CLOSE_PANEL,
    TAC_COMMAND_WEAR,          /* avatar: without one, they take theirs off */
    TAC_COMMAND_EMBODY,        /* character: they see from its eyes; without one, from their own again */
    TAC_COMMAND_ADD_CHARACTER, /* character_def */
    /* These are about `character`. */
    TAC_COMMAND_REMOVE_CHARACTER,
    TAC_COMMAND_SET_AVATAR, /* avatar: without one, the built-in one */
    TAC_COMMAND_PLAY,       /* clip, loop: without a clip, stops */
    TAC_COMMAND_EXPRESS,    /* expression, weight; seconds: for that long, or until it is changed */
    TAC_COMMAND_ACT,        /* action, as docs/characters.md lists them; target or place; seconds, for a gesture */
    TAC_COMMAND_PROBE,      /* points: answered by a TAC_EVENT_PROBED */
    TAC_COMMAND_SET_STASIS, /* on: holds them still; player, optional: it ends when they leave */
    TAC_COMMAND_EDIT_SKIN,  /* to, radius; one of `points` says which skin is dragged there, or else the nearest is */
    TAC_COMMAND_UNDO_SKIN,  /* all: every edit, instead of the last */
    TAC_COMMAND_PUSH,       /* bone, impulse: in N s and world axes, once */
    TAC_COMMAND_SET_HOLD_MODE,  /* on: a limb stays wherever a hand leaves it */
    TAC_COMMAND_SET_BOUNDARIES, /* boundaries: in place of theirs; without any, the default */
    TAC_COMMAND_EDIT_ROOM,      /* edit; player, optional: whose gaze it follows */
    TAC_COMMAND_SET_ORIGIN,     /* player; pose: of their tracking space, or all zeros; pinned: nothing else moves it */
    TAC_COMMAND_SET_ROOM,       /* room: without one, the endless floor, unless no_floor; environment, optional */
    /* player, text, typed; character, optional: whom it is said to, who needn't be there. Always immediate, and gives
     * only a TAC_EVENT_SAID: what words mean is up to the program. */
    TAC_COMMAND_SAY,
    /* character, text: gives a TAC_EVENT_SAID, and moves their mouth in place of any earlier speech. Without text, it
     * stops them. visemes, optional: or else the mouth follows the text's vowels. seconds, optional: how long it lasts;
     * by default until the last viseme, or as long as the text takes to say. */
    TAC_COMMAND_SPEAK,
    TAC_COMMAND_SET_MOOD,    /* character; valence, from -1 to 1; energy, up to 1 */
    TAC_COMMAND_ANIMATE,     /* character; animation: without one, stops */
    TAC_COMMAND_SET_CONSENT, /* player, consent: each audience that is given replaces the player's */
} tac_command_kind;

/* Each kind uses the fields that its comment lists. */
typedef struct tac_command {
    uint32_t struct_size;
    tac_command_kind kind;
    bool immediate; /* act when submitted, as the create and destroy functions do */
    bool backward, seated, loop, on, all;
    const char *verb;
    const char *player;
    const char *body;
    const tac_body_def *body_def;
    const tac_player_def *player_def;
    const tac_tuning *tuning;
    tac_side hand;
    float distance;
    float strength; /* 1 */
    tac_vec3 turn;
    tac_vec3 to;
    float angle;
    tac_rig rig;
    tac_bone bone;
    tac_vec3 impulse;
    const tac_profile *profile;
    const char *character;
    const tac_character_def *character_def;
    const tac_avatar *avatar;
    const tac_clip *clip;
    tac_expression expression;
    float weight; /* 1 */
    float seconds;
    float radius; /* 0.04 m */
    const char *action, *target;
    const tac_vec3 *place;
    const tac_vec3 *points;
    size_t point_count;
    const tac_boundaries *boundaries;
    const tac_edit *edit;
    tac_pose pose;
    bool pinned, no_floor;
    bool typed;    /* and not spoken */
    bool replayed; /* a recording sets it on a say, since it also holds whatever the words caused */
    const tac_room *room;
    const char *environment; /* as tac_world_save_environment wrote it */
    const char *text;
    const tac_viseme *visemes;
    size_t viseme_count;
    float valence;
    float energy;          /* 0.5, so none at all is TAC_ZERO */
    const char *animation; /* JSON, as tac_animation_check takes */
    const tac_consent *consent;
} tac_command;

/* Fails only if the command is malformed or memory runs out. */
TAC_API bool tac_world_submit(tac_world *world, const tac_command *command, tac_error *error);

/* Carries it out now, for a program that is answering the last advance: its events join that one's, which must be got
 * again. If it can't be carried out, that is the error, and there is no event. */
TAC_API bool tac_world_perform(tac_world *world, const tac_command *command, tac_error *error);

#endif
