/* libFuzzer's entry points, for the function that TARGET names. docs/models.md says how to run them. */
#include "humanoid_targets.h"
#include "scan_target.h"
#include "stream_target.h"
#include "words_target.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TARGET(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return seed % 2 ? replace_number(data, size, room, seed) : LLVMFuzzerMutate(data, size, room);
}
