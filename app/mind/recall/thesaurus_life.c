/* Model-written: more of the events, troubles and interests that people talk about. */
#include "mind/recall/thesaurus.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long entry takes several lines. */
const char *const thesaurus_life[] = {
    /* Relations and life's events. */
    "child/children/kid: triplets adopted foster stepchild godson goddaughter",
    "godchild/godson/goddaughter/godfather/godmother/godparent",
    "raise/brought_up/bring_up/upbringing/reared/grew_up/grow_up: adopted foster orphan stepdad stepmum stepmom "
    "guardian biological",
    "roots/heritage/ancestry/family_tree: grandparents came_over immigrated emigrated refugee",
    "estranged/not_spoken/no_contact/cut_off/rift/grudge/feud",
    "argue/fight: bicker/squabble/spat/clash/tension/conflict apologise/apologize/forgive/reconcile/made_up",
    "romance/romantic/love/date: kiss crush sweetheart flirt valentine elope tinder",
    "mentor/teacher/coach/tutor/guide/influence/taught",
    "enemy/rival/nemesis/bully",
    "inherit/inheritance/bequeath/left_him/left_her/left_me/left_them/heirloom/legacy",
    "first/earliest/oldest/original/initial",
    "last/latest/final/recent/previous/former/used_to",
    "memory/memories/recollection/nostalgia/forget/forgot/forgetful",
    "toy/plaything: doll teddy/stuffed/plush bear blanket lego",
    "reunion/classmate/alumni/schoolmate",
    "graduate/graduation/commencement/ceremony",
    "school/college/university: dropped_out/dropout expelled/kicked_out/suspended detention truant prom "
    "principal/headteacher dyslexia scholarship semester/term",
    "military/army/serve/veteran/service: navy marines air_force soldier sergeant stationed deployed enlisted "
    "conscripted war",
    "crime/law/legal/police/cop/trouble: arrest ticket/fine/fined speeding jail/prison court/trial/jury/judge/witness"
    " lawyer/sue/lawsuit",
    "rob/robbed/robbery/steal/stole/stolen/theft/thief/burgle/burglary/mugged/pickpocket/scam/fraud",
    "disaster/emergency/catastrophe/survive/danger/dangerous: tornado hurricane earthquake flood wildfire/fire "
    "blizzard tsunami avalanche volcano trapped/stuck/stranded evacuate",
    "brave/bravest/courage/hero/heroic/daring: rescue/saved/save/pulled skydive/parachute bungee",
    "famous/celebrity: shook_hands/handshake selfie president queen king",
    "contest/competition/tournament/championship/compete: win/won/beat/first_place/came_first lose/lost prize race "
    "final",
    "organise/organize/arrange/plan/host/prepare",
    "christmas/xmas: santa presents carols nativity stocking",
    "advice/advise/suggest/recommend/tip/urge/told",
    "ask/request/want/prefer: reply/answer/response short/brief/concise",
    "talk/speak/spoke/spoken/discuss/chat/conversation/topic/subject/speech: stammer/stutter lisp accent toast "
    "presentation public",
    "motto/saying/mantra/quote/catchphrase/slogan/proverb/philosophy",
    "pronoun: he_him she_her they_them and_him and_her and_them",
    "sexuality/orientation/identity: gay lesbian bisexual straight queer trans/transgender asexual",

    /* More of work and money. */
    "job/work/living/employer/money: repair/fix/install deliver/delivery sell manage run/own design teach "
    "firm/company factory/plant/warehouse shop/store hospital bank agency studio council union",
    "business/company/startup/entrepreneur/self_employed: open/found/launch shop/store cafe/bakery owner",
    "boss/manager/supervisor/foreman/report/chief/superior/employer",
    "worker/staff/employee/colleague/crew/team: union steward apprentice/trainee/intern",
    "promotion/promote/raise/bonus/passed_over/rise",
    "role/position/title/duty/responsibility",
    "gamble/bet/wager: lottery/lotto/powerball/scratch casino poker slots ticket",
    "invest/investment: crypto/bitcoin stock/shares property gold fund",
    "subscription/membership/member/belong/join: club gym society netflix",
    "procrastinate/put_off/last_minute/delay/postpone",
    "late/lateness/punctual/on_time/tardy",

    /* More of the body. */
    "heart/cardiac/cardio: cardiologist stent bypass pacemaker angina palpitations murmur attack pressure",
    "doctor/specialist: dr cardiologist dermatologist neurologist oncologist paediatrician/pediatrician psychiatrist "
    "chiropractor optometrist",
    "procedure/surgery/treatment/operation: stent bypass colonoscopy biopsy mri x_ray dialysis laser",
    "injection/needle/shot/jab/syringe/vaccine",
    "breathe/breath/lung: asthma apnea/apnoea/cpap snore pneumonia bronchitis wheeze",
    "stomach/digestion/gut/nausea/sick/sickness: ibs reflux/heartburn ulcer crohn vomit "
    "seasick/carsick/airsick/motion",
    "skin: acne eczema sunburn rash freckles mole",
    "dizzy/vertigo/faint/lightheaded/heights: ladder",
    "blood: type/group donor/donate anaemia sugar/glucose pressure",
    "hair/hairstyle/haircut: shave/shaved/bald beard/stubble/goatee braids/dreadlocks/ponytail/fringe/bangs "
    "barber/hairdresser wig ginger/brunette/blond/blonde",
    "tattoo/ink: forearm ankle sleeve wrist shoulder",
    "handed/handedness/lefty/ambidextrous",
    "habit/quirk/tic/absent_minded/unconsciously/fidget: bite/chew nails hum/whistle tap knuckles twirl noticing",
    "sleep/morning/night: night_owl early_bird/early_riser doze/snooze/nap/siesta sleepwalk lie_in",
    "recover/heal/better/rehab/convalesce",

    /* More feelings. */
    "fear/afraid/scary/scariest/phobia: claustrophobic/claustrophobia/tight/enclosed/confined arachnophobia heights "
    "dark spider snake clown needles flying trapped",
    "happy/happiest/happier/content/joy/bliss/pleased/glad/satisfied/fulfilled",
    "sad/saddest/low/blue/heartbroken/upset/grief/gloomy: comfort",
    "lonely/loneliness/alone/isolated/empty/miss",
    "guilt/guilty/ashamed/shame/forgive/blame/remorse/regret/sorry",
    "embarrass/humiliate/mortified/cringe/awkward/blush: tripped spilled split",
    "praise/compliment/flatter/flattery/approval",
    "worry/on_mind/my_mind/preoccupied/troubled/bother",
    "cope/handle/manage/deal/react/tolerate/bear",
    "supernatural/paranormal/believe: ghost/haunted/spirit alien/ufo tarot psychic",
    "superstitious/superstition: knock wood charm ladder thirteen",
    "politics/party/vote: independent registered green tory socialist libertarian",
    "value/principle/ethics/moral/important/matter/priority/care",
    "opinion/think/thought/view/reckon/believe/feel/stance",
    "want/wish/bucket_list/dream: would_love/would_like/hope/someday/one_day/long_for",
    "environment/eco/green/sustainable/climate: recycle compost solar plastic",

    /* More of the world. */
    "reptile: lizard iguana gecko chameleon snake turtle/tortoise crocodile/alligator",
    "animal/critter/pest/vermin: raccoon possum/opossum skunk mouse/mice rat mole coyote moose elk beaver stray",
    "poultry/chicken/hen/rooster/coop/chick",
    "hunt/hunter/shoot: deer bow/archery/arrow rifle/gun",
    "fish/fishing: bass pike walleye carp perch catfish mackerel trout salmon",
    "electricity/power/energy/electric/utility: solar panel generator battery bill outage/blackout",
    "house/building: roof chimney stairs/upstairs/attic/loft downstairs/basement window door fence driveway wall "
    "ceiling fireplace",
    "noise/noisy/loud/sound: bark snore chime music drill alarm",
    "tool/hardware/diy/workshop: drill saw hammer screwdriver wrench/spanner lathe",
    "phone/cell/cellphone/mobile: flip ringtone",
    "keyboard/type/typing/typist",
    "bag/luggage: backpack/rucksack handbag/purse wallet suitcase umbrella",
    "makeup/cosmetics/grooming: lipstick mascara polish shampoo razor",
    "road/drive/trip/journey: route highway/motorway/freeway drove miles/mileage/kilometres",
    "holiday/vacation: cabin cottage villa caravan lake island seaside tent ski",
    "sightseeing/landmark/attraction/see: museum castle cathedral temple pyramid ruins waterfall/falls canyon "
    "aurora/northern_lights safari zoo aquarium",
    "state/region/province/county: california texas florida ohio oregon washington alaska hawaii colorado michigan "
    "ontario quebec yorkshire cornwall bavaria tuscany",
    "history/historical/period/era/century: war roman medieval victorian ancient viking egyptian revolution",
    "science/scientific: physics chemistry biology astronomy experiment lab fossil",
    "superhero/comic/hero: spider_man batman superman marvel avengers wonder_woman",
    "fandom/franchise/saga: star_wars star_trek harry_potter tolkien/hobbit doctor_who disney pixar ghibli",
    "tv/television: quiz/game_show contestant appeared episode channel",
    "song/tune/anthem: dance lullaby hymn",
    "magic/magician/trick/conjure/illusion/juggle",
    "treasure/hunt: metal_detector/metal_detecting geocaching",
    "golf: hole/birdie/putt/par/handicap/tee",
    "football/soccer: goal/goalkeeper/striker arsenal liverpool chelsea united barcelona nfl quarterback",
    "barbecue/bbq/grill/cookout: brisket ribs burger sausage smoke/smoker",
    "condiment/sauce/topping/spread/dressing: ketchup mustard mayonnaise/mayo salsa relish pesto gravy "
    "jam/jelly/marmalade marmite/vegemite syrup/honey butter pepperoni pizza",
    "lunch/lunchbox: sandwich/wrap salad soup leftovers bento",
    "dinner/supper/evening_meal",
    "preserve/pickle/ferment/can/jam: kimchi sauerkraut chutney",
    "cuisine/food/restaurant: italian mexican chinese indian thai japanese korean french greek lebanese ethiopian "
    "vietnamese turkish",
    "big/large/huge/biggest/largest/giant",
    "small/little/tiny/smallest",
    "good/great/best/excellent/well",
    "bad/worst/worse/awful/terrible",
    "number/digit/figure/amount/count",
    NULL,
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
