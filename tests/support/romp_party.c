#include "support/romp_party.h"

#include "base/text.h"
#include "support/cast.h"
#include "support/figure.h"
#include "support/rooms.h"

/* The room, from the place. The booth is beyond PLAY_EDGE. */
#define WEST (-4.0f)
#define PLAY_EDGE 4.0f
#define EAST 6.5f
#define HALF_DEPTH 3.5f
#define HEIGHT 2.8f

/* In an errand, a hand has this long to get there. */
#define REACH_SECONDS 1.2f

#define PICK(set, list) ((list)[pick((set), COUNT_OF(list))])

static const char *const THINGS[] = {"door", "drawer", "lever", "ball", "crate"};
static const tac_bone LIMBS[] = {TAC_BONE_LEFT_HAND,      TAC_BONE_RIGHT_LOWER_ARM, TAC_BONE_LEFT_UPPER_ARM,
                                 TAC_BONE_HEAD,           TAC_BONE_CHEST,           TAC_BONE_HIPS,
                                 TAC_BONE_LEFT_LOWER_LEG, TAC_BONE_RIGHT_FOOT};

static size_t pick(stage *set, size_t count)
{
    return (size_t)random_between(set, 0, (float)count) % count;
}

static tac_vec3 random_spot(stage *set, const party *all)
{
    return vec3_add(all->play.place, level(random_vector(set, HALF_DEPTH - 0.5f)));
}

/* ---- The room ---- */

static void move_in(stage *set, tac_vec3 place)
{
    const tac_vec3 corners[] = {
        {WEST, 0, HALF_DEPTH}, {EAST, 0, HALF_DEPTH}, {EAST, 0, -HALF_DEPTH}, {WEST, 0, -HALF_DEPTH}};
    json_t *sketch = sketch_outline(corners, COUNT_OF(corners), HEIGHT);
    sketch_box(sketch, "bed", vec3(-2.2f, 0, 1.05f - HALF_DEPTH), 0, vec3(1.6f, 0.55f, 2.1f));
    sketch_box(sketch, "couch", vec3(1.5f, 0, 0.45f - HALF_DEPTH), 0, vec3(2.1f, 0.85f, 0.9f));
    sketch_box(sketch, "storage", vec3(WEST + 0.25f, 0, 1), 0, vec3(0.5f, 1.8f, 1.2f));
    tac_error error;
    tac_room *near = sketch_finish(sketch), *room = tac_room_move(near, 0, place, &error);
    assert_ok(room, &error);
    submit(set, (tac_command){.kind = TAC_COMMAND_SET_ROOM, .room = room, .immediate = true});
    tac_room_release(near);
    tac_room_release(room);
    add_box(set, "partition", vec3(0.2f, HEIGHT, 2 * HALF_DEPTH), 0, vec3_add(place, vec3(PLAY_EDGE, HEIGHT / 2, 0)));
}

static void add_mechanism(stage *set, const char *name, tac_vec3 size, float mass, tac_vec3 position, tac_joint joint)
{
    joint.struct_size = sizeof joint;
    add_body(set, (tac_body_def){.name = name,
                                 .parts = &TAC_DEF(tac_part, .size = size),
                                 .mass = mass,
                                 .pose.position = position,
                                 .joints = &joint});
}

static void add_lasting_props(stage *set, tac_vec3 place)
{
    if (!tac_body_find(set->world, "ball").generation)
        add_ball(set, "ball", 0.06f, 0.3f, vec3_add(place, vec3(2, 0.06f, 1)));
    if (!tac_body_find(set->world, "crate").generation)
        add_box(set, "crate", vec3(0.2f, 0.15f, 0.15f), 3, vec3_add(place, vec3(-2, 0.075f, 1.5f)));
}

static void add_things(stage *set, tac_vec3 place)
{
    add_mechanism(set, "door", vec3(0.8f, 1.9f, 0.04f), 15, vec3_add(place, vec3(2.4f, 1, HALF_DEPTH - 0.1f)),
                  (tac_joint){.pose.position = {-0.4f, 0, 0}, .limits = {0, 60 * DEGREES}});
    add_mechanism(set, "drawer", vec3(0.4f, 0.12f, 0.3f), 2, vec3_add(place, vec3(0, 1, HALF_DEPTH - 0.2f)),
                  (tac_joint){.kind = TAC_JOINT_SLIDER, .axis = VEC3_FORWARD, .limits = {0, 0.25f}});
    add_mechanism(set, "lever", vec3(0.04f, 0.4f, 0.04f), 1, vec3_add(place, vec3(-2, 1.2f, HALF_DEPTH - 0.1f)),
                  (tac_joint){.pose.position = {0, -0.2f, 0}, .axis = {-1, 0, 0}, .limits = {0, 1}, .stiffness = 3});
    add_lasting_props(set, place);
}

party party_begin(stage *set, uint64_t seed, tac_vec3 place)
{
    move_in(set, place);
    party all = {.play = romp_begin(set, seed, place), .head = set->head, .short_avatar = avatar_named("short.vrm")};
    all.play.stays = true;
    add_things(set, place);
    all.kai = add_character(set, (tac_character_def){.pose = pose_at(vec3_add(place, vec3(-1.8f, 0, 0)))});
    return all;
}

bool party_contains(const party *all, tac_vec3 point, float margin)
{
    tac_vec3 at = vec3_sub(point, all->play.place);
    return at.x > WEST - margin && at.x < PLAY_EDGE + margin && fabsf(at.z) < HALF_DEPTH + margin &&
           fabsf(at.y - HEIGHT / 2) < HEIGHT / 2 + fabsf(margin);
}

void party_tidy(stage *set, party *all, tac_body stray)
{
    tac_body_destroy(set->world, stray);
    add_lasting_props(set, all->play.place);
    if (stray.generation == all->thing.generation)
        all->length = 0;
}

/* ---- Characters ---- */

static void send_somewhere(stage *set, const party *all, const char *name)
{
    static const char *const actions[][2] = {
        {"walk_to"},         {"walk_to"},         {"walk_to", "ada"}, {"follow", "ada"},
        {"turn_to", "ada"},  {"sit_on", "couch"}, {"sit_on", "bed"},  {"lie_on", "bed"},
        {"lie_on", "couch"}, {"join", "ada"},     {"kneel"},          {"lie_down"},
        {"sit_on_floor"},    {"get_up"},          {"get_up"},         {"rest"},
    };
    size_t choice = pick(set, COUNT_OF(actions));
    tac_vec3 spot = random_spot(set, all);
    submit(set, (tac_command){.kind = TAC_COMMAND_ACT,
                              .character = name,
                              .action = actions[choice][0],
                              .target = actions[choice][1],
                              .place = choice < 2 ? &spot : NULL});
}

static void express_something(stage *set)
{
    static const tac_command commands[] = {
        {.kind = TAC_COMMAND_ACT, .action = "wave"},
        {.kind = TAC_COMMAND_ACT, .action = "nod"},
        {.kind = TAC_COMMAND_ACT, .action = "raise_hand", .seconds = 2},
        {.kind = TAC_COMMAND_ACT, .action = "point_to", .target = "heart"},
        {.kind = TAC_COMMAND_SPEAK, .text = "Shall we go on for another hour?"},
        {.kind = TAC_COMMAND_EXPRESS, .expression = TAC_EXPRESSION_HAPPY, .seconds = 3},
        {.kind = TAC_COMMAND_SET_MOOD},
        {.kind = TAC_COMMAND_ANIMATE,
         .animation = "{\"name\": \"bow\", \"keyframes\": [{\"time\": 1, \"degrees\": {\"spine\": {\"bend\": 35}}}]}"},
    };
    tac_command command = PICK(set, commands);
    if (command.kind == TAC_COMMAND_SET_MOOD) {
        command.valence = random_between(set, -1, 1);
        command.energy = random_between(set, 0.1f, 1);
    }
    direct(set, command.kind, command);
}

static void direct_kai(stage *set, const party *all)
{
    tac_character_state kai = character_of(set, all->kai);
    if (chance(set, kai.action[0] ? 0.03f : 0.15f))
        send_somewhere(set, all, "kai");
    if (chance(set, 0.2f))
        express_something(set);
    if (chance(set, 0.025f)) {
        tac_vec3 impulse = vec3_scale(level(random_vector(set, 2.2f)), kai.mass);
        direct(set, TAC_COMMAND_PUSH, (tac_command){.bone = PICK(set, LIMBS), .impulse = impulse});
    }
}

/* ---- Guests ---- */

/* Noa goes about on their own. */
static void host_character(stage *set, party *all)
{
    tac_character noa = tac_character_find(set->world, "noa");
    if (noa.generation && chance(set, 0.2f))
        send_somewhere(set, all, "noa");
    if (!chance(set, noa.generation ? 0.06f : 0.012f) || tac_character_destroy(set->world, noa))
        return;
    add_character(set, (tac_character_def){.name = "noa", .avatar = all->guests % 2 ? all->short_avatar : NULL});
    all->guests++;
}

/* Bob does what the player does, from the table's other side. */
static void host_player(stage *set, party *all)
{
    tac_player bob = tac_player_find(set->world, "bob");
    tac_player_set_input(set->world, bob,
                         &TAC_DEF(tac_input, .head = set->head, .hands = {&set->hands[0], &set->hands[1]}));
    if (!chance(set, bob.generation ? 0.06f : 0.02f) || tac_player_destroy(set->world, bob))
        return;
    tac_audience allowed = {.who = all->guests++ % 2 ? TAC_WHO_EVERYBODY : TAC_WHO_NOBODY};
    tac_consent consent = TAC_DEF(tac_consent, .push = allowed, .grab = allowed);
    tac_player_def def = TAC_DEF(tac_player_def, .name = "bob", .rig = (tac_rig)pick(set, 2), .consent = &consent,
                                 .pose = upright_pose(all->play.place, PI));
    submit(set, (tac_command){.kind = TAC_COMMAND_JOIN, .player_def = &def});
    tell(set, TAC_COMMAND_SET_CONSENT, (tac_command){.consent = &consent});
}

/* ---- Errands ---- */

static tac_vec3 errand_point(const stage *set, const party *all)
{
    return all->errand == ERRAND_WORK ? body_of(set, all->thing).pose.position
                                      : bone_of(set, all->kai, all->bone).position;
}

/* Puts the head over a point of the floor, as turned in the tracking space by `yaw`. */
static void stand_at(stage *set, tac_vec3 spot, float yaw)
{
    tac_pose origin = pose_mul(upright_pose(level(spot), yaw), pose_at(vec3_scale(level(set->head.position), -1)));
    tell(set, TAC_COMMAND_SET_ORIGIN, (tac_command){.pose = origin, .immediate = true});
}

/* From the side that is toward the table, more or less, since that is never in a wall. */
static void go_to_errand(stage *set, party *all)
{
    tac_vec3 point = errand_point(set, all);
    float yaw = yaw_toward(level(vec3_sub(point, all->play.place))) + random_between(set, -0.6f, 0.6f);
    stand_at(set, vec3_mad(point, ahead_of(yaw), -0.65f), yaw);
    all->head.position.y = clamp(point.y + 0.6f, 0.9f, EYE_HEIGHT);
    for (int side = 0; side < 2; side++)
        all->play.ends[side] =
            (tac_pose){vec3_add(all->head.position, vec3(side ? 0.25f : -0.25f, -0.5f, -0.15f)), FINGERS_AHEAD};
}

static void open_hands(stage *set)
{
    for (tac_side side = TAC_LEFT; side <= TAC_RIGHT; side++) {
        tac_hand_input *hand = &set->hands[side];
        *hand = TAC_DEF(tac_hand_input, .pose = hand->pose);
    }
}

static void begin_errand(stage *set, party *all)
{
    all->errand = all->errand == ERRAND_PROPS ? (errand_kind)pick(set, ERRAND_KINDS) : ERRAND_PROPS;
    all->seconds = 0;
    all->length = random_between(set, 3, 8);
    all->side = (tac_side)pick(set, 2);
    all->bone = all->errand == ERRAND_LEAD ? TAC_BONE_RIGHT_HAND : PICK(set, LIMBS);
    all->thing = tac_body_find(set->world, PICK(set, THINGS));
    all->pull = vec3_add(random_vector(set, 0.3f), vec3(0, 0, 0.3f));
    all->head = upright_pose(vec3(0, EYE_HEIGHT, 0.8f), random_between(set, -0.5f, 0.5f));
    all->play.guided[TAC_LEFT] = all->play.guided[TAC_RIGHT] = all->errand != ERRAND_PROPS;
    open_hands(set);
    if (all->errand == ERRAND_PROPS)
        stand_at(set, vec3_add(all->play.place, all->head.position), 0);
    else
        go_to_errand(set, all);
    if (all->errand == ERRAND_LEAD)
        direct(set, TAC_COMMAND_ACT, (tac_command){.action = "get_up"});
}

/* In the tracking space, and `short_by` toward the player. */
static tac_vec3 reach_for(const stage *set, const party *all, float short_by)
{
    tac_vec3 point = pose_unapply(origin_of(set), errand_point(set, all));
    tac_vec3 from_head = vec3_sub(vec3_mad(point, VEC3_FORWARD, -short_by), set->head.position);
    return vec3_add(set->head.position, vec3_limit(from_head, 1));
}

static void run_errand(stage *set, party *all)
{
    tac_vec3 *end = &all->play.ends[all->side].position;
    float since = all->seconds - REACH_SECONDS;
    if (since < 0) {
        *end = reach_for(set, all, all->errand == ERRAND_SHOVE ? 0.3f : 0.1f);
    } else if (all->errand == ERRAND_STROKE) {
        *end = vec3_mad(reach_for(set, all, 0.08f), VEC3_UP, 0.06f * sinf(3 * since));
    } else if (all->errand == ERRAND_SHOVE) {
        *end = reach_for(set, all, sinf(4 * since) > 0 ? -0.3f : 0.3f);
    } else {
        set->hands[all->side].grip = 1;
        if (all->errand == ERRAND_LEAD)
            set->hands[TAC_LEFT].stick[1] = since > 0.3f ? -0.45f : 0;
        else if (since > 0.2f)
            *end = vec3_mad(*end, all->pull, 3 * sinf(3 * (since - 0.2f)) * set->dt);
    }
}

void party_tick(stage *set, party *all)
{
    if (all->seconds >= all->length)
        begin_errand(set, all);
    all->seconds += set->dt;
    if (all->errand != ERRAND_PROPS)
        run_errand(set, all);
    set->head = pose_lerp(set->head, all->head, 3 * set->dt);
    direct_kai(set, all);
    host_character(set, all);
    host_player(set, all);
    romp_tick(set, &all->play);
}

void party_pause(stage *set, party *all)
{
    all->length = 0;
    open_hands(set);
    for (tac_side side = TAC_LEFT; side <= TAC_HEAD; side++)
        tell(set, TAC_COMMAND_DROP, (tac_command){.hand = side});
    direct(set, TAC_COMMAND_ACT, (tac_command){.action = "rest"});
    tick(set);
    tac_player_destroy(set->world, tac_player_find(set->world, "bob"));
    tac_character_destroy(set->world, tac_character_find(set->world, "noa"));
    romp_clear(set);
}
