/* Who is there with the characters. A visitor is anybody with another account than the room's owner's. */
#include "mind/minds_parts.h"

#include "mind/prose.h"
#include "store/visits.h"

#include <string.h>
#include <strings.h>

const attendee *minds_find_host(const minds *self)
{
    for (const attendee *each = self->audience; each < self->audience + TAC_MAX_PLAYERS; each++)
        if (each->host)
            return each;
    return NULL;
}

/* An empty name finds a free one. */
static attendee *find_attendee(const minds *self, const char *player)
{
    for (const attendee *each = self->audience; each < self->audience + TAC_MAX_PLAYERS; each++)
        if (strcmp(each->name, player) == 0)
            return (attendee *)each;
    return NULL;
}

store_user minds_find_visitor(const minds *self, const char *player)
{
    const attendee *who = find_attendee(self, player);
    return who && who->is_visitor ? who->user : 0;
}

/* Anybody may choose any display name, and mustn't pass for somebody else by it. */
static bool is_ambiguous(const minds *self, const attendee *who, const char *owners_name)
{
    if (strcasecmp(who->called, owners_name) == 0 || strcasecmp(who->called, PROSE_USER) == 0 ||
        prose_is_among(who->called, strlen(who->called), "me i you user player"))
        return true;
    for (const attendee *each = self->audience; each < self->audience + TAC_MAX_PLAYERS; each++)
        if (each != who && (strcasecmp(each->name, who->called) == 0 || strcasecmp(each->called, who->called) == 0))
            return true;
    return false;
}

void minds_name_player(const minds *self, const char *player, char called[TAC_NAME_SIZE])
{
    const attendee *who = find_attendee(self, player);
    kept_person user = store_get_person(self->def.saved, self->def.owner);
    bool has_own = who && who->called[0] && (who->host || !is_ambiguous(self, who, user.name));
    snprintf(called, TAC_NAME_SIZE, "%s",
             who && who->host && user.name[0] ? user.name
             : has_own                        ? who->called
                                              : player);
}

void minds_get_company(const minds *self, company *present)
{
    *present = (company){.after = self->visitor_count > 0 ? self->gathered_after : 0};
    for (const attendee *each = self->audience; each < self->audience + TAC_MAX_PLAYERS; each++) {
        if (!each->is_visitor)
            continue;
        present->users[present->count] = each->user;
        minds_name_player(self, each->name, present->names[present->count++]);
    }
}

void minds_note_line(minds *self)
{
    self->gathering_is_due |= self->visitor_count == 0;
}

void minds_choose_bystander(minds *self)
{
    const mind *one = self->audience_count > 0 ? self->first : NULL;
    while (one && !(one->body.generation && one->persona.id))
        one = one->next;
    passive_set_character(self->bystander,
                          one ? &(passive_character){one->character, one->persona.name, one->persona.personality}
                              : NULL);
}

/* ---- Coming and going ---- */

/* What is under way came from a prompt that was the owner's alone. */
static void end_private_talk(minds *self)
{
    for (mind *each = self->first; each; each = each->next)
        mind_end_work(each, ENDING_UPSET);
    passive_set_character(self->bystander, NULL);
}

void minds_welcome(minds *self, const char *player, bool host)
{
    minds_admit(self, &(minds_person){.player = player, .user = self->def.owner, .host = host});
}

static void seat_attendee(minds *self, attendee *who, const minds_person *person)
{
    *who = (attendee){.user = person->user, .is_visitor = person->user != self->def.owner};
    snprintf(who->name, sizeof who->name, "%s", person->player);
    self->audience_count++;
    self->visitor_count += who->is_visitor;
    who->since = who->is_visitor ? INT64_MAX : INT64_MIN;
    who->arrival = who->is_visitor ? ++self->arrivals : 0;
}

void minds_admit(minds *self, const minds_person *person)
{
    pthread_mutex_lock(&self->lock);
    bool was_private = self->visitor_count == 0;
    attendee *who = find_attendee(self, person->player);
    if (!who && (who = find_attendee(self, "")))
        seat_attendee(self, who, person);
    for (size_t i = 0; i < TAC_MAX_PLAYERS && person->host; i++)
        self->audience[i].host = false;
    if (who) {
        who->host = person->host;
        who->needs_history = true;
        const char *called = person->called ? person->called : "";
        snprintf(who->called, sizeof who->called, "%.*s", (int)excerpt_fit(called, sizeof who->called - 1), called);
    }
    bool intrudes = was_private && self->visitor_count > 0;
    if (intrudes)
        end_private_talk(self);
    self->last_talk = self->time;
    minds_choose_bystander(self);
    minds_wake_scribe(self);
    pthread_mutex_unlock(&self->lock);
    if (intrudes)
        minds_hush(self, NULL);
}

void minds_farewell(minds *self, const char *player)
{
    pthread_mutex_lock(&self->lock);
    attendee *who = find_attendee(self, player);
    bool was_last_visitor = who && who->is_visitor && --self->visitor_count == 0;
    if (who) {
        *who = (attendee){0};
        self->audience_count--;
    }
    bool deserted = self->audience_count == 0;
    for (mind *each = self->first; each; each = each->next) {
        /* What the owner asked before the visitors came has waited for this. */
        each->wishes |= was_last_visitor && each->state != MIND_FAILED ? WORK_BIT(WORK_ANSWER) : 0;
        if (!deserted)
            continue;
        each->was_addressed = false;
        each->wishes &= WORK_BIT(WORK_ANSWER);
        mind_drop_speech(each);
    }
    minds_choose_bystander(self);
    minds_wake_scribe(self);
    pthread_mutex_unlock(&self->lock);
    if (deserted)
        minds_hush(self, NULL);
}

bool scribe_note_arrival(minds *self, size_t seat, uint64_t arrival)
{
    int64_t last;
    pthread_mutex_lock(&self->ledger);
    bool ok = store_get_last_line(self->def.saved, &last, NULL);
    pthread_mutex_lock(&self->lock);
    attendee *who = &self->audience[seat];
    ok = ok && who->arrival == arrival;
    if (ok) {
        who->since = last;
        self->gathered_after = self->gathering_is_due ? last : self->gathered_after;
        self->gathering_is_due = false;
        pthread_cond_broadcast(&self->stirred);
    }
    pthread_mutex_unlock(&self->lock);
    pthread_mutex_unlock(&self->ledger);
    return ok;
}
