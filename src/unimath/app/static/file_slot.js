// <file-slot name label hint accept>: a place to choose, drop or paste one file.

import { button, changed, element, fill, picture } from "./dom.js";

customElements.define("file-slot", class extends HTMLElement {
  file = null;
  #shown = element("div.slot");
  #input = Object.assign(element("input"), { type: "file", hidden: true });

  connectedCallback() {
    const label = this.getAttribute("label");
    Object.assign(this.#input, { accept: this.getAttribute("accept"), ariaLabel: label });
    Object.assign(this, { role: "group" });
    fill(this, element("p.label", label), this.#shown, this.#input);
    this.#input.oninput = (event) => {
      event.stopPropagation();
      if (this.#input.files.length) this.take(this.#input.files[0]);
      this.#input.value = ""; // so that the same file, saved anew, can be chosen again
    };
    this.ondragover = () => this.classList.add("over");
    this.ondragleave = () => this.classList.remove("over");
    this.ondrop = (event) => {
      event.preventDefault();
      this.classList.remove("over");
      if (event.dataTransfer.files.length) this.take(event.dataTransfer.files[0]);
    };
    this.closest("form").addEventListener("formdata", ({ formData }) => {
      if (this.file) formData.set(this.getAttribute("name"), this.file);
    });
    this.closest("form").addEventListener("reset", () => this.#show(null));
    this.#show(null);
  }

  take(file) {
    this.#show(file);
    changed(this);
  }

  #show(file) {
    this.file = file;
    URL.revokeObjectURL(this.querySelector("img")?.src);
    this.classList.toggle("filled", Boolean(file));
    if (!file) {
      const words = [element("b", "Choose a file"), element("span.pointer", ", or drop or paste it here")];
      const choose = button("button.choose", [element("span", words), element("small", this.getAttribute("hint"))], () => this.#input.click());
      return fill(this.#shown, choose);
    }
    const preview = file.type.startsWith("image/") && picture(URL.createObjectURL(file), "");
    fill(this.#shown, preview, element("span.name", file.name), button("button", "Remove", () => this.take(null)));
  }
});
