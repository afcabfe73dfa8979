#include "server/boards/ink.h"

#include "wire/failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In units, between a stroke's points. */
#define MIN_STEP 2
#define MAX_STEP 16

void ink_free(ink *self)
{
    free(self->strokes);
    *self = (ink){0};
}

bool ink_copy(const ink *self, ink *copy)
{
    *copy = *self;
    copy->capacity = self->count + 1;
    copy->strokes = malloc(copy->capacity * sizeof *copy->strokes);
    if (copy->strokes && self->count > 0)
        memcpy(copy->strokes, self->strokes, self->count * sizeof *self->strokes);
    return copy->strokes != NULL;
}

static bool is_blank(const ink *self, int sheet)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->strokes[i].sheet == sheet)
            return false;
    return true;
}

int ink_find_sheet(ink *self, const char *name, bool make)
{
    for (int i = 0; i < MAX_SHEETS; i++)
        if (strcmp(self->sheets[i], name) == 0)
            return i;
    for (int i = 0; make && i < MAX_SHEETS; i++) {
        if (!is_blank(self, i))
            continue;
        snprintf(self->sheets[i], sizeof self->sheets[i], "%s", name);
        return i;
    }
    return NO_SHEET;
}

static ink_stroke *add_stroke(ink *self, const ink_line *line)
{
    if (self->count == MAX_STROKES || line->sheet == NO_SHEET)
        return NULL;
    if (self->count == self->capacity) {
        size_t capacity = 2 * self->capacity + 64;
        ink_stroke *strokes = realloc(self->strokes, capacity * sizeof *strokes);
        if (!strokes)
            return NULL;
        self->strokes = strokes;
        self->capacity = capacity;
    }
    ink_stroke *added = &self->strokes[self->count++];
    *added =
        (ink_stroke){.id = ++self->last_id, .color = line->color, .sheet = (uint8_t)line->sheet, .width = line->width};
    return added;
}

static uint32_t every_point(const ink_stroke *stroke)
{
    return (uint32_t)(((uint64_t)1 << stroke->count) - 1);
}

static size_t count_up_to(const ink *self, uint32_t id)
{
    size_t end = self->count;
    while (end > 0 && self->strokes[end - 1].id > id)
        end--;
    return end;
}

static ink_stroke *find_stroke(ink *self, uint32_t id)
{
    size_t end = count_up_to(self, id);
    return end > 0 && self->strokes[end - 1].id == id ? &self->strokes[end - 1] : NULL;
}

static bool add_point(ink *self, ink_line *line, ink_point point)
{
    ink_stroke *last = line->stroke ? find_stroke(self, line->stroke) : NULL;
    if (!last || last->count == STROKE_POINTS) {
        bool joins = last && last->erased >> (STROKE_POINTS - 1) == 0;
        last = add_stroke(self, line);
        if (!last)
            return false;
        if (joins)
            last->points[last->count++] = line->end;
    }
    last->points[last->count++] = line->end = point;
    line->stroke = last->id;
    return self->has_news = true;
}

bool ink_draw(ink *self, ink_line *line, ink_point to)
{
    if (!line->stroke)
        return add_point(self, line, to);
    ink_point from = line->end;
    float dx = to.x - from.x, dy = to.y - from.y, length = hypotf(dx, dy);
    int steps = length < MIN_STEP ? 0 : (int)ceilf(length / MAX_STEP);
    bool ok = true;
    for (int i = 1; ok && i <= steps; i++)
        ok = add_point(
            self, line,
            (ink_point){(int16_t)lroundf(from.x + dx * i / steps), (int16_t)lroundf(from.y + dy * i / steps)});
    return ok;
}

static void erase_points(ink *self, ink_stroke *stroke, uint32_t points)
{
    if ((stroke->erased | points) == stroke->erased)
        return;
    stroke->erased |= points;
    self->has_news = stroke->rubbed = true;
}

static bool is_within(ink_point point, ink_point low, ink_point high, int margin)
{
    return point.x >= low.x - margin && point.x <= high.x + margin && point.y >= low.y - margin &&
           point.y <= high.y + margin;
}

void ink_rub(ink *self, int sheet, ink_point low, ink_point high, bool (*under)(const void *user, ink_point point),
             const void *user)
{
    for (size_t i = 0; i < self->count; i++) {
        ink_stroke *stroke = &self->strokes[i];
        if (stroke->sheet != sheet || !is_within(stroke->points[0], low, high, STROKE_POINTS * MAX_STEP))
            continue;
        for (int j = 0; j < stroke->count; j++)
            if (is_within(stroke->points[j], low, high, 0) && under(user, stroke->points[j]))
                erase_points(self, stroke, (uint32_t)1 << j);
    }
}

void ink_clear(ink *self, int sheet)
{
    for (size_t i = 0; i < self->count; i++)
        if (sheet == EVERY_SHEET || self->strokes[i].sheet == sheet)
            erase_points(self, &self->strokes[i], every_point(&self->strokes[i]));
}

/* Writes it and a comma before `end`, and returns where they begin. */
static char *put_before(char *end, int value)
{
    int left = abs(value);
    *--end = ',';
    do
        *--end = (char)('0' + left % 10);
    while ((left /= 10) > 0);
    if (value < 0)
        *--end = '-';
    return end;
}

/* The first as it is, and each other from the one before. */
static void write_points(const ink_stroke *stroke, int first, jtext *text)
{
    char digits[2 * sizeof "-65535" * STROKE_POINTS], *end = digits + sizeof digits, *start = end;
    for (int i = stroke->count - 1; i >= first; i--) {
        ink_point last = i > first ? stroke->points[i - 1] : (ink_point){0};
        start = put_before(put_before(start, stroke->points[i].y - last.y), stroke->points[i].x - last.x);
    }
    jtext_open(text, '[');
    jtext_raw(text, start, start < end ? (size_t)(end - start) - 1 : 0);
    jtext_close(text, ']');
}

static void write_stroke(const ink_stroke *stroke, int first, jtext *text)
{
    jtext_open(text, '{');
    jtext_uint(jtext_key(text, "id"), stroke->id);
    if (first == 0) {
        char color[16];
        snprintf(color, sizeof color, "#%06x", stroke->color);
        jtext_string(jtext_key(text, "color"), color);
        jtext_uint(jtext_key(text, "width"), stroke->width);
    }
    write_points(stroke, first, jtext_key(text, "points"));
    if (stroke->erased)
        jtext_uint(jtext_key(text, "erased"), stroke->erased);
    jtext_close(text, '}');
}

static void write_sheets(const ink *self, size_t first, size_t end, bool only_news, jtext *text)
{
    jtext_open(text, '{');
    for (int sheet = 0; sheet < MAX_SHEETS; sheet++) {
        bool opened = false;
        for (size_t i = first; i < end; i++) {
            const ink_stroke *stroke = &self->strokes[i];
            if (stroke->sheet != sheet || (only_news && stroke->sent == stroke->count && !stroke->rubbed))
                continue;
            if (!opened)
                jtext_open(jtext_key(text, self->sheets[sheet]), '[');
            opened = true;
            write_stroke(stroke, only_news ? stroke->sent : 0, text);
        }
        if (opened)
            jtext_close(text, ']');
    }
    jtext_close(text, '}');
}

void ink_write(const ink *self, jtext *text)
{
    write_sheets(self, 0, self->count, false, text);
}

uint32_t ink_write_part(const ink *self, uint32_t had, jtext *text)
{
    size_t first = count_up_to(self, had),
           end = first + PART_STROKES < self->count ? first + PART_STROKES : self->count;
    write_sheets(self, first, end, false, text);
    return end < self->count ? self->strokes[end - 1].id : EVERY_STROKE;
}

void ink_write_news_of(const ink *self, uint32_t had, jtext *text)
{
    write_sheets(self, 0, count_up_to(self, had), true, text);
}

void ink_write_news(ink *self, jtext *text)
{
    ink_write_news_of(self, EVERY_STROKE, text);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        ink_stroke *stroke = &self->strokes[i];
        stroke->sent = stroke->count;
        stroke->rubbed = false;
        if (stroke->erased != every_point(stroke) && kept++ != i)
            self->strokes[kept - 1] = *stroke;
    }
    self->count = kept;
    self->has_news = false;
}

/* Its id is new, so that those of all the sheets rise. */
static bool read_stroke(ink *self, int sheet, json_t *given)
{
    const char *color;
    int width;
    json_t *points;
    json_int_t erased = 0;
    if (json_unpack(given, "{s:s, s:i, s:o, s?I}", "color", &color, "width", &width, "points", &points, "erased",
                    &erased) != 0)
        return false;
    size_t count = json_array_size(points) / 2;
    if (color[0] != '#' || count == 0 || count > STROKE_POINTS)
        return false;
    ink_line line = {.sheet = sheet, .color = (uint32_t)strtoul(color + 1, NULL, 16), .width = (uint8_t)width};
    ink_stroke *stroke = add_stroke(self, &line);
    if (!stroke)
        return false;
    for (size_t i = 0; i < count; i++) {
        line.end.x = (int16_t)(line.end.x + (int16_t)json_integer_value(json_array_get(points, 2 * i)));
        line.end.y = (int16_t)(line.end.y + (int16_t)json_integer_value(json_array_get(points, 2 * i + 1)));
        stroke->points[i] = line.end;
    }
    stroke->sent = stroke->count = (uint8_t)count;
    stroke->erased = (uint32_t)erased & every_point(stroke);
    return true;
}

bool ink_read(ink *self, json_t *sheets, tac_error *error)
{
    const char *name;
    json_t *strokes;
    json_object_foreach(sheets, name, strokes)
    {
        int sheet = ink_find_sheet(self, name, true);
        for (size_t i = 0; i < json_array_size(strokes); i++)
            if (!read_stroke(self, sheet, json_array_get(strokes, i)))
                return failure(error, TAC_ERROR_INVALID, "stroke %zu of \"%s\" is damaged", i, name);
    }
    return true;
}
