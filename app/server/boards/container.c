#include "server/boards/container.h"

#include "store/folder.h"
#include "wire/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD_SIZE 128  /* holds any EBML header */
#define MAX_BOXES 1000 /* before an MP4's index and its first pictures have both been found */

static uint64_t read_big_endian(const unsigned char *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static bool head_has(const unsigned char head[HEAD_SIZE], const char *text)
{
    for (size_t i = 0; i + strlen(text) <= HEAD_SIZE; i++)
        if (memcmp(head + i, text, strlen(text)) == 0)
            return true;
    return false;
}

/* Chromium's own recorder calls its WebM "matroska" when that holds H.264. */
static bool is_webm(const unsigned char head[HEAD_SIZE])
{
    return memcmp(head, "\x1a\x45\xdf\xa3", 4) == 0 && (head_has(head, "webm") || head_has(head, "matroska"));
}

/* A phone puts the index last, so a copy that was broken off has the signature and can't be played. */
static bool check_boxes(int file, uint64_t file_size, tac_error *error)
{
    bool has_index = false, has_data = false;
    uint64_t at = 0;
    for (int i = 0; i < MAX_BOXES && !(has_index && has_data); i++) {
        unsigned char box[16] = {0};
        if (pread(file, box, sizeof box, (off_t)at) < 8)
            break;
        uint64_t size = read_big_endian(box, 4);
        size = size == 1 ? read_big_endian(box + 8, 8) : size == 0 ? file_size - at : size;
        if (size < 8 || size > file_size - at)
            return failure(error, TAC_ERROR_UNSUPPORTED, "this MP4 file is cut short or damaged");
        has_index |= memcmp(box + 4, "moov", 4) == 0;
        has_data |= memcmp(box + 4, "mdat", 4) == 0;
        at += size;
    }
    return (has_index && has_data) ||
           failure(error, TAC_ERROR_UNSUPPORTED, "this file has no %s: it is a photo, or a video that is cut short",
                   has_index ? "pictures (mdat)" : "index (moov)");
}

static bool examine_file(int file, kept_video *video, tac_error *error)
{
    unsigned char head[HEAD_SIZE] = {0};
    struct stat status;
    if (fstat(file, &status) != 0 || read(file, head, sizeof head) < 0)
        return folder_fail(error, errno, "read", "the video");
    video->size = status.st_size;
    video->webm = is_webm(head);
    if (memcmp(head + 4, "ftyp", 4) == 0)
        return check_boxes(file, (uint64_t)status.st_size, error);
    return video->webm || failure(error, TAC_ERROR_UNSUPPORTED, "this is not an MP4 or WebM video");
}

bool container_examine(const char *path, kept_video *video, tac_error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return folder_fail(error, errno, "read", "the video");
    bool ok = examine_file(file, video, error);
    close(file);
    return ok;
}
