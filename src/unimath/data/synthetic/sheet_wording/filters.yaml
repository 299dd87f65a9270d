# Ways to name some rows, by their place in a question. The groups are as in questions.yaml.
#
# c: a label, with the values v and v2. `value` is v as the cell spells it, and `at` is its preposition.
#    v is also a `state` (open, unpaid) or a `name`, and a name may be a `place` (no person), an `actor` or `goods`.
# f: a measure (fs where it counts things), with the limits low and high.
phrase:
  value:
    weight: 30
    program: '{C} = {VALUE}'
    ask: |
      {at} the {place} {definite}
      [{at}|for] {name} [only|alone]
      [with {c}|if {c} is] {value}
      {at} {name}
      {at} {name}
      {at} {name}
      for {name}
      [{at}|for] the {place} {c}
      [{at}|for] {c} {name}
      [for|from] {goods}
      [where|when] [the|] {c} [is|is|=|equals] {value}
      [for those that are|for those marked|marked|marked as|when] {state}
      [for|in|from] the {adjective} {c}
      [for|among|on] [the|] {state} [ones|rows|entries]
  other than:
    weight: 2
    program: '{C} != {VALUE2}'
    ask: |
      [excluding|except|not counting|apart from|other than|without|leaving out] {v2}
      [not {at}|except {at}] {v2}
      where [the|] {c} is not {v2}
  either:
    weight: 2.5
    program: or({C} = {VALUE}, {C} = {VALUE2})
    ask: |
      {at} [either|] {name} or {v2}
      [for|{at}] {name} and {v2} [together|combined|]
      where {c} is {v} or {v2}
  limit:
    weight: 5
    ask: |
      [over|above|of more than] {low} {unit} => {F} > {LOW}
      [where|if] {f} is [over|above|more than|greater than] {low} => {F} > {LOW}
      [where|if] {f} is [under|below|less than] {high} => {F} < {HIGH}
      where {f} is [at least|no less than|not below] {low} => {F} >= {LOW}
      where {f} is [at most|no more than|not above|<=] {high} => {F} <= {HIGH}
      with [a|] {f} [over|above|greater than|of more than|higher than|>] {low} => {F} > {LOW}
      [where|when] [the|] {f} [is over|is above|exceeds|is more than|>] {low} => {F} > {LOW}
      with [more than|over] {low} {fs} => {F} > {LOW}
      [over|above] {low} {priced} => {F} > {LOW}
      [older than|aged over] {low} {aged} => {F} > {LOW}
      [with|where] {f} [under|below|less than|lower than|<] {high} => {F} < {HIGH}
      with [fewer than|less than|under] {high} {fs} => {F} < {HIGH}
      [under|below] {high} {priced} => {F} < {HIGH}
      with {f} [of at least {low}|of {low} or more|>= {low}] => {F} >= {LOW}
      with [at least {low}|{low} or more] {fs} => {F} >= {LOW}
      with {f} [of at most {high}|of {high} or less|up to {high}] => {F} <= {HIGH}
      with {f} between {low} and {high} => {F} >= {LOW}, {F} <= {HIGH}
  month:
    weight: 12
    program: '{D} = "{month}"'
    ask: '[in|in|in|during|for|in the month of] {month}'
  period:
    weight: 10
    ask: |
      [in|during|for] {quarter} => {D} = "{quarter}"
      [in|during|for] {year} => {D} = {year}
      [in|during|for] {year} => {D} = {year}
      [on|on|for|dated] {day} => {D} = "{day}"
      [on|on|for] {day} => {D} = "{day}"
      on a {weekday} => {D} = "{weekday}"
      [after|later than] {early} => {D} > "{early}"
      [since {early}|from {early} onwards|on or after {early}] => {D} >= "{early}"
      [before|prior to|earlier than] {late} => {D} < "{late}"
      [up to|on or before|until] {late} => {D} <= "{late}"
      [between {early} and|from {early} to] {late} => {D} >= "{early}", {D} <= "{late}"
  notes:
    weight: 12
    ask: |
      [with {part} in the name|whose name contains {part}] => has({KEY}, "{part}")
      [with {word} in the {notes}|where the {notes} [mention|contain|say] {word}] => has({NOTES}, "{word}")
      [with no|without|with blank|with empty] {notes} {unnoted} => blank({NOTES})
predicate:
  value:
    weight: 14
    program: '{C} = {VALUE}'
    ask: |
      [involve|are listed under|come under|relate to] {name}
      [have|show|list] {v} as [the|their] {c}
      are {goods}
      [are|were] {at} {name}
      [are|were] [{at}|for] {name}
      [are|were|are still|are marked] {state}
      [are|were] {state}
      [have|had] {c} [=|] {value}
      belong to {actor}
  other than:
    weight: 1.5
    program: '{C} != {VALUE2}'
    ask: |
      [are not|were not|aren't] {at} {v2}
      have a {c} other than {v2}
  either:
    weight: 1.5
    program: or({C} = {VALUE}, {C} = {VALUE2})
    ask: |
      [are|were] {at} {name} or {v2}
      [are|were] [either|] {state} or {v2}
  limit:
    weight: 14
    ask: |
      {fsold} [more than|over|above] {low} {fwhat} => {F} > {LOW}
      {fsold} [less than|under|below] {high} {fwhat} => {F} < {HIGH}
      {fsold} [at least {low}|{low} or more] {fwhat} => {F} >= {LOW}
      {fsold} between {low} and {high} {fwhat} => {F} >= {LOW}, {F} <= {HIGH}
      have {f} [below|under] {low} or [above|over] {high} => or({F} < {LOW}, {F} > {HIGH})
      [have|had|show] [a|] {f} [over|above|greater than|of more than|higher than|exceeding] {low} => {F} > {LOW}
      [have|had] [more than|over] {low} {fs} => {F} > {LOW}
      [exceed|exceeded|top|went over|are above] {low} in {f} => {F} > {LOW}
      [are|were] [over|above|more than] {low} {priced} => {F} > {LOW}
      are [older than|over] {low} {aged} => {F} > {LOW}
      are [younger than|under] {high} {aged} => {F} < {HIGH}
      [have|had] [a|] {f} [under|below|less than|lower than] {high} => {F} < {HIGH}
      [have|had] [fewer than|less than|under] {high} {fs} => {F} < {HIGH}
      [are|were|came in] [under|below|less than] {high} {priced} => {F} < {HIGH}
      [have|had|reached] {f} of [at least {low}|{low} or more] => {F} >= {LOW}
      [have|had] [at least {low}|{low} or more] {fs} => {F} >= {LOW}
      [have|had] {f} of [at most {high}|{high} or less|no more than {high}] => {F} <= {HIGH}
      [have|had] {f} between {low} and {high} => {F} >= {LOW}, {F} <= {HIGH}
  period:
    weight: 7
    ask: |
      [were|are|fall|happened|took place] in {month} => {D} = "{month}"
      [were|are|are dated] in {year} => {D} = {year}
      [were|are|came] after {early} => {D} > "{early}"
      [were|are|came] before {late} => {D} < "{late}"
  notes:
    weight: 12
    ask: |
      [have {part} in the name|contain {part}|have a name containing {part}] => has({KEY}, "{part}")
      [mention {word}|have {word} in the {notes}] => has({NOTES}, "{word}")
      [have no|are missing|have blank] {notes} {unnoted} => blank({NOTES})
modifier:
  value: {weight: 5, program: '{C} = {VALUE}', ask: '{v}'}
  adjective: {weight: 1.5, program: '{C} = {VALUE}', ask: '{adjective}'}
  month: {weight: 1, program: '{D} = "{month}"', ask: '{month}'}
  quarter: {weight: 0.4, program: '{D} = "{quarter}"', ask: '{quarter}'}
actor:
  value: {weight: 1, program: '{C} = {VALUE}', ask: '{actor}'}
goods:
  value: {weight: 1, program: '{C} = {VALUE}', ask: '{goods}'}
day:
  value: {weight: 1, program: '{D} = "{date}"', ask: '[on|on|for] {date}'}
