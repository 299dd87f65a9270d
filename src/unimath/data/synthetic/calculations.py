"""Bare arithmetic, which is what people type first, and text that is no problem at all."""

from .stories import Story

_ASK = "[What is|What's|Calculate|Compute|Find|Work out|Evaluate|How much is|]"
_LIST = "{a}, {b}, {c}, {d} and {e}"
_EACH = "{a}, {b}, {c}, {d}, {e}"

CALCULATIONS = (
    Story(
        "",
        f"""{_ASK} {{x}} [+|plus] {{b}}[?|] => {{x}} + {{b}}
        {_ASK} {{x}} [-|−|minus] {{b}}[?|] => {{x}} - {{b}}
        {_ASK} {{x}} [*|×|x|times|multiplied by] {{i}}[?|] => {{x}} * {{i}}
        {_ASK} {{x}} [/|÷|divided by] {{i}}[?|] => {{x}} / {{i}}
        {_ASK} {{a}}+{{b}}[?|=|] => {{a}} + {{b}}
        {_ASK} {{a}}*{{b}}[?|=|] => {{a}} * {{b}}
        [Subtract|Take] {{b}} from {{x}}. => {{x}} - {{b}}
        [Multiply {{x}} by {{i}}.|What is the product of {{x}} and {{i}}?] => {{x}} * {{i}}
        [Divide {{x}} by {{i}}.|How many times does {{i}} go into {{x}}?] => {{x}} / {{i}}
        [Add {{x}} and {{b}}.|What is the sum of {{x}} and {{b}}?] => {{x}} + {{b}}
        What is {{b}} less than {{x}}? => {{x}} - {{b}}
        {_ASK} -{{a}} + {{b}}? => -{{a}} + {{b}}""",
        "x = [{a}|{a}|{p}|{a} * {c}]",
        whole=False,
    ),
    Story(
        "",
        f"""{_ASK} {{a}} + {{b}} [*|×] {{i}}[?|] => {{a}} + {{b}} * {{i}}
        {_ASK} ({{a}} + {{b}}) [*|×] {{i}}[?|] => ({{a}} + {{b}}) * {{i}}
        {_ASK} ({{a}} - {{b}}) [/|÷] {{i}}[?|] => ({{a}} - {{b}}) / {{i}}
        {_ASK} {{a}} [*|×] {{i}} - {{b}}[?|] => {{a}} * {{i}} - {{b}}
        {_ASK} {{i}} [*|×] ({{a}} - {{b}})[?|] => {{i}} * ({{a}} - {{b}})
        {_ASK} {{a}} + {{b}} - {{c}}[?|] => {{a}} + {{b}} - {{c}}
        {_ASK} {{a}} - {{b}} [/|÷] {{i}} + {{c}}[?|] => {{a}} - {{b}} / {{i}} + {{c}}
        {_ASK} {{u}}/{{i}} [+|plus] {{v}}/{{j}}[?|] => {{u}} / {{i}} + {{v}} / {{j}}
        {_ASK} {{u}}/{{i}} [-|minus] {{v}}/{{j}}[?|] => {{u}} / {{i}} - {{v}} / {{j}}
        {_ASK} {{u}}/{{i}} [÷|divided by] {{v}}/{{j}}[?|] => ({{u}} / {{i}}) / ({{v}} / {{j}})
        {_ASK} {{u}}/{{i}} [of|×|times] {{a}}[?|] => {{u}} / {{i}} * {{a}}
        {_ASK} {{k}} {{u}}/{{i}} + {{a}}[?|] => {{k}} + {{u}} / {{i}} + {{a}}""",
        "u = 1..5; v = 1..5",
        whole=False,
    ),
    Story(
        "",
        f"""{_ASK} {{n}}[%| percent] of {{m}}[?|] => {{n}} / 100 * {{m}}
        {_ASK} {{n}}% of {{a}}? => {{n}} / 100 * {{a}}
        [What percent of {{m}} is {{i}}|{{i}} is what percent of {{m}}|What is {{i}} out of {{m}} as a percentage]? => {{i}} / {{m}} * 100
        {{a}} is {{n}}% of what number? => {{a}} / {{n}} * 100
        Increase {{m}} by {{n}}%. => {{m}} + {{m}} * {{n}} / 100
        [Decrease|Reduce] {{m}} by {{n}}%. => {{m}} - {{m}} * {{n}} / 100
        What is the percent [increase|change] from {{m}} to {{w}}? => ({{w}} - {{m}}) / {{m}} * 100
        {_ASK} half of {{m}}? => {{m}} / 2
        {_ASK} [twice|double] {{a}}? => {{a}} * 2""",
        "n = [5 * {j}|{j}|{j} + 10]; m = 10 * {k} * [1|2|5]; w = {m} + 5 * {i}",
        whole=False,
    ),
    Story(
        "",
        f"""{_ASK} [the square root of |√]{{s}}[?|] => sqrt({{s}})
        {_ASK} {{a}}[ squared|²|^2][?|] => {{a}} ^ 2
        {_ASK} {{i}}[ cubed|³][?|] => {{i}} ^ 3
        {_ASK} {{i}}[ to the power of |^]{{u}}[?|] => {{i}} ^ {{u}}
        {_ASK} {{i}}[ factorial|!]? => factorial({{i}})
        {_ASK} the [greatest common divisor|greatest common factor|gcd] of {{a}} and {{b}}? => gcd({{a}}, {{b}})
        {_ASK} the [least common multiple|lcm] of {{i}} and {{j}}? => lcm({{i}}, {{j}})
        {_ASK} the remainder when {{s}} is divided by {{j}}? => mod({{s}}, {{j}})
        Round {{x}} to the nearest [whole number|integer]. => round({{x}})
        Round {{x}} to [1 decimal place|the nearest tenth]. => round({{x}}, 1)
        {_ASK} the [mean|average] of {_LIST}? => mean({_EACH})
        {_ASK} the median of {_LIST}? => median({_EACH})
        {_ASK} the [largest|greatest] of {_LIST}? => max({_EACH})
        How many [minutes are in {{i}} hours|seconds are in {{i}} minutes]? => {{i}} * 60
        How many [meters are in {{i}} kilometers|grams are in {{i}} kilograms]? => {{i}} * 1000
        How many [inches are in {{i}} feet|months are in {{i}} years]? => {{i}} * 12
        How many hours are in {{i}} days? => {{i}} * 24""",
        "s = {a} ^ 2; u = 2..6; x = {a} + {i} / 8",
        whole=False,
    ),
)

# The program `none` declines. Most of these hold numbers, since text without any never reaches the model.
NOT_PROBLEMS = """
[Who|Which team] won the [World Cup|election|championship|Nobel Prize] in {year}?
What [happened|was invented|was the best film|was the weather like] in {year}?
Who was the [president|king|prime minister|richest person] in {year}?
[Write|Compose] a [poem|story|song|joke] about {i} {things}.
[List|Name|Suggest|Give me] {i} [ideas for dinner|good books|cities in Europe|ways to relax].
{A} was born in {year} and likes {things}.
{A} has {a} {things} and {b} {others}. What is {his} favorite [color|food|song]?
{A} has {a} {things}. How old is [{B}|the captain|{his} teacher]?
There are {a} {crowd} and {b} {crowd2} {there}. [What is the name of the owner|Why are they there]?
The [meeting|party] is in room {a} on floor {i}. [Can you come|Who will be there|What should I wear]?
Translate "I have {i} {things}" into [French|Spanish|German].
How do I [reset|install|fix] [version|model] {i} of [my phone|the printer|this app]?
Is [bus|route|flight] {a} [late|running|cancelled] today?
What is the [capital|population|language] of [country|district|region] {i}?
[Prove|Show|Explain why] [that|] there are infinitely many primes above {a}.
[Graph|Sketch|Plot] [the line|the curve] y = {i}x + {j}.
Find [the roots|the vertex|the inverse|the domain] of f(x) = x^2 + {i}x + {j}.
What are the eigenvalues of the matrix with rows {i}, {j} and {k}, {a}?
Thanks, see you at {i}!
asdf {a} qwer {b} zxcv?
"""
