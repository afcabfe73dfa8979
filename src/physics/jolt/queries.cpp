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

// Bounds are searched this much wider, so that their rounding hides nothing that a shape would find.
constexpr float bounds_slack = 0.001F;

// The bodies that a query looks at.
struct Filter {
    template <typename Test, typename Visit>
    void search(const Test &meets, const Visit &visit) const
    {
        if (rules.only != 0) {
            const JPH::Body &body = *engine.body(rules.only).jolt;
            if (meets(body.GetWorldSpaceBounds()) && !ignores(body))
                visit(body);
            return;
        }
        engine.broad_phase->search(rules.mask, meets, [&](const JPH::Body &body) {
            if (!ignores(body))
                visit(body);
        });
    }

    bool ignores(const JPH::Body &body) const
    {
        physics_body id = body.GetID().GetIndexAndSequenceNumber();
        return id == self || std::find(std::begin(rules.ignore), std::end(rules.ignore), id) != std::end(rules.ignore);
    }

    const physics &engine;
    const physics_filter &rules;
    physics_body self = 0;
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

JPH::AABox widened(JPH::AABox box, float range)
{
    box.ExpandBy(Vec3::sReplicate(std::max(range, 0.0F) + bounds_slack));
    return box;
}

// From the middle of a probe to the centre of one of its ends, if it is a capsule.
Vec3 half_axis(const tac_part &probe)
{
    float half = probe.kind == TAC_PART_CAPSULE ? probe.height / 2 - probe.radius : 0;
    return half > 0 ? to_jolt(probe.pose.rotation).RotateAxisY() * half : Vec3::sZero();
}

JPH::AABox bounds_of(const tac_part &probe)
{
    Vec3 half = half_axis(probe).Abs() + Vec3::sReplicate(probe.radius);
    if (probe.kind == TAC_PART_BOX) {
        Mat44 axes = Mat44::sRotation(to_jolt(probe.pose.rotation)).PreScaled(to_jolt(probe.size) / 2);
        half = axes.GetAxisX().Abs() + axes.GetAxisY().Abs() + axes.GetAxisZ().Abs();
    }
    return {to_jolt(probe.pose.position) - half, to_jolt(probe.pose.position) + half};
}

void add_near(Nearest &nearest, const JPH::Body &other, const JPH::Shape &shape, const Mat44 &centre, float range)
{
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = std::max(range, 0.0F);
    Vec3 base = centre.GetTranslation();
    auto hits = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult &result) {
        if (-result.mPenetrationDepth <= range)
            nearest.add(hit_of(result, base, -result.mPenetrationDepth));
    });
    other.GetTransformedShape().CollideShape(&shape, Vec3::sOne(), centre, settings, base, hits);
}

void add_cast(Nearest &nearest, const JPH::Body &other, const JPH::Shape &shape, const Mat44 &pose, Vec3 path)
{
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    Vec3 base = pose.GetTranslation();
    auto hits = collector<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult &result) {
        nearest.add(hit_of(result, base, result.mFraction * path.Length()));
    });
    other.GetTransformedShape().CastShape({&shape, Vec3::sOne(), pose, path}, settings, base, hits);
}

// Straight to the shape, as a tick has many rays and Jolt's way to it takes longer than the test itself.
void add_ray(Nearest &nearest, const JPH::Body &other, const JPH::RayCast &ray)
{
    Quat turn = other.GetRotation();
    JPH::RayCast local{turn.InverseRotate(ray.mOrigin - other.GetCenterOfMassPosition()),
                       turn.InverseRotate(ray.mDirection)};
    JPH::RayCastResult hit;
    if (!other.GetShape()->CastRay(local, {}, hit))
        return;
    Vec3 normal = turn * other.GetShape()->GetSurfaceNormal(hit.mSubShapeID2, local.GetPointOnRay(hit.mFraction));
    nearest.add({other.GetID().GetIndexAndSequenceNumber(), hit.mFraction * ray.mDirection.Length(),
                 from_jolt(ray.GetPointOnRay(hit.mFraction)), from_jolt(normal)});
}

} // namespace

size_t physics_find_near(const physics *engine, const tac_part *probe, float range, physics_filter filter,
                         physics_hit *hits, size_t capacity)
{
    Nearest nearest{hits, capacity};
    auto visit = [&](const JPH::Body &other) {
        with_shape(*probe,
                   [&](const JPH::Shape &shape, const Mat44 &pose) { add_near(nearest, other, shape, pose, range); });
    };
    Filter bodies{*engine, filter};
    // The bounds of a long, slanting capsule hold much that is nowhere near it.
    if (probe->kind == TAC_PART_CAPSULE) {
        Vec3 half = half_axis(*probe);
        bodies.search(Sweep(widened({to_jolt(probe->pose.position) - half, probe->radius}, range), half * 2), visit);
    } else {
        bodies.search(Overlap{widened(bounds_of(*probe), range)}, visit);
    }
    return nearest.count;
}

size_t physics_find_near_body(const physics *engine, physics_body body, tac_pose pose, float range,
                              physics_filter filter, physics_hit *hits, size_t capacity)
{
    const JPH::Shape &shape = *engine->body(body).jolt->GetShape();
    Mat44 centre = Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
                       .PreTranslated(shape.GetCenterOfMass());
    Nearest nearest{hits, capacity};
    Filter{*engine, filter, body}.search(
        Overlap{widened(shape.GetWorldSpaceBounds(centre, Vec3::sOne()), range)},
        [&](const JPH::Body &other) { add_near(nearest, other, shape, centre, range); });
    return nearest.count;
}

bool physics_cast(const physics *engine, const tac_part *probe, tac_vec3 path, physics_filter filter, physics_hit *hit)
{
    Nearest nearest{hit, 1};
    Sweep along(widened(bounds_of(*probe), 0), to_jolt(path));
    Filter{*engine, filter}.search(along, [&](const JPH::Body &other) {
        if (probe->kind == TAC_PART_SPHERE && probe->radius == 0)
            add_ray(nearest, other, {to_jolt(probe->pose.position), to_jolt(path)});
        else
            with_shape(*probe, [&](const JPH::Shape &shape, const Mat44 &pose) {
                add_cast(nearest, other, shape, pose, to_jolt(path));
            });
    });
    return nearest.count > 0;
}
