#include "speech/ears/trigrams.h"

#include "speech/ears/phrasebook.h"
#include "voice/grammar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SENTENCE_COUNT = 16000,
    MAX_TOKENS = 16 * SENTENCE_COUNT,
    /* Words are numbered by their places, and these come after. A run of words is their numbers side by side. */
    OPENING = MAX_COMMAND_WORDS,
    CLOSING,
    WORD_BITS = 12,
    WORD_MASK = (1 << WORD_BITS) - 1,
};

/* ---- Words ---- */

static void add_word(void *user, const char *text)
{
    command_words *self = user;
    size_t at = self->count;
    while (at > 0 && strcmp(self->items[at - 1], text) > 0)
        at--;
    if (self->count == MAX_COMMAND_WORDS || (at > 0 && strcmp(self->items[at - 1], text) == 0))
        return;
    memmove(self->items[at + 1], self->items[at], (self->count++ - at) * WORD_SIZE);
    snprintf(self->items[at], WORD_SIZE, "%s", text);
}

/* Digits, and a recogniser's own marks, are only ever written. */
static void add_spoken_word(void *user, const char *text)
{
    if ((*text < '0' || *text > '9') && strcmp(text, "sil") != 0 && strcmp(text, "noise") != 0)
        add_word(user, text);
}

bool command_words_gather(command_words *self, cast_names names)
{
    self->count = 0;
    bool listed = grammar_list_words(add_spoken_word, self);
    for (size_t i = 0; i < names.count; i++) {
        const char *rest = names.items[i];
        for (word part; word_read(rest, &part); rest = part.end)
            add_word(self, part.text);
    }
    return listed;
}

const char *command_word_spell(const char *text)
{
    static const char *const SHORTENED[][2] = {
        {"dont", "don't"}, {"hows", "how's"},   {"id", "i'd"},       {"im", "i'm"},         {"ive", "i've"},
        {"lets", "let's"}, {"thats", "that's"}, {"whats", "what's"}, {"wheres", "where's"}, {"whos", "who's"},
    };
    for (size_t i = 0; i < COUNT(SHORTENED); i++)
        if (strcmp(text, SHORTENED[i][0]) == 0)
            return SHORTENED[i][1];
    return text;
}

/* ---- Counting ---- */

/* Every run of one length that was recited, in order, with repeats. */
typedef struct run_list {
    uint64_t items[MAX_TOKENS];
    size_t count;
} run_list;

typedef struct run_counter {
    const command_words *words;
    uint64_t recent;
    int length; /* of the sentence so far */
    run_list pairs, triples;
    size_t uses[CLOSING + 1];
} run_counter;

static int compare_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static int compare_runs(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static uint64_t last_words(uint64_t run, int count)
{
    return run & (((uint64_t)1 << count * WORD_BITS) - 1);
}

static void count_word(void *user, const char *text)
{
    run_counter *self = user;
    const char *found = text ? bsearch(text, self->words->items, self->words->count, WORD_SIZE, compare_text) : NULL;
    if ((text && !found) || self->pairs.count == MAX_TOKENS)
        return;
    size_t number = text ? (size_t)(found - self->words->items[0]) / WORD_SIZE : CLOSING;
    self->recent = (self->length ? self->recent : OPENING) << WORD_BITS | number;
    self->uses[number]++;
    self->pairs.items[self->pairs.count++] = last_words(self->recent, 2);
    if (self->length > 0)
        self->triples.items[self->triples.count++] = last_words(self->recent, 3);
    self->length = text ? self->length + 1 : 0;
}

static size_t count_below(const run_list *runs, uint64_t limit)
{
    size_t low = 0;
    for (size_t high = runs->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (runs->items[middle] < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double count_continuing(const run_list *runs, uint64_t start)
{
    return (double)(count_below(runs, (start + 1) << WORD_BITS) - count_below(runs, start << WORD_BITS));
}

static size_t count_different(const run_list *runs)
{
    size_t count = 0;
    for (size_t i = 0; i < runs->count; i++)
        count += i == 0 || runs->items[i] != runs->items[i - 1];
    return count;
}

/* ---- Probabilities ---- */

/* How far what followed `start` is believed. People say more than the phrasebook knows, so it is never wholly. */
static double trust(const run_list *runs, uint64_t start)
{
    double count = count_continuing(runs, start);
    return 0.85 * count / (count + 3);
}

static double blend(const run_list *runs, uint64_t run, double otherwise)
{
    double believed = trust(runs, run >> WORD_BITS),
           count = (double)(count_below(runs, run + 1) - count_below(runs, run));
    return believed * count / count_continuing(runs, run >> WORD_BITS) + (1 - believed) * otherwise;
}

static double probability(const run_counter *self, uint64_t run, int length)
{
    double odds =
        0.7 * (double)self->uses[run & WORD_MASK] / (double)self->pairs.count + 0.3 / (double)self->words->count;
    odds = length > 1 ? blend(&self->pairs, last_words(run, 2), odds) : odds;
    return length > 2 ? blend(&self->triples, run, odds) : odds;
}

static void write_run(const run_counter *self, uint64_t run, int length, FILE *file)
{
    fprintf(file, "%.3f", run == OPENING && length == 1 ? -99 : log10(probability(self, run, length)));
    for (int i = length; i-- > 0;) {
        size_t number = run >> i * WORD_BITS & WORD_MASK;
        fprintf(file, " %s",
                number == OPENING   ? "<s>"
                : number == CLOSING ? "</s>"
                                    : command_word_spell(self->words->items[number]));
    }
    if (length < 3)
        fprintf(file, " %.3f", log10(1 - trust(length == 1 ? &self->pairs : &self->triples, run)));
    fputc('\n', file);
}

static void write_runs(const run_counter *self, const run_list *runs, int length, FILE *file)
{
    fprintf(file, "\n\\%d-grams:\n", length);
    for (size_t i = 0; i < runs->count; i++)
        if (i == 0 || runs->items[i] != runs->items[i - 1])
            write_run(self, runs->items[i], length, file);
}

bool trigrams_write(const command_words *words, cast_names names, FILE *file)
{
    run_counter *self = calloc(1, sizeof *self);
    if (!self)
        return false;
    self->words = words;
    phrasebook_recite(names, SENTENCE_COUNT, count_word, self);
    qsort(self->pairs.items, self->pairs.count, sizeof(uint64_t), compare_runs);
    qsort(self->triples.items, self->triples.count, sizeof(uint64_t), compare_runs);
    fprintf(file, "\\data\\\nngram 1=%zu\nngram 2=%zu\nngram 3=%zu\n\n\\1-grams:\n", words->count + 2,
            count_different(&self->pairs), count_different(&self->triples));
    for (size_t i = 0; i < words->count + 2; i++)
        write_run(self, i < words->count ? i : OPENING + i - words->count, 1, file);
    write_runs(self, &self->pairs, 2, file);
    write_runs(self, &self->triples, 3, file);
    free(self);
    return fputs("\n\\end\\\n", file) >= 0 && fflush(file) == 0;
}
