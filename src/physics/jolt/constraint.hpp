// What Jolt asks of any constraint, and ours have no use for.
#ifndef TAC_PHYSICS_JOLT_CONSTRAINT_HPP
#define TAC_PHYSICS_JOLT_CONSTRAINT_HPP

#include "physics/jolt/engine.hpp"

namespace tactus
{

struct NoSettings final : JPH::TwoBodyConstraintSettings {
    JPH::TwoBodyConstraint *Create(JPH::Body & /*a*/, JPH::Body & /*b*/) const override
    {
        return nullptr;
    }
};

class OwnConstraint : public JPH::TwoBodyConstraint
{
public:
    OwnConstraint(JPH::Body &a, JPH::Body &b) : TwoBodyConstraint(a, b, NoSettings())
    {
    }

    JPH::EConstraintSubType GetSubType() const override
    {
        return JPH::EConstraintSubType::User1;
    }

    // Gravity may not have been applied yet, so the work waits for the warm start.
    void SetupVelocityConstraint(float seconds) override
    {
        dt = seconds;
    }

    bool SolvePositionConstraint(float /*seconds*/, float /*baumgarte*/) override
    {
        return false;
    }

    void NotifyShapeChanged(const JPH::BodyID & /*id*/, JPH::Vec3Arg /*shift*/) override
    {
    }

    void ResetWarmStart() override
    {
    }

    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override
    {
        return new NoSettings();
    }

    Mat44 GetConstraintToBody1Matrix() const override
    {
        return Mat44::sIdentity();
    }

    Mat44 GetConstraintToBody2Matrix() const override
    {
        return Mat44::sIdentity();
    }

#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer * /*renderer*/) const override
    {
    }
#endif

protected:
    float dt = 0;
};

} // namespace tactus

#endif
