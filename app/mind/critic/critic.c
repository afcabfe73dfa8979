#include "mind/critic/claims.h"
#include "mind/model/finding.h"

#include "mind/senses/wording.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define REVIEW_SECONDS 6.0

#define SUPPOSING                                                                                                      \
    "if/unless/whenever/when/imagine/imagining/pretend/pretending/suppose/wish/hope/whether/picture/until/once"
#define UNREAL                                                                                                         \
    SUPPOSING                                                                                                          \
    "/would/could/might/may/should/will/ll/id/youd/can/must/want/wanted/wanna/maybe/perhaps/please/let/lets/"          \
    "try/tried/trying/almost/nearly/thought/dream/dreamed/dreamt/gonna/need/said/say/says/told/mean/means/"            \
    "welcome/free|going/about/like/love/have to|feels/felt/feel/its/is/sounds like|as though"

/* A sentence with one of these is about some time that the senses don't cover. */
#define OTHER_TIMES                                                                                                    \
    "yesterday/earlier/ago/remember/remembered/recall/always/sometimes/often/usually/previously/tomorrow/someday/"     \
    "every/metaphorically/figuratively/dream|last/that/first/next/one "                                                \
    "time/night/week/day/month/year/visit|"                                                                            \
    "used to|the other day|this morning|back when/then|so to speak|in spirit|that/one morning/evening/afternoon|"      \
    "last/that summer/winter/spring/autumn/christmas|on monday/tuesday/wednesday/thursday/friday/saturday/sunday|"     \
    "as a child/kid|when i/we was/were little/young/small/kids/children|early/late today"

/* A past that is set in one of these didn't happen to this body. */
#define OTHER_PLACES                                                                                                   \
    "at/in/on the/a/that/your/our station/airport/platform/train/bus/park/beach/party/wedding/funeral/hospital/"       \
    "forest/woods/cafe/restaurant/concert/street/ship|at school/college/work|"                                         \
    "by/beside/near/under the/a river/lake/sea/stream/tree/bridge/stars"

static bool is_about_here_and_now(const english_clause *part)
{
    if (english_sentence_has(part, "a moment/second ago|seconds/moments ago|just now"))
        return true;
    return !english_sentence_has(part, OTHER_TIMES) &&
           !(english_sentence_has(part, OTHER_PLACES) && !english_has(part, 0, "im/am/re/are/is/feel/feels/just"));
}

/* "When you touched me" is about one time, and "when you touch me" about any. */
static bool tells_of_past(const english_clause *part, size_t at)
{
    size_t verb = english_skip(part, at, "you/your/hand/" CLAIM_ADVERBS);
    const char *text = verb > at && verb < part->said.count ? part->said.words[verb].text : "";
    return (strlen(text) > 3 && strcmp(text + strlen(text) - 2, "ed") == 0) ||
           (verb > at && words_match(&part->said, verb, "were/was/held/took/hit/put"));
}

bool claim_is_made(const claim_check *self, size_t at)
{
    const english_clause *part = self->part;
    for (size_t i = 0; i < at; i++) {
        /* These assert what follows, though they look as if they didn't. */
        size_t asserts = words_match(&part->said, i,
                                     "can still/really/actually? feel/tell/sense/see|could feel|cant/cannot believe|"
                                     "didnt expect|dont like/mind/love/appreciate how/that/the/your");
        if (words_match(&part->said, i, "when") &&
            (english_has(part, i, "like that/this") || tells_of_past(part, i + 1)))
            asserts = 1;
        if (asserts)
            i += asserts - 1;
        else if (words_match(&part->said, i, ENGLISH_NEGATIONS "|" UNREAL))
            return false;
    }
    return !self->unreal;
}

void claim_admit(const claim_check *self, const char *format, ...)
{
    char truth[2 * sizeof self->verdict->admission];
    va_list values;
    va_start(values, format);
    vsnprintf(truth, sizeof truth, format, values);
    va_end(values);
    wording_print(self->verdict->admission, sizeof self->verdict->admission, "%s, actually.", truth);
}

bool claim_refute(const claim_check *self, critic_fault fault, const char *format, ...)
{
    char truth[384];
    va_list values;
    va_start(values, format);
    vsnprintf(truth, sizeof truth, format, values);
    va_end(values);
    self->verdict->fault = fault;
    wording_print(self->verdict->correction, sizeof self->verdict->correction, "%s Say only what your senses report.",
                  truth);
    return false;
}

bool critic_remember(persona_ref who, senses_snapshot *now, tac_error *error)
{
    uint64_t bits[2] = {now->ever.facts, now->ever.touched};
    if (!store_add_experience(who, bits, error))
        return false;
    now->ever = (body_history){(uint32_t)bits[0], bits[1]};
    return true;
}

bool critic_check(const senses_snapshot *now, const char *text, critic_verdict *verdict)
{
    return critic_check_next(now, &(critic_frame){0}, text, verdict);
}

bool critic_check_next(const senses_snapshot *now, critic_frame *frame, const char *text, critic_verdict *verdict)
{
    *verdict = (critic_verdict){0};
    english_clause part = {.next = text, .quoted = frame->quoted};
    claim_check check = {.now = now, .part = &part, .verdict = verdict};
    bool supposed = false, of_self = false, of_other = false;
    while (english_next(&part)) {
        bool own_subject = words_match(&part.said, 0, "i/im/you/we/it/its/that/thats/they/he/she/your/my");
        bool continues = part.joined && !part.opens && !own_subject;
        supposed =
            (supposed && !part.opens) || words_match(&part.said, 0, "if/unless/imagine/pretend/suppose/whenever");
        check.unreal = supposed || (continues && check.unreal);
        check.supposed = supposed || (continues && check.supposed);
        check.after_self = continues && of_self;
        check.after_other = continues && of_other;
        if (!frame_covers(frame, &part) && !part.question && is_about_here_and_now(&part) &&
            !(check_touch_claims(&check) && check_body_claims(&check) && check_furniture_claims(&check)))
            return false;
        check.unreal = !claim_is_made(&check, part.said.count);
        check.supposed = supposed || english_has(&part, 0, SUPPOSING "/would/id|" ENGLISH_NEGATIONS);
        of_self = check.after_self || words_match(&part.said, 0, "i/im");
        of_other = check.after_other || words_match(&part.said, 0, "you");
    }
    frame->quoted = english_ends_quoted(&part);
    return true;
}

/* ---- Other languages ---- */

static json_t *write_review(const senses_snapshot *now, const char *text)
{
    char *sensed = senses_describe(now);
    spool facts = {0};
    char said[1600];
    wording_copy(said, sizeof said, text);
    spool_add_text(&facts, sensed);
    spool_add_text(&facts, "\nYou said: ");
    spool_add_text(&facts, said);
    json_t *messages = json_pack(
        "[oo]",
        model_message("system",
                      "You are a critic. Compare what a character said with what their senses report. A claim "
                      "is false only if it asserts a present touch, a posture, a finished action or a piece "
                      "of furniture that the report contradicts. Memories, questions, wishes, promises and "
                      "figures of speech are not false. Answer with one JSON object: {\"fault\": \"none\", "
                      "\"touch\", \"posture\", \"deed\" or \"furniture\"}."),
        model_message("user", spool_text(&facts)));
    spool_free(&facts);
    free(sensed);
    return messages;
}

bool critic_review(model_client *models, const senses_snapshot *now, const char *text, const atomic_bool *cancel,
                   critic_verdict *verdict)
{
    static const char *const FAULTS[][2] = {
        [FAULT_TOUCH] = {"touch", "a touch"},
        [FAULT_POSTURE] = {"posture", "a posture"},
        [FAULT_DEED] = {"deed", "an action"},
        [FAULT_FURNITURE] = {"furniture", "furniture"},
    };
    *verdict = (critic_verdict){0};
    if (!models || english_is_likely(text))
        return true;
    json_t *messages = write_review(now, text);
    model_answer got;
    model_ask(&(model_question){.models = models,
                                .role = PROVIDER_FAST,
                                .messages = messages,
                                .json = true,
                                .max_tokens = 40,
                                .temperature = 0.1,
                                .impatient = true,
                                .seconds = REVIEW_SECONDS,
                                .cancel = cancel},
              &got);
    json_t *judged = model_find_object(got.text, NULL);
    const char *named = json_string_value(json_object_get(judged, "fault"));
    for (critic_fault fault = FAULT_TOUCH; named && fault < COUNT(FAULTS); fault++)
        if (strcmp(named, FAULTS[fault][0]) == 0)
            claim_refute(&(claim_check){.verdict = verdict}, fault,
                         "Your last reply spoke of %s that your senses didn't report.", FAULTS[fault][1]);
    json_decref(judged);
    json_decref(messages);
    model_answer_free(&got);
    return verdict->fault == FAULT_NONE;
}
