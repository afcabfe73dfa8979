/* tactus chat: the character in a terminal. This thread is the world's. */
#include "cli/chat_input.h"
#include "cli/chat_view.h"
#include "cli/chat_world.h"
#include "cli/cli.h"
#include "cli/file.h"
#include "cli/options.h"
#include "mind/minds.h"
#include "mind/prose.h"
#include "mind/tools/toolbox.h"
#include "wire/clock.h"
#include "wire/failure.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Of the world's time, for which a piped line waits for the body: while it acts, and then for a habit to follow. */
#define ACTING_SECONDS 60.0
#define SETTLING_SECONDS 3.0

typedef struct chat_state {
    tac_world *world;
    store *saved;
    toolbox *tools;
    char reports[PATH_MAX];
    listener *ears;
    minds *cast;
    char player[TAC_NAME_SIZE], character[TAC_NAME_SIZE];
    chat_input input;
    chat_view view;
    double patience_ends, calm_at;
    bool has_prompted;

    pthread_mutex_t lock; /* guards the mail */
    json_t *mail;
} chat_state;

static volatile sig_atomic_t caught;

static void catch_signal(int number)
{
    caught = number;
}

/* ---- Callbacks ---- */

/* A full pipe must hold up only this thread, so messages are printed later. */
static void post(chat_state *chat, json_t *message)
{
    pthread_mutex_lock(&chat->lock);
    json_array_append_new(chat->mail, message);
    pthread_mutex_unlock(&chat->lock);
}

static void post_message(void *user, __attribute__((unused)) const char *player, const char *json, size_t size)
{
    post(user, json_loadb(json, size, 0, NULL));
}

static void post_warning(void *user, const char *text)
{
    post(user, json_pack("{ssss}", "type", "warning", "text", text));
}

static void read_mail(chat_state *chat)
{
    pthread_mutex_lock(&chat->lock);
    json_t *mail = json_array_size(chat->mail) > 0 ? json_copy(chat->mail) : NULL;
    json_array_clear(chat->mail);
    pthread_mutex_unlock(&chat->lock);
    for (size_t i = 0; i < json_array_size(mail); i++)
        chat_view_take(&chat->view, json_array_get(mail, i));
    json_decref(mail);
    chat_view_update(&chat->view);
}

static void print_answer(void *user, __attribute__((unused)) const char *player, const char *text,
                         __attribute__((unused)) bool spoken)
{
    chat_view_answer(&((chat_state *)user)->view, text);
}

/* With a model, the character's reply is the answer. */
static void print_acknowledgement(void *user, const char *text)
{
    chat_view *view = &((chat_state *)user)->view;
    if (view->has_model)
        chat_view_tell(view, "Computer: %s", text);
    else
        chat_view_answer(view, text);
}

static void file_report(void *user, report *filed)
{
    chat_state *chat = user;
    char path[PATH_MAX];
    tac_error error;
    if (!report_write(filed, chat->reports, path, &error))
        chat_view_tell(&chat->view, "tactus: the %s wasn't saved: %s", report_title(filed->kind), error.message);
    else
        chat_view_tell(&chat->view, "tactus: saved the %s as %s", report_title(filed->kind), path);
    report_destroy(filed);
}

/* ---- The loop ---- */

static void tick(chat_state *chat)
{
    tac_world_tick(chat->world);
    listener_hear(chat->ears, NULL);
    minds_after_tick(chat->cast, chat->world);
    listener_clear_events(chat->ears);

    double now = tac_world_get_time(chat->world);
    for (tac_character each = {0}; (each = tac_character_next(chat->world, each)).generation;) {
        tac_character_state state = TAC_DEF(tac_character_state);
        tac_character_get_state(chat->world, each, &state);
        if (state.action[0] && strcmp(state.action, "follow") != 0 && !state.stasis && now < chat->patience_ends)
            chat->calm_at = now + SETTLING_SECONDS;
    }
}

static void say(chat_state *chat, const char *line)
{
    tac_error error;
    const tac_command command = TAC_DEF(tac_command, .kind = TAC_COMMAND_SAY, .player = chat->player,
                                        .character = chat->character, .text = line, .typed = true);
    if (!tac_world_submit(chat->world, &command, &error))
        chat_view_tell(&chat->view, "tactus: %s", error.message);
    chat->patience_ends = tac_world_get_time(chat->world) + ACTING_SECONDS;
}

static void answer_approval(chat_state *chat, const char *line)
{
    minds_answer answer = prose_is_among(line, strlen(line), "y yes")      ? MINDS_ONCE
                          : prose_is_among(line, strlen(line), "a always") ? MINDS_ALWAYS
                                                                           : MINDS_DENY;
    minds_approve(chat->cast, chat->player, chat->view.approval, answer);
    chat->view.approval = 0;
}

/* Returns whether there was one. */
static bool take_line(chat_state *chat)
{
    bool was_shortened;
    char *line = chat_input_take(&chat->input, &was_shortened);
    if (!line)
        return false;
    if (was_shortened)
        chat_view_tell(&chat->view, "tactus: warning: a line is over %d bytes, so its middle is left out",
                       TAC_MAX_SAY_SIZE);
    if (chat->view.approval)
        answer_approval(chat, line);
    else if (line[0])
        say(chat, line);
    chat->has_prompted = false;
    free(line);
    return true;
}

/* At a terminal, Ctrl+C first stops a reply. */
static bool must_leave(chat_state *chat, bool quiet)
{
    bool only_stops = caught == SIGINT && chat->view.on_terminal && !quiet;
    if (only_stops) {
        caught = 0;
        minds_stop(chat->cast, NULL);
    }
    return caught || ferror(stdout);
}

/* A typed line goes in at once. A piped one waits until the last has been dealt with, and the world hurries there. */
static void converse(chat_state *chat)
{
    chat_view *view = &chat->view;
    double period = 1.0 / tac_world_get_def(chat->world)->tick_rate;
    double due = clock_now();
    for (;;) {
        tick(chat);
        bool quiet = minds_are_quiet(chat->cast), calm = tac_world_get_time(chat->world) >= chat->calm_at;
        bool took = view->on_terminal && view->is_live && take_line(chat);
        read_mail(chat);
        view->is_live |= quiet;
        bool is_over = chat_input_is_over(&chat->input), hurries = quiet && !calm && (!view->on_terminal || is_over);
        if (view->approval && (!view->on_terminal || is_over))
            answer_approval(chat, "no");
        if (must_leave(chat, quiet) || (is_over && quiet && calm && !took))
            return;
        if (!view->on_terminal && quiet && calm)
            took = take_line(chat);
        if (view->on_terminal && quiet && !took && !chat->has_prompted)
            chat->has_prompted = fputs("> ", stderr) >= 0;
        due = hurries || took ? clock_now() : fmax(due + period, clock_now());
        chat_input_wait(&chat->input, due - clock_now());
    }
}

/* ---- Starting and ending ---- */

static bool start(chat_state *chat, const char *data_folder, tac_error *error)
{
    tac_world *world = chat->world;
    const tac_character first = tac_character_next(world, (tac_character){0});
    snprintf(chat->character, TAC_NAME_SIZE, "%s", tac_character_get_def(world, first)->name);
    snprintf(chat->player, TAC_NAME_SIZE, "%s",
             tac_player_get_def(world, tac_player_next(world, (tac_player){0}))->name);
    chat->view.on_terminal = isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
    chat->view.names_speakers = isatty(STDOUT_FILENO) || tac_character_next(world, first).generation;

    bool keeps = data_folder && *data_folder;
    if (keeps && snprintf(chat->reports, PATH_MAX, "%s/reports", data_folder) >= PATH_MAX)
        return failure(error, TAC_ERROR_LIMIT, "the data folder's path is too long");
    chat->saved = store_open(data_folder, error);
    chat->tools = chat->saved ? toolbox_create(keeps ? data_folder : NULL, chat->saved, STORE_LOCAL_USER, error) : NULL;
    if (!chat->tools || !tac_world_start_recording(world, TAC_RECENT_SECONDS, error))
        return false;
    chat->mail = json_array();
    chat->ears = listener_create(&(listener_def){.user = chat,
                                                 .file = keeps ? file_report : NULL,
                                                 .answered = print_answer,
                                                 .acknowledged = print_acknowledgement},
                                 world);
    if (!chat->ears || !chat->mail)
        return failure(error, TAC_ERROR_MEMORY, "out of memory");
    chat->cast = minds_create(&(minds_def){.saved = chat->saved,
                                           .owner = STORE_LOCAL_USER,
                                           .ears = chat->ears,
                                           .tools = chat->tools,
                                           .only_answers = true,
                                           .at_terminal = true,
                                           .user = chat,
                                           .send = post_message,
                                           .warn = post_warning},
                              error);
    if (chat->cast)
        minds_welcome(chat->cast, chat->player, true);
    return chat->cast != NULL;
}

/* Returns how many messages have had no answer. */
static size_t finish(chat_state *chat)
{
    minds_destroy(chat->cast);
    read_mail(chat);
    listener_destroy(chat->ears);
    size_t unanswered = chat_view_count_unanswered(&chat->view);
    chat_view_free(&chat->view);
    if (chat->has_prompted)
        fputc('\n', stderr);
    toolbox_destroy(chat->tools);
    store_close(chat->saved);
    tac_world_destroy(chat->world);
    spool_free(&chat->input.unread);
    json_decref(chat->mail);
    return unanswered;
}

int cli_chat(int argc, char **argv)
{
    char usual_folder[PATH_MAX];
    const char *scene = NULL, *data_folder = cli_find_data_folder(usual_folder);
    const cli_option options[] = {
        {"SCENE", .help = "the scene or scan that you are both in; by default the stage", .text = &scene},
        {"--data", "DIR", "where the conversation is kept; by default ~/.local/share/tactus", .text = &data_folder},
        {0},
    };
    int exit_code;
    if (!options_parse(argc, argv,
                       "Talks with the character, a line at a time. The model comes from OPENAI_BASE_URL, "
                       "OPENAI_API_KEY and\nTACTUS_MODEL, or from the app's settings.",
                       options, &exit_code))
        return exit_code;
    if (file_is_standard(scene))
        return options_misuse("chat", "the scene can't come from standard input, which is for what you say");

    chat_state chat = {.world = chat_world_create(scene, data_folder), .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!chat.world)
        return CLI_BAD_INPUT;
    signal(SIGPIPE, SIG_IGN);
    const struct sigaction catcher = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &catcher, NULL);
    sigaction(SIGTERM, &catcher, NULL);
    sigaction(SIGHUP, &catcher, NULL);

    tac_error error;
    bool ok = start(&chat, data_folder, &error) || cli_fail("%s", error.message);
    if (ok)
        converse(&chat);
    bool lasts = ok && store_is_lasting(chat.saved);
    size_t unanswered = finish(&chat);
    const char *fate = unanswered == 1 ? "It is kept, and will be answered next time"
                                       : "They are kept, and will be answered next time";
    if (unanswered > 0)
        cli_fail("%zu %s had no answer. %s", unanswered, unanswered == 1 ? "message has" : "messages have",
                 lasts ? fate : "Nothing is kept for next time");
    return ok && unanswered == 0 && !chat.view.lost_message ? CLI_OK : CLI_BAD_INPUT;
}
