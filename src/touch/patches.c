#include "touch/patches.h"

#include "base/vecmath.h"
#include "rig/skin/skin.h"
#include "touch/flesh.h"
#include "touch/parts.h"

#define LINK 0.03f

/* The skin that one contact stands for. */
#define FINGERTIP_RADIUS 0.008f
#define PAD_RADIUS 0.02f

#define HAND_SPAN 0.2f

/* The cosine between the normals of opposed patches, at most. */
#define OPPOSED (-0.5f)

/* In N/m² of a grip's area. */
#define GRIP_SHEAR 20000.0f

float contact_force(const contact *point)
{
    float force = vec3_length(point->force);
    return force == 0 && point->finger >= 0 && point->depth > 0 ? flesh_force(point->depth, true) : force;
}

float contact_firmness(const contact *point)
{
    return contact_force(point) + 0.25f * LIGHT_FORCE * clamp(1 - point->gap / CONTACT_RANGE, 0.01f, 1);
}

/* The two sides of a thin wrist are near each other, but aren't one patch. */
static bool linked(const contact *a, const contact *b)
{
    return a->bone == b->bone && vec3_distance(a->point, b->point) <= LINK && vec3_dot(a->normal, b->normal) > OPPOSED;
}

static skin_patch merge(const contact *const *points, size_t count)
{
    skin_patch made = {
        .bone = points[0]->bone, .region = points[0]->region, .centre = points[0]->point, .gap = INFINITY};
    float borne[REGIONS] = {0};
    for (size_t i = 0; i < count; i++) {
        const contact *point = points[i];
        float firmness = contact_firmness(point);
        made.firmness += firmness;
        made.centre = vec3_lerp(made.centre, point->point, firmness / made.firmness);
        made.normal = vec3_mad(made.normal, point->normal, firmness);
        made.force += contact_force(point);
        made.depth = greater(made.depth, point->depth);
        made.gap = lesser(made.gap, point->gap);
        borne[point->region] += firmness;
        if (borne[point->region] > borne[made.region])
            made.region = point->region;
    }
    made.normal = vec3_direction(made.normal, points[0]->normal);
    for (size_t i = 0; i < count; i++) {
        float own = points[i]->finger >= 0 ? FINGERTIP_RADIUS : PAD_RADIUS;
        made.radius = greater(made.radius, vec3_distance(points[i]->point, made.centre) + own);
        made.area += PI * own * own;
    }
    made.area = lesser(made.area, PI * made.radius * made.radius);
    return made;
}

static void insert(patch_list *found, skin_patch next)
{
    size_t at = found->count++;
    for (; at > 0 && found->items[at - 1].firmness < next.firmness; at--)
        found->items[at] = found->items[at - 1];
    found->items[at] = next;
}

void patches_find(const contact_list *contacts, uint32_t source, patch_list *found)
{
    const contact *points[MAX_CONTACTS];
    size_t count = 0;
    for (size_t i = 0; i < contacts->count; i++)
        if (contacts->contacts[i].toucher == source)
            points[count++] = &contacts->contacts[i];

    /* Each patch grows as a run of the list, by swapping into it whatever is linked to one of its members. */
    found->count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = first + 1;
        for (size_t member = first; member < end; member++) {
            for (size_t other = end; other < count; other++) {
                const contact *next = points[other];
                if (!linked(points[member], next))
                    continue;
                points[other] = points[end];
                points[end++] = next;
            }
        }
        insert(found, merge(points + first, end - first));
    }
}

/* A grip that has closed lasts while both sides are on the skin, pressing or not. */
static bool holds_on(const skin_patch *side, bool closed)
{
    return side->force > 0 || (closed && side->gap < CONTACT_RANGE / 2);
}

static bool opposed(const skin_patch *a, const skin_patch *b, bool closed)
{
    tac_body_part part = body_part_of(a->bone);
    tac_vec3 across = vec3_sub(a->centre, b->centre);
    /* Patches that face each other, as in the crook of an elbow, hold the hand and not the limb. */
    return part >= TAC_BODY_PART_LEFT_ARM && part == body_part_of(b->bone) && holds_on(a, closed) &&
           holds_on(b, closed) && vec3_dot(a->normal, b->normal) <= OPPOSED && vec3_length(across) <= HAND_SPAN &&
           vec3_dot(across, a->normal) > 0;
}

skin_grip patches_grip(const patch_list *patches, bool closed)
{
    for (size_t i = 0; i < patches->count; i++) {
        for (size_t j = i + 1; j < patches->count; j++) {
            const skin_patch *a = &patches->items[i], *b = &patches->items[j];
            if (opposed(a, b, closed))
                return (skin_grip){true, vec3_lerp(a->centre, b->centre, 0.5f), GRIP_SHEAR * (a->area + b->area)};
        }
    }
    return (skin_grip){0};
}
