#include "store/claims.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>

int claims_open(const char *folder)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/" CLAIMS_FILE, folder) >= (int)sizeof path)
        return -1;
    return open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

static struct flock byte_at(int64_t id, short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)id, .l_len = 1};
}

bool claims_take(int file, int64_t id)
{
    struct flock byte = byte_at(id, F_WRLCK);
    return file < 0 || fcntl(file, F_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool claims_is_free(int file, int64_t id)
{
    struct flock byte = byte_at(id, F_WRLCK);
    return file < 0 || fcntl(file, F_GETLK, &byte) != 0 || byte.l_type == F_UNLCK;
}

void claims_release(int file, int64_t id)
{
    struct flock byte = byte_at(id, F_UNLCK);
    if (file >= 0)
        fcntl(file, F_SETLK, &byte);
}
