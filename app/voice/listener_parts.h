/* What the listener's files share. */
#ifndef APP_VOICE_LISTENER_PARTS_H
#define APP_VOICE_LISTENER_PARTS_H

#include "tactus/tactus.h"
#include "voice/gaze.h"
#include "voice/listener.h"
#include "voice/pointing.h"

#define ANSWER_SIZE 2048

/* The world's time of something that may not have happened. */
typedef struct moment {
    bool happened;
    double time;
} moment;

/* The character that a switch was last set for. The name outlasts a reset, and the handle tells of one. */
typedef struct subject {
    tac_character who;
    char name[TAC_NAME_SIZE];
} subject;

typedef struct speaker {
    char name[TAC_NAME_SIZE]; /* empty for a free one */
    store_user user;          /* whose switches and reports these are */
    moment woken;
    bool spoke;          /* their last words weren't typed */
    switch_set switches; /* those of characters say only what to restore */
    moment switched[SWITCH_COUNT];
    subject switched_for[SWITCH_COUNT];
    bool has_page;
    display_meter meter;
    report *draft;
    moment dictated;
} speaker;

/* Someone who has been dismissed. */
typedef struct absentee {
    tac_character_def *def;
    char room[65]; /* the asset of where they were */
} absentee;

/* What a character is to do when they have arrived. */
typedef struct next_steps {
    tac_character who;
    char player[TAC_NAME_SIZE];
    intent_list steps;
    size_t done;
    moment asked;
    uint64_t tick;      /* in which the walk began, */
    size_t first_event; /* and the first of that tick's events that can be about it */
    bool is_remark;
} next_steps;

#define MAX_CAST (2 * TAC_MAX_CHARACTERS) /* present and dismissed */
#define ALIAS_SIZE 128

typedef struct nickname {
    char character[TAC_NAME_SIZE], alias[ALIAS_SIZE];
} nickname;

/* Copies, since a command may remove a character. */
typedef struct roll_call {
    char names[MAX_CAST][TAC_NAME_SIZE];
    char called[MAX_CAST][ALIAS_SIZE]; /* what the words call each */
    const char *pointers[MAX_CAST];
    cast_names cast;
} roll_call;

struct listener {
    listener_def def;
    tac_world *world;
    double now;
    jtext events;
    size_t refusals;
    speaker speakers[TAC_MAX_PLAYERS];
    absentee absent[TAC_MAX_CHARACTERS];
    size_t absent_count;
    next_steps errands[TAC_MAX_CHARACTERS];
    pointing_arms arms;
    tac_timing timing; /* of the last whole second */
    moment timed, self_checked;
    int self_checks;
    remark_hearer *hear;
    void *hearer;
    nickname nicknames[MAX_CAST];
};

/* One utterance, while it is answered. */
typedef struct exchange {
    listener *ears;
    speaker *who;
    bool typed;
    const char *words;     /* all that was said; NULL for a step that had to wait */
    const char *addressee; /* the character that it was said to, or NULL */
    tac_pose eyes;         /* all zeros if their head isn't tracked */
    float floor;
    char answer[ANSWER_SIZE];
    bool failed;
    bool is_remark;    /* a plain request, which the hearer is given too */
    char refusal[256]; /* the last one's reason */
} exchange;

/* listener.c */
moment listener_now(const listener *self);
bool listener_is_recent(const listener *self, moment then, double seconds);

bool speaker_is_visitor(const listener *self, const speaker *who);
bool speaker_may(const listener *self, const speaker *who, tac_command_kind kind);

/* Zero seconds ends it. */
void listener_show_listening(listener *self, const speaker *who, double seconds);

/* Opens an event, for the caller to add to and close. */
jtext *listener_open_event(listener *self, const char *type, const char *player);

/* An empty name finds a free one. */
speaker *find_speaker(listener *self, const char *name);

/* `line` may be NULL. The second gives the answer. */
void begin_exchange(exchange *talk, listener *self, speaker *who, const tac_line *line);
void end_exchange(const exchange *talk);

/* These add to the answer. The second also gives a `refused` event, and returns false. */
__attribute__((format(printf, 2, 3))) void exchange_say(exchange *talk, const char *format, ...);
bool exchange_refuse(exchange *talk, const char *reason);
bool exchange_perform(exchange *talk, const tac_command *command);

/* remarks.c. The grammar reads the words with `roll->cast`, and the second gives its intents the characters' own
 * names. */
void call_roll(const listener *self, const char *words, roll_call *roll);
void use_own_names(const roll_call *roll, intent_list *list);

/* What an answer should call them. */
const char *listener_call(const listener *self, const char *character);
void pass_on_talk(exchange *talk, const roll_call *roll);
void obey_plain_requests(exchange *talk, intent_list *list);

/* obey.c. `type` is that of the events that tell of them. */
void obey_all(exchange *talk, intent_list *list, const char *type);

/* errands.c. The first replaces what that character had left to do. */
void request_steps(exchange *talk, const intent *steps, size_t count);
void follow_errand(listener *self, const tac_event *event, size_t index);

/* obey_edits.c */
void obey_edit(exchange *talk, const intent *wanted);
void obey_outdoors(exchange *talk, const intent *wanted);

/* obey_characters.c. The first refuses if there is nobody. */
tac_character choose_character(exchange *talk, const char *name, bool refuses);
bool obey_request(exchange *talk, const intent *wanted);
bool request_is_a_walk(const intent *wanted);
void obey_dismiss(exchange *talk, const intent *wanted);
void obey_return(exchange *talk, const intent *wanted);
absentee *find_absentee(listener *self, const char *name);
void forget_absentee(listener *self, absentee *forgotten);

/* obey_switches.c */
bool switch_is_on(exchange *talk, switch_id id, const char *character);

/* Settles whether it means on or off. False for a stutter. */
bool settle_switch(exchange *talk, intent *wanted);
void obey_switch(exchange *talk, const intent *wanted);
void keep_switch(listener *self, speaker *who, switch_id id, bool on);
void load_switches(listener *self, speaker *who);
void follow_character_switches(listener *self, speaker *who);

/* answers.c */
void answer_help(exchange *talk, topic about);
void answer_question(exchange *talk, topic about);
void answer_unknown(exchange *talk, topic about);
void answer_status(exchange *talk);
void answer_performance(exchange *talk);

/* dictation.c */
void begin_report(exchange *talk, report_kind kind, dictation words);
void continue_report(exchange *talk, dictation words);
void finish_report(listener *self, speaker *who);
void finish_idle_report(listener *self, speaker *who);
void file_self_check(listener *self, const tac_event *event);

#endif
