/* The part of a mesh that lies in a convex cell, with the solid that it encloses there. */
#ifndef TAC_RIG_PIECE_H
#define TAC_RIG_PIECE_H

#include "rig/air.h"

/* What all the pieces of a mesh share. */
typedef struct workpiece {
    air_map air;
    float thickness; /* of what is flat */
    float slack;     /* a point this near a cut is on it */
    float tolerance; /* a hull that is no deeper in the air fits */
} workpiece;

typedef struct piece {
    triangle_array triangles;
    ARRAY(plane) cuts; /* it lies behind each */
    point_array core;  /* where three cuts meet inside a solid: corners that no triangle has */
} piece;

/* These fail only when memory runs out. */

/* Fills two zeroed pieces, which need piece_free either way: what is behind the cut, and what is in front. */
bool piece_split(const workpiece *work, const piece *whole, plane cut, piece sides[2]);

/* Appends the corners that a cut would add to the core of both sides. */
bool piece_add_core(const workpiece *work, const piece *whole, plane cut, point_array *core);

/* Appends the points whose hull is the piece's. */
bool piece_add_points(const piece *p, point_array *points);

void piece_free(piece *p);

#endif
