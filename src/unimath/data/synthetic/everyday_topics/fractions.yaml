- numbers: u = [1|1|2|3|5]; v = {u} * [1|2] + [1|1|3]; m = {v} * {i} * [1|2|5|10]; s = {m} * {u} / {v}; l = {m} - {s}
  questions: |
    A [tank|pool|barrel] holds {m} [liters|gallons] and is {u}/{v} full. How much is in it? => {m} * {u} / {v}
    A [tank|pool|barrel] holds {m} [liters|gallons] and is {u}/{v} full. How much more is needed to fill it? => {m} - {m} * {u} / {v}
    {u}/{v} of the {m} [students|pupils|people] in a [class|club] [wear glasses|play chess|are girls]. How many [is that|students is this]? => {m} * {u} / {v}
    There are {m} {crowd} {there}, and {u}/{v} of them [leave|go away]. How many [stay|remain]? => {m} - {m} * {u} / {v}
    [I|{A}] spent {u}/{v} of [${m}|{m} dollars]. How much [is left|remains]? => {m} - {m} * {u} / {v}
    A book has {m} pages. {A} has read {u}/{v} of it. How many pages has {he} read? => {m} * {u} / {v}
    A [trip|race|hike] is {m} [km|miles] long. We have [done|covered] {u}/{v} of it. How far is [left|there to go]? => {m} - {m} * {u} / {v}
    {u}/{v} of a number is {s}. What is the number? => {s} / {u} * {v}
    {A} spent {u}/{v} of {his} savings, which was ${s}. How much had {he} saved? => {s} / {u} * {v}
    After {A} gave away {u}/{v} of {his} {things}, {he} had {l} left. How many did {he} start with? => {l} / ({v} - {u}) * {v}
- numbers: m = 12 * {i} * [1|1|5]; s = 2..6; h = {m} / 2
  questions: |
    {A} has {m} {things} and gives a third of them away. How many [are left|does {he} keep]? => {m} - {m} / 3
    A quarter of the {m} {things} in a {box} are [damaged|old]. How many are [damaged|old]? => {m} / 4
    Three quarters of {m} [guests|seats|runners] [came|were used|finished]. How many is that? => {m} * 3 / 4
    Two thirds of the {m} {crowd} {there} are young. How many are young? => {m} * 2 / 3
    What is [a|one] third of {m}? => {m} / 3
    What is [a|one] quarter of {m}? => {m} / 4
    Half of {m} {things} were sold {t1} and {s} more {t2}. How many are left? => {m} - {m} / 2 - {s}
    {A} has {m} {things}. {he} gives half to {B} and a quarter to {C}. How many does {he} keep? => {m} - {m} / 2 - {m} / 4
    {A} had ${m}. {he} spent half, and then a third of [the rest|what was left]. How much is left? => {m} / 2 - {m} / 2 / 3
    {A} {did} {m} {works} {t1} and half as many {t2}. How many did {he} {do} [in all|on both]? => {m} + {m} / 2
    {A} spent half of {his} money and has ${h} left. How much did {he} have at first? => {h} * 2
- numbers: v = [2|3|4|5|6|8]; w = [3|4|6|8|10|12]; u = 1; x = [1|2]; h = {i} + {j}; t = {i} * {k}; m = {h} * {k}
  whole: false
  questions: |
    {A} ate {u}/{v} of a [pizza|pie|cake] and {B} ate {x}/{w}. What fraction did they eat [together|in all]? => {u} / {v} + {x} / {w}
    {A} ate {u}/{w} of a [pizza|pie|cake] and {B} ate {x}/8. What fraction is left? => 1 - {u} / {w} - {x} / 8
    A jug has 3/4 of a liter of [milk|juice]. I [use|pour out] {u}/{w} of a liter. How much is left? => 3 / 4 - {u} / {w}
    {A} walked {u}/{v} of a mile and ran {x}/{w} of a mile. How far did {he} go? => {u} / {v} + {x} / {w}
    A recipe [needs|calls for] {x}/{w} cup of [sugar|oil|milk]. How much is needed for {i} batches? => {x} / {w} * {i}
    A recipe uses {x}/{w} cup of [butter|rice]. How much do I need for half the recipe? => {x} / {w} / 2
    How many {u}/{v} [cup|pound] [servings|portions] are in {i} [cups|pounds]? => {i} / ({u} / {v})
    A {i} meter [ribbon|wire] is cut into pieces of {u}/{v} meter. How many pieces are there? => {i} / ({u} / {v})
    {i} [pizzas|cakes] are each cut into {w} slices. How many slices are there? => {i} * {w}
    A [pizza|pie] has {h} slices and {i} are eaten. What fraction is left? => ({h} - {i}) / {h}
    {t} of the {m} [students|cars|days] were late. What fraction [is that|were late]? => {t} / {m}
    A bag has {i} red and {j} green [balls|beads]. What fraction are green? => {j} / ({i} + {j})
    What fraction of an hour is {t} minutes? => {t} / 60
    [Write|Express|Convert] {x}/{w} as a [percent|percentage]. => {x} / {w} * 100
    [Simplify|Reduce] {t}/{m}. => {t} / {m}
    What is {u}/{v} [times|×|of] {x}/{w}? => {u} / {v} * {x} / {w}
    What is {i} [divided by|÷] {x}/{w}? => {i} / ({x} / {w})
    What is {i} [minus|-] {x}/{w}? => {i} - {x} / {w}
    Add {u}/{v} and {x}/{w}. => {u} / {v} + {x} / {w}
    A board is {i} 1/2 feet long. How long are {j} such boards? => ({i} + 1 / 2) * {j}
