#include "room/enclaves.h"

#include "base/vecmath.h"

#define SQUEEZE 1e-3f /* a gap may be this much too narrow, as for a route */

enum {
    MOST_PAIRS = 200000, /* of footprints whose boxes are near */
};

/* A footprint, as a node of the graph of fences. */
typedef struct fenced {
    uint32_t leader;       /* leads toward the one that stands for all that it is fenced to */
    uint32_t branch_count; /* its fences that close no loop, */
    uint32_t branches;     /* and the XOR of their indices */
    uint64_t labels;       /* the XOR of those of its fences so far */
} fenced;

/* ---- Gaps ---- */

static bool find_near_corner(const footprint *from, const footprint *to, float width, tac_vec3 *corner,
                             tac_vec3 *across)
{
    for (size_t i = 0; i < from->count; i++) {
        tac_vec3 away;
        *corner = from->corners[i];
        if (!footprint_is_near(to, *corner, *corner, width + from->radius))
            continue;
        float distance = footprint_distance(to, *corner, &away);
        *across = vec3_mad(*corner, away, -fmaxf(distance + to->radius, 0));
        if (distance - from->radius < width)
            return true;
    }
    return false;
}

static bool find_crossing(const footprint *a, const footprint *b, tac_vec3 *point)
{
    for (size_t i = 0; i < a->count * b->count; i++) {
        tac_vec3 from = a->corners[i % a->count], to = a->corners[(i + 1) % a->count];
        tac_vec3 start = b->corners[i / a->count], end = b->corners[(i / a->count + 1) % b->count];
        float before = leftness(start, end, from), after = leftness(start, end, to);
        if (before * after < 0 && leftness(from, to, start) * leftness(from, to, end) < 0) {
            *point = vec3_lerp(from, to, before / (before - after));
            return true;
        }
    }
    return false;
}

/* Gives a point of each, if they are nearer than `width`. */
static bool find_gap(const footprint *a, const footprint *b, float width, tac_vec3 ends[2])
{
    if (find_near_corner(a, b, width, &ends[0], &ends[1]) || find_near_corner(b, a, width, &ends[1], &ends[0]))
        return true;
    bool cross = find_crossing(a, b, &ends[0]);
    ends[1] = ends[0];
    return cross;
}

static bool put_up_fences(enclaves *self, const chart *map, float width)
{
    size_t pairs = 0;
    for (uint32_t i = 0; i < map->plan->count && pairs <= MOST_PAIRS; i++) {
        const footprint *print = chart_print(map, i);
        if (!print)
            continue;
        FOR_EACH_NEAR(k, &map->plan->nearby, i, box_along(print->low, print->high, width)) {
            const footprint *other = chart_print(map, k);
            if (!other || !footprint_is_near(other, print->low, print->high, width) || ++pairs > MOST_PAIRS)
                continue;
            fence made = {.posts = {[0] = print->corners[0], [3] = other->corners[0]}, .prints = {i, (uint32_t)k}};
            if (find_gap(print, other, width, &made.posts[1]) && !array_push(&self->fences, made))
                return false;
        }
    }
    if (pairs > MOST_PAIRS)
        array_free(&self->fences);
    return true;
}

/* ---- Labels ---- */

static uint32_t leader_of(fenced *nodes, uint32_t node)
{
    for (; nodes[node].leader != node; node = nodes[node].leader)
        nodes[node].leader = nodes[nodes[node].leader].leader;
    return node;
}

/* SplitMix64's. */
static uint64_t scramble(uint64_t number)
{
    number = (number + 1) * UINT64_C(0x9e3779b97f4a7c15);
    number = (number ^ number >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    number = (number ^ number >> 27) * UINT64_C(0x94d049bb133111eb);
    return number ^ number >> 31;
}

/* A fence that closes a loop gets a random label. The others make trees. */
static void label_loops(enclaves *self, fenced *nodes)
{
    for (uint32_t i = 0; i < self->fences.count; i++) {
        fence *each = &self->fences.items[i];
        uint32_t first = leader_of(nodes, each->prints[0]), second = leader_of(nodes, each->prints[1]);
        nodes[first].leader = second;
        each->label = first == second ? scramble(i) : 0;
        for (int end = 0; end < 2; end++) {
            fenced *node = &nodes[each->prints[end]];
            node->labels ^= each->label;
            node->branch_count += first != second;
            node->branches ^= first != second ? i : 0;
        }
    }
}

/* From a tree's leaf inward, each branch takes the label that cancels the others there. */
static void label_branches(enclaves *self, fenced *nodes, uint32_t leaf)
{
    while (nodes[leaf].branch_count == 1) {
        fence *branch = &self->fences.items[nodes[leaf].branches];
        uint32_t next = branch->prints[0] ^ branch->prints[1] ^ leaf;
        branch->label = nodes[leaf].labels;
        nodes[next].labels ^= branch->label;
        nodes[next].branches ^= nodes[leaf].branches;
        nodes[next].branch_count--;
        nodes[leaf].branch_count = 0;
        leaf = next;
    }
}

static level_box box_of_fence(const void *fences, size_t index)
{
    const tac_vec3 *posts = ((const fence *)fences)[index].posts;
    return box_union(box_along(posts[0], posts[1], 0), box_along(posts[2], posts[3], 0));
}

bool enclaves_find(enclaves *self, const chart *map, float radius)
{
    size_t count = map->plan->count;
    fenced *nodes = put_up_fences(self, map, 2 * radius - SQUEEZE) ? calloc(count + 1, sizeof *nodes) : NULL;
    if (!nodes)
        return false;
    for (uint32_t i = 0; i < count; i++)
        nodes[i].leader = i;
    label_loops(self, nodes);
    for (uint32_t i = 0; i < count; i++)
        label_branches(self, nodes, i);
    free(nodes);
    return box_index_build(&self->nearby, self->fences.items, self->fences.count, box_of_fence);
}

void enclaves_free(enclaves *self)
{
    array_free(&self->fences);
    box_index_free(&self->nearby);
}

uint64_t enclave_at(const enclaves *self, tac_vec3 place)
{
    uint64_t crossed = 0;
    FOR_EACH_NEAR(i, &self->nearby, self->fences.count, box_of_ray(place)) {
        const fence *each = &self->fences.items[i];
        for (size_t k = 1; k < COUNT_OF(each->posts); k++)
            crossed ^= ray_crosses(place, each->posts[k - 1], each->posts[k]) ? each->label : 0;
    }
    return crossed;
}
