#include "mind/prose.h"

#include "mind/model/model.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ESCAPE '\033'
#define REPLACEMENT "\xEF\xBF\xBD"
#define CUT_MARK "\n[… too long, so a part is left out …]\n"

bool prose_is_among(const char *start, size_t size, const char *choices)
{
    for (size_t each; (each = strcspn(choices, " ")) > 0; choices += each + (choices[each] == ' '))
        if (each == size && strncasecmp(start, choices, size) == 0)
            return true;
    return false;
}

/* As ECMA-48 has them. A string that is never ended stops with its line. */
static size_t measure_escape(const char *text)
{
    size_t at = 2;
    if (text[1] == '[') {
        while (text[at] >= ' ' && text[at] <= '?')
            at++;
        return at + (text[at] >= '@' && text[at] <= '~');
    }
    if (!text[1] || !strchr("]PX^_", text[1]))
        return text[1] > ' ' && text[1] <= '~' ? 2 : 1;
    at += strcspn(text + at, "\a\033\n");
    return at + (text[at] == '\a');
}

static bool is_control(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    return (bytes[0] < ' ' && *text != '\n' && *text != '\t') || bytes[0] == 0x7F ||
           (bytes[0] == 0xC2 && bytes[1] < 0xA0);
}

char *prose_clean(const char *text, size_t size)
{
    char *copy = calloc(size + 1, 1), *clean = copy ? malloc(size * strlen(REPLACEMENT) + 1) : NULL, *out = clean;
    if (clean) {
        memcpy(copy, text, size);
        for (size_t at = 0, length; at<size; at += length> 0 ? length : 1) {
            length = copy[at] == ESCAPE ? measure_escape(copy + at) : jtext_character_size(copy + at);
            if (length == 0 && copy[at])
                out = stpcpy(out, REPLACEMENT);
            else if (!is_control(copy + at))
                out = (char *)memcpy(out, copy + at, length) + length;
        }
        *out = '\0';
    }
    free(copy);
    return clean;
}

static void add_inert(spool *out, const char *text, bool in_quotes)
{
    for (; *text; text++) {
        if (*text == '<' && (isalpha((unsigned char)text[1]) || text[1] == '/' || text[1] == '|'))
            spool_add_text(out, "&lt;");
        else
            spool_add(out, in_quotes && strchr("\">\n", *text) ? "'" : text, 1);
    }
}

void prose_quote(spool *out, const char *tag, const char *name, const char *text)
{
    prose_add(out, name ? "<%s name=\"" : "<%s", tag);
    add_inert(out, name ? name : "", true);
    spool_add_text(out, name ? "\">" : ">");
    add_inert(out, text, false);
    prose_add(out, "</%s>", tag);
}

const char *prose_call_user(const char *name)
{
    size_t size = strcspn(name, "-");
    bool is_seat = prose_is_among(name, size, "player guest") && !name[size + strspn(name + size, "-0123456789")];
    return is_seat ? PROSE_USER : name;
}

char *prose_shorten(const char *text, int tokens)
{
    size_t size = strlen(text), kept = size;
    spool shorter = {0};
    spool_add_text(&shorter, text);
    for (int now; kept > 0 && (now = model_text_tokens(spool_text(&shorter))) > tokens;) {
        kept = tokens > 0 ? (size_t)(0.95 * (double)kept * tokens / now) : 0;
        spool_cut(&shorter, excerpt_fit(text, kept - kept / 3));
        prose_add(&shorter, "%s%s", kept > 0 ? CUT_MARK : "…", text + excerpt_fit(text, size - kept / 3));
    }
    char *copy = strdup(spool_text(&shorter));
    spool_free(&shorter);
    return copy;
}

void prose_add(spool *text, const char *format, ...)
{
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    int size = vsnprintf(NULL, 0, format, values);
    char *more = size >= 0 ? malloc((size_t)size + 1) : NULL;
    if (more)
        vsnprintf(more, (size_t)size + 1, format, again);
    va_end(again);
    va_end(values);
    text->failed |= !more;
    spool_add_text(text, more);
    free(more);
}
