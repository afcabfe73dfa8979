// Bodies, their shapes, and which pairs of them collide.
#include "physics/jolt/engine.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <cstdio>

using namespace tactus;

namespace
{

using ShapeResult = JPH::ShapeSettings::ShapeResult;

constexpr float highest_spin = 400;
constexpr float floor_reach = 2e5F;

// Jolt's hull builder loses its way among points that are far from the origin.
Vec3 hull_origin(const tac_part &part)
{
    return part.kind == TAC_PART_HULL ? to_jolt(part.points[0]) : Vec3::sZero();
}

Vec3 place_of(const tac_part &part)
{
    return to_jolt(part.pose.position) + to_jolt(part.pose.rotation) * hull_origin(part);
}

ShapeResult make_convex(const tac_part &part, float rounding)
{
    // A sliver keeps at least half of its thickness unrounded.
    auto rounded = [&](float half_thickness) { return std::min(rounding, half_thickness / 2); };
    Vec3 half = to_jolt(part.size) / 2;
    switch (part.kind) {
    case TAC_PART_BOX:
        return JPH::BoxShapeSettings(half, rounded(half.ReduceMin())).Create();
    case TAC_PART_SPHERE:
        return JPH::SphereShapeSettings(part.radius).Create();
    case TAC_PART_CAPSULE:
        return JPH::CapsuleShapeSettings(std::max(part.height / 2 - part.radius, 0.0F), part.radius).Create();
    case TAC_PART_CYLINDER:
        return JPH::CylinderShapeSettings(part.height / 2, part.radius, rounded(std::min(part.radius, part.height / 2)))
            .Create();
    case TAC_PART_HULL:
        break;
    }
    JPH::ConvexHullShapeSettings hull;
    hull.mMaxConvexRadius = rounding;
    hull.mMaxErrorConvexRadius = 0.001F;
    hull.mHullTolerance = 0.0002F;
    for (size_t i = 0; i < part.point_count; i++)
        hull.mPoints.push_back(to_jolt(part.points[i]) - hull_origin(part));
    return hull.Create();
}

// Parts that are added to an empty compound leave its centre of mass at its origin.
ShapeResult make_reshapable(const tac_part *parts, size_t count, float rounding)
{
    auto *compound = new JPH::MutableCompoundShape();
    JPH::Ref<JPH::Shape> shape = compound;
    for (size_t i = 0; i < count; i++) {
        ShapeResult convex = make_convex(parts[i], rounding);
        if (convex.HasError())
            return convex;
        compound->AddShape(place_of(parts[i]), to_jolt(parts[i].pose.rotation), convex.Get());
    }
    ShapeResult whole;
    whole.Set(std::move(shape));
    return whole;
}

ShapeResult make_shape(const physics_body_def &def)
{
    if (def.part_count == 0)
        return JPH::PlaneShapeSettings(JPH::Plane(Vec3::sAxisY(), 0), nullptr, floor_reach).Create();

    if (def.reshapable)
        return make_reshapable(def.parts, def.part_count, def.rounding);

    // A compound of one part comes out as that part alone.
    JPH::StaticCompoundShapeSettings compound;
    for (size_t i = 0; i < def.part_count; i++) {
        const tac_part &part = def.parts[i];
        ShapeResult convex = make_convex(part, def.rounding);
        if (convex.HasError())
            return convex;
        compound.AddShape(place_of(part), to_jolt(part.pose.rotation), convex.Get());
    }
    ShapeResult whole = compound.Create();
    if (whole.HasError() || def.inertia == nullptr)
        return whole;
    Vec3 shift = to_jolt(def.inertia->pose.position) - whole.Get()->GetCenterOfMass();
    return JPH::OffsetCenterOfMassShapeSettings(shift, whole.Get()).Create();
}

// For a mass of 1 kg, unless the body is static.
physics_mass measure(const JPH::Shape &shape, const physics_body_def &def)
{
    JPH::AABox bounds = shape.GetLocalBounds();
    float radius = Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).Length();
    physics_mass measured{0, from_jolt(shape.GetCenterOfMass()), {}, {0, 0, 0, 1}, radius};
    if (def.mass == 0)
        return measured;

    // Per unit of mass and of radius squared, as the decomposition's tolerances are absolute.
    JPH::MassProperties properties = shape.GetMassProperties();
    Mat44 axes = Mat44::sIdentity();
    Vec3 moments = Vec3::sReplicate(0.25F);
    if (properties.mMass > 0) {
        properties.ScaleToMass(1 / (radius * radius));
        if (!properties.DecomposePrincipalMomentsOfInertia(axes, moments))
            moments = Vec3::sReplicate(0.25F);
    }
    if (def.inertia != nullptr && to_jolt(def.inertia->moments).ReduceMax() > 0) {
        moments = to_jolt(def.inertia->moments) / (def.mass * radius * radius);
        axes = Mat44::sRotation(to_jolt(def.inertia->pose.rotation));
    }
    // A needle's turn about its own axis would be too quick for any solver.
    moments = Vec3::sMax(moments, Vec3::sReplicate(0.002F));
    measured.inertia = from_jolt(moments * (radius * radius));
    measured.axes = from_jolt(axes.GetQuaternion().Normalized());
    return measured;
}

void weigh(Body &body, float mass, float inertia_scale)
{
    body.mass.mass = mass;
    body.mass.inertia = from_jolt(to_jolt(body.unit_inertia) * (mass * (inertia_scale > 0 ? inertia_scale : 1)));
    body.set_solver_mass(0, 0);
}

// The lowest free index, so that the choice depends on nothing but which bodies exist.
JPH::BodyID pick_id(physics &engine)
{
    size_t &index = engine.first_free_body;
    while (index < engine.bodies.size() && engine.bodies[index].jolt != nullptr)
        index++;
    JPH::BodyID id(static_cast<JPH::uint32>(index), static_cast<JPH::uint8>(engine.bodies_made++));
    return id;
}

JPH::BodyCreationSettings describe(const physics_body_def &def, const JPH::Shape *shape)
{
    bool moves = def.mass > 0;
    JPH::BodyCreationSettings settings(shape, to_jolt(def.motion.pose.position), to_jolt(def.motion.pose.rotation),
                                       moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, 0);
    // Merging the parts' contacts into four points can drop the ones that a body stands on, and it rocks for ever.
    settings.mUseManifoldReduction = !moves || def.part_count == 1;
    settings.mFriction = def.friction;
    settings.mRestitution = def.restitution;
    settings.mLinearDamping = def.drag;
    settings.mAngularDamping = def.gravity_scale == 0 ? 0 : 0.05F;
    settings.mMaxAngularVelocity = def.max_spin > 0 ? def.max_spin : highest_spin;
    settings.mGravityFactor = def.gravity_scale;
    settings.mAllowSleeping = !def.sleepless;
    settings.mMotionQuality = def.swept ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
    return settings;
}

physics_body refuse(tac_error *error, tac_error_code code, const char *what, const char *detail = "")
{
    if (error != nullptr) {
        error->code = code;
        (void)std::snprintf(error->message, sizeof error->message, "%s%s", what, detail);
    }
    return 0;
}

// Also on the lists that a step adds to, which then needn't allocate.
void make_room(physics &engine, size_t count)
{
    engine.bodies.resize(count);
    for (std::vector<physics_body> *list : {&engine.stirred, &engine.stirred_before})
        list->reserve(JPH::GetNextPowerOf2(static_cast<JPH::uint32>(count)));
}

// What rests on a body that goes or changes would otherwise sleep on in mid-air.
void wake_around(physics &engine, const Body &body)
{
    JPH::AABox bounds = body.jolt->GetWorldSpaceBounds();
    bounds.ExpandBy(Vec3::sReplicate(PHYSICS_CONTACT_MARGIN));
    engine.broad_phase->search(UINT32_MAX, Overlap{bounds}, [&](const JPH::Body &near) { engine.wake(near); });
}

uint64_t pair_key(physics_body a, physics_body b)
{
    return uint64_t{std::min(a, b)} << 32U | std::max(a, b);
}

template <typename Pairs>
auto find_pair(Pairs &pairs, uint64_t key)
{
    return std::lower_bound(pairs.begin(), pairs.end(), key,
                            [](const IgnoredPair &pair, uint64_t wanted) { return pair.key < wanted; });
}

} // namespace

void Body::set_solver_mass(float extra_mass, float extra_inertia) const
{
    JPH::MotionProperties &motion = *jolt->GetMotionProperties();
    motion.SetInverseMass(1 / (mass.mass + extra_mass));
    motion.SetInverseInertia((to_jolt(mass.inertia) + Vec3::sReplicate(extra_inertia)).Reciprocal(),
                             to_jolt(mass.axes));
}

Mat44 Body::inertia(Quat rotation, float extra) const
{
    Mat44 axes = Mat44::sRotation(rotation * to_jolt(mass.axes));
    return axes.PreScaled(to_jolt(mass.inertia) + Vec3::sReplicate(extra)).Multiply3x3RightTransposed(axes);
}

bool physics::collides(physics_body a, physics_body b) const
{
    physics_layers first = body(a).layers;
    physics_layers second = body(b).layers;
    if ((first.mask & second.layers) == 0 || (second.mask & first.layers) == 0)
        return false;
    if (body(a).cluster != nullptr && body(a).cluster == body(b).cluster)
        return false;
    auto pair = find_pair(ignored, pair_key(a, b));
    return pair == ignored.end() || pair->key != pair_key(a, b);
}

physics_body physics_body_create(physics *engine, const physics_body_def *def, tac_error *error)
{
    ShapeResult shape = make_shape(*def);
    if (shape.HasError())
        return refuse(error, TAC_ERROR_INVALID, "its shape encloses nothing: ", shape.GetError().c_str());

    JPH::BodyID id = def->id != 0 ? JPH::BodyID(def->id) : pick_id(*engine);
    physics_body own_id = id.GetIndexAndSequenceNumber();
    JPH::BodyCreationSettings settings = describe(*def, shape.Get());
    settings.mCollisionGroup = JPH::CollisionGroup(engine->pair_filter, own_id, 0);
    bool usable = id.GetIndex() > 0 && (own_id & JPH::BodyID::cBroadPhaseBit) == 0;
    JPH::Body *jolt = usable ? engine->interface().CreateBodyWithID(id, settings) : nullptr;
    if (jolt == nullptr)
        return refuse(error, TAC_ERROR_LIMIT, "the physics engine has no place for it");

    if (id.GetIndex() >= engine->bodies.size())
        make_room(*engine, id.GetIndex() + 1);
    Body &body = engine->body(own_id);
    physics_mass unit = measure(*shape.Get(), *def);
    body = {jolt, def->tag, def->layers, unit, unit.inertia, def->rounding, 1, def->swept};
    jolt->SetUserData(reinterpret_cast<JPH::uint64>(&body));
    engine->interface().AddBody(id, JPH::EActivation::Activate);
    if (jolt->IsDynamic()) {
        weigh(body, def->mass, def->inertia_scale);
        physics_body_set_velocity(engine, own_id, def->motion.velocity, def->motion.spin);
    } else {
        wake_around(*engine, body);
    }
    return own_id;
}

void physics_body_destroy(physics *engine, physics_body body)
{
    auto involves_body = [&](const IgnoredPair &pair) {
        return pair.key >> 32U == body || static_cast<physics_body>(pair.key) == body;
    };
    engine->ignored.erase(std::remove_if(engine->ignored.begin(), engine->ignored.end(), involves_body),
                          engine->ignored.end());
    wake_around(*engine, engine->body(body));
    JPH::BodyID id(body);
    engine->interface().RemoveBody(id);
    engine->interface().DestroyBody(id);
    if (engine->body(body).stirred)
        engine->stirred.erase(std::find(engine->stirred.begin(), engine->stirred.end(), body));
    engine->body(body) = {};
    engine->first_free_body = std::min<size_t>(engine->first_free_body, id.GetIndex());
}

bool physics_body_exists(const physics *engine, physics_body body)
{
    return JPH::BodyID(body).GetIndex() < engine->bodies.size() && engine->body(body).jolt != nullptr &&
           engine->body(body).jolt->GetID().GetIndexAndSequenceNumber() == body;
}

uint32_t physics_body_get_tag(const physics *engine, physics_body body)
{
    return engine->body(body).tag;
}

physics_mass physics_body_get_mass(const physics *engine, physics_body body)
{
    return engine->body(body).mass;
}

physics_motion physics_body_get_motion(const physics *engine, physics_body body)
{
    const Body &own = engine->body(body);
    const JPH::Body &jolt = *own.jolt;
    Vec3 position = jolt.GetCenterOfMassPosition() - jolt.GetRotation() * to_jolt(own.mass.centre);
    return {{from_jolt(position), from_jolt(jolt.GetRotation())},
            from_jolt(jolt.GetLinearVelocity()),
            from_jolt(jolt.GetAngularVelocity())};
}

bool physics_body_is_asleep(const physics *engine, physics_body body)
{
    return !engine->body(body).jolt->IsActive();
}

void physics_body_set_pose(physics *engine, physics_body body, tac_pose pose)
{
    wake_around(*engine, engine->body(body));
    engine->interface().SetPositionAndRotation(JPH::BodyID(body), to_jolt(pose.position), to_jolt(pose.rotation),
                                               JPH::EActivation::Activate);
}

void physics_body_set_velocity(physics *engine, physics_body body, tac_vec3 velocity, tac_vec3 spin)
{
    JPH::Body &jolt = *engine->body(body).jolt;
    if (!jolt.IsDynamic())
        return;
    jolt.SetLinearVelocityClamped(to_jolt(velocity));
    jolt.SetAngularVelocityClamped(to_jolt(spin));
    if (!jolt.IsActive())
        engine->interface().ActivateBody(jolt.GetID());
}

void physics_body_set_mass(physics *engine, physics_body body, float mass, float inertia_scale)
{
    weigh(engine->body(body), mass, inertia_scale);
    rebuild_clusters(*engine);
}

void physics_body_set_max_spin(physics *engine, physics_body body, float max_spin)
{
    engine->body(body).jolt->GetMotionProperties()->SetMaxAngularVelocity(max_spin);
}

void physics_body_set_friction(physics *engine, physics_body body, float friction)
{
    engine->body(body).jolt->SetFriction(friction);
}

void physics_body_set_gravity_scale(physics *engine, physics_body body, float scale)
{
    engine->body(body).jolt->GetMotionProperties()->SetGravityFactor(scale);
}

void physics_body_set_layers(physics *engine, physics_body body, physics_layers layers)
{
    engine->body(body).layers = layers;
    engine->broad_phase->refile(*engine->body(body).jolt);
    engine->wake(*engine->body(body).jolt);
    wake_around(*engine, engine->body(body));
}

void physics_body_reshape(physics *engine, physics_body body, const tac_part *parts, size_t count)
{
    // Jolt hands out shapes as constant because bodies may share them. This one is the body's own.
    const auto &shape = static_cast<const JPH::MutableCompoundShape &>(*engine->body(body).jolt->GetShape());
    auto &compound = const_cast<JPH::MutableCompoundShape &>(shape);
    if (compound.GetNumSubShapes() != count) {
        ShapeResult replacement = make_reshapable(parts, count, engine->body(body).rounding);
        if (replacement.IsValid())
            engine->interface().SetShape(JPH::BodyID(body), replacement.Get(), false, JPH::EActivation::Activate);
        return;
    }
    for (JPH::uint i = 0; i < count; i++)
        compound.ModifyShape(i, place_of(parts[i]), to_jolt(parts[i].pose.rotation));
    engine->interface().NotifyShapeChanged(JPH::BodyID(body), Vec3::sZero(), false, JPH::EActivation::Activate);
}

void physics_body_scale_contact_mass(physics *engine, physics_body body, float scale)
{
    engine->body(body).contact_scale = scale;
}

void physics_ignore_pair(physics *engine, physics_body a, physics_body b, bool ignore)
{
    uint64_t key = pair_key(a, b);
    auto pair = find_pair(engine->ignored, key);
    bool known = pair != engine->ignored.end() && pair->key == key;
    if (ignore && !known)
        engine->ignored.insert(pair, {key, 1});
    else if (known && (pair->count += ignore ? 1 : -1) == 0)
        engine->ignored.erase(pair);

    for (physics_body id : {a, b})
        engine->wake(*engine->body(id).jolt);
}
