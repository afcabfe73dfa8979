#include "store/forum.h"

#include "store/reader_parts.h"
#include "wire/failure.h"

#define OF_THREAD " FROM threads WHERE id = " THE_THREAD " AND " THREAD_IS_READABLE
#define IS_THE_POST " AND thread = " THE_THREAD " AND posts.id = " THE_ID
#define SEAL_TITLE(id) "seal(" THE_TITLE ", 'threads.title', " id ", " ME ")"
#define SEAL_POST(id) "seal(" THE_TEXT ", 'posts.text', " id ", " THE_THREAD ", " ME ")"
#define ROOM_OF_AUDIENCE "iif(" THE_AUDIENCE " = 'room', " HERE ", NULL)"

/* Reading. */

typedef struct thread_place {
    int64_t thread;
    char *room;
    size_t capacity;
} thread_place;

static int read_room(sqlite3_stmt *row, void *user)
{
    const thread_place *place = user;
    snprintf(place->room, place->capacity, "%s", sql_get_text(row, 0));
    return SQLITE_OK;
}

static int find_room(sqlite3 *connection, void *user)
{
    const thread_place *place = user;
    return sql_run(connection, "SELECT room FROM threads WHERE id = ?", SQL_VALUES(SQL_NUMBER(place->thread)),
                   read_room, user);
}

bool store_get_thread_room(store *self, int64_t thread, char *room, size_t capacity, tac_error *error)
{
    room[0] = '\0';
    return store_read(self, find_room, &(thread_place){thread, room, capacity}, error);
}

static bool write_page(reader_job *self, const char *key, const char *sql)
{
    bool more, ok = reader_write_list(self, key, sql, &more);
    jtext_bool(jtext_key(self->who->reply, "more"), more);
    return ok;
}

static bool write_threads(reader_job *self)
{
    return write_page(self, "threads",
                      SELECT_THREADS " AND coalesce(" THREAD_KIND " = " THE_KIND
                                     ", 1) AND coalesce(audience = " THE_AUDIENCE ", 1) AND serial < " PAGE_BEFORE
                                     " ORDER BY serial DESC");
}

bool store_write_threads(history_reader *who, thread_filter filter, history_page page, tac_error *error)
{
    return reader_read(
        &(reader_job){who, write_threads, .audience = filter.audience, .kind = filter.kind, .page = page}, error);
}

static bool describe_thread(reader_job *self)
{
    return reader_write_keys(self, SELECT_THREADS " AND id = " THE_THREAD);
}

static bool write_thread(reader_job *self)
{
    int64_t persona = 0;
    if (!reader_check(self, "thread", "SELECT NULL" OF_THREAD) ||
        !reader_run(self, "SELECT persona" OF_THREAD, sql_read_number, &persona))
        return false;
    jtext_open(jtext_key(self->who->reply, "thread"), '{');
    bool ok = describe_thread(self);
    jtext_close(self->who->reply, '}');
    return ok && write_page(self, "posts",
                            persona ? SELECT_ENTRIES " AND threads.id = " THE_THREAD " AND memories.id > " PAGE_FROM
                                                     " ORDER BY memories.id"
                                    : SELECT_POSTS " AND thread = " THE_THREAD " AND posts.id > " PAGE_FROM
                                                   " ORDER BY posts.id");
}

bool store_write_thread(history_reader *who, int64_t thread, history_page page, tac_error *error)
{
    return reader_read(&(reader_job){who, write_thread, thread, .page = page}, error);
}

/* Posts. */

static bool check_room_for(reader_job *self, const char *counting, int most, const char *who_has, const char *what)
{
    int64_t count = 0;
    return reader_run(self, counting, sql_read_number, &count) &&
           (count < most ||
            failure(self->rows->error, TAC_ERROR_LIMIT, "%s may have at most %d %s", who_has, most, what));
}

static bool check_post(const reader_job *self)
{
    return dossier_check_text("a post", self->text, POST_TEXT_SIZE, TEXT_MAY_HAVE_LINES, self->rows->error);
}

static bool insert_post(reader_job *self)
{
    return check_post(self) &&
           check_room_for(self, "SELECT count(*) FROM posts WHERE author = " ME, STORE_MAX_POSTS, "a person",
                          "posts") &&
           check_room_for(self, "SELECT count(*) FROM posts WHERE thread = " THE_THREAD, THREAD_MAX_POSTS, "a thread",
                          "posts") &&
           reader_run(self,
                      "INSERT INTO posts (thread, author, text) VALUES (" THE_THREAD ", " ME
                      ", " SEAL_POST(SQL_NEXT_ID("posts")) ") RETURNING id",
                      sql_read_number, &self->id) &&
           word_index_put(self->rows, WORDS_POST, self->id, "", self->text);
}

static bool add_post(reader_job *self)
{
    return reader_check(self, "thread",
                        "SELECT iif(persona IS NULL, NULL, 'only its persona writes in a journal')" OF_THREAD) &&
           insert_post(self) && reader_write_keys(self, SELECT_POSTS IS_THE_POST);
}

bool store_add_post(history_reader *who, int64_t thread, const char *text, tac_error *error)
{
    return reader_write(&(reader_job){who, add_post, thread, .text = text}, error);
}

static bool edit_post(reader_job *self)
{
    return reader_check(self, "post",
                        "SELECT iif(posts.author = " ME
                        ", NULL, 'only its author may edit a post')" FROM_POSTS IS_THE_POST) &&
           check_post(self) &&
           reader_run(self, "UPDATE posts SET edited = unixepoch(), text = " SEAL_POST("id") " WHERE id = " THE_ID,
                      NULL, NULL) &&
           word_index_put(self->rows, WORDS_POST, self->id, "", self->text) &&
           reader_write_keys(self, SELECT_POSTS IS_THE_POST);
}

/* For work that deletes words, or replaces them. */
static bool write_over(reader_job *self, tac_error *error)
{
    return store_scrub_after(self->who->kept, reader_write(self, error));
}

bool store_edit_post(history_reader *who, int64_t thread, int64_t id, const char *text, tac_error *error)
{
    return write_over(&(reader_job){who, edit_post, thread, id, .text = text}, error);
}

static bool remove_post(reader_job *self)
{
    return reader_check(self, "post",
                        "SELECT iif(posts.author = " ME " OR " THREAD_IS_MODERATED ", NULL, "
                        "'only its author, the host or an admin may delete a post')" FROM_POSTS IS_THE_POST) &&
           reader_run(self, "DELETE FROM posts WHERE id = " THE_ID, NULL, NULL);
}

bool store_remove_post(history_reader *who, int64_t thread, int64_t id, tac_error *error)
{
    return write_over(&(reader_job){who, remove_post, thread, .id = id}, error);
}

/* Threads. */

static bool check_title(const reader_job *self)
{
    return dossier_check_text("a title", self->title, THREAD_TITLE_SIZE, 0, self->rows->error);
}

static bool add_thread(reader_job *self)
{
    return check_title(self) &&
           check_room_for(self, "SELECT count(*) FROM threads WHERE persona IS NULL AND author = " ME,
                          STORE_MAX_THREADS, "a person", "threads") &&
           reader_run(self,
                      "INSERT INTO threads (author, audience, room, serial, title) VALUES (" ME ", " THE_AUDIENCE
                      ", " ROOM_OF_AUDIENCE ", 0, " SEAL_TITLE(SQL_NEXT_ID("threads")) ") RETURNING id",
                      sql_read_number, &self->thread) &&
           word_index_put(self->rows, WORDS_TITLE, self->thread, "", self->title) && insert_post(self) &&
           describe_thread(self);
}

bool store_add_thread(history_reader *who, const char *audience, const char *title, const char *text, tac_error *error)
{
    return reader_write(&(reader_job){who, add_thread, .title = title, .text = text, .audience = audience}, error);
}

static bool rename_thread(reader_job *self)
{
    return reader_check(self, "thread",
                        "SELECT CASE WHEN persona IS NOT NULL THEN 'a journal has the name of its persona' "
                        "WHEN NOT " THREAD_IS_MINE " THEN 'only its author may rename a thread' END" OF_THREAD) &&
           check_title(self) &&
           reader_run(self, "UPDATE threads SET title = " SEAL_TITLE("id") " WHERE id = " THE_THREAD, NULL, NULL) &&
           word_index_put(self->rows, WORDS_TITLE, self->thread, "", self->title) && describe_thread(self);
}

bool store_rename_thread(history_reader *who, int64_t thread, const char *title, tac_error *error)
{
    return write_over(&(reader_job){who, rename_thread, thread, .title = title}, error);
}

static bool set_audience(reader_job *self)
{
    return reader_run(
        self, "UPDATE threads SET audience = " THE_AUDIENCE ", room = " ROOM_OF_AUDIENCE " WHERE id = " THE_THREAD,
        NULL, NULL);
}

static bool share_journal(reader_job *self)
{
    return reader_check(self, "thread",
                        "SELECT CASE WHEN persona IS NULL THEN 'a thread stays with those whom it was written for' "
                        "WHEN NOT " THREAD_IS_MINE " THEN 'only its owner may share a journal' END" OF_THREAD) &&
           set_audience(self) && describe_thread(self);
}

bool store_share_journal(history_reader *who, int64_t thread, const char *audience, tac_error *error)
{
    return reader_write(&(reader_job){who, share_journal, thread, .audience = audience}, error);
}

static bool remove_thread(reader_job *self)
{
    return reader_check(self, "thread",
                        "SELECT CASE WHEN " THREAD_IS_MODERATED " OR " THREAD_IS_ALL_MINE " THEN NULL "
                        "WHEN " THREAD_IS_MINE
                        " THEN 'others have posted in this thread: delete your own posts instead' "
                        "ELSE 'only its author, the host or an admin may delete a thread' END" OF_THREAD) &&
           reader_run(self, "DELETE FROM threads WHERE persona IS NULL AND id = " THE_THREAD, NULL, NULL) &&
           set_audience(self);
}

bool store_remove_thread(history_reader *who, int64_t thread, tac_error *error)
{
    return write_over(&(reader_job){who, remove_thread, thread, .audience = "private"}, error);
}
