#include "cli/chat_view.h"

#include "mind/prose.h"
#include "wire/clock.h"
#include "wire/fields.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* What is printed can't be taken back, so a sentence's words wait this long for the critic to see it whole. */
#define HOLD_SECONDS 0.6

static bool has(const json_t *object, const char *key, const char *value)
{
    return strcmp(fields_text_or_empty(object, key), value) == 0;
}

static int64_t id_of(const json_t *message)
{
    return (int64_t)json_number_value(json_object_get(message, "id"));
}

static void print_clean(FILE *out, const char *text, size_t size)
{
    char *clean = prose_clean(text, size);
    fputs(clean ? clean : "", out);
    fflush(out);
    free(clean);
}

static void end_line(chat_view *self)
{
    if (self->mid_line)
        print_clean(stdout, "\n", 1);
    self->mid_line = false;
}

void chat_view_tell(chat_view *self, const char *format, ...)
{
    char text[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    if (self->on_terminal)
        end_line(self);
    print_clean(stderr, text, strlen(text));
    fputc('\n', stderr);
}

static void print_whole(chat_view *self, const char *name, const char *text)
{
    spool line = {0};
    prose_add(&line, "%s%s%s\n", name ? name : "", name ? ": " : "", text);
    end_line(self);
    print_clean(stdout, spool_text(&line), line.size);
    spool_free(&line);
}

void chat_view_answer(chat_view *self, const char *text)
{
    print_whole(self, "Computer", text);
}

/* ---- Replies ---- */

static void print_latest(chat_view *self, size_t size)
{
    if (size <= self->printed.size)
        return;
    const char *more = self->latest.data + self->printed.size;
    print_clean(stdout, more, size - self->printed.size);
    spool_add(&self->printed, more, size - self->printed.size);
    self->mid_line = true;
}

void chat_view_update(chat_view *self)
{
    if (self->open && clock_now() - self->held_since > HOLD_SECONDS)
        print_latest(self, self->latest.size);
}

/* Words that have been withdrawn trail off. */
static void follow_text(chat_view *self, const char *text, size_t checked)
{
    if (strncmp(text, spool_text(&self->printed), self->printed.size) != 0) {
        print_clean(stdout, "…", strlen("…"));
        spool_cut(&self->printed, 0);
        spool_add(&self->printed, text, strnlen(text, self->checked));
        if (self->printed.size == 0)
            end_line(self);
    }
    if (checked != self->checked || self->latest.size == self->checked)
        self->held_since = clock_now();
    spool_cut(&self->latest, 0);
    spool_add_text(&self->latest, text);
    self->checked = checked;
    print_latest(self, checked);
}

static void close_reply(chat_view *self)
{
    end_line(self);
    self->open = 0;
    self->checked = 0;
    spool_free(&self->printed);
    spool_free(&self->latest);
    for (size_t i = 0; i < json_array_size(self->deferred); i++) {
        const json_t *line = json_array_get(self->deferred, i);
        print_whole(self, fields_text_or_empty(line, "speaker"), fields_text_or_empty(line, "text"));
    }
    json_array_clear(self->deferred);
}

static void take_reply(chat_view *self, const json_t *line)
{
    const char *text = fields_text_or_empty(line, "text");
    bool streams = has(line, "status", "streaming");
    if (self->open && self->open != id_of(line)) {
        self->deferred = self->deferred ? self->deferred : json_array();
        if (!streams && text[0])
            json_array_append_new(self->deferred, json_deep_copy(line));
        return;
    }
    if (!self->open && self->names_speakers) {
        print_clean(stdout, fields_text_or_empty(line, "speaker"), strlen(fields_text_or_empty(line, "speaker")));
        print_clean(stdout, ": ", 2);
        self->mid_line = true;
    }
    self->open = id_of(line);
    follow_text(self, text, streams ? (size_t)json_integer_value(json_object_get(line, "checked")) : strlen(text));
    if (!streams)
        close_reply(self);
}

/* ---- Messages ---- */

static void take_line(chat_view *self, const json_t *line)
{
    char key[32];
    snprintf(key, sizeof key, "%" PRId64, id_of(line));
    const char *text = fields_text_or_empty(line, "text");
    bool waits = has(line, "status", "waiting"), is_whole = !has(line, "status", "streaming");
    bool is_new = !json_object_get(self->seen, key);
    self->seen = self->seen ? self->seen : json_object();
    if (is_whole && (is_new || !waits))
        json_object_set_new(self->seen, key, json_boolean(waits && (self->is_live || self->has_model)));
    self->lost_message |= has(line, "kind", "player") && has(line, "status", "failed");
    if (!is_new)
        return;
    if (has(line, "kind", "note")) {
        if (strcmp(text, self->advice) != 0 && !strstr(text, self->last_warning[0] ? self->last_warning : "\n"))
            chat_view_tell(self, "tactus: %s", text);
    } else if (!self->is_live) {
        if (self->on_terminal && (has(line, "kind", "player") || has(line, "kind", "character")))
            chat_view_tell(self, "%s: %s", fields_text_or_empty(line, "speaker"), text);
    } else if (has(line, "kind", "character")) {
        take_reply(self, line);
    } else if (!has(line, "kind", "player")) {
        chat_view_tell(self, "(%s)", text);
    }
}

static void take_states(chat_view *self, const json_t *message)
{
    self->has_model = json_is_true(json_object_get(message, "model"));
    if (!self->has_model && !self->advice[0]) {
        excerpt_line(self->advice, sizeof self->advice, fields_text_or_empty(message, "advice"));
        chat_view_tell(self, "tactus: %s", self->advice);
    }
    json_t *characters = json_object_get(message, "characters");
    const char *delay = "";
    for (void *at = json_object_iter(characters); at; at = json_object_iter_next(characters, at)) {
        const json_t *one = json_object_iter_value(at);
        self->is_live |= has(one, "state", "thinking");
        if (!has(one, "state", "failed") && fields_text_or_empty(one, "detail")[0])
            delay = fields_text_or_empty(one, "detail");
    }
    if (delay[0] && strcmp(delay, self->last_delay) != 0)
        chat_view_tell(self, "tactus: %s", delay);
    snprintf(self->last_delay, sizeof self->last_delay, "%s", delay);
}

static void take_approval(chat_view *self, const json_t *message)
{
    bool asks = has(message, "status", "asked");
    self->approval = asks ? id_of(message) : 0;
    if (asks && !self->on_terminal)
        chat_view_tell(self, "tactus: %s of %s needs approval, which only a terminal or the page can give",
                       fields_text_or_empty(message, "tool"), fields_text_or_empty(message, "server"));
    if (!asks || !self->on_terminal)
        return;
    json_t *arguments = json_loads(fields_text_or_empty(message, "arguments"), 0, NULL);
    chat_view_tell(self, "The character wants to run %s, of %s, with", fields_text_or_empty(message, "tool"),
                   fields_text_or_empty(message, "server"));
    /* Whole, and in ASCII, so that nothing can hide in it. */
    json_dumpf(arguments, stderr, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    fputs("\nAllow it? [y]es, [a]lways, [N]o: ", stderr);
    json_decref(arguments);
}

void chat_view_take(chat_view *self, const json_t *message)
{
    if (has(message, "type", "line")) {
        take_line(self, message);
    } else if (has(message, "type", "minds")) {
        take_states(self, message);
    } else if (has(message, "type", "approval")) {
        take_approval(self, message);
    } else if (has(message, "type", "warning")) {
        excerpt_line(self->last_warning, sizeof self->last_warning, fields_text_or_empty(message, "text"));
        chat_view_tell(self, "tactus: %s", self->last_warning);
    }
}

size_t chat_view_count_unanswered(const chat_view *self)
{
    size_t count = 0;
    for (void *at = json_object_iter(self->seen); at; at = json_object_iter_next(self->seen, at))
        count += json_is_true(json_object_iter_value(at));
    return count;
}

void chat_view_free(chat_view *self)
{
    close_reply(self);
    json_decref(self->deferred);
    json_decref(self->seen);
}
