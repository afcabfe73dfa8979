#include "server/intercom.h"

#include "speech/ears.h"
#include "speech/mouth.h"
#include "speech/transmitter.h"
#include "wire/clock.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Sound may come faster than it was spoken, as it does after a reconnection. */
#define SECONDS_AT_ONCE 30.0
#define FASTEST 4.0
#define FASTEST_ALOUD 1.1 /* for other people, whose links it would fill */
#define FEED_SAMPLES 1600

#define SPOKEN_SIZE 200 /* bytes of an answer, which take about ten seconds to say */

/* Words, or a failure, that the room has yet to take. */
typedef struct tiding {
    struct tiding *next;
    bool failed, overheard;
    double settled;
    char text[];
} tiding;

struct intercom {
    intercom_def def;
    _Atomic(ears *) recogniser; /* the network's thread makes both, the first last */
    mouth *lips;
    _Atomic microphone_mode mode;
    atomic_bool answers, company;
    atomic_bool has_addressee; /* `character` is set */
    atomic_uint onsets;
    atomic_uint_fast64_t unfed; /* samples that came, and that the ears weren't given */

    /* The network's thread owns these. */
    transmitter *aloud;
    allowance sound, sound_aloud;
    allowance complaints;

    /* The room's thread owns these. */
    tiding *taken;
    unsigned onsets_heard;
    microphone_status told;

    pthread_mutex_t lock; /* guards the rest */
    tiding *tidings;
    char character[TAC_NAME_SIZE];
    char names[INTERCOM_MAX_NAMES][TAC_NAME_SIZE];
    size_t name_count;
};

intercom *intercom_create(const intercom_def *def)
{
    intercom *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->def = *def;
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void intercom_destroy(intercom *self)
{
    if (!self)
        return;
    transmitter_destroy(self->aloud);
    ears_destroy(self->recogniser);
    mouth_destroy(self->lips);
    for (tiding *next; self->tidings; self->tidings = next) {
        next = self->tidings->next;
        free(self->tidings);
    }
    free(self->taken);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* ---- News ---- */

static void add_tiding(intercom *self, const tiding *head, const char *text)
{
    size_t size = strlen(text) + 1;
    tiding *added = malloc(sizeof *added + size);
    if (!added)
        return;
    *added = *head;
    memcpy(added->text, text, size);

    pthread_mutex_lock(&self->lock);
    tiding **end = &self->tidings;
    while (*end)
        end = &(*end)->next;
    *end = added;
    pthread_mutex_unlock(&self->lock);
}

/* Not just until the next words come: by then, more speech may have begun. */
static bool is_hearing(intercom *self)
{
    unsigned onsets = self->onsets;
    if (onsets != self->onsets_heard && !ears_are_busy(self->recogniser))
        self->onsets_heard = onsets;
    return onsets != self->onsets_heard;
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || (byte & 0x80);
}

static bool mentions(const char *words, const char *name)
{
    size_t size = strlen(name);
    for (const char *at = words; *at && size > 0; at++)
        if ((at == words || !is_word_byte(at[-1])) && strncasecmp(at, name, size) == 0 && !is_word_byte(at[size]))
            return true;
    return false;
}

/* Only the room's thread changes the names, so it reads them without the lock. */
static bool names_a_character(const intercom *self, const char *words)
{
    for (size_t i = 0; i < self->name_count; i++)
        if (mentions(words, self->names[i]))
            return true;
    return false;
}

/* In company, speech is for the other people until its words show otherwise. */
static bool is_for_characters(const intercom *self)
{
    return !self->company || self->has_addressee;
}

bool intercom_take_news(intercom *self, intercom_news *news)
{
    *news = (intercom_news){.status = {.mode = self->mode, .hearing = is_hearing(self)}};
    bool changed = news->status.mode != self->told.mode || news->status.hearing != self->told.hearing;
    self->told = news->status;

    free(self->taken);
    pthread_mutex_lock(&self->lock);
    const tiding *taken = self->taken = self->tidings;
    self->tidings = taken ? taken->next : NULL;
    memcpy(news->character, self->character, TAC_NAME_SIZE);
    pthread_mutex_unlock(&self->lock);

    if (taken && taken->failed) {
        news->status.error = taken->text;
    } else if (taken) {
        news->status.heard = member_is_muted(self->def.who) ? "" : taken->text;
        news->status.settled = taken->settled;
        news->overheard = taken->overheard;
        news->among_people = !taken->overheard && !is_for_characters(self) && !names_a_character(self, taken->text);
    }
    news->holds_floor =
        news->status.mode == MICROPHONE_TALK && is_for_characters(self) && (news->status.hearing || news->status.heard);
    return changed || taken;
}

/* ---- From the recogniser and the mouth ---- */

static const char *player_of(const intercom *self)
{
    return member_get_address(self->def.who).player;
}

static void hush_computer(intercom *self)
{
    if (mouth_hush(self->lips, NULL).happened)
        member_hush(self->def.who, HUSH_COMPUTER);
}

static void on_speech_began(void *user)
{
    intercom *self = user;
    if (is_for_characters(self))
        self->def.speech_began(self->def.user);
    hush_computer(self);
    self->onsets++;
}

static void on_heard(void *user, const char *text, ears_mode mode, uint64_t until)
{
    intercom *self = user;
    double settled = (double)(until + self->unfed) / MICROPHONE_RATE;
    add_tiding(self, &(tiding){.overheard = mode == EARS_PASSIVE, .settled = settled}, text);
}

static void on_failed(void *user, const char *why)
{
    intercom *self = user;
    logbook_warn(self->def.log, "%s's microphone: %s", player_of(self), why);
    add_tiding(self, &(tiding){.failed = true}, why);
}

static void on_line(void *user, const mouth_line *line, const synth_speech *speech)
{
    (void)line;
    intercom *self = user;
    if (speech->warning[0])
        logbook_warn(self->def.log, "the computer's voice: %s", speech->warning);
    soundbite *bite = soundbite_create("", speech->sound.samples, speech->sound.count, clock_now());
    if (bite)
        member_play(self->def.who, bite);
    soundbite_release(bite);
}

static void on_packet(void *user, uint16_t number, const unsigned char *opus, size_t size)
{
    intercom *self = user;
    voice_packet packet;
    packet_write_opus(&packet, PACKET_PERSON_VOICE, player_of(self), number, opus, size);
    self->def.voice(self->def.user, self->def.who, packet.bytes, packet.size);
}

/* ---- From the network ---- */

/* Before it is turned on: it would otherwise load its models once without them, and again. */
static void hand_over_names(intercom *self)
{
    const char *names[INTERCOM_MAX_NAMES];
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < self->name_count; i++)
        names[i] = self->names[i];
    ears_set_names(self->recogniser, names, self->name_count);
    pthread_mutex_unlock(&self->lock);
}

static bool start(intercom *self)
{
    tac_error error;
    const intercom_def *def = &self->def;
    const ears_def listening = {.saved = def->saved,
                                .owner = def->owner,
                                .user = self,
                                .speech_began = on_speech_began,
                                .heard = on_heard,
                                .failed = on_failed};
    if (!self->lips)
        self->lips = mouth_create(&(mouth_def){def->saved, def->owner, self, on_line}, &error);
    self->recogniser = self->lips ? ears_create(&listening, &error) : NULL;
    if (self->recogniser)
        hand_over_names(self);
    else
        on_failed(self, error.message);
    return self->recogniser != NULL;
}

void intercom_set(intercom *self, const microphone_setting *setting)
{
    static const ears_mode MODES[] = {[MICROPHONE_OFF] = EARS_OFF,
                                      [MICROPHONE_TALK] = EARS_TALK,
                                      [MICROPHONE_PASSIVE] = EARS_PASSIVE,
                                      [MICROPHONE_PEOPLE] = EARS_OFF};
    if (setting->failure[0])
        logbook_warn(self->def.log, "%s's page says of its microphone: %s", player_of(self), setting->failure);
    self->answers = setting->answers;
    self->has_addressee = setting->character[0] != 0;
    pthread_mutex_lock(&self->lock);
    memcpy(self->character, setting->character, TAC_NAME_SIZE);
    pthread_mutex_unlock(&self->lock);
    if (setting->mode == self->mode)
        return;
    /* A mode that can't be had mustn't leave the last one on, which others may hear. */
    bool works = self->recogniser || MODES[setting->mode] == EARS_OFF || start(self);
    if (self->mode == MICROPHONE_OFF)
        outbox_catch_up(member_get_outbox(self->def.who));
    if (self->recogniser)
        ears_set_mode(self->recogniser, MODES[setting->mode]);
    self->mode = works ? setting->mode : MICROPHONE_OFF;
}

static void feed(intercom *self, const microphone_packet *sound, bool recognised, bool aloud)
{
    int16_t heard[FEED_SAMPLES], played[FEED_SAMPLES];
    for (size_t first = 0; first < sound->count; first += FEED_SAMPLES) {
        size_t count = sound->count - first < FEED_SAMPLES ? sound->count - first : FEED_SAMPLES;
        packet_copy_channel(sound, 0, first, count, heard);
        if (sound->channels == 2)
            packet_copy_channel(sound, 1, first, count, played);
        else
            outbox_echo(member_get_outbox(self->def.who), played, count);
        if (recognised)
            ears_feed(self->recogniser, heard, played, count);
        if (aloud)
            transmitter_feed(self->aloud, heard, played, count);
    }
}

static bool goes_aloud(intercom *self, const microphone_packet *sound, double seconds, double now)
{
    bool meant = self->mode == MICROPHONE_TALK || self->mode == MICROPHONE_PEOPLE;
    if (!meant || !self->company || !self->def.voice || sound->late ||
        !allowance_spend(&self->sound_aloud, seconds, TRANSMITTER_QUEUE_SECONDS, FASTEST_ALOUD, now))
        return false;
    if (!self->aloud)
        self->aloud = transmitter_create(on_packet, self);
    if (!self->aloud && allowance_spend(&self->complaints, 1, 1, 0.2, now))
        on_failed(self, "The others can't hear you: the server is out of memory.");
    return self->aloud != NULL;
}

void intercom_receive(intercom *self, const microphone_packet *sound)
{
    double now = clock_now(), seconds = (double)sound->count / MICROPHONE_RATE;
    bool on = self->mode != MICROPHONE_OFF && !member_is_muted(self->def.who);
    bool taken = on && allowance_spend(&self->sound, seconds, SECONDS_AT_ONCE, FASTEST, now);
    bool recognised = taken && self->mode != MICROPHONE_PEOPLE;
    if (taken)
        feed(self, sound, recognised, goes_aloud(self, sound, seconds, now));
    if (!recognised)
        self->unfed += sound->count;
    if (on && !taken && allowance_spend(&self->complaints, 1, 1, 0.2, now))
        on_failed(self, "Sound came over four times as fast as it can be spoken, so some was dropped.");
}

/* ---- From the room ---- */

microphone_mode intercom_get_mode(intercom *self)
{
    return self->mode;
}

void intercom_set_company(intercom *self, bool company)
{
    self->company = company;
}

void intercom_set_names(intercom *self, const char *const *names, size_t count)
{
    if (self->recogniser)
        ears_set_names(self->recogniser, names, count);
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < count; i++)
        snprintf(self->names[i], TAC_NAME_SIZE, "%s", names[i]);
    self->name_count = count;
    pthread_mutex_unlock(&self->lock);
}

/* Of its first line: all if that is short, or else whole sentences, or at least whole words. The page shows the rest.
 */
static int spoken_size(const char *text)
{
    size_t size = strcspn(text, "\n"), sentences = 0, words = 0;
    if (size < SPOKEN_SIZE)
        return (int)size;
    for (size_t i = 1; i < SPOKEN_SIZE; i++) {
        words = text[i] == ' ' ? i : words;
        sentences = text[i] == ' ' && strchr(".?!", text[i - 1]) ? i : sentences;
    }
    return (int)(sentences ? sentences : words);
}

void intercom_answer(intercom *self, const char *text)
{
    char spoken[SPOKEN_SIZE];
    snprintf(spoken, sizeof spoken, "%.*s", spoken_size(text), text);
    if (self->recogniser && self->answers && spoken[0])
        mouth_say(self->lips, &(mouth_line){.speaker = "computer", .voice = SYNTH_COMPUTER_VOICE, .text = spoken});
}
