# Kinds of question. Each line of `ask` is one wording of the group's program, or has its own after `=>`.
# `[a|b]` picks one, and a line is used only on a sheet that has all of its fields and those of `needs`.
# Fields in capitals are pieces of programs.
#
# Measure   m, or `thing` without its period; n is another. "how {many}", "how {much} {did} Ana {sell}",
#           "who {sold} the most {obj}", "how {much} {we} {sell}". hi and lo are adjectives, ms is a counted noun.
# Rows      row, rows; k, ks and `which` where they have names, such as r and r2 (also for_r, who, rs).
# Groups    g, gs, whichg, actor; u and u2 are two of them. A cross-table has the periods t and t2.
# Filters   w (a phrase), o (a phrase or none), p and q (predicates), a (a modifier), x (an actor), goods,
#           on (a day). V is M so filtered, and IF is their conditions.
# Empty fields say what holds: adds, flow (a total goes without saying), level, only (one measure), stored, counted,
# alike (m and n), keyed (the first column names the rows), entity, gaps, groups, repeats (of dates), short, ahead (r has more than r2)
# and the sheet's shape.
lookup:
  weight: 12
  program: '{CELL}'
  ask: |
    what [do we have|is listed|does it say|is recorded] [as|under|for] {m} {for_r}?
    how {many} {for_r}?
    {r}[:| -|,] {m}?
    what does the {m} column [say|show] for {r}?
    what [is|was|were|are] the {m} {for_r}?
    what's the {m} [of|for] {r}?
    what [is|was] {r}'s {m}?
    {r} {m}[?|]
    {m} {for_r}[?|]
    [show|give me|tell me|look up|find|get] the {m} {for_r}[.|]
    how {many} [did|does] {who} have?
    how {many} [were there|was recorded|did we have|do we have] {for_r}?
    how {much} {did} {who} {sell}?
    how {much} {did} {who} {sell}?
    what {did} {who} {sell} {level}?
    how {much} {we} {sell} {for_r}?
    how {much} {we} {sell} {for_r} {series}?
    {for_r}, what was [the|our] {m}?
    what [was|were] our {m} {for_r}?
    how many {rs} {we} {sell} {counted}?
    what {m} [does|did] {who} have?
    [can you tell me|I need|I'd like to know|do you know] {r}'s {m}
    what is the [figure|value|number] for {r} {only}?
    how [high|big] [is|was] the {m} {for_r}?
lookup of a label:
  weight: 2.5
  needs: gs list
  program: select({G}, {K} = {R})
  ask: |
    [which|what] {g} is {r} [with|assigned to|part of|from]? {keyed} => cell({R}, {GH})
    {whichg} [has|handles|is down for] {r}? {keyed} => cell({R}, {GH})
    what is {r}'s {g}? {keyed} => cell({R}, {GH})
    [which|what] {g} [is {r} in|is {r} under|is {r} listed with|does {r} belong to]? {keyed} => cell({R}, {GH})
    {g} [of|for] {r}[?|] {keyed} => cell({R}, {GH})
    what is the {g} [of|for] {r}? {keyed} => cell({R}, {GH})
    [what is|find] the {g} [of|for] {r} {unkeyed}
total:
  weight: 10
  needs: adds
  program: sum({V})
  ask: |
    what does the {m} column [add up to|sum to|come to]?
    [sum|total] of {m}
    all the {m} [added together|put together|summed|combined]
    how {many} [are there|were there|do we have|did we have] {flow}?
    across [all|the] {rows}, what is the total {m}?
    [tally|tot up|add together] [the|all the] {m}
    {m}[, in total| total| overall| altogether]
    what [is|was|are|were] the total {m}?
    total {m}[?|]
    [sum|add up|total up|sum up] [the|all the|all] {m}[.|]
    what's the [sum|grand total] of [the|all|] {m}?
    how {many} [in total|altogether|overall|in all]?
    how {much} {we} {sell} [in total|altogether|overall|in all|]?
    what [is|was] our [total|overall|combined] {m}?
    what do the {m} [add up to|come to|total]?
    [overall|combined] {m} [across|for|of] all {rows}
    what is the total {m} [of|across|over] [all|all the|every one of the] {rows}?
    [calculate|give me|work out|find|compute] the total {m}.
    how {many} [are there|do we have|did we have] [in total|across all {rows}|all told]?
    what is the total number of {ms}?
    what's the [total|grand total] {only}?
    how {much} did [everyone|all the {rows}] {sell} [together|between them|combined]?
filtered total:
  weight: 44
  needs: adds
  program: sum({V})
  ask: |
    what is the sum of [the|] {m} {w}?
    how {much} [was|were] {sold} {w} {counted}?
    what [was|is] the total [amount of|] {m} [recorded|reported|listed|logged] {w}?
    what [is|was] the total {m} for {a} {o}?
    [all|every] {a} {m} [added up|combined|together]
    how {many} {w} [in total|altogether|all told|overall|in all]?
    what [does|did] the {m} {w} [add up to|come to|amount to|total]?
    [taking|counting|looking at] [only|just] {rows} {w}, what is the total {m}?
    [filter to|keep|take] [the|] {rows} {w} and [sum|add up|total] [the|their] {m}
    {m} [total|sum] {w}
    [sum|total] {m}[,|] {a} [only|{rows} only]
    of the {rows} that {p}, what is the total {m}?
    what is the [total|sum of the|combined] {m} [of|for|from] [the|all|] {rows} that {p}?
    how {many} [were there|was there|were recorded|did we record|did we see|do we have|are there] {w} {flow}?
    how {many} [is|are|was|were] {x} [responsible for|credited with] {flow}?
    what did {x} {sell} [in total|altogether|overall] {o} {money}?
    what {we} {sell} {w} {money} {flow}?
    how {much} {did} the {a} {rows} {sell} [in total|together|between them|combined]?
    what [is|was] the {a} {row} total {only}?
    what [is|was] {x}'s total {o} {only}?
    how {many} do [the|] {a} {rows} [have|account for|add up to] {flow}?
    what [is|was|are|were] the total {m} {w}?
    what's the total {m} {w}?
    total {m} {w}[?|]
    [sum|add up|total up|sum of] [the|all|] {m} {w}
    how {many} [in total|altogether|] {w} {flow}?
    how {much} {we} {sell} {w}?
    how {much} {we} {sell} [in total|altogether|] {w}?
    how {much} {did} {x} {sell} {o} {flow}?
    how {much} {did} {x} {sell} {o} [in total|altogether|overall|in all]?
    how {much} did {x} {sell} {flow}?
    what [is|was|are|were] {x}'s total {m} {o}?
    {x}'s {m} {o} {flow}
    what [is|are|were] the total {a} {m} {o}?
    [total|] {a} {m} {o} {flow}
    {a} total {m}[?|]
    {w}, what [is|was] the [total|combined|overall] {m}?
    {w}, how {many} [did we have|were there|in total] {flow}?
    what [were|was] [our|the] {m} {w} {flow} {log}?
    {m} {w}[?|] {flow} {log}
    how many {goods} {we} {sell} {o} {counted}?
    how many {goods} were {sold} {o} {counted}?
    how {many} [came from|did we get from|is down to] {goods} {flow}?
    what do the {a} {rows} [add up to|come to|total] {only}?
    what is the [total|combined] {m} of [the|all|] {rows} {w}?
    what is the [total|combined] {m} of [the|all|] {a} {rows}?
    [give me|show|calculate|I need|find] the total {m} {w}.
    [what's the total|total|how much in total] {w} {only}?
    how {many} [did|does] {x} have [in total|altogether] {o}?
    what is the total number of {ms} {w}?
average:
  weight: 7
  program: mean({V})
  ask: |
    how {many} does [the average|a typical|an average] {row} have {o}?
    {m}[, on average| average| avg] {o}
    what does {m} [average|work out to on average|come to on average] {o}?
    average the {m} {o}
    what [is|was] the average {m} {o}?
    what's the [average|mean|avg] {m} {o}?
    [average|avg|mean] {m} {o}[?|]
    what is the [average|mean] {m} per {row} {o}?
    on average, how {many} per {row} {o}?
    how {much} {did} a {row} {sell} on average {o} {list}?
    how {much} {we} {sell} [on average|per {row} on average|in an average {row}] {o}?
    [calculate|find|give me|work out|compute] the [average|mean] {m} {o}.
    what [is|was] our average {m} {o}?
    what do the {m} [average|average out at] {o}?
    what is the {m} on average {o}?
    [average|mean] of [the|] {m} [column|] {o}
    what is the average {m} [across|of|over] [all|the] {rows} {o}?
    what is the [average|mean] number of {ms} {o}?
    what's the average {o} {only}?
    what is the typical {m} {o}, on average?
filtered average:
  weight: 15
  program: mean({V})
  ask: |
    [among|for|across] [the|] {rows} that {p}, what is the [average|mean] {m}?
    what is the [average|mean] {m} [of|for] {rows} that {p}?
    [among|for] {a} {rows}[,|] [what is the|] [average|mean] {m}?
    how {many} does [the average|a typical|an average] {a} {row} have?
    what [does|did] {m} average {w}?
    [take|work out] the [average|mean] of [the|] {m}, [only|just] {w}
    {m} {w}, on average
    {x}'s [average|avg|mean] {m}
    what [is|was] the average {m} {w}?
    what's the [average|mean] {m} {w}?
    [average|avg|mean] {m} {w}[?|]
    what [is|was] {x}'s [average|mean] {m} {o}?
    what is the average {m} of [the|] {a} {rows}?
    what is the [average|mean] {m} [of|for|among] {rows} {w}?
    [average|avg] {a} {m}
    {w}, what [is|was] the average {m}?
    how {much} {did} {x} {sell} on average?
    on average, how {much} do {rows} {w} {sell} {list}?
    on average, what [is|was] the {m} {w}?
    [give me|find|calculate|show] the [mean|average] {m} {w}.
    how {many} [does|did] {x} average [per {row}|]?
    what's the average {a} {row} {only}?
    what is the average number of {ms} {w}?
highest value:
  weight: 6
  program: max({V})
  ask: |
    what is the [highest|biggest|largest|top] {m} [among|of any of the|for] {a} {rows}?
    what's the most {what} [any|a single|one] {row} {sold} {list}?
    {m} [at its highest|maximum|max|record high] {o}
    what did {m} [peak|top out|max out] at {o}?
    [of|among] {rows} that {p}, what is the [highest|largest] {m}?
    what [is|was] the [highest|largest|maximum|biggest|greatest] {m} {o}?
    what's the [top|highest|max|peak] {m} [recorded|] {o}?
    [max|maximum|highest|largest|peak] {m} {o}[?|]
    what is the [highest|largest|maximum] {m} {w}?
    what [is|was] {x}'s [highest|biggest|largest] {m}?
    how high [did|does] the {m} [go|get] {o}?
    what is the most {ms} in [a single|any|one] {row} {o}?
    [find|show|give me] the [maximum|highest] {m} {o}.
    what is the {m} of the {hi} {row} {o}?
    how [big|large|much] was the [largest|biggest] [single|] {row} {o} {only} {log}?
lowest value:
  weight: 5
  program: min({V})
  ask: |
    what is the [lowest|smallest] {m} [among|of any of the|for] {a} {rows}?
    {m} [at its lowest|minimum|min|record low] {o}
    what did {m} bottom out at {o}?
    [of|among] {rows} that {p}, what is the [lowest|smallest] {m}?
    what [is|was] the [lowest|smallest|minimum] {m} {o}?
    what's the [lowest|min|smallest] {m} [recorded|] {o}?
    [min|minimum|lowest|smallest] {m} {o}[?|]
    what is the [lowest|smallest|minimum] {m} {w}?
    what [is|was] {x}'s [lowest|smallest] {m}?
    how low [did|does] the {m} [go|get] {o}?
    what is the fewest {ms} in [a single|any|one] {row} {o}?
    [find|show|give me] the [minimum|lowest] {m} {o}.
    what is the {m} of the {lo} {row} {o}?
    how [small|much] was the smallest {row} {o} {only} {log}?
other statistics:
  weight: 4.5
  ask: |
    what is the median {m} {w}? => median({V})
    median {m} [of|for|among] {a} {rows} => median({V})
    {m}[,|] median {o} => median({V})
    how far apart are the [top and bottom|highest and lowest] {m} [values|figures] {o}? => range({V})
    what [is|was] the median {m} {o}? => median({V})
    [median|find the median|give me the median of the] {m} {o} => median({V})
    what's the [median|middle value of the] {m} [of|for|across] [the|] {rows} {o}? => median({V})
    what is the [range|spread] of [the|] {m} {o}? => range({V})
    what is the [gap|difference] between the [highest and lowest|largest and smallest|maximum and minimum] {m} {o}? => range({V})
count:
  weight: 22
  program: count({IF})
  ask: |
    how many {rows} [are|were] there [with|for] {a}?
    what's the count of {a} {rows} {o}?
    how many {rows} {p} and {q}?
    how many {rows} {p} [and|and also|but] {q}?
    how often [was|is] there a {row} {w} {log}?
    of [the|all] {rows} {w}, how many {p}?
    [out of|among] the {a} {rows}, how many {p}?
    how many {p}?
    {a} {rows}[:|,| -] how many?
    [tally|count up] the {rows} that {p}
    {row} count {w}
    how many {rows} {p}?
    how many {rows} {p}?
    how many of [the|our|these] {rows} {p}?
    how many {rows} {w} {p}?
    how many {a} {rows} {p}?
    how many {rows} [are there|were there|do we have|did we have|are listed] {w}?
    how many {rows} {w}?
    how many {a} {rows} [are there|were there|do we have|] {o}?
    [number of|count of|no. of|count|count the] {rows} {w}
    [number of|count|count the] {a} {rows} {o}
    what is the [number|count|total number] of {rows} that {p}?
    count [the|all] {rows} that {p}.
    how many {rows} [did|does] {x} have {o} {log}?
    how many {rows} did {x} [handle|record|log|make] {o} {log}?
    how many times [does|did] {x} [appear|show up|come up] {log}?
    how many [rows|entries|records|lines] {p}?
    {w}, how many {rows} [were there|are there]?
    in how many {rows} did we have {m} above the average {series}? => count({M} > mean({M}))
count of all:
  weight: 1.5
  program: count({FIRST})
  ask: |
    how [long|big] is the [list|table], in rows?
    {row} count
    how many {rows} [are there|are listed|do we have|are in the table|in total|are there in total]?
    [number of|total number of|count the|count of] {rows}
    how many [rows|records|entries] [are there|are in the sheet|does the table have]?
comparing columns:
  weight: 3.5
  needs: stored
  ask: |
    how many {rows} [have|had] {m} [above|higher than|over] [the average|average|the mean]? => count({M} > mean({M}))
    how many {rows} [are|were] below [the|] average [in|for|on] {m}? => count({M} < mean({M}))
    [how many|in how many] {rows} [have|had] [more|higher] {m} than {n} {alike}? => count({M} > {N})
    in how many {rows} [did|does] {m} [exceed|beat|top] {n} {alike}? => count({M} > {N})
    how many {rows} [have|had] {m} [below|lower than|less than] {n} {alike}? => count({M} < {N})
    which {ks} [have|had] {m} [above|greater than|over] {n} {alike} {short}? => select({K}, {M} > {N})
    how many {ks} [have|had] [a higher|more|a greater] {m} than {r}? => count({M} > {CELL})
    how many {ks} [have|had] [a lower|less] {m} than {r}? => count({M} < {CELL})
blanks:
  weight: 25
  needs: gaps
  ask: |
    how many {rows} have [a|their] {m} [filled in|recorded|entered]? => count({M})
    for how many {rows} is [the|] {m} [blank|empty|missing|not filled in]? => count(blank({M}))
    how many {rows} [have no|are missing|are missing the|have a blank|lack] {m}? => count(blank({M}))
    [number of|count the] [blank|missing|empty] {m} [values|cells|entries] => count(blank({M}))
    [{which} has no|which {ks} are missing the] {m}? => select({K}, blank({M}))
which rows:
  weight: 3.5
  needs: short
  program: select({K}, {IF})
  ask: |
    who {p} {people}?
    what {ks} {p}?
    [find|pick out|get] [every|each] {k} {w}
    which {ks} {p}?
    [list|show|name|give me] [the|all] {ks} [that|which] {p}.
    [list|show me|which are] the {ks} {w}
    which of [the|our] {ks} {p}?
    {ks} that {p}
best row:
  weight: 15
  program: '{BEST}'
  ask: |
    where is {m} [highest|the highest|greatest] {entity}?
    whose {m} is [the|] [highest|biggest|largest] {people}?
    [among|of|out of] the {ks} {w}, {which} has the [highest|most|largest] {m}?
    of the {ks} that {p}, {which} has the highest {m}?
    {which} tops the [list|table|ranking] [for|on|by] {m}?
    [highest|most] {m}[:| -|,] {which}?
    which is the {hi} {a} {k}?
    {which} [has|had] the [highest|largest|greatest|biggest] {m} {o}?
    {which} [has|had] the most {m} {o} {adds}?
    {which} {sold} [the|the|] most {obj} {o} {entity}?
    {which} {sold} [the|] most {obj} {entity}?
    {which} [is|was] [the|] {hi} {o}?
    [what is|what's|which is|name] [the|our] {hi} {k} {o}?
    {hi} {k} {o}[?|]
    {k} with [the|] [highest|top|largest|max] {m} {o}[?|]
    [top|best|leading|number one] {k} [by|for|in terms of] {m} {o} {flow}
    {which} [leads|comes first|ranks first|is top|came top] [in|on|for|by] {m}?
    [in|for] which {k} [was|were|is] {m} [the|] [highest|greatest]?
    when [did|was] {m} [peak|at its highest|highest] {series}?
    [in which|which|what] {k} {we} {sell} the most {what} {series}?
    what was our [best|strongest|biggest] {k} for {m} {flow}?
    [find|show|tell me|identify] the {k} with the [highest|most|largest] {m} {o}.
    {w}, {which} has the highest {m}?
    which {a} {k} has the [highest|most|biggest] {m}?
    {which} [is|was] [highest|on top|the biggest] {only}?
    which {k} {we} {sell} [the|] most of {goods_key} {counted}?
worst row:
  weight: 10
  program: '{WORST}'
  ask: |
    whose {m} is [the|] [lowest|smallest] {people}?
    [among|of|out of] the {ks} {w}, {which} has the [lowest|smallest] {m}?
    {which} is at the bottom [for|on|by] {m}?
    [lowest|least] {m}[:| -|,] {which}?
    which is the {lo} {a} {k}?
    {which} [has|had] the [lowest|smallest] {m} {o}?
    {which} [has|had] the {fewest} {m} {o} {adds}?
    {which} {sold} [the|the|] {fewest} {obj} {o} {entity}?
    {which} [is|was] [the|] {lo} {o}?
    [what is|what's|which is|name] [the|our] {lo} {k} {o}?
    {lo} {k} {o}[?|]
    {k} with [the|] [lowest|smallest|min] {m} {o}[?|]
    [bottom|worst|weakest] {k} [by|for|in terms of] {m} {o} {flow}
    {which} [comes last|ranks last|is bottom|trails] [in|on|for|by] {m}?
    [in|for] which {k} [was|were|is] {m} [the|] lowest?
    when [was|were] {m} [at its lowest|lowest] {series}?
    [in which|which|what] {k} {we} {sell} the {fewest} {what} {series}?
    what was our [worst|weakest|slowest] {k} for {m} {flow}?
    [find|show|tell me|identify] the {k} with the [lowest|smallest] {m} {o}.
    which {a} {k} has the lowest {m}?
detail of the best row:
  weight: 5
  ask: |
    {whichg} [had|has|made] the [single highest|largest single|biggest single|highest individual] {m} {labelled} {log}? => select({G}, largest({M}))
    {whichg} [has|had] the [highest|greatest] {m} {labelled} {log} {level}? => select({G}, largest({M}))
    {whichg} [has|had] the [lowest|smallest] {m} {labelled} {log} {level}? => select({G}, smallest({M}))
    what is the {g} of the {row} with the [highest|largest|most] {m} {labelled}? => select({G}, largest({M}))
    what is the {g} of the {row} with the [lowest|smallest] {m} {labelled}? => select({G}, smallest({M}))
    {whichg} [had|has] the {hi} {row} {labelled}? => select({G}, largest({M}))
    {whichg} [had|has] the {lo} {row} {labelled}? => select({G}, smallest({M}))
    [when|on what date|on which day] was the [highest|largest|biggest] {m} {o} {log}? => select({D}, largest({V}))
    [when|on what date|on which date] was the [lowest|smallest] {m} {o} {log}? => select({D}, smallest({V}))
    when was the {hi} {row} {o} {log}? => select({D}, largest({V}))
    what [is|was] the {n} of the {row} with the [highest|most] {m}? => select({N}, largest({M}))
    what [is|was] the {n} [of|for] the {row} with the lowest {m}? => select({N}, smallest({M}))
    {n} of the {hi} {row} => select({N}, largest({M}))
ranks:
  weight: 7
  ask: |
    [who|which {k}] is [the runner-up|in second place] [in|on|by|for] {m} {people}? => select({K}, largest({M}, 2))
    {which} {sold} the {nth} most {obj} {entity}? => select({K}, largest({M}, {NTH}))
    {which} is the {nth} {lo}? => select({K}, smallest({M}, {NTH}))
    {nth} [highest|largest|biggest] {m} {o} => largest({V}, {NTH})
    what do the {top} [largest|biggest|highest] {m} [figures|values] [add up to|come to] {adds}? => sum(top({M}, {TOP}))
    [what is the|] average of the [top {top}|{top} highest] {m} [values|] => mean(top({M}, {TOP}))
    [what is the|] [sum|total] of the {top} [lowest|smallest] {m} [values|] {adds} => sum(bottom({M}, {TOP}))
    [name|list|which are] the {top} {lo} {ks} => select({K}, bottom({M}, {TOP}))
    [where does {r} rank|what is {r}'s rank] [by|in|on] {m}? => count({M} >= {CELL})
    what [is|was] the {nth} [highest|largest|biggest] {m}? => largest({M}, {NTH})
    [what is the|] {nth} [lowest|smallest] {m}? => smallest({M}, {NTH})
    {which} [has|had] the {nth} [highest|largest|most] {m}? => select({K}, largest({M}, {NTH}))
    {which} [is|ranks|comes|came] {nth} [in|by|for] {m}? => select({K}, largest({M}, {NTH}))
    {which} is the {nth} {hi}? => select({K}, largest({M}, {NTH}))
    {which} [has|had] the {nth} [lowest|smallest] {m}? => select({K}, smallest({M}, {NTH}))
    [what are the|list the|show the|] top {top} {ks} by {m} => select({K}, top({M}, {TOP}))
    which {top} {ks} [have|had] the [highest|most] {m}? => select({K}, top({M}, {TOP}))
    [name|list|what are] the {top} {hi} {ks} => select({K}, top({M}, {TOP}))
    [which {top} {ks} have the lowest|bottom {top} {ks} by] {m}? => select({K}, bottom({M}, {TOP}))
    [what is the total|sum|combined total] of the [top {top}|{top} highest|{top} largest] {m} {adds}? => sum(top({M}, {TOP}))
    what is the total {m} of the top {top} {rows} {adds}? => sum(top({M}, {TOP}))
    average of the {top} [lowest|smallest] {m} [values|figures|] => mean(bottom({M}, {TOP}))
    [sort|list|order] the {ks} by {m}[, lowest first| ascending| from lowest to highest] {short} => select({K}, sort({M}))
    [rank|sort|list] the {ks} by {m}[, highest first| descending| from highest to lowest] {short} => select({K}, top({M}))
best group:
  weight: 25
  needs: adds G
  program: greatest(sum({GROUPS}))
  ask: |
    {whichg} [has|had] the [biggest|largest|highest] {m} [when you add it all up|all told|summed over all {rows}|combined]?
    if you group by {g}, which has the [most|highest total] {m}?
    [adding|summing] up {m} by {g}, which [is highest|comes first|is on top]?
    {whichg} [did|performed] best [on|in|for|by] {m} {flow}?
    [most|highest total] {m}[:| -|,] {whichg} {flow}?
    {w}, {whichg} had the [most|highest total] {m} {flow}?
    {whichg} [has|had] the [highest|largest|biggest|greatest] total {m} {o}?
    {whichg} [has|had] the [most|highest] {m} {o} {flow}?
    {whichg} [has|had] the most {m} [overall|in total|altogether]?
    {actor} {sold} [the|the|] most {obj} {o} {flow}?
    {actor} {sold} the most {obj} [overall|in total|altogether]?
    [top|best|leading|biggest] {g} by [total|] {m} {o} {flow}
    {g} with the [highest|most|largest] [total|] {m} {flow}
    [what is|what's|which was] our [best|top|strongest] {g} [by|for|in terms of] {m} {flow}?
    {whichg} [accounts for|generated|contributes|brought] the [most|largest share of] {m} {flow}?
    [in|for] which {g} [is|was] [the|] total {m} [highest|greatest]?
    {whichg} [leads|comes out on top|ranks first] [in|on|by] total {m}?
    [which|what] {g} {we} {sell} the most {what} {to_g} {flow}?
    [in|for] which {g} {we} {sell} the most {what} {flow}?
    [find|show|tell me] the {g} with the [highest|largest] [total|combined] {m} {o}.
worst group:
  weight: 9
  needs: adds G
  program: least(sum({GROUPS}))
  ask: |
    [adding|summing] up {m} by {g}, which [is lowest|comes last]?
    {whichg} [did|performed] worst [on|in|for|by] {m} {flow}?
    {whichg} [has|had] the [lowest|smallest] total {m} {o}?
    {whichg} [has|had] the [{fewest}|lowest] {m} [overall|in total|] {flow}?
    {actor} {sold} [the|] {fewest} {obj} [overall|in total|] {o} {flow}?
    [bottom|worst|weakest] {g} by [total|] {m} {flow}
    {g} with the [lowest|smallest] total {m}
    [in|for] which {g} [is|was] [the|] total {m} lowest?
    [in|for] which {g} {we} {sell} the {fewest} {what} {flow}?
    {whichg} [accounts for|contributes] the least {m} {flow}?
group averages:
  weight: 6
  needs: G
  ask: |
    [in|for] which {g} is the average {m} [highest|greatest]? => greatest(mean({GROUPS}))
    [in|for] which {g} is the average {m} lowest? => least(mean({GROUPS}))
    what is the highest average {m} of any {g}? => max(mean({GROUPS}))
    {whichg} has the highest median {m}? => greatest(median({GROUPS}))
    {whichg} [has|had] the [highest|greatest|largest|top] [average|mean] {m} {o}? => greatest(mean({GROUPS}))
    {g} with the highest [average|avg|mean] {m} => greatest(mean({GROUPS}))
    on average, {whichg} has the highest {m}? => greatest(mean({GROUPS}))
    {actor} {sold} the most {obj} on average? => greatest(mean({GROUPS}))
    {whichg} is [the|] {hi} on average? => greatest(mean({GROUPS}))
    {whichg} [has|had] the [lowest|smallest] [average|mean] {m} {o}? => least(mean({GROUPS}))
    {g} with the lowest [average|avg] {m} => least(mean({GROUPS}))
    {whichg} is [the|] {lo} on average? => least(mean({GROUPS}))
each group:
  weight: 5
  needs: G
  ask: |
    [total|sum of|what is the total|show total] {m} [by|per|for each] {g} {o} {adds} => sum({GROUPS})
    [break down|split|summarise] [the|our|] {m} by {g} {flow} => sum({GROUPS})
    {m} by {g} {flow} => sum({GROUPS})
    how {much} did each {g} {sell} {flow}? => sum({GROUPS})
    [average|mean|what is the average] {m} [by|for each|in each] {g} => mean({GROUPS})
    [highest|max|maximum] {m} [by|for each|in each] {g} => max({GROUPS})
    [how many|number of|count of] {rows} [per|by|for each|in each] {g}? => count(group({G}))
    what is the [highest|largest] total {m} [of|for] [any|a single|one] {g} {adds}? => max(sum({GROUPS}))
    {whichg} has the {nth} [highest|largest] total {m} {adds} {groups}? => labels(largest(sum({GROUPS}), {NTH}))
    [what are the|] top {top} {gs} by [total|] {m} {flow} {groups} => labels(top(sum({GROUPS}), {TOP}))
    how many {gs} [have|had] [total|combined] {m} [over|above|of more than] {bar}? => count(sum({GROUPS}) > {bar})
    which {gs} [have|had] total {m} [over|above] {bar} {groups}? => labels(select(sum({GROUPS}), sum({GROUPS}) > {bar}))
most common:
  weight: 5.5
  needs: gs
  program: mode({KEPT})
  ask: |
    {whichg} [has|had] the most {rows} {o}?
    what is the most [common|frequent] {g} {o}?
    {whichg} [appears|occurs|comes up|shows up] [most often|the most|most frequently] {o}?
    most [common|frequent] {g} {o}
    {g} with the [most|highest number of|largest number of] {rows}
    {whichg} [has|had] the [fewest|least|smallest number of] {rows}? => least(count(group({G})))
    what is the [least common|rarest|least frequent] {g}? => least(count(group({G})))
distinct:
  weight: 5
  needs: gs
  program: count(unique({KEPT}))
  ask: |
    how many [kinds|types] of {g} [are there|appear] {o}?
    [unique|distinct] {g} count {o}
    how many different {gs} [does|did] {x} have?
    not counting [repeats|duplicates], how many {gs} are there {o}?
    how many [different|distinct|unique|separate] {gs} [are there|do we have|appear|are listed|] {o}?
    [number of|count of|count the] [distinct|unique|different] {gs} {o}
    how many {gs} [are there|do we have|are represented|are in the data]?
    [list|what are|show] the [different|distinct|unique] {gs} {o} => unique({KEPT})
two rows:
  weight: 11
  needs: entity
  program: '{CELL} - {CELL2}'
  ask: |
    how much [higher|greater|more|bigger] [is|was] {r}'s {m} than {r2}'s? {ahead}
    how much [lower|less|smaller] [is|was] {r2}'s {m} than {r}'s? {ahead}
    how many more {ms} [does|did] {who} have than {who2}? {ahead}
    how many fewer {ms} [does|did] {who2} have than {who}? {ahead}
    how much more {did} {who} {sell} than {who2}? {ahead}
    how much less {did} {who2} {sell} than {who}? {ahead}
    what is the [difference|gap] in {m} between {r} and {r2}? => abs({CELL} - {CELL2})
    [difference|gap] between {r} and {r2} [in|for|on] {m} => abs({CELL} - {CELL2})
    by how much [does|did] {r} [exceed|beat|lead] {r2} [in|on] {m}? {ahead}
    {m}: {r} minus {r2}
    what is the [combined|total] {m} [of|for] {r} and {r2} {adds}? => {CELL} + {CELL2}
    how {much} did {who} and {who2} {sell} [together|combined|between them] {adds}? => {CELL} + {CELL2}
    {m} for {r} [plus|and] {r2} [together|combined] {adds} => {CELL} + {CELL2}
    what is the ratio of {r}'s {m} to {r2}'s? => {CELL} / {CELL2}
    how many times [higher|larger|bigger] is the {m} of {r} than [that of|] {r2}? {ahead} => {CELL} / {CELL2}
    {which} has [the higher|more|the greater] {m}, {r} or {r2} {keyed} {stored}? => greatest({CELL}, {CELL2})
    {which} has [the lower|less] {m}, {r} or {r2} {keyed} {stored}? => least({CELL}, {CELL2})
    [is|was] {r}'s {m} [higher|greater|more] than {r2}'s? => {CELL} > {CELL2}
two groups:
  weight: 7
  needs: log
  program: sum(select({M}, {U})) - sum(select({M}, {U2}))
  ask: |
    how many more {rows} did {u} have than {u2} {acting}? => count({U}) - count({U2})
    by how much [does|did] {u} [beat|exceed|lead] {u2} [in|on] [total|] {m} {flow}?
    how much [less|lower] is {u2}'s total {m} than {u}'s {adds}?
    how much higher is the average {m} for {u} than for {u2}? => mean(select({M}, {U})) - mean(select({M}, {U2}))
    what is the ratio of {u} {m} to {u2} {m} {flow}? => sum(select({M}, {U})) / sum(select({M}, {U2}))
    [who|which] has [more|the higher total] {m}, {u} or {u2} {flow} {groups}? => greatest(sum(group({G}, select({M}, or({U}, {U2})))))
    what is the [difference|gap] in total {m} between {u} and {u2} {adds}? => abs(sum(select({M}, {U})) - sum(select({M}, {U2})))
    how much [more|higher] [is|was] the total {m} for {u} than for {u2} {adds}?
    how much more did {u} {sell} than {u2} {flow} {acting}?
    how many more {ms} did {u} have than {u2} {flow}?
    total {m}: {u} minus {u2} {adds}
    how many more {rows} [are there|were there] for {u} than [for|] {u2}? => count({U}) - count({U2})
    what is the difference [in|between the] average {m} [between|for] {u} and {u2}? => abs(mean(select({M}, {U})) - mean(select({M}, {U2})))
two measures:
  weight: 7
  ask: |
    [what is the|] total of {n} [times|x|*] {m} {w} {level} {weighs} => sum(select({N} * {M}, {IF}))
    multiply {n} by {m} [on each row|for every {row}] and [add it up|total it|sum the results] {level} {weighs} => sum({N} * {M})
    {which} has the [highest|largest] {n} [times|x] {m} {level} {weighs} {keyed}? => greatest({N} * {M})
    what is the average [of|] {m} minus {n} {alike}? => mean({M} - {N})
    what is the [total|sum] of {m} [times|x|multiplied by] {n} {level} {weighs}? => sum({M} * {N})
    [what is|] {m} [times|x|multiplied by] {n} {for_r} {level} {weighs} => {CELL} * {CELL_N}
    [what is|] {m} divided by {n} {for_r} => {CELL} / {CELL_N}
    what is the [weighted average|weighted mean] {m}, [using|with] {n} as [the|] weights {level} {weighs}? => weighted({M}, {N})
    [what is the|] total of {m} and {n} [together|combined] {alike} {adds} => sum({M}) + sum({N})
    [overall,|in total,] how much [more|higher] is {m} than {n} {alike} {adds}? => sum({M}) - sum({N})
    what is total {m} as a [percentage|percent] of total {n} {alike} {adds}? => sum({M}) / sum({N}) * 100
    {which} has the highest ratio of {m} to {n} {keyed}? => greatest({M} / {N})
    what is the [difference|gap] between {m} and {n} {for_r} {alike}? => abs({CELL} - {CELL_N})
    {m} minus {n} {for_r} {alike} => {CELL} - {CELL_N}
    by how much [did|does] {m} exceed {n} {for_r} {alike}? => {CELL} - {CELL_N}
    what is {m} [plus|and] {n} [together|combined] {for_r} {alike}? => {CELL} + {CELL_N}
    [what is the|] total {m} [minus|less] total {n} {alike} {adds} => sum({M}) - sum({N})
    {which} has the [biggest|largest] [excess|surplus|lead] of {m} over {n} {alike} {keyed}? => greatest({M} - {N})
    what [is|was] the {m} per {per} {for_r} {adds}? => {CELL} / {CELL_N}
    {which} [has|had] the [highest|best|most] {m} per {per} {keyed} {adds}? => greatest({M} / {N})
    {which} [has|had] the lowest {m} per {per} {keyed} {adds}? => least({M} / {N})
    [what is the|] overall {m} per {per} {adds}? => sum({M}) / sum({N})
    what is the ratio of {m} to {n} {for_r}? => {CELL} / {CELL_N}
    what is {m} as a [percentage|percent|%] of {n} {for_r} {alike}? => {CELL} / {CELL_N} * 100
    what is the average {m}[,|] weighted by {n} {level} {weighs}? => weighted({M}, {N})
    [{n}-weighted average {m}|weighted average {m} by {n}] {level} {weighs} => weighted({M}, {N})
margin:
  weight: 20
  ask: |
    what [is|was] the [profit margin|margin|net margin] {for_r}[, in percent| as a percentage|]? => {CELL} / {CELL_BASE} * 100
    {which} [has|had] the [best|highest] [profit margin|margin] {keyed}? => greatest(({M}) / {BASE})
    what is [the|our] overall [profit margin|margin]? => sum({M}) / sum({BASE}) * 100
share:
  weight: 8
  needs: adds
  program: sum({V}) / sum({M}) * 100
  ask: |
    what [part|portion|proportion] of the {m} is {w}, in percent?
    out of all {m}, what [percentage|percent|share] [is|was] {w}?
    what [percentage|share] of {m} do [the|] {a} {rows} [make up|account for]?
    what [percentage|percent|share|%] of [the|total|all|our|] {m} [is|was|comes|came] {w}?
    what [percentage|percent|share] of [the|total|] {m} [comes|came] from {x}?
    what [percentage|percent|share] of [the|total|] {m} [comes|came] from {goods}?
    what [is|was] {x}'s [share|percentage share] of [the|total|] {m}?
    {a} {m} as a [percentage|percent|%|share] of [the total|all {m}]
    [share|percent|percentage] of {m} {w}
    what [percentage|share] of total {m} [does|did] {x} [account for|make up|represent]?
    how much of the total {m} is {w}, [in percent|as a percentage]?
share of a row:
  weight: 4.5
  needs: adds
  program: '{CELL} / sum({M}) * 100'
  ask: |
    what [percentage|percent|share|%] of [the|total|all|our] {m} [comes from|came from|is from|belongs to] {r}?
    what [is|was] {r}'s [share|percentage|percentage share] of [the|total|the total] {m}?
    {r} as a [percentage|percent|%] of total {m}
    what [percentage|share] of [the|total] {m} [does|did] {r} [account for|make up|represent|contribute]?
    [share|percent] of {m} {for_r}
    how much of the total {m} was {for_r}, [in percent|as a percentage]?
share of rows:
  weight: 4
  program: count({IF}) / count({ON}) * 100
  ask: |
    out of all {rows}, what [percentage|percent] {p}?
    how many percent of the {rows} {p}?
    what [percentage|percent|share|%] of [the|all|our|] {rows} {p}?
    [percentage|percent|share|%] of {rows} [that|which] {p}
    [percentage|share] of {a} {rows}
    what proportion of {rows} {p}, [in percent|as a percentage]?
change over time:
  weight: 15
  needs: series
  program: '{CELL2} - {CELL}'
  ask: |
    [by|] how much did [the|our|] {m} [change|increase|grow|rise|go up] from {r} to {r2}?
    what [is|was] the [change|increase] in {m} [from {r} to|between {r} and] {r2}?
    what [is|was] the [difference|gap] in {m} between {r} and {r2}? => abs({CELL} - {CELL2})
    [change in {m}|{m} change] [from|] {r} to {r2}
    how much [higher|more] [was|were] {m} {for_r2} than {for_r}?
    how many more {ms} [were there|did we have] {for_r2} than {for_r}?
    how much more {we} {sell} {for_r2} [than|compared with] {for_r}?
    {m} {r2} [vs|versus|compared to] {r}, what's the change?
    [by|] how much did [the|our|] {m} [fall|drop|decrease|go down] from {r} to {r2} {ahead}? => {CELL} - {CELL2}
    how much [higher|more] [was|were] {m} {for_r} than {for_r2} {ahead}? => {CELL} - {CELL2}
    [what is the total|total|combined] {m} [for|in] {r} and {r2} {adds} => {CELL} + {CELL2}
    how much did {m} [change|rise|increase] {for_r2} [from|compared with] the {k} before? => {CELL2} - {CELL_BEFORE}
    [was|were] {m} higher {for_r2} than {for_r}? => {CELL2} > {CELL}
growth:
  weight: 13
  needs: series
  program: growth({CELL}, {CELL2})
  ask: |
    what [is|was] the [percentage|percent|%] [change|increase|growth] in {m} [from {r} to|between {r} and] {r2}?
    by what [percent|percentage] did [the|our|] {m} [grow|change|increase|rise] [from {r} to|between {r} and] {r2}?
    {m} growth [from|] {r} to {r2}[ in percent| in %|, as a percentage|]
    [%|percent|percentage] change in {m}, {r} to {r2}
    what was the growth rate of {m} from {r} to {r2}?
    how much did {m} [grow|change] from {r} to {r2} [in percent|in percentage terms|as a percentage]?
    [by what percentage|how many percent] [was|were] {m} higher {for_r2} than {for_r}?
    {m} {for_r2} [vs|compared with|relative to] {r}, [percent change|in percent]?
    what was the [percentage|percent|%] [change|growth] in {m} {for_r2} [compared with|over|on] the previous {k}? => growth({CELL_BEFORE}, {CELL2})
    {k}-[on|over]-{k} {m} growth {for_r2}[ in percent|] => growth({CELL_BEFORE}, {CELL2})
    what is the [compound annual growth rate|CAGR] of {m} from {r} to {r2} {stored}? => (root({CELL2} / {CELL}, {YEARS}) - 1) * 100
runs of periods:
  weight: 14
  needs: series
  ask: |
    [what is the total|what was the total|total|sum of] {m} from {r} [to|through] {r2} {adds} {stored}? => sum(span({M}, {R}, {R2}))
    how {much} {we} {sell} [from {r} to|from {r} through] {r2} {flow} {stored}? => sum(span({M}, {R}, {R2}))
    [what was the average|average|mean] {m} [from {r} to|between {r} and] {r2} {stored}? => mean(span({M}, {R}, {R2}))
    [what is the total|total] {m} [in|for|over] the first {top} {ks} {adds}? => sum(head({M}, {TOP}))
    [what is the total|total] {m} [in|for|over] the last {top} {ks} {adds}? => sum(tail({M}, {TOP}))
    [what is the average|average] {m} [in|for|over] the last {top} {ks}? => mean(tail({M}, {TOP}))
    {which} [had|saw|showed] the [biggest|largest|greatest] [increase|jump|rise|gain] in {m}[| over the previous {k}]? => greatest(changes({M}))
    when did {m} [rise|increase|go up] the most? => greatest(changes({M}))
    {which} [had|saw] the [biggest|largest|sharpest] [drop|fall|decline|decrease] in {m}? => least(changes({M}))
    what was the [biggest|largest] {k}-[on|to|over]-{k} [increase|rise] in {m}? => max(changes({M}))
    {which} had the [fastest|highest] [percentage|percent] growth in {m}? => greatest(growth({M}))
    what was the average [change|increase] in {m} [per {k}|from one {k} to the next]? => mean(changes({M}))
    [in how many {ks}|how many times] did {m} [fall|drop|go down]? => count(changes({M}) < 0)
    what [is|was] the [latest|most recent|last] {m} [figure|]? => last({M})
    what was the {m} in the {k} after {r}? => select({M}, next({K} = {R}))
    what was the {m} in the {k} before {r2}? => select({M}, previous({K} = {R2}))
dates:
  weight: 5
  ask: |
    [on what date|when] did {x} [have|record] the [highest|largest] {m} {log}? => select({D}, largest({V}))
    [what is the date of|date of] the [latest|last|most recent] {row} {w} {log}? => max(select({D}, {IF}))
    [on which|which|what] [date|day] had the highest total {m} {adds} {repeats}? => greatest(sum(group({D}, {M})))
    when was the [first|earliest] {row} {log}? => min({D})
    when was the [last|latest|most recent] {row} {log}? => max({D})
    when was the [first|earliest] {row} {w} {log}? => min(select({D}, {IF}))
    when was [the last {row} {w}|the most recent {a} {row}|{x}'s latest {row}] {log}? => max(select({D}, {IF}))
    what is the [earliest|oldest] {d}? => min({D})
    what is the [latest|most recent] {d}? => max({D})
    {which} has the [earliest|oldest] {d}? => select({K}, smallest({D}))
    {which} has the [latest|most recent] {d}? => select({K}, largest({D}))
    what was the {m} of the [latest|most recent] {row} {log}? => select({M}, largest({D}))
    {whichg} had the [earliest|very first] {row} {labelled} {log}? => select({G}, smallest({D}))
    how many days [are there|passed] between the [first and last|earliest and latest] {row} {log}? => max({D}) - min({D})
days:
  weight: 45
  needs: daily
  program: select({M}, {IF})
  ask: |
    what [was|were] [the|our] {m} {on}?
    {m} {on}[?|]
    how {much} {we} {sell} {on}?
    how {many} [did we have|were there] {on}?
    [show|give me|look up] the {m} {on}.
    [which|what] [day|date] had the [highest|most|largest] {m} {o}? => select({D}, largest({V}))
    [on which day|when] {we} {sell} the most {what}? => select({D}, largest({M}))
    [what was|] the {hi} day? => select({D}, largest({M}))
    [which|what] [day|date] had the [lowest|smallest] {m} {o}? => select({D}, smallest({V}))
    [what was|] the {lo} day? => select({D}, smallest({M}))
time taken:
  weight: 45
  ask: |
    on average, how many days until a {row} is {ended}? => mean({END} - {D})
    [what is the average|average] number of days [from {d} to|between {d} and] {ended} => mean({END} - {D})
    what is the [longest|most] a {row} took to be {ended}, in days? => max({END} - {D})
    [shortest|minimum] days from {d} to {ended} => min({END} - {D})
    how many {rows} took [more than|over] {TOP} days to be {ended}? => count({END} - {D} > {TOP})
what if:
  weight: 4
  needs: money
  ask: |
    [how much would|what do|what would] {amount} {rs} cost {price}? => {amount} * {CELL}
    [total|] [cost|price] of {amount} {rs} {price} => {amount} * {CELL}
    what would the {m} {for_r} be after a {percent}% [increase|rise]? => {CELL} * (1 + {percent} / 100)
    {r}'s {m} [with {percent}% off|after a {percent}% cut] => {CELL} * (1 - {percent} / 100)
    what is {percent}% of the total {m} {o} {adds}? => sum({V}) * {percent} / 100
    if {m} [rose|went up|grew] by {percent}%, what would the total be {adds}? => sum({M}) * (1 + {percent} / 100)
by position:
  weight: 2
  ask: |
    [what is|what was] the {m} [of|in] the first {row} [listed|in the table|]? => first({M})
    [what is|what was] the {m} [of|in] the last [row|entry]? => last({M})
    {which} [is listed|comes] [right after|after|just below] {r}? => select({K}, next({K} = {R}))
    {which} [is listed|comes] [right before|before|just above] {r2} {series}? => select({K}, previous({K} = {R2}))
    which other {ks} have the same {g} as {r} {labelled} {short} {list}? => select({K}, {G} = select({G}, {K} = {R}), {K} != {R})
    what is the longest [run|streak] of {a} {rows} [in a row|] {log}? => streak({IF})
row total:
  weight: 16
  needs: cross
  program: sum(row({R}))
  ask: |
    what is {r}'s total [for the whole period|over all the {period}s|so far|overall]?
    [sum|total] [across|of] the {r} row
    what was the total for {r} [over|for] the [year|full year] {yearlong}?
    how {much} did {who} {verb} [over|for|in] the [year|whole year] {yearlong}?
    [annual|yearly|full-year] {thing} {for_r} {yearlong}
    what [is|was|are|were] {r}'s total {thing}?
    what is the total [{thing}|] for {r}?
    total {thing} {for_r} [across|over] all {period}s
    {r} total[| {thing}]
    how {much} did {who} {verb} [in total|altogether|overall|over the whole period|across all {period}s]?
    how {much} {we} {verb} {for_r} [in total|altogether|overall]?
    [add up|sum] [all|] {r}'s {thing}
    what do the figures for {r} [add up to|come to]?
    how many {rs} {we} {verb} [in total|altogether] {counted}?
along a row:
  weight: 22
  needs: cross
  ask: |
    what [is|was] {r}'s average {thing} [per {period}|]? => mean(row({R}))
    [average|mean|avg] {thing} [per {period}|] {for_r} => mean(row({R}))
    on average, how {much} did {who} {verb} [per|each|a] {period}? => mean(row({R}))
    what is the average for {r} [across the {period}s|]? => mean(row({R}))
    [which|what] {period} was [best|highest|strongest] for {r}? => greatest(row({R}))
    in which {period} did {r} have the [highest|most] {thing}? => greatest(row({R}))
    [when|in which {period}] did {who} {verb} the most? => greatest(row({R}))
    [what was|] {r}'s [best|peak|top] {period}? => greatest(row({R}))
    [which|what] {period} was [worst|lowest|weakest] for {r}? => least(row({R}))
    [when|in which {period}] did {r} have the [lowest|least] {thing}? => least(row({R}))
    what was {r}'s [highest|maximum|peak] {thing} [in any {period}|]? => max(row({R}))
    what was the [lowest|minimum] {thing} {for_r}? => min(row({R}))
    [total|what was the total] {thing} {for_r} from {t} [to|through] {t2} => sum(span(row({R}), {T}, {T2}))
    how {much} did {who} {verb} in {t} and {t2} [together|combined|]? => cell({R}, {T}) + cell({R}, {T2})
    {r}'s {thing} for {t} [plus|and] {t2} [combined|together] => cell({R}, {T}) + cell({R}, {T2})
whole cross-table:
  weight: 11
  needs: cross
  ask: |
    what is the [grand total|overall total|total of everything]? => sum(cells())
    [total|what is the total] {thing} [across|for|over] all {ks} and {period}s => sum(cells())
    how {much} {we} {verb} [in total|altogether|overall]? => sum(cells())
    what is the [highest|largest] [single|] [figure|value] in the [table|sheet]? => max(cells())
    {which} [has|had] the [highest|largest|biggest] total [{thing}|] [overall|across all {period}s|]? => greatest({ACROSS})
    {which} {sold} the most {what} [overall|in total|altogether]? => greatest({ACROSS})
    {which} [has|had] the [lowest|smallest] total [{thing}|] [overall|]? => least({ACROSS})
between periods:
  weight: 26
  needs: cross
  ask: |
    [by|] how much did {r}'s {thing} [change|increase|grow|rise] from {t} to {t2}? => cell({R}, {T2}) - cell({R}, {T})
    what is the [difference|gap] between {t} and {t2} for {r}? => abs(cell({R}, {T}) - cell({R}, {T2}))
    what [is|was] the [change|increase] in {thing} {for_r} between {t} and {t2}? => cell({R}, {T2}) - cell({R}, {T})
    how much more did {who} {verb} in {t2} than in {t}? => cell({R}, {T2}) - cell({R}, {T})
    {r}: [change from {t} to {t2}|{t2} minus {t}] => cell({R}, {T2}) - cell({R}, {T})
    how much [more|higher] was {r} in {t} than in {t2}? => cell({R}, {T}) - cell({R}, {T2})
    how much did {r} [drop|fall] from {t} to {t2}? => cell({R}, {T}) - cell({R}, {T2})
    by what [percent|percentage] did {r}['s {thing}|] [grow|change|increase] from {t} to {t2}? => growth(cell({R}, {T}), cell({R}, {T2}))
    [what is the|] [percentage|percent|%] [change|growth|increase] {for_r} [from {t} to|between {t} and] {t2} => growth(cell({R}, {T}), cell({R}, {T2}))
    {r} growth [rate|in percent], {t} to {t2} => growth(cell({R}, {T}), cell({R}, {T2}))
    {which} [grew|increased|improved|gained] the most [from {t} to|between {t} and] {t2}? => greatest(column({T2}) - column({T}))
    {which} had the [biggest|largest] [increase|rise|jump] [in {thing}|] from {t} to {t2}? => greatest(column({T2}) - column({T}))
    {which} [had the biggest drop|fell the most|declined most] from {t} to {t2}? => least(column({T2}) - column({T}))
    {which} [grew fastest|had the highest percentage growth|grew the most in percent] from {t} to {t2}? => greatest(growth(column({T}), column({T2})))
    how much did total {thing} [change|grow|increase] from {t} to {t2}? => sum(column({T2})) - sum(column({T}))
    [what was the|] [percentage|percent] [change|growth] in total {thing} from {t} to {t2} => growth(sum(column({T})), sum(column({T2})))
    how many {ks} [did better|were higher|had more {thing}] in {t2} than in {t}? => count(column({T2}) > column({T}))
one period:
  weight: 14
  needs: cross
  ask: |
    [what is|what's|what was] the total [for|in] {t}? => sum(column({T}))
    [{t2} total|total for {t2}] => sum(column({T2}))
    what [were|was] [our|the] [total|] {thing} in {t2}? => sum(column({T2}))
    what [is|was] the average [for|in] {t2}? => mean(column({T2}))
    [what was|what about|] {r} in {t}? => cell({R}, {T})
    {r}[,|] {t2} => cell({R}, {T2})
    what is the {t2} [figure|value|number] for {r}? => cell({R}, {T2})
    {which} [was highest|did best|came top|led] in {t2}? => greatest(column({T2}))
    {which} [was lowest|did worst|came last] in {t}? => least(column({T}))
