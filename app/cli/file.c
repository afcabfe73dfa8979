#define _GNU_SOURCE /* NOLINT: for fopencookie */
#include "cli/file.h"

#include "cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* The "format" of Tactus's own scans, without the space that sniffing skips. */
#define OWN_SCAN "tactusscan"

enum {
    MAX_PIPED_MIB = 64,
    FIRST_COPY_SIZE = 1 << 16,
    MAX_SNIFFED = 1 << 20,
    MAX_GLTF_TEXT = 64 << 20,
    GLB_TEXT_START = 20,
    KEY_SIZE = 24,
};

/* The keys of a file's first object that tell its kind. */
static const struct sign {
    const char *key;
    int opener; /* what the value must start with, if that matters */
    file_kind kind;
    bool certain;
} SIGNS[] = {
    {"bodies", '[', FILE_SCENE, true},       {"players", '[', FILE_SCENE, true},
    {"tick_rate", 0, FILE_SCENE, true},      {"schema", '[', FILE_IWER, true},
    {"frames", '[', FILE_IWER, true},        {"start", '{', FILE_RECORDING, true},
    {"time", 0, FILE_RECORDING, false},      {"commands", 0, FILE_RECORDING, false},
    {"players", '{', FILE_RECORDING, false}, {"asset", '{', FILE_MODEL, true},
    {"accessors", '[', FILE_MODEL, true},    {"buffers", '[', FILE_MODEL, true},
    {"nodes", '[', FILE_MODEL, true},        {"extensionsUsed", '[', FILE_MODEL, true},
    {"spatialEntities", 0, FILE_SCAN, true}, {"coreModel", 0, FILE_SCAN, true},
    {"planes", 0, FILE_SCAN, false},         {"volumes", 0, FILE_SCAN, false},
    {"surfaces", 0, FILE_SCAN, false},       {"walls", 0, FILE_SCAN, false},
    {"floors", 0, FILE_SCAN, false},         {"rooms", '[', FILE_SCAN, false},
    {"characters", '[', FILE_SCENE, true},   {"room", 0, FILE_SCENE, true},
};

static bool fail(const cli_file *file, const char *what, const char *reason, tac_error *error)
{
    error->code = TAC_ERROR_IO;
    snprintf(error->message, sizeof error->message, "%s: %s: %s", file->name, what, reason);
    return false;
}

bool file_is_standard(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

bool file_open(cli_file *file, const char *path, tac_error *error)
{
    bool standard = file_is_standard(path);
    *file = (cli_file){.name = standard ? "standard input" : path, .stream = standard ? stdin : fopen(path, "rb")};
    struct stat status;
    if (!file->stream || fstat(fileno(file->stream), &status) != 0)
        return fail(file, "can't be opened", strerror(errno), error);
    file->on_disk = !standard && S_ISREG(status.st_mode);
    return true;
}

static void close_stream(FILE *stream)
{
    if (stream && stream != stdin)
        fclose(stream);
}

void file_close(cli_file *file)
{
    close_stream(file->stream);
    close_stream(file->pipe);
    free(file->copy);
    *file = (cli_file){0};
}

/* Copies a pipe to its end, or until it has `enough`. The stream then has what has been copied, from its start. */
static bool copy_pipe(cli_file *file, size_t enough, tac_error *error)
{
    if (file->pipe)
        close_stream(file->stream);
    else
        file->pipe = file->stream;
    file->stream = NULL;
    while (!feof(file->pipe) && file->copy_size < enough) {
        size_t room = file->copy_size ? 2 * (file->copy_size - 1) : FIRST_COPY_SIZE;
        char *copy = realloc(file->copy, room + 1);
        if (!copy)
            return fail(file, "can't be read", strerror(ENOMEM), error);
        file->copy = copy;
        file->copy_size += fread(copy + file->copy_size, 1, room + 1 - file->copy_size, file->pipe);
        if (ferror(file->pipe))
            return fail(file, "can't be read", strerror(errno), error);
        if (file->copy_size > (size_t)MAX_PIPED_MIB << 20)
            return fail(file, "is too long for a pipe", "the limit is 64 MiB", error);
    }
    if (file->copy_size == 0)
        return fail(file, "can't be used", "it is empty", error);
    if (feof(file->pipe)) {
        close_stream(file->pipe);
        file->pipe = NULL;
    }
    file->stream = fmemopen(file->copy, file->copy_size, "rb");
    return file->stream || fail(file, "can't be read", strerror(errno), error);
}

/* Makes a pipe readable twice. */
static bool drain(cli_file *file, tac_error *error)
{
    return file->on_disk || (file->copy && !file->pipe) || copy_pipe(file, SIZE_MAX, error);
}

static ssize_t read_copy_then_pipe(void *cookie, char *into, size_t size)
{
    cli_file *file = cookie;
    size_t left = file->copy_size - file->copy_given;
    if (left == 0) {
        size = fread(into, 1, size, file->pipe);
        return ferror(file->pipe) ? -1 : (ssize_t)size;
    }
    size = size < left ? size : left;
    memcpy(into, file->copy + file->copy_given, size);
    file->copy_given += size;
    return (ssize_t)size;
}

static bool go_on_with_pipe(cli_file *file, tac_error *error)
{
    close_stream(file->stream);
    file->stream = fopencookie(file, "rb", (cookie_io_functions_t){.read = read_copy_then_pipe});
    return file->stream || fail(file, "can't be read", strerror(errno), error);
}

/* Skips white space, and with it the zeros that make ASCII into UTF-16. */
static int next_mark(FILE *stream, long *budget)
{
    while (--*budget > 0) {
        int byte = getc_unlocked(stream);
        if (byte == EOF || byte > ' ')
            return byte;
    }
    return EOF;
}

static void read_string(FILE *stream, long *budget, char start[KEY_SIZE])
{
    size_t length = 0;
    for (int mark; (mark = next_mark(stream, budget)) != EOF && mark != '"';) {
        if (mark == '\\')
            next_mark(stream, budget);
        if (length < KEY_SIZE - 1)
            start[length++] = (char)mark;
    }
    start[length] = '\0';
}

static const struct sign *find_sign(const char *key, int opener)
{
    for (size_t i = 0; i < sizeof SIGNS / sizeof SIGNS[0]; i++)
        if (strcmp(SIGNS[i].key, key) == 0 && (!SIGNS[i].opener || SIGNS[i].opener == opener))
            return &SIGNS[i];
    return NULL;
}

/* Not a parser: a broken file must still reach the reader that can say what is wrong with it. */
static file_kind sniff(FILE *stream, file_kind kind)
{
    char key[KEY_SIZE] = "";
    long budget = MAX_SNIFFED;
    int depth = 0;
    for (int mark, last = 0; (mark = next_mark(stream, &budget)) != EOF; last = mark) {
        const struct sign *sign = depth == 1 && last == ':' ? find_sign(key, mark) : NULL;
        kind = sign ? sign->kind : kind;
        if (mark == '"')
            read_string(stream, &budget, key);
        if (depth == 1 && last == ':' && mark == '"' && strcmp(key, OWN_SCAN) == 0)
            return FILE_SCAN;
        depth += mark == '{' || mark == '[';
        if ((sign && sign->certain) || ((mark == '}' || mark == ']') && --depth <= 0))
            break;
    }
    return kind;
}

static bool opens_as_glb(FILE *stream)
{
    char magic[4];
    bool is_glb = fread(magic, sizeof magic, 1, stream) == 1 && memcmp(magic, "glTF", sizeof magic) == 0;
    return fseek(stream, 0, SEEK_SET) == 0 && is_glb;
}

/* Tells VRM from other glTF, by the keys of the file's own "extensions". */
static file_kind sniff_gltf(FILE *stream, file_kind kind)
{
    char key[KEY_SIZE] = "";
    long budget = MAX_GLTF_TEXT;
    int depth = 0;
    bool in_extensions = false;
    for (int mark; (mark = next_mark(stream, &budget)) != EOF;) {
        if (mark == '"')
            read_string(stream, &budget, key);
        if (mark == ':' && depth == 1)
            in_extensions = strcmp(key, "extensions") == 0;
        if (mark == ':' && depth == 2 && in_extensions) {
            if (strcmp(key, "VRM") == 0 || strcmp(key, "VRMC_vrm") == 0)
                return FILE_AVATAR;
            kind = strcmp(key, "VRMC_vrm_animation") == 0 ? FILE_CLIP : kind;
        }
        depth += mark == '{' || mark == '[';
        if ((mark == '}' || mark == ']') && --depth <= 0)
            break;
    }
    return kind;
}

static bool opens_as_bvh(FILE *stream)
{
    static const char keyword[] = "HIERARCHY";
    char start[sizeof keyword] = "";
    long budget = MAX_SNIFFED;

    /* Bytes past ASCII may be a byte order mark. */
    for (int mark, length = 0; length < (int)sizeof start - 1 && (mark = next_mark(stream, &budget)) != EOF;)
        if (mark < 0x80)
            start[length++] = (char)mark;
    return fseek(stream, 0, SEEK_SET) == 0 && strcasecmp(start, keyword) == 0;
}

/* For a file too broken for its content to tell. */
static file_kind kind_by_name(const char *name)
{
    static const struct {
        const char *extension;
        file_kind kind;
    } kinds[] = {{".glb", FILE_MODEL}, {".gltf", FILE_MODEL}, {".vrm", FILE_AVATAR},
                 {".vrma", FILE_CLIP}, {".bvh", FILE_CLIP},   {".jsonl", FILE_RECORDING}};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof kinds / sizeof kinds[0]; i++)
        if (strcasecmp(extension, kinds[i].extension) == 0)
            return kinds[i].kind;
    return FILE_SCENE;
}

bool file_identify(cli_file *file, file_kind *kind, tac_error *error)
{
    if (!file->on_disk && !copy_pipe(file, MAX_SNIFFED, error))
        return false;
    file_kind named = kind_by_name(file->name);
    bool is_glb = opens_as_glb(file->stream);
    *kind = is_glb ? FILE_MODEL : opens_as_bvh(file->stream) ? FILE_CLIP : sniff(file->stream, named);
    if (file->pipe && (*kind == FILE_RECORDING || *kind == FILE_IWER))
        return go_on_with_pipe(file, error);
    if (!drain(file, error))
        return false;
    if (*kind == FILE_MODEL && fseek(file->stream, is_glb ? GLB_TEXT_START : 0, SEEK_SET) == 0)
        *kind = sniff_gltf(file->stream, named == FILE_AVATAR || named == FILE_CLIP ? named : FILE_MODEL);
    return fseek(file->stream, 0, SEEK_SET) == 0 || fail(file, "can't be read", strerror(errno), error);
}

static tac_scene *read_scene(cli_file *file, tac_load_options options, tac_error *error)
{
    options.name = file->name;
    if (file->on_disk)
        return tac_scene_load(file->name, &options, error);
    return drain(file, error) ? tac_scene_parse(file->copy, file->copy_size, &options, error) : NULL;
}

tac_scene *file_read_scene(cli_file *file, tac_warning_fn warn, void *user, tac_error *error)
{
    return read_scene(file, TAC_DEF(tac_load_options, .warn = warn, .user = user), error);
}

tac_model *file_read_model(cli_file *file, tac_warning_fn warn, void *user, tac_error *error)
{
    tac_load_options options = TAC_DEF(tac_load_options, .name = file->name, .warn = warn, .user = user);
    if (file->on_disk)
        return tac_model_load(file->name, &options, error);
    return drain(file, error) ? tac_model_parse(file->copy, file->copy_size, &options, error) : NULL;
}

tac_avatar *file_read_avatar(cli_file *file, tac_warning_fn warn, void *user, tac_error *error)
{
    tac_load_options options = TAC_DEF(tac_load_options, .name = file->name, .warn = warn, .user = user);
    if (file->on_disk)
        return tac_avatar_load(file->name, &options, error);
    return drain(file, error) ? tac_avatar_parse(file->copy, file->copy_size, &options, error) : NULL;
}

tac_clip *file_read_clip(cli_file *file, tac_warning_fn warn, void *user, tac_error *error)
{
    tac_load_options options = TAC_DEF(tac_load_options, .name = file->name, .warn = warn, .user = user);
    if (file->on_disk)
        return tac_clip_load(file->name, &options, error);
    return drain(file, error) ? tac_clip_parse(file->copy, file->copy_size, &options, error) : NULL;
}

tac_room *file_read_room(cli_file *file, tac_warning_fn warn, void *user, tac_error *error)
{
    tac_load_options options = TAC_DEF(tac_load_options, .name = file->name, .warn = warn, .user = user);
    if (file->on_disk)
        return tac_room_load(file->name, &options, error);
    return drain(file, error) ? tac_room_parse(file->copy, file->copy_size, &options, error) : NULL;
}

tac_reader *file_make_reader(const cli_file *file, const char *player, tac_warning_fn warn, void *user,
                             tac_error *error)
{
    char folder[PATH_MAX];
    const char *slash = file->on_disk ? strrchr(file->name, '/') : NULL;
    snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash - file->name + 1) : 0, file->name);
    tac_load_options options =
        TAC_DEF(tac_load_options, .name = file->name, .folder = folder, .warn = warn, .user = user);
    return tac_reader_create(&TAC_DEF(tac_reader_def, .stream = file->stream, .player = player, .options = &options),
                             error);
}

tac_scene *cli_load_scene(const char *path, const char *store)
{
    tac_error error;
    cli_file file;
    tac_load_options options = TAC_DEF(tac_load_options, .warn = cli_warn, .store = store);
    tac_scene *scene = file_open(&file, path, &error) ? read_scene(&file, options, &error) : NULL;
    if (!scene)
        cli_fail("%s", error.message);
    file_close(&file);
    return scene;
}
