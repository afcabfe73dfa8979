#include "mind/model/finding.h"

#include <string.h>

/* Bounds the work on a reply that is all braces. */
#define MOST_OPENINGS 32

json_t *model_find_object(const char *text, bool (*fits)(const json_t *object))
{
    json_t *best = NULL;
    for (int tries = 0; tries < MOST_OPENINGS && (text = strchr(text, '{')); tries++) {
        json_error_t reached;
        json_t *object = json_loads(text, JSON_DISABLE_EOF_CHECK, &reached);
        bool fitting = object && fits && fits(object);
        text += fitting ? reached.position : 1;
        if (object && (!best || fitting)) {
            json_decref(best);
            best = json_incref(object);
        }
        json_decref(object);
    }
    return best;
}
