// Draws what the server says of tables and solutions.

import { alert, button, changed, counted, element, fill, picture } from "./dom.js";
import { typeset } from "./maths.js";

const WRITERS = { parser: "the parser", model: "the model", reasoner: "the reasoner" };

const percent = (share) => `${Math.min(99, Math.round(100 * share))}%`;

const SHEETS = /(?<=Choose a sheet: )(.*)\.$/;

export const note = (text) => element("p.note", text);

/** Makes buttons of the sheets that a message about the form's file offers. */
export function withSheets(form, view) {
  const [words, names] = view.textContent.split(SHEETS);
  const choose = (name) => {
    form.elements.sheet.value = name;
    changed(form.elements.sheet);
    if (!form.elements.question) form.requestSubmit();
  };
  return names ? fill(view, words, names.split(", ").map((name) => button("button", name, () => choose(name)))) : view;
}

export function tableView(table, withKinds = false) {
  const cell = (tag, text, x) => element(/number|money|percentage/.test(table.kinds[x]) ? `${tag}.number` : tag, text);
  const names = table.header ?? table.kinds.map(() => "");
  const head = element("tr", names.map((name, x) => cell("th", [name, withKinds && element("small", table.kinds[x])], x)));
  const rows = table.rows.map((row) => row
    ? element(row.counts ? "tr" : "tr.uncounted", row.cells.map((text, x) => cell("td", text, x)))
    : element("tr.gap", table.kinds.map((_, x) => cell("td", "⋮", x))));
  const parts = [table.title && element("caption", table.title), (table.header || withKinds) && element("thead", head)];
  return element("div.scrolls", element("table.cells", parts, element("tbody", rows)));
}

export function readingView(form, table) {
  const size = `${counted(table.height, "row")}, ${counted(table.width, "column")}${table.header ? "" : ", no headings"}`;
  const notes = table.notes.map((text) => withSheets(form, note(text)));
  return [element("p.label", "How it was read ", element("small", size)), tableView(table, true), notes];
}

/** $2400000 gets its commas. A year, or a label such as a postcode, does not. */
export function answerView({ answer, value, parts }) {
  if (parts.length) return parts.map((part) => element("span.part", element("small", `(${part.id}) `), answerView(part), " "));
  if (answer === null) return "?";
  const long = /(?<=[$£€¥₹])\d{4,}|(?<![\w.,/^])[1-9]\d{4,}(?![\d/])/g;
  return typeset(value === null ? answer : answer.replace(long, (digits) => BigInt(digits).toLocaleString("en")));
}

export function confidenceView({ confidence, unsure }) {
  if (unsure) return element("span.badge.unsure", "Unsure: check the steps");
  return element(confidence < 0.9 ? "span.badge" : "span.badge.agrees", `${percent(confidence)} confident`);
}

export function figureView(panels) {
  return panels?.length > 0 && element("figure", panels.map((address) => picture(address, "The problem's figure")));
}

function detailsView({ program, alternatives, solved_by: writers, confidence }) {
  const others = alternatives.map((other) => element("li", typeset(other.answer), ` (${percent(other.share)} of the vote) `, element("code", other.program)));
  return element("details",
    element("summary", others.length ? "Program and runners-up" : "Program"),
    element("p", element("code", program)),
    element("p.muted", `Written by ${writers.map((name) => WRITERS[name] ?? name).join(" and ")}. Confidence: ${percent(confidence)}.`),
    others.length > 0 && element("ul", others));
}

function stepsView(solution) {
  const { steps, explanation, program } = solution;
  return [
    steps.length
      ? Object.assign(element("ol.steps", steps.map((step) => element("li", typeset(step)))), { ariaLabel: "Steps" })
      : element("p.muted", "This answer was given without a calculation."),
    explanation && element("p", typeset(explanation)),
    program && detailsView(solution),
  ];
}

export function workingView(solution) {
  const notes = solution.notes.filter((text) => !SHEETS.test(text)).map(note);
  if (solution.error) return [alert(solution.error), notes];
  const partView = (part) => !part.error && [element("h3.verdict", `(${part.id})`, confidenceView(part)), stepsView(part)];
  return [notes, solution.parts.length ? solution.parts.map(partView) : stepsView(solution)];
}

export function choicesView(choices) {
  const lettered = (choice, n) => element("span.part", `(${String.fromCharCode(65 + n)}) `, typeset(choice), " ");
  return choices?.length > 0 && element("p.muted", choices.map(lettered));
}

/** A message that asks for one of the form's reading options opens them. */
export function refusalView(form, message) {
  if (message.includes("Reading options")) form.querySelector(".options")?.setAttribute("open", "");
  return withSheets(form, alert(message));
}
