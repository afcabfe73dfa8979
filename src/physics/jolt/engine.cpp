// The engine's life: making it, stepping it, and saving it.
#include "physics/jolt/engine.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/StateRecorderImpl.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstring>
#include <tuple>

using namespace tactus;

namespace
{

constexpr JPH::uint max_pairs = 65536;
constexpr JPH::uint max_contacts = 32768;
constexpr JPH::uint scratch_bytes = 40U << 20U; // reserved, but touched only as far as a step needs

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return 2;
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

constexpr JPH::EStateRecorderState without_constraints =
    JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Bodies | JPH::EStateRecorderState::Contacts;

} // namespace

physics::physics() : scratch(scratch_bytes), jobs(JPH::cMaxPhysicsJobs), pair_filter(new PairFilter(*this)), bodies(1)
{
    static const Layers layers;
    system.Init(PHYSICS_MAX_BODIES, 1, max_pairs, max_contacts, layers, layers, layers);
    system.SetContactListener(this);

    JPH::PhysicsSettings settings;
    settings.mSpeculativeContactDistance = PHYSICS_CONTACT_MARGIN;
    settings.mPenetrationSlop = 0.0005F;
    settings.mMinVelocityForRestitution = 0.5F;
    settings.mPointVelocitySleepThreshold = 0.01F;
    // A contact point that is reused for up to 2 degrees, as by default, keeps a slow ball rolling on its own.
    settings.mBodyPairCacheMaxDeltaPositionSq = JPH::Square(0.0001F);
    settings.mBodyPairCacheCosMaxDeltaRotationDiv2 = JPH::Cos(JPH::DegreesToRadians(0.05F));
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
    settings.mInvMassScale1 = settings.mInvInertiaScale1 = 1 / body(id_a).contact_scale;
    settings.mInvMassScale2 = settings.mInvInertiaScale2 = 1 / body(id_b).contact_scale;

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
    engine->system.Update(seconds, 1, &engine->scratch, &engine->jobs);
    engine->steps++;
    engine->added_since_step = 0;
    std::sort(engine->contacts.begin(), engine->contacts.end(), comes_before);
    return {engine->contacts.data(), engine->contacts.size()};
}

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *physics_state_format(void)
{
    return "jolt " VERSION_TEXT(JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH) " layout 1";
}

// Jolt files a constraint's state under its place in a list that depends on the order of removals. Ours go by id.
const void *physics_save(physics *engine, size_t *size)
{
    JPH::StateRecorderImpl recorder;
    recorder.Write(engine->bodies_made);
    engine->system.SaveState(recorder, without_constraints);
    for (const Link &link : engine->links)
        if (link.jolt != nullptr)
            link.jolt->SaveState(recorder);
    engine->saved = recorder.GetData();
    *size = engine->saved.size();
    return recorder.IsFailed() ? nullptr : engine->saved.data();
}

bool physics_restore(physics *engine, const void *state, size_t size)
{
    JPH::StateRecorderImpl recorder;
    recorder.WriteBytes(state, size);
    recorder.Read(engine->bodies_made);
    if (recorder.IsFailed() || !engine->system.RestoreState(recorder))
        return false;
    for (const Link &link : engine->links)
        if (link.jolt != nullptr)
            link.jolt->RestoreState(recorder);
    if (recorder.IsFailed())
        return false;
    char extra = 0;
    recorder.Read(extra);
    return recorder.IsFailed();
}
