/* What has happened to a character and hasn't been told, and when each fact was last true of them. */
#include "mind/senses/senses_parts.h"

#include <math.h>
#include <string.h>

/* Each weight is sure of this many places, so that neither a fidgeting hand nor many falls shut out the other. */
#define KEPT_OF_EACH (MAX_NEWS / WEIGHT_COUNT)

#define LATELY_SECONDS 2.0
#define RECENT_SECONDS 60.0

static void remove_item(senser *whose, size_t index)
{
    memmove(&whose->news[index], &whose->news[index + 1], (--whose->news_count - index) * sizeof *whose->news);
}

static size_t find_least_missed(const senser *whose)
{
    for (int weight = 0; weight < WEIGHT_COUNT; weight++) {
        size_t count = 0, oldest = 0;
        for (size_t i = whose->news_count; i-- > 0;) {
            if (whose->news[i].weight == weight) {
                oldest = i;
                count++;
            }
        }
        if (count > KEPT_OF_EACH)
            return oldest;
    }
    return 0;
}

void news_add(senses *self, senser *whose, const news_item *item)
{
    int repeats = 1;
    /* What a snapshot has may have been told, so it isn't counted again. */
    for (size_t i = whose->news_count; i-- > 0 && whose->news[i].serial > whose->taken;) {
        if (strcmp(whose->news[i].text, item->text) == 0 && strcmp(whose->news[i].who, item->who) == 0) {
            repeats += whose->news[i].repeats;
            remove_item(whose, i);
            break;
        }
    }
    if (whose->news_count == MAX_NEWS)
        remove_item(whose, find_least_missed(whose));
    news_item *added = &whose->news[whose->news_count++];
    *added = *item;
    added->serial = ++self->serial;
    added->time = self->now;
    added->repeats = repeats;
    history_note(self, whose, (body_history){.facts = item->facts});
}

void news_add_for_all(senses *self, const char *who, const char *text)
{
    news_item item = {.kind = NEWS_SEEN, .weight = WEIGHT_PASSING};
    wording_print(item.who, sizeof item.who, "%s", who);
    wording_print(item.text, sizeof item.text, "%s", text);
    for (size_t i = 0; i < MAX_SENSERS && self->sensers[i]; i++)
        if (self->sensers[i]->who.generation)
            news_add(self, self->sensers[i], &item);
}

/* ---- The library's sentences ---- */

/* A felt sentence starts with the toucher. The longest name that fits wins, so "Ada Two" isn't taken for "Ada". */
static void try_name(news_item *item, const char *text, const char *id)
{
    char name[TAC_NAME_SIZE];
    wording_copy(name, sizeof name, id);
    size_t length = strlen(name);
    if (item->kind != NEWS_FELT || length <= strlen(item->who) || strncmp(text, name, length) != 0 ||
        text[length] != ' ')
        return;
    wording_print(item->who, sizeof item->who, "%s", id);
    wording_print(item->text, sizeof item->text, NAME_MARK "%s", text + length);
}

static void weigh(senser *whose, news_item *item)
{
    static const struct {
        const char *words;
        uint32_t facts;
        news_weight weight;
        int stir;
    } SIGNS[] = {
        {" fell", FACT_FELL, WEIGHT_GRAVE, STIR_FALL},
        {" knocked you", FACT_PUSHED, WEIGHT_GRAVE, -1},
        {" carr", FACT_CARRIED | FACT_HELD, WEIGHT_GRAVE, -1},
        {" to your knees", FACT_PUSHED, WEIGHT_GRAVE, STIR_PUSH},
        {" pushed", FACT_PUSHED, WEIGHT_NOTABLE, STIR_PUSH},
        {" struck", FACT_STRUCK, WEIGHT_NOTABLE, STIR_BLOW},
        {" hugg", FACT_HUGGED, WEIGHT_NOTABLE, STIR_HUG},
        {" by your", FACT_HELD, WEIGHT_NOTABLE, -1},
        {" by the", FACT_HELD, WEIGHT_NOTABLE, -1},
        {" violently", 0, WEIGHT_NOTABLE, -1},
        {" don't want", 0, WEIGHT_NOTABLE, -1},
        {" startled", 0, WEIGHT_STROKE, -1},
        {" stroking", FACT_STROKED, WEIGHT_STROKE, -1},
        {" rubbing", FACT_STROKED, WEIGHT_STROKE, -1},
    };
    item->weight = WEIGHT_TOUCH;
    for (size_t i = 0; i < COUNT(SIGNS); i++) {
        if (!strstr(item->text, SIGNS[i].words))
            continue;
        item->facts |= SIGNS[i].facts;
        item->weight = (int)SIGNS[i].weight > item->weight ? (int)SIGNS[i].weight : item->weight;
        if (SIGNS[i].stir >= 0)
            emotion_stir(&whose->mood, (emotion_stir_kind)SIGNS[i].stir, 1);
    }
}

void news_add_felt(senses *self, senser *whose, const tac_world *world, const tac_event *event)
{
    news_item item = {.kind = event->type == TAC_EVENT_FELT ? NEWS_FELT : NEWS_REFLEX, .weight = WEIGHT_PASSING};
    wording_copy(item.text, sizeof item.text, event->text);
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;)
        try_name(&item, event->text, tac_player_get_def(world, each)->name);
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        try_name(&item, event->text, tac_character_get_def(world, each)->name);
    if (item.kind == NEWS_FELT)
        weigh(whose, &item);
    else if (event->reflex == TAC_REFLEX_MIRROR)
        item.facts = FACT_HAND_RAISED;
    news_add(self, whose, &item);
}

/* ---- Reading ---- */

void history_note(const senses *self, senser *whose, body_history found)
{
    for (size_t i = 0; i < FACT_BITS && found.facts >> i; i++)
        if (found.facts >> i & 1)
            whose->fact_times[i] = self->now;
    for (size_t i = 0; i < REGION_BITS && found.touched >> i; i++)
        if (found.touched >> i & 1)
            whose->region_times[i] = self->now;
}

static body_history history_since(const senser *whose, double time)
{
    body_history found = {0};
    for (size_t i = 0; i < FACT_BITS; i++)
        found.facts |= (uint32_t)(whose->fact_times[i] > time) << i;
    for (size_t i = 0; i < REGION_BITS; i++)
        found.touched |= (tac_region_set)(whose->region_times[i] > time) << i;
    return found;
}

void news_take(senses *self, senser *whose, uint32_t told, senses_snapshot *now)
{
    while (whose->news_count > 0 && whose->news[0].serial <= told)
        remove_item(whose, 0);
    if (told >= whose->taken)
        whose->told_time = whose->taken_time;
    /* Each snapshot has a serial of its own, so `told` says whether the last one was answered. */
    now->serial = whose->taken = ++self->serial;
    whose->taken_time = self->now;
    now->news_count = whose->news_count;
    memcpy(now->news, whose->news, whose->news_count * sizeof *whose->news);
    double turn_began = fmin(whose->told_time, whose->news_count > 0 ? whose->news[0].time - 1 : self->now);
    now->lately = history_since(whose, fmax(fmin(turn_began, self->now - LATELY_SECONDS), 0));
    now->recently = history_since(whose, fmax(fmin(turn_began, self->now - RECENT_SECONDS), 0));
    now->ever = history_since(whose, 0);
}

bool senses_have_news(const senses *self, const char *character, uint32_t told)
{
    const senser *whose = senses_find(self, character);
    for (size_t i = 0; whose && i < whose->news_count; i++)
        if (whose->news[i].serial > told && whose->news[i].kind == NEWS_FELT && whose->news[i].weight >= WEIGHT_NOTABLE)
            return true;
    return false;
}
