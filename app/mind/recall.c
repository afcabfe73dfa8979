#include "mind/recall.h"

#include "mind/recall/ranking.h"
#include "net/spool.h"
#include "wire/failure.h"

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
#define NEWEST 3 /* that are kept in mind, whatever is said */
#define LABEL_SIZE (PERSONA_NAME_SIZE + 64)

/* Of the budget. */
#define RELEVANT_SHARE 0.8     /* at first, so that there is room for the locked and the newest */
#define CONVERSATION_SHARE 0.4 /* likewise, of old lines */

/* A memory, or part of a journal entry or of a line. */
typedef struct recollection {
    const kept_memory *memory;
    const kept_line *line; /* if it is no memory */
    const char *text;
    size_t size;
    const char *about; /* a fact's person, by name; otherwise empty */
    float relevance, standing;
    bool is_close, is_pinned, is_chosen;
} recollection;

typedef struct recalling {
    const recall_cue *cue;
    kept_person user;
    recollection *items;
    size_t count;
    size_t spent, spent_on_lines;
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
    return name && *name ? name : self->user.name[0] ? self->user.name : "the user";
}

static void gather(recalling *self, const kept_memory *memories, const kept_line *lines, spool *items)
{
    size_t newer = 0;
    for (const kept_memory *each = memories; each; each = each->next, newer++) {
        const recollection item = {.memory = each,
                                   .text = each->text,
                                   .about = each->kind == MEMORY_FACT ? name_person(self, each->about) : "",
                                   .standing = logf(1 + (float)each->uses) + 2 / (1 + (float)newer / 20),
                                   .is_pinned = each->locked || newer < NEWEST};
        add_passages(items, item, each->kind != MEMORY_JOURNAL);
    }
    for (const kept_line *each = lines; each; each = each->next)
        add_passages(items, (recollection){.line = each, .text = each->text, .about = ""}, false);
    self->items = (recollection *)(void *)items->data;
    self->count = items->size / sizeof(recollection);
}

/* Use only breaks near ties. An old question matches a new one best of all, and answers nothing. */
static float weigh(const recalling *self, const recollection *item)
{
    if (item->line)
        return (item->line->kind == LINE_PLAYER ? 0.9f : 0.6f) * (item->text[item->size - 1] == '?' ? 0.4f : 1);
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
    }
    ranking_destroy(texts);
    return scores != NULL;
}

/* Wording. */

static int section_of(const recollection *item)
{
    return item->line ? 3 : item->memory->kind == MEMORY_FACT ? 0 : item->memory->kind == MEMORY_PLAIN ? 1 : 2;
}

static int compare_sections(const recollection *a, const recollection *b)
{
    return section_of(a) != section_of(b) ? section_of(a) - section_of(b) : strcasecmp(a->about, b->about);
}

static size_t write_heading(const recollection *item, char heading[LABEL_SIZE])
{
    static const char *const titles[] = {"What you know about ", "What you remember", "From your journal",
                                         "Said some time ago, and perhaps no longer so"};
    return (size_t)snprintf(heading, LABEL_SIZE, "%s%s:\n", titles[section_of(item)], item->about);
}

static size_t write_label(const recollection *item, char label[LABEL_SIZE])
{
    char date[16] = "";
    struct tm parts;
    time_t when = item->line ? item->line->time : item->memory->time;
    if (section_of(item) > 0 && (!localtime_r(&when, &parts) || !strftime(date, sizeof date, "(%Y-%m-%d) ", &parts)))
        date[0] = '\0';
    if (!item->line)
        return (size_t)snprintf(label, LABEL_SIZE, "[%" PRId64 "] %s", item->memory->id, date);
    const char *speaker = item->line->kind != LINE_PLAYER                   ? "You"
                          : strlen(item->line->speaker) < PERSONA_NAME_SIZE ? item->line->speaker
                                                                            : "Somebody";
    return (size_t)snprintf(label, LABEL_SIZE, "%s%s: ", date, speaker);
}

static int compare_for_reading(const void *left, const void *right)
{
    const recollection *a = left, *b = right;
    if (a->is_chosen != b->is_chosen)
        return a->is_chosen ? -1 : 1;
    int64_t later = a->line && b->line       ? a->line->id - b->line->id
                    : a->memory && b->memory ? a->memory->id - b->memory->id
                                             : 0;
    int sections = compare_sections(a, b);
    return sections ? sections : later ? (later > 0) - (later < 0) : (a->text > b->text) - (a->text < b->text);
}

/* Oldest first, so that a correction comes after what it corrects. Each keeps to one line, and so can't pass for a
 * heading. */
static void write_chosen(recalling *self, spool *text)
{
    qsort(self->items, self->count, sizeof *self->items, compare_for_reading);
    for (const recollection *item = self->items; item < self->items + self->count && item->is_chosen; item++) {
        char label[LABEL_SIZE];
        if (item == self->items || compare_sections(item - 1, item) != 0)
            spool_add(text, label, write_heading(item, label));
        size_t start = text->size;
        spool_add(text, label, write_label(item, label));
        spool_add(text, item->text, item->size);
        for (size_t i = start; i < text->size; i++)
            if ((unsigned char)text->data[i] < ' ')
                text->data[i] = ' ';
        spool_add_text(text, "\n");
    }
}

/* Choosing. */

static int compare_by_relevance(const void *left, const void *right)
{
    const recollection *a = left, *b = right;
    if (a->relevance != b->relevance)
        return a->relevance > b->relevance ? -1 : 1;
    if (a->standing != b->standing)
        return a->standing > b->standing ? -1 : 1;
    return a->line && b->line ? (a->line->id < b->line->id) - (a->line->id > b->line->id) : 0;
}

static void choose(recalling *self, recollection *item, size_t limit)
{
    if (item->is_chosen || self->spent + item->size > limit)
        return;
    char label[LABEL_SIZE];
    bool has_heading = false;
    for (const recollection *other = self->items; other < self->items + self->count; other++) {
        if (!other->is_chosen || compare_sections(other, item) != 0)
            continue;
        if (item->line && other->size == item->size && memcmp(other->text, item->text, item->size) == 0)
            return;
        has_heading = true;
    }
    size_t cost = write_label(item, label) + item->size + 1 + (has_heading ? 0 : write_heading(item, label));
    item->is_chosen = self->spent + cost <= limit;
    self->spent += item->is_chosen ? cost : 0;
    self->spent_on_lines += item->is_chosen && item->line ? cost : 0;
}

static void choose_all(recalling *self, size_t budget)
{
    qsort(self->items, self->count, sizeof *self->items, compare_by_relevance);
    recollection *first = self->items, *end = first + self->count;
    bool searching = self->cue->only_relevant;
    for (recollection *item = first; item < end && item->relevance > 0; item++)
        if (!item->line || (item->is_close && (double)self->spent_on_lines < CONVERSATION_SHARE * (double)budget))
            choose(self, item, searching || item == first ? budget : (size_t)(RELEVANT_SHARE * (double)budget));
    for (recollection *item = first; item < end && !searching; item++)
        if (item->is_pinned)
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
                             .limit = SEARCHED_LINES};
    if (!store_get_memories(who, MEMORY_ALL_KINDS, &memories, error) ||
        (cue->before_line > 0 && !store_get_lines(who, old, &lines, error))) {
        store_free_memories(memories);
        return NULL;
    }
    recalling self = {.cue = cue, .user = store_get_person(who.kept, who.owner)};
    spool items = {0}, text = {0};
    gather(&self, memories, lines, &items);
    bool ok = !items.failed && (self.count == 0 || rank(&self));
    if (ok && self.count > 0) {
        choose_all(&self, cue->budget ? cue->budget : RECALL_BUDGET);
        count_uses(&self, who);
        write_chosen(&self, &text);
    }
    char *made = ok && !text.failed ? strdup(spool_text(&text)) : NULL;
    if (!made)
        failure(error, TAC_ERROR_MEMORY, "can't search the memories: out of memory, or SQLite lacks FTS5");
    spool_free(&items);
    spool_free(&text);
    store_free_memories(memories);
    store_free_lines(lines);
    return made;
}
