/* Reads an animation's JSON, as docs/gestures.md describes it. */
#ifndef TAC_IMPORT_ANIMATION_H
#define TAC_IMPORT_ANIMATION_H

#include "import/document.h"
#include "rig/keyframes.h"

bool animation_parse(const char *text, size_t size, char name[TAC_NAME_SIZE], keyframes *made, tac_error *error);

bool animation_check(const json_t *json, const location *at);

#endif
