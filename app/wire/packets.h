/* The socket's binary messages, which docs/protocol.md and docs/frames.md describe. */
#ifndef APP_WIRE_PACKETS_H
#define APP_WIRE_PACKETS_H

#include "wire/messages.h"

/* The first byte. */
typedef enum packet_kind {
    PACKET_MICROPHONE = 1,
    PACKET_CHARACTER_VOICE = 2,
    PACKET_COMPUTER_VOICE = 3,
    PACKET_FRAME = 4,
    PACKET_RECEIPT = 5,
    PACKET_PERSON_VOICE = 6,
    PACKET_OPUS_VOICE = 7, /* a character's or the computer's */
} packet_kind;

#define PACKET_MAX_VOICE 5760 /* samples */

/* Each Opus packet in a PACKET_OPUS_VOICE. */
#define PACKET_OPUS_LENGTH 960 /* samples */
#define PACKET_OPUS_SIZE 200   /* bytes */

typedef struct voice_packet {
    size_t size; /* zero for none */
    unsigned char bytes[4 + TAC_NAME_SIZE + 2 * PACKET_MAX_VOICE];
} voice_packet;

/* It points into the message. */
typedef struct microphone_packet {
    const unsigned char *bytes;
    size_t count; /* of samples in each channel */
    size_t channels;
    bool late; /* too late for other people to hear */
} microphone_packet;

/* False if it is anything else. */
bool packet_read_receipt(const void *message, size_t size, uint32_t *count);

bool packet_read_microphone(const void *message, size_t size, microphone_packet *read, tac_error *error);

/* Channel 0 is the microphone, and 1 the reference. */
void packet_copy_channel(const microphone_packet *self, size_t channel, size_t first, size_t count, int16_t *samples);

/* An empty `character` is the computer. `lead` is the seconds until it should sound. */
void packet_write_voice(voice_packet *self, const char *character, double lead, const int16_t *samples, size_t count);

/* For both kinds that carry Opus. `word` is a person's packet's number, or the milliseconds of a lead. */
void packet_write_opus(voice_packet *self, packet_kind kind, const char *name, uint16_t word, const void *opus,
                       size_t size);

#endif
