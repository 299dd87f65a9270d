// Marking a worksheet: its progress, its rows by outcome, the scores and the download.

import { alert, button, counted, element, fill, working } from "./dom.js";
import { typeset } from "./maths.js";
import { Job, events, post } from "./requests.js";
import * as views from "./views.js";

// In the order in which a teacher needs them: a heading, and a row's badge.
const OUTCOMES = {
  disagrees: ["Disagree", "Disagrees"],
  unsure: ["Unsure", "Unsure"],
  error: ["Not solved", "Not solved"],
  agrees: ["Agree", "Agrees"],
  solved: ["Solved, with no answer to mark", "Solved"],
};

function rowView(row) {
  const { solution } = row;
  const field = (name, content) => element("span.field", content && [element("small", name), element("span", content)]);
  const source = [row.name, row.page > 1 && `page ${row.page}`, row.pending && "quick answer"].filter(Boolean).join(" · ");
  const remark = solution.error ?? (row.outcome !== "agrees" && solution.notes.at(-1));
  const view = element(`details.row.${row.outcome}`, element("summary",
    element("b.id", row.id),
    element("span.question", typeset(row.question), source && element("small", source), remark && element("small.remark", remark)),
    field("Given", row.given && typeset(row.given)),
    field("Solution", !solution.error && views.answerView(solution)),
    element(`span.badge.${row.outcome}`, OUTCOMES[row.outcome][1])));
  view.addEventListener("toggle", () => view.append(element("div.stack",
    row.passage && element("p.passage.muted", row.passage),
    row.table && views.tableView(row.table),
    views.choicesView(row.choices),
    views.figureView(row.figure),
    views.workingView(solution))), { once: true });
  return Object.assign(view, { place: row.place });
}

function scoresView(rows) {
  const names = Map.groupBy(rows.filter((row) => row.name), (row) => row.name.toLowerCase());
  if (!names.size || !rows.some((row) => row.given)) return null;
  const lines = [...names.values()].map((own) => {
    const count = (outcome) => own.filter((row) => row.outcome === outcome).length;
    const doubts = [count("unsure") && `${count("unsure")} unsure`, count("error") && `${count("error")} not solved`];
    const doubt = element("small", doubts.filter(Boolean).map((text) => `, ${text}`));
    return element("li", `${own[0].name}: `, element("b", `${count("agrees")} of ${own.length}`), doubt);
  });
  return Object.assign(element("ul.scores", lines), { ariaLabel: "Scores" });
}

class Report {
  #rows = [];
  #views = [];
  #total = 0;
  #reasoned = 0;
  #groups = Object.fromEntries(Object.keys(OUTCOMES).map((outcome) => [outcome, element("div.rows")]));
  #summary = Object.assign(element("div.verdict"), { role: "status" });
  #status = element("div.stack");
  #bar = element("progress");
  #step = element("span", "Reading the file…");

  constructor(result, name, cancel) {
    this.name = name;
    fill(this.#status, working(this.#step, cancel), this.#bar);
    this.card = element("div.card.stack", this.#summary, this.#status);
    const sections = Object.entries(this.#groups).map(([outcome, rows]) => element("section.group", element("h2", OUTCOMES[outcome][0]), rows));
    fill(result, this.card, sections);
  }

  read({ page, pages }) {
    Object.assign(this.#bar, { max: pages, value: page - 1 });
    this.#step.textContent = `Reading page ${page} of ${pages}`;
  }

  begin(total, notes) {
    this.#total = total;
    this.card.append(...notes);
    this.add([]);
  }

  add(rows) {
    for (const row of rows) {
      const [old, view, group] = [this.#views[row.place], rowView(row), this.#groups[row.outcome]];
      old?.remove();
      view.open = Boolean(old?.open);
      group.insertBefore(view, (old && [...group.children].find((other) => other.place > row.place)) ?? null);
      [this.#rows[row.place], this.#views[row.place]] = [row, view];
      this.#reasoned += Boolean(old);
    }
    const doubted = this.#reasoned + this.#rows.filter((row) => row.pending).length;
    const isQuick = this.#rows.length < this.#total || !doubted;
    const [value, max] = isQuick ? [this.#rows.length, this.#total] : [this.#reasoned, doubted];
    Object.assign(this.#bar, { max, value });
    this.#step.textContent = `${isQuick ? "Solving" : "The reasoner is checking doubtful answers"}: ${value} of ${max}`;
    const counts = Object.entries(this.#groups).filter(([, group]) => group.childElementCount);
    const words = (outcome, count) => `${count} ${OUTCOMES[outcome][+(count === 1 || outcome === "solved")].toLowerCase()} `;
    fill(this.#summary, element("b.total", `${counted(this.#total, "problem")} `),
      counts.map(([outcome, group]) => element(`span.badge.${outcome}`, words(outcome, group.childElementCount))));
  }

  stop() {
    const [done, pending] = [this.#rows.length, this.#rows.filter((row) => row.pending).length];
    const unchecked = pending ? ` The reasoner did not check ${counted(pending, "quick answer")}.` : "";
    this.end(views.note(`Cancelled${this.#total ? `, with ${done} of ${this.#total} done` : ""}.${unchecked}`));
  }

  end(message) {
    fill(this.#status, message, scoresView(this.#rows));
    if (this.#rows.length) this.#summary.append(button("button.download", "Download for Excel", ({ target }) => this.#download(target)));
  }

  async #download(pressed) {
    pressed.disabled = true;
    try {
      const response = await post("page/download", this.#rows.map((row) => row.record).join("\n"));
      const href = URL.createObjectURL(await response.blob());
      Object.assign(element("a"), { href, download: `${this.name.replace(/\.\w+$/, "")} marked.xlsx` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      this.#status.append(alert(error.message));
    }
    pressed.disabled = false;
  }
}

export function marks(form, result) {
  const job = new Job();
  const forget = () => {
    job.cancel();
    fill(result);
  };
  form.addEventListener("input", forget);
  form.addEventListener("reset", forget);
  // Enter then marks the file that was just chosen.
  form.addEventListener("input", ({ target }) => target.file && form.querySelector(".primary").focus());
  form.addEventListener("submit", () => {
    const sent = new FormData(form);
    if (!sent.has("file")) return fill(result, alert("Choose a worksheet first."));
    const report = new Report(result, sent.get("file").name, () => {
      job.cancel();
      report.stop();
    });
    job.start(async (signal) => {
      for await (const event of events("page/worksheet", sent, signal)) {
        if (event.rows) report.add(event.rows);
        else if (event.pages) report.read(event);
        else report.begin(event.total, event.warnings.map((text) => views.withSheets(form, views.note(text))));
      }
      report.end();
    }, (message) => report.end(views.refusalView(form, message)));
    result.firstChild.scrollIntoView({ block: "nearest" });
  });
}
