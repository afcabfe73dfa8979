/* Colours by name. They are those of paint, which is duller than a screen's. */
#include "voice/lexicon.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *phrases;
    int rgb;
} COLORS[] = {
    {"black|jet/pitch black|ebony", 0x141414},
    {"white|snow/pure white", 0xf5f5f5},
    {"off white|offwhite|ivory|eggshell|pearl|bone white", 0xf0ebdd},
    {"cream|creme|vanilla|magnolia", 0xf3e7c4},
    {"grey/gray|stone|concrete|ash", 0x8c8c8c},
    {"silver", 0xc0c0c4},
    {"charcoal grey/gray?|graphite|anthracite", 0x3a3d42},
    {"slate grey/gray/blue?|blue grey/gray|grey/gray blue|steel blue/grey/gray?", 0x66788c},
    {"red|read", 0xc62828},
    {"crimson/scarlet/ruby/cherry/blood red?", 0xb3122e},
    {"maroon|burgundy|wine red?", 0x701a2b},
    {"brick/rust red?|terracotta|terra cotta", 0xb5533c},
    {"orange|tangerine|burnt orange", 0xef7d1a},
    {"amber", 0xffb300},
    {"peach|apricot", 0xffc4a0},
    {"coral/salmon pink?", 0xf98070},
    {"yellow|lemon/canary yellow?", 0xf5d533},
    {"gold|golden yellow?", 0xd4af37},
    {"mustard yellow?|ochre|ocher", 0xcc9a27},
    {"green|grass green", 0x3a9a48},
    {"lime green?|chartreuse|yellow green", 0x8fd130},
    {"mint green?|seafoam green?", 0xa5e6c3},
    {"sage green?", 0x9caf88},
    {"olive green?|moss green?", 0x75792f},
    {"forest/pine/hunter/bottle green", 0x1f5c2e},
    {"emerald/jade green?|sea green", 0x1a9c6b},
    {"teal blue/green?|blue green|green blue", 0x14868a},
    {"turquoise|aquamarine", 0x3fd0c0},
    {"cyan|aqua", 0x22cfe6},
    {"blue|blew", 0x2f62c9},
    {"sky/baby/powder/ice blue|azure", 0x8cc8f0},
    {"royal/ocean/electric/cornflower blue|cobalt/sapphire blue?", 0x2348d0},
    {"navy blue?|midnight blue", 0x16245a},
    {"indigo", 0x42278c},
    {"purple", 0x7b35a8},
    {"violet", 0x9a5fdb},
    {"lavender|lilac|periwinkle", 0xc3aee6},
    {"mauve", 0xb784a7},
    {"plum|aubergine|eggplant", 0x69305f},
    {"magenta|fuchsia|hot pink", 0xe0309b},
    {"pink|baby pink", 0xf4a0bd},
    {"rose/blush pink?", 0xe8909c},
    {"brown|wood|oak", 0x7d5233},
    {"chocolate/coffee/walnut/mahogany brown?", 0x4f2f1d},
    {"bronze|copper", 0xb0703a},
    {"tan|khaki|camel|sand", 0xc9ad7f},
    {"beige", 0xe0d2b4},
    {"taupe", 0x8f8073},
};

size_t colors_find(const word_list *said, size_t at, int *rgb)
{
    if (said->words[at].text[0] == '#') {
        const char *digits = said->words[at].text + 1;
        int value = (int)strtol(digits, NULL, 16);
        *rgb = strlen(digits) == 6 ? value : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
        return 1;
    }
    size_t longest = 0;
    for (size_t i = 0; i < COUNT(COLORS); i++) {
        size_t length = words_match(said, at, COLORS[i].phrases);
        if (length > longest) {
            longest = length;
            *rgb = COLORS[i].rgb;
        }
    }
    return longest;
}

int color_shade(int rgb, shade how)
{
    int parts[3] = {rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255}, most = 0, shaded = 0;
    for (int i = 0; i < 3; i++)
        most = parts[i] > most ? parts[i] : most;
    for (int i = 0; i < 3; i++) {
        int bright = most > 0x40 ? parts[i] * 255 / most : parts[i];
        shaded = shaded << 8 | (how == SHADE_LIGHT ? (parts[i] + 255) / 2 : how == SHADE_DARK ? parts[i] / 2 : bright);
    }
    return shaded;
}

const char *colors_get_phrases(size_t index)
{
    return index < COUNT(COLORS) ? COLORS[index].phrases : NULL;
}

void colors_list_words(word_visitor *visit, void *user)
{
    for (size_t i = 0; i < COUNT(COLORS); i++)
        phrases_list_words(COLORS[i].phrases, visit, user);
}
