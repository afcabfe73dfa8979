/* Rigs are written as chains of "name=bone", where each joint hangs from the one before. Round brackets hold a branch.
 * Square ones hold a branch for each side, in which # is Left or Right, % is L or R, and $ is l or r. */
#include "import/avatar/humanoid.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

typedef struct sketch {
    named_joint joints[256];
    char names[256][64];
    int32_t count, expected[BONES];
} sketch;

static const char *read_joint(sketch *rig, const char *at, int32_t parent, tac_side side)
{
    char *name = rig->names[rig->count], bone[64];
    for (size_t length = 0; *at && !strchr("=,()[]", *at); at++) {
        const char *word = *at == '#' ? side ? "Right" : "Left" : *at == '%' ? side ? "R" : "L" : side ? "r" : "l";
        length += strchr("#%$", *at) ? sprintf(name + length, "%s", word) : sprintf(name + length, "%c", *at);
    }
    if (*at == '=') {
        int length = (int)strcspn(++at, ",()[]");
        snprintf(bone, sizeof bone, "%s%.*s", side == TAC_NO_SIDE ? "" : side ? "right" : "left", length, at);
        assert_in_range(names_find(BONE_NAMES, bone), 0, BONES);
        rig->expected[names_find(BONE_NAMES, bone)] = rig->count;
        at += length;
    }
    rig->joints[rig->count++] = (named_joint){bone_name_read(name), parent, true};
    return at;
}

static const char *read_chain(sketch *rig, const char *at, int32_t parent, tac_side side)
{
    while (*at && *at != ')' && *at != ']') {
        if (*at == '[')
            read_chain(rig, at + 1, parent, TAC_LEFT);
        if (*at == '(' || *at == '[') {
            at = read_chain(rig, at + 1, parent, *at == '[' ? TAC_RIGHT : side) + 1;
        } else if (*at == ',') {
            at++;
        } else {
            at = read_joint(rig, at, parent, side);
            parent = rig->count - 1;
        }
    }
    return at;
}

static void assert_rig(const char *text)
{
    static sketch rig;
    int32_t found[BONES];
    rig.count = 0;
    memset(rig.expected, -1, sizeof rig.expected);
    read_chain(&rig, text, -1, TAC_NO_SIDE);
    humanoid_match(rig.joints, rig.count, found);
    for (int bone = 0; bone < BONES; bone++)
        if (found[bone] != rig.expected[bone])
            fail_msg("%s is \"%s\" in %s", BONE_NAMES[bone], found[bone] < 0 ? "" : rig.names[found[bone]], text);
}

TEST(game_engines_rigs_are_recognised)
{
    assert_rig(
        "Armature,mixamorig:Hips=hips[mixamorig:#UpLeg=UpperLeg,mixamorig:#Leg=LowerLeg,mixamorig:#Foot=Foot,"
        "mixamorig:#ToeBase=Toes,mixamorig:#Toe_End]mixamorigSpine=spine,mixamorig_Spine1=chest,Spine2_04=upperChest"
        "[#Shoulder=Shoulder,#Arm=UpperArm,#ForeArm=LowerArm,#Hand=Hand(#HandThumb1=ThumbMetacarpal,"
        "#HandThumb2=ThumbProximal,#HandThumb3=ThumbDistal,#HandThumb4)(#InHandPinky,#HandPinky1=LittleProximal)]"
        "Neck=neck,Head=head[#Eye=Eye]HeadTop_End");
    assert_rig(
        "root(ik_foot_root[ik_foot_$])(ik_hand_gun[ik_hand_$])pelvis=hips[thigh_$=UpperLeg(thigh_twist_01_$)"
        "calf_$=LowerLeg(calf_knee_$)foot_$=Foot(ankle_fwd_$)ball_$=Toes]spine_01=spine,spine_02,spine_03=chest,"
        "spine_04,spine_05=upperChest[clavicle_$=Shoulder,upperarm_$=UpperArm(upperarm_bicep_$)lowerarm_$=LowerArm,"
        "hand_$=Hand(wrist_inner_$)index_metacarpal_$,index_01_$=IndexProximal,index_02_$=IndexIntermediate]"
        "neck_01=neck,neck_02,head=head");
    assert_rig("Hips=hips[# leg=UpperLeg,# knee=LowerLeg,# ankle=Foot,# toe=Toes]Spine=spine,Chest=chest"
               "[# shoulder=Shoulder,# arm=UpperArm,# elbow=LowerArm,# wrist=Hand,IndexFinger1_%=IndexProximal]"
               "Neck=neck,Head=head[Eye_%=Eye]");
    assert_rig("Root,J_Bip_C_Hips=hips[J_Bip_%_UpperLeg=UpperLeg(J_Sec_%_SkirtSide)J_Bip_%_LowerLeg=LowerLeg,"
               "J_Bip_%_Foot=Foot]J_Bip_C_Spine=spine,J_Bip_C_Chest=chest,J_Bip_C_UpperChest=upperChest"
               "[J_Bip_%_Shoulder=Shoulder,J_Bip_%_UpperArm=UpperArm,J_Bip_%_LowerArm=LowerArm,J_Bip_%_Hand=Hand]"
               "J_Bip_C_Neck=neck,J_Bip_C_Head=head[J_Adj_%_FaceEye=Eye]");
    assert_rig("mPelvis=hips[mHip#=UpperLeg,mKnee#=LowerLeg,mAnkle#=Foot,mFoot#,mToe#=Toes]mTorso=spine,mChest=chest"
               "[mCollar#=Shoulder,mShoulder#=UpperArm,mElbow#=LowerArm,mWrist#=Hand]mNeck=neck,mHead=head,mSkull");
}

TEST(modelling_programs_rigs_are_recognised)
{
    assert_rig(
        "rig,root[hand_ik.%](head)(hips)(ORG-spine[ORG-thigh.%])[DEF-shoulder.%=Shoulder]"
        "[DEF-thigh.%=UpperLeg,DEF-thigh.%.001,DEF-shin.%=LowerLeg,DEF-shin.%.001,DEF-foot.%=Foot,DEF-toe.%=Toes]"
        "[DEF-upper_arm.%=UpperArm,DEF-upper_arm.%.001,DEF-forearm.%=LowerArm,DEF-forearm.%.001,DEF-hand.%=Hand,"
        "DEF-palm.01.%,DEF-f_index.01.%=IndexProximal]DEF-spine=hips[DEF-pelvis.%]DEF-spine.001=spine,"
        "DEF-spine.002=chest,DEF-spine.003=upperChest,DEF-spine.004=neck,DEF-spine.005,DEF-spine.006=head");
    assert_rig("spine=hips[pelvis.%][thigh.%=UpperLeg,shin.%=LowerLeg,foot.%=Foot]spine.001=spine,spine.002=chest,"
               "spine.003=upperChest[upper_arm.%=UpperArm,forearm.%=LowerArm,hand.%=Hand]spine.004=neck,spine.005,"
               "spine.006=head");
    assert_rig(
        "Bip01,Bip01 Pelvis=hips,Bip01 Spine=spine[Bip01 % Thigh=UpperLeg,Bip01 % Calf=LowerLeg,Bip01 % Foot=Foot,"
        "Bip01 % Toe0=Toes]Bip01 Spine1=chest,Bip01 Neck=neck[Bip01 % Clavicle=Shoulder,Bip01 % UpperArm=UpperArm,"
        "Bip01 % Forearm=LowerArm(Bip01 % ForeTwist)Bip01 % Hand=Hand(Bip01 % Finger0=ThumbMetacarpal,"
        "Bip01 % Finger01=ThumbProximal)(Bip01 % Finger2=MiddleProximal,Bip01 % Finger21=MiddleIntermediate)]"
        "Bip01 Head=head,Bip01 HeadNub");
    assert_rig("hip=hips(pelvis[$ThighBend=UpperLeg,$ThighTwist,$Shin=LowerLeg,$Foot=Foot,$Toe=Toes,$BigToe])"
               "abdomenLower=spine,abdomenUpper,chestLower=chest,chestUpper=upperChest[$Collar=Shoulder,"
               "$ShldrBend=UpperArm,$ShldrTwist,$ForearmBend=LowerArm,$ForearmTwist,$Hand=Hand,$Carpal2,"
               "$Mid1=MiddleProximal]neckLower=neck,neckUpper,head=head[$Eye=Eye]lowerJaw=jaw");
    assert_rig(
        "CC_Base_BoneRoot,CC_Base_Hip=hips(CC_Base_Pelvis[CC_Base_%_Thigh=UpperLeg,CC_Base_%_Calf=LowerLeg,"
        "CC_Base_%_Foot=Foot,CC_Base_%_ToeBase=Toes,CC_Base_%_IndexToe1])CC_Base_Waist=spine,CC_Base_Spine01=chest"
        "[CC_Base_%_Clavicle=Shoulder,CC_Base_%_Upperarm=UpperArm,CC_Base_%_Forearm=LowerArm,CC_Base_%_Hand=Hand]"
        "CC_Base_NeckTwist01=neck,CC_Base_NeckTwist02,CC_Base_Head=head");
    assert_rig(
        "Root[Foot.%=Foot][PoleTarget.%]Body[UpperLeg.%=UpperLeg,LowerLeg.%=LowerLeg]Hips=hips,Abdomen=spine,"
        "Torso=chest[Shoulder.%=Shoulder,UpperArm.%=UpperArm,LowerArm.%=LowerArm,Palm.%=Hand]Neck=neck,Head=head");
    assert_rig("root.x=hips[thigh_stretch.$=UpperLeg,leg_stretch.$=LowerLeg,foot.$=Foot]spine_01.x=spine"
               "[shoulder.$=Shoulder,arm_stretch.$=UpperArm,forearm_stretch.$=LowerArm,hand.$=Hand]head.x=head");
    assert_rig(
        "torso_joint_1=hips[leg_joint_%_1=UpperLeg,leg_joint_%_2=LowerLeg,leg_joint_%_3=Foot,leg_joint_%_5=Toes]"
        "torso_joint_2=spine,torso_joint_3=chest[arm_joint_%_1=UpperArm,arm_joint_%_2=LowerArm,arm_joint_%_3=Hand]"
        "neck_joint_1=neck,neck_joint_2=head");
    assert_rig("root=hips[pelvis.%,upperleg01.%=UpperLeg,upperleg02.%,lowerleg01.%=LowerLeg,lowerleg02.%,foot.%=Foot,"
               "toe1-1.%=Toes]spine05=spine,spine04,spine03=chest,spine02,spine01=upperChest[clavicle.%=Shoulder,"
               "shoulder01.%,upperarm01.%=UpperArm,upperarm02.%,lowerarm01.%=LowerArm,lowerarm02.%,wrist.%=Hand"
               "(finger1-1.%=ThumbMetacarpal,finger1-2.%=ThumbProximal)(metacarpal1.%,finger2-1.%=IndexProximal)"
               "(finger3-1.%=MiddleProximal)(finger4-1.%=RingProximal)(finger5-1.%=LittleProximal)]"
               "neck01=neck,neck02,neck03,head=head");
    assert_rig("hip=hips[$Buttock,$Thigh=UpperLeg,$Shin=LowerLeg,$Foot=Foot]abdomen=spine,chest=chest"
               "[$Collar=Shoulder,$Shldr=UpperArm,$ForeArm=LowerArm,$Hand=Hand]neck=neck,head=head");
    assert_rig("Hip=hips[%Thigh=UpperLeg,%Shin=LowerLeg,%Foot=Foot,%Toe=Toes]Ab=spine,Chest=chest"
               "[%Shoulder=Shoulder,%UArm=UpperArm,%FArm=LowerArm,%Hand=Hand]Neck=neck,Head=head");
    assert_rig("root=hips[$_up_leg=UpperLeg,$_low_leg=LowerLeg,$_foot=Foot,$_toes=Toes]torso_1=spine,torso_2,torso_3,"
               "torso_4=chest,torso_5,torso_6,torso_7=upperChest[$_shoulder=Shoulder,$_up_arm=UpperArm,"
               "$_low_arm=LowerArm,$_hand=Hand]neck_1=neck,neck_2,head=head");
    assert_rig("SpineBase=hips[Hip#=UpperLeg,Knee#=LowerLeg,Ankle#=Foot,Foot#=Toes]SpineMid=spine,SpineShoulder=chest"
               "[Shoulder#=UpperArm,Elbow#=LowerArm,Wrist#=Hand,Hand#,HandTip#]Neck=neck,Head=head");
    assert_rig("PELVIS=hips[HIP_#=UpperLeg,KNEE_#=LowerLeg,ANKLE_#=Foot,FOOT_#=Toes]SPINE_NAVEL=spine,SPINE_CHEST=chest"
               "[CLAVICLE_#=Shoulder,SHOULDER_#=UpperArm,ELBOW_#=LowerArm,WRIST_#=Hand,HAND_#]NECK=neck,HEAD=head");
    assert_rig("HipCenter=hips[Hip#=UpperLeg,Knee#=LowerLeg,Ankle#=Foot,Foot#=Toes]Spine=spine,ShoulderCenter=chest"
               "[Shoulder#=UpperArm,Elbow#=LowerArm,Wrist#=Hand,Hand#]Head=head");
}

TEST(capture_systems_rigs_are_recognised)
{
    assert_rig("Hips=hips[#Hip=UpperLeg,#Knee=LowerLeg,#Ankle=Foot,#Toe=Toes]Chest=spine,Chest2=chest"
               "[#Collar=Shoulder,#Shoulder=UpperArm,#Elbow=LowerArm,#Wrist=Hand]Neck=neck,Head=head");
    assert_rig(
        "m_avg_Pelvis=hips[m_avg_%_Hip=UpperLeg,m_avg_%_Knee=LowerLeg,m_avg_%_Ankle=Foot,m_avg_%_Foot=Toes]"
        "m_avg_Spine1=spine[%_Collar=Shoulder,%_Shoulder=UpperArm,%_Elbow=LowerArm,%_Wrist=Hand,%_Hand]Head=head");
    assert_rig(
        "root=hips[$hipjoint,$femur=UpperLeg,$tibia=LowerLeg,$foot=Foot,$toes=Toes]lowerback=spine,"
        "upperback=chest,thorax=upperChest[$clavicle=Shoulder,$humerus=UpperArm,$radius=LowerArm,$wrist=Hand,$hand]"
        "lowerneck=neck,upperneck,head=head");
    assert_rig("Take1_Hips=hips[Take1_#Leg=UpperLeg,Take1_#Shin=LowerLeg,Take1_#Foot=Foot]TORSO_1=spine"
               "[$_shoulder=Shoulder,$_up_arm=UpperArm,$_low_arm=LowerArm,$_hand=Hand]HEAD=head");
}

TEST(a_helper_never_stands_in_for_a_missing_bone)
{
    assert_rig("root[ik_hand_$]pelvis=hips[thigh_$=UpperLeg(thigh_twist_01_$)odd_$,foot_$=Foot]spine_01=spine"
               "[upperarm_$=UpperArm,lowerarm_$=LowerArm,lowerarm_twist_01_$]hair_head,forehead");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(game_engines_rigs_are_recognised),
        cmocka_unit_test(modelling_programs_rigs_are_recognised),
        cmocka_unit_test(capture_systems_rigs_are_recognised),
        cmocka_unit_test(a_helper_never_stands_in_for_a_missing_bone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
