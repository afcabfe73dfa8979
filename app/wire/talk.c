#include "wire/talk.h"

#include "wire/failure.h"

#include <math.h>
#include <string.h>

#define MAX_ID 9007199254740991.0

static const char *const VERBS[] = {"once", "always", "deny", "stop", "retry"};
static const char *const MODES[] = {"off", "talk", "passive", "people"};

/* Its index, from `first` to `last`; or -1. */
static int find_word(const json_t *root, const char *key, const char *const *words, int first, int last)
{
    const char *given = json_string_value(json_object_get(root, key));
    for (int i = first; given && i <= last; i++)
        if (strcmp(given, words[i]) == 0)
            return i;
    return -1;
}

static bool is_absent(const json_t *value)
{
    return !value || json_is_null(value);
}

bool talk_read_character(const json_t *root, char character[TAC_NAME_SIZE], tac_error *error)
{
    const json_t *name = json_object_get(root, "character");
    size_t size = json_string_length(name);
    if (!is_absent(name) && (size == 0 || size >= TAC_NAME_SIZE))
        return failure(error, TAC_ERROR_INVALID, "\"character\" must be a character's name");
    snprintf(character, TAC_NAME_SIZE, "%s", size > 0 ? json_string_value(name) : "");
    return true;
}

bool talk_read_approval(const json_t *root, member_talk *talk, tac_error *error)
{
    const json_t *id = json_object_get(root, "id");
    double number = json_number_value(id);
    int answer = find_word(root, "answer", VERBS, TALK_ONCE, TALK_DENY);
    if (!json_is_number(id) || fabs(number) > MAX_ID || number != floor(number))
        return failure(error, TAC_ERROR_INVALID, "\"id\" must be an approval's number");
    if (answer < 0)
        return failure(error, TAC_ERROR_INVALID, "\"answer\" must be \"once\", \"always\" or \"deny\"");
    *talk = (member_talk){.verb = (talk_verb)answer, .id = (int64_t)number};
    return true;
}

bool talk_read_chat(const json_t *root, member_talk *talk, tac_error *error)
{
    int verb = find_word(root, "do", VERBS, TALK_STOP, TALK_RETRY);
    if (verb < 0)
        return failure(error, TAC_ERROR_INVALID, "\"do\" must be \"stop\" or \"retry\"");
    *talk = (member_talk){.verb = (talk_verb)verb};
    return talk_read_character(root, talk->character, error);
}

bool talk_read_microphone(const json_t *root, microphone_setting *setting, tac_error *error)
{
    const json_t *answers = json_object_get(root, "answers"), *why = json_object_get(root, "failure");
    int mode = find_word(root, "mode", MODES, MICROPHONE_OFF, MICROPHONE_PEOPLE);
    if (mode < 0)
        return failure(error, TAC_ERROR_INVALID, "\"mode\" must be \"off\", \"people\", \"talk\" or \"passive\"");
    if (!is_absent(answers) && !json_is_boolean(answers))
        return failure(error, TAC_ERROR_INVALID, "\"answers\" must be true or false");
    if (!is_absent(why) && !json_is_string(why))
        return failure(error, TAC_ERROR_INVALID, "\"failure\" must be text");
    *setting = (microphone_setting){.mode = (microphone_mode)mode, .answers = !json_is_false(answers)};
    snprintf(setting->failure, sizeof setting->failure, "%s", is_absent(why) ? "" : json_string_value(why));
    return talk_read_character(root, setting->character, error);
}

void talk_write_microphone(jtext *text, const microphone_status *status, const player_names *passive)
{
    jtext_string(jtext_key(text, "mode"), MODES[status->mode]);
    jtext_bool(jtext_key(text, "hearing"), status->hearing);
    if (status->heard) {
        jtext_string(jtext_key(text, "heard"), status->heard);
        jtext_double(jtext_key(text, "settled"), status->settled);
    }
    if (status->error)
        jtext_string(jtext_key(text, "error"), status->error);
    jtext_open(jtext_key(text, "passive"), '[');
    for (size_t i = 0; i < passive->count; i++)
        jtext_string(text, passive->names[i]);
    jtext_close(text, ']');
}
