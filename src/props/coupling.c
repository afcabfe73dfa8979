#include "props/coupling.h"

#include "physics/measure.h"

/* Of the critically damped springs that seat a load, in rad/s. At this rate gravity sags them by 2 mm. */
#define SEAT_RATE 70.0f
#define SEAT_LEVER 0.25f

/* A load this near its place is welded exactly there. So is one that is nearly there when its time is up. */
#define SEATED_DISTANCE 0.004f
#define SEATED_ANGLE (2 * DEGREES)
#define NEARLY 4.0f
#define SEAT_PATIENCE_SECONDS 0.4f

static const field slide_fields[] = {
    FIELD(slide, axis, FIELD_FLOATS),
    FIELD(slide, low, FIELD_FLOATS),
    FIELD(slide, high, FIELD_FLOATS),
    FIELD(slide, friction, FIELD_FLOATS),
    {0},
};

const field coupling_fields[] = {
    FIELD(coupling, carrier, FIELD_UINTS),
    FIELD(coupling, load, FIELD_UINTS),
    FIELD(coupling, link, FIELD_UINTS),
    FIELD(coupling, mode, FIELD_UINTS),
    FIELD(coupling, offset, FIELD_FLOATS),
    FIELD(coupling, seat_from, FIELD_FLOATS),
    FIELD(coupling, seat_seconds, FIELD_FLOATS),
    FIELD(coupling, seated_for, FIELD_FLOATS),
    FIELD(coupling, seat_force, FIELD_FLOATS),
    FIELD_OF(coupling, line, slide, slide_fields),
    {0},
};

static tac_pose actual_offset(const physics *engine, const coupling *joined)
{
    return pose_relative(body_pose(engine, joined->carrier), body_pose(engine, joined->load));
}

static tac_pose mass_frame(const physics *engine, const coupling *joined)
{
    physics_mass mass = physics_body_get_mass(engine, joined->load);
    return (tac_pose){mass.centre, mass.axes};
}

static physics_axis seat_axis(float inertia, float cap)
{
    return (physics_axis){-INFINITY, INFINITY, 0, {inertia * SEAT_RATE * SEAT_RATE, 2 * inertia * SEAT_RATE, cap}};
}

static physics_link make_link(physics *engine, const coupling *joined)
{
    if (joined->mode == COUPLING_WELDED)
        return physics_weld_create(engine, joined->link, joined->carrier, joined->load, joined->offset);

    physics_joint_def def = {.a = joined->carrier, .b = joined->load};
    if (joined->mode == COUPLING_SLIDING) {
        def.frame_b = (tac_pose){pose_inverse(joined->offset).position, quat_between(VEC3_X, joined->line.axis)};
        def.axes[PHYSICS_SLIDE_X] =
            (physics_axis){.low = -joined->line.high, .high = -joined->line.low, .friction = joined->line.friction};
    } else {
        physics_mass mass = physics_body_get_mass(engine, joined->load);
        const float moments[] = {mass.inertia.x, mass.inertia.y, mass.inertia.z};
        def.frame_b = mass_frame(engine, joined);
        for (int i = 0; i < 3; i++) {
            def.axes[PHYSICS_SLIDE_X + i] = seat_axis(mass.mass, joined->seat_force);
            def.axes[PHYSICS_TWIST_X + i] = seat_axis(moments[i], joined->seat_force * SEAT_LEVER);
        }
    }
    def.frame_a = pose_mul(joined->offset, def.frame_b);
    return physics_joint_create(engine, joined->link, &def);
}

/* The new link takes the old one's id, so this can't fail. */
static void relink(physics *engine, coupling *joined, coupling_mode mode, tac_pose offset)
{
    physics_link_destroy(engine, joined->link);
    joined->mode = mode;
    joined->offset = offset;
    make_link(engine, joined);
}

static bool link_bodies(physics *engine, coupling *joined)
{
    joined->link = make_link(engine, joined);
    if (!joined->link) {
        *joined = (coupling){0};
        return false;
    }
    physics_ignore_pair(engine, joined->carrier, joined->load, true);
    return true;
}

bool coupling_weld(physics *engine, coupling *joined, physics_body carrier, physics_body load)
{
    *joined = (coupling){.carrier = carrier, .load = load};
    joined->offset = actual_offset(engine, joined);
    return link_bodies(engine, joined);
}

bool coupling_restore(physics *engine, coupling *joined)
{
    if (!physics_body_exists(engine, joined->carrier) || !physics_body_exists(engine, joined->load) ||
        joined->carrier == joined->load || physics_body_get_mass(engine, joined->load).mass == 0)
        return false;
    joined->offset = pose_normalize(joined->offset);
    return link_bodies(engine, joined);
}

void coupling_seat(physics *engine, coupling *joined, tac_pose offset, float seconds, float force)
{
    joined->seat_from = actual_offset(engine, joined);
    joined->seat_seconds = seconds;
    joined->seat_force = force;
    joined->seated_for = 0;
    relink(engine, joined, COUPLING_SEATING, offset);
}

float coupling_slid(const physics *engine, const coupling *joined)
{
    if (joined->mode != COUPLING_SLIDING)
        return 0;
    tac_vec3 moved =
        vec3_sub(pose_inverse(actual_offset(engine, joined)).position, pose_inverse(joined->offset).position);
    return vec3_dot(moved, joined->line.axis);
}

tac_pose coupling_offset_at(const coupling *joined, float slid)
{
    return pose_mul(joined->offset, pose_at(vec3_scale(joined->line.axis, -slid)));
}

void coupling_set_sliding(physics *engine, coupling *joined, bool sliding)
{
    if (sliding && joined->mode == COUPLING_WELDED && joined->line.high > joined->line.low) {
        relink(engine, joined, COUPLING_SLIDING, joined->offset);
    } else if (!sliding && joined->mode == COUPLING_SLIDING) {
        float slid = clamp(coupling_slid(engine, joined), joined->line.low, joined->line.high);
        joined->line.low -= slid;
        joined->line.high -= slid;
        relink(engine, joined, COUPLING_WELDED, coupling_offset_at(joined, slid));
    }
}

void coupling_update(physics *engine, coupling *joined, float dt)
{
    if (!joined->load || joined->mode != COUPLING_SEATING)
        return;
    /* As poses of the point that ends at the carrier's origin, so that a handle comes straight to the palm. */
    tac_pose to_handle = pose_inverse(joined->offset);
    tac_pose handle = pose_mul(actual_offset(engine, joined), to_handle);
    float miss = fmaxf(vec3_length(handle.position) / SEATED_DISTANCE,
                       quat_angle(handle.rotation, QUAT_IDENTITY) / SEATED_ANGLE);
    bool late = joined->seated_for > joined->seat_seconds + SEAT_PATIENCE_SECONDS;
    if (miss < 1 || (late && miss < NEARLY)) {
        relink(engine, joined, COUPLING_WELDED, joined->offset);
    } else if (late) {
        joined->line = (slide){0};
        relink(engine, joined, COUPLING_WELDED, actual_offset(engine, joined));
    } else {
        joined->seated_for += dt;
        float t = clamp(joined->seated_for / joined->seat_seconds, 0, 1);
        handle = pose_lerp(pose_mul(joined->seat_from, to_handle), POSE_IDENTITY, t * t * (3 - 2 * t));
        tac_pose frame = pose_mul(joined->offset, mass_frame(engine, joined));
        physics_joint_set_target(engine, joined->link, pose_relative(frame, pose_mul(handle, frame)));
    }
}

void coupling_end(passes *open, coupling *joined)
{
    physics_link_destroy(open->engine, joined->link);
    physics_ignore_pair(open->engine, joined->carrier, joined->load, false);
    passes_add(open, (pass){joined->carrier, joined->load, 0});
    *joined = (coupling){0};
}
