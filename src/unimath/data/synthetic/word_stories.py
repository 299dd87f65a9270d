"""Word problems: change, combination, comparison, equal groups, money, rates and shares."""

from .stories import Story

DISTRACTORS = (
    "{D} has {z} {fourths}.",
    "{D} [bought|found|lost|sold] {z} {fourths}.",
    "{D} is {z} years old.",
    "The {shop} is {z} [miles|minutes|blocks] away.",
    "There are [also|] {z} {fourths} [on the shelf|in the shed|at the {shop}].",
    "{D} lives at number {z}.",
)

_TOTAL = "[in all|altogether|in total|combined|]"
_LOST = "[gave away|lost|sold|used|threw away|donated]"
_GOT = "[bought|found|got|won|was given|received]"
_HAD = "[had|started with|owned|began with]"
_AT_FIRST = "[at first|to begin with|at the start|originally|before that]"
_NOW = "[now|left|in the end]"
_CAME, _LEFT = "[came|arrived|joined them|turned up]", "[left|went away|moved on]"

WORD_STORIES = (
    Story(
        f"""{{A}} {_HAD} {{a}} {{things}}.
        [Then|Later|] {{he}} {_LOST} {{b}} [of them|{{things}}].
        [Then|After that|] {{he}} {_GOT} {{c}} [more|new] {{things}}.""",
        f"""How many {{things}} does {{he}} have [now|in the end]? => {{a}} - {{b}} + {{c}}
        How many {{things}} did {{he}} have before getting more? => {{a}} - {{b}}
        How many more {{things}} did {{A}} get than {{he}} parted with? => {{c}} - {{b}}
        How many fewer {{things}} does {{he}} have now than {_AT_FIRST}? => {{b}} - {{c}}""",
        "a = {a} + {b}",
    ),
    Story(
        """{A} had {a} {things} [at home|in a {box}|].
        {he} bought {b} [more|] {things} [at the {shop}|].
        {he} sold {c} {things}.""",
        """How many {things} does {A} have now? => {a} + {b} - {c}
        How many more {things} did {he} buy than [{he} sold|sell]? => {b} - {c}
        How many more {things} did {he} sell than [{he} bought|buy]? => {c} - {b}
        How many fewer {things} did {he} sell than {he} bought? => {b} - {c}""",
        "a = {a} + {c}",
    ),
    Story(
        f"""{{A}} {_HAD} {{a}} {{things}} and {{b}} {{others}}.
        {{he}} {_LOST} {{c}} {{things}} [and {{d}} {{others}}|, and also {{d}} {{others}}].""",
        f"""How many {{things}} does {{he}} [still have|have {_NOW}]? => {{a}} - {{c}}
        How many {{others}} does {{he}} [still have|have {_NOW}]? => {{b}} - {{d}}
        How many {{things}} and {{others}} did {{he}} have {_AT_FIRST}? => {{a}} + {{b}}
        How many more {{things}} than {{others}} did {{he}} have {_AT_FIRST}? => {{a}} - {{b}}
        How many more {{others}} than {{things}} did {{he}} part with? => {{d}} - {{c}}""",
        "a = {a} + {c}; b = {b} + {d}",
    ),
    Story(
        f"""{{A}} [has|had] {{a}} {{things}} and {{b}} {{others}}.
        [Then|Today|] {{he}} {_GOT} {{c}} more {{things}}.""",
        f"""How many {{things}} does {{he}} have now? => {{a}} + {{c}}
        How many more {{things}} than {{others}} does {{he}} have now? => {{a}} + {{c}} - {{b}}
        How many more {{others}} than {{things}} does {{he}} have now? => {{b}} - ({{a}} + {{c}})
        How many {{things}} and {{others}} does {{he}} have {_TOTAL}? => {{a}} + {{b}} + {{c}}""",
    ),
    Story(
        f"""{{A}} {_HAD} some {{things}}.
        {{he}} gave {{a}} {{things}} to {{B}} and {{b}} to {{C}}.
        [Now {{he}} has {{c}} {{things}}|{{he}} has {{c}} {{things}} left|That left {{him}} with {{c}}].""",
        f"""How many {{things}} did {{A}} have {_AT_FIRST}? => {{a}} + {{b}} + {{c}}
        How many {{things}} did {{he}} give away {_TOTAL}? => {{a}} + {{b}}
        How many more {{things}} did {{he}} give to {{B}} than to {{C}}? => {{a}} - {{b}}
        How many more {{things}} did {{C}} get than {{B}}? => {{b}} - {{a}}""",
    ),
    Story(
        f"""{{A}} had some {{things}}.
        After {{he}} {_LOST} {{a}} [of them|{{things}}], {{he}} [had {{b}} left|still had {{b}}|was left with {{b}}].""",
        f"How many {{things}} did {{he}} have {_AT_FIRST}? => {{a}} + {{b}}",
    ),
    Story(
        f"""{{A}} had some {{things}}.
        {{he}} {_GOT} {{a}} more [{{things}}|and {{c}} {{others}}].
        Now {{he}} has {{b}} {{things}}.""",
        f"How many {{things}} did {{he}} have {_AT_FIRST}? => {{b}} - {{a}}",
    ),
    Story(
        """{A} had {a} {things} [and {c} {others}|].
        {he} [gave some {things} to {B}|gave some of the {things} away].
        [Now|Afterwards|] {he} has {b} {things} [left|].""",
        "How many {things} did {he} give [away|]? => {a} - {b}",
    ),
    Story(
        """{A} had {a} {things}.
        {he} lost {c} {things} and then {B} gave {him} some more.
        Now {he} has {b} {things}.""",
        "How many {things} did [{B} give {him}|{A} get from {B}]? => {b} - ({a} - {c})",
        "a = {a} + {c}",
    ),
    Story(
        """{A} had {a} {things}.
        {B} gave {him} {c} more, and then {A} sold some.
        {A} has {b} {things} left.""",
        "How many {things} did {A} sell? => {a} + {c} - {b}",
    ),
    Story(
        f"""[There were {{a}} {{crowd}} and {{b}} {{crowd2}} {{there}}|{{a}} {{crowd}} and {{b}} {{crowd2}} were {{there}}].
        [Then|Soon|] {{c}} more {{crowd}} {_CAME}.""",
        f"""How many {{crowd}} are {{there}} now? => {{a}} + {{c}}
        How many more {{crowd}} than {{crowd2}} are {{there}} now? => {{a}} + {{c}} - {{b}}
        How many more {{crowd2}} than {{crowd}} are {{there}} now? => {{b}} - ({{a}} + {{c}})
        How many {{crowd}} and {{crowd2}} are there {_TOTAL}? => {{a}} + {{b}} + {{c}}""",
    ),
    Story(
        """There were {a} {crowd} {there}.
        {b} {crowd} left [and|while] {c} [more|other] {crowd} arrived.""",
        """How many {crowd} are {there} now? => {a} - {b} + {c}
        How many more {crowd} left than arrived? => {b} - {c}
        How many more {crowd} arrived than left? => {c} - {b}
        How many fewer {crowd} are {there} now than before? => {b} - {c}""",
        "a = {a} + {b}",
    ),
    Story(
        f"""Some {{crowd}} were {{there}}.
        {{a}} {{crowd}} {_LEFT} [and {{c}} {{crowd2}} {_CAME}|].
        [Then|Now] there were {{b}} {{crowd}} [left|{{there}}].""",
        f"How many {{crowd}} were there {_AT_FIRST}? => {{a}} + {{b}}",
    ),
    Story(
        f"""{{a}} {{crowd}} were {{there}}.
        Some more {{crowd}} {_CAME} [and {{c}} {{crowd2}} {_LEFT}|].
        Now there are {{b}} {{crowd}} [in all|{{there}}].""",
        f"How many [more|] {{crowd}} {_CAME}? => {{b}} - {{a}}",
    ),
    Story(
        """There were {a} {crowd} {there}.
        Some of them left, and {c} new {crowd} came.
        Now there are {b} {crowd}.""",
        """How many {crowd} left? => {a} + {c} - {b}
        How many more {crowd} left than came? => {a} - {b}""",
    ),
    Story(
        "[There are|{A} counted|{A} saw] {a} {crowd}, {b} {crowd2} and {c} {crowd3} {there}.",
        f"""How many more {{crowd}} than {{crowd2}} are there? => {{a}} - {{b}}
        How many more {{crowd3}} than {{crowd}} are there? => {{c}} - {{a}}
        How many fewer {{crowd2}} than {{crowd3}} are there? => {{c}} - {{b}}
        How many {{crowd}} and {{crowd3}} are there {_TOTAL}? => {{a}} + {{c}}
        How many {{crowd2}} and {{crowd3}} are there {_TOTAL}? => {{b}} + {{c}}
        How many more {{crowd}} are there than {{crowd2}} and {{crowd3}} together? => {{a}} - ({{b}} + {{c}})
        What is the difference between the number of {{crowd2}} and the number of {{crowd}}? => {{b}} - {{a}}""",
    ),
    Story(
        """{A} {did} {a} {works} {t1}.
        {A} {did} {b} {works} {t2}.
        {A} [also|] {did} {c} {extras} [{t1}|{t2}].""",
        f"""How many {{works}} did {{he}} {{do}} {_TOTAL}? => {{a}} + {{b}}
        How many more {{works}} did {{he}} {{do}} {{t1}} than {{t2}}? => {{a}} - {{b}}
        How many more {{works}} did {{he}} {{do}} {{t2}} than {{t1}}? => {{b}} - {{a}}
        How many fewer {{works}} did {{he}} {{do}} {{t1}} than {{t2}}? => {{b}} - {{a}}
        How many more {{works}} than {{extras}} did {{he}} {{do}}? => {{a}} + {{b}} - {{c}}""",
        any_order=True,
    ),
    Story(
        "{A} {went} {a} {units} {t1}, {b} {units} {t2} and {c} {units} {t3}.",
        f"""How many {{units}} did {{he}} {{go}} {_TOTAL}? => {{a}} + {{b}} + {{c}}
        How many {{units}} did {{he}} {{go}} {{t1}} and {{t3}}? => {{a}} + {{c}}
        How many {{units}} did {{he}} {{go}} {{t2}} and {{t3}}? => {{b}} + {{c}}
        How many more {{units}} did {{he}} {{go}} {{t3}} than {{t2}}? => {{c}} - {{b}}
        How many more {{units}} did {{he}} {{go}} {{t1}} than {{t3}}? => {{a}} - {{c}}
        How many fewer {{units}} did {{he}} {{go}} {{t2}} than {{t1}}? => {{a}} - {{b}}""",
    ),
    Story(
        """{A} {did} {a} {works} [and {d} {extras}|].
        {B} {did} {b} {works}.
        {C} {did} {c} {works}.""",
        """How many {works} did {A} and {C} {do} [together|in all]? => {a} + {c}
        How many {works} did [they|the three of them] {do} [altogether|in all]? => {a} + {b} + {c}
        How many more {works} did {B} {do} than {A}? => {b} - {a}
        How many more {works} did {B} {do} than {C}? => {b} - {c}
        How many fewer {works} did {C} {do} than {A}? => {a} - {c}""",
        any_order=True,
    ),
    Story(
        """{A} has {a} {things}.
        [{B} has {b} more {things} than {A}|{A} has {b} fewer {things} than {B}|{A} has {b} {things} less than {B}].
        [{C} has {c} fewer {things} than {B}|{B} has {c} more {things} than {C}].""",
        """How many {things} does {B} have? => {a} + {b}
        How many {things} does {C} have? => {a} + {b} - {c}
        How many {things} do {A} and {B} have [together|in all]? => {a} + {b} + {a}""",
        any_order=True,
    ),
    Story(
        """{A} {did} {a} {works}.
        [{A} {did} {b} more {works} than {B}|{B} {did} {b} fewer {works} than {A}].
        {B} {did} {c} {extras}.""",
        """How many {works} did {B} {do}? => {a} - {b}
        How many {works} did they {do} [together|altogether]? => {a} - {b} + {a}""",
        any_order=True,
    ),
    Story(
        """There are {a} {crowd} {there}.
        There are [{b} more {crowd} than {crowd2}|{b} fewer {crowd2} than {crowd}].
        There are [{c} more {crowd3} than {crowd}|{c} fewer {crowd} than {crowd3}].""",
        """How many {crowd2} are [there|{there}]? => {a} - {b}
        How many {crowd3} are [there|{there}]? => {a} + {c}
        How many {crowd} and {crowd2} are there in all? => {a} - {b} + {a}""",
        any_order=True,
    ),
    Story(
        """The {big} is {a} {measure} {tall}.
        [The {big} is {b} {measure} {taller} than the {small}|The {small} is {b} {measure} {shorter} than the {big}].""",
        "How {tall} is the {small}? => {a} - {b}",
        any_order=True,
    ),
    Story(
        """The {big} is {a} {measure} {tall}.
        The {small} is {b} {measure} {tall}.""",
        """How much {taller} is the {big} than the {small}? => {a} - {b}
        How much {taller} is the {small} than the {big}? => {b} - {a}
        How much {shorter} is the {small} than the {big}? => {a} - {b}""",
        any_order=True,
    ),
    Story(
        """{A} [wants|plans|needs|has] to {do} {a} {works} and {c} {extras}.
        {he} [already|] {did} {b} {works} [{t1}|so far|].""",
        """How many more {works} does {he} [need|have] to {do}? => {a} - {b}
        How many more {works} than {extras} [does {he} plan|did {he} set out] to {do}? => {a} - {c}
        How many more {extras} than {works} does {he} still have to {do}? => {c} - ({a} - {b})""",
        "a = {a} + {b}",
    ),
    Story(
        """The {shop} has {a} {things} and {others} [in all|altogether].
        {b} of them are {things} [and the rest are {others}|].""",
        """How many {others} [are there|does it have]? => {a} - {b}
        How many more {things} than {others} are there? => {b} - ({a} - {b})""",
    ),
    Story(
        """{A} has {i} {boxes} of {things} [and {j} {boxes} of {others}|, and {j} {boxes} of {others} too].
        Each {box} [holds|has|contains] {a} [items|pieces].""",
        """How many {things} does {he} have? => {i} * {a}
        How many {others} does {he} have? => {j} * {a}
        How many items does {he} have in all? => ({i} + {j}) * {a}
        How many more {things} than {others} does {he} have? => ({i} - {j}) * {a}
        How many {boxes} does {he} have? => {i} + {j}""",
    ),
    Story(
        """Each {box} [has|holds|contains] {a} {things} and {b} {others}.
        [There are|The {shop} has|{A} has] {i} {boxes}.""",
        """How many {things} are there [in all|]? => {a} * {i}
        How many {others} are there [in all|]? => {b} * {i}
        How many {things} and {others} are there altogether? => ({a} + {b}) * {i}
        How many more {things} than {others} are in each {box}? => {a} - {b}""",
        any_order=True,
    ),
    Story(
        """{A} has {m} {things} [and {n} {others}|, as well as {n} {others}].
        {he} [shares|divides|splits] them [equally|evenly] [among|between] {i} [friends|children|{boxes}].""",
        """How many {things} [does each get|go to each one]? => {m} / {i}
        How many {others} [does each get|go to each one]? => {n} / {i}
        How many items does each get in all? => ({m} + {n}) / {i}""",
        "m = {i} * {a}; n = {i} * {b}",
    ),
    Story(
        f"""{{A}} had {{m}} {{things}}.
        {{he}} {_LOST} {{b}} of them.
        {{he}} [packed|put|sorted] the rest into {{boxes}} [of {{i}}|, with {{i}} in each].""",
        """How many {boxes} did {he} [fill|use|make]? => ({m} - {b}) / {i}
        How many {things} went into the {boxes}? => {m} - {b}""",
        "m = {i} * {j} + {b}",
    ),
    Story(
        """{A} gave {i} {things} and {j} {others} to each of {his} [friends|guests|students].
        {he} gave out {m} {things} [in all|altogether].""",
        """How many people [got some|were there]? => {m} / {i}
        How many {others} did {he} give out? => {m} / {i} * {j}""",
        "m = {i} * {a}",
    ),
    Story(
        """[The {shop} has|There are] {m} {things} to pack.
        [Each|One|A] {box} [holds|can hold|takes] {i} {things}.""",
        """How many {boxes} are needed to hold them all? => ceil({m} / {i})
        How many {boxes} can be filled completely? => floor({m} / {i})
        How many {things} are left over after the full {boxes} are packed? => mod({m}, {i})""",
        "m = {i} * {a} + 1",
        any_order=True,
    ),
    Story(
        """{A} can {do} {i} {works} [each|every|a|per] day.
        {B} can {do} {j} {works} [each|a|per] day.""",
        """How many {works} can {A} {do} in {k} days? => {i} * {k}
        How many {works} can {B} {do} in a week? => {j} * 7
        How many days will {A} [need|take] to {do} {m} {works}? => {m} / {i}
        How long will it take {B} to {do} {n} {works}? => {n} / {j}
        How many {works} can they {do} together in {k} days? => ({i} + {j}) * {k}
        How many more {works} than {B} can {A} {do} in {k} days? => ({i} - {j}) * {k}""",
        "m = {i} * {a}; n = {j} * {b}",
        any_order=True,
    ),
    Story(
        "{A} {went} {m} {units} in {i} days, the same amount each day.",
        """How many {units} did {he} {go} [each|per] day? => {m} / {i}
        At this rate, how many {units} would {he} {go} in {j} days? => {m} / {i} * {j}
        At this rate, how many days would it take to {go} {n} {units}? => {n} / ({m} / {i})""",
        "m = {i} * {a}; n = {a} * {k}",
    ),
    Story(
        """{A} has {m} {things}.
        {A} has {i} times as many {things} as {B}.
        {C} has [twice|two times] as many as {A}.""",
        """How many {things} does {B} have? => {m} / {i}
        How many {things} does {C} have? => {m} * 2
        How many more {things} does {A} have than {B}? => {m} - {m} / {i}""",
        "m = {i} * {a}",
    ),
    Story(
        """{A} bought {i} {boxes} of {things}, with {a} in each {box}.
        {he} [already had|also has] {b} [loose|other] {things}.""",
        """How many {things} does {he} have [now|in all]? => {i} * {a} + {b}
        How many {things} did {he} buy? => {i} * {a}""",
    ),
    Story(
        """{A} has ${m}.
        [A|Each|One] {thing} costs ${p}.
        [A|Each|One] {other} costs ${q}.""",
        """How much do {i} {things} cost? => {i} * {p}
        How much more does a {thing} cost than a {other}? => {p} - {q}
        How much [cheaper|less] is a {thing} than a {other}? => {q} - {p}
        What is the total cost of a {thing} and a {other}? => {p} + {q}
        What do {i} {things} and {j} {others} cost [in all|together]? => {i} * {p} + {j} * {q}
        How much money will {A} have left after buying {i} {others}? => {m} - {i} * {q}
        How much is left if {A} buys a {thing} and a {other}? => {m} - {p} - {q}
        How many {things} can {A} [buy|afford]? => floor({m} / {p})""",
        "m = 20..200",
        any_order=True,
    ),
    Story(
        "{A} [paid|spent] ${m} [for|on] {i} {things} [and ${q} for a {other}|].",
        """How much did [each|one] {thing} cost? => {m} / {i}
        How much would {j} {things} cost? => {m} / {i} * {j}""",
        "m = {i} * {p}",
    ),
    Story(
        """{A} bought {i} {things} [at|for] ${p} each.
        {he} paid with [a ${m} bill|${m}].""",
        """How much change did {he} get? => {m} - {i} * {p}
        How much did {he} spend? => {i} * {p}""",
        "m = [20|50|100]",
    ),
    Story(
        "A {thing} [costs|is priced at|normally sells for] ${m}.",
        """What is the price after a {n}% discount? => {m} - {m} * {n} / 100
        How much is saved when it is {n}% off? => {m} * {n} / 100
        What is the total with {k}% [sales|] tax? => {m} + {m} * {k} / 100
        If the price [rises|goes up|increases] by {n}%, what is the new price? => {m} + {m} * {n} / 100
        How much is a {n}% tip on that? => {m} * {n} / 100""",
        "m = {a} * [2|5|10]; n = 5 * {i}",
        whole=False,
    ),
    Story(
        """There are {m} {crowd} {there}.
        {n}% of them [are young|are new|came early].""",
        """How many [is that|are they]? => {m} * {n} / 100
        How many [are the others|of the {crowd} remain if those leave]? => {m} - {m} * {n} / 100""",
        "m = 20 * {i}; n = 5 * {j}",
    ),
    Story(
        """{A} had {m} {things}.
        {he} gave {u}/{v} of them to {B}.""",
        """How many {things} did {B} get? => {m} * {u} / {v}
        How many {things} does {A} have left? => {m} - {m} * {u} / {v}""",
        "u = 1..3; v = 4..8; m = {v} * {i}",
    ),
    Story(
        """{A} had {m} {things}.
        {he} [gave away|sold|lost] half of them, and then [found|bought] {b} more.""",
        "How many {things} does {he} have now? => {m} / 2 + {b}",
        "m = 2 * {a}",
    ),
    Story(
        "A [train|car|bus|boat|cyclist] [travels|goes|moves] at {a} [km per hour|km/h|kilometers an hour].",
        """How far does it go in {i} hours? => {a} * {i}
        How many hours does it take to [cover|travel] {m} km? => {m} / {a}""",
        "a = 12..120; m = {a} * {j}",
    ),
    Story(
        "A [train|car|bus|plane|runner] [covers|travels] {m} [miles|km] in {i} hours.",
        "What is its [average|] speed? => {m} / {i}",
        "m = {a} * {i}",
    ),
    Story(
        "A rectangular [garden|room|field|rug|pool] is {a} [m|meters] long and {i} [m|meters] wide.",
        """What is its area? => {a} * {i}
        [What is its perimeter|How much fence goes around it]? => ({a} + {i}) * 2""",
    ),
    Story(
        "{A} [scored|got] {a}, {b} and {c} [points|marks] in three [tests|games].",
        "What [is|was] {his} [average|mean] [score|]? => ({a} + {b} + {c}) / 3",
        whole=False,
    ),
    Story(
        "The [film|lesson|match|concert] [starts|begins] at {h}:{u} [P.M.|pm].",
        """It lasts {v} minutes. [When|At what time] does it end? => {h}:{u} P.M. + minutes({v})
        It lasts {j} hours. [When|At what time] does it end? => {h}:{u} P.M. + hours({j})
        It ends at {g}:{v} P.M. How long does it last? => {g}:{v} P.M. - {h}:{u} P.M.""",
        "h = 1..6; g = 7..9; u = 5 * [2|3|4|6|8|9]; v = 5 * [2|3|4|5|7|9|10]; j = 2..4",
        whole=False,
    ),
)
