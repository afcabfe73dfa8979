/* Model-written: nature, food, belongings, places and pastimes. */
#include "mind/recall/thesaurus.h"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long entry takes several lines. */
const char *const thesaurus_things[] = {
    /* Animals and nature. */
    "pet/animal/creature: dog/puppy/pup/doggy/hound cat/kitten/kitty rabbit/bunny hamster guinea_pig gerbil rat "
    "mouse/mice ferret fish/goldfish/aquarium parrot/budgie/cockatiel/canary tortoise/turtle/terrapin snake/python "
    "lizard/gecko/iguana horse/pony chicken/hen vet adopt/rescue",
    "dog/puppy/breed: labrador/lab retriever terrier spaniel poodle beagle collie shepherd husky bulldog pug "
    "dachshund greyhound whippet corgi chihuahua boxer dalmatian mutt/mongrel",
    "cat/kitten/breed: tabby siamese persian maine_coon ragdoll",
    "animal/wildlife/creature/zoo farm/livestock: cow/cattle sheep/lamb goat pig alpaca/llama donkey horse duck "
    "goose/geese fox wolf/wolves bear deer otter badger hedgehog squirrel bat lion tiger elephant giraffe monkey "
    "panda koala kangaroo sloth whale dolphin shark seal octopus jellyfish frog/toad snake penguin dinosaur",
    "bird/birdwatching/birding: robin wren sparrow finch owl eagle hawk/falcon crow/raven magpie pigeon/dove "
    "gull/seagull swan heron kingfisher puffin woodpecker hummingbird parrot penguin flamingo",
    "insect/bug/creepy: spider/tarantula moth butterfly bee/hive/honey/beekeeping wasp/hornet ant beetle mosquito "
    "cockroach",
    "horse/pony/equestrian: ride/rode/ridden stable saddle",
    "plant/garden/grow/grew/gardening/allotment/greenhouse/houseplant: flower tree vegetable herb tomato seed lawn "
    "cactus/succulent fern monstera orchid bonsai compost weed",
    "flower/bouquet/bloom/blossom: rose tulip daisy lily sunflower orchid peony daffodil lavender poppy dahlia lilac "
    "jasmine iris violet carnation sweet_pea",
    "tree/forest/woods: oak birch maple pine willow rowan beech elm cedar redwood palm cherry",
    "weather/climate: rain/drizzle snow sun/sunny/sunshine storm/thunderstorm/thunder/lightning wind fog/mist "
    "hot/heat/warm/humid cold/chilly/freezing frost hurricane",
    "outdoors/nature/outside/countryside: hike/trek/trail/ramble camp/tent mountain/hill/peak/summit/climb forest "
    "lake river/canal beach/coast/seaside/shore sea/ocean island desert park",
    "water: sea/ocean lake river pool swim/swam dive/scuba/snorkel surf",
    "space/astronomy/star/stargazing/sky: telescope constellation/orion planet/mars/jupiter/saturn moon galaxy "
    "comet/meteor eclipse rocket/astronaut",
    "colour/color/shade/hue: red/crimson/scarlet/maroon/burgundy orange yellow/mustard green/olive/emerald blue/navy "
    "teal/turquoise purple/violet/lilac/lavender/indigo pink/magenta brown/beige black white grey/gray gold silver",

    /* Food and drink. */
    "food/eat/ate/eaten/meal/dish/cuisine/hungry: breakfast lunch dinner/supper snack dessert pizza "
    "pasta/spaghetti/lasagne/lasagna/carbonara/ravioli risotto rice noodles/ramen/pho curry/biryani/dal sushi "
    "taco/burrito burger sandwich soup/stew/chowder salad steak chicken fish seafood cheese egg/omelette bread pie "
    "dumplings chips/fries paella falafel/hummus tofu kebab barbecue/bbq roast chilli/chili olives mushroom peanut "
    "allergic vegetarian vegan",
    "cook/cooking/recipe/kitchen/chef/dish: bake/oven roast grill/barbecue fry homemade "
    "signature/speciality/specialty",
    "bake/baking: bread/loaf/sourdough/baguette cake cookie/biscuit pie pastry/croissant muffin scone brownie",
    "breakfast/brunch: morning porridge/oatmeal/oats cereal/granola/muesli toast egg pancake/waffle bacon bagel "
    "yoghurt/yogurt smoothie",
    "dessert/pudding/sweet/treat: cake/cheesecake ice_cream/gelato/sorbet chocolate pie/tart/crumble cookie/biscuit "
    "brownie tiramisu custard doughnut/donut baklava flan",
    "snack/nibble/munch/candy/sweets: chocolate crisps/chips popcorn nuts pretzel liquorice/licorice gummy "
    "toffee/caramel/fudge crackers",
    "fruit: apple pear banana orange/tangerine/clementine lemon lime grape strawberry raspberry blueberry/berry "
    "cherry peach/nectarine plum apricot mango pineapple melon/watermelon kiwi fig papaya pomegranate coconut "
    "grapefruit lychee",
    "vegetable/veg/veggie/greens: potato carrot onion garlic tomato pepper broccoli cauliflower cabbage sprouts "
    "spinach kale lettuce cucumber celery pea bean corn beetroot/beet aubergine/eggplant courgette/zucchini "
    "pumpkin/squash asparagus mushroom leek radish turnip okra avocado",
    "herb/spice/seasoning/flavour/flavor/taste: basil coriander/cilantro parsley mint rosemary thyme dill oregano "
    "cinnamon ginger cumin vanilla saffron pepper garlic salt",
    "spicy/hot/heat: chilli/chili curry jalapeno sriracha wasabi mild",
    "meat: steak/beef pork/bacon/ham/sausage chicken/turkey lamb burger vegetarian vegan",
    "seafood/fish: salmon tuna cod trout sardine/anchovy shellfish prawn/shrimp crab lobster oyster mussel/clam squid",
    "dairy: milk/lactose cheese/cheddar/brie butter cream yoghurt/yogurt",
    "nut: peanut almond walnut cashew hazelnut pistachio pecan",
    "diet/dietary: vegetarian vegan pescatarian gluten/wheat/coeliac/celiac lactose keto halal kosher fasting "
    "allergic intolerant sugar",
    "drink/drank/beverage/thirsty/sip: coffee tea juice water milk soda/cola/coke/pop/fizzy lemonade smoothie "
    "cocoa/hot_chocolate beer wine kombucha",
    "coffee/caffeine/brew/cafe: espresso latte cappuccino americano mocha flat_white decaf",
    "tea/brew/cuppa: chamomile/camomile earl_grey matcha chai oolong peppermint rooibos herbal",
    "alcohol/booze/drink/bar/pub: beer/ale/lager/stout/pint wine/champagne/prosecco whisky/whiskey/bourbon gin vodka "
    "rum tequila cider cocktail sober/teetotal",
    "restaurant/eat_out/eating_out/dine/diner/bistro: cafe takeaway/takeout pub bakery pizzeria",

    /* Home and belongings. */
    "home/house/live/reside/address/place: flat/apartment/condo cottage/cabin bungalow farm houseboat move/relocate "
    "rent/landlord/landlady/tenant/lease mortgage street/road/avenue/lane neighbourhood/neighborhood/suburb floor",
    "where/location/located: live move city town village street near under behind inside",
    "city/town/village: live move london paris berlin madrid rome lisbon amsterdam dublin edinburgh glasgow "
    "manchester vienna prague barcelona istanbul moscow york boston chicago seattle austin denver angeles francisco "
    "toronto vancouver montreal sydney melbourne tokyo kyoto seoul beijing shanghai delhi mumbai bangkok singapore "
    "dubai cairo lagos nairobi",
    "country/abroad/overseas/foreign/nation: america/usa/states canada mexico brazil argentina peru chile colombia "
    "cuba england/britain/uk scotland wales ireland france spain portugal italy germany netherlands/holland belgium "
    "switzerland austria poland greece croatia turkey sweden norway denmark finland iceland russia ukraine egypt "
    "morocco kenya nigeria ghana africa india pakistan nepal china japan korea vietnam thailand indonesia philippines"
    " australia zealand europe asia",
    "room/house: kitchen bedroom bathroom living_room/lounge attic/loft basement/cellar garage shed "
    "balcony/porch/patio garden/yard/backyard hallway study",
    "furniture: sofa/couch/settee chair/armchair table desk bed/mattress wardrobe/closet "
    "shelf/shelves/bookshelf/bookcase drawer/cupboard/cabinet lamp rug/carpet curtains/blinds",
    "appliance/machine: fridge/refrigerator/freezer oven/stove/cooker microwave dishwasher washer/washing dryer "
    "kettle toaster blender vacuum/hoover boiler/heating/heater/furnace/radiator/thermostat",
    "repair/fix/mend/wrong/problem/broken/broke/break/faulty/damage: leak/drip crack plumber mechanic",
    "decorate/renovate/renovation/remodel/diy/redo: paint wallpaper tile",
    "chore/housework/clean/tidy: laundry/washing iron dishes vacuum/hoover dust mop mow "
    "bins/trash/rubbish/garbage/recycling",
    "key/lock/locked/unlock: spare door",
    "password/code/pin/combination/passcode/login",
    "document/paperwork/papers: passport visa licence/license/permit certificate insurance expire/renew",
    "clothes/clothing/wear/wore/worn/outfit/dress/fashion: shirt/blouse jumper/sweater/hoodie/cardigan "
    "coat/jacket/parka/raincoat trousers/pants/jeans skirt suit tie hat/cap/beanie scarf gloves socks "
    "shoes/boots/trainers/sneakers/sandals/footwear pyjamas/pajamas uniform",
    "jewellery/jewelry: ring necklace/pendant/locket bracelet earrings watch brooch",
    "possession/heirloom/keepsake/treasure/treasured/sentimental/inherited/memento",
    "smell/scent/perfume/fragrance/cologne/aroma/aftershave",
    "device/gadget/tech/technology: phone computer tablet/ipad kindle/ereader console camera headphones/earbuds "
    "smartwatch printer drone headset",
    "phone/mobile/smartphone/cellphone: iphone android pixel samsung nokia",
    "computer/laptop/pc/desktop: mac/macbook thinkpad dell chromebook linux/debian/ubuntu windows keyboard",
    "internet/wifi/online/broadband/router/network: website/blog instagram facebook twitter tiktok youtube reddit "
    "social_media",
    "programming/code/coding/software/programmer/developer: python javascript typescript java rust ruby sql app",

    /* Getting about. */
    "car/vehicle/drive/drove/auto: toyota honda ford volvo volkswagen/vw skoda fiat bmw audi mercedes tesla nissan "
    "subaru mazda kia hyundai jeep renault peugeot chevy truck/pickup van/campervan/camper hatchback suv "
    "motorbike/motorcycle/scooter park/garage licence/license",
    "bike/bicycle/cycle/cyclist",
    "transport/travel: bus train/rail/railway tram subway/metro/tube/underground taxi/cab/uber ferry plane car bike",
    "plane/flight/fly/flew/flown/flies/airport/airline/airplane/aeroplane",
    "boat/ship/sail: ferry yacht/dinghy canoe/kayak/paddle row cruise seasick",
    "travel/trip/holiday/vacation/journey/visit/tour/getaway/abroad: spent went flight/fly/flew hotel/hostel/resort "
    "cruise backpack camp beach summer honeymoon souvenir",

    /* Pastimes. */
    "hobby/pastime/interest/free_time/spare_time/leisure/fun: collect knit sew paint draw pottery garden bake read "
    "write photography fishing hike climb dance sing chess puzzle game birdwatching woodwork origami yoga play",
    "craft/handmade: knit/crochet/yarn/wool sew/quilt/embroider/stitch pottery/pots/ceramics/clay "
    "woodwork/carpentry/carve/whittle/wood origami weave calligraphy model/miniature lego",
    "art/artist/artwork/creative: paint/watercolour/watercolor/oils/acrylic/canvas draw/drew/sketch/doodle/illustrate"
    " sculpt/sculpture gallery/museum/exhibition portrait",
    "photography/photo/photograph/picture/camera/photographer: lens nikon canon leica polaroid",
    "collect/collection/collector/hoard: stamps coins postcards vinyl cards",
    "sport/athletic/athlete/team: football/soccer rugby cricket baseball/softball basketball netball volleyball "
    "hockey tennis badminton squash pickleball golf swim/swam run/ran cycle row box ski/snowboard skate surf "
    "climb/boulder fence archery bowling darts gymnastics match league support",
    "team/club/side: support/supporter/fan/follow/root/cheer",
    "exercise/workout/work_out/fitness/fit/gym/active/train: run/ran/jog/runner/marathon/race walk/stroll/steps "
    "weights/lift/deadlift/squat yoga/pilates/stretch swim/swam/laps cycle/spin crossfit",
    "martial/self_defence/self_defense: judo karate taekwondo aikido jitsu kung_fu boxing/kickboxing belt",
    "winter/snow: ski snowboard skate sled/sledge",
    "fishing/angling/angler: catch/caught trout rod",
    "dance/dancer: ballet salsa tango swing waltz ballroom tap",
    "game/play/gaming/gamer: video_game board_game chess cards puzzle catch",
    "video_game/gaming/console/gamer: minecraft zelda mario pokemon fortnite skyrim tetris sims stardew elden "
    "playstation xbox nintendo steam",
    "board_game/tabletop/card_game: chess scrabble monopoly catan backgammon checkers/draughts mahjong poker bridge "
    "dungeons dominoes",
    "puzzle/brainteaser: crossword sudoku jigsaw wordle riddle trivia/quiz rubik",
    "music/song/tune/listen/track/playlist/album: band/group singer/artist jazz rock pop classical/opera blues folk "
    "country metal punk hip_hop/rap reggae techno/electronic soul concert/gig/festival vinyl/records radio "
    "podcast/audiobook headphones",
    "instrument/musical/musician/play: piano/keyboard guitar bass violin/fiddle viola cello drums flute clarinet oboe"
    " saxophone/sax trumpet trombone harp ukulele banjo accordion harmonica organ bagpipes orchestra band",
    "sing/sang/sung/singer/voice/vocal: choir/chorus karaoke soprano alto tenor baritone song",
    "film/movie/cinema: watch actor/actress director horror comedy thriller documentary animation/anime/cartoon "
    "western",
    "tv/television/telly/series/show/programme/watch: episode season netflix sitcom drama soap documentary binge "
    "anime",
    "theatre/theater/stage: play musical act/actor drama improv",
    "book/read/novel/literature/story: author/writer/novelist fiction fantasy sci_fi/science_fiction "
    "mystery/crime/detective romance biography/memoir poem/poetry/poet/verse comic/manga chapter library genre",
    "write/wrote/written/writer: novel story poem blog diary/journal essay letter",
    "news/newspaper/magazine/paper",
    NULL,
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
