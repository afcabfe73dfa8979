// Welded bodies, solved as one.
#include "physics/jolt/engine.hpp"

#include <algorithm>

namespace tactus
{

namespace
{

// What a point mass at `arm` adds to an inertia.
Mat44 orbit_inertia(float mass, Vec3 arm)
{
    return (Mat44::sScale(arm.LengthSq()) - Mat44::sOuterProduct(arm, arm)) * mass;
}

float trace(const Mat44 &matrix)
{
    return matrix(0, 0) + matrix(1, 1) + matrix(2, 2);
}

Mat44 pose_matrix(tac_pose pose)
{
    return Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
}

// Adds `body` and all that is welded to it.
void collect(physics &engine, Cluster &cluster, physics_body first)
{
    std::vector<std::pair<physics_body, Mat44>> found{{first, Mat44::sIdentity()}};
    auto is_found = [&](physics_body id) {
        return std::any_of(found.begin(), found.end(), [&](const auto &entry) { return entry.first == id; });
    };
    for (size_t i = 0; i < found.size(); i++) {
        auto [id, pose] = found[i];
        cluster.add(engine.body(id), pose);
        // What is welded to the same static body doesn't move with this.
        if (!engine.body(id).jolt->IsDynamic())
            continue;
        for (const Link &link : engine.links) {
            if (link.jolt == nullptr || link.kind != LinkKind::weld)
                continue;
            if (link.a == id && !is_found(link.b))
                found.emplace_back(link.b, pose * pose_matrix(link.b_in_a));
            else if (link.b == id && !is_found(link.a))
                found.emplace_back(link.a, pose * pose_matrix(link.b_in_a).InversedRotationTranslation());
        }
    }
    cluster.finish();
}

} // namespace

Vec3 turn_between(Quat from, Quat to)
{
    Quat turn = (to * from.Conjugated()).EnsureWPositive();
    float sine = turn.GetXYZ().Length();
    return sine > 0 ? turn.GetXYZ() * (2 * JPH::ATan2(sine, turn.GetW()) / sine) : Vec3::sZero();
}

Quat turned(Quat rotation, Vec3 turn)
{
    float angle = turn.Length();
    return angle > 1e-9F ? (Quat::sRotation(turn / angle, angle) * rotation).Normalized() : rotation;
}

Mat44 inverse_3x3(const Mat44 &matrix)
{
    // Scaled to about 1 first, or a determinant of tiny inertias underflows.
    float scale = 1 / trace(matrix);
    return (matrix * scale).Inversed3x3() * scale;
}

void Cluster::add(Body &body, const Mat44 &pose)
{
    members.push_back({&body, pose * to_jolt(body.mass.centre), pose.GetQuaternion().Normalized(), 0, 0, Vec3::sZero(),
                       Mat44::sZero()});
    if (body.jolt->IsDynamic())
        body.cluster = this;
    else
        anchored = true;
}

void Cluster::finish()
{
    auto weight = [](const Member &member) {
        return member.body->jolt->IsDynamic() ? member.body->mass.mass : FLT_MAX;
    };
    std::stable_sort(members.begin(), members.end(),
                     [&](const Member &a, const Member &b) { return weight(a) > weight(b); });

    Vec3 root_place = members[0].place;
    Quat to_root = members[0].turn.Conjugated();
    for (Member &member : members) {
        member.place = to_root * (member.place - root_place);
        member.turn = to_root * member.turn;
    }
    // Further static members add nothing to the first.
    members.erase(std::remove_if(members.begin() + 1, members.end(),
                                 [](const Member &member) { return !member.body->jolt->IsDynamic(); }),
                  members.end());
    lend_mass();
}

// A contact on a light member would push only that member's mass in each pass, and need hundreds of passes to stop the
// whole. So the solver is told that it has a share of the whole, and gather() converts what happens to it back into
// impulses. The shares must sum to under a half, or those passes overshoot and diverge.
void Cluster::lend_mass()
{
    float mass = 0;
    Vec3 moment = Vec3::sZero();
    for (const Member &member : members) {
        mass += member.body->mass.mass;
        moment += member.place * member.body->mass.mass;
    }
    Mat44 inertia = Mat44::sZero();
    for (const Member &member : members)
        inertia +=
            member.body->inertia(member.turn) + orbit_inertia(member.body->mass.mass, member.place - moment / mass);
    Mat44 inverse = inverse_3x3(inertia);

    for (size_t i = 1; i < members.size(); i++) {
        Member &member = members[i];
        float share = 0.45F / static_cast<float>(members.size() - 1);
        // A trace is at least the largest eigenvalue, so these are at most the least mass and inertia felt there.
        Mat44 cross = Mat44::sCrossProduct(member.place - moment / mass);
        float give = 1 / mass + trace(cross.Multiply3x3(inverse).Multiply3x3RightTransposed(cross));
        member.lent_mass = anchored ? 100 : share / give;
        member.lent_inertia = anchored ? 10 : share / trace(inverse);
        member.body->set_solver_mass(member.lent_mass, member.lent_inertia);
    }
}

void Cluster::dissolve()
{
    for (const Member &member : members) {
        if (member.body->cluster == this) {
            member.body->set_solver_mass(0, 0);
            member.body->cluster = nullptr;
        }
    }
}

void Cluster::begin(uint64_t step)
{
    if (begun == step)
        return;
    begun = step;
    centre = members[0].body->jolt->GetCenterOfMassPosition();
    velocity = spin = Vec3::sZero();
    inverse_mass = 0;
    inverse_inertia = Mat44::sZero();
    if (anchored) {
        scatter();
        return;
    }

    float mass = 0;
    Vec3 moment = Vec3::sZero();
    for (Member &member : members) {
        member.arm = member.body->jolt->GetCenterOfMassPosition() - centre;
        mass += member.body->mass.mass;
        moment += member.arm * member.body->mass.mass;
    }
    centre += moment / mass;

    Mat44 inertia = Mat44::sZero();
    Vec3 momentum = Vec3::sZero();
    Vec3 angular_momentum = Vec3::sZero();
    for (Member &member : members) {
        const Body &body = *member.body;
        member.arm -= moment / mass;
        member.solver_inertia = body.inertia(body.jolt->GetRotation(), member.lent_inertia);
        Mat44 own_inertia = body.inertia(body.jolt->GetRotation());
        Vec3 own_momentum = body.jolt->GetLinearVelocity() * body.mass.mass;
        inertia += own_inertia + orbit_inertia(body.mass.mass, member.arm);
        momentum += own_momentum;
        angular_momentum += own_inertia.Multiply3x3(body.jolt->GetAngularVelocity()) + member.arm.Cross(own_momentum);
    }
    inverse_mass = 1 / mass;
    inverse_inertia = inverse_3x3(inertia);
    push(momentum, angular_momentum);
    scatter();
}

void Cluster::gather()
{
    if (anchored)
        return;
    if (members.size() == 1) {
        velocity = members[0].body->jolt->GetLinearVelocity();
        spin = members[0].body->jolt->GetAngularVelocity();
        return;
    }
    Vec3 impulse = Vec3::sZero();
    Vec3 angular_impulse = Vec3::sZero();
    for (const Member &member : members) {
        const JPH::Body &jolt = *member.body->jolt;
        if (!jolt.IsActive())
            continue;
        Vec3 own = (jolt.GetLinearVelocity() - (velocity + spin.Cross(member.arm))) *
                   (member.body->mass.mass + member.lent_mass);
        impulse += own;
        angular_impulse += member.solver_inertia.Multiply3x3(jolt.GetAngularVelocity() - spin) + member.arm.Cross(own);
    }
    push(impulse, angular_impulse);
}

void Cluster::scatter() const
{
    for (const Member &member : members) {
        if (member.body->jolt->IsActive()) {
            member.body->jolt->SetLinearVelocity(velocity + spin.Cross(member.arm));
            member.body->jolt->SetAngularVelocity(spin);
        }
    }
}

void Cluster::push(Vec3 impulse, Vec3 angular_impulse)
{
    velocity += impulse * inverse_mass;
    spin += inverse_inertia.Multiply3x3(angular_impulse);
}

// Puts the members exactly in their places, on the rigid pose that moves the least mass.
bool Cluster::align() const
{
    Vec3 origin = members[0].body->jolt->GetCenterOfMassPosition();
    Quat rotation = members[0].body->jolt->GetRotation();
    Vec3 shift = Vec3::sZero(); // of the root, kept apart from `origin` for precision far from the world's

    if (!anchored) {
        float mass = 0;
        Vec3 middle = Vec3::sZero();
        for (const Member &member : members) {
            mass += member.body->mass.mass + member.lent_mass;
            middle += rotation * member.place * (member.body->mass.mass + member.lent_mass);
        }
        middle /= mass;

        Mat44 inertia = Mat44::sZero();
        Vec3 moment = Vec3::sZero();
        for (const Member &member : members) {
            const JPH::Body &jolt = *member.body->jolt;
            float own_mass = member.body->mass.mass + member.lent_mass;
            Vec3 place = rotation * member.place;
            Vec3 stray = (jolt.GetCenterOfMassPosition() - origin - place) * own_mass;
            Mat44 own_inertia = member.body->inertia(jolt.GetRotation(), member.lent_inertia);
            inertia += own_inertia + orbit_inertia(own_mass, place - middle);
            shift += stray / mass;
            moment += own_inertia.Multiply3x3(turn_between(rotation * member.turn, jolt.GetRotation())) +
                      (place - middle).Cross(stray);
        }
        Quat turn = turned(Quat::sIdentity(), inverse_3x3(inertia).Multiply3x3(moment));
        shift += middle - turn * middle;
        rotation = (turn * rotation).Normalized();
    }

    bool moved = false;
    for (const Member &member : members) {
        JPH::Body &jolt = *member.body->jolt;
        if (!jolt.IsActive())
            continue;
        Vec3 step = (origin - jolt.GetCenterOfMassPosition()) + shift + rotation * member.place;
        Vec3 turn = turn_between(jolt.GetRotation(), rotation * member.turn);
        jolt.AddPositionStep(step);
        jolt.AddRotationStep(turn);
        moved = moved || step.LengthSq() + turn.LengthSq() > 1e-11F;
    }
    return moved;
}

void rebuild_clusters(physics &engine)
{
    for (Cluster &cluster : engine.clusters)
        cluster.dissolve();
    engine.clusters.clear();
    for (const Link &link : engine.links) {
        if (link.jolt == nullptr || link.kind == LinkKind::joint)
            continue;
        for (physics_body id : {link.a, link.b})
            if (id != 0 && engine.body(id).jolt->IsDynamic() && engine.body(id).cluster == nullptr)
                collect(engine, engine.clusters.emplace_back(), id);
    }
}

} // namespace tactus
