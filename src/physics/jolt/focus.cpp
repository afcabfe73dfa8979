#include "physics/jolt/engine.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tactus
{

namespace
{

// Of contacts between bodies that have no link.
constexpr ptrdiff_t crowd = 48;

// A blow loads further contacts as it spreads.
constexpr JPH::uint passes_between_searches = 10;

// Not a static body's, or every contact with the floor would be near a link.
void raise_mark(const JPH::Body *body, uint64_t mark)
{
    if (body->IsDynamic())
        own_body(*body).mark = std::max(own_body(*body).mark, mark);
}

} // namespace

// Jolt has sorted the island's constraints, so the first to call is the first of them all, and leads.
void Focus::open(const JPH::Constraint &caller)
{
    auto is_caller = [&](JPH::uint32 link) { return &constraint(link) == &caller; };
    if (std::any_of(links.begin, links.end, is_caller))
        return;
    while (!jolt.islands.GetConstraintsInIsland(next_island, links.begin, links.end) || !is_caller(*links.begin))
        next_island++;
    jolt.islands.GetContactsInIsland(next_island++, contacts.begin, contacts.end);
    leader = &caller;
    crowded = is_crowded();
    passes_added = 0;
    replace_passes(link_passes, contact_passes);
}

// A joint asks Jolt for all its passes, for where no weld or drive is in its island.
void Focus::replace_passes(JPH::uint from, JPH::uint to) const
{
    for (const JPH::uint32 *link = links.begin; link != links.end; link++)
        if (constraint(*link).GetNumVelocityStepsOverride() == from)
            constraint(*link).SetNumVelocityStepsOverride(to);
}

uint64_t Focus::mark_of(JPH::uint32 contact) const
{
    const JPH::Body *a = nullptr;
    const JPH::Body *b = nullptr;
    jolt.contacts.GetAffectedBodies(contact, a, b);
    return std::max(own_body(*a).mark, own_body(*b).mark);
}

// If so, it has marked the bodies that have links.
bool Focus::is_crowded()
{
    if (contacts.end - contacts.begin < crowd)
        return false;
    linked_mark += 2;
    for (const JPH::uint32 *link = links.begin; link != links.end; link++) {
        const auto &own = static_cast<const JPH::TwoBodyConstraint &>(constraint(*link));
        raise_mark(own.GetBody1(), linked_mark);
        raise_mark(own.GetBody2(), linked_mark);
    }
    auto is_unlinked = [&](JPH::uint32 contact) { return mark_of(contact) != linked_mark; };
    return std::count_if(contacts.begin, contacts.end, is_unlinked) >= crowd;
}

// Most contacts are across a gap, and bear nothing. A pass over each shows which do: first on the linked bodies, then
// on what those press on, and may be squeezing.
bool Focus::find_loaded()
{
    auto bears = [&](JPH::uint32 contact, uint64_t mark) {
        return mark_of(contact) == mark && jolt.contacts.SolveVelocityConstraints(&contact, &contact + 1);
    };
    uint64_t pressed_mark = linked_mark - 1;
    loaded.clear();
    std::copy_if(contacts.begin, contacts.end, std::back_inserter(loaded),
                 [&](JPH::uint32 contact) { return bears(contact, linked_mark); });
    for (JPH::uint32 contact : loaded) {
        const JPH::Body *a = nullptr;
        const JPH::Body *b = nullptr;
        jolt.contacts.GetAffectedBodies(contact, a, b);
        raise_mark(a, pressed_mark);
        raise_mark(b, pressed_mark);
    }
    std::copy_if(contacts.begin, contacts.end, std::back_inserter(loaded),
                 [&](JPH::uint32 contact) { return bears(contact, pressed_mark); });
    return !loaded.empty();
}

// False if they had nothing to change.
bool Focus::solve_contacts()
{
    if (!crowded)
        return jolt.contacts.SolveVelocityConstraints(contacts.begin, contacts.end);
    if (passes_added % passes_between_searches == 0)
        return find_loaded();
    return jolt.contacts.SolveVelocityConstraints(loaded.data(), loaded.data() + loaded.size());
}

void Focus::add_passes(float seconds)
{
    // Jolt has counted the island's passes by now.
    if (passes_added == 0) {
        replace_passes(contact_passes, link_passes);
        if (crowded)
            jolt.islands.SetNumPositionSteps(next_island - 1, contact_position_passes);
    }
    const JPH::Constraint *caller = std::exchange(leader, nullptr);
    bool unsettled = true;
    for (JPH::uint pass = 1; unsettled && pass < link_passes / contact_passes; pass++, passes_added++) {
        unsettled = JPH::ConstraintManager::sSolveVelocityConstraints(jolt.update->mActiveConstraints, links.begin,
                                                                      links.end, seconds);
        unsettled = solve_contacts() || unsettled;
    }
    leader = caller;
}

} // namespace tactus
