/* A character's switches are read from the world. A page says when one of its own changes. */
#include "voice/listener_parts.h"

#include <string.h>

#define STUTTER_SECONDS 1.5
#define KEY_SIZE 48

static const char *key_of(switch_id id, char key[KEY_SIZE])
{
    snprintf(key, KEY_SIZE, "switch.%s", switch_name(id));
    return key;
}

/* Those of characters are about one's own, and so don't go visiting. */
static bool is_kept(const listener *self, const speaker *who, switch_id id)
{
    switch_set kept = speaker_is_visitor(self, who) ? SWITCHES_KEPT & ~SWITCHES_OF_CHARACTERS : SWITCHES_KEPT;
    return self->def.saved && who->user && (SWITCH_BIT(id) & kept);
}

void keep_switch(listener *self, speaker *who, switch_id id, bool on)
{
    char key[KEY_SIZE];
    switch_set before = who->switches;
    who->switches = on ? before | SWITCH_BIT(id) : before & ~SWITCH_BIT(id);
    if (is_kept(self, who, id) && who->switches != before)
        store_set_setting(self->def.saved, who->user, key_of(id, key), on ? "on" : "off");
}

void load_switches(listener *self, speaker *who)
{
    char key[KEY_SIZE], value[8];
    who->switches = SWITCHES_USUALLY_ON;
    for (switch_id id = 0; id < SWITCH_COUNT; id++)
        if (is_kept(self, who, id) &&
            store_get_setting(self->def.saved, who->user, key_of(id, key), value, sizeof value) &&
            strcmp(value, "on") == 0)
            who->switches |= SWITCH_BIT(id);
    switch_set views = who->switches & SWITCHES_KEPT & ~SWITCHES_OF_CHARACTERS;
    if (!views)
        return;
    jtext *text = listener_open_event(self, "switches", who->name);
    jtext_open(jtext_key(text, "names"), '[');
    for (switch_id id = 0; id < SWITCH_COUNT; id++)
        if (views & SWITCH_BIT(id))
            jtext_string(text, switch_name(id));
    jtext_close(text, ']');
    jtext_close(text, '}');
}

static bool character_has(const tac_world *world, tac_character who, switch_id id)
{
    tac_character_state state = TAC_DEF(tac_character_state);
    return tac_character_get_state(world, who, &state) && (id == SWITCH_STASIS ? state.stasis : state.hold_mode);
}

bool switch_is_on(exchange *talk, switch_id id, const char *character)
{
    if (SWITCH_BIT(id) & SWITCHES_OF_CHARACTERS)
        return character_has(talk->ears->world, choose_character(talk, character, false), id);
    return (talk->who->switches & SWITCH_BIT(id)) != 0;
}

/* "Freeze Kai and freeze Rose" are two switches. */
static bool names_another(const speaker *who, const intent *wanted)
{
    const char *last = who->switched_for[wanted->which].name;
    return wanted->character && last[0] && strcmp(wanted->character, last) != 0;
}

/* Speech loses "off", so a spoken "on" for what is on turns it off. Typing loses nothing. */
bool settle_switch(exchange *talk, intent *wanted)
{
    moment *last = &talk->who->switched[wanted->which];
    if (!talk->typed && listener_is_recent(talk->ears, *last, STUTTER_SECONDS) && !names_another(talk->who, wanted))
        return false;
    *last = talk->typed ? (moment){0} : listener_now(talk->ears);
    if (wanted->on && (wanted->toggles || !talk->typed))
        wanted->on = !switch_is_on(talk, wanted->which, wanted->character);
    return true;
}

/* A stasis names the player, so that it holds only while they are there. */
static bool switch_character(listener *self, speaker *who, tac_character chosen, switch_id id, bool on,
                             tac_error *error)
{
    tac_command command =
        TAC_DEF(tac_command, .kind = id == SWITCH_STASIS ? TAC_COMMAND_SET_STASIS : TAC_COMMAND_SET_HOLD_MODE,
                .character = tac_character_get_def(self->world, chosen)->name, .player = who->name, .on = on);
    who->switched_for[id].who = chosen;
    snprintf(who->switched_for[id].name, TAC_NAME_SIZE, "%s", command.character);
    return tac_world_perform(self->world, &command, error);
}

/* An "off" without a name is for someone who has it on, however far away they are. */
static tac_character choose_subject(exchange *talk, const intent *wanted)
{
    const tac_world *world = talk->ears->world;
    tac_character chosen = choose_character(talk, wanted->character, wanted->on);
    if (wanted->on || wanted->character || character_has(world, chosen, wanted->which))
        return chosen;
    for (tac_character each = {0}; (each = tac_character_next(world, each)).generation;)
        if (character_has(world, each, wanted->which))
            return each;
    return chosen;
}

void obey_switch(exchange *talk, const intent *wanted)
{
    switch_id id = wanted->which;
    tac_error error;
    if (SWITCH_BIT(id) & SWITCHES_OF_CHARACTERS) {
        tac_character chosen = choose_subject(talk, wanted);
        if (chosen.generation ? !switch_character(talk->ears, talk->who, chosen, id, wanted->on, &error) &&
                                    !exchange_refuse(talk, error.message)
                              : wanted->on)
            return;
    }
    keep_switch(talk->ears, talk->who, id, wanted->on);
    exchange_say(talk, "%s %s.", switch_title(id), wanted->on ? "on" : "off");
}

/* A switch that was said outlasts its character, whom a reset or a restart replaces. It doesn't outlast the menu. */
void follow_character_switches(listener *self, speaker *who)
{
    for (switch_id id = 0; id < SWITCH_COUNT; id++) {
        if (!(who->switches & SWITCHES_OF_CHARACTERS & SWITCH_BIT(id)))
            continue;
        const subject *last = &who->switched_for[id];
        if (tac_character_get_def(self->world, last->who)) {
            keep_switch(self, who, id, character_has(self->world, last->who, id));
            continue;
        }
        tac_character heir = last->name[0] ? tac_character_find(self->world, last->name)
                                           : tac_character_next(self->world, (tac_character){0});
        if (heir.generation)
            switch_character(self, who, heir, id, true, NULL);
    }
}
