# Questions in the words of one subject, under its `rows` in subjects.yaml. A line is `order: wording // wording`.
#
# An order is a verb and its columns: labels A to E and measures 0 to 9 by their places, T (the periods of a series),
# date or month. It may fix a label: `C+` is yes, `C-` is no, `C=Open` and `C!Open`. One with brackets is a program.
#   sum, mean, max, min, median, mode, distinct, list, share: of one column       count, rate: of the rows
#   most, least: the group by its total     highest, lowest: by its mean     top, bottom: that column of one row
#   minus, rise, gap, growth: between the two that the question names
# Slots add conditions: {a} is a value of A, {as} its plural and {a2} another, {when} a date, {>0} a limit on measure 0.
# In a program they narrow a count, or each `sum({0})`, which is one cell if they name a row.
order/sale/transaction: |
  sum 0: what did we take in the {a} {when}? // how much have {bs} made us? // how much has {c} sold to date? // what's {c}'s number {when}? // money from {d} orders
  sum 1: how many {bs} were bought in the {a}? // what volume did {c} move?
  least C 0: who sold the least, by value? // which rep is lagging furthest behind on sales?
  share 0: how much of our revenue is from the {a}, percentage-wise? // what percent of sales did {c} bring in?
  minus 0: how much more did {c} bring in than {c2}? // by how much did the {a} outsell the {a2}?
  mode B: what gets ordered most often?
  top C 0: who landed the single biggest sale?
  top date 0: on what day was our largest order?
  max date: when did {c} last make a sale?
  count: how many orders came in {when}? // how many orders were for {>=1} units or more?
  sum 0: how much business did {c} do? // how did we do in the {a}, in sales? // what did {bs} bring in {when}? // how much money came through {d}? // {c}'s takings in the {a} // what did the {a} sell {when}, in money?
  sum 1: how many {bs} went out? // how many {bs} did {c} shift? // how many things did we sell {when}?
  most C 0: who is our star seller? // who brought in the most money {when}? // who outsold everyone else in the {a}?
  most A 0: where do we sell the most, by value? // where did {bs} make the most money?
  least B 0: what earns us the least?
  most B 1: what do we sell the most of? // what is the best seller by volume in the {a}?
  mean 0: how big is the average sale {when}? // what is a typical {d} order worth on average?
  max 0: how big was {c}'s best sale? // biggest single order in the {a}
  count: how many sales did {c} close? // how many orders topped {>0}? // how often did {c} sell a {b}?
  most month 0: what was our best month for sales?
  distinct C: how many people sold anything {when}?
  growth 0: by what percent are sales up from {t} to {t2}?
order/order line/purchase: |
  sum 2: what were total sales {when}? // how much revenue came from {d}? // what did {b} pay for {as}?
  most A 2: which product makes us the most money? // what brings in the most revenue?
  least A 2: which product brought in the least?
  most A 0: which product sold the most units?
  count: how many orders came from {d}? // how many times did {b} order?
  sum 2: how much did {b} spend with us? // what are the {c} orders worth? // how much money did {as} make? // what is the whole order book worth? // how much did we invoice {when}?
  sum 2 C!Cancelled: what is our revenue once cancelled orders are taken out?
  sum 0: how many {as} did {b} take? // how many units went to {d}?
  count C=Pending: how many orders are still pending {when}? // how many of {b}'s orders are pending?
  most B 2: who is our biggest customer by spend? // who spent the most on {as}?
  max 2: what is the most valuable order worth?
  mean 2: what's the average order value for {b}?
  distinct B: how many customers bought {as}? // how many different buyers ordered {when}?
  weighted({1}, {0}): what did we get per unit on average, weighting price by quantity?
item/product/line: |
  sum 3: what is the total value of the inventory? // what are the {as} in stock worth?
  top A 3: which item is worth the most in stock? // where is the most money tied up?
  list A: what are we down to {<=0} or fewer of? // what do we buy from {b}? // what is kept in {c}?
  list B: who supplies the {a}?
  list C: where is the {a} kept?
  mean 1: what do {b}'s items cost on average?
  sum 0: how many {as} are left? // how many {as} do we have on the shelf? // how many units are sitting in {c}?
  sum 3: what is all our stock worth? // how much money is tied up in {as}? // what's the stock from {b} worth? // value the inventory held in {c}
  sum 1: what does one {a} cost? // how much is a {a}?
  count({0} < {2}): how many items are below their reorder level? // how many products need reordering?
  select({A}, {0} < {2}): what do we need to reorder? // which items have fallen below the reorder point?
  bottom A 0: what are we lowest on? // what do we have the fewest of?
  top A 0: what do we have most of?
  top A 1: what costs the most? // priciest thing from {b}?
  count: how many lines does {b} supply? // how many items are down to fewer than {<0} units? // how many things cost over {>1}?
product/item: |
  sum 0: how much is the {a}? // what do we charge for a {a}?
  sum 4: how much do we make on each {a}?
  sum 5: how much money did the {a} bring in? // what did {b} products earn us in all?
  bottom A 0 C+: what's the cheapest thing that is in stock?
  list A: what can I get for under {<0}? // what is rated {>=3} or better?
  top A 3: what do customers rate best?
  top A 2: what sells best? // what is {b}'s best seller?
  count C-: how many products are sold out? // how many are unavailable?
  mean 0: what does a {b} product go for on average?
item/thing/purchase: |
  sum 2: what does the whole list come to? // how much will the {as} cost me in all? // how much do I owe the {b}? // what's my bill?
  sum 0: how many {as} am I buying?
  top A 2: what am I spending the most on?
  sum 1: what does a single {a} cost?
employee/person/staff member/worker: |
  list B: where does {a} work, which department?
  list C: where is {a} based?
  list date: when did {a} start? // when was {a} hired?
  list A: who works in {b}? // who earns more than {>0}? // who is based in {c}?
  count: how many people were hired {when}? // how many have been here more than {>3} years?
  bottom A 1: who is the youngest in {b}?
  bottom A 0: who is paid least? // who takes home the least in {c}?
  most B 0: which department costs the most in salaries?
  share 0: what share of the payroll goes to {b}?
  rate D+: what percent of staff work remotely?
  range 0: how much more does the best paid person get than the worst paid?
  sum 0: what is the payroll for {b}? // what is our wage bill? // how much do we pay the people in {c} altogether? // what does {b} cost us in salaries?
  mean 0: what is {a} paid? // what do people in {b} earn on average? // what does the average {e} make? // how well does {c} pay on average?
  mean 1: how old is {a}? // how old are people in {b} on average? // how old is the average employee?
  mean 3: how long has {a} been with us? // how long have staff in {c} been here on average?
  max 1: how old is the oldest person in {b}?
  min 0: how little does the worst paid person get?
  count: how many people work in {b}? // how big is the {b} team? // how many earn over {>0}? // headcount in {c} // how many {es} do we employ? // how many staff in {b} make at least {>=0}? // how many are under {<1} years old?
  count D+: how many people work remotely? // how many in {b} work from home?
  count D-: how many staff don't work remotely?
  top A 0: who is the top earner in {b}? // who gets the biggest pay cheque?
  top A 3: who has been here longest?
  bottom A date: who joined first? // who was hired earliest?
  top A date: who is the most recent hire?
  highest B 0: which department pays best on average?
  mode B: which department is the biggest by headcount?
  minus 1: how much older is {a} than {a2}?
  minus 0: how much more is {a} paid than {a2}?
  median 0: what's the median pay in {b}?
shift/timesheet entry/entry: |
  sum 0: how long did {a} work in all? // how much time went into {b}? // how many hours did {a} book to {b}? // hours clocked {when}
  sum 0 C+: how many hours can we bill? // how many billable hours does {a} have?
  sum 3: how much do we owe {a}? // what did {b} cost in labour? // what's the total wage bill?
  most A 0: who put in the longest hours overall?
  most B 0: which project ate the most time?
  distinct A: how many people worked on {b}?
visit/appointment/consultation: |
  sum 0: how much did {a} take in? // what did Dr {b} bill {when}? // how much did {c} visits bring in?
  mean 1: how long do patients wait at {a} on average? // how long is the average wait to see Dr {b}?
  max 1: what's the longest anyone waited {when}?
  count: how many patients did Dr {b} see? // how many people waited more than {>1} minutes? // how many patients over {>2} came to {a}?
  count D-: how many patients had no insurance?
  mode B: who saw the most patients?
  lowest A 1: where is the wait shortest on average?
  mean 0: what does a {c} cost on average?
ward/unit: |
  sum 0: how many people were admitted to {a}? // how many came in during {t}?
  sum 2: how many beds has {b} got?
  top A 3: where are nurses most stretched, in patients per nurse?
student/pupil/learner: |
  list B: what class is {a} in?
  highest B 0: which class does best at maths on average?
  minus 0: by how many marks did {a} beat {a2} in maths?
  sum 3: how many days was {a} off school?
  median 2: what's the median science result?
  mean 0: what did {a} get in maths? // how did {b} do in maths on average? // what's the class average for math?
  mean 1: how did {a} do in English? // English average for {b}
  top A 2: who came top in science? // who in {b} did best at science?
  bottom A 0: who is struggling most with maths?
  count: how many got {>=0} or more in maths? // how many scored below {<1} in English? // how many kids are in {b}? // how many beat {>0} in math and {>2} in science?
  count C-: how many failed? // how many did not pass in {b}?
  rate C+: what is the pass rate, in percent? // what percentage passed?
  top A 3: who was away most?
  list A: who got less than {<2} in science?
  select({A}, largest({0} + {1} + {2})): who has the highest total across maths, English and science?
result/exam/test: |
  mean 0: how does {a} score on average? // what do people get in {b} on average? // how did {c}'s students do, on average?
  max 0: what's the best mark in {b}?
  top A 0: who got the top mark in {b}?
  lowest B 0: which subject is hardest, going by the average score?
  count: how many people sat {b}? // how many marks were under {<0}?
school/campus: |
  sum 0: how many children go to {a}? // how many kids are at school in the {b}?
  sum 1: how many people teach at {a}?
  top A 2: where do pupils pass most often?
trip/journey/run: |
  mean 0: how far is the average trip? // how far does {b} go per trip on average?
  most A 1: which vehicle burns the most fuel in total?
  sum 2: what did {b} pay at the toll booths?
  sum 0: how far did {b} drive? // how far has {a} gone in all? // what distance did we cover {when}? // how far did {b} go in {a}?
  sum 1: how much fuel did {a} get through? // how many litres went on trips to {c}?
  max 0: how long was the longest trip? // what's the furthest {b} drove in one go?
  most B 0: who drove furthest overall?
  count: how many times did we go to {c}? // how many trips were longer than {>0} km? // how often did {b} take {a}?
  mode C: where do we go most often?
  sum({0}) / sum({1}): how many km do we get to the litre overall?
expense/payment/transaction/purchase: |
  sum 0: how much did I spend on {a} {when}? // what did {b} pay for {a}? // how much went out {when}? // what was the damage on {a}?
  mean 0: what do I usually spend on {a}, on average?
  top A 0: what was my most expensive single purchase for?
  top date 0: when did I make my biggest purchase?
  least A 0: what do we spend least on?
  sum 0: how much went on {a}? // what did {a} cost us {when}? // how much did {b} fork out? // how much was paid by {c}? // what have I spent so far? // how much did {a} set me back?
  sum 0 A!Rent: what did I spend on everything but rent? // spending without the rent
  most A 0: where does most of the money go? // what do I spend the most on? // biggest spending category {when}
  most B 0: who is the biggest spender?
  share 0: what percent of my money goes on {a}? // how big a share of spending is {a}?
  max 0: what was my biggest single expense {when}?
  count: how many times did I pay by {c}? // how many purchases came to more than {>0}?
  each A 0: where did the money go, by category?
  minus 0: how much more went on {a} than on {a2}?
  max date: when did I last pay for {a}?
  most month 0: in which month did I spend the most?
claim/expense claim/receipt: |
  sum 0: how much has {a} put in for? // what did {d} claim for {b}?
  sum 0 C-: how much has not been approved? // what is the value of the unapproved claims?
  sum 0 C+: how much was approved for {a}?
  count: how many claims did {a} file {when}?
  top A 0: who filed the largest single claim?
department/team/cost centre: |
  sum 3: how far over budget is {a}? // by how much did {a} overshoot its budget? // how much over budget are we overall?
  sum 4: how much does {a} have left to spend? // how far under budget did {a} come in? // how much of the budget is unspent overall?
  sum 1: how much was {a} given? // how much was set aside for {t}?
  count({0} > {1}): how many went over budget? // how many spent more than planned?
  select({A}, {0} > {1}): who overspent? // which departments are over budget?
  select({A}, {0} < {1}): which teams came in under budget?
  top A 3: who blew their budget by the most?
  sum({0}) / sum({1}) * 100: what percent of the budget has been used?
project/initiative: |
  sum 2: how far along is {a}?
  sum 1: what has {a} cost so far? // how much have {c}'s projects burned through?
  count: how many projects does {c} run? // how many are less than {<2} done?
  bottom A date: which project has the earliest date?
  list A: what is {c} leading? // what are we doing for {d}?
task/story/job: |
  count B!Done: how many tasks aren't done yet? // how many of {a}'s tasks are not done?
  count B=Done: how many tasks has {a} got done?
  sum 0: how much time has {a} sunk into {c}?
  mode A: who has the most on their plate, by number of tasks?
  rate B=Done: what percent of the tasks are done?
field/plot/harvest: |
  sum 0: how much {b} did we bring in? // how big was the harvest at {a}? // what did we reap in {t}?
  sum 1: how much land is under {b}?
  most B 0: what do we grow the most of, by weight?
  sum({0}) / sum({1}): what is the overall yield per hectare?
cow/animal: |
  sum 1: how heavy is {a}?
  mean 2: how old is {a}? // how old are the {bs} on average?
  top A 0: who is the best milker?
  count C-: how many still need vaccinating?
ticket/case/request: |
  count B=High C=Open: how many high priority tickets are still open?
  rate C=Closed: what percent of tickets have been closed?
  median 0: what is the median time to fix a ticket?
  max 0: what's the longest a ticket has taken?
  count C=Open: how many tickets are still open? // how many open {b} tickets are there? // how many does {a} still have open?
  count C!Closed: how many tickets haven't been closed?
  count: how many came in {when}? // how many took longer than {>0} hours? // how many people wrote in about {d}?
  mean 0: how long does {a} take to resolve a ticket on average? // on average how quickly do we fix {b} issues?
  mode D: what do people complain about most?
  mode A: who handled the most tickets?
  lowest A 0: who is quickest on average?
  highest A 1: whose customers are happiest on average?
agent/operator: |
  sum 0: how many calls did {a} pick up? // how many times did the phone ring in {t}?
  top A 1: who gets complained about most?
  sum 2: how long does {a} spend on a call?
page/landing page: |
  sum 0: how many people looked at {a}? // how much traffic did we get in {t}?
  sum 1: how many people signed up in {t}?
  top A 3: which page converts best?
  top T 0: when was the site busiest?
  growth 0: how fast did traffic grow from {t} to {t2}, in percent?
  sum({1}) / sum({0}) * 100: what is the overall conversion rate, in percent?
campaign/ad/promotion: |
  sum 0: how much did we put into {b} ads? // what did {a} cost us?
  sum 2: how many leads came from {b}?
  most B 1: where do most clicks come from?
  sum({0}) / sum({2}): what does a lead cost us overall?
branch/store/shop: |
  sum 0: how much did we make in {t}? // how much money did we bring in overall?
  sum 4: how much did we keep after costs, all told?
  mean 4: how much profit do we make on average?
  bottom T 4: when was profit at its worst?
  top A 4: who makes the most after costs?
  sum 2: how many people came through the door in {t}?
  growth 1: by what percent did costs move from {t} to {t2}?
  sum 4: how much did {a} clear after costs? // what was left after expenses in {t}? // what's the bottom line overall? // what profit did we turn in {t}?
  sum 0: how much came in during {t}? // what did the {b} stores take between them?
  sum 1: what did it cost to run {a}? // how much went out in {t}?
  sum 3: how many people work at {a}?
  count({1} > {0}): how many made a loss? // how many times were costs higher than revenue?
  count({0} > {1}): how many were profitable?
  select({T}, {1} > {0}): when did we lose money?
  top T 4: when did we make the most profit?
  rise 0: how much did takings go up between {t} and {t2}?
  growth 0: what was revenue growth from {t} to {t2}? // by how many percent did sales move between {t} and {t2}?
  minus 0: how far is {a} ahead of {a2} in sales?
team/club/side: |
  top A 0: who is top of the league? // who leads the {b}?
  bottom A 0: who is bottom of the table?
  bottom A 3: who has the best defence?
  top A 2: who has the best attack?
  sum 1: how many times did the {a} win?
  minus 0: how many points are the {a} ahead of the {a2}?
  count({2} > {3}): how many teams scored more than they conceded?
player/athlete: |
  top A 0: who is the top scorer? // who scores most for the {b}?
  sum 3: how tall is {a}?
  sum 0: how many did the {b} players score between them? // how many times did {a} score?
  count: how many players reached {>=0} goals? // how many play for the {b}? // how many are taller than {>3} cm?
  minus 3: how much taller is {a} than {a2}?
match/game/fixture: |
  count C=Won: how many games have we won? // how many times did we win at {b}?
  count C=Lost: how often did we lose to the {a}?
  rate C=Won: what percent of our games were won?
  mean 0: how many people turn up at {b} on average?
  top date 0: when did we get our biggest crowd?
workout/session/activity: |
  sum 1: how long did I spend {a}? // how much exercise did {b} do {when}, in minutes?
  sum 0: how much did I burn off {a}?
  count: how many times did I go {a}? // how often did {b} work out {when}?
  mode A: what do I do most often?
  max date: when did I last go {a}?
member/subscriber/customer: |
  count: how many people are on {b}? // how many live in {d}? // how many signed up {when}? // how many members are {>=2} or older?
  count C-: how many have lapsed and are no longer active?
  sum 0 C+: how much do active members pay us in all?
  mode B: which plan is the most popular?
  top A 1: who comes most often?
  mean 2: how old are {b} members on average?
invoice/bill: |
  list A B-: who hasn't paid?
  max 0 B-: how big is the largest unpaid invoice?
  count: how many invoices are more than {>2} days overdue? // how many invoices went out {when}?
  share 0 B-: what percent of the billed amount is unpaid?
  sum 0 B-: how much is still outstanding? // how much are we owed? // how much does {a} still owe? // what's the total of the invoices that haven't been paid?
  sum 0 B+: how much have we collected? // how much has {a} paid so far?
  count B-: how many invoices are still to be paid? // how many bills has {a} not paid? // how many unpaid invoices are over {>0}?
  most A 0 B-: who owes us the most?
  sum 0: how much did we bill {a} {when}?
  rate B+: what share of invoices have been settled?
  min date B-: what is the date of the oldest unpaid invoice?
booking/reservation/stay: |
  mean 0: how long do guests stay on average? // how long is the average stay in a {b}?
  sum 3: what did {a} make from its rooms? // how much are the {b} bookings worth?
  count C+: how many bookings fell through and were cancelled? // how many cancellations did {a} have?
  sum 2: how many people stayed at {a}?
  mean 1: what does a night in a {b} cost on average?
property/house/listing/home: |
  mean 0: what does a {b} go for on average? // how much are homes with {>=2} or more bedrooms, on average?
  min 0: how much is the cheapest {b}?
  count: how many places are under {<0}? // how many homes is {c} selling? // how many have at least {>=2} bedrooms and cost less than {<0}?
  max 1: how big is the biggest {b}?
  median 0: what's the median asking price for a {b}?
shipment/delivery/parcel: |
  count C-: how many arrived late? // how many times was {a} late?
  rate C+: what is our on-time rate, in percent?
  sum 0: how much weight went to {b}? // what do {a}'s parcels weigh altogether?
  sum 1: what did we pay {a}? // what did it cost to ship to {b} in all?
  max 0: how heavy was the heaviest parcel {when}?
  count: how many parcels weigh more than {>0} kg?
  mode A C-: which carrier is late most often?
flight/departure: |
  mean 1: how late is {a} on average?
  sum 0: how many people flew to {b}?
  count: how many flights were more than {>1} minutes late? // how many times does {a} fly to {b}?
  lowest A 1: which airline is the most punctual on average?
  min 2: what's the cheapest ticket to {b}?
batch/production run: |
  sum 0: how many did the {a} turn out? // what did the {b} shift produce {when}?
  sum 2: how long was the {a} down in total?
  most A 1: which machine makes the most bad parts?
  sum({1}) / sum({0}) * 100: what is the overall defect rate, in percent? // what percent of the output was rejected?
donation/gift/contribution: |
  sum 0: how much did we raise? // how much was raised for {b}? // how much came in {when}? // what has {a} given to {b}?
  most A 0: who is our most generous donor overall?
  distinct A: how many people gave? // how many different donors supported {b}?
  mean 0: how big is the average gift?
  count: how many times did {a} give? // how many gifts were {>=0} and up?
city/place/station: |
  bottom T 1: when was it coldest?
  bottom A 0: where does it rain least?
  range 1: how big is the swing between the warmest and the coldest?
  sum 2: how long did the sun shine in {t}?
  sum 0: how much rain fell in {t}? // how much did it rain in {a}? // how much rain fell altogether?
  mean 1: how warm was it in {t}? // how hot is {a}? // how warm was it on average?
  max 1: how hot did it get?
  min 1: how cold did it get?
  top T 0: when did it rain the most?
  top A 1: where is it warmest?
  count: how many times was it warmer than {>1} degrees? // how often did more than {>0} mm fall?
  minus 1: how much warmer is {a} than {a2}? // how much hotter was {t} than {t2}?
building/site: |
  sum 0: how much power did we get through in {t}? // how much electricity does {a} draw?
  sum 1: what did we pay for energy in all?
  top T 1: when was the bill highest?
book/title: |
  sum 1: how long is {a}?
  sum 0: how many books has {b} sold?
  count: how many books did {b} write? // how many run to more than {>1} pages?
  top B 0: who wrote the best selling book?
  list A: what did {b} write?
film/movie: |
  sum 2: how long is {a}?
  sum 1: what did {a} cost to make?
  count({0} < {1}): how many films lost money?
  top A 0: what was the biggest hit at the box office? // which {b} film took the most?
  count: how many films came out {when}?
order/sale/receipt: |
  sum 3: how much money did {as} bring in? // what was in the till altogether? // what did {b} ring up?
  sum 0: how many {as} did we get through?
  most B 2: who got tipped the most?
  least A 0: what sells worst?
  mean 1: what does a {a} cost on average?
department/team: |
  sum 0: how many people joined {a}? // how many started in {t}?
  sum 1: how many people left {a}? // how many quit in {t}? // how many left in all?
  sum 2: how many people applied in {t}?
  count({1} > {0}): how many lost more people than they hired?
deal/opportunity: |
  sum 0 B=Won: how much business have we won? // what are {a}'s won deals worth?
  sum 0 B=Open: how much is still open in the pipeline?
  rate B=Won: what percent of deals were won?
  most A 0 B=Won: who has won the most business by value?
  count: how many deals are worth more than {>0}?
holding/stock/position: |
  sum 3: what is my portfolio worth? // how much do I have in {b}? // what's my stake in {a} worth?
  share 3: what percent of the portfolio is in {a}? // how much of my money is in {b}, as a percentage?
  top A 3: what is my biggest position by value?
  weighted({1}, {0}): what is the average price per share, weighted by how many I hold?
loan/application: |
  sum 0: how much did we lend in all? // how much went out for {b} loans?
  sum 3: how much does {a} have left to pay? // how much is still to be repaid?
  weighted({2}, {0}): what is the average rate weighted by loan size?
  top A 2: who pays the steepest interest?
country/nation: |
  sum 0: how much did {a} sell abroad?
  count({1} > {0}): how many import more than they export?
  top A 3: where are prices rising fastest?
  sum 2: how many people visited {a}?
event/show/concert: |
  sum 0: how many people came to {b} shows? // how many seats did {a} fill {when}?
  sum 2: how much did we take at the door at {a}?
  count C+: how many shows sold out?
  highest B 0: what kind of show draws the biggest crowd on average?
repair/job/work order: |
  sum 3: what did {b} jobs cost, parts and labour together?
  mean 2: how long does a {b} job take on average?
  mode B: what goes wrong most often?
  count: how many cars did {a} fix {when}?
response/respondent/reply: |
  count: how many people answered from {a}? // how many gave us {>=0} or higher? // how many people under {<1} replied?
  mean 0: how do people in {a} rate us on average? // how satisfied are the over-{>1}s on average?
  rate: what percent gave a score above {>0}?
  distinct A: how many countries did we hear from?
library/branch: |
  sum 0: how many books were borrowed from {a}? // how many went out in {t}?
  sum 1: how many people joined in {t}?
account/subscription: |
  sum 1: how many people cancelled in {t}?
  top T 1: when did we lose the most customers?
  growth 2: how much is revenue up from {t} to {t2}, as a percentage?
shift/duty: |
  sum 2: how long did {a} work? // how many hours was {a} on duty? // how many hours were worked in the {b}?
  max 2: how long was the longest shift?
  mean 2: how long is a shift on average?
  bottom A 0: who started earliest? // who clocked in first?
  top A 1: who finished last? // who stayed latest?
  min 0: what time did {a} start at the earliest?
service/train/bus: |
  min 0: when does the first one to {a} leave?
  max 0: what time is the last departure?
  min 3: how long does the quickest journey to {a} take?
  mean 3: how long does it take to get to {a} on average?
  count: how many services go to {a}?
runner/finisher/competitor: |
  bottom A 0: who won? // who was the quickest {c}? // who had the best time?
  top A 0: who finished last? // who took the longest?
  min 0: what was the winning time? // what is the best time for the {b}?
  mean 0: how long did {a} take?
  minus 0: how much slower was {a} than {a2}?
  select({A}, smallest({0}, 2)): who came second? // who was the runner-up?
course/module: |
  weighted({0}, {1}): what is my average once the credits are weighted in? // credit-weighted grade average // what's the weighted average mark?
  sum 0: what did I get in {a}?
  sum 2: how many people take {a}?
car/vehicle: |
  sum 1: how far has the {a} been driven?
  bottom A 0: what's the cheapest {b} car? // what is the cheapest with under {<1} miles?
  count C-: how many cars are still for sale?
region/territory: |
  count({0} >= {1}): how many hit their target? // how many met or beat the quota?
  count({0} < {1}): how many missed their target? // how many fell short of the goal?
  select({A}, {0} < {1}): which regions missed target?
  select({A}, {0} > {1}): who beat their target?
  sum 3: by how much did the {a} beat its target? // how far above target were we in {t}?
  top A 3: which region beat its target by the most?
  sum({0}) / sum({1}) * 100: what percent of the target did we reach overall?
state/province: |
  sum 0: how many people live in {a}? // how many people live in all of them together?
  sum 1: how big is {a}?
  top A 0: where do the most people live?
  top A 4: which is richest per head?
ingredient/food: |
  sum 0: how many calories are in a {a}?
  top A 1: what is richest in protein?
  list A: what has fewer than {<0} calories?
statement line/movement: |
  sum 0: how much did I pay {a}? // how much left the {b} account {when}?
  sum 1: how much came in {when}? // how much was paid in during {t}?
  sum 2: how much more came in than went out? // what did I manage to put aside in {t}?
  most A 0: who gets most of my money?
