#include "mind/director/vocabulary.h"
#include "mind/senses/senses_parts.h"
#include "voice/gaze.h"
#include "voice/planning.h"

#include <string.h>

#define SETTLE_SECONDS 2.5
#define COMPANY_METRES 1.5f
#define FACING 0.82f /* the cosine of 35 degrees */

/* How an `act` is told. Its target follows `link`; without one, `bare` does. */
typedef struct deed_words {
    const char *action;
    const char *to_do, *doing, *done; /* with no `done`, the posture that they end in is told */
    const char *link, *bare;
    uint32_t facts;
} deed_words;

#define ANY_POSTURE (FACT_STANDING | FACT_SITTING | FACT_LYING)
#define BODILY (ANY_POSTURE | FACT_KNEELING)
#define ON_FOOT (FACT_STANDING | FACT_WALKING)

static const deed_words DEEDS[] = {
    {"sit_on", "sit down", "on your way to sit down", NULL, " on ", "", FACT_SITTING},
    {"lie_on", "lie down", "on your way to lie down", NULL, " on ", "", FACT_LYING},
    {"join", "join", "on your way to join", NULL, " ", " someone", ANY_POSTURE},
    {"walk_to", "walk", "walking", "walked", " over to ", " to another spot", ON_FOOT},
    {"follow", "follow", "following", "followed", " ", " someone", ON_FOOT},
    {"turn_to", "turn", "turning", "turned", " to face ", " round", 0},
    {"go_outside", "go outside", "going outside", "went outside", NULL, "", ON_FOOT | FACT_OUTSIDE},
    {"come_in", "come in", "coming in", "came back in", NULL, "", ON_FOOT},
    {"get_up", "stand up", "standing up", "stood up", NULL, "", FACT_STANDING},
    {"half_kneel", "kneel", "getting down on one knee", NULL, NULL, "", FACT_KNEELING},
    {"kneel", "kneel", "getting down to kneel", NULL, NULL, "", FACT_KNEELING},
    {"hands_and_knees", "get on all fours", "getting down on all fours", NULL, NULL, "", FACT_KNEELING},
    {"sit_on_heels", "sit on the heels", "getting down on to your heels", NULL, NULL, "", FACT_KNEELING | FACT_SITTING},
    {"lean_on_arms", "lean back", "leaning back on to your arms", NULL, NULL, "", FACT_SITTING},
    {"lean_on_elbows", "lean back", "leaning back on to your elbows", NULL, NULL, "", FACT_SITTING | FACT_LYING},
    {"lie_prone", "lie face down", "getting down to lie face down", NULL, NULL, "", FACT_LYING},
    {"lie_down", "lie down", "getting down to lie on the floor", NULL, NULL, "", FACT_LYING},
    {"sit_on_floor", "sit down", "getting down to sit on the floor", NULL, NULL, "", FACT_SITTING},
    {"raise_hand", "raise a hand", "raising a hand", "raised a hand", NULL, "", FACT_HAND_RAISED},
    {"wave", "wave", "waving", "waved", NULL, "", FACT_WAVED},
    {"nod", "nod", "nodding", "nodded", NULL, "", 0},
    {"shake_head", "shake the head", "shaking your head", "gave a shake of the head", NULL, "", 0},
    {"draw_up_knee", "draw up a knee", "drawing up a knee", "drew up a knee", NULL, "", FACT_KNEE_UP},
    {"rest_arm", "rest an arm", "resting an arm", "rested an arm", NULL, "", FACT_ARM_RESTED},
    {"point_to", "point", "pointing", "pointed", " to ", "", FACT_POINTING},
    {"animate", "perform", "performing", "performed", " ", " an animation", 0},
    {"strike_pose", "strike a pose", "striking a pose", "struck a pose", NULL, "", 0},
    {"rest", "stop", "stopping", "stopped, and relaxed", NULL, "", 0},
    {"place", "move", "being moved", "got put in another spot", NULL, "", 0},
};

static const deed_words *find_words(const char *action)
{
    for (size_t i = 0; i < COUNT(DEEDS); i++)
        if (strcmp(DEEDS[i].action, action) == 0)
            return &DEEDS[i];
    return NULL;
}

/* What follows the verb. A player's name goes into `who`. */
static wording say_target(const tac_world *world, const deed_words *words, const char *target, char who[TAC_NAME_SIZE])
{
    wording said;
    if (!words->link || !target[0]) {
        wording_print(said.text, sizeof said.text, "%s", words->bare);
    } else if (tac_player_find(world, target).generation || strcmp(words->action, "follow") == 0) {
        wording_print(who, TAC_NAME_SIZE, "%s", target);
        wording_print(said.text, sizeof said.text, "%s" NAME_MARK, words->link);
    } else {
        wording_print(said.text, sizeof said.text, "%sthe %s%s", words->link, wording_of_target(world, target).noun,
                      strcmp(words->action, "animate") == 0 ? " animation" : "");
    }
    return said;
}

bool deeds_will_end(const tac_character_state *state)
{
    return state->action[0] && strcmp(state->action, "follow") != 0;
}

seen_doing deeds_describe_doing(const tac_world *world, const tac_character_state *state)
{
    seen_doing doing = {0};
    const char *action = state->action, *target = state->target;
    for (tac_gesture each = TAC_GESTURE_WAVE; !action[0] && each <= TAC_GESTURE_SHAKE_HEAD; each++)
        action = (state->gestures & TAC_GESTURE_BIT(each)) ? tac_gesture_name(each) : "";
    if (!action[0] && state->animation[0]) {
        action = "animate";
        target = state->animation;
    }
    const deed_words *words = find_words(action);
    if (!words)
        return doing;
    wording_print(doing.action, sizeof doing.action, "%s", action);
    wording_print(doing.target, sizeof doing.target, "%s", target);
    wording_print(doing.text, sizeof doing.text, "%s%s", words->doing,
                  say_target(world, words, target, doing.who).text);
    doing.facts = words->facts;
    return doing;
}

/* ---- Outcomes ---- */

static void tell(senses *self, senser *whose, const deed_line *line, uint32_t facts, const char *why)
{
    /* The library calls them by their name in the world, which their persona may not share. */
    char reason[NEWS_SIZE], plain[NEWS_SIZE];
    size_t length = strlen(whose->name);
    bool named = strncmp(why, whose->name, length) == 0 && why[length] == ' ';
    wording_copy(plain, sizeof plain, named ? why + length : why);
    wording_print(reason, sizeof reason, "%s%s", named ? "the body" : "", plain);
    if (self->line_count == MAX_DEED_LINES)
        deeds_take_line(self, &(deed_line){0});
    deed_line *kept = &self->lines[self->line_count++];
    *kept = *line;
    memcpy(kept->character, whose->name, sizeof kept->character);
    wording_print(kept->text, sizeof kept->text, reason[0] ? "%s (%s)" : "%s", line->text, reason);

    news_item item = {.kind = NEWS_DEED, .weight = WEIGHT_DEED, .facts = facts};
    memcpy(item.who, line->who, sizeof item.who);
    wording_print(item.text, sizeof item.text, "You %s", kept->text);
    news_add(self, whose, &item);
}

/* By how they really are, which may be less than was asked. Empty if they are on their feet. */
static wording say_posture_taken(const tac_world *world, const tac_character_state *state)
{
    static const char *const RUNGS[] = {
        [TAC_RUNG_STANDING] = "",
        [TAC_RUNG_HALF_KNEELING] = "went down on one knee",
        [TAC_RUNG_KNEELING] = "knelt down",
        [TAC_RUNG_HANDS_AND_KNEES] = "got down on hands and knees",
        [TAC_RUNG_PRONE] = "lay face down on the floor",
        [TAC_RUNG_ON_HEELS] = "knelt, and sat back on both heels",
        [TAC_RUNG_ON_ARMS] = "leaned back on both arms",
        [TAC_RUNG_ON_ELBOWS] = "leaned back on both elbows",
        [TAC_RUNG_SUPINE] = "lay down on the floor",
        [TAC_RUNG_SITTING] = "sat down on the floor",
    };
    wording said = {0};
    if (state->surface[0])
        wording_print(said.text, sizeof said.text, "%s down on the %s", state->mode == TAC_MODE_LYING ? "lay" : "sat",
                      wording_of_target(world, state->surface).noun);
    else if (state->mode == TAC_MODE_FLOOR || state->mode == TAC_MODE_LYING)
        wording_print(said.text, sizeof said.text, "%s", RUNGS[state->posture]);
    return said;
}

static void tell_done(senses *self, senser *whose, const tac_world *world, const deed_words *words,
                      const tac_event *event)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_find(world, whose->name), &state);
    deed_line line = {0};
    wording target = say_target(world, words, event->target, line.who), taken = say_posture_taken(world, &state);
    /* A posture that they were in already ends at once, and is no news. */
    bool at_once = event->tick - whose->began_tick < tac_world_get_def(world)->tick_rate / 5;
    if ((!words->done && at_once && whose->began_as == state.mode && !whose->compromise[0]) ||
        (strcmp(words->action, "get_up") == 0 && whose->began_as == TAC_MODE_STANDING))
        return;
    if (words->done)
        wording_print(line.text, sizeof line.text, "%s%s", words->done, target.text);
    else if (taken.text[0])
        wording_print(line.text, sizeof line.text, "%s%s", taken.text, line.who[0] ? ", beside " NAME_MARK : "");
    else
        wording_print(line.text, sizeof line.text, "walked over%s", line.who[0] ? " to " NAME_MARK : "");
    tell(self, whose, &line, words->done ? words->facts : 0, words->done ? "" : whose->compromise);
    if (!words->done && taken.text[0])
        whose->settle_time = self->now + SETTLE_SECONDS;
    whose->took_spot |= strcmp(words->action, "sit_on") == 0 && !event->target[0] && state.mode == TAC_MODE_FLOOR;
}

static void tell_ended(senses *self, senser *whose, const tac_world *world, const deed_words *words,
                       const tac_event *event)
{
    deed_line line = {0};
    wording target = say_target(world, words, event->target, line.who);
    if (event->outcome == TAC_OUTCOME_DONE) {
        tell_done(self, whose, world, words, event);
    } else if (strcmp(words->action, "follow") == 0) {
        wording_print(line.text, sizeof line.text, "stopped following%s", target.text);
        tell(self, whose, &line, 0, event->outcome == TAC_OUTCOME_FAILED ? event->text : "");
    } else if (event->outcome == TAC_OUTCOME_FAILED) {
        wording_print(line.text, sizeof line.text, "tried to %s%s, but couldn't", words->to_do, target.text);
        tell(self, whose, &line, 0, event->text);
    } else if ((words->facts & BODILY) && event->tick != whose->began_tick) {
        /* The mind may have been told that it was under way. People have seen for themselves. */
        news_item item = {.kind = NEWS_DEED, .weight = WEIGHT_STROKE};
        memcpy(item.who, line.who, sizeof item.who);
        wording_print(item.text, sizeof item.text, "You set out to %s%s, but broke off", words->to_do, target.text);
        news_add(self, whose, &item);
    }
}

static void tell_refusal(senses *self, senser *whose, const char *reason)
{
    tell(self, whose, &(deed_line){.text = "couldn't do that, and didn't"}, 0, reason);
}

static void note_beginning(senser *whose, const tac_world *world, const tac_event *event)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    tac_character_get_state(world, tac_character_find(world, whose->name), &state);
    whose->began_as = state.mode;
    whose->began_tick = event->tick;
    whose->under_way = deeds_will_end(&state);
    whose->settle_time = 0;
    /* An action's compromise comes before the event that it has begun. */
    if (!whose->compromise_is_new)
        whose->compromise[0] = '\0';
    whose->compromise_is_new = false;
}

void deeds_follow_event(senses *self, senser *whose, const tac_world *world, const tac_event *event)
{
    const deed_words *words = find_words(event->action);
    if (event->type == TAC_EVENT_COMPROMISED) {
        wording_copy(whose->compromise, sizeof whose->compromise, event->text);
        whose->compromise_is_new = true;
    } else if (event->type == TAC_EVENT_REFUSED && !event->character.generation && strcmp(event->command, "act") == 0) {
        /* One with a handle is an errand given up, which also ends its action. */
        tell_refusal(self, whose, event->text);
    } else if (event->type == TAC_EVENT_ACTION_BEGAN && words && (words->facts & BODILY)) {
        note_beginning(whose, world, event);
    } else if (event->type == TAC_EVENT_ACTION_ENDED && words) {
        tell_ended(self, whose, world, words, event);
        whose->compromise_is_new &= words->done || event->outcome == TAC_OUTCOME_REPLACED;
    }
}

/* ---- Beginning ---- */

static bool perform(const senses *self, tac_world *world, const char *character, const body_choice *chosen,
                    tac_error *error)
{
    const action_entry *entry = vocabulary_entry(chosen->action);
    tac_player who = tac_player_find(world, chosen->player);
    tac_player_state state = TAC_DEF(tac_player_state);
    tac_player_get_state(world, who, &state);
    requester by = {.name = chosen->player, .floor = state.origin.position.y};
    if (state.has_head)
        by.eyes = state.head;
    pointing_find(&self->arms, who, TAC_NO_SIDE, &by.pointer);
    plan taken = {entry->act, chosen->target[0] ? chosen->target : NULL, chosen->has_place, chosen->place};
    if (taken.target || taken.has_place)
        return plan_perform(world, character, &taken, error);
    intent wanted = {.kind = INTENT_REQUEST,
                     .character = character,
                     .action = chosen->action == ACTION_SIT_ON ? "sit_down" : entry->act,
                     .goal = entry->takes == TAKES_USER ? GOAL_SPEAKER : GOAL_NONE,
                     .on_floor = true};
    return planning_perform(world, &by, &wanted, &taken, error);
}

bool deeds_begin(senses *self, tac_world *world, const char *character, const body_choice *chosen)
{
    senser *whose = senses_meet(self, character);
    if (!whose)
        return false;
    senses_read_events(self, world);
    if (chosen->obstacle[0])
        tell_refusal(self, whose, chosen->obstacle);
    if (!vocabulary_entry(chosen->action)->act)
        return false;
    tac_error error;
    bool begun = perform(self, world, character, chosen, &error);
    if (!begun)
        tell_refusal(self, whose, error.message);
    senses_read_events(self, world);
    return begun;
}

void deeds_face_company(const senser *whose, tac_world *world)
{
    tac_pose hips = {0};
    tac_character_get_joint(world, whose->who, TAC_BONE_HIPS, &hips);
    for (tac_player each = {0}; (each = tac_player_next(world, each)).generation;) {
        tac_player_state state = TAC_DEF(tac_player_state);
        tac_player_get_state(world, each, &state);
        tac_vec3 at = {state.head.position.x, hips.position.y, state.head.position.z};
        if (!state.has_head || gaze_span(hips.position, at) > COMPANY_METRES)
            continue;
        if (gaze_alignment(gaze_level(hips), at) < FACING)
            plan_perform(world, whose->name, &(plan){"turn_to", .target = tac_player_get_def(world, each)->name}, NULL);
        return;
    }
}

void deeds_rest(senses *self, senser *whose, tac_world *world)
{
    tac_error error;
    if (perform(self, world, whose->name, &(body_choice){.action = ACTION_SIT_ON}, &error))
        tell(self, whose, &(deed_line){.text = "felt drained, and had to rest"}, 0, "");
}

void deeds_note_refusal(senses *self, const char *character, const char *reason)
{
    senser *whose = senses_meet(self, character);
    if (whose)
        tell_refusal(self, whose, reason);
}

/* ---- Asking ---- */

bool deeds_are_under_way(const senses *self, const char *character)
{
    const senser *whose = senses_find(self, character);
    return whose && whose->under_way;
}

bool deeds_take_settled(senses *self, const char *character)
{
    senser *whose = senses_find(self, character);
    bool settled = whose && whose->settle_time > 0 && self->now >= whose->settle_time;
    if (settled)
        whose->settle_time = 0;
    return settled;
}

bool deeds_take_line(senses *self, deed_line *line)
{
    if (self->line_count == 0)
        return false;
    *line = self->lines[0];
    memmove(self->lines, self->lines + 1, --self->line_count * sizeof *self->lines);
    return true;
}

void deed_line_write(const deed_line *line, const char *subject_name, const char *called, char *text, size_t size)
{
    char filled[NEWS_SIZE + TAC_NAME_SIZE];
    wording_fill(filled, sizeof filled, line->text, called ? called : line->who);
    wording_print(text, size, "%s %s.", subject_name, filled);
}
