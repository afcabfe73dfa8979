/* All that one character senses at one instant. It is plain data of about 30 kB, for any thread.
 *
 *     snapshot_rename(now, "guest-1", "Ada", "she/her");
 *     char *words = senses_describe(now);
 */
#ifndef APP_MIND_SENSES_SNAPSHOT_H
#define APP_MIND_SENSES_SNAPSHOT_H

#include "mind/emotion.h"
#include "tactus/tactus.h"

enum {
    SEEN_PLAYERS = 8, /* the nearest are kept, here and below */
    SEEN_CHARACTERS = 6,
    SEEN_SURFACES = 48,
    SEEN_PROPS = 12,
    MAX_NEWS = 32,
    NEWS_SIZE = 320,
    SEEN_LABELS = TAC_LABEL_PLANT + 1,
};

/* In a text of the snapshot, this byte stands for the name of its `who`. */
#define NAME_MARK "\x01"

typedef struct seen_name {
    char id[TAC_NAME_SIZE]; /* in the world */
    char called[TAC_NAME_SIZE], pronouns[TAC_NAME_SIZE];
} seen_name;

/* What someone is on. With no id, that is the floor. */
typedef struct seen_support {
    char id[TAC_NAME_SIZE]; /* a surface's, or a body's name */
    char noun[TAC_NAME_SIZE];
} seen_support;

typedef enum pointed_kind {
    POINTED_NOTHING,
    POINTED_AWAY, /* at nothing in range */
    POINTED_FLOOR,
    POINTED_SURFACE,
    POINTED_PROP,
    POINTED_CHARACTER,
} pointed_kind;

typedef struct seen_pointing {
    pointed_kind kind;
    seen_support at; /* for a character, the id is their name */
    tac_vec3 point;
} seen_pointing;

typedef struct seen_hand {
    bool tracked, raised;
    char holding[TAC_NAME_SIZE], holding_character[TAC_NAME_SIZE];
    const char *own_part; /* of their own body that it is on, such as "chest"; NULL if none. A literal */
    bool rubbing;
    float seconds; /* that it has been there */
    seen_pointing pointing;
} seen_hand;

typedef struct seen_player {
    seen_name name;
    bool has_body;    /* false for someone who only types */
    bool at_terminal; /* for the caller to set: their body only marks a place, and has no gaze or hands */
    tac_pose eyes;
    tac_posture posture;
    tac_posture_variant variant;
    seen_support support;
    bool looks_at_them;
    seen_hand hands[2];
} seen_player;

typedef struct seen_character {
    seen_name name;
    tac_mode mode;
    tac_rung posture;
    seen_support support;
    tac_vec3 centre;
} seen_character;

typedef struct seen_thing {
    seen_support name;
    tac_label label;
    uint32_t affords;
    tac_vec3 point;
} seen_thing;

typedef enum news_kind {
    NEWS_FELT,
    NEWS_REFLEX,
    NEWS_DEED,
    NEWS_SEEN, /* someone came or left, or the room changed */
} news_kind;

typedef struct news_item {
    uint32_t serial;
    news_kind kind;
    uint32_t facts; /* body_fact bits */
    int weight, repeats;
    double time;
    char who[TAC_NAME_SIZE];
    char text[NEWS_SIZE];
} news_item;

/* What can be true of a body, for the critic and the director. These bits are stored, so they keep their places. */
typedef enum body_fact {
    FACT_TOUCHED = 1 << 0,
    FACT_STROKED = 1 << 1, /* or rubbed */
    FACT_HELD = 1 << 2,
    FACT_HUGGED = 1 << 3,
    FACT_PUSHED = 1 << 4,
    FACT_STRUCK = 1 << 5,
    FACT_CARRIED = 1 << 6,
    FACT_FELL = 1 << 7,
    FACT_STANDING = 1 << 8,
    FACT_SITTING = 1 << 9,
    FACT_LYING = 1 << 10,
    FACT_KNEELING = 1 << 11,
    FACT_WALKING = 1 << 12,
    FACT_FOLLOWING = 1 << 13,
    FACT_OUTSIDE = 1 << 14,
    FACT_WAVED = 1 << 15,
    FACT_HAND_RAISED = 1 << 16,
    FACT_KNEE_UP = 1 << 17,
    FACT_ARM_RESTED = 1 << 18,
    FACT_POINTING = 1 << 19,
    FACT_TURNED = 1 << 20,   /* with the trunk and head */
    FACT_EMBRACED = 1 << 21, /* a body is against theirs, as in a hug that goes on */
} body_fact;

/* What has been true over some time. */
typedef struct body_history {
    uint32_t facts;
    tac_region_set touched;
} body_history;

/* What they have set about, and not finished. */
typedef struct seen_doing {
    char action[TAC_NAME_SIZE], target[TAC_NAME_SIZE]; /* of the `act` command; empty if there is none */
    char who[TAC_NAME_SIZE];
    char text[NEWS_SIZE];
    uint32_t facts; /* that it may make true */
} seen_doing;

typedef struct senses_snapshot {
    uint32_t serial; /* of the latest news */
    double time;

    seen_character self;
    tac_pose frame; /* at their chest: level and facing as they do, or turned with it while they lie */
    bool lies, on_seat, stasis;
    emotion_state mood;
    seen_doing doing;
    body_history present;
    body_history lately, recently; /* since the last turn; and that, or the last minute */
    body_history ever;

    tac_touch touches[TAC_MAX_TOUCHES];
    size_t touch_count;
    tac_region_set declined;
    news_item news[MAX_NEWS]; /* oldest first */
    size_t news_count;

    seen_player players[SEEN_PLAYERS]; /* the addresser is first, and then the nearest */
    size_t player_count, players_left_out;
    seen_character others[SEEN_CHARACTERS];
    size_t other_count, others_left_out;

    bool has_room;
    float area;
    seen_thing surfaces[SEEN_SURFACES]; /* furniture, doors and windows; and a scene's static bodies */
    size_t surface_count;
    size_t label_counts[SEEN_LABELS]; /* of all the room's surfaces */
    seen_thing props[SEEN_PROPS];
    size_t prop_count, props_left_out;

    tac_daytime daytime;
    tac_weather weather;
    size_t cut_doors, cut_windows, lamps, lit_lamps, mirrors;
} senses_snapshot;

/* Gives a player or character the name and pronouns that they go by. Either may be NULL or empty, to leave it. */
void snapshot_rename(senses_snapshot *self, const char *id, const char *called, const char *pronouns);

/* Every sense, in the second person: about 350 tokens, and never more than SENSES_MOST_BYTES. For free(); NULL if
 * memory runs out. */
#define SENSES_MOST_BYTES 4000
char *senses_describe(const senses_snapshot *self);

#endif
