/* Words that are for a character: what they are called, whom words are for, and passing those on. */
#include "voice/listener_parts.h"

#include <string.h>
#include <strings.h>

#define SHORTEST_FIRST_NAME 3 /* bytes */

void listener_set_hearer(listener *self, remark_hearer *hear, void *user)
{
    self->hear = hear;
    self->hearer = user;
}

bool listener_is_dismissed(const listener *self, const char *character)
{
    for (size_t i = 0; i < self->absent_count; i++)
        if (strcmp(self->absent[i].def->name, character) == 0)
            return true;
    return false;
}

/* ---- Names ---- */

static bool is_in_cast(const listener *self, const char *character)
{
    return tac_character_find(self->world, character).generation || listener_is_dismissed(self, character);
}

void listener_set_alias(listener *self, const char *character, const char *alias)
{
    nickname *entry = NULL;
    for (nickname *each = self->nicknames; each < self->nicknames + MAX_CAST; each++)
        if (strcmp(each->character, character) == 0 || (!entry && !is_in_cast(self, each->character)))
            entry = each;
    if (!entry)
        return;
    snprintf(entry->character, sizeof entry->character, "%s", character);
    snprintf(entry->alias, sizeof entry->alias, "%s", alias);
}

const char *listener_call(const listener *self, const char *character)
{
    for (const nickname *each = self->nicknames; each < self->nicknames + MAX_CAST; each++)
        if (strcmp(each->character, character) == 0 && each->alias[0])
            return each->alias;
    return character;
}

size_t listener_list_names(const listener *self, const char **names, size_t capacity)
{
    size_t count = 0;
    for (tac_character each = {0}; count < capacity && (each = tac_character_next(self->world, each)).generation;)
        names[count++] = tac_character_get_def(self->world, each)->name;
    for (size_t i = 0; i < self->absent_count && count < capacity; i++)
        names[count++] = self->absent[i].def->name;
    for (const nickname *each = self->nicknames; each < self->nicknames + MAX_CAST && count < capacity; each++)
        if (each->alias[0] && strcasecmp(each->alias, each->character) != 0 && is_in_cast(self, each->character))
            names[count++] = each->alias;
    return count;
}

/* "Rose Vale" answers to "Rose", but "The Doctor" not to "the". */
static bool take_first_name(const char *alias, char first[ALIAS_SIZE])
{
    word_list parts;
    term known;
    words_read(alias, &parts);
    if (parts.count < 2 || strlen(parts.words[0].text) < SHORTEST_FIRST_NAME ||
        (lexicon_find(&parts, 0, &known) && known.kind != TERM_COLOR))
        return false;
    snprintf(first, ALIAS_SIZE, "%s", parts.words[0].text);
    return true;
}

static void find_called(const listener *self, const char *character, const char *words, char called[ALIAS_SIZE])
{
    for (const nickname *each = self->nicknames; each < self->nicknames + MAX_CAST; each++) {
        if (strcmp(each->character, character) != 0)
            continue;
        memcpy(called, each->alias, ALIAS_SIZE);
        if (grammar_mentions(words, called) ||
            (take_first_name(each->alias, called) && grammar_mentions(words, called)))
            return;
    }
    snprintf(called, ALIAS_SIZE, "%s", character);
}

void call_roll(const listener *self, const char *words, roll_call *roll)
{
    size_t count = 0;
    for (tac_character each = {0}; (each = tac_character_next(self->world, each)).generation;)
        snprintf(roll->names[count++], TAC_NAME_SIZE, "%s", tac_character_get_def(self->world, each)->name);
    for (size_t i = 0; i < self->absent_count; i++)
        snprintf(roll->names[count++], TAC_NAME_SIZE, "%s", self->absent[i].def->name);
    for (size_t i = 0; i < count; i++) {
        find_called(self, roll->names[i], words, roll->called[i]);
        roll->pointers[i] = roll->called[i];
    }
    roll->cast = (cast_names){roll->pointers, count, self->absent_count};
}

void use_own_names(const roll_call *roll, intent_list *list)
{
    for (intent *each = list->items; each < list->items + list->count; each++)
        for (size_t i = 0; i < roll->cast.count; i++)
            if (each->character == roll->called[i])
                each->character = roll->names[i];
}

/* ---- Passing on ---- */

/* NULL if they aren't there. Only someone who would have had a reply, and meant one character, is told so. */
static const char *find_hearer(exchange *talk, const char *name)
{
    bool refuses = talk->ears->hear && (name || talk->addressee);
    const tac_character_def *def = tac_character_get_def(talk->ears->world, choose_character(talk, name, refuses));
    return def ? def->name : NULL;
}

void pass_on_talk(exchange *talk, const roll_call *roll)
{
    listener *self = talk->ears;
    const char *words = talk->words;
    if (!self->hear || !words[strspn(words, " \t\r\n")])
        return;
    int named = grammar_find_addressee(words, roll->cast);
    const char *character = find_hearer(talk, named >= 0 ? roll->names[named] : NULL);
    if (character)
        self->hear(self->hearer, &(remark){.player = talk->who->name, .character = character, .words = words});
}

/* Each character's run of them is obeyed by itself, so that they learn only of their own refusal. */
void obey_plain_requests(exchange *talk, intent_list *list)
{
    listener *self = talk->ears;
    const char *words = talk->words;
    if (!find_hearer(talk, list->items[0].character))
        return;
    talk->is_remark = self->hear != NULL;
    for (size_t i = 0; i < list->count;) {
        intent_list run = {0};
        for (const char *whose = list->items[i].character; i < list->count && list->items[i].character == whose;)
            intents_add(&run, list->items[i++]);
        talk->refusal[0] = '\0';
        obey_all(talk, &run, "requested");
        const tac_character_def *def =
            tac_character_get_def(self->world, choose_character(talk, run.items[0].character, false));
        if (def && self->hear)
            self->hear(self->hearer,
                       &(remark){talk->who->name, def->name, words, true, talk->refusal[0] ? talk->refusal : NULL});
    }
}
