#include "server/access/throttle.h"

#include "wire/clock.h"

#include <math.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define ROWS 2048
#define WAYS 8
#define TRUSTED 16384

/* An allowance is kept as the time at which it will be whole again, so the one to forget is the earliest. */
typedef struct debt {
    uint64_t key;
    double cleared;
} debt;

struct throttle {
    unsigned char salt[crypto_shorthash_KEYBYTES];
    _Atomic uint64_t trusted[TRUSTED];
    pthread_mutex_t lock; /* guards the debts */
    debt debts[ROWS][WAYS];
};

throttle *throttle_create(void)
{
    throttle *self = calloc(1, sizeof *self);
    if (self) {
        crypto_shorthash_keygen(self->salt);
        pthread_mutex_init(&self->lock, NULL);
    }
    return self;
}

void throttle_destroy(throttle *self)
{
    if (self)
        pthread_mutex_destroy(&self->lock);
    free(self);
}

uint64_t throttle_key(const throttle *self, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint64_t key;
    crypto_shorthash((unsigned char *)&key, (const unsigned char *)text, strlen(text), self->salt);
    return key ? key : 1;
}

static debt *find_debt(throttle *self, uint64_t key)
{
    debt *row = self->debts[key % ROWS], *least = row;
    for (debt *each = row; each < row + WAYS; each++) {
        if (each->key == key)
            return each;
        if (each->cleared < least->cleared)
            least = each;
    }
    *least = (debt){key, 0};
    return least;
}

int throttle_spend(throttle *self, uint64_t key, throttle_pace pace)
{
    double now = clock_now();
    pthread_mutex_lock(&self->lock);
    debt *owed = find_debt(self, key);
    double cleared = fmax(owed->cleared, now) + 1 / pace.each_second;
    double wait = cleared - now - pace.at_once / pace.each_second;
    if (wait <= 0)
        owed->cleared = cleared;
    pthread_mutex_unlock(&self->lock);
    return wait > 0 ? (int)ceil(wait) : 0;
}

void throttle_refund(throttle *self, uint64_t key, throttle_pace pace)
{
    pthread_mutex_lock(&self->lock);
    find_debt(self, key)->cleared -= 1 / pace.each_second;
    pthread_mutex_unlock(&self->lock);
}

void throttle_trust(throttle *self, uint64_t key)
{
    self->trusted[key % TRUSTED] = key;
}

bool throttle_trusts(throttle *self, uint64_t key)
{
    return self->trusted[key % TRUSTED] == key;
}
