#include "voice/grammar.h"

#include "voice/intending.h"

#include <stdlib.h>
#include <string.h>

#define WAKE_WORD "computer"
#define LEAD_IN                                                                                                        \
    "hey/hi/hello/ok/okay/oh/um/umm/uh/uhh/er/erm/ah/hmm/so/now/please/well/alright/and/yo/sil/noise|all right|"       \
    "excuse me"
#define POLITE "please/thanks/now|thank you"
#define QUESTION                                                                                                       \
    "what/whats/how/hows/why/where/wheres/when/who/whos/which/is/are/was/were/does/did/am/explain|"                    \
    "do/can/could/should/may/will i/we/it|do you|tell me how/what/about/why"
#define NEVER_MIND "never mind|nevermind|forget it/that|nothing|cancel that?"

/* What follows the wake word when that is only a noun. */
#define COMPOUNDS                                                                                                      \
    "science/sciences/scientist/scientists/game/games/gaming/graphics/programming/programmer/programmers/programs/"    \
    "vision/virus/viruses/engineering/engineer/engineers/security/hardware/software/chip/chips/network/networks/"      \
    "networking/class/classes/course/courses/lab/labs/skills/literacy/animation/animations/generated/aided/based/"     \
    "simulation/simulations/systems/technology/architecture/history/chess/nerd/nerds/geek/geeks/repair/repairs/shop/"  \
    "store/parts/problems/trouble/troubles/issues/screens/keyboards/mouse/mice/code/coding/languages/studies/"         \
    "hackers/hacking/users/stuff/broke/crashed/crashes/died/froze/keeps"

#define EXIT "exit" /* alone, it is no off-word */

#define SAVE "can/could/would? you? please? save the/this/my? scene/room/place"
#define CALLED "as|called|named|under|with the name|and call it"

#define OPENS                                                                                                          \
    "can/could/would you|i want/need to|id like to|i would like to|lets|i have|ive "                                   \
    "got|file/start/begin/new/open/make/submit/record/take/log/create/send/a/an/another"
#define BUG "bug/bugs/bog report/reports|bugreport|report a/an? bug/problem/issue|file/log a? bug report?"
#define FEATURE "feature/features/future request/requests|request/suggest a? feature"
#define REPORT "the/this/that/my/of? the? bug/feature/future? report/request"
#define ENDS "end/finish/stop/close/save/submit/send " REPORT "|end bugreport"
#define MISHEARD_END "and bug report|and feature request"
#define CANCELS "cancel/discard/abort/scrap/forget " REPORT

static size_t skip(const word_list *said, size_t at, const char *phrases)
{
    for (size_t length; (length = words_match(said, at, phrases));)
        at += length;
    return at;
}

/* ---- Reports ---- */

static dictation trim(const char *start, const char *end)
{
    while (start < end && strchr(" \t\r\n.,:;!-", *start))
        start++;
    while (end > start && strchr(" \t\r\n,:;-", end[-1]))
        end--;
    return (dictation){.start = start, .end = end};
}

/* The end may be anywhere in any length of text, so a window of words slides along it. */
dictation grammar_read_dictation(const char *text)
{
    enum {
        LONGEST_ENDING = 12,
    };
    word_list said;
    for (const char *from = text;; from = said.words[MAX_WORDS - LONGEST_ENDING].start) {
        words_read(from, &said);
        for (size_t i = 0; i < said.count - (said.cut_short ? LONGEST_ENDING : 0); i++) {
            size_t at = i + words_match(&said, i, "hey/ok/okay? " WAKE_WORD " please?");
            size_t cancels = words_match(&said, at, CANCELS);
            size_t length = cancels ? cancels : words_match(&said, at, ENDS "|" MISHEARD_END);
            /* "When I save the report it crashes" goes on, but "end bug report" always ends. */
            bool last = !said.cut_short && skip(&said, at + length, POLITE) == said.count;
            if (length == 0 || !(last || words_match(&said, at, "end bug/feature report/request")))
                continue;
            dictation words = trim(text, said.words[i].start);
            words.finished = true;
            words.cancelled = cancels > 0;
            return words;
        }
        if (!said.cut_short)
            return trim(text, text + strlen(text));
    }
}

static bool read_report(const word_list *said, size_t at, utterance *heard)
{
    for (size_t step = 1; step > 0; at += step) {
        size_t bug = words_match(said, at, BUG), length = bug ? bug : words_match(said, at, FEATURE);
        if (length > 0) {
            const char *rest =
                said->words[skip(said, at + length, POLITE) == said->count ? said->count - 1 : at + length - 1].end;
            heard->report = bug ? REPORT_BUG : REPORT_FEATURE;
            heard->dictated = grammar_read_dictation(rest);
            return true;
        }
        step = words_match(said, at, OPENS "|" LEAD_IN);
    }
    return false;
}

/* ---- Utterances ---- */

/* A scene's title may have any words, so it isn't read as terms. */
static bool read_saving(const word_list *said, size_t at, intent_list *list)
{
    size_t length = words_match(said, at, SAVE), next = skip(said, at + length, POLITE);
    size_t named = words_match(said, next, CALLED);
    if (length == 0 || (named > 0) != (next + named < said->count))
        return false;
    intent meant = {.kind = INTENT_SAVE_SCENE};
    if (named > 0) {
        const char *start = said->words[next + named].start;
        size_t size = (size_t)(said->words[said->count - 1].end - start);
        if (size >= sizeof meant.title)
            return false;
        memcpy(meant.title, start, size);
    }
    return intents_add(list, meant);
}

static bool are_requests(const intent_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind != INTENT_REQUEST)
            return false;
    return true;
}

static bool mentions_wake_word(const word_list *said)
{
    for (size_t i = 0; i < said->count; i++)
        if (words_match(said, i, WAKE_WORD))
            return true;
    return false;
}

static bool is_only(const word_list *said, size_t at, const char *phrases)
{
    size_t length = words_match(said, at, phrases);
    return length > 0 && skip(said, at + length, POLITE) == said->count;
}

static utterance_kind read_addressed(const word_list *said, size_t at, cast_names names, utterance *heard)
{
    size_t first = skip(said, at, LEAD_IN "|" WAKE_WORD);
    if (first == said->count)
        return UTTERANCE_WAKE;
    if (is_only(said, first, NEVER_MIND))
        return UTTERANCE_NEVER_MIND;
    if (is_only(said, first, EXIT) && intents_add(&heard->intents, (intent){.kind = INTENT_EXIT_HEADSET}))
        return UTTERANCE_COMMANDS;
    if (read_report(said, first, heard))
        return UTTERANCE_REPORT;
    if (read_saving(said, first, &heard->intents) || intending_read(said, first, names, heard))
        return UTTERANCE_COMMANDS;
    return words_match(said, first, QUESTION) ? UTTERANCE_QUESTION : UTTERANCE_UNKNOWN;
}

/* "Computer science is my major", but not "Computer, science". */
static bool opens_with_compound(const word_list *said, size_t at)
{
    return words_match(said, at, WAKE_WORD " " COMPOUNDS) &&
           said->words[at].end + strspn(said->words[at].end, " ") + (said->words[at].end[0] == '-') ==
               said->words[at + 1].start;
}

void grammar_read(const char *text, cast_names names, bool addressed, utterance *heard)
{
    *heard = (utterance){.kind = UTTERANCE_TALK};
    word_list said;
    words_read(text, &said);
    size_t at = skip(&said, 0, LEAD_IN);
    if (words_match(&said, at, WAKE_WORD) || (addressed && said.count > 0))
        heard->kind = read_addressed(&said, at, names, heard);
    else if (!mentions_wake_word(&said) && intending_read(&said, at, names, heard) && are_requests(&heard->intents))
        heard->kind = UTTERANCE_REQUESTS;
    else
        heard->intents.count = 0;
    if (heard->kind == UTTERANCE_UNKNOWN && !addressed && opens_with_compound(&said, at))
        *heard = (utterance){.kind = UTTERANCE_TALK};
}

/* ---- Names ---- */

#define BEFORE_A_SUBJECT                                                                                               \
    "of/about/to/with/for/from/at/by/on/than/like/love/know/meet/met/see/seen/ask/tell/is/was/wheres/whos/hows/and/or"

/* How many words from `at` it takes. */
static size_t match_whole_name(const word_list *said, size_t at, const char *name)
{
    size_t next = at;
    for (word part; word_read(name, &part); name = part.end, next++)
        if (next == said->count || strcmp(said->words[next].text, part.text) != 0)
            return 0;
    return next - at;
}

bool grammar_mentions(const char *text, const char *name)
{
    word_list said;
    words_read(text, &said);
    for (size_t i = 0; i < said.count; i++)
        if (match_whole_name(&said, i, name))
            return true;
    return false;
}

int grammar_find_addressee(const char *text, cast_names names)
{
    word_list said;
    words_read(text, &said);
    size_t first = skip(&said, 0, LEAD_IN "|good morning/afternoon/evening/night|thanks|thank you");
    for (size_t i = 0; i < names.count; i++)
        if (match_whole_name(&said, first, names.items[i]) &&
            !words_match(&said, first + 1, "is/was/has/had/said/says/told/seems/looks"))
            return (int)i;
    for (size_t at = 1; at < said.count && !said.cut_short; at++)
        for (size_t i = 0; i < names.count; i++)
            if (at + match_whole_name(&said, at, names.items[i]) == said.count &&
                (said.words[at - 1].end[0] == ',' || !words_match(&said, at - 1, BEFORE_A_SUBJECT)))
                return (int)i;
    return -1;
}

/* ---- Vocabulary ---- */

typedef struct word_pile {
    char (*items)[WORD_SIZE]; /* NULL while they are only counted */
    size_t count;
} word_pile;

static void pile_up(void *user, const char *text)
{
    word_pile *pile = user;
    if (pile->items)
        memcpy(pile->items[pile->count], text, strlen(text) + 1);
    pile->count++;
}

static void gather_words(word_pile *pile)
{
    static const char *const OWN[] = {WAKE_WORD, LEAD_IN, POLITE, QUESTION, NEVER_MIND, SAVE,
                                      CALLED,    OPENS,   BUG,    FEATURE,  ENDS,       CANCELS};
    pile->count = 0;
    for (size_t i = 0; i < COUNT(OWN); i++)
        phrases_list_words(OWN[i], pile_up, pile);
    lexicon_list_words(pile_up, pile);
    colors_list_words(pile_up, pile);
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(a, b);
}

bool grammar_list_words(word_visitor *visit, void *user)
{
    word_pile pile = {0};
    gather_words(&pile);
    pile.items = calloc(pile.count + 1, WORD_SIZE);
    if (!pile.items)
        return false;
    gather_words(&pile);
    qsort(pile.items, pile.count, WORD_SIZE, compare_words);
    for (size_t i = 0; i < pile.count; i++)
        if (strcmp(pile.items[i], pile.items[i + 1]) != 0)
            visit(user, pile.items[i]);
    free(pile.items);
    return true;
}
