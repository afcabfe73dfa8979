#include "server/boards/ink_news.h"

static jtext *draft(onlookers *watching, uint64_t revision)
{
    jtext *text = onlookers_draft(watching, "ink");
    jtext_uint(jtext_key(text, "revision"), revision);
    return text;
}

void ink_send_news(ink *drawn, onlookers *watching, uint64_t revision)
{
    for (size_t i = 0; i < watching->count; i++) {
        if (watching->progress[i] == 0 || watching->progress[i] == EVERY_STROKE)
            continue;
        ink_write_news_of(drawn, watching->progress[i], jtext_key(draft(watching, revision), "boards"));
        onlookers_send(watching, watching->all[i]);
    }
    ink_write_news(drawn, jtext_key(draft(watching, revision), "boards"));
    onlookers_send_at(watching, EVERY_STROKE);
}

void ink_send_part(const ink *drawn, onlookers *watching, uint64_t revision)
{
    uint32_t had = EVERY_STROKE;
    for (size_t i = 0; i < watching->count; i++)
        had = watching->progress[i] < had ? watching->progress[i] : had;
    if (had == EVERY_STROKE || drawn->has_news)
        return;
    jtext *text = draft(watching, revision);
    if (had == 0)
        jtext_bool(jtext_key(text, "whole"), true);
    uint32_t has = ink_write_part(drawn, had, jtext_key(text, "boards"));
    if (has != EVERY_STROKE)
        jtext_bool(jtext_key(text, "more"), true);
    onlookers_send_at(watching, had);
    for (size_t i = 0; i < watching->count; i++)
        watching->progress[i] = watching->progress[i] == had ? has : watching->progress[i];
}
