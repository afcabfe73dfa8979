/* Who has which seat, on the network's thread. A seat remembers its last person, so that they can come back to it. */
#include "server/room_parts.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define RETURN_SECONDS 600 /* within which somebody comes back to where they were */
#define JOINS_AT_ONCE 30
#define JOINS_EACH_SECOND 1

static bool scene_has_player(const tac_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->player_count; i++)
        if (strcmp(scene->players[i]->name, name) == 0)
            return true;
    return false;
}

/* One of the scene's players, or else a numbered guest. An account gives it its own name. */
static tac_player_def define_player(const room *self, size_t index, const caller *asker, char name[TAC_NAME_SIZE])
{
    const tac_scene *scene = self->scene;
    tac_player_def def = index < scene->player_count ? *scene->players[index] : TAC_DEF(tac_player_def, .name = name);
    int guests = 0;
    for (size_t i = scene->player_count; i <= index; i++) {
        do
            snprintf(name, TAC_NAME_SIZE, "guest-%d", ++guests);
        while (scene_has_player(scene, name));
    }
    if (!asker->alone)
        def.name = asker->user.name;
    return def;
}

static bool has_key(const booking *kept, const char *key)
{
    return strlen(key) == REJOIN_KEY_SIZE - 1 && sodium_memcmp(kept->key, key, REJOIN_KEY_SIZE) == 0;
}

/* An account needs no key. NULL if they have none. */
static booking *find_own(room *self, const caller *asker, const char *key)
{
    for (booking *each = self->bookings; each < self->bookings + TAC_MAX_PLAYERS; each++)
        if (asker->alone ? !each->user && has_key(each, key) : each->user == asker->user.id)
            return each;
    return NULL;
}

static bool awaits_return(const booking *kept)
{
    return kept->key[0] && clock_now() - kept->left < RETURN_SECONDS;
}

/* With accounts, the first is kept for the host, and those that somebody may come back to are given last. */
static booking *find_free(room *self, const occupant *person)
{
    bool alone = person->asker.alone;
    booking *spare = NULL;
    for (size_t i = alone || person->rank == STANDING_HOST ? 0 : 1; i < TAC_MAX_PLAYERS; i++) {
        booking *each = &self->bookings[i];
        if (each->leave)
            continue;
        if (alone || i == HOST_SEAT || !awaits_return(each))
            return each;
        if (!spare || each->left < spare->left)
            spare = each;
    }
    return spare;
}

static booking *find_booking(room *self, const member *who)
{
    for (booking *each = self->bookings; each < self->bookings + TAC_MAX_PLAYERS; each++)
        if (each->leave && each->leave->who == who)
            return each;
    return NULL;
}

member *room_find_double(room *self, const caller *asker, const char *key)
{
    const booking *own = find_own(self, asker, key);
    return own && own->leave ? own->leave->who : NULL;
}

close_code room_find_missed_code(room *self, const caller *asker, const char *key)
{
    const booking *own = *key ? find_own(self, asker, key) : NULL;
    if (!own)
        return CLOSE_NONE;
    if (has_key(own, key))
        return own->removed ? CLOSE_REMOVED : CLOSE_NONE;
    return own->leave ? CLOSE_REPLACED : CLOSE_NONE;
}

void room_note_removal(room *self, const member *who)
{
    find_booking(self, who)->removed = true;
}

/* One that the room has forgotten is taken up again, so that the page is known even if it misses its welcome. */
static void make_key(const char *given, char key[REJOIN_KEY_SIZE])
{
    if (strlen(given) == REJOIN_KEY_SIZE - 1) {
        memcpy(key, given, REJOIN_KEY_SIZE);
        return;
    }
    unsigned char bytes[REJOIN_KEY_SIZE / 2];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(key, REJOIN_KEY_SIZE, bytes, sizeof bytes);
}

/* It gives nothing of the key away, and has few enough bits for any reader of JSON. */
static int64_t derive_identity(const char key[REJOIN_KEY_SIZE])
{
    uint64_t digest[2];
    crypto_generichash((unsigned char *)digest, sizeof digest, (const unsigned char *)key, REJOIN_KEY_SIZE, NULL, 0);
    return (int64_t)(digest[0] >> 16);
}

/* NULL on failure. */
static booking *choose_seat(room *self, const occupant *person, booking *own, tac_error *error)
{
    booking *chosen = own ? own : find_free(self, person);
    if (!chosen)
        failure(error, TAC_ERROR_LIMIT, "the room is full: it holds %d players", TAC_MAX_PLAYERS);
    else if (!own || allowance_spend(&own->joins, 1, JOINS_AT_ONCE, JOINS_EACH_SECOND, clock_now()))
        return chosen;
    else
        failure(error, TAC_ERROR_LIMIT, "you have joined too often: wait a moment");
    return NULL;
}

static bool make_requests(request job, booking *made)
{
    made->join = room_copy_request(job);
    made->leave = room_copy_request((request){.kind = REQUEST_LEAVE, .who = job.who, .wired = job.wired});
    if (made->join && made->leave)
        return true;
    free(made->join);
    free(made->leave);
    return false;
}

member *room_join(room *self, occupant *person, const char *key, intercom **wired, tac_error *error)
{
    booking *own = find_own(self, &person->asker, key), *taken = choose_seat(self, person, own, error);
    if (!taken)
        return NULL;
    request job = {.kind = REQUEST_JOIN, .seat = (size_t)(taken - self->bookings)};
    job.returning = own && awaits_return(own);
    job.same_page = own && has_key(own, key);
    booking made = own ? *own : (booking){.user = person->asker.alone ? 0 : person->asker.user.id};
    made.removed = false;
    make_key(key, made.key);
    person->identity = person->asker.alone ? derive_identity(made.key) : person->asker.user.id;
    person->muted |= person->asker.alone && made.muted;
    person->hosts = person->asker.alone ? job.seat == HOST_SEAT : person->rank == STANDING_HOST;
    job.person = *person;

    char name[TAC_NAME_SIZE];
    const tac_player_def def = define_player(self, job.seat, &person->asker, name);
    job.who = member_create(self->def.id, &def);
    job.wired = *wired = job.who ? room_make_intercom(self, job.who) : NULL;
    if (job.wired && make_requests(job, &made)) {
        member_set_rejoin(job.who, made.key);
        member_set_muted(job.who, person->muted);
        *taken = made;
        return job.who;
    }
    intercom_destroy(job.wired);
    member_destroy(job.who);
    failure(error, TAC_ERROR_MEMORY, "out of memory");
    return NULL;
}

void room_let_in(room *self, member *who)
{
    booking *kept = find_booking(self, who);
    room_enqueue(self, kept->join, SIZE_MAX);
    kept->join = NULL;
}

bool room_update(room *self, member *who, const occupant *person)
{
    booking *kept = find_booking(self, who);
    kept->muted = person->muted;
    member_set_muted(who, person->muted);
    return room_ask(self, (request){.kind = REQUEST_UPDATE, .who = who, .person = *person}, SIZE_MAX);
}

allowance *room_get_paces(room *self, const member *who)
{
    return find_booking(self, who)->paces;
}

void room_leave(room *self, member *who)
{
    booking *kept = find_booking(self, who);
    room_enqueue(self, kept->leave, SIZE_MAX);
    kept->leave = NULL;
    kept->left = clock_now();
}
