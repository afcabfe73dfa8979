/* What people type to each other. The scribe stores each letter before anybody gets it, and takes them in order: so a
 * newcomer gets every line once, either with the earlier ones or as it is said. */
#include "store/room_text.h"
#include "server/access/gatehouse.h"
#include "server/room_parts.h"
#include "server/site.h"
#include "store/folder.h"

#include <stdlib.h>
#include <string.h>

#define EARLIER_LINES 50
#define MAX_LETTERS 1024

/* Without any text, it is somebody's arrival; and without a ticket, news of a deletion. */
struct letter {
    letter *next;
    room *in;
    size_t seat;
    uint64_t ticket;
    store_user user;
    bool alone;
    char player[TAC_NAME_SIZE];
    typed_text typed;
    people_retraction deleted;
};

/* ---- On the scribe's thread ---- */

/* NULL if they have left. It needs the audience's lock. */
static member *find_sender(const letter *sent)
{
    member *who = sent->in->seats[sent->seat].attending;
    return who && member_get_ticket(who) == sent->ticket ? who : NULL;
}

static people_text describe(const letter *sent, const kept_text *said, account *author)
{
    bool named = !sent->alone && gatehouse_find_user(sent->in->def.services->served->gate, said->author, author);
    return (people_text){.id = said->id,
                         .time = said->time,
                         .from = said->name,
                         .called = named ? author->display_name : said->name,
                         .text = said->text};
}

static void send_line(member *to, const people_text *line)
{
    if (member_ignores(to, line->from))
        return;
    jtext text = {0};
    people_write_text(&text, line);
    room_send_once(to, &text);
}

static void send_earlier(void *user, const kept_text *said)
{
    const letter *arrival = user;
    account author;
    people_text line = describe(arrival, said, &author);
    line.earlier = true;
    pthread_mutex_lock(&arrival->in->audience_lock);
    member *who = find_sender(arrival);
    if (who)
        send_line(who, &line);
    pthread_mutex_unlock(&arrival->in->audience_lock);
}

/* A full disk keeps nobody out. */
static void take_arrival(room *self, letter *arrival)
{
    tac_error error;
    if (arrival->user != self->def.owner)
        store_note_arrival(self->saved, self->def.id, arrival->user, &error);
    if (!store_list_texts(self->saved, self->def.id, arrival->user, EARLIER_LINES, send_earlier, arrival, &error))
        logbook_warn(&self->text_log, "a room's earlier text can't be read: %s", error.message);
    pthread_mutex_lock(&self->audience_lock);
    self->seats[arrival->seat].reader = arrival->ticket;
    pthread_mutex_unlock(&self->audience_lock);
}

static void refuse(member *who, const char *why, const char *key)
{
    jtext text = {0};
    people_write_refusal(&text, why, key, false);
    room_send_once(who, &text);
}

/* The cause may name the server's files, so only the log has it. */
static void report_failure(room *self, const letter *sent, const tac_error *cause)
{
    logbook_warn(&self->text_log, "a message wasn't saved: %s", cause->message);
    pthread_mutex_lock(&self->audience_lock);
    member *who = find_sender(sent);
    if (who)
        refuse(who,
               folder_is_full(cause) ? "the message wasn't sent: the server's disk is full"
                                     : "the message wasn't sent: the server couldn't save it",
               sent->typed.key);
    pthread_mutex_unlock(&self->audience_lock);
}

static void take_text(room *self, const letter *sent)
{
    /* Without accounts, all players are one author. */
    char key[sizeof sent->player + sizeof sent->typed.key] = "";
    if (sent->typed.key[0])
        snprintf(key, sizeof key, "%s %s", sent->player, sent->typed.key);
    kept_text said = {.author = sent->user, .name = sent->player, .text = sent->typed.text, .key = key};
    tac_error error;
    if (!store_add_text(self->saved, self->def.id, &said, &error)) {
        report_failure(self, sent, &error);
        return;
    }
    account author;
    people_text line = describe(sent, &said, &author);
    pthread_mutex_lock(&self->audience_lock);
    const member *sender = find_sender(sent);
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        member *to = each->attending;
        line.key = to == sender ? sent->typed.key : NULL;
        if (to && each->reader == member_get_ticket(to) && (to == sender || !said.repeated))
            send_line(to, &line);
    }
    pthread_mutex_unlock(&self->audience_lock);
}

static void take_retraction(room *self, const people_retraction *deleted)
{
    pthread_mutex_lock(&self->audience_lock);
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        if (!each->attending)
            continue;
        jtext text = {0};
        people_write_retraction(&text, deleted);
        room_send_once(each->attending, &text);
    }
    pthread_mutex_unlock(&self->audience_lock);
}

static bool take_letter(room *self)
{
    pthread_mutex_lock(&self->lock);
    letter *first = self->letters;
    if (first)
        self->letters = first->next;
    pthread_mutex_unlock(&self->lock);
    if (!first)
        return false;
    if (!first->ticket)
        take_retraction(self, &first->deleted);
    else if (first->typed.text[0])
        take_text(self, first);
    else if (!self->scribing.ending)
        take_arrival(self, first);
    free(first);
    return true;
}

/* One at a time, so that other rooms get their turns. */
void room_write_letters(task *work)
{
    room *self = ((room_chore *)work)->of;
    if (take_letter(self))
        worker_remind(self->def.services->scribe, work);
}

void room_finish_letters(room *self)
{
    worker_forget(self->def.services->scribe, &self->scribing.work);
    self->scribing.ending = true;
    while (take_letter(self))
        continue;
}

/* ---- On other threads ---- */

static bool queue_letter(room *self, letter *added)
{
    pthread_mutex_lock(&self->lock);
    size_t count = 0;
    letter **end = &self->letters;
    for (; *end; end = &(*end)->next)
        count++;
    bool fits = count < MAX_LETTERS;
    if (fits)
        *end = added;
    pthread_mutex_unlock(&self->lock);
    worker_remind(self->def.services->scribe, &self->scribing.work);
    return fits;
}

void room_retract(room *self, const people_retraction *deleted)
{
    letter *made = malloc(sizeof *made);
    if (made)
        *made = (letter){.in = self, .deleted = *deleted};
    if (made && queue_letter(self, made))
        return;
    free(made);
    take_retraction(self, deleted);
}

void room_post_letter(room *self, const seat *from, const typed_text *typed)
{
    letter *made = malloc(sizeof *made);
    if (made) {
        *made = (letter){.in = self,
                         .seat = (size_t)(from - self->seats),
                         .ticket = member_get_ticket(from->seated),
                         .user = from->person.asker.user.id,
                         .alone = from->person.asker.alone,
                         .typed = typed ? *typed : (typed_text){.text = ""}};
        memcpy(made->player, from->name.player, sizeof made->player);
    }
    if (made && queue_letter(self, made))
        return;
    free(made);
    if (typed)
        refuse(from->seated, "the message wasn't sent: too many are waiting to be saved", typed->key);
    else
        member_close(from->seated, CLOSE_TRY_LATER, "the room is too busy");
}
