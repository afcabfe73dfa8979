/* What contacts do to free props, beyond what the engine does. */
#ifndef TAC_PROPS_CONTACTS_H
#define TAC_PROPS_CONTACTS_H

#include "props/props.h"

/* After each step: braces the props that something far heavier is squeezing, and notes which ones roll. */
void props_note_contacts(props *scenery, physics_contacts contacts, float step_seconds);

/* After a tick's last step. Without it a ball would roll for ever. */
void props_resist_rolling(props *scenery, float tick_seconds);

#endif
