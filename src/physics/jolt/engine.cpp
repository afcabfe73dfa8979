// The engine's life: making it and stepping it.
#include "physics/jolt/engine.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <tuple>
#include <utility>

using namespace tactus;

namespace tactus
{

Insides insides_of(JPH::PhysicsSystem &system);

// Jolt has no way to be given a broad phase, or to solve some contacts more often than others. An explicit
// instantiation is where C++ lets a private member be named; if a version of Jolt renames one, this fails to compile.
template <auto broad_phase, auto bodies, auto islands, auto contacts, auto update>
struct Opening {
    friend Insides insides_of(JPH::PhysicsSystem &system)
    {
        return {system.*broad_phase, system.*bodies, system.*islands, system.*contacts, system.*contacts.*update};
    }
};

template struct Opening<&JPH::PhysicsSystem::mBroadPhase, &JPH::PhysicsSystem::mBodyManager,
                        &JPH::PhysicsSystem::mIslandBuilder, &JPH::PhysicsSystem::mContactManager,
                        &JPH::ContactConstraintManager::mUpdateContext>;

} // namespace tactus

namespace
{

constexpr JPH::uint max_pairs = 65536;
constexpr JPH::uint max_contacts = 32768;
constexpr JPH::uint scratch_bytes = 40U << 20U; // reserved, but touched only as far as a step needs

// Every body is in the one layer, as the pair filter chooses what collides.
struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return 1;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }

#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override
    {
        return "bodies";
    }
#endif
};

// A body's group is its id.
struct PairFilter final : JPH::GroupFilter {
    explicit PairFilter(const physics &owner) : engine(owner)
    {
    }

    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override
    {
        return engine.collides(a.GetGroupID(), b.GetGroupID()) && !has_stop(engine, a.GetGroupID(), b.GetGroupID());
    }

    const physics &engine;
};

bool register_jolt()
{
    // The host may use Jolt too, and have done this already.
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    }
    return true;
}

bool comes_before(const physics_contact &p, const physics_contact &q)
{
    return std::tie(p.a, p.b, p.gap, p.point.x, p.point.y, p.point.z, p.approach) <
           std::tie(q.a, q.b, q.gap, q.point.x, q.point.y, q.point.z, q.approach);
}

// The system owns it, and all that had Jolt's own is pointed at it.
BroadPhase *replace_broad_phase(JPH::PhysicsSystem &system, const Layers &layers)
{
    Insides jolt = insides_of(system);
    // By then Jolt's cache is full, and it drops them. Thousands of bodies in one place would make millions.
    auto *made = new BroadPhase(size_t{4} * max_pairs);
    made->Init(&jolt.bodies, layers);
    delete std::exchange(jolt.broad_phase, made);
    auto connect = [&](const JPH::BodyLockInterface &locks, JPH::BodyInterface &bodies,
                       const JPH::NarrowPhaseQuery &queries) {
        bodies.Init(const_cast<JPH::BodyLockInterface &>(locks), jolt.bodies, *made);
        const_cast<JPH::NarrowPhaseQuery &>(queries).Init(const_cast<JPH::BodyLockInterface &>(locks), *made);
    };
    connect(system.GetBodyLockInterface(), system.GetBodyInterface(), system.GetNarrowPhaseQuery());
    connect(system.GetBodyLockInterfaceNoLock(), system.GetBodyInterfaceNoLock(), system.GetNarrowPhaseQueryNoLock());
    return made;
}

// A step leaves nothing in it, so all the engines that a thread steps can share it.
JPH::TempAllocator &scratch()
{
    thread_local JPH::TempAllocatorImplWithMallocFallback own(scratch_bytes);
    return own;
}

} // namespace

physics::physics()
    : jobs(JPH::cMaxPhysicsJobs), pair_filter(new PairFilter(*this)), focus(insides_of(system)), bodies(1)
{
    static const Layers layers;
    system.Init(PHYSICS_MAX_BODIES, 1, max_pairs, max_contacts, layers, layers, layers);
    broad_phase = replace_broad_phase(system, layers);
    system.SetContactListener(this);
    system.SetBodyActivationListener(this);
    contacts.reserve(512);

    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = contact_passes;
    settings.mNumPositionSteps = contact_position_passes;
    settings.mSpeculativeContactDistance = PHYSICS_CONTACT_MARGIN;
    settings.mPenetrationSlop = 0.0005F;
    settings.mMinVelocityForRestitution = 0.5F;
    settings.mPointVelocitySleepThreshold = 0.01F;
    // A contact point that is reused for up to 2 degrees, as by default, keeps a slow ball rolling on its own.
    settings.mBodyPairCacheMaxDeltaPositionSq = JPH::Square(0.0003F);
    settings.mBodyPairCacheCosMaxDeltaRotationDiv2 = JPH::Cos(JPH::DegreesToRadians(0.15F));
    // A cluster's links touch bodies other than their own two, which the splitter can't know.
    settings.mUseLargeIslandSplitter = false;
    system.SetPhysicsSettings(settings);
}

physics::~physics()
{
    for (const Link &link : links)
        if (link.jolt != nullptr)
            system.RemoveConstraint(link.jolt);
    for (const auto &touch : touches)
        system.RemoveConstraint(touch);
    for (const auto &halt : halts)
        system.RemoveConstraint(halt);
}

void physics::OnContactAdded(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                             JPH::ContactSettings &settings)
{
    physics_body id_a = a.GetID().GetIndexAndSequenceNumber();
    physics_body id_b = b.GetID().GetIndexAndSequenceNumber();
    settings.mInvMassScale1 = settings.mInvInertiaScale1 = 1 / own_body(a).contact_scale;
    settings.mInvMassScale2 = settings.mInvInertiaScale2 = 1 / own_body(b).contact_scale;

    // The points that are about as deep as the deepest, as the rest of a tilted face is still on its way.
    Vec3 normal = manifold.mWorldSpaceNormal;
    auto gap_at = [&](JPH::uint i) {
        return (manifold.mRelativeContactPointsOn2[i] - manifold.mRelativeContactPointsOn1[i]).Dot(normal);
    };
    float gap = FLT_MAX;
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); i++)
        gap = std::min(gap, gap_at(i));
    Vec3 sum = Vec3::sZero();
    float count = 0;
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); i++) {
        if (gap_at(i) <= gap + 0.001F) {
            sum += manifold.mRelativeContactPointsOn1[i];
            count++;
        }
    }
    if (count == 0)
        return;
    Vec3 point = manifold.mBaseOffset + sum / count;
    float approach = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal);
    contacts.push_back({id_a, id_b, from_jolt(point), from_jolt(normal), gap, approach});
}

void physics::OnContactPersisted(const JPH::Body &a, const JPH::Body &b, const JPH::ContactManifold &manifold,
                                 JPH::ContactSettings &settings)
{
    OnContactAdded(a, b, manifold, settings);
}

void physics::OnBodyActivated(const JPH::BodyID &id, JPH::uint64 /*own*/)
{
    if (!std::exchange(body(id.GetIndexAndSequenceNumber()).stirred, true))
        stirred.push_back(id.GetIndexAndSequenceNumber());
}

// It stays on the list until that has been taken.
void physics::OnBodyDeactivated(const JPH::BodyID & /*id*/, JPH::uint64 /*own*/)
{
}

physics *physics_create(tac_error *error)
{
    static const bool registered = register_jolt();
    auto *engine = registered ? new (std::nothrow) physics() : nullptr;
    if (engine == nullptr && error != nullptr)
        *error = {TAC_ERROR_MEMORY, "out of memory"};
    return engine;
}

void physics_destroy(physics *engine)
{
    delete engine;
}

physics_contacts physics_step(physics *engine, float seconds)
{
    engine->contacts.clear();
    prepare_stops(*engine, seconds);
    engine->system.Update(seconds, 1, &scratch(), &engine->jobs);
    engine->focus.close();
    engine->steps++;
    std::sort(engine->contacts.begin(), engine->contacts.end(), comes_before);
    return {engine->contacts.data(), engine->contacts.size()};
}

physics_bodies physics_take_stirred(physics *engine)
{
    std::vector<physics_body> &stirred = engine->stirred;
    std::vector<physics_body> &taken = engine->stirred_before;
    if (!std::is_sorted(stirred.begin(), stirred.end()))
        std::sort(stirred.begin(), stirred.end());
    taken = stirred;
    // All that are awake are on the list.
    if (stirred.size() > engine->system.GetNumActiveBodies(JPH::EBodyType::RigidBody)) {
        auto has_dozed = [&](physics_body id) {
            Body &body = engine->body(id);
            body.stirred = body.jolt->IsActive();
            return !body.stirred;
        };
        stirred.erase(std::remove_if(stirred.begin(), stirred.end(), has_dozed), stirred.end());
    }
    return {taken.data(), taken.size()};
}
