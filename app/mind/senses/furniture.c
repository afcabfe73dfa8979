#include "mind/senses/furniture.h"

#include <string.h>

static const furniture_kind KINDS[] = {
    {"couch/sofa/settee/loveseat/couches/sofas", TAC_LABEL_COUCH, TAC_LABEL_OTHER, false},
    {"bed/mattress", TAC_LABEL_BED, TAC_LABEL_OTHER, false},
    /* A Quest calls anything to sit on a couch. */
    {"chair/armchair/stool/bench/seat/recliner/chairs", TAC_LABEL_OTHER, TAC_LABEL_COUCH, true},
    {"table/tables", TAC_LABEL_TABLE, TAC_LABEL_DESK, false},
    {"desk/desks", TAC_LABEL_DESK, TAC_LABEL_TABLE, false},
    {"door/doorway", TAC_LABEL_DOOR, TAC_LABEL_OTHER, false},
    {"window/windows/windowsill", TAC_LABEL_WINDOW, TAC_LABEL_OTHER, false},
    {"shelf/shelves/bookshelf/bookcase", TAC_LABEL_SHELF, TAC_LABEL_STORAGE, false},
    {"storage/cupboard/cabinet/wardrobe/dresser", TAC_LABEL_STORAGE, TAC_LABEL_SHELF, false},
    {"screen/television/tv", TAC_LABEL_SCREEN, TAC_LABEL_OTHER, false},
    {"lamp", TAC_LABEL_LAMP, TAC_LABEL_OTHER, false},
    {"plant", TAC_LABEL_PLANT, TAC_LABEL_OTHER, false},
    {"mirror", TAC_LABEL_OTHER, TAC_LABEL_OTHER, false},
    {"fireplace/hearth", TAC_LABEL_OTHER, TAC_LABEL_OTHER, false},
    {"hammock", TAC_LABEL_OTHER, TAC_LABEL_OTHER, false},
    {"piano", TAC_LABEL_OTHER, TAC_LABEL_OTHER, false},
};

const furniture_kind *furniture_named(const word_list *said, size_t at)
{
    for (size_t i = 0; i < COUNT(KINDS); i++)
        if (words_match(said, at, KINDS[i].words))
            return &KINDS[i];
    return NULL;
}

static bool is_called(const furniture_kind *kind, const char *noun)
{
    word_list parts;
    words_read(noun, &parts);
    return parts.count > 0 && words_match(&parts, parts.count - 1, kind->words);
}

bool furniture_may_be(const furniture_kind *kind, const char *noun)
{
    return is_called(kind, noun) || (kind->akin && strcmp(noun, tac_label_name(kind->akin)) == 0);
}

const seen_thing *furniture_find(const senses_snapshot *now, const furniture_kind *kind)
{
    const seen_thing *next_best = NULL;
    for (const seen_thing *each = now->surfaces; each < now->surfaces + now->surface_count; each++) {
        if (is_called(kind, each->name.noun))
            return each;
        bool may_be_seat = kind->is_seat && !each->label && (each->affords & TAC_AFFORDS_SIT);
        if (!next_best && (may_be_seat || furniture_may_be(kind, each->name.noun)))
            next_best = each;
    }
    return next_best;
}

bool furniture_is_here(const senses_snapshot *now, const furniture_kind *kind)
{
    if (furniture_find(now, kind) || (kind->label && now->label_counts[kind->label]))
        return true;
    for (size_t i = 0; i < now->prop_count; i++)
        if (is_called(kind, now->props[i].name.noun))
            return true;
    return (now->cut_doors && is_called(kind, "door")) || (now->cut_windows && is_called(kind, "window")) ||
           (now->lamps && is_called(kind, "lamp")) || (now->mirrors && is_called(kind, "mirror"));
}
