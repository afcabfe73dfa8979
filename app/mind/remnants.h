/* What a reply has left over, round a sentence that the critic caught or that keeps coming. Those that read words know
 * English best. */
#ifndef APP_MIND_REMNANTS_H
#define APP_MIND_REMNANTS_H

#include <stdbool.h>
#include <stddef.h>

/* For the opening of a second try: how many of its bytes only say again a sentence of `said`, in much the same words.
 */
size_t remnant_measure_retold(const char *said, const char *sentence);

/* Whether a sentence that follows a dropped one clearly doesn't lean on it. `asked` is what the reply answers. */
bool remnant_stands_alone(const char *sentence, const char *asked);

/* The bytes of an opening such as "Anyway, ", which needs something before it. */
size_t remnant_measure_turn(const char *sentence);

/* Whether it has come too often in `said` with nothing new between, which begins at `newest`. A refrain hasn't. */
bool remnant_is_loop(const char *said, size_t newest, const char *sentence);

size_t remnant_count_copies(const char *said, const char *sentence);

#endif
