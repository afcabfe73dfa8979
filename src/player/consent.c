#include "player/consent.h"

#include <string.h>

static bool includes(const tac_audience *audience, const char *name)
{
    bool named = false;
    for (size_t i = 0; i < audience->except_count && !named; i++)
        named = strcmp(audience->except[i], name) == 0;
    return named != (audience->who == TAC_WHO_EVERYBODY);
}

bool consent_allows(const tac_player_def *own, const tac_player_def *other, tac_liberty liberty)
{
    bool pushes = includes(&own->consent->push, other->name);
    bool grabs = includes(&own->consent->grab, other->name);
    if (liberty == TAC_LIBERTY_TOUCH)
        return pushes || grabs || includes(&own->consent->touch, other->name);
    return liberty == TAC_LIBERTY_PUSH ? pushes : liberty == TAC_LIBERTY_GRAB && grabs;
}
