/* The two questions that passive mode puts to models. Both block, and return false if the model failed. */
#ifndef APP_MIND_PASSIVE_LAYERS_H
#define APP_MIND_PASSIVE_LAYERS_H

#include "mind/passive.h"
#include "store/catalogue.h"

#define PASSIVE_HEARD_SIZE 3000
#define PASSIVE_ASIDE_SIZE 200

/* All that passive mode knows, as plain data. Speech is in lines of "Speaker: words". */
typedef struct passive_notes {
    char character[TAC_NAME_SIZE], name[128], personality[1000];
    char instructions[INSTRUCTIONS_SIZE]; /* the server's */
    char fragments[PASSIVE_HEARD_SIZE];
    char thoughts[PASSIVE_HEARD_SIZE];
    char account[PASSIVE_ACCOUNT_SIZE];
    char last_aside[PASSIVE_ASIDE_SIZE];
} passive_notes;

typedef struct passive_offer {
    char text[PASSIVE_ASIDE_SIZE]; /* empty for none */
    double worth;                  /* from 0 to 10 */
} passive_offer;

/* The oldest lines make room for it. */
void passive_add_line(char lines[PASSIVE_HEARD_SIZE], const char *speaker, const char *words);

/* Turns fragments into thoughts, and leaves the one that is unfinished. */
bool passive_assemble(model_client *models, passive_notes *notes, const atomic_bool *cancel, tac_error *error);

/* Takes the thoughts into the account. With `offer`, it is the main model that does, and it may have an aside. */
bool passive_reflect(model_client *models, passive_notes *notes, passive_offer *offer, const atomic_bool *cancel,
                     tac_error *error);

#endif
