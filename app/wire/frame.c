#include "wire/frame.h"

#include "wire/frame_parts.h"
#include "wire/surroundings.h"

static void write_body(jtext *text, const tac_world *world, tac_body body)
{
    const tac_body_def *def = tac_body_get_def(world, body);
    tac_body_state state = TAC_DEF(tac_body_state);
    if (!def || def->mass == 0 || !tac_body_get_state(world, body, &state))
        return;
    jtext_open(jtext_key(text, def->name), '{');
    jtext_pose(jtext_key(text, "pose"), state.pose);
    jtext_vec3_as(jtext_key(text, "velocity"), state.velocity, coarse_grain(SPEED_STEPS));
    jtext_vec3_as(jtext_key(text, "spin"), state.spin, coarse_grain(SPIN_STEPS));
    if (state.has_value)
        jtext_float(jtext_key(text, "value"), state.value);
    if (state.socketed)
        jtext_bool(jtext_key(text, "socketed"), true);
    jtext_close(text, '}');
}

/* `bodies` may be NULL. */
static void write_bodies(jtext *text, const tac_world *world, roster *bodies)
{
    jtext_open(text, '{');
    if (bodies && text->tape)
        roster_write(bodies, text->tape, world, write_body);
    else
        for (tac_body body = {0}; (body = tac_body_next(world, body)).generation;)
            write_body(text, world, body);
    jtext_close(text, '}');
}

static void write_gathered(jtext *text, const jtext *events)
{
    if (!events)
        return;
    jtext_raw(text, events->data, events->size);
    text->failed |= events->failed;
}

static void write_state(jtext *text, const tac_world *world, bool joints, roster *bodies)
{
    jtext_double(jtext_key(text, "time"), tac_world_get_time(world));
    jtext_uint(jtext_key(text, "tick"), tac_world_get_tick(world));
    write_bodies(jtext_key(text, "bodies"), world, bodies);
    frame_write_players(jtext_key(text, "players"), world, joints);
    frame_write_characters(jtext_key(text, "characters"), world);
}

void frame_record_state(jtext *text, const tac_world *world, roster *bodies)
{
    jtext_open(text, '{');
    write_state(text, world, true, bodies);
    jtext_close(text, '}');
}

void frame_write_state(jtext *text, const tac_world *world)
{
    frame_record_state(text, world, NULL);
}

void frame_write(jtext *text, const tac_world *world, const frame_extras *extras)
{
    jtext_open(text, '{');
    write_state(text, world, extras->joints, NULL);
    jtext_open(jtext_key(text, "events"), '[');
    write_gathered(text, extras->before);
    tac_events events = tac_world_get_events(world);
    for (size_t i = 0; i < events.count; i++)
        frame_write_event(text, events.items[i]);
    write_gathered(text, extras->after);
    jtext_close(text, ']');
    if (extras->environment)
        surroundings_write(jtext_key(text, "environment"), world);
    jtext_close(text, '}');
}

static void write_text_if_any(jtext *text, const char *key, const char *value)
{
    if (value[0])
        jtext_string(jtext_key(text, key), value);
}

static void write_probes(jtext *text, const tac_event *event)
{
    jtext_open(jtext_key(text, "distances"), '[');
    for (size_t i = 0; i < event->count; i++)
        jtext_float(text, event->distances[i]);
    jtext_close(text, ']');
    jtext_open(jtext_key(text, "regions"), '[');
    for (size_t i = 0; i < event->count; i++)
        jtext_string(text, tac_region_name(event->regions[i]));
    jtext_close(text, ']');
}

static void write_touch(jtext *text, const tac_event *event)
{
    jtext_string(jtext_key(text, "region"), tac_region_name(event->region));
    jtext_string(jtext_key(text, "manner"), tac_manner_name(event->manner));
    jtext_string(jtext_key(text, "strength"), tac_strength_name(event->touch_strength));
    jtext_float(jtext_key(text, "force"), event->force);
    jtext_vec3(jtext_key(text, "point"), event->point);
}

void frame_write_event(jtext *text, const tac_event *event)
{
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "type"), tac_event_type_name(event->type));
    write_text_if_any(text, "player", event->player_name);
    write_text_if_any(text, "hand", event->hand == TAC_NO_SIDE ? "" : SIDES[event->hand]);
    write_text_if_any(text, "character", event->character_name);
    write_text_if_any(text, "body", event->body_name);
    write_text_if_any(text, "other", event->other_name);
    write_text_if_any(text, "reason", event->reason == TAC_REASON_NONE ? "" : tac_reason_name(event->reason));
    bool of_socket = event->type == TAC_EVENT_SOCKETED || event->type == TAC_EVENT_UNSOCKETED;
    bool tells = event->type == TAC_EVENT_FELT || event->type == TAC_EVENT_EDITED || event->type == TAC_EVENT_REFLEX;
    write_text_if_any(text, of_socket ? "socket" : tells ? "text" : "reason", event->text);
    if (event->type == TAC_EVENT_PRESSED || event->type == TAC_EVENT_CLICKED || event->type == TAC_EVENT_CANCELLED)
        jtext_pair(jtext_key(text, "cursor"), event->point.x, event->point.y);
    if (event->type == TAC_EVENT_HAPTIC) {
        jtext_float(jtext_key(text, "strength"), event->strength);
        jtext_float(jtext_key(text, "seconds"), event->seconds);
    }
    if (event->type == TAC_EVENT_SWITCHED)
        jtext_bool(jtext_key(text, "on"), event->on);
    if (event->type == TAC_EVENT_IMPACT || event->type == TAC_EVENT_THROWN)
        jtext_float(jtext_key(text, "speed"), event->speed);
    if (event->type == TAC_EVENT_IMPACT) {
        jtext_float(jtext_key(text, "impulse"), event->impulse);
        jtext_vec3(jtext_key(text, "point"), event->point);
    }
    if (event->type == TAC_EVENT_CONTACT_BEGAN) {
        jtext_float(jtext_key(text, "speed"), event->speed);
        jtext_vec3(jtext_key(text, "point"), event->point);
    }
    if (event->type == TAC_EVENT_STEPPED) {
        jtext_string(jtext_key(text, "foot"), SIDES[event->foot]);
        jtext_vec3(jtext_key(text, "point"), event->point);
    }
    if ((event->type == TAC_EVENT_GRABBED || event->type == TAC_EVENT_RELEASED) &&
        (event->character_name[0] || event->other_name[0]))
        jtext_string(jtext_key(text, "bone"), tac_bone_name(event->bone));
    if (event->type == TAC_EVENT_PROBED)
        write_probes(text, event);
    if (event->type >= TAC_EVENT_TOUCH_BEGAN && event->type <= TAC_EVENT_TOUCH_ENDED)
        write_touch(text, event);
    if (event->type == TAC_EVENT_STARTLED) {
        jtext_string(jtext_key(text, "region"), tac_region_name(event->region));
        jtext_float(jtext_key(text, "strength"), event->strength);
    }
    if (event->type == TAC_EVENT_SAID) {
        jtext_string(jtext_key(text, "speaker"), event->player_name[0] ? event->player_name : event->character_name);
        jtext_string(jtext_key(text, "text"), event->words);
    }
    write_text_if_any(text, "action", event->action);
    write_text_if_any(text, "target", event->target);
    if (event->type == TAC_EVENT_ACTION_ENDED)
        jtext_string(jtext_key(text, "outcome"), tac_outcome_name(event->outcome));
    if (event->type == TAC_EVENT_REFLEX)
        jtext_string(jtext_key(text, "name"), tac_reflex_name(event->reflex));
    if (event->type == TAC_EVENT_BRACED)
        jtext_string(jtext_key(text, "part"), tac_body_part_name(event->part));
    write_text_if_any(text, "command", event->command);
    jtext_close(text, '}');
}
