// Builds elements. Text always goes in as text nodes, so nothing that a user wrote can become markup.

/** `element("p.note", "text", child)`. Children that are false, null or "" are left out. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  return fill(made, ...children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

export function button(selector, text, onclick) {
  return Object.assign(element(selector, text), { type: "button", onclick });
}

export function picture(src, alt) {
  return Object.assign(element("img"), { src, alt });
}

export function alert(text) {
  return Object.assign(element("p.note.error", text), { role: "alert" });
}

export function working(text, cancel) {
  return element("p.working", element("span.spinner"), element("span", text), cancel && button("button", "Cancel", cancel));
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function changed(control) {
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
