- numbers: m = {i} * {p}; n = {j} * {p}; d = 12 * {p}
  questions: |
    If {i} {things} cost ${m}, [how much do|what do|what is the cost of] {j} {things} [cost|]? => {m} / {i} * {j}
    {i} [kg|pounds] of [rice|apples|cheese|coffee] cost ${m}. [How much are|What is the price of] {j} [of them|at that rate]? => {m} / {i} * {j}
    A pack of {i} {things} is ${m}. [What is the price of one|How much is that each|What is the unit price]? => {m} / {i}
    I paid ${m} for {i} [gallons|liters] of [gas|paint|oil]. [What is the unit price|How much was each]? => {m} / {i}
    {i} {things} cost ${m}. How many can I [buy|get] [with|for] ${n}? => {n} / ({m} / {i})
    {A} [earned|was paid|made] ${m} [for|in] {i} hours. How much would {he} earn in {j} hours? => {m} / {i} * {j}
    {A} [earned|was paid|made] ${m} [for|in] {i} hours. What is {his} hourly [rate|wage|pay]? => {m} / {i}
    How much will {j} [tickets|meters of cloth|rides] cost if {i} cost ${m}? => {m} / {i} * {j}
    A dozen [eggs|roses|donuts] cost ${d}. How much is that [each|for one]? => {d} / 12
- numbers: s = 2..9; g = 25 * [2|3|4|6]; m = {i} * {s}; n = {j} * {s}; w = {i} * {g}; x = {m} * {k}
  questions: |
    A recipe [needs|uses|calls for] {i} [cups of flour|eggs|spoons of sugar] [for|to make] {m} [muffins|pancakes|cookies]. How many are needed for {x}? => {i} / {m} * {x}
    A recipe for {i} people [uses|needs] {w} [g|grams|ml] of [pasta|rice|stock]. How much is needed for {j} people? => {w} / {i} * {j}
    It takes {m} [lemons|oranges] to make {i} jugs of juice. How many does it take to make {j} jugs? => {m} / {i} * {j}
    {i} cans of paint cover {m} square meters. How many cans are needed for {n} square meters? => {n} / ({m} / {i})
    A [machine|printer|robot] makes {w} [parts|copies|labels] in {i} minutes. How many does it make in {j} minutes? => {w} / {i} * {j}
    A [machine|pump|tap] fills {m} [bottles|buckets] in {i} minutes. How long does it [take|need] to fill {n}? => {n} / ({m} / {i})
    {A} types {w} words in {i} minutes. How many words [is that per|does {he} type each] minute? => {w} / {i}
    On a map, 1 [cm|inch] [stands for|represents|is] {g} km. Two towns are {i} apart on the map. What is the real distance? => {i} * {g}
    A map's scale is {i} cm to {m} km. How many km is {j} cm? => {m} / {i} * {j}
    On a plan, 1 cm represents {s} m. How many cm long is a {m} m wall on the plan? => {m} / {s}
    A car goes {w} [miles|km] on {i} [gallons|liters] of fuel. How far can it go on {j}? => {w} / {i} * {j}
    My car [went|did] {w} miles on {i} gallons. [How many miles per gallon is that|What is its mpg]? => {w} / {i}
    A van [gets|does] {g} miles per gallon. How many gallons does a {w} mile trip [take|use]? => {w} / {g}
    A {i} m pole casts a {m} m shadow. How tall is a tree whose shadow is {n} m? => {i} / {m} * {n}
    For every {i} {things} sold, a shop sells {j} {others}. It sold {m} {things}. How many {others} did it sell? => {m} / {i} * {j}
    There must be one adult for every {i} children. How many adults are needed for {m} children? => {m} / {i}
    {i} out of every {g} [bulbs|phones] are faulty. How many are faulty in a batch of {w}? => {i} / {g} * {w}
- numbers: s = 4..12; d = 50 * {j}; f = [1.5|1.6|1.8|2|1.25]; r = [0.8|0.9|1.1|1.2|1.25|1.5]; m = 20 * {i}
  whole: false
  questions: |
    A car uses {s} liters [of fuel|] [per|every|for each] 100 km. How much does it [need|use] for {d} km? => {s} / 100 * {d}
    A car uses {s} liters per 100 km, and fuel costs ${f} a liter. What does a {d} km trip cost? => {s} / 100 * {d} * {f}
    1 [euro|pound] is worth {r} dollars. How many dollars do I get for {m}? => {m} * {r}
    The exchange rate is {r} francs to the dollar. How many francs is ${m}? => {m} * {r}
- numbers: u = 1..7; v = {u} + [1|2|3]; w = {v} + [1|2]; s = {i} * [1|1|2|5|10]; m = ({u} + {v}) * {s}; x = {u} * {s}; y = {v} * {s}; d = {y} - {x}; t = ({u} + {v} + {w}) * {s}
  questions: |
    The ratio of {crowd} to {crowd2} [{there}|] is {u}[:| to ]{v}. There are {m} [in all|altogether]. How many are {crowd2}? => {m} / ({u} + {v}) * {v}
    The ratio of {crowd} to {crowd2} [{there}|] is {u}[:| to ]{v}. There are {m} [in all|altogether]. How many are {crowd}? => {m} / ({u} + {v}) * {u}
    A class of {m} has boys and girls in the ratio {v}:{u}. How many [boys are there|are boys]? => {m} / ({v} + {u}) * {v}
    {A} and {B} [share|split|divide] ${m} in the ratio {u}:{v}. How much does {B} get? => {m} / ({u} + {v}) * {v}
    {A} and {B} [share|split|divide] {m} {things} in the ratio {v}:{u}. How many does {A} get? => {m} / ({v} + {u}) * {v}
    [Divide|Split|Share] {m} in the ratio {u}:{v}. What is the [larger|bigger] [part|share]? => {m} / ({u} + {v}) * {v}
    Two numbers are in the ratio {u}:{v} and [add up to|their sum is] {m}. What is the smaller number? => {m} / ({u} + {v}) * {u}
    ${t} is [shared|divided] in the ratio {u}:{v}:{w}. What is the largest share? => {t} / ({u} + {v} + {w}) * {w}
    The ratio of {things} to {others} is {u}[:| to ]{v}. If there are {x} {things}, how many {others} are there? => {x} / {u} * {v}
    The ratio of {things} to {others} is {u}[:| to ]{v}. If there are {y} {others}, how many {things} are there? => {y} / {v} * {u}
    [Paint|A drink] is mixed from {u} parts red to {v} parts white. How much white goes with {x} [liters|cups] of red? => {x} / {u} * {v}
    Sand and cement are mixed in the ratio {v}:{u}. How much cement is needed for {y} kg of sand? => {y} / {v} * {u}
    The ratio of {crowd} to {crowd2} is {u}:{v}, and there are {x} {crowd}. How many are there in all? => {x} / {u} * ({u} + {v})
    Two numbers in the ratio {u}:{v} differ by {d}. What is the larger one? => {d} / ({v} - {u}) * {v}
- numbers: s = 2..6; m = {j} * {s}; w = {i} * {s}; x = {i} * {j} * {s}; f = {s} * [3|6]; g = {f} * [2|1.5|3]
  whole: false
  questions: |
    {i} [workers|men|painters] [finish a job|build a wall|paint a house] in {m} days. How long would {j} take? => {i} * {m} / {j}
    It takes {i} [pumps|taps] {m} hours to [fill|empty] a pool. How many hours would {j} of them take? => {i} * {m} / {j}
    {w} people can do a piece of work in {j} days. How many people are needed to do it in {s} days? => {w} * {j} / {s}
    Food for {i} [horses|campers] lasts {m} days. How long does it last for {j}? => {i} * {m} / {j}
    {A} can [paint a room|mow a field|do a job] in {f} hours and {B} can do it in {g} hours. How long do they take [together|working together]? => 1 / (1 / {f} + 1 / {g})
    One [pipe|tap] fills a tank in {g} minutes and another in {f} minutes. How long do both take? => 1 / (1 / {g} + 1 / {f})
    A tap fills a tank in {f} hours, and a leak empties it in {g} hours. How long does it take to fill with both open? => 1 / (1 / {f} - 1 / {g})
    {A} and {B} together finish a job in {f} days. {A} alone takes {g} days. How many days does {B} take alone? => 1 / (1 / {f} - 1 / {g})
    A [worker|machine] packs {w} boxes in {i} hours. How many can {j} of them pack in {k} hours? => {w} / {i} * {j} * {k}
    {i} machines make {x} toys in {j} hours. How many toys does one machine make in an hour? => {x} / {i} / {j}
