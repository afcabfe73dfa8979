/* One player and one character, in one tick. */
#ifndef TAC_WORLD_ENCOUNTER_H
#define TAC_WORLD_ENCOUNTER_H

#include "world/simulation.h"

/* However fast a pad is, it looks no further ahead. */
#define FURTHEST_SWEEP 0.12f

/* The most of a hug that moves them. */
#define HUG_FORCE 1.5f

typedef struct encounter {
    simulation *sim;
    character *self;
    player *person;
    bool hugging;
    float dt;
} encounter;

static inline bool encounter_probe(const encounter *meet, bone_set among, tac_vec3 point, float range,
                                   tac_skin_hit *hit)
{
    return skin_probe_near(meet->self->def->avatar->field, meet->self->state.joints, among, point, range, hit);
}

/* Among all bones. A miss has TAC_NO_BONE. */
static inline void encounter_probe_many(const encounter *meet, const skin_query *queries, size_t count,
                                        tac_skin_hit *hits)
{
    skin_probe_many(meet->self->def->avatar->field, meet->self->state.joints, ~(bone_set)0, queries, count, hits);
}

/* How far a pad may come toward the skin in this tick. */
static inline float encounter_sweep(const encounter *meet, tac_vec3 velocity, float toward_goal)
{
    float speed = vec3_length(velocity) + meet->self->state.activity;
    return CONTACT_RANGE + fminf(speed * meet->dt + fminf(toward_goal, 200 * meet->dt * meet->dt), FURTHEST_SWEEP);
}

static inline int encounter_add_toucher(const encounter *meet, toucher_kind kind, tac_pose pose, tac_vec3 velocity)
{
    return contacts_add_toucher(&meet->self->contacts,
                                (toucher){kind, meet->person->state.id, .name = meet->person->def->name,
                                          .place = pose.position, .rotation = pose.rotation, .velocity = velocity,
                                          .hugging = meet->hugging});
}

/* Whether something may be within a metre of their skin. */
static inline bool encounter_is_near(const encounter *meet, tac_vec3 point)
{
    return vec3_distance(point, meet->self->state.joints[TAC_BONE_CHEST].position) <=
           1 + 0.8f * character_bones(meet->self)->height;
}

static inline tac_vec3 way_to_goal(const holder *hand)
{
    return vec3_sub(vec3_add(hand->state.goal.position, hand->state.lag), hand->state.motion.pose.position);
}

/* ---- meeting_hand.c ---- */

void meet_hand(const encounter *meet, player_hand *own);

/* ---- meeting_body.c ---- */

/* The head, and with the full rig, the chest and arms. */
void meet_body(const encounter *meet, tac_pose head);

bool player_is_hugging(const player *person, tac_vec3 head, const character *self);

#endif
