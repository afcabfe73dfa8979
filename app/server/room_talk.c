/* Where a room meets its characters' minds and its members' microphones. */
#include "server/room_parts.h"
#include "wire/clock.h"

#include <string.h>

/* ---- To the members, from any thread ---- */

static void send_message(void *user, const char *player, const char *json, size_t size)
{
    room *self = user;
    pthread_mutex_lock(&self->audience_lock);
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending && (!player || strcmp(each->name.player, player) == 0))
            member_send_object(each->attending, json, size);
    pthread_mutex_unlock(&self->audience_lock);
}

static void play(void *user, const char *character, const int16_t *samples, size_t count)
{
    room *self = user;
    soundbite *bite = soundbite_create(character, samples, count, clock_now());
    pthread_mutex_lock(&self->audience_lock);
    for (const seat *each = self->seats; bite && each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending)
            member_play(each->attending, bite);
    pthread_mutex_unlock(&self->audience_lock);
    soundbite_release(bite);
}

static void hush(void *user)
{
    room *self = user;
    pthread_mutex_lock(&self->audience_lock);
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending)
            member_hush(each->attending, HUSH_CHARACTERS);
    pthread_mutex_unlock(&self->audience_lock);
}

static void pass_on_voice(void *user, member *speaker, const void *packet, size_t size)
{
    room *self = user;
    const seat *const end = self->seats + TAC_MAX_PLAYERS;
    pthread_mutex_lock(&self->audience_lock);
    bool present = false;
    for (const seat *each = self->seats; each < end; each++)
        present |= each->attending == speaker;
    for (const seat *each = self->seats; present && each < end; each++)
        if (each->attending)
            member_hear(each->attending, speaker, packet, size);
    pthread_mutex_unlock(&self->audience_lock);
}

static void warn(void *user, const char *text)
{
    logbook_warn(&((room *)user)->mind_log, "%s", text);
}

/* The minds first, so that no sentence begins after the hush. */
static void interrupt(void *user)
{
    room *self = user;
    minds_interrupt(self->minds);
    hush(self);
}

static void set_attending(room *self, seat *where, member *who)
{
    pthread_mutex_lock(&self->audience_lock);
    where->attending = who;
    pthread_mutex_unlock(&self->audience_lock);
}

/* ---- Beginning and ending ---- */

bool room_start_minds(room *self, tac_error *error)
{
    const minds_def def = {.saved = self->saved,
                           .owner = self->def.owner,
                           .ears = self->ears,
                           .tools = self->def.owner == STORE_LOCAL_USER ? self->def.services->tools : NULL,
                           .user = self,
                           .send = send_message,
                           .play = play,
                           .hush = hush,
                           .warn = warn,
                           .room = self->def.id};
    self->minds = minds_create(&def, error);
    return self->minds != NULL;
}

intercom *room_make_intercom(room *self, member *who)
{
    return intercom_create(
        &(intercom_def){who, self->saved, self->def.owner, &self->microphone_log, interrupt, self, pass_on_voice});
}

void room_end_attendance(room *self, seat *where)
{
    if (!where->attending)
        return;
    set_attending(self, where, NULL);
    minds_farewell(self->minds, where->name.player);
}

/* ---- On the room's thread ---- */

void room_take_talk(room *self, const member_talk *talk, const seat *from)
{
    member *who = from->seated;
    const char *character = talk->character[0] ? talk->character : NULL;
    static const minds_answer ANSWERS[] = {
        [TALK_ONCE] = MINDS_ONCE, [TALK_ALWAYS] = MINDS_ALWAYS, [TALK_DENY] = MINDS_DENY};
    if (talk->verb == TALK_STOP)
        minds_stop(self->minds, character);
    else if (talk->verb == TALK_RETRY)
        minds_retry(self->minds, character);
    else if (!from->person.hosts)
        member_send_error(who, "only the host can answer for a tool");
    else if (!minds_approve(self->minds, member_get_address(who).player, talk->id, ANSWERS[talk->verb]))
        member_send_error(who, "that approval isn't open");
}

void room_speak_answer(void *user, const char *player, const char *text, bool spoken)
{
    room *self = user;
    for (const seat *each = self->seats; spoken && each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending && strcmp(each->name.player, player) == 0)
            intercom_answer(each->wired, text);
}

/* What is only overheard is no command, and so is in no recording. */
static void pass_on_words(room *self, const seat *from, const intercom_news *news)
{
    const char *player = from->name.player, *words = news->status.heard;
    const char *character = tac_character_find(self->world, news->character).generation ? news->character : NULL;
    const tac_command say =
        TAC_DEF(tac_command, .kind = TAC_COMMAND_SAY, .player = player, .character = character, .text = words);
    tac_error error;
    if (member_is_muted(from->seated) || (news->among_people && !listener_would_take(self->ears, player, words)))
        return;
    if (news->overheard && !listener_would_take(self->ears, player, words))
        minds_overhear(self->minds, player, words);
    else if (!tac_world_submit(self->world, &say, &error))
        member_send_error(from->seated, error.message);
}

/* Returns a bit for each of their seats. */
static uint64_t list_passive(room *self, player_names *passive)
{
    _Static_assert(TAC_MAX_PLAYERS <= 64, "a bit for each seat");
    uint64_t seats = 0;
    passive->count = 0;
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++) {
        if (self->seats[i].attending && intercom_get_mode(self->seats[i].wired) == MICROPHONE_PASSIVE) {
            passive->names[passive->count++] = self->seats[i].name.player;
            seats |= (uint64_t)1 << i;
        }
    }
    return seats;
}

void room_hear_microphones(room *self)
{
    const char *names[INTERCOM_MAX_NAMES];
    size_t name_count = listener_list_names(self->ears, names, INTERCOM_MAX_NAMES);
    player_names passive;
    uint64_t passive_seats = list_passive(self, &passive);
    bool talking = false;
    for (seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        if (each->seated) {
            intercom_set_names(each->wired, names, name_count);
            intercom_set_company(each->wired, self->member_count > 1);
        }
        if (!each->attending)
            continue;
        intercom_news news;
        if (intercom_take_news(each->wired, &news) || each->passive_seats != passive_seats)
            member_send_microphone(each->attending, &news.status, &passive);
        each->passive_seats = passive_seats;
        if (news.status.heard)
            each->settled = news.status.settled;
        if (news.status.heard && news.status.heard[0])
            pass_on_words(self, each, &news);
        talking |= news.holds_floor;
    }
    minds_note_talking(self->minds, talking);
}

void room_admit_to_minds(room *self, const seat *where)
{
    const caller *asker = &where->person.asker;
    minds_admit(self->minds, &(minds_person){.player = where->name.player,
                                             .called = asker->alone ? NULL : where->name.called,
                                             .user = asker->user.id,
                                             .host = where->person.hosts});
}

void room_greet_newcomers(room *self)
{
    for (seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        if (!each->seated || each->attending)
            continue;
        set_attending(self, each, each->seated);
        each->passive_seats = UINT64_MAX;
        room_admit_to_minds(self, each);
        room_post_letter(self, each, NULL);
        for (size_t i = 0; room_addons[i]; i++)
            if (room_addons[i]->welcome)
                room_addons[i]->welcome(self->addons[i], each->seated);
    }
}
