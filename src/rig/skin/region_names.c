/* What each region is called, and how much it feels. */
#include "rig/skin/skin.h"

// clang-format off
#define MIDLINE(ROW) \
    ROW("crown", 1.2f) ROW("back_of_head", 1.0f) ROW("forehead", 1.8f) \
    ROW("nose", 2.0f) ROW("lips", 2.5f) ROW("chin", 1.8f) \
    ROW("throat", 1.7f) ROW("nape", 1.4f) ROW("chest", 1.0f) \
    ROW("belly", 1.1f) ROW("upper_back", 0.7f) ROW("lower_back", 0.7f) \
    ROW("hips", 0.9f)

#define PAIRED(ROW, side) \
    ROW(side "eye", 2.5f) ROW(side "cheek", 2.0f) ROW(side "ear", 1.9f) \
    ROW(side "collarbone", 1.1f) ROW(side "shoulder_top", 0.8f) ROW(side "shoulder_side", 0.8f) \
    ROW(side "ribs", 1.1f) ROW(side "waist", 1.1f) ROW(side "upper_arm", 0.9f) \
    ROW(side "elbow", 0.8f) ROW(side "forearm", 1.0f) ROW(side "palm", 1.7f) \
    ROW(side "back_of_hand", 1.3f) ROW(side "fingers", 2.0f) ROW(side "inner_thigh", 0.9f) \
    ROW(side "outer_thigh", 0.7f) ROW(side "knee", 0.8f) ROW(side "shin", 0.8f) \
    ROW(side "calf", 0.7f) ROW(side "foot", 1.1f) ROW(side "sole", 1.5f)
// clang-format on

#define EVERY_REGION(ROW) MIDLINE(ROW) PAIRED(ROW, "left_") PAIRED(ROW, "right_")
#define NAME(name, sensitivity) name,
#define SENSITIVITY(name, sensitivity) sensitivity,

/* NOLINTNEXTLINE(bugprone-suspicious-missing-comma): the macros join each name from pieces. */
const char *const REGION_NAMES[REGIONS + 1] = {EVERY_REGION(NAME)};
static const float SENSITIVITIES[] = {EVERY_REGION(SENSITIVITY)};

_Static_assert(COUNT_OF(SENSITIVITIES) == REGIONS, "a row for each region");

const char *tac_region_name(tac_region region)
{
    return (size_t)region < REGIONS ? REGION_NAMES[region] : NULL;
}

float tac_region_sensitivity(tac_region region)
{
    return (size_t)region < REGIONS ? SENSITIVITIES[region] : 0;
}
