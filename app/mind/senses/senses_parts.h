/* What the senses' files share. */
#ifndef APP_MIND_SENSES_SENSES_PARTS_H
#define APP_MIND_SENSES_SENSES_PARTS_H

#include "mind/senses/deeds.h"
#include "mind/senses/wording.h"
#include "voice/gaze.h"
#include "voice/pointing.h"
#include "voice/words.h"

enum {
    MAX_SENSERS = 2 * TAC_MAX_CHARACTERS, /* those who are away too */
    MAX_DEED_LINES = 16,
    FACT_BITS = 32,
    REGION_BITS = 64,
};

/* How much a piece of news would be missed. */
typedef enum news_weight {
    WEIGHT_PASSING,
    WEIGHT_TOUCH,
    WEIGHT_STROKE,
    WEIGHT_NOTABLE,
    WEIGHT_DEED,
    WEIGHT_GRAVE,
    WEIGHT_COUNT,
} news_weight;

/* One character. Times are by the senses' clock, where zero is never. */
typedef struct senser {
    char name[TAC_NAME_SIZE];
    tac_character who; /* null while they are away */
    double last_seen;

    news_item news[MAX_NEWS];
    size_t news_count;
    uint32_t taken; /* the serial of the last snapshot */
    double taken_time, told_time;
    double fact_times[FACT_BITS], region_times[REGION_BITS];

    emotion_state mood, shown;
    double shown_time, rest_time;

    tac_mode began_as; /* of the last action of their whole body */
    uint64_t began_tick;
    char compromise[NEWS_SIZE];
    bool compromise_is_new, under_way;
    double settle_time;
    bool took_spot; /* has just sat down at a point on the floor */
} senser;

/* A player's hand on their own body. */
typedef struct own_touch {
    int part; /* from 1; zero for none */
    float seconds, away;
    tac_vec3 mark; /* where it was on that part, `since_mark` ago */
    float since_mark, speed;
    bool rubbing;
} own_touch;

struct senses {
    double now; /* goes on through a reset */
    const tac_world *world;
    uint64_t tick;
    size_t events_read;
    double world_time;
    char room[65];

    uint32_t serial;
    senser *sensers[MAX_SENSERS];
    pointing_arms arms;
    own_touch own_touches[TAC_MAX_PLAYERS][2];
    deed_line lines[MAX_DEED_LINES];
    size_t line_count;
};

/* senses.c. The second makes one if need be, and is NULL only if memory runs out. */
senser *senses_find(const senses *self, const char *name);
senser *senses_meet(senses *self, const char *name);
void senses_read_events(senses *self, const tac_world *world);

/* news.c */
void news_add(senses *self, senser *whose, const news_item *item);
void news_add_felt(senses *self, senser *whose, const tac_world *world, const tac_event *event);
void news_add_for_all(senses *self, const char *who, const char *text);
void news_take(senses *self, senser *whose, uint32_t told, senses_snapshot *now);
void history_note(const senses *self, senser *whose, body_history found);

/* deeds.c */
void deeds_follow_event(senses *self, senser *whose, const tac_world *world, const tac_event *event);
void deeds_rest(senses *self, senser *whose, tac_world *world);

/* Someone who has sat down on the floor beside a player turns to them. */
void deeds_face_company(const senser *whose, tac_world *world);
bool deeds_will_end(const tac_character_state *state);
seen_doing deeds_describe_doing(const tac_world *world, const tac_character_state *state);

/* own_touch.c. The second is NULL until the hand has stayed a moment. */
void own_touch_follow(own_touch *self, const tac_world *world, tac_player who, tac_side side, float seconds);
const char *own_touch_name(const own_touch *self);

/* people.c */
seen_character people_see_character(const tac_world *world, tac_character who, const tac_character_state *state);
body_history people_find_facts(const tac_world *world, tac_character who, const tac_character_state *state);
void people_take(const senses *self, const tac_world *world, const char *addresser, senses_snapshot *now);

/* surroundings.c */
seen_support surroundings_name_footing(const tac_world *world, const tac_footing *under);
bool surroundings_are_outside(const tac_world *world, tac_vec3 point);
void surroundings_take(const tac_world *world, senses_snapshot *now);

/* Makes room in a list that is kept in order of `costs`. Gives the place, or `capacity` if it costs too much. */
size_t nearest_make_room(void *items, size_t size, float *costs, size_t *count, size_t capacity, float cost);

#endif
