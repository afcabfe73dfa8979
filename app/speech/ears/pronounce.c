#include "speech/ears/pronounce.h"

#include "net/child.h"
#include "net/spool.h"

#include <pocketsphinx.h>
#include <stdlib.h>
#include <string.h>

/* The phonetic alphabet, as the model's phones. The first that fits is taken, and anything else is passed over. */
static const char *const PHONES[][2] = {
    {"aɪ", "AY"},  {"aʊ", "AW"}, {"eɪ", "EY"},  {"oʊ", "OW"}, {"əʊ", "OW"}, {"ɔɪ", "OY"}, {"tʃ", "CH"}, {"dʒ", "JH"},
    {"ɜːɹ", "ER"}, {"ɚɹ", "ER"}, {"n̩", "AH N"}, {"ɑ", "AA"},  {"ɒ", "AA"},  {"æ", "AE"},  {"a", "AE"},  {"ʌ", "AH"},
    {"ə", "AH"},   {"ɐ", "AH"},  {"ɔ", "AO"},   {"o", "AO"},  {"ɛ", "EH"},  {"e", "EH"},  {"ɜ", "ER"},  {"ɚ", "ER"},
    {"ɪ", "IH"},   {"ᵻ", "IH"},  {"i", "IY"},   {"ʊ", "UH"},  {"u", "UW"},  {"b", "B"},   {"d", "D"},   {"ð", "DH"},
    {"f", "F"},    {"ɡ", "G"},   {"h", "HH"},   {"k", "K"},   {"x", "K"},   {"l", "L"},   {"ɬ", "L"},   {"m", "M"},
    {"n", "N"},    {"ŋ", "NG"},  {"p", "P"},    {"ɹ", "R"},   {"r", "R"},   {"s", "S"},   {"ʃ", "SH"},  {"t", "T"},
    {"ɾ", "T"},    {"ʔ", "T"},   {"θ", "TH"},   {"v", "V"},   {"w", "W"},   {"j", "Y"},   {"z", "Z"},   {"ʒ", "ZH"},
};

static void spell_phones(const char *phonetic, spool *phones)
{
    while (*phonetic) {
        size_t i = 0;
        while (i < COUNT(PHONES) && strncmp(phonetic, PHONES[i][0], strlen(PHONES[i][0])) != 0)
            i++;
        if (i < COUNT(PHONES)) {
            spool_add_text(phones, phones->size ? " " : "");
            spool_add_text(phones, PHONES[i][1]);
        }
        phonetic += i < COUNT(PHONES) ? strlen(PHONES[i][0]) : 1;
    }
}

/* A word's other pronunciations are "word(2)" and so on. */
static void teach(ps_decoder_t *decoder, const char *text, const char *phones)
{
    for (int number = 1; *phones; number++) {
        char entry[WORD_SIZE + 16];
        snprintf(entry, sizeof entry, number > 1 ? "%s(%d)" : "%s", text, number);
        char *known = ps_lookup_word(decoder, entry);
        bool differs = known && strcmp(known, phones) != 0;
        if (!known)
            ps_add_word(decoder, entry, phones, false);
        free(known);
        if (!differs)
            return;
    }
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

/* It gives a line for each sentence, so each word is made one. */
static void teach_in_voice(ps_decoder_t *decoder, const char *voice, const char *const *words, size_t count)
{
    spool asked = {0};
    for (size_t i = 0; i < count; i++) {
        spool_add_text(&asked, words[i]);
        spool_add_text(&asked, "\n");
    }
    const child_def espeak = {.arguments = (const char *[]){"espeak-ng", "-q", "--ipa", "-b", "1", "-v", voice, NULL}};
    size_t size;
    tac_error ignored;
    char *lines = child_run(&espeak, &(child_job){spool_text(&asked), 1 << 20, 30, NULL}, &size, &ignored);
    char *line = lines && count_lines(lines) == count ? lines : NULL;
    for (size_t i = 0; line && i < count; i++, line += strlen(line) + 1) {
        spool phones = {0};
        line[strcspn(line, "\n")] = '\0';
        spell_phones(line, &phones);
        teach(decoder, words[i], spool_text(&phones));
        spool_free(&phones);
    }
    free(lines);
    spool_free(&asked);
}

static bool is_in_name(const char *text, cast_names names)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *rest = names.items[i];
        for (word part; word_read(rest, &part); rest = part.end)
            if (strcmp(part.text, text) == 0)
                return true;
    }
    return false;
}

void pronounce_words(ps_decoder_t *decoder, const command_words *words, cast_names names)
{
    const char *all[MAX_COMMAND_WORDS], *wanted[MAX_COMMAND_WORDS];
    size_t count = 0;
    for (size_t i = 0; i < words->count; i++) {
        const char *text = all[i] = command_word_spell(words->items[i]);
        char *known = ps_lookup_word(decoder, text);
        if (!known || is_in_name(text, names))
            wanted[count++] = text;
        free(known);
    }
    teach_in_voice(decoder, "en-us", wanted, count);
    teach_in_voice(decoder, "en", all, words->count);
}
