// What the "Try" buttons fill in, for each job.

const SALES = [
  ["Region", "Quarter", "Revenue"],
  ["North", "Q1", "$1,400,000"],
  ["South", "Q1", "$850,000"],
  ["North", "Q2", "$1,000,000"],
  ["South", "Q2", "$920,000"],
];
const QUIZ = `Friday quiz

1. Work out 3/4 + 1/6.
2. Solve 3x - 7 = 14.
3. A box holds 12 eggs. How many eggs are in 7 boxes?
4. What is 15% of $80?
5. Mia had 34 stickers. She gave 9 to Leo and bought 12 more. How many does she have now?

Answers
1. 4/10
2. x = 7
3. 84 eggs
4. $12
5. 13
`;

export const EXAMPLES = {
  question: {
    "a word problem": { question: "Mia had 34 stickers. She gave 9 to Leo and bought 12 more. How many does she have now?" },
    fractions: { question: "Work out 3/4 + 2 1/3" },
    geometry: { question: "In right triangle ABC, ∠C = 90°, AC = 5 and BC = 5. Find AB." },
    "a headline": {
      question: "City Plants ____K Trees",
      context: "Volunteers planted 12,000 trees in 14 parks on Saturday, the mayor said.",
    },
  },
  spreadsheet: {
    prices: {
      question: "How much do 3 pens and a ruler cost?",
      rows: [["Item", "Price"], ["pen", "$1.20"], ["ruler", "$2.50"], ["folder", "$3.00"]],
    },
    sales: { question: "What is the total revenue in the North region?", rows: SALES },
  },
  worksheet: { "a short quiz": { file: new File([QUIZ], "Friday quiz.txt") } },
};
