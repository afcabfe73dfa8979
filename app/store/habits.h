/* How much a persona favours each follow-up, such as "draw_up_knee". All of these wait for the file. */
#ifndef APP_STORE_HABITS_H
#define APP_STORE_HABITS_H

#include "store/personas.h"

#define STORE_MAX_HABITS 64 /* for each persona */
#define HABIT_NAME_SIZE 64
#define HABIT_MAX_WEIGHT 1000000

typedef struct kept_habit {
    int64_t id;
    char name[HABIT_NAME_SIZE];
    int weight; /* one for each use, unless the user has set it */
} kept_habit;

typedef struct kept_habits {
    size_t count;
    kept_habit items[STORE_MAX_HABITS]; /* heaviest first */
} kept_habits;

bool store_get_habits(persona_ref who, kept_habits *found, tac_error *error);

/* Adds one to its weight, which starts at zero. */
bool store_use_habit(persona_ref who, const char *name, tac_error *error);
bool store_set_habit(persona_ref who, const char *name, int64_t weight, tac_error *error);

bool store_remove_habit(persona_ref who, int64_t id, tac_error *error);
bool store_clear_habits(persona_ref who, tac_error *error);

#endif
