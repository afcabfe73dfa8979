#include "props/impacts.h"

#include <math.h>

/* Above what gravity adds to a resting body in the longest step. */
#define SLOWEST_IMPACT 0.2f
#define QUIET_SECONDS 0.06f

const field impact_fields[] = {
    FIELD(impact, a, FIELD_UINTS),
    FIELD(impact, b, FIELD_UINTS),
    FIELD(impact, age, FIELD_FLOATS),
    {0},
};

void impacts_age(impacts *recent, float tick_seconds)
{
    size_t kept = 0;
    for (size_t i = 0; i < recent->count; i++) {
        recent->items[i].age += tick_seconds;
        if (recent->items[i].age < QUIET_SECONDS)
            recent->items[kept++] = recent->items[i];
    }
    recent->count = kept;
}

static void note(impacts *recent, const physics_contact *contact)
{
    impact blow = {contact->a, contact->b, contact->point, contact->approach, 0};
    for (size_t i = 0; i < recent->count; i++) {
        impact *known = &recent->items[i];
        if (known->a != blow.a || known->b != blow.b)
            continue;
        if (known->age == 0 && blow.speed > known->speed)
            *known = blow;
        return;
    }
    if (recent->count < MAX_IMPACTS)
        recent->items[recent->count++] = blow;
}

void impacts_note_contacts(impacts *recent, physics_contacts contacts, float step_seconds)
{
    for (size_t i = 0; i < contacts.count; i++) {
        const physics_contact *contact = &contacts.items[i];
        if (contact->approach > SLOWEST_IMPACT && contact->gap < contact->approach * step_seconds)
            note(recent, contact);
    }
}
