/* Makes one microphone's sound fit for other people, on a thread of its own: it takes out the loudspeakers' echo,
 * leaves out silence, and encodes the rest as Opus.
 *
 *     transmitter *live = transmitter_create(on_packet, user);
 *     transmitter_feed(live, microphone, played, 320);
 */
#ifndef APP_SPEECH_TRANSMITTER_H
#define APP_SPEECH_TRANSMITTER_H

#include <stddef.h>
#include <stdint.h>

#define TRANSMITTER_QUEUE_SECONDS 4
#define TRANSMITTER_MAX_PACKET 120 /* bytes */

typedef struct transmitter transmitter;

/* On its thread, with 20 ms of sound. `number` counts those, the silent ones too, and wraps. */
typedef void transmitter_sink(void *user, uint16_t number, const unsigned char *opus, size_t size);

/* NULL if memory or threads run out. */
transmitter *transmitter_create(transmitter_sink *sink, void *user);

/* No packet comes after it. Allowed for NULL. */
void transmitter_destroy(transmitter *self);

/* As for ears_feed, but with a reference always. It never waits, and drops what its queue can't hold. */
void transmitter_feed(transmitter *self, const int16_t *microphone, const int16_t *reference, size_t count);

#endif
