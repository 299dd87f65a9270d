# What sheets are about. A slash parts alternatives.
#
# date, end: headers of a date, and of a later one
# label:   headers; values, or the name of a set in values.yaml; preposition
#          Those with `by`, `in` or `at` can act ("did Ana sell"), `of` marks goods, and `is` marks states.
#          A yes/no column has `?word for yes, word for no` as its values. In a list, the first label names the rows.
# measure: headers; unit and range; nouns; verb>past; adjective for the most>for the least
#          The unit is $, # (a count), % or a name. After `~` it cannot be added up, and after `+` only when a total is
#          asked for. `=0*1` in place of a range computes it from the measures at those places.
- rows: order/sale/transaction
  shapes: log log log cross cross series
  date: Date/Order date/Sold on
  labels: |
    Region/Area/Territory; regions; in
    Product/Item; products; of
    Rep/Salesperson/Seller; people; by
    Channel; Online, Retail, Wholesale, Partner; through
  measures: |
    Sales/Revenue/Amount; $ 50-5000; sales/revenue/takings/turnover; sell>sold/bring in>brought in/make>made
    Units/Qty/Quantity/Units sold; # 1-60; units/items/pieces; sell>sold/shift>shifted
    Discount/Disc; ~% 1-30; discount/markdown
- rows: order/order line/purchase
  shapes: log log
  date: Date/Ordered
  end: Delivered/Received
  labels: |
    Product/Item/Article; products; of
    Customer/Client/Buyer; firms; by
    Status; Shipped, Pending, Cancelled, Returned; is
    Country/Market; countries; from
  measures: |
    Qty/Quantity/Units; # 1-40; units/items; order>ordered/buy>bought
    Unit price/Price/Price each; ~$ 3-200; price/unit price
    Value; $ =0*1; revenue/order value/value/spend; spend>spent/pay>paid
- rows: item/product/line
  shapes: list list list
  labels: |
    Item/Product/Part/Description; supplies; of
    Supplier/Vendor; firms; from
    Warehouse/Location/Depot; cities; in
    Discontinued; ?discontinued, not discontinued; is
  measures: |
    Stock/Qty/On hand/In stock/Quantity; # 2-400; units/stock/units in stock; have>have/hold>hold/have in stock>stock
    Unit cost/Price/Unit price/Cost; ~$ 1-90; price/cost/unit price; cost>costs; most expensive>cheapest/priciest>least expensive
    Reorder level/Reorder at; ~# 5-100; reorder level/reorder point
    Value; $ =0*1; value/stock value/inventory value/worth; ; most valuable>least valuable
- rows: product/item
  shapes: list list
  labels: |
    Product/Item/Model; products; of
    Brand/Maker; firms; from
    In stock/Available; ?in stock, out of stock; is
  measures: |
    Price/Retail price/Selling price; ~$ 60-300; price/selling price; sell for>sells for; most expensive>cheapest/dearest>lowest priced
    Cost/Unit cost; ~$ 10-59; cost/unit cost
    Sold/Units sold/Qty sold; # 5-900; units/units sold; sell>sold; best selling>worst selling/most popular>least popular
    Rating/Stars; ~# 1.0-5; rating/review score; ; best rated>worst rated
    Markup; ~$ =0-1; profit per unit/unit margin/markup
    Revenue; $ =0*2; revenue/takings; bring in>brought in
- rows: item/thing/purchase
  shapes: list
  labels: |
    Item/Grocery/Product; produce; of
    Shop/Store; Market, Co-op, Grocer, Deli; from
    Organic; ?organic, not organic; is
  measures: |
    Quantity/Qty/Count; # 1-12; pieces/units; buy>bought/need>need
    Price/Price each/Unit price; ~$ 1.0-6; price/unit price; ; most expensive>cheapest
    Bill; $ =0*1; spend/bill/spending; spend>spent/pay>paid
- rows: employee/person/staff member/worker
  shapes: list list list
  date: Start date/Hired/Joined
  labels: |
    Name/Employee/Staff member; people; by
    Department/Dept/Team; departments; in
    Office/Location/City; cities; in
    Remote; ?remote, not remote; is
    Role/Job title; Analyst, Manager, Engineer, Clerk, Designer; as
  measures: |
    Salary/Annual salary/Base pay; +$ 28000-120000; salary/pay/earnings; earn>earns/make>makes/get paid>gets paid; highest paid>lowest paid/best paid>worst paid
    Age; ~# 21-64; age; ; oldest>youngest
    Bonus; +$ 500-9000; bonus
    Years/Tenure/Years of service; ~# 1-25; years of service/tenure/experience; ; longest serving>newest
    Package; +$ =0+2; compensation/pay including bonus/salary plus bonus
- rows: shift/timesheet entry/entry
  shapes: log list cross
  date: Date/Work date
  labels: |
    Employee/Worker/Name; people; by
    Project/Job; codenames; on
    Billable; ?billable, not billable; is
  measures: |
    Hours/Hrs/Hours worked; # 2-45; hours/hours worked; work>worked/log>logged/put in>put in
    Rate/Hourly rate; ~$ 12-80; rate/hourly rate/hourly wage
    Overtime/OT; # 1-12; overtime hours/overtime
    Pay; $ =0*1; pay/wages/labour cost/earnings; earn>earned/make>made
- rows: visit/appointment/consultation
  shapes: log log
  date: Date/Visit date
  labels: |
    Clinic/Practice/Site; sites; at
    Doctor/Physician/GP; surnames; by
    Type/Visit type; Checkup, Vaccine, Emergency, Screening, Therapy; for
    Insured; ?insured, uninsured; is
  measures: |
    Fee/Charge/Billed; $ 30-400; fees/charges/billing; charge>charged/bill>billed/collect>collected; most expensive>cheapest
    Wait/Wait time/Waiting time; +min 3-90; minutes of waiting/wait/waiting time
    Patient age/Age; ~# 2-90; age/patient age
- rows: ward/unit
  shapes: list cross series
  labels: |
    Ward/Unit; Cardiology, Maternity, Oncology, Surgery, Paediatrics, Neurology, Trauma, Geriatrics; in
    Hospital; sites; at
  measures: |
    Admissions/Patients/Admitted; # 20-400; patients/admissions; admit>admitted/take in>took in; busiest>quietest
    Nurses; +# 5-40; nurses/nursing staff
    Beds; +# 10-80; beds
    Load; ~# =0/1; patients per nurse
- rows: student/pupil/learner
  shapes: list list
  labels: |
    Student/Name/Pupil; people; by
    Class/House/Group; Red, Blue, Green, Gold/Maple, Birch, Elm, Willow; in
    Passed; ?passing, failing; is
  measures: |
    Math/Maths; ~# 35-100; math score/maths mark/mark in maths; score in math>scores in math; best at math>worst at math
    English; ~# 35-100; English score/English mark; ; best at English>weakest in English
    Science; ~# 35-100; science score/science grade; get in science>gets in science; best in science>worst in science
    Absences/Days absent; # 1-15; days/absences; miss>missed
- rows: result/exam/test
  shapes: log list
  date: Date/Exam date
  labels: |
    Student/Candidate; people; by
    Subject/Course; Biology, History, Physics, Art, French, Geography, Music; in
    Teacher/Tutor; surnames; with
  measures: |
    Score/Mark/Grade; ~# 30-100; score/mark/grade; score>scores/get>gets; best>worst/top scoring>lowest scoring
    Attendance; ~% 60-100; attendance/attendance rate
    Study hours/Revision; # 1-30; hours/study hours; study>studied
- rows: school/campus
  shapes: list cross series
  labels: |
    School/Campus; sites; at
    District; regions; in
  measures: |
    Students/Enrolment/Pupils; # 150-1800; students/pupils; enrol>enrolled/have>has; biggest>smallest
    Teachers/Staff; +# 10-95; teachers
    Pass rate; ~% 55-99; pass rate
    Ratio; ~# =0/1; students per teacher/student to teacher ratio
- rows: trip/journey/run
  shapes: log log list cross
  date: Date/Trip date
  labels: |
    Vehicle/Van; vehicles; by
    Driver; people; by
    Destination/Route; cities; to
  measures: |
    Distance/Dist/Mileage; km 15-900; km/distance/kilometres; drive>drove/cover>covered/travel>travelled; longest>shortest
    Fuel/Fuel used; litres 4-90; litres/fuel/fuel consumption; use>used/burn>burned
    Tolls/Toll cost; $ 2-60; tolls/toll charges; pay in tolls>paid in tolls
    Economy; ~# =0/1; km per litre/fuel economy; ; most fuel efficient>least fuel efficient
- rows: expense/payment/transaction/purchase
  shapes: log log log cross cross
  date: Date/Paid on
  labels: |
    Category/Type; Groceries, Rent, Transport, Utilities, Dining, Insurance, Clothing, Holidays, Childcare, Fuel; on
    Paid by/Person/Who; people; by
    Method/Payment method; Card, Cash, Transfer, Cheque; with
  measures: |
    Amount/Cost/Spent; $ 5-900; spending/spend/expenses/outgoings; spend>spent/pay>paid; most expensive>cheapest/biggest>smallest
- rows: claim/expense claim/receipt
  shapes: log
  date: Date/Submitted
  labels: |
    Employee/Claimant; people; by
    Category/Expense type; Travel, Meals, Hotel, Software, Training, Parking; for
    Approved; ?approved, not approved; is
    Department/Dept; departments; in
  measures: |
    Amount/Claimed; $ 8-1200; expenses/amount claimed; claim>claimed/spend>spent; largest>smallest
    VAT/Tax; $ 1-90; tax/VAT
- rows: department/team/cost centre
  shapes: list list cross series
  labels: |
    Department/Dept/Cost centre; departments; in
    Manager/Owner; people; under
  measures: |
    Actual/Spent/Actual spend; $ 5000-90000; spending/actual spend/actuals; spend>spent
    Budget/Planned/Allocated; $ 5000-90000; budget/planned spend
    Headcount/Staff/FTE; +# 3-80; people/staff/employees; employ>employs/have>has
    Overspend; $ =0-1; overspend/overrun/amount over budget; overspend>overspent/go over budget>went over budget; most over budget>most under budget
    Left; $ =1-0; remaining budget/unspent budget/money left; have left>has left
    Each; ~$ =0/2; spend per head/spending per person
- rows: project/initiative
  shapes: list list
  date: Deadline/Due date/Start
  labels: |
    Project/Name; codenames; by
    Status/Stage; Active, Completed, On hold, Delayed; is
    Lead/Owner/Manager; people; under
    Client; firms; for
  measures: |
    Budget; +$ 10000-200000; budget/funding; ; best funded>least funded
    Spent/Cost to date; $ 4000-120000; spending/spend; spend>spent/use>used; costliest>cheapest
    Progress/Complete; ~% 5-100; progress/completion; ; furthest along>least advanced
    Left; $ =0-1; remaining budget/budget left; have left>has left
- rows: task/story/job
  shapes: log
  date: Due/Created
  labels: |
    Assignee/Owner; people; by
    Status/State; Done, Blocked, In progress, Planned; is
    Component/Area; Frontend, Backend, Mobile, Database, Docs; in
  measures: |
    Hours/Time spent; # 1-40; hours/effort; spend>spent/log>logged; longest>quickest
    Points/Story points; # 1-13; points/story points
- rows: field/plot/harvest
  shapes: log cross series
  date: Harvested/Date
  labels: |
    Farm/Estate; sites; at
    Crop; Wheat, Barley, Maize, Oats, Rice, Soy, Rye; for
    Irrigated; ?irrigated, not irrigated; is
  measures: |
    Harvest/Output/Production; tonnes 10-600; tonnes/harvest/output; harvest>harvested/produce>produced/grow>grew
    Area/Size; ha 2-90; hectares/area/land; plant>planted; largest>smallest
    Yield; ~# =0/1; yield per hectare/tonnes per hectare
- rows: cow/animal
  shapes: list
  labels: |
    Cow/Name/Animal; Daisy, Bella, Clover, Molly, Buttercup, Poppy, Hazel, Maple, Dotty; by
    Breed; Jersey, Holstein, Angus, Guernsey; for
    Vaccinated; ?vaccinated, unvaccinated; is
  measures: |
    Milk/Milk yield; litres 10-45; litres/milk; give>gave/produce>produced
    Weight; +kg 380-750; kilos/weight; weigh>weighs; heaviest>lightest
    Age; ~# 2-12; age; ; oldest>youngest
- rows: ticket/case/request
  shapes: log log
  date: Opened/Created/Date
  end: Resolved/Answered
  labels: |
    Agent/Assigned to; people; by
    Priority/Severity; High, Low, Medium, Critical; is
    Status; Open, Closed, Pending, Escalated; is
    Topic/Category; Billing, Login, Shipping, Hardware, Network; about
  measures: |
    Resolution time/Time to close; +hours 1-72; hours/resolution time/time to resolve; take>took; slowest>fastest/longest>quickest
    Satisfaction/CSAT/Rating; ~# 1-10; satisfaction/rating/customer rating; ; best rated>worst rated
    Replies/Messages; # 1-14; replies/messages; send>sent
- rows: agent/operator
  shapes: list cross series
  labels: |
    Agent/Operator; people; by
    Shift; Morning, Evening, Night; on
  measures: |
    Calls/Calls handled; # 20-400; calls; handle>handled/take>took/answer>answered; busiest>least busy
    Complaints; # 1-19; complaints; get>got/receive>received
    Handle time/AHT; ~min 2-15; handle time/call length; ; slowest>fastest
- rows: page/landing page
  shapes: list cross series series
  labels: |
    Page/Section; Home, Pricing, Blog, Checkout, Contact, Careers, Search, Gallery, FAQ; on
    Device; Mobile, Desktop, Tablet; on
  measures: |
    Visits/Sessions/Visitors/Views; # 500-40000; visits/traffic/visitors/hits; get>got/attract>attracted; most visited>least visited/busiest>quietest
    Signups/Conversions; # 5-450; signups/conversions/registrations; get>got
    Bounce rate/Bounce; ~% 15-85; bounce rate
    Conversion; ~# =1/0; signups per visit
- rows: campaign/ad/promotion
  shapes: log list series
  date: Date/Launched
  labels: |
    Campaign; codenames; by
    Channel/Source/Platform; Email, Search, Social, Radio, Display, Referral; on
  measures: |
    Spend/Cost/Ad spend; $ 200-9000; spend/ad spend/cost; spend>spent; most expensive>cheapest
    Clicks; # 100-9000; clicks; get>got/generate>generated
    Leads; # 5-99; leads; generate>generated/bring in>brought in
    CPC; ~$ =0/1; cost per click/spend per click
    CPL; ~$ =0/2; cost per lead
- rows: branch/store/shop
  shapes: list list cross series series series series
  labels: |
    Branch/Store/Shop/Outlet; cities; in
    Region/Area; regions; in
  measures: |
    Revenue/Sales/Income/Turnover; $ 9000-60000; revenue/sales/income/turnover; make>made/take>took/earn>earned/bring in>brought in
    Costs/Expenses/Cost/Outgoings; $ 4000-30000; costs/expenses/spending; spend>spent
    Customers/Footfall; # 100-3000; customers/shoppers; serve>served/have>had; busiest>quietest
    Staff/Employees; +# 3-40; employees/staff/people; employ>employs
    Profit; $ =0-1; profit/profit/net profit/net income; make in profit>made in profit; most profitable>least profitable
    Each; ~$ =0/2; revenue per customer/sales per customer
    Each; ~$ =0/3; revenue per employee/sales per head
- rows: team/club/side
  shapes: list list
  labels: |
    Team/Club; teams; by
    Division/Conference; regions; in
  measures: |
    Points/Pts; # 8-90; points; get>got/earn>earned/have>has
    Wins/Won; # 1-28; games/wins/matches; win>won
    Goals for/Scored/GF; # 15-90; goals scored/goals; score>scored
    Goals against/Conceded/GA; # 15-90; goals conceded; concede>conceded/let in>let in
    GD; +# =2-3; goal difference
- rows: player/athlete
  shapes: list list cross
  labels: |
    Player/Name; people; by
    Team/Club; teams; at
    Position/Pos; Forward, Defender, Midfielder, Winger; as
  measures: |
    Goals; # 1-30; goals; score>scored/net>netted; top scoring>lowest scoring
    Games/Matches/Apps; # 5-38; games/matches/appearances; play>played
    Assists; # 1-18; assists; make>made
    Height; ~cm 160-200; height; ; tallest>shortest
    Rate; ~# =0/1; goals per game/goals per match
- rows: match/game/fixture
  shapes: log
  date: Date/Played
  labels: |
    Opponent; teams; against
    Venue/Ground; sites; at
    Result/Outcome; Won, Lost, Drawn; is
  measures: |
    Attendance/Crowd; # 800-60000; spectators/crowd/attendance; draw>drew; best attended>worst attended
    Points/Score; # 3-48; points; score>scored
- rows: workout/session/activity
  shapes: log series
  date: Date/Day
  labels: |
    Activity/Exercise/Sport; Running, Cycling, Swimming, Rowing, Yoga, Hiking; for
    Member/Athlete; people; by
  measures: |
    Calories/Kcal; # 90-900; calories; burn>burned
    Duration/Time; min 15-120; minutes/time/duration; train>trained/exercise>exercised; longest>shortest
    Heart rate/Pulse; ~# 90-175; heart rate/pulse
- rows: member/subscriber/customer
  shapes: list list
  date: Joined/Signup date/Renewal
  labels: |
    Member/Customer/Name; people; by
    Plan/Tier; Basic, Premium, Family, Student, Pro; on
    Active; ?active, inactive; is
    City/Town; cities; from
  measures: |
    Fee/Monthly fee/Dues; $ 9-120; fees/dues/subscription fee; pay>paid
    Visits/Check-ins; # 1-60; visits/check-ins; make>made
    Age; ~# 16-80; age; ; oldest>youngest
- rows: invoice/bill
  shapes: log log
  date: Date/Issued/Due date
  labels: |
    Client/Customer/Account; firms; by
    Paid/Settled; ?paid, unpaid; is
    Service; Audit, Consulting, Hosting, Repairs, Training; for
  measures: |
    Amount/Net/Invoice amount; $ 100-9000; amount/value/billing; get billed>got billed; largest>smallest/biggest>lowest
    Tax/VAT; $ 10-900; tax/VAT
    Days late/Days overdue; ~# 1-90; days late/delay; ; most overdue>least overdue
    Gross; $ =0+1; gross amount/amount including tax
- rows: booking/reservation/stay
  shapes: log log
  date: Check-in/Arrival/Date
  labels: |
    Hotel/Property; sites; at
    Room/Room type; Suite, Twin, Deluxe, Standard, Studio; for
    Cancelled; ?cancelled, not cancelled; is
  measures: |
    Nights; # 1-14; nights; sell>sold/book>booked; longest>shortest
    Rate/Nightly rate/Price per night; ~$ 60-400; nightly rate/room rate/price
    Guests/Pax; # 1-6; guests/people; host>hosted
    Revenue; $ =0*1; revenue/income/booking value; earn>earned
- rows: property/house/listing/home
  shapes: log list
  date: Listed/Date
  labels: |
    Address/Street/Property; Elm Street, Oak Road, Mill Lane, Park Avenue, Bay View, King Street, Rose Court, Quay Side; on
    Type; Flat, Cottage, Bungalow, Townhouse; for
    Agent; people; with
    Furnished; ?furnished, unfurnished; is
  measures: |
    Price/Asking price; +$ 90000-800000; price/asking price; cost>costs; most expensive>cheapest
    Size/Floor area; +sqm 35-260; square metres/size/floor area; ; largest>smallest
    Bedrooms/Beds; +# 1-6; bedrooms; have>has
    Each; ~$ =0/1; price per square metre/price per sqm
- rows: shipment/delivery/parcel
  shapes: log log cross
  date: Shipped/Dispatch date/Date
  end: Delivered/Arrived
  labels: |
    Carrier/Courier; firms; by
    Destination/City; cities; to
    On time; ?on time, late; is
  measures: |
    Weight/Mass; kg 1-400; kilos/weight; carry>carried/ship>shipped; heaviest>lightest
    Freight/Shipping cost/Cost; $ 6-500; shipping cost/freight/cost; charge>charged; most expensive>cheapest
    Each; ~$ =1/0; cost per kg/cost per kilo
- rows: flight/departure
  shapes: log cross series
  date: Date
  labels: |
    Airline/Carrier; Skyways, AeroNord, Jetline, BlueAir, Condor, Sunwing; by
    Destination/Dest; cities; to
  measures: |
    Passengers/Pax; # 40-320; passengers/travellers/people; carry>carried/fly>flew; fullest>emptiest
    Delay; +min 1-140; minutes of delay/delay; ; most delayed>least delayed
    Fare/Ticket price; ~$ 40-700; fare/ticket price; ; most expensive>cheapest
- rows: batch/production run
  shapes: log log cross series
  date: Date/Run date
  labels: |
    Machine/Line; Press, Lathe, Cutter, Welder, Mixer, Packer; by
    Shift; Morning, Evening, Night; on
    Operator; people; by
  measures: |
    Output/Produced/Units; # 200-5000; units/parts/output; produce>produced/make>made; most productive>least productive
    Defects/Rejects/Scrap; # 1-90; defects/rejects/faulty parts; have>had
    Downtime; min 2-120; minutes of downtime/downtime; lose>lost
    Good; # =0-1; good units/good parts
- rows: donation/gift/contribution
  shapes: log log cross
  date: Date/Received
  labels: |
    Donor/Supporter; people; by
    Fund/Cause/Appeal; Education, Shelter, Wildlife, Health, Arts; to
    Recurring; ?recurring, not recurring; is
  measures: |
    Amount/Donated/Given; $ 10-2500; donations/giving/amount; give>gave/donate>donated/contribute>contributed; largest>smallest
- rows: city/place/station
  shapes: list series series
  labels: |
    City/Station/Town; cities; in
  measures: |
    Rainfall/Rain/Precipitation; mm 3-220; mm of rain/rain/rainfall; get>got; wettest>driest/rainiest>least rainy
    Temperature/Temp; ~°C 1-36; temperature; ; hottest>coldest/warmest>coolest
    Sunshine/Sun hours; # 30-320; hours of sunshine/sunshine; get>got; sunniest>least sunny
    Wind/Wind speed; ~km/h 4-60; wind speed/wind; ; windiest>calmest
- rows: building/site
  shapes: list cross series series
  labels: |
    Building/Site; sites; at
    Solar; ?solar powered, not solar powered; is
  measures: |
    Electricity/Usage/Consumption; kWh 200-9000; kWh/electricity/power/energy use; use>used/consume>consumed
    Bill/Cost; $ 60-2000; bill/cost/energy bill; pay>paid/spend>spent; most expensive>cheapest
    Water; litres 500-9000; litres of water/water use
    Each; ~$ =1/0; cost per kWh
- rows: book/title
  shapes: list list
  labels: |
    Title/Book; titles; of
    Author/Writer; surnames; by
    Genre; Crime, Fantasy, Romance, History, Poetry; in
  measures: |
    Copies/Copies sold; # 100-9000; copies; sell>sold; best selling>worst selling
    Pages; +# 90-800; pages; have>has; longest>shortest
    Price; ~$ 5-35; price; cost>costs; most expensive>cheapest
    Revenue; $ =0*2; revenue/sales value
- rows: film/movie
  shapes: list
  date: Released/Release date
  labels: |
    Film/Movie/Title; titles; by
    Genre; Comedy, Drama, Horror, Action, Thriller; in
    Studio; firms; from
  measures: |
    Gross/Box office; $ 20000-900000; box office/gross/takings; gross>grossed/earn>earned; highest grossing>lowest grossing
    Budget; +$ 10000-400000; budget; cost>costs; most expensive>cheapest
    Runtime/Length; +min 80-180; minutes/runtime/length; run>runs; longest>shortest
    Profit; $ =0-1; profit; ; most profitable>least profitable
- rows: order/sale/receipt
  shapes: log list cross series
  date: Date/Day
  labels: |
    Item/Dish/Product; foods; of
    Server/Waiter/Cashier; people; by
    Takeaway; ?takeaway, not takeaway; is
  measures: |
    Sold/Qty/Portions; # 1-90; portions/servings/items; sell>sold/serve>served; most popular>least popular/best selling>slowest selling
    Price; ~$ 2.0-18; price; ; most expensive>cheapest
    Tips/Tip; $ 1-40; tips; get in tips>got in tips
    Takings; $ =0*1; revenue/takings/income; take>took/make>made
- rows: department/team
  shapes: list cross series series
  labels: |
    Department/Team/Division; departments; in
    Office/Site; cities; in
  measures: |
    Hires/New hires/Joiners; # 1-40; people/hires/new starters; hire>hired/recruit>recruited/take on>took on
    Leavers/Exits/Departures; # 1-25; leavers/departures; lose>lost
    Applicants/Applications; # 40-600; applications/applicants; receive>received/get>got
    Net; # =0-1; net hires/net headcount gain
- rows: deal/opportunity
  shapes: log log cross
  date: Close date/Date
  labels: |
    Owner/Rep/Account manager; people; by
    Stage/Status; Won, Lost, Open, Stalled; is
    Industry/Sector; Retail, Banking, Energy, Media, Health; in
  measures: |
    Value/Deal size/Amount; $ 1000-90000; value/deal value/pipeline; book>booked/bring in>brought in; biggest>smallest
    Probability/Prob; ~% 5-95; probability/chance; ; most likely>least likely
    Seats/Licences; # 5-300; seats/licences; sell>sold
- rows: holding/stock/position
  shapes: list
  labels: |
    Company/Stock/Holding; firms; in
    Sector; Tech, Energy, Banking, Retail, Mining; in
  measures: |
    Shares/Units held; # 10-900; shares; own>own/hold>hold
    Price/Share price; ~$ 4-400; price/share price; ; most expensive>cheapest
    Yield/Dividend yield; ~% 1.0-8; yield/dividend yield
    Value; $ =0*1; value/market value/portfolio value; ; most valuable>least valuable
- rows: loan/application
  shapes: log list
  date: Date/Approved on
  labels: |
    Borrower/Applicant; people; by
    Purpose; Car, Home, Business, Study; for
    Secured; ?secured, unsecured; is
  measures: |
    Principal/Amount/Borrowed; $ 1000-60000; amount borrowed/principal/borrowing; borrow>borrowed; largest>smallest
    Repaid; $ 100-999; repayments/amount repaid; repay>repaid/pay back>paid back
    Interest rate/APR/Rate; ~% 2.0-15; interest rate/rate
    Owed; $ =0-1; outstanding balance/balance/amount owed; still owe>still owes
- rows: country/nation
  shapes: list cross series
  labels: |
    Country/Nation; countries; in
  measures: |
    Exports; $ 100-9000; exports; export>exported
    Imports; $ 100-9000; imports; import>imported
    Tourists/Arrivals; # 1000-90000; tourists/visitors; welcome>welcomed/receive>received; most visited>least visited
    Inflation; ~% 1.0-12; inflation/inflation rate
    Balance; $ =0-1; trade balance/trade surplus/net exports
- rows: event/show/concert
  shapes: log cross series
  date: Date/Event date
  labels: |
    Venue/Hall; sites; at
    Type/Genre; Jazz, Comedy, Ballet, Opera, Folk; for
    Sold out; ?sold out, not sold out; is
  measures: |
    Tickets/Tickets sold; # 40-2000; tickets; sell>sold; most popular>least popular
    Ticket price/Price; ~$ 8-90; ticket price/price; ; most expensive>cheapest
    Revenue; $ =0*1; revenue/ticket revenue/takings; take>took/make>made
- rows: repair/job/work order
  shapes: log
  date: Date/Logged
  end: Finished/Fixed
  labels: |
    Technician/Mechanic; people; by
    Fault/Problem; Brakes, Battery, Clutch, Tyres, Exhaust; for
    Warranty; ?under warranty, not under warranty; is
  measures: |
    Parts/Parts cost; $ 10-700; parts cost/spend on parts; spend on parts>spent on parts
    Labour/Labour cost; $ 30-600; labour cost/labour; charge for labour>charged for labour
    Hours/Time; # 1-12; hours; work>worked; longest>quickest
    Bill; $ =0+1; bill/parts and labour/parts plus labour
- rows: response/respondent/reply
  shapes: log
  date: Date/Submitted
  labels: |
    Country; countries; from
    Gender; Female, Male; is
    Returning; ?returning, not returning; is
  measures: |
    Rating/Score/Satisfaction; ~# 1-10; rating/score/satisfaction; ; happiest>least satisfied
    Age; ~# 18-80; age; ; oldest>youngest
    Income; ~$ 15000-95000; income/earnings; earn>earns
- rows: library/branch
  shapes: list cross cross series
  labels: |
    Library/Branch; sites; at
  measures: |
    Loans/Checkouts; # 200-9000; books/loans; lend>lent/issue>issued
    New members/Signups; # 5-200; new members/signups; gain>gained/sign up>signed up
    Fines; $ 10-600; fines; collect>collected
- rows: account/subscription
  shapes: series series cross
  labels: |
    Plan/Tier; Starter, Basic, Pro, Team, Business, Enterprise; on
  measures: |
    New users/Signups/New customers; # 50-2000; new users/signups; gain>gained/add>added/sign up>signed up
    Cancellations/Churned; # 5-300; cancellations/churn; have>had
    MRR/Revenue; $ 2000-80000; revenue/recurring revenue; earn>earned/make>made
    Net; # =0-1; net new users/net additions
- rows: shift/duty
  shapes: log list
  date: Date/Day
  labels: |
    Name/Staff/Worker; people; by
    Post/Station; Kitchen, Bar, Reception, Stockroom; in
  measures: |
    Start/Clock in/In/From; ~clock 6-10; start time
    End/Clock out/Out/Finish; ~clock 12-19; end time/finishing time
    Length; h =1-0; hours/hours worked/time worked/shift length; work>worked; longest>shortest
- rows: service/train/bus
  shapes: log
  labels: |
    Destination/To; cities; to
    Operator/Company; firms; by
  measures: |
    Departs/Departure/Dep; ~clock 6-10; departure time
    Arrives/Arrival/Arr; ~clock 11-15; arrival time
    Fare/Price; ~$ 8-90; fare/price; cost>costs; most expensive>cheapest
    Length; +h =1-0; hours/journey time/travel time/duration; take>takes; slowest>quickest
- rows: runner/finisher/competitor
  shapes: list
  labels: |
    Runner/Name/Athlete; people; by
    Club/Team; teams; from
    Category/Class; Junior, Senior, Veteran; is
  measures: |
    Time/Finish time/Result; ~h:mm:ss 1-5; time/finishing time; ; slowest>fastest
    Age; ~# 16-70; age; ; oldest>youngest
- rows: course/module
  shapes: list
  labels: |
    Course/Module; Algebra, Biology, Chemistry, Drama, Economics, Ethics, Geology, Latin, Statistics; for
    Term/Semester; Spring, Autumn; in
  measures: |
    Grade/Mark/Score; ~# 45-98; grade/mark/score; ; best>worst
    Credits/Weight; # 1-6; credits
    Enrolled/Students; # 8-200; students/enrolments; have>has; most popular>least popular
- rows: car/vehicle
  shapes: list
  labels: |
    Model/Car; Corsa, Golf, Civic, Focus, Prius, Clio, Fiesta, Yaris, Octavia, Leaf; of
    Fuel/Engine; Petrol, Diesel, Electric, Hybrid; is
    Sold; ?sold, unsold; is
  measures: |
    Price/Asking; +$ 3000-40000; price; cost>costs; most expensive>cheapest
    Mileage/Miles/Odometer; +# 4000-140000; miles/mileage; do>did; most driven>least driven
    MPG; ~# 25-70; fuel economy/mpg; ; most economical>thirstiest
- rows: region/territory
  shapes: list cross cross series series
  labels: |
    Region/Territory/Zone; regions; in
    Manager/Lead; people; under
  measures: |
    Sales/Actual/Achieved; $ 1000-90000; sales/revenue; sell>sold
    Target/Quota/Goal; $ 1000-90000; target/quota
    Returns/Refunds; $ 50-900; returns/refunds
    Gap; $ =0-1; amount over target/variance to target
    Net; $ =0-2; net sales/sales after returns
- rows: state/province
  shapes: list
  labels: |
    Country/Place; countries; in
    Income group/Group; Upper, Middle, Lower; is
  measures: |
    Population/Pop/Residents; # 20000-9000000; people/population/inhabitants; have>has; most populous>least populous
    Area/Land area; sqkm 300-90000; square kilometres/area/land; cover>covers; largest>smallest
    GDP/Output; $ 900000-90000000; GDP/output
    Density; ~# =0/1; population density/people per square kilometre; ; most densely populated>least crowded
    Each; ~$ =2/0; GDP per capita/GDP per person
- rows: ingredient/food
  shapes: list
  labels: |
    Food/Ingredient/Item; produce; of
    Vegan; ?vegan, not vegan; is
  measures: |
    Calories/Energy; # 15-600; calories; have>has/contain>contains; most fattening>lightest
    Protein; g 1-30; grams of protein/protein
    Sugar; g 1-40; grams of sugar/sugar; ; sweetest>least sweet
- rows: statement line/movement
  shapes: log series
  date: Date/Posted
  labels: |
    Payee/Description/Merchant; firms; to
    Account; Current, Savings, Joint, Business; from
  measures: |
    Money out/Debit/Paid out/Withdrawals; $ 5-900; spending/withdrawals/outgoings; pay out>paid out/spend>spent
    Money in/Credit/Paid in/Deposits; $ 50-2000; deposits/income; receive>received
    Net; $ =1-0; net cash flow/savings/surplus; save>saved
