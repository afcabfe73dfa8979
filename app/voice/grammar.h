/* The one grammar of commands, for speech and for typing. It has no state, and docs/commands.md describes it.
 *
 *     utterance heard;
 *     grammar_read("Computer, make it a rainy night", names, false, &heard);
 *
 * Text becomes words (words.h), terms (lexicon.h), clauses (clauses.h) and then intents (meaning.h).
 */
#ifndef APP_VOICE_GRAMMAR_H
#define APP_VOICE_GRAMMAR_H

#include "voice/meaning.h"

typedef enum report_kind {
    REPORT_BUG,
    REPORT_FEATURE,
    REPORT_SELF_CHECK,
} report_kind;

/* Words for a report, as part of the text that was given. */
typedef struct dictation {
    const char *start, *end;
    bool finished, cancelled;
} dictation;

typedef enum utterance_kind {
    UTTERANCE_TALK,     /* not for the computer */
    UTTERANCE_REQUESTS, /* intents: plain requests to a character, without the wake word */
    UTTERANCE_WAKE,     /* the wake word alone */
    UTTERANCE_COMMANDS, /* intents */
    UTTERANCE_REPORT,   /* report, dictated: its beginning */
    UTTERANCE_QUESTION, /* about */
    UTTERANCE_NEVER_MIND,
    UTTERANCE_UNKNOWN, /* about */
} utterance_kind;

typedef struct utterance {
    utterance_kind kind;
    intent_list intents;
    topic about;
    report_kind report;
    dictation dictated;
} utterance;

/* `addressed` says that it is for the computer even without the wake word. */
void grammar_read(const char *text, cast_names names, bool addressed, utterance *heard);

/* Whether the text has these words in a row, in any case. */
bool grammar_mentions(const char *text, const char *name);

/* Which of the names talk is said to, as in "Rose, how are you?"; negative for none. "What about Rose?" isn't. */
int grammar_find_addressee(const char *text, cast_names names);

/* For what is said while a report is open. */
dictation grammar_read_dictation(const char *text);

/* Gives every word that a command can have, but for characters' names: once each, in alphabetical order, in lower case
 * and without apostrophes. False if memory runs out. */
bool grammar_list_words(word_visitor *visit, void *user);

#endif
