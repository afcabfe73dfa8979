/* The minds' part of the world's thread. */
#include "mind/minds_parts.h"

#include "mind/prose.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOOD_STEP 0.05f /* that is worth a message */

/* ---- Who is there ---- */

static mind *meet_character(minds *self, const char *character)
{
    mind **at = &self->first;
    while (*at && strcmp((*at)->character, character) != 0)
        at = &(*at)->next;
    if (!*at && (*at = calloc(1, sizeof **at))) {
        mind *added = *at;
        added->all = self;
        added->needs_persona = true;
        added->shown_mood = EMOTION_AT_EASE;
        added->news_since = self->time;
        snprintf(added->character, sizeof added->character, "%s", character);
        minds_wake_scribe(self);
    }
    return *at;
}

void minds_hear_remark(void *user, const remark *heard)
{
    minds *self = user;
    senses_hear(self->sensed, heard->character, heard->words);
    if (heard->refusal)
        deeds_note_refusal(self->sensed, heard->character, heard->refusal);
    pthread_mutex_lock(&self->lock);
    mind *one = meet_character(self, heard->character);
    posted_line *line = one ? scribe_post(self, heard->character, LINE_PLAYER, heard->words) : NULL;
    if (line) {
        const attendee *host = minds_find_host(self);
        line->from_guest = !host || strcmp(host->name, heard->player) != 0;
        line->author = minds_find_visitor(self, heard->player);
        minds_name_player(self, heard->player, line->called);
        line->is_request = heard->is_request;
        snprintf(line->player, sizeof line->player, "%s", heard->player);
        one->was_addressed = true;
        one->unasked = 0;
        self->last_talk = self->time;
    }
    pthread_mutex_unlock(&self->lock);
    if (!line)
        listener_tell(self->def.ears, heard->player, "That wasn't passed on: too many messages are waiting.");
}

/* A reset and another place each give a character a new body. Returns whether they have lost one. */
static bool follow_body(mind *one, const tac_world *world)
{
    minds *self = one->all;
    tac_character body = tac_character_find(world, one->character);
    bool dismissed = !body.generation && listener_is_dismissed(self->def.ears, one->character);
    if (memcmp(&body, &one->body, sizeof body) == 0 && dismissed == one->dismissed)
        return false;
    bool lost = one->body.generation != 0;
    one->body = body;
    one->dismissed = dismissed;
    one->wishes &= WORK_BIT(WORK_ANSWER);
    if (lost)
        mind_end_work(one, ENDING_UPSET);
    minds_choose_bystander(self);
    minds_wake_scribe(self);
    minds_send_states(self);
    return lost;
}

/* ---- Before the senses follow ---- */

static void speak(mind *one, tac_world *world)
{
    tac_command command = TAC_DEF(tac_command, .kind = TAC_COMMAND_SPEAK, .character = one->character);
    tac_character_state state = TAC_DEF(tac_character_state);
    if (one->must_stop_speaking && tac_character_get_state(world, one->body, &state) && state.speaking)
        tac_world_perform(world, &command, NULL);
    for (const mouthful *each = one->to_say; each; each = each->next) {
        command.text = each->text;
        command.visemes = each->key_count > 0 ? each->keys : NULL;
        command.viseme_count = each->key_count;
        tac_world_perform(world, &command, NULL);
    }
    mind_drop_speech(one);
    one->must_stop_speaking = false;
}

static void act(mind *one, tac_world *world)
{
    world_visit *visit = one->ending ? NULL : one->visit;
    if (visit && visit->animation)
        visit->began = tac_world_perform(world,
                                         &TAC_DEF(tac_command, .kind = TAC_COMMAND_ANIMATE, .character = one->character,
                                                  .animation = visit->animation),
                                         &visit->error);
    else if (visit && visit->deed)
        visit->began = deeds_begin(one->all->sensed, world, one->character, visit->deed);
    if (visit && visit->began)
        listener_follow_acts(one->all->def.ears);
}

static void take_up_persona(mind *one)
{
    if (one->has_new_name)
        listener_set_alias(one->all->def.ears, one->character, one->persona.name);
    one->has_new_name = false;
    if (!one->woken_mood.time)
        return;
    emotion_state mood = {.valence = one->woken_mood.valence, .energy = one->woken_mood.energy};
    emotion_pass(&mood, (emotion_drive){0}, (float)fmax(0, difftime(time(NULL), (time_t)one->woken_mood.time)));
    senses_set_emotion(one->all->sensed, one->character, mood.valence, mood.energy);
    one->woken_mood.time = 0;
}

/* ---- After that ---- */

static void introduce(const minds *self, senses_snapshot *now)
{
    for (size_t i = 0; i < now->player_count; i++)
        now->players[i].at_terminal = self->def.at_terminal;
    for (const attendee *each = self->audience; each < self->audience + TAC_MAX_PLAYERS; each++) {
        if (!each->host && !each->is_visitor)
            continue;
        char called[TAC_NAME_SIZE];
        minds_name_player(self, each->name, called);
        kept_person person = store_get_person(self->def.saved, each->user);
        snapshot_rename(now, each->name, each->host ? prose_call_user(called) : called, person.pronouns);
    }
    for (const mind *each = self->first; each; each = each->next)
        snapshot_rename(now, each->character, each->persona.name, each->persona.pronouns);
}

static void look(mind *one, const tac_world *world)
{
    world_visit *visit = one->visit;
    if (!visit || one->ending)
        return;
    visit->served =
        !visit->now || senses_take(one->all->sensed, world, one->character, visit->addresser, one->told, visit->now);
    if (visit->now && visit->served)
        introduce(one->all, visit->now);
    one->visit = NULL;
    pthread_cond_broadcast(&one->all->stirred);
}

static void follow_feelings(mind *one)
{
    minds *self = one->all;
    emotion_state mood = senses_get_emotion(self->sensed, one->character);
    if (one->persona.id && (fabsf(mood.valence - one->shown_mood.valence) > MOOD_STEP ||
                            fabsf(mood.energy - one->shown_mood.energy) > MOOD_STEP)) {
        one->shown_mood = mood;
        store_set_mood((persona_ref){self->def.saved, self->def.owner, one->persona.id}, mood.valence, mood.energy);
        minds_send_states(self);
    }
    if (deeds_take_settled(self->sensed, one->character) && self->has_model) {
        one->wishes |= WORK_BIT(WORK_FOLLOW_UP);
        minds_wake_scribe(self);
    }
    mind_consider_speaking(one);
}

static void post_deeds(minds *self)
{
    for (deed_line deed; deeds_take_line(self->sensed, &deed);) {
        char called[TAC_NAME_SIZE], text[NEWS_SIZE + 2 * TAC_NAME_SIZE];
        const mind *doer = minds_find(self, deed.character);
        minds_name_player(self, deed.who, called);
        deed_line_write(&deed, doer && doer->persona.id ? doer->persona.name : deed.character, called, text,
                        sizeof text);
        posted_line *line = scribe_post(self, deed.character, LINE_DEED, text);
        if (line)
            line->author = minds_find_visitor(self, deed.who);
    }
}

static void poll_store(minds *self)
{
    persona_changes changes = store_get_changes(self->def.saved);
    if (memcmp(&changes, &self->polled, sizeof changes) != 0)
        minds_wake_scribe(self);
    self->polled = changes;
}

void minds_after_tick(minds *self, tac_world *world)
{
    char upset[TAC_MAX_CHARACTERS][TAC_NAME_SIZE];
    size_t upset_count = 0;
    pthread_mutex_lock(&self->lock);
    self->time += 1.0 / tac_world_get_def(world)->tick_rate;
    poll_store(self);
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        meet_character(self, tac_character_get_def(world, each)->name);
    for (mind *each = self->first; each; each = each->next) {
        if (follow_body(each, world) && upset_count < TAC_MAX_CHARACTERS)
            memcpy(upset[upset_count++], each->character, TAC_NAME_SIZE);
        take_up_persona(each);
        speak(each, world);
        act(each, world);
    }
    senses_follow(self->sensed, world);
    for (mind *each = self->first; each; each = each->next) {
        look(each, world);
        if (each->body.generation)
            follow_feelings(each);
    }
    post_deeds(self);
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < upset_count; i++)
        minds_hush(self, upset[i]);
}
