/* The user's own searches. */
#include "mind/recall.h"

#include "mind/recall/ranking.h"
#include "net/spool.h"
#include "store/stems.h"

#include <stdlib.h>
#include <string.h>

#define LITERAL_SCORE 1000 /* above any that a ranking gives */

/* Finds words as they are typed, even in part, whatever their case and accents. */
typedef struct literal_search {
    stemmer tools;
    const char *typed;
    spool wanted, text; /* plain words: the first's each end in a NUL, and the second's in a space */
} literal_search;

static void add_wanted(void *wanted, const word_stem *stem, const char *plain)
{
    (void)stem;
    spool_add(wanted, plain, strlen(plain) + 1);
}

static void add_plain(void *text, const word_stem *stem, const char *plain)
{
    (void)stem;
    spool_add_text(text, plain);
    spool_add_text(text, " ");
}

static bool begin_search(literal_search *self, const char *words)
{
    *self = (literal_search){.typed = words};
    if (!stemmer_open(&self->tools))
        return false;
    stemmer_read(&self->tools, words, strlen(words), add_wanted, &self->wanted);
    return true;
}

static bool end_search(literal_search *self)
{
    bool ok = !self->wanted.failed && !self->text.failed;
    stemmer_close(&self->tools);
    spool_free(&self->wanted);
    spool_free(&self->text);
    return ok;
}

static bool has_every_word(literal_search *self, const char *label, const char *text)
{
    if (self->wanted.size == 0)
        return strstr(text, self->typed) != NULL;
    spool_cut(&self->text, 0);
    stemmer_read(&self->tools, label, strlen(label), add_plain, &self->text);
    stemmer_read(&self->tools, text, strlen(text), add_plain, &self->text);
    for (size_t at = 0; at < self->wanted.size; at += strlen(self->wanted.data + at) + 1)
        if (!strstr(spool_text(&self->text), self->wanted.data + at))
            return false;
    return true;
}

bool recall_has_words(const char *name, const char *words)
{
    if (!*words)
        return true;
    literal_search literal;
    bool found = begin_search(&literal, words) && has_every_word(&literal, "", name);
    return end_search(&literal) && found;
}

bool recall_filter_lines(kept_line **list, const char *words)
{
    literal_search literal;
    bool ok = begin_search(&literal, words);
    while (ok && *list) {
        kept_line *line = *list;
        if (has_every_word(&literal, line->speaker, line->text)) {
            list = &line->next;
        } else {
            *list = line->next;
            free(line);
        }
    }
    return end_search(&literal) && ok;
}

typedef struct found_memory {
    kept_memory *memory;
    float score;
} found_memory;

static int compare_worst_first(const void *left, const void *right)
{
    const found_memory *a = left, *b = right;
    if (a->score != b->score)
        return a->score < b->score ? -1 : 1;
    return a->memory->id < b->memory->id ? -1 : 1;
}

static kept_memory *keep_best_first(found_memory *found, size_t count)
{
    qsort(found, count, sizeof *found, compare_worst_first);
    kept_memory *list = NULL;
    for (size_t i = 0; i < count; i++) {
        if (found[i].score > 0) {
            found[i].memory->next = list;
            list = found[i].memory;
        } else {
            free(found[i].memory);
        }
    }
    return list;
}

bool recall_filter_memories(kept_memory **list, const char *words)
{
    ranking *texts = ranking_create();
    size_t count = 0;
    for (const kept_memory *each = *list; texts && each; each = each->next, count++)
        ranking_add(texts, each->about, each->text, strlen(each->text));
    const text_score *scores = texts ? ranking_score(texts, words, NULL) : NULL;
    found_memory *found = calloc(count + 1, sizeof *found);
    literal_search literal;
    bool ok = begin_search(&literal, words) && scores && found;
    kept_memory *each = *list;
    for (size_t i = 0; ok && each; i++, each = each->next)
        found[i] = (found_memory){each, (scores[i].is_close ? scores[i].value : 0) +
                                            (has_every_word(&literal, each->about, each->text) ? LITERAL_SCORE : 0)};
    if (ok)
        *list = keep_best_first(found, count);
    free(found);
    ranking_destroy(texts);
    return end_search(&literal) && ok;
}
