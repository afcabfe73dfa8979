#include "tactus/core.h"

#include <stdlib.h>

void tac_buffer_free(tac_buffer *buffer)
{
    if (!buffer)
        return;
    free(buffer->data);
    *buffer = (tac_buffer){0};
}

const char *tac_version(void)
{
    return TACTUS_VERSION;
}
