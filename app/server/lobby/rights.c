#include "server/lobby/rights.h"

#include "server/lobby/addon.h"
#include "wire/failure.h"
#include "wire/fields.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A visitor's limits. */
#define MAX_PROP_REACH 1.5f  /* metres from its middle */
#define MAX_PROP_SPEED 20.0f /* m/s */
#define MAX_THROW 2.0f

#define ANYBODY .least = STANDING_VISITOR
#define HOST .least = STANDING_HOST
#define BY_CONNECTING .never = "players join and leave by connecting, not by a command"
#define BY_THEIR_MIND .never = "a character's speech and mood are their mind's, and no client's"

static const message_rule MESSAGES[] = {
    {"input", ANYBODY, .pace = PACE_INPUT},
    {"avatar", ANYBODY, .pace = PACE_COSTLY}, /* a character's is as set_avatar */
    {"display", ANYBODY},
    {"microphone", ANYBODY},
    {"chat", ANYBODY, .pace = PACE_WORDS, .speaks = true},
    {"text", ANYBODY, .pace = PACE_WORDS, .speaks = true},
    {"ignore", ANYBODY, .pace = PACE_COSTLY},
    {"moderate", .least = STANDING_MODERATOR, .pace = PACE_COSTLY},
    {"approve", HOST},
    {"open", HOST, .pace = PACE_COSTLY},
    {"save", HOST, .pace = PACE_COSTLY},
    {"reset", HOST, .pace = PACE_COSTLY},
};

#define COMMAND(kind, name, ...) [TAC_COMMAND_##kind] = {"command", name, __VA_ARGS__}

/* One that names a player acts only for the sender's own. */
static const message_rule COMMANDS[] = {
    COMMAND(UNKNOWN, NULL, ANYBODY), /* the world refuses it */
    COMMAND(SPAWN, "spawn", ANYBODY, .pace = PACE_SPAWN),
    COMMAND(REMOVE, "remove", ANYBODY), /* a visitor only their own */
    COMMAND(JOIN, "join", BY_CONNECTING),
    COMMAND(LEAVE, "leave", BY_CONNECTING),
    COMMAND(TUNE, "tune", ANYBODY),
    COMMAND(ACQUIRE, "acquire", ANYBODY),
    COMMAND(SET_TARGET, "set_target", ANYBODY),
    COMMAND(CYCLE_TARGET, "cycle_target", ANYBODY),
    COMMAND(DROP, "drop", ANYBODY),
    COMMAND(THROW, "throw", ANYBODY),
    COMMAND(CHANGE_DISTANCE, "change_distance", ANYBODY),
    COMMAND(ROTATE, "rotate", ANYBODY),
    COMMAND(TOGGLE_PLACEMENT, "toggle_placement", ANYBODY),
    COMMAND(TELEPORT, "teleport", ANYBODY),
    COMMAND(TURN, "turn", ANYBODY),
    COMMAND(SET_RIG, "set_rig", ANYBODY, .pace = PACE_COSTLY),
    COMMAND(SET_PROFILE, "set_profile", ANYBODY),
    COMMAND(CALIBRATE, "calibrate", ANYBODY),
    COMMAND(CANCEL_CALIBRATION, "cancel_calibration", ANYBODY),
    COMMAND(OPEN_PANEL, "open_panel", ANYBODY),
    COMMAND(CLOSE_PANEL, "close_panel", ANYBODY),
    COMMAND(WEAR, "wear", ANYBODY, .pace = PACE_COSTLY),
    COMMAND(EMBODY, "embody", HOST),
    COMMAND(ADD_CHARACTER, "add_character", HOST, .pace = PACE_COSTLY),
    COMMAND(REMOVE_CHARACTER, "remove_character", HOST),
    COMMAND(SET_AVATAR, "set_avatar", HOST, .pace = PACE_COSTLY),
    COMMAND(PLAY, "play", ANYBODY),
    COMMAND(EXPRESS, "express", ANYBODY),
    COMMAND(ACT, "act", ANYBODY, .pace = PACE_COSTLY),
    COMMAND(PROBE, "probe", HOST),
    COMMAND(SET_STASIS, "set_stasis", HOST),
    COMMAND(EDIT_SKIN, "edit_skin", HOST),
    COMMAND(UNDO_SKIN, "undo_skin", HOST),
    COMMAND(PUSH, "push", ANYBODY, .pace = PACE_COSTLY),
    COMMAND(SET_HOLD_MODE, "set_hold_mode", ANYBODY),
    COMMAND(SET_BOUNDARIES, "set_boundaries", HOST),
    COMMAND(EDIT_ROOM, "edit_room", HOST),
    COMMAND(SET_ORIGIN, "set_origin", ANYBODY),
    COMMAND(SET_ROOM, "set_room", .never = "the room changes with the place: send an \"open\" message"),
    COMMAND(SAY, "say", ANYBODY, .pace = PACE_WORDS, .speaks = true),
    COMMAND(SPEAK, "speak", BY_THEIR_MIND),
    COMMAND(SET_MOOD, "set_mood", BY_THEIR_MIND),
    COMMAND(ANIMATE, "animate", ANYBODY, .pace = PACE_COSTLY),
    COMMAND(SET_CONSENT, "set_consent", ANYBODY),
};

static bool is_same(const char *name, const char *given)
{
    return name && given && strcmp(name, given) == 0;
}

static message_rule find_command(const char *verb)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (is_same(COMMANDS[i].verb, verb))
            return COMMANDS[i];
    return COMMANDS[TAC_COMMAND_UNKNOWN];
}

static message_rule make_addon_rule(size_t index, const addon_message *listed)
{
    return (message_rule){listed->type, listed->verb, listed->least, PACE_ADDON, .for_addon = true, .addon = index};
}

static bool find_in_addons(const char *type, const char *verb, message_rule *found)
{
    bool known = false;
    for (size_t i = 0; room_addons[i]; i++) {
        for (const addon_message *each = room_addons[i]->messages; each && each->type; each++) {
            if (!is_same(each->type, type))
                continue;
            known = true;
            *found = make_addon_rule(i, each);
            if (!each->verb || is_same(each->verb, verb))
                return true;
            found->never = "\"do\" isn't one that this type of message has";
        }
    }
    return known;
}

bool rights_find(const json_t *message, message_rule *found)
{
    const char *type = fields_text_at(message, "type");
    if (is_same("command", type)) {
        *found = find_command(fields_text_at(json_object_get(message, "command"), "do"));
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++) {
        *found = MESSAGES[i];
        if (is_same(found->type, type))
            return true;
    }
    return find_in_addons(type, fields_text_at(message, "do"), found);
}

bool rights_allow_command(tac_command_kind kind, room_standing rank)
{
    return (size_t)kind < COUNT_OF(COMMANDS) && COMMANDS[kind].least != STANDING_NONE && rank >= COMMANDS[kind].least;
}

/* ---- A visitor's limits ---- */

static float get_length(tac_vec3 vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
}

static float get_reach(const tac_part *part)
{
    float reach = fmaxf(get_length(part->size) / 2, fmaxf(part->radius, part->height / 2));
    for (size_t i = 0; i < part->point_count; i++)
        reach = fmaxf(reach, get_length(part->points[i]));
    return reach + get_length(part->pose.position);
}

static bool check_most(const char *what, float value, float most, tac_error *error)
{
    return value <= most || failure(error, TAC_ERROR_LIMIT, "a visitor's %s may be at most %g", what, (double)most);
}

/* The rest would take hold of what isn't theirs, show what a mute should hide, or stand in for the room's boards. */
static bool check_prop_keys(const json_t *body, tac_error *error)
{
    static const char *const KEYS[] = {"name",      "shape", "pose",     "mass",         "density",
                                       "velocity",  "spin",  "drag",     "friction",     "restitution",
                                       "grabbable", "color", "material", "gravity_scale"};
    size_t known = 0;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        known += json_object_get(body, KEYS[i]) != NULL;
    return known == json_object_size(body) ||
           failure(error, TAC_ERROR_LIMIT,
                   "a visitor's prop may have only a name, shape, pose, mass or density, velocity, spin, drag, "
                   "friction, restitution, gravity_scale, color and material");
}

/* What can't be moved would wall people in. */
static bool check_prop(const tac_body_def *def, tac_error *error)
{
    if (def->mass <= 0 || def->no_grab || def->gravity_scale < 0)
        return failure(error, TAC_ERROR_LIMIT, "a visitor's prop must have a mass, be grabbable, and not fall upward");
    float reach = 0;
    for (size_t i = 0; i < def->part_count; i++)
        reach = fmaxf(reach, get_reach(&def->parts[i]));
    const struct {
        const char *what;
        float value, most;
    } limits[] = {
        {"prop's mass, in kg,", def->mass, 50},
        {"prop's parts", (float)def->part_count, 8},
        {"prop's width, in metres,", 2 * reach, 2 * MAX_PROP_REACH},
        {"prop's height above the floor, in metres,", def->pose.position.y, 20},
        {"prop's speed with its spin, in m/s,", get_length(def->velocity) + get_length(def->spin) * reach,
         MAX_PROP_SPEED},
        {"prop's \"gravity_scale\"", def->gravity_scale, 1},
        {"prop's \"drag\"", def->drag, 2},
        {"prop's \"friction\"", def->friction, 2},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (!check_most(limits[i].what, limits[i].value, limits[i].most, error))
            return false;
    return true;
}

#define AT_MOST(field, most)                                                                                           \
    {                                                                                                                  \
        "\"" #field "\"", offsetof(tac_tuning, field), most                                                            \
    }

/* As strong as the menu's strongest, and with little more than the usual reach. */
static bool check_tuning(const tac_tuning *tuning, tac_error *error)
{
    static const struct {
        const char *name;
        size_t offset;
        float most;
    } LIMITS[] = {
        AT_MOST(hand_force, 1000),
        AT_MOST(hand_torque, 220),
        AT_MOST(hand_mass, 2),
        AT_MOST(hold_force, 1000),
        AT_MOST(hold_torque, 220),
        AT_MOST(chest_force, 2400),
        AT_MOST(upper_arm_force, 1000),
        AT_MOST(forearm_force, 1000),
        AT_MOST(grab_palm_reach, 0.3f),
        AT_MOST(grab_centre_reach, 0.3f),
        AT_MOST(palm_offset, 0.1f),
        AT_MOST(aim_range, 20),
        AT_MOST(aim_radius, 1),
        AT_MOST(hand_spin, 240),
        AT_MOST(hand_stiffness, 100000),
        AT_MOST(hand_damping, 2000),
        AT_MOST(hand_turn_stiffness, 5000),
        AT_MOST(hand_turn_damping, 200),
        AT_MOST(hand_inertia_scale, 100),
        AT_MOST(return_speed, 10),
        AT_MOST(return_spin, 40),
        AT_MOST(slide_friction, 100),
        AT_MOST(hold_frequency, 20),
        AT_MOST(pull_speed, 10),
    };
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++)
        if (!check_most(LIMITS[i].name, *(const float *)((const char *)tuning + LIMITS[i].offset), LIMITS[i].most,
                        error))
            return false;
    return true;
}

bool rights_check_visitor(const tac_command *command, const json_t *message, tac_error *error)
{
    switch (command->kind) {
    case TAC_COMMAND_SPAWN:
        return check_prop_keys(json_object_get(json_object_get(message, "command"), "body"), error) &&
               check_prop(command->body_def, error);
    case TAC_COMMAND_TUNE:
        return check_tuning(command->tuning, error);
    case TAC_COMMAND_THROW:
        return check_most("throw's \"strength\"", command->strength, MAX_THROW, error);
    case TAC_COMMAND_PUSH:
        return check_most("push, in N s,", get_length(command->impulse), VISITOR_MAX_IMPULSE, error);
    default:
        return true;
    }
}

/* ---- Printing ---- */

static void print_rule(FILE *out, message_rule rule)
{
    if (!rule.type)
        return;
    fprintf(out, "{\"type\":\"%s\",", rule.type);
    if (rule.verb)
        fprintf(out, "\"do\":\"%s\",", rule.verb);
    fprintf(out, "\"least\":\"%s\"}\n", rule.never ? "nobody" : standing_names[rule.least]);
}

void rights_print(FILE *out)
{
    for (size_t i = 0; i < COUNT_OF(MESSAGES); i++)
        print_rule(out, MESSAGES[i]);
    for (size_t i = TAC_COMMAND_UNKNOWN + 1; i < COUNT_OF(COMMANDS); i++)
        print_rule(out, COMMANDS[i]);
    for (size_t i = 0; room_addons[i]; i++)
        for (const addon_message *each = room_addons[i]->messages; each && each->type; each++)
            print_rule(out, make_addon_rule(i, each));
}
