// Making and destroying drives, welds and joints.
#include "physics/jolt/engine.hpp"

#include <Jolt/Physics/Constraints/SixDOFConstraint.h>

#include <algorithm>
#include <cmath>

using namespace tactus;

namespace
{

using Axis = JPH::SixDOFConstraintSettings::EAxis;

constexpr physics_link max_links = 4 * PHYSICS_MAX_BODIES;

bool is_free(const physics &engine, physics_link id)
{
    return id < max_links && (id >= engine.links.size() || engine.links[id].jolt == nullptr);
}

// A cast moves a body on its own, which would tear it from what it is joined to.
void refresh_bodies(physics &engine, const Link &changed)
{
    for (physics_body id : {changed.a, changed.b}) {
        if (id == 0 || !engine.body(id).jolt->IsDynamic())
            continue;
        bool joined = std::any_of(engine.links.begin(), engine.links.end(), [&](const Link &link) {
            return link.jolt != nullptr && link.kind != LinkKind::drive && (link.a == id || link.b == id);
        });
        bool swept = engine.body(id).swept && !joined;
        engine.interface().SetMotionQuality(JPH::BodyID(id),
                                            swept ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete);
        engine.interface().ActivateBody(JPH::BodyID(id));
    }
    if (changed.kind != LinkKind::joint)
        rebuild_clusters(engine);
}

physics_link add(physics &engine, physics_link id, const Link &link)
{
    if (id == 0)
        for (id = 1; id < max_links && !is_free(engine, id);)
            id++;
    if (!is_free(engine, id))
        return 0;
    if (id >= engine.links.size())
        engine.links.resize(id + 1);
    engine.links[id] = link;

    // Unique priorities fix the solver's order, whatever order the links came in.
    link.jolt->SetConstraintPriority(static_cast<JPH::uint32>(link.kind) * max_links + id);
    // The focus adds those of a weld or a drive.
    link.jolt->SetNumVelocityStepsOverride(link.kind == LinkKind::joint ? link_passes : 0);
    link.jolt->SetNumPositionStepsOverride(link_position_passes);
    engine.system.AddConstraint(link.jolt);
    refresh_bodies(engine, link);
    return id;
}

bool has_motor(const physics_axis &axis)
{
    return axis.motor.stiffness > 0 || axis.motor.damping > 0;
}

void describe_motor(JPH::MotorSettings &motor, physics_spring spring)
{
    // Jolt switches off a motor without stiffness, damping and all.
    motor.mSpringSettings = {JPH::ESpringMode::StiffnessAndDamping, std::max(spring.stiffness, 1e-6F), spring.damping};
    motor.SetForceLimit(spring.cap);
    motor.SetTorqueLimit(spring.cap);
}

void describe_axis(JPH::SixDOFConstraintSettings &settings, Axis index, const physics_axis &axis)
{
    if (std::isinf(axis.low) && std::isinf(axis.high))
        settings.MakeFreeAxis(index);
    else if (axis.low == 0 && axis.high == 0)
        settings.MakeFixedAxis(index);
    else // Jolt takes an empty range for a lock at zero.
        settings.SetLimitedAxis(index, std::max(axis.low, -1e6F), std::clamp(axis.high, axis.low + 1e-5F, 1e6F));
    settings.mMaxFriction[index] = axis.friction;
    describe_motor(settings.mMotorSettings[index], axis.motor);
}

} // namespace

physics_link physics_drive_create(physics *engine, physics_link id, physics_body body)
{
    return add(*engine, id, {make_drive(*engine, engine->body(body)), LinkKind::drive, 0, body, {}});
}

physics_link physics_weld_create(physics *engine, physics_link id, physics_body a, physics_body b, tac_pose b_in_a)
{
    return add(*engine, id, {make_weld(*engine, engine->body(a), engine->body(b)), LinkKind::weld, a, b, b_in_a});
}

physics_link physics_joint_create(physics *engine, physics_link id, const physics_joint_def *def)
{
    JPH::Body &a = def->a != 0 ? *engine->body(def->a).jolt : JPH::Body::sFixedToWorld;
    JPH::Body &b = *engine->body(def->b).jolt;

    JPH::SixDOFConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mSwingType = JPH::ESwingType::Pyramid;
    settings.mPosition1 = to_jolt(def->frame_a.position) - a.GetShape()->GetCenterOfMass();
    settings.mAxisX1 = to_jolt(def->frame_a.rotation).RotateAxisX();
    settings.mAxisY1 = to_jolt(def->frame_a.rotation).RotateAxisY();
    settings.mPosition2 = to_jolt(def->frame_b.position) - b.GetShape()->GetCenterOfMass();
    settings.mAxisX2 = to_jolt(def->frame_b.rotation).RotateAxisX();
    settings.mAxisY2 = to_jolt(def->frame_b.rotation).RotateAxisY();
    for (int i = 0; i < Axis::Num; i++)
        describe_axis(settings, static_cast<Axis>(i), def->axes[i]);

    auto *joint = static_cast<JPH::SixDOFConstraint *>(settings.Create(a, b));
    for (int i = 0; i < Axis::Num; i++)
        if (has_motor(def->axes[i]))
            joint->SetMotorState(static_cast<Axis>(i), JPH::EMotorState::Position);
    return add(*engine, id, {joint, LinkKind::joint, def->a, def->b, {}});
}

void physics_link_destroy(physics *engine, physics_link link)
{
    Link gone = engine->links[link];
    engine->system.RemoveConstraint(gone.jolt);
    engine->links[link] = {};
    refresh_bodies(*engine, gone);
}

void physics_joint_set_target(physics *engine, physics_link link, tac_pose b_in_a)
{
    auto &joint = static_cast<JPH::SixDOFConstraint &>(*engine->links[link].jolt);
    joint.SetTargetPositionCS(to_jolt(b_in_a.position));
    joint.SetTargetOrientationCS(to_jolt(b_in_a.rotation));
    engine->wake(*joint.GetBody1());
    engine->wake(*joint.GetBody2());
}

void physics_joint_set_motor(physics *engine, physics_link link, int axis, physics_spring motor)
{
    auto &joint = static_cast<JPH::SixDOFConstraint &>(*engine->links[link].jolt);
    describe_motor(joint.GetMotorSettings(static_cast<Axis>(axis)), motor);
}
