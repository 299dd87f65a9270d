// The review page. Requests go one at a time, so that an edit never overtakes a click.

import { post } from "./requests.js";

const part = (id) => document.getElementById(id);
const text = part("explanation");
let token = null, turn = Promise.resolve(), isMoving = false, isWaiting = false;

function warn(message) {
  Object.assign(part("warning"), { textContent: message, hidden: !message });
}

function send(route, content, then) {
  const body = () => new Blob([JSON.stringify({ token, text: text.value, ...content })], { type: "application/json" });
  turn = turn.then(async () => then(await (await post(`review/${route}`, body())).json())).catch((error) => warn(error.message));
  return turn;
}

function draw(view) {
  token = view.token;
  for (const name of ["progress", "problem", "answer", "explanation", "unsaved"]) part(name).value = view[name];
  part("unsaved").parentElement.hidden = !view.unsaved;
  Object.assign(part("diagram"), { src: view.diagram || "data:,", hidden: !view.diagram });
  text.disabled = false;
  warn(view.warning);
}

text.oninput = () => {
  if (isWaiting) return; // The edit that waits will take the newest text.
  isWaiting = true;
  turn = turn.then(() => (isWaiting = false));
  send("edit", {}, (progress) => progress && (part("progress").value = progress));
};

for (const button of document.querySelectorAll("[data-move]")) {
  button.onclick = async (event) => {
    const { move, status } = button.dataset;
    // The next row may be on show before a double click's second half.
    if (isMoving || (status && event.detail > 1) || !token) return;
    isMoving = text.readOnly = true;
    await send("decide", { status, move: Number(move) || move }, draw);
    isMoving = text.readOnly = false;
  };
}

send("show", {}, draw);
