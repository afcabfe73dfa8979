/* A reply as sentences, while it streams.
 *
 *     for (size_t size; (size = sentence_measure(text + done, finished)) > 0; done += size)
 *         speak(sentence_make_speakable(text + done, size));
 */
#ifndef APP_MIND_SENTENCES_H
#define APP_MIND_SENTENCES_H

#include <stdbool.h>
#include <stddef.h>

/* The bytes in the first sentence, with the space before it; zero if that can't be told yet. A block of code is one.
 * Where the text was split on its way makes no difference. */
size_t sentence_measure(const char *text, bool finished);

/* Without markup, code, addresses, emoji or stage directions; empty if that leaves no word. Free it. */
char *sentence_make_speakable(const char *sentence, size_t size);

#endif
