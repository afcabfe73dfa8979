#include "import/gltf/affine.h"

/* The cosine between two axes that still counts as a right angle. */
#define SQUARE_ENOUGH 0.001f

affine affine_mul(affine parent, affine local)
{
    return (affine){affine_turn(&parent, local.x), affine_turn(&parent, local.y), affine_turn(&parent, local.z),
                    affine_apply(&parent, local.origin)};
}

affine affine_inverse(affine map)
{
    float shrink = 1 / affine_volume(&map);
    tac_vec3 a = vec3_scale(vec3_cross(map.y, map.z), shrink), b = vec3_scale(vec3_cross(map.z, map.x), shrink),
             c = vec3_scale(vec3_cross(map.x, map.y), shrink);
    affine back = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    back.origin = vec3_scale(affine_turn(&back, map.origin), -1);
    return back;
}

affine affine_from_pose(tac_pose pose, tac_vec3 scale)
{
    tac_quat q = quat_normalize(pose.rotation);
    return (affine){quat_rotate(q, vec3(scale.x, 0, 0)), quat_rotate(q, vec3(0, scale.y, 0)),
                    quat_rotate(q, vec3(0, 0, scale.z)), pose.position};
}

affine affine_from_matrix(const float *matrix)
{
    const float *m = matrix;
    return (affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

/* Each candidate is the rotation times one of its own components, so the longest has lost the least to rounding. */
static tac_quat quat_from_axes(tac_vec3 x, tac_vec3 y, tac_vec3 z)
{
    const tac_quat candidates[] = {
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
    };
    tac_quat best = candidates[0];
    for (int i = 1; i < 4; i++)
        best = quat_length(candidates[i]) > quat_length(best) ? candidates[i] : best;
    return quat_normalize(best);
}

tac_pose affine_pose(affine map)
{
    /* An axis that was scaled to nothing is found again from the other two. */
    tac_vec3 y = vec3_direction(map.y, vec3_direction(vec3_cross(map.z, map.x), VEC3_UP));
    tac_vec3 z = vec3_direction(vec3_reject(map.z, y), vec3_direction(vec3_cross(map.x, y), vec3(0, 0, 1)));
    return (tac_pose){map.origin, quat_from_axes(vec3_cross(y, z), y, z)};
}

tac_vec3 affine_scale(affine map)
{
    return vec3(vec3_length(map.x), vec3_length(map.y), vec3_length(map.z));
}

static bool is_slanted(tac_vec3 a, tac_vec3 b)
{
    return fabsf(vec3_dot(a, b)) > SQUARE_ENOUGH * vec3_length(a) * vec3_length(b);
}

bool affine_is_sheared(affine map)
{
    return is_slanted(map.x, map.y) || is_slanted(map.y, map.z) || is_slanted(map.z, map.x);
}
