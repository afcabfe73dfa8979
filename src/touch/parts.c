#include "touch/parts.h"

bone_set body_part_bones(tac_body_part part)
{
    static const bone_set bones[BODY_PARTS] = {
        BONE_RUN(TAC_BONE_NECK, TAC_BONE_JAW),
        BONE_RUN(TAC_BONE_HIPS, TAC_BONE_UPPER_CHEST) | BONE_BIT(TAC_BONE_LEFT_SHOULDER) |
            BONE_BIT(TAC_BONE_RIGHT_SHOULDER),
        BONE_RUN(TAC_BONE_LEFT_UPPER_ARM, TAC_BONE_LEFT_LITTLE_DISTAL),
        BONE_RUN(TAC_BONE_RIGHT_UPPER_ARM, TAC_BONE_RIGHT_LITTLE_DISTAL),
        BONE_RUN(TAC_BONE_LEFT_UPPER_LEG, TAC_BONE_LEFT_TOES),
        BONE_RUN(TAC_BONE_RIGHT_UPPER_LEG, TAC_BONE_RIGHT_TOES),
    };
    return bones[part];
}

tac_body_part body_part_of(tac_bone bone)
{
    tac_body_part part = TAC_BODY_PART_HEAD;
    while (part < TAC_BODY_PART_RIGHT_LEG && !(body_part_bones(part) & BONE_BIT(bone)))
        part++;
    return part;
}

tac_region_set tac_default_declined_regions(void)
{
    static const tac_region midline[] = {TAC_REGION_THROAT, TAC_REGION_NAPE, TAC_REGION_CHEST, TAC_REGION_BELLY,
                                         TAC_REGION_HIPS};
    tac_region_set left = TAC_REGION_BIT(TAC_REGION_LEFT_COLLARBONE) | TAC_REGION_BIT(TAC_REGION_LEFT_RIBS) |
                          TAC_REGION_BIT(TAC_REGION_LEFT_WAIST) |
                          (2 * TAC_REGION_BIT(TAC_REGION_LEFT_SOLE) - TAC_REGION_BIT(TAC_REGION_LEFT_INNER_THIGH));
    tac_region_set declined = left | left << (TAC_REGION_RIGHT_EYE - TAC_REGION_LEFT_EYE);
    for (size_t i = 0; i < sizeof midline / sizeof *midline; i++)
        declined |= TAC_REGION_BIT(midline[i]);
    return declined;
}
