# Words for sheets of no one subject. The labels are as in subjects.yaml, and twins make two columns that look alike.
rows: entry, job, inspection, delivery, lesson, sample, rental, audit, interview, permit, incident, transfer, refund, survey, reading, order, sale, booking, visit, trip, payment, contract, lot, report, submission, session, quote, request, run, trial, tour, call, post, class, round, load
dates: Date, Date, Date, Day, When, Logged, Created, Posted, Entry date, Recorded on, Txn date, Updated
counts: boxes, pallets, downloads, likes, errors, returns, attendees, volunteers, meals, trees, eggs, bottles, crates, bags, laps, steps, votes, seats, rooms, emails, installs, bugs, commits, scans, samples, doses, tests, lessons, rides, bikes, parcels, pages, words, photos, streams, followers, comments, alerts, faults, repairs, inspections, permits, cases, orders, bookings, enquiries, quotes, renewals, referrals, members, adults, children, animals, birds, plants, bricks, panels, rolls, sheets, cartons, loaves, cups, medals, fouls, saves, rebounds, tackles, runs, wickets, miles, minutes, hours, days, credits, tokens, copies, prints, licences, devices, accidents, injuries, vacancies, interviews, subscribers, viewers, entries, shares, units, pieces, packs
money: revenue, profit, cost, spend, income, rent, wages, commission, refunds, deposit, postage, freight, duty, tax, royalties, grant, funding, premium, payout, interest, savings, balance, fee, fare, tips, expenses, sales, receipts, pledges, allowance, subsidy, rebate, penalty, maintenance, materials, insurance, advertising, payroll, dividends, net sales, gross pay, amount, amount due, value, charge, turnover, takings, losses, overheads, budget, credit, debit, earnings, tuition, dues
levels: score, rating, index, age, temperature, pressure, speed, depth, height, width, length, density, pH, grade, level, risk score, noise level, voltage, latency, lead time, response time, shelf life, BMI, pulse, altitude, hardness, brightness, difficulty, quality score, handicap, diameter, thickness, GPA
rates: occupancy, utilisation, humidity, accuracy, uptime, turnout, margin, churn, coverage, efficiency, moisture, purity, completion, open rate, error rate, return rate, growth rate, tax rate, win rate, battery
twins: planned/actual, online/in-store, gross/net, domestic/foreign, morning/evening, opening/closing, old/new, expected/final, home/away, direct/indirect, weekday/weekend, previous/current, internal/external, target/achieved, inbound/outbound
labels: |
  Name/Contact/Owner/Inspector/Coach/Author/Host/Analyst; people; by
  Clerk/Engineer/Officer/Consultant/Reviewer/Instructor/Guide; surnames; by
  Volunteer/User/Handler/Packer/Editor/Rider/Tenant; people; by
  Zone/Region/Division/District/Territory/Sector; regions; in
  City/Town/Hub/Depot/Office/Port/Plant/Market; cities; in
  Country/Origin/Market/Nation; countries; in
  Site/Location/Centre/Facility/Station/Park/Store/Gym; sites; at
  Company/Vendor/Partner/Contractor/Sponsor/Insurer/Brand/Agency; firms; by
  Unit/Function/Team/Group/Dept; departments; in
  Product/Item/Line/SKU/Model/Goods; products; of
  Material/Part/Supply/Article; supplies; of
  Project/Programme/Server/Vessel/Scheme/App/Fund; codenames; for
  Squad/Crew/Club; teams; by
  Show/Title/Album/Exhibit; titles; for
  Size; Small, Medium, Large, Jumbo; for
  Colour/Color; Red, Blue, Green, Black, White, Silver; in
  Tier/Level/Band; Gold, Silver, Bronze, Platinum; for
  Season/Term; Spring, Summer, Autumn, Winter; in
  Day/Weekday; Monday, Tuesday, Wednesday, Thursday, Friday, Saturday; on
  Month; January, February, March, April, May, June/July, August, September, October; in
  Quarter/Qtr; Q1, Q2, Q3, Q4; in
  Language; English, Spanish, German, Arabic, Hindi; in
  Segment/Customer type; Consumer, Corporate, Government, Small business, Nonprofit; for
  Mode/Transport; Air, Sea, Rail, Road; via
  Source/Origin; Website, Phone, Walk-in, Referral, App; from
  Material/Finish; Steel, Oak, Glass, Plastic, Copper; in
  Species/Animal; Dog, Cat, Rabbit, Parrot, Horse/Heron, Otter, Badger, Owl; of
  Code/Bin/Room/Gate; A1, A2, B1, B2, C3/R-10, R-12, R-20, R-31; for
  Platform/OS; Android, iOS, Windows, Linux; on
  Status/State; Approved, Rejected, Draft, Expired/New, Used, Refurbished/Complete, Incomplete, Overdue; is
  Result/Outcome; Passed, Failed, Deferred/Accepted, Declined, Waiting; is
  Contract/Type; Permanent, Temporary, Freelance/Full-time, Part-time, Casual; is
  Verified/Verified?; ?verified, not verified; is
  Urgent/Urgent?; ?urgent, not urgent; is
  Refunded; ?refunded, not refunded; is
  Completed/Completed?; ?completed, not completed; is
  Flagged; ?flagged, not flagged; is
  Signed; ?signed, unsigned; is
  Year/FY; 2021, 2022, 2023, 2024, 2025/2017, 2018, 2019, 2020; in
