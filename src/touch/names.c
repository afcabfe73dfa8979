/* What the kinds of touch are called. */
#include "base/array.h"
#include "tactus/touch.h"

#define NAME_IN(names, value) ((size_t)(value) < COUNT_OF(names) ? (names)[value] : NULL)

const char *tac_toucher_name(tac_toucher toucher)
{
    static const char *const names[] = {"left_hand", "right_hand", "head", "body", "prop", "character"};
    return NAME_IN(names, toucher);
}

const char *tac_manner_name(tac_manner manner)
{
    static const char *const names[] = {"resting", "stroking", "rubbing"};
    return NAME_IN(names, manner);
}

const char *tac_strength_name(tac_strength strength)
{
    static const char *const names[] = {"gentle", "rough", "violent"};
    return NAME_IN(names, strength);
}

const char *tac_body_part_name(tac_body_part part)
{
    static const char *const names[] = {"head", "trunk", "left_arm", "right_arm", "left_leg", "right_leg"};
    return NAME_IN(names, part);
}
