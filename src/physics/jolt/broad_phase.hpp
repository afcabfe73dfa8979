// Which bodies may be near what, in place of Jolt's own broad phase. That rebuilds its tree, and allocates, in every
// step in which anything has moved, at a cost that grows with the bodies that haven't.
#ifndef TAC_PHYSICS_JOLT_BROAD_PHASE_HPP
#define TAC_PHYSICS_JOLT_BROAD_PHASE_HPP

#include "physics/jolt/box_tree.hpp"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/CastResult.h>

#include <array>

namespace tactus
{

// Passes the boxes that overlap one. Unlike Jolt's own test, it fails a NaN.
struct Overlap {
    bool operator()(const JPH::AABox &other) const
    {
        return JPH::UVec4::sAnd(JPH::Vec3::sLessOrEqual(box.mMin, other.mMax),
                                JPH::Vec3::sLessOrEqual(other.mMin, box.mMax))
            .TestAllXYZTrue();
    }

    JPH::AABox box;
};

// Passes the boxes that one meets as it moves along a path.
struct Sweep {
    Sweep(const JPH::AABox &box, JPH::Vec3 path)
        : whole{{box.mMin + JPH::Vec3::sMin(path, JPH::Vec3::sZero()),
                 box.mMax + JPH::Vec3::sMax(path, JPH::Vec3::sZero())}},
          start(box.GetCenter()), half(box.GetExtent()), direction(path),
          slants(JPH::CountBits(direction.mIsParallel.GetTrues() & 7) < 2)
    {
    }

    // The share of the path at which it does; negative if it starts there.
    float entry(const JPH::AABox &other) const
    {
        return JPH::RayAABox(start, direction, other.mMin - half, other.mMax + half);
    }

    bool operator()(const JPH::AABox &other) const
    {
        return whole(other) && (!slants || entry(other) <= 1);
    }

    Overlap whole;
    JPH::Vec3 start, half;
    JPH::RayInvDirection direction;
    bool slants; // along an axis, it fills the whole
};

// The layers are the port's. Jolt's aren't used, so their filters are ignored.
class BroadPhase final : public JPH::BroadPhase
{
public:
    // A step gets no further pairs once it has had `most`.
    explicit BroadPhase(size_t most) : most_pairs(most)
    {
    }

    // After a change to the body's layers.
    void refile(const JPH::Body &body);

    // Visits the bodies in `mask` whose own bounds pass `meets`. Only their order depends on the past.
    template <typename Test, typename Visit>
    void search(uint32_t mask, const Test &meets, const Visit &visit) const
    {
        for (const BoxTree &tree : trees) {
            tree.search(mask, meets, [&](const JPH::Body &body) {
                if (meets(body.GetWorldSpaceBounds()))
                    visit(body);
            });
        }
    }

private:
    using Trees = JPH::BroadPhaseLayerFilter;
    using Kinds = JPH::ObjectLayerFilter;

    struct Place {
        BoxTree *tree;
        BoxTree::Index leaf;
    };

    void FrameSync() override;
    void AddBodiesFinalize(JPH::BodyID *ids, int count, AddState state) override;
    void RemoveBodies(JPH::BodyID *ids, int count) override;
    void NotifyBodiesAABBChanged(JPH::BodyID *ids, int count, bool lock) override;
    void NotifyBodiesLayerChanged(JPH::BodyID *ids, int count) override;
    void FindCollidingPairs(JPH::BodyID *ids, int count, float margin, const JPH::ObjectVsBroadPhaseLayerFilter &,
                            const JPH::ObjectLayerPairFilter &, JPH::BodyPairCollector &pairs) const override;
    void CollideAABox(const JPH::AABox &box, JPH::CollideShapeBodyCollector &found, const Trees &,
                      const Kinds &) const override;
    void CollideSphere(JPH::Vec3Arg centre, float radius, JPH::CollideShapeBodyCollector &found, const Trees &,
                       const Kinds &) const override;
    void CollidePoint(JPH::Vec3Arg point, JPH::CollideShapeBodyCollector &found, const Trees &,
                      const Kinds &) const override;
    void CollideOrientedBox(const JPH::OrientedBox &box, JPH::CollideShapeBodyCollector &found, const Trees &,
                            const Kinds &) const override;
    void CastRay(const JPH::RayCast &ray, JPH::RayCastBodyCollector &found, const Trees &,
                 const Kinds &) const override;
    void CastAABox(const JPH::AABoxCast &cast, JPH::CastShapeBodyCollector &found, const Trees &,
                   const Kinds &) const override;
    void CastAABoxNoLock(const JPH::AABoxCast &cast, JPH::CastShapeBodyCollector &found, const Trees &,
                         const Kinds &) const override;
    JPH::AABox GetBounds() const override;

    template <typename Collector>
    void sweep(const Sweep &along, Collector &found) const;

    std::array<BoxTree, 3> trees;                       // the moving, the static and the boundless
    std::vector<Place> places;                          // by the body's index
    mutable std::vector<JPH::BroadPhaseCastResult> met; // scratch for a sweep
    size_t most_pairs;
    mutable size_t pairs_found = 0;
};

} // namespace tactus

#endif
