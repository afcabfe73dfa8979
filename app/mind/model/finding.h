/* The JSON object in a reply, which a model may have put among prose or in a code fence. */
#ifndef APP_MIND_MODEL_FINDING_H
#define APP_MIND_MODEL_FINDING_H

#include <jansson.h>
#include <stdbool.h>

/* The last that `fits`, which may be NULL, since a model may think aloud first; or else the first of all. For
 * json_decref; NULL if there is none. */
json_t *model_find_object(const char *text, bool (*fits)(const json_t *object));

#endif
