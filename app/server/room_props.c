/* What visitors put into the world, on the room's thread: a few props, which are theirs alone to remove, and pushes. */
#include "server/room_props.h"

#include "server/access/gatehouse.h"
#include "server/lobby/lobby.h"
#include "server/room_parts.h"
#include "server/site.h"
#include "wire/clock.h"
#include "wire/failure.h"
#include "wire/posed.h"

#include <math.h>

#define MAX_BODIES 2048 /* past which a host with an account adds no more */
#define REVIEW_TICKS 16

/* The engine's work goes by the pairs of parts that overlap. A few balls may be dropped on one spot. */
#define MAX_PILED_PAIRS 4
#define RESTING_DEPTH 0.01f /* metres */

#define FALLING_REACH 2.5f     /* metres from a character's middle, within which they may land on somebody */
#define IMPULSE_EACH_SECOND 50 /* N s */

typedef struct burden {
    size_t props, parts, points;
} burden;

static const burden MOST_EACH = {24, 48, 256}, MOST_IN_ALL = {MAX_LOANS, 320, 1024};

typedef struct bounds {
    tac_vec3 low, high;
} bounds;

static void forget_the_removed(room *self)
{
    for (size_t i = self->loan_count; i-- > 0;)
        if (!tac_body_get_def(self->world, self->loans[i].body))
            self->loans[i] = self->loans[--self->loan_count];
}

/* At once, so that the handle is known, and no other command can take the name in between. */
static bool submit_now(room *self, const tac_command *given, tac_error *error)
{
    tac_command command = *given;
    command.immediate = true;
    return tac_world_submit(self->world, &command, error);
}

/* ---- Whether there is room for a prop ---- */

static void add_burden(burden *sum, const tac_body_def *def)
{
    sum->props++;
    sum->parts += def->part_count;
    for (size_t i = 0; i < def->part_count; i++)
        sum->points += def->parts[i].point_count;
}

static bool check_burden(burden sum, burden most, const char *who, tac_error *error)
{
    return (sum.props <= most.props && sum.parts <= most.parts && sum.points <= most.points) ||
           failure(error, TAC_ERROR_LIMIT,
                   "%s may have at most %zu props in a room, with %zu parts and %zu hull points in all", who,
                   most.props, most.parts, most.points);
}

static void include_box(bounds *all, tac_vec3 middle, tac_vec3 half)
{
    all->low = (tac_vec3){fminf(all->low.x, middle.x - half.x), fminf(all->low.y, middle.y - half.y),
                          fminf(all->low.z, middle.z - half.z)};
    all->high = (tac_vec3){fmaxf(all->high.x, middle.x + half.x), fmaxf(all->high.y, middle.y + half.y),
                           fmaxf(all->high.z, middle.z + half.z)};
}

static bounds get_bounds(const tac_body_def *def, tac_pose pose)
{
    bounds all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const tac_part *each = def->parts; each < def->parts + def->part_count; each++) {
        tac_pose placed = posed_compose(pose, each->pose);
        float width = 2 * each->radius, height = each->kind == TAC_PART_SPHERE ? width : each->height;
        tac_vec3 size = each->kind == TAC_PART_BOX ? each->size : (tac_vec3){width, height, width};
        if (each->kind != TAC_PART_HULL)
            include_box(&all, placed.position, posed_extent(placed.rotation, size));
        for (size_t i = 0; i < each->point_count; i++)
            include_box(&all, posed_point(placed, each->points[i]), (tac_vec3){0, 0, 0});
    }
    return all;
}

static bool overlap(bounds a, bounds b)
{
    return fminf(a.high.x - b.low.x, b.high.x - a.low.x) > RESTING_DEPTH &&
           fminf(a.high.y - b.low.y, b.high.y - a.low.y) > RESTING_DEPTH &&
           fminf(a.high.z - b.low.z, b.high.z - a.low.z) > RESTING_DEPTH;
}

static bool check_space(const room *self, store_user user, const tac_body_def *def, tac_error *error)
{
    burden own = {0}, all = {0};
    add_burden(&own, def);
    add_burden(&all, def);
    bounds wanted = get_bounds(def, def->pose);
    size_t pairs = 0;
    for (const prop_loan *each = self->loans; each < self->loans + self->loan_count; each++) {
        const tac_body_def *other = tac_body_get_def(self->world, each->body);
        tac_body_state state = TAC_DEF(tac_body_state);
        tac_body_get_state(self->world, each->body, &state);
        add_burden(&all, other);
        if (each->user == user)
            add_burden(&own, other);
        if (overlap(wanted, get_bounds(other, state.pose)))
            pairs += def->part_count * other->part_count;
    }
    return check_burden(own, MOST_EACH, "a visitor", error) &&
           check_burden(all, MOST_IN_ALL, "all visitors together", error) &&
           (pairs <= MAX_PILED_PAIRS || failure(error, TAC_ERROR_LIMIT, "other props are in the way there"));
}

/* ---- Adding and removing ---- */

static bool lend(room *self, store_user user, const tac_command *command, tac_error *error)
{
    forget_the_removed(self);
    if (!check_space(self, user, command->body_def, error))
        return false;
    const char *name = command->body_def->name;
    if (tac_body_find(self->world, name).generation)
        return failure(error, TAC_ERROR_INVALID, "there is already a body called \"%s\"", name);
    if (!submit_now(self, command, error))
        return false;
    self->loans[self->loan_count++] = (prop_loan){tac_body_find(self->world, name), user};
    return true;
}

static bool take_back(room *self, const seat *from, const tac_command *command, tac_error *error)
{
    tac_body body = tac_body_find(self->world, command->body);
    for (const prop_loan *each = self->loans; body.generation && each < self->loans + self->loan_count; each++)
        if (each->body.index == body.index && each->body.generation == body.generation &&
            each->user == from->person.asker.user.id)
            return submit_now(self, command, error);
    jtext text = {0};
    people_write_refusal(&text, "a visitor can remove only the props that they have added", NULL, true);
    room_send_once(from->seated, &text);
    return true;
}

void room_recall_props(room *self, store_user user)
{
    for (size_t i = 0; i < self->loan_count; i++)
        if (self->loans[i].user == user)
            tac_body_destroy(self->world, self->loans[i].body);
    forget_the_removed(self);
}

void room_clear_after(room *self, member *who)
{
    room_ask(self, (request){.kind = REQUEST_CLEAR_AFTER, .who = who}, SIZE_MAX);
}

static bool may_come(const room *self, store_user user)
{
    const site *served = self->def.services->served;
    caller who = {0};
    return gatehouse_find_user(served->gate, user, &who.user) && !who.user.suspended &&
           lobby_admits(served->rooms, &who, self->def.id) != STANDING_NONE;
}

/* They needn't be here when they lose the right, so no socket brings the news. */
void room_review_props(room *self)
{
    store_user cleared = 0;
    for (size_t i = 0; self->tick_count % REVIEW_TICKS == 0 && i < self->loan_count; i++) {
        store_user user = self->loans[i].user;
        if (user != cleared && !may_come(self, user)) {
            room_recall_props(self, user);
            return;
        }
        cleared = user;
    }
}

static bool has_space(const tac_world *world, tac_error *error)
{
    size_t count = 0;
    for (tac_body each = tac_body_next(world, (tac_body){0}); each.generation; each = tac_body_next(world, each))
        count++;
    return count < MAX_BODIES || failure(error, TAC_ERROR_LIMIT, "a room may have at most %d bodies", MAX_BODIES);
}

/* ---- Commands ---- */

/* A character who is pushed over moves the hands of whoever they fall on. */
static bool check_push(const tac_world *world, seat *from, const tac_command *command, tac_error *error)
{
    tac_character_state pushed = TAC_DEF(tac_character_state);
    if (!tac_character_get_state(world, tac_character_find(world, command->character), &pushed))
        return true;
    tac_player pusher = tac_player_find(world, seat_get_player(from));
    for (tac_player each = tac_player_next(world, (tac_player){0}); each.generation;
         each = tac_player_next(world, each)) {
        tac_player_state state = TAC_DEF(tac_player_state);
        tac_player_get_state(world, each, &state);
        float distance = hypotf(state.head.position.x - pushed.centre.x, state.head.position.z - pushed.centre.z);
        if (each.index != pusher.index && state.has_head && distance < FALLING_REACH &&
            !tac_player_allows(world, each, pusher, TAC_LIBERTY_PUSH))
            return failure(error, TAC_ERROR_INVALID, "they could fall on somebody who doesn't let you push them");
    }
    tac_vec3 impulse = command->impulse;
    return allowance_spend(&from->pushes, hypotf(hypotf(impulse.x, impulse.y), impulse.z), 2 * VISITOR_MAX_IMPULSE,
                           IMPULSE_EACH_SECOND, clock_now()) ||
           failure(error, TAC_ERROR_LIMIT, "you have pushed too much: wait a moment");
}

static bool add_prop(room *self, const seat *from, tac_command command, tac_error *error)
{
    command.player = seat_get_player(from);
    if (from->person.rank < STANDING_HOST)
        return lend(self, from->person.asker.user.id, &command, error);
    return (from->person.asker.alone || has_space(self->world, error)) &&
           tac_world_submit(self->world, &command, error);
}

bool room_take_command(room *self, seat *from, const owned_command *given, tac_error *error)
{
    const tac_command *command = given->command;
    bool visiting = from->person.rank < STANDING_HOST;
    if (command->kind == TAC_COMMAND_SPAWN)
        return add_prop(self, from, *command, error);
    if (visiting && command->kind == TAC_COMMAND_REMOVE)
        return take_back(self, from, command, error);
    if (visiting && command->kind == TAC_COMMAND_PUSH && !check_push(self->world, from, command, error))
        return false;
    return cast_submit(&self->cast, self->world, from->seated, given, error);
}
