/* What is drawn on all of a place's whiteboards. All zeros is nothing.
 *
 *     ink_line line = {.sheet = ink_find_sheet(&drawn, "whiteboard", true), .color = 0xd7352b, .width = 10};
 *     ink_draw(&drawn, &line, point);    for each point
 *     ink_write_news(&drawn, &text);
 *
 * A line is kept as short strokes with close points, so that the eraser can take points out, and give their room back.
 */
#ifndef APP_SERVER_BOARDS_INK_H
#define APP_SERVER_BOARDS_INK_H

#include "wire/jtext.h"

#include <jansson.h>

#define INK_UNIT 0.0005f /* metres */
#define STROKE_POINTS 32
#define MAX_STROKES 8192
#define PART_STROKES 256
#define EVERY_STROKE UINT32_MAX
#define MAX_SHEETS 8
#define NO_SHEET (-1)
#define EVERY_SHEET (-2)

/* In units, to the right and up from the middle of a board's face. */
typedef struct ink_point {
    int16_t x, y;
} ink_point;

typedef struct ink_stroke {
    uint32_t id, color;
    uint32_t erased; /* a bit for each point */
    uint8_t sheet, width, count;
    uint8_t sent; /* of its points, in news */
    bool rubbed;  /* since the last news */
    ink_point points[STROKE_POINTS];
} ink_stroke;

typedef struct ink {
    char sheets[MAX_SHEETS][TAC_NAME_SIZE]; /* the names of the boards' bodies */
    ink_stroke *strokes;                    /* oldest first */
    size_t count, capacity;
    uint32_t last_id;
    bool has_news;
} ink;

typedef struct ink_line {
    int sheet;
    uint32_t color;  /* 0xrrggbb */
    uint8_t width;   /* in units */
    uint32_t stroke; /* the id of its last; zero until it has begun */
    ink_point end;
} ink_line;

void ink_free(ink *self);
bool ink_copy(const ink *self, ink *copy);

/* NO_SHEET if there is none, or with `make` if all the others have something on them. */
int ink_find_sheet(ink *self, const char *name, bool make);

/* False if there is no room for more. */
bool ink_draw(ink *self, ink_line *line, ink_point to);

/* Erases each point from `low` to `high` that is `under` the eraser. */
void ink_rub(ink *self, int sheet, ink_point low, ink_point high, bool (*under)(const void *user, ink_point point),
             const void *user);
void ink_clear(ink *self, int sheet);

/* An object of strokes by sheet, as docs/boards.md has it. The second has only what has changed since it last did. */
void ink_write(const ink *self, jtext *text);
void ink_write_news(ink *self, jtext *text);

/* For somebody who is sent it in parts, the oldest first, and has the strokes up to an id. The first is for when there
 * is no news. It returns the id that they then have, or EVERY_STROKE. The second leaves the news as it is. */
uint32_t ink_write_part(const ink *self, uint32_t had, jtext *text);
void ink_write_news_of(const ink *self, uint32_t had, jtext *text);

/* Fills in an empty one from what ink_write gave. Free it even after a failure. */
bool ink_read(ink *self, json_t *sheets, tac_error *error);

#endif
