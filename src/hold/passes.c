#include "hold/passes.h"

#include "physics/measure.h"

const field pass_fields[] = {
    FIELD(pass, a, FIELD_UINTS),
    FIELD(pass, b, FIELD_UINTS),
    {0},
};

bool passes_add(holds *all, physics_body a, physics_body b)
{
    for (size_t i = 0; i < all->passes.count; i++) {
        pass known = all->passes.items[i];
        if ((known.a == a && known.b == b) || (known.a == b && known.b == a))
            return true;
    }
    if (!array_push(&all->passes, (pass){a, b}))
        return false;
    physics_ignore_pair(all->engine, a, b, true);
    return true;
}

void passes_add_overlaps(holds *all, physics_body body, uint32_t layers)
{
    physics_hit hits[16];
    size_t count = physics_find_near_body(all->engine, body, body_pose(all->engine, body), -TOUCH_DEPTH,
                                          (physics_filter){.mask = layers}, hits, COUNT_OF(hits));
    for (size_t i = 0; i < count; i++)
        passes_add(all, body, hits[i].body);
}

static void end_pass(holds *all, size_t index)
{
    physics_ignore_pair(all->engine, all->passes.items[index].a, all->passes.items[index].b, false);
    array_remove(&all->passes, index);
}

void passes_forget_body(holds *all, physics_body body)
{
    for (size_t i = all->passes.count; i-- > 0;)
        if (all->passes.items[i].a == body || all->passes.items[i].b == body)
            end_pass(all, i);
}

/* What a body moves as one with: the body that it holds, or else itself. */
static physics_body rigid_whole(const holds *all, physics_body body)
{
    const holder *hand = holds_of_body(all, body);
    return hand && hand->state.held.body ? hand->state.held.body : body;
}

void passes_update(holds *all)
{
    for (size_t i = all->passes.count; i-- > 0;) {
        pass pair = all->passes.items[i];
        if (rigid_whole(all, pair.a) == rigid_whole(all, pair.b))
            continue;
        physics_hit overlap;
        if (!physics_find_near_body(all->engine, pair.a, body_pose(all->engine, pair.a), -TOUCH_DEPTH,
                                    (physics_filter){.only = pair.b}, &overlap, 1))
            end_pass(all, i);
    }
}
