#include "server/card.h"

#include "wire/failure.h"

#include <stdio.h>

static void write_bones(jtext *text, const tac_avatar *avatar)
{
    jtext_open(text, '{');
    for (tac_bone bone = 0; tac_bone_name(bone); bone++) {
        tac_pose rest;
        if (!tac_avatar_get_rest(avatar, bone, &rest))
            continue;
        int32_t node = tac_avatar_get_node(avatar, bone);
        jtext_open(jtext_key(text, tac_bone_name(bone)), '{');
        if (node < 0)
            jtext_null(jtext_key(text, "node"));
        else
            jtext_uint(jtext_key(text, "node"), (uint64_t)node);
        jtext_pose(jtext_key(text, "pose"), rest);
        jtext_close(text, '}');
    }
    jtext_close(text, '}');
}

static void describe(avatar_card *card, const tac_avatar *avatar)
{
    const tac_avatar_info *info = tac_avatar_get_info(avatar);
    jtext *text = &card->description;
    jtext_open(text, '{');
    jtext_string(jtext_key(text, "asset"), info->asset);
    jtext_string(jtext_key(text, "format"), info->format);
    jtext_string(jtext_key(text, "name"), info->name[0] ? info->name : card->title);
    jtext_string(jtext_key(text, "authors"), info->authors);
    jtext_string(jtext_key(text, "licence"), info->licence);
    jtext_open(jtext_key(text, "terms"), '[');
    for (size_t i = 0; i < info->term_count; i++)
        jtext_string(text, info->terms[i]);
    jtext_close(text, ']');
    jtext_bool(jtext_key(text, "builtin"), info->is_builtin);
    jtext_bool(jtext_key(text, "capsules"), info->has_capsules);
    jtext_bool(jtext_key(text, "thumbnail"), card->picture.size > 0);
    jtext_float(jtext_key(text, "height"), info->height);
    jtext_float(jtext_key(text, "eye_height"), info->eye_height);
    jtext_open(jtext_key(text, "turn"), '[');
    jtext_float(text, info->turn.x);
    jtext_float(text, info->turn.y);
    jtext_float(text, info->turn.z);
    jtext_float(text, info->turn.w);
    jtext_close(text, ']');
    jtext_float(jtext_key(text, "scale"), info->scale);
    write_bones(jtext_key(text, "bones"), avatar);
    jtext_close(text, '}');
}

bool card_make(avatar_card *card, const tac_avatar *avatar, const char *title, tac_error *error)
{
    const tac_avatar_info *info = tac_avatar_get_info(avatar);
    *card = (avatar_card){.size = info->glb_size, .picture = thumbnail_find(info->glb, info->glb_size)};
    snprintf(card->asset, sizeof card->asset, "%s", info->asset);
    snprintf(card->title, sizeof card->title, "%s", title);
    describe(card, avatar);
    if (!card->description.failed)
        return true;
    jtext_free(&card->description);
    return failure(error, TAC_ERROR_MEMORY, "out of memory");
}

void card_write(const avatar_card *card, bool removable, jtext *text)
{
    jtext_raw(text, card->description.data + 1, card->description.size - 2);
    jtext_bool(jtext_key(text, "removable"), removable);
}
