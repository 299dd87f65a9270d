// Puts the page together: its tabs, keys, pasting and examples.

import "./file_slot.js";
import "./table_grid.js";
import { asks, asksOfTable } from "./ask.js";
import { button } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { marks } from "./mark.js";

const panels = [...document.querySelectorAll("[role=tabpanel]")];
const tabOf = (panel) => document.getElementById(`${panel.dataset.job}-tab`);
const openPanel = () => panels.find((panel) => `#${panel.dataset.job}` === location.hash) ?? panels[0];

function showTab() {
  for (const panel of panels) {
    panel.hidden = panel !== openPanel();
    tabOf(panel).ariaSelected = String(!panel.hidden);
  }
}

function tryExample(form, { rows, file, ...texts }) {
  form.reset();
  for (const [name, text] of Object.entries(texts)) {
    form.elements[name].value = text;
    form.elements[name].closest("details")?.setAttribute("open", "");
  }
  if (rows) form.querySelector("table-grid").put(rows);
  if (file) form.querySelector("file-slot").take(file);
  form.requestSubmit();
}

/** Office programs copy a picture along with their text, so text comes first. Cells go to the table, wherever the cursor is. */
function paste(event) {
  if (event.defaultPrevented) return;
  const panel = openPanel(), text = event.clipboardData.getData("text/plain"), [file] = event.clipboardData.files;
  const slot = event.target.closest?.("file-slot") ?? panel.querySelector("file-slot");
  if (file && (!text.trim() || text.endsWith(file.name))) slot.take(file);
  else if (panel.dataset.job === "spreadsheet" && /\t.*\r?\n.*\t/.test(text)) panel.querySelector("table-grid").paste(text);
  else if (!text.trim() || event.target.closest?.("input, textarea")) return;
  else if (panel.dataset.job === "worksheet") slot.take(new File([text], "Pasted text.txt"));
  else if (panel.dataset.job === "spreadsheet" && /[\t\n]/.test(text.trim())) panel.querySelector("table-grid").paste(text);
  else return;
  event.preventDefault();
}

for (const slot of document.querySelectorAll("[data-slot]")) {
  slot.replaceWith(document.getElementById(slot.dataset.slot).content.cloneNode(true));
}
for (const panel of panels) {
  const form = panel.querySelector("form"), { job } = panel.dataset;
  tabOf(panel).onclick = () => {
    history.replaceState(null, "", `#${job}`);
    showTab();
  };
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    for (const details of form.querySelectorAll("details")) details.open = false;
    form.elements.question?.focus({ preventScroll: true });
  });
  form.querySelector(".submits")?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  // Options that were chosen for one file could misread the next.
  form.querySelector("file-slot").addEventListener("input", () => {
    for (const option of form.querySelectorAll(".options [name]")) option.value = "";
  });
  const examples = Object.entries(EXAMPLES[job]);
  form.querySelector(".examples").append(...examples.map(([name, example]) => button("button", name, () => tryExample(form, example))));
  ({ question: asks, spreadsheet: asksOfTable, worksheet: (form) => marks(form, panel.querySelector(".result")) })[job](form);
}
addEventListener("hashchange", showTab);
addEventListener("paste", paste);
// A file that misses its slot would replace the page, and all that is typed on it.
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  openPanel().querySelector("file-slot").take(file);
});
document.documentElement.classList.toggle("framed", window !== top);
showTab();
