/* Tells what is said of the here and now from what is told, drafted, quoted or played. */
#include "mind/critic/claims.h"

#include <string.h>

/* In a story "your hand is on my arm" is the teller's own; in these others, "you" may be anybody. */
#define STORIES "story/stories/tale/fairytale/fable/chapter/joke/riddle"
#define WRITINGS                                                                                                       \
    "poem/poems/poetry/haiku/limerick/sonnet/verse/rhyme/song/lyrics/lullaby/rap/letter/email/note/message/card/"      \
    "postcard/toast/speech/eulogy/vows/essay/diary/monologue/dialogue/scene/script/paragraph/draft/sentences/examples"
#define SNIPPETS "sentence/example/caption/quote/quotation/translation"
#define WORKS STORIES "/" WRITINGS "/" SNIPPETS

#define ASKS_FOR_WORK                                                                                                  \
    "tell/write/give/make/read/sing/recite/compose/draft/invent/create/continue/finish/another/share/suggest/help|"    \
    "hear/need/want/like/love/know/about a/an/any/some/lyrics|"                                                        \
    "can/could/may i/we have/get|show/word/fix/edit/improve"
#define ASKS_FOR_WORDS                                                                                                 \
    "fix/correct/check the/my/this grammar/spelling/wording/english|first/second "                                     \
    "person|rewrite/translate/conjugate/rephrase/reword/paraphrase/proofread/narrate/recite|repeat after/this|how "    \
    "do/would you/i say|"                                                                                              \
    "past/present/future tense|in/into english/french/german/spanish/italian/japanese/chinese|in a sentence"
#define ASKS_FOR_MORE                                                                                                  \
    "go/carry on|keep going|continue/more/another/again/shorter/longer|what happened/happens|then what"
#define BEGINS_PLAY                                                                                                    \
    "roleplay/roleplaying|role play/playing|lets pretend/imagine|pretend/imagine you/we/i/im/to/that|act as/like|"     \
    "play the role/part|play a/an|speak/talk/answer as|in character|you be the/a/my|you re/are a/the "                 \
    "pirate/knight/wizard/witch/dragon/king/queen/captain/detective"
#define ENDS_PLAY                                                                                                      \
    "stop/quit/end/enough/done/finished the/of/with? pretending/playing/game/roleplay/roleplaying/role|"               \
    "out of character|back to reality/normal|be yourself"
#define OF_THE_BODY "feel/feeling/felt/touch/touching/touched/sitting/standing/lying/kneeling"

#define PRESENTS(works) "heres/here is/are? a/the/your/my/an/some short/little/quick/first/bedtime/love? " works
#define OPENS_STORY                                                                                                    \
    "once upon a|there once was/lived|there was/lived once|once there was/lived/were|long ago|chapter "                \
    "one/1|" PRESENTS(                                                                                                 \
        STORIES) "|"                                                                                                   \
                 "im/am a/an/the pirate/knight/wizard/witch/dragon/king/queen/captain/detective/cat/dog/ghost|"        \
                 "lets pretend|in the/this/my/our story/tale/poem/song/game/scene"
#define CLOSES_STORY                                                                                                   \
    "the end|anyway/anyhow|by the way|back to reality/you/us|in real life|in reality|hope you liked/enjoyed/like|"     \
    "that was/is the/my story/poem/song|thats the/my story/poem/song"
#define REPORTS                                                                                                        \
    "would say|tells/answered/answers/thought/muttered/called/yelled/screamed/exclaimed|"                              \
    "said/says/replied/replies/whispered/whispers/shouted/cried/wrote/writes/sang/sings/asked/told/reads/goes"
#define CITES                                                                                                          \
    WORKS "/means/meaning/translates/tense/phrase/line/lines/english/french/german/spanish/instance/say/write/try/"    \
          "version/form/answer|like this"

/* What no story needs, and a claim about this body often has. */
#define THIS_MOMENT "just/right now|a moment/second ago|in real life|for real|i can? really/actually feel/felt"
#define SENSATION                                                                                                      \
    "i can? still? feel/felt you/your|you just|you re/are|your hand/hands/fingers/touch/palm/arm on/is/are/feels/feel"

static bool asks_for(const english_clause *part, const char *works)
{
    /* "I wrote a letter today" asks for nothing. */
    if (part->said.count <= 4 && !english_has(part, 0, "i/my/that/the/your/what/nice/good/great/lovely"))
        return english_has(part, 0, works);
    int verb = english_find(part, 0, MAX_WORDS, ASKS_FOR_WORK);
    return verb >= 0 && english_has(part, (size_t)verb + 1, works);
}

static bool asks_for_writing(const english_clause *part)
{
    return asks_for(part, WRITINGS "/" SNIPPETS) || english_has(part, 0, ASKS_FOR_WORDS) ||
           (words_match(&part->said, english_skip(part, 0, "please|can/could/will you"), "sing/write") &&
            !english_has(part, 0, STORIES)) ||
           (words_match(&part->said, 0, "what does/do") && english_sentence_has(part, "mean"));
}

void critic_hear(critic_frame *frame, const char *words)
{
    critic_frame next = {.playing = frame->playing};
    bool more = false, of_the_body = false;
    for (english_clause part = {.next = words}; english_next(&part);) {
        next.writing |= asks_for_writing(&part);
        next.asked |= next.writing || asks_for(&part, STORIES);
        more |= english_has(&part, 0, ASKS_FOR_MORE);
        of_the_body |= part.question && english_has(&part, 0, "you") && english_has(&part, 0, OF_THE_BODY);
        if (english_has(&part, 0, ENDS_PLAY))
            next.playing = false;
        else if (english_has(&part, 0, BEGINS_PLAY) || words_match(&part.said, 0, "please? be a/an/my"))
            next.playing = next.asked = true;
    }
    /* Asked what they feel, they answer for themselves, also in a game. */
    if (!next.asked && !of_the_body) {
        next.asked = next.playing || (more && frame->asked && !frame->playing);
        next.writing = more && frame->writing;
    }
    *frame = next;
}

/* The first mark after the clause. */
static char find_mark(const english_clause *part)
{
    return part->next[strspn(part->next, " *_\"")];
}

/* "Dear Sam," but not "Dear me!" */
static bool is_salutation(const english_clause *part)
{
    const word_list *said = &part->said;
    /* Any greeting is a letter's if a comma ends its line. */
    if (part->opens && said->count > 1 && said->count <= 3 && words_match(said, 0, "hi/hello/hey"))
        return part->next[0] == ',' && (!part->next[1] || part->next[1] == '\n');
    return part->opens && said->count > 1 && said->count <= 4 && words_match(said, 0, "my? dear/dearest|to whom it") &&
           !words_match(said, 0, "dear me/god/lord/oh") && !words_match(said, 0, "my dear/dearest friend");
}

/* "The fox said to the bear," but not "as you said," */
static bool reports_speech(const english_clause *part)
{
    int verb = english_find(part, 1, MAX_WORDS, REPORTS);
    return verb > 0 && english_find(part, 0, (size_t)verb, "i/you/as/that/which/being") < 0;
}

bool frame_covers(critic_frame *frame, const english_clause *part)
{
    const word_list *said = &part->said;
    if (said->count == 0)
        return true;
    /* What is cited runs to the end of its sentence, which after a colon may be the next. */
    if (part->opens) {
        frame->cited = frame->citing;
        frame->citing = false;
    }
    size_t lead = words_match(said, 0, "i hope") ? 1 : 0, closing = words_match(said, lead, CLOSES_STORY);
    if (closing && !part->quoted && (closing == said->count || !words_match(said, 0, "the end")))
        frame->asked = frame->telling = frame->writing = false;
    frame->writing |= is_salutation(part) || words_match(said, 0, PRESENTS(WRITINGS));
    frame->telling |= frame->writing || english_has(part, 0, OPENS_STORY);

    bool made_up = (frame->asked || frame->telling) && !english_sentence_has(part, THIS_MOMENT) &&
                   (frame->writing || !english_has(part, 0, SENSATION));
    bool covered = made_up || part->quoted || frame->cited;
    char mark = find_mark(part);
    frame->citing = mark == ':' && !english_has(part, 0, "i/me have/must/ll/will/can? to/just? say") &&
                    (english_sentence_has(part, CITES) || reports_speech(part));
    frame->cited |= frame->citing || (mark == ',' && reports_speech(part));
    return covered;
}
