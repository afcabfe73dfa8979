#include "physics/jolt/engine.hpp"

#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Physics/Body/BodyManager.h>
#include <Jolt/Physics/Body/BodyPair.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>
#include <tuple>

namespace tactus
{

namespace
{

// A leaf is this much larger than its body, and reaches ahead of it, so that most steps leave it as it is.
constexpr float leaf_margin = 0.02F;
constexpr float leaf_lead_seconds = 0.1F;
constexpr float longest_leaf_lead = 0.1F;

// In a tree, a body as wide as this would draw every newcomer to its own branch.
constexpr float boundless_width = 1000;

uint32_t layers_of(const JPH::Body &body)
{
    return own_body(body).layers.layers;
}

JPH::AABox leaf_box(const JPH::Body &body)
{
    // A NaN would spread to the boxes above it, and hide the bodies in them.
    JPH::AABox box = body.GetWorldSpaceBounds();
    if (!box.IsValid())
        box = {Vec3::sZero(), Vec3::sZero()};
    box.ExpandBy(Vec3::sReplicate(leaf_margin));
    Vec3 lead = body.GetLinearVelocity().IsNaN() ? Vec3::sZero() : body.GetLinearVelocity() * leaf_lead_seconds;
    box.mMin += Vec3::sClamp(lead, Vec3::sReplicate(-longest_leaf_lead), Vec3::sZero());
    box.mMax += Vec3::sClamp(lead, Vec3::sZero(), Vec3::sReplicate(longest_leaf_lead));
    return box;
}

// The same whichever comes first, even in its rounding.
bool are_within(const JPH::AABox &a, const JPH::AABox &b, float margin)
{
    return JPH::Vec3::sLessOrEqual(JPH::Vec3::sMax(a.mMin - b.mMax, b.mMin - a.mMax), JPH::Vec3::sReplicate(margin))
        .TestAllXYZTrue();
}

} // namespace

// At the start of each step.
void BroadPhase::FrameSync()
{
    pairs_found = 0;
}

void BroadPhase::AddBodiesFinalize(JPH::BodyID *ids, int count, AddState /*state*/)
{
    for (const JPH::BodyID *id = ids; id != ids + count; id++) {
        JPH::Body &body = mBodyManager->GetBody(*id);
        bool boundless = body.GetWorldSpaceBounds().GetSize().ReduceMax() > boundless_width;
        BoxTree &tree = trees[boundless ? 2 : static_cast<size_t>(body.IsStatic())];
        places.resize(std::max<size_t>(places.size(), id->GetIndex() + 1));
        places[id->GetIndex()] = {&tree, tree.insert(leaf_box(body), layers_of(body), body)};
        body.SetInBroadPhaseInternal(true);
    }
    met.reserve(places.capacity());
}

void BroadPhase::RemoveBodies(JPH::BodyID *ids, int count)
{
    for (const JPH::BodyID *id = ids; id != ids + count; id++) {
        places[id->GetIndex()].tree->remove(places[id->GetIndex()].leaf);
        mBodyManager->GetBody(*id).SetInBroadPhaseInternal(false);
    }
}

void BroadPhase::NotifyBodiesAABBChanged(JPH::BodyID *ids, int count, bool /*lock*/)
{
    for (const JPH::BodyID *id = ids; id != ids + count; id++) {
        const JPH::Body &body = mBodyManager->GetBody(*id);
        const Place &place = places[id->GetIndex()];
        if (!place.tree->box_of(place.leaf).Contains(body.GetWorldSpaceBounds()))
            refile(body);
    }
}

void BroadPhase::refile(const JPH::Body &body)
{
    Place &place = places[body.GetID().GetIndex()];
    place.tree->remove(place.leaf);
    place.leaf = place.tree->insert(leaf_box(body), layers_of(body), body);
}

void BroadPhase::NotifyBodiesLayerChanged(JPH::BodyID *ids, int count)
{
    for (const JPH::BodyID *id = ids; id != ids + count; id++)
        refile(mBodyManager->GetBody(*id));
}

void BroadPhase::FindCollidingPairs(JPH::BodyID *ids, int count, float margin,
                                    const JPH::ObjectVsBroadPhaseLayerFilter & /*trees*/,
                                    const JPH::ObjectLayerPairFilter & /*kinds*/, JPH::BodyPairCollector &pairs) const
{
    for (const JPH::BodyID *id = ids; id != ids + count && pairs_found < most_pairs; id++) {
        const JPH::Body &body = mBodyManager->GetBody(*id);
        const JPH::AABox &bounds = body.GetWorldSpaceBounds();
        Overlap near{bounds};
        near.box.ExpandBy(JPH::Vec3::sReplicate(margin + 0.001F));
        for (const BoxTree &tree : trees) {
            tree.search(own_body(body).layers.mask, near, [&](const JPH::Body &other) {
                if (are_within(bounds, other.GetWorldSpaceBounds(), margin) &&
                    JPH::Body::sFindCollidingPairsCanCollide(body, other)) {
                    pairs_found++;
                    pairs.AddHit({*id, other.GetID()});
                }
            });
        }
    }
}

void BroadPhase::CollideAABox(const JPH::AABox &box, JPH::CollideShapeBodyCollector &found, const Trees & /*trees*/,
                              const Kinds & /*kinds*/) const
{
    search(UINT32_MAX, Overlap{box}, [&](const JPH::Body &body) {
        if (!found.ShouldEarlyOut())
            found.AddHit(body.GetID());
    });
}

void BroadPhase::CollideSphere(JPH::Vec3Arg centre, float radius, JPH::CollideShapeBodyCollector &found,
                               const Trees & /*trees*/, const Kinds & /*kinds*/) const
{
    CollideAABox({centre, radius}, found, {}, {});
}

void BroadPhase::CollidePoint(JPH::Vec3Arg point, JPH::CollideShapeBodyCollector &found, const Trees & /*trees*/,
                              const Kinds & /*kinds*/) const
{
    CollideAABox({point, point}, found, {}, {});
}

void BroadPhase::CollideOrientedBox(const JPH::OrientedBox &box, JPH::CollideShapeBodyCollector &found,
                                    const Trees & /*trees*/, const Kinds & /*kinds*/) const
{
    CollideAABox(JPH::AABox(-box.mHalfExtents, box.mHalfExtents).Transformed(box.mOrientation), found, {}, {});
}

// Nearest first, and then by id: of two bodies that a swept one hits at once, Jolt keeps the first that it is given.
template <typename Collector>
void BroadPhase::sweep(const Sweep &along, Collector &found) const
{
    met.clear();
    search(UINT32_MAX, along, [&](const JPH::Body &body) {
        met.push_back({body.GetID(), along.entry(body.GetWorldSpaceBounds())});
    });
    std::sort(met.begin(), met.end(), [](const auto &a, const auto &b) {
        return std::tie(a.mFraction, a.mBodyID) < std::tie(b.mFraction, b.mBodyID);
    });
    for (const JPH::BroadPhaseCastResult &hit : met)
        if (!found.ShouldEarlyOut() && hit.mFraction < found.GetPositiveEarlyOutFraction())
            found.AddHit(hit);
}

void BroadPhase::CastRay(const JPH::RayCast &ray, JPH::RayCastBodyCollector &found, const Trees & /*trees*/,
                         const Kinds & /*kinds*/) const
{
    sweep({{ray.mOrigin, ray.mOrigin}, ray.mDirection}, found);
}

void BroadPhase::CastAABox(const JPH::AABoxCast &cast, JPH::CastShapeBodyCollector &found, const Trees & /*trees*/,
                           const Kinds & /*kinds*/) const
{
    sweep({cast.mBox, cast.mDirection}, found);
}

void BroadPhase::CastAABoxNoLock(const JPH::AABoxCast &cast, JPH::CastShapeBodyCollector &found,
                                 const Trees & /*trees*/, const Kinds & /*kinds*/) const
{
    CastAABox(cast, found, {}, {});
}

JPH::AABox BroadPhase::GetBounds() const
{
    JPH::AABox bounds;
    for (const BoxTree &tree : trees)
        bounds.Encapsulate(tree.bounds());
    return bounds;
}

} // namespace tactus
