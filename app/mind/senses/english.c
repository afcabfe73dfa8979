#include "mind/senses/english.h"

#include <string.h>

#define JOINERS "and/or/then"
#define PARTERS "but/because/though/although/while/whereas|so i/im/you/they/lets/let"
#define ASKING                                                                                                         \
    "am/is/are/was/were/do/does/did/have/has/can/could/will/would/shall/should/may/who/what/why/where/how/which/"      \
    "arent/isnt/dont/didnt/wont/wouldnt"

static bool is_at(const char *text, const char *mark)
{
    return strncmp(text, mark, strlen(mark)) == 0;
}

/* A full stop between digits is a decimal point. */
static bool ends_sentence(const char *at)
{
    return *at == '!' || *at == '?' || *at == '\n' || (*at == '.' && (at[1] < '0' || at[1] > '9')) || is_at(at, "…");
}

static bool is_pause(const char *at)
{
    return ends_sentence(at) || strchr(",;:*()[]\"", *at) || is_at(at, " - ") || is_at(at, "—") || is_at(at, "–") ||
           is_at(at, "“") || is_at(at, "”");
}

static bool has_pause(const char *from, const char *to)
{
    while (from < to && !is_pause(from))
        from++;
    return from < to;
}

/* Takes in the marks before a clause's first word. */
static void read_marks(english_clause *self, const char *word_start)
{
    self->opens = !self->sentence_start || word_start >= self->sentence_end;
    for (const char *at = self->next; at < word_start; at++) {
        if (*at == '*' && at[1] == '*')
            at++;
        else if (*at == '*')
            self->acted = !self->acted;
        else if (strchr("([)]", *at))
            self->acted = *at == '(' || *at == '[';
        else if (*at == '"' || is_at(at, "“") || is_at(at, "”"))
            self->quoted = *at == '"' ? !self->quoted : is_at(at, "“");
    }
    if (!self->opens)
        return;
    self->sentence_start = self->sentence_end = word_start;
    while (*self->sentence_end && !ends_sentence(self->sentence_end))
        self->sentence_end++;
}

/* Up to the next pause. */
static void read_run(const char *text, word_list *run)
{
    word next;
    for (run->count = 0; run->count < MAX_WORDS && word_read(text, &next); text = next.end) {
        if (run->count > 0 && has_pause(text, next.start))
            break;
        run->words[run->count++] = next;
    }
}

static bool run_is_asked(const english_clause *self)
{
    const char *after = self->said.words[self->said.count - 1].end;
    while (*after && !is_pause(after))
        after++;
    return *self->sentence_end == '?' && (after == self->sentence_end || words_match(&self->said, 0, ASKING));
}

static bool parts_clauses(const word_list *run, size_t at)
{
    return words_match(run, at, JOINERS "|" PARTERS) &&
           !words_match(run, at - 1, "hands and knees|back and forth|up and down|and then");
}

bool english_next(english_clause *self)
{
    word_list *said = &self->said;
    read_run(self->next, said);
    if (said->count == 0)
        return false;
    read_marks(self, said->words[0].start);
    self->question = run_is_asked(self);
    self->joined = words_match(said, 0, JOINERS) > 0;
    size_t lead = english_skip(self, 0, JOINERS "/but/so"), end = lead + 1;
    while (end < said->count && !parts_clauses(said, end))
        end++;
    end = end < said->count ? end : said->count;
    self->next = said->words[end - 1].end;
    said->count = end - lead;
    memmove(said->words, said->words + lead, said->count * sizeof *said->words);
    return true;
}

bool english_ends_quoted(const english_clause *self)
{
    english_clause rest = {.next = self->next, .quoted = self->quoted};
    read_marks(&rest, self->next + strlen(self->next));
    return rest.quoted;
}

int english_find(const english_clause *self, size_t from, size_t to, const char *phrases)
{
    for (size_t at = from; at < to && at < self->said.count; at++)
        if (words_match(&self->said, at, phrases))
            return (int)at;
    return -1;
}

bool english_has(const english_clause *self, size_t from, const char *phrases)
{
    return english_find(self, from, MAX_WORDS, phrases) >= 0;
}

size_t english_skip(const english_clause *self, size_t at, const char *phrases)
{
    for (size_t length; (length = words_match(&self->said, at, phrases));)
        at += length;
    return at;
}

int english_find_before(const english_clause *self, size_t at, const char *phrases, const char *padding)
{
    for (size_t from = 0; from < at; from++) {
        size_t end = from + words_match(&self->said, from, phrases);
        if (end > from && end <= at && english_skip(self, end, padding) >= at)
            return (int)from;
    }
    return -1;
}

bool english_sentence_has(const english_clause *self, const char *phrases)
{
    word_list whole;
    words_read(self->sentence_start, &whole);
    for (size_t at = 0; at < whole.count && whole.words[at].start < self->sentence_end; at++)
        if (words_match(&whole, at, phrases))
            return true;
    return false;
}

bool english_read_name(const char *name, word *called)
{
    return word_read(name, called) && (strcmp(called->text, "the") != 0 || word_read(called->end, called));
}

bool english_mentions(const word_list *said, const char *name)
{
    word_list parts;
    words_read(name, &parts);
    for (size_t at = 0; parts.count > 0 && at + parts.count <= said->count; at++) {
        size_t same = 0;
        while (same < parts.count && strcmp(said->words[at + same].text, parts.words[same].text) == 0)
            same++;
        if (same == parts.count)
            return true;
    }
    return false;
}

bool english_is_likely(const char *text)
{
    static const char OWN[] = "the/you/your/i/im/my/it/its/is/are/to/and/of/that/this/with/what/for/not/have";
    static const char OTHERS[] = "ich/du/und/der/das/nicht/ist/mein/meine/meiner/dein/deine/auf/mich|"
                                 "je/tu/le/la/les/et/est/suis/sur/mon/ma/ta/vous/une/pas|"
                                 "el/yo/que/mi/en/es/estoy/los/una/tus/de/y/con|"
                                 "il/sono/mia/tua/che/sul/di/e|eu/meu/minha/sua/estou/um|"
                                 "ik/het/een/mijn/niet/op|jag/jeg/och/og/min/din/det|nie/jest/na/se/aku/saya/bir";
    word_list said;
    words_read(text, &said);
    size_t own = 0, others = 0;
    for (size_t at = 0; at < said.count; at++) {
        /* A script without spaces makes one long word. */
        size_t beyond_ascii = 0;
        for (const char *c = said.words[at].text; *c; c++)
            beyond_ascii += (unsigned char)*c >= 0x80;
        own += words_match(&said, at, OWN);
        others += words_match(&said, at, OTHERS) + (beyond_ascii > 0) + (beyond_ascii > 6);
    }
    return others < 2 || others <= own;
}
