/* Personas: who a character is. All that one has said, remembers and has learnt is theirs, and goes with them.
 *
 *     kept_persona who;
 *     store_get_persona_for(kept, STORE_LOCAL_USER, "kai", &who, &error);
 *     const persona_ref theirs = {kept, STORE_LOCAL_USER, who.id};
 *     store_get_lines(theirs, (line_filter){.limit = 50}, &lines, &error);
 *
 * Functions wait for the file unless they say otherwise. A persona that is gone, or somebody else's, gives
 * TAC_ERROR_NOT_FOUND here and in every header that takes a persona_ref. Text must be UTF-8. Sizes include the NUL.
 */
#ifndef APP_STORE_PERSONAS_H
#define APP_STORE_PERSONAS_H

#include "store/store.h"

#define STORE_MAX_PERSONAS 100 /* for each owner */
#define PERSONA_NAME_SIZE 64
#define PERSONA_PRONOUNS_SIZE 32
#define PERSONA_VOICE_SIZE 64
#define PERSONA_PERSONALITY_SIZE 8192

#define PERSONA_DEFAULT_PRONOUNS "they/them"
extern const char persona_default_personality[];

typedef struct persona_ref {
    store *kept;
    store_user owner;
    int64_t id;
} persona_ref;

typedef struct kept_persona {
    int64_t id; /* never used again */
    char name[PERSONA_NAME_SIZE];
    char pronouns[PERSONA_PRONOUNS_SIZE]; /* as the user wrote them, such as "she/her" */
    char voice[PERSONA_VOICE_SIZE];       /* empty for the default */
    char character[TAC_NAME_SIZE];        /* who has it; empty for nobody */
    char personality[PERSONA_PERSONALITY_SIZE];
} kept_persona;

/* A character without one gets a free persona of their own name, or else a new one with the defaults. */
bool store_get_persona_for(store *self, store_user owner, const char *character, kept_persona *found, tac_error *error);
bool store_get_persona(persona_ref who, kept_persona *found, tac_error *error);

/* Oldest first. Free `*found`. */
bool store_get_personas(store *self, store_user owner, kept_persona **found, size_t *count, tac_error *error);

/* Replaces the one with this `id`, or for zero adds one and sets `id`. Whichever persona had `character` is left free.
 * Empty pronouns become the default. */
bool store_put_persona(store *self, store_user owner, kept_persona *persona, tac_error *error);

/* With all that is theirs. */
bool store_remove_persona(persona_ref who, tac_error *error);
bool store_remove_personas(store *self, store_user owner, tac_error *error);

/* Removes all that is theirs, and keeps the persona. */
bool store_clear_persona(persona_ref who, tac_error *error);

/* Counts that only rise. Keep the last ones, and read again whatever has another. */
typedef struct persona_changes {
    uint32_t personas; /* one was added, changed, given or removed, or the user's name or pronouns changed */
    uint32_t history;  /* the user corrected or removed lines, or cleared a persona */
    uint32_t settings; /* any setting was set, such as a provider */
} persona_changes;

/* Never waits or allocates. Take it before reading what it stands for. */
persona_changes store_get_changes(const store *self);

/* The user. Each is empty until they give it. */
typedef struct kept_person {
    char name[PERSONA_NAME_SIZE];
    char pronouns[PERSONA_PRONOUNS_SIZE];
} kept_person;

/* None of these waits. */
bool store_check_person(const kept_person *person, tac_error *error);
kept_person store_get_person(store *self, store_user owner);
void store_set_person(store *self, store_user owner, const kept_person *person);

/* For a name that came up in talk. False if they have set one, which stays. */
bool store_learn_name(store *self, store_user owner, const char *name);

typedef struct kept_mood {
    float valence, energy;
    int64_t time; /* when it was set, in seconds since 1970; zero if it never was */
} kept_mood;

bool store_get_mood(persona_ref who, kept_mood *found, tac_error *error);

/* Never waits, and is written soon. */
void store_set_mood(persona_ref who, float valence, float energy);

/* Two sets of bits, the critic's, for what has ever happened to them. Adds these, and leaves all of them in `bits`. */
bool store_add_experience(persona_ref who, uint64_t bits[2], tac_error *error);

#endif
