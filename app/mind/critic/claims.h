/* What the critic's files share. Each check is false if the clause claims something that isn't so. */
#ifndef APP_MIND_CRITIC_CLAIMS_H
#define APP_MIND_CRITIC_CLAIMS_H

#include "mind/critic/critic.h"
#include "mind/senses/english.h"

/* Words between a subject and its verb. */
#define CLAIM_ADVERBS                                                                                                  \
    "just/still/now/already/really/actually/currently/right/finally/gently/softly/slowly/lightly/suddenly/tenderly/"   \
    "comfortably/quietly/happily/literally/so/very/quite/roughly/firmly/both/all/even/definitely/clearly"

typedef struct claim_check {
    const senses_snapshot *now;
    const english_clause *part;
    bool after_self;  /* the clause has no subject, and shares the last one's "I" */
    bool after_other; /* or its "you" */
    bool unreal;      /* it goes on from a wish, a condition, a denial or a promise */
    bool supposed;    /* the same, but not from a promise */
    critic_verdict *verdict;
} claim_check;

/* Whether what starts at word `at` is asserted, and not denied, wished, offered or supposed. */
bool claim_is_made(const claim_check *self, size_t at);

/* Sets what the character can say instead. */
__attribute__((format(printf, 2, 3))) void claim_admit(const claim_check *self, const char *format, ...);

/* Returns false, for `return claim_refute(...)`. */
__attribute__((format(printf, 3, 4))) bool claim_refute(const claim_check *self, critic_fault fault, const char *format,
                                                        ...);

/* Takes in a clause, and gives whether it is told, quoted or played, and so no claim about this body. */
bool frame_covers(critic_frame *frame, const english_clause *part);

bool check_touch_claims(const claim_check *self);
bool check_body_claims(const claim_check *self);
bool check_furniture_claims(const claim_check *self);

#endif
