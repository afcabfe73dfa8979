/* The client, which is what has been learned of its endpoints. */
#include "mind/model/model_parts.h"

#include "wire/clock.h"
#include "wire/failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENDPOINTS = 4,
    LORE_SECONDS = 600,  /* since a server may be started again with another model, or other options */
    SURE_CONTEXT = 4096, /* which is seldom too much, so that the server needn't be asked */
    MODEST_CONTEXT = 8192,
    SURVEY_SECONDS = 3,
};

/* These aren't forgotten, since finding them out costs the user a reply. */
#define DEAR_QUIRKS (QUIRK_THINKS | QUIRK_THINKS_UNOPENED | QUIRK_SLOW)

typedef struct known_endpoint {
    provider to;
    double since;
    model_lore lore;
} known_endpoint;

struct model_client {
    store *kept;
    store_user owner;

    pthread_mutex_t lock; /* guards the rest */
    known_endpoint known[ENDPOINTS];
    model_usage usage;
    uint32_t questions;
};

model_client *model_client_create(store *kept, store_user owner, tac_error *error)
{
    model_client *self = calloc(1, sizeof *self);
    if (!self) {
        failure(error, TAC_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->kept = kept;
    self->owner = owner;
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void model_client_destroy(model_client *self)
{
    if (self)
        pthread_mutex_destroy(&self->lock);
    free(self);
}

bool lore_provider(model_client *self, provider_role role, provider *to, tac_error *advice)
{
    return provider_preview(self->kept, self->owner, role, NULL, to, advice);
}

bool model_is_set(model_client *self, provider_role role)
{
    provider to;
    return provider_get(self->kept, self->owner, role, &to);
}

model_usage model_client_usage(model_client *self)
{
    pthread_mutex_lock(&self->lock);
    model_usage usage = self->usage;
    pthread_mutex_unlock(&self->lock);
    return usage;
}

uint32_t lore_count(model_client *self, model_usage usage)
{
    pthread_mutex_lock(&self->lock);
    self->usage.prompt_tokens += usage.prompt_tokens;
    self->usage.reply_tokens += usage.reply_tokens;
    uint32_t number = ++self->questions;
    pthread_mutex_unlock(&self->lock);
    return number;
}

/* Takes the lock. A changed setting makes it another endpoint. */
static model_lore *take_lore(model_client *self, const provider *to)
{
    pthread_mutex_lock(&self->lock);
    known_endpoint *found = self->known;
    for (known_endpoint *each = self->known; each < self->known + ENDPOINTS; each++) {
        if (strcmp(each->to.url, to->url) == 0 && strcmp(each->to.model, to->model) == 0 &&
            strcmp(each->to.key, to->key) == 0 && each->to.context == to->context) {
            if (clock_now() < each->since + LORE_SECONDS)
                return &each->lore;
            each->lore = (model_lore){.quirks = each->lore.quirks & DEAR_QUIRKS, .not_before = each->lore.not_before};
            each->since = clock_now();
            return &each->lore;
        }
        found = each->since < found->since ? each : found;
    }
    *found = (known_endpoint){.to = *to, .since = clock_now()};
    return &found->lore;
}

model_lore lore_recall(model_client *self, const provider *to)
{
    model_lore lore = *take_lore(self, to);
    pthread_mutex_unlock(&self->lock);
    return lore;
}

void lore_learn(model_client *self, const provider *to, const model_lore *before, const model_lore *after)
{
    model_lore *lore = take_lore(self, to);
    unsigned changed = before->quirks ^ after->quirks;
    lore->quirks = (lore->quirks & ~changed) | (after->quirks & changed);
    if (strcmp(before->chosen, after->chosen) != 0)
        memcpy(lore->chosen, after->chosen, sizeof lore->chosen);
    if (after->surveyed != before->surveyed)
        lore->surveyed = after->surveyed;
    if (after->reported != before->reported)
        lore->reported = after->reported;
    if (after->ceiling != before->ceiling)
        lore->ceiling = after->ceiling;
    if (after->density != before->density)
        lore->density = after->density;
    lore->not_before = fmax(lore->not_before, after->not_before);
    pthread_mutex_unlock(&self->lock);
}

void lore_forget(model_client *self, const provider *to)
{
    *take_lore(self, to) = (model_lore){0};
    pthread_mutex_unlock(&self->lock);
}

int model_context(model_client *self, provider_role role, int wanted, const atomic_bool *cancel)
{
    provider to;
    if (!provider_get(self->kept, self->owner, role, &to))
        return MODEST_CONTEXT;
    model_lore before = lore_recall(self, &to), lore = before;
    double density = fmax(1, lore.density);
    if (!to.context && !lore.reported && !lore.surveyed && wanted * density > SURE_CONTEXT) {
        survey_endpoint(&to, true, SURVEY_SECONDS, cancel, &lore);
        lore.surveyed = !cancel || !atomic_load(cancel);
        lore_learn(self, &to, &before, &lore);
    }
    int size = to.context ? to.context : lore.reported ? lore.reported : lore.surveyed ? MODEST_CONTEXT : SURE_CONTEXT;
    size = (int)(size / density);
    return lore.ceiling > 0 && lore.ceiling < size ? lore.ceiling : size;
}
