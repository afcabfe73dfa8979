/* What the minds' files share. There are three kinds of thread:
 *
 *     the world's      minds_tick.c    follows who is there, and does what the others need of the world
 *     the scribe       scribe.c        stores what is heard at once, and reads personas and history
 *     one for a mind   thinking.c      takes turns (turn.h) and does chores, with calls that block
 *
 * `lock` guards all that isn't marked otherwise. It is never held across I/O, nor round a call to the mouth, whose
 * callback takes it.
 */
#ifndef APP_MIND_MINDS_PARTS_H
#define APP_MIND_MINDS_PARTS_H

#include "mind/company.h"
#include "mind/critic/critic.h"
#include "mind/director/director.h"
#include "mind/minds.h"
#include "mind/model/model.h"
#include "mind/passive.h"
#include "mind/senses/deeds.h"
#include "mind/tools/toolbox.h"
#include "speech/mouth.h"
#include "store/conversation.h"
#include "wire/clock.h"

typedef enum mind_state {
    MIND_IDLE,
    MIND_THINKING,
    MIND_SPEAKING,
    MIND_APPROVING,
    MIND_RETRYING,
    MIND_FAILED,
} mind_state;

/* What a mind's thread is about, the most urgent first. A message cuts short any but the first. */
typedef enum mind_work {
    WORK_NONE,
    WORK_ANSWER,
    WORK_FOLLOW_UP,
    WORK_REACT,
    WORK_BREAK_SILENCE,
    WORK_SUM_UP,
} mind_work;

#define WORK_BIT(work) (1U << (work))

/* Why work was cut short. Unless it was stopped, a message that has had no word in reply is answered later. */
typedef enum work_ending {
    ENDING_NONE,
    ENDING_UPSET, /* the body, the persona, the conversation or the model is another one now */
    ENDING_SPOKEN_OVER,
    ENDING_STOPPED,
} work_ending;

/* What a mind's thread wants of the world, in one tick. Any part may be left out. */
typedef struct world_visit {
    const body_choice *deed;
    const char *animation; /* JSON */
    senses_snapshot *now;  /* taken after those */
    const char *addresser;
    bool served, began;
    tac_error error; /* of the animation */
} world_visit;

/* A sentence for the body to say. */
typedef struct mouthful {
    struct mouthful *next;
    char *text;
    size_t key_count;
    tac_viseme keys[];
} mouthful;

/* How far the voice has come in a reply, in bytes of its text. */
typedef struct voice_mark {
    uint32_t serial, silenced; /* of this reply, and of the last that was cut short */
    uint32_t playing;          /* of the reply that was last heard */
    double playing_until;      /* when its sentence ends */
    bool has_floor;            /* speaking over it ends the turn */
    size_t from, to;           /* the sentence that is being heard */
    double began, seconds;
} voice_mark;

typedef struct open_approval {
    int64_t id; /* zero for none */
    const char *server, *tool, *arguments;
    bool answered;
    minds_answer answer;
} open_approval;

typedef struct mind {
    struct mind *next;
    minds *all;
    char character[TAC_NAME_SIZE];
    tac_character body;   /* null while they aren't there */
    kept_persona persona; /* its id is zero until it has been read */
    kept_mood woken_mood; /* for the world's thread to give them, if it has a time */
    emotion_state shown_mood;
    bool dismissed, retiring, needs_persona, has_new_name;

    mind_state state;
    char detail[sizeof(tac_error) + 32];
    bool advised; /* that there is no model */

    unsigned wishes; /* WORK_BIT of each */
    double not_before, retry_at;
    int failures; /* in a row */
    mind_work work;
    work_ending ending;
    atomic_bool cancel;
    bool must_stop_speaking;
    int64_t answering;      /* the id of the last message in this turn */
    uint32_t told, reacted; /* serials of news */
    world_visit *visit;
    voice_mark voice;
    mouthful *to_say;
    open_approval approval;

    int unasked; /* turns since somebody last spoke to them */
    bool was_addressed;
    double last_unasked, news_since; /* by the minds' `time` */

    /* Its own thread's. */
    int64_t directed, trimmed_to; /* the last message that the director has seen; the first that the prompt had */
    int history_room;             /* tokens, in the last prompt */
    critic_verdict hindsight;     /* of the last reply, if it was judged only after it had been spoken */
    director_record directing;
    bool warned_of_tools;

    /* The scribe's. */
    pthread_t thread;
    bool has_thread, was_there;
} mind;

/* A line on its way to the store. */
typedef struct posted_line {
    struct posted_line *next;
    char character[TAC_NAME_SIZE], player[TAC_NAME_SIZE];
    line_kind kind;
    bool is_request, from_guest;
    store_user author; /* a visitor, or zero */
    uint64_t arrivals; /* of visitors, before it was said */
    char called[TAC_NAME_SIZE];
    char text[];
} posted_line;

typedef struct attendee {
    char name[TAC_NAME_SIZE];   /* empty for a free one */
    char called[TAC_NAME_SIZE]; /* their display name, or empty */
    store_user user;
    bool host, is_visitor, needs_history;
    uint64_t arrival; /* a visitor's, counting from 1 */
    int64_t since;    /* they are sent only lines with a higher id. INT64_MAX until the scribe has noted the arrival */
} attendee;

struct minds {
    minds_def def;
    model_client *models;
    mouth *lips; /* NULL for no voice */
    passive *bystander;
    senses *sensed; /* the world's thread's */

    /* Held while a line is stored or read and then sent, so that an old copy is never sent after a newer one. It comes
     * before `lock`, and the world's thread never takes it. */
    pthread_mutex_t ledger;

    pthread_mutex_t lock;
    pthread_cond_t stirred;
    bool closing;
    mind *first;
    attendee audience[TAC_MAX_PLAYERS];
    size_t audience_count, visitor_count;
    uint64_t arrivals;
    int64_t gathered_after; /* the last line that was said with no visitor there */
    bool gathering_is_due;  /* there are later ones, so that must be read again before any turn with visitors */
    posted_line *posted;
    size_t posted_count;
    bool has_model, takes_initiative;
    tac_error advice;
    char voice_warning[sizeof(((synth_speech *)NULL)->warning)]; /* the last, so that it is given once */
    int64_t last_approval, last_note;
    double time, last_talk; /* seconds of ticks */
    double talking_until;   /* by the clock: somebody is speaking into a microphone */
    persona_changes polled;
    jtext message;

    pthread_t scribe;
    bool has_scribe, scribe_is_needed, scribe_is_busy;
    persona_changes read; /* the scribe's, as are the rest */
    provider main_provider;
};

/* ---- With the lock held ---- */

/* minds.c */
mind *minds_find(const minds *self, const char *character);
void minds_wake_scribe(minds *self);

/* audience.c. The second gives their account, or zero unless they are a visitor. */
const attendee *minds_find_host(const minds *self);
store_user minds_find_visitor(const minds *self, const char *player);
void minds_get_company(const minds *self, company *present);

/* For before a line is stored. */
void minds_note_line(minds *self);

/* Of those who are there, the first that was met overhears in passive mode. */
void minds_choose_bystander(minds *self);

/* The user's own name for the host, if they have given one; or else a display name, or the player's. */
void minds_name_player(const minds *self, const char *player, char called[TAC_NAME_SIZE]);

/* minds.c. Cancels their work. Follow it with minds_hush, once the lock is let go. */
void mind_end_work(mind *self, work_ending ending);
void mind_set_state(mind *self, mind_state state, const char *detail);

/* Has them answer whatever is waiting, even after a failure. */
void mind_wake(mind *self);

/* minds_messages.c. No `player` is everybody. `checked` is how much of a streaming line will stay. */
void minds_send_states(minds *self);
void minds_send_line(minds *self, const char *player, const char *character, const kept_line *line, size_t checked);
void minds_send_cleared(minds *self, const char *character);
void mind_send_approval(mind *self, const char *status);

/* A line that isn't stored. */
void mind_send_note(mind *self, const char *text);

/* scribe.c. NULL if too many are waiting; otherwise the caller may fill in more of it. */
posted_line *scribe_post(minds *self, const char *character, line_kind kind, const char *text);

/* thinking.c */
mind_work mind_choose_work(const mind *self);

/* initiative.c, for the world's thread */
void mind_consider_speaking(mind *self);

/* voicing.c */
void mind_queue_speech(mind *self, const char *text, const viseme_track *shapes);
void mind_drop_speech(mind *self);
void mind_silence(mind *self);

/* ---- Without it ---- */

void minds_warn(minds *self, const char *text);
void minds_hear_remark(void *user, const remark *heard);
void *scribe_run(void *user);
void *mind_run(void *user);

/* scribe_reading.c, for the scribe alone */
void scribe_follow_store(minds *self);

/* Of the visitors, only those up to that arrival. */
void scribe_greet_newcomers(minds *self, uint64_t arrivals);

/* audience.c, for the scribe. Notes which lines came before this visitor. False if they have gone, or it can't tell. */
bool scribe_note_arrival(minds *self, size_t seat, uint64_t arrival);

persona_ref mind_refer(const mind *one);
void mind_complain(mind *one, const char *what, const tac_error *error);

/* Stores the line, and sends it to everybody. */
bool mind_keep_line(mind *self, persona_ref who, kept_line *line, tac_error *error);

/* Waits for the next tick. False if the work has been cut short, or the world has paused for want of players. */
bool mind_visit_world(mind *self, world_visit *visit);

/* voicing.c. No `character` is everybody. */
void minds_begin_sentence(void *user, const mouth_line *line, const synth_speech *speech);
void minds_hush(minds *self, const char *character);

/* approval.c: a tool_approver, whose user is a mind. */
tool_approval mind_ask_host(void *user, const char *server_name, const char *tool_name, const char *arguments);

#endif
