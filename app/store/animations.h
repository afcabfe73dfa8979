/* The animations that a persona has composed, by name, whatever its case. Their keyframes are kept as they are given:
 * the `animate` command checks them each time. All of these wait for the file. */
#ifndef APP_STORE_ANIMATIONS_H
#define APP_STORE_ANIMATIONS_H

#include "store/personas.h"

#define STORE_MAX_ANIMATIONS 100 /* for each persona */
#define ANIMATION_NAME_SIZE 64
#define ANIMATION_KEYFRAMES_SIZE 65536

typedef struct kept_animation {
    struct kept_animation *next;
    int64_t id;
    int64_t time; /* when it was saved, in seconds since 1970 */
    const char *name;
    const char *keyframes; /* JSON: an array or an object */
} kept_animation;

/* In the order of their names. `*found` is NULL if there are none. */
bool store_get_animations(persona_ref who, kept_animation **found, tac_error *error);

/* NULL on failure, which is TAC_ERROR_NOT_FOUND if there is none. */
kept_animation *store_get_animation(persona_ref who, const char *name, tac_error *error);
void store_free_animations(kept_animation *list);

/* Replaces the one of this name, or adds one: TAC_ERROR_LIMIT if there is no room. */
bool store_put_animation(persona_ref who, const char *name, const char *keyframes, tac_error *error);

/* TAC_ERROR_INVALID if another has the name. */
bool store_rename_animation(persona_ref who, int64_t id, const char *name, tac_error *error);
bool store_remove_animation(persona_ref who, int64_t id, tac_error *error);
bool store_clear_animations(persona_ref who, tac_error *error);

#endif
