#include "server/access/pairing.h"

#include "wire/clock.h"

#include <ctype.h>
#include <string.h>

void pairings_make(pairings *self, store_user owner, int64_t session, char code[PAIRING_LENGTH + 1])
{
    secret_make(code, PAIRING_LENGTH);
    pthread_mutex_lock(&self->lock);
    struct pairing *chosen = self->items;
    for (size_t i = 1; i < MAX_PAIRINGS && chosen->owner != owner; i++)
        if (self->items[i].owner == owner || self->items[i].expires < chosen->expires)
            chosen = &self->items[i];
    *chosen = (struct pairing){secret_digest(code, PAIRING_LENGTH), owner, session, clock_now() + PAIRING_SECONDS};
    pthread_mutex_unlock(&self->lock);
}

static secret_hash digest_typed(const char *typed)
{
    char code[PAIRING_LENGTH + 1];
    size_t size = 0;
    for (; *typed && size < sizeof code; typed++) {
        int letter = tolower((unsigned char)*typed);
        if (letter != ' ' && letter != '-')
            code[size++] = (char)(letter == 'o' ? '0' : letter == 'i' || letter == 'l' ? '1' : letter);
    }
    return secret_digest(size > 0 ? code : "", size);
}

int64_t pairings_take(pairings *self, const char *typed)
{
    secret_hash hash = digest_typed(typed);
    int64_t session = 0;
    pthread_mutex_lock(&self->lock);
    for (struct pairing *each = self->items; each < self->items + MAX_PAIRINGS; each++)
        if (memcmp(&each->hash, &hash, sizeof hash) == 0 && each->expires > clock_now()) {
            session = each->session;
            *each = (struct pairing){0};
        }
    pthread_mutex_unlock(&self->lock);
    return session;
}
