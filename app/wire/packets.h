/* The socket's binary messages, which docs/protocol.md describes. */
#ifndef APP_WIRE_PACKETS_H
#define APP_WIRE_PACKETS_H

#include "wire/messages.h"

/* The first byte. */
typedef enum packet_kind {
    PACKET_MICROPHONE = 1,
    PACKET_CHARACTER_VOICE = 2,
    PACKET_COMPUTER_VOICE = 3,
} packet_kind;

#define PACKET_MAX_VOICE 6000 /* samples */

typedef struct voice_packet {
    size_t size; /* zero for none */
    unsigned char bytes[4 + TAC_NAME_SIZE + 2 * PACKET_MAX_VOICE];
} voice_packet;

/* It points into the message. */
typedef struct microphone_packet {
    const unsigned char *bytes;
    size_t count; /* of samples in each channel */
    size_t channels;
} microphone_packet;

bool packet_read_microphone(const void *message, size_t size, microphone_packet *read, tac_error *error);

/* Channel 0 is the microphone, and 1 the reference. */
void packet_copy_channel(const microphone_packet *self, size_t channel, size_t first, size_t count, int16_t *samples);

/* An empty `character` is the computer. `lead` is the seconds until it should sound. */
void packet_write_voice(voice_packet *self, const char *character, double lead, const int16_t *samples, size_t count);

#endif
