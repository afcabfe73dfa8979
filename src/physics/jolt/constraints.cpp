// The weld and the drive, as constraints in Jolt's solver. Jolt's own motors cap each axis apart, and take no target
// velocity together with a target position.
#include "physics/jolt/constraint.hpp"

#include <Jolt/Physics/StateRecorder.h>

using namespace tactus;

namespace
{

// A constraint that acts on a body's whole cluster.
class ClusterConstraint : public OwnConstraint
{
public:
    ClusterConstraint(physics &owner, JPH::Body &a, JPH::Body &b, Body &member)
        : OwnConstraint(a, b), engine(owner), body(member)
    {
    }

protected:
    physics &engine;
    Body &body;
};

class Weld final : public ClusterConstraint
{
public:
    using ClusterConstraint::ClusterConstraint;

    void WarmStartVelocityConstraint(float /*ratio*/) override
    {
        engine.focus.open(*this);
        body.cluster->begin(engine.steps);
    }

    // It comes first, so if nothing after it has anything to change, no further pass is needed.
    bool SolveVelocityConstraint(float seconds) override
    {
        engine.focus.solve(*this, seconds);
        body.cluster->gather();
        body.cluster->scatter();
        return false;
    }

    bool SolvePositionConstraint(float /*seconds*/, float /*baumgarte*/) override
    {
        return body.cluster->align();
    }
};

// A pass that changes a driven body's velocity and spin by less than these, in m/s and rad/s, has settled them.
constexpr float settled_speed = 1e-6F;
constexpr float settled_spin = 1e-5F;

// Newton's method on the added softness, as for a trust region. `x` is the free solution.
Vec3 shorten(const Mat44 &a, Mat44 inverse, Vec3 b, Vec3 x, float cap)
{
    float length = x.Length();
    if (cap <= 1e-12F)
        return Vec3::sZero();
    float softness = 0;
    for (int i = 0; i < 4 && length > cap * 1.001F; i++) {
        Vec3 direction = x / length;
        softness += (length / cap - 1) / direction.Dot(inverse.Multiply3x3(direction));
        inverse = inverse_3x3(a + Mat44::sScale(softness));
        x = inverse.Multiply3x3(b);
        length = x.Length();
    }
    return length > cap ? x * (cap / length) : x;
}

// The x of length at most `cap` that comes nearest to solving A x = b. Scaling the free solution down instead would
// bend the force toward where the body is heaviest.
inline Vec3 solve_capped(const Mat44 &a, const Mat44 &a_inverse, Vec3 b, float cap)
{
    Vec3 x = a_inverse.Multiply3x3(b);
    return x.LengthSq() <= cap * cap ? x : shorten(a, a_inverse, b, x, cap);
}

// Three freedoms of a drive. The implicit spring asks for impulse = (wanted - velocity after the impulse) / softness.
struct Spring {
    void prepare(physics_spring spring, float dt, const Mat44 &response, Vec3 error, Vec3 target_velocity)
    {
        float resistance = spring.damping + spring.stiffness * dt;
        cap = resistance > 1e-12F ? spring.cap * dt : 0;
        if (cap <= 0) {
            impulse = Vec3::sZero();
            return;
        }
        wanted = (error * spring.stiffness + target_velocity * spring.damping) / resistance;
        give = response;
        soft_give = response + Mat44::sScale(1 / (dt * resistance));
        inverse = inverse_3x3(soft_give);
    }

    // Returns the change of impulse.
    Vec3 solve(Vec3 velocity, Vec3 press = Vec3::sZero(), float press_cap = 0)
    {
        if (cap <= 0)
            return Vec3::sZero();
        Vec3 needed = wanted - velocity + give.Multiply3x3(impulse);
        Vec3 total = solve_capped(soft_give, inverse, needed, cap);
        if (total.Dot(press) > press_cap)
            total = solve_pressing(needed, press, press_cap);
        Vec3 change = total - impulse;
        impulse = total;
        return change;
    }

    // With the part along `press` at its cap, the other two freedoms share what is left.
    Vec3 solve_pressing(Vec3 needed, Vec3 press, float press_cap) const
    {
        Mat44 along = Mat44::sOuterProduct(press, press);
        Mat44 across = Mat44::sIdentity() - along;
        Mat44 a = across.Multiply3x3(soft_give).Multiply3x3(across) + along * soft_give(0, 0);
        Vec3 b = across.Multiply3x3(needed - soft_give.Multiply3x3(press * press_cap));
        float rest = JPH::sqrt(std::max(cap * cap - press_cap * press_cap, 0.0F));
        return press * press_cap + solve_capped(a, inverse_3x3(a), b, rest);
    }

    Vec3 impulse = Vec3::sZero();
    Vec3 wanted = Vec3::sZero();
    Mat44 give = Mat44::sZero(), soft_give = Mat44::sZero(), inverse = Mat44::sZero();
    float cap = 0;
};

class Drive final : public ClusterConstraint
{
public:
    using ClusterConstraint::ClusterConstraint;

    void WarmStartVelocityConstraint(float ratio) override
    {
        engine.focus.open(*this);
        Cluster &cluster = *body.cluster;
        cluster.begin(engine.steps);

        Vec3 velocity = to_jolt(drive.velocity);
        Vec3 spin = to_jolt(drive.spin);
        elapsed += dt;
        Quat rotation = body.jolt->GetRotation();
        Vec3 centre = body.jolt->GetCenterOfMassPosition();
        Vec3 to_anchor = rotation * (to_jolt(drive.anchor.position) - to_jolt(body.mass.centre));
        arm = (centre - cluster.centre) + to_anchor;

        // The errors are to where the target will be at the end of this step.
        Mat44 cross = Mat44::sCrossProduct(arm);
        Mat44 response = Mat44::sScale(cluster.inverse_mass) +
                         cross.Multiply3x3(cluster.inverse_inertia).Multiply3x3RightTransposed(cross);
        linear.prepare(drive.linear, dt, response,
                       (to_jolt(drive.target.position) - centre) - to_anchor + velocity * elapsed, velocity);
        angular.prepare(drive.angular, dt, cluster.inverse_inertia,
                        turn_between(rotation * to_jolt(drive.anchor.rotation),
                                     turned(to_jolt(drive.target.rotation), spin * elapsed)),
                        spin);

        linear.impulse *= ratio;
        angular.impulse *= ratio;
        cluster.gather();
        cluster.push(linear.impulse, angular.impulse + arm.Cross(linear.impulse));
        cluster.scatter();
    }

    bool SolveVelocityConstraint(float seconds) override
    {
        engine.focus.solve(*this, seconds);
        Cluster &cluster = *body.cluster;
        cluster.gather();
        Vec3 velocity = cluster.velocity;
        Vec3 spin = cluster.spin;
        cluster.spin += cluster.inverse_inertia.Multiply3x3(angular.solve(spin));
        Vec3 change =
            linear.solve(cluster.velocity + cluster.spin.Cross(arm), to_jolt(drive.press), drive.press_cap * dt);
        cluster.push(change, arm.Cross(change));
        cluster.scatter();
        return !cluster.velocity.IsClose(velocity, settled_speed * settled_speed) ||
               !cluster.spin.IsClose(spin, settled_spin * settled_spin);
    }

    // The settings aren't state: their owner gives them again before each tick.
    void SaveState(JPH::StateRecorder &stream) const override
    {
        stream.Write(linear.impulse);
        stream.Write(angular.impulse);
    }

    void RestoreState(JPH::StateRecorder &stream) override
    {
        stream.Read(linear.impulse);
        stream.Read(angular.impulse);
    }

    void set(const physics_drive &settings)
    {
        drive = settings;
        elapsed = 0;
        // One bad step must not poison every later one.
        if (linear.impulse.IsNaN() || angular.impulse.IsNaN())
            linear.impulse = angular.impulse = Vec3::sZero();
    }

    physics_impulse impulse() const
    {
        return {from_jolt(linear.impulse), from_jolt(angular.impulse)};
    }

private:
    physics_drive drive{{{}, {0, 0, 0, 1}}, {{}, {0, 0, 0, 1}}, {}, {}, {}, {}, {}, 0};
    float elapsed = 0;
    Vec3 arm = Vec3::sZero(); // from the cluster's centre to the anchor
    Spring linear, angular;
};

} // namespace

JPH::Ref<JPH::TwoBodyConstraint> tactus::make_weld(physics &engine, Body &a, Body &b)
{
    return new Weld(engine, *a.jolt, *b.jolt, a.jolt->IsDynamic() ? a : b);
}

JPH::Ref<JPH::TwoBodyConstraint> tactus::make_drive(physics &engine, Body &body)
{
    return new Drive(engine, JPH::Body::sFixedToWorld, *body.jolt, body);
}

void physics_drive_set(physics *engine, physics_link link, const physics_drive *drive)
{
    const Link &driven = engine->links[link];
    static_cast<Drive &>(*driven.jolt).set(*drive);
    engine->wake(*driven.jolt->GetBody2());
}

physics_impulse physics_drive_get_impulse(const physics *engine, physics_link link)
{
    return static_cast<const Drive &>(*engine->links[link].jolt).impulse();
}
