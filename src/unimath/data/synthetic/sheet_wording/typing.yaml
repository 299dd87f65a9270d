# How people vary a question. Each swap is made now and then, and each repair always.
swaps:
  '^what (?:is|was) the\b(?=.*\?$)': "[what's the|whats the|can you tell me the|could you work out the|do you know the|can I get the|can you find the|how much is the|could you give me the]"
  '^what (?:is|was) the (.*)\?$': '[tell me|give me|I need|I want|show me|find|calculate|report|return|I would like to know|get me|work out|please give] the \1[.|]'
  '^how many (?!more|fewer|percent|.*\b(?:did|does?|has|was|are|were|have)\b)': '[tell me how many|I need to know how many|do you know how many|just how many|work out how many|find how many] '
  '^which ': '[tell me which|I want to know which|find out which|what|do you know which] '
  '(?<=the )total (?!of|for|number|in|be)': '[combined|overall|summed|aggregate|cumulative|grand total of|sum of] '
  '(?<=the )average (?!for|in)': '[mean|avg|avg.|arithmetic mean] '
  '(?<=the )highest (?!and)': '[largest|greatest|biggest|top|maximum|max] '
  '(?<=the )lowest\b': '[smallest|minimum|min|very lowest]'
  '\bin total\b(?=\?)': '[all told|all in all|overall|altogether|all together|combined]'
  '\bmore than (?=[$£€]?\d)': '[over|above|in excess of|greater than|upwards of] '
  '\bless than (?=[$£€]?\d)': '[under|below|lower than] '
  '\bat least\b': '[no less than|a minimum of|no fewer than]'
  '\bdifferent\b': '[distinct|unique|separate]'
  '\bpercentage\b(?= of)': '[percent|%|pct|per cent]'
  '\bdid we\b(?= [a-z]+ )': '[did they|did the company|did the business|did you]'
frames:
- '[quick question:|question:|one more:|next:|ok,|so,|also,|and|hi,|hey,|right,|hmm,] {0}'
- '[in this sheet|from the table|looking at the data|according to the spreadsheet|based on this|using these figures|going by the file], {0}'
- '[for my report|for the meeting|out of curiosity|just checking|before I forget|sorry to ask again], {0}'
- '[I am checking the figures|I have to write this up|my manager wants to know|we are doing a review|I exported this earlier|help me with this]: {0}'
- '{1}[, please?| please| pls|? Thanks!|, thanks|??]'
- '{1} [in this table|in the sheet|in this data|here|according to the table]?'
repairs:
  " (?=[,.?:]|'s)": ''
  '\b(\w+) \1\b': '\1'
  "s's ": "s' "
  '\ba (?=[aeioAEIO]\w)': 'an '
  '\b(most|least|fewest|more|less|all|our|number of) number of\b': '\1'
  '\bhow much is the (?=.* of the \w+ with|most common|earliest|latest)': 'what is the '
  '\bin (?=(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)': 'on '
