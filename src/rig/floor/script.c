#include "rig/floor/script.h"

#define ON(name) (1U << SUPPORT_##name)
#define LEFT(name) ON(name)
#define RIGHT(name) (ON(name) << SIDE_SUPPORTS)
#define BOTH(name) (LEFT(name) | RIGHT(name))

#define KNEELING (BOTH(KNEE) | BOTH(FOOT))
#define SEATED (ON(SEAT) | BOTH(SOLE))

/* clang-format off */

/* Each is forward, to the right, and turned to the right. */
#define PELVIS(...) .angles.pelvis = {__VA_ARGS__}
#define SPINE(...) .angles.waist = {__VA_ARGS__}, .angles.chest = {__VA_ARGS__}
#define HEAD(...) .angles.head = {__VA_ARGS__}

/* The hip's three angles, and those of the knee, ankle and toes; the shoulder's three, the elbow's, the wrist's two. */
#define LEG(forward, out, twist, knee, ankle, toes) {forward, out, twist}, knee, {ankle, 0, 0}, toes
#define ARM(forward, out, twist, elbow, turn, bend) {forward, out, twist}, elbow, {turn, bend, 0}
#define ON_LEFT(leg, arm) .angles.sides[TAC_LEFT] = {leg, arm}
#define ON_RIGHT(leg, arm) .angles.sides[TAC_RIGHT] = {leg, arm}
#define ON_EACH(leg, arm) .angles.sides = {{leg, arm}, {leg, arm}}

const move_script MOVE_SCRIPTS[FLOOR_MOVES] = {
    /* The right foot steps back, and the weight stays over the left until the knee is nearly down. */
    [MOVE_HALF_KNEEL] = {FLOOR_MOVES, 1.3f, {
        {0.46f, PELVIS(22), SPINE(3), HEAD(-10),
         ON_LEFT(LEG(66, 0, 0, 64, 20, 0), ARM(22, 12, -15, 42, 50, 10)),
         ON_RIGHT(LEG(4, 2, 0, 42, 12, 45), ARM(20, 12, 0, 28, 15, 0)),
         .down = LEFT(SOLE) | RIGHT(BALL), .late = true},
        {0.7f, PELVIS(24), SPINE(5), HEAD(-16),
         ON_LEFT(LEG(95, 2, 0, 96, 25, 0), ARM(22, 18, -30, 60, 60, 35)),
         ON_RIGHT(LEG(26, 2, 0, 84, 18, 58), ARM(26, 13, 0, 28, 15, 0)),
         .down = LEFT(SOLE) | RIGHT(BALL), .lap = {true, false}, .lap_share = 0.78f, .late = true},
        {1, PELVIS(5), SPINE(2), HEAD(-5),
         ON_LEFT(LEG(88, 2, 0, 102, 18, 0), ARM(12, 12, -20, 45, 65, 25)),
         ON_RIGHT(LEG(12, 2, 0, 110, 22, 62), ARM(6, 11, 0, 18, 10, 0)),
         .down = LEFT(SOLE) | RIGHT(BALL) | RIGHT(KNEE), .lap = {true, false}, .lap_share = 0.68f}}},

    /* The left hip rises, so that the foot can pass under it. */
    [MOVE_KNEEL] = {MOVE_HALF_KNEEL, 0.9f, {
        {0.42f, PELVIS(12, 9), SPINE(2, -2), HEAD(-8, -4),
         ON_LEFT(LEG(92, 10, -12, 140, 15, 5), ARM(12, 24, -10, 42, 40, 8)),
         ON_RIGHT(LEG(18, 9, 0, 114, 0, 25), ARM(12, 16, 0, 22, 10, 0)),
         .down = RIGHT(KNEE), .late = true},
        {0.66f, PELVIS(10, 7), SPINE(1, -2), HEAD(-6, -3),
         ON_LEFT(LEG(48, 5, -10, 132, -35, 5), ARM(6, 18, -5, 28, 20, 0)),
         ON_RIGHT(LEG(15, 8, 0, 108, -42, 5), ARM(9, 15, 0, 20, 10, 0)),
         .down = RIGHT(KNEE), .late = true},
        {1, PELVIS(3), SPINE(0), HEAD(-2),
         ON_EACH(LEG(7, 2, 0, 94, -68, 0), ARM(4, 11, 0, 18, 10, 0)),
         .down = KNEELING}}},

    [MOVE_HANDS_DOWN] = {MOVE_KNEEL, 0.9f, {
        {0.5f, PELVIS(46), SPINE(6), HEAD(-20),
         ON_EACH(LEG(70, 2, 0, 114, -68, 0), ARM(62, 10, -15, 30, 65, 35)),
         .down = KNEELING, .late = true},
        {1, PELVIS(76), SPINE(3), HEAD(-30),
         ON_EACH(LEG(80, 2, 0, 94, -68, 0), ARM(92, 7, -20, 12, 65, 76)),
         .down = KNEELING | BOTH(PALM)}}},

    /* The hands walk forward, and then the arms let the body down. */
    [MOVE_LIE_PRONE] = {MOVE_HANDS_DOWN, 1.45f, {
        {0.28f, PELVIS(76), SPINE(1), HEAD(-30),
         ON_LEFT(LEG(66, 2, 0, 80, -68, 0), ARM(112, 14, -20, 12, 65, 55)),
         ON_RIGHT(LEG(66, 2, 0, 80, -68, 0), ARM(76, 7, -20, 25, 65, 80)),
         .down = KNEELING | BOTH(PALM), .moved = LEFT(PALM), .late = true},
        {0.52f, PELVIS(72), SPINE(0), HEAD(-26),
         ON_EACH(LEG(42, 2, 0, 60, -68, 0), ARM(86, 14, -20, 18, 65, 68)),
         .down = KNEELING | BOTH(PALM), .moved = RIGHT(PALM), .late = true},
        {0.74f, PELVIS(78), SPINE(-3), HEAD(-24, 0, 14),
         ON_EACH(LEG(16, 2, 0, 28, -68, 0), ARM(35, 26, -5, 95, 78, 55)),
         .down = KNEELING | BOTH(PALM), .late = true},
        {1, PELVIS(90), SPINE(-1), HEAD(-10, 0, 62),
         ON_EACH(LEG(5, 2, 0, 6, -68, 0), ARM(-20, 58, 30, 134, 85, 45)),
         .down = KNEELING | BOTH(PALM) | ON(FRONT) | ON(HEAD), .moved = BOTH(PALM)}}},

    [MOVE_SIT_BACK] = {MOVE_KNEEL, 0.65f, {
        {0.5f, PELVIS(16), SPINE(2), HEAD(-10),
         ON_EACH(LEG(54, 2, 0, 128, -70, 0), ARM(10, 13, -15, 42, 45, 8)),
         .down = KNEELING},
        {1, PELVIS(0), SPINE(2), HEAD(-2),
         ON_EACH(LEG(70, 2, 0, 158, -74, 0), ARM(6, 12, -25, 50, 60, 15)),
         .down = KNEELING, .lap = {true, true}, .lap_share = 0.6f}}},

    /* The right hand goes down, the hips slip off the heels toward it, and the legs come round by the left. */
    [MOVE_SIT_DOWN] = {MOVE_SIT_BACK, 2.0f, {
        {0.21f, PELVIS(2, 16, -6), SPINE(4, 6, 3), HEAD(4, -14, 12),
         ON_LEFT(LEG(72, 4, -20, 150, -70, 0), ARM(14, 20, -20, 66, 55, 10)),
         ON_RIGHT(LEG(76, -4, 24, 152, -70, 0), ARM(-18, 28, 20, 10, 40, 75)),
         .down = BOTH(KNEE) | RIGHT(PALM), .aside = 0.07f},
        {0.35f, PELVIS(-8, 26, -16), SPINE(8, -5, 3), HEAD(4, -12, 8),
         ON_LEFT(LEG(76, 12, -42, 128, -58, 0), ARM(22, 42, 0, 84, 50, 5)),
         ON_RIGHT(LEG(82, 8, 45, 146, -58, 0), ARM(-14, 24, 15, 25, 40, 70)),
         .down = RIGHT(KNEE) | RIGHT(PALM) | ON(SEAT), .aside = 0.07f, .feet_up = true},
        {0.58f, PELVIS(-24, 24, -12), SPINE(10, -5, 3), HEAD(10, -10, 0),
         ON_LEFT(LEG(86, 8, -42, 88, -35, 0), ARM(-14, 50, 12, 66, 45, 20)),
         ON_RIGHT(LEG(84, 10, 45, 120, -40, 0), ARM(-18, 24, 15, 20, 40, 70)),
         .down = RIGHT(PALM) | ON(SEAT), .feet_up = true},
        {0.79f, PELVIS(-32, 7, -6), SPINE(8, -1, 1), HEAD(14, -3, 0),
         ON_LEFT(LEG(86, 6, -14, 80, -35, 0), ARM(-48, 14, 20, 14, 45, 60)),
         ON_RIGHT(LEG(88, 2, 22, 88, -32, 0), ARM(-24, 26, 15, 20, 40, 70)),
         .down = BOTH(PALM) | ON(SEAT), .feet_up = true, .late = true},
        {1, PELVIS(-38), SPINE(5), HEAD(20),
         ON_EACH(LEG(80, 7, 2, 76, -48, 0), ARM(-56, 13, 20, 8, 45, 60)),
         .down = SEATED | BOTH(PALM), .moved = RIGHT(PALM)}}},

    /* One forearm at a time, while the other arm holds. */
    [MOVE_ELBOWS_DOWN] = {MOVE_SIT_DOWN, 0.85f, {
        {0.56f, PELVIS(-64, 0, 6), SPINE(8, 2, 7), HEAD(30, 0, -6),
         ON_LEFT(LEG(54, 7, 2, 76, -48, 0), ARM(-58, 20, 15, 60, 60, 45)),
         ON_RIGHT(LEG(54, 7, 2, 76, -48, 0), ARM(-50, 14, 5, 84, 82, 5)),
         .down = SEATED | BOTH(PALM) | RIGHT(ELBOW), .moved = RIGHT(PALM), .late = true},
        {1, PELVIS(-72), SPINE(8), HEAD(36),
         ON_EACH(LEG(46, 7, 2, 76, -48, 0), ARM(-54, 14, 5, 88, 82, 5)),
         .down = SEATED | BOTH(PALM) | BOTH(ELBOW), .moved = BOTH(PALM)}}},

    [MOVE_LIE_BACK] = {MOVE_ELBOWS_DOWN, 0.7f, {
        {0.55f, PELVIS(-86), SPINE(3), HEAD(26),
         ON_LEFT(LEG(32, 6, 4, 62, -30, 0), ARM(-15, 26, -10, 45, 65, 5)),
         ON_RIGHT(LEG(24, 6, 4, 42, -25, 0), ARM(-15, 26, -10, 45, 65, 5)),
         .down = ON(SEAT), .feet_up = true},
        {1, PELVIS(-90), SPINE(0), HEAD(0),
         ON_EACH(LEG(0, 4, 14, 6, -28, 0), ARM(-8, 18, -20, 14, 65, 5)),
         .down = BOTH(FOOT) | BOTH(PALM) | ON(SEAT) | ON(BACK) | ON(HEAD)}}},

    [MOVE_SIT_UP] = {MOVE_SIT_DOWN, 1.15f, {
        {0.6f, PELVIS(-18), SPINE(9), HEAD(6),
         ON_EACH(LEG(100, 8, 2, 76, -48, 0), ARM(2, 26, -5, 92, 55, 5)),
         .down = SEATED},
        {1, PELVIS(-6), SPINE(11), HEAD(-6),
         ON_EACH(LEG(116, 11, 6, 76, -48, 0), ARM(30, 16, -20, 62, 70, -5)),
         .down = SEATED, .lap = {true, true}, .lap_share = 1}}},
};

/* clang-format on */
