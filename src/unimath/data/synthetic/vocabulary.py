"""The people, things and places that fill the templates."""

import calendar
import random

_SHE = "Amara Beth Carla Dina Elena Farah Grace Hana Ines Jade Kiri Lucy Maya Nora Olga Priya Rosa Sofia Tess Uma Wendy Yuki Zoe"
_HE = "Amir Ben Carlos Dev Eli Felix Gus Hugo Ivan Jonas Kofi Liam Mateo Nick Omar Pedro Quinn Ravi Sam Theo Victor Wei Yusuf"
_THINGS = (
    "apple,apples;peach,peaches;plum,plums;lemon,lemons;egg,eggs;muffin,muffins;cookie,cookies;candy,candies",
    "pencil,pencils;pen,pens;eraser,erasers;notebook,notebooks;marker,markers;ruler,rulers;folder,folders",
    "marble,marbles;sticker,stickers;stamp,stamps;coin,coins;shell,shells;postcard,postcards;bead,beads;badge,badges",
    "toy car,toy cars;kite,kites;puzzle,puzzles;doll,dolls;balloon,balloons;tennis ball,tennis balls;robot,robots",
    "red button,red buttons;blue button,blue buttons;green button,green buttons;white button,white buttons",
    "tulip,tulips;rose,roses;daisy,daisies;lily,lilies;fern,ferns",
    "novel,novels;comic,comics;magazine,magazines;map,maps;poster,posters;photo,photos",
    "shirt,shirts;hat,hats;scarf,scarves;belt,belts;jacket,jackets",
    "bottle of juice,bottles of juice;can of soup,cans of soup;jar of jam,jars of jam;loaf of bread,loaves of bread",
    "nail,nails;screw,screws;bolt,bolts;brick,bricks;tile,tiles;plank,planks",
)
_CONTAINERS = (
    "box,boxes;bag,bags;basket,baskets;crate,crates;pack,packs;tray,trays;pile,piles;carton,cartons;row,rows;bin,bins"
)
# The verb, its past, what it acts on, and another thing that it acts on.
_ACTIVITIES = (
    "read,read,pages,poems;bake,baked,rolls,pies;sell,sold,tickets,programs;plant,planted,trees,bushes;"
    "catch,caught,fish,crabs;pick,picked,pears,cherries;solve,solved,sums,riddles;write,wrote,letters,emails;"
    "wash,washed,cars,vans;paint,painted,chairs,tables;score,scored,goals,penalties;do,did,sit-ups,squats;"
    "deliver,delivered,parcels,newspapers;fold,folded,towels,sheets;see,saw,owls,foxes;make,made,bracelets,necklaces;"
    "collect,collected,cans,bottles;fix,fixed,bikes,scooters;eat,ate,grapes,almonds;draw,drew,pictures,cartoons"
)
_MEASURES = (
    "run,ran,miles;walk,walked,kilometers;swim,swam,laps;drive,drove,miles;cycle,cycled,kilometers;climb,climbed,meters;"
    "spend,spent,dollars;earn,earned,dollars;save,saved,dollars;practice,practiced,minutes;work,worked,hours;"
    "use,used,liters;lift,lifted,pounds;dig,dug,feet"
)
_TIMES = (
    "on Monday,on Tuesday,on Wednesday;in the morning,in the afternoon,in the evening;last week,this week,two weeks ago;"
    "yesterday,today,last Sunday;in May,in June,in July;on Friday,on Saturday,on Sunday;before lunch,after lunch,at night;"
    "last year,this year,long ago;at home,at school,at camp"
)
_CROWDS = (
    "ducks,geese,swans,on the pond;boys,girls,teachers,in the hall;adults,children,dogs,in the park;"
    "sheep,goats,cows,in the field;cars,trucks,buses,in the lot;men,women,children,on the train;"
    "bees,wasps,moths,in the garden;sparrows,crows,pigeons,on the roof;students,parents,coaches,at the game;"
    "frogs,turtles,newts,by the river;tourists,guides,guards,in the museum;boats,canoes,rafts,on the lake"
)
_SURNAMES = (
    "Abbott Baptiste Castillo Dunn Eriksen Fontaine Gupta Hale Ito Jensen Kowalski Larkin Mbeki Novak Okafor Pruitt"
)
_CITIES = (
    "Boston,Denver,Houston,Lagos,Lima,Madrid,Manila,Miami,Mumbai,Ohio,Oregon,Seattle,Sydney,Texas,Toronto,New York"
)
_FIRMS = "Norvex,Bluepeak,Harlow Foods,Trandor,Kestrel Air,Omnicore,Vantis,Redfern Motors,Zentek,Maple Bank"
_SOURCES = "the Herald,the Tribune,the Gazette,the Courier,a local station,a wire service"


def _pick(rng: random.Random, options: str, names: str) -> dict[str, str]:
    return dict(zip(names.split(), rng.choice(options.split(";")).split(","), strict=True))


def draw_words(rng: random.Random) -> dict[str, str]:
    """One consistent cast for a story."""
    names = rng.sample([*_SHE.split(), *_HE.split()], 6)
    words = dict(zip("ABCDEF", names, strict=True))
    words |= (
        {"he": "she", "his": "her", "him": "her"}
        if names[0] in _SHE.split()
        else {"he": "he", "his": "his", "him": "him"}
    )
    for kind, pair in zip(
        ("thing", "other", "third", "fourth"), rng.sample(rng.choice(_THINGS).split(";"), 4), strict=True
    ):
        words[kind], words[f"{kind}s"] = pair.split(",")
    words |= _pick(rng, _CONTAINERS, "box boxes") | _pick(rng, _ACTIVITIES, "do did works extras")
    words |= _pick(rng, _MEASURES, "go went units") | _pick(rng, _TIMES, "t1 t2 t3")
    return words | _pick(rng, _CROWDS, "crowd crowd2 crowd3 there")


def draw_news_words(rng: random.Random) -> dict[str, str]:
    """The people, place, company and source of a news item."""
    words = dict(zip("XY", rng.sample(_SURNAMES.split(), 2), strict=True), month=rng.choice(calendar.month_name[1:]))
    lists = {"city": _CITIES, "firm": _FIRMS, "source": _SOURCES}
    return words | {name: rng.choice(options.split(",")) for name, options in lists.items()}
