/* One member's microphone, and the voice in which the computer answers them.
 *
 * The network's thread gives it sound, and the room's takes its news at each tick. Nothing waits for the recogniser or
 * the synthesiser but intercom_destroy. Neither is started until the microphone is first turned on.
 */
#ifndef APP_SERVER_INTERCOM_H
#define APP_SERVER_INTERCOM_H

#include "server/logbook.h"
#include "server/member.h"
#include "store/store.h"

#define INTERCOM_MAX_NAMES 32

typedef struct intercom intercom;

/* Its pointers are kept. */
typedef struct intercom_def {
    member *who;
    store *saved;
    store_user owner;
    logbook *log;
    void (*speech_began)(void *user); /* on the recogniser's thread */
    void *user;
    /* From its own thread: a packet of their voice, for member_hear of everybody in the room. May be NULL. */
    void (*voice)(void *user, member *speaker, const void *packet, size_t size);
} intercom_def;

/* NULL if memory runs out. */
intercom *intercom_create(const intercom_def *def);

/* Waits for its threads. Allowed for NULL. */
void intercom_destroy(intercom *self);

/* For the network's thread. */
void intercom_set(intercom *self, const microphone_setting *setting);
void intercom_receive(intercom *self, const microphone_packet *sound);

/* The rest are for the room's thread. */

typedef struct intercom_news {
    microphone_status status;      /* its pointers are valid until the next news is taken */
    bool overheard;                /* what was `heard` was said in passive mode */
    bool among_people;             /* it was said in company, and to no character: only the computer may take it */
    bool holds_floor;              /* they are speaking to the characters, who should wait */
    char character[TAC_NAME_SIZE]; /* as in the setting */
} intercom_news;

/* Always gives the mode, and whether speech is under way. False if nothing has changed. Words come an utterance at a
 * time. */
bool intercom_take_news(intercom *self, intercom_news *news);

microphone_mode intercom_get_mode(intercom *self);

/* Whether anybody else is in the room. Setting it again costs nothing. */
void intercom_set_company(intercom *self, bool company);

/* The characters'. Setting the same ones again costs little. */
void intercom_set_names(intercom *self, const char *const *names, size_t count);

/* Speaks the start of an answer, unless they have turned that off. */
void intercom_answer(intercom *self, const char *text);

#endif
