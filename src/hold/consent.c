#include "hold/consent.h"

#include "hold/interactor.h"

#include <string.h>

static bool includes(const tac_audience *audience, const char *name)
{
    bool named = false;
    for (size_t i = 0; i < audience->except_count && !named; i++)
        named = strcmp(audience->except[i], name) == 0;
    return named != (audience->who == TAC_WHO_EVERYBODY);
}

bool consent_allows(const tac_player_def *own, const tac_player_def *other, tac_liberty liberty)
{
    bool pushes = includes(&own->consent->push, other->name);
    bool grabs = includes(&own->consent->grab, other->name);
    if (liberty == TAC_LIBERTY_TOUCH)
        return pushes || grabs || includes(&own->consent->touch, other->name);
    return liberty == TAC_LIBERTY_PUSH ? pushes : liberty == TAC_LIBERTY_GRAB && grabs;
}

static const tac_player_def *def_at(const holds *all, uint32_t set, size_t index)
{
    const interactor *any = set & PLAYER_BIT(index) ? all->interactors[3 * index] : NULL;
    return any ? any->def : NULL;
}

bool consent_given(const holds *all, uint32_t owners, uint32_t others, tac_liberty liberty)
{
    for (size_t i = 0; i < TAC_MAX_PLAYERS && owners >> i; i++) {
        const tac_player_def *own = def_at(all, owners, i);
        for (size_t j = 0; own && j < TAC_MAX_PLAYERS && others >> j; j++) {
            const tac_player_def *other = def_at(all, others, j);
            if (other && other != own && !consent_allows(own, other, liberty))
                return false;
        }
    }
    return true;
}

bool consent_to_meet(const holds *all, uint32_t some, uint32_t others)
{
    return consent_given(all, some, others, TAC_LIBERTY_TOUCH) && consent_given(all, others, some, TAC_LIBERTY_TOUCH);
}

static uint32_t wearer_of(const holds *all, const prop *item)
{
    for (size_t i = 0; is_socketed(item) && i < TAC_MAX_PLAYERS; i++)
        if (all->seats->wearers[i].body == item->state.seat.carrier)
            return PLAYER_BIT(i);
    return 0;
}

static const prop *outermost(const holds *all, const prop *item)
{
    while (is_socketed(item) && props_of_body(all->scenery, item->state.seat.carrier))
        item = props_of_body(all->scenery, item->state.seat.carrier);
    return item;
}

uint32_t consent_owners(const holds *all, const prop *item)
{
    item = outermost(all, item);
    uint32_t owners = wearer_of(all, item);
    if (item->holders == 0 && !item->claimed)
        return owners;
    physics_body body = item->state.body;
    for (size_t i = 0; i < all->interactors_used; i++) {
        const interactor *own = all->interactors[i];
        if (own && (own->state.held.body == body || (own->hand && held_body(own->hand) == body)))
            owners |= PLAYER_BIT(own->who.player.index);
    }
    return owners;
}

bool consent_to_take(const holds *all, const holder *hand, const prop *item)
{
    uint32_t taker = PLAYER_BIT(hand->who.player.index);
    /* What is held out is offered, and what is worn is not. */
    return consent_to_meet(all, consent_owners(all, item), taker) &&
           consent_given(all, wearer_of(all, outermost(all, item)), taker, TAC_LIBERTY_GRAB);
}
