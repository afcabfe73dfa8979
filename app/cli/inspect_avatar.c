#include "cli/inspect.h"

#include <stdlib.h>
#include <string.h>

static const char *or_unstated(const char *text)
{
    return text[0] ? text : "not stated";
}

static void print_bones(const tac_avatar *avatar)
{
    size_t count = 0, lacking = 0;
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        count += tac_avatar_get_node(avatar, bone) >= 0;
    printf("Bones: %zu", count);
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (tac_avatar_get_node(avatar, bone) < 0)
            printf("%s %s", lacking++ > 0 ? "," : "; it lacks", tac_bone_name(bone));
    printf("\n");
}

static void print_avatar(const tac_avatar *avatar, const char *name)
{
    const tac_avatar_info *info = tac_avatar_get_info(avatar);
    printf("%s: a %s avatar, %.3f m tall, with %zu triangles\n", name, info->format, info->height,
           info->triangle_count);
    printf("Name: %s\nAuthors: %s\nLicence: %s\n", or_unstated(info->name), or_unstated(info->authors),
           or_unstated(info->licence));
    for (size_t i = 0; i < info->term_count; i++)
        printf("  %s\n", info->terms[i]);
    printf("Eye height: %.3f m\n", info->eye_height);
    print_bones(avatar);
    printf("Skin: %s\nSpring chains: %zu\nExpressions:",
           info->has_capsules ? "capsules round its bones" : "measured from its mesh", info->spring_count);
    for (size_t i = 0; i < info->expression_count; i++)
        printf("%s %s", i > 0 ? "," : "", info->expressions[i]);
    printf("%s\n", info->expression_count > 0 ? "" : " none");
}

static void write_strings(jtext *json, const char *const *strings, size_t count)
{
    jtext_open(json, '[');
    for (size_t i = 0; i < count; i++)
        jtext_string(json, strings[i]);
    jtext_close(json, ']');
}

static void write_avatar(jtext *json, const tac_avatar *avatar)
{
    const tac_avatar_info *info = tac_avatar_get_info(avatar);
    jtext_string(jtext_key(json, "format"), info->format);
    jtext_string(jtext_key(json, "name"), info->name);
    jtext_string(jtext_key(json, "authors"), info->authors);
    jtext_string(jtext_key(json, "licence"), info->licence);
    write_strings(jtext_key(json, "terms"), info->terms, info->term_count);
    jtext_float(jtext_key(json, "height"), info->height);
    jtext_float(jtext_key(json, "eye_height"), info->eye_height);
    jtext_float(jtext_key(json, "scale"), info->scale);
    jtext_uint(jtext_key(json, "triangles"), info->triangle_count);
    jtext_uint(jtext_key(json, "springs"), info->spring_count);
    write_strings(jtext_key(json, "expressions"), info->expressions, info->expression_count);
    jtext_bool(jtext_key(json, "capsules"), info->has_capsules);
    jtext_string(jtext_key(json, "asset"), info->asset);
    jtext_open(jtext_key(json, "bones"), '{');
    tac_pose rest;
    for (tac_bone bone = 0; tac_bone_name(bone); bone++)
        if (tac_avatar_get_rest(avatar, bone, &rest))
            jtext_pose(jtext_key(json, tac_bone_name(bone)), rest);
    jtext_close(json, '}');
}

bool inspect_avatar(inspection *job)
{
    if (!job->avatar)
        job->avatar = file_read_avatar(&job->file, inspect_warn, job, &job->error);
    if (job->avatar && job->as_json)
        write_avatar(&job->json, job->avatar);
    else if (job->avatar)
        print_avatar(job->avatar, job->file.name);
    return job->avatar != NULL;
}

static void hold_warning(void *held, const char *message)
{
    fwrite(message, strlen(message) + 1, 1, held);
}

/* A file that is sound glTF, but fails as an avatar for more than not being one, was meant as one. */
static bool is_faulty_humanoid(cli_file *file, const tac_error *error)
{
    tac_model *model = error->code == TAC_ERROR_INVALID ? file_read_model(file, NULL, NULL, NULL) : NULL;
    bool is_sound = model != NULL;
    tac_model_destroy(model);
    return is_sound;
}

bool inspect_find_humanoid(inspection *job)
{
    /* The warnings wait, since a prop's reader would repeat them. */
    char *warnings = NULL;
    size_t size = 0;
    FILE *held = open_memstream(&warnings, &size);
    tac_error error = {0};
    job->avatar = file_read_avatar(&job->file, held ? hold_warning : NULL, held, &error);
    if (held && fclose(held) == 0 && job->avatar)
        for (size_t at = 0; at < size; at += strlen(warnings + at) + 1)
            inspect_warn(job, warnings + at);
    free(warnings);
    if (job->avatar || is_faulty_humanoid(&job->file, &error))
        job->kind = FILE_AVATAR;
    /* A prop's reader would only take as long again to say the same. */
    if (error.code == TAC_ERROR_LIMIT)
        job->error = error;
    return error.code != TAC_ERROR_LIMIT;
}
