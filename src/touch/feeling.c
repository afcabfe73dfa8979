#include "touch/feeling.h"

#include <math.h>
#include <string.h>

/* A toucher's part gets a sentence a second, and may run this far ahead: enough for its first change. */
#define MOST_CHATTER 1.0f

#define SETTLING_SECONDS 1.5f

const field feeling_fields[] = {
    FIELD_OF(feeling, touches, skin_touch, touch_fields),        FIELD(feeling, forces, FIELD_FLOATS),
    FIELD_OF(feeling, ahead, anticipation, anticipation_fields), FIELD_OF(feeling, taken, response, response_fields),
    FIELD_OF(feeling, felt, felt_queue, felt_queue_fields),      {0},
};

void feeling_tell(feeling *self, feeler whose, deed what, const char *name, tac_region region)
{
    char text[TAC_FELT_SIZE];
    felt_weight weight = words_for_deed(what, name, region, text);
    felt_add(&self->felt, whose, weight, text);
}

static void tell_of_hold(feeling *self, const touch_scene *scene, skin_touch *about, bool held)
{
    if (held != about->told_held)
        feeling_tell(self, scene->self, held ? DEED_HELD : DEED_LET_GO, about->name, about->now.region);
    about->told_held = held;
}

/* `record` is NULL for a toucher that has gone. */
static void tell_of(feeling *self, const touch_scene *scene, skin_touch *about, near_toucher *record)
{
    tell_of_hold(self, scene, about, about->grabbed);
    if (about->grabbed || (!about->untold && summary_equal(about->now, about->told)))
        return;
    if (record && record->chatter > MOST_CHATTER && about->now.strength <= about->told.strength)
        return;
    char text[TAC_FELT_SIZE];
    words_for_touch(about, text);
    bool notable = about->declined || about->now.strength == TAC_STRENGTH_VIOLENT;
    felt_add(&self->felt, scene->self, notable ? FELT_NOTABLE : FELT_SLIGHT, text);
    about->told = about->now;
    about->untold = false;
    if (record && record->chatter <= MOST_CHATTER)
        record->chatter += 1;
}

static void end(skin_touch *over, const touch_scene *scene)
{
    touch_add_event(over, scene, TAC_EVENT_TOUCH_ENDED);
    *over = (skin_touch){0};
}

static skin_touch *find(feeling *self, identity who)
{
    for (int i = 0; i < TAC_MAX_TOUCHES; i++)
        if (touch_is_live(&self->touches[i]) && identity_equal(self->touches[i].who, who))
            return &self->touches[i];
    return NULL;
}

/* A heap of props doesn't numb them to a person. NULL if there is no room. */
static skin_touch *make_room(feeling *self, const touch_scene *scene, identity who)
{
    skin_touch *prop = NULL;
    for (skin_touch *slot = self->touches; slot < self->touches + TAC_MAX_TOUCHES; slot++) {
        if (!touch_is_live(slot))
            return slot;
        if (slot->who.kind == TAC_TOUCHER_PROP && who.kind != TAC_TOUCHER_PROP)
            prop = slot;
    }
    if (prop)
        end(prop, scene);
    return prop;
}

static void begin(feeling *self, const touch_scene *scene, skin_touch *slot, uint32_t source, const patch_list *patches,
                  near_toucher *record)
{
    float arrival = anticipation_arrival(record, scene, &patches->items[0]);
    touch_begin(slot, scene, source, patches, arrival);
    touch_add_event(slot, scene, TAC_EVENT_TOUCH_BEGAN);
    tell_of(self, scene, slot, record);

    float startle = anticipation_startle(&self->ahead, record, slot->bone, arrival);
    response_notice(&self->taken, slot, scene, startle);
    if (startle == 0)
        return;
    tac_event *event = identity_add_event(slot->who, slot->name, scene->self, TAC_EVENT_STARTLED);
    event->strength = startle;
    event->region = slot->now.region;
    feeling_tell(self, scene->self, DEED_STARTLED, slot->who.kind == TAC_TOUCHER_PROP ? NULL : slot->name,
                 slot->now.region);
}

/* A chest that brushes past them isn't stroking them, nor is a prop that lies still, nor hands that close in a hug. */
static bool is_meant(const skin_touch *about, const near_toucher *record)
{
    if (about->who.kind == TAC_TOUCHER_PROP)
        return about->declined || (record && approach_is_moving(record));
    bool settling = about->hugging && about->now.manner == TAC_MANNER_STROKING && about->path.kept < SETTLING_SECONDS;
    return identity_is_hand(about->who) && !settling;
}

static void report(feeling *self, const touch_scene *scene, skin_touch *about, touch_summary before,
                   near_toucher *record)
{
    about->declined = is_meant(about, record) && about->now.manner != TAC_MANNER_RESTING &&
                      (scene->declined & TAC_REGION_BIT(about->now.region));
    if (!summary_equal(before, about->now))
        touch_add_event(about, scene, TAC_EVENT_TOUCH_CHANGED);
    tell_of(self, scene, about, record);
}

/* Returns the toucher's touch, if it has one now. `met` is set if that has a contact. */
static skin_touch *follow(feeling *self, const touch_scene *scene, uint32_t source, near_toucher *record, bool *met)
{
    patch_list patches;
    patches_find(scene->contacts, source, &patches);
    skin_touch *found = find(self, record->who);
    *met = patches.count > 0;
    if (found && *met) {
        touch_summary before = found->now;
        touch_follow(found, scene, source, &patches);
        report(self, scene, found, before, record);
    } else if (!found && touch_lands(&patches)) {
        found = make_room(self, scene, record->who);
        if (found)
            begin(self, scene, found, source, &patches, record);
    }
    return found;
}

static void miss(feeling *self, const touch_scene *scene, skin_touch *absent, near_toucher *record)
{
    touch_summary before = absent->now;
    if (touch_miss(absent, scene->dt))
        return;
    if (!summary_equal(before, absent->now))
        report(self, scene, absent, before, record);
    tell_of_hold(self, scene, absent, false);
    end(absent, scene);
}

static void sum_forces(feeling *self, const contact_list *list)
{
    memset(self->forces, 0, sizeof self->forces);
    for (size_t i = 0; i < list->count; i++)
        self->forces[list->contacts[i].region] += contact_force(&list->contacts[i]);
}

void feeling_update(feeling *self, const touch_scene *scene)
{
    near_toucher *records[MAX_TOUCHERS], *record_of[TAC_MAX_TOUCHES] = {0};
    bool touching[MAX_TOUCHERS] = {0}, met[TAC_MAX_TOUCHES] = {0};
    self->taken.startle = 0;
    felt_age(&self->felt, scene->dt);
    sum_forces(self, scene->contacts);
    anticipation_meet(&self->ahead, scene, records);

    for (uint32_t source = 0; source < scene->contacts->toucher_count; source++) {
        bool has_contact;
        const skin_touch *found = follow(self, scene, source, records[source], &has_contact);
        touching[source] = found != NULL;
        if (found) {
            met[found - self->touches] = has_contact;
            record_of[found - self->touches] = records[source];
        }
    }
    for (int i = 0; i < TAC_MAX_TOUCHES; i++)
        if (touch_is_live(&self->touches[i]) && !met[i])
            miss(self, scene, &self->touches[i], record_of[i]);

    anticipation_update(&self->ahead, scene, records, touching);
    response_update(&self->taken, self->touches, scene);
}

void feeling_end_touches(feeling *self, const touch_scene *scene)
{
    for (int i = 0; i < TAC_MAX_TOUCHES; i++)
        if (touch_is_live(&self->touches[i]))
            end(&self->touches[i], scene);
}

bool feeling_is_sound(const feeling *self)
{
    for (const skin_touch *next = self->touches; next < self->touches + TAC_MAX_TOUCHES; next++)
        if (!tac_toucher_name(next->who.kind) || !tac_bone_name(next->bone) || !tac_region_name(next->now.region) ||
            !tac_manner_name(next->now.manner) || !tac_manner_name(next->path.manner) ||
            !tac_strength_name(next->now.strength))
            return false;
    return tac_bone_name(self->taken.startle_bone) != NULL;
}

float feeling_towing(const feeling *self, const toucher *source)
{
    for (const skin_touch *each = self->touches; each < self->touches + TAC_MAX_TOUCHES; each++)
        if (identity_equal(each->who, identity_of(source)) && each->missing <= 0)
            return fmaxf(each->towing, 0);
    return 0;
}
