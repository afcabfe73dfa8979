// What the Jolt adapter's files share.
#ifndef TAC_PHYSICS_JOLT_ENGINE_HPP
#define TAC_PHYSICS_JOLT_ENGINE_HPP

#include "physics/jolt/broad_phase.hpp"
#include "physics/jolt/focus.hpp"
#include "physics/port.h"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <deque>
#include <string>
#include <vector>

namespace tactus
{

using JPH::Mat44;
using JPH::Quat;
using JPH::Vec3;

inline Vec3 to_jolt(tac_vec3 v)
{
    return {v.x, v.y, v.z};
}

inline Quat to_jolt(tac_quat q)
{
    return {q.x, q.y, q.z, q.w};
}

inline tac_vec3 from_jolt(Vec3 v)
{
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline tac_quat from_jolt(Quat q)
{
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

// The shortest turn from one rotation to another, as an axis times an angle.
Vec3 turn_between(Quat from, Quat to);
Quat turned(Quat rotation, Vec3 turn);

// The inverse of the upper 3 x 3, whatever its scale.
Mat44 inverse_3x3(const Mat44 &matrix);

struct Body;

// Bodies that welds join, solved as the one rigid body that they are. A driven body without a weld is a cluster too.
//
// Engines solve a weld like any other joint, which converges slowly between a 0.4 kg hand and a 50 kg anvil. Here
// the members' velocities are projected onto a rigid motion, which is exact at any ratio of masses.
class Cluster
{
public:
    // `pose` is the member's, in any frame that all the members share.
    void add(Body &body, const Mat44 &pose);
    void finish();
    void dissolve();

    // Once in each step, before anything else pushes the members.
    void begin(uint64_t step);
    // Takes up what contacts and joints have done to the members since the last scatter.
    void gather();
    void scatter() const;
    void push(Vec3 impulse, Vec3 angular_impulse);
    bool align() const;

    // Valid from begin() on. An anchored cluster has no inverse mass or inertia.
    Vec3 centre, velocity, spin;
    float inverse_mass = 0;
    Mat44 inverse_inertia;

private:
    struct Member {
        Body *body;
        Vec3 place; // of its centre of mass, in the root's centre-of-mass frame
        Quat turn;
        float lent_mass, lent_inertia;
        Vec3 arm;             // from the centre, in this step
        Mat44 solver_inertia; // in world axes, in this step
    };

    void lend_mass();

    std::vector<Member> members; // the first is the root: the static one, or the heaviest
    bool anchored = false;
    uint64_t begun = UINT64_MAX;
};

struct Body {
    JPH::Body *jolt = nullptr;
    uint32_t tag = 0;
    physics_layers layers{};
    physics_mass mass{};
    tac_vec3 unit_inertia{}; // for each kilogram
    float rounding = 0;
    float contact_scale = 1;
    bool swept = false;
    Cluster *cluster = nullptr;
    bool stirred = false; // it is in the engine's list of those
    uint64_t mark = 0;    // for the focus

    // Gives the solver the true mass and inertia, plus these.
    void set_solver_mass(float extra_mass, float extra_inertia) const;
    Mat44 inertia(Quat rotation, float extra = 0) const;
};

inline Body &own_body(const JPH::Body &jolt)
{
    return *reinterpret_cast<Body *>(jolt.GetUserData()); // NOLINT(performance-no-int-to-ptr)
}

// In the order that they are solved in.
enum class LinkKind {
    weld,
    drive,
    joint
};

struct Link {
    JPH::Ref<JPH::TwoBodyConstraint> jolt;
    LinkKind kind = LinkKind::weld;
    physics_body a = 0, b = 0;
    tac_pose b_in_a{}; // of a weld
};

struct IgnoredPair {
    uint64_t key;
    int count;
};

JPH::Ref<JPH::TwoBodyConstraint> make_weld(physics &engine, Body &a, Body &b);
JPH::Ref<JPH::TwoBodyConstraint> make_drive(physics &engine, Body &body);
void rebuild_clusters(physics &engine);

// Finds the points of each stop, before a step.
void prepare_stops(physics &engine, float seconds);
bool has_stop(const physics &engine, physics_body a, physics_body b);

} // namespace tactus

struct physics final : JPH::ContactListener, JPH::BodyActivationListener {
    physics();
    ~physics() override;

    tactus::Body &body(physics_body id)
    {
        return bodies[JPH::BodyID(id).GetIndex()];
    }

    const tactus::Body &body(physics_body id) const
    {
        return bodies[JPH::BodyID(id).GetIndex()];
    }

    JPH::BodyInterface &interface()
    {
        return system.GetBodyInterfaceNoLock();
    }

    // Also puts off its falling asleep.
    void wake(const JPH::Body &jolt)
    {
        if (jolt.IsDynamic() && (!jolt.IsActive() || jolt.GetAllowSleeping()))
            interface().ActivateBody(jolt.GetID());
    }

    // Were it not for a stop.
    bool collides(physics_body a, physics_body b) const;

    void OnContactAdded(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override;
    void OnContactPersisted(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                            JPH::ContactSettings &settings) override;
    void OnBodyActivated(const JPH::BodyID &id, JPH::uint64 own) override;
    void OnBodyDeactivated(const JPH::BodyID &id, JPH::uint64 own) override;

    JPH::JobSystemSingleThreaded jobs;
    JPH::Ref<JPH::GroupFilter> pair_filter;
    JPH::PhysicsSystem system;
    tactus::BroadPhase *broad_phase = nullptr; // the system's
    tactus::Focus focus;

    std::deque<tactus::Body> bodies;                       // by index; a deque, as clusters and links point into it
    std::vector<tactus::Link> links;                       // by id
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> touches; // a pool, of which the first are in use
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> halts;   // likewise, for the stops that are in reach
    const physics_stop *stops = nullptr;
    size_t stop_count = 0;
    std::deque<tactus::Cluster> clusters;
    std::vector<tactus::IgnoredPair> ignored; // sorted
    std::vector<physics_contact> contacts;
    std::vector<physics_body> stirred, stirred_before; // see physics_take_stirred
    std::string saved;
    size_t first_free_body = 1;
    uint32_t bodies_made = 0; // varies a reused index's id, so that it inherits no cached contact
    uint64_t steps = 0;
};

#endif
