/* A stage with one character, and measurements of their body in every tick. */
#ifndef TESTS_SUPPORT_WATCH_H
#define TESTS_SUPPORT_WATCH_H

#include "support/cast.h"

/* For avatar_named, each ending with NULL. The first person is the built-in avatar. */
extern const char *const PEOPLE[];
extern const char *const OTHER_SHAPES[];

#define FOR_EACH_AVATAR(name, list) for (const char *const *each_ = (list), *(name); ((name) = *each_); each_++)

/* Asserts a documented range, and prints the figure, which is where the docs get theirs. */
#define assert_seen(seen, what, value, low, high)                                                                      \
    (print_message("figure: %s, %s: %.3g\n", (what), (seen)->name, (double)(value)),                                   \
     check_range((value), (low), (high), (what), __FILE__, __LINE__))

/* Each figure is the worst since watch_reset. */
typedef struct watch {
    stage set;
    tac_character kai;
    const char *name;
    float mass;

    size_t steps;
    unsigned modes;   /* a bit for each tac_mode seen */
    float travel;     /* of the hips over the floor, from `start` */
    float slide;      /* of a planted ankle, while they aren't walking */
    float legs_apart; /* the least distance between the bones of one leg and the other's, below the top of the thigh */
    float joint_gap;
    float off_soles; /* of the pressure */
    float torque;    /* that keeps the pelvis upright */
    float backward;  /* that an elbow or a knee has bent, in radians */
    float speed;     /* of any joint */

    tac_vec3 start;
    tac_vec3 anchors[2];
    bool anchored[2];
    tac_vec3 last[TAC_BONE_RIGHT_LITTLE_DISTAL + 1];
} watch;

/* They stand on the origin, facing -Z, and the player's head is a metre in front. */
watch watch_open(const char *avatar, uint32_t rate);
void watch_close(watch *seen);
void watch_reset(watch *seen);

void watch_tick(watch *seen);
void watch_for(watch *seen, float seconds);

/* Moves tracked hands by these offsets at a steady speed. */
void watch_move(watch *seen, tac_vec3 left, tac_vec3 right, float seconds);

/* Waits until they have stood still for a second, and gives how long that took, or infinity after `most`. */
float watch_settle(watch *seen, float most);

tac_mode mode_of(const watch *seen);
tac_vec3 place_of(const watch *seen, tac_bone bone);

/* Changes the whole body's velocity by this, with a push on the chest. */
void shove(watch *seen, tac_vec3 velocity);

void ask(watch *seen, const char *action, const tac_vec3 *place);

/* The skin that a ray meets on its way to a point inside them. */
tac_vec3 skin_toward(const watch *seen, tac_vec3 inside, tac_vec3 from_direction);

/* A hand whose palm faces `facing` from `gap` short of a point, with its fingers toward `fingers`. */
tac_pose palm_at(tac_side side, tac_vec3 point, tac_vec3 facing, tac_vec3 fingers, float gap);

#endif
