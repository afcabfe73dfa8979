// Where the solver spends its passes. Links need three times as many as contacts do. Jolt would give a whole island as
// many as its neediest constraint asks for, so a hand that touched a pile would treble the work on all of it.
//
// So an island with a weld or a drive gets only the contacts' passes from Jolt, and the focus adds the rest between
// them: for the links, and for all the contacts or, in a crowd, those that bear the links' load.
#ifndef TAC_PHYSICS_JOLT_FOCUS_HPP
#define TAC_PHYSICS_JOLT_FOCUS_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <vector>

namespace tactus
{

// Over the velocities, in a step.
constexpr JPH::uint link_passes = 30;
constexpr JPH::uint contact_passes = 10;

// Over the positions. A crowded island gets only the contacts'.
constexpr JPH::uint link_position_passes = 4;
constexpr JPH::uint contact_position_passes = 2;

// The parts of a Jolt system that it keeps to itself.
struct Insides {
    JPH::BroadPhase *&broad_phase;
    JPH::BodyManager &bodies;
    JPH::IslandBuilder &islands;
    JPH::ContactConstraintManager &contacts;
    JPH::PhysicsUpdateContext *&update; // during a step
};

class Focus
{
public:
    explicit Focus(const Insides &insides) : jolt(insides)
    {
        loaded.reserve(256);
    }

    // Each weld and drive calls these: the first in its warm start, and the second before each of its passes.
    void open(const JPH::Constraint &caller);

    void solve(const JPH::Constraint &caller, float seconds)
    {
        if (&caller == leader)
            add_passes(seconds);
    }

    // After each step.
    void close()
    {
        leader = nullptr;
        links = {};
        next_island = 0;
    }

private:
    struct Span {
        JPH::uint32 *begin = nullptr, *end = nullptr;
    };

    JPH::Constraint &constraint(JPH::uint32 index) const
    {
        return *jolt.update->mActiveConstraints[index];
    }

    void replace_passes(JPH::uint from, JPH::uint to) const;
    uint64_t mark_of(JPH::uint32 contact) const;
    bool is_crowded();
    bool find_loaded();
    bool solve_contacts();
    void add_passes(float seconds);

    Insides jolt;
    JPH::uint32 next_island = 0;

    // Islands are solved one at a time and in order. These are of the present one.
    const JPH::Constraint *leader = nullptr;
    Span links, contacts;
    bool crowded = false;
    std::vector<JPH::uint32> loaded;
    uint64_t linked_mark = 0; // higher for each island, so that no body's mark needs clearing
    JPH::uint passes_added = 0;
};

} // namespace tactus

#endif
