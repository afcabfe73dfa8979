#include "mind/director/reading.h"

#include "mind/model/finding.h"
#include "mind/senses/wording.h"
#include "voice/words.h"

#include <jansson.h>
#include <string.h>
#include <strings.h>

static const json_t *get_any(const json_t *object, const char *const *keys)
{
    const char *key;
    json_t *value;
    for (; *keys; keys++)
        json_object_foreach((json_t *)object, key, value) if (strcasecmp(key, *keys) == 0) return value;
    return NULL;
}

static const json_t *get_action(const json_t *object)
{
    return get_any(object, (const char *[]){"action", "follow_up", "followup", "habit", "choice", "name", NULL});
}

static bool has_action(const json_t *object)
{
    return get_action(object) != NULL;
}

/* By its name, in any case and with any marks between its words. What follows the name is a target. */
static bool read_name(const char *text, wanted_action *wanted)
{
    word_list said;
    words_read(text, &said);
    size_t longest = 0;
    for (body_action action = 0; action < ACTION_COUNT; action++) {
        size_t length = words_match(&said, 0, wording_of_body(vocabulary_entry(action)->name).noun);
        if (length > longest) {
            longest = length;
            wanted->action = action;
        }
    }
    if (longest && longest < said.count && !wanted->target[0])
        wording_print(wanted->target, sizeof wanted->target, "%.*s",
                      (int)(said.words[said.count - 1].end - said.words[longest].start), said.words[longest].start);
    return longest > 0;
}

static bool read_object(const action_offer *offer, const json_t *object, wanted_action *wanted, char *reason)
{
    const json_t *action = get_action(object);
    if (json_is_object(action))
        return read_object(offer, action, wanted, reason);
    const json_t *target =
        get_any(object, (const char *[]){"target", "surface", "seat", "part", "animation", "side", NULL});
    *wanted = (wanted_action){0};
    if (json_is_null(action))
        return true;
    if (!json_is_string(action) || (target && !json_is_string(target) && !json_is_null(target))) {
        wording_print(reason, OBSTACLE_SIZE, "\"action\" must be a string, and so must \"target\" if there is one");
        return false;
    }
    const char *name = json_string_value(action);
    wording_copy(wanted->target, sizeof wanted->target, json_is_string(target) ? json_string_value(target) : "");
    if (read_name(name, wanted))
        return true;

    /* Near misses, such as "sit" or "stand_up". */
    wanted_action meant;
    if (parser_read(offer, name, VOICE_OF_DIRECTOR, &meant)) {
        wanted->action = meant.action;
        if (!wanted->target[0])
            memcpy(wanted->target, meant.target, sizeof wanted->target);
        return true;
    }
    char plain[TAC_NAME_SIZE];
    wording_copy(plain, sizeof plain, name);
    wording_print(reason, OBSTACLE_SIZE, "\"%s\" is not one of the actions", plain);
    return false;
}

reading_result reading_of_reply(const action_offer *offer, const char *text, wanted_action *wanted,
                                char reason[OBSTACLE_SIZE])
{
    json_t *object = model_find_object(text, has_action);
    if (object) {
        bool valid = read_object(offer, object, wanted, reason);
        json_decref(object);
        return valid ? READ_ACTION : READ_FAULTY;
    }
    /* JSON that was cut short may have lost its target, so it isn't read as prose. */
    if (strchr(text, '{')) {
        wording_print(reason, OBSTACLE_SIZE, "that is not valid JSON");
        return READ_FAULTY;
    }
    wording_print(reason, OBSTACLE_SIZE, "there is no JSON object in it");
    if (!word_read(text, &(word){0}))
        return READ_FAULTY;
    return parser_read(offer, text, VOICE_OF_DIRECTOR, wanted) ? READ_ACTION : READ_NOTHING;
}
