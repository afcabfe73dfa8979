/* A snapshot in words. Every sense has a line, also when it has nothing to report. */
#include "mind/senses/senses_parts.h"

#include <stdlib.h>
#include <string.h>

/* How much is told. The first that fits is used. */
typedef struct detail_level {
    size_t people, kinds, props, touches, news;
} detail_level;

static const detail_level DETAIL_LEVELS[] = {
    {8, 14, 12, 12, MAX_NEWS}, {4, 8, 6, 6, 24}, {2, 6, 3, 4, 16}, {1, 4, 0, 3, 10}, {1, 2, 0, 2, 5},
};

static wording say_seconds(double seconds)
{
    wording words;
    if (seconds < 90)
        wording_print(words.text, sizeof words.text, "%.0f s", seconds < 1 ? 1 : seconds);
    else
        wording_print(words.text, sizeof words.text, "%.0f %s", seconds / (seconds < 5400 ? 60 : 3600),
                      seconds < 5400 ? "min" : "h");
    return words;
}

static wording say_count(size_t count, const char *noun)
{
    size_t length = strlen(noun);
    bool uncounted = length == 0 || noun[length - 1] == 's' || strcmp(noun, "wall art") == 0;
    bool hisses = length > 1 && (noun[length - 1] == 'x' || strcmp(noun + length - 2, "ch") == 0);
    wording words;
    if (strcmp(noun, "storage") == 0)
        return say_count(count, "storage unit");
    if (count == 1)
        wording_print(words.text, sizeof words.text, "%s%s",
                      uncounted                  ? ""
                      : strchr("aeiou", noun[0]) ? "an "
                                                 : "a ",
                      noun);
    else if (strcmp(noun, "shelf") == 0)
        wording_print(words.text, sizeof words.text, "%zu shelves", count);
    else
        wording_print(words.text, sizeof words.text, "%zu %s%s", count, noun, uncounted ? "" : hisses ? "es" : "s");
    return words;
}

static const char *name_of(const senses_snapshot *now, const char *id, wording *kept)
{
    wording_copy(kept->text, sizeof kept->text, wording_name(now, id));
    return kept->text;
}

/* ---- Their own body ---- */

static void describe_self(spool *text, const senses_snapshot *now)
{
    static const struct {
        body_fact fact;
        const char *words;
    } HELD[] = {
        {FACT_OUTSIDE, ", outdoors"},
        {FACT_HAND_RAISED, ", with a hand raised"},
        {FACT_KNEE_UP, ", with a knee drawn up"},
        {FACT_ARM_RESTED, ", with an arm at rest"},
        {FACT_POINTING, ", pointing to a part of yourself"},
    };
    prose_add(text, "Your body: You are %s", wording_of_posture(&now->self, "your").text);
    for (size_t i = 0; i < COUNT(HELD); i++)
        spool_add_text(text, (now->present.facts & HELD[i].fact) ? HELD[i].words : "");
    char doing[NEWS_SIZE], mood[EMOTION_WORDS_SIZE];
    wording_fill(doing, sizeof doing, now->doing.text, wording_name(now, now->doing.who));
    prose_add(text, doing[0] ? ". Right now you are %s" : "%s", doing);
    prose_add(text, ".%s You feel %s.\n", now->stasis ? " You are held in stasis, and can't move." : "",
              emotion_describe(now->mood, mood));
}

static void describe_touch(spool *text, const senses_snapshot *now, const tac_touch *touch)
{
    static const char *const PARTS[] = {"'s left hand", "'s right hand", "'s head", "'s body", "", ""};
    static const char *const ADVERBS[] = {"gently", "roughly", "violently"};
    const char *verb = touch->manner != TAC_MANNER_RESTING      ? tac_manner_name(touch->manner)
                       : touch->gripping                        ? "holding"
                       : touch->strength != TAC_STRENGTH_GENTLE ? "pressing on"
                                                                : "resting on";
    float sensitivity = tac_region_sensitivity(touch->region);
    wording name;
    prose_add(text, " %s%s is %s %s %s (for %s%s)%s.",
              touch->toucher == TAC_TOUCHER_PROP ? "Something" : name_of(now, touch->name, &name),
              PARTS[touch->toucher], ADVERBS[touch->strength], verb, wording_of_region(touch->region).text,
              say_seconds(touch->seconds).text, sensitivity >= 1.5f ? "; a sensitive place" : "",
              touch->declined ? ", which you don't want" : "");
}

static void describe_boundaries(spool *text, tac_region_set declined)
{
    tac_region_set usual = tac_default_declined_regions();
    if (!declined) {
        spool_add_text(text, " You decline a caress nowhere");
        return;
    }
    spool_add_text(text, " You accept a caress only on your head, shoulders, back, arms and hands");
    const tac_region_set changes[] = {usual & ~declined, declined & ~usual};
    for (size_t i = 0; i < COUNT(changes); i++) {
        size_t count = 0;
        for (tac_region region = 0; tac_region_name(region); region++)
            if ((changes[i] & TAC_REGION_BIT(region)) && count++ < 6)
                prose_add(text, "%s %s",
                          count > 1 ? ","
                          : i       ? "; but not on"
                                    : "; and also on",
                          wording_of_region(region).text);
        spool_add_text(text, count > 6 ? " and more" : "");
    }
}

static void describe_touches(spool *text, const senses_snapshot *now, size_t most)
{
    spool_add_text(text, now->touch_count ? "Touch now:" : "Touch now: Nobody is touching you.");
    size_t told = 0;
    /* People before props. */
    for (int props = 0; props <= 1; props++)
        for (const tac_touch *touch = now->touches; touch < now->touches + now->touch_count; touch++)
            if ((touch->toucher == TAC_TOUCHER_PROP) == props && told++ < most)
                describe_touch(text, now, touch);
    if (told > most)
        prose_add(text, " There are %zu more touches.", told - most);
    describe_boundaries(text, now->declined);
    spool_add_text(text, ".\n");
}

/* The heaviest are kept, and of those that weigh the same, the latest. */
static bool is_among_heaviest(const senses_snapshot *now, size_t index, size_t most)
{
    size_t ahead = 0;
    for (size_t i = 0; i < now->news_count; i++)
        ahead += now->news[i].weight > now->news[index].weight ||
                 (now->news[i].weight == now->news[index].weight && i > index);
    return ahead < most;
}

static void describe_news(spool *text, const senses_snapshot *now, size_t most)
{
    spool_add_text(text,
                   now->news_count ? "Since your last turn, each as it was at the time:\n" : "Since your last turn:\n");
    bool felt = false, done = false;
    for (size_t i = 0; i < now->news_count; i++) {
        const news_item *item = &now->news[i];
        felt |= item->kind == NEWS_FELT;
        done |= item->kind == NEWS_DEED || item->kind == NEWS_REFLEX;
        if (!is_among_heaviest(now, i, most))
            continue;
        char line[NEWS_SIZE + TAC_NAME_SIZE];
        wording_fill(line, sizeof line, item->text, wording_name(now, item->who));
        prose_add(text, "- %s ago%s: %s%s", say_seconds(now->time - item->time).text,
                  item->kind == NEWS_REFLEX ? ", by reflex" : "", line, wording_of_ending(now, item));
        prose_add(text, item->repeats > 1 ? " (%d times)\n" : "\n", item->repeats);
    }
    if (now->news_count > most)
        prose_add(text, "- And %zu slighter things.\n", now->news_count - most);
    spool_add_text(text, felt ? "" : "- You felt nothing new.\n");
    spool_add_text(text, done ? "" : "- Your body finished no action, and had no reflex.\n");
}

/* ---- Other people ---- */

static void describe_hand(spool *text, const senses_snapshot *now, const seen_player *who, tac_side side)
{
    const seen_hand *hand = &who->hands[side];
    bool touches = false;
    for (size_t i = 0; i < now->touch_count; i++)
        touches |= (int)now->touches[i].toucher == (int)side && strcmp(now->touches[i].name, who->name.id) == 0;
    wording name;
    prose_add(text, " %s hand: ", side == TAC_LEFT ? "Left" : "Right");
    if (hand->holding[0])
        prose_add(text, "holding the %s", hand->holding);
    else if (hand->holding_character[0])
        prose_add(text, "holding %s",
                  strcmp(hand->holding_character, now->self.name.id) == 0
                      ? "you"
                      : name_of(now, hand->holding_character, &name));
    else if (touches)
        spool_add_text(text, "touching you");
    else if (hand->own_part)
        prose_add(text, "%s %s's own %s (for %s)", hand->rubbing ? "rubbing" : "resting on", who->name.called,
                  hand->own_part, say_seconds(hand->seconds).text);
    else
        spool_add_text(text, !hand->tracked ? "out of sight" : hand->raised ? "empty, raised" : "empty");
    if (hand->pointing.kind != POINTED_NOTHING)
        prose_add(text, ", pointing at %s", wording_of_pointing(now, &hand->pointing).text);
    spool_add_text(text, ".");
}

static void describe_player(spool *text, const senses_snapshot *now, const seen_player *who)
{
    prose_add(text, "- %s (%s) is ", who->name.called,
              who->name.pronouns[0] ? who->name.pronouns : "pronouns not given");
    if (!who->has_body) {
        spool_add_text(text, "with you by words alone: you can't see a body or hands, and they can't touch you.\n");
        return;
    }
    if (who->at_terminal) {
        prose_add(
            text,
            "with you, %.1f m away, and typing to you: you can't see a face or hands, and they can't touch you.\n",
            (double)wording_distance(now, who->eyes.position));
        return;
    }
    prose_add(text, "%s, %s, looking %s.", wording_of_player(who).text,
              wording_of_direction(now, who->eyes.position).text, who->looks_at_them ? "at you" : "elsewhere");
    describe_hand(text, now, who, TAC_LEFT);
    describe_hand(text, now, who, TAC_RIGHT);
    pointed_kind left = who->hands[TAC_LEFT].pointing.kind, right = who->hands[TAC_RIGHT].pointing.kind;
    if (left > POINTED_AWAY || right > POINTED_AWAY)
        spool_add_text(text, " \"This\", \"that\" and \"there\" mean what is pointed at.");
    spool_add_text(text, left || right ? "\n" : " Not pointing.\n");
}

static size_t at_most(size_t count, size_t most)
{
    return count < most ? count : most;
}

static void describe_people(spool *text, const senses_snapshot *now, size_t most)
{
    size_t players = at_most(now->player_count, most), others = at_most(now->other_count, most);
    spool_add_text(text, !players    ? "People: Nobody is here.\n"
                         : now->lies ? "People (you are lying, so directions go by your body):\n"
                                     : "People:\n");
    for (size_t i = 0; i < players; i++)
        describe_player(text, now, &now->players[i]);
    if (now->player_count + now->players_left_out > players)
        prose_add(text, "- And %zu more, further off.\n", now->player_count + now->players_left_out - players);
    spool_add_text(text, others ? "Other characters:" : "Other characters: None.");
    for (const seen_character *who = now->others; who < now->others + others; who++)
        prose_add(text, " %s%s%s%s is %s, %s.", who->name.called, who->name.pronouns[0] ? " (" : "", who->name.pronouns,
                  who->name.pronouns[0] ? ")" : "", wording_of_posture(who, "their").text,
                  wording_of_direction(now, who->centre).text);
    if (now->other_count + now->others_left_out > others)
        prose_add(text, " And %zu more.", now->other_count + now->others_left_out - others);
    spool_add_text(text, "\n");
}

/* ---- The place ---- */

/* Those of one noun are told together, where the first of them comes. Returns whether all were. */
static bool describe_things(spool *text, const senses_snapshot *now, const seen_thing *things, size_t count,
                            size_t most, size_t most_placed)
{
    size_t kinds = 0;
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0, first = i;
        uint32_t affords = 0;
        for (size_t j = count; j-- > 0;) {
            if (strcmp(things[j].name.noun, things[i].name.noun) == 0) {
                alike++;
                first = j;
                affords |= things[j].affords;
            }
        }
        if (first != i || kinds++ >= most)
            continue;
        prose_add(text, "%s %s", kinds > 1 ? ";" : "", say_count(alike, things[i].name.noun).text);
        if (kinds <= most_placed)
            prose_add(text, " (%s%s%s)", alike > 1 ? "one " : "", wording_of_direction(now, things[i].point).text,
                      (affords & TAC_AFFORDS_LIE)   ? ", to sit or lie on"
                      : (affords & TAC_AFFORDS_SIT) ? ", to sit on"
                                                    : "");
    }
    return kinds <= most;
}

static void describe_place(spool *text, const senses_snapshot *now, const detail_level *detail)
{
    if (now->has_room)
        prose_add(text, "Place: A room of %.0f square metres, with %s.", (double)now->area,
                  say_count(now->label_counts[TAC_LABEL_WALL], "wall").text);
    else
        spool_add_text(text, "Place: Open floor, with no room round it.");
    spool_add_text(text, now->surface_count ? " It has" : " There is no furniture");
    bool all = describe_things(text, now, now->surfaces, now->surface_count, detail->kinds, detail->kinds);
    spool_add_text(text, !all                                                       ? "; and more."
                         : now->surface_count && now->surface_count < SEEN_SURFACES ? ". There is no other furniture."
                                                                                    : ".");
    if (!now->surface_count || !(now->surfaces[0].affords & TAC_AFFORDS_SIT))
        spool_add_text(text, " There is only the floor to sit or lie on.");

    spool_add_text(text, now->prop_count ? "\nLoose things:" : "\nLoose things: None");
    all = describe_things(text, now, now->props, now->prop_count, detail->props, 3);
    spool_add_text(text, all && !now->props_left_out ? ".\n" : detail->props ? "; and more.\n" : " Some.\n");
}

static void describe_environment(spool *text, const senses_snapshot *now)
{
    static const char *const WEATHER[] = {"clear", "cloudy", "foggy", "raining", "snowing"};
    prose_add(text, "Environment: It is %s, and %s.", tac_daytime_name(now->daytime), WEATHER[now->weather]);
    if (now->lamps)
        prose_add(text, " Light from %s: %zu lit.", say_count(now->lamps, "lamp").text, now->lit_lamps);
    else
        spool_add_text(text, " No lamp is lit.");
    if (now->cut_windows)
        prose_add(text, " You can see outdoors through %s.", say_count(now->cut_windows, "window").text);
    spool_add_text(text, now->mirrors ? " There is a mirror." : "");
    if (now->cut_doors)
        prose_add(text, " You can go outdoors and back by %s.\n", say_count(now->cut_doors, "door").text);
    else
        spool_add_text(text, " There is no door that you can go outside by.\n");
}

char *senses_describe(const senses_snapshot *self)
{
    spool text = {0};
    for (const detail_level *detail = DETAIL_LEVELS; detail < DETAIL_LEVELS + COUNT(DETAIL_LEVELS); detail++) {
        spool_cut(&text, 0);
        describe_self(&text, self);
        describe_touches(&text, self, detail->touches);
        describe_news(&text, self, detail->news);
        describe_people(&text, self, detail->people);
        describe_place(&text, self, detail);
        describe_environment(&text, self);
        if (text.size < SENSES_MOST_BYTES)
            break;
    }
    char *words = text.failed ? NULL : malloc(SENSES_MOST_BYTES);
    if (words)
        wording_print(words, SENSES_MOST_BYTES, "%s", spool_text(&text));
    spool_free(&text);
    return words;
}
