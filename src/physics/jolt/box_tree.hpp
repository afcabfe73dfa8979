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
    Index insert(const JPH::AABox &box, uint32_t layers, const JPH::Body &body);
    void remove(Index leaf);

    const JPH::AABox &box_of(Index leaf) const
    {
        return nodes[leaf].box;
    }

    JPH::AABox bounds() const
    {
        return root != none ? nodes[root].box : JPH::AABox();
    }

    // Visits each body that has a layer in `mask` and whose box passes `meets`, in an order that depends on the tree's
    // past.
    template <typename Test, typename Visit>
    void search(uint32_t mask, const Test &meets, const Visit &visit) const
    {
        if (root != none)
            search_from(&nodes[root], mask, meets, visit);
    }

private:
    static constexpr Index none = UINT32_MAX;

    struct Node {
        JPH::AABox box;
        const JPH::Body *body; // of a leaf
        Index children[2];
        Index parent; // or the next spare node
        int height;
        uint32_t layers; // of all below it
    };

    template <typename Test, typename Visit>
    void search_from(const Node *node, uint32_t mask, const Test &meets, const Visit &visit) const
    {
        for (; (node->layers & mask) != 0 && meets(node->box); node = &nodes[node->children[1]]) {
            if (node->body != nullptr) {
                visit(*node->body);
                return;
            }
            search_from(&nodes[node->children[0]], mask, meets, visit);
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
