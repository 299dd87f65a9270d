// <table-grid>: cells to type or paste into. It grows as it is filled.

import { changed, element, fill } from "./dom.js";

const MAX_PASTED_ROWS = 40, MAX_PASTED_COLUMNS = 15;

/** Spreadsheets quote a cell that holds a line break. */
function pastedRows(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"\t]|"")*\n(?:[^"\t]|"")*)"|([^\t\n]*))(\t|\n|$)/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"').replaceAll("\n", " ") ?? plain);
    if (end === "\n") rows.push([]);
    if (!end) break;
  }
  return rows;
}

customElements.define("table-grid", class extends HTMLElement {
  #body = element("tbody");
  #home = 0; // the column that Enter goes back to after Tab, as in a spreadsheet

  connectedCallback() {
    fill(this, element("table", this.#body));
    this.addEventListener("input", () => this.#grow());
    this.addEventListener("pointerdown", ({ target }) => (this.#home = target.closest("td")?.cellIndex ?? 0));
    this.addEventListener("keydown", (event) => this.#move(event));
    this.addEventListener("paste", (event) => this.#paste(event));
    this.closest("form").addEventListener("reset", () => this.clear());
    this.clear();
  }

  /** Without the empty rows and columns at its ends. */
  get rows() {
    const rows = [...this.#body.rows].map((row) => [...row.cells].map((cell) => cell.firstChild.value.trim()));
    const width = Math.max(0, ...rows.map((row) => row.findLastIndex(Boolean) + 1));
    return rows.slice(0, rows.findLastIndex((row) => row.some(Boolean)) + 1).map((row) => row.slice(0, width));
  }

  /** As a spreadsheet would copy it. The last tab keeps one column from being split at its commas. */
  get text() {
    const quoted = (cell) => (/["\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    return this.rows.map((row) => `${row.map(quoted).join("\t")}\t`).join("\n");
  }

  put(rows, top = 0, left = 0) {
    this.#grow(top + rows.length, left + Math.max(...rows.map((row) => row.length)));
    rows.forEach((row, y) => row.forEach((cell, x) => (this.#cell(top + y, left + x).value = cell)));
    changed(this);
  }

  /** Text that is long, or that is CSV or Markdown, is handed on whole as a `pasted` event. */
  paste(pasted, top = 0, left = 0) {
    const text = pasted.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
    const rows = text.length < 50_000 && pastedRows(text);
    const isDelimited = !text.includes("\t") && !(top + left && this.rows.length) && /[|;]|,(?!\d)|\D,/.test(text.split("\n", 4).join(" "));
    if (rows && !isDelimited && rows.length <= MAX_PASTED_ROWS && rows.every((row) => row.length <= MAX_PASTED_COLUMNS)) {
      // A table that is pasted at the corner replaces the old one, none of whose rows may stay under it.
      if (!top && !left && rows.length > 1 && rows[0].length > 1) this.#replace(rows);
      else this.put(rows, top, left);
    } else {
      this.dispatchEvent(new CustomEvent("pasted", { detail: text }));
    }
  }

  #replace(rows) {
    this.clear();
    this.put(rows);
    this.#cell(0, 0).focus();
  }

  #cell(y, x) {
    return this.#body.rows[y]?.cells[x]?.firstChild;
  }

  clear() {
    this.#home = 0;
    fill(this.#body);
    this.#grow(3, 2);
  }

  /** Leaves one empty row and column after those that are in use. */
  #grow(height = this.rows.length, width = this.rows[0]?.length ?? 0) {
    const columns = Math.max(width + 1, this.#body.rows[0]?.cells.length ?? 0);
    while (this.#body.rows.length <= height) this.#body.insertRow();
    for (const [y, row] of [...this.#body.rows].entries()) {
      while (row.cells.length < columns) {
        const ariaLabel = `Row ${y + 1}, column ${row.cells.length + 1}`;
        const fields = { ariaLabel, placeholder: y ? "" : "Heading", autocomplete: "off", spellcheck: false, size: 10 };
        row.insertCell().append(Object.assign(element("input"), fields));
      }
    }
  }

  #place({ target }) {
    return [target.closest("tr").sectionRowIndex, target.closest("td").cellIndex];
  }

  #move(event) {
    const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!down || event.isComposing || !event.target.closest("td")) return;
    event.preventDefault();
    const [y, x] = this.#place(event);
    this.#home = event.key === "Enter" ? Math.min(this.#home, x) : x;
    this.#cell(y + down, this.#home)?.focus();
  }

  #paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\n]/.test(text.trim()) || !event.target.closest("td")) return;
    event.preventDefault();
    this.paste(text, ...this.#place(event));
  }
});
