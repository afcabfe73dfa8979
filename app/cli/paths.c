/* What `serve` and `chat` make of their paths. */
#include "cli/cli.h"

#include "cli/file.h"

#include <stdlib.h>

bool cli_load_if_scan(const char *path, tac_room **scan)
{
    tac_error error;
    cli_file file = {0};
    file_kind kind = FILE_SCENE;
    bool is_scan =
        file_open(&file, path, &error) && file.on_disk && file_identify(&file, &kind, &error) && kind == FILE_SCAN;
    *scan = is_scan ? file_read_room(&file, cli_warn, NULL, &error) : NULL;
    file_close(&file);
    return !is_scan || *scan || cli_fail("%s", error.message);
}

const char *cli_find_data_folder(char path[PATH_MAX])
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        snprintf(path, PATH_MAX, "%s/tactus", data);
    else if (home && *home)
        snprintf(path, PATH_MAX, "%s/.local/share/tactus", home);
    else
        return NULL;
    return path;
}
