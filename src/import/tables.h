/* The schemas of the public structs. */
#ifndef TAC_IMPORT_TABLES_H
#define TAC_IMPORT_TABLES_H

#include "import/schema.h"

extern const schema WORLD_SCHEMA;      /* tac_world_def */
extern const schema BODY_SCHEMA;       /* tac_body_def */
extern const schema TUNING_SCHEMA;     /* tac_tuning */
extern const schema PLAYER_SCHEMA;     /* tac_player_def */
extern const schema PROFILE_SCHEMA;    /* tac_profile */
extern const schema CONSENT_SCHEMA;    /* tac_consent */
extern const schema BOUNDARIES_SCHEMA; /* tac_boundaries */
extern const schema CHARACTER_SCHEMA;  /* tac_character_def */
extern const schema EDIT_SCHEMA;       /* tac_edit */
extern const schema COMMAND_SCHEMA;    /* tac_command */

extern const char *const RIG_NAMES[], *const RUNG_NAMES[];

/* The nearest value that a body's number, such as "mass", may have. */
float body_key_clamp(const char *key, float value);

#endif
