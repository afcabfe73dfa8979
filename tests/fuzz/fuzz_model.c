/* libFuzzer's entry points. docs/models.md says how to run it. */
#include "model_target.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_model(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return seed % 2 ? replace_number(data, size, room, seed) : LLVMFuzzerMutate(data, size, room);
}
