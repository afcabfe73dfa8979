#include "import/clip/bvh.h"

#include "import/clip/keys.h"
#include "import/syntax.h"
#include "import/unicode.h"

#include <string.h>
#include <strings.h>

#define LARGEST_VALUE 1e9
#define SHORTEST_FRAME 1e-4 /* seconds */

enum {
    WORD_SIZE = 128,
    SHOWN = 24, /* bytes of a word, in a message */
    LARGEST_EXPONENT = 999,
};

static const char *const CHANNELS[BVH_MAX_CHANNELS] = {"Xposition", "Yposition", "Zposition", "Xrotation", "Yrotation",
                                                       "Zrotation", "Xscale",    "Yscale",    "Zscale"};

/* The document's line is kept up to date, so that messages name it. */
typedef struct parser {
    bvh *file;
    const char *at, *end;
    const location *root;
} parser;

static bool is_mark(char c)
{
    return c == '{' || c == '}' || c == ':';
}

/* In bytes, or 0. Text that was copied from a web page has no-break spaces. */
static size_t space_length(const char *at, const char *end)
{
    return (unsigned char)*at <= ' ' ? 1 : end - at >= 2 && memcmp(at, "\xC2\xA0", 2) == 0 ? 2 : 0;
}

/* Gives whether anything is left: in the text, or in the line if `in_line`. */
static bool skip_space(parser *p, bool in_line)
{
    for (size_t length; p->at < p->end && (length = space_length(p->at, p->end)) > 0; p->at += length) {
        if (*p->at == '\n' && in_line)
            return false;
        p->root->in->line += *p->at == '\n' && p->at + 1 < p->end;
    }
    return p->at < p->end;
}

/* Of the word that comes next. */
static size_t word_length(parser *p)
{
    if (!skip_space(p, false))
        return 0;
    size_t length = 1;
    while (!is_mark(*p->at) && p->at + length < p->end && space_length(p->at + length, p->end) == 0 &&
           !is_mark(p->at[length]))
        length++;
    return length;
}

static bool take(parser *p, const char *word)
{
    size_t length = word_length(p);
    bool there = length == strlen(word) && strncasecmp(p->at, word, length) == 0;
    p->at += there ? length : 0;
    return there;
}

static bool fail_wanting(parser *p, const char *what)
{
    size_t length = word_length(p);
    if (length == 0)
        return fail_at(p->root, "expected %s, but the file ends; was it cut short?", what);

    /* The file may be in any encoding, and a message must be UTF-8. */
    const char *end = p->at;
    for (const char *next = end; end < p->at + length && end < p->at + SHOWN; end = next)
        if (utf8_next(&next, p->at + length) < 0)
            return fail_at(p->root, "expected %s, but found bytes that aren't UTF-8", what);
    return fail_at(p->root, "expected %s, but found \"%.*s\"", what, (int)(end - p->at), p->at);
}

static bool expect(parser *p, const char *word, const char *what)
{
    return take(p, word) || fail_wanting(p, what);
}

static bool take_sign(const char **at, const char *end)
{
    bool has_sign = *at < end && (**at == '-' || **at == '+');
    return has_sign && *(*at)++ == '-';
}

static size_t take_digits(const char **at, const char *end, double *value)
{
    const char *start = *at;
    for (; *at < end && **at >= '0' && **at <= '9'; ++*at)
        *value = *value * 10 + (**at - '0');
    return (size_t)(*at - start);
}

/* strtod depends on the locale. So do some exporters, which is why a comma may be the decimal point. */
static bool to_number(const char *at, const char *end, double *value)
{
    double digits = 0, exponent = 0;
    bool negative = take_sign(&at, end);
    size_t whole = take_digits(&at, end, &digits), decimals = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        at++;
        decimals = take_digits(&at, end, &digits);
    }
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        bool small = take_sign(&at, end);
        if (take_digits(&at, end, &exponent) == 0)
            return false;
        exponent = fmin(exponent, LARGEST_EXPONENT) * (small ? -1 : 1);
    }
    *value = (negative ? -digits : digits) / pow(10, (double)decimals - exponent);
    return at == end && whole + decimals > 0 && fabs(*value) <= LARGEST_VALUE;
}

static bool take_number(parser *p, double *value)
{
    size_t length = word_length(p);
    if (!to_number(p->at, p->at + length, value))
        return fail_wanting(p, "a number of at most 1e9");
    p->at += length;
    return true;
}

static bool take_count(parser *p, const char *what, double most, size_t *count)
{
    double value;
    size_t length = word_length(p);
    if (!to_number(p->at, p->at + length, &value) || value < 0 || value > most || value != floor(value))
        return fail_wanting(p, what);
    p->at += length;
    *count = (size_t)value;
    return true;
}

static bool parse_offset(parser *p, bvh_joint *joint)
{
    double x = 0, y = 0, z = 0;
    if (!take_number(p, &x) || !take_number(p, &y) || !take_number(p, &z))
        return false;
    joint->offset = vec3((float)x, (float)y, (float)z);
    return true;
}

static bool parse_channels(parser *p, bvh_joint *joint)
{
    size_t count = 0;
    if (joint->count > 0)
        return fail_at(p->root, "the joint already has its CHANNELS");
    if (!take_count(p, "the number of channels, from 0 to 9", BVH_MAX_CHANNELS, &count))
        return false;
    joint->first = (uint32_t)p->file->width;
    for (; joint->count < count; joint->count++) {
        uint8_t kind = 0;
        while (kind < BVH_MAX_CHANNELS && !take(p, CHANNELS[kind]))
            kind++;
        if (kind == BVH_MAX_CHANNELS)
            return fail_wanting(p, "a channel such as Xposition or Zrotation");
        joint->channels[joint->count] = kind;
    }
    p->file->width += count;
    return true;
}

/* A name is the rest of its line, since it may have spaces in it. */
static bool open_joint(parser *p, bool is_end, int32_t *current)
{
    char name[WORD_SIZE] = "";
    for (size_t length = 0; p->at < p->end && *p->at != '\n' && *p->at != '{'; p->at++)
        if (length < sizeof name - 1)
            name[length++] = *p->at;
    if (p->file->joints.count == CLIP_MAX_JOINTS)
        return refuse_at(p->root, TAC_ERROR_LIMIT, "there are more than %d joints and end sites", CLIP_MAX_JOINTS);
    if (!array_push(&p->file->joints, (bvh_joint){.name = bone_name_read(is_end ? NULL : name), .parent = *current}))
        return fail_memory(p->root);
    *current = (int32_t)p->file->joints.count - 1;
    return expect(p, "{", "\"{\"");
}

static bool parse_hierarchy(parser *p)
{
    int32_t current = -1;
    bool ok = expect(p, "HIERARCHY", "HIERARCHY, as in a BVH file, or a VRM animation");
    while (ok) {
        bvh_joint *joint = current >= 0 ? &p->file->joints.items[current] : NULL;
        if (!joint && p->file->joints.count > 0 && take(p, "MOTION"))
            return true;
        if (take(p, joint ? "JOINT" : "ROOT"))
            ok = open_joint(p, false, &current);
        else if (!joint)
            ok = fail_wanting(p, p->file->joints.count > 0 ? "MOTION" : "ROOT");
        else if (take(p, "End"))
            ok = open_joint(p, true, &current);
        else if (take(p, "OFFSET"))
            ok = parse_offset(p, joint);
        else if (take(p, "CHANNELS"))
            ok = parse_channels(p, joint);
        else if (take(p, "}"))
            current = joint->parent;
        else
            ok = fail_wanting(p, "OFFSET, CHANNELS, JOINT, End Site or \"}\"");
    }
    return false;
}

static bool parse_timing(parser *p, size_t *promised)
{
    if (!expect(p, "Frames", "\"Frames:\""))
        return false;
    take(p, ":");
    if (!take_count(p, "the number of frames", LARGEST_VALUE, promised) || !expect(p, "Frame", "\"Frame Time:\"") ||
        !expect(p, "Time", "\"Frame Time:\""))
        return false;
    take(p, ":");
    return take_number(p, &p->file->frame_time) &&
           (p->file->frame_time >= SHORTEST_FRAME ||
            fail_at(p->root, "the frame time must be at least %g s, but is %g", SHORTEST_FRAME, p->file->frame_time));
}

static bool parse_row(parser *p)
{
    bvh *file = p->file;
    size_t count = 0;
    if (!array_reserve(&file->values, file->values.count + file->width))
        return fail_memory(p->root);
    for (double value = 0; skip_space(p, true); count++) {
        /* A file that is cut short may end inside a number. */
        if (p->at + word_length(p) == p->end && strchr("+-.eE", p->end[-1]) && !to_number(p->at, p->end, &value)) {
            p->at = p->end;
            break;
        }
        if (!take_number(p, &value))
            return false;
        if (count < file->width)
            file->values.items[file->values.count + count] = (float)value;
    }
    if (count == file->width) {
        file->values.count += count;
        return clip_check_length((double)file->frame_count++ * file->frame_time, p->root);
    }
    size_t line = p->root->in->line;
    bool is_cut = count < file->width && file->frame_count > 0 && !skip_space(p, false);
    p->root->in->line = line;
    if (is_cut)
        warn_at(p->root, "the last frame has only %zu of its %zu numbers, and is left out", count, file->width);
    return is_cut || fail_at(p->root, "has %zu numbers, but the joints have %zu channels", count, file->width);
}

/* So that a clip that is too long is refused before its numbers are read. The last row may be cut short. */
static bool check_row_count(parser ahead)
{
    size_t line = ahead.root->in->line, rows = 0;
    for (; ahead.at && skip_space(&ahead, false); rows++)
        ahead.at = memchr(ahead.at, '\n', (size_t)(ahead.end - ahead.at));
    ahead.root->in->line = 0;
    bool ok = clip_check_length(((double)rows - 2) * ahead.file->frame_time, ahead.root);
    ahead.root->in->line = line;
    return ok;
}

static bool parse_rows(parser *p, size_t promised)
{
    if (!check_row_count(*p))
        return false;
    while (skip_space(p, false))
        if (!parse_row(p))
            return false;
    p->root->in->line = 0;
    if (p->file->frame_count == 0)
        return fail_at(p->root, "has no frames");
    if (p->file->frame_count != promised)
        warn_at(p->root, "says that it has %zu frames, but has %zu", promised, p->file->frame_count);
    return true;
}

bool bvh_parse(bvh *file, const char *text, size_t size, document *in)
{
    parser p = {file, text, text + size, AT_ROOT(in)};
    in->line = 1;
    for (const char *first = text + syntax_leading_space(text, size); p.at < first; p.at++)
        in->line += *p.at == '\n';
    size_t promised = 0;
    bool ok = parse_hierarchy(&p) && parse_timing(&p, &promised) && parse_rows(&p, promised);
    in->line = 0;
    return ok;
}

void bvh_free(bvh *file)
{
    array_free(&file->joints);
    array_free(&file->values);
}
