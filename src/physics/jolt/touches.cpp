// Contacts that the caller has found itself, as constraints in Jolt's solver.
#include "physics/jolt/constraint.hpp"

#include <algorithm>
#include <array>

using namespace tactus;

namespace
{

// An overlap is undone by this share in each step, and no faster than this.
constexpr float mending = 0.2F;
constexpr float fastest_mending = 0.25F;

// One side of a touch, for one step.
struct Side {
    void prepare(JPH::Body &own)
    {
        body = &own;
        inverse_mass = own.GetMotionProperties()->GetInverseMass();
        inverse_inertia = own.GetInverseInertia();
    }

    float give(Vec3 arm, Vec3 direction) const
    {
        Vec3 lever = arm.Cross(direction);
        return inverse_mass + lever.Dot(inverse_inertia.Multiply3x3(lever));
    }

    void push(Vec3 impulse, Vec3 angular_impulse) const
    {
        JPH::MotionProperties &motion = *body->GetMotionProperties();
        motion.AddLinearVelocityStep(impulse * inverse_mass);
        motion.AddAngularVelocityStep(inverse_inertia.Multiply3x3(angular_impulse));
    }

    JPH::Body *body = nullptr;
    float inverse_mass = 0;
    Mat44 inverse_inertia = Mat44::sZero();
};

struct Point {
    Vec3 centre, surface, normal; // in a's, b's and b's centre-of-mass frames
    float radius;
    Vec3 impulse;           // on a
    Vec3 arm_a, arm_b, out; // in this step
    float wanted, normal_mass, sliding_mass;
};

class Touch final : public OwnConstraint
{
public:
    Touch() : OwnConstraint(JPH::Body::sFixedToWorld, JPH::Body::sFixedToWorld)
    {
    }

    void bind(JPH::Body &first, JPH::Body &second, const physics_touch &given)
    {
        mBody1 = &first;
        mBody2 = &second;
        def = given;
        float least_gap = FLT_MAX;
        for (size_t i = 0; i < def.count; i++) {
            const physics_touch_point &point = def.points[i];
            points[i].centre = first.GetInverseCenterOfMassTransform() * to_jolt(point.centre);
            points[i].surface = second.GetInverseCenterOfMassTransform() * to_jolt(point.surface);
            points[i].normal = second.GetRotation().Conjugated() * to_jolt(point.normal);
            points[i].radius = point.radius;
            points[i].impulse = Vec3::sZero();
            float gap = (to_jolt(point.centre) - to_jolt(point.surface)).Dot(to_jolt(point.normal)) - point.radius;
            nearest = gap < least_gap ? i : nearest;
            least_gap = std::min(least_gap, gap);
        }
        passed = Vec3::sZero();
        SetEnabled(true);
    }

    void unbind()
    {
        mBody1 = mBody2 = &JPH::Body::sFixedToWorld;
        SetEnabled(false);
    }

    void WarmStartVelocityConstraint(float /*ratio*/) override
    {
        a.prepare(*mBody1);
        b.prepare(*mBody2);
        total = total_turn = passed = passed_turn = Vec3::sZero();
        Vec3 apart = mBody1->GetCenterOfMassPosition() - mBody2->GetCenterOfMassPosition();
        for (size_t i = 0; i < def.count; i++) {
            Point &point = points[i];
            point.out = mBody2->GetRotation() * point.normal;
            point.arm_a = mBody1->GetRotation() * point.centre - point.out * point.radius;
            point.arm_b = apart + point.arm_a;
            float gap = (point.arm_b - mBody2->GetRotation() * point.surface).Dot(point.out);
            point.wanted = gap > 0 ? -gap / dt : std::min(-gap * mending / dt, fastest_mending);
            Vec3 across = point.out.GetNormalizedPerpendicular();
            point.normal_mass = 1 / give(point, point.out);
            point.sliding_mass = 1 / std::max(give(point, across), give(point, point.out.Cross(across)));
            apply(point, point.impulse);
        }
    }

    bool SolveVelocityConstraint(float /*seconds*/) override
    {
        for (size_t i = 0; i < def.count; i++) {
            Point &point = points[i];
            Vec3 velocity = mBody1->GetPointVelocityCOM(point.arm_a) - mBody2->GetPointVelocityCOM(point.arm_b);
            float parting = velocity.Dot(point.out);
            float before = point.impulse.Dot(point.out);
            float press = std::max(before + (point.wanted - parting) * point.normal_mass, 0.0F);
            if (def.points[i].firmest > 0)
                press = std::min(press, def.points[i].firmest * dt);
            float grip = def.friction * press + (i == nearest ? def.cling * dt : 0);
            if (press == 0 && grip == 0 && point.impulse == Vec3::sZero())
                continue;
            Vec3 drag = point.impulse - point.out * before - (velocity - point.out * parting) * point.sliding_mass;
            float length = drag.Length();
            if (length > grip)
                drag *= grip / length;
            Vec3 impulse = point.out * press + drag;
            apply(point, impulse - point.impulse);
            point.impulse = impulse;
        }
        return true;
    }

    void report(physics_touch_result &result) const
    {
        for (size_t i = 0; i < def.count; i++)
            result.impulses[i] = from_jolt(-points[i].impulse);
        result.passed = from_jolt(-passed);
    }

private:
    float give(const Point &point, Vec3 direction) const
    {
        return a.give(point.arm_a, direction) + b.give(point.arm_b, direction);
    }

    void apply(const Point &point, Vec3 change)
    {
        a.push(change, point.arm_a.Cross(change));
        total += change;
        total_turn += point.arm_b.Cross(change);
        float length = total.Length();
        float share = length > 1e-9F ? std::clamp(length - def.light * dt, 0.0F, def.most * dt) / length : 0;
        b.push(passed - total * share, passed_turn - total_turn * share);
        passed = total * share;
        passed_turn = total_turn * share;
    }

    physics_touch def{};
    std::array<Point, PHYSICS_TOUCH_POINTS> points{};
    size_t nearest = 0;
    Side a, b;
    Vec3 total{}, total_turn{}, passed{}, passed_turn{};
};

} // namespace

void physics_touches_set(physics *engine, const physics_touch *touches, size_t count)
{
    // After every link, in the order given.
    constexpr JPH::uint32 first_priority = 1U << 30U;
    while (engine->touches.size() < count) {
        JPH::Ref<JPH::TwoBodyConstraint> made = new Touch();
        made->SetConstraintPriority(first_priority + static_cast<JPH::uint32>(engine->touches.size()));
        engine->system.AddConstraint(made);
        engine->touches.push_back(made);
    }
    for (size_t i = 0; i < engine->touches.size(); i++) {
        auto &touch = static_cast<Touch &>(*engine->touches[i]);
        if (i < count)
            touch.bind(*engine->body(touches[i].a).jolt, *engine->body(touches[i].b).jolt, touches[i]);
        else
            touch.unbind();
    }
}

physics_touch_result physics_touch_get_result(const physics *engine, size_t index)
{
    physics_touch_result result{};
    static_cast<const Touch &>(*engine->touches[index]).report(result);
    return result;
}
