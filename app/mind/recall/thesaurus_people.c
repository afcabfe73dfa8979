/* Model-written: people, their work, health and feelings, and time. */
#include "mind/recall/thesaurus.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long entry takes several lines. */
const char *const thesaurus_people[] = {
    /* Family and other people. */
    "family/relative/relation/folks: parent mother/mum/mom/mummy/mommy/mama/mam father/dad/daddy/papa sibling sister "
    "brother son daughter child/children/kid grandmother grandfather aunt/auntie uncle cousin niece nephew in_law "
    "husband wife twin stepmother/stepmum/stepmom stepfather/stepdad godmother godfather ancestor",
    "parent/folks: mother/mum/mom father/dad stepmother stepfather",
    "sibling/only_child: sister/sis brother/bro twin stepsister stepbrother",
    "child/children/kid/little_one/offspring: son/boy/lad daughter/girl/lass baby/newborn/infant toddler "
    "teenager/teen twins eldest/oldest/firstborn youngest stepson stepdaughter",
    "grandparent: grandmother/grandma/gran/granny/nan/nana grandfather/grandpa/grandad/granddad/gramps",
    "grandchild/grandchildren/grandkid: grandson granddaughter",
    "partner/spouse/other_half/significant_other relationship married/marry/marriage single: husband/hubby wife "
    "boyfriend girlfriend fiance/fiancee dating ex divorce/separated/split_up/broke_up widow/widower crush",
    "wedding/married/marry: engaged/engagement/propose/proposal anniversary honeymoon bride groom bridesmaid best_man",
    "pregnant/pregnancy/expecting: baby due birth midwife maternity trimester",
    "friend/mate/pal/buddy/bestie/friendship: roommate/flatmate/housemate/lodger pen_pal",
    "neighbour/neighbor/next_door",
    "who: friend colleague neighbour neighbor partner named called",
    "name/called/call/named: nickname/known_as/goes_by surname/last_name/family_name first_name middle_name maiden "
    "address pronounce spell",
    "pronoun: gender nonbinary",
    "age/old/aged: born birthday years turned/turning twenty thirty forty fifty sixty seventy eighty ninety",
    "birthday/born/birth/bday",
    "childhood/kid/young/grew_up/growing_up/little/child: girl boy teenager/teen school raised",
    "hometown/grew_up/grow_up/raised/born/originally/native/birthplace/come_from/am_from/is_from/brought_up",
    "nationality/citizen/citizenship: passport visa immigrant/emigrate",
    "roots/ancestor/ancestry/heritage/descent/descended/origin/ethnicity/background",
    "die/died/dying/death/dead/passed_away/pass_away/late: funeral grief/grieve/mourn lost/lose/loss buried grave",
    "argue/argument/quarrel/row/fight/fought/fell_out/fall_out/falling_out/disagree/feud/dispute",
    "meet/met/run_into/ran_into/bumped_into/introduced/acquainted",
    "famous/celebrity/star/fame: autograph met",
    "hero/idol/admire/role_model/inspire/looks_up",
    "promise/vow/swore/agreed/pledge: remind",
    "gift/present: give/gave/given bought receive surprise",
    "party/celebrate/celebration/festival/festive holiday: christmas/xmas easter halloween thanksgiving hanukkah "
    "diwali eid ramadan passover new_year birthday anniversary",
    "costume/dressed_as/dress_up/fancy_dress/cosplay",
    "contact/reach: phone/telephone/ring/rang/call email/mail text/message number address letter",

    /* Work, study and money. */
    "job/work/career/occupation/profession/a_living/employed/employment/trade/post/position: nurse "
    "doctor/physician/gp surgeon dentist vet/veterinarian pharmacist paramedic therapist midwife teacher/teach "
    "professor/lecturer tutor engineer developer/programmer designer architect scientist/researcher/research analyst "
    "accountant lawyer/solicitor/attorney/barrister judge police/officer/detective firefighter "
    "soldier/army/navy/military pilot driver mechanic electrician plumber carpenter/joiner builder welder locksmith "
    "farmer chef/cook baker butcher waiter/waitress barista bartender cashier clerk receptionist secretary librarian "
    "journalist/reporter editor translator writer artist musician actor photographer manager consultant "
    "salesman/sales marketing banker cleaner janitor hairdresser/barber tailor florist gardener postman/courier "
    "keeper carer/caregiver coach technician assistant freelance intern/apprentice business shift",
    "work/job/workplace: office company/firm/employer/business/startup boss/manager/supervisor "
    "colleague/coworker/workmate/teammate client/customer meeting deadline project promotion/promoted interview "
    "apply/application hired fired/sacked/laid_off/redundant resign/quit retire/retirement/pension shift overtime "
    "remote unemployed",
    "commute/to_work: cycle drive/drove walk bus train tram subway",
    "education/study/student/school: university/uni/college/campus "
    "degree/major/graduate/bachelor/masters/phd/doctorate/diploma thesis/dissertation exam/test/finals/quiz "
    "revise/revision/cram class/course/lesson/lecture homework/assignment/essay grade/mark teacher/tutor/professor "
    "nursery/preschool/kindergarten/daycare scholarship classmate",
    "university/uni/college/degree/major/study/graduate",
    "subject/field/study/major: maths/math/mathematics/algebra/calculus physics chemistry biology science history "
    "geography economics philosophy psychology sociology law medicine literature english engineering art music "
    "archaeology astronomy geology politics",
    "learn/learnt/teach/taught/show/lesson/class/train/practise/practice/course",
    "language/speak/spoke/fluent/bilingual/tongue: english spanish french german italian portuguese dutch swedish "
    "norwegian danish finnish polish czech russian ukrainian greek turkish arabic hebrew persian/farsi hindi urdu "
    "bengali punjabi tamil chinese/mandarin/cantonese japanese korean vietnamese thai tagalog swahili yoruba welsh "
    "irish gaelic latin sign duolingo",
    "money/finance/financial/cash/afford/budget: salary/wage/earn/income/pay/paid/paycheck save/savings/aside "
    "debt/owe/loan/borrow/lend/lent rent mortgage bill tax bank/account invest/stocks/shares/fund pension insurance "
    "inherit/inheritance lottery credit pound dollar euro",
    "cost/price/spend/spent/pay/paid/expensive/cheap/charge",
    "buy/bought/purchase/order/shop: groceries/supermarket store market mall online second_hand",
    "sell/sold/sale",
    "charity/volunteer/donate/donation/fundraise/cause/nonprofit: shelter food_bank",

    /* Body and health. */
    "health/medical/illness/ill/sick/condition/disease/unwell/diagnosed/diagnosis/suffer: asthma/inhaler "
    "diabetes/diabetic/insulin epilepsy/seizure arthritis cancer/tumour/tumor/chemo migraine eczema/psoriasis/rash "
    "anaemia/anemia blood_pressure/hypertension cholesterol heart stroke thyroid flu/cold/fever/cough/covid/virus "
    "infection allergy depression anxiety adhd autism/autistic dyslexia/dyslexic dementia/alzheimer coeliac/celiac "
    "tinnitus disability/disabled/wheelchair chronic",
    "doctor/gp/physician/hospital/clinic: appointment checkup/check_up surgery/operation/surgeon/operated scan "
    "vaccine/vaccination/jab physio/physiotherapy specialist",
    "surgery/operation: appendix tonsils transplant removed replacement stitches",
    "medication/medicine/meds/pill/tablet/drug/prescription/prescribed: takes dose antibiotic/penicillin "
    "insulin/metformin inhaler aspirin/ibuprofen/paracetamol/painkiller antidepressant/sertraline statin "
    "antihistamine vitamin/supplement",
    "allergy/allergic/intolerant/intolerance/reaction/sensitive: peanut/nut shellfish gluten lactose "
    "pollen/hay_fever/sneeze penicillin latex sting epipen hives rash dust avoid",
    "injury/injured/hurt/accident/wound: break/broke/broken/fracture sprain/twisted tore/torn dislocated burn/burnt "
    "cut scar bruise concussion crash fell cast crutches",
    "pain/ache/hurt/sore: headache/migraine back/spine/backache knee shoulder neck hip toothache stomach/tummy/belly "
    "cramp arthritis",
    "body: head face/chin/cheek/forehead/nose neck shoulder arm/elbow/forearm wrist hand/finger/thumb chest back "
    "leg/knee/thigh ankle foot/feet/toe skin",
    "teeth/tooth/dentist/dental: braces filling cavity wisdom root_canal floss",
    "eyesight/eye/vision/sight: glasses/spectacles/specs contacts/lenses blind/colourblind/colorblind sighted "
    "optician",
    "hearing/ear/deaf",
    "appearance/look: hair/haircut/hairstyle beard/moustache/mustache tattoo/ink piercing/pierced scar/mark/birthmark"
    " freckles glasses dye bald blonde/blond curly makeup",
    "height/tall/short: cm/centimetres/centimeters feet/foot/ft inches metres/meters",
    "weight/weigh/heavy: kg/kilo/kilogram pounds/lbs stone diet",
    "size/big/large/small/fit: shoe feet/foot",
    "sleep/slept/asleep/insomnia/bed/bedtime/tired/awake: nap snore dream/dreamt/nightmare night",
    "wake/woke/get_up/gets_up/alarm/rise/early",
    "therapy/therapist/counsellor/counselor/counselling/counseling/psychologist/psychiatrist/mental",
    "relax/unwind/calm/soothe/peaceful/chill/comfort/destress: meditate/meditation/mindfulness yoga bath massage "
    "breathing",
    "smoke/smoker/cigarette/tobacco/vape/nicotine",
    "quit/stop/give_up/gave_up/given_up/no_longer/anymore/dropped",
    "habit/routine/ritual/usually/always/every/daily/regularly/tend",

    /* Feelings and views. */
    "like/love/enjoy/adore/fond/favourite/favorite/fave/prefer/fan/keen/best/obsessed/fascinated/interested/passion/p"
    "assionate",
    "dislike/hate/detest/loathe/despise/t_stand/cannot_stand/t_like/not_like/refuse/avoid/least/disgust",
    "annoy/irritate/peeve/bother/frustrate/bug/angry/mad/furious/upset/nerves/infuriate: hate",
    "fear/afraid/scared/scare/frighten/terrified/terrify/phobia/dread/panic/spook/creep",
    "worry/anxious/anxiety/nervous/stress/concern/tense/uneasy/overwhelmed",
    "feel/felt/mood/emotion: happy/glad/joy/cheer/delighted/smile sad/unhappy/depressed/miserable/down "
    "cry/cried/tears/weep/wept lonely/alone miss/homesick excited/thrilled/looking_forward/look_forward angry nervous"
    " proud guilty jealous bored embarrassed/ashamed/awkward grateful/thankful",
    "funny/humour/humor/joke/laugh/amuse: pun comedy/comedian sarcasm/sarcastic",
    "personality/temperament/trait: introvert/shy/quiet/reserved extrovert/outgoing/sociable/social optimist "
    "pessimist perfectionist stubborn patient/impatient tidy/neat/organised/organized messy punctual competitive",
    "goal/ambition/aim/dream/hope/want/wish/plan/aspire/intend/resolution/bucket_list/someday/future",
    "regret/wish/mistake/sorry",
    "achievement/accomplishment/proud/achieve/success: win/won/winner/champion prize/award/medal/trophy "
    "finish/complete record",
    "talent/skill/good_at/gifted/expert/ability: win",
    "bad_at/worst/hopeless/terrible/awful/useless/struggle/fail/weak/trouble/difficult/hard/problem",
    "secret/private/confide/confess/hide/hid/hidden/nobody",
    "boundary/limit/uncomfortable/consent: touch hug tickle warning",
    "feedback/criticism/advice: blunt/direct/honest/frank gentle",
    "religion/religious/faith/belief/believe/spiritual/god/worship/pray: christian/catholic/protestant/baptist/church"
    " muslim/islam/mosque jewish/judaism/synagogue hindu/temple buddhist sikh quaker atheist/agnostic",
    "politics/political/vote/election: liberal conservative labour democrat republican socialist council campaign "
    "protest",
    "zodiac/star_sign/horoscope/astrology/sign: aries taurus gemini cancer leo virgo libra scorpio sagittarius "
    "capricorn aquarius pisces",
    "luck/lucky/superstition/superstitious/charm",

    /* Time. */
    "when/date/day/schedule: monday tuesday wednesday thursday friday saturday sunday weekend january february march "
    "april june july august september october november december tomorrow yesterday ago",
    "weekend: saturday sunday",
    "time/hour/clock: morning noon/midday afternoon evening night/tonight midnight pm half_past early late",
    "often/frequently: every/each daily weekly monthly twice once fortnight times",
    "recently/lately/last_week/yesterday/latest/new",
    "season: spring summer autumn/fall winter",
    "appointment/booking/booked/reservation/scheduled/due/deadline/upcoming/coming_up",
    "start/begin/began/begun",
    "lose/lost/missing/misplace",
    "find/found/discover/spot/see/saw/seen/notice",
    "make/made/build/built/create/craft",
    "keep/kept/own",
    "leave/left/put",
    NULL,
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
