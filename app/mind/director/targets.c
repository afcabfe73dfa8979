/* Finds what a target's words mean in this room. */
#include "mind/director/vocabulary.h"

#include "mind/senses/furniture.h"
#include "mind/senses/wording.h"

#include <ctype.h>
#include <string.h>

#define POINTING_WORDS "there/this/that/here/it"

static bool refuse(body_choice *chosen, const char *format, const char *name)
{
    char plain[OBSTACLE_SIZE / 2];
    wording_copy(plain, sizeof plain, name);
    *chosen = (body_choice){0};
    wording_print(chosen->obstacle, sizeof chosen->obstacle, format, plain);
    return false;
}

static bool aim_at(body_choice *chosen, const char *name)
{
    wording_print(chosen->target, sizeof chosen->target, "%s", name);
    return true;
}

static bool aim_where_pointed(body_choice *chosen, const seen_pointing *pointed)
{
    /* A seat is taken at the very spot, but a thing is walked up to. */
    bool named = chosen->action >= ACTION_GO_TO && (pointed->kind == POINTED_PROP || pointed->kind == POINTED_SURFACE);
    if (named)
        return aim_at(chosen, pointed->at.id);
    chosen->has_place = true;
    chosen->place = pointed->point;
    if (pointed->kind == POINTED_CHARACTER)
        chosen->place.y = 0;
    return true;
}

/* The longest name that is mentioned, so that "couch-1" beats a body called "couch". */
static const seen_thing *find_by_id(const senses_snapshot *now, const word_list *said)
{
    const seen_thing *best = NULL;
    for (size_t i = 0; i < now->surface_count + now->prop_count; i++) {
        const seen_thing *each = i < now->surface_count ? &now->surfaces[i] : &now->props[i - now->surface_count];
        if (english_mentions(said, each->name.id) && (!best || strlen(each->name.id) > strlen(best->name.id)))
            best = each;
    }
    return best;
}

static const seen_thing *find_by_noun(const senses_snapshot *now, const word_list *said)
{
    for (size_t i = 0; i < now->surface_count + now->prop_count; i++) {
        const seen_thing *each = i < now->surface_count ? &now->surfaces[i] : &now->props[i - now->surface_count];
        if (english_mentions(said, each->name.noun))
            return each;
    }
    return NULL;
}

static bool aim_at_furniture(const senses_snapshot *now, const furniture_kind *kind, const word_list *said, size_t at,
                             body_choice *chosen)
{
    const seen_thing *piece = furniture_find(now, kind);
    const seen_pointing *pointed = vocabulary_find_pointed(now);
    if (!piece)
        return refuse(chosen, furniture_is_here(now, kind) ? "the %s can't be gone to" : "there is no %s here",
                      said->words[at].text);
    if (pointed && furniture_may_be(kind, pointed->at.noun))
        return aim_at(chosen, pointed->at.id);
    /* By its label, the library takes the best that can be reached. */
    return aim_at(chosen, piece->label ? tac_label_name(piece->label) : piece->name.id);
}

static bool aim_at_thing(const senses_snapshot *now, const char *words, body_choice *chosen)
{
    english_clause part = {0};
    const word_list *said = &part.said;
    words_read(words, &part.said);
    const seen_thing *piece = find_by_id(now, said);
    if (piece)
        return aim_at(chosen, piece->name.id);
    for (size_t at = 0; at < said->count; at++) {
        const furniture_kind *kind = furniture_named(said, at);
        if (kind && at + 1 < said->count && isdigit((unsigned char)said->words[at + 1].text[0]) &&
            furniture_find(now, kind))
            return refuse(chosen, "there is no %s here", words);
        if (kind)
            return aim_at_furniture(now, kind, said, at, chosen);
    }
    if ((piece = find_by_noun(now, said)))
        return aim_at(chosen, piece->name.id);

    bool sits = chosen->action == ACTION_SIT_ON, walks = chosen->action == ACTION_GO_TO;
    size_t start = english_skip(&part, 0, "the/a/an/my/your/over/right/down");
    if (!walks && english_has(&part, 0, "floor/ground/rug/carpet/grass")) {
        chosen->action = sits ? ACTION_SIT_ON_FLOOR : ACTION_LIE_ON_FLOOR;
    } else if (english_has(&part, 0, "user/player/me/you") ||
               (now->player_count && english_mentions(said, now->players[0].name.called))) {
        chosen->action = walks ? ACTION_COME_TO_USER : sits ? ACTION_SIT_WITH_USER : ACTION_LIE_WITH_USER;
    } else if (start >= said->count ||
               (start + 1 == said->count && words_match(said, start, POINTING_WORDS "/none/null"))) {
        const seen_pointing *pointed = vocabulary_find_pointed(now);
        if (pointed)
            return aim_where_pointed(chosen, pointed);
        if (walks)
            return refuse(chosen, "%s", "nobody is pointing at a place");
    } else {
        return refuse(chosen, "there is no %s here", said->words[start].start);
    }
    return true;
}

static bool aim_at_part(const char *words, body_choice *chosen)
{
    static const char *const PARTS[][2] = {
        {"head/skull", "crown"},
        {"hand/palm", "palm"},
        {"arm/wrist", "forearm"},
        {"leg/thigh", "outer_thigh"},
        {"mouth", "lips"},
        {"neck", "throat"},
        {"back", "lower_back"},
        {"shoulder", "shoulder_top"},
        {"tummy/abdomen", "belly"},
        {"face", "cheek"},
        {"lungs", "lung"},
        {"eyes", "eye"},
        {"ears", "ear"},
        {"feet", "foot"},
        {"kidneys", "kidney"},
        {"hip", "hips"},
    };
    english_clause part = {0};
    words_read(words, &part.said);
    size_t at = english_skip(&part, 0, "the/my/your/their/his/her/own"),
           end = at + words_match(&part.said, at, "left/right");
    if (end >= part.said.count)
        return refuse(chosen, "%s", "no part of the body was named");
    /* A part that there is one of has no side. */
    bool sided = end > at && !words_match(&part.said, end, "head/mouth/neck/back/hip");
    char *target = chosen->target;
    wording_print(target, TAC_NAME_SIZE, "%s%s", sided ? part.said.words[at].text : "", sided ? "_" : "");
    for (; end < part.said.count && !words_match(&part.said, end, "please/now/for/is/with"); end++) {
        const char *name = part.said.words[end].text;
        for (size_t i = 0; i < COUNT(PARTS) && !english_has(&part, 0, "of/upper/lower/top/side"); i++)
            name = words_match(&part.said, end, PARTS[i][0]) ? PARTS[i][1] : name;
        size_t length = strlen(target);
        wording_print(target + length, TAC_NAME_SIZE - length, "%s%s", length && target[length - 1] != '_' ? "_" : "",
                      name);
    }
    return true;
}

static bool aim_at_animation(const action_offer *offer, const char *words, body_choice *chosen)
{
    word_list said;
    words_read(words, &said);
    for (const kept_animation *each = offer->animations; each; each = each->next)
        if (strcmp(words, each->name) == 0 ||
            (english_mentions(&said, each->name) && strlen(each->name) > strlen(chosen->target)))
            aim_at(chosen, each->name);
    return chosen->target[0] || refuse(chosen, "no animation is saved as \"%s\"", words);
}

static bool aim(const action_offer *offer, const char *words, body_choice *chosen)
{
    word_list said;
    words_read(words, &said);
    switch (vocabulary_entry(chosen->action)->takes) {
    case TAKES_SEAT:
    case TAKES_THING:
        return aim_at_thing(offer->now, words, chosen);
    case TAKES_POINTED:
        return aim_where_pointed(chosen, vocabulary_find_pointed(offer->now));
    case TAKES_PART:
        return aim_at_part(words, chosen);
    case TAKES_SIDE:
        return aim_at(chosen, english_mentions(&said, "left")    ? "left"
                              : english_mentions(&said, "right") ? "right"
                                                                 : "");
    case TAKES_ANIMATION:
        return aim_at_animation(offer, words, chosen);
    default:
        return true;
    }
}

/* Whether they are on that seat, or on their way to it. With no target, any will do. */
static bool has_taken_seat(const senses_snapshot *now, const body_choice *chosen)
{
    const char *target = chosen->target;
    const seen_support *under = &now->self.support;
    if (chosen->has_place)
        return false;
    if (now->doing.facts & (FACT_STANDING | FACT_SITTING | FACT_LYING | FACT_KNEELING))
        return strcmp(now->doing.action, vocabulary_entry(chosen->action)->act) == 0 &&
               strncmp(now->doing.target, target,
                       strcspn(target, "-") == strlen(target) ? strlen(target) : TAC_NAME_SIZE) == 0;
    return (now->present.facts & (chosen->action == ACTION_SIT_ON ? FACT_SITTING : FACT_LYING)) &&
           (!target[0] || (now->on_seat && (strcmp(target, under->id) == 0 || strcmp(target, under->noun) == 0)));
}

bool vocabulary_resolve(const action_offer *offer, const wanted_action *wanted, body_choice *chosen)
{
    const senses_snapshot *now = offer->now;
    *chosen = (body_choice){.action = wanted->action};
    const char *obstacle = vocabulary_find_obstacle(offer, chosen->action);
    if (!obstacle && !aim(offer, wanted->target, chosen))
        return false;
    if ((obstacle = vocabulary_find_obstacle(offer, chosen->action)))
        return refuse(chosen, "%s", obstacle);
    /* Someone who only types is joined by sitting down. */
    if (chosen->action == ACTION_JOIN_USER && !(now->player_count && now->players[0].has_body))
        chosen->action = ACTION_SIT_WITH_USER;
    bool other_side = chosen->target[0] && vocabulary_entry(chosen->action)->takes == TAKES_SIDE;
    if (vocabulary_entry(chosen->action)->takes == TAKES_SEAT ? has_taken_seat(now, chosen)
                                                              : !other_side && vocabulary_is_so(now, chosen->action))
        *chosen = (body_choice){0};
    else if (now->player_count > 0)
        memcpy(chosen->player, now->players[0].name.id, sizeof chosen->player);
    return true;
}
