#include "character/vowels.h"

#include <string.h>

/* These make about 160 words of English a minute. */
#define VOWEL_SECONDS 0.11f
#define CONSONANT_SECONDS 0.05f
#define PAUSE_SECONDS 0.25f

#define BETWEEN_VOWELS 0.2f

/* A shape of zero keeps the one before. */
typedef struct letter_sound {
    float seconds;
    tac_expression shape;
    float weight;
} letter_sound;

static uint32_t next_letter(const char **text)
{
    uint32_t letter = (unsigned char)*(*text)++;
    if (letter >= 0xc0)
        letter &= letter >= 0xf0 ? 0x07 : letter >= 0xe0 ? 0x0f : 0x1f;
    while ((**text & 0xc0) == 0x80)
        letter = letter << 6 | (*(*text)++ & 0x3f);
    return letter;
}

/* In lower case, and without the accents of Latin-1. */
static char plain(uint32_t letter)
{
    if (letter >= 0xc0)
        return "aaaaaaeceeeeiiiidnooooo ouuuuyts"[letter & 0x1f];
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter < 0x80 ? letter : ' ');
}

static letter_sound any_vowel(uint32_t letter, float seconds)
{
    return (letter_sound){seconds, TAC_EXPRESSION_AA + letter % MOUTH_SHAPES, 0.45f + 0.1f * (float)(letter % 4)};
}

static letter_sound sound_of_latin(char letter)
{
    static const char vowels[] = "aiueoy";
    static const float weights[] = {0.85f, 0.6f, 0.65f, 0.65f, 0.8f, 0.5f};
    const char *found = strchr(vowels, letter);
    if (found)
        return (letter_sound){VOWEL_SECONDS,
                              letter == 'y' ? TAC_EXPRESSION_IH : TAC_EXPRESSION_AA + (int)(found - vowels),
                              weights[found - vowels]};
    if (letter >= '0' && letter <= '9')
        return any_vowel((uint32_t)letter, 2 * VOWEL_SECONDS);
    if (letter >= 'a' && letter <= 'z')
        return (letter_sound){CONSONANT_SECONDS, 0, strchr("bmpfv", letter) ? 0 : BETWEEN_VOWELS};
    if (strchr(".,;:!?\n", letter))
        return (letter_sound){PAUSE_SECONDS, 0, 0};
    return (letter_sound){letter == ' ' ? CONSONANT_SECONDS / 2 : 0, 0, BETWEEN_VOWELS};
}

/* Other scripts get a rhythm, but not their own vowels. Symbols and emoji are silent. */
static letter_sound sound_of(uint32_t letter)
{
    if (letter < 0x100)
        return sound_of_latin(plain(letter));
    if (letter < 0x2000)
        return letter % 2 ? any_vowel(letter, VOWEL_SECONDS) : (letter_sound){CONSONANT_SECONDS, 0, BETWEEN_VOWELS};
    if (letter >= 0x3040 && letter < 0xd800)
        return any_vowel(letter, VOWEL_SECONDS + CONSONANT_SECONDS);
    return (letter_sound){letter >= 0x3000 && letter < 0x3040 ? PAUSE_SECONDS : 0, 0, 0};
}

void vowels_guess(const char *text, float seconds, mouth_track *track)
{
    mouth_key last = {0};
    float time = 0;
    while (*text && track->count < TAC_MAX_VISEMES && time < TAC_MAX_SPEECH_SECONDS - PAUSE_SECONDS) {
        letter_sound sound = sound_of(next_letter(&text));
        mouth_key key = {time, sound.shape ? (float)sound.shape : last.shape, sound.weight};
        if (sound.seconds > 0 && (sound.shape || key.weight < last.weight))
            last = track->keys[track->count++] = key;
        time += sound.seconds;
    }
    if (track->count == 0)
        return;
    track->seconds = seconds > 0 ? seconds : time;
    for (uint32_t i = 0; i < track->count; i++)
        track->keys[i].time *= track->seconds / time;
}
