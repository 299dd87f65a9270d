- numbers: v = 5 * {i} + [20|30|50]; w = {v} + 5 * {k}; h = [2|3|4|5|6|1.5|2.5]; g = 2..5; d = {v} * {h}; e = ({v} + {w}) * {g}; f = {w} * {g}; t = [10|15|20|30|45|90]; c = {v} * {t} / 60
  whole: false
  questions: |
    [I drive|A truck travels|A train runs|We cruise] [at|at an average of] {v} [mph|km/h] for {h} hours. [How far is that|What distance is covered]? => {v} * {h}
    How far [can you go|does a car get] in {h} hours at {v} [miles per hour|km/h]? => {v} * {h}
    How long does it take to [drive|travel|go] {d} [miles at {v} mph|km at {v} km/h]? => {d} / {v}
    Two [towns|cities] are {d} km apart. A bus averages {v} km/h. How many hours does the [trip|journey] take? => {d} / {v}
    {A} [drove|rode] {d} [miles|km] in {h} hours. [How fast did {he} go|What was {his} average speed]? => {d} / {h}
    A [car|train] goes {v} km/h. How far does it [travel|get] in {t} minutes? => {v} km/h * {t} min to km
    A [van|motorbike] covers {c} km in {t} minutes. What is its speed in [km/h|km per hour]? => {c} km / {t} min to km/h
    How many minutes does it take to go {c} km at {v} km/h? => {c} km / {v} km/h to min
    {A} drives for {g} hours at {v} [mph|km/h] and then for {h} hours at {w}. How far does {he} go [in all|altogether]? => {g} * {v} + {h} * {w}
    A car does {d} km in {h} hours and then {f} km in {g} hours. What is its average speed? => ({d} + {f}) / ({h} + {g})
    Two [cars|trains] leave [a town|the same station] in opposite directions at {v} and {w} km/h. How far apart are they after {g} hours? => ({v} + {w}) * {g}
    Two [cars|trains] set off together in the same direction at {w} and {v} mph. How far apart are they after {g} hours? => ({w} - {v}) * {g}
    Two [cars|trains] {e} km apart [head|travel] toward each other at {v} km/h and {w} km/h. After how many hours do they meet? => {e} / ({v} + {w})
    A trip is {e} miles. After driving {g} hours at {v} mph, how many miles are left? => {e} - {g} * {v}
    A train covers {d} km in {h} hours. How far does it go in {j} hours at the same speed? => {d} / {h} * {j}
    A trip takes {h} hours at {v} km/h. How long does it take at {w} km/h? => {h} * {v} / {w}
- numbers: s = 5 * [1|2|3|4|5]; v = {s} * 3.6; t = 6..30; l = {s} * {t}; b = 50 * {j}; u = 8..20; c = 2..5; d = ({u} + {c}) * {i}; e = ({u} - {c}) * {i}
  whole: false
  questions: |
    A [sprinter|dog|cyclist] covers {l} [m|meters] in {t} seconds. What is the speed in meters per second? => {l} / {t}
    [Convert|What is] {v} km/h [in|to] [m/s|meters per second][.|?] => {v} / 3.6
    [Convert|What is] {s} m/s [in|to] km/h[.|?] => {s} * 3.6
    A train {l} m long runs at {v} km/h. How many seconds does it take to pass a [pole|tree|signal]? => {l} / ({v} / 3.6)
    A train at {v} km/h passes a [post|man] in {t} seconds. How long is the train? => {v} / 3.6 * {t}
    How many seconds does a {l} m train at {v} km/h take to cross a {b} m [bridge|platform]? => ({l} + {b}) / ({v} / 3.6)
    A boat does {u} km/h in still water, and the current is {c} km/h. How long does it take to go {d} km downstream? => {d} / ({u} + {c})
    A boat does {u} km/h in still water, and the current is {c} km/h. How long does it take to go {e} km upstream? => {e} / ({u} - {c})
    {A} runs a [mile|kilometer] in {u} minutes. How long does {he} take to run {i} at that pace? => {u} * {i}
    A track is {b} m long. How far does {A} run in {i} laps? => {b} * {i}
    A [pool|lap] is {s} m long. How many lengths make {l} m? => {l} / {s}
    {A} [walks|cycles] {c} km to [school|work] and the same distance back. How far is that in {i} days? => {c} * 2 * {i}
