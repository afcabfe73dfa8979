#include "mind/senses/wording.h"

#include "voice/gaze.h"
#include "voice/words.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

void wording_print(char *text, size_t size, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(text, size, format, values);
    va_end(values);
    if (length < (int)size)
        return;
    size_t last = size - 1;
    while (last > 0 && ((unsigned char)text[--last] & 0xC0) == 0x80)
        continue;
    if (!jtext_character_size(text + last))
        text[last] = '\0';
}

void wording_copy(char *text, size_t size, const char *theirs)
{
    wording_print(text, size, "%s", theirs);
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            *text = ' ';
}

void wording_fill(char *text, size_t size, const char *marked, const char *called)
{
    int before = (int)strcspn(marked, NAME_MARK);
    char name[TAC_NAME_SIZE];
    wording_copy(name, sizeof name, marked[before] ? called : "");
    wording_print(text, size, "%.*s%s%s", before, marked, name, marked + before + (marked[before] != '\0'));
}

const char *wording_name(const senses_snapshot *now, const char *id)
{
    for (size_t i = 0; i < now->player_count; i++)
        if (strcmp(now->players[i].name.id, id) == 0)
            return now->players[i].name.called;
    for (size_t i = 0; i < now->other_count; i++)
        if (strcmp(now->others[i].name.id, id) == 0)
            return now->others[i].name.called;
    return id;
}

/* ---- Things ---- */

static void make_noun(char noun[TAC_NAME_SIZE], const char *name)
{
    wording_copy(noun, TAC_NAME_SIZE, name);
    for (char *at = noun; (at = strchr(at, '_'));)
        *at = ' ';
    size_t stem = strlen(noun);
    while (stem > 0 && isdigit((unsigned char)noun[stem - 1]))
        stem--;
    if (stem > 1 && noun[stem] && strchr(" -", noun[stem - 1]))
        noun[stem - 1] = '\0';
}

seen_support wording_of_body(const char *name)
{
    seen_support named = {0};
    wording_print(named.id, sizeof named.id, "%s", name);
    make_noun(named.noun, name);
    return named;
}

seen_support wording_of_surface(const tac_surface *piece)
{
    seen_support named = {0};
    wording_print(named.id, sizeof named.id, "%s", piece->id);
    const char *source = piece->source_label;
    bool unlabelled = piece->label == TAC_LABEL_OTHER;
    make_noun(named.noun, !unlabelled ? tac_label_name(piece->label) : source[0] ? source : "other");
    for (char *at = named.noun; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (strcmp(named.noun, "other") == 0)
        make_noun(named.noun, (piece->affords & TAC_AFFORDS_SIT) ? "seat" : "object");
    return named;
}

seen_support wording_of_target(const tac_world *world, const char *name)
{
    const tac_room *room = tac_world_get_room(world);
    const tac_surface *piece = room && name[0] ? tac_room_find(room, name) : NULL;
    return piece ? wording_of_surface(piece) : wording_of_body(name);
}

/* ---- Bodies ---- */

wording wording_of_region(tac_region region)
{
    static const char *const PARTS[][3] = {
        {"crown", "top", "head"},         {"back_of_head", "back", "head"},    {"nape", "back", "neck"},
        {"back_of_hand", "back", "hand"}, {"shoulder_top", "top", "shoulder"}, {"shoulder_side", "side", "shoulder"},
    };
    const char *side = region >= TAC_REGION_RIGHT_EYE ? "right " : region >= TAC_REGION_LEFT_EYE ? "left " : "";
    const char *name = tac_region_name(region) + strlen(side);
    wording words;
    wording_print(words.text, sizeof words.text, "your %s%s", side, wording_of_body(name).noun);
    for (size_t i = 0; i < COUNT(PARTS); i++)
        if (strcmp(name, PARTS[i][0]) == 0)
            wording_print(words.text, sizeof words.text, "the %s of your %s%s", PARTS[i][1], side, PARTS[i][2]);
    return words;
}

static bool is_told_by(const tac_touch *touch, const news_item *item)
{
    bool names_part = strstr(item->text, " your ") && !(item->facts & (FACT_HELD | FACT_HUGGED));
    return (!item->who[0] || strcmp(touch->name, item->who) == 0) &&
           (!names_part || strstr(item->text, wording_of_region(touch->region).text)) &&
           (!(item->facts & FACT_STROKED) || touch->manner != TAC_MANNER_RESTING);
}

const char *wording_of_ending(const senses_snapshot *now, const news_item *item)
{
    if (item->kind != NEWS_FELT || !(strstr(item->text, " is ") || strstr(item->text, " are being ")) ||
        (item->facts & now->present.facts & (FACT_HELD | FACT_CARRIED)))
        return "";
    for (size_t i = 0; i < now->touch_count; i++)
        if (is_told_by(&now->touches[i], item))
            return "";
    return " (that has since stopped)";
}

wording wording_of_posture(const seen_character *who, const char *whose)
{
    static const char *const RUNGS[][2] = {
        [TAC_RUNG_STANDING] = {"getting down", NULL},
        [TAC_RUNG_HALF_KNEELING] = {"kneeling on one knee", NULL},
        [TAC_RUNG_KNEELING] = {"kneeling", NULL},
        [TAC_RUNG_HANDS_AND_KNEES] = {"on", "hands and knees"},
        [TAC_RUNG_PRONE] = {"lying face down", NULL},
        [TAC_RUNG_ON_HEELS] = {"kneeling, sitting back on", "heels"},
        [TAC_RUNG_ON_ARMS] = {"sitting, leaning back on", "arms"},
        [TAC_RUNG_ON_ELBOWS] = {"lying back on", "elbows"},
        [TAC_RUNG_SUPINE] = {"lying on", "back"},
        [TAC_RUNG_SITTING] = {"sitting", NULL},
    };
    static const char *const MODES[] = {
        [TAC_MODE_STANDING] = "standing",     [TAC_MODE_WALKING] = "walking",
        [TAC_MODE_CARRIED] = "being carried", [TAC_MODE_FALLING] = "falling",
        [TAC_MODE_SEATED] = "sitting",        [TAC_MODE_DOWN] = "down after a fall, lying",
        [TAC_MODE_GETTING_UP] = "getting up",
    };
    tac_rung reached = who->mode == TAC_MODE_LYING && who->posture != TAC_RUNG_PRONE ? TAC_RUNG_SUPINE : who->posture;
    const char *how = MODES[who->mode] ? MODES[who->mode] : RUNGS[reached][0];
    const char *part = MODES[who->mode] ? NULL : RUNGS[reached][1];
    bool supported = who->mode != TAC_MODE_CARRIED && who->mode != TAC_MODE_FALLING &&
                     who->mode != TAC_MODE_GETTING_UP && who->mode != TAC_MODE_WALKING;
    wording own = {0}, words;
    if (part)
        wording_print(own.text, sizeof own.text, " %s %s", whose, part);
    wording_print(words.text, sizeof words.text, "%s%s%s%s", how, own.text, supported ? " on the " : "",
                  !supported             ? ""
                  : who->support.noun[0] ? who->support.noun
                                         : "floor");
    return words;
}

wording wording_of_player(const seen_player *who)
{
    static const char *const POSTURES[] = {"standing",         "crouching", "kneeling", "on hands and knees",
                                           "sitting on heels", "sitting",   "lying"};
    static const char *const VARIANTS[] = {
        "", "", " with legs stretched out", " cross-legged", " face up", " face down", " on one side"};
    wording words;
    wording_print(words.text, sizeof words.text, "%s%s on the %s", POSTURES[who->posture], VARIANTS[who->variant],
                  who->support.noun[0] ? who->support.noun : "floor");
    return words;
}

/* ---- Directions ---- */

float wording_distance(const senses_snapshot *now, tac_vec3 point)
{
    tac_vec3 from = now->frame.position;
    return now->lies ? gaze_span(from, point) : hypotf(point.x - from.x, point.z - from.z);
}

static const char *name_level_way(tac_vec3 local)
{
    static const char *const WAYS[] = {
        "ahead",      "ahead and to your right",     "to your right", "behind you and to your right",
        "behind you", "behind you and to your left", "to your left",  "ahead and to your left",
    };
    return WAYS[(lroundf(atan2f(local.x, -local.z) / (float)M_PI_4) + 8) % 8];
}

/* Each of the body's axes that takes a fair share of the way. */
static wording name_body_way(tac_vec3 local, float distance)
{
    const float shares[] = {local.x, local.y, local.z};
    static const char *const WAYS[][2] = {
        {"to your left", "to your right"},
        {"toward your feet", "beyond your head"},
        {"in front of your chest", "behind your back"},
    };
    wording words = {0};
    for (size_t i = 0; i < COUNT(shares); i++) {
        size_t length = strlen(words.text);
        if (fabsf(shares[i]) >= 0.45f * distance)
            wording_print(words.text + length, sizeof words.text - length, "%s%s", length ? " and " : "",
                          WAYS[i][shares[i] > 0]);
    }
    return words;
}

wording wording_of_direction(const senses_snapshot *now, tac_vec3 point)
{
    tac_vec3 local = gaze_locate(now->frame, point);
    float distance = wording_distance(now, point);
    wording words;
    if (distance < 0.15f)
        wording_print(words.text, sizeof words.text, "right beside you");
    else
        wording_print(words.text, sizeof words.text, "%.*f m %s", distance < 9.95f, (double)distance,
                      now->lies ? name_body_way(local, distance).text : name_level_way(local));
    return words;
}

wording wording_of_pointing(const senses_snapshot *now, const seen_pointing *pointed)
{
    wording words;
    if (pointed->kind == POINTED_AWAY)
        wording_print(words.text, sizeof words.text, "nothing near");
    else if (pointed->kind == POINTED_CHARACTER)
        wording_copy(words.text, sizeof words.text,
                     strcmp(pointed->at.id, now->self.name.id) == 0 ? "you" : wording_name(now, pointed->at.id));
    else
        wording_print(words.text, sizeof words.text, "%s %s (%s)", pointed->kind == POINTED_FLOOR ? "a spot on" : "the",
                      pointed->kind == POINTED_FLOOR ? "the floor" : pointed->at.noun,
                      wording_of_direction(now, pointed->point).text);
    return words;
}
