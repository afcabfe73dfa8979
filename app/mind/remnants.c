#include "mind/remnants.h"

#include "mind/sentences.h"
#include "voice/words.h"

#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"
#define SHORT_SENTENCE 16 /* bytes, that anybody might say twice as often */
#define MOST_IN_A_ROW 4
#define MOST_REFRAINS 16
#define ENOUGH_ALIKE 0.75f
#define SHORTEST_TOPIC 4 /* letters */

#define GREETINGS "hi/hello/hey"
#define TURNS "anyway/anyhow/meanwhile|by the way|in any case|enough about me|back to you"
#define LOOKS_BACK "it/its/that/thats/this/those/again/too/more/thanks/thank/felt/feel/feels/feeling/why"
#define EMPTY_WORDS                                                                                                    \
    "your/have/what/whats/with/just/were/about/there/they/from/when/like/really/very/been/would/could/will/some"

static bool has_word(const word_list *said, size_t count, const word_list *other, size_t at)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(said->words[i].text, other->words[at].text) == 0 ||
            (words_match(said, i, GREETINGS) && words_match(other, at, GREETINGS)))
            return true;
    return false;
}

/* ---- A second try ---- */

/* The share of both's words that are in the other. One that adds no word, and has half of the old, is enough alike. */
static float compare_words(const word_list *old, const word_list *now, size_t count)
{
    size_t kept = 0, known = 0;
    for (size_t i = 0; i < old->count; i++)
        kept += has_word(now, count, old, i);
    for (size_t i = 0; i < count; i++)
        known += has_word(old, old->count, now, i);
    float shared = (float)(kept + known) / (float)(old->count + count);
    return known == count && 2 * kept >= old->count ? fmaxf(shared, ENOUGH_ALIKE) : shared;
}

/* The whole of it, or as far as a comma, whichever is most alike. */
static size_t measure_like(const word_list *old, const char *sentence)
{
    word_list now;
    words_read(sentence, &now);
    size_t size = 0;
    float best = ENOUGH_ALIKE;
    for (size_t count = 1; count <= now.count; count++) {
        const char *end = now.words[count - 1].end;
        float likeness = count == now.count || *end == ',' ? compare_words(old, &now, count) : 0;
        if (likeness >= best) {
            best = likeness;
            size = count == now.count ? strlen(sentence) : (size_t)(end - sentence) + 1;
        }
    }
    return size;
}

size_t remnant_measure_retold(const char *said, const char *sentence)
{
    size_t longest = 0;
    for (size_t size; (size = sentence_measure(said, true)) > 0; said += size) {
        word_list old;
        words_read(said, &old);
        while (old.count > 0 && old.words[old.count - 1].start >= said + size)
            old.count--;
        size_t like = measure_like(&old, sentence);
        longest = like > longest ? like : longest;
    }
    return longest;
}

/* ---- After a dropped sentence ---- */

size_t remnant_measure_turn(const char *sentence)
{
    word_list said;
    words_read(sentence, &said);
    size_t but = words_match(&said, 0, "but/so"), length = words_match(&said, but, TURNS);
    const char *end = length > 0 && but + length < said.count ? said.words[but + length - 1].end : NULL;
    return end && *end == ',' ? (size_t)(end - sentence) + 1 : 0;
}

bool remnant_stands_alone(const char *sentence, const char *asked)
{
    word_list said, question;
    words_read(sentence, &said);
    words_read(asked, &question);
    bool is_own = strpbrk(sentence, "?0123456789") || strspn(sentence, "\n") > 1 || remnant_measure_turn(sentence) > 0;
    for (size_t i = 0; i < said.count; i++) {
        if (words_match(&said, i, LOOKS_BACK))
            return false;
        is_own |= strlen(said.words[i].text) >= SHORTEST_TOPIC && !words_match(&said, i, EMPTY_WORDS) &&
                  has_word(&question, question.count, &said, i);
    }
    return is_own;
}

/* ---- Loops ---- */

size_t remnant_count_copies(const char *said, const char *sentence)
{
    const char *words = sentence + strspn(sentence, SPACES);
    size_t size = strlen(words), copies = 0;
    for (const char *at = said; size > 0 && (at = strstr(at, words)); at += size)
        copies += at == said || strchr(SPACES, at[-1]) || (unsigned char)at[-1] > 127;
    return copies;
}

bool remnant_is_loop(const char *said, size_t newest, const char *sentence)
{
    size_t leeway = strlen(sentence + strspn(sentence, SPACES)) < SHORT_SENTENCE ? 2 : 1;
    return remnant_count_copies(said + newest, sentence) >= leeway * MOST_IN_A_ROW ||
           remnant_count_copies(said, sentence) >= leeway * MOST_REFRAINS;
}
