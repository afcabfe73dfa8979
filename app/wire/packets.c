#include "wire/packets.h"

#include "wire/failure.h"

#include <math.h>
#include <string.h>

#define LATE_FLAG 0x80U

bool packet_read_receipt(const void *message, size_t size, uint32_t *count)
{
    const unsigned char *bytes = message;
    if (size != 5 || bytes[0] != PACKET_RECEIPT)
        return false;
    *count = bytes[1] | bytes[2] << 8 | bytes[3] << 16 | (uint32_t)bytes[4] << 24;
    return true;
}

bool packet_read_microphone(const void *message, size_t size, microphone_packet *read, tac_error *error)
{
    const unsigned char *bytes = message;
    if (size < 2 || bytes[0] != PACKET_MICROPHONE)
        return failure(
            error, TAC_ERROR_UNSUPPORTED,
            "a message must be text, or a microphone's sound, of kind %d, or a receipt of 5 bytes, of kind %d",
            PACKET_MICROPHONE, PACKET_RECEIPT);
    size_t channels = bytes[1] & ~LATE_FLAG;
    if (channels != 1 && channels != 2)
        return failure(error, TAC_ERROR_INVALID, "a microphone's sound has 1 or 2 channels, not %zu", channels);
    if ((size - 2) % (2 * channels) != 0)
        return failure(error, TAC_ERROR_INVALID,
                       "a microphone's sound must be whole samples of 16 bits, in each channel");
    *read = (microphone_packet){bytes + 2, (size - 2) / (2 * channels), channels, bytes[1] & LATE_FLAG};
    return true;
}

void packet_copy_channel(const microphone_packet *self, size_t channel, size_t first, size_t count, int16_t *samples)
{
    for (size_t i = 0; i < count; i++) {
        const unsigned char *at = self->bytes + 2 * ((first + i) * self->channels + channel);
        samples[i] = (int16_t)(at[0] | at[1] << 8);
    }
}

static void put_byte(voice_packet *self, size_t byte)
{
    self->bytes[self->size++] = (unsigned char)byte;
}

static void put_word(voice_packet *self, uint16_t word)
{
    put_byte(self, word & 0xFF);
    put_byte(self, word >> 8);
}

void packet_write_voice(voice_packet *self, const char *character, double lead, const int16_t *samples, size_t count)
{
    size_t name_size = strnlen(character, TAC_NAME_SIZE - 1);
    self->size = 0;
    put_byte(self, name_size > 0 ? PACKET_CHARACTER_VOICE : PACKET_COMPUTER_VOICE);
    put_byte(self, name_size);
    put_word(self, (uint16_t)lround(1000 * fmax(lead, 0)));
    for (size_t i = 0; i < name_size + name_size % 2; i++)
        put_byte(self, (unsigned char)character[i]);
    for (size_t i = 0; i < count; i++)
        put_word(self, (uint16_t)samples[i]);
}

void packet_write_opus(voice_packet *self, packet_kind kind, const char *name, uint16_t word, const void *opus,
                       size_t size)
{
    size_t name_size = strnlen(name, TAC_NAME_SIZE - 1);
    self->size = 0;
    put_byte(self, kind);
    put_byte(self, name_size);
    put_word(self, word);
    memcpy(self->bytes + self->size, name, name_size);
    memcpy(self->bytes + self->size + name_size, opus, size);
    self->size += name_size + size;
}
