# Subjects whose usual figures are worked out from two columns. The format is that of subjects.yaml.
- rows: product line/line
  shapes: list list series cross
  labels: |
    Product line/Line/Range; products; of
    Division/Region; regions; in
  measures: |
    Revenue/Net sales/Turnover; $ 40000-90000; revenue/sales/turnover; bring in>brought in
    COGS/Cost of sales/Cost of goods; $ 15000-39000; cost of sales/cost of goods sold
    Opex/Overheads/Operating expenses; $ 2000-14000; overheads/operating expenses
    Gross; $ =0-1; gross profit
- rows: company/firm
  shapes: list list series
  labels: |
    Company/Firm/Entity; firms; at
    Sector/Industry; Retail, Energy, Mining, Media, Transport; in
  measures: |
    Assets/Total assets; $ 50000-99000; assets
    Liabilities/Total liabilities; $ 10000-49000; liabilities
    Net income/Earnings; $ 1000-9000; net income/earnings; earn>earned
    Equity; $ =0-1; equity/net assets/net worth
- rows: receivable/invoice
  shapes: log log list
  date: Issued/Invoice date
  labels: |
    Customer/Client/Debtor; firms; by
    Region/Territory; regions; in
    Disputed; ?disputed, undisputed; is
  measures: |
    Invoiced/Billed/Invoice amount; $ 2000-9000; billings/invoiced amount
    Paid/Received/Amount paid; $ 100-1900; payments/amount paid
    Balance; $ =0-1; balance/outstanding balance/unpaid balance
- rows: fund/pot
  shapes: list
  labels: |
    Fund/Account/Pot; codenames; in
    Owner/Holder; surnames; under
  measures: |
    Opening/Opening balance/Brought forward; $ 4000-9000; opening balance
    Receipts/Paid in/Deposits; $ 500-4000; receipts/deposits
    Payments/Paid out/Withdrawals; $ 500-3900; payments/withdrawals
    Net; $ =1-2; net movement/net inflow
- rows: investment/holding
  shapes: list
  labels: |
    Stock/Holding/Security; firms; in
    Sector; Tech, Health, Energy, Utilities, Banks; in
  measures: |
    Shares/Units/Qty; # 10-400; shares; hold>hold
    Buy price/Purchase price/Bought at; ~$ 20-90; purchase price/buy price
    Current price/Price now/Last price; ~$ 25-140; current price
    Value; $ =0*2; market value/current value
    Basis; $ =0*1; cost basis/amount invested
- rows: outlet/shop
  shapes: list list series cross
  labels: |
    Store/Outlet/Shop; sites; at
    Region/Area; regions; in
  measures: |
    Sales/Takings/Revenue; $ 20000-90000; sales/takings; take>took
    Transactions/Baskets; # 400-1900; transactions/baskets
    Footfall/Visitors; # 2000-9000; visitors/footfall
    Basket; ~$ =0/1; basket value/sales per transaction
    Spend; ~$ =0/2; spend per visitor
- rows: style/article
  shapes: list
  labels: |
    Product/Style/Article; products; of
    Brand/Supplier; firms; from
  measures: |
    Received/Delivered/Units in; # 200-500; units received
    Sold/Units sold; # 40-199; units sold; sell>sold
    Returned/Returns; # 1-30; returns
    Left; # =0-1; unsold units/remaining stock
    Net; # =1-2; net units sold
- rows: menu item/dish
  shapes: list
  labels: |
    Dish/Item/Menu item; foods; of
    Menu/Service; Breakfast, Lunch, Dinner; for
  measures: |
    Price/Menu price; ~$ 7.0-19; price/menu price; ; dearest>cheapest
    Cost/Food cost/Unit cost; ~$ 1.0-6; cost/food cost
    Sold/Portions/Qty sold; # 20-400; portions; sell>sold
    Margin; ~$ =0-1; profit per portion/cash margin
    Takings; $ =0*2; takings/revenue
- rows: till line/sale
  shapes: log
  date: Date/Sold on
  labels: |
    Product/Item; products; of
    Store/Branch; sites; at
    Cashier/Served by; people; by
  measures: |
    Qty/Quantity/Units; # 2-12; units; sell>sold
    Unit price/Price; ~$ 20-150; price/unit price
    Unit cost/Cost; ~$ 4-19; unit cost
    Revenue; $ =0*1; revenue/takings/turnover; take>took
    COGS; $ =0*2; cost of goods sold
- rows: business unit/department
  shapes: list list series
  labels: |
    Department/Function/Unit; departments; in
    Site/Office; cities; in
  measures: |
    Headcount/Staff/Employees; +# 30-200; employees/staff/headcount; employ>employs
    Leavers/Exits; # 1-20; leavers/exits; lose>lost
    Hires/Joiners/Starters; # 2-30; hires/joiners; hire>hired
    Payroll/Salary cost; $ 900000-6000000; payroll/salary cost
    Net; # =2-1; net hires/net change in staff
    Each; ~$ =3/0; payroll per head/cost per employee
- rows: consultant/fee earner
  shapes: list
  labels: |
    Consultant/Name/Associate; people; by
    Practice/Team; Audit, Advisory, Tax, Risk; in
  measures: |
    Billable hours/Billed hours; # 60-139; billable hours; bill>billed
    Available hours/Contracted hours; # 140-180; available hours
    Rate/Hourly rate; ~$ 60-250; rate/hourly rate
    Idle; # =1-0; unbilled hours/idle hours
    Fees; $ =0*2; fees/fee income
- rows: leave record/employee
  shapes: list
  labels: |
    Employee/Name; people; by
    Team/Department; departments; in
    Office/Site; cities; in
  measures: |
    Entitlement/Allowance/Days allowed; # 22-32; days allowed/entitlement
    Taken/Days taken/Used; # 2-21; days taken
    Left; # =0-1; days left/leave balance/remaining leave
- rows: payslip/pay record
  shapes: list log
  date: Pay date/Date
  labels: |
    Employee/Name; people; by
    Department/Team; departments; in
  measures: |
    Gross/Gross pay; $ 2000-6000; gross pay
    Deductions/Withheld; $ 300-1400; deductions
    Hours/Hours worked; # 90-180; hours; work>worked
    Net; $ =0-1; net pay/take-home pay; take home>took home
- rows: depot/warehouse
  shapes: list list series
  labels: |
    Warehouse/Depot/Hub; cities; in
    Operator/Contractor; firms; under
  measures: |
    Capacity/Pallet spaces; +# 900-2000; pallet spaces/capacity
    Occupied/Pallets stored/In use; +# 300-890; pallets stored/occupied spaces
    Rent/Running cost; $ 5000-30000; rent/running cost
    Free; +# =0-1; free spaces/spare capacity
- rows: consignment/load
  shapes: log
  date: Date/Dispatched
  labels: |
    Carrier/Haulier; firms; by
    Destination/To; cities; to
    Mode/Service; Air, Sea, Rail, Road; via
  measures: |
    Ordered/Qty ordered; # 100-200; units ordered
    Delivered/Qty delivered/Shipped; # 50-99; units delivered; deliver>delivered
    Freight/Freight cost; $ 80-900; freight/freight cost
    Short; # =0-1; missing units/shortfall
- rows: van/vehicle
  shapes: list
  labels: |
    Vehicle/Van; vehicles; for
    Depot/Base; cities; in
  measures: |
    Odometer start/Start miles; ~# 10000-19000; starting mileage
    Odometer end/End miles; ~# 20000-29000; final mileage
    Fuel cost/Fuel spend; $ 400-3000; fuel cost/fuel spend
    Driven; # =1-0; miles driven/distance covered
- rows: year group/class
  shapes: list
  labels: |
    School/Academy; sites; at
    District/Borough; regions; in
  measures: |
    Pupils/Enrolled/On roll; # 400-900; pupils/students
    Teachers/Teaching staff; # 15-60; teachers
    Present/Attending; # 300-399; pupils present
    Ratio; ~# =0/1; pupils per teacher/pupil-teacher ratio
    Absent; # =0-2; absentees
- rows: candidate/student
  shapes: list
  labels: |
    Student/Name; people; by
    Class/Set; Maple, Birch, Elm, Willow; in
  measures: |
    Midterm/Mock/Pre-test; ~# 30-75; first mark
    Final/Final exam/Post-test; ~# 45-99; final mark
    Gain; ~# =1-0; improvement/gain; ; most improved>least improved
- rows: specimen/sample
  shapes: list
  labels: |
    Sample/Specimen; codenames; for
    Analyst/Technician; surnames; by
  measures: |
    Mass/Wet mass; g 50-90; grams/mass
    Volume; ml 10-45; millilitres/volume
    Dry mass; g 20-49; grams of dry mass/dry mass
    Density; ~# =0/1; density; ; densest>least dense
    Water; g =0-2; grams of water lost/water loss
- rows: assay/test run
  shapes: log log series
  date: Date/Run date
  labels: |
    Lab/Site; sites; at
    Assay/Test; Flu, Strep, Measles, Malaria; for
  measures: |
    Tested/Samples/Samples tested; # 80-400; samples; test>tested
    Positive/Positives; # 2-70; positives
    Reagent cost/Cost; $ 200-1500; reagent cost/cost
    Negative; # =0-1; negatives
- rows: production line/machine
  shapes: list series cross
  labels: |
    Machine/Line; codenames; on
    Plant/Factory; cities; in
  measures: |
    Produced/Output/Units made; # 2000-9000; units/output; produce>produced
    Rejects/Scrap/Defects; # 10-300; rejects/defects
    Run hours/Hours; # 40-160; hours/run hours
    Good; # =0-1; good units/saleable units
    Speed; ~# =0/2; units per hour/throughput
- rows: squad/team
  shapes: list
  labels: |
    Team/Club; teams; by
    Division/League; regions; in
  measures: |
    Won/Wins; # 2-20; wins; win>won
    Lost/Losses; # 2-20; losses; lose>lost
    Goals/Goals scored; # 20-80; goals; score>scored
    Played; # =0+1; games played/matches played
- rows: club member/member
  shapes: list
  labels: |
    Member/Name; people; by
    Section/Sport; Tennis, Squash, Rowing, Hockey; in
    Membership/Category; Junior, Adult, Senior; is
  measures: |
    Subs due/Annual fee/Dues; $ 120-300; dues/subs due
    Paid/Paid so far; $ 10-119; amount paid/payments; pay>paid
    Sessions/Visits; # 3-60; sessions/visits; attend>attended
    Arrears; $ =0-1; arrears/amount owing; owe>owes
- rows: appeal/fundraiser
  shapes: list list series
  labels: |
    Appeal/Campaign; codenames; for
    Organiser/Lead; people; under
  measures: |
    Raised/Collected; $ 1000-9000; amount raised/donations; raise>raised
    Goal/Target; $ 4000-12000; goal/target
    Donors/Supporters; # 20-300; donors/supporters
    Gift; ~$ =0/2; amount per donor/gift size
    Short; $ =1-0; shortfall/funding gap
- rows: hotel/property
  shapes: list list series
  labels: |
    Hotel/Property; sites; at
    City; cities; in
  measures: |
    Rooms available/Room nights; # 900-1500; available rooms
    Rooms sold/Occupied; # 400-890; rooms sold
    Room revenue/Revenue; $ 40000-150000; revenue/room revenue; make>made
    Empty; # =0-1; empty rooms/unsold rooms
    ADR; ~$ =2/1; revenue per room sold/daily rate
