#include "cli/inspect.h"

#include "cli/cli.h"
#include "cli/options.h"
#include "cli/trace.h"

static const struct {
    const char *name;
    bool (*inspect)(inspection *job);
} KINDS[] = {
    [FILE_SCENE] = {"scene", inspect_scene},        [FILE_RECORDING] = {"recording", inspect_recording},
    [FILE_IWER] = {"recording", inspect_recording}, [FILE_MODEL] = {"prop", inspect_model},
    [FILE_AVATAR] = {"avatar", inspect_avatar},     [FILE_CLIP] = {"clip", inspect_clip},
    [FILE_SCAN] = {"scan", inspect_scan},
};

void inspect_warn(void *user, const char *message)
{
    inspection *job = user;
    cli_warn(NULL, message);
    jtext_string(&job->warnings, message);
}

static bool print_json(inspection *job, bool sound)
{
    jtext *json = &job->json;
    jtext_open(jtext_key(json, "warnings"), '[');
    jtext_raw(json, job->warnings.data, job->warnings.size);
    jtext_close(json, ']');
    jtext_string(jtext_key(json, "error"), sound ? NULL : job->error.message);
    jtext_close(json, '}');
    jtext_newline(json);
    if (json->failed || job->warnings.failed)
        return cli_fail("out of memory");
    fwrite(json->data, 1, json->size, stdout);
    return true;
}

static bool inspect(inspection *job, const char *path)
{
    if (!file_open(&job->file, path, &job->error) || !file_identify(&job->file, &job->kind, &job->error))
        return cli_fail("%s", job->error.message);
    bool fits = job->kind != FILE_MODEL || inspect_find_humanoid(job);
    jtext_open(&job->json, '{');
    jtext_string(jtext_key(&job->json, "kind"), KINDS[job->kind].name);
    bool may_have_room = job->kind == FILE_SCAN || job->kind == FILE_SCENE;
    bool sound = fits && (may_have_room || inspect_draw(job, NULL)) && KINDS[job->kind].inspect(job);
    if (!sound)
        cli_fail("%s", job->error.message);
    return (!job->as_json || print_json(job, sound)) && sound;
}

int cli_inspect(int argc, char **argv)
{
    inspection job = {0};
    const char *path = NULL;
    const cli_option options[] = {
        {"FILE", .help = "a scene, recording, prop, avatar, clip or scan; \"-\" is standard input", .text = &path,
         .required = true},
        {"--json", .help = "answer with one JSON object", .flag = &job.as_json},
        {"--svg", "FILE", "draw a scan, or a scene's room, as a floor plan", .text = &job.svg},
        {0},
    };
    int exit_code;
    if (!options_parse(argc, argv, "Says what is in a file, and what is wrong with it.", options, &exit_code))
        return exit_code;
    if (job.as_json && file_is_standard(job.svg))
        return options_misuse("inspect", "the JSON and the floor plan can't both go to standard output");
    if (trace_would_overwrite(job.svg, path))
        return options_misuse("inspect", "the floor plan would overwrite the file that it is of: %s", job.svg);
    bool sound = inspect(&job, path);
    tac_avatar_release(job.avatar);
    file_close(&job.file);
    jtext_free(&job.json);
    jtext_free(&job.warnings);
    return sound ? CLI_OK : CLI_BAD_INPUT;
}
