#include "speech/ears/phrasebook.h"

#include "speech/ears/dice.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* As words_match takes phrases, and a place may also be filled by
 *
 *     $rule   another rule, or $name for a character's
 *     ~word   that word, or another phrase for the same term
 *     *word   any term of the same kind
 *
 * Earlier choices are likelier. The first rule is a whole sentence. */
static const struct {
    const char *name, *phrases;
} RULES[] = {
    {"sentence", "computer $order|computer $order|$plain|computer $order|$order|$wake $polite $order $thanks?|"
                 "$polite $plain $thanks?|computer $order $thanks|computer $order ~and $order|$wake|$closing|"
                 "computer $decoy|$decoy"},
    {"wake", "computer|hey/okay/ok computer|computer"},
    {"polite", "please|can/could/would/will you please?|now/just/okay/lets|i want you to|id like you to"},
    {"thanks", "please|now|for me|again|thanks|thank you"},
    {"closing",
     "computer? end bug report|computer? end feature request|computer? end/finish/stop/cancel the? bug? report|"
     "computer? never mind|computer? cancel that?"},
    /* What is nearly a command, so that it is heard as it is and not as the command. */
    {"decoy", "dont/never $order|do not $order|i/we/you/id $request|how/why/when do/can/did i/you $order|"
              "can/should/may/do i/we $request|i want/need/like to $request|the? $part is/are/was not? $colour/$sky|"
              "it is/was not? $sky|is it $sky|i like/love/have the? $part/$sky|why/what/who/when/how"},
    {"order", "$showing|$outdoors|$painting|$switching|$opening|$fitting|$program|$plain|$presence"},
    {"wish", "i want/need|id like|i would like|give me|can i have/get|lets have"},
    {"the", "the|the|this|that|my|all the?|every"},
    {"part", "walls/ceiling/floor/wall/sky/ground|*couch|~walls/~ceiling/~floor/~couch/~table/~room|*left wall"},
    {"object", "the $part|the $part|$the $part|$part|that/this/it/everything|the $part and the? $part|*this"},
    {"showing", "hide/show $object|~hide/~show/~remove $object|make/turn $object ~invisible/~visible/disappear|"
                "turn/switch on/off $object|turn/switch? $object off/on|show me $object|bring/put back $object|"
                "bring/put $object back|~reset $the? room/everything|let me see $object|make $object go away"},
    {"colour", "$hue|$hue|light/dark/*light $hue"},
    {"hue", "blue/red/green/white/yellow/black/purple/pink/orange/grey/brown|*red"},
    {"painting", "paint $object $colour|~paint/make/turn $object $colour|the? $part $colour|$wish? $colour $part|"
                 "change/set the? $part color? to $colour|change/set the color of $object to $colour|"
                 "paint/make the door/window frames/frame $colour"},
    {"sky", "night/sunset/morning/sunrise/noon/evening/afternoon/day|rain/snow/foggy/sunny/cloudy/clear|*night|*rain"},
    {"outdoors",
     "make it $sky outside?|make it $sky|set/change the? weather to? *rain|set/change the? time $day? to *night|"
     "let it rain/snow|stop/start/end the? ~rain/~snow/~fog|make/set? it? a? *rain *night|$sky|"
     "change/switch/go/set it? to $sky|weather/time $sky|clear the? weather/sky/skies/fog/up|"
     "show/give me? a/the/some? $sky|turn on/off the? *rain|$wish some? $sky|no more *rain|*rain off|"
     "make the weather/sky *rain|make it dark/stop raining/snowing/outside?|make it *night and/with *rain|"
     "set the? time to six/seven/eight/nine/ten/five/four/three/two/one/eleven/twelve pm/am"},
    {"day", "of day"},
    {"where",
     "here/there|*here|in/on this/that/the wall|in/on the left/right/back/front wall|*left|on/by/~near the *couch"},
    {"hole", "window/door|~window/~door"},
    {"opening", "cut a $hole $where?|cut/make/add/put/~add/~cut/open me? a/another/*a big/small/new? $hole $where?|"
                "remove/~remove $the $hole/windows/doors|$wish? a? $hole $where"},
    {"lamp", "lamp/mirror/light|~lamp"},
    {"fitting", "add/put/place/~add a/another/*a $lamp $where?|remove/~remove $the $lamp/lamps|"
                "turn/switch on/off $the? lights/lamp/light/lamps|turn/switch? the? lights/lamp/light/mirror on/off|"
                "$wish a $lamp $where?|add/put a $colour lamp/light $where?|add two/three/four lamps/lights|"
                "show/hide/move the? mirror"},
    {"switch", "skeleton/skin/anatomy/stasis|*skin|skin/skeleton/anatomy view/mode|edit skin|hold mode"},
    {"switching", "show/hide the? $switch|$switch on/off|turn/switch on/off the? $switch|turn the? $switch on/off|"
                  "~start/~stop/~show/~exit/toggle the? $switch|show me? the/their/your? $switch on/off?|$switch|"
                  "freeze/unfreeze $whom?|put/take $whom in/into/~out stasis|stop/start editing the? skin?|no $switch"},
    {"program",
     "status report?|help|performance report?|exit/leave/~exit the? headset/vr/~headset|list/show the/all? commands|"
     "bug report|feature request|~help|~status|~performance|show/give me? a/the? ~status/~performance|"
     "~rescan|save the/this? scene/room|go/return back? to the stage/playground|help with *weather/*couch|"
     "file/start/report a bug report?|exit"},
    {"whom", "$name|the character|them/him/her|everyone|$name and $name"},
    {"presence", "dismiss/return $whom?|bring $whom back|bring back $whom|send $whom away|~dismiss/~return $whom|"
                 "tell/ask $whom to $request|make/have $whom $request|dismiss/return character"},
    {"plain",
     "$request|$request|$name $request|$request and then? $request|$request $name|everyone/everybody $request"},
    {"seat", "couch/bed/chair/floor/sofa/table|*couch"},
    {"request",
     "sit/lie/lay down? on/in the/that $seat|stand/get up|sit/lie/kneel/lay down?|come over? here|$pose|"
     "follow/join/face me|come/go and? sit/lie down? with/~beside me|go/walk over? to the *couch/window/door|"
     "go/come back? outside/inside/in/out|look at me|come with/to me|stop/stay/wait here/there?|"
     "go/walk/sit/stand over? there/here|stop following me?|go/come and? sit/lie down? on the $seat|"
     "sit/lie/stand/kneel down? ~by/with me/$furniture|get off/on $furniture|~sit/~lie/~stand/~stay|"
     "turn to/and? face me|come back/closer"},
    {"furniture", "the *couch"},
    {"pose", "kneel down?|get/go? down? on all fours|get? down? on your hands and knees|lie face down/up|"
             "lie down? on your back/stomach/front|sit back? on your heels|lean back? on your elbows/arms/hands|"
             "get/kneel? down? on one knee|get? down? on your knees/feet|*kneel"},
};

enum {
    MAX_MEANINGS = 128,
};

typedef struct reciter {
    dice chance;
    cast_names names;
    word_visitor *visit;
    void *user;
    /* Looking a word up is slow, and the same few are looked up again and again. */
    struct {
        char text[WORD_SIZE];
        term meant;
    } meanings[MAX_MEANINGS];
    size_t meaning_count;
} reciter;

static void recite(reciter *self, const char *phrases);

/* One of the parts of `text` that `mark` parts, which end at any of `ends`. */
static const char *choose(reciter *self, const char *text, char mark, const char *ends)
{
    size_t count = 1, length = strcspn(text, ends);
    for (size_t i = 0; i < length; i++)
        count += text[i] == mark;
    for (size_t passed = (size_t)(pow(dice_roll(&self->chance), 1.5) * (double)count); passed > 0; passed--)
        text = strchr(text, mark) + 1;
    return text;
}

static term look_up(reciter *self, const char *text)
{
    for (size_t i = 0; i < self->meaning_count; i++)
        if (strcmp(self->meanings[i].text, text) == 0)
            return self->meanings[i].meant;
    word_list said;
    term meant = {0};
    words_read(text, &said);
    lexicon_find(&said, 0, &meant);
    if (self->meaning_count < MAX_MEANINGS) {
        snprintf(self->meanings[self->meaning_count].text, WORD_SIZE, "%s", text);
        self->meanings[self->meaning_count++].meant = meant;
    }
    return meant;
}

static const char *choose_of_kind(reciter *self, term_kind kind)
{
    size_t count = 0;
    if (kind == TERM_COLOR) {
        while (colors_get_phrases(count))
            count++;
        return colors_get_phrases(dice_below(&self->chance, count));
    }
    const term *terms = lexicon_get_terms(&count), *chosen;
    do
        chosen = &terms[dice_below(&self->chance, count)];
    while (chosen->kind != kind);
    return chosen->phrases;
}

static void recite_name(reciter *self)
{
    const char *name =
        self->names.count ? self->names.items[dice_below(&self->chance, self->names.count)] : "character";
    for (word part; word_read(name, &part); name = part.end)
        self->visit(self->user, part.text);
}

static void fill_place(reciter *self, const char *filling)
{
    if (strcmp(filling, "$name") == 0) {
        recite_name(self);
    } else if (*filling == '$') {
        for (size_t i = 0; i < COUNT(RULES); i++)
            if (strcmp(RULES[i].name, filling + 1) == 0)
                recite(self, RULES[i].phrases);
    } else if (*filling == '*') {
        recite(self, choose_of_kind(self, look_up(self, filling + 1).kind));
    } else if (*filling == '~' && dice_roll(&self->chance) < 0.8) {
        recite(self, look_up(self, filling + 1).phrases);
    } else {
        self->visit(self->user, filling + (*filling == '~'));
    }
}

static void recite(reciter *self, const char *phrases)
{
    for (const char *place = choose(self, phrases, '|', "");; place++) {
        const char *chosen = choose(self, place, '/', " |");
        char filling[WORD_SIZE] = {0};
        memcpy(filling, chosen, strcspn(chosen, "/? |"));
        place += strcspn(place, " |");
        if (place[-1] != '?' || dice_roll(&self->chance) < 0.45)
            fill_place(self, filling);
        if (*place != ' ')
            return;
    }
}

void phrasebook_recite(cast_names names, int count, word_visitor *visit, void *user)
{
    reciter self = {.chance = {1}, .names = names, .visit = visit, .user = user};
    for (int i = 0; i < count; i++) {
        recite(&self, RULES[0].phrases);
        visit(user, NULL);
    }
}
