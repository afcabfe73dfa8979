#include "import/avatar/bone_names.h"

#include "import/document.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    LONGEST_NAME = 128,
};

static const char *const *const SPELLINGS[ROLES] = {
    [ROLE_ROOT] = WORDS("root", "body", "cog"),
    [ROLE_HIPS] = WORDS("hips", "hip", "pelvis", "hipcenter"),
    [ROLE_SPINE] = WORDS("spine", "chest", "torso", "abdomen", "waist", "thorax", "back", "lowerback", "upperback",
                         "upperchest", "lowerchest", "chestupper", "chestlower", "abdomenlower", "abdomenupper",
                         "spinelower", "spinemiddle", "spinemid", "spineupper", "upperbody", "ribcage", "ribs", "ab",
                         "spineshoulder", "shouldercenter", "spinenavel"),
    [ROLE_NECK] = WORDS("neck", "lowerneck", "upperneck", "necklower", "neckupper"),
    [ROLE_HEAD] = WORDS("head"),
    [ROLE_JAW] = WORDS("jaw", "lowerjaw", "jawroot"),
    [ROLE_EYE] = WORDS("eye", "faceeye", "eyeball"),
    [ROLE_THIGH] = WORDS("thigh", "upleg", "upperleg", "legupper", "femur"),
    [ROLE_LEG] = WORDS("leg"),
    [ROLE_SHIN] = WORDS("shin", "calf", "lowerleg", "lowleg", "loleg", "leglower", "foreleg", "tibia"),
    [ROLE_KNEE] = WORDS("knee"),
    [ROLE_ANKLE] = WORDS("ankle", "footankle"),
    [ROLE_FOOT] = WORDS("foot"),
    [ROLE_TOES] = WORDS("toe", "toes", "toebase", "ball", "football"),
    [ROLE_CLAVICLE] = WORDS("clavicle", "collar", "collarbone", "clav", "scapula"),
    [ROLE_SHOULDER] = WORDS("shoulder", "shldr"),
    [ROLE_UPPER_ARM] = WORDS("arm", "upperarm", "uparm", "armupper", "humerus", "bicep", "uarm"),
    [ROLE_FOREARM] = WORDS("forearm", "lowerarm", "lowarm", "loarm", "armlower", "radius", "farm"),
    [ROLE_ELBOW] = WORDS("elbow"),
    [ROLE_WRIST] = WORDS("wrist", "handwrist"),
    [ROLE_HAND] = WORDS("hand", "palm"),
    [ROLE_THUMB] = WORDS("thumb", "thumbmetacarpal", "thumbmeta"),
    [ROLE_INDEX] = WORDS("index"),
    [ROLE_MIDDLE] = WORDS("middle", "mid"),
    [ROLE_RING] = WORDS("ring"),
    [ROLE_LITTLE] = WORDS("little", "pinky", "pinkie"),
};

static const char *const FILLERS[] = {"bone", "joint", "jnt",      "bind",         "bend",   "stretch", "base", "x",
                                      "c",    "def",   "proximal", "intermediate", "distal", "finger",  "fk",   NULL};

/* Controls, and bones that only help another to deform. */
static const char *const HELPERS[] = {"ik",  "mch", "ctrl", "pole", "target", "twist",  "roll", "tweak",
                                      "vis", "sec", "in",   "hair", "skirt",  "sleeve", NULL};

/* The C library's tests depend on the locale. */
static bool is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static char lowered(char c)
{
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

/* "LHipJoint" is three words, and "HIPS" one. */
static bool starts_word(const char *name, size_t at)
{
    if (at == 0)
        return true;
    char before = name[at - 1], here = name[at];
    if (is_digit(here))
        return !is_digit(before);
    if (!is_lower(before) && !is_upper(before))
        return true;
    return is_upper(here) && (is_lower(before) || is_lower(name[at + 1]));
}

/* Steps over a word or a number. False at the end. */
static bool next_word(const char *name, size_t *at, char word[LONGEST_NAME])
{
    size_t length = 0;
    for (; name[*at]; ++*at) {
        char c = lowered(name[*at]);
        bool inside = is_lower(c) || is_digit(c);
        if (length > 0 && (!inside || starts_word(name, *at)))
            break;
        if (inside)
            word[length++] = c;
    }
    word[length] = '\0';
    return length > 0;
}

static bone_role role_spelled(const char *word)
{
    for (bone_role role = ROLE_ROOT; role <= ROLE_LITTLE; role++)
        if (names_find(SPELLINGS[role], word) >= 0)
            return role;
    return ROLE_NONE;
}

/* In the order of their sides, and the longer first. */
static const char *const SIDES[] = {"left", "right", "lf", "rt", "l", "r", NULL};

/* A side may be run into the word, as in "lfemur". */
static bone_role role_of(const char *word, tac_side *side)
{
    bone_role role = role_spelled(word);
    for (int i = 0; role == ROLE_NONE && *side == TAC_NO_SIDE && SIDES[i]; i++) {
        size_t length = strlen(SIDES[i]);
        role = strncmp(word, SIDES[i], length) == 0 ? role_spelled(word + length) : ROLE_NONE;
        if (role != ROLE_NONE)
            *side = i % 2 == 0 ? TAC_LEFT : TAC_RIGHT;
    }
    return role;
}

bone_name bone_name_read(const char *name)
{
    const bone_name nothing = {.side = TAC_NO_SIDE};
    for (const char *c = name; c && *c; c++)
        name = *c == ':' || *c == '|' ? c + 1 : name;
    if (!name || strlen(name) >= LONGEST_NAME)
        return nothing;

    bone_name read = nothing;
    char word[LONGEST_NAME], joined[LONGEST_NAME] = "";
    size_t starts[LONGEST_NAME], count = 0, length = 0;
    int digit = -1; /* the first after the last word */
    bool is_finger = false;
    for (size_t at = 0; next_word(name, &at, word);) {
        int side = names_find(SIDES, word);
        read.is_rigify |= strcmp(word, "def") == 0;
        if (strcmp(word, "finger") == 0) {
            is_finger = true;
            digit = -1;
        }
        /* Character Creator's only neck bones are called twists. */
        if (strcmp(word, "twist") == 0 && strstr(joined, "neck"))
            continue;
        if (names_find(HELPERS, word) >= 0)
            return nothing;
        if (side >= 0) {
            read.side = side % 2 == 0 ? TAC_LEFT : TAC_RIGHT;
        } else if (is_digit(word[0]) && digit < 0) {
            digit = word[0] - '0';
            read.is_zero = word[strspn(word, "0")] == '\0';
        } else if (!is_digit(word[0]) && names_find(FILLERS, word) < 0) {
            starts[count++] = length;
            memcpy(joined + length, word, strlen(word) + 1);
            length += strlen(word);
            digit = -1;
        }
    }
    for (size_t i = 0; i < count && read.role == ROLE_NONE; i++) {
        read.role = role_of(joined + starts[i], &read.side);
        read.prefixes = (int)i;
    }

    /* A Biped's fingers are numbered from the thumb, as in "Finger0" and "Finger01". */
    if (is_finger && read.role < ROLE_THUMB) {
        read.role = digit >= 0 && digit <= ROLE_FINGER_5 - ROLE_THUMB ? ROLE_THUMB + digit : ROLE_NONE;
        read.is_zero = false;
    }
    bool is_toe = read.role >= ROLE_THUMB && (strstr(joined, "foot") || strstr(joined, "toe"));
    return is_toe ? nothing : read;
}

bool name_mentions(const char *name, const char *const *words)
{
    for (size_t at = 0; name && at < LONGEST_NAME && name[at]; at++) {
        for (const char *const *word = words; *word; word++) {
            size_t same = 0;
            while ((*word)[same] && lowered(name[at + same]) == (*word)[same])
                same++;
            if (!(*word)[same] && (!is_lower(**word) || starts_word(name, at)))
                return true;
        }
    }
    return false;
}
