/* How each of a character's joints may turn, and how firmly it is held. */
#ifndef TAC_CHARACTER_RANGES_H
#define TAC_CHARACTER_RANGES_H

#include "character/physique.h"
#include "physics/port.h"

/* Of the joint between a segment and its parent. */
joint_range range_of(segment part);

/* Its muscles about one of those axes, with 1 for their tone at ease. */
physics_spring range_muscle(const physique *build, segment part, int axis, float tone);

#endif
