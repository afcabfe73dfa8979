/* A word that isn't here makes its sentence no command, which is what keeps talk from being taken for one. So there is
 * no lone "is", "I" or "not", and no guessing at spelling: only the homophones that a recogniser can't tell apart. */
#include "voice/lexicon.h"

#include <stdlib.h>
#include <string.h>

#define ROW(of, what, ...)                                                                                             \
    {                                                                                                                  \
        .kind = TERM_##of, .value = (what), .phrases = __VA_ARGS__                                                     \
    }
#define VERB(name, ...) ROW(VERB, VERB_##name, __VA_ARGS__)
#define THING(target, of, ...) ROW(THING, TAC_TARGET_##target, __VA_ARGS__, .label = TAC_LABEL_##of)
#define THINGS(target, of, ...) THING(target, of, __VA_ARGS__, .marks = MARK_PLURAL)
#define POSTURE(name, ...) ROW(POSTURE, 0, __VA_ARGS__, .action = (name))

#define WHOSE "your/their/his/her/the/both?"
#define ONTO "on/onto/to " WHOSE
#define HEADSET "headset/vr/ar/xr/passthrough/immersion/goggles"

static const term TERMS[] = {
    ROW(FILLER, 0,
        "the|please|pls|kindly|now|right now/away|just|again|also|too|as well|instead|for me/us|thanks|thank you|"
        "um|umm|uh|uhh|er|erm|ah|eh|hmm|mm|oh|ok|okay|hey|well|so|alright|all right|actually|maybe|quickly|"
        "immediately|can/could/would/will you|would you mind|if you can/could/would/like/please|go ahead and?|"
        "i want/need/wanted you to|id like you to|i would like you to|why dont you|lets|let us|try to/and|computer|"
        "your|their|his|mode|view|views|overlay|for a moment/bit/while/second/minute|for now|sil|noise|"
        "blank audio|that? i/you/we just? cut/added/made/placed"),
    ROW(ORNAMENT, 0,
        "my|our|nice|nicer|big|bigger|large|huge|small|little|tiny|wide|tall|lovely|pretty|beautiful|cosy|cozy|"
        "very|really|completely|totally|fully|entirely|quite|a bit/little|current|present|real|virtual|fresh|"
        "plain|matte|matt|glossy|rich|vivid|warm|cool|cold|heavily|hard|gently|"
        "lightly|slowly|carefully|like|look/looks|fall/falling|down|up|over|straight|flat|full length|"
        "coat of|shade of|tone|around|round|along|closer|nearer|self|prop? "
        "yourself|themselves|himself|herself|available|"
        "voice|system|systems|detailed|quick|full|you|world|scene|effect|effects|at|for|about"),
    ROW(ORNAMENT, 0, "heavy|thick|dense|gentle|early|late|more", .marks = MARK_DEGREE),
    ROW(IDIOM, 0, "have a nice/lovely/beautiful|make my day|call it/me|tell a lie|lie to|make light|clear the room"),
    ROW(AND, 0, "and then?|then|after that|plus|but"),

    VERB(MAKE, "make|making|turn|turning|set|change|switch|swap|have|let|be|become|take|bring|give|gimme|use|"
               "keep|do|render|flip|shut|jump/skip|fast forward|how/what about|let there be|should be|send"),
    VERB(MAKE, "get|hop|climb", .marks = MARK_GET),
    VERB(MAKE, "i want/need|id like/love/prefer|i would like/love/prefer|can/could/may i/we have/get",
         .marks = MARK_WISH),
    VERB(SHOW, "show|showing|display|displaying|reveal|unhide|see|list|appear|reappear|bring/pull up|draw|"
               "stop hiding|can/could/may i/we see|light up"),
    VERB(START, "start|begin|enable|activate|engage|enter|initiate|run"),
    VERB(TOGGLE, "toggle"),
    VERB(ADD, "add|put|place|create|build|install|spawn|hang|mount|insert|drop|stick|set up|conjure"),
    VERB(CUT, "cut out?|cutting|carve out?|punch out?|knock out/through?"),
    VERB(OPEN, "open"),
    VERB(MOVE, "move|shift|relocate"),
    VERB(PAINT, "paint|painting|painted|repaint|colour|color|recolour|recolor|coloured|colored|tint|dye|stain"),
    VERB(EDIT, "edit|editing|editor|sculpt|sculpting|adjust|correct"),
    VERB(RESET, "reset|revert|start over|undo|to normal|back to normal/default/defaults|as it was"),
    VERB(RETURN, "return|restore|recall|summon|call|undismiss"),
    VERB(TELL, "tell|ask|say|report|read out|check"),
    VERB(HIDE, "hide|hiding|conceal|disappear|vanish|dont show/display/draw|do not show/display/draw"),
    VERB(REMOVE,
         "remove|delete|erase|destroy|get rid of|lose|ditch|close up/off|seal|fill/patch in?|uncut|brick/board/wall up|"
         "knock/tear/take down"),
    VERB(STOP, "stop|halt|thats? enough", .marks = MARK_HALT),
    VERB(STOP, "end|disable|deactivate|disengage|cancel|cease|kill|extinguish"),
    VERB(STOP, "exit|quit|leave|close|finish|release|done", .marks = MARK_LEAVE),
    VERB(GO, "leave the room", .marks = MARK_OUT),
    VERB(DISMISS, "dismiss|dismissed|banish"),
    VERB(GO, "go|going|walk|walking|head|step|moving|approach|wander"),
    VERB(COME, "come|coming"),
    VERB(FOLLOW, "follow|following|tag along|accompany"),
    VERB(JOIN, "join|joining|cuddle|snuggle"),
    VERB(FACE, "face|facing|look at/toward/towards|turn to face|turn toward/towards"),
    VERB(SIT, "sit|sitting|take/have a seat|be seated|sit up"),
    VERB(LIE, "lie|lay|lye|lying|laying|stretch out|sleep|nap|take/have a nap"),
    VERB(STAND, "stand|standing|standup|get back? up|rise|arise|" ONTO " feet"),
    VERB(STAY, "stay put?|wait|relax|rest|at ease|stand/stay still"),

    ROW(ON, 0, "on|onto|upon|on top of"),
    ROW(ON, 0, "enabled|activated|active|lit"),
    ROW(ON, 0, "back", .marks = MARK_BACK),
    ROW(VISIBLE, 1, "visible|opaque|solid|shown|drawn"),
    ROW(VISIBLE, 0, "invisible|in/not/non visible|transparent|see through|hidden|gone"),
    ROW(OFF, 0, "off|no|no more/longer|without|disabled|deactivated|off of"),
    ROW(OFF, 0, "out of?", .marks = MARK_OUT),
    ROW(OFF, 0, "away", .marks = MARK_AWAY),
    ROW(LINK, LINK_TO, "to|into|toward|towards"),
    ROW(LINK, LINK_IN, "in|through|from"),
    ROW(LINK, LINK_BY, "by|near|beside|next/close to|in front of|against|above|alongside"),
    ROW(LINK, LINK_WITH, "with"),
    ROW(LINK, LINK_OF, "of"),
    ROW(SOME, 1, "a|an|another|some|one more?|1|any"),
    ROW(SOME, 1, "new|a second/third/fourth", .marks = MARK_NEW),
    ROW(SOME, 2, "two|2|a couple/pair of"),
    ROW(SOME, 3, "three|3|a few"),
    ROW(SOME, 4, "four|4"),
    ROW(ALL, 0, "all|every|each|both|whole|entire|all four"),
    ROW(THIS, 1,
        "this/that one/thing/object/surface?|these|those|the/this/that cut|what? im looking at|what? i am looking at|"
        "this/that piece of furniture"),
    ROW(THIS, 0, "it"),
    ROW(HERE, 1, "right/over? here|right/over? hear|this way"),
    ROW(HERE, 0,
        "right/over? there|where im looking/pointing|where i am looking/pointing|where i look/point|"
        "this/that spot/place|the corner|that way"),
    ROW(BEARING, BEARING_AHEAD, "ahead|ahead of me|in front of me|in front|front|far|opposite"),
    ROW(BEARING, BEARING_LEFT, "left hand? side?|on/to my/the left hand? side?"),
    ROW(BEARING, BEARING_RIGHT, "right hand? side?|on/to my/the right hand? side?"),
    ROW(BEARING, BEARING_BEHIND, "behind me|rear"),

    THING(SURFACE, WALL, "back? wall"),
    THINGS(WALLS, WALL, "walls"),
    THING(FLOOR, FLOOR, "floor/floors/flooring/carpet"),
    THING(CEILING, CEILING, "ceiling/ceilings/sealing/roof"),
    THING(FRAMES, OTHER,
          "door/doors/window/windows? frame/frames/trim/trims|doorframe/doorframes/windowframe/windowframes|"
          "door/window and door/window frames"),
    THING(SKY, OTHER, "sky/skies/skybox|the sky"),
    THING(GROUND, OTHER, "ground/terrain/landscape/grass/scenery"),
    THING(FURNITURE, OTHER, "furniture/furnishings"),
    THING(WINDOW, WINDOW, "window|hole|opening|porthole"),
    THINGS(WINDOW, WINDOW, "windows|holes|openings"),
    THING(DOOR, DOOR, "door|doorway|door way|entrance"),
    THINGS(DOOR, DOOR, "doors|doorways"),
    THING(LAMP, LAMP,
          "floor/table/desk/wall/ceiling/reading/standing? lamp|lantern|sconce|floor/wall/ceiling/reading light"),
    THINGS(LAMP, LAMP, "lamps|lights|lanterns|lighting"),
    THING(LAMP, LAMP, "cut the lights", .marks = MARK_PLURAL | MARK_OFF),
    THING(MIRROR, OTHER, "wall? mirror/mirrors|looking glass"),
    THING(EVERYTHING, OTHER, "everything|every thing|it all|edits|changes|environment"),
    THING(EVERYTHING, WALL, "living? room|bedroom|office"),
    THING(SURFACE, TABLE, "coffee/dining/side/kitchen? table"),
    THINGS(SURFACE, TABLE, "tables"),
    THING(SURFACE, DESK, "desk"),
    THINGS(SURFACE, DESK, "desks"),
    THING(SURFACE, COUCH, "couch|sofa|settee|loveseat|love seat"),
    THINGS(SURFACE, COUCH, "couches|sofas"),
    THING(SURFACE, BED, "bed"),
    THINGS(SURFACE, BED, "beds"),
    THING(SURFACE, STORAGE, "storage unit?|cabinet|cupboard|wardrobe|dresser|closet|sideboard|drawers"),
    THINGS(SURFACE, STORAGE, "cabinets|cupboards|wardrobes|dressers|closets"),
    THING(SURFACE, SHELF, "book? shelf|bookshelf|bookcase|book case"),
    THINGS(SURFACE, SHELF, "book? shelves|bookshelves|bookcases|shelving"),
    THING(SURFACE, SCREEN, "screen|tv|t v|television|telly|monitor"),
    THINGS(SURFACE, SCREEN, "screens|tvs|televisions|monitors"),
    THING(SURFACE, PLANT, "house/pot/potted? plant|houseplant"),
    THINGS(SURFACE, PLANT, "house/pot/potted? plants|houseplants"),
    THING(SURFACE, OTHER, "chair|armchair|arm chair|stool|bench|seat|other"),
    THINGS(SURFACE, OTHER, "chairs|armchairs|stools|other objects/things"),
    THING(LOOKED_AT, OTHER, "the/this/that picture/painting/photo/photograph/poster/artwork|wall art"),
    ROW(OUTSIDE, 1, "outside|out side|outdoors|out doors|out there|garden"),
    ROW(OUTSIDE, 0, "inside|in side|indoors|in doors"),

    ROW(SHADE, SHADE_LIGHT, "light|lighter|pale|pastel|soft"),
    ROW(SHADE, SHADE_DARK, "dark|darker|deep|darkness"),
    ROW(SHADE, SHADE_BRIGHT, "bright|brighter|neon"),
    ROW(DAYTIME, TAC_DAYTIME_SUNRISE, "sunrise|sun/son rise|dawn|daybreak|day break|sunup|first light"),
    ROW(DAYTIME, TAC_DAYTIME_MORNING, "mid? morning|mourning"),
    ROW(DAYTIME, TAC_DAYTIME_NOON, "high? noon|midday|mid day|day|daytime|daylight|day light|noontime|lunchtime"),
    ROW(DAYTIME, TAC_DAYTIME_AFTERNOON, "mid? afternoon|after noon"),
    ROW(DAYTIME, TAC_DAYTIME_SUNSET, "sunset|sun/son set|sundown|sun down|golden hour"),
    ROW(DAYTIME, TAC_DAYTIME_EVENING, "evening|dusk|twilight"),
    ROW(DAYTIME, TAC_DAYTIME_NIGHT, "starry? night|knight|nite|nighttime|mid night|midnight|nightfall"),
    ROW(WEATHER, TAC_WEATHER_CLEAR, "clear up?", .marks = MARK_CLEAR),
    ROW(WEATHER, TAC_WEATHER_CLEAR, "clearer|sunny|sunshine|sun|fair|fine|cloudless|dry"),
    ROW(WEATHER, TAC_WEATHER_CLOUDY, "partly? cloudy|clouds|cloud|overcast|over cast|gloomy"),
    ROW(WEATHER, TAC_WEATHER_FOGGY, "foggy|fog|mist|misty|haze|hazy"),
    ROW(WEATHER, TAC_WEATHER_RAIN,
        "rain|reign|rein|raining|rainy|rainfall|drizzle|drizzling|showers|pour|pouring|downpour|storm|stormy|rainstorm|"
        "thunderstorm"),
    ROW(WEATHER, TAC_WEATHER_SNOW, "snow storm?|snowing|snowy|snowfall|snowstorm|blizzard"),
    ROW(TOPIC, TOPIC_OUTDOORS, "weather|whether"),
    ROW(TOPIC, TOPIC_OUTDOORS, "time|time of the? day", .marks = MARK_TIME),
    ROW(TOPIC, TOPIC_PAINTING, "colours|colors"),
    ROW(TOPIC, TOPIC_POSTURES, "posture|postures|pose|poses|position"),
    ROW(TOPIC, TOPIC_SWITCHES, "switches"),
    ROW(TOPIC, TOPIC_REPORTS, "bug/bugs report/reports?|feature/features request/requests?|reports"),

    ROW(SWITCH, SWITCH_SKIN, "skin field/shell/mesh?|shell"),
    ROW(SWITCH, SWITCH_SKELETON, "skeleton|skeletons|skeletal|bones|joints"),
    ROW(SWITCH, SWITCH_ANATOMY, "anatomy|anatomical|internal? organs|x ray|xray|insides"),
    ROW(SWITCH, SWITCH_STASIS, "stasis field?|stay sis|freeze|frozen|pause|hold still"),
    ROW(SWITCH, SWITCH_STASIS, "unfreeze|un freeze|unpause|thaw|resume|lift/break the? stasis", .marks = MARK_OFF),
    ROW(SWITCH, SWITCH_HOLD_MODE, "hold/holding/pose/posing mode|hold the/that/this/your? pose"),
    ROW(SWITCH, SWITCH_CAPTIONS, "captions|caption|labels"),
    ROW(SWITCH, SWITCH_GHOSTS, "ghost hand/hands?|ghosts"),
    ROW(SWITCH, SWITCH_BALANCE, "balance"),
    ROW(SWITCH, SWITCH_FEELINGS, "feelings"),

    ROW(SYSTEM, INTENT_HELP,
        "help|commands|command list|options|instructions|what can/do/should i say/do/ask|what can you do|"
        "what commands are there/available|what commands can i use/say|what commands do you know/have/understand|"
        "what are the/my/your voice/available? commands/options"),
    ROW(SYSTEM, INTENT_STATUS,
        "status report/update/check?|report status|sitrep|diagnostics|whats the/your/my/our current? status|"
        "what is the/your/my/our current? status"),
    ROW(SYSTEM, INTENT_PERFORMANCE,
        "report? performance/perf report/stats/statistics/check/status/numbers?|frame rate/time/times|framerate|fps|"
        "worst frame|f p s|f ps|frames per second|stats|statistics|whats/hows the/my/our? current? "
        "performance/fps/framerate|"
        "what/how is the/my/our? current? performance/fps/framerate|whats/hows the/my/our? current? frame rate|"
        "what/how is the/my/our? current? frame rate"),
    ROW(SYSTEM, INTENT_EXIT_HEADSET,
        HEADSET
        " session?|v r|head set|pass through|virtual/mixed/augmented reality|immersive|session|program|simulation"),

    ROW(SYSTEM, INTENT_SCAN_ROOM, "re? scan/rescan the/my/this/our? room|re? scan/rescan again|rescan|new scan"),
    ROW(SYSTEM, INTENT_OPEN_STAGE, "empty? stage"),
    ROW(SYSTEM, INTENT_OPEN_SCENE, "playground|play ground"),

    ROW(CHARACTER, 0, "character|them|him|her|avatar|robot|companion"),
    ROW(CHARACTER, CHARACTER_GROUP,
        "all/both? of? the? characters|everyone|everybody|every one/body/character|all/both of you/them|"
        "you two/all/both"),
    ROW(SPEAKER, 0, "me|us|my side|my way"),

    POSTURE("half_kneel", "half kneel/kneeling|one knee|take a knee|genuflect"),
    POSTURE("kneel", "kneel|kneeling|neil|neal|" ONTO " knees"),
    POSTURE("hands_and_knees", "on/onto/to? " WHOSE " hands and/n? knees|all fours/4s|on all four|crawl"),
    POSTURE("lie_prone", "prone|face down|facedown|" ONTO " stomach/belly/front/tummy"),
    POSTURE("lie_down", "supine|face up|on/onto " WHOSE " back"),
    POSTURE("sit_on_heels", ONTO " heels/heals"),
    POSTURE("lean_on_arms", "lean back?|recline|" ONTO " straight? arms/hands"),
    POSTURE("lean_on_elbows", ONTO " elbows"),
    POSTURE("sit_on_floor", "cross legged|crosslegged"),
};

static const char *const HOURS[] = {"twelve", "one",   "two",   "three", "four", "five",
                                    "six",    "seven", "eight", "nine",  "ten",  "eleven"};

/* "6 pm" or "6pm", as the nearest time of day. */
static size_t find_hour(const word_list *said, size_t at, term *found)
{
    static const struct {
        int before;
        tac_daytime daytime;
    } PARTS[] = {{5, TAC_DAYTIME_NIGHT},    {8, TAC_DAYTIME_SUNRISE},    {11, TAC_DAYTIME_MORNING},
                 {14, TAC_DAYTIME_NOON},    {18, TAC_DAYTIME_AFTERNOON}, {20, TAC_DAYTIME_SUNSET},
                 {22, TAC_DAYTIME_EVENING}, {24, TAC_DAYTIME_NIGHT}};
    char *rest;
    long hour = strtol(said->words[at].text, &rest, 10);
    const char *half = rest;
    for (size_t i = 0; i < COUNT(HOURS); i++) {
        if (strcmp(said->words[at].text, HOURS[i]) == 0) {
            hour = i ? (long)i : 12;
            half = "";
        }
    }
    size_t length = !*half && at + 1 < said->count ? 2 : 1;
    half = length == 2 ? said->words[at + 1].text : half;
    if (hour < 1 || hour > 12 || (strcmp(half, "am") != 0 && strcmp(half, "pm") != 0))
        return 0;
    size_t part = 0;
    while (hour % 12 + (*half == 'p' ? 12 : 0) >= PARTS[part].before)
        part++;
    *found = (term){.kind = TERM_DAYTIME, .value = (int)PARTS[part].daytime};
    return length;
}

size_t lexicon_find(const word_list *said, size_t at, term *found)
{
    size_t longest = find_hour(said, at, found);
    for (size_t i = 0; i < COUNT(TERMS); i++) {
        size_t length = words_match(said, at, TERMS[i].phrases);
        if (length > longest) {
            longest = length;
            *found = TERMS[i];
        }
    }
    int rgb = 0;
    size_t length = colors_find(said, at, &rgb);
    if (length <= longest)
        return longest;
    *found = (term){.kind = TERM_COLOR, .value = rgb};
    return length;
}

const term *lexicon_get_terms(size_t *count)
{
    *count = COUNT(TERMS);
    return TERMS;
}

void lexicon_list_words(word_visitor *visit, void *user)
{
    for (size_t i = 0; i < COUNT(TERMS); i++)
        phrases_list_words(TERMS[i].phrases, visit, user);
    for (size_t i = 0; i < COUNT(HOURS); i++)
        visit(user, HOURS[i]);
    phrases_list_words("am|pm", visit, user);
}
