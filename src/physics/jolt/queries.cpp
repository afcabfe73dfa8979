// What is near a shape, and what is in its way.
#include "physics/jolt/engine.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <tuple>

using namespace tactus;

namespace
{

// Jolt has no point shape.
constexpr float point_radius = 1e-5F;

struct Filter final : JPH::BodyFilter {
    Filter(const physics &owner, physics_filter rules, physics_body own = 0) : engine(owner), filter(rules), self(own)
    {
    }

    bool ShouldCollide(const JPH::BodyID &body) const override
    {
        physics_body id = body.GetIndexAndSequenceNumber();
        if (id == self || std::find(std::begin(filter.ignore), std::end(filter.ignore), id) != std::end(filter.ignore))
            return false;
        return filter.only != 0 ? id == filter.only : (engine.body(id).layers.layers & filter.mask) != 0;
    }

    const physics &engine;
    physics_filter filter;
    physics_body self;
};

bool is_nearer(const physics_hit &a, const physics_hit &b)
{
    return std::tie(a.distance, a.body) < std::tie(b.distance, b.body);
}

// Keeps the nearest hit on each of the nearest bodies, in order.
struct Nearest {
    void add(const physics_hit &hit)
    {
        physics_hit *end = hits + count;
        physics_hit *place = std::find_if(hits, end, [&](const physics_hit &kept) { return kept.body == hit.body; });
        if (place == end && count < capacity)
            count++;
        else if (!is_nearer(hit, place == end ? *--place : *place))
            return;
        for (; place > hits && is_nearer(hit, place[-1]); place--)
            *place = place[-1];
        *place = hit;
    }

    physics_hit *hits;
    size_t capacity;
    size_t count = 0;
};

physics_hit hit_of(const JPH::CollideShapeResult &result, Vec3 base, float distance)
{
    return {result.mBodyID2.GetIndexAndSequenceNumber(), distance, from_jolt(base + result.mContactPointOn2),
            from_jolt(-result.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY()))};
}

// Jolt's collectors as lambdas. None of them ends the search early, which would make ties depend on its order.
template <typename Base, typename Function>
struct Collector final : Base {
    explicit Collector(Function function) : on_hit(function)
    {
    }

    void AddHit(const typename Base::ResultType &result) override
    {
        on_hit(result);
    }

    Function on_hit;
};

template <typename Base, typename Function>
Collector<Base, Function> collector(Function function)
{
    return Collector<Base, Function>(function);
}

template <typename Function>
auto with_shape(const tac_part &probe, Function function)
{
    auto use = [&](const JPH::Shape &shape) {
        shape.SetEmbedded();
        return function(shape, Mat44::sRotationTranslation(to_jolt(probe.pose.rotation), to_jolt(probe.pose.position)));
    };
    if (probe.kind == TAC_PART_BOX)
        return use(JPH::BoxShape(to_jolt(probe.size) / 2, 0));
    if (probe.kind == TAC_PART_CAPSULE && probe.height > 2 * probe.radius)
        return use(JPH::CapsuleShape(probe.height / 2 - probe.radius, probe.radius));
    return use(JPH::SphereShape(std::max(probe.radius, point_radius)));
}

size_t find_near(const Filter &filter, const JPH::Shape &shape, const Mat44 &centre, float range, Nearest nearest)
{
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = std::max(range, 0.0F);
    Vec3 base = centre.GetTranslation();
    auto hits = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult &result) {
        if (-result.mPenetrationDepth <= range)
            nearest.add(hit_of(result, base, -result.mPenetrationDepth));
    });
    if (filter.filter.only != 0)
        filter.engine.body(filter.filter.only)
            .jolt->GetTransformedShape()
            .CollideShape(&shape, Vec3::sOne(), centre, settings, base, hits);
    else
        filter.engine.system.GetNarrowPhaseQueryNoLock().CollideShape(&shape, Vec3::sOne(), centre, settings, base,
                                                                      hits, {}, {}, filter);
    return nearest.count;
}

bool cast_ray(const Filter &filter, Vec3 from, Vec3 path, physics_hit *hit)
{
    Nearest nearest{hit, 1};
    JPH::RRayCast ray(from, path);
    auto hits = collector<JPH::CastRayCollector>([&](const JPH::RayCastResult &result) {
        physics_body id = result.mBodyID.GetIndexAndSequenceNumber();
        Vec3 point = ray.GetPointOnRay(result.mFraction);
        Vec3 normal = filter.engine.body(id).jolt->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point);
        nearest.add({id, result.mFraction * path.Length(), from_jolt(point), from_jolt(normal)});
    });
    filter.engine.system.GetNarrowPhaseQueryNoLock().CastRay(ray, {}, hits, {}, {}, filter);
    return nearest.count > 0;
}

} // namespace

size_t physics_find_near(const physics *engine, const tac_part *probe, float range, physics_filter filter,
                         physics_hit *hits, size_t capacity)
{
    return with_shape(*probe, [&](const JPH::Shape &shape, const Mat44 &pose) {
        return find_near(Filter(*engine, filter), shape, pose, range, {hits, capacity});
    });
}

size_t physics_find_near_body(const physics *engine, physics_body body, tac_pose pose, float range,
                              physics_filter filter, physics_hit *hits, size_t capacity)
{
    const JPH::Shape &shape = *engine->body(body).jolt->GetShape();
    Mat44 centre = Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
                       .PreTranslated(shape.GetCenterOfMass());
    return find_near(Filter(*engine, filter, body), shape, centre, range, {hits, capacity});
}

bool physics_cast(const physics *engine, const tac_part *probe, tac_vec3 path, physics_filter filter, physics_hit *hit)
{
    Filter bodies(*engine, filter);
    Vec3 base = to_jolt(probe->pose.position);
    if (probe->kind == TAC_PART_SPHERE && probe->radius == 0)
        return cast_ray(bodies, base, to_jolt(path), hit);

    return with_shape(*probe, [&](const JPH::Shape &shape, const Mat44 &pose) {
        Nearest nearest{hit, 1};
        JPH::ShapeCastSettings settings;
        settings.mUseShrunkenShapeAndConvexRadius = true;
        settings.mReturnDeepestPoint = true;
        settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
        auto hits = collector<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult &result) {
            nearest.add(hit_of(result, base, result.mFraction * to_jolt(path).Length()));
        });
        engine->system.GetNarrowPhaseQueryNoLock().CastShape({&shape, Vec3::sOne(), pose, to_jolt(path)}, settings,
                                                             base, hits, {}, {}, bodies);
        return nearest.count > 0;
    });
}
