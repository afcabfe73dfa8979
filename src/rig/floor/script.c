#include "rig/floor/script.h"

#define ON(name) (1U << SUPPORT_##name)
#define LEFT(name) ON(name)
#define RIGHT(name) (ON(name) << SIDE_SUPPORTS)
#define BOTH(name) (LEFT(name) | RIGHT(name))

#define KNEELING (BOTH(KNEE) | BOTH(FOOT))

/* The pelvis; each of the spine's two joints; the head. See puppet_angles for the order within each. */
#define LIST(...) __VA_ARGS__
#define TRUNK(hips, spine, neck)                                                                                       \
    .pelvis = {LIST hips}, .waist = {LIST spine}, .chest = {LIST spine}, .head = {LIST neck}
#define LEAN(hips, spine, neck) TRUNK((hips), (spine), (neck))

/* A side is a leg (hip, knee, ankle, toes) and an arm (shoulder, elbow, wrist). */
#define LEG(forward, out, twist, knee, ankle, toes) {forward, out, twist}, knee, {ankle, 0, 0}, toes
#define ARM(forward, out, twist, elbow, turn, bend)                                                                    \
    {forward, out, twist}, elbow,                                                                                      \
    {                                                                                                                  \
        turn, bend, 0                                                                                                  \
    }
#define SIDES(left_leg, left_arm, right_leg, right_arm) .sides = {{left_leg, left_arm}, {right_leg, right_arm}}
#define EACH(leg, arm) .sides = {{leg, arm}, {leg, arm}}

const move_script MOVE_SCRIPTS[FLOOR_MOVES] = {
    [MOVE_HALF_KNEEL] = {FLOOR_MOVES,
                         1.4f,
                         {{0.42f,
                           {{LEAN(20, 3, -10), SIDES(LEG(62, 0, 0, 62, 20, 0), ARM(25, 10, -10, 35, 40, 0),
                                                     LEG(4, 2, 0, 42, 12, 45), ARM(18, 12, 0, 25, 15, 0))}},
                           LEFT(SOLE) | RIGHT(BALL),
                           .late = true},
                          {0.7f,
                           {{LEAN(24, 5, -16), SIDES(LEG(95, 2, 0, 96, 25, 0), ARM(22, 18, -30, 60, 60, 35),
                                                     LEG(26, 2, 0, 84, 18, 58), ARM(26, 13, 0, 28, 15, 0))}},
                           LEFT(SOLE) | RIGHT(BALL),
                           .lap = {true, false},
                           .lap_share = 0.8f,
                           .late = true},
                          {1,
                           {{LEAN(4, 1, -2), SIDES(LEG(88, 2, 0, 100, 16, 0), ARM(12, 12, -20, 45, 65, 25),
                                                   LEG(10, 2, 0, 110, 22, 62), ARM(2, 11, 0, 18, 10, 0))}},
                           LEFT(SOLE) | RIGHT(BALL) | RIGHT(KNEE),
                           .lap = {true, false},
                           .lap_share = 0.65f}}},
    [MOVE_KNEEL] = {MOVE_HALF_KNEEL,
                    1.0f,
                    {{0.5f,
                      {{TRUNK((12, 9, 0), (2, -2, 0), (-6, -4, 0)),
                        SIDES(LEG(66, 14, -18, 132, -10, 0), ARM(8, 22, -5, 35, 25, 0), LEG(18, -6, 0, 112, -15, 10),
                              ARM(10, 18, 0, 22, 10, 0))}},
                      RIGHT(KNEE),
                      .late = true},
                     {1, {{LEAN(3, 0, 0), EACH(LEG(7, 2, 0, 94, -68, 0), ARM(2, 11, 0, 18, 10, 0))}}, KNEELING}}},
    [MOVE_HANDS_DOWN] = {MOVE_KNEEL,
                         1.0f,
                         {{0.5f,
                           {{LEAN(46, 6, -20), EACH(LEG(70, 2, 0, 114, -68, 0), ARM(62, 10, -15, 30, 65, 35))}},
                           KNEELING,
                           .late = true},
                          {1,
                           {{LEAN(76, 3, -30), EACH(LEG(80, 2, 0, 94, -68, 0), ARM(88, 7, -20, 12, 65, 80))}},
                           KNEELING | BOTH(PALM)}}},
    [MOVE_LIE_PRONE] = {MOVE_HANDS_DOWN,
                        1.6f,
                        {{0.28f,
                          {{LEAN(76, 1, -30), SIDES(LEG(66, 2, 0, 80, -68, 0), ARM(112, 14, -20, 12, 65, 55),
                                                    LEG(66, 2, 0, 80, -68, 0), ARM(76, 7, -20, 25, 65, 80))}},
                          KNEELING | BOTH(PALM),
                          LEFT(PALM),
                          .late = true},
                         {0.54f,
                          {{LEAN(72, 0, -26), EACH(LEG(40, 2, 0, 58, -68, 0), ARM(92, 16, -20, 16, 65, 65))}},
                          KNEELING | BOTH(PALM),
                          RIGHT(PALM),
                          .late = true},
                         {0.77f,
                          {{LEAN(78, -3, -24), EACH(LEG(14, 2, 0, 26, -68, 0), ARM(35, 32, -10, 95, 75, 60))}},
                          KNEELING | BOTH(PALM),
                          .late = true},
                         {1,
                          {{TRUNK((90, 0, 0), (-1, 0, 0), (-10, 0, 62)),
                            EACH(LEG(5, 2, 0, 6, -68, 0), ARM(-25, 55, 25, 132, 85, 40))}},
                          KNEELING | BOTH(PALM) | ON(FRONT) | ON(HEAD),
                          BOTH(PALM)}}},
    [MOVE_SIT_BACK] =
        {MOVE_KNEEL,
         0.8f,
         {{0.5f, {{LEAN(18, 2, -10), EACH(LEG(56, 2, 0, 128, -70, 0), ARM(16, 14, -15, 35, 45, 5))}}, KNEELING},
          {1,
           {{LEAN(0, 3, -2), EACH(LEG(70, 2, 0, 158, -74, 0), ARM(10, 12, -25, 45, 60, 15))}},
           KNEELING,
           .lap = {true, true},
           .lap_share = 0.6f}}},
    [MOVE_SIT_DOWN] = {MOVE_SIT_BACK,
                       1.9f,
                       {{0.26f,
                         {{TRUNK((8, 20, -8), (5, 7, 0), (4, -16, 10)),
                           SIDES(LEG(76, 2, -22, 150, -70, 0), ARM(20, 12, -25, 50, 55, 10),
                                 LEG(80, -6, 26, 152, -70, 0), ARM(8, 8, 10, 10, 40, 70))}},
                         BOTH(KNEE) | RIGHT(PALM),
                         .aside = true},
                        {0.46f,
                         {{TRUNK((-8, 22, -14), (8, -4, 0), (4, -10, 5)),
                           SIDES(LEG(82, 8, -35, 140, -55, 0), ARM(18, 14, -25, 55, 50, 5), LEG(88, 4, 45, 135, -55, 0),
                                 ARM(-5, 20, 15, 25, 40, 70))}},
                         RIGHT(KNEE) | RIGHT(PALM) | ON(SEAT),
                         .aside = true},
                        {0.72f,
                         {{TRUNK((-36, 10, -10), (10, -1, 0), (12, -6, 0)),
                           SIDES(LEG(92, 8, -22, 108, -25, 0), ARM(-35, 25, 0, 25, 45, 45), LEG(88, 2, 30, 105, -25, 0),
                                 ARM(-28, 22, 10, 15, 40, 75))}},
                         RIGHT(PALM) | ON(SEAT)},
                        {1,
                         {{LEAN(-48, 8, 22), EACH(LEG(76, 5, 2, 92, -32, 0), ARM(-42, 12, 10, 10, 60, 80))}},
                         BOTH(SOLE) | BOTH(PALM) | ON(SEAT),
                         RIGHT(PALM)}}},
    [MOVE_ELBOWS_DOWN] = {MOVE_SIT_DOWN,
                          0.7f,
                          {{1,
                            {{LEAN(-74, 8, 36), EACH(LEG(52, 5, 2, 94, -32, 0), ARM(-60, 14, 10, 92, 85, 5))}},
                            BOTH(SOLE) | BOTH(PALM) | BOTH(ELBOW) | ON(SEAT)}}},
    [MOVE_LIE_BACK] = {MOVE_ELBOWS_DOWN,
                       0.9f,
                       {{0.55f,
                         {{LEAN(-86, 4, 26), SIDES(LEG(32, 5, 4, 62, -30, 0), ARM(-15, 32, -10, 55, 60, 5),
                                                   LEG(24, 5, 4, 42, -25, 0), ARM(-15, 32, -10, 55, 60, 5))}},
                         ON(SEAT)},
                        {1,
                         {{LEAN(-90, 0, 0), EACH(LEG(0, 4, 14, 6, -28, 0), ARM(-8, 18, -20, 14, 65, 5))}},
                         BOTH(FOOT) | BOTH(PALM) | ON(SEAT) | ON(BACK) | ON(HEAD)}}},
    [MOVE_SIT_UP] = {MOVE_SIT_DOWN,
                     0.9f,
                     {{0.5f,
                       {{LEAN(-30, 12, 6), EACH(LEG(94, 5, 2, 92, -32, 0), ARM(-8, 28, -5, 65, 45, 20))}},
                       BOTH(SOLE) | ON(SEAT)},
                      {1,
                       {{LEAN(-18, 13, -4), EACH(LEG(106, 6, 2, 92, -32, 0), ARM(35, 18, -25, 55, 60, 10))}},
                       BOTH(SOLE) | ON(SEAT),
                       .lap = {true, true},
                       .lap_share = 0.85f}}},
};
