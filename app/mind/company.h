/* The visitors who are there during a turn. While there is any, a prompt has nothing that was the owner's alone. */
#ifndef APP_MIND_COMPANY_H
#define APP_MIND_COMPANY_H

#include "store/store.h"
#include "tactus/player.h"

typedef struct company {
    size_t count;
    store_user users[TAC_MAX_PLAYERS];
    char names[TAC_MAX_PLAYERS][TAC_NAME_SIZE];
    int64_t after; /* the last line from before this gathering; zero without visitors */
} company;

static inline bool company_has(const company *self, store_user user)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->users[i] == user)
            return true;
    return false;
}

#endif
