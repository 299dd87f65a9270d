- numbers: w = 2..14; l = {w} + {i}; h = 2..10; s = {l} * {w}; t = 2 * ({l} + {w}); f = 4 * {l}; o = {l} ^ 2; v = {s} * {h}; c = {w} ^ 3; g = {l} * {h} / 2; x = {l} * 2; y = {w} * 2; m = {l} + 1; n = {l} + 3
  whole: false
  questions: |
    [Find|What is] the area of a [rectangle|room|lawn] [that is|] {l} [m|ft|cm] by {w}[.|?] => {l} * {w}
    [Find|What is] the perimeter of a rectangle with length {l} and width {w}[.|?] => ({l} + {w}) * 2
    My [yard|garden|plot] is {l} m by {w} m. How much [fencing|edging] do I need to go [all the way|] around it? => ({l} + {w}) * 2
    How many square [feet|meters] of carpet [cover|are needed for] a floor {l} long and {w} wide? => {l} * {w}
    A floor is {l} m by {w} m. [Carpet|Tiling|Turf] costs ${p} per square meter. What is the total cost? => {l} * {w} * {p}
    A field is {l} m long and {w} m wide. Fencing costs ${p} a meter. What does it cost to fence it? => ({l} + {w}) * 2 * {p}
    A rectangle has an area of {s} and a [width|side] of {w}. [What is its length|How long is the other side]? => {s} / {w}
    A rectangle has a perimeter of {t} [cm|m] and a length of {l}. [What is its width|How wide is it]? => {t} / 2 - {l}
    A rectangle has a perimeter of {t} and a width of {w}. What is its area? => ({t} / 2 - {w}) * {w}
    A rectangle is {w} cm wide and {i} cm longer than it is wide. What is its area? => ({w} + {i}) * {w}
    A rectangle is {w} m wide and twice as long. What is its perimeter? => ({w} * 2 + {w}) * 2
    A wall is {x} ft by {y} ft, with a {h} ft by 2 ft window. What area is left to paint? => {x} * {y} - {h} * 2
    How many 2 ft by 2 ft tiles cover a floor of {x} ft by {y} ft? => {x} * {y} / (2 * 2)
    A square has [sides of|a side of|side length] {l} [cm|m|inches]. What is its area? => {l} ^ 2
    [Find|What is] the perimeter of a square with [side|sides of] {l} [cm|m|][.|?] => {l} * 4
    A square has a perimeter of {f} [cm|m]. How long is each side? => {f} / 4
    A square has a perimeter of {f} [cm|m]. What is its area? => ({f} / 4) ^ 2
    The area of a square is {o} [square cm|square meters|]. [How long is a side|What is its side length]? => sqrt({o})
    A square [garden|tile] has an area of {o}. What is its perimeter? => sqrt({o}) * 4
    [Find|What is] the area of a triangle with [a|] base [of|] {l} [cm|] and [a|] height [of|] {h} [cm|][.|?] => {l} * {h} / 2
    A triangular [sail|flag|sign] is {h} m high and has a base of {w} m. What is its area? => {w} * {h} / 2
    A triangle has an area of {g} and a base of {l}. What is its height? => {g} * 2 / {l}
    A triangle has sides of {l} cm, {m} cm and {n} cm. What is its perimeter? => {l} + {m} + {n}
    What is the perimeter of an equilateral triangle with side {l}? => {l} * 3
    Each side of a regular hexagon is {l} cm. What is its perimeter? => {l} * 6
    A regular pentagon has sides of {l} m. What is its perimeter? => {l} * 5
    A parallelogram has a base of {l} and a height of {h}. What is its area? => {l} * {h}
    A [trapezoid|trapezium] has parallel sides of {w} and {l} and a height of {h}. What is its area? => ({w} + {l}) / 2 * {h}
    A rhombus has diagonals of {l} and {y}. What is its area? => {l} * {y} / 2
    A [box|tank|room] is {l} [long|cm long], {w} wide and {h} [high|deep|tall]. What is its volume? => {l} * {w} * {h}
    [Find|What is] the volume of a [cuboid|rectangular prism|crate] [measuring|that is] {l} by {w} by {h}[.|?] => {l} * {w} * {h}
    A box with a volume of {v} is {l} long and {w} wide. How [high|tall] is it? => {v} / {l} / {w}
    A fish tank is {l}0 cm by {w}0 cm by {h}0 cm. How many liters does it hold? => {l}0 cm * {w}0 cm * {h}0 cm to L
    [Find|What is] the volume of a cube with [edges of|side] {w} [cm|][.|?] => {w} ^ 3
    A cube has edges of {w} [cm|inches]. What is its surface area? => {w} ^ 2 * 6
    A cube has a volume of {c}. How long is an edge? => root({c}, 3)
    What is the surface area of a {l} by {w} by {h} box? => ({l} * {w} + {l} * {h} + {w} * {h}) * 2
- numbers: r = 2..20; d = 2 * {r}; h = 3..20; u = 1..4; x = 3 * {u}; y = 4 * {u}; z = 5 * {u}; g = 20..85; f = 30..80; e = 95..130; n = [5|6|8|9|10|12]
  whole: false
  questions: |
    [Find|What is] the area of a circle [with|of] radius {r} [cm|m|][.|?] => pi * {r} ^ 2
    [Find|What is] the circumference of a circle [with|of] radius {r} [cm|m|][.|?] => 2 * pi * {r}
    A [wheel|pond|plate] [is {d} cm across|has a diameter of {d}]. [What is its circumference|How far is it around]? => pi * {d}
    A round [table|pizza|rug] has a diameter of {d} [inches|cm]. What is its area? => pi * ({d} / 2) ^ 2
    [Using|With|Taking] [π|pi] [=|as] 3.14, [find|what is] the area of a circle of radius {r}[.|?] => 3.14 * {r} ^ 2
    A circle has a radius of {r} [cm|m]. What is its circumference? Use 3.14 for [π|pi]. => 2 * 3.14 * {r}
    A circle has a diameter of {d} [cm|m]. What is its circumference? (Use [π|pi] = 3.14.) => 3.14 * {d}
    A circle has a radius of {r} [cm|m]. What is its area? (Use [π|pi] = 3.14.) => 3.14 * {r} ^ 2
    A circle has a diameter of {d}. What is its radius? => {d} / 2
    A [cylinder|can] has a radius of {r} and a height of {h}. What is its volume? => pi * {r} ^ 2 * {h}
    What is the volume of a [sphere|ball] of radius {r}? => 4 / 3 * pi * {r} ^ 3
    What is the volume of a cone with radius {r} and height {h}? => pi * {r} ^ 2 * {h} / 3
    A {z} [m|ft] ladder leans on a wall with its foot {x} from the wall. How high does it reach? => leg({z}, {x})
    {A} walks {x} km [north|south] and then {y} km [east|west]. How far is {he} from the start in a straight line? => hypot({x}, {y})
    A right triangle has a hypotenuse of {z} and one [leg|side] of {y}. How long is the other? => leg({z}, {y})
    The two shorter sides of a right-angled triangle are {x} cm and {y} cm. How long is the longest side? => hypot({x}, {y})
    What is the complement of [an angle of|] {g}[°| degrees]? => 90 - {g}
    Two angles [are supplementary|lie on a straight line]. One is {e}[°| degrees]. What is the other? => 180 - {e}
    One acute angle of a right triangle is {g}[°| degrees]. What is the other? => 90 - {g}
    Three angles of a quadrilateral are {g}°, {f}° and {e}°. What is the fourth? => 360 - {g} - {f} - {e}
    The [apex|top|vertex] angle of an isosceles triangle is {g}[°| degrees]. What is each base angle? => (180 - {g}) / 2
    Each base angle of an isosceles triangle is {f}[°| degrees]. What is the third angle? => 180 - {f} * 2
    What is the sum of the interior angles of a polygon with {n} sides? => ({n} - 2) * 180
    What is each exterior angle of a regular polygon with {n} sides? => 360 / {n}
    How big is each interior angle of a regular {n}-sided polygon? => ({n} - 2) * 180 / {n}
