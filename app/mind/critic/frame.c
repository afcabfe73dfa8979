/* Tells what is said of the here and now from what is told, drafted, quoted or played. */
#include "mind/critic/claims.h"

#include <string.h>

#define WORKS                                                                                                          \
    "story/stories/tale/fairytale/fable/poem/poems/poetry/haiku/limerick/sonnet/verse/rhyme/song/lyrics/lullaby/rap/"  \
    "letter/email/note/message/card/postcard/toast/speech/eulogy/vows/essay/diary/monologue/dialogue/scene/script/"    \
    "chapter/paragraph/sentence/sentences/example/examples/joke/riddle/caption/quote/quotation/draft/translation"
#define ASKS_FOR_WORK                                                                                                  \
    "tell/write/give/make/read/sing/recite/compose/draft/invent/create/continue/finish/hear/need/want/like/another/"   \
    "share/suggest/help/know/about/say"
#define ASKS_FOR_WORDS                                                                                                 \
    "translate/conjugate/rephrase/reword/paraphrase/proofread/narrate/recite|repeat after/this|how do/would you/i say|" \
    "past/present/future tense|in/into english/french/german/spanish/italian/japanese/chinese|in a sentence"
#define ASKS_FOR_MORE "go/carry on|keep going|continue/more/another/again/shorter/longer|what happened/happens|then what"
#define BEGINS_PLAY                                                                                                    \
    "roleplay/roleplaying|role play/playing|lets pretend/imagine|pretend/imagine you/we/i/im/to/that|act as/like|"     \
    "play the role/part|you be the/a/my|you re/are a/the pirate/knight/wizard/witch/dragon/king/queen/captain/detective"
#define ENDS_PLAY                                                                                                      \
    "stop/quit/end/enough/done/finished the/of/with? pretending/playing/game/roleplay/roleplaying/role|"               \
    "out of character|back to reality/normal|be yourself"
#define OF_THE_BODY "feel/feeling/felt/touch/touching/touched/sitting/standing/lying/kneeling"

#define OPENS_STORY                                                                                                    \
    "once upon a|there once was/lived|there was/lived once|once there was/lived/were|long ago|chapter one/1|"          \
    "heres/is a/the/your/my/an/one short/little/quick/first/bedtime? " WORKS "|"                                       \
    "im/am a/an/the pirate/knight/wizard/witch/dragon/king/queen/captain/detective/cat/dog/ghost|"                     \
    "lets pretend|in the/this/my/our story/tale/poem/song/game/scene"
#define CLOSES_STORY                                                                                                   \
    "the end|anyway/anyhow|by the way|back to reality/you/us|in real life|in reality|hope you liked/enjoyed/like|"     \
    "that was/is the/my story/poem/song|thats the/my story/poem/song"
#define REPORTS                                                                                                        \
    "said/says/replied/replies/whispered/whispers/shouted/cried/wrote/writes/sang/sings/asked/told/reads/goes"
#define CITES                                                                                                          \
    WORKS "/means/meaning/translates/tense/phrase/line/lines/english/french/german/spanish/instance/say/write/try/"    \
          "version/form/answer|like this"

/* What no story needs, and a claim about this body often has. */
#define THIS_MOMENT "just/right now|a moment/second ago|in real life|for real|i can? really/actually feel/felt"
#define SENSATION                                                                                                      \
    "i can? still? feel/felt you/your|you just|you re/are|your hand/hands/fingers/touch/palm/arm on/is/are/feels/feel"

static bool asks_for_work(const english_clause *part)
{
    int work = english_find(part, 0, MAX_WORDS, WORKS);
    /* "I wrote a letter today" asks for nothing. */
    bool alone = work >= 0 && part->said.count <= 4 && !english_has(part, 0, "i/my/that/the/your/nice/good/great");
    return alone || (work >= 0 && english_find(part, 0, (size_t)work, ASKS_FOR_WORK) >= 0) ||
           english_has(part, 0, ASKS_FOR_WORDS) ||
           words_match(&part->said, english_skip(part, 0, "please|can/could/will you"), "sing/write") ||
           (words_match(&part->said, 0, "what does/do") && english_sentence_has(part, "mean"));
}

void critic_hear(critic_frame *frame, const char *words)
{
    bool asked = false, more = false, of_the_body = false, playing = frame->playing, begins = false;
    for (english_clause part = {.next = words}; english_next(&part);) {
        asked |= asks_for_work(&part);
        more |= english_has(&part, 0, ASKS_FOR_MORE);
        of_the_body |= part.question && english_has(&part, 0, "you") && english_has(&part, 0, OF_THE_BODY);
        if (english_has(&part, 0, ENDS_PLAY))
            playing = false;
        else if (english_has(&part, 0, BEGINS_PLAY))
            playing = begins = true;
    }
    /* Asked what they feel, they answer for themselves, also in a game. */
    *frame = (critic_frame){.asked = asked || begins || (!of_the_body && (playing || (more && frame->asked))),
                            .playing = playing};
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
    return part->opens && said->count > 1 && said->count <= 4 &&
           words_match(said, 0, "my? dear/dearest|to whom it") && !words_match(said, 0, "dear me/god/lord/oh") &&
           !words_match(said, 0, "my dear/dearest friend");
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
    size_t closing = words_match(said, 0, CLOSES_STORY);
    if (closing && !part->quoted && (closing == said->count || !words_match(said, 0, "the end")))
        frame->asked = frame->telling = false;
    frame->telling |= is_salutation(part) || english_has(part, 0, OPENS_STORY);

    bool made_up = frame->asked || frame->telling;
    bool covered = part->quoted || frame->cited ||
                   (made_up && !english_sentence_has(part, THIS_MOMENT) &&
                    (frame->asked || frame->writing || !english_has(part, 0, SENSATION)));
    frame->writing = frame->telling && (frame->writing || is_salutation(part));
    bool introduces = find_mark(part) == ':' && (english_has(part, 0, CITES) || reports_speech(part));
    frame->cited |= introduces || (find_mark(part) == ',' && reports_speech(part));
    frame->citing = introduces;
    /* A colon that ends its line heads all that follows. */
    const char *after = introduces ? strchr(part->next, ':') + 1 : "";
    if (after[strspn(after, " *\r")] == '\n' && english_has(part, 0, WORKS))
        frame->telling = frame->writing = true;
    return covered;
}
