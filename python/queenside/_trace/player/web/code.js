// The listing with its lit line, and the variables.

import { byId, html } from "./elements.js";

const CONTEXT = 34; // in pixels: what stays in view on each side of the lit line
// In characters.
const DEEPEST_HANG = 20;
const LONG_VALUE = 24;

function listingLine({ code, number, remark, suspect }) {
  const line = html("code", {}, html("span", {}, code, remark ? html("i", {}, `${code && "  "}# ${remark}`) : ""));
  // A line that wraps goes on below its own start.
  line.style.setProperty("--hang", `${Math.min(code.length - code.trimStart().length + 2, DEEPEST_HANG)}ch`);
  if (number) line.dataset.number = number;
  if (suspect) Object.assign(line, { className: "suspect", title: "Look at this line" });
  return line;
}

function variableEntry([name, value, changed]) {
  const entry = html("div", { class: changed ? "changed" : "" }, html("dt", {}, name), html("dd", {}, value));
  if (value.length > LONG_VALUE) entry.style.order = 1; // or it could push the short ones out of sight
  return entry;
}

export class CodeView {
  constructor({ listing, variables }) {
    for (const line of listing) byId("listing").append(listingLine(line));
    byId("listing").classList.toggle("numbered", listing.some(({ number }) => number));
    byId("variables").hidden = !variables.length;
  }

  show({ label, variables }) {
    byId("variables").replaceChildren(...variables.map(variableEntry));
    const listing = byId("listing");
    listing.querySelector(".running")?.classList.remove("running");
    const lit = listing.children[label.line];
    if (!lit) return;
    lit.classList.add("running");
    // Not scrollIntoView, which would scroll the notebook too.
    const top = lit.offsetTop - listing.scrollTop;
    const room = listing.clientHeight - lit.offsetHeight;
    const context = Math.min(CONTEXT, room / 2);
    if (top < context || top > room - context) listing.scrollTop = lit.offsetTop - Math.max(room, 0) / 2;
  }
}
