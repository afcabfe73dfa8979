/* Writes JSON straight into a growable buffer, which is kept from one use to the next. A zeroed one is empty.
 *
 *     jtext_clear(&text);
 *     jtext_open(&text, '{');
 *     jtext_string(jtext_key(&text, "type"), "frame");
 *     jtext_close(&text, '}');
 *     if (!text.failed)
 *         send(text.data, text.size);
 *
 * Commas come by themselves: a key or a value gets one unless it is first, or follows '{', '[', ':' or a newline.
 */
#ifndef APP_WIRE_JTEXT_H
#define APP_WIRE_JTEXT_H

#include "tactus/core.h"

typedef struct jtext {
    char *data; /* not NUL-terminated */
    size_t size, capacity;
    bool failed;       /* memory ran out, so something is missing; stays set until the text is cleared */
    struct tape *tape; /* if there is one, values go to it instead: see packed/tape.h */
} jtext;

/* How finely a tape keeps a value. JSON has all of it. */
typedef struct jtext_grain {
    uint32_t steps;      /* in a unit */
    uint16_t turn_steps; /* in about four radians */
    uint8_t anchor;      /* the mark of an earlier pose that it tends to move with, or zero */
    uint8_t mark;        /* for later values to name, or zero */
} jtext_grain;

/* What a value has unless it is given another: 0.05 mm and 0.007 degrees. */
#define JTEXT_STEPS 20000
#define JTEXT_TURN_STEPS 32768

void jtext_clear(jtext *text);
void jtext_free(jtext *text);

/* Ends it with a NUL, after which nothing more may be written. NULL if memory ran out. */
const char *jtext_finish(jtext *text, tac_error *error);

/* These use it as a plain buffer. The first returns the added bytes, unset, or NULL if memory runs out. */
char *jtext_extend(jtext *text, size_t size);
void jtext_bytes(jtext *text, const void *bytes, size_t size);

void jtext_open(jtext *text, char bracket);
void jtext_close(jtext *text, char bracket);
void jtext_newline(jtext *text);

/* Returns `text`, for the call that writes the value. */
jtext *jtext_key(jtext *text, const char *key);

/* One value or several, already written as JSON. A size of zero writes nothing. */
void jtext_raw(jtext *text, const char *json, size_t size);

void jtext_null(jtext *text);
void jtext_bool(jtext *text, bool value);
void jtext_uint(jtext *text, uint64_t value);

/* NULL is written as null, and a byte that isn't UTF-8 as U+FFFD. */
void jtext_string(jtext *text, const char *value);

/* The bytes in the first character, or zero if they aren't UTF-8. */
size_t jtext_character_size(const char *value);

/* With the fewest digits that read back as the same number. One that isn't finite is written as null. */
void jtext_float(jtext *text, float value);
void jtext_double(jtext *text, double value);

void jtext_pair(jtext *text, float x, float y);
void jtext_vec3(jtext *text, tac_vec3 value);
void jtext_pose(jtext *text, tac_pose value);

void jtext_float_as(jtext *text, float value, uint32_t steps);
void jtext_vec3_as(jtext *text, tac_vec3 value, jtext_grain grain);
void jtext_pose_as(jtext *text, tac_pose value, jtext_grain grain);

#endif
