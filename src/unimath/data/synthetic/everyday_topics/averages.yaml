- numbers: a = 60..99; b = 60..99; c = 60..99; d = 60..99; e = 60..99; m = 72..86; n = {m} + [1|2|3]; t = {m} * {i}
  whole: false
  questions: |
    [My|{A}'s] [test|quiz] scores are {a}, {b}, {c} and {d}. What is the [average|mean]? => mean({a}, {b}, {c}, {d})
    [Find|What is] the [mean|average] of {i}, {j} and {k}[.|?] => mean({i}, {j}, {k})
    [Find|What is] the [mean|average] of {a} and {b}[.|?] => mean({a}, {b})
    [Find|What is] the [mean|average] of {i}, {a}, {j}, {b}, {k} and {c}[.|?] => mean({i}, {a}, {j}, {b}, {k}, {c})
    The temperatures on five days were {a}, {b}, {c}, {d} and {e} degrees. What was the [average|mean] temperature? => mean({a}, {b}, {c}, {d}, {e})
    {A} {went} {i}, {j} and {k} {units} on three days. What was {his} daily average? => mean({i}, {j}, {k})
    The [weights|heights|ages] of some [players|people] are {a}, {b}, {c}, {d} and {e}. What is the range? => range({a}, {b}, {c}, {d}, {e})
    [Find|What is] the range of {i}, {a}, {j} and {b}[.|?] => range({i}, {a}, {j}, {b})
    [Find|What is] the median of {a}, {b}, {c} and {d}[.|?] => median({a}, {b}, {c}, {d})
    Five scores are {a}, {b}, {c}, {d}, {e}. What is the median [score|]? => median({a}, {b}, {c}, {d}, {e})
    [Find|What is] the mode of {i}, {j}, {k}, {j}, {a}[.|?] => mode({i}, {j}, {k}, {j}, {a})
    The [average|mean] of {i} numbers is {m}. What is their [sum|total]? => {m} * {i}
    {i} [bags|parcels|people] weigh {t} kg [in all|together]. What is their average weight? => {t} / {i}
    The [average|mean] of four [tests|numbers] is {m}. Three of them are {a}, {b} and {c}. What is the fourth? => {m} * 4 - {a} - {b} - {c}
    {A} scored {a} and {b} on two tests. What does {he} need on the third [to average|for a mean of] {m}? => {m} * 3 - {a} - {b}
    The average of two numbers is {m}. One is {a}. What is the other? => {m} * 2 - {a}
    {i} numbers have a mean of {m}. One more is added, and the mean becomes {n}. What is the new number? => {n} * ({i} + 1) - {m} * {i}
    {i} students average {a} and {j} others average {b}. What is the average of them all? => ({i} * {a} + {j} * {b}) / ({i} + {j})
    {i} kg of tea at ${p} a kg is mixed with {j} kg at ${q} a kg. What does the mixture cost per kg? => ({i} * {p} + {j} * {q}) / ({i} + {j})
