/* The people in a room, on its thread: their coming and going, and what each is told about the others. */
#include "server/room_parts.h"
#include "server/spawns.h"
#include "tactus/avatar.h"
#include "tactus/interactor.h"

#include <string.h>

const char *seat_get_player(const seat *where)
{
    return member_get_address(where->seated).player;
}

seat *room_find_seat(room *self, const char *player)
{
    for (seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->seated && strcmp(seat_get_player(each), player) == 0)
            return each;
    return NULL;
}

store_user room_find_user(void *user, const char *player)
{
    const seat *found = room_find_seat(user, player);
    return found ? found->person.asker.user.id : 0;
}

size_t room_list_people(room *self, room_name names[TAC_MAX_PLAYERS])
{
    size_t count = 0;
    pthread_mutex_lock(&self->audience_lock);
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++) {
        if (each->attending && names)
            names[count] = each->name;
        count += each->attending != NULL;
    }
    pthread_mutex_unlock(&self->audience_lock);
    return count;
}

/* ---- Where they start ---- */

static tac_player_state get_state(const room *self, const seat *where)
{
    tac_player_state state = TAC_DEF(tac_player_state);
    tac_player_get_state(self->world, tac_player_find(self->world, seat_get_player(where)), &state);
    return state;
}

/* Used alone, a scene's own players start exactly where it says. */
static bool is_fixed(const room *self, size_t index)
{
    return self->seats[index].person.asker.alone && index < self->scene->player_count &&
           strcmp(self->present->id, PLACE_SCENE) == 0;
}

void room_choose_spawn(room *self, size_t index, bool all_move)
{
    const place *where = self->present;
    tac_vec3 taken[2 * TAC_MAX_PLAYERS + TAC_MAX_CHARACTERS + 1];
    size_t count = 0;
    for (size_t i = 0; i < (all_move ? index : TAC_MAX_PLAYERS); i++) {
        const seat *other = &self->seats[i];
        if (!other->seated || i == index)
            continue;
        tac_player_state state = get_state(self, other);
        taken[count++] = other->spawn.position;
        if (!all_move)
            taken[count++] = state.has_head ? state.head.position : state.origin.position;
    }
    for (size_t i = 0; index != HOST_SEAT && i < where->role_count; i++)
        taken[count++] = where->roles[i].def.pose.position;
    if (index != HOST_SEAT)
        taken[count++] = where->spawns[HOST_SEAT].position;

    tac_quat turn = where->spawns[index].rotation;
    bool planned = turn.x != 0 || turn.y != 0 || turn.z != 0 || turn.w != 0 || index < self->scene->player_count;
    tac_pose wanted = where->spawns[planned ? index : HOST_SEAT];
    seat *chosen = &self->seats[index];
    chosen->spawn = is_fixed(self, index) ? wanted : spawn_find_free(self->world, wanted, taken, count);
    member_set_spawn(chosen->seated, chosen->spawn);
}

/* ---- Coming and going ---- */

static void tell_what_was_heard(seat *where)
{
    jtext text = {0};
    people_write_rejoined(&text, where->settled);
    room_send_once(where->seated, &text);
}

void room_note_person(room *self, seat *where, const occupant *person)
{
    if (where->attending && where->person.muted != person->muted)
        self->bookmark = store_get_bookmark(self->saved);
    where->person = *person;
    const char *player = seat_get_player(where);
    pthread_mutex_lock(&self->audience_lock);
    snprintf(where->name.player, sizeof where->name.player, "%s", player);
    snprintf(where->name.called, sizeof where->name.called, "%s",
             person->asker.alone ? player : person->asker.user.display_name);
    pthread_mutex_unlock(&self->audience_lock);
    self->people_changed = true;
}

void room_seat(room *self, const request *job)
{
    seat *where = &self->seats[job->seat];
    room_disinherit(self, where, job);
    where->arrived = ++self->movements;
    where->seated = job->who;
    where->wired = job->wired;
    room_note_person(self, where, &job->person);
    room_choose_spawn(self, job->seat, false);
    if (job->returning && where->has_origin)
        member_set_spawn(job->who, where->origin);
    member_enter(job->who, self->world);
    member_set_spawn(job->who, where->spawn);
    self->member_count++;

    if (job->same_page)
        tell_what_was_heard(where);
    where->settled = 0;
    if (!job->returning)
        where->ignored_count = 0;
    for (size_t i = 0; i < where->ignored_count; i++)
        member_ignore(job->who, where->ignored[i], true);
}

void room_unseat(room *self, seat *where)
{
    member *who = where->seated;
    for (size_t i = 0; where->attending && room_addons[i]; i++)
        if (room_addons[i]->farewell)
            room_addons[i]->farewell(self->addons[i], who);
    room_end_attendance(self, where);
    cast_forget_member(&self->cast, who);
    where->origin = get_state(self, where).origin;
    where->has_origin = true;
    member_exit(who, self->world);
    where->seated = NULL;
    where->departed = ++self->movements;
    self->bookmark = store_get_bookmark(self->saved);
    self->member_count--;
    self->people_changed = true;
    room_note_leaving(self, member_get_ticket(who));
}

void room_release_grips(room *self, const seat *where)
{
    static const tac_side SIDES[] = {TAC_LEFT, TAC_RIGHT, TAC_NO_SIDE};
    const char *name = seat_get_player(where);
    tac_player player = tac_player_find(self->world, name);
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
        tac_hand_state hand = TAC_DEF(tac_hand_state);
        tac_interactor_state aim = TAC_DEF(tac_interactor_state);
        if (SIDES[i] != TAC_NO_SIDE)
            tac_hand_get_state(self->world, player, SIDES[i], &hand);
        tac_interactor_get_state(self->world, player, SIDES[i], &aim);
        if (hand.holding.generation || hand.holding_character.generation || aim.holding.generation)
            tac_world_submit(self->world,
                             &TAC_DEF(tac_command, .kind = TAC_COMMAND_DROP, .player = name, .hand = SIDES[i]), NULL);
    }
}

void room_note_ignored(room *self, seat *where, const char *player, bool ignored)
{
    size_t index = 0;
    while (index < where->ignored_count && strcmp(where->ignored[index], player) != 0)
        index++;
    if (where->seated && !member_ignore(where->seated, player, ignored))
        member_send_error(where->seated, "you are ignoring as many people as you can");
    else if (ignored && index == where->ignored_count)
        snprintf(where->ignored[where->ignored_count++], TAC_NAME_SIZE, "%s", player);
    else if (!ignored && index < where->ignored_count)
        memmove(where->ignored[index], where->ignored[--where->ignored_count], TAC_NAME_SIZE);
    self->people_changed = true;
}

/* ---- What they are told ---- */

static void note_avatar(room *self, seat *where)
{
    const tac_player_def *def = tac_player_get_def(self->world, tac_player_find(self->world, seat_get_player(where)));
    const char *asset = def && def->avatar ? tac_avatar_get_info(def->avatar)->asset : "";
    if (strcmp(asset, where->avatar) == 0)
        return;
    snprintf(where->avatar, sizeof where->avatar, "%s", asset);
    self->people_changed = true;
}

static void send_people(room *self, const seat *to)
{
    people_entry entries[TAC_MAX_PLAYERS];
    size_t count = 0;
    for (const seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending)
            entries[count++] = (people_entry){.id = each->person.identity,
                                              .player = each->name.player,
                                              .called = each->name.called,
                                              .role = account_role_names[each->person.asker.user.role],
                                              .avatar = each->avatar[0] ? each->avatar : NULL,
                                              .host = each->person.hosts,
                                              .moderates = occupant_moderates(&each->person),
                                              .muted = each->person.muted,
                                              .ignored = member_ignores(to->attending, each->name.player)};
    jtext text = {0};
    people_write_list(&text, to->person.title, !to->person.asker.alone, entries, count);
    room_send_once(to->attending, &text);
}

void room_tell_of_people(room *self)
{
    if (!store_has_reached(self->saved, self->bookmark))
        return;
    for (seat *each = self->seats; each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending)
            note_avatar(self, each);
    for (const seat *each = self->seats; self->people_changed && each < self->seats + TAC_MAX_PLAYERS; each++)
        if (each->attending)
            send_people(self, each);
    self->people_changed = false;
}

void room_send_once(member *who, jtext *text)
{
    if (!text->failed)
        member_send_object(who, text->data, text->size);
    jtext_free(text);
}
