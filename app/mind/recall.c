#include "mind/recall.h"

#include "mind/prose.h"
#include "mind/recall/question.h"
#include "mind/recall/ranking.h"
#include "net/spool.h"
#include "wire/failure.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define SEARCHED_LINES 4000 /* the newest of those that have left the prompt */
#define PASSAGE_SIZE 400    /* bytes: a longer line or journal entry is recalled in parts */
#define COUNTED_USES 3
#define CLEAR_COVERAGE 0.9f
#define CLEAR_ANSWERS 3 /* the best, among which one is looked for */
#define NEWEST 3        /* that are kept in mind, whatever is said */
#define LABEL_SIZE (PERSONA_NAME_SIZE + 64)

#define HEADING "What you remember, with the most relevant first. Of two that disagree, the higher number is newer:\n"

/* A memory, or part of a journal entry or of a line. */
typedef struct recollection {
    const kept_memory *memory;
    const kept_line *line; /* if it is no memory */
    const char *text;
    size_t size;
    const char *speaker; /* a line's */
    time_t time;
    const char *about; /* a fact's person, by name; otherwise empty */
    float relevance, standing;
    size_t order; /* breaks ties */
    bool is_close, is_answer, is_pinned, is_chosen;
} recollection;

typedef struct recalling {
    const recall_cue *cue;
    kept_person user;
    recollection *items;
    size_t count;
    spool text;
    size_t spent_on_lines;
} recalling;

/* Gathering. */

/* To the end of a sentence if there is one in its second half, or else of a word, or else of a character. */
static size_t measure_passage(const char *text)
{
    size_t size = strnlen(text, PASSAGE_SIZE + 1), space = 0;
    if (size <= PASSAGE_SIZE)
        return size;
    for (size_t end = PASSAGE_SIZE; end > PASSAGE_SIZE / 2; end--) {
        if (text[end - 1] == '\n' || (text[end - 1] == ' ' && strchr(".!?", text[end - 2])))
            return end;
        if (!space && text[end - 1] == ' ')
            space = end;
    }
    for (size = PASSAGE_SIZE; size > PASSAGE_SIZE / 2 && ((unsigned char)text[size] & 0xC0) == 0x80;)
        size--;
    return space ? space : size;
}

static void add_passages(spool *items, recollection item, bool whole)
{
    for (; *item.text; item.text += item.size, item.is_pinned = false) {
        item.size = whole ? strlen(item.text) : measure_passage(item.text);
        spool_add(items, &item, sizeof item);
    }
}

static const char *name_person(const recalling *self, const char *name)
{
    return name && *name ? name : self->user.name[0] ? self->user.name : PROSE_USER;
}

static const char *name_speaker(const recalling *self, const kept_line *line)
{
    if (line->kind == LINE_PLAYER && strstr(line->detail, "\"guest\":false"))
        return name_person(self, NULL);
    bool fits = line->speaker[0] && strlen(line->speaker) < PERSONA_NAME_SIZE;
    return line->kind != LINE_PLAYER ? "you" : fits ? line->speaker : "somebody";
}

static bool has_visitors(const recall_cue *cue)
{
    return cue->visitors && cue->visitors->count > 0;
}

static void gather(recalling *self, const kept_memory *memories, const kept_line *lines, spool *items)
{
    size_t newer = 0;
    for (const kept_memory *each = memories; each; each = each->next, newer++) {
        if (has_visitors(self->cue) && !company_has(self->cue->visitors, each->subject))
            continue;
        const recollection item = {.memory = each,
                                   .time = each->time,
                                   .text = each->text,
                                   .about = each->kind == MEMORY_FACT ? name_person(self, each->about) : "",
                                   .standing = logf(1 + (float)each->uses) + 2 / (1 + (float)newer / 20),
                                   .is_pinned = each->locked || newer < NEWEST};
        add_passages(items, item, each->kind != MEMORY_JOURNAL);
    }
    for (const kept_line *each = lines; each; each = each->next)
        add_passages(
            items,
            (recollection){
                .line = each, .speaker = name_speaker(self, each), .time = each->time, .text = each->text, .about = ""},
            false);
    self->items = (recollection *)(void *)items->data;
    self->count = items->size / sizeof(recollection);
}

static bool is_question(const recollection *item)
{
    return item->line && item->text[item->size - 1] == '?';
}

/* Use only breaks near ties. An old question matches a new one best of all, and answers nothing. */
static float weigh(const recalling *self, const recollection *item)
{
    if (item->line)
        return (item->line->kind == LINE_PLAYER ? 0.9f : 0.6f) * (is_question(item) ? 0.4f : 1);
    bool is_speakers = strcasecmp(item->about, name_person(self, self->cue->speaker)) == 0;
    return (is_speakers ? 1.15f : 1) * (1 + 0.1f * (float)item->memory->uses / ((float)item->memory->uses + 5));
}

static bool rank(recalling *self)
{
    ranking *texts = ranking_create();
    for (size_t i = 0; texts && i < self->count; i++)
        ranking_add(texts, self->items[i].about, self->items[i].text, self->items[i].size);
    const text_score *scores = texts ? ranking_score(texts, self->cue->words, self->cue->context) : NULL;
    for (size_t i = 0; scores && i < self->count; i++) {
        self->items[i].relevance = scores[i].value * weigh(self, &self->items[i]);
        self->items[i].is_close = scores[i].is_close;
        self->items[i].is_answer = scores[i].coverage >= CLEAR_COVERAGE && !is_question(&self->items[i]);
        self->items[i].order = self->items[i].line ? 2 * self->count - i : i;
    }
    ranking_destroy(texts);
    return scores != NULL;
}

/* Choosing. */

static int compare_by_relevance(const void *left, const void *right)
{
    const recollection *a = left, *b = right;
    if (a->relevance != b->relevance)
        return a->relevance > b->relevance ? -1 : 1;
    if (a->standing != b->standing)
        return a->standing > b->standing ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool has_name(const char *text, const char *name)
{
    const char *found = strstr(text, name);
    return found && !isalnum((unsigned char)found[strlen(name)]);
}

static size_t write_label(const recollection *item, char label[LABEL_SIZE])
{
    const kept_memory *memory = item->memory;
    if (memory && memory->kind == MEMORY_FACT && has_name(memory->text, item->about))
        return (size_t)snprintf(label, LABEL_SIZE, "[%" PRId64 "] ", memory->id);
    if (memory && memory->kind == MEMORY_FACT)
        return (size_t)snprintf(label, LABEL_SIZE, "[%" PRId64 "] (%s) ", memory->id, item->about);
    char date[16];
    struct tm parts;
    if (!localtime_r(&item->time, &parts) || !strftime(date, sizeof date, "%Y-%m-%d", &parts))
        date[0] = '\0';
    if (memory)
        return (size_t)snprintf(label, LABEL_SIZE, "[%" PRId64 "] (%s%s) ", memory->id,
                                memory->kind == MEMORY_JOURNAL ? "journal, " : "", date);
    return (size_t)snprintf(label, LABEL_SIZE, "(%s said, %s) ", item->speaker, date);
}

static bool is_repeat(const recalling *self, const recollection *item)
{
    for (const recollection *other = self->items; other < item; other++)
        if (other->is_chosen && other->size == item->size && memcmp(other->text, item->text, item->size) == 0)
            return true;
    return false;
}

/* Each keeps to one line, and so can't pass for another part of the prompt. */
static void choose(recalling *self, recollection *item, size_t limit)
{
    spool *text = &self->text;
    size_t start = text->size > 0 ? text->size : strlen(HEADING);
    if (item->is_chosen || start + item->size >= limit || (item->line && is_repeat(self, item)))
        return;
    char label[LABEL_SIZE];
    size_t label_size = write_label(item, label);
    if (start + label_size + item->size >= limit)
        return;
    spool_add_text(text, text->size > 0 ? NULL : HEADING);
    spool_add(text, label, label_size);
    spool_add(text, item->text, item->size);
    for (size_t i = start; i < text->size; i++)
        if ((unsigned char)text->data[i] < ' ')
            text->data[i] = ' ';
    spool_add_text(text, "\n");
    item->is_chosen = true;
    self->spent_on_lines += item->line ? label_size + item->size : 0;
}

/* No table of words knows that a stent has to do with the heart, but the model does. So when a question about
 * somebody's life has no clear answer here, the model is shown more. */
static size_t settle_budget(const recalling *self)
{
    const recall_cue *cue = self->cue;
    size_t usual = cue->budget ? cue->budget : RECALL_BUDGET;
    for (size_t i = 0; i < self->count && i < CLEAR_ANSWERS; i++)
        if (self->items[i].is_answer)
            return usual;
    return cue->wide_budget > usual && cue->words && question_is_personal(cue->words) ? cue->wide_budget : usual;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The best matches; the locked and the newest; the other memories, by relevance and then by use; and what is left. */
static void choose_all(recalling *self)
{
    qsort(self->items, self->count, sizeof *self->items, compare_by_relevance);
    recollection *first = self->items, *end = first + self->count;
    bool searching = self->cue->only_relevant;
    size_t budget = settle_budget(self), third = least(budget, RECALL_BUDGET) / 3;
    size_t first_share = searching ? budget : 2 * third;
    for (recollection *item = first; item < end && item->relevance > 0; item++)
        if (!item->line || (item->is_close && self->spent_on_lines < first_share / 2))
            choose(self, item, item == first ? budget : first_share);
    size_t pinned_share = least(self->text.size + third, budget);
    for (recollection *item = first; item < end && !searching; item++)
        if (item->is_pinned)
            choose(self, item, pinned_share);
    for (recollection *item = first; item < end && !searching; item++)
        if (item->memory && (item->relevance > 0 || item->memory->kind != MEMORY_JOURNAL))
            choose(self, item, budget);
    for (recollection *item = first; item < end; item++)
        if (item->line ? item->is_close : !searching)
            choose(self, item, budget);
}

/* A full disk must not cost the reply, so a failure is let pass. */
static void count_uses(const recalling *self, persona_ref who)
{
    int64_t ids[COUNTED_USES];
    size_t count = 0;
    for (size_t i = 0; i < self->count && i < COUNTED_USES; i++) {
        const recollection *item = &self->items[i];
        if (item->memory && item->is_chosen && item->is_close && item->relevance > 0.7f * self->items[0].relevance)
            ids[count++] = item->memory->id;
    }
    store_use_memories(who, ids, count, &(tac_error){0});
}

char *recall_write(persona_ref who, const recall_cue *cue, tac_error *error)
{
    kept_memory *memories = NULL;
    kept_line *lines = NULL;
    const line_filter old = {1U << LINE_PLAYER | 1U << LINE_CHARACTER, .before = cue->before_line,
                             .limit = SEARCHED_LINES, .after = has_visitors(cue) ? cue->visitors->after : 0,
                             .room = has_visitors(cue) ? cue->room : NULL};
    if (!store_get_memories(who, MEMORY_ALL_KINDS, &memories, error) ||
        (cue->before_line > 0 && !store_get_lines(who, old, &lines, error))) {
        store_free_memories(memories);
        return NULL;
    }
    recalling self = {.cue = cue, .user = store_get_person(who.kept, who.owner)};
    spool items = {0};
    gather(&self, memories, lines, &items);
    bool ok = !items.failed && (self.count == 0 || rank(&self));
    if (ok && self.count > 0) {
        choose_all(&self);
        count_uses(&self, who);
    }
    char *made = ok && !self.text.failed ? strdup(spool_text(&self.text)) : NULL;
    if (!made)
        failure(error, TAC_ERROR_MEMORY, "can't search the memories: out of memory, or SQLite lacks FTS5");
    spool_free(&items);
    spool_free(&self.text);
    store_free_memories(memories);
    store_free_lines(lines);
    return made;
}
