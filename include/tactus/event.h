/* Events: what happened during the last advance. No callback runs in the middle of a tick.
 *
 *     tac_events events = tac_world_get_events(world);
 *     for (size_t i = 0; i < events.count; i++)
 *         if (events.items[i]->type == TAC_EVENT_HAPTIC)
 *             vibrate(events.items[i]->hand, events.items[i]->strength, events.items[i]->seconds);
 *
 * Later versions add types, reasons and fields: ignore the ones that you don't know.
 */
#ifndef TACTUS_EVENT_H
#define TACTUS_EVENT_H

#include "tactus/gesture.h"
#include "tactus/touch.h"

/* Each type fills in the fields that its comment lists. The rest are zero or empty, and `hand` is TAC_NO_SIDE. */
typedef enum tac_event_type {
    TAC_EVENT_SPAWNED,       /* body */
    TAC_EVENT_REMOVED,       /* body */
    TAC_EVENT_JOINED,        /* player */
    TAC_EVENT_LEFT,          /* player */
    TAC_EVENT_REFUSED,       /* text: why a command wasn't carried out; command: its verb; player_name, if it had one */
    TAC_EVENT_GRABBED,       /* player, hand; and body, or bone and either character or a player's other_name */
    TAC_EVENT_RELEASED,      /* likewise, and reason */
    TAC_EVENT_SNAPPED,       /* player, and hand unless it is the body: it was stuck, and has been put at its target */
    TAC_EVENT_RESET,         /* player and hand, body or character: its state wasn't finite, and has been put back */
    TAC_EVENT_TRACKING_LOST, /* player, hand */
    TAC_EVENT_TRACKING_FOUND, /* player, hand */
    TAC_EVENT_HAPTIC,         /* player, hand, strength, seconds, reason */
    TAC_EVENT_IMPACT,     /* body, point, speed, impulse; and other, or player and hand, or neither: floor or room */
    TAC_EVENT_ACQUIRED,   /* player, hand, body. If it reaches the hand, GRABBED follows; one RELEASED ends both */
    TAC_EVENT_THROWN,     /* player, hand, body, speed; after its RELEASED */
    TAC_EVENT_UNSTABLE,   /* player, hand, body: it is stuck away from its hold, and will be released if it stays so */
    TAC_EVENT_SOCKETED,   /* body, text: the socket's name; and its carrier, as other or player */
    TAC_EVENT_UNSOCKETED, /* likewise */
    TAC_EVENT_SWITCHED,   /* body, on: a mechanism has come near its upper limit, or back near its lower */
    TAC_EVENT_CALIBRATED, /* player: their profile has changed */
    TAC_EVENT_CALIBRATION_FAILED, /* player, text: advice for the next try */
    TAC_EVENT_PRESSED,            /* player, hand, point: the cursor on their panel, as x and y */
    TAC_EVENT_CLICKED,            /* likewise, when the press is let go on the panel */
    TAC_EVENT_CANCELLED,          /* likewise, when it leaves the panel instead */
    TAC_EVENT_DIAGNOSTIC,         /* player, text: their body's estimate has failed a check of its own for a while */
    TAC_EVENT_CHARACTER_ADDED,    /* character */
    TAC_EVENT_CHARACTER_REMOVED,  /* character */
    TAC_EVENT_CLIP_ENDED,         /* character */
    TAC_EVENT_PROBED,             /* character; distances and regions, one for each of the command's points */
    TAC_EVENT_SKIN_EDITED,        /* character: their definition has an avatar with other edits */
    /* These three name the toucher too: player and hand (none for their body), or body, or a character's other_name. */
    TAC_EVENT_TOUCH_BEGAN,   /* character, region, manner, touch_strength, force, point */
    TAC_EVENT_TOUCH_CHANGED, /* likewise, for a new region, manner or strength */
    TAC_EVENT_TOUCH_ENDED,   /* likewise, as it last was */
    TAC_EVENT_STARTLED,      /* character, strength, region, and the toucher */
    TAC_EVENT_BRACED,        /* character, part, and who or what is coming */
    TAC_EVENT_FELT,          /* character, text: a sentence that has joined their felt queue */
    TAC_EVENT_STEPPED,       /* character, foot, point: where it has landed */
    TAC_EVENT_ARRIVED,       /* character: where they were sent; text: the seat's id, if that is one */
    TAC_EVENT_COMPROMISED,   /* character, text: why they do something less than was asked, and what */
    TAC_EVENT_EDITED,        /* text: a sentence about what has changed in the environment; player, if it was theirs */
    /* player, words, typed, replayed and character_name, as in their TAC_COMMAND_SAY. With no player, the character is
     * who speaks. */
    TAC_EVENT_SAID,
    /* Each "act" or "animate" that isn't refused gives one of each. An animation's target is its name. */
    TAC_EVENT_ACTION_BEGAN, /* character, action; target, if it is a name */
    TAC_EVENT_ACTION_ENDED, /* likewise, and outcome; text: why, unless it was done */
    TAC_EVENT_REFLEX,       /* character, reflex; text: what their body did, in the second person */
    /* When two players meet, each has these. `hand` is none for their body; what a hand holds counts as that hand. */
    TAC_EVENT_CONTACT_BEGAN, /* player, hand, other_name, point, speed */
    TAC_EVENT_CONTACT_ENDED, /* player, hand, other_name */
} tac_event_type;

typedef enum tac_reason {
    TAC_REASON_NONE,
    /* Why something was released. */
    TAC_REASON_DROPPED,
    TAC_REASON_THROWN,
    TAC_REASON_OCCLUDED,
    TAC_REASON_DISTANCE_EXCEEDED,
    TAC_REASON_UNSTABLE,
    TAC_REASON_TARGET_INVALID, /* the body was removed, or a hand took it from an interactor */
    TAC_REASON_HOLDER_REMOVED,
    /* Why a hand should vibrate. */
    TAC_REASON_CONTACT,
    TAC_REASON_GRAB,
    TAC_REASON_STRAIN,
    TAC_REASON_CLICK,
    /* Why another player was released. */
    TAC_REASON_CONSENT_WITHDRAWN,
    TAC_REASON_PULLED_AWAY, /* or either of them teleported */
    TAC_REASON_TRACKING_LOST,
} tac_reason;

/* The names stay readable after the things are gone. */
typedef struct tac_event {
    tac_event_type type;
    uint64_t tick;
    tac_player player;
    tac_side hand;
    tac_body body;
    tac_body other;
    tac_reason reason;
    float strength; /* 0 to 1 */
    float seconds;
    float speed;   /* of approach */
    float impulse; /* N s, estimated */
    tac_vec3 point;
    bool on;
    char player_name[TAC_NAME_SIZE];
    char body_name[TAC_NAME_SIZE];
    char other_name[TAC_NAME_SIZE];
    char command[TAC_NAME_SIZE];
    char text[256];
    tac_character character;
    char character_name[TAC_NAME_SIZE];
    const float *distances; /* to the skin; negative inside */
    const tac_region *regions;
    size_t count; /* of each */
    tac_region region;
    tac_manner manner;
    tac_strength touch_strength;
    float force; /* N */
    tac_body_part part;
    tac_side foot;
    tac_bone bone;
    const char *words;
    bool typed, replayed;
    char action[TAC_NAME_SIZE];
    char target[TAC_NAME_SIZE];
    tac_outcome outcome;
    tac_reflex reflex;
} tac_event;

typedef struct tac_events {
    const tac_event *const *items;
    size_t count;
} tac_events;

/* All events between the ends of the last two advances, in order. Valid until the next advance or restore. */
TAC_API tac_events tac_world_get_events(const tac_world *world);

/* The lower-case names that files use, such as "grabbed" and "distance_exceeded". */
TAC_API const char *tac_event_type_name(tac_event_type type);
TAC_API const char *tac_reason_name(tac_reason reason);

#endif
