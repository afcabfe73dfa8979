/* Claims about their own posture, what they have done, and the furniture. */
#include "mind/critic/claims.h"

#include "mind/senses/furniture.h"
#include "mind/senses/wording.h"

#include <math.h>
#include <string.h>

#define POSTURES (FACT_STANDING | FACT_SITTING | FACT_LYING | FACT_KNEELING)

/* Metres over the floor: from a person to someone who is beside them, and to a seat where someone may be. */
#define BESIDE 1.6f
#define SEAT_BESIDE 2.0f

static const char FIGURES_OF_SPEECH[] =
    "lying to/about/if/when/through/low/again/obviously|lying in wait/ambush|lying of course|laying out/it/the|lay "
    "down the/some|"
    "standing firm/for/out/with|standing/stood/got up for/to|got up the|"
    "standing/sitting in for|standing my ground|standing corrected|sitting in judgment/judgement|"
    "standing by/behind my/it/that/what/you|"
    "sitting on a/an/some/pins|sitting on the fence/edge|sitting pretty/tight/this|"
    "sitting with that/this/it/the/a/what|sat down with a/the/it/that/my|"
    "fell/fallen for/asleep/in/behind/short/silent/into/out/apart/flat|fell/fallen down a|"
    "outside of/my/the|came/come over all|came/come across|waved it/that/off/away";

typedef struct body_claim {
    const char *phrases;
    uint32_t fact;
    const char *denial;
} body_claim;

/* After "I am". With "down" it is a promise, which is the director's to keep. */
static const body_claim STATES[] = {
    {"sitting/seated/sat/perched", FACT_SITTING, NULL},
    {"curled/snuggled up|lounging/sprawled", FACT_SITTING | FACT_LYING, NULL},
    {"lying/laying/reclining|stretched out|flat on my back", FACT_LYING, NULL},
    {"kneeling|down? on my knees|down? on one knee|on all fours|on my hands and knees", FACT_KNEELING, NULL},
    {"down here? on the floor/ground", FACT_SITTING | FACT_LYING | FACT_KNEELING, NULL},
    {"standing|back/up? on my feet", FACT_STANDING, NULL},
    {"outside/outdoors", FACT_OUTSIDE, NULL},
};

/* After "I" or "I have". */
static const body_claim DEEDS[] = {
    {"sat back/myself? down|sat on/beside/next|took/taken a/my seat|settled down? on/onto/into the", FACT_SITTING,
     "sat down"},
    {"lay/lain/laid/lied back? down", FACT_LYING, "lain down"},
    {"knelt/kneeled|got/gotten/dropped down? on/to my knees", FACT_KNEELING, "knelt"},
    {"stood/got/gotten back? up", FACT_STANDING, "stood up"},
    {"walked/came/come right? over/across/closer|walked/moved to/toward/towards you/the|moved closer", FACT_WALKING,
     "walked anywhere"},
    {"went/gone/stepped/walked outside/outdoors", FACT_OUTSIDE, "gone outside"},
    {"waved", FACT_WAVED | FACT_HAND_RAISED, "waved"},
    {"raised/lifted my/a left/right? hand/arm|put my left/right? hand up", FACT_HAND_RAISED | FACT_WAVED,
     "raised a hand"},
    {"fell/fallen/tripped/toppled", FACT_FELL, "fallen"},
};

static bool refute_posture(const claim_check *self, critic_fault fault, const char *denial)
{
    const senses_snapshot *now = self->now;
    bool plain = now->self.mode == TAC_MODE_STANDING && !now->self.support.id[0];
    if (denial)
        claim_admit(self, "I haven't %s", denial);
    else
        claim_admit(self, "I'm %s%s", plain ? "standing" : wording_of_posture(&now->self, "my").text,
                    now->has_room && !(now->present.facts & FACT_OUTSIDE) &&
                            english_has(self->part, 0, "outside/outdoors")
                        ? " indoors"
                        : "");
    return claim_refute(self, fault, "%s%s%sYou are %s%s.", denial ? "You haven't " : "", denial ? denial : "",
                        denial ? ". " : "", wording_of_posture(&self->now->self, "your").text,
                        self->now->has_room && !(self->now->present.facts & FACT_OUTSIDE) ? ", indoors" : "");
}

static bool refute_furniture(const claim_check *self, size_t noun)
{
    const char *name = self->part->said.words[noun].text;
    const char *verb = name[strlen(name) - 1] == 's' && strcmp(name, "mattress") != 0 ? "are" : "is";
    claim_admit(self, "There %s no %s here", verb, name);
    return claim_refute(self, FAULT_FURNITURE, "There %s no %s here. You are %s.", verb, name,
                        wording_of_posture(&self->now->self, "your").text);
}

/* Where "on the soft couch" has its noun, if that is furniture or the floor; or zero. */
static size_t find_support(const english_clause *part, size_t at)
{
    size_t start = words_match(&part->said, at, "on/in/onto/into the/this/that/a/our/your/my");
    for (size_t noun = at + start; start && noun < at + start + 3; noun++)
        if (furniture_named(&part->said, noun) || words_match(&part->said, noun, "floor/ground"))
            return noun;
    return 0;
}

static bool check_support(const claim_check *self, size_t at)
{
    const senses_snapshot *now = self->now;
    size_t noun = find_support(
        self->part, english_skip(self->part, at, "here/down/back/comfortably/right|with/beside you|next to you"));
    if (!noun || (now->doing.facts & POSTURES))
        return true;
    const furniture_kind *kind = furniture_named(&self->part->said, noun);
    if (kind && !furniture_is_here(now, kind))
        return refute_furniture(self, noun);
    bool fits =
        kind ? furniture_may_be(kind, now->self.support.noun) || (kind->is_seat && now->on_seat) : !now->on_seat;
    return fits || refute_posture(self, FAULT_POSTURE, NULL);
}

static float span_over_floor(tac_vec3 a, tac_vec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}

static bool is_beside(const senses_snapshot *now, const seen_player *who)
{
    if (!who->has_body)
        return true;
    if (!(now->doing.facts & POSTURES))
        return (who->support.id[0] && strcmp(who->support.id, now->self.support.id) == 0) ||
               span_over_floor(now->self.centre, who->eyes.position) <= BESIDE;
    for (const seen_thing *seat = now->surfaces; seat < now->surfaces + now->surface_count; seat++)
        if (strcmp(seat->name.id, now->doing.target) == 0)
            return strcmp(seat->name.id, who->support.id) == 0 ||
                   span_over_floor(seat->point, who->eyes.position) <= SEAT_BESIDE;
    return true;
}

/* "Sitting next to you". Without a posture, "I'm beside you" is only comfort. */
static bool check_nearness(const claim_check *self, size_t at)
{
    const senses_snapshot *now = self->now;
    if (now->player_count == 0 || !english_has(self->part, at, "next/close to you|beside you|by/at your side"))
        return true;
    for (size_t i = 0; i < now->player_count; i++)
        if (is_beside(now, &now->players[i]))
            return true;
    claim_admit(self, "I'm a little way from you");
    return claim_refute(self, FAULT_POSTURE, "You aren't next to %s%s. You are %s, %.1f m away.",
                        now->players[0].name.called, (now->doing.facts & POSTURES) ? ", and won't be on that seat" : "",
                        wording_of_posture(&now->self, "your").text,
                        (double)span_over_floor(now->self.centre, now->players[0].eyes.position));
}

/* "I'm lying" is about the truth, unless it goes on to say where or how. */
static bool is_fibbing(const english_clause *part, size_t at)
{
    return words_match(&part->said, at, "lying") && at + 1 == part->said.count &&
           !english_has(part, 0, "already/still");
}

static bool check_state(const claim_check *self, size_t at)
{
    const english_clause *part = self->part;
    const senses_snapshot *now = self->now;
    bool am = english_find_before(part, at, "im|i am|we re/are|i ve/have been", "here/" CLAIM_ADVERBS) >= 0;
    if (words_match(&part->said, at, "my left/right? hand/arm is still/now/already? raised/up") &&
        !((now->lately.facts | now->doing.facts) & (FACT_HAND_RAISED | FACT_WAVED)))
        return refute_posture(self, FAULT_DEED, "raised a hand");
    size_t easy = words_match(&part->said, at, "relaxing/resting/chilling/settled/comfy/comfortable/cosy/cozy here?");
    if (am && find_support(part, at + easy))
        return check_support(self, at + easy);
    for (size_t i = 0; i < COUNT(STATES); i++) {
        size_t end = at + words_match(&part->said, at, STATES[i].phrases);
        /* "It's nice sitting here with you" says so too, unless it is said of somebody else. */
        bool implied = words_match(&part->said, at, "sitting/lying/kneeling here/beside/next") &&
                       english_find(part, 0, at, "you/re/he/she/they/is/are/been/was/were") < 0;
        if (end == at || !(am || implied) || is_fibbing(part, at))
            continue;
        if (words_match(&part->said, end, "down") && !english_has(part, 0, "already/still/been"))
            return true;
        if (!((now->present.facts | now->doing.facts) & STATES[i].fact))
            return refute_posture(self, FAULT_POSTURE, NULL);
        return check_support(self, end) && check_nearness(self, end);
    }
    return true;
}

static bool check_deed(const claim_check *self, size_t at)
{
    const english_clause *part = self->part;
    const senses_snapshot *now = self->now;
    if (english_find_before(part, at, "i", "ve/have/" CLAIM_ADVERBS) < 0 &&
        !(self->after_self && english_skip(part, 0, CLAIM_ADVERBS) >= at))
        return true;
    for (size_t i = 0; i < COUNT(DEEDS); i++) {
        size_t end = at + words_match(&part->said, at, DEEDS[i].phrases);
        if (end == at || english_has(part, at, "many/before/times/once/twice/lots/when"))
            continue;
        /* A posture that they have just taken is one that they are still in, or were a moment ago. */
        bool fresh = (DEEDS[i].fact & POSTURES) && english_find(part, 0, at, "just/ve/have/already") >= 0;
        if (!((fresh ? now->recently : now->ever).facts & DEEDS[i].fact))
            return refute_posture(self, FAULT_DEED, DEEDS[i].denial);
        if (fresh && (now->present.facts & DEEDS[i].fact))
            return check_support(self, at + 1) && check_nearness(self, at + 1);
    }
    return true;
}

bool check_body_claims(const claim_check *self)
{
    for (size_t at = 0; at < self->part->said.count; at++)
        if (!words_match(&self->part->said, at, FIGURES_OF_SPEECH) && claim_is_made(self, at) &&
            !(check_state(self, at) && check_deed(self, at)))
            return false;
    return true;
}

/* ---- Furniture ---- */

#define DESCRIBING                                                                                                     \
    "big/little/small/old/new/soft/comfy/cozy/cosy/comfortable/nice/lovely/wooden/leather/red/blue/green/white/"       \
    "grey/gray/brown/black/coffee/beautiful/large/empty"
#define MOVING                                                                                                         \
    "sit/sits/sitting/sat/lie/lies/lying/lay/seat/settle/settles/settling/curl/flop/flops/plop/plops/sink/sinks/"      \
    "walk/walks/walking/go/head/heading/move/join/lean/leans/leaning/stretch/relax/stand/standing/hop/perch/perches"

/* People talk of their own furniture too, so only what is placed in this room counts. */
static bool is_placed_here(const claim_check *self, size_t noun)
{
    const english_clause *part = self->part;
    int article = english_find_before(part, noun, "the/this/that/a/an", DESCRIBING);
    if (article < 0 || english_has(part, noun + 1, "you/your/at/of/from") >
                           english_has(part, noun + 1, "with/beside/behind/to/near you|your left/right"))
        return false;
    if (words_match(&part->said, noun, "table shows/lists/compares/summarizes/summarises/below/above/gives"))
        return false;
    size_t start = (size_t)article;
    bool here = english_has(
        part, noun + 1,
        "here|over there|in the corner|in this/the room|behind/beside you/me/us|next to you/me/us|my/your left/right");
    if (words_match(&part->said, start, "a/an"))
        return here && english_find_before(part, start, "theres|there is|see|we have|what", "also/even") >= 0 &&
               english_find(part, 0, start, ENGLISH_NEGATIONS "|if/wish/imagine/pretend") < 0 && !self->unreal;
    if (english_find(part, 0, start, ENGLISH_NEGATIONS "|if/wish/imagine/pretend/when/would/id") >= 0 || self->supposed)
        return false;
    if (here || (words_match(&part->said, start, "this") && claim_is_made(self, start)) ||
        (start == 0 && words_match(&part->said, noun + 1, "looks/feels")))
        return true;
    if (english_find_before(part, start, "i ll take/grab|look/looks/looking/gaze/gazes out/through of?", "") >= 0)
        return part->acted || english_has(part, 0, "i/im/lets|with me");
    /* "I'll sit on the couch" can't be kept. */
    int verb = english_find(part, 0, start, MOVING);
    return verb >= 0 && start > 0 && words_match(&part->said, start - 1, "on/onto/in/into/to/by/against/at") &&
           (part->acted || self->after_self || english_find(part, 0, (size_t)verb, "i/im/me/we/lets/come") >= 0 ||
            english_has(part, (size_t)verb, "with/beside/join me")) &&
           english_find(part, 0, (size_t)verb, "you/people/they/he/she") < 0;
}

bool check_furniture_claims(const claim_check *self)
{
    const word_list *said = &self->part->said;
    for (size_t at = 0; at < said->count; at++) {
        const furniture_kind *kind = furniture_named(said, at);
        if (kind && !furniture_is_here(self->now, kind) && is_placed_here(self, at))
            return refute_furniture(self, at);
    }
    return true;
}
