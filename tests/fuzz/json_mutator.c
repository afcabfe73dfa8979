#include "json_mutator.h"

#include "base/array.h"
#include "base/hash.h"

#include <string.h>

#define MOST_COPIES 40

/* A value, and where it is. `name` is the key of it, or of the lists that it is in. */
typedef struct json_spot {
    json_t *value, *parent;
    const char *key, *name;
    size_t index;
} json_spot;

typedef struct json_draw {
    uint64_t *random;
    const char *name; /* if not NULL, only containers of this name count */
    size_t seen;
    json_spot chosen;
} json_draw;

static size_t below(uint64_t *random, size_t count)
{
    *random = hash_bytes(HASH_START, random, sizeof *random);
    return count ? (*random >> 24) % count : 0;
}

static void draw_from(json_draw *draw, json_spot at)
{
    bool counts = draw->name ? strcmp(at.name, draw->name) == 0 && json_is_object(at.value) : at.parent != NULL;
    if (counts && below(draw->random, ++draw->seen) == 0)
        draw->chosen = at;
    const char *key;
    json_t *member;
    json_object_foreach(at.value, key, member) draw_from(draw, (json_spot){member, at.value, key, key, 0});

    /* One number stands for its list, or poses and meshes would get nearly every change. */
    size_t count = json_array_size(at.value);
    size_t first = json_is_number(json_array_get(at.value, 0)) ? below(draw->random, count) : count;
    for (size_t i = 0; i < count; i++)
        if (first == count || i == first)
            draw_from(draw, (json_spot){json_array_get(at.value, i), at.value, NULL, at.name, i});
}

static json_spot draw_spot(json_t *root, const char *name, uint64_t *random)
{
    json_draw draw = {.random = random, .name = name};
    draw_from(&draw, (json_spot){.value = root, .name = ""});
    return draw.chosen;
}

static json_t *vary_number(double number, uint64_t *random)
{
    static const double odd[] = {0,     1,    -1,   2,   3,   0.5,  32,    33,     255,    256,    1e-4, 1e-7, 1e-20,
                                 1e-40, 1000, 2000, 1e4, 1e5, -1e5, 65536, 0x1p31, 0x1p32, 0x1p63, 3e38, 1e300};
    static const double factors[] = {-1, 0.001, 0.1, 0.5, 0.999, 1.001, 2, 10, 1000};
    size_t way = below(random, 5);
    number = way < 2   ? odd[below(random, COUNT_OF(odd))]
             : way < 4 ? number * factors[below(random, COUNT_OF(factors))]
                       : number + (double)below(random, 7) - 3;
    bool whole = number > -1e15 && number < 1e15 && number == (double)(json_int_t)number;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *draw_word(const json_t *words, uint64_t *random)
{
    return json_copy(json_array_get(words, below(random, json_array_size(words))));
}

static json_t *invent(const json_t *words, uint64_t *random)
{
    static const char *const values[] = {"null", "true", "false", "[]", "{}", "\"\"", "[0,1,0]", "[0,1,0,0,0,0,1]"};
    size_t way = below(random, 3);
    return way == 0   ? vary_number(1, random)
           : way == 1 ? draw_word(words, random)
                      : json_loads(values[below(random, COUNT_OF(values))], JSON_DECODE_ANY, NULL);
}

/* Of about the lengths at which names and lines are cut, in letters of two bytes. */
static json_t *long_text(uint64_t *random)
{
    char text[2048];
    size_t size = (32u << below(random, 6)) + below(random, 4) - 2;
    for (size_t i = 0; i < size; i++)
        text[size - 1 - i] = "\xA9\xC3"[i % 2];
    if (size % 2)
        text[0] = 'a';
    return json_stringn(text, size);
}

static json_t *vary(json_t *root, const json_t *value, const json_t *words, uint64_t *random)
{
    if (json_is_number(value))
        return vary_number(json_number_value(value), random);
    if (json_is_boolean(value))
        return json_boolean(json_is_false(value));
    if (json_is_string(value) && below(random, 2))
        return below(random, 8) ? draw_word(words, random) : long_text(random);
    for (int tries = 0; tries < 8; tries++) {
        const json_t *other = draw_spot(root, NULL, random).value;
        if (json_typeof(other) == json_typeof(value))
            return json_deep_copy(other);
    }
    return invent(words, random);
}

/* Takes over the value. NULL removes what was there. */
static void put(json_spot at, json_t *value)
{
    if (at.key && value)
        json_object_set_new(at.parent, at.key, value);
    else if (at.key)
        json_object_del(at.parent, at.key);
    else if (value)
        json_array_set_new(at.parent, at.index, value);
    else
        json_array_remove(at.parent, at.index);
}

static void add_beside(json_spot at, const json_t *words, uint64_t *random)
{
    json_t *word = draw_word(words, random);
    if (at.key)
        json_object_set_new(at.parent, json_string_value(word), invent(words, random));
    for (size_t left = below(random, 8) ? 1 : below(random, MOST_COPIES); !at.key && left > 0; left--) {
        json_t *copy = json_deep_copy(at.value);
        if (json_object_get(copy, "name"))
            json_object_set_new(copy, "name", json_sprintf("n%zu", below(random, 1000)));
        json_array_insert_new(at.parent, at.index, copy);
    }
    json_decref(word);
}

typedef struct json_line {
    json_t *root;
    size_t start, end;
} json_line;

static json_line draw_line(const uint8_t *data, size_t size, uint64_t *random)
{
    json_line line = {json_loadb((const char *)data, size, 0, NULL), 0, size};
    size_t count = 0;
    for (size_t start = 0, end; !line.root && start < size; start = end + 1) {
        const uint8_t *ending = memchr(data + start, '\n', size - start);
        end = ending ? (size_t)(ending - data) : size;
        if (below(random, ++count) == 0)
            line = (json_line){NULL, start, end};
    }
    if (count > 1)
        line.root = json_loadb((const char *)data + line.start, line.end - line.start, 0, NULL);
    return line;
}

/* Releases the line. */
static size_t write_back(uint8_t *data, size_t size, size_t room, json_line line)
{
    char *text = json_dumps(line.root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    size_t length = text ? strlen(text) : 0, whole = size - (line.end - line.start) + length;
    bool fits = text && whole <= room;
    if (fits) {
        memmove(data + line.start + length, data + line.end, size - line.end);
        memcpy(data + line.start, text, length); // NOLINT(bugprone-not-null-terminated-result)
    }
    free(text);
    json_decref(line.root);
    return fits ? whole : 0;
}

size_t json_mutate(uint8_t *data, size_t size, size_t room, const json_t *words, uint32_t seed)
{
    uint64_t random = seed;
    json_line line = draw_line(data, size, &random);
    json_spot at = draw_spot(line.root, NULL, &random);
    size_t way = below(&random, 10);
    if (at.value && way < 2)
        add_beside(at, words, &random);
    else if (at.value)
        put(at, way == 2 ? NULL : way == 3 ? invent(words, &random) : vary(line.root, at.value, words, &random));
    return write_back(data, size, room, line);
}

size_t json_graft(uint8_t *data, size_t size, size_t room, const uint8_t *donor, size_t donor_size, uint32_t seed)
{
    uint64_t random = seed;
    json_line line = draw_line(data, size, &random), other = draw_line(donor, donor_size, &random);
    json_spot from = draw_spot(other.root, NULL, &random);
    json_spot like = from.value ? draw_spot(other.root, from.name, &random) : from;
    json_spot to = like.value ? draw_spot(line.root, like.name, &random) : like;
    if (to.value && to.parent && !to.key && below(&random, 2)) {
        json_array_insert_new(to.parent, to.index + below(&random, 2), json_deep_copy(like.value));
    } else {
        json_t *giver = to.value ? like.value : other.root;
        void *member = json_object_iter(giver);
        for (size_t skipped = below(&random, json_object_size(giver)); skipped > 0; skipped--)
            member = json_object_iter_next(giver, member);
        json_object_set_new(to.value ? to.value : line.root, json_object_iter_key(member),
                            json_deep_copy(json_object_iter_value(member)));
    }
    json_decref(other.root);
    return write_back(data, size, room, line);
}
