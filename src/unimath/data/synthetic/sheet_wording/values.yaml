# Values that several subjects share. A slash parts the sets, and one table draws from one set.
people: Amara, Beth, Carla, Dina, Elena, Farah, Hana, Ines, Kiri, Lucy, Maya, Nora, Olga, Priya, Sofia, Tess, Yuki, Zoe, Amir, Ben, Carlos, Eli, Felix, Hugo, Ivan, Jonas, Kofi, Liam, Mateo, Omar, Pedro, Ravi, Sam, Theo, Wei, Yusuf, Alice, Bob, David, Emma, Frank, George, Helen, Jack, Karen, Laura, Mike, Nina, Paul, Rachel, Sarah, Tom
surnames: Adams, Baker, Chen, Diaz, Evans, Fischer, Garcia, Haddad, Ito, Jones, Khan, Lopez, Meyer, Novak, Okafor, Patel, Rossi, Silva, Tanaka, Walsh, Smith, Kim, Nguyen, Murphy
regions: North, South, East, West, Central/North, South, East, West/EMEA, APAC, Americas, Nordics/Northeast, Midwest, Southwest, Pacific, Mountain/Coast, Inland, Highlands, Metro, Islands
cities: Leeds, Bristol, Glasgow, Cardiff, York, Derby, London, Belfast, Oxford/Austin, Denver, Boston, Seattle, Chicago, Miami, Phoenix, New York, San Diego, Dallas/Oslo, Lyon, Porto, Berlin, Madrid, Milan, Vienna, Prague, Paris/Lima, Cairo, Perth, Delhi, Tokyo, Nairobi, Toronto, Seoul, Lagos
countries: France, Japan, Brazil, Kenya, Canada, India, Spain, Mexico, Italy, Norway, Egypt, Chile, Germany, Poland, Vietnam, Peru, China, South Africa, New Zealand
sites: Riverside, Hillcrest, Downtown, Airport, Harbour, Old Town, Lakeside, Westgate, Parkview, Eastside, Mill Lane, Oakwood
firms: Acme, Globex, Norland, Brightway, Kestrel, Orion, Vantage, Bluebird, Redwood, Apex Ltd, Summit Co, Halden, Zenith, Ironside, Pinnacle
departments: Finance, Marketing, Engineering, Support, Legal, HR, Operations, Design, Research, Logistics, Purchasing
products: Desk, Sofa, Shelf, Stool, Table, Mirror, Rug, Wardrobe, Bench, Chair, Lamp, Cabinet/Laptop, Monitor, Keyboard, Printer, Tablet, Phone, Router, Webcam, Charger, Headset, Cable/Jacket, Shirt, Hat, Belt, Dress, Sweater, Coat, Skirt, Hoodie/Kettle, Toaster, Blender, Mug, Pan, Bowl, Teapot, Tray/Widget, Gadget, Bracket, Valve, Sensor, Pump/Tent, Backpack, Helmet, Kayak, Bike, Torch
supplies: Bolt, Washer, Hinge, Screw, Drill, Hammer, Ladder, Hose, Wrench, Paint brush, Bucket, Padlock/Pen, Stapler, Notebook, Folder, Envelope, Marker, Binder, Toner, Ruler, Desk pad/Bandage, Syringe, Mask, Swab, Splint, Gown, Thermometer
foods: Latte, Muffin, Bagel, Croissant, Espresso, Scone, Brownie, Smoothie, Sandwich/Burger, Pizza, Salad, Taco, Curry, Omelette, Steak, Wrap/Baguette, Bun, Tart, Doughnut, Cookie, Pie, Cupcake
produce: Apple, Pear, Carrot, Onion, Lemon, Melon, Banana, Pepper, Cabbage, Peach, Avocado, Cucumber
teams: Lions, Hawks, Otters, Wolves, Bears, Sharks, Falcons, Tigers, Comets, Pirates/Rovers, United, Athletic, Wanderers, Rangers, Albion, Dynamo, Harriers
titles: Blue Harbour, Night Train, Paper Moon, Iron Gate, Wild Honey, Silent Valley, Glass Tower, Red Dust, Echoes, Driftwood, Afterglow, Stone Garden
codenames: Atlas, Beacon, Cedar, Delta, Ember, Falcon, Granite, Horizon, Juniper, Kite, Lotus, Mercury, Nova, Phoenix
vehicles: Van B, Van C, Van D, Truck E, Truck F, Pickup, Minibus/Transit, Sprinter, Vivaro, Ducato, Berlingo, Crafter, Hilux
notes: late delivery, damaged box, repeat customer, urgent request, gift wrap, needs review, discount applied, urgent refund, late payment, damaged label
kinds: Mini, Plus, Pro, Max, Lite/Red, Blue, Black, Grey/II, III, IV, XL
adjectives: {North: northern, South: southern, East: eastern, West: western, Coast: coastal, Italy: Italian, Japan: Japanese, Brazil: Brazilian, Canada: Canadian, Germany: German, Mexico: Mexican, India: Indian, Kenya: Kenyan}
