# Questions that name a figure and leave its calculation unsaid. The format is that of own_words.yaml.
product line/line: |
  sum({3}) / sum({0}) * 100: what's the gross margin on {as}? // gross margin % for {t} // what gross margin are we running at overall? // how does the {b} do on gross margin, in percent?
  sum 3: what did {as} make us before overheads? // gross profit {t} // what's left of revenue after cost of sales, all told?
  sum({0}) - sum({1}) - sum({2}): what's the operating profit on {as}? // what was left in {t} after all costs? // operating profit for the whole business
  (sum({0}) - sum({1}) - sum({2})) / sum({0}) * 100: operating margin for {as} // what was our operating margin in {t}?
  sum({1}) + sum({2}): what did it cost us all in to run {t}? // total costs for {as}, overheads included
  sum({2}) / sum({0}) * 100: what percent of revenue do overheads eat up? // overheads as a % of sales in {t}
  select({A}, largest(({3}) / {0})): which line has the fattest gross margin in percent? // best gross margin %, which product line?
  select({T}, smallest(({3}) / {0})): when was the gross margin percentage thinnest?
company/firm: |
  sum 3: what is {a} worth on paper, net of what it owes? // book value of {a} // shareholders' equity in {t}
  sum({1}) / sum({3}): what's {a}'s debt to equity ratio? // debt to equity {t}
  sum({2}) / sum({0}) * 100: return on assets for {a} // what was ROA in {t}, in percent? // what return does the {b} sector get on its assets?
  sum({2}) / sum({3}) * 100: what's the return on equity at {a}? // ROE {t}
  sum({1}) / sum({0}) * 100: what percent of {a}'s assets is financed by liabilities?
  select({A}, largest({1} / {0})): who is the most leveraged? // which company owes the most relative to its assets?
  top A 3: who has the most equity?
receivable/invoice: |
  sum 2: how much does {a} still owe us? // what's outstanding in the {b}? // how much is left to collect? // {a} balance due // what is still unpaid on {c} invoices in the {b}? // what does {a} owe on invoices issued {when}?
  most A 2: who owes us the most? // biggest debtor by balance in the {b}
  most B 2: where is the most money still uncollected?
  sum({1}) / sum({0}) * 100: what's our collection rate? // what percent of its bills has {a} settled? // collection rate in the {b}
  sum({2}) / sum({0}) * 100: what percent of what we billed is still outstanding?
fund/pot: |
  sum({0}) + sum({1}) - sum({2}): what's the closing balance on {a}? // how much is in {a} now? // what do we carry forward across all funds? // {a} ending balance // where do {b}'s funds end up in total?
  sum 3: what was the net cash flow for {a}? // by how much did the balances move overall?
  select({A}, largest({0} + {1} - {2})): which fund closes with the most in it?
  select({A}, {2} > {1}): which funds shrank? // where did more go out than came in?
  count({2} > {1}): how many funds ran a deficit?
investment/holding: |
  sum 3: what's my portfolio worth today? // what is the {a} position worth now? // current exposure to {b}
  sum 4: how much did I put into {a}? // what did the whole portfolio cost me?
  sum({3}) - sum({4}): what's my unrealised gain? // p&l on {a} // what would I make if I sold all my {b} holdings today?
  growth(sum({1}), sum({2})): what's my percentage return on {a}?
  select({A}, {2} < {1}): which holdings are under water? // what am I losing money on?
  count({2} > {1}): how many positions are in profit? // how many {b} holdings are up since I bought?
  select({A}, largest(growth({1}, {2}))): which stock has given the best percentage return?
  top A 3: what's my biggest position by value today?
outlet/shop: |
  sum({0}) / sum({1}): what's the average basket at {a}? // how much does a sale come to on average, chain-wide? // avg ticket {t} // basket size in money for the {b}
  sum({1}) / sum({2}) * 100: what percent of visitors buy something at {a}? // conversion rate {t} // how well does the {b} convert footfall, in percent?
  sum({0}) / sum({2}): what is each visitor worth to {a}? // takings per head through the door in {t}
  sum({2}) - sum({1}): how many visitors left {a} without buying?
  top A 3: where do shoppers spend the most per transaction?
  select({A}, smallest({1} / {2})): which store is worst at turning visitors into buyers?
style/article: |
  sum({1}) / sum({0}) * 100: what's the sell-through on {as}? // overall sell-through rate // what percent of {b}'s delivery have we shifted?
  sum({2}) / sum({1}) * 100: return rate for {as} // what percent of what we sell comes back? // how bad is {b}'s return rate?
  sum 3: how many {as} are still unsold? // how much {b} stock are we sitting on, in units?
  sum 4: how many {as} stayed sold after returns?
  select({A}, largest({2} / {1})): what has the highest return rate?
  select({A}, smallest({1} / {0})): which product has the poorest sell-through?
menu item/dish: |
  sum 3: what do we clear on one {a}? // profit per {a}
  sum({3}) / sum({0}) * 100: what's the percentage margin on the {a}? // {a} gp %
  sum({3}) / sum({1}) * 100: what's the markup on the {a}, in percent?
  sum({1}) / sum({0}) * 100: food cost percentage for the {a}
  sum 4: what did {as} ring up? // how much did the {b} menu take?
  sum(({3}) * {2}): how much profit did we make on all the dishes? // total gross profit on everything sold
  select({A}, largest(({3}) * {2})): which dish makes us the most profit overall?
  bottom A 3: what do we make least on per plate?
till line/sale: |
  sum 3: what did {b} take on {as}? // {a} revenue {when} // how much did {c} ring up at {b}? // {b} takings {when} // what are {c}'s {a} sales worth?
  sum({3}) - sum({4}): how much profit did we make on {as}? // gross profit at {b} // what did we clear {when}?
  sum 4: what did the {as} we sold cost us? // cogs for {b}
  sum({3}) / sum({0}): what did a {a} sell for on average, per unit sold?
  most B 3: which store took the most money on {as}? // top branch by revenue {when}
  share 3: what percent of takings came from {as}?
business unit/department: |
  sum({1}) / sum({0}) * 100: what's the attrition rate in {a}? // staff turnover % {t} // what is turnover across the company, in percent? // attrition for the {b} office
  sum({3}) / sum({0}): what does a person in {a} cost us on average? // cost per head {t} // company-wide pay per employee
  sum 4: by how many people did {a} grow, net? // net headcount change in {t} // how many did we add overall once leavers are counted?
  select({A}, largest({1} / {0})): which department has the worst attrition rate? // which team loses the most people for its size?
  select({A}, {1} > {2}): which departments are shrinking?
  count({2} > {1}): how many hired more than they lost?
  top A 5: which department is dearest per head?
consultant/fee earner: |
  sum({0}) / sum({1}) * 100: what's {a}'s utilisation? // utilization for {b} // how utilised is the firm as a whole, in percent?
  sum 3: how long was {a} on the bench? // how many hours went unbilled in {b}?
  sum 4: what did {a} bill in money? // what is {b}'s billable time worth? // fee income, everyone
  select({A}, smallest({0} / {1})): who is the most underused? // lowest utilisation, who?
  top A 4: who earned the firm the most in fees?
  sum({4}) / sum({0}): what's our blended hourly rate?
leave record/employee: |
  sum 2: how much holiday has {a} got left? // {a} leave balance // how many days does {b} still have to take? // untaken leave for {b} in {c} // how many days off do we still owe people?
  top A 2: who has the most holiday still to use? // who in {b} is sitting on the most leave?
  bottom A 2: who is closest to running out of leave?
  sum({1}) / sum({0}) * 100: what percent of their leave has {a} used up? // leave take-up in {b}, in percent
payslip/pay record: |
  sum 3: what does {a} take home in all? // net payroll for {b} // how much actually lands in people's accounts?
  sum({1}) / sum({0}) * 100: what percent of {a}'s pay is withheld? // effective deduction rate overall
  sum({0}) / sum({2}): what does {a} gross an hour? // hourly gross pay in {b}
  most A 3: who takes home the most altogether?
depot/warehouse: |
  sum({1}) / sum({0}) * 100: how full is {a}, in percent? // network utilisation // what was occupancy in {t}? // how full are {b}'s sites, as a percentage?
  sum 3: how much room is left in {a}? // how many more pallets could we fit in overall? // headroom in {t}
  sum({2}) / sum({1}): what does each stored pallet cost us in {a}?
  select({A}, largest({1} / {0})): which warehouse is closest to full, in percent?
  top A 3: where is there the most space going spare?
consignment/load: |
  sum({1}) / sum({0}) * 100: what's {a}'s fill rate? // fill rate {when} // what percent of ordered units reached {b}? // fill rate for {a} by {c}
  sum 3: how many units did {a} leave us short? // shortfall on {c} loads to {b} // how many units never turned up {when}?
  sum({2}) / sum({1}): what's freight per unit delivered with {a}? // what does it cost to get one unit to {b}?
  sum 2: what did we pay {a} for {b} runs? // {c} freight to {b} // {a} freight bill {when}
  most A 3: which carrier short-shipped the most units in total?
van/vehicle: |
  sum 3: how far did {a} go? // how many miles did the fleet do? // miles covered out of {b}
  sum({2}) / sum({3}): what does {a} cost per mile in fuel? // fleet fuel cost per mile
  top A 3: which vehicle clocked up the most miles?
  bottom A 3: which van was driven least?
  select({A}, largest({2} / ({3}))): which vehicle is dearest to run per mile?
year group/class: |
  sum({0}) / sum({1}): how many children does each teacher have at {a}? // student teacher ratio in the {b} // what's the staffing ratio over all schools, in pupils per teacher?
  sum({2}) / sum({0}) * 100: what's attendance like at {a}, in percent? // attendance rate for the {b}
  sum({4}) / sum({0}) * 100: absence rate at {a} // what percent of pupils were away overall?
  sum 4: how many were off at {a}? // how many children are missing school in the {b}?
  top A 3: where are teachers spread thinnest?
  select({A}, largest({2} / {0})): which school has the best attendance rate?
candidate/student: |
  sum 2: how many marks did {a} pick up between the two tests? // {a}'s progress in marks
  mean 2: how much did {b} improve on average? // average progress between the tests
  top A 2: who came on the most? // most improved in {b}
  select({A}, {1} < {0}): who went backwards? // whose mark slipped?
  count({1} > {0}): how many did better second time round? // how many in {b} improved?
  growth(sum({0}), sum({1})): by what percent did {a} improve?
  (sum({0}) + sum({1})) / 2: what does {a} average over the two tests?
specimen/sample: |
  sum 3: how dense is {a}? // {a} grams per ml
  sum 4: how much did {a} lose on drying? // how much water came off {b}'s samples?
  sum({4}) / sum({0}) * 100: moisture content of {a}, as a percent of its mass before drying // what percent of its weight did {a} lose when dried?
  sum({2}) / sum({0}) * 100: percent dry matter in {a}
  top A 3: which sample is heaviest for its size?
assay/test run: |
  sum({1}) / sum({0}) * 100: what's the positivity rate for {b}? // positivity at {a} {when} // what percent came back positive in {t}? // {b} hit rate at {a}
  sum 3: how many {b} samples came back clear? // negatives at {a} {when}
  sum({2}) / sum({0}): what does one {b} test cost us? // cost per sample at {a}
  sum 1: how many {b} cases did {a} find?
  select({T}, largest({1} / {0})): when did the positivity rate peak?
production line/machine: |
  sum({1}) / sum({0}) * 100: what's the scrap rate on {a}? // defect rate {t} // what percent of {b}'s output gets thrown out?
  sum({3}) / sum({0}) * 100: first pass yield for {a} // what was our yield in {t}, in percent?
  sum 3: how many usable units came off {a}? // how many passed inspection in {t}?
  sum({0}) / sum({2}): how many does {a} turn out an hour? // hourly output in {b}
  select({A}, largest({1} / {0})): which machine has the worst reject rate?
  top A 4: which machine runs fastest?
squad/team: |
  sum({0}) / sum({3}) * 100: what's the win percentage for {a}? // {a} win rate
  sum 3: how many games have {a} had?
  sum({2}) / sum({3}): how many goals a game do {a} get? // goals per match for {a}
  select({A}, {0} > {1}): who has a winning record?
  count({1} > {0}): how many teams lose more often than they win?
  select({A}, largest({0} / ({3}))): who has the best win ratio?
club member/member: |
  sum 3: what has {a} still got to pay? // how much are we chasing from {b}? // what do {c} members in {b} owe? // unpaid subs, whole club
  top A 3: who is furthest behind with their subs? // who in {b} owes most?
  sum({1}) / sum({0}) * 100: what percent of the subs are in? // how much of the {b} dues have we collected, in percent?
  sum({0}) / sum({2}): what does {a}'s fee work out at per visit?
  sum 2: how often did {c} members turn up for {b}?
appeal/fundraiser: |
  sum 4: how far short is {a}? // how far short of the combined target are we? // what did we miss the goal by in {t}?
  sum({0}) / sum({1}) * 100: how far to its goal is {a}, in percent? // % of target reached in {t} // attainment on {b}'s appeals
  sum({0}) / sum({2}): what's the average gift to {a}? // what did a supporter give on average in {t}?
  select({A}, {0} >= {1}): which appeals hit their target?
  count({0} < {1}): how many fell short?
  top A 4: which appeal has the most still to raise?
hotel/property: |
  sum({1}) / sum({0}) * 100: what's the occupancy rate at {a}? // occupancy % {t} // how full were our {b} hotels, in percent?
  sum({2}) / sum({0}): revpar for {a} // what did we make per available room in {t}?
  sum({2}) / sum({1}): what did a room go for on average at {a}? // ADR in {t}
  sum 3: how many rooms stood empty at {a}?
  sum({3}) / sum({0}) * 100: vacancy rate in {t}
  select({A}, largest({1} / {0})): which hotel has the best occupancy rate?
