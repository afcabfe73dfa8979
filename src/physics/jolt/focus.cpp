// Where the solver spends its passes. Jolt gives a whole island as many as its neediest constraint asks for, so a hand
// that touched a pile would treble the work on every contact in it.
#include "physics/jolt/engine.hpp"

#include <algorithm>
#include <utility>

namespace tactus
{

namespace
{

// With fewer contacts than this far from any link, an island is solved as a whole.
constexpr ptrdiff_t crowd = 32;

void replace_passes(JPH::Constraint &constraint, JPH::uint from, JPH::uint to)
{
    if (constraint.GetNumVelocityStepsOverride() == from)
        constraint.SetNumVelocityStepsOverride(to);
}

// Not a static body, or every contact with the floor would be near.
void raise_mark(const JPH::Body *body, uint64_t mark)
{
    if (body->IsDynamic())
        own_body(*body).mark = std::max(own_body(*body).mark, mark);
}

} // namespace

// Jolt has sorted the island's constraints, so its first is a weld or a drive if it has any.
void Focus::open(JPH::Constraint &caller)
{
    // The largest islands come first.
    for (JPH::uint32 island = 0; island < jolt.islands.GetNumIslands(); island++) {
        Span own;
        Span contacts;
        jolt.islands.GetConstraintsInIsland(island, own.begin, own.end);
        jolt.islands.GetContactsInIsland(island, contacts.begin, contacts.end);
        if (own.size() + contacts.size() < crowd)
            return;
        if (own.size() == 0 || &constraint(*own.begin) != &caller)
            continue;
        links = own;
        find_near(contacts);
        if (contacts.size() - static_cast<ptrdiff_t>(near.size()) < crowd)
            return;
        leader = &caller;
        for (const JPH::uint32 *link = links.begin; link != links.end; link++)
            replace_passes(constraint(*link), link_passes, contact_passes);
        return;
    }
}

// The contacts of the linked bodies and of all that those touch, which a hand may be squeezing.
void Focus::find_near(Span contacts)
{
    uint64_t touched = ++marks;
    uint64_t linked = ++marks;
    for (const JPH::uint32 *link = links.begin; link != links.end; link++) {
        const auto &own = static_cast<const JPH::TwoBodyConstraint &>(constraint(*link));
        raise_mark(own.GetBody1(), linked);
        raise_mark(own.GetBody2(), linked);
    }
    auto for_each_reaching = [&](uint64_t mark, auto action) {
        for (const JPH::uint32 *contact = contacts.begin; contact != contacts.end; contact++) {
            const JPH::Body *a = nullptr;
            const JPH::Body *b = nullptr;
            jolt.contacts.GetAffectedBodies(*contact, a, b);
            if (own_body(*a).mark >= mark || own_body(*b).mark >= mark)
                action(*contact, a, b);
        }
    };
    for_each_reaching(linked, [&](JPH::uint32, const JPH::Body *a, const JPH::Body *b) {
        raise_mark(a, touched);
        raise_mark(b, touched);
    });
    near.clear();
    for_each_reaching(touched,
                      [&](JPH::uint32 contact, const JPH::Body *, const JPH::Body *) { near.push_back(contact); });
}

void Focus::make_up_passes(float seconds)
{
    const JPH::Constraint *caller = std::exchange(leader, nullptr);
    for (JPH::uint pass = 1; pass < link_passes / contact_passes; pass++) {
        for (const JPH::uint32 *link = links.begin; link != links.end; link++) {
            // Jolt has counted the island's passes by now.
            replace_passes(constraint(*link), contact_passes, link_passes);
            constraint(*link).SolveVelocityConstraint(seconds);
        }
        jolt.contacts.SolveVelocityConstraints(near.data(), near.data() + near.size());
    }
    leader = caller;
}

} // namespace tactus
