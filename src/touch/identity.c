#include "touch/identity.h"

#include "base/text.h"

_Static_assert((int)TOUCHER_CHARACTER == (int)TAC_TOUCHER_CHARACTER, "the kinds are in the same order");

const field identity_fields[] = {
    FIELD(identity, kind, FIELD_UINTS),
    FIELD(identity, index, FIELD_UINTS),
    FIELD(identity, generation, FIELD_UINTS),
    {0},
};

identity identity_of(const toucher *source)
{
    if (source->kind == TOUCHER_PROP)
        return (identity){TAC_TOUCHER_PROP, source->body.index, source->body.generation};
    if (source->kind == TOUCHER_CHARACTER)
        return (identity){TAC_TOUCHER_CHARACTER, source->character.index, source->character.generation};
    return (identity){(tac_toucher)source->kind, source->player.index, source->player.generation};
}

tac_player identity_player(identity who)
{
    return who.kind <= TAC_TOUCHER_BODY ? (tac_player){who.index, who.generation} : (tac_player){0};
}

tac_event *identity_add_event(identity who, const char *name, feeler self, tac_event_type type)
{
    static const tac_side sides[] = {TAC_LEFT, TAC_RIGHT, TAC_HEAD, TAC_NO_SIDE};
    tac_event *event = feeler_add_event(self, type);
    if (who.kind == TAC_TOUCHER_PROP) {
        event->body = (tac_body){who.index, who.generation};
        text_copy(event->body_name, sizeof event->body_name, name);
    } else if (who.kind == TAC_TOUCHER_CHARACTER) {
        text_copy(event->other_name, sizeof event->other_name, name);
    } else {
        event->player = identity_player(who);
        event->hand = sides[who.kind];
        text_copy(event->player_name, sizeof event->player_name, name);
    }
    return event;
}
