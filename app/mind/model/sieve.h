/* Takes out of a reply's text what isn't said: reasoning between tags such as <think>, tool calls that the server left
 * as text, and an echo of the key. The text may come in any pieces. A zeroed one is ready.
 * A tag that is only talked of is speech, and so is one that opens after speech and never closes. */
#ifndef APP_MIND_MODEL_SIEVE_H
#define APP_MIND_MODEL_SIEVE_H

#include "net/spool.h"

#define SIEVE_LONGEST_TAG 20

typedef struct reply_sieve {
    const char *key;
    bool doubtful; /* the model's template may have opened a thought for it, so all is held until one closes */
    void (*on_call)(void *user, const char *json);
    void *user;

    spool said;
    size_t taken; /* of `said` */
    spool held;   /* the inside of a block, or what may be the start of a tag */
    size_t searched;
    const struct sieve_block *inside;
    char opener[SIEVE_LONGEST_TAG + 1];  /* its tag as it was written, if speech came before it */
    const struct sieve_block *mentioned; /* the last whose tag was only talked of */
    bool thought, unopened;              /* it has seen reasoning; and some that had only a closing tag */
} reply_sieve;

/* `text` is in whole characters. */
void sieve_add(reply_sieve *self, const char *text);

/* Lets go of what it holds, if that is speech. `whole` is whether the model ended the reply itself. */
void sieve_finish(reply_sieve *self, bool whole);

/* What has been said since the last call, valid until more is added. */
const char *sieve_take(reply_sieve *self);

void sieve_free(reply_sieve *self);

#endif
