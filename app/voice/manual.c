/* An entry scores the share of the question's words that it has, each weighed by how few entries have it. */
#include "voice/manual.h"

#include "voice/words.h"

#include <math.h>
#include <string.h>

__asm__(".pushsection .rodata\n"
        "manual_text:\n"
        ".incbin \"" MANUAL_FILE "\"\n"
        ".byte 0\n"
        ".popsection\n");

extern const char manual_text[] __attribute__((visibility("hidden")));

#define HEADING "\n## "
#define MAX_ENTRIES 128
#define MAX_TERMS 16
#define IN_ANSWER 0.3f /* what a word in the answer counts for, against one in the heading */
#define UNKNOWN 3.0f   /* the weight of a word that no entry has */
#define ENOUGH 0.5f
#define BEATS_HELP 0.75f

#define PLAIN_WORDS                                                                                                    \
    "computer/hey/ok/okay/please/um/uh/what/whats/how/hows/why/where/wheres/when/who/which/is/are/was/were/am/be/do/"  \
    "does/did/can/could/should/would/will/may/cant/wont/dont/doesnt/isnt/not/i/im/me/my/we/you/your/it/its/they/them/" \
    "their/a/an/the/this/that/these/there/here/to/of/in/on/at/for/with/from/by/about/and/or/if/so/as/some/something/"  \
    "any/anything/stuff/get/make/use/way/work/works/tell/explain/mean/have/has/too/very/again/want/need/being"

typedef struct manual_entry {
    const char *heading, *answer, *end; /* the heading takes in its comment */
} manual_entry;

typedef struct manual_term {
    char stem[WORD_SIZE];
    float found[MAX_ENTRIES]; /* 1, IN_ANSWER or 0 */
} manual_term;

static const char *after_line(const char *text)
{
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

static size_t list_entries(manual_entry entries[MAX_ENTRIES])
{
    size_t count = 0;
    for (const char *at = strstr(manual_text, HEADING); at && count < MAX_ENTRIES; count++) {
        manual_entry *entry = &entries[count];
        entry->heading = at + strlen(HEADING);
        entry->answer = after_line(entry->heading);
        if (strncmp(entry->answer, "<!--", 4) == 0)
            entry->answer = after_line(entry->answer);
        at = strstr(entry->heading, HEADING);
        entry->end = at ? at : entry->answer + strlen(entry->answer);
    }
    return count;
}

/* "Grabs", "grabbed" and "grabbing" are one word, and so are "move" and "moving". */
static void cut_to_stem(char *text)
{
    static const char *const ENDINGS[] = {"s", "ing", "ed", "e"};
    size_t length = strlen(text);
    for (size_t i = 0; i < COUNT(ENDINGS); i++) {
        size_t size = strlen(ENDINGS[i]);
        if (length >= size + 3 && strcmp(text + length - size, ENDINGS[i]) == 0)
            text[length -= size] = '\0';
    }
    if (length > 3 && text[length - 1] == text[length - 2])
        text[length - 1] = '\0';
}

static size_t read_terms(const char *question, manual_term terms[MAX_TERMS])
{
    word_list said;
    words_read(question, &said);
    size_t count = 0;
    for (size_t i = 0; i < said.count && count < MAX_TERMS; i++) {
        if (words_match(&said, i, PLAIN_WORDS))
            continue;
        terms[count] = (manual_term){0};
        cut_to_stem(memcpy(terms[count++].stem, said.words[i].text, WORD_SIZE));
    }
    return count;
}

static void find_terms(const manual_entry *entry, size_t index, manual_term *terms, size_t count)
{
    word next = {.end = entry->heading};
    while (word_read(next.end, &next) && next.start < entry->end) {
        cut_to_stem(next.text);
        for (manual_term *term = terms; term < terms + count; term++)
            if (strcmp(term->stem, next.text) == 0)
                term->found[index] = fmaxf(term->found[index], next.start < entry->answer ? 1 : IN_ANSWER);
    }
}

static float weigh_term(const manual_term *term, size_t entry_count)
{
    float holders = 0;
    for (size_t i = 0; i < entry_count; i++)
        holders += term->found[i];
    return holders >= 1 ? logf(1 + (float)entry_count / holders) : UNKNOWN;
}

static void copy_answer(const manual_entry *entry, char answer[MANUAL_ANSWER_SIZE])
{
    size_t length = 0;
    for (const char *at = entry->answer; at < entry->end && length < MANUAL_ANSWER_SIZE - 1; at++)
        if (*at != '\r')
            answer[length++] = *at == '\n' ? ' ' : *at;
    while (length > 0 && answer[length - 1] == ' ')
        length--;
    answer[length] = '\0';
}

bool manual_answer(const char *question, topic about, char answer[MANUAL_ANSWER_SIZE])
{
    manual_entry entries[MAX_ENTRIES];
    manual_term terms[MAX_TERMS];
    size_t entry_count = list_entries(entries), term_count = read_terms(question, terms);
    for (size_t i = 0; i < entry_count; i++)
        find_terms(&entries[i], i, terms, term_count);

    float scores[MAX_ENTRIES] = {0}, whole = 0;
    for (const manual_term *term = terms; term < terms + term_count; term++) {
        float weight = weigh_term(term, entry_count);
        whole += weight;
        for (size_t i = 0; i < entry_count; i++)
            scores[i] += weight * term->found[i];
    }
    size_t best = 0;
    for (size_t i = 1; i < entry_count; i++)
        best = scores[i] > scores[best] ? i : best;
    if (entry_count == 0 || scores[best] <= (about == TOPIC_ALL ? ENOUGH : BEATS_HELP) * whole)
        return false;
    copy_answer(&entries[best], answer);
    return true;
}
