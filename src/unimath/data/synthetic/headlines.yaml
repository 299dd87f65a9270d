# Beside the usual numbers there are: n and m, in the thousands, with the programs n_k and m_k; x and y, in millions or
# billions, with x_short and y_short; pts and pts2, with two decimals; the article's year; and a past year.
- facts: |
    {firm} [will lay off|is cutting|plans to shed] {n} [workers|employees|jobs], {source} reports.
    It [employs|has a staff of] {m} in {city} alone.
  questions: |
    {firm} [to Cut|Slashes|Axes] ____K Jobs => {n_k}
    ____K [Out of Work|Face Layoffs] at {firm} => {n_k}
    {firm} [to Cut|Slashes|Axes] ____ Jobs => {n}
- facts: |
    A [painting|violin|comic book|letter|watch] found in a {city} [attic|barn|thrift store] [sold for|fetched|went for] ${n} at auction.
    Its last owner [paid|had bought it for] ${a}.
  questions: |
    [Attic Find|Forgotten Treasure|Lucky Find] [Sells for|Fetches|Brings In] $____K => {n_k}
    $____ Purchase Turns Out to Be a Treasure => {a}
    [Rare Find|Old Keepsake] Goes for $____K => {n_k}
- any_order: true
  facts: |
    A [jury|judge] in {city} [awarded|granted] {X} ${n} [in damages|over the firing|after the fall].
    The [suit|complaint] against {firm} had [sought|asked for] ${m}.
  questions: |
    [Fired Worker|Customer|{city} Resident] [Wins|Gets|Awarded] $____K => {n_k}
    {firm} [Must Pay|Ordered to Pay] $____K => {n_k}
    {X} Wanted $____K, Got Something Else => {m_k}
- any_order: true
  facts: |
    [Floods|Wildfires|Storms] have [forced|driven] {n} people from their homes around {city}.
    [Another|Some|About] {m} customers [have no power|lost electricity].
  questions: |
    ____K [Flee|Evacuated|Displaced] [in|Near] {city} => {n_k}
    ____K [Without Power|in the Dark] in {city} => {m_k}
- any_order: true
  facts: |
    An online [fundraiser|campaign] for {X} has [raised|brought in|collected] ${n}.
    [Donations came from|It drew gifts from] {m} people in {i} days.
  questions: |
    Strangers [Raise|Give|Donate] $____K for {city} [Teacher|Janitor|Waitress] => {n_k}
    ____K People Chip In to Help a Stranger => {m_k}
- any_order: true
  facts: |
    {firm} is recalling {n} [cars|strollers|heaters|blenders] [over a fire risk|because of a faulty part].
    It [has received|knows of] {a} complaints, and was fined ${m}.
  questions: |
    {firm} Recalls ____K [Products|Units] => {n_k}
    [Recall Comes With|{firm} Hit With] $____K Fine => {m_k}
    Recall Follows ____ Complaints => {a}
- any_order: true
  facts: |
    The [mayor|coach|police chief] of {city} [earns|makes|was paid] ${n} a year, [records show|{source} reports].
    [Overtime|A bonus|A severance deal] [added|came to] ${m}.
  questions: |
    {city} Official's Salary: $____K => {n_k}
    Official Got $____K on Top of Salary => {m_k}
- numbers: s = 11..95; t = 2..9; u = {s} * 1000; v = {t} * 1000
  facts: |
    [A petition|A protest|A festival] in {city} drew {u} people on Saturday and [another|a further] {v} on Sunday.
  questions: |
    ____K Turn Out [Over the Weekend|in 2 Days] => thousands({u} + {v})
    Saturday's Crowd in {city}: ____K => thousands({u})
- any_order: true
  facts: |
    {firm} [has agreed to buy|is acquiring|will purchase] a {city} rival for ${x} billion.
    The rival [had sales of|brought in] ${y} million last year.
  questions: |
    {firm} [Buys|Snaps Up|to Acquire] Rival for $____B => {x_short}
    {firm} Strikes $____B Deal => {x_short}
- any_order: true
  facts: |
    {firm} [posted|reported] a quarterly [profit|loss] of ${x} [million|billion].
    Revenue [was|came in at|reached] ${y} billion.
  questions: |
    {firm} Revenue [Hits|Reaches] $____B => {y_short}
- any_order: true
  facts: |
    The new [thriller|comedy|sequel] [took in|earned|opened with] ${x} million over the weekend.
    It cost ${y} million to make.
  questions: |
    [New Film|{X} Movie] [Opens With|Rakes In|Debuts at] $____M => {x_short}
    $____M Budget, and Now the Verdict => {y_short}
- numbers: s = 7000..18000; t = 1500..5000
  facts: |
    Stocks [moved on|reacted to] [new jobs data|bank earnings|oil prices] today.
    The Dow [rose|gained|added] {pts} [points|] to [close at|end at] {s}.{day}.
    The Nasdaq [rose|gained|climbed] {pts2} to {t}.{age}.
  questions: |
    Dow [Up|Gains|Climbs|Rises] ____ [|on Earnings|as Banks Rally] => round({pts})
    Stocks Rally; Nasdaq [Up|Adds] ____ => round({pts2})
- numbers: s = 7000..18000
  facts: |
    [Worries over|Fears about] [debt|housing|inflation] sent the Dow [down|lower by] {pts} [points|] to {s}.{age}.
    The Nasdaq [lost|shed|fell] {pts2}.
  questions: |
    Dow [Drops|Falls|Sheds|Off|Down] ____ [|in Selloff|on New Fears] => round({pts})
    Tech Slides; Nasdaq [Loses|Down] ____ => round({pts2})
- facts: |
    A {city} [diner|cafe|stadium] is charging ${pts} for [a burger|a coffee|a sandwich], {source} reports.
  questions: |
    Would You Pay $____ for This? => {pts}
- numbers: s = 11..89; t = 1..9
  facts: |
    A [survey|poll|study] of {n} adults found that {s}.{t}% [skip breakfast|have no savings|sleep badly].
  questions: |
    ____% of Adults [Admit It|Have This Problem] => round({s}.{t})
    What ____K Adults Told Researchers => {n_k}
- facts: |
    {i} people [were killed|died] and {j} [others|more] were [wounded|injured] [when a gunman opened fire|in a shooting] in {city}.
  questions: |
    ____ Shot[| at Party| Overnight] in {city} => {i} + {j}
    ____ [Dead|Killed] in {city} Shooting => {i}
    ____ [Hurt|Wounded], {i} Dead in {city} => {j}
- facts: |
    [A crash|A fire|A landslide] near {city} [killed|claimed the lives of] {i} adults and {j} children, officials say.
    {a} people [were rescued|escaped unhurt].
  questions: |
    ____ [Dead|Killed|Die] Near {city} => {i} + {j}
    ____ Kids Among Dead Near {city} => {j}
    ____ Survive {city} Disaster => {a}
- facts: |
    {i} men and a woman [were arrested|have been charged] over [a string of burglaries|an insurance scam] in {city}.
  questions: |
    ____ [Arrested|Charged|Busted] in {city} => {i} + 1
    Woman, ____ Men [Held|Charged] => {i}
- facts: |
    A [bomb|blast] killed {a} people at a market in {city}, and a second [one|attack] killed {b} [more|at a bus station].
  questions: |
    [Twin Blasts|Attacks|Bombings] Kill ____ => {a} + {b}
    Market Blast Kills ____ => {a}
- facts: |
    {X} and {a} other [people|officials|executives] [were indicted|face charges|were named] in a {city} [bribery|fraud] case.
  questions: |
    ____ [Indicted|Charged|Named] in {city} Case => {a} + 1
    {X}, ____ Others Charged => {a}
- numbers: s = 3..40
  facts: |
    {s} people [died|were killed] when a [plane|helicopter|boat] went down near {city}, [among them|including] the [singer|mayor|coach] {X}.
  questions: |
    {X}, ____ Others [Die|Killed] in Crash => {s} - 1
    {city} Crash Kills ____ => {s}
- facts: |
    {source} has rounded up [stars who changed their names|people who quit at the top|famous late bloomers].
    {X} and {Y} [make the list|are two of them].
    [Click for|See the list for|Read on for] {i} more.
  questions: |
    ____ [Celebs|Stars|Famous People] Who Surprised Us => 1 + 1 + {i}
- facts: |
    {i} [hikers|swimmers|patients] had already died [this year|this summer] in {city}, and now there is another.
  questions: |
    {city} Sees ____th Death => {i} + 1
    After ____ Deaths, Another => {i}
- numbers: s = {a} + {i}
  facts: |
    Of the {s} [miners|passengers|climbers] [trapped|stranded] near {city}, {a} have been [rescued|brought to safety].
  questions: |
    ____ Still [Trapped|Missing] Near {city} => {s} - {a}
    ____ [Rescued|Saved] Near {city} => {a}
- facts: |
    {X} [vanished|went missing|was last seen] in {past}, and [the case went cold|the family never stopped looking].
    Police in {city} [now say they have an answer|made an arrest this week].
  questions: |
    [After ____ Years, a Break in Cold Case|Mystery Solved ____ Years Later|____-Year-Old Case Cracked] => {year} - {past}
    Break in ____ Cold Case => {past}
- facts: |
    A [ring|wallet|library book|postcard] [lost|that went astray] in {past} has [turned up|been returned] in {city}.
  questions: |
    [Lost Item Returned After ____ Years|It Came Back, ____ Years Late] => {year} - {past}
- facts: |
    {city} [has not seen|has not had] [a winter this cold|a title|so much rain] since {past}, {source} reports.
  questions: |
    {city} Sees a First in ____ Years => {year} - {past}
    A First for {city} Since ____ => {past}
- numbers: then = 1950..1999
  facts: |
    [Home sales|Jobless claims|Oil prices] [fell|sank] {i}% last month, to the lowest level since {then}.
  questions: |
    [Lowest|Worst Month|Weakest] Since '____ => {then} - 1900
    Numbers [Fall|Drop] ____% => {i}
- numbers: then = 2000..2004
  facts: |
    [Exports|Stocks|Factory orders] [rose|jumped] {i}% for their best month since {month} {then}.
  questions: |
    [Best|Biggest Gain|Strongest] Since '____ => {then} - 2000
- numbers: then = {year} + 1
  facts: |
    {X} [says|hints] that a run for [governor|the Senate|president] in {then} is [likely|off the table].
  questions: |
    {X} Weighs In on '____ [Race|Run] => {then} - 2000
    {X} Talks ____ => {then}
- numbers: s = 2..6; t = {s} * 10
  facts: |
    {X} [was sentenced to|could get|has served] {t} years in prison for a {city} [robbery|arson|fraud].
  questions: |
    ____ Decades Behind Bars for {X} => {t} / 10
    ____ Years for {city} Crime => {t}
- numbers: s = 2..6
  facts: |
    {X} is [retiring|stepping down|closing the shop] after {s} decades in {city}.
  questions: |
    After ____ Years, {X} Calls It Quits => {s} * 10
    A Goodbye After ____ Decades => {s}
- numbers: s = 2..5
  facts: |
    [Rescuers|Inspectors|Officers] [found|removed] {s} dozen [cats|snakes|dogs] [at|from] a {city} home.
  questions: |
    ____ Animals [Found|Seized] in {city} Home => {s} * 12
- numbers: s = 2..4; t = {s} * 12
  facts: |
    A {city} judge [gave|handed] {X} {t} months [in prison|of probation] and a ${n} fine.
  questions: |
    {X} Gets ____ Years => {t} / 12
    {X} Gets ____ Months => {t}
    {X} Fined $____K => {n_k}
- numbers: s = [5|10|20|25]
  facts: |
    {s}% of [teens|drivers|workers|retirees] [say they have lied about it|never take a vacation|are in debt], a new [poll|study] finds.
  questions: |
    1 in ____ [Admit It|Are Affected]: [Poll|Study] => 100 / {s}
    ____% [Admit It|Are Affected]: [Poll|Study] => {s}
- numbers: s = [4|5|10]
  facts: |
    One in {s} [students|parents|voters] [cannot name the mayor|skip meals|have no doctor], {source} reports.
  questions: |
    [Survey|Report]: It's True of ____% of Them => 100 / {s}
    [Survey|Report]: It's True of 1 in ____ => {s}
- facts: |
    A quarter of [adults|children|households] in {city} [cannot swim|have no internet], and {age}% [are worried about it|want help].
  questions: |
    ____% in {city} [Go Without|Are Left Behind] => 0.25 * 100
