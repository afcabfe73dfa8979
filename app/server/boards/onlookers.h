/* The members of a room who have been welcomed, for an add-on to send to. All zeros is nobody. */
#ifndef APP_SERVER_BOARDS_ONLOOKERS_H
#define APP_SERVER_BOARDS_ONLOOKERS_H

#include "server/member.h"

typedef struct onlookers {
    member *all[TAC_MAX_PLAYERS];
    uint32_t progress[TAC_MAX_PLAYERS]; /* the add-on's, for each of them; at first zero */
    size_t count;
    jtext draft; /* the owner frees it */
} onlookers;

void onlookers_add(onlookers *self, member *who);
void onlookers_remove(onlookers *self, const member *who);

/* Starts a message, and returns the open object for its other keys. */
jtext *onlookers_draft(onlookers *self, const char *type);

/* Closes it and sends it: to `only`, or to all if that is NULL. */
void onlookers_send(onlookers *self, member *only);

/* Likewise to those who have that progress. */
void onlookers_send_at(onlookers *self, uint32_t progress);

/* Likewise by a player's name. */
void onlookers_warn(onlookers *self, const char *only, const char *message);

#endif
