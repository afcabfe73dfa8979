#include "voice/intending.h"

#include <string.h>

/* A command may have no verb, as in "walls blue"; but "nice skin", "the red door" and "off the wall" are talk. */
static bool is_remark(const clause *said)
{
    if (said->verbs) /* "leave the skin on" asks for no change */
        return clause_says(said, MARK_LEAVE) && clause_has(said, TERM_ON) && said->switches &&
               !clause_has(said, TERM_OFF) && !(said->verbs & ~BIT(VERB_STOP));
    const thing *first = &said->things[0];
    bool colored_first = clause_has(said, TERM_COLOR) && !said->color_after_thing && !clause_has(said, TERM_SOME);
    if (clause_says(said, MARK_REPEAT) ||
        (said->thing_count > 0 && first->definite && (first->after_off || colored_first)))
        return true;
    bool timed = clause_has(said, TERM_DAYTIME), weathered = clause_has(said, TERM_WEATHER);
    return clause_has(said, TERM_ORNAMENT) && !said->posture && !clause_has(said, TERM_SYSTEM) &&
           !clause_has(said, TERM_HERE) && !said->color_after_thing && !clause_has(said, TERM_VISIBLE) &&
           !(said->switches && (said->off || clause_has(said, TERM_ON))) && !(timed && weathered) &&
           !((timed || weathered) && clause_says(said, MARK_DEGREE));
}

static bool mean(const clause *said, intent_list *list)
{
    static bool (*const MEANINGS[])(const clause *, intent_list *) = {
        mean_system, mean_switches, mean_presence, mean_request, mean_outdoors, mean_edits,
    };
    size_t before = list->count;
    if (said->muddled || is_remark(said))
        return false;
    for (size_t i = 0; i < COUNT(MEANINGS); i++) {
        if (MEANINGS[i](said, list))
            return true;
        list->count = before;
    }
    return false;
}

#define STATES (BIT(TERM_ON) | BIT(TERM_OFF) | BIT(TERM_VISIBLE))
#define PAINTS (BIT(TERM_COLOR) | BIT(TERM_SHADE))

static void lend(const clause *from, clause *to, uint32_t kinds)
{
    for (term_kind kind = 0; kind <= TERM_POSTURE; kind++)
        if (from->kinds & kinds & BIT(kind))
            to->values[kind] = from->values[kind];
    to->kinds |= from->kinds & kinds;
    to->off |= from->off && (kinds & STATES);
    to->color_after_thing |= from->color_after_thing && (kinds & PAINTS);
}

/* "Paint the walls and the ceiling blue": the first clause has the verb for both, and the last the colour. */
static void share_endings(clause *clauses, size_t count)
{
    for (size_t i = count; i-- > 1;) {
        const clause *later = &clauses[i];
        clause *earlier = &clauses[i - 1];
        bool outdoors = (later->kinds | earlier->kinds) & (BIT(TERM_WEATHER) | BIT(TERM_DAYTIME));
        if (later->verbs || (earlier->kinds & (STATES | PAINTS | BIT(TERM_SOME))) || (earlier->verbs & BODY_VERBS))
            continue;
        if (!outdoors || (later->kinds & earlier->kinds & BIT(TERM_WEATHER)))
            lend(later, earlier, STATES | (later->color_after_thing ? PAINTS : 0));
    }
}

static bool mean_after(const clause *earlier, clause *said, intent_list *list)
{
    said->character = said->character ? said->character : earlier->character;
    clause completed = *said;
    bool has_own_verb = said->verbs || (said->posture && !earlier->posture); /* "hide the walls and kneel" */
    if (!has_own_verb && !(earlier->verbs & BODY_VERBS)) {
        completed.verbs = earlier->verbs;
        bool same_sort = (earlier->kinds & said->kinds & (BIT(TERM_THING) | BIT(TERM_SWITCH) | BIT(TERM_WEATHER))) ||
                         !(said->kinds & (BIT(TERM_WEATHER) | BIT(TERM_DAYTIME)));
        if (!(said->kinds & (STATES | PAINTS)) && same_sort)
            lend(earlier, &completed,
                 STATES | (earlier->color_after_thing || said->kinds & BIT(TERM_SOME) ? 0 : PAINTS));
        else
            completed.verbs &= ~OFF_VERBS;
    }
    if (!mean(&completed, list))
        return mean(said, list);
    *said = completed;
    return true;
}

/* The "come" of "come and sit down", or a name that is called before the rest. */
static bool only_leads_in(const clause *said, const clause *next)
{
    uint32_t kinds = BIT(TERM_VERB) | BIT(TERM_ORNAMENT) | BIT(TERM_CHARACTER) | BIT(TERM_LINK) | BIT(TERM_ON);
    uint32_t verbs = BIT(VERB_GO) | BIT(VERB_COME) | BIT(VERB_TELL) | BIT(VERB_MAKE);
    bool to_speaker = clause_has(next, TERM_SPEAKER) && (said->verbs & BIT(VERB_COME));
    return !(said->kinds & ~(kinds | (to_speaker ? BIT(TERM_HERE) : 0))) && !(said->verbs & ~verbs) &&
           !(said->links & BIT(LINK_IN)) && (next->posture || (next->verbs & BODY_VERBS));
}

/* All of them, or nothing. */
static bool mean_all(clause *clauses, size_t count, intent_list *list)
{
    share_endings(clauses, count);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && only_leads_in(&clauses[i], &clauses[i + 1])) {
            clauses[i + 1].marks |= clause_has(&clauses[i], TERM_CHARACTER) ? 0 : clauses[i].marks & MARK_WISH;
            clauses[i + 1].character = clauses[i + 1].character ? clauses[i + 1].character : clauses[i].character;
            continue;
        }
        bool only_state = i > 0 && !(clauses[i].kinds & ~STATES);
        if (!only_state && !(i > 0 ? mean_after(&clauses[i - 1], &clauses[i], list) : mean(&clauses[i], list)))
            return false;
    }
    return list->count > 0;
}

static bool is_in_group(const intent *wanted, uint64_t group, cast_names names, size_t who)
{
    return group ? (group >> who) & 1 : (who >= names.count - names.absent) == (wanted->kind == INTENT_RETURN);
}

static bool add_for(intent_list *list, const intent *run, size_t count, const char *character)
{
    for (size_t i = 0; i < count; i++) {
        intent each = run[i];
        each.character = character;
        if (!intents_add(list, each))
            return false;
    }
    return true;
}

/* With nobody in the group, they are for no one in particular. */
static bool add_for_each(intent_list *list, const intent *run, size_t count, uint64_t group, cast_names names)
{
    size_t before = list->count;
    for (size_t who = 0; who < names.count; who++)
        if (is_in_group(run, group, names, who) && !add_for(list, run, count, names.items[who]))
            return false;
    return list->count > before || add_for(list, run, count, NULL);
}

/* A run of like intents for a group is repeated for each of them. */
static bool deal_out(intent_list *list, uint64_t group, cast_names names)
{
    intent_list asked = *list;
    list->count = 0;
    for (size_t i = 0, count; i < asked.count; i += count) {
        const intent *run = &asked.items[i];
        count = 1;
        while (i + count < asked.count && run[count].character == run->character && run[count].kind == run->kind)
            count++;
        if (run->character == EACH_OF_GROUP ? !add_for_each(list, run, count, group, names)
                                            : !add_for(list, run, count, run->character))
            return false;
    }
    return true;
}

bool intending_read(const word_list *said, size_t at, cast_names names, utterance *heard)
{
    for (int names_first = 0; names_first <= (names.count > 0); names_first++) {
        term_list terms;
        clause clauses[MAX_CLAUSES];
        bool known = terms_read(said, at, names, names_first, &terms) && !said->cut_short;
        size_t count = clauses_read(&terms, names, clauses);
        for (size_t i = 0; i < count && heard->about == TOPIC_ALL; i++)
            heard->about = clause_topic(&clauses[i]);
        if (known && mean_all(clauses, count, &heard->intents) && deal_out(&heard->intents, terms.group, names))
            return true;
        heard->intents.count = 0;
    }
    return false;
}
