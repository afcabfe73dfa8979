/* The words that commands are made of. Each phrase is a term of one kind, and clauses.h puts terms together. */
#ifndef APP_VOICE_LEXICON_H
#define APP_VOICE_LEXICON_H

#include "voice/intent.h"
#include "voice/words.h"

typedef enum term_kind {
    TERM_FILLER,   /* means nothing, anywhere */
    TERM_ORNAMENT, /* means nothing in a clause that has a verb: "lovely morning" is no command */
    TERM_IDIOM,    /* made of a command's words, but never part of one */
    TERM_AND,      /* parts clauses */
    TERM_VERB,     /* a verb */
    TERM_ON,       /* a state or a preposition */
    TERM_VISIBLE,  /* 1, or 0 for "invisible" */
    TERM_OFF,      /* an off-word that isn't a verb */
    TERM_LINK,     /* a link_word */
    TERM_SOME,     /* how many: "a" is one */
    TERM_ALL,
    TERM_THIS,      /* 1, or 0 for "it" */
    TERM_HERE,      /* 1, or 0 for "there" */
    TERM_BEARING,   /* a bearing */
    TERM_THING,     /* a tac_target */
    TERM_OUTSIDE,   /* 1, or 0 for "inside" */
    TERM_COLOR,     /* 0xrrggbb */
    TERM_SHADE,     /* a shade */
    TERM_DAYTIME,   /* a tac_daytime */
    TERM_WEATHER,   /* a tac_weather */
    TERM_TOPIC,     /* a topic */
    TERM_SWITCH,    /* a switch_id */
    TERM_SYSTEM,    /* an intent_kind */
    TERM_CHARACTER, /* from 1, one of the names; 0 for "them"; or CHARACTER_GROUP */
    TERM_SPEAKER,
    TERM_POSTURE,
} term_kind;

/* "Everyone", or "Kai and Rose". */
#define CHARACTER_GROUP 1000

typedef enum verb {
    VERB_MAKE, /* says nothing by itself of what is to be done */
    VERB_SHOW,
    VERB_START,
    VERB_TOGGLE,
    VERB_ADD,
    VERB_CUT,
    VERB_OPEN,
    VERB_MOVE,
    VERB_PAINT,
    VERB_EDIT,
    VERB_RESET,
    VERB_RETURN,
    VERB_TELL,
    /* Off-words. */
    VERB_HIDE,
    VERB_REMOVE,
    VERB_STOP,
    VERB_DISMISS,
    /* What a body does. */
    VERB_GO,
    VERB_COME,
    VERB_FOLLOW,
    VERB_JOIN,
    VERB_FACE,
    VERB_SIT,
    VERB_LIE,
    VERB_STAND,
    VERB_STAY,
} verb;

typedef enum link_word {
    LINK_TO,
    LINK_IN,
    LINK_BY,
    LINK_WITH,
    LINK_OF,
} link_word;

typedef enum shade {
    SHADE_LIGHT,
    SHADE_DARK,
    SHADE_BRIGHT,
} shade;

enum {
    MARK_PLURAL = 1,
    MARK_OFF = 2, /* it has an off-word in it, as "unfreeze" does */
    /* Words that matter for more than their kind. */
    MARK_BACK = 4,
    MARK_OUT = 8,
    MARK_AWAY = 16,
    MARK_GET = 32,
    MARK_CLEAR = 64,
    MARK_TIME = 128,
    MARK_WISH = 256,    /* "I want", which asks nothing of a character unless it names them */
    MARK_THE = 512,     /* it came after "the" */
    MARK_DEGREE = 1024, /* "heavy" or "early", which need no verb */
    MARK_NEW = 2048,
    MARK_HALT = 4096,    /* "stop", which a body can do */
    MARK_LEAVE = 8192,   /* "close" or "leave", which end a mode but remove no door */
    MARK_REPEAT = 16384, /* a noun came twice */
};

typedef struct term {
    term_kind kind;
    int value;
    const char *phrases; /* as words_match takes them */
    int marks;
    tac_label label;    /* of a thing */
    const char *action; /* of a posture */
} term;

/* The longest term at `at`. Returns how many words it takes, or zero for a word that isn't known. */
size_t lexicon_find(const word_list *said, size_t at, term *found);

/* The same among colours. */
size_t colors_find(const word_list *said, size_t at, int *rgb);
int color_shade(int rgb, shade how);

/* Every term but the colours and the hours. */
const term *lexicon_get_terms(size_t *count);

/* Each colour's names, as words_match takes them; NULL after the last. */
const char *colors_get_phrases(size_t index);

void lexicon_list_words(word_visitor *visit, void *user);
void colors_list_words(word_visitor *visit, void *user);

#endif
