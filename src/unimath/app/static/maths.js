// Sets fractions, powers and roots in MathML. What could be read in two ways, or is no maths, stays as it was written.

const raw = String.raw;
const NUMBER = raw`\d+(?:,\d{3})*(?:\.\d+)?(?!\d|\.\d|,\d{3})`;
const GROUP = raw`\((?:[^()\n]|\([^()\n]{0,60}\)){1,80}\)`;
const ATOM = raw`(?:${NUMBER}|${GROUP}|π|(?<![A-Za-z])[A-Za-z](?![A-Za-z]))`;
const RADICAL = raw`(?:√|\bsqrt(?=\())`;
const RAISED = raw` ?\^ ?`;
const FACTOR = raw`${RADICAL}?${ATOM}(?:${RAISED}-?${ATOM})?`;
const BLANK = raw`[?□]|_{1,4}`;
// Not a date (3/4/2025), a season (2024/25), a rate ($5/h, m/s), or 1/2x.
const FRACTION = raw`(?<![\w.√$£€:)]|\d,|[/^] ?-?)(?!(?:19|20)\d\d/\d)(?<top>(?:${FACTOR}){1,3}|${BLANK})(?:/|(?<=\)) / )` +
  raw`(?![cdghlmsA-Z])(?<bottom>${FACTOR}|${BLANK})(?![\w(π√]| ?[/^])`;
const POWER = raw`(?<!\^ ?-?)(?<base>(?<![\d.])${NUMBER}|${GROUP}|π|(?<![A-Za-z])[A-Za-z]{1,8})${RAISED}(?<exponent>-?${ATOM})(?! ?\^)`;
const ROOT = raw`${RADICAL}(?<radicand>${ATOM})(?!\w| ?\^)`;
const MATHS = new RegExp([FRACTION, POWER, ROOT].join("|"), "g");

function mathml(tag, ...children) {
  const made = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  made.append(...children);
  return made;
}

const withSigns = (text) => text.replace(/(?<=(?:[\d)π²³]|(?<![A-Za-z])[a-z]|^) )-(?= )/g, "−").replace(/(?<=[\d)] ?)\*(?= ?[\d(]|$)/g, "×");

function pieces(text, plain, set) {
  const found = [];
  let end = 0;
  for (const match of text.matchAll(MATHS)) {
    found.push(plain(withSigns(text.slice(end, match.index))), set(notation(match.groups), match[0]));
    end = match.index + match[0].length;
  }
  return [...found, plain(withSigns(text.slice(end)))].filter(Boolean);
}

const row = (text) => mathml("mrow", ...pieces(text, (words) => words && mathml("mtext", words.replaceAll(" ", "\u00a0")), (node) => node));
const bare = (text) => row((new RegExp(`^${GROUP}$`).test(text) ? text.slice(1, -1) : text).replace(/^-/, "−"));

function notation({ top, bottom, base, exponent, radicand }) {
  if (top) return mathml("mfrac", bare(top), bare(bottom));
  return base ? mathml("msup", row(base), bare(exponent)) : mathml("msqrt", bare(radicand));
}

export function typeset(text) {
  return pieces(String(text), (words) => words, (node, source) => {
    const math = mathml("math", node);
    math.setAttribute("alttext", source);
    return math;
  });
}

// A copied 3/4 would be pasted as 3 and 4.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (!selection.rangeCount || selection.isCollapsed) return;
  const copy = document.createElement("div");
  copy.append(selection.getRangeAt(0).cloneContents());
  const maths = copy.querySelectorAll("math");
  if (!maths.length) return;
  for (const math of maths) math.replaceWith(math.getAttribute("alttext"));
  for (const line of copy.querySelectorAll("p, li, h2, h3, tr, summary")) line.append("\n");
  event.clipboardData.setData("text/plain", copy.textContent.trim());
  event.preventDefault();
});
