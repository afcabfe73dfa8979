/* What touches a character, and what they brace for. */
#include "wire/frame_parts.h"

static void write_toucher(jtext *text, const tac_touch *touch)
{
    bool is_prop = touch->toucher == TAC_TOUCHER_PROP;
    jtext_string(jtext_key(text, touch->player.generation ? "player" : is_prop ? "body" : "other"), touch->name);
    if (touch->toucher == TAC_TOUCHER_HEAD)
        jtext_string(jtext_key(text, "hand"), SIDES[TAC_HEAD]);
    if (touch->toucher != TAC_TOUCHER_LEFT_HAND && touch->toucher != TAC_TOUCHER_RIGHT_HAND)
        return;
    jtext_string(jtext_key(text, "hand"), SIDES[touch->toucher == TAC_TOUCHER_LEFT_HAND ? TAC_LEFT : TAC_RIGHT]);
    jtext_float(jtext_key(text, "palm"), touch->palm);
    jtext_open(jtext_key(text, "fingertips"), '[');
    for (size_t i = 0; i < sizeof touch->fingertips / sizeof *touch->fingertips; i++)
        jtext_float(text, touch->fingertips[i]);
    jtext_close(text, ']');
}

static void write_touch(jtext *text, const tac_touch *touch)
{
    jtext_open(text, '{');
    write_toucher(text, touch);
    jtext_string(jtext_key(text, "region"), tac_region_name(touch->region));
    jtext_string(jtext_key(text, "manner"), tac_manner_name(touch->manner));
    jtext_string(jtext_key(text, "strength"), tac_strength_name(touch->strength));
    jtext_float(jtext_key(text, "force"), touch->force);
    jtext_float(jtext_key(text, "seconds"), touch->seconds);
    jtext_vec3(jtext_key(text, "centre"), touch->centre);
    jtext_vec3(jtext_key(text, "normal"), touch->normal);
    jtext_float(jtext_key(text, "radius"), touch->radius);
    if (touch->gripping)
        jtext_bool(jtext_key(text, "gripping"), true);
    if (touch->declined)
        jtext_bool(jtext_key(text, "declined"), true);
    jtext_close(text, '}');
}

void frame_write_touches(jtext *text, const tac_world *world, tac_character character)
{
    tac_touch touch = TAC_DEF(tac_touch);
    jtext_open(jtext_key(text, "touches"), '[');
    for (size_t i = 0; tac_character_get_touch(world, character, i, &touch); i++)
        write_touch(text, &touch);
    jtext_close(text, ']');

    jtext_open(jtext_key(text, "bracing"), '{');
    for (tac_body_part part = 0; tac_body_part_name(part); part++) {
        float bracing = tac_character_get_bracing(world, character, part);
        if (bracing > 0)
            jtext_float(jtext_key(text, tac_body_part_name(part)), bracing);
    }
    jtext_close(text, '}');
}
