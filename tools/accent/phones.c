#include "parts.h"

#include <stdlib.h>
#include <string.h>

enum {
    INSIDE_WORD,
    FIRST_IN_WORD,
    LAST_IN_WORD,
    WHOLE_WORD,
    WORD_PLACES,
};

static senone_model model;
static int32_t triphone_of[WORD_PLACES][PHONE_COUNT][PHONE_COUNT][PHONE_COUNT];
static float weights[SENONE_COUNT][STREAM_COUNT][MIXTURE_SIZE];

void phones_load(void)
{
    insist(senones_read(&model, ACOUSTIC_MODEL), "pocketsphinx's model can't be read");
    for (int32_t i = PHONE_COUNT; i < model.triphone_count; i++) {
        const triphone *each = &model.triphones[i];
        triphone_of[each->place][each->phone][each->before][each->after] = i;
    }
    for (int senone = 0; senone < SENONE_COUNT; senone++)
        for (int stream = 0; stream < STREAM_COUNT; stream++)
            for (int i = 0; i < MIXTURE_SIZE; i++)
                weights[senone][stream][i] = model.weights[model.costs[stream][i][senone]];
}

const float *phones_get_weights(int senone, int stream)
{
    return weights[senone][stream];
}

static int find_phone(const char *name)
{
    int phone = 0;
    while (phone < PHONE_COUNT - 1 && strcmp(model.names[phone], name) != 0)
        phone++;
    return phone;
}

static const uint16_t *find_senones(int place, int phone, int before, int after)
{
    int32_t found = triphone_of[place][phone][before][after];
    for (int other = 0; !found && other < WORD_PLACES; other++)
        found = triphone_of[other][phone][before][after];
    return model.sequences[model.triphones[found ? found : phone].sequence];
}

void phones_spell(ps_decoder_t *decoder, const char *const *words, int count, lesson *made)
{
    said_phone *phones = made->phones, pause = {model.silence, find_senones(0, model.silence, 0, 0), true};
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
