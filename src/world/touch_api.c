/* The public calls on what characters feel. */
#include "base/sized.h"
#include "base/text.h"
#include "world/world.h"

bool tac_character_get_touch(const tac_world *world, tac_character id, size_t index, tac_touch *found)
{
    const character *self = cast_get(&world->sim->troupe, id);
    for (size_t i = 0; self && i < TAC_MAX_TOUCHES; i++) {
        const skin_touch *next = &self->state.sense.touches[i];
        if (touch_is_live(next) && index-- == 0) {
            tac_touch whole = touch_describe(next, self->state.joints);
            return sized_write(found, &whole, sizeof whole);
        }
    }
    return false;
}

bool tac_character_get_felt(const tac_world *world, tac_character id, size_t index, tac_felt *felt)
{
    const character *self = cast_get(&world->sim->troupe, id);
    if (!self || index >= felt_count(&self->state.sense.felt))
        return false;
    const sentence *told = &self->state.sense.felt.items[index];
    tac_felt whole = {.serial = told->serial, .age = (float)told->age};
    text_copy(whole.text, sizeof whole.text, told->text);
    return sized_write(felt, &whole, sizeof whole);
}

float tac_character_get_region_force(const tac_world *world, tac_character id, tac_region region)
{
    const character *self = cast_get(&world->sim->troupe, id);
    return self && tac_region_name(region) ? self->state.sense.forces[region] : 0;
}

float tac_character_get_bracing(const tac_world *world, tac_character id, tac_body_part part)
{
    const character *self = cast_get(&world->sim->troupe, id);
    return self && tac_body_part_name(part) ? self->state.sense.ahead.bracing[part] : 0;
}

tac_region_set tac_character_get_declined_regions(const tac_world *world, tac_character id)
{
    const character *self = cast_get(&world->sim->troupe, id);
    return self ? character_declined_regions(self) : 0;
}
