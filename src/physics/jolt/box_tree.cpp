#include "physics/jolt/box_tree.hpp"

#include <algorithm>

namespace tactus
{

namespace
{

// One child may be this much taller than the other, for the sake of smaller boxes.
constexpr int most_lean = 4;

JPH::AABox union_of(const JPH::AABox &a, const JPH::AABox &b)
{
    return {JPH::Vec3::sMin(a.mMin, b.mMin), JPH::Vec3::sMax(a.mMax, b.mMax)};
}

// Half the surface of the box round both, which is how likely a search is to enter it.
float joint_area(const JPH::AABox &a, const JPH::AABox &b)
{
    JPH::Vec3 size = union_of(a, b).GetSize();
    return size.Dot(size.Swizzle<JPH::SWIZZLE_Y, JPH::SWIZZLE_Z, JPH::SWIZZLE_X>());
}

} // namespace

BoxTree::Index BoxTree::insert(const JPH::AABox &box, uint32_t layers, const JPH::Body &body)
{
    Index leaf = make({box, &body, {none, none}, none, 0, layers});
    if (root == none)
        return root = leaf;
    Index sibling = find_sibling(box);
    Index fork = make({box, nullptr, {sibling, leaf}, none, 0, 0});
    put_in_place_of(sibling, fork);
    nodes[sibling].parent = nodes[leaf].parent = fork;
    mend_from(fork);
    return leaf;
}

void BoxTree::remove(Index leaf)
{
    Index fork = nodes[leaf].parent;
    discard(leaf);
    if (fork == none) {
        root = none;
        return;
    }
    Index sibling = nodes[fork].children[nodes[fork].children[0] == leaf ? 1 : 0];
    put_in_place_of(fork, sibling);
    discard(fork);
    mend_from(nodes[sibling].parent);
}

BoxTree::Index BoxTree::make(const Node &node)
{
    if (spare == none) {
        nodes.push_back(node);
        return static_cast<Index>(nodes.size() - 1);
    }
    Index index = spare;
    spare = nodes[index].parent;
    nodes[index] = node;
    return index;
}

void BoxTree::discard(Index index)
{
    nodes[index].parent = spare;
    spare = index;
}

// Goes down wherever the box adds the least, until a new fork right here is cheaper than any further down can be.
BoxTree::Index BoxTree::find_sibling(const JPH::AABox &box) const
{
    Index index = root;
    while (nodes[index].body == nullptr) {
        const Node &node = nodes[index];
        float costs[2];
        for (int i = 0; i < 2; i++) {
            const Node &child = nodes[node.children[i]];
            costs[i] = joint_area(child.box, box) - (child.body != nullptr ? 0 : joint_area(child.box, child.box));
        }
        if (node.height <= most_lean && joint_area(node.box, node.box) < std::min(costs[0], costs[1]))
            break;
        index = node.children[costs[1] < costs[0] ? 1 : 0];
    }
    return index;
}

void BoxTree::put_in_place_of(Index old, Index replacement)
{
    Index parent = nodes[replacement].parent = nodes[old].parent;
    if (parent == none)
        root = replacement;
    else
        nodes[parent].children[nodes[parent].children[0] == old ? 0 : 1] = replacement;
}

void BoxTree::fit(Index index)
{
    Node &node = nodes[index];
    const Node &first = nodes[node.children[0]];
    const Node &second = nodes[node.children[1]];
    node.box = union_of(first.box, second.box);
    node.layers = first.layers | second.layers;
    node.height = 1 + std::max(first.height, second.height);
}

// Swaps a child with one of the other child's own, if that rights a lean or makes a box smaller.
void BoxTree::turn(Index index)
{
    Index *lowered = nullptr;
    Index *lifted = nullptr;
    float best_gain = 0;
    for (int side = 0; side < 2; side++) {
        Index &child = nodes[index].children[side];
        Node &fork = nodes[nodes[index].children[1 - side]];
        int lean = fork.height - nodes[child].height;
        for (int i = 0; fork.body == nullptr && lean >= 2 - most_lean && i < 2; i++) {
            const Node &left_behind = nodes[fork.children[1 - i]];
            bool rights = lean > most_lean && nodes[fork.children[i]].height >= left_behind.height;
            float gain =
                rights ? FLT_MAX : joint_area(fork.box, fork.box) - joint_area(nodes[child].box, left_behind.box);
            if (gain > best_gain) {
                best_gain = gain;
                lowered = &child;
                lifted = &fork.children[i];
            }
        }
    }
    if (lowered == nullptr)
        return;
    std::swap(nodes[*lowered].parent, nodes[*lifted].parent);
    std::swap(*lowered, *lifted);
    fit(nodes[*lifted].parent);
}

void BoxTree::mend_from(Index index)
{
    for (; index != none; index = nodes[index].parent) {
        turn(index);
        fit(index);
    }
}

} // namespace tactus
