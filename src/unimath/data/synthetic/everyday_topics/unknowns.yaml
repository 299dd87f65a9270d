- numbers: x = 3..25; s = 2..20; m = {x} * {i}; t = {m} + {s}; l = {m} - {s}; g = {x} + {s}; w = {g} * {i}; d = {x} * 2 + {s}; h = {x} * 2
  questions: |
    I think of a number, multiply it by {i} and add {s}. [I get|The result is|The answer is] {t}. What [is|was] my number? => x * {i} + {s} = {t}; x
    A number [multiplied by {i} and then increased by {s}|times {i}, plus {s},] [gives|equals|makes] {t}. What is the number? => x * {i} + {s} = {t}; x
    {s} more than {i} times a number is {t}. Find the number. => {i} * x + {s} = {t}; x
    {s} less than {i} times a number is {l}. What is the number? => {i} * x - {s} = {l}; x
    If you multiply a number by {i} and [subtract|take away] {s}, you get {l}. What is the number? => x * {i} - {s} = {l}; x
    {A} picks a number, adds {s} and multiplies the result by {i} to get {w}. What number did {he} pick? => (x + {s}) * {i} = {w}; x
    A number divided by {i} is {x}. What is the number? => x / {i} = {x}; x
    I divide a number by {i} and then add {s}, which gives {g}. What is the number? => x / {i} + {s} = {g}; x
    [Twice a number plus {s} is|When I double a number and add {s}, I get] {d}. What is the number? => x * 2 + {s} = {d}; x
    Half of a number is {x}. What is the number? => x / 2 = {x}; x
    What number [plus|added to] {s} [makes|gives|is] {g}? => x + {s} = {g}; x
    What [must I|do I] add to {x} to [get|make] {t}? => {t} - {x}
    What number [times|multiplied by] {i} [is|equals|gives] {m}? => x * {i} = {m}; x
    When {s} is [subtracted|taken] from a number, [the result is|you get] {x}. What is the number? => x - {s} = {x}; x
    The product of two numbers is {m}. One of them is {i}. What is the other? => {m} / {i}
    The sum of two numbers is {t}, and one of them is {s}. What is the other? => {t} - {s}
    A number divided by {i} gives {x} with a remainder of 1. What is the number? => {i} * {x} + 1
- numbers: x = 4..40; d = 2..18; y = {x} + {d}; t = {x} + {y}; u = 2..6; m = {x} * {u}; s = {m} + {x}; g = {m} - {x}; w = 3 * {x}; c = 2 * {x} + 1; e = 6 * {x}
  questions: |
    The sum of two numbers is {t} and their difference is {d}. What is the [larger|bigger|greater] number? => x + y = {t}; x - y = {d}; x
    Two numbers add up to {t} and differ by {d}. What is the smaller [one|number]? => x + y = {t}; x - y = {d}; y
    {A} and {B} have {t} {things} [together|between them]. {A} has {d} more than {B}. How many does {B} have? => x + y = {t}; x = y + {d}; y
    {A} and {B} have {t} {things} [together|between them]. {A} has {d} more than {B}. How many does {A} have? => x + y = {t}; x = y + {d}; x
    A {thing} and a {other} cost ${t} together. The {thing} costs ${d} more. What does the {other} cost? => x + y = {t}; x = y + {d}; y
    A class of {t} has {d} more girls than boys. How many girls are there? => x + y = {t}; x = y + {d}; x
    {A} has {u} times as many {things} as {B}. Together they have {s}. How many does {B} have? => x = {u} * y; x + y = {s}; y
    {A} has {u} times as many {things} as {B}. Together they have {s}. How many does {A} have? => x = {u} * y; x + y = {s}; x
    There are twice as many {crowd} as {crowd2} {there}, and {w} in all. How many {crowd2} are there? => x = 2 * y; x + y = {w}; y
    One number is {u} times another, and their sum is {s}. What is the smaller number? => x = {u} * y; x + y = {s}; y
    A {s} m rope is cut so that one piece is {u} times as long as the other. How long is the longer piece? => x + y = {s}; x = {u} * y; x
    One number is {u} times another, and they differ by {g}. What is the smaller number? => x = {u} * y; x - y = {g}; y
    The sum of three consecutive [integers|numbers|whole numbers] is {w}. What is the [smallest|first]? => x + (x + 1) + (x + 2) = {w}; x
    The sum of three consecutive [integers|numbers|whole numbers] is {w}. What is the largest? => x + (x + 1) + (x + 2) = {w}; x + 2
    Three consecutive even numbers add up to {e}. What is the largest? => x + (x + 2) + (x + 4) = {e}; x + 4
    Two consecutive [integers|numbers|page numbers] add up to {c}. What is the smaller? => x + (x + 1) = {c}; x
    {A} has {y} {things} and {B} has {x}. How many must {A} give {B} so that they have the same number? => ({y} - {x}) / 2
- numbers: x = 5..16; d = 2..9; y = 2..12; u = 2..5; m = {x} * {u}; s = {m} + {x}; g = 25..45; t = 2 * {x} + {d}; o = {g} + {x}
  questions: |
    {A} is {d} years older than {B}. {B} is {x}. How old will {A} be in {y} years? => {x} + {d} + {y}
    {A} is {g}. {his} [brother|sister|cousin] is {d} years younger. How old is the younger one? => {g} - {d}
    {A} is {d} years younger than {B}. {A} is {x} [years old|]. How old is {B}? => {x} + {d}
    {A} is {x}, and {his} uncle is {u} times as old. How old will the uncle be in {y} years? => {x} * {u} + {y}
    A [father|mother] is {m}, which is {u} times the age of the child. How old is the child? => {m} / {u}
    {A} is twice as old as {B}, who is {x}. What is the sum of their ages? => {x} * 2 + {x}
    {d} years ago {A} was {x}. How old will {he} be in {y} years? => {x} + {d} + {y}
    In {y} years {A} will be {g}. How old is {he} now? => {g} - {y}
    In {y} years {A} will be {g}. How old was {he} {d} years ago? => {g} - {y} - {d}
    {A} is {u} times as old as {B}, and their ages add up to {s}. How old is {B}? => x = {u} * y; x + y = {s}; y
    Two [sisters|brothers] are {d} years apart, and their ages total {t}. How old is the older one? => x - y = {d}; x + y = {t}; x
    {A} is {x} and {his} [mother|father] is {o}. How old was the parent when {A} was born? => {o} - {x}
- numbers: g = 8..80; b = 1900..1945; n = {b} + {g}
  whole: false
  questions: |
    {A} was born in {b}. How old [was {he}|did {he} turn] in {n}? => {n} - {b}
    {A} turned {g} in {n}. In what year was {he} born? => {n} - {g}
    A [bridge|school] was built in {b} and [closed|rebuilt] {g} years later. In what year was that? => {b} + {g}
