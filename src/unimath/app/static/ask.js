// Asking one question, alone or of a table.

import { changed, element, fill, working } from "./dom.js";
import { typeset } from "./maths.js";
import { Job, events, post } from "./requests.js";
import * as views from "./views.js";

const TYPING_PAUSE_MS = 400, LONG_ANSWER = 30;

function answerCard(read, status, figure) {
  const { solution } = read;
  const selector = solution.answer?.length > LONG_ANSWER ? "output.answer.long" : "output.answer";
  const answer = !solution.error && Object.assign(element(selector, views.answerView(solution)), { ariaLabel: "Answer" });
  return element("div.card.stack",
    element("p.asked", read.isPrinted && element("small", "Read from the picture: "), typeset(read.question)),
    read.isPrinted && read.table && views.tableView(read.table),
    views.choicesView(read.choices),
    answer && element("div.verdict", answer, views.confidenceView(solution)),
    status, figure, views.workingView(solution));
}

/** `lacking` says what must still be given, if anything. */
export function asks(form, lacking = () => "") {
  const result = form.querySelector(".result"), job = new Job();
  const forget = () => {
    job.cancel();
    fill(result);
  };
  form.addEventListener("input", forget);
  form.addEventListener("reset", forget);
  form.addEventListener("submit", () => {
    let read = null, figure = null;
    const show = (status) => fill(result, read ? answerCard(read, status, figure) : status);
    const cancel = () => {
      job.cancel();
      show(read && views.note("This is the quick answer. The reasoner was stopped."));
    };
    job.start(async (signal) => {
      if (lacking()) throw new Error(lacking());
      show(working("Solving…", cancel));
      const sent = new FormData(form);
      let status = null;
      for await (const event of events("page/question", sent, signal)) {
        const quick = read?.solution;
        if (event.figure) figure = views.figureView(event.figure);
        else read = { ...event, isPrinted: !sent.get("question").trim() };
        if (event.pending) status = working("This is the quick answer. The reasoner is still checking it…", cancel);
        else if (event.solution) status = quick?.answer && quick.answer !== read.solution.answer && views.note(`The reasoner changed the quick answer, which was ${quick.answer}.`);
        show(status);
        if (!quick) result.scrollIntoView({ block: "nearest" });
      }
    }, (message) => {
      show(views.refusalView(form, message));
      result.scrollIntoView({ block: "nearest" });
    });
  });
}

/** The table is the file if there is one, and otherwise the grid. How it was read follows each change. */
export function asksOfTable(form) {
  const [grid, slot, reading] = ["table-grid", "file-slot", ".reading"].map((name) => form.querySelector(name));
  const job = new Job();
  grid.addEventListener("pasted", ({ detail }) => slot.take(new File([detail], "Pasted table.txt")));
  grid.addEventListener("input", () => slot.file && slot.take(null));
  form.querySelector(".typed button").onclick = () => {
    grid.clear();
    changed(grid);
  };
  // The table stays for the next question.
  form.querySelector("[type=reset]").onclick = (event) => {
    event.preventDefault();
    form.elements.question.value = form.elements.choices.value = "";
    form.elements.question.focus();
    changed(form.elements.question);
  };
  form.addEventListener("formdata", ({ formData }) => {
    if (!slot.file) formData.set("table", grid.text);
    if (slot.file?.name === "Pasted table.txt") formData.delete("encoding");
  });
  form.addEventListener("reset", () => {
    job.cancel();
    fill(reading);
  });
  form.firstElementChild.addEventListener("input", ({ target }) => job.start(async (signal) => {
    reading.ariaBusy = "true";
    if (slot.file) fill(reading, working("Reading the table…"));
    if (target.matches("input")) await new Promise((wake) => setTimeout(wake, TYPING_PAUSE_MS));
    const table = await (await post("page/table", new FormData(form), signal)).json();
    signal.throwIfAborted();
    fill(reading, table && views.readingView(form, table)).ariaBusy = null;
  }, (message) => (fill(reading, views.refusalView(form, message)).ariaBusy = null)));
  asks(form, () => !slot.file && !grid.text && "There is no table yet. Type one, paste one or choose a file.");
}
