/* How far someone on the floor must move over, to be clear of the walls and furniture. Each shift is level. */
#ifndef TAC_CHARACTER_CLEARING_H
#define TAC_CHARACTER_CLEARING_H

#include "character/postures.h"
#include "physics/port.h"

struct character;

/* For a pose on the origin that is to be put at `root`. What is in the way is judged from where their hips are now. */
tac_vec3 clearing_for_pose(const physics *engine, const struct character *self, tac_pose root,
                           const tac_pose joints[BONES]);

/* The same for all of the way from one rung to another. */
tac_vec3 clearing_for_way(const physics *engine, const struct character *self, tac_pose root, rung from, rung goal);

/* Toward their hips, if standing at `root` would leave their feet over an edge. */
tac_vec3 clearing_for_footing(const physics *engine, const struct character *self, tac_pose root);

#endif
