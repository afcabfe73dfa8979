/* Help, status and performance. Whatever they say is read from its owner as they say it. */
#include "voice/help.h"
#include "voice/listener_parts.h"
#include "voice/manual.h"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void say_switches(exchange *talk)
{
    for (switch_id id = 0; id < SWITCH_COUNT; id++)
        exchange_say(talk, "%s%s %s", id ? ", " : "\n", switch_title(id), switch_is_on(talk, id, NULL) ? "on" : "off");
    exchange_say(talk, ".");
}

static void say_outdoors(exchange *talk)
{
    const tac_environment *now = tac_world_get_environment(talk->ears->world);
    exchange_say(talk, "\nThe time is %s, and the weather is %s.", tac_daytime_name(now->daytime),
                 tac_weather_name(now->weather));
}

void answer_help(exchange *talk, topic about)
{
    if (about == TOPIC_ALL) {
        exchange_say(talk, "%sFor more on any of these, ask as in \"help with lamps\".",
                     talk->typed ? "" : "Begin with \"Computer\". ");
        for (topic each = TOPIC_ALL + 1; each < TOPIC_COUNT; each++)
            exchange_say(talk, "\n%s: %s", help_get_page(each)->title, help_get_page(each)->brief);
    } else {
        const help_page *page = help_get_page(about);
        exchange_say(talk, "%s: %s.\n%s", page->title, page->brief, page->more);
    }
    if (about == TOPIC_ALL || about == TOPIC_SWITCHES)
        say_switches(talk);
    if (about == TOPIC_OUTDOORS)
        say_outdoors(talk);
}

void answer_question(exchange *talk, topic about)
{
    char answer[MANUAL_ANSWER_SIZE];
    if (manual_answer(talk->words, about, answer))
        exchange_say(talk, "%s", answer);
    else if (about == TOPIC_ALL)
        exchange_say(talk, "My manual has nothing on that. \"Help\" lists the commands.");
    else
        answer_help(talk, about);
}

void answer_unknown(exchange *talk, topic about)
{
    talk->failed = true;
    if (about == TOPIC_ALL)
        exchange_say(talk, "I didn't understand that. \"Help\" lists the commands.");
    else
        exchange_say(talk, "I didn't understand that. Try %s.", help_get_page(about)->brief);
}

/* ---- Status ---- */

static void say_place(exchange *talk)
{
    const tac_world *world = talk->ears->world;
    const tac_room *room = tac_world_get_room(world);
    if (room) {
        const tac_room_info *info = tac_room_get_info(room);
        exchange_say(talk, "A scanned room of %.0f square metres, with %zu surface%s.", (double)info->area,
                     info->surface_count, plural(info->surface_count));
    } else {
        exchange_say(talk, "No scanned room.");
    }
    size_t players = 0, props = 0;
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;)
        players++;
    for (tac_body each = {0}; (each = tac_body_next(world, each)).generation;)
        props += tac_body_get_def(world, each)->mass > 0;
    exchange_say(talk, "%zu player%s and %zu prop%s.", players, plural(players), props, plural(props));
}

static void say_edits(exchange *talk)
{
    const tac_environment *now = tac_world_get_environment(talk->ears->world);
    size_t added[TAC_TARGET_EVERYTHING] = {0}, hidden = 0, painted = 0;
    for (size_t i = 0; i < now->fixture_count; i++)
        added[now->fixtures[i]->kind]++;
    for (size_t i = 0; i < now->finish_count; i++) {
        hidden += now->finishes[i]->visibility == TAC_VISIBILITY_HIDDEN;
        painted += now->finishes[i]->color[0] != '\0';
    }
    const char *before = "Added: ";
    for (tac_target kind = TAC_TARGET_WINDOW; kind <= TAC_TARGET_MIRROR; kind++) {
        if (added[kind] > 0)
            exchange_say(talk, "%s%zu %s%s", before, added[kind], tac_target_name(kind), plural(added[kind]));
        before = added[kind] > 0 ? ", " : before;
    }
    if (now->fixture_count > 0)
        exchange_say(talk, ".");
    if (hidden + painted > 0)
        exchange_say(talk, "Surfaces: %zu hidden, %zu painted.", hidden, painted);
}

static void say_in_words(exchange *talk, const char *name)
{
    for (; *name; name++)
        exchange_say(talk, "%c", *name == '_' ? ' ' : *name);
}

static void say_character(exchange *talk, tac_character who)
{
    const tac_world *world = talk->ears->world;
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, who, &state);
    exchange_say(talk, "\n%s is ", listener_call(talk->ears, tac_character_get_def(world, who)->name));
    if (state.mode == TAC_MODE_FLOOR && state.posture == TAC_RUNG_STANDING) {
        exchange_say(talk, "getting down");
    } else if (state.mode == TAC_MODE_FLOOR) {
        exchange_say(talk, "on the floor (");
        say_in_words(talk, tac_rung_name(state.posture));
        exchange_say(talk, ")");
    } else {
        say_in_words(talk, tac_mode_name(state.mode));
    }
    tac_footing under = TAC_DEF(tac_footing);
    bool rests = state.mode == TAC_MODE_SEATED || state.mode == TAC_MODE_LYING || state.mode == TAC_MODE_DOWN;
    if (rests && tac_character_find_support(world, who, &under) && under.surface &&
        under.surface->label != TAC_LABEL_FLOOR)
        exchange_say(talk, " on %s", under.surface->id);
    if (gaze_is_tracked(talk->eyes))
        exchange_say(talk, ", %.1f m from you", (double)gaze_distance(talk->eyes, state.eyes.position));
    exchange_say(talk, state.stasis ? ", in stasis." : ".");
}

void answer_status(exchange *talk)
{
    const listener *self = talk->ears;
    say_place(talk);
    say_outdoors(talk);
    say_edits(talk);
    for (tac_character each = {0}; (each = tac_character_next(self->world, each)).generation;)
        say_character(talk, each);
    for (size_t i = 0; i < self->absent_count; i++)
        exchange_say(talk, "\n%s is dismissed.", listener_call(self, self->absent[i].def->name));
    say_switches(talk);
}

/* ---- Performance ---- */

static void say_frames(exchange *talk)
{
    const display_meter *meter = &talk->who->meter;
    if (!talk->who->has_page || meter->frame_rate <= 0)
        exchange_say(talk, "No frames are being drawn for you.");
    else
        exchange_say(talk, "%.*f frames a second; the worst took %.1f ms. %.0f draw calls, %.0f triangles.",
                     meter->frame_rate < 10, meter->frame_rate, 1000 * meter->worst_frame, meter->draw_calls,
                     meter->triangles);
}

void answer_performance(exchange *talk)
{
    const tac_timing *timing = &talk->ears->timing;
    bool timed = talk->ears->def.clock != NULL;
    say_frames(talk);
    if (timing->ticks == 0) {
        exchange_say(talk, "\nNo tick has run yet.");
        return;
    }
    double ticks = (double)timing->ticks, seconds = 0;
    for (uint32_t i = 0; i < timing->stage_count; i++)
        seconds += timing->stages[i].seconds;
    uint32_t rate = tac_world_get_def(talk->ears->world)->tick_rate;
    if (timed)
        exchange_say(talk, "\nA tick takes %.2f ms of its %.1f; the worst of the last %.0f took %.2f ms.",
                     1000 * seconds / ticks, 1000.0 / rate, ticks, 1000 * timing->worst);
    else
        exchange_say(talk, "\n%u ticks a second. They aren't timed, so that a run always gives the same trace.", rate);
    for (uint32_t i = 0; i < timing->stage_count; i++) {
        const tac_stage *stage = &timing->stages[i];
        exchange_say(talk, "\n%s: ", stage->name);
        if (timed)
            exchange_say(talk, "%.3f ms for ", 1000 * stage->seconds / ticks);
        exchange_say(talk, "%.1f %s", (double)stage->count / ticks, stage->counted);
    }
}
