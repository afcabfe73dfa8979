#include "cli/inspect.h"

static void print_clip(const tac_clip_info *info, const char *name)
{
    printf("%s: a %s clip of %.2f s, in %zu frames\nBones:", name, info->format, info->seconds, info->frame_count);
    for (size_t i = 0; i < info->bone_count; i++)
        printf("%s %s", i > 0 ? "," : "", tac_bone_name(info->bones[i]));
    printf("%s\nExpressions:", info->bone_count > 0 ? "" : " none");
    for (size_t i = 0; i < info->expression_count; i++)
        printf("%s %s", i > 0 ? "," : "", tac_expression_name(info->expressions[i]));
    printf("%s\n", info->expression_count > 0 ? "" : " none");
}

static void write_clip(jtext *json, const tac_clip_info *info)
{
    jtext_string(jtext_key(json, "format"), info->format);
    jtext_float(jtext_key(json, "seconds"), (float)info->seconds);
    jtext_uint(jtext_key(json, "frames"), info->frame_count);
    jtext_open(jtext_key(json, "bones"), '[');
    for (size_t i = 0; i < info->bone_count; i++)
        jtext_string(json, tac_bone_name(info->bones[i]));
    jtext_close(json, ']');
    jtext_open(jtext_key(json, "expressions"), '[');
    for (size_t i = 0; i < info->expression_count; i++)
        jtext_string(json, tac_expression_name(info->expressions[i]));
    jtext_close(json, ']');
}

bool inspect_clip(inspection *job)
{
    tac_clip *clip = file_read_clip(&job->file, inspect_warn, job, &job->error);
    if (!clip)
        return false;
    if (job->as_json)
        write_clip(&job->json, tac_clip_get_info(clip));
    else
        print_clip(tac_clip_get_info(clip), job->file.name);
    tac_clip_release(clip);
    return true;
}
