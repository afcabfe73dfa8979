/* A reply as it streams. Each sentence passes the critic before it is kept or spoken. The words of one that is still
 * coming are shown for as long as they claim nothing false, and none has. */
#include "mind/turn.h"

#include "mind/remnants.h"
#include "mind/sentences.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_BYTES 32000 /* of a reply, for a server that ignores the limit on tokens */
#define SHOWN_STEP 32    /* a long line is sent again only when it has grown by this part of itself */
#define LONGEST_WORD 16  /* bytes */
#define MOST_REPEATS 4   /* that are dropped, before the reply is cut off */
#define FRAMING_LINES 8  /* of the users', that tell the critic whether a game or a story is going on */
#define POLL_SECONDS 0.02
#define COURTESY_SECONDS 12.0 /* at most, since a microphone may be hearing a television */
#define SPACES " \t\r\n"

/* ---- The line ---- */

static bool store_line(turn *self, line_status status, const char *text)
{
    const past_line *asked = self->past.last_waiting;
    json_t *detail =
        asked ? json_pack("{sI}", "to", (json_int_t)asked->line->id) : json_pack("{ss}", "cue", spool_text(&self->cue));
    char *written = json_dumps(detail, JSON_COMPACT);
    kept_line *line = &self->said.line;
    *line = (kept_line){NULL, line->id, LINE_CHARACTER,        status, line->time, self->persona.name,
                        text, written,  .author = self->author};
    tac_error error;
    bool ok = mind_keep_line(self->mind, self->who, line, &error);
    if (!ok && error.code != TAC_ERROR_NOT_FOUND)
        minds_warn(self->mind->all, error.message);
    line->text = line->detail = NULL;
    free(written);
    json_decref(detail);
    return ok;
}

/* It is stored empty while it streams, since a crash can't say how much was heard. */
static void show(turn *self, const char *unchecked)
{
    saying *said = &self->said;
    mind *owner = self->mind;
    spool text = {0};
    prose_add(&text, "%s%s", spool_text(&said->kept), unchecked);
    if (said->line.id || (text.size > 0 && store_line(self, LINE_STREAMING, ""))) {
        kept_line line = said->line;
        line.text = spool_text(&text);
        pthread_mutex_lock(&owner->all->lock);
        if (!owner->ending)
            minds_send_line(owner->all, NULL, owner->character, &line, said->kept.size);
        pthread_mutex_unlock(&owner->all->lock);
    }
    said->shown = text.size;
    spool_free(&text);
}

void saying_keep(turn *self, line_status status)
{
    saying *said = &self->said;
    if (said->kept.size > 0 || said->line.id)
        store_line(self, status, spool_text(&said->kept));
    if (said->kept.size == 0 && said->line.id && store_remove_line(self->who, said->line.id, NULL))
        said->line.id = 0;
}

/* ---- Sentences ---- */

static void halt(turn *self)
{
    self->said.halted = true;
    atomic_store(&self->mind->cancel, true);
}

/* Clean, and spaced to follow what is kept. Small models start with their own name, as in a script. */
static char *tidy(const turn *self, const char *text, size_t size)
{
    const saying *said = &self->said;
    char *clean = prose_clean(text, size);
    if (!clean || said->kept.size > said->earlier)
        return clean;
    const char *start = clean + strspn(clean, SPACES);
    size_t name = strlen(self->persona.name);
    if (strncasecmp(start, self->persona.name, name) == 0 && start[name] == ':')
        start += name + 1 + strspn(start + name + 1, SPACES);
    spool spaced = {0};
    prose_add(&spaced, "%s%s", said->kept.size > 0 && *start ? " " : "", start);
    free(clean);
    return spaced.data;
}

/* In place. What is left keeps the space before it, and gets a capital. */
static void drop_opening(char *sentence, size_t size)
{
    char *start = sentence + strspn(sentence, SPACES), *rest = sentence + size + strspn(sentence + size, SPACES);
    if (size == 0)
        return;
    memmove(start, rest, strlen(rest) + 1);
    *start = (char)toupper((unsigned char)*start);
}

/* What a catch leaves: a second try that starts again from the beginning, or the rest of a false tale. */
static void drop_remnants(turn *self, char *sentence)
{
    saying *said = &self->said;
    const past_line *asked = self->past.last_waiting;
    const char *kept = spool_text(&said->kept);
    if (said->skipping && !remnant_stands_alone(sentence, asked ? asked->line->text : "")) {
        *sentence = '\0';
        return;
    }
    if (said->skipping && said->kept.size == 0)
        drop_opening(sentence, remnant_measure_turn(sentence));
    said->skipping = false;
    if (said->kept.size == said->earlier)
        drop_opening(sentence, remnant_measure_retold(kept, sentence));
    else if (remnant_count_copies(kept, sentence) > remnant_count_copies(kept + said->earlier, sentence))
        *sentence = '\0';
}

/* Waits for someone who is talking. If that was more of their message, the reply is made afresh. And a voice that is
 * still saying the reply before last skips to this one. */
static void take_floor(turn *self)
{
    mind *owner = self->mind;
    minds *all = owner->all;
    pthread_mutex_lock(&all->lock);
    bool waited = false;
    for (double until = clock_now() + COURTESY_SECONDS;
         !owner->ending && clock_now() < fmin(until, all->talking_until);) {
        clock_wait_until(&all->stirred, &all->lock, clock_now() + POLL_SECONDS);
        waited = true;
    }
    if (waited && (owner->wishes & WORK_BIT(WORK_ANSWER)))
        mind_end_work(owner, ENDING_UPSET);
    bool is_behind = owner->voice.playing + 1 < owner->voice.serial && clock_now() < owner->voice.playing_until;
    pthread_mutex_unlock(&all->lock);
    if (is_behind)
        minds_hush(all, owner->character);
}

static void speak(turn *self, const char *sentence)
{
    mind *owner = self->mind;
    minds *all = owner->all;
    char *spoken = sentence_make_speakable(sentence, strlen(sentence));
    if (spoken)
        spoken[excerpt_fit(spoken, SYNTH_MAX_TEXT - 1)] = '\0';
    pthread_mutex_lock(&all->lock);
    bool has_words = spoken && spoken[0] && !owner->ending && all->audience_count > 0;
    uint64_t tag = (uint64_t)owner->voice.serial << 32 | self->said.kept.size;
    owner->voice.has_floor = true;
    mind_set_state(owner, MIND_SPEAKING, NULL);
    if (!all->lips && !owner->ending)
        owner->voice.to = self->said.kept.size;
    if (!all->lips && has_words)
        mind_queue_speech(owner, spoken, NULL);
    pthread_mutex_unlock(&all->lock);
    if (all->lips && has_words)
        mouth_say(all->lips, &(mouth_line){owner->character, self->persona.voice, spoken, tag});
    free(spoken);
}

bool saying_is_made_up(const saying *said)
{
    return said->frame.asked || said->frame.telling;
}

static void keep_sentence(turn *self, const char *sentence, bool aloud)
{
    saying *said = &self->said;
    if (aloud && said->kept.size == 0)
        take_floor(self);
    if (remnant_count_copies(spool_text(&said->kept), sentence) == 0)
        said->newest = said->kept.size;
    spool_add_text(&said->kept, sentence);
    if (!saying_is_made_up(said) && director_hears_promise(sentence))
        spool_add_text(&said->promises, sentence);
    if (aloud)
        speak(self, sentence);
}

static void take_sentence(turn *self, char *sentence, bool aloud)
{
    saying *said = &self->said;
    critic_frame frame = said->frame;
    critic_verdict verdict;
    if (!critic_check_next(&self->now, &frame, sentence, &verdict)) {
        said->catches++;
        said->caught = verdict;
        said->skipping = true;
        if (!said->lenient && aloud) {
            said->verdict = verdict;
            halt(self);
        }
        return;
    }
    if (said->catches > 0)
        drop_remnants(self, sentence);
    if (!sentence[strspn(sentence, SPACES)])
        return;
    if (!remnant_is_loop(spool_text(&said->kept), said->newest, sentence)) {
        said->frame = frame;
        keep_sentence(self, sentence, aloud);
    } else if (++said->repeats > MOST_REPEATS) {
        halt(self);
    }
}

static bool take_sentences(turn *self, bool finished, bool aloud)
{
    saying *said = &self->said;
    bool took = false;
    for (size_t size;
         !atomic_load(&self->mind->cancel) && (size = sentence_measure(spool_text(&said->pending), finished)) > 0;) {
        char *sentence = tidy(self, said->pending.data, size);
        if (sentence)
            take_sentence(self, sentence, aloud);
        free(sentence);
        spool_drop(&said->pending, size);
        took = true;
    }
    return took;
}

void saying_prepare(turn *self)
{
    const past_line *end = self->past.items + self->past.count, *each = end;
    for (int count = 0; each > self->past.items && count < FRAMING_LINES;)
        count += (--each)->line->kind == LINE_PLAYER;
    for (; each < end; each++)
        if (each->line->kind == LINE_PLAYER)
            critic_hear(&self->said.frame, each->line->text);
}

void saying_begin(turn *self)
{
    saying *said = &self->said;
    spool_cut(&said->pending, 0);
    said->earlier = said->kept.size;
    said->verdict.fault = FAULT_NONE;
    said->halted = said->skipping = false;
}

void saying_hear(void *user, const char *piece)
{
    turn *self = user;
    saying *said = &self->said;
    if (atomic_load(&self->mind->cancel))
        return;
    size_t room =
        MOST_BYTES > said->kept.size + said->pending.size ? MOST_BYTES - said->kept.size - said->pending.size : 0;
    size_t size = excerpt_fit(piece, room);
    spool_add(&said->pending, piece, size);
    bool is_full = piece[size] != '\0', took = take_sentences(self, is_full, true);
    if (is_full)
        halt(self);
    if (said->halted || (!took && said->kept.size + said->pending.size < said->shown + said->shown / SHOWN_STEP))
        return;
    char *words = tidy(self, spool_text(&said->pending), said->pending.size);
    critic_frame frame = said->frame;
    critic_verdict verdict;
    show(self, words && said->catches == 0 && critic_check_next(&self->now, &frame, words, &verdict) ? words : "");
    free(words);
}

/* After a failure the broken sentence is kept to be read, and isn't spoken. */
void saying_end(turn *self, const model_answer *answer)
{
    mind *owner = self->mind;
    take_sentences(self, true, answer->outcome == MODEL_DONE);
    if (self->said.shown != self->said.kept.size)
        show(self, "");
    pthread_mutex_lock(&owner->all->lock);
    atomic_store(&owner->cancel, owner->ending != ENDING_NONE);
    pthread_mutex_unlock(&owner->all->lock);
}

void saying_admit(turn *self)
{
    if (atomic_load(&self->mind->cancel))
        return;
    keep_sentence(self, self->said.caught.admission, true);
    show(self, "");
}

/* ---- The voice ---- */

void saying_wait(turn *self)
{
    mind *owner = self->mind;
    minds *all = owner->all;
    for (bool waits = all->lips != NULL; waits && mouth_is_speaking(all->lips, owner->character);) {
        pthread_mutex_lock(&all->lock);
        waits = !owner->ending && !(owner->wishes & WORK_BIT(WORK_ANSWER));
        if (waits)
            clock_wait_until(&all->stirred, &all->lock, clock_now() + POLL_SECONDS);
        pthread_mutex_unlock(&all->lock);
    }
}

/* To the end of the word that was being said. */
static size_t finish_word(const char *text, size_t at)
{
    size_t end = at;
    while (end > 0 && text[end] && !isspace((unsigned char)text[end]) && end < at + LONGEST_WORD)
        end++;
    while (end > 0 && isspace((unsigned char)text[end - 1]))
        end--;
    return excerpt_fit(text, end);
}

bool saying_cut(turn *self, bool finished)
{
    mind *owner = self->mind;
    spool *kept = &self->said.kept;
    minds_hush(owner->all, owner->character);
    pthread_mutex_lock(&owner->all->lock);
    size_t heard = finish_word(spool_text(kept), owner->voice.to);
    bool was_broken_into = owner->ending > ENDING_UPSET, is_closing = owner->all->closing;
    pthread_mutex_unlock(&owner->all->lock);

    /* A whole reply has been shown. Unless somebody broke into its voice, that is how it was taken in. */
    if (finished && (heard == 0 || heard == kept->size || !was_broken_into))
        return true;
    spool_cut(kept, heard);
    saying_keep(self, is_closing ? LINE_FAILED : LINE_INTERRUPTED);
    return heard > 0 && !is_closing;
}
