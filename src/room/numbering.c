#include "room/numbering.h"

#include "base/text.h"
#include "base/vecmath.h"

#include <string.h>

#define ROUNDING 0.001f

typedef struct standing_order {
    uint32_t rank;    /* of its label. What has none comes last */
    float girth;      /* the sum of its sizes */
    float remoteness; /* its mean distance from the other surfaces, which tells opposite walls apart */
    tac_vec3 place;
    const char *source_id;
} standing_order;

static void find_orders(const tac_room *room, standing_order *orders)
{
    for (size_t i = 0; i < room->surface_count; i++) {
        const tac_surface *piece = &room->surfaces[i].shown;
        float sum = 0;
        for (size_t k = 0; k < i; k++) {
            float distance = vec3_distance(piece->pose.position, orders[k].place);
            orders[k].remoteness += distance;
            sum += distance;
        }
        orders[i] = (standing_order){piece->label - 1u, piece->size.x + piece->size.y + piece->size.z, sum,
                                     piece->pose.position, room->surfaces[i].source_id};
    }
    for (size_t i = 0; i < room->surface_count; i++)
        orders[i].remoteness /= (float)room->surface_count;
}

static bool comes_before(const standing_order *a, const standing_order *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (fabsf(a->girth - b->girth) > ROUNDING)
        return a->girth > b->girth;
    if (fabsf(a->remoteness - b->remoteness) > ROUNDING)
        return a->remoteness < b->remoteness;
    return strcmp(a->source_id, b->source_id) < 0;
}

/* Each place gets the surface that `sources` has for it. */
static void reorder(surface *all, uint16_t *sources, size_t count)
{
    for (size_t first = 0; first < count; first++) {
        surface lifted = all[first];
        size_t place = first;
        for (size_t next; (next = sources[place]) != first; place = next) {
            all[place] = all[next];
            sources[place] = (uint16_t)place;
        }
        all[place] = lifted;
        sources[place] = (uint16_t)place;
    }
}

/* By insertion, because ties keep the file's order, and qsort would need a comparison without a tolerance. */
void numbering_apply(tac_room *room)
{
    standing_order orders[TAC_MAX_SURFACES];
    uint16_t sorted[TAC_MAX_SURFACES] = {0};
    surface *all = room->surfaces;
    find_orders(room, orders);
    for (size_t i = 0; i < room->surface_count; i++) {
        size_t place = i;
        for (; place > 0 && comes_before(&orders[i], &orders[sorted[place - 1]]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (uint16_t)i;
    }
    reorder(all, sorted, room->surface_count);

    for (size_t i = 0, number = 0; i < room->surface_count; i++) {
        number = i > 0 && all[i - 1].shown.label == all[i].shown.label ? number + 1 : 1;
        text_format(all[i].id, sizeof all[i].id, "%s-%zu", tac_label_name(all[i].shown.label), number);
    }
    room_show(room);
}
