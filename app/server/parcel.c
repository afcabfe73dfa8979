#include "server/parcel.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_WARNINGS 20

void parcel_destroy(task *work)
{
    parcel *self = (parcel *)work;
    (*self->def.count)--;
    jtext_free(&self->warnings);
    jtext_free(&self->answer);
    free(self->file);
    free(self);
}

void *parcel_create(const parcel_def *def, size_t size, void (*run)(task *work))
{
    parcel *self = calloc(1, size);
    char *file = malloc(def->size > 0 ? def->size : 1);
    if (!self || !file) {
        free(self);
        free(file);
        return NULL;
    }
    *self = (parcel){.work = {.run = run, .destroy = parcel_destroy, .owners = 1}, .def = *def, .file = file};
    (*def->count)++;
    return self;
}

bool parcel_receive(task *work, const void *piece, size_t size)
{
    parcel *self = (parcel *)work;
    size_t wanted = self->def.size - self->received;
    size_t taken = size < wanted ? size : wanted;
    memcpy(self->file + self->received, piece, taken);
    self->received += taken;
    return self->received == self->def.size;
}

void parcel_warn(void *user, const char *message)
{
    parcel *self = user;
    if (self->warning_count++ < MAX_WARNINGS)
        jtext_string(&self->warnings, message);
}

tac_load_options parcel_get_options(parcel *self)
{
    return TAC_DEF(tac_load_options, .name = self->def.file_name, .no_files = true, .warn = parcel_warn, .user = self);
}

void file_name_get_stem(const char *path, const char *fallback, char *stem, size_t capacity)
{
    const char *slash = strrchr(path, '/');
    const char *start = slash ? slash + 1 : path;
    start += strspn(start, " ");
    /* "Flat 3.2" and "St. Anne's" have no extension. */
    const char *dot = strrchr(start, '.');
    bool has_extension = dot && isalpha((unsigned char)dot[1]) && !strchr(dot, ' ');
    size_t size = has_extension ? (size_t)(dot - start) : strlen(start);
    if (size >= capacity) {
        size = capacity - 1;
        while (size > 0 && ((unsigned char)start[size] & 0xc0) == 0x80)
            size--;
    }
    while (size > 0 && start[size - 1] == ' ')
        size--;
    snprintf(stem, capacity, "%.*s", (int)(size > 0 ? size : capacity - 1), size > 0 ? start : fallback);
}

void parcel_reply(parcel *self, int status)
{
    jtext *text = &self->answer;
    jtext_open(jtext_key(text, "warnings"), '[');
    jtext_raw(text, self->warnings.data, self->warnings.size);
    jtext_close(text, ']');
    jtext_close(text, '}');
    text->failed |= self->warnings.failed;
    task_reply_json(&self->work, status, text);
}
