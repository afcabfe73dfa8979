#include "store/claims.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>

int claims_open(const char *folder, bool makes)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/" CLAIMS_FILE, folder) >= (int)sizeof path)
        return -1;
    return open(path, O_RDWR | O_CLOEXEC | (makes ? O_CREAT : 0), 0600);
}

static struct flock byte_at(int64_t id, short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)id, .l_len = 1};
}

static bool lock_byte(int file, struct flock byte)
{
    return file < 0 || fcntl(file, F_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool claims_take_folder(int file, bool alone)
{
    return lock_byte(file, byte_at(0, alone ? F_WRLCK : F_RDLCK));
}

bool claims_take(int file, int64_t id)
{
    return lock_byte(file, byte_at(id, F_WRLCK));
}

bool claims_is_free(int file, int64_t id)
{
    struct flock byte = byte_at(id, F_WRLCK);
    return file < 0 || fcntl(file, F_GETLK, &byte) != 0 || byte.l_type == F_UNLCK;
}

void claims_release(int file, int64_t id)
{
    struct flock byte = byte_at(id, F_UNLCK);
    if (file >= 0 && id > 0)
        fcntl(file, F_SETLK, &byte);
}
