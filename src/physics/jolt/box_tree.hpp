// Bodies by their bounds. The tree changes only along the path of a leaf that comes or goes, so a body at rest costs
// nothing, and no step rebuilds it.
#ifndef TAC_PHYSICS_JOLT_BOX_TREE_HPP
#define TAC_PHYSICS_JOLT_BOX_TREE_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>

#include <vector>

namespace tactus
{

class BoxTree
{
public:
    using Index = uint32_t;

    // Allocates only when it has more leaves than ever before.
    Index insert(const JPH::AABox &box, const JPH::Body &body);
    void remove(Index leaf);

    const JPH::AABox &box_of(Index leaf) const
    {
        return nodes[leaf].box;
    }

    JPH::AABox bounds() const
    {
        return root != none ? nodes[root].box : JPH::AABox();
    }

    // Visits each body whose box passes `meets`, in an order that depends on the tree's past.
    template <typename Test, typename Visit>
    void search(const Test &meets, const Visit &visit) const
    {
        if (root != none)
            search_from(&nodes[root], meets, visit);
    }

private:
    static constexpr Index none = UINT32_MAX;

    struct Node {
        JPH::AABox box;
        const JPH::Body *body; // of a leaf
        Index children[2];
        Index parent; // or the next spare node
        int height;
    };

    template <typename Test, typename Visit>
    void search_from(const Node *node, const Test &meets, const Visit &visit) const
    {
        for (; meets(node->box); node = &nodes[node->children[1]]) {
            if (node->body != nullptr) {
                visit(*node->body);
                return;
            }
            search_from(&nodes[node->children[0]], meets, visit);
        }
    }

    Index make(const Node &node);
    void discard(Index index);
    Index find_sibling(const JPH::AABox &box) const;
    void put_in_place_of(Index old, Index replacement);
    void fit(Index index);
    void turn(Index index);
    void mend_from(Index index);

    std::vector<Node> nodes;
    Index root = none;
    Index spare = none;
};

} // namespace tactus

#endif
