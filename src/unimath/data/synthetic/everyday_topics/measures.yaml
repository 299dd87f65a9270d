- numbers: x = [{i}|{i}|{i} + 0.5|{i} + 0.25|{i} / 10 + {j}]; c = {x} * 100; g = {x} * 1000; m = {x} * 60; n = {i} * 12; f = {i} * 3; o = {i} * 16; h = {i} * 24; d = {i} * 7; t = 5 * {j} - 5; w = 50 * {j}; y = 32 + 9 * {i}; s = 5 * {k}
  whole: false
  questions: |
    [Convert {x} [kilometers|km] [to|into] [meters|m].|How many meters are in {x} [kilometers|km]?] => {x} km to m
    [Change {g} [meters|m] [to|into] [kilometers|km].|What is {g} [meters|m] in kilometers?] => {g} m to km
    [Convert {x} [kilograms|kg] [to|into] [grams|g].|How many grams are in {x} [kilograms|kg]?] => {x} kg to g
    [Change {g} [grams|g] [to|into] [kilograms|kg].|What is {g} [grams|g] in kilograms?] => {g} g to kg
    [Convert {x} [liters|L] [to|into] [milliliters|mL].|How many milliliters are in {x} [liters|L]?] => {x} L to mL
    [Change {g} [milliliters|mL] [to|into] [liters|L].|What is {g} [milliliters|mL] in liters?] => {g} mL to L
    [Convert {x} [meters|m] [to|into] [centimeters|cm].|How many centimeters are in {x} [meters|m]?] => {x} m to cm
    [Change {c} [centimeters|cm] [to|into] [meters|m].|What is {c} [centimeters|cm] in meters?] => {c} cm to m
    [How many millimeters are in {x} cm?|Convert {x} cm to mm.] => {x} cm to mm
    [How many minutes are there in {x} hours?|Convert {x} hours to minutes.] => {x} h to min
    How many seconds is {x} minutes? => {x} min to s
    How many hours is {m} minutes? => {m} min to h
    Convert {m} seconds to minutes. => {m} s to min
    How many seconds are [there|] in {i} hours? => {i} h to s
    How many minutes [is|are in] {i} hours [and|] {t} minutes? => {i} h + {t} min to min
    How many days are [there|] in {i} weeks? => {i} week to day
    How many days [is|are in] {i} weeks and {k} days? => {i} week + {k} day to day
    How many weeks is {d} days? => {d} day to week
    How many days is {h} hours? => {h} h to day
    How many hours are in {i} weeks? => {i} week to h
    How many feet is {n} inches? => {n} in to ft
    How many years is {n} months? => {n} month to year
    How many dozen is {n} eggs? => {n} / 12
    [{A} is|A door is] {k} feet {j} inches tall. How many inches is that? => {k} ft + {j} in to in
    [How many feet are in {i} yards?|Convert {i} yards to feet.] => {i} yd to ft
    How many yards is {f} feet? => {f} ft to yd
    How many ounces are in {i} pounds? => {i} lb to oz
    How many pounds is {o} ounces? => {o} oz to lb
    How many quarts are in {i} gallons? => {i} gal to qt
    How many [eggs|donuts|roses] are in {i} dozen? => {i} * 12
    Convert {i} inches to [cm|centimeters]. => {i} in to cm
    A mile is about 1.6 km. How many km is {s} miles? => {s} * 1.6
    [Convert {s} degrees Celsius to Fahrenheit.|What is {s}°C in °F?] => {s} * 9 / 5 + 32
    [Convert {y} degrees Fahrenheit to Celsius.|What is {y}°F in Celsius?] => ({y} - 32) * 5 / 9
    How many {w} ml [glasses|cups] can be filled from {i} liters? => floor({i} L / {w} mL)
    A bag has {i} kg of [flour|sugar]. I use {w} g. How many grams are left? => {i} kg - {w} g to g
    {i} [tins|packets] weigh {w} g each. What is the total weight in kilograms? => {i} * {w} g to kg
    A plank is {i} m long. {s} cm is cut off. How many centimeters remain? => {i} m - {s} cm to cm
    {A} practices {s} minutes a day. How many hours is that in {n} days? => {s} min * {n} to h
    A [printer|machine] [prints|makes] {s} pages [per|a] minute. How many is that in half an hour? => {s} * 30
    A [heart beats|wheel turns|tap drips] {s} times a minute. How many times is that in [an|one] hour? => {s} * 60
    A [tap|hose] gives {k} liters a minute. How many liters is that in {i} hours? => {k} * 60 * {i}
    {A} sleeps {k} hours a night. How many hours is that in a week? => {k} * 7
- numbers: x = 2..15; y = 3..25; d = 20..300; f = {i} + {j} / 10; g = {k} / 4; m = {g} * {i}; w = {f} + {g}
  whole: false
  questions: |
    The temperature was -{x}[°C| degrees] [at dawn|in the morning] and [rose|went up] [by|] {y} degrees. What is it now? => -{x} + {y}
    It was {x}[°C| degrees] at noon, and the temperature [fell|dropped] [by|] {y} degrees. What is it now? => {x} - {y}
    It is -{x} degrees, and it gets {y} degrees colder. What is the temperature then? => -{x} - {y}
    The [low|night temperature] was -{x}°C and the [high|day temperature] was {y}°C. [What is the difference|By how many degrees did it rise]? => {y} + {x}
    A [diver|submarine] is {d} m below the surface and rises {x} m. How deep is it now? => {d} - {x}
    My balance is -${y}. I [deposit|pay in] ${d}. What is it now? => -{y} + {d}
    What is -{x} [times|×|*] {i}? => -{x} * {i}
    What is -{x} [minus|-] {y}? => -{x} - {y}
    What is {x} - (-{y})? => {x} + {y}
    A [rope|wire] {m} m long is cut into pieces of {g} m. How many pieces are there? => {m} / {g}
    A {m} m [pipe|ribbon] is cut into {i} equal pieces. How long is each? => {m} / {i}
    A [puppy|baby] weighed {f} kg and gained {g} kg. What does it weigh now? => {f} + {g}
    A plant grew from {f} cm to {w} cm. How much did it grow? => {w} - {f}
    Each bottle holds {g} liters. How much is in {y} bottles? => {g} * {y}
    A plant is {y} cm tall and grows {g} cm a week. How tall is it after {i} weeks? => {y} + {g} * {i}
    Round {d}{j} to the nearest [ten|10]. => round({d}{j} / 10) * 10
    Round {d}{y} to the nearest [hundred|100]. => round({d}{y} / 100) * 100
- numbers: h = 7..10; g = 1..6; u = 5 * [2|3|4|6|8|9]; v = 5 * [2|3|4|5|7|9|10]; n = 11; l = {v} + 30
  whole: false
  questions: |
    A [train|bus|flight] leaves at {h}:{u} [am|A.M.] and arrives at {g}:{v} [pm|P.M.]. How long [is the trip|does it take]? => {g}:{v} P.M. - {h}:{u} A.M.
    A [class|meeting] runs from {h}:{u} am to {n}:{v} am. How many minutes is that? => {n}:{v} A.M. - {h}:{u} A.M.
    I work from {h} am to {g} pm. How long is that? => {g}:00 P.M. - {h}:00 A.M.
    A cake goes in the oven at {g}:{u} pm and needs {l} minutes. When is it ready? => {g}:{u} P.M. + minutes({l})
    {A} must arrive at {h}:{u} am, and the trip takes {v} minutes. When should {he} leave? => {h}:{u} A.M. - minutes({v})
