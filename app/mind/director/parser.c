/* The parser behind the director. It looks for a phrase of the body in each clause, and then at who is to do it. */
#include "mind/director/director.h"
#include "mind/director/reading.h"
#include "mind/senses/furniture.h"
#include "mind/senses/wording.h"

#include <string.h>

#define SIT "sit/sits/sitting"
#define LIE "lie/lies/lying/lay/lays/laying"
#define COME "come/comes/coming"
#define WALK "go/goes/going/walk/walks/walking/head/heads/heading/move/moves/moving/step/steps/stepping"
#define GET "get/gets/getting"
#define TURN "turn/turns/turning"
#define LEAN "lean/leans/leaning"
#define THEIR "my/your/their/his/her/its/a/an/the/one/both?"
#define SIDE "left/right/other?"

/* Stands for the user in a phrase, and each way of naming them becomes it first. */
#define USER "user"

static const struct {
    body_action action;
    const char *phrases;
} PHRASES[] = {
    {ACTION_NONE,
     "none|no action/movement|do/does nothing|stay/stays/remain/remains put/still/seated/standing/sitting/lying|"
     "stay/stays/remain/remains as/where|keep/keeps standing/sitting/lying"},
    {ACTION_SIT_ON, SIT " down?|take/takes/taking/have/grab a "
                        "seat|settle/settles/settling/sink/sinks/plop/plops/flop/flops down? on/onto/into"},
    {ACTION_LIE_ON,
     LIE " down/back|" LIE " on/in/onto/with/beside/next/by/here/there|stretch/stretches/stretching out on"},
    {ACTION_JOIN_USER, "join/joins/joining " USER},
    {ACTION_COME_TO_USER,
     COME " on/right? here/over/closer/nearer|" COME "/" WALK " right? over/up/back/closer? to/toward/towards " USER
          "|" WALK " closer/over|approach/approaches " USER "|on my way|be right there/over"},
    {ACTION_FOLLOW_USER, "follow/follows/following " USER "|" COME "/walk along? with " USER},
    {ACTION_FACE_USER, "face/faces/facing " USER "|" TURN " around/round? to/toward/towards face? " USER "|" TURN
                       " around/round|look/looks at " USER},
    {ACTION_GO_TO, WALK " over/up/back? to/toward/towards|stand/stands by/near/beside|approach/approaches"},
    {ACTION_GO_THERE, WALK "/stand/stands over/right? there|" WALK " where"},
    {ACTION_GO_OUTSIDE, WALK "/" COME " back? outside/outdoors"},
    {ACTION_COME_IN, COME " back/on? in/inside/indoors|" WALK " back? inside/indoors"},
    {ACTION_GET_UP, GET "/stand/stands/standing back? up|rise/rises/rising|stand/stands|" GET
                        "/rise/rises back? to/on " THEIR " feet|" GET " off the"},
    {ACTION_STOP,
     "stop/stops/stopping following/walking/moving/waving/pointing|stay/wait right? here/there|"
     "lower/lowers/lowering " THEIR " " SIDE " hand/arm/hands|put/puts " THEIR " " SIDE " hand/arm/hands down"},
    {ACTION_LIE_PRONE,
     LIE " down? prone/facedown|" LIE " down? face down|" LIE " down? on " THEIR " front/stomach/belly/tummy"},
    {ACTION_LIE_ON_FLOOR, LIE " down? on " THEIR " back|" LIE " supine"},
    {ACTION_KNEEL, "kneel/kneels/kneeling down?|" GET "/drop/drops down? on/to/onto " THEIR " knees"},
    {ACTION_HALF_KNEEL, "half kneel|kneel/kneels/kneeling/go/" GET " down? on one knee"},
    {ACTION_SIT_ON_HEELS, SIT " back/down? on " THEIR " heels"},
    {ACTION_HANDS_AND_KNEES,
     GET "/go/goes? down? on/onto? " THEIR " hands and knees|" GET "/go/goes down? on/onto all fours"},
    {ACTION_LEAN_ON_ARMS, LEAN " back? on " THEIR " arms/hands"},
    {ACTION_LEAN_ON_ELBOWS, LEAN " back? on " THEIR " elbows"},
    {ACTION_RAISE_HAND,
     "raise/raises/raising/lift/lifts/lifting " THEIR " " SIDE " hand/arm|put/puts/hold/holds up " THEIR " " SIDE
     " hand|put/puts " THEIR " " SIDE " hand up|give " USER " a high five|high five"},
    {ACTION_WAVE, "wave/waves/waving|give/gives " USER "? a little? wave"},
    {ACTION_NOD, "nod/nods/nodding"},
    {ACTION_SHAKE_HEAD, "shake/shakes/shaking " THEIR " head"},
    {ACTION_POINT_TO, "point/points/pointing to/at|show " USER " where"},
    {ACTION_DRAW_UP_KNEE, "draw/draws/drawing/pull/pulls/pulling up? " THEIR " " SIDE " knee/knees"},
    {ACTION_REST_ARM, "rest/rests/resting " THEIR " " SIDE " arm"},
};

/* What may come between whoever acts and the verb. */
#define PADDING                                                                                                        \
    "just/now/also/please/gladly/happily/slowly/gently/carefully/quietly/softly/go/come/ahead/first/maybe/kindly/"     \
    "quickly/right/definitely/certainly/still/sure/ok/okay/alright/yes/well/oh/hey/to/actually|of course"

#define FIGURES_OF_SPEECH                                                                                              \
    "sit/sitting down? with that/this/it/the/those/these|sit/sitting tight/through/out/well|sit/sitting on the fence|" \
    "sit/sitting on that/this/it idea/thought|stand/stands corrected/for/out/firm/behind/against/with/it/that/a|"      \
    "stand/standing up for/to|stand/stands by user/that/it/what/my|come/coming/get/getting up with|get/getting up to|" \
    "go/going over it/that/this/the/my/your|come/coming in handy|rise/rises to the/that|rise/rises above|wave of|lay " \
    "down "                                                                                                            \
    "the/some|nod/nodding off|"                                                                                        \
    "follow/following user re/so|point/points to the fact"

/* It is about some other time. */
#define OTHER_TIMES                                                                                                    \
    "later/tomorrow/tonight/someday/sometime/sometimes/usually/often/always/if/when/whenever/unless/every/yesterday|"  \
    "next time|one day|in a while/bit"

static void replace_word(word *which, const char *text)
{
    wording_print(which->text, sizeof which->text, "%s", text);
}

/* Makes each way of naming the user the one word. */
static void mark_user(const action_offer *offer, english_clause *part, parser_voice voice)
{
    word_list *said = &part->said;
    const char *pronouns = voice == VOICE_OF_USER        ? "me/us"
                           : voice == VOICE_OF_CHARACTER ? "you"
                                                         : "player/you/me/her/him/them";
    word called = {0};
    if (offer && offer->now->player_count > 0)
        english_read_name(offer->now->players[0].name.called, &called);
    for (size_t at = 0; at < said->count; at++) {
        if (words_match(said, at, "the user/player"))
            memmove(&said->words[at], &said->words[at + 1], (--said->count - at) * sizeof *said->words);
        bool owns = words_match(said, at, "her head/hand/arm/knee/knees/back/heels/feet/left/right/elbows/arms/hands");
        if (!owns && (words_match(said, at, pronouns) || (at > 0 && strcmp(said->words[at].text, called.text) == 0)))
            replace_word(&said->words[at], USER);
    }
}

#define ASKS                                                                                                           \
    "can/could/would/will/wont you|why dont you|why not|lets|shall we|you can/should/could/may|"                       \
    "like/want/need/love you to|you like/want/care to|wanna|you mind|how about|feel free"
#define WILLS                                                                                                          \
    "i ll/will/shall/am?|im|im/am going/about/happy/glad to|im gonna|let me|lets|id love/like to|"                     \
    "i would love/like to|we ll"

/* Where a clause gets down to business: after "well, just", or the character's name. */
static size_t find_lead(const action_offer *offer, const english_clause *part)
{
    size_t lead = english_skip(part, 0, PADDING);
    word called;
    if (offer && english_read_name(offer->now->self.name.called, &called) &&
        words_match(&part->said, lead, called.text))
        lead = english_skip(part, lead + 1, PADDING);
    return lead;
}

static bool ends_with(const word *which, const char *ending)
{
    size_t length = strlen(which->text);
    return length > strlen(ending) && strcmp(which->text + length - strlen(ending), ending) == 0;
}

/* Whether a clause that is joined to this one, and has no subject, is about the character too. */
static bool lends_subject(const english_clause *part, parser_voice voice)
{
    if (voice == VOICE_OF_CHARACTER)
        return words_match(&part->said, english_skip(part, 0, PADDING), WILLS) > 0;
    return english_has(part, 0, ASKS) || !english_has(part, 0, "i/im/id/he/she/they/we/is/are/was/were/did");
}

/* Whether the clause has the character doing what starts at word `at`. */
static bool is_theirs(const action_offer *offer, const english_clause *part, size_t at, parser_voice voice, bool shares)
{
    const word *doing = &part->said.words[at];
    bool leads = find_lead(offer, part) >= at;
    if (voice == VOICE_OF_DIRECTOR)
        return english_find_before(part, at, "user is/has/was?", "currently/" PADDING) !=
                   (int)english_skip(part, 0, "since/as/" PADDING) &&
               !english_has(part, 0, "already");
    if (voice == VOICE_OF_USER && leads && english_find_before(part, at, ASKS, PADDING) < 0)
        return (part->opens || !part->joined || shares) && !ends_with(doing, "ing") && !ends_with(doing, "s");
    if (voice == VOICE_OF_USER)
        return english_find_before(part, at, ASKS, PADDING) >= 0;
    if (part->question)
        return false;
    if (leads)
        return part->acted || shares || words_match(&part->said, at, "on my way|be right") ||
               (ends_with(doing, "ing") &&
                !english_has(part, at, "is/isnt/was/can/makes/helps/sounds/feels/would/might"));
    if (part->acted)
        return english_find_before(part, at, "i/he/she/they", PADDING) >= 0;
    return english_find_before(part, at, WILLS, PADDING) >= 0 ||
           (english_find_before(part, at, "i can", PADDING) >= 0 &&
            english_sentence_has(part, "sure/course/okay/ok/yes"));
}

static void take_target(const english_clause *part, size_t from, wanted_action *wanted)
{
    const word_list *said = &part->said;
    size_t to = from;
    while (to < said->count &&
           !words_match(said, to,
                        "with/beside/next/by/near/for/please/now/so/to/too/instead/again/as/is/are/together/then"))
        to++;
    int length = to > from ? (int)(said->words[to - 1].end - said->words[from].start) : 0;
    wording_print(wanted->target, sizeof wanted->target, "%.*s", length, length ? said->words[from].start : "");
}

/* "Sit" and "lie" are on something, with someone, or just down. */
static void complete_resting(const english_clause *part, size_t at, wanted_action *wanted)
{
    int on = english_find(part, at, MAX_WORDS, "on/onto/in/into"),
        there = english_find(part, at, MAX_WORDS, "there/here");
    bool with = english_has(part, at, "with/beside/by/near " USER "|next/close to " USER "|together");
    if (on >= 0 && !words_match(&part->said, (size_t)on, "in silence/peace/comfort/front"))
        take_target(part, (size_t)on + 1, wanted);
    else if (with)
        wanted->action = wanted->action == ACTION_SIT_ON ? ACTION_SIT_WITH_USER : ACTION_LIE_WITH_USER;
    else if (there >= 0)
        take_target(part, (size_t)there, wanted);
}

/* False if the words after it make it something else, as in "going to think". */
static bool complete(const english_clause *part, size_t at, size_t end, wanted_action *wanted)
{
    const word_list *said = &part->said;
    switch (vocabulary_entry(wanted->action)->takes) {
    case TAKES_SEAT:
        complete_resting(part, at, wanted);
        return true;
    case TAKES_THING:
        take_target(part, end, wanted);
        return furniture_named(said, english_skip(part, end, "the/that/this")) || furniture_named(said, end + 2);
    case TAKES_PART:
        take_target(part, end, wanted);
        return !words_match(said, end, "a/an/the/that/this/it/" USER);
    case TAKES_SIDE:
        wording_print(wanted->target, sizeof wanted->target, "%s",
                      english_has(part, at, "left hand/arm/knee")    ? "left"
                      : english_has(part, at, "right hand/arm/knee") ? "right"
                                                                     : "");
        return true;
    default:
        return true;
    }
}

/* The longest phrase at `at`. Returns its length. */
static size_t find_phrase(const action_offer *offer, const english_clause *part, size_t at, wanted_action *wanted)
{
    size_t longest = 0;
    for (size_t i = 0; i < COUNT(PHRASES); i++) {
        size_t length = words_match(&part->said, at, PHRASES[i].phrases);
        if (length > longest) {
            longest = length;
            *wanted = (wanted_action){.action = PHRASES[i].action};
        }
    }
    size_t figure = words_match(&part->said, at, FIGURES_OF_SPEECH);
    if (figure >= longest)
        longest = 0;
    /* "I'm coming!" */
    if (!figure && at + 1 == part->said.count && at == words_match(&part->said, 0, "im|i am") &&
        words_match(&part->said, at, "coming")) {
        *wanted = (wanted_action){.action = ACTION_COME_TO_USER};
        return 1;
    }
    if (longest && complete(part, at, at + longest, wanted))
        return longest;
    if (!offer || !words_match(&part->said, at, "do/does/play/plays/perform/performs/animate/replay"))
        return 0;
    for (const kept_animation *each = offer->animations; each; each = each->next) {
        if (english_mentions(&part->said, each->name)) {
            *wanted = (wanted_action){.action = ACTION_ANIMATE};
            wording_print(wanted->target, sizeof wanted->target, "%s", each->name);
            return part->said.count - at;
        }
    }
    return 0;
}

/* Of several, the last wins, since that is how they end; but a gesture doesn't displace a move of the whole body. */
static bool displaces(body_action later, body_action earlier)
{
    if (earlier == ACTION_NONE)
        return true;
    return later != ACTION_NONE &&
           (later >= ACTION_RAISE_HAND || later == ACTION_FACE_USER ? earlier >= ACTION_RAISE_HAND : true);
}

bool parser_read(const action_offer *offer, const char *text, parser_voice voice, wanted_action *wanted)
{
    *wanted = (wanted_action){0};
    bool found = false, negated = false, theirs = false;
    for (english_clause part = {.next = text}; english_next(&part);) {
        mark_user(offer, &part, voice);
        bool shares = part.joined && !part.opens && theirs;
        negated = negated && part.joined && !part.opens && !words_match(&part.said, 0, "i/they/you/instead");
        theirs = shares || lends_subject(&part, voice);
        if (voice != VOICE_OF_DIRECTOR && (part.quoted || english_sentence_has(&part, OTHER_TIMES)))
            continue;
        for (size_t at = 0, length; at < part.said.count; at += length ? length : 1) {
            wanted_action each = {0};
            length = find_phrase(offer, &part, at, &each);
            if (!length && !words_match(&part.said, at ? at - 1 : 0, "why dont/not|wont you"))
                negated |= words_match(&part.said, at, ENGLISH_NEGATIONS "|avoid/decline/declines/stop") > 0;
            if (!length || (!negated && !is_theirs(offer, &part, at, voice, shares)))
                continue;
            found = true;
            if (!negated && displaces(each.action, wanted->action))
                *wanted = each;
        }
    }
    return found;
}

bool director_hears_promise(const char *text)
{
    wanted_action wanted;
    return parser_read(NULL, text, VOICE_OF_CHARACTER, &wanted) && wanted.action != ACTION_NONE;
}
