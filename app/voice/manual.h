/* Answers questions from docs/questions.md, which is built into the program. */
#ifndef APP_VOICE_MANUAL_H
#define APP_VOICE_MANUAL_H

#include "voice/intent.h"

#define MANUAL_ANSWER_SIZE 400

/* False if no heading is near enough to the question. `about` is the page of the help that it touches on, if any. */
bool manual_answer(const char *question, topic about, char answer[MANUAL_ANSWER_SIZE]);

#endif
