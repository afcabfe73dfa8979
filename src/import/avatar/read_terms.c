/* An avatar's name, its authors, and its licence in plain words. */
#include "base/text.h"
#include "import/avatar/reading.h"

#include <string.h>

/* Pairs of a value and what it means. The first is what the standard assumes where the file is silent. */
#define MEANINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OLD_PERMISSION MEANINGS("Disallow", "not allowed", "Allow", "allowed")
#define PERMISSION MEANINGS("false", "not allowed", "true", "allowed")

typedef struct term {
    const char *key, *label;
    const char *const *meanings; /* NULL for free text */
} term;

/* The misspellings are the standard's. */
static const term OLD_TERMS[] = {
    {"allowedUserName", "May be worn by",
     MEANINGS("OnlyAuthor", "its author only", "ExplicitlyLicensedPerson", "those given permission", "Everyone",
              "everyone")},
    {"commercialUssageName", "Commercial use", OLD_PERMISSION},
    {"violentUssageName", "Violent use", OLD_PERMISSION},
    {"sexualUssageName", "Sexual use", OLD_PERMISSION},
    {"otherPermissionUrl", "Other permissions", NULL},
    {"otherLicenseUrl", "Other terms", NULL},
    {0},
};

static const term NEW_TERMS[] = {
    {"avatarPermission", "May be worn by",
     MEANINGS("onlyAuthor", "its author only", "onlySeparatelyLicensedPerson", "those given permission", "everyone",
              "everyone")},
    {"commercialUsage", "Commercial use",
     MEANINGS("personalNonProfit", "not allowed", "personalProfit", "allowed for individuals", "corporation",
              "allowed")},
    {"allowExcessivelyViolentUsage", "Excessively violent use", PERMISSION},
    {"allowExcessivelySexualUsage", "Excessively sexual use", PERMISSION},
    {"allowPoliticalOrReligiousUsage", "Political or religious use", PERMISSION},
    {"allowAntisocialOrHateUsage", "Antisocial or hateful use", PERMISSION},
    {"creditNotation", "Credit", MEANINGS("required", "required", "unnecessary", "not required")},
    {"allowRedistribution", "Redistribution", PERMISSION},
    {"modification", "Modification",
     MEANINGS("prohibited", "not allowed", "allowModification", "allowed, but not sharing the result",
              "allowModificationRedistribution", "allowed, and so is sharing the result")},
    {"copyrightInformation", "Copyright", NULL},
    {"thirdPartyLicenses", "Others' licences", NULL},
    {"otherLicenseUrl", "Other terms", NULL},
    {0},
};

static const term GLTF_TERMS[] = {{"copyright", "Copyright", NULL}, {0}};

static const char *const *const LICENCES =
    MEANINGS("Redistribution_Prohibited", "Redistribution prohibited", "CC_BY", "CC BY", "CC_BY_NC", "CC BY-NC",
             "CC_BY_SA", "CC BY-SA", "CC_BY_NC_SA", "CC BY-NC-SA", "CC_BY_ND", "CC BY-ND", "CC_BY_NC_ND", "CC BY-NC-ND",
             "https://vrm.dev/licenses/1.0/", "VRM Public License 1.0");

/* NULL if it is missing or empty. */
static const char *text_of(const json_t *object, const char *key)
{
    const json_t *json = json_object_get(object, key);
    if (json_is_boolean(json))
        return json_is_true(json) ? "true" : "false";
    return json_string_length(json) > 0 ? json_string_value(json) : NULL;
}

/* One that isn't known stands for itself. */
static const char *meaning_of(const char *const *meanings, const char *value)
{
    for (; value && *meanings; meanings += 2)
        if (strcmp(meanings[0], value) == 0)
            return meanings[1];
    return value;
}

static bool list_terms(avatar_reading *reading, const json_t *meta, const term *rules)
{
    tac_avatar_info *info = &reading->out->info;
    const char **terms = avatar_allocate(reading, COUNT_OF(NEW_TERMS), sizeof *terms);
    info->terms = terms;
    for (; terms && rules->key; rules++) {
        const char *value = text_of(meta, rules->key);
        if (rules->meanings)
            value = value ? meaning_of(rules->meanings, value) : rules->meanings[1];
        if (!value)
            continue;
        char line[AVATAR_TEXT_SIZE];
        text_format(line, sizeof line, "%s: %s", rules->label, value);
        terms[info->term_count] = avatar_keep_text(reading, line);
        if (!terms[info->term_count++])
            return false;
    }
    return terms;
}

static void join_authors(const json_t *list, char line[AVATAR_TEXT_SIZE])
{
    size_t used = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_string_length(json_array_get(list, i)) > 0)
            text_format(line + used, AVATAR_TEXT_SIZE - used, "%s%s", used > 0 ? ", " : "",
                        json_string_value(json_array_get(list, i)));
        used += strlen(line + used);
    }
}

bool avatar_read_terms(avatar_reading *reading)
{
    const json_t *asset = json_object_get(reading->file.json, "asset");

    /* Sketchfab, where many plain glTF files come from, puts these three among the asset's extras. */
    const json_t *meta = reading->vrm ? json_object_get(reading->vrm, "meta") : json_object_get(asset, "extras");
    const char *name = text_of(meta, "title"), *authors = text_of(meta, "author"), *licence = text_of(meta, "license");
    char joined[AVATAR_TEXT_SIZE] = "";
    if (reading->is_old) {
        licence = text_of(meta, "licenseName");
        if ((!licence || strcmp(licence, "Other") == 0) && text_of(meta, "otherLicenseUrl"))
            licence = text_of(meta, "otherLicenseUrl");
    } else if (reading->vrm) {
        join_authors(json_object_get(meta, "authors"), joined);
        name = text_of(meta, "name");
        authors = joined;
        licence = text_of(meta, "licenseUrl");
    }
    tac_avatar_info *info = &reading->out->info;
    info->name = avatar_keep_text(reading, name);
    info->authors = avatar_keep_text(reading, authors);
    info->licence = avatar_keep_text(reading, meaning_of(LICENCES, licence));
    return info->name && info->authors && info->licence &&
           (reading->vrm ? list_terms(reading, meta, reading->is_old ? OLD_TERMS : NEW_TERMS)
                         : list_terms(reading, asset, GLTF_TERMS));
}
