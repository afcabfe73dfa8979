/* Makes up commands, as people tend to word them, for a recogniser to learn from.
 *
 * The grammar takes words in most orders, which would tell a recogniser little. So the orders are here, and the words
 * that fill them are the lexicon's. Not all that comes out makes sense: the grammar still has the last word.
 */
#ifndef APP_SPEECH_EARS_PHRASEBOOK_H
#define APP_SPEECH_EARS_PHRASEBOOK_H

#include "voice/clauses.h"

/* Gives the words of `count` sentences, and NULL after each. They are the same every time. */
void phrasebook_recite(cast_names names, int count, word_visitor *visit, void *user);

#endif
