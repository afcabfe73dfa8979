/* Reads the model's `mdef` and `sendump`, for which pocketsphinx has no public functions. */
#include "parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    INSIDE_WORD,
    FIRST_IN_WORD,
    LAST_IN_WORD,
    WHOLE_WORD,
    WORD_PLACES,
};

typedef struct mdef_counts {
    int32_t phones, triphones, states, phone_senones, senones, matrices, sequences, contexts, tree_nodes, silence;
} mdef_counts;

typedef struct mdef_phone {
    int32_t sequence, matrix;
    uint8_t place, phone, before, after;
} mdef_phone;

static mdef_counts counts;
static const char *names[PHONE_COUNT];
static const mdef_phone *triphones;
static const uint16_t *sequences;
static int32_t triphone_of[WORD_PLACES][PHONE_COUNT][PHONE_COUNT][PHONE_COUNT];
static float *weights;

static const char *read_whole(const char *path)
{
    const size_t most = 8 << 20;
    char *bytes = malloc(most);
    FILE *file = fopen(path, "rb");
    insist(bytes && file && fread(bytes, 1, most, file) > 0, "pocketsphinx's model can't be read");
    fclose(file);
    return bytes;
}

static int32_t take_number(const char **at)
{
    int32_t number;
    memcpy(&number, *at, sizeof number);
    *at += sizeof number;
    return number;
}

static void load_triphones(void)
{
    const char *at = read_whole(ACOUSTIC_MODEL "/mdef") + 8;
    int32_t description = take_number(&at);
    memcpy(&counts, at + description, sizeof counts);
    insist(counts.phones == PHONE_COUNT && counts.states == STATES_A_PHONE, "the model has another shape");
    at += description + sizeof counts;
    size_t size = 0;
    for (int i = 0; i < PHONE_COUNT; size += strlen(names[i++]) + 1)
        names[i] = at + size;
    triphones = (const mdef_phone *)(at + (size + 3) / 4 * 4 + (size_t)counts.tree_nodes * 8);
    sequences = (const uint16_t *)(triphones + counts.triphones) + 2;
    for (int32_t i = PHONE_COUNT; i < counts.triphones; i++)
        triphone_of[triphones[i].place][triphones[i].phone][triphones[i].before][triphones[i].after] = i;
}

static void load_weights(void)
{
    const char *at = read_whole(ACOUSTIC_MODEL "/sendump");
    for (int32_t length; (length = take_number(&at));)
        at += length;
    const uint8_t *costs = (const uint8_t *)at + 8;
    size_t senones = (size_t)counts.senones, rows = (size_t)STREAM_COUNT * MIXTURE_SIZE;
    weights = malloc(senones * rows * sizeof *weights);
    insist(weights, "out of memory");
    for (size_t i = 0; i < senones * rows; i++)
        weights[i % senones * rows + i / senones] = powf(1.0001f, -1024.0f * (float)costs[i]);
}

void phones_load(void)
{
    load_triphones();
    load_weights();
}

const float *phones_get_weights(int senone, int stream)
{
    return weights + (size_t)(senone * STREAM_COUNT + stream) * MIXTURE_SIZE;
}

static int find_phone(const char *name)
{
    int phone = 0;
    while (phone < PHONE_COUNT - 1 && strcmp(names[phone], name) != 0)
        phone++;
    return phone;
}

static const uint16_t *find_senones(int place, int phone, int before, int after)
{
    int32_t found = triphone_of[place][phone][before][after];
    for (int other = 0; !found && other < WORD_PLACES; other++)
        found = triphone_of[other][phone][before][after];
    return sequences + (size_t)triphones[found ? found : phone].sequence * STATES_A_PHONE;
}

void phones_spell(ps_decoder_t *decoder, const char *const *words, int count, lesson *made)
{
    said_phone *phones = made->phones, pause = {counts.silence, find_senones(0, counts.silence, 0, 0), true};
    phones[made->count++] = pause;
    for (int i = 0; i < count; i++) {
        char *spelling = ps_lookup_word(decoder, words[i]), *rest;
        for (char *name = strtok_r(spelling, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
            phones[made->count++] = (said_phone){.phone = find_phone(name)};
        phones[made->count++] = pause;
        free(spelling);
    }
    for (int i = 1; i + 1 < made->count; i++) {
        bool first = phones[i - 1].optional, last = phones[i + 1].optional;
        int before = phones[i - 1 - (first && i > 1)].phone;
        int after = phones[i + 1 + (last && i + 2 < made->count)].phone;
        if (!phones[i].optional)
            phones[i].senones =
                find_senones(first * FIRST_IN_WORD + last * LAST_IN_WORD, phones[i].phone, before, after);
    }
    phones[0].optional = phones[made->count - 1].optional = false;
}
