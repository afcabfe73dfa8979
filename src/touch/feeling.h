/* A character's sense of touch. A zeroed one feels nothing yet.
 *
 * The body calls feeling_update once a tick, and then reads `ahead.bracing`, `taken` and `forces`. It calls
 * feeling_tell for what only it can know, such as a fall.
 */
#ifndef TAC_TOUCH_FEELING_H
#define TAC_TOUCH_FEELING_H

#include "touch/anticipation.h"
#include "touch/response.h"
#include "touch/words.h"

typedef struct feeling {
    skin_touch touches[TAC_MAX_TOUCHES]; /* each keeps its slot while it lasts */
    float forces[REGIONS];               /* N in this tick, from every toucher */
    anticipation ahead;
    response taken;
    felt_queue felt;
} feeling;

extern const field feeling_fields[];

void feeling_update(feeling *self, const touch_scene *scene);

/* The force that a toucher can tow a limb with, by opposed patches on it. Zero if it has none. */
float feeling_towing(const feeling *self, const toucher *source);

/* `name` is that of the player who did it, or NULL. Only some deeds use the region. */
void feeling_tell(feeling *self, feeler whose, deed what, const char *name, tac_region region);

/* Ends every touch at once, as when the character is removed. It doesn't read the scene's contacts. */
void feeling_end_touches(feeling *self, const touch_scene *scene);

/* For one that was read from a file: whether all that it uses as an index is in range. */
bool feeling_is_sound(const feeling *self);

#endif
