/* Allowances for more callers than can be known beforehand, in a fixed space. For any thread.
 *
 *     int wait = throttle_spend(limits, throttle_key(limits, "login %s", name), (throttle_pace){10, 0.1});
 */
#ifndef APP_SERVER_ACCESS_THROTTLE_H
#define APP_SERVER_ACCESS_THROTTLE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct throttle throttle;

typedef struct throttle_pace {
    double at_once, each_second;
} throttle_pace;

/* NULL if memory runs out. Needs secrets_start. */
throttle *throttle_create(void);
void throttle_destroy(throttle *self);

/* Never zero. Nobody outside can choose two that collide. */
__attribute__((format(printf, 2, 3))) uint64_t throttle_key(const throttle *self, const char *format, ...);

/* Zero; or, with nothing spent, the whole seconds until there is enough. */
int throttle_spend(throttle *self, uint64_t key, throttle_pace pace);
void throttle_refund(throttle *self, uint64_t key, throttle_pace pace);

/* A set of keys, which forgets old ones as it fills. */
void throttle_trust(throttle *self, uint64_t key);
bool throttle_trusts(throttle *self, uint64_t key);

#endif
