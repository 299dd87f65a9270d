# Questions on sheets with a column for each period. The format is that of questions.yaml.
#
# t and t2 are STEPS periods apart, RUN adds the columns from one to the other and RUN_TOTAL their sums. T_BEFORE comes
# just before T2. `season` is a named run, such as the first half, from FROM to TO. START and FINISH are the outer periods.
run along a row:
  weight: 22
  needs: cross
  program: sum(span(row({R}), {T}, {T2}))
  ask: |
    {r} {t} [to|through|thru] {t2} [total|combined]
    how {much} did {who} {verb} from {t} [through|to the end of] {t2}?
    what does {r} [come to|add up to] over {t} to {t2}?
    add up {t} [to|through] {t2} for {r}
    {r}'s {thing} between {t} and {t2} inclusive, all together
    what did {r} average [from {t} to|over {t} to] {t2}? => mean(span(row({R}), {T}, {T2}))
    avg {thing} {r} {t} to {t2} => mean(span(row({R}), {T}, {T2}))
    what was {r}'s [peak|highest figure] between {t} and {t2}? => max(span(row({R}), {T}, {T2}))
    [{r} running total|cumulative {thing} for {r}] [up to and including|through|at the end of] {t2} => sum(span(row({R}), {START}, {T2}))
    {r} [year to date|ytd] [through|at the end of] {t2} {yearlong} => sum(span(row({R}), {START}, {T2}))
    what is {r}'s total from {t} [on|onwards]? => sum(span(row({R}), {T}, {FINISH}))
    {r} total [for|over] the first {top} {period}s {wide} => sum(head(row({R}), {TOP}))
    how {much} did {who} {verb} in the last {top} {period}s {wide}? => sum(tail(row({R}), {TOP}))
    what has {r} averaged over the last {top} {period}s {wide}? => mean(tail(row({R}), {TOP}))
named run:
  weight: 20
  needs: cross
  program: sum(span(row({R}), {FROM}, {TO}))
  ask: |
    how {much} did {who} {verb} in {season}?
    {r} {thing} [in|for] {season}
    what's the total for {r} in {season}?
    what did {r} average per {period} in {season}? => mean(span(row({R}), {FROM}, {TO}))
    what percent of {r}'s total came in {season}? => sum(span(row({R}), {FROM}, {TO})) / sum(row({R})) * 100
    [total {thing}|everyone's total] [in|for] {season} => {SEASON_TOTAL}
    {which} [had the highest total|did best overall] in {season}? => greatest({SEASON})
block of periods:
  weight: 12
  needs: cross
  program: sum(cells())
  ask: |
    [all|every one of the] {ks}, all {period}s: total?
    what does the whole [sheet|table|lot] [come to|add up to]?
    [overall|grand total] {thing}[| for the whole period]
    what did {thing} come to for the [full|whole] year, all {ks} together {yearlong}?
    average {thing} per {k} per {period} => mean(cells())
    what's the lowest any {k} had in any {period}? => min(cells())
    total {thing} from {t} [to|through] {t2}[, all {ks}|] => {RUN_TOTAL}
    how {much} {we} {verb} from {t} through {t2} altogether? => {RUN_TOTAL}
    {t} and {t2} together, all {ks} => sum(column({T})) + sum(column({T2}))
    {which} had the highest total from {t} [to|through] {t2}? => greatest({RUN})
    {which} was [weakest|lowest] over {t} to {t2} combined? => least({RUN})
    what [percent|share] of the grand total [is|comes from] {r}? => sum(row({R})) / sum(cells()) * 100
    what percent of all {thing} [came|fell] in {t2}? => sum(column({T2})) / sum(cells()) * 100
whole rows:
  weight: 12
  needs: cross
  ask: |
    {r} and {r2} [combined|together], all {period}s => sum(row({R})) + sum(row({R2}))
    over the whole period, how much more did {who} {verb} than {r2}? => sum(row({R})) - sum(row({R2}))
    what's the gap between the totals for {r} and {r2}? => abs(sum(row({R})) - sum(row({R2})))
    how far apart are {r}'s best and worst {period}s? => range(row({R}))
    median {period} for {r}, in {thing} => median(row({R}))
    what percent of {r}'s total came in {t2}? => cell({R}, {T2}) / sum(row({R})) * 100
    what was {r}'s share of the {t} total, in percent? => cell({R}, {T}) / sum(column({T})) * 100
    in which {period} did {r} [jump|rise|climb] the most? => greatest(changes(row({R})))
    [when|in which {period}] did {r} have the [sharpest|biggest] [drop|fall]? => least(changes(row({R})))
    how many times did {r} [fall|go down] from one {period} to the next? => count(changes(row({R})) < 0)
    what was the average change per {period} for {r}? => mean(changes(row({R})))
movement between periods:
  weight: 24
  needs: cross
  ask: |
    {r} {t2} vs {t}[, % change| in percent] => growth(cell({R}, {T}), cell({R}, {T2}))
    {r} {t2} vs {t}, [change|net change] => cell({R}, {T2}) - cell({R}, {T})
    how did {r} move between {t} and {t2}, in percent? => growth(cell({R}, {T}), cell({R}, {T2}))
    by what percent did {r} [drop|fall|shrink] from {t} to {t2}? => (cell({R}, {T}) - cell({R}, {T2})) / cell({R}, {T}) * 100
    {r} {period}-[on|over]-{period} growth [in|for] {t2}[ in percent|, %] => growth(cell({R}, {T_BEFORE}), cell({R}, {T2}))
    how much did {r} change in {t2} compared with the {period} before? => cell({R}, {T2}) - cell({R}, {T_BEFORE})
    by what percent did {r} grow from the first {period} to the last? => growth(cell({R}, {START}), cell({R}, {FINISH}))
    {t2} was how many times {t} for {r}? => cell({R}, {T2}) / cell({R}, {T})
    [biggest|top] [riser|gainer|climber] {t} to {t2} => greatest(column({T2}) - column({T}))
    [{k} with the biggest fall|{k} with the sharpest drop] {t} to {t2} => least(column({T2}) - column({T}))
    {which} [lost the most ground|slipped furthest|went down most] between {t} and {t2}? => least(column({T2}) - column({T}))
    {which} [put on|added|picked up] the most between {t} and {t2}? => greatest(column({T2}) - column({T}))
    {which} [shrank|fell] the most in percentage terms from {t} to {t2}? => least(growth(column({T}), column({T2})))
    fastest growing {k} {t} to {t2} => greatest(growth(column({T}), column({T2})))
    {which} [moved|changed] the most, up or down, between {t} and {t2}? => greatest(abs(column({T2}) - column({T})))
    {which} rose the most from the first {period} to the last? => greatest(column({FINISH}) - column({START}))
    {which} gained the most in {t2} on the {period} before? => greatest(column({T2}) - column({T_BEFORE}))
    how big was the largest [rise|increase] of any {k} from {t} to {t2}? => max(column({T2}) - column({T}))
    which {ks} [were down|fell|slipped] in {t2} compared with {t} {short}? => select({K}, column({T2}) < column({T}))
    which {ks} [grew|went up] between {t} and {t2} {short}? => select({K}, column({T2}) > column({T}))
    how many {ks} [shrank|went down|lost ground] from {t} to {t2}? => count(column({T2}) < column({T}))
    overall growth {t} to {t2}[ in percent|, %] => growth(sum(column({T})), sum(column({T2})))
    what was the average change per {k} from {t} to {t2}? => mean(column({T2}) - column({T}))
compound growth:
  weight: 9
  needs: cross
  program: (root(cell({R}, {T2}) / cell({R}, {T}), {STEPS}) - 1) * 100
  ask: |
    {r} [CAGR|cagr] {t} to {t2} {annual}
    what's the compound annual growth rate for {r} between {t} and {t2} {annual}?
    what was {r}'s annualised growth from {t} to {t2} {annual}?
    at what compound rate per {period} did {r} grow from {t} to {t2}?
    CAGR of total {thing} from {t} to {t2} {annual} => (root(sum(column({T2})) / sum(column({T})), {STEPS}) - 1) * 100
compound growth of a series:
  weight: 3
  needs: series stored
  program: (root({CELL2} / {CELL}, {YEARS}) - 1) * 100
  ask: |
    {m} [CAGR|cagr] {r} to {r2}
    how fast did {m} grow per year from {r} to {r2}, compounded?
    annualised growth in {m} between {r} and {r2}
