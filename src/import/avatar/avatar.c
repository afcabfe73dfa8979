/* Makes avatars, shares them, and answers the public calls on them. */
#include "import/avatar/avatar.h"

#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"
#include "import/avatar/store.h"
#include "import/files.h"
#include "rig/stance.h"
#include "tactus/model.h"

#include <string.h>

tac_avatar *avatar_create(tac_error *error)
{
    tac_avatar *avatar = calloc(1, sizeof *avatar);
    if (!avatar) {
        error_memory(error);
        return NULL;
    }
    atomic_init(&avatar->users, 1);
    for (int bone = 0; bone < BONES; bone++)
        avatar->file.nodes[bone] = -1;
    return avatar;
}

tac_avatar *tac_avatar_retain(const tac_avatar *avatar)
{
    tac_avatar *shared = (tac_avatar *)avatar;
    if (shared)
        atomic_fetch_add(&shared->users, 1);
    return shared;
}

void tac_avatar_release(const tac_avatar *avatar)
{
    tac_avatar *shared = (tac_avatar *)avatar;
    if (!shared || atomic_fetch_sub(&shared->users, 1) > 1)
        return;
    tac_avatar_release(shared->unedited);
    skin_destroy(shared->field);
    json_decref(shared->written);
    array_free(&shared->strokes);
    avatar_file_free(&shared->file);
    free(shared);
}

static void name_skin(tac_avatar *avatar)
{
    char both[2][SHA256_TEXT_SIZE];
    memcpy(both[0], avatar->asset, sizeof both[0]);
    sha256_text(avatar->strokes.count ? (const void *)avatar->strokes.items : "",
                avatar->strokes.count * sizeof(skin_stroke), both[1]);
    sha256_text(both, sizeof both, avatar->skin_name);
}

void avatar_complete(tac_avatar *avatar)
{
    const skeleton *bones = &avatar->bones;
    name_skin(avatar);
    avatar->info.asset = avatar->asset;
    avatar->info.skin = avatar->skin_name;
    avatar->info.edit_count = avatar->strokes.count;
    avatar->info.height = bones->height;
    avatar->info.eye_height = skeleton_place(bones, TAC_BONE_HEAD).y + bones->eyes.y;

    /* An edit mustn't move the body from under the finger that makes it. */
    if (avatar->unedited) {
        avatar->inside = avatar->unedited->inside;
        avatar->volume = avatar->unedited->volume;
        memcpy(avatar->standing, avatar->unedited->standing, sizeof avatar->standing);
        avatar->moves = avatar->unedited->moves;
        return;
    }
    anatomy_fit(&avatar->inside, bones, avatar->field);
    avatar->volume = skin_volume(avatar->field);
    stance_at_ease(bones, avatar->field, avatar->standing);
    floor_moves_fit(&avatar->moves, bones, avatar->field, avatar->standing);
}

tac_avatar *avatar_with_edits(const tac_avatar *avatar, const skin_stroke *strokes, size_t count, tac_error *error)
{
    const tac_avatar *base = avatar->unedited ? avatar->unedited : avatar;
    if (count == 0)
        return tac_avatar_retain(base);
    tac_avatar *edited = avatar_create(error);
    if (!edited)
        return NULL;
    edited->unedited = tac_avatar_retain(base);
    edited->info = base->info;
    edited->bones = base->bones;
    edited->gaze = base->gaze;
    memcpy(edited->asset, base->asset, sizeof edited->asset);

    /* Going on from the strokes already made gives the same field, and a new one costs no more than the first. */
    size_t made = avatar->strokes.count;
    if (made > count || (made && memcmp((const char *)avatar->strokes.items, strokes, made * sizeof *strokes) != 0))
        made = 0;
    if (array_reserve(&edited->strokes, count) || error_memory(error))
        edited->field = skin_edit(made ? avatar->field : base->field, strokes + made, count - made, error);
    if (!edited->field) {
        tac_avatar_release(edited);
        return NULL;
    }
    memcpy(edited->strokes.items, strokes, count * sizeof *strokes);
    edited->strokes.count = count;
    avatar_complete(edited);
    return edited;
}

static bool measure(tac_avatar *avatar, const location *root)
{
    tac_error cause;
    avatar->field = store_find_skin(avatar, root);
    if (avatar->field)
        return true;
    avatar->field = skin_measure(&avatar->bones, &avatar->file.mesh, &cause);
    if (avatar->field) {
        store_keep_skin(avatar, root);
        return true;
    }
    if (cause.code == TAC_ERROR_INVALID) {
        warn_at(root, "%s; capsules round its bones stand in for its skin", cause.message);
        avatar->info.has_capsules = true;
        avatar->field = skin_from_capsules(&avatar->bones, &cause);
    }
    return avatar->field || refuse_at(root, cause.code, "%s", cause.message);
}

static bool read_unedited(tac_avatar *avatar, byte_span bytes, document *in)
{
    if (!avatar_file_read(&avatar->file, bytes, in))
        return false;
    byte_span builtin = avatar_builtin_bytes();
    avatar->info = avatar->file.info;
    avatar->info.is_builtin =
        bytes.data && bytes.size == builtin.size && memcmp(bytes.data, builtin.data, bytes.size) == 0;
    avatar->bones = avatar->file.bones;
    avatar->gaze = avatar->file.gaze;
    sha256_text(avatar->file.glb.items, avatar->file.glb.count, avatar->asset);
    if (!measure(avatar, AT_ROOT(in)))
        return false;
    avatar_file_drop_mesh(&avatar->file);
    avatar_complete(avatar);
    return true;
}

tac_avatar *avatar_read(byte_span bytes, document *in)
{
    tac_avatar *avatar = avatar_create(in->error), *edited = NULL;
    stroke_list strokes = {0};
    if (avatar && read_unedited(avatar, bytes, in) && store_find_edits(avatar, &strokes, AT_ROOT(in)))
        edited = avatar_with_edits(avatar, strokes.items, strokes.count, in->error);
    array_free(&strokes);
    tac_avatar_release(avatar);
    return edited; /* NOLINT(clang-analyzer-unix.Malloc): it is counted, which the analyser can't follow. */
}

tac_avatar *tac_avatar_parse(const void *data, size_t size, const tac_load_options *options, tac_error *error)
{
    document in;
    return document_open(&in, options, "avatar", error) ? avatar_read((byte_span){data, data ? size : 0}, &in) : NULL;
}

tac_avatar *tac_avatar_load(const char *path, const tac_load_options *options, tac_error *error)
{
    document in;
    char found[PATH_MAX], folder[PATH_MAX];
    byte_array bytes = {0};
    tac_avatar *avatar = NULL;
    if (document_open(&in, options, path, error) &&
        file_read_given(path, "avatar", TAC_MAX_MODEL_SIZE, found, &bytes, &in)) {
        file_folder(found, folder);
        in.options.folder = folder;
        avatar = avatar_read((byte_span){bytes.items, bytes.count}, &in);
    }
    array_free(&bytes);
    return avatar;
}

const tac_avatar_info *tac_avatar_get_info(const tac_avatar *avatar)
{
    return &avatar->info;
}

bool tac_avatar_get_rest(const tac_avatar *avatar, tac_bone bone, tac_pose *rest)
{
    if (!skeleton_has(&avatar->bones, bone))
        return false;
    *rest = avatar->bones.rest[bone];
    return true;
}

int32_t tac_avatar_get_node(const tac_avatar *avatar, tac_bone bone)
{
    return tac_bone_name(bone) ? (avatar->unedited ? avatar->unedited : avatar)->file.nodes[bone] : -1;
}

tac_shell *tac_avatar_make_shell(const tac_avatar *avatar, tac_error *error)
{
    return skin_make_shell(avatar->field, error);
}

bool tac_avatar_get_organ(const tac_avatar *avatar, size_t index, tac_organ *organ)
{
    return index < avatar->inside.count && sized_write(organ, &avatar->inside.organs[index], sizeof *organ);
}
