#include "props/passes.h"

#include "physics/measure.h"
#include "props/layers.h"

const field pass_fields[] = {
    FIELD(pass, a, FIELD_UINTS),
    FIELD(pass, b, FIELD_UINTS),
    FIELD(pass, seconds, FIELD_FLOATS),
    {0},
};

bool passes_add(passes *open, pass pair)
{
    for (size_t i = 0; i < open->all.count; i++) {
        pass *known = &open->all.items[i];
        if ((known->a == pair.a && known->b == pair.b) || (known->a == pair.b && known->b == pair.a)) {
            known->seconds = fmaxf(known->seconds, pair.seconds);
            return true;
        }
    }
    if (!array_push(&open->all, pair))
        return false;
    physics_ignore_pair(open->engine, pair.a, pair.b, true);
    return true;
}

void passes_add_overlaps(passes *open, physics_body body, uint32_t layers)
{
    physics_hit hits[16];
    size_t count = physics_find_near_body(open->engine, body, body_pose(open->engine, body), -TOUCH_DEPTH,
                                          (physics_filter){.mask = layers}, hits, COUNT_OF(hits));
    for (size_t i = 0; i < count; i++)
        if (physics_body_get_tag(open->engine, hits[i].body) != tag_make(TAG_FLOOR, 0))
            passes_add(open, (pass){body, hits[i].body, 0});
}

void passes_add_arrival(passes *open, physics_body body)
{
    passes_add_overlaps(open, body, LAYERS_SCENERY);
}

static void end_pass(passes *open, size_t index)
{
    physics_ignore_pair(open->engine, open->all.items[index].a, open->all.items[index].b, false);
    array_remove(&open->all, index);
}

void passes_forget_body(passes *open, physics_body body)
{
    for (size_t i = open->all.count; i-- > 0;)
        if (open->all.items[i].a == body || open->all.items[i].b == body)
            end_pass(open, i);
}

void passes_update(passes *open, float dt)
{
    for (size_t i = open->all.count; i-- > 0;) {
        pass *pair = &open->all.items[i];
        pair->seconds = fmaxf(pair->seconds - dt, 0);
        physics_hit overlap;
        if (pair->seconds == 0 && !physics_find_near_body(open->engine, pair->a, body_pose(open->engine, pair->a),
                                                          -TOUCH_DEPTH, (physics_filter){.only = pair->b}, &overlap, 1))
            end_pass(open, i);
    }
}
