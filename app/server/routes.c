#include "server/routes.h"

#include "wire/failure.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_MAX_BODY (16 << 10)
#define ALL_THE_REST "{...}"

/* Each of these returns how much of the path it takes: zero if it doesn't fit. */

static size_t measure_id(const char *path, int64_t *id)
{
    char *end = NULL;
    errno = 0;
    *id = isdigit((unsigned char)*path) ? strtoll(path, &end, 10) : 0;
    return *id > 0 && errno == 0 ? (size_t)(end - path) : 0;
}

/* The longest, of "(a|b)". */
static size_t measure_choice(const char *path, const char *choices)
{
    size_t longest = 0;
    for (size_t size; *choices != ')'; choices += size + 1) {
        size = strcspn(choices + 1, "|)");
        if (size > longest && strncmp(path, choices + 1, size) == 0)
            longest = size;
    }
    return longest;
}

static size_t measure_word(const char *path, char follower)
{
    size_t size = strcspn(path, (const char[]){'/', follower, '\0'});
    return size < ADDRESS_WORD_SIZE ? size : 0;
}

static bool fits(const char *pattern, const char *path, route_address *address)
{
    memset(address->ids, 0, sizeof address->ids);
    memset(address->words, 0, sizeof address->words);
    size_t ids = 0, words = 0, size;
    for (const char *at = pattern; *at; at++, path += size) {
        if (strcmp(at, ALL_THE_REST) == 0)
            return true;
        if (*at == '(' || *at == '{') {
            size = *at == '(' ? measure_choice(path, at) : measure_word(path, at[2]);
            memcpy(address->words[words++], path, size);
            at += strcspn(at, ")}");
        } else {
            size = *at == '#' ? measure_id(path, &address->ids[ids++]) : *at == *path;
        }
        if (size == 0)
            return false;
    }
    return !*path;
}

/* The client's files take only the paths that no other route has, by any method. */
const route *route_lookup(route_method method, const char *path, route_address *address, unsigned *others)
{
    *others = 0;
    for (const route *const *table = route_tables; *table; table++)
        for (const route *way = *table; way->pattern; way++) {
            bool is_last_resort = strcmp(way->pattern, "/" ALL_THE_REST) == 0;
            if ((is_last_resort && (*others || method != way->method)) || !fits(way->pattern, path, address))
                continue;
            if (way->method == method)
                return way;
            *others |= 1u << way->method;
        }
    return NULL;
}

size_t route_get_max_body(const route *way)
{
    return way->method == METHOD_GET ? 0 : way->max_body ? way->max_body : USUAL_MAX_BODY;
}

void routes_print(FILE *out)
{
    static const char *const methods[] = {"", "GET", "POST", "DELETE"};
    static const char *const rates[RATE_COUNT] = {"usual", "write", "upload", "costly", "secret"};
    for (const route *const *table = route_tables; *table; table++)
        for (const route *way = *table; way->pattern; way++)
            fprintf(out, "{\"method\":\"%s\",\"path\":\"%s\",\"role\":\"%s\",\"max_body\":%zu,\"rate\":\"%s\"}\n",
                    methods[way->method], way->pattern, account_role_names[way->least], route_get_max_body(way),
                    rates[way->rate]);
}

const char *address_get(const route_address *address, const char *key)
{
    size_t size = strlen(key);
    for (const char *pair = address->query; *pair; pair += strlen(pair) + 1)
        if (strncmp(pair, key, size) == 0 && (pair[size] == '=' || !pair[size]))
            return pair + size + (pair[size] == '=');
    return NULL;
}

const char *address_get_room(const route_address *address)
{
    const char *id = address_get(address, "room");
    return id && *id ? id : "main";
}

bool address_get_count(const route_address *address, const char *key, int64_t most, int64_t *value, tac_error *error)
{
    const char *text = address_get(address, key);
    if (!text)
        return true;
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || number > (unsigned long long)most)
        return failure(error, TAC_ERROR_INVALID, "The %s must be a whole number, and at most %" PRId64 ".", key, most);
    *value = (int64_t)number;
    return true;
}
