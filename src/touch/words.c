#include "touch/words.h"

#include "base/text.h"

#include <string.h>

enum {
    PLACE_SIZE = 48
};

/* Such as "your left forearm", or "the top of your right shoulder". */
static void name_place(tac_region region, char place[PLACE_SIZE])
{
    static const struct {
        const char *name, *side_of, *whole;
    } sides[] = {
        {"back_of_head", "the back of ", "head"},
        {"back_of_hand", "the back of ", "hand"},
        {"shoulder_top", "the top of ", "shoulder"},
        {"shoulder_side", "the side of ", "shoulder"},
        {"crown", "the top of ", "head"},
        {"nape", "the back of ", "neck"},
    };
    const char *side = region >= TAC_REGION_RIGHT_EYE ? "right " : region >= TAC_REGION_LEFT_EYE ? "left " : "";
    const char *name = tac_region_name(region) + strlen(side), *side_of = "";
    for (size_t i = 0; i < COUNT_OF(sides) && !side_of[0]; i++) {
        if (strcmp(name, sides[i].name) == 0) {
            side_of = sides[i].side_of;
            name = sides[i].whole;
        }
    }
    text_format(place, PLACE_SIZE, "%syour %s%s", side_of, side, name);
    for (char *at = place; (at = strchr(at, '_')) != NULL;)
        *at = ' ';
}

/* A name can't begin a line of its own in whatever the sentence is put into. */
static void keep_to_one_line(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = ' ';
}

static const char *verb_for(const skin_touch *about)
{
    if (about->now.manner != TAC_MANNER_RESTING)
        return tac_manner_name(about->now.manner);
    if (about->pinched)
        return "gripping";
    if (about->now.strength != TAC_STRENGTH_GENTLE)
        return "pressing on";
    return identity_is_hand(about->who) ? "resting a hand on" : "resting against";
}

void words_for_touch(const skin_touch *about, char text[TAC_FELT_SIZE])
{
    static const char *const adverbs[] = {"gently", "roughly", "violently"};
    const char *name = about->who.kind == TAC_TOUCHER_PROP ? "Something" : about->name;
    const char *adverb = adverbs[about->now.strength];
    char place[PLACE_SIZE];
    name_place(about->now.region, place);
    if (touch_is_blow(about) && about->now.manner == TAC_MANNER_RESTING)
        text_format(text, TAC_FELT_SIZE, "%s %s struck %s", name, adverb, place);
    else
        text_format(text, TAC_FELT_SIZE, "%s is %s %s %s%s", name, adverb, verb_for(about), place,
                    about->declined ? ", which you don't want" : "");
    keep_to_one_line(text);
}

felt_weight words_for_deed(deed what, const char *name, tac_region region, char text[TAC_FELT_SIZE])
{
    static const struct {
        const char *after_name, *alone;
        bool placed;
        felt_weight weight;
    } forms[] = {
        [DEED_PUSHED] = {" pushed you", "You were pushed", false, FELT_NOTABLE},
        [DEED_FELL] = {" knocked you over, and you fell", "You fell", false, FELT_GRAVE},
        [DEED_HELD] = {" is holding you by ", "You are being held by ", true, FELT_NOTABLE},
        [DEED_LET_GO] = {" let go of ", "You are no longer held by ", true, FELT_NOTABLE},
        [DEED_LED] = {" is leading you by ", "You are being led by ", true, FELT_NOTABLE},
        [DEED_HUGGED] = {" is hugging you", "You are being hugged", false, FELT_NOTABLE},
        [DEED_CARRIED] = {" is carrying you", "You are being carried", false, FELT_GRAVE},
        [DEED_PUT_DOWN] = {" put you down", "You were put down", false, FELT_NOTABLE},
        [DEED_DROPPED] = {" dropped you, and you fell", "You were dropped, and fell", false, FELT_GRAVE},
        [DEED_PRESSED_TO_KNEES] = {" pressed you to your knees", "You were pressed to your knees", false, FELT_NOTABLE},
        [DEED_GOT_UP] = {" helped you up", "You got back on your feet", false, FELT_NOTABLE},
        [DEED_STARTLED] = {" startled you with a touch on ", "You were startled by a touch on ", true, FELT_NOTABLE},
    };
    char place[PLACE_SIZE] = "";
    if (forms[what].placed)
        name_place(region, place);
    bool named = name && name[0];
    text_format(text, TAC_FELT_SIZE, "%s%s%s", named ? name : "", named ? forms[what].after_name : forms[what].alone,
                place);
    keep_to_one_line(text);
    return forms[what].weight;
}
