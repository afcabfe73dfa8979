/* One turn, on its mind's thread: what its files share.
 *
 *     turn.c        the order of things; turn_body.c and turn_asking.c have the steps
 *     prompt.c      the messages, within the model's context
 *     saying.c      the reply as it streams, through the critic to the page and the mouth
 *     tooling.c     tool calls; abilities.c has the character's own tools
 *     keepsakes.c   what is remembered without a tool
 */
#ifndef APP_MIND_TURN_H
#define APP_MIND_TURN_H

#include "mind/director/director.h"
#include "mind/history.h"
#include "mind/minds_parts.h"
#include "mind/prose.h"
#include "store/memories.h"

typedef struct saying {
    spool kept;     /* the sentences that have passed, of every try and round */
    spool pending;  /* what has come of this try, and isn't yet a sentence */
    size_t earlier; /* of `kept`, before this try */
    size_t newest;  /* where in `kept` the last sentence begins that was new */
    size_t shown;   /* bytes, when the line was last sent */
    kept_line line; /* its id is zero until there is something to show */
    bool lenient;   /* a false sentence is dropped, and the rest goes on */
    bool skipping;  /* and so are those that may lean on it */
    bool halted;    /* the stream has been cut off from this side */
    int repeats, catches;
    critic_verdict verdict; /* of what halted it, if the critic did */
    critic_verdict caught;  /* the last, of any try */
    critic_frame frame;
    spool promises;
} saying;

typedef struct turn {
    mind *mind;
    mind_work work;
    kept_persona persona;
    persona_ref who;
    company visitors;
    store_user author; /* a visitor whom it answers or reacts to, and who takes it with them if they are deleted */
    history past;
    senses_snapshot now;
    spool cue; /* why they speak unasked */

    char *memories;
    spool corrections;
    json_t *own_tools, *outside_tools;
    json_t *rounds;   /* of tool calls and their results, as messages */
    int history_room; /* tokens, in the last prompt */
    bool has_moved, has_remembered;
    saying said;
} turn;

/* A turn for the mind's present work, with its history read. NULL on failure. */
turn *turn_create(mind *owner, tac_error *error);
void turn_destroy(turn *self);

/* The message of the visitor whom it answers; NULL for none. Of several, the last. */
const kept_line *turn_find_visitors_words(const turn *self);

/* turn_body.c. Has the body do this, which may be NULL, and then senses afresh. False if the world didn't answer. */
bool turn_act(turn *self, const body_choice *chosen);
director_question turn_ask_director(const turn *self);
void turn_act_on_words(turn *self);
void turn_keep_promises(turn *self);

/* turn_asking.c */
bool turn_converse(turn *self, tac_error *error);

/* False, with an error that names the cause, only if it failed. A turn that is cut short hasn't. */
bool turn_take(turn *self, tac_error *error);

typedef struct prompt {
    json_t *messages, *tools;
    int max_tokens;
} prompt;

/* prompt.c. It may block, to ask how large the context is. */
prompt prompt_write(turn *self, bool offers_tools);
void prompt_free(prompt *written);

/* saying.c. A reply is prepared once; each try at it is begun, given its pieces, and ended. */
void saying_prepare(turn *self);
void saying_begin(turn *self);
void saying_hear(void *user, const char *piece);
void saying_end(turn *self, const model_answer *answer);

/* For a reply of which the critic has left nothing: says the truth in its place. */
void saying_admit(turn *self);

/* Whether it is a story or a draft, which promises and claims nothing. */
bool saying_is_made_up(const saying *said);

/* Stores what has passed, with this status. */
void saying_keep(turn *self, line_status status);

/* Waits for the voice, unless there is more to answer. */
void saying_wait(turn *self);

/* For work that has been cut short: keeps only what was heard. Returns whether that will do for an answer, as it
 * won't when the program is ending. `finished` if the model had. */
bool saying_cut(turn *self, bool finished);

/* tooling.c */
void tooling_run(turn *self, const model_answer *answer);

/* abilities.c. The second is false for a tool that isn't theirs; `label` is for people, and `result` for the model. */
json_t *abilities_list(void);
bool abilities_use(turn *self, const char *name, const json_t *arguments, spool *label, spool *result);
bool abilities_play(turn *self, const char *name, tac_error *error);

/* keepsakes.c. The first is store_add_memory, but that a visitor's make room among their own. */
bool keep_memory(const turn *self, kept_memory *memory, bool *merged, tac_error *error);
void keep_stated_facts(const turn *self);

/* Whether the history is about to outgrow its room. It notes that room for the second. */
bool history_needs_summing(const turn *self);
bool sum_up_history(turn *self, tac_error *error);

#endif
