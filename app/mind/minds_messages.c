/* The minds' messages to players, which docs/protocol.md describes. The lock guards their buffer and their order. */
#include "mind/minds_parts.h"

#include <string.h>

#define ADVICE_FOR_OTHERS "No model is set. An admin of this server can set one."

static jtext *open_message(minds *self, const char *type, const char *character)
{
    jtext *text = &self->message;
    jtext_clear(text);
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "type"), type);
    if (character)
        jtext_string(jtext_key(text, "character"), character);
    return text;
}

static void send_message(minds *self, const char *player)
{
    jtext_close(&self->message, '}');
    if (!self->message.failed && !self->closing)
        self->def.send(self->def.user, player, self->message.data, self->message.size);
}

/* A model's address is for the server's owner, and its admins read it in the log. */
static const char *word_for(const attendee *to, const char *trouble)
{
    return to->user != STORE_LOCAL_USER && strstr(trouble, "://") ? "The model isn't answering." : trouble;
}

static void write_state(jtext *text, const mind *one, const attendee *to)
{
    static const char *const NAMES[] = {"idle", "thinking", "speaking", "approving", "retrying", "failed"};
    bool thinks = !one->dismissed && one->all->has_model;
    jtext_open(jtext_key(text, one->character), '{');
    if (one->persona.id) {
        jtext_open(jtext_key(text, "persona"), '{');
        jtext_uint(jtext_key(text, "id"), (uint64_t)one->persona.id);
        jtext_string(jtext_key(text, "name"), one->persona.name);
        jtext_string(jtext_key(text, "pronouns"), one->persona.pronouns);
        jtext_close(text, '}');
    }
    jtext_string(jtext_key(text, "state"), thinks ? NAMES[one->state] : one->dismissed ? "dismissed" : "no_model");
    jtext_string(jtext_key(text, "detail"), thinks && one->detail[0] ? word_for(to, one->detail) : NULL);
    jtext_float(jtext_key(text, "valence"), one->shown_mood.valence);
    jtext_float(jtext_key(text, "energy"), one->shown_mood.energy);
    jtext_close(text, '}');
}

static void write_usage(jtext *text, model_usage usage)
{
    jtext_open(jtext_key(text, "usage"), '{');
    jtext_uint(jtext_key(text, "prompt_tokens"), usage.prompt_tokens);
    jtext_uint(jtext_key(text, "reply_tokens"), usage.reply_tokens);
    jtext_close(text, '}');
}

void minds_send_states(minds *self)
{
    for (const attendee *to = self->audience; to < self->audience + TAC_MAX_PLAYERS; to++) {
        if (!to->name[0] || to->needs_history)
            continue;
        jtext *text = open_message(self, "minds", NULL);
        jtext_bool(jtext_key(text, "model"), self->has_model);
        const char *advice = to->user == STORE_LOCAL_USER ? self->advice.message : ADVICE_FOR_OTHERS;
        jtext_string(jtext_key(text, "advice"), self->has_model ? NULL : advice);
        jtext_bool(jtext_key(text, "host"), to->host);
        if (to->host)
            write_usage(text, model_client_usage(self->models));
        jtext_open(jtext_key(text, "characters"), '{');
        for (const mind *each = self->first; each; each = each->next)
            if ((each->body.generation || each->dismissed) && !each->needs_persona)
                write_state(text, each, to);
        jtext_close(text, '}');
        send_message(self, to->name);
    }
}

static const char *word_note(const minds *self, const attendee *to, const char *note)
{
    return to->user != STORE_LOCAL_USER && note == self->advice.message ? ADVICE_FOR_OTHERS : word_for(to, note);
}

void minds_send_line(minds *self, const char *player, const char *character, const kept_line *line, size_t checked)
{
    for (const attendee *to = self->audience; to < self->audience + TAC_MAX_PLAYERS; to++) {
        if (!to->name[0] || to->needs_history || (player && strcmp(player, to->name) != 0) ||
            (line->id > 0 && line->id <= to->since))
            continue;
        jtext *text = open_message(self, "line", character);
        jtext_double(jtext_key(text, "id"), (double)line->id);
        jtext_string(jtext_key(text, "kind"), line_kind_names[line->kind]);
        jtext_string(jtext_key(text, "speaker"), line->speaker);
        jtext_string(jtext_key(text, "text"), line->kind == LINE_NOTE ? word_note(self, to, line->text) : line->text);
        jtext_string(jtext_key(text, "status"), line_status_names[line->status]);
        if (line->status == LINE_STREAMING)
            jtext_uint(jtext_key(text, "checked"), checked);
        jtext_double(jtext_key(text, "time"), (double)line->time);
        send_message(self, to->name);
    }
}

void minds_send_cleared(minds *self, const char *character)
{
    open_message(self, "lines_cleared", character);
    send_message(self, NULL);
}

void mind_send_note(mind *self, const char *text)
{
    const kept_line note = {.id = --self->all->last_note, .kind = LINE_NOTE, .time = time(NULL), .text = text};
    minds_send_line(self->all, NULL, self->character, &note, 0);
}

void mind_send_approval(mind *self, const char *status)
{
    const open_approval *asked = &self->approval;
    const attendee *host = minds_find_host(self->all);
    if (!host || !asked->id)
        return;
    jtext *text = open_message(self->all, "approval", self->character);
    jtext_uint(jtext_key(text, "id"), (uint64_t)asked->id);
    jtext_string(jtext_key(text, "server"), asked->server);
    jtext_string(jtext_key(text, "tool"), asked->tool);
    jtext_string(jtext_key(text, "arguments"), asked->arguments);
    jtext_string(jtext_key(text, "status"), status);
    send_message(self->all, host->name);
}
