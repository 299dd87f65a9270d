- numbers: m = [10|20|5] * {i} + [0|20|40|100]; n = 5 * {j}; t = 4..12
  whole: false
  questions: |
    A [coat|bike|sofa|lamp|tent] costs ${m} and is [marked down|reduced|discounted] by {n}%. What [does it cost now|is the sale price]? => {m} - {m} * {n} / 100
    [Boots|Headphones|Jeans] are {n}% off. They [were|normally cost] ${m}. How much [will I pay|are they now]? => {m} - {m} * {n} / 100
    [What is|How much is|] ${m} with {n}% off? => {m} - {m} * {n} / 100
    I have a {n}% coupon for a ${m} [order|blender|backpack]. How much [do I save|money comes off]? => {m} * {n} / 100
    In a sale, everything is cut by {n}%. [How much is the discount on|How much would {A} save on] a [chair|watch] marked ${m}? => {m} * {n} / 100
    [Our|The] [dinner|lunch] [bill|check] [came to|is] ${m}. How much is a {n}% tip? => {m} * {n} / 100
    The bill is ${m} and I want to [tip|leave] {n}%. [What do I pay altogether|What is the total with the tip]? => {m} + {m} * {n} / 100
    A [monitor|desk|drill] is ${m} [before tax|plus tax]. [Sales tax|VAT|The tax rate] is {t}%. [What is the final price|How much is it with tax]? => {m} + {m} * {t} / 100
    How much [tax|sales tax] is [due|charged] on a ${m} purchase at {t}%? => {m} * {t} / 100
    A [ticket|pass|subscription] was ${m} last year and has gone up [by|] {n}%. What [does it cost now|is the new price]? => {m} + {m} * {n} / 100
    Add {n}% to {m}. => {m} + {m} * {n} / 100
    Take {n}% off {m}. => {m} - {m} * {n} / 100
    A shop pays ${m} for a [rug|radio|vase] and [marks it up by|wants a profit of] {n}%. What is the selling price? => {m} + {m} * {n} / 100
    {A} bought a [phone|guitar|table] for ${m} and sold it at a loss of {n}%. [What did {he} sell it for|Find the selling price]? => {m} - {m} * {n} / 100
- numbers: m = 100 * {i} * [1|2|5|10|50]; n = 2..15; w = 5 * {j}
  whole: false
  questions: |
    [My|{A}'s] [rent|salary|monthly pay] is ${m}. It [rises|is raised|increases] by {n}%. What is [the new amount|it after the rise]? => {m} + {m} * {n} / 100
    {A} earns ${m} and gets a {n}% raise. How much [extra|more] does {he} earn? => {m} * {n} / 100
    A [town|village|club] [has|had] {m} [people|members|residents]. The number [grows|increases] by {n}%. How many are there [then|now]? => {m} + {m} * {n} / 100
    A [car|machine|van] worth ${m} loses {w}% of its value [in a year|]. What is it worth [now|afterwards]? => {m} - {m} * {w} / 100
    An agent [earns|gets] {n}% commission. How much does [she|he] make on sales of ${m}? => {m} * {n} / 100
    {A} [saves|puts aside|donates] {w}% of {his} ${m} [wages|paycheck|income]. How much is that? => {m} * {w} / 100
    {A} is paid ${m}, and {w}% is taken in tax. How much does {he} [keep|take home]? => {m} - {m} * {w} / 100
    A [factory|plant] made {m} [bulbs|parts|chips], and {n}% were [faulty|defective]. How many were [faulty|defective]? => {m} * {n} / 100
    {n}% of {m} [seeds|bulbs|eggs] [failed|were bad]. How many were [good|fine]? => {m} - {m} * {n} / 100
    A [stadium|hall|theater] with {m} seats is {w}% full. How many seats are [empty|free]? => {m} - {m} * {w} / 100
    A [stadium|hall|theater] with {m} seats is {w}% full. How many seats are [taken|occupied]? => {m} * {w} / 100
    In a [survey|poll] of {m} people, {w}% [said yes|chose tea|own a dog]. How many [people is that|did]? => {m} * {w} / 100
    Of the {m} pupils in a school, {w}% are [boys|in a club|new]. How many are [not|the rest]? => {m} - {m} * {w} / 100
    A {m} [ml|gram] [mixture|solution|drink] is {w}% [juice|salt|sugar]. How much of that does it contain? => {m} * {w} / 100
- numbers: n = 5 * {j}; o = 20 * {i} * [1|1|2|5]; l = {o} - {o} * {n} / 100; h = {o} + {o} * {n} / 100; s = {o} * {n} / 100
  whole: false
  questions: |
    [After|With] a {n}% [discount|reduction], a [coat|game|printer] costs ${l}. What [was the original price|did it cost before]? => {l} / (100 - {n}) * 100
    {A} paid ${l} for [shoes|a bag|a desk] in a {n}% off sale. What [is the normal|was the full] price? => {l} / (100 - {n}) * 100
    After [a {n}% increase|rising by {n}%], a [fare|price|fee] is ${h}. What was it [before|originally]? => {h} / (100 + {n}) * 100
    A [bill|price] of ${h} includes {n}% [tax|VAT]. What is the amount [before|without] tax? => {h} / (100 + {n}) * 100
    A dealer sells a [clock|chair] for ${h} and makes a profit of {n}%. What [is the cost price|did the dealer pay for it]? => {h} / (100 + {n}) * 100
    By selling a [radio|watch] for ${l}, a [man|trader] loses {n}%. Find [the|its] cost price. => {l} / (100 - {n}) * 100
    {n}% of a number is {s}. [What is|Find] the number[?|.] => {s} / {n} * 100
    {s} [students|members|guests], [which is|or] {n}% of the group, were [absent|late]. How many are in the [whole|] group? => {s} / {n} * 100
    {A} has read {s} pages, which is {n}% of a book. How many pages does the book have? => {s} / {n} * 100
    I saved ${s} with a {n}% discount. What was the [original|full] price? => {s} / {n} * 100
    [A price|The cost of a ticket|Attendance|A score] [rose|went up|increased|grew] from {o} to {h}. [What is the percentage increase|By what percent did it rise]? => ({h} - {o}) / {o} * 100
    [A price|The number of visitors|{A}'s bill] [fell|dropped|went down|decreased] from {o} to {l}. [What is the percent decrease|By what percentage did it fall]? => ({o} - {l}) / {o} * 100
    A [jacket|kettle|scooter] was ${o} and is now ${l}. What [percent off is that|is the percentage discount]? => ({o} - {l}) / {o} * 100
    A club has {h} members this year, up from {o} last year. What is the percent [growth|increase]? => ({h} - {o}) / {o} * 100
    {A} [buys|bought] a [bike|painting|camera] for ${o} and [sells|sold] it for ${h}. What is [{his}|the] [percentage profit|gain percent]? => ({h} - {o}) / {o} * 100
    A [cycle|table] bought for ${o} is sold for ${l}. [Find the loss percent.|What is the percentage loss?] => ({o} - {l}) / {o} * 100
    {A} [buys|bought] a [bike|painting|camera] for ${o} and [sells|sold] it for ${h}. How much profit [does|did] {he} make? => {h} - {o}
    {A} [got|scored|answered] {s} out of {o} [on a test|in a quiz|right]. What [percent is that|is {his} score as a percentage]? => {s} / {o} * 100
    A team played {o} games and won {l}. What percent [of its games|] did it win? => {l} / {o} * 100
    A team played {o} games and won {l}. What percent [of its games|] did it [not win|lose]? => ({o} - {l}) / {o} * 100
    There are {s} {crowd} and {l} {crowd2} {there}. What percentage of them are {crowd}? => {s} / ({s} + {l}) * 100
    Of {o} [voters|customers|plants], {s} are new. What percent are new? => {s} / {o} * 100
- numbers: m = 100 * {i} * [1|2|5|10]; n = 2..12; y = 2..8; s = {m} * {n} * {y} / 100
  whole: false
  questions: |
    [I put|{A} deposits|{A} invests] ${m} [in an account|in a bank|] at {n}% simple interest [per year|a year|]. How much interest is earned [in|after|over] {y} years? => {m} * {n} * {y} / 100
    [Find|What is|Calculate] the simple interest on ${m} for {y} years at {n}% [per annum|a year|][.|?] => {m} * {n} * {y} / 100
    {A} borrows ${m} for {y} years at {n}% simple interest. How much must {he} [pay back|repay] in all? => {m} + {m} * {n} * {y} / 100
    ${m} is saved at {n}% simple interest a year. What is the [balance|total amount] after {y} years? => {m} + {m} * {n} * {y} / 100
    An account pays {n}% a year. How much interest does ${m} earn in [one|a] year? => {m} * {n} / 100
    ${m} is invested at {n}% [compound interest|interest, compounded yearly]. What is it worth after [2|two] years? => {m} * (1 + {n} / 100) ^ 2
    What will ${m} grow to in {y} years at {n}% [compound interest|compounded annually]? => {m} * (1 + {n} / 100) ^ {y}
    A loan of ${m} costs ${s} in simple interest over {y} years. What is the [yearly|annual] rate? => {s} / {m} / {y} * 100
    In how many years will ${m} earn ${s} at {n}% simple interest? => {s} / ({m} * {n} / 100)
    A sum earns ${s} in {y} years at {n}% simple interest. What is the [sum|principal]? => {s} / {n} / {y} * 100
- numbers: m = 20 * {i} + [40|100|200]; n = 5 * [2|3|4|5|6|8]; w = 5 * [1|2|3|4]; s = 5..25
  whole: false
  questions: |
    {A} had ${m}. {he} spent {n}% of it on [books|clothes|games] and ${s} on [lunch|a taxi]. How much [is|does {he} have] left? => {m} - {m} * {n} / 100 - {s}
    A ${m} [coat|phone] is {n}% off, and shipping is ${s}. What is the total? => {m} - {m} * {n} / 100 + {s}
    A ${m} [suit|heater] is reduced by {n}%, and then by a further {w}%. What is the final price? => {m} * (100 - {n}) / 100 * (100 - {w}) / 100
    An item costs ${m}. It is discounted {n}%, and then {w}% tax is added. What do I pay? => {m} * (100 - {n}) / 100 * (100 + {w}) / 100
    {j} friends [split|share] a ${m} bill plus a {w}% tip. How much does each pay? => ({m} + {m} * {w} / 100) / {j}
    I buy {j} {things} at ${p} each and get {w}% off. How much do I pay? => {j} * {p} * (100 - {w}) / 100
    Of {m} [pupils|workers], {n}% walk and {w}% cycle. The rest take the bus. How many take the bus? => {m} * (100 - {n} - {w}) / 100
    {A} spends {n}% of {his} pay on rent and {w}% on food. What percent is left? => 100 - {n} - {w}
    What is {w}% of {n}% of {m}? => {w} / 100 * {n} / 100 * {m}
