- numbers: t = {i} + {j} + {k}; m = 10 * {j} + 20; n = 5 * {k}; f = {k} / 20; u = 2..4; w = 5..10
  whole: false
  questions: |
    A [bag|jar|box] [has|holds|contains] {i} red and {j} blue [marbles|balls|counters]. What is the [probability|chance] of [picking|drawing] a red one? => {i} / ({i} + {j})
    There are {i} {things} and {j} {others} in a {box}. One is picked at random. What is the probability that it is a {other}? => {j} / ({i} + {j})
    A bag has {i} red, {j} green and {k} yellow [sweets|beads]. What is the probability of [taking|choosing] a green one? => {j} / ({i} + {j} + {k})
    A bag has {i} red, {j} green and {k} yellow [sweets|beads]. What is the probability that one taken at random is not red? => ({j} + {k}) / ({i} + {j} + {k})
    A raffle sells {m} tickets and I [buy|hold] {i}. What is the probability that I win? => {i} / {m}
    A spinner has {t} equal sections, and {i} are [blue|shaded]. What is the probability of landing on one of those? => {i} / {t}
    The probability of [rain|winning|a delay] is {f}. What is the probability that it does not happen? => 1 - {f}
    There is a {n}% chance of [snow|rain]. What is the percent chance that there is none? => 100 - {n}
    A coin is [flipped|tossed] {u} times. What is the probability that it lands heads every time? => (1 / 2) ^ {u}
    A fair die is rolled. What is the probability of [rolling|getting] a {u}? => 1 / 6
    What is the probability of rolling more than {u} on a [six-sided|fair] die? => (6 - {u}) / 6
    A die is rolled {m} times. How many sixes would you expect? => {m} / 6
    {A} has {i} shirts and {j} pairs of [pants|shorts]. How many [different|] outfits can {he} make? => {i} * {j}
    A menu has {u} starters, {i} mains and {j} desserts. How many different three-course meals are there? => {u} * {i} * {j}
    In how many ways can {w} [people|books] be [arranged|lined up] in a row? => factorial({w})
    How many ways are there to [choose|pick] {u} [people|toppings|books] from {w}? => choose({w}, {u})
    {t} people all shake hands with each other once. How many handshakes are there? => choose({t}, 2)
    {w} teams each play every other team once. How many [games|matches] are played? => choose({w}, 2)
    How many {u}-digit codes can be made from the 10 digits if digits may repeat? => 10 ^ {u}
- numbers: s = 2..20; d = 2..9; x = {s} + {d}; y = {x} + {d}; z = {y} + {d}; n = 8..30; u = 3..6; g = {i} * {d}; h = {j} * {d}; m = {d} * {n}; l = {x} + {y} + {n}; f = 2..4
  questions: |
    What [number comes|comes] next: {s}, {x}, {y}, {z}? => {z} + ({z} - {y})
    A sequence starts at {s} and goes up by {d} each time. What is term number {n}? => {s} + ({n} - 1) * {d}
    The first row of a [hall|theater] has {x} seats, and each row has {d} more than the one before. How many seats are in row {i}? => {x} + ({i} - 1) * {d}
    What is the sum of the [whole numbers|integers|numbers] from 1 to {m}? => {m} * ({m} + 1) / 2
    How many [whole numbers|pages] are there from {s} to {l}, including both? => {l} - {s} + 1
    A [colony|culture] of {n} [bacteria|cells] doubles every hour. How many are there after {u} hours? => {n} * 2 ^ {u}
    One [bus|bell] [comes|goes] every {i} minutes and another every {j} minutes. They have just coincided. In how many minutes will they next do so? => lcm({i}, {j})
    Buns come in packs of {i} and sausages in packs of {j}. What is the smallest number of each that gives equal amounts? => lcm({i}, {j})
    {A} has {g} {things} and {h} {others}. What is the greatest number of identical {boxes} that {he} can make with none left over? => gcd({g}, {h})
    What is the [highest common factor|HCF|GCF] of {g} and {h}? => gcd({g}, {h})
    What is the [lowest common multiple|LCM] of {i}, {j} and {f}? => lcm({i}, {j}, {f})
    Posts stand every {d} m along a straight {m} m fence, with one at each end. How many posts are there? => {m} / {d} + 1
    Of {l} students, {x} play [soccer|piano], {y} play [tennis|guitar] and {f} play both. How many play neither? => {l} - ({x} + {y} - {f})
    {x} people like tea, {y} like coffee and {f} like both. How many like at least one? => {x} + {y} - {f}
