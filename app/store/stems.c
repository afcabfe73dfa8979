#include "store/stems.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define FNV_START 0xcbf29ce484222325U
#define FNV_PRIME 0x100000001b3U

/* English, and the commonest of Spanish, French, German, Italian, Portuguese and Russian that aren't English words. */
static const char common_words[] =
    " a about actually again ago all also am an and any anything anyway are aren as at be been being both but by can "
    "could couldn d did didn do does doesn doing don each either else even ever for from get gets getting go goes "
    "going "
    "got had hadn has hasn have haven having he hello her here hers hey hi him his how i if im in into is isn it its "
    "just kind know let ll m many may me mention mentioned might mine more most much must my myself no not now of off "
    "oh ok okay on one or other our ours out over please quite re really recall remember remind s said say shall she "
    "should shouldn so some something sort still such t tell than thanks that the their them then there these they "
    "thing things this those to told too up us ve very was wasn we well were weren what whats which while whom whose "
    "why will with would wouldn yeah yes yet you your yours "
    "al como cual de del el en es esta la las le lo los mi mis por que se su tengo tu un una y "
    "ai au ce comment des du est et j je l les ma mes mon qu quel quelle qui quoi une "
    "das dem der ein eine habe ich ist mein meine meinen und welche welchen welcher wie "
    "che di e il mio qual meu minha o os um uma в и как мой моя на у что я ";

/* What unicode61 leaves as it is. */
static const char *const plain_letters[][2] = {
    {"ß", "ss"}, {"æ", "ae"}, {"œ", "oe"}, {"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ı", "i"}, {"ё", "е"},
    {"ά", "α"},  {"έ", "ε"},  {"ή", "η"},  {"ί", "ι"}, {"ό", "ο"}, {"ύ", "υ"}, {"ώ", "ω"},
};

static fts5_api *find_api(sqlite3 *connection)
{
    fts5_api *api = NULL;
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(connection, "SELECT fts5(?)", -1, &statement, NULL) == SQLITE_OK &&
        sqlite3_bind_pointer(statement, 1, &api, "fts5_api_ptr", NULL) == SQLITE_OK)
        sqlite3_step(statement);
    sqlite3_finalize(statement);
    return api;
}

static Fts5Tokenizer *make_tokenizer(fts5_api *api, const char *name, const char **options, int count,
                                     fts5_tokenizer *methods)
{
    void *context = NULL;
    Fts5Tokenizer *made = NULL;
    bool ok = api->xFindTokenizer(api, name, &context, methods) == SQLITE_OK &&
              methods->xCreate(context, options, count, &made) == SQLITE_OK;
    return ok ? made : NULL;
}

bool stemmer_open(stemmer *self)
{
    *self = (stemmer){0};
    fts5_api *api = sqlite3_open(":memory:", &self->connection) == SQLITE_OK ? find_api(self->connection) : NULL;
    if (!api)
        return false;
    /* Marks are part of a word, as the vowels of Indian scripts are. */
    const char *folding[] = {"remove_diacritics", "2", "categories", "L* N* Mn Mc"}, *cutting[] = {"ascii"};
    self->folder = make_tokenizer(api, "unicode61", folding, 4, &self->folding);
    self->cutter = make_tokenizer(api, "porter", cutting, 1, &self->porter);
    return self->folder && self->cutter;
}

void stemmer_close(stemmer *self)
{
    if (self->folder)
        self->folding.xDelete(self->folder);
    if (self->cutter)
        self->porter.xDelete(self->cutter);
    sqlite3_close(self->connection);
    *self = (stemmer){0};
}

/* Reading. */

typedef struct stem_reading {
    stemmer *tools;
    const char *text;
    stem_visitor *visit;
    void *user;
    word_stem stem;
    char plain[STEM_SIZE];
    size_t size; /* of `plain` */
} stem_reading;

static uint64_t hash_on(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * FNV_PRIME;
    return hash;
}

static int take_stem(void *user, int flags, const char *token, int size, int start, int end)
{
    (void)flags, (void)start, (void)end;
    word_stem *stem = user;
    stem->size = (uint8_t)(size < STEM_SIZE ? size : STEM_SIZE - 1);
    memcpy(stem->text, token, stem->size);
    stem->text[stem->size] = '\0';
    return SQLITE_OK;
}

static void end_word(stem_reading *self)
{
    if (self->size == 0)
        return;
    word_stem *stem = &self->stem;
    self->plain[self->size] = '\0';
    take_stem(stem, 0, self->plain, (int)self->size, 0, 0);
    if (strcmp(self->plain, "ate") != 0) /* which would be "at" */
        self->tools->porter.xTokenize(self->tools->cutter, stem, 0, self->plain, (int)self->size, take_stem);
    stem->pair = stem->hash ? hash_on(stem->hash, stem->text) : 0;
    stem->hash = hash_on(FNV_START, stem->text);
    self->visit(self->user, stem, self->plain);
    self->size = 0;
}

/* Thai and Lao; kana, Han and Hangul, whose words take their endings without a space. */
static bool stands_alone(const char *letter)
{
    const unsigned char *at = (const unsigned char *)letter;
    return (at[0] == 0xE0 && at[1] >= 0xB8 && at[1] <= 0xBB) || (at[0] >= 0xE3 && at[0] <= 0xED);
}

static void add_letter(stem_reading *self, const char *letter, size_t size)
{
    for (size_t i = 0; size == 2 && i < sizeof plain_letters / sizeof *plain_letters; i++)
        if (memcmp(letter, plain_letters[i][0], size) == 0) {
            letter = plain_letters[i][1];
            size = strlen(letter);
            break;
        }
    if (self->size + size < STEM_SIZE) {
        memcpy(self->plain + self->size, letter, size);
        self->size += size;
    }
}

/* A token is whole characters of UTF-8, whatever the text was. */
static int take_token(void *user, int flags, const char *token, int size, int start, int end)
{
    (void)flags, (void)end;
    stem_reading *self = user;
    self->stem.capital = isupper((unsigned char)self->text[start]);
    for (const char *at = token, *next; at < token + size; at = next) {
        for (next = at + 1; next < token + size && ((unsigned char)*next & 0xC0) == 0x80;)
            next++;
        bool alone = next - at == 3 && stands_alone(at);
        if (alone)
            end_word(self);
        add_letter(self, at, (size_t)(next - at));
        if (alone)
            end_word(self);
    }
    end_word(self);
    return SQLITE_OK;
}

void stemmer_read(stemmer *self, const char *text, size_t size, stem_visitor *visit, void *user)
{
    stem_reading state = {.tools = self, .text = text, .visit = visit, .user = user};
    self->folding.xTokenize(self->folder, &state, 0, text, (int)size, take_token);
}

/* Comparing. */

/* Whether `allowed` letters added, dropped, changed or swapped make one of the other. */
static bool is_within(const char *a, const char *b, int allowed)
{
    while (*a && *a == *b)
        a++, b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)allowed;
    return allowed > 0 && (is_within(a + 1, b, allowed - 1) || is_within(a, b + 1, allowed - 1) ||
                           is_within(a + 1, b + 1, allowed - 1) ||
                           (a[0] == b[1] && a[1] == b[0] && is_within(a + 2, b + 2, allowed - 1)));
}

bool stems_are_alike(const word_stem *a, const word_stem *b)
{
    const word_stem *shorter = a->size < b->size ? a : b, *longer = shorter == a ? b : a;
    size_t letter = (unsigned char)a->text[0] < 0x80 ? 1 : 2, shared = 0; /* bytes in a letter, roughly */
    if (shorter->size < 4 * letter || isdigit((unsigned char)a->text[0]))
        return false;
    while (shared < shorter->size && a->text[shared] == b->text[shared])
        shared++;
    if (shared >= 4 * letter && (shared == shorter->size || longer->size - shared <= 3 * letter))
        return true;
    if (longer->size >= shorter->size + 3)
        return memcmp(longer->text + longer->size - shorter->size, shorter->text, shorter->size) == 0;
    return shared > 0 && longer->size >= 6 && is_within(a->text, b->text, shorter->size >= 9 ? 2 : 1);
}

bool stem_is_among(const char *plain, const char *list)
{
    char spaced[STEM_SIZE + 2];
    snprintf(spaced, sizeof spaced, " %s ", plain);
    return strstr(list, spaced) != NULL;
}

bool stem_is_common(const char *plain)
{
    return stem_is_among(plain, common_words);
}
