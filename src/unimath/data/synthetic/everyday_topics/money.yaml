- numbers: m = [50|100|200]; w = {p} + {q} + {r} + 5; s = {i} * {p} + {q}; f = 3..9; u = 2..5; t = {i} * {p} + {j} * {q}
  questions: |
    [I buy|{A} buys|We order] {i} {things} [at|for] ${p} each and {j} {others} [at|for] ${q} each. [What is the total|How much is that altogether]? => {i} * {p} + {j} * {q}
    A [cinema|zoo|fair] sold {a} adult tickets at ${p} and {b} child tickets at ${q}. How much money did it [take|make|collect]? => {a} * {p} + {b} * {q}
    Tickets are ${p} for adults and ${q} for children. [What does it cost|How much is it] for {u} adults and {j} children? => {u} * {p} + {j} * {q}
    {A} buys {u} {things} at ${p} each and a {other} for ${q}. How much does {he} spend? => {u} * {p} + {q}
    {A} buys {u} {things} at ${p} each and a {other} for ${q}. What change does {he} get from ${m}? => {m} - {u} * {p} - {q}
    [I|{A}] bought a [sandwich|book] for ${p}, a [drink|card] for ${q} and a [cake|pen] for ${r}. What [was the total|did it come to]? => {p} + {q} + {r}
    [I|{A}] bought a [sandwich|book] for ${p} and a [drink|card] for ${q} and paid with ${m}. How much change is due? => {m} - {p} - {q}
    [My shopping|The bill|Lunch] came to ${p}. [I handed over|I paid with] ${m}. [What is my change|How much do I get back]? => {m} - {p}
    {things} are ${p} [each|apiece]. [How much for|What do I pay for|What is the cost of] {a}? => {a} * {p}
    [Cheese|Beef|Coffee|Fish] [is|costs] ${p} [per|a] [pound|kilo]. How much [are|do I pay for] {i}? => {i} * {p}
    {A} spent ${s} on a ${q} {other} and {i} {things}. How much was each {thing}? => ({s} - {q}) / {i}
    {A} spent ${s} on a ${q} {other} and some {things} at ${p} each. How many {things} did {he} buy? => ({s} - {q}) / {p}
    {i} {things} and {j} {others} cost ${t}. A {thing} costs ${p}. What does a {other} cost? => ({t} - {i} * {p}) / {j}
    I have ${m}. How many {things} at ${p} each can I [afford|buy]? => floor({m} / {p})
    {A} has ${p} and wants a [game|toy|ticket] that costs ${w}. How much more does {he} need? => {w} - {p}
    An online order has {i} items at ${p} each, plus ${f} [shipping|for delivery]. What is the total? => {i} * {p} + {f}
    I buy {i} {things} at ${p} each and use a ${u} [coupon|voucher]. What do I pay? => {i} * {p} - {u}
    A stall buys {a} {things} at ${p} each and sells them at ${w} each. What is the [total|] profit? => ({w} - {p}) * {a}
    {A} pays ${p} for supplies and sells {a} {things} for ${f} each. What is {his} profit? => {a} * {f} - {p}
- numbers: r = 9..45; h = 15..40; s = 5 * {j} + 20; t = {s} + {r} * {i}; m = {r} * {k}; o = {r} + 6; g = {s} + {m}; y = 12 * {s}; u = 2..6
  questions: |
    {A} [earns|makes|is paid] ${r} [an|per] hour and works {h} hours a week. How much does {he} earn in {u} weeks? => {r} * {h} * {u}
    I [earn|make|get] ${r} an hour. What is my pay for {h} hours? => {r} * {h}
    {A} works {i} hours a day, {u} days a week, at ${r} an hour. What is {his} weekly pay? => {i} * {u} * {r}
    {A} worked {i} hours {t1} and {j} hours {t2} at ${r} per hour. How much did {he} earn? => ({i} + {j}) * {r}
    {A} gets ${r} an hour for {h} hours, and ${o} an hour for {u} hours of overtime. What is {his} total pay? => {r} * {h} + {o} * {u}
    How many hours must {A} work at ${r} an hour to earn ${m}? => {m} / {r}
    A [plumber|mechanic|electrician] charges a ${s} [call-out|flat|fixed] fee plus ${r} [per|an] hour. What does a {i} hour job cost? => {s} + {r} * {i}
    A taxi [charges|costs] ${u} to start and ${p} [per|a] [mile|km]. How much is a ride of {i}? => {u} + {p} * {i}
    A gym [costs|charges] ${r} a month and a ${s} [joining|sign-up] fee. What is the cost of {i} months? => {r} * {i} + {s}
    A [club|phone plan] has a ${s} fee and then costs ${r} a month. What is the total for [a|the first] year? => {s} + {r} * 12
    [Renting|Hiring] a [van|boat|hall] costs ${s} plus ${r} per day. {A} paid ${t}. How many days was that? => ({t} - {s}) / {r}
    A repair cost ${t}: ${s} for parts and the rest for {i} hours of labor. What was the hourly rate? => ({t} - {s}) / {i}
    {A} saves ${r} [a|every|each] week. How many weeks until {he} [has|can afford something for] ${m}? => {m} / {r}
    {A} has ${s} and saves ${r} a week. How much will {he} have [after|in] {k} weeks? => {s} + {r} * {k}
    A [bike|console|tablet] costs ${g}. {A} has ${s} and saves ${r} a week. How many weeks until {he} can buy it? => ({g} - {s}) / {r}
    I owe ${g} and pay [back|off] ${r} a month. How much do I still owe after {k} months? => {g} - {r} * {k}
    A [sofa|laptop] is paid for with a ${s} deposit and {k} [monthly|] payments of ${r}. What is the total cost? => {s} + {k} * {r}
    A ${g} [phone|fridge] needs ${s} down, and the rest in {k} equal payments. How much is each payment? => ({g} - {s}) / {k}
    [My insurance|A subscription|Internet] is ${s} [a|per] month. How much is that [a|per|in a] year? => {s} * 12
    [A pass|My water bill] [costs|is] ${y} a year. How much is that [a|per] month? => {y} / 12
    I spend ${u} on [coffee|the bus] every day. How much is that in {k} weeks? => {u} * 7 * {k}
    {A} gets ${r} [pocket money|allowance] a week. How much is that in a year? => {r} * 52
    A hotel is ${s} a night. What do {u} rooms cost for {i} nights? => {s} * {u} * {i}
    My account has ${g}. I [withdraw|take out] ${s} and [deposit|pay in] ${h}. What is the balance? => {g} - {s} + {h}
- numbers: u = 2..8; m = {u} * {p}; t = 2..6; s = {u} * {i}; n = {u} * {j} * 5; w = ({u} + 1) * {j}
  questions: |
    {u} [friends|people|roommates] [split|share] a ${m} [bill|taxi fare|gift] [evenly|equally]. How much does each pay? => {m} / {u}
    Split ${m} [between|among] {u} people. How much is that each? => {m} / {u}
    {u} friends split a ${m} bill, and each adds a ${t} tip. How much does each pay? => {m} / {u} + {t}
    Dinner was ${n} and the tip was ${s}. {u} of us share the cost. What do we each owe? => ({n} + {s}) / {u}
    {A} and {his} {u} friends share {w} {things} equally. How many does each get? => {w} / ({u} + 1)
    {u} people each chip in ${p}. How much do they collect? => {u} * {p}
- numbers: c = 5 * {k}
  whole: false
  questions: |
    {A} has {i} quarters and {j} dimes. How many cents is that? => {i} * 25 + {j} * 10
    How many dollars are {a} quarters worth? => {a} * 0.25
    I have {i} dimes and {j} nickels. How many cents do I have? => {i} * 10 + {j} * 5
    How many quarters make ${i}? => {i} * 4
    A wallet holds {i} $5 bills and {j} $20 bills. How much money is in it? => {i} * 5 + {j} * 20
    A stamp costs {c} cents. How many dollars do {a} stamps cost? => {c} * {a} / 100
