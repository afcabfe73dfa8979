#include "mind/senses/senses_parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A mood is shown when it has moved this far, and at most this often. */
#define MOOD_STEP 0.08f
#define MOOD_SECONDS 1.0

#define REST_AGAIN_SECONDS 30.0

senses *senses_create(void)
{
    senses *self = calloc(1, sizeof *self);
    if (self)
        self->now = 1;
    return self;
}

void senses_destroy(senses *self)
{
    for (size_t i = 0; self && i < MAX_SENSERS; i++)
        free(self->sensers[i]);
    free(self);
}

senser *senses_find(const senses *self, const char *name)
{
    for (size_t i = 0; i < MAX_SENSERS && self->sensers[i]; i++)
        if (strcmp(self->sensers[i]->name, name) == 0)
            return self->sensers[i];
    return NULL;
}

senser *senses_meet(senses *self, const char *name)
{
    senser *known = senses_find(self, name), **slot = self->sensers;
    if (known)
        return known;
    for (senser **each = slot; each < self->sensers + MAX_SENSERS && *slot; each++)
        if (!*each || (*each)->last_seen < (*slot)->last_seen)
            slot = each;
    if (!*slot && !(*slot = malloc(sizeof **slot)))
        return NULL;
    **slot = (senser){.last_seen = self->now, .mood = EMOTION_AT_EASE, .shown = EMOTION_AT_EASE};
    wording_print((*slot)->name, TAC_NAME_SIZE, "%s", name);
    return *slot;
}

/* ---- Events ---- */

static void follow_own_event(senses *self, senser *whose, const tac_world *world, const tac_event *event)
{
    if (event->type == TAC_EVENT_FELT || event->type == TAC_EVENT_REFLEX)
        news_add_felt(self, whose, world, event);
    else if (event->type == TAC_EVENT_STARTLED)
        emotion_stir(&whose->mood, STIR_STARTLE, event->strength);
    else if (event->type == TAC_EVENT_TOUCH_BEGAN || event->type == TAC_EVENT_TOUCH_CHANGED)
        history_note(self, whose, (body_history){FACT_TOUCHED, TAC_REGION_BIT(event->region)});
    else if (event->type == TAC_EVENT_CHARACTER_ADDED)
        whose->shown = EMOTION_AT_EASE;
    else
        deeds_follow_event(self, whose, world, event);
}

static void follow_event(senses *self, const tac_world *world, const tac_event *event)
{
    if (event->type == TAC_EVENT_JOINED || event->type == TAC_EVENT_LEFT) {
        news_add_for_all(self, event->player_name,
                         event->type == TAC_EVENT_JOINED ? NAME_MARK " arrived" : NAME_MARK " left");
    } else if (event->type == TAC_EVENT_EDITED) {
        char text[NEWS_SIZE];
        wording_print(text, sizeof text, "The surroundings were changed: %s", event->text);
        news_add_for_all(self, "", text);
    } else if (event->character_name[0] && tac_character_find(world, event->character_name).generation) {
        senser *whose = senses_meet(self, event->character_name);
        if (whose)
            follow_own_event(self, whose, world, event);
    }
}

/* Commands that are performed add to the tick's events, so it goes on from where it had read to. */
void senses_read_events(senses *self, const tac_world *world)
{
    tac_events events = tac_world_get_events(world);
    uint64_t tick = tac_world_get_tick(world);
    if (world != self->world || tick < self->tick)
        for (size_t i = 0; i < MAX_SENSERS && self->sensers[i]; i++)
            self->sensers[i]->shown = EMOTION_AT_EASE;
    if (world != self->world || tick != self->tick || events.count < self->events_read)
        self->events_read = 0;
    self->world = world;
    self->tick = tick;
    while (self->events_read < events.count)
        follow_event(self, world, events.items[self->events_read++]);
}

/* ---- Each tick ---- */

static float find_comfort(const tac_world *world, tac_character who)
{
    float best = 0, worst = 0;
    tac_touch touch = TAC_DEF(tac_touch);
    for (size_t i = 0; tac_character_get_touch(world, who, i, &touch); i++) {
        if (touch.declined || touch.strength != TAC_STRENGTH_GENTLE)
            worst = fminf(worst, touch.declined || touch.strength == TAC_STRENGTH_VIOLENT ? -1 : -0.4f);
        else if (touch.player.generation)
            best = fmaxf(best, touch.manner == TAC_MANNER_RESTING ? 0.2f : 1);
    }
    return worst < 0 ? worst : best;
}

static exertion_level find_exertion(const tac_character_state *state)
{
    if (state->stasis)
        return EXERTION_NONE;
    if (state->mode == TAC_MODE_GETTING_UP || state->mode == TAC_MODE_FALLING || state->animation[0])
        return EXERTION_HARD;
    if (state->mode == TAC_MODE_SEATED || state->mode == TAC_MODE_LYING || state->mode == TAC_MODE_FLOOR)
        return EXERTION_RESTING;
    return state->mode == TAC_MODE_WALKING ? EXERTION_WALKING : EXERTION_NONE;
}

static void show_mood(const senses *self, senser *whose, tac_world *world)
{
    emotion_state mood = whose->mood;
    if (fmaxf(fabsf(mood.valence - whose->shown.valence), fabsf(mood.energy - whose->shown.energy)) < MOOD_STEP ||
        self->now - whose->shown_time < MOOD_SECONDS)
        return;
    whose->shown = mood;
    whose->shown_time = self->now;
    tac_world_perform(world,
                      &TAC_DEF(tac_command, .kind = TAC_COMMAND_SET_MOOD, .character = whose->name,
                               .valence = mood.valence, .energy = fmaxf(mood.energy, TAC_ZERO)),
                      NULL);
}

static void follow_character(senses *self, senser *whose, tac_world *world, float seconds)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    bool present = tac_character_get_state(world, whose->who, &state);
    emotion_pass(&whose->mood, (emotion_drive){find_exertion(&state), find_comfort(world, whose->who)}, seconds);
    whose->under_way = deeds_will_end(&state);
    if (!present) {
        whose->settle_time = 0;
        return;
    }
    whose->last_seen = self->now;
    body_history found = people_find_facts(world, whose->who, &state);
    history_note(self, whose, found);
    if (whose->settle_time > 0 && !(found.facts & (FACT_SITTING | FACT_LYING | FACT_KNEELING)))
        whose->settle_time = 0;
    else if (whose->settle_time > 0 && (state.stasis || (found.facts & FACT_HELD)))
        whose->settle_time += seconds;
    show_mood(self, whose, world);
    if (whose->took_spot && !whose->under_way)
        deeds_face_company(whose, world);
    whose->took_spot = false;

    bool free_to_rest = (found.facts & FACT_STANDING) && !(found.facts & (FACT_HELD | FACT_TOUCHED)) &&
                        !whose->under_way && !state.stasis && !state.playing && !state.animation[0];
    if (whose->mood.drained && free_to_rest && self->now >= whose->rest_time) {
        whose->rest_time = self->now + REST_AGAIN_SECONDS;
        deeds_rest(self, whose, world);
    }
}

static void follow_room(senses *self, const tac_world *world)
{
    const tac_room *room = tac_world_get_room(world);
    const char *asset = room ? tac_room_get_info(room)->asset : "none";
    if (strcmp(asset, self->room) == 0)
        return;
    if (self->room[0])
        news_add_for_all(self, "", "The place round you changed");
    wording_print(self->room, sizeof self->room, "%s", asset);
}

static void call_the_roll(senses *self, const tac_world *world)
{
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        senses_meet(self, tac_character_get_def(world, each)->name);
    for (size_t i = 0; i < MAX_SENSERS && self->sensers[i]; i++)
        self->sensers[i]->who = tac_character_find(world, self->sensers[i]->name);
}

void senses_follow(senses *self, tac_world *world)
{
    double time = tac_world_get_time(world);
    float seconds = world == self->world ? (float)fmax(time - self->world_time, 0) : 0;
    self->world_time = time;
    self->now += seconds;

    follow_room(self, world);
    senses_read_events(self, world);
    call_the_roll(self, world);
    pointing_follow(&self->arms, world);
    for (tac_player each = {0}; seconds > 0 && (each = tac_player_next(world, each)).generation;)
        for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++)
            own_touch_follow(&self->own_touches[each.index % TAC_MAX_PLAYERS][side], world, each, side, seconds);
    for (size_t i = 0; i < MAX_SENSERS && self->sensers[i]; i++)
        follow_character(self, self->sensers[i], world, seconds);
    senses_read_events(self, world);
}

/* ---- Snapshots ---- */

/* Upright, the heading comes from the line of the hips, which stays level even on all fours. */
static tac_pose find_frame(const tac_world *world, tac_character who, bool lies)
{
    tac_pose chest = {0}, hips = {0};
    tac_character_get_joint(world, who, TAC_BONE_CHEST, &chest);
    tac_character_get_joint(world, who, TAC_BONE_HIPS, &hips);
    if (lies)
        return chest;
    tac_pose rightward = gaze_level(gaze_toward(hips.position, gaze_apply(hips, (tac_vec3){1, 0, 0})));
    return (tac_pose){chest.position, gaze_turn(rightward, BEARING_LEFT).rotation};
}

bool senses_take(senses *self, const tac_world *world, const char *character, const char *addresser, uint32_t told,
                 senses_snapshot *now)
{
    tac_character who = tac_character_find(world, character);
    tac_character_state state = TAC_DEF(tac_character_state);
    senser *whose = tac_character_get_state(world, who, &state) ? senses_meet(self, character) : NULL;
    if (!whose)
        return false;
    senses_read_events(self, world);
    memset(now, 0, sizeof *now);
    now->time = self->now;
    now->self = people_see_character(world, who, &state);
    now->lies = state.mode == TAC_MODE_LYING || state.mode == TAC_MODE_DOWN;
    now->frame = find_frame(world, who, now->lies);
    now->on_seat = state.surface[0] != '\0';
    now->stasis = state.stasis;
    now->mood = whose->mood;
    now->doing = deeds_describe_doing(world, &state);
    now->present = people_find_facts(world, who, &state);
    now->declined = tac_character_get_declined_regions(world, who);
    for (tac_touch touch = TAC_DEF(tac_touch);
         now->touch_count < TAC_MAX_TOUCHES && tac_character_get_touch(world, who, now->touch_count, &touch);)
        now->touches[now->touch_count++] = touch;
    history_note(self, whose, now->present);
    news_take(self, whose, told, now);
    people_take(self, world, addresser, now);
    surroundings_take(world, now);
    return true;
}

/* ---- Emotion ---- */

void senses_hear(senses *self, const char *character, const char *words)
{
    senser *whose = senses_meet(self, character);
    if (whose)
        emotion_hear(&whose->mood, words);
}

emotion_state senses_get_emotion(const senses *self, const char *character)
{
    const senser *whose = senses_find(self, character);
    return whose ? whose->mood : EMOTION_AT_EASE;
}

void senses_set_emotion(senses *self, const char *character, float valence, float energy)
{
    senser *whose = senses_meet(self, character);
    if (whose && isfinite(valence + energy)) {
        whose->mood = (emotion_state){.valence = valence, .energy = energy};
        emotion_pass(&whose->mood, (emotion_drive){0}, 0);
    }
}
