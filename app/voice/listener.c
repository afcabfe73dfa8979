#include "voice/listener_parts.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define LISTENING_SECONDS 8.0 /* after the wake word alone */
#define TIMING_SECONDS 1.0
#define TIME_SLACK 1e-5

listener *listener_create(const listener_def *def, tac_world *world)
{
    listener *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->def = *def;
    self->def.owner = def->owner ? def->owner : STORE_LOCAL_USER;
    self->world = world;
    tac_world_set_clock(world, def->clock, def->user);
    return self;
}

void listener_destroy(listener *self)
{
    if (!self)
        return;
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        finish_report(self, &self->speakers[i]);
    while (self->absent_count > 0)
        forget_absentee(self, self->absent);
    jtext_free(&self->events);
    free(self);
}

moment listener_now(const listener *self)
{
    return (moment){true, self->now};
}

/* A restore may have put the world's time back. */
bool listener_is_recent(const listener *self, moment then, double seconds)
{
    double since = self->now - then.time;
    return then.happened && since > -TIME_SLACK && since < seconds - TIME_SLACK;
}

/* ---- Events and answers ---- */

const jtext *listener_get_events(const listener *self)
{
    return &self->events;
}

void listener_clear_events(listener *self)
{
    jtext_clear(&self->events);
}

size_t listener_count_refusals(const listener *self)
{
    return self->refusals;
}

jtext *listener_open_event(listener *self, const char *type, const char *player)
{
    jtext_open(&self->events, '{');
    jtext_string(jtext_key(&self->events, "type"), type);
    jtext_string(jtext_key(&self->events, "player"), player);
    return &self->events;
}

static void write_answer(listener *self, const char *player, const char *answer, bool failed, bool is_remark)
{
    jtext *text = listener_open_event(self, "answered", player);
    jtext_string(jtext_key(text, "text"), answer);
    if (failed)
        jtext_bool(jtext_key(text, "failed"), true);
    jtext_close(text, '}');
    const speaker *who = player[0] ? find_speaker(self, player) : NULL;
    if (is_remark && self->def.acknowledged)
        self->def.acknowledged(self->def.user, answer);
    else if (self->def.answered)
        self->def.answered(self->def.user, player, answer, who && who->spoke);
}

void listener_tell(listener *self, const char *player, const char *format, ...)
{
    char answer[ANSWER_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(answer, sizeof answer, format, values);
    va_end(values);
    write_answer(self, player, answer, false, false);
}

void exchange_say(exchange *talk, const char *format, ...)
{
    char more[ANSWER_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(more, sizeof more, format, values);
    va_end(values);
    size_t length = strlen(talk->answer);
    bool follows = length > 0 && talk->answer[length - 1] == '.' && more[0] != '\n';
    if (length + strlen(more) + 2 <= ANSWER_SIZE)
        stpcpy(stpcpy(talk->answer + length, follows ? " " : ""), more);
}

bool exchange_refuse(exchange *talk, const char *reason)
{
    jtext *text = listener_open_event(talk->ears, "refused", talk->who->name);
    jtext_string(jtext_key(text, "reason"), reason);
    jtext_string(jtext_key(text, "command"), "say");
    jtext_close(text, '}');
    talk->ears->refusals++;
    talk->failed = true;
    snprintf(talk->refusal, sizeof talk->refusal, "%s", reason);
    bool is_sentence = reason[0] && reason[strlen(reason) - 1] == '.';
    exchange_say(talk, is_sentence ? "%s" : "That can't be done: %s.", reason);
    return false;
}

bool exchange_perform(exchange *talk, const tac_command *command)
{
    tac_error error;
    return tac_world_perform(talk->ears->world, command, &error) || exchange_refuse(talk, error.message);
}

/* ---- Speakers ---- */

speaker *find_speaker(listener *self, const char *name)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS; i++)
        if (strcmp(self->speakers[i].name, name) == 0)
            return &self->speakers[i];
    return NULL;
}

bool speaker_is_visitor(const listener *self, const speaker *who)
{
    return who->user != self->def.owner;
}

bool speaker_may(const listener *self, const speaker *who, tac_command_kind kind)
{
    return !self->def.allows || self->def.allows(self->def.user, who->name, kind);
}

static void forget_speaker(listener *self, speaker *who)
{
    finish_report(self, who);
    *who = (speaker){0};
}

/* NULL if no such player is there now. */
static speaker *meet(listener *self, const char *name)
{
    if (!tac_player_find(self->world, name).generation)
        return NULL;
    speaker *who = find_speaker(self, name);
    if (who)
        return who;
    for (size_t i = 0; i < TAC_MAX_PLAYERS && !who; i++)
        if (!tac_player_find(self->world, self->speakers[i].name).generation)
            who = &self->speakers[i];
    if (!who)
        return NULL;
    forget_speaker(self, who);
    snprintf(who->name, sizeof who->name, "%s", name);
    who->user = self->def.find_user ? self->def.find_user(self->def.user, name) : self->def.owner;
    load_switches(self, who);
    return who;
}

void listener_note_display(listener *self, const char *player, const display_news *news)
{
    speaker *who = meet(self, player);
    if (!who)
        return;
    who->has_page |= news->has_meter;
    who->meter = news->has_meter ? news->meter : who->meter;
    for (size_t i = 0; i < news->switch_count; i++)
        for (switch_id id = 0; id < SWITCH_COUNT; id++)
            if (strcmp(news->switches[i].name, switch_name(id)) == 0 && !(SWITCH_BIT(id) & SWITCHES_OF_CHARACTERS))
                keep_switch(self, who, id, news->switches[i].on);
}

void begin_exchange(exchange *talk, listener *self, speaker *who, const tac_line *line)
{
    *talk = (exchange){.ears = self, .who = who};
    tac_player_state state = TAC_DEF(tac_player_state);
    tac_player_get_state(self->world, tac_player_find(self->world, who->name), &state);
    talk->floor = state.origin.position.y;
    talk->eyes = state.has_head ? state.head : (tac_pose){0};
    for (size_t i = 0; line && i < line->player_count; i++)
        if (strcmp(line->players[i].name, who->name) == 0 && gaze_is_tracked(line->players[i].input->head))
            talk->eyes = gaze_compose(state.origin, line->players[i].input->head);
}

void end_exchange(const exchange *talk)
{
    if (talk->answer[0])
        write_answer(talk->ears, talk->who->name, talk->answer, talk->failed, talk->is_remark);
}

/* ---- Commands ---- */

static void set_listening(exchange *talk, bool on)
{
    if (!on && !listener_is_recent(talk->ears, talk->who->woken, LISTENING_SECONDS))
        return;
    talk->who->woken = on ? listener_now(talk->ears) : (moment){0};
    listener_show_listening(talk->ears, talk->who, on ? LISTENING_SECONDS : 0);
}

void listener_show_listening(listener *self, const speaker *who, double seconds)
{
    jtext *text = listener_open_event(self, "listening", who->name);
    jtext_double(jtext_key(text, "seconds"), seconds);
    jtext_close(text, '}');
}

static void understand(exchange *talk)
{
    listener *self = talk->ears;
    roll_call roll;
    utterance heard;
    bool addressed = (talk->typed && !talk->addressee) || listener_is_recent(self, talk->who->woken, LISTENING_SECONDS);
    call_roll(self, talk->words, &roll);
    grammar_read(talk->words, roll.cast, addressed, &heard);
    use_own_names(&roll, &heard.intents);
    if (heard.kind != UTTERANCE_TALK)
        set_listening(talk, heard.kind == UTTERANCE_WAKE);

    if (heard.kind == UTTERANCE_COMMANDS)
        obey_all(talk, &heard.intents, "command");
    else if (heard.kind == UTTERANCE_REQUESTS)
        obey_plain_requests(talk, &heard.intents);
    else if (heard.kind == UTTERANCE_TALK)
        pass_on_talk(talk, &roll);
    else if (heard.kind == UTTERANCE_REPORT)
        begin_report(talk, heard.report, heard.dictated);
    else if (heard.kind == UTTERANCE_QUESTION)
        answer_question(talk, heard.about);
    else if (heard.kind == UTTERANCE_UNKNOWN)
        answer_unknown(talk, heard.about);
}

bool listener_would_take(listener *self, const char *player, const char *words)
{
    const speaker *who = player[0] ? find_speaker(self, player) : NULL;
    if (who && (who->draft || listener_is_recent(self, who->woken, LISTENING_SECONDS)))
        return true;
    roll_call roll;
    utterance heard;
    call_roll(self, words, &roll);
    grammar_read(words, roll.cast, false, &heard);
    return heard.kind != UTTERANCE_TALK && heard.kind != UTTERANCE_REQUESTS;
}

static void hear_words(listener *self, const tac_event *event, const tac_line *line)
{
    speaker *who = event->replayed || !event->player_name[0] ? NULL : meet(self, event->player_name);
    if (!who)
        return;
    exchange talk;
    begin_exchange(&talk, self, who, line);
    talk.words = event->words;
    talk.typed = event->typed;
    who->spoke = !event->typed;
    talk.addressee = event->character_name[0] ? event->character_name : NULL;
    if (who->draft)
        continue_report(&talk, grammar_read_dictation(event->words));
    else
        understand(&talk);
    end_exchange(&talk);
}

static void hear_event(listener *self, const tac_event *event, const tac_line *line)
{
    speaker *leaver = event->type == TAC_EVENT_LEFT ? find_speaker(self, event->player_name) : NULL;
    if (leaver)
        forget_speaker(self, leaver);
    else if (event->type == TAC_EVENT_JOINED)
        meet(self, event->player_name);
    else if (event->type == TAC_EVENT_SAID)
        hear_words(self, event, line);
    else if (event->type == TAC_EVENT_DIAGNOSTIC || event->type == TAC_EVENT_RESET)
        file_self_check(self, event);
}

void listener_hear(listener *self, const tac_line *line)
{
    self->now = fmax(tac_world_get_time(self->world), line && line->has_time ? line->time : 0);
    if (!listener_is_recent(self, self->timed, TIMING_SECONDS)) {
        tac_timing taken = TAC_DEF(tac_timing);
        if (tac_world_take_timing(self->world, &taken) && taken.ticks > 0) {
            self->timing = taken;
            self->timed = listener_now(self);
        }
    }
    /* A reset, or another place, has brought them back. */
    for (size_t i = self->absent_count; i-- > 0;)
        if (tac_character_find(self->world, self->absent[i].def->name).generation)
            forget_absentee(self, &self->absent[i]);

    pointing_follow(&self->arms, self->world);
    /* Obeying adds events, which may move these. */
    for (size_t i = 0, count = tac_world_get_events(self->world).count; i < count; i++) {
        tac_event event = *tac_world_get_events(self->world).items[i];
        hear_event(self, &event, line);
        follow_errand(self, &event, i);
    }
    for (speaker *who = self->speakers; who < self->speakers + TAC_MAX_PLAYERS; who++) {
        follow_character_switches(self, who);
        finish_idle_report(self, who);
    }
}
