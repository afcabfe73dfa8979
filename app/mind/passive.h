/* Passive mode, after transcription: a cheap model joins what is overheard into whole thoughts, and a running account
 * of the conversation decides, through a gate, whether to type a short aside. None of it is stored.
 *
 *     passive *quiet = passive_create(&(passive_def){saved, owner, models, .aside = show}, &error);
 *     passive_set_character(quiet, &(passive_character){"kai", "Kai", personality});
 *     passive_overhear(quiet, "Ada", "so the thing about the trip is");
 *
 * It has a thread of its own. Its functions are for any thread, and none but passive_destroy waits.
 */
#ifndef APP_MIND_PASSIVE_H
#define APP_MIND_PASSIVE_H

#include "mind/model/model.h"

/* The setting: "quiet", "balanced" or "chatty". */
#define PASSIVE_GATE_SETTING "passive.gate"
#define PASSIVE_DEFAULT_GATE "balanced"

#define PASSIVE_ACCOUNT_SIZE 800

typedef struct passive passive;

typedef struct passive_def {
    store *saved; /* kept; for the gate */
    store_user owner;
    model_client *models; /* kept */
    void *user;
    /* These run on its thread, and may use it. An aside is shown, and not spoken. A failure is told once, until a call
     * works again. */
    void (*aside)(void *user, const char *character, const char *text);
    void (*failed)(void *user, const char *character, const char *why);
    double (*clock)(void *user); /* seconds, for the gate; NULL for the steady clock */
} passive_def;

passive *passive_create(const passive_def *def, tac_error *error);

/* Allowed for NULL. */
void passive_destroy(passive *self);

/* Its text is copied. */
typedef struct passive_character {
    const char *character;          /* their name in the world */
    const char *name, *personality; /* their persona's */
} passive_character;

/* Who listens. With NULL, as when they are dismissed, nobody does: no model is called, a call under way ends, and all
 * that was overheard is forgotten. */
void passive_set_character(passive *self, const passive_character *who);

void passive_overhear(passive *self, const char *speaker, const char *words);

/* What the conversation has been about, for a prompt when the character is spoken to. Empty if nothing is recent. */
void passive_get_account(passive *self, char account[PASSIVE_ACCOUNT_SIZE]);

/* Whether it has dealt with all that it has overheard, but for the start of a thought. */
bool passive_is_idle(passive *self);

#endif
