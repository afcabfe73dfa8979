/* tactus serve: the app. */
#include "cli/cli.h"
#include "cli/options.h"
#include "net/providers.h"
#include "server/lobby/rights.h"
#include "server/qr.h"
#include "server/routes.h"
#include "server/server.h"
#include "store/accounts_invitations.h"
#include "store/folder.h"
#include "wire/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_MODEL_MIB 512
#define DEFAULT_AVATAR_MIB 1024

/* The build puts the playground and the client next to the program. */
static const char *beside_program(const char *name, char path[PATH_MAX])
{
    if (!realpath("/proc/self/exe", path))
        return name;
    char *file = strrchr(path, '/') + 1;
    snprintf(file, PATH_MAX - (size_t)(file - path), "%s", name);
    return path;
}

static const char *find_web_folder(char path[PATH_MAX])
{
    const char *folder = getenv("TACTUS_WEB");
    if (!folder || !*folder)
        folder = beside_program("web", path);

    char page[PATH_MAX + 16];
    snprintf(page, sizeof page, "%s/index.html", folder);
    if (access(page, R_OK) != 0)
        cli_fail("the client isn't built: there is no %s. Run `make build`, or set TACTUS_WEB to its folder", page);
    return folder;
}

/* NULL if there is none. One that can't be written may still hold edits. */
static const char *prepare_store(const char *data_folder, char path[PATH_MAX])
{
    tac_error error = {.message = "there is no home folder; name another with --data"};
    bool exists = false;
    if (data_folder && snprintf(path, PATH_MAX, "%s/skins", data_folder) >= PATH_MAX)
        failure(&error, TAC_ERROR_LIMIT, "the data folder's path is too long");
    else if (data_folder)
        exists = folder_make(path, &error);
    if (exists && access(path, W_OK) == 0)
        return path;
    if (exists)
        failure(&error, TAC_ERROR_IO, "can't write in %s: %s", path, strerror(errno));
    cli_fail("warning: added avatars and edits to skins will last only until the server stops: %s", error.message);
    return exists ? path : NULL;
}

static const char *format_url(const guard *rules, bool accounts, const char *host, char url[128])
{
    bool token = rules->lan && !accounts;
    snprintf(url, 128, "%s://%s:%d/%s%s", guard_scheme(rules), host, rules->port, token ? "?token=" : "",
             token ? rules->token : "");
    return url;
}

static void print_invitation(const guard *rules, bool accounts, const certificate *own)
{
    char url[128];
    if (rules->addresses.count == 0) {
        printf("This computer is on no network, so a headset can't reach it.\n");
        return;
    }
    printf("\nIn a headset on the same network, open %s\n",
           format_url(rules, accounts, rules->addresses.items[0], url));
    qr_print(stdout, url);
    for (size_t i = 1; i < rules->addresses.count; i++)
        printf("On another of this computer's networks: %s\n",
               format_url(rules, accounts, rules->addresses.items[i], url));
    printf("The browser will warn that the certificate is self-signed. Its SHA-256 fingerprint is\n%s\n",
           own->fingerprint);
}

static void print_model(store *saved)
{
    provider chosen;
    tac_error advice;
    if (provider_get(saved, STORE_LOCAL_USER, PROVIDER_MAIN, &chosen)) {
        printf("The characters think with %s at %s.\n", chosen.model[0] ? chosen.model : "the model", chosen.shown);
        return;
    }
    provider_advise(saved, PROVIDER_MAIN, &advice);
    printf("%s\n", advice.message);
}

static void print_accounts(store *saved, const guard *rules, bool has_owner)
{
    store_set_setting(saved, STORE_LOCAL_USER, CLI_ORIGIN_SETTING, rules->origin);
    if (rules->public_url[0])
        printf("People open it at %s/, through your proxy.\n", rules->public_url);
    if (strncmp(rules->public_url, "http:", strlen("http:")) == 0)
        cli_fail("warning: without https, passwords cross the network in the clear, and headsets can't enter VR");
    tac_error error;
    char token[SECRET_LENGTH + 1], link[INVITATION_LINK_SIZE];
    invitation setup = {.kind = INVITATION_SETUP, .maker = STORE_LOCAL_USER, .uses = 1};
    if (has_owner)
        printf("Everybody signs in with an account.\n");
    else if (invitations_make(saved, &setup, DAY_SECONDS, token, &error))
        printf("To make the owner's account, open this within a day: %s\n",
               invitations_format_link(rules->origin, setup.kind, token, link));
    else
        cli_fail("warning: there is no link for making the owner's account: %s", error.message);
}

static bool serve(const server_def *def)
{
    tac_error error;
    account_roll roll;
    bool read = accounts_read_roll(def->saved, &roll, &error), has_owner = roll.has_owner;
    accounts_free_roll(&roll);
    if (!read)
        return cli_fail("%s", error.message);
    bool accounts = has_owner || def->public_url;
    if (accounts && !store_is_lasting(def->saved))
        return cli_fail("a server with accounts needs a data folder that can be written in");
    server *running = server_create(def, &error);
    if (!running)
        return cli_fail("%s", error.message);

    char url[128];
    const guard *rules = server_get_guard(running);
    printf("Tactus is running at %s\n", format_url(rules, accounts, "127.0.0.1", url));
    if (def->lan)
        print_invitation(rules, accounts, server_get_certificate(running));
    if (accounts)
        print_accounts(def->saved, rules, has_owner);
    print_model(def->saved);
    fflush(stdout);

    server_run(running);
    server_destroy(running);
    return true;
}

int cli_serve(int argc, char **argv)
{
    char playground[PATH_MAX], web_folder[PATH_MAX], data_folder[PATH_MAX], skins[PATH_MAX];
    const char *usual_path = beside_program("scenes/playground.json", playground), *scene_path = usual_path;
    double port = CLI_USUAL_PORT, model_mib = DEFAULT_MODEL_MIB, avatar_mib = DEFAULT_AVATAR_MIB;
    double threads = 0;
    bool lists_routes = false, lists_rules = false;
    server_def def = {.data_folder = cli_find_data_folder(data_folder)};
    const cli_option options[] = {
        {"SCENE", .help = "the scene or scan to serve; by default the playground", .text = &scene_path},
        {"--port", "N", "the port; by default 8228, and 0 picks a free one", .number = &port, .high = 65535,
         .whole = true},
        {"--data", "DIR", "where to keep files; by default ~/.local/share/tactus", .text = &def.data_folder},
        {"--model-memory", "MIB", "how much of added models to keep; by default 512", .number = &model_mib,
         .high = 65536, .whole = true},
        {"--avatar-space", "MIB", "how much of added avatars to keep; by default 1024", .number = &avatar_mib,
         .high = 65536, .whole = true},
        {"--lan", .help = "serve a headset on this network too, with HTTPS and a join token", .flag = &def.lan},
        {"--public-url", "URL", "the address at which a proxy serves it; everybody then signs in",
         .text = &def.public_url},
        {"--threads", "N", "how many threads the rooms tick on; by default one for each core", .number = &threads,
         .low = 1, .high = 256, .whole = true},
        {"--room-idle", "SECONDS", "how long an empty room is kept in memory; by default 300",
         .number = &def.idle_seconds, .low = 0.01, .high = 86400},
        {"--socket-rules", .help = "print who may send each message and command, and stop", .flag = &lists_rules},
        {"--routes", .help = "print every route, with its least role and its limits, and stop", .flag = &lists_routes},
        {0},
    };
    int exit_code;
    if (!options_parse(argc, argv, "Serves the app to a browser, until Ctrl+C.", options, &exit_code))
        return exit_code;
    if (lists_routes || lists_rules) {
        (lists_routes ? routes_print : rights_print)(stdout);
        return CLI_OK;
    }
    tac_error error;
    char origin[GUARD_URL_SIZE];
    if (def.public_url && !guard_read_url(def.public_url, origin, &error))
        return options_misuse(argv[0], "--public-url: %s", error.message);
    if (def.lan && !(def.data_folder && *def.data_folder))
        return options_misuse(argv[0], "--lan needs a folder for its certificate: name one with --data");

    def.store = prepare_store(def.data_folder, skins);
    tac_room *scan;
    tac_scene *scene =
        cli_load_if_scan(scene_path, &scan) ? cli_load_scene(scan ? usual_path : scene_path, def.store) : NULL;
    if (!scene) {
        tac_room_release(scan);
        return CLI_BAD_INPUT;
    }
    def.scan = scan;
    def.scene = scene;
    def.scene_path = scene_path;
    def.port = (int)port;
    def.threads = (size_t)threads;
    def.model_memory = (size_t)model_mib << 20;
    def.avatar_space = (size_t)avatar_mib << 20;
    def.web_folder = find_web_folder(web_folder);
    def.saved = store_open(def.data_folder, &error);
    bool ok = def.saved ? serve(&def) : cli_fail("%s", error.message);
    store_close(def.saved);
    tac_scene_destroy(scene);
    tac_room_release(scan);
    return ok ? CLI_OK : CLI_BAD_INPUT;
}
