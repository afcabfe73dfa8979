#include "mind/recall/ranking.h"

#include "mind/recall/thesaurus.h"
#include "net/spool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_TERMS 96
#define WORDS_TAIL 300   /* bytes at the end of a long message, where its question usually is: they come first */
#define CONTEXT_TAIL 400 /* bytes */
#define KIN_SLOTS 4096   /* a power of two */
#define LEADS 2          /* the best texts, whose names lead on to others */

#define PAIR_WEIGHT 0.5f
#define CONTEXT_WEIGHT 0.5f
#define CONTEXT_SHARE 0.5f /* of the best that the words score: the most that the context may add */
#define LEAD_WEIGHT 0.3f
#define USUAL_LENGTH 12.0f /* words */

static const float kin_strengths[KIN_COUNT] = {
    [KIN_DISTANT] = 0.15f, [KIN_SIBLING] = 0.25f, [KIN_CATEGORY] = 0.6f,
    [KIN_ALIKE] = 0.5f,    [KIN_SYNONYM] = 0.85f, [KIN_SAME] = 1,
};

typedef struct ranked_text {
    size_t first, count; /* of its stems */
    kinship match;       /* its best, for the term in hand */
    float direct;        /* its score before the context */
} ranked_text;

struct ranking {
    stemmer tools;
    spool stems, texts; /* of word_stem and of ranked_text */
    text_score *scores;

    /* The terms so far, and whether those being read are the words themselves. */
    uint64_t terms[MAX_TERMS];
    size_t term_count, word_count; /* the second, of the direct ones that are single words */
    bool is_direct, after_common;

    /* The kin of the term in hand, by hash. */
    struct kin_slot {
        uint64_t hash;
        kinship how;
    } kin[KIN_SLOTS];
    size_t kin_count;
};

ranking *ranking_create(void)
{
    ranking *self = calloc(1, sizeof *self);
    if (!self || stemmer_open(&self->tools))
        return self;
    ranking_destroy(self);
    return NULL;
}

void ranking_destroy(ranking *self)
{
    if (!self)
        return;
    stemmer_close(&self->tools);
    spool_free(&self->stems);
    spool_free(&self->texts);
    free(self->scores);
    free(self);
}

static const word_stem *stems_of(const ranking *self, const ranked_text *text)
{
    return text->count > 0 ? (const word_stem *)(const void *)self->stems.data + text->first : NULL;
}

static ranked_text *text_at(const ranking *self, size_t index)
{
    return (ranked_text *)(void *)self->texts.data + index;
}

static size_t count_texts(const ranking *self)
{
    return self->texts.size / sizeof(ranked_text);
}

static void keep_stem(void *stems, const word_stem *stem, const char *plain)
{
    word_stem kept = *stem;
    kept.capital = stem->capital && !stem_is_common(plain);
    spool_add(stems, &kept, sizeof kept);
}

void ranking_add(ranking *self, const char *label, const char *text, size_t size)
{
    size_t first = self->stems.size / sizeof(word_stem);
    stemmer_read(&self->tools, label, strlen(label), keep_stem, &self->stems);
    stemmer_read(&self->tools, text, size, keep_stem, &self->stems);
    const ranked_text added = {first, self->stems.size / sizeof(word_stem) - first, KIN_NONE, 0};
    spool_add(&self->texts, &added, sizeof added);
}

/* One term. */

static struct kin_slot *find_kin(ranking *self, uint64_t hash)
{
    size_t at = (hash >> 32) % KIN_SLOTS;
    while (self->kin[at].how != KIN_NONE && self->kin[at].hash != hash)
        at = (at + 1) % KIN_SLOTS;
    return &self->kin[at];
}

static void note_kin(void *user, uint64_t hash, kinship how)
{
    ranking *self = user;
    struct kin_slot *slot = find_kin(self, hash);
    if (slot->how == KIN_NONE && ++self->kin_count > KIN_SLOTS / 2 && how != KIN_SAME)
        return;
    if (how > slot->how)
        *slot = (struct kin_slot){hash, how};
}

static bool is_near(void *user, uint64_t hash)
{
    return find_kin(user, hash)->how >= KIN_CATEGORY;
}

static bool gather_kin(ranking *self, uint64_t hash)
{
    if (self->kin_count > 0)
        memset(self->kin, 0, sizeof self->kin);
    self->kin_count = 0;
    bool known = thesaurus_visit(&self->tools, hash, note_kin, self);
    if (known)
        thesaurus_visit_further(is_near, note_kin, self);
    return known;
}

static kinship match_text(ranking *self, const ranked_text *text, const word_stem *spelling)
{
    const word_stem *stems = stems_of(self, text);
    kinship best = KIN_NONE;
    for (size_t i = 0; i < text->count && best < KIN_SAME; i++) {
        kinship single = find_kin(self, stems[i].hash)->how, pair = find_kin(self, stems[i].pair)->how;
        best = single > best ? single : best;
        best = pair > best ? pair : best;
        if (best < KIN_CATEGORY && spelling && stems_are_alike(spelling, &stems[i]))
            best = KIN_ALIKE;
    }
    return best;
}

static bool is_new_term(ranking *self, uint64_t hash)
{
    for (size_t i = 0; i < self->term_count; i++)
        if (self->terms[i] == hash)
            return false;
    if (self->term_count == MAX_TERMS)
        return false;
    self->terms[self->term_count++] = hash;
    return true;
}

/* A match is as rare as the texts that match at least that well. gather_kin comes first. */
static void score_term(ranking *self, uint64_t hash, const word_stem *spelling, float weight)
{
    size_t count = count_texts(self), reaching[KIN_COUNT] = {0};
    note_kin(self, hash, KIN_SAME);
    for (size_t i = 0; i < count; i++) {
        ranked_text *text = text_at(self, i);
        text->match = match_text(self, text, spelling);
        reaching[text->match]++;
    }
    float worth[KIN_COUNT] = {0};
    for (size_t how = KIN_SAME, reached = 0; how > KIN_NONE; how--) {
        reached += reaching[how];
        worth[how] = weight * kin_strengths[how] * logf(((float)count + 2) / ((float)reached + 0.5f));
    }
    for (size_t i = 0; i < count; i++) {
        kinship match = text_at(self, i)->match;
        self->scores[i].value += worth[match];
        self->scores[i].coverage += self->is_direct && spelling ? kin_strengths[match] : 0;
        self->scores[i].is_close |= self->is_direct && match >= KIN_CATEGORY;
    }
}

/* The words. */

/* "May" and "Will" are common words only without their capital, or at the start. */
static void score_word(void *user, const word_stem *stem, const char *plain)
{
    ranking *self = user;
    bool is_name = stem->capital && stem->pair && (strcmp(plain, "may") == 0 || strcmp(plain, "will") == 0);
    bool is_common = !is_name && stem_is_common(plain);
    if (!is_common && is_new_term(self, stem->hash)) {
        gather_kin(self, stem->hash);
        score_term(self, stem->hash, stem, 1);
        self->word_count += self->is_direct;
    }
    if (stem->pair && self->term_count < MAX_TERMS) {
        bool is_phrase = gather_kin(self, stem->pair);
        if ((is_phrase || (!is_common && !self->after_common)) && is_new_term(self, stem->pair))
            score_term(self, stem->pair, NULL, is_phrase ? 1 : PAIR_WEIGHT);
    }
    self->after_common = is_common;
}

static const char *tail_of(const char *text, size_t most)
{
    size_t size = strlen(text);
    const char *start = size > most ? text + size - most : text;
    while (start > text && ((unsigned char)*start & 0xC0) == 0x80)
        start--;
    return start;
}

static void score_words(ranking *self, const char *text)
{
    stemmer_read(&self->tools, text, strlen(text), score_word, self);
}

/* However well it matches, the last subject must not outrank a new one. */
static void score_context(ranking *self, const char *context)
{
    float best = 0, best_gain = 0;
    for (size_t i = 0; i < count_texts(self); i++)
        best = fmaxf(best, text_at(self, i)->direct = self->scores[i].value);
    score_words(self, tail_of(context, CONTEXT_TAIL));
    for (size_t i = 0; i < count_texts(self); i++)
        best_gain = fmaxf(best_gain, self->scores[i].value - text_at(self, i)->direct);
    float most = CONTEXT_SHARE * best,
          scale = best > 0 && CONTEXT_WEIGHT * best_gain > most ? most / best_gain : CONTEXT_WEIGHT;
    for (size_t i = 0; i < count_texts(self); i++) {
        float direct = text_at(self, i)->direct;
        self->scores[i].value = direct + scale * (self->scores[i].value - direct);
    }
}

/* "How old is my sister?" finds "Ada's sister is Mia", and by that name "Mia is 28". */
static void follow_names(ranking *self)
{
    size_t leads[LEADS] = {0}, lead_count = 0;
    float values[LEADS] = {0};
    for (; lead_count < LEADS; lead_count++) {
        float best = 0;
        for (size_t i = 0; i < count_texts(self); i++)
            if (self->scores[i].is_close && self->scores[i].value > best && (lead_count == 0 || i != leads[0])) {
                best = values[lead_count] = self->scores[i].value;
                leads[lead_count] = i;
            }
        if (best == 0)
            break;
    }
    for (size_t lead = 0; lead < lead_count; lead++) {
        const ranked_text *text = text_at(self, leads[lead]);
        const word_stem *stems = stems_of(self, text);
        for (size_t i = 0; i < text->count; i++)
            if (stems[i].capital && is_new_term(self, stems[i].hash)) {
                gather_kin(self, 0);
                score_term(self, stems[i].hash, NULL, LEAD_WEIGHT);
            }
    }
    /* They gain nothing from their own names. */
    for (size_t lead = 0; lead < lead_count; lead++)
        self->scores[leads[lead]].value = values[lead];
}

const text_score *ranking_score(ranking *self, const char *words, const char *context)
{
    self->scores = calloc(count_texts(self) + 1, sizeof *self->scores);
    if (!self->scores || self->stems.failed || self->texts.failed)
        return NULL;
    self->is_direct = true;
    if (words) {
        score_words(self, tail_of(words, WORDS_TAIL));
        if (strlen(words) > WORDS_TAIL)
            score_words(self, words);
    }
    self->is_direct = false;
    if (context)
        score_context(self, context);
    follow_names(self);
    /* A long text has more chances to match. */
    for (size_t i = 0; i < count_texts(self); i++) {
        self->scores[i].value /= 0.85f + 0.15f * (float)text_at(self, i)->count / USUAL_LENGTH;
        self->scores[i].coverage /= fmaxf(1, (float)self->word_count);
    }
    return self->scores;
}
