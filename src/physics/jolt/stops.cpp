// Stops, as constraints in Jolt's solver. Its own contacts can spare one body, but then drive the other back.
#include "physics/jolt/constraint.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include <algorithm>
#include <array>
#include <cmath>

using namespace tactus;

namespace
{

constexpr size_t most_points = 16;
constexpr float friction = 0.4F;

// A side that is pushed leaves an overlap by this share in each step, and no faster than this.
constexpr float easing = 0.2F;
constexpr float fastest_easing = 0.5F;

// A body with all that is welded to it, for one step.
struct Party {
    void gather()
    {
        if (body->cluster != nullptr) {
            body->cluster->gather();
            whole = {body->cluster->centre, body->cluster->velocity, body->cluster->spin, body->cluster->inverse_mass,
                     body->cluster->inverse_inertia};
        } else {
            const JPH::Body &jolt = *body->jolt;
            whole = {jolt.GetCenterOfMassPosition(), jolt.GetLinearVelocity(), jolt.GetAngularVelocity(),
                     jolt.GetMotionProperties()->GetInverseMass(), jolt.GetInverseInertia()};
        }
    }

    void scatter() const
    {
        if (body->cluster != nullptr) {
            body->cluster->velocity = whole.velocity;
            body->cluster->spin = whole.spin;
            body->cluster->scatter();
        } else {
            body->jolt->SetLinearVelocityClamped(whole.velocity);
            body->jolt->SetAngularVelocityClamped(whole.spin);
        }
    }

    Vec3 velocity_at(Vec3 point) const
    {
        return whole.velocity + whole.spin.Cross(point - whole.centre);
    }

    float give(Vec3 point, Vec3 direction) const
    {
        Vec3 lever = (point - whole.centre).Cross(direction);
        return std::max(whole.inverse_mass + lever.Dot(whole.inverse_inertia.Multiply3x3(lever)), 1e-9F);
    }

    void push(Vec3 point, Vec3 impulse)
    {
        whole.velocity += impulse * whole.inverse_mass;
        whole.spin += whole.inverse_inertia.Multiply3x3((point - whole.centre).Cross(impulse));
    }

    Body *body = nullptr;
    physics_stop_side rule{};
    struct {
        Vec3 centre, velocity, spin;
        float inverse_mass;
        Mat44 inverse_inertia;
    } whole{};
};

struct Spot {
    Vec3 place, normal; // from the first side to the second
    float gap;
    std::array<Vec3, 2> impulses;
};

class Halt final : public OwnConstraint, JPH::CollideShapeCollector
{
public:
    Halt() : OwnConstraint(JPH::Body::sFixedToWorld, JPH::Body::sFixedToWorld)
    {
    }

    // False if the bodies can't meet in this step.
    bool bind(physics &engine, const physics_stop &stop, float seconds)
    {
        float closing = 0;
        for (size_t i = 0; i < 2; i++) {
            sides[i].body = &engine.body(stop.sides[i].body);
            sides[i].rule = stop.sides[i];
            closing += sides[i].body->jolt->GetAngularVelocity().Length() * sides[i].body->mass.radius;
        }
        mBody1 = sides[0].body->jolt;
        mBody2 = sides[1].body->jolt;
        closing += (mBody1->GetLinearVelocity() - mBody2->GetLinearVelocity()).Length();

        JPH::CollideShapeSettings settings;
        settings.mMaxSeparationDistance = reach = PHYSICS_CONTACT_MARGIN + closing * seconds;
        settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
        count = 0;
        mBody2->GetTransformedShape().CollideShape(mBody1->GetShape(), Vec3::sOne(), mBody1->GetCenterOfMassTransform(),
                                                   settings, mBody1->GetCenterOfMassPosition(), *this);
        SetEnabled(count > 0);
        return count > 0;
    }

    void unbind()
    {
        mBody1 = mBody2 = &JPH::Body::sFixedToWorld;
        SetEnabled(false);
    }

    physics_contact contact() const
    {
        const Spot &point = *std::min_element(points.begin(), points.begin() + count, is_nearer);
        float approach =
            (mBody1->GetPointVelocity(point.place) - mBody2->GetPointVelocity(point.place)).Dot(point.normal);
        return {sides[0].rule.body,      sides[1].rule.body, from_jolt(point.place),
                from_jolt(point.normal), point.gap,          approach};
    }

    void WarmStartVelocityConstraint(float /*ratio*/) override
    {
    }

    bool SolveVelocityConstraint(float /*seconds*/) override
    {
        for (Party &side : sides)
            side.gather();
        for (size_t i = 0; i < count; i++) {
            if (sides[0].rule.pushed || sides[1].rule.pushed) {
                solve_pushing(points[i], sides[0].rule.pushed ? 0 : 1);
            } else {
                solve_halting(points[i], 0);
                solve_halting(points[i], 1);
            }
        }
        for (const Party &side : sides)
            side.scatter();
        return true;
    }

private:
    static bool is_nearer(const Spot &a, const Spot &b)
    {
        return a.gap < b.gap;
    }

    void AddHit(const JPH::CollideShapeResult &hit) override
    {
        Vec3 normal = hit.mPenetrationAxis.NormalizedOr(Vec3::sAxisY());
        JPH::ContactPoints first;
        JPH::ContactPoints second;
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, normal, reach, hit.mShape1Face,
                                     hit.mShape2Face, first, second);
        if (first.size() > 4)
            JPH::PruneContactPoints(normal, first, second);
        for (JPH::uint i = 0; i < first.size(); i++) {
            Spot made{mBody1->GetCenterOfMassPosition() + (first[i] + second[i]) / 2,
                      normal,
                      (second[i] - first[i]).Dot(normal),
                      {Vec3::sZero(), Vec3::sZero()}};
            if (count < most_points) {
                points[count++] = made;
            } else {
                Spot &farthest = *std::max_element(points.begin(), points.end(), is_nearer);
                farthest = std::min(farthest, made, is_nearer);
            }
        }
    }

    static Vec3 inward(const Spot &point, size_t side)
    {
        return side == 0 ? point.normal : -point.normal;
    }

    // Toward the other side.
    float speed(const Spot &point, size_t side) const
    {
        return sides[side].velocity_at(point.place).Dot(inward(point, side));
    }

    // What it would be without this point.
    float free_speed(const Spot &point, size_t side) const
    {
        return speed(point, side) -
               point.impulses[side].Dot(inward(point, side)) * sides[side].give(point.place, point.normal);
    }

    // Takes `slowing` off a side's free speed, with the friction that goes with it.
    void resist(Spot &point, size_t side, float slowing)
    {
        Party &own = sides[side];
        Vec3 &impulse = point.impulses[side];
        float press = slowing / own.give(point.place, point.normal);
        Vec3 slip = own.velocity_at(point.place) - sides[1 - side].velocity_at(point.place);
        Vec3 across = point.normal.GetNormalizedPerpendicular();
        Vec3 drag =
            impulse - slip / (own.give(point.place, across) + own.give(point.place, point.normal.Cross(across)));
        drag -= point.normal * drag.Dot(point.normal);
        if (drag.Length() > friction * press)
            drag *= friction * press / drag.Length();
        Vec3 total = drag - inward(point, side) * press;
        own.push(point.place, total - impulse);
        impulse = total;
    }

    void solve_halting(Spot &point, size_t side)
    {
        float allowed = std::max((point.gap + sides[side].rule.sink) / dt - speed(point, 1 - side), 0.0F);
        resist(point, side, std::max(free_speed(point, side) - allowed, 0.0F));
    }

    // The pusher bears the reaction as far as that slows it, and no further.
    void solve_pushing(Spot &point, size_t pushed)
    {
        size_t pusher = 1 - pushed;
        float allowed = point.gap > 0 ? point.gap / dt : std::max(point.gap * easing / dt, -fastest_easing);
        float excess = std::max(free_speed(point, pushed) + free_speed(point, pusher) - allowed, 0.0F);
        float give = sides[pusher].give(point.place, point.normal);
        float share =
            std::isinf(sides[pusher].rule.sink) ? 0 : give / (give + sides[pushed].give(point.place, point.normal));
        float borne = std::min(excess * share, std::max(free_speed(point, pusher), 0.0F));
        resist(point, pusher, borne);
        resist(point, pushed, excess - borne);
    }

    std::array<Party, 2> sides;
    std::array<Spot, most_points> points{};
    size_t count = 0;
    float reach = 0;
};

bool acts(const physics &engine, const physics_stop &stop)
{
    auto yields = [](const physics_stop_side &side) { return side.pushed || !std::isinf(side.sink); };
    return (yields(stop.sides[0]) || yields(stop.sides[1])) && engine.collides(stop.sides[0].body, stop.sides[1].body);
}

Halt &halt_at(physics &engine, size_t index)
{
    // After every link and touch, in the order given.
    constexpr JPH::uint32 first_priority = 1U << 31U;
    if (index == engine.halts.size()) {
        engine.halts.emplace_back(new Halt());
        engine.halts.back()->SetConstraintPriority(first_priority + static_cast<JPH::uint32>(index));
        engine.system.AddConstraint(engine.halts.back());
    }
    return static_cast<Halt &>(*engine.halts[index]);
}

} // namespace

void physics_stops_set(physics *engine, const physics_stop *stops, size_t count)
{
    engine->stops = stops;
    engine->stop_count = count;
}

void tactus::prepare_stops(physics &engine, float seconds)
{
    size_t used = 0;
    for (const physics_stop *stop = engine.stops; stop != engine.stops + engine.stop_count; stop++)
        if (acts(engine, *stop) && halt_at(engine, used).bind(engine, *stop, seconds))
            engine.contacts.push_back(halt_at(engine, used++).contact());
    for (; used < engine.halts.size(); used++)
        halt_at(engine, used).unbind();
}

bool tactus::has_stop(const physics &engine, physics_body a, physics_body b)
{
    physics_stop wanted{{{std::min(a, b), false, 0}, {std::max(a, b), false, 0}}};
    return std::binary_search(
        engine.stops, engine.stops + engine.stop_count, wanted, [](const physics_stop &p, const physics_stop &q) {
            return std::pair(p.sides[0].body, p.sides[1].body) < std::pair(q.sides[0].body, q.sides[1].body);
        });
}
