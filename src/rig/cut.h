/* Where to cut a piece of a mesh, so that the hulls of its two sides take in less air. */
#ifndef TAC_RIG_CUT_H
#define TAC_RIG_CUT_H

#include "rig/piece.h"

/* Gives a normal of zero if no plane divides the piece. Fails only when memory runs out. */
bool cut_choose(const workpiece *work, const piece *whole, const convex_hull *hull, plane *cut);

#endif
