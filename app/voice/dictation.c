/* Reports, from the words that begin one until it is handed over to be written. */
#include "voice/listener_parts.h"

#include <string.h>

#define SILENCE_SECONDS 120.0 /* that end a report */

/* A fault that lasts would otherwise file a report on every tick. */
#define SELF_CHECK_SECONDS 600.0
#define MOST_SELF_CHECKS 5

static void announce(exchange *talk, const char *before, report_kind kind)
{
    char name[48];
    snprintf(name, sizeof name, "%s%s", before, report_name(kind));
    jtext *text = listener_open_event(talk->ears, "command", talk->who->name);
    jtext_string(jtext_key(text, "name"), name);
    jtext_close(text, '}');
}

static report *close_draft(listener *self, speaker *who)
{
    report *draft = who->draft;
    if (who->dictated.happened)
        listener_show_listening(self, who, 0);
    who->draft = NULL;
    who->dictated = (moment){0};
    return draft;
}

void finish_report(listener *self, speaker *who)
{
    report *draft = close_draft(self, who);
    if (draft && self->def.file) {
        self->def.file(self->def.user, draft);
    } else if (draft) {
        listener_tell(self, who->name, "The %s wasn't saved: there is no folder for reports.",
                      report_title(draft->kind));
        report_destroy(draft);
    }
}

void finish_idle_report(listener *self, speaker *who)
{
    if (who->draft && !listener_is_recent(self, who->dictated, SILENCE_SECONDS))
        finish_report(self, who);
}

static void take_down(exchange *talk, dictation words)
{
    speaker *who = talk->who;
    const char *title = report_title(who->draft->kind);
    bool fits = report_add_words(who->draft, words.start, words.end);
    if (words.cancelled) {
        report_destroy(close_draft(talk->ears, who));
        exchange_say(talk, "The %s is cancelled.", title);
    } else if (words.finished || !fits) {
        if (!fits)
            exchange_say(talk, "The %s is full, and ends before those last words.", title);
        finish_report(talk->ears, who);
    } else {
        exchange_say(talk,
                     who->dictated.happened ? "Noted. When you have finished, say \"end %s\"."
                                            : "Go ahead. When you have finished, say \"end %s\".",
                     title);
        who->dictated = listener_now(talk->ears);
        listener_show_listening(talk->ears, who, SILENCE_SECONDS);
    }
}

void begin_report(exchange *talk, report_kind kind, dictation words)
{
    listener *self = talk->ears;
    tac_error error;
    announce(talk, "", kind);
    /* The world and its last seconds are the host's. */
    bool has_world = self->def.file && !speaker_is_visitor(self, talk->who);
    talk->who->draft = report_create(kind, talk->who->name, has_world ? self->world : NULL, &error);
    if (talk->who->draft)
        talk->who->draft->user = talk->who->user;
    /* A pause cuts speech anywhere, but a typed line is whole. */
    words.finished |= talk->typed && words.end > words.start;
    if (talk->who->draft)
        take_down(talk, words);
    else
        exchange_refuse(talk, error.message);
}

void continue_report(exchange *talk, dictation words)
{
    if (words.finished)
        announce(talk, words.cancelled ? "cancel_" : "end_", talk->who->draft->kind);
    take_down(talk, words);
}

void file_self_check(listener *self, const tac_event *event)
{
    if (!self->def.file || self->self_checks == MOST_SELF_CHECKS ||
        listener_is_recent(self, self->self_checked, SELF_CHECK_SECONDS))
        return;
    self->self_checked = listener_now(self);
    self->self_checks++;
    report *filed = report_create(REPORT_SELF_CHECK, "", self->world, NULL);
    if (!filed)
        return;
    filed->user = self->def.owner;
    const char *whose = event->body_name[0]        ? event->body_name
                        : event->character_name[0] ? event->character_name
                                                   : event->player_name;
    char words[512];
    snprintf(words, sizeof words, "%s: %s", whose,
             event->text[0] ? event->text : "its state wasn't finite, and was reset");
    report_add_words(filed, words, words + strlen(words));
    self->def.file(self->def.user, filed);
}
