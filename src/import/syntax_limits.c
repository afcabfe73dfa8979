/* Counting takes a tenth of the time that building the values would, and no memory. */
#include "import/syntax.h"

#include "base/text.h"

#include <string.h>

/* A list or an object that is open. */
typedef struct census_level {
    bool is_list;
    size_t commas;
    const char *key; /* the last one in it */
    size_t key_size;
} census_level;

typedef struct census {
    census_level levels[MAX_DEPTH + 2]; /* from 1 */
    size_t depth, values, containers, keys;
} census;

/* Gives the closing quote, or the end. */
static const char *skip_string(const char *at, const char *end)
{
    while (++at < end && *at != '"')
        at += *at == '\\' && at + 1 < end;
    return at;
}

/* Follows the open levels from `depth`, to name the innermost. */
static bool refuse_list(const census *seen, size_t depth, size_t most, const location *at)
{
    const census_level *level = &seen->levels[depth];
    if (depth == seen->depth)
        return refuse_at(at, TAC_ERROR_LIMIT, "has %zu items, and the limit is %zu", level->commas + 1, most);
    char key[TAC_NAME_SIZE];
    text_format(key, sizeof key, "%.*s", (int)level->key_size, level->key ? level->key : "");
    return refuse_list(seen, depth + 1, most, level->is_list ? AT_INDEX(at, level->commas) : AT_KEY(at, key));
}

static bool is_on_path(const census *seen, const char *path)
{
    for (const census_level *level = seen->levels + 1; level < seen->levels + seen->depth; level++) {
        size_t size = strcspn(path, ".");
        bool is_key = size > 0 && size == level->key_size && memcmp(path, level->key, size) == 0;
        if (*path == '*' ? !level->is_list : level->is_list || !is_key)
            return false;
        path += size + (path[size] == '.');
    }
    return !*path;
}

static bool check_closing(const census *seen, const list_limit *lists, const location *root)
{
    const census_level *level = &seen->levels[seen->depth];
    for (; level->is_list && lists && lists->path; lists++)
        if (level->commas >= lists->most && is_on_path(seen, lists->path))
            return refuse_list(seen, 1, lists->most, root);
    return true;
}

static bool check_count(size_t count, size_t most, const char *what, const location *root)
{
    return count <= most || refuse_at(root, TAC_ERROR_LIMIT, "has more than %zu %s", most, what);
}

bool syntax_check_limits(const char *text, size_t size, const list_limit *lists, const location *root)
{
    census seen = {.values = 1};
    const char *end = text + size, *string = text, *last = text; /* the last mark */
    for (const char *at = text; at < end && seen.depth <= MAX_DEPTH; at++) {
        census_level *level = &seen.levels[seen.depth];
        if ((unsigned char)*at <= ' ')
            continue;
        if (*at == ',') {
            seen.values++;
            level->commas++;
        } else if (*at == '"') {
            string = at;
            if ((at = skip_string(at, end)) == end)
                break;
        } else if (*at == ':' && *last == '"' && last > string) {
            seen.keys++;
            level->key = string + 1;
            level->key_size = (size_t)(last - level->key);
        } else if (*at == '[' || *at == '{') {
            seen.containers++;
            seen.values++;
            seen.levels[++seen.depth] = (census_level){.is_list = *at == '['};
        } else if ((*at == ']' || *at == '}') && seen.depth > 0) {
            if (!check_closing(&seen, lists, root))
                return false;
            seen.values -= *last == '[' || *last == '{';
            seen.depth--;
        }
        last = at;
    }
    return check_count(seen.values, MAX_VALUES, "values", root) &&
           check_count(seen.containers, MAX_CONTAINERS, "lists and objects", root) &&
           check_count(seen.keys, MAX_KEYS, "keys", root);
}
