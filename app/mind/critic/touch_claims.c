/* Claims to have been touched, held or pushed. */
#include "mind/critic/claims.h"

#include "mind/senses/wording.h"

#include <string.h>

#define ANY_TOUCH (FACT_TOUCHED | FACT_HELD | FACT_HUGGED | FACT_CARRIED | FACT_STRUCK)
#define HOLDS (FACT_HELD | FACT_HUGGED | FACT_CARRIED | FACT_EMBRACED)

/* A way of touching: its verbs and nouns, and the facts of which any makes it true. */
typedef struct touch_kind {
    const char *present, *past, *nouns;
    const char *done; /* as in "nobody has ... you" */
    uint32_t facts;
    bool loose; /* with a part named, any touch there will do */
} touch_kind;

static const touch_kind KINDS[] = {
    {"touch/touches/touching/pat/pats/patting/poke/pokes/poking/tap/taps/tapping/tickle/tickles/tickling/kiss/kissing/"
     "stepping/leaning/nudge/nudging/boop/booping/press/pressing/brush/brushes/brushing/scratch/scratching/ruffle/"
     "ruffling",
     "touched/patted/poked/tapped/tickled/kissed/nudged/booped/pressed/brushed/scratched/ruffled/grazed/stepped",
     "touch/pat/pats/poke/tap/kiss/nudge/boop", "touched", ANY_TOUCH, true},
    {"stroke/strokes/stroking/rub/rubs/rubbing/caress/caresses/caressing/pet/petting/massage/massaging/tracing",
     "stroked/rubbed/caressed/petted/massaged/traced", "stroke/strokes/rub/caress/massage/stroking", "stroked",
     FACT_STROKED, false},
    {"hold/holds/holding/grab/grabs/grabbing/grip/gripping/squeeze/squeezes/squeezing/pull/pulling/tug/tugging/pinch/"
     "pinching",
     "held/grabbed/gripped/squeezed/pulled/tugged/pinched/took", "grip/squeeze", "held", HOLDS, true},
    {"hug/hugs/hugging/embrace/embracing/cuddle/cuddling", "hugged/embraced/cuddled", "hug/embrace/cuddle", "hugged",
     HOLDS, false},
    {"push/pushes/pushing/shove/shoves/shoving/knock/knocking/bump/bumping",
     "pushed/shoved/knocked/bumped/tripped/forced", "push/shove", "pushed", FACT_PUSHED | FACT_STRUCK, true},
    {"hitting/slap/slapping/punch/punching/kick/kicking/smack/smacking", "hit/struck/slapped/punched/kicked/smacked",
     "slap/punch/smack", "struck", FACT_STRUCK | FACT_PUSHED, false},
    {"carry/carrying/lift/lifting/picking", "carried/lifted/picked/dropped", "piggyback", "carried", FACT_CARRIED,
     false},
};

/* People name a part loosely, so each takes in its neighbours. Sided regions are the left ones. */
#define R(name) TAC_REGION_BIT(TAC_REGION_##name)
#define SCALP (R(CROWN) | R(BACK_OF_HEAD) | R(FOREHEAD) | R(LEFT_EAR) | R(NAPE))
#define FACE (R(FOREHEAD) | R(NOSE) | R(LIPS) | R(CHIN) | R(LEFT_EYE) | R(LEFT_CHEEK) | R(LEFT_EAR))
#define SHOULDER (R(LEFT_SHOULDER_TOP) | R(LEFT_SHOULDER_SIDE) | R(LEFT_COLLARBONE))
#define HAND (R(LEFT_PALM) | R(LEFT_BACK_OF_HAND) | R(LEFT_FINGERS))
#define ARM (R(LEFT_UPPER_ARM) | R(LEFT_ELBOW) | R(LEFT_FOREARM))
#define THIGH (R(LEFT_INNER_THIGH) | R(LEFT_OUTER_THIGH))
#define SHIN (R(LEFT_SHIN) | R(LEFT_CALF))
#define FOOT (R(LEFT_FOOT) | R(LEFT_SOLE))
#define EVERYWHERE (~(tac_region_set)0)

static const struct {
    const char *words;
    tac_region_set regions;
} PARTS[] = {
    {"hair/scalp/crown", SCALP},
    {"head", FACE | R(CROWN) | R(BACK_OF_HEAD) | R(NAPE)},
    {"face/cheek/cheeks/nose/lips/mouth/chin/jaw/forehead/brow/ear/ears/temple", FACE},
    {"neck/throat/nape", R(THROAT) | R(NAPE) | R(BACK_OF_HEAD) | R(LEFT_COLLARBONE)},
    {"shoulder/shoulders/collarbone", SHOULDER | R(LEFT_UPPER_ARM) | R(UPPER_BACK)},
    {"arm/arms", ARM | R(LEFT_SHOULDER_SIDE)},
    {"forearm/forearms/elbow", ARM},
    {"wrist/wrists", R(LEFT_FOREARM) | HAND},
    {"hand/hands/palm/palms/finger/fingers/knuckles", HAND},
    {"chest", R(CHEST) | R(LEFT_COLLARBONE) | R(LEFT_RIBS)},
    {"belly/stomach/tummy/waist/side/sides/ribs/hip/hips", R(BELLY) | R(LEFT_WAIST) | R(LEFT_RIBS) | R(HIPS)},
    {"back/spine", R(UPPER_BACK) | R(LOWER_BACK) | R(NAPE)},
    {"leg/legs", THIGH | R(LEFT_KNEE) | SHIN},
    {"thigh/thighs/lap/knee/knees", THIGH | R(LEFT_KNEE)},
    {"shin/calf/ankle/foot/feet/toes/sole", SHIN | FOOT},
    {"skin/body/sleeve/shirt/clothes", EVERYWHERE},
};

static const char FIGURES_OF_SPEECH[] =
    "pulling/pulled/pull my leg|me the wrong way|"
    "me back/accountable/responsible/hostage/deeply/through/as/out|"
    "me to be/do/think/try/grow/learn/that/my/it/the/a/see/become/improve|"
    "me with that/your/a/those/these/the/kindness|me up with/on|"
    "me in your thoughts/heart/mind/memory|me into/toward/towards/in the/a/this/that|"
    "me right in|my hand through|my hand on this|"
    "me up when/whenever/every|lift/lifts/lifted/lifting my spirits/mood|my buttons|me off guard|me for a loop|"
    "touch of|stroke of|in touch|"
    "a personal/nice/human/finishing/lovely/sweet touch|for the push/nudge";
#define LITERALLY "me to my knees|me to the floor/ground/side|me with your hand/hands/finger/fingers/palm"

#define THEIR_HAND "hand/hands/finger/fingers/fingertip/fingertips/palm/palms/thumb/arm/arms/lips/head"
#define ADJECTIVES                                                                                                     \
    "warm/gentle/soft/cold/cool/light/little/lovely/big/sweet/tender/firm/left/right/nice/sudden/kind/strong/steady"
#define AUXILIARIES "re/are/is/ve/have/has/were/was/been/keep/keeps/kept/did/do/started/" CLAIM_ADVERBS

typedef struct touch_claim {
    const touch_kind *kind;
    bool past;
    tac_region_set where; /* zero if it doesn't say */
    const char *part;
} touch_claim;

static tac_region_set on_sides(tac_region_set regions, bool left, bool right)
{
    const int shift = TAC_REGION_RIGHT_EYE - TAC_REGION_LEFT_EYE;
    tac_region_set middle = regions & (R(LEFT_EYE) - 1), sided = regions & ~middle;
    return regions == EVERYWHERE ? regions : middle | (left ? sided : 0) | (right ? sided << shift : 0);
}

/* Reads "my left arm" or "the back of my hand" at `at`. */
static bool read_part(const english_clause *part, size_t at, touch_claim *claim)
{
    const word_list *said = &part->said;
    at += words_match(said, at, "the back/top/side/palm/tip/inside/small/length of");
    if (words_match(said, at, "mine")) {
        claim->where = on_sides(HAND, true, true);
        claim->part = "hand";
        return true;
    }
    if (!words_match(said, at, "my/the"))
        return false;
    bool left = !words_match(said, at + 1, "right"), right = !words_match(said, at + 1, "left");
    at = english_skip(part, at + 1, "left/right/upper/lower/bare/own/poor/little/other/whole/metal");
    for (size_t i = 0; i < COUNT(PARTS); i++) {
        if (words_match(said, at, PARTS[i].words)) {
            claim->where = on_sides(PARTS[i].regions, left, right);
            claim->part = said->words[at].text;
            return true;
        }
    }
    return false;
}

/* Whether the words from `at` are the character, or a part of them. */
static bool read_object(const english_clause *part, size_t at, touch_claim *claim)
{
    static const char LINKS[] = "on/onto/against/along/across/over/down/up/at/in/into/through/around/round/by/of/hold/"
                                "circles/patterns/" CLAIM_ADVERBS;
    at = english_skip(part, at, LINKS);
    if (!words_match(&part->said, at, "me"))
        return (!words_match(&part->said, at, "the") || words_match(&part->said, at + 2, "of my")) &&
               read_part(part, at, claim);
    at = english_skip(part, at + 1, CLAIM_ADVERBS);
    if (words_match(&part->said, at, "on/by/in"))
        read_part(part, at + 1, claim);
    return true;
}

static bool is_subject_before(const claim_check *self, size_t at)
{
    const english_clause *part = self->part;
    if (english_find_before(part, at,
                            "you/someone/somebody/something/someones/somethings|for/stop/quit|"
                            "your " ADJECTIVES "? " THEIR_HAND,
                            AUXILIARIES) >= 0)
        return true;
    for (size_t i = 0; i < self->now->player_count; i++) {
        word called;
        if (english_read_name(self->now->players[i].name.called, &called) &&
            english_find_before(part, at, called.text, AUXILIARIES) >= 0)
            return true;
    }
    return self->after_other && english_skip(part, 0, AUXILIARIES) >= at;
}

/* "Your touch is gentle", "thanks for the hug" */
static bool read_noun(const english_clause *part, size_t at, touch_claim *claim)
{
    const word_list *said = &part->said;
    int owner = english_find_before(
        part, at, "your/that/this|for/appreciate/enjoyed/loved the|felt/feel a/the|that was/is a|gave/giving me a",
        ADJECTIVES "/head/back/shoulder");
    if (owner < 0)
        return false;
    claim->past = !part->acted && english_find(part, 0, at, "feel/enjoying/giving") < 0;
    if (words_match(said, at + 1, "on/to"))
        return read_part(part, at + 2, claim) || words_match(said, at + 1, "on me");
    if (words_match(said, (size_t)owner, "your") && owner > 0 &&
        words_match(said, (size_t)owner - 1, "into/from/at/under/by"))
        return true;
    if (owner > 0 && words_match(said, (size_t)owner - 1, "from/after that") && english_has(part, 0, "i/im/my"))
        return true;
    return english_find(part, 0, at,
                        "feel/felt/love/loved/like/liked/enjoy/enjoyed/enjoying/needed/appreciate/for/gave/giving|that "
                        "was/is") >= 0 ||
           words_match(said, english_skip(part, at + 1, CLAIM_ADVERBS),
                       "is/was/feels/felt/startled/surprised/tickles/hurt/made/makes/caught");
}

/* "You're stroking my arm", "I was pushed" */
static bool read_by_kind(const claim_check *self, size_t at, touch_claim *claim)
{
    const english_clause *part = self->part;
    const word_list *said = &part->said;
    bool past = words_match(said, at, claim->kind->past), verb = past || words_match(said, at, claim->kind->present);
    claim->past = past || english_find(part, 0, at, "were/was/for/felt/kept/did/way/how/been") >= 0;
    /* "Took" is a touch only with a part, and "picked" only with "up". */
    if (verb && is_subject_before(self, at) && read_object(part, at + 1, claim))
        return claim->where || !words_match(said, at, "took/forced/picked/picking/dropped") ||
               english_has(part, at, "me up|" LITERALLY) || (words_match(said, at, "dropped") && at + 2 == said->count);
    /* "Keep stroking" needs no object. */
    if (verb && at > 0 && words_match(said, at - 1, "keep") && english_skip(part, 0, "please/just/oh") == at - 1 &&
        claim->kind->facts == FACT_STROKED)
        return true;
    if (past &&
        english_find_before(part, at, "i was/got/am|im|i ve/have been|being", "being/getting/" CLAIM_ADVERBS) >= 0) {
        size_t next = at + 1;
        if (read_object(part, next, claim) || (words_match(said, next, "on/by") && read_part(part, next + 1, claim)))
            return true;
        /* "I'm touched" and "I was struck by that" are about feelings. */
        return words_match(said, next, "over/down|to my/the knees/floor/ground") ||
               (english_find(part, 0, at, "being/getting/got/just") >= 0 &&
                !words_match(said, next, "back/away/to/by/up/in"));
    }
    return words_match(said, at, claim->kind->nouns) && read_noun(part, at, claim);
}

/* "Your hand on my shoulder", "I can feel your fingers", "that tickles" */
static bool read_contact(const english_clause *part, size_t at, touch_claim *claim)
{
    const word_list *said = &part->said;
    claim->kind = &KINDS[0];
    claim->past = english_has(part, 0, "felt/was/were/tickled/put/placed/rested/laid/ran");
    if (words_match(said, at, "that/it/this really? tickles/tickled") && !words_match(said, at + 2, "me/my"))
        return true;
    if (words_match(said, at, "i just/definitely/really? felt that/you") == said->count - at)
        return true;
    if (words_match(said, at, "you re/are? play/playing/played with my hair/fingers/hand"))
        return read_part(part, (size_t)english_find(part, at, MAX_WORDS, "my"), claim);
    if (words_match(said, at, "you just? gave my") &&
        english_has(part, at, "a little/gentle? squeeze/pat/rub/tug/kiss")) {
        claim->past = true;
        return read_part(part, (size_t)english_find(part, at, MAX_WORDS, "my"), claim);
    }
    if (words_match(said, at, "in your arms") && english_find(part, 0, at, "here/im/am/being/safe/warm") >= 0) {
        claim->kind = &KINDS[3];
        return true;
    }
    size_t feels =
        words_match(said, at, "that/this feels/felt so/really/very? good/nice/lovely/wonderful/amazing/great");
    if (feels)
        return words_match(said, at + feels, "on/against") && read_object(part, at + feels, claim);
    if (words_match(said, at, "feel/felt/sense something/pressure/warmth"))
        return words_match(said, at + 2, "on/against") && read_object(part, at + 2, claim);
    size_t hand = words_match(said, at, "your/a " ADJECTIVES "? " THEIR_HAND);
    bool bidden = at > 0 && words_match(said, at - 1, "put/place/rest/lay/keep/run") &&
                  english_skip(part, 0, "just/now/here") == at - 1;
    if (!hand || bidden)
        return false;
    size_t next = english_skip(part, at + hand,
                               "is/are/was/were/feels/feel/felt/resting/rests/rested/lying/moving/running/run/runs/"
                               "move/moves/slide/slides/rest/trail/trailing/"
                               "sliding/gliding/wrapped/placed/" ADJECTIVES "/good/" CLAIM_ADVERBS);
    if (words_match(said, next, "on/against/along/across/in/around/through/over/down") &&
        read_object(part, next, claim))
        return words_match(said, at, "your") || english_find(part, 0, at, "feel/felt/theres") >= 0;
    return words_match(said, at, "your") && !words_match(said, at + hand - 1, "head") &&
           (english_find_before(part, at, "i can/could? still? feel/felt|warmth/weight/pressure of", CLAIM_ADVERBS) >=
                0 ||
            words_match(said, at + hand,
                        "is/are/feels/feel/felt so/really/very/nice/lovely? and? warm/soft/gentle/cold"));
}

static bool judge(const claim_check *self, const touch_claim *claim)
{
    const senses_snapshot *now = self->now;
    bool recent = !claim->past || english_has(self->part, 0, "just/been|a moment/second");
    body_history known = !claim->past ? now->lately : recent ? now->recently : now->ever;
    uint32_t enough = claim->kind->facts | (claim->where && claim->kind->loose ? FACT_TOUCHED : 0);
    /* A `push` command has no region. */
    bool placed =
        !claim->where || (known.touched & claim->where) || (!known.touched && (known.facts & claim->kind->facts));
    if ((known.facts & enough) && placed)
        return true;

    const char *when = recent && (now->ever.facts & ANY_TOUCH) ? " just now" : "";
    if (!claim->past && !(now->present.facts & ANY_TOUCH) && now->touch_count == 0)
        claim_admit(self, "Nobody is touching me");
    else
        claim_admit(self, "Nobody has %s me%s%s", claim->kind->done,
                    claim->part && (known.facts & ANY_TOUCH) ? " there" : "", when);
    if (!(known.facts & ANY_TOUCH))
        return claim_refute(self, FAULT_TOUCH, "Nobody is touching you, and nobody has %s you%s.", claim->kind->done,
                            when);
    tac_region_set real = now->present.touched ? now->present.touched : known.touched;
    tac_region where = 0;
    while (real && !(real & TAC_REGION_BIT(where)))
        where++;
    return claim_refute(self, FAULT_TOUCH, "Nobody has %s %s%s%s.%s%s%s", claim->kind->done,
                        claim->part ? "your " : "you", claim->part ? claim->part : "", when,
                        real ? " The touch that you felt was on " : "", real ? wording_of_region(where).text : "",
                        real ? "." : "");
}

bool check_touch_claims(const claim_check *self)
{
    const english_clause *part = self->part;
    if (english_has(part, 0, FIGURES_OF_SPEECH) && !english_has(part, 0, LITERALLY))
        return true;
    for (size_t at = 0; at < part->said.count; at++) {
        touch_claim claim = {0};
        bool claims = read_contact(part, at, &claim);
        for (size_t i = 0; i < COUNT(KINDS) && !claims; i++) {
            claim = (touch_claim){.kind = &KINDS[i]};
            claims = read_by_kind(self, at, &claim);
        }
        /* "Please stop poking me" takes the poking for granted. */
        if (claims &&
            (claim_is_made(self, at) || (at > 0 && words_match(&part->said, at - 1, "stop/quit") && !self->unreal &&
                                         english_skip(part, 0, "please") == at - 1)) &&
            !judge(self, &claim))
            return false;
    }
    return true;
}
