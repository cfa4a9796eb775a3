// The listing with its lit line, and the variables.

import { byId, html } from "./elements.js";

const CONTEXT = 34; // in pixels: what stays in view on each side of the lit line
const DEEPEST_HANG = 20;

function listingLine({ code, number, remark, suspect }) {
  const line = html("code", {}, html("span", {}, code, remark ? html("i", {}, `${code && "  "}# ${remark}`) : ""));
  // A line that wraps goes on below its own start.
  line.style.setProperty("--hang", `${Math.min(code.length - code.trimStart().length + 2, DEEPEST_HANG)}ch`);
  if (number) line.dataset.number = number;
  if (suspect) Object.assign(line, { className: "suspect", title: "Look at this line" });
  return line;
}

const variableEntry = ([name, value, changed]) =>
  html("div", { class: changed ? "changed" : "" }, html("dt", {}, name), html("dd", {}, value));

export class CodeView {
  #lit;

  constructor({ listing, variables }) {
    for (const line of listing) byId("listing").append(listingLine(line));
    byId("listing").classList.toggle("numbered", listing.some(({ number }) => number));
    byId("variables").hidden = !variables.length;
  }

  show({ label, variables }) {
    byId("variables").replaceChildren(...variables.map(variableEntry));
    const listing = byId("listing");
    this.#lit?.classList.remove("running");
    this.#lit = listing.children[label.line];
    if (!this.#lit) return;
    this.#lit.classList.add("running");
    // Not scrollIntoView, which would scroll the notebook too.
    const top = this.#lit.offsetTop - listing.scrollTop;
    const room = listing.clientHeight - this.#lit.offsetHeight;
    const context = Math.min(CONTEXT, room / 2);
    if (top < context || top > room - context) listing.scrollTop = this.#lit.offsetTop - Math.max(room, 0) / 2;
  }
}
