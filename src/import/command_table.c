/* Every command's keys, defaults and ranges. docs/formats.md describes them. */
#include "base/array.h"
#include "import/animation.h"
#include "import/environment_file.h"
#include "import/rows.h"
#include "import/tables.h"
#include "rig/skeleton.h"
#include "tactus/command.h"

#include <string.h>

#define OWNER tac_viseme
static bool finish_viseme(void *copy, const location *at)
{
    const tac_viseme *key = copy;
    return (key->shape >= TAC_EXPRESSION_AA && key->shape <= TAC_EXPRESSION_OH) ||
           fail_at(AT_KEY(at, "shape"), "must be \"aa\", \"ih\", \"ou\", \"ee\" or \"oh\"");
}

static const schema VISEME_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(NUMBER(time, 0, 0, TAC_MAX_SPEECH_SECONDS, "s", KEY_OR_ZERO | KEY_REQUIRED),
                 KEY("shape", KEY_ENUM, shape, .names = EXPRESSION_NAMES, .flags = KEY_REQUIRED),
                 NUMBER(weight, 0, 0, 1, NULL, KEY_OR_ZERO | KEY_REQUIRED)),
    .finish = finish_viseme,
};
#undef OWNER

#define OWNER tac_command
#define WORDS(how) KEY("text", KEY_TEXT, text, .count = TAC_MAX_SAY_SIZE + 1, .flags = KEY_PROSE | (how))
#define WHOLE(key, member, of, how) KEY(key, KEY_STRUCT, member, .inner = &(of), .flags = KEY_REQUIRED | (how))
#define INTERACTOR                                                                                                     \
    NAME("player", player), KEY("hand", KEY_ENUM, hand, .names = NAMES("left", "right", "head"), .flags = KEY_REQUIRED)
#define CHARACTER NAME("character", character)
#define FLAG(member) KEY(#member, KEY_BOOL, member, )
#define TO KEY("to", KEY_FLOATS, to, .count = 3, RANGE(-MAX_POSITION, MAX_POSITION, "m"), .flags = KEY_REQUIRED)
#define POINTS(most, how)                                                                                              \
    KEY("points", KEY_POINTS, points, .count = (most), .count_offset = offsetof(OWNER, point_count),                   \
        RANGE(-MAX_POSITION, MAX_POSITION, "m"), .flags = (how))
static const schema_kind COMMAND_KINDS[] = {
    [TAC_COMMAND_UNKNOWN] = {NULL, KEYS(NAME("do", verb))},
    [TAC_COMMAND_SPAWN] = {"spawn", KEYS(WHOLE("body", body_def, BODY_SCHEMA, 0), OPTIONAL_NAME(player))},
    [TAC_COMMAND_REMOVE] = {"remove", KEYS(NAME("body", body))},
    [TAC_COMMAND_JOIN] = {"join", KEYS(WHOLE("player", player_def, PLAYER_SCHEMA, 0))},
    [TAC_COMMAND_LEAVE] = {"leave", KEYS(NAME("player", player))},
    [TAC_COMMAND_TUNE] = {"tune", KEYS(NAME("player", player), WHOLE("tuning", tuning, TUNING_SCHEMA, KEY_SPARSE))},
    [TAC_COMMAND_ACQUIRE] = {"acquire", KEYS(INTERACTOR, OPTIONAL_NAME(body),
                                             NUMBER(distance, 0, 0, 100, "m", KEY_OR_ZERO | KEY_DERIVED))},
    [TAC_COMMAND_SET_TARGET] = {"set_target", KEYS(INTERACTOR, OPTIONAL_NAME(body))},
    [TAC_COMMAND_CYCLE_TARGET] = {"cycle_target", KEYS(INTERACTOR, KEY("backward", KEY_BOOL, backward, ))},
    [TAC_COMMAND_DROP] = {"drop", KEYS(INTERACTOR)},
    [TAC_COMMAND_THROW] = {"throw", KEYS(INTERACTOR, NUMBER(strength, 1, 0, 10, NULL, KEY_OR_ZERO))},
    [TAC_COMMAND_CHANGE_DISTANCE] = {"change_distance",
                                     KEYS(INTERACTOR, NUMBER(distance, 0, -100, 100, "m", KEY_OR_ZERO))},
    [TAC_COMMAND_ROTATE] = {"rotate", KEYS(INTERACTOR, KEY("turn", KEY_FLOATS, turn, .count = 3,
                                                           RANGE(-100, 100, "rad"), .flags = KEY_REQUIRED))},
    [TAC_COMMAND_TOGGLE_PLACEMENT] = {"toggle_placement", KEYS(INTERACTOR)},
    [TAC_COMMAND_TELEPORT] = {"teleport", KEYS(NAME("player", player), TO)},
    [TAC_COMMAND_TURN] = {"turn", KEYS(NAME("player", player),
                                       NUMBER(angle, 0, -1000, 1000, "rad", KEY_OR_ZERO | KEY_REQUIRED))},
    [TAC_COMMAND_SET_RIG] = {"set_rig", KEYS(NAME("player", player),
                                             KEY("rig", KEY_ENUM, rig, .names = RIG_NAMES, .flags = KEY_REQUIRED))},
    [TAC_COMMAND_SET_PROFILE] = {"set_profile",
                                 KEYS(NAME("player", player), WHOLE("profile", profile, PROFILE_SCHEMA, 0))},
    [TAC_COMMAND_CALIBRATE] = {"calibrate", KEYS(NAME("player", player), KEY("seated", KEY_BOOL, seated, ))},
    [TAC_COMMAND_CANCEL_CALIBRATION] = {"cancel_calibration", KEYS(NAME("player", player))},
    [TAC_COMMAND_OPEN_PANEL] = {"open_panel", KEYS(INTERACTOR)},
    [TAC_COMMAND_CLOSE_PANEL] = {"close_panel", KEYS(NAME("player", player))},
    [TAC_COMMAND_WEAR] = {"wear", KEYS(NAME("player", player), ASSET(avatar, AVATAR_ASSET, 0))},
    [TAC_COMMAND_EMBODY] = {"embody", KEYS(NAME("player", player), OPTIONAL_NAME(character))},
    [TAC_COMMAND_ADD_CHARACTER] = {"add_character", KEYS(WHOLE("character", character_def, CHARACTER_SCHEMA, 0))},
    [TAC_COMMAND_REMOVE_CHARACTER] = {"remove_character", KEYS(CHARACTER)},
    [TAC_COMMAND_SET_AVATAR] = {"set_avatar", KEYS(CHARACTER, ASSET(avatar, AVATAR_ASSET, KEY_FILLED))},
    [TAC_COMMAND_PLAY] = {"play", KEYS(CHARACTER, ASSET(clip, CLIP_ASSET, 0), FLAG(loop))},
    [TAC_COMMAND_EXPRESS] = {"express", KEYS(CHARACTER,
                                             KEY("expression", KEY_ENUM, expression, .names = EXPRESSION_NAMES,
                                                 .flags = KEY_REQUIRED),
                                             NUMBER(weight, 1, 0, 1, NULL, KEY_OR_ZERO),
                                             NUMBER(seconds, 0, 0, 1000000, "s", KEY_OR_ZERO))},
    [TAC_COMMAND_ACT] = {"act",
                         KEYS(CHARACTER, NAME("action", action),
                              KEY("target", KEY_TARGET, target, .count = TAC_NAME_SIZE,
                                  .count_offset = offsetof(OWNER, place), RANGE(-MAX_POSITION, MAX_POSITION, "m")),
                              NUMBER(seconds, 0, 0, 1000000, "s", KEY_OR_ZERO))},
    [TAC_COMMAND_PROBE] = {"probe", KEYS(CHARACTER, POINTS(TAC_MAX_PROBE_POINTS, 0))},
    [TAC_COMMAND_SET_STASIS] = {"set_stasis",
                                KEYS(CHARACTER, OPTIONAL_NAME(player), KEY("on", KEY_BOOL, on, .flags = KEY_REQUIRED))},
    [TAC_COMMAND_EDIT_SKIN] = {"edit_skin",
                               KEYS(CHARACTER, TO, POINTS(1, 0), NUMBER(radius, 0.04f, 0.005f, 0.5f, "m", 0))},
    [TAC_COMMAND_UNDO_SKIN] = {"undo_skin", KEYS(CHARACTER, FLAG(all))},
    [TAC_COMMAND_PUSH] = {"push",
                          KEYS(CHARACTER, KEY("bone", KEY_ENUM, bone, .names = BONE_NAMES, .flags = KEY_REQUIRED),
                               KEY("impulse", KEY_FLOATS, impulse, .count = 3, RANGE(-10000, 10000, "N s"),
                                   .flags = KEY_REQUIRED))},
    [TAC_COMMAND_SET_HOLD_MODE] = {"set_hold_mode", KEYS(CHARACTER, KEY("on", KEY_BOOL, on, .flags = KEY_REQUIRED))},
    [TAC_COMMAND_SET_BOUNDARIES] = {"set_boundaries",
                                    KEYS(CHARACTER, KEY("boundaries", KEY_STRUCT, boundaries,
                                                        .inner = &BOUNDARIES_SCHEMA, .flags = KEY_FILLED))},
    [TAC_COMMAND_EDIT_ROOM] = {"edit_room", KEYS(OPTIONAL_NAME(player), WHOLE("edit", edit, EDIT_SCHEMA, 0))},
    [TAC_COMMAND_SET_ORIGIN] = {"set_origin", KEYS(NAME("player", player), OPTIONAL_POSE(pose), FLAG(pinned))},
    [TAC_COMMAND_SET_ROOM] = {"set_room", KEYS(ASSET(room, ROOM_ASSET, 0), KEY("floor", KEY_NOT, no_floor, ),
                                               KEY("environment", KEY_JSON, environment, .count = ENVIRONMENT_TEXT_SIZE,
                                                   .check = environment_check))},
    [TAC_COMMAND_SAY] = {"say", KEYS(NAME("player", player), WORDS(KEY_REQUIRED), OPTIONAL_NAME(character), FLAG(typed),
                                     FLAG(replayed))},
    [TAC_COMMAND_SPEAK] = {"speak",
                           KEYS(CHARACTER, WORDS(0), LIST(visemes, viseme_count, VISEME_SCHEMA, TAC_MAX_VISEMES),
                                NUMBER(seconds, 0, 0, TAC_MAX_SPEECH_SECONDS, "s", KEY_OR_ZERO))},
    [TAC_COMMAND_SET_MOOD] = {"set_mood", KEYS(CHARACTER, NUMBER(valence, 0, -1, 1, NULL, KEY_OR_ZERO),
                                               NUMBER(energy, 0.5f, 0, 1, NULL, KEY_OR_ZERO))},
    [TAC_COMMAND_ANIMATE] = {"animate",
                             KEYS(CHARACTER, KEY("animation", KEY_JSON, animation, .count = TAC_MAX_ANIMATION_SIZE + 1,
                                                 .check = animation_check))},
    [TAC_COMMAND_SET_CONSENT] = {"set_consent",
                                 KEYS(NAME("player", player), WHOLE("consent", consent, CONSENT_SCHEMA, KEY_SPARSE))},
};

static bool finish_command(void *copy, const location *at)
{
    const tac_command *command = copy;
    for (size_t i = 1; i < command->viseme_count; i++)
        if (command->visemes[i].time < command->visemes[i - 1].time)
            return fail_at(AT_INDEX(AT_KEY(at, "visemes"), i), "is earlier than the one before it");
    /* It would come back from a recording as the known command. */
    for (size_t i = 0; command->verb && i < COUNT_OF(COMMAND_KINDS); i++)
        if (COMMAND_KINDS[i].name && strcmp(COMMAND_KINDS[i].name, command->verb) == 0)
            return fail_at(AT_KEY(at, "kind"), "is TAC_COMMAND_UNKNOWN, but \"%s\" has its own", command->verb);
    return true;
}

const schema COMMAND_SCHEMA = {
    .size = SIZE_OF_OWNER,
    .keys = KEYS(KEY("immediate", KEY_BOOL, immediate, )),
    .kinds = COMMAND_KINDS,
    .kind_count = COUNT_OF(COMMAND_KINDS),
    .kind_offset = offsetof(tac_command, kind),
    .tag = "do",
    .finish = finish_command,
};
#undef OWNER
