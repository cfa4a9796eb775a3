// Fitting into a notebook: the frame takes the player's height, and the player the notebook's theme.
// The notebook's own keys still reach it.

/** Front ends name their themes in different ways, but in every dark one the text is light. */
function hasDarkTheme(element) {
  const { color } = element.ownerDocument.defaultView.getComputedStyle(element);
  // A canvas turns any way of writing a colour into red, green and blue.
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128;
}

/** Keys do not leave a frame, so those that save the notebook, run the cell or leave it are sent on. */
function passOn(event, frame) {
  const { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey } = event;
  const saves = (ctrlKey || metaKey) && code === "KeyS";
  const runs = key === "Enter" && (ctrlKey || metaKey || shiftKey || altKey);
  if (!saves && !runs && key !== "Escape") return;
  // A notebook acts on the cell that has the focus.
  const cell = frame.closest(".jp-Cell") ?? frame.closest("[tabindex]") ?? frame;
  if (!cell.hasAttribute("tabindex")) cell.tabIndex = -1;
  cell.focus({ preventScroll: true });
  const options = { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey, bubbles: true, cancelable: true };
  const copy = new frame.ownerDocument.defaultView.KeyboardEvent("keydown", options);
  if (!cell.dispatchEvent(copy) || runs) event.preventDefault();
  if (saves) window.focus();
}

export function fitIntoHost() {
  const frame = window.frameElement; // null in a page of its own, and in a frame from another origin
  if (!frame) return;
  const page = document.documentElement;
  page.classList.add("embedded");
  document.addEventListener("keydown", (event) => passOn(event, frame));

  const followTheme = () => {
    page.style.colorScheme = frame.style.colorScheme = hasDarkTheme(frame) ? "dark" : "light";
  };
  const themeWatcher = new MutationObserver(followTheme);
  for (const element of [frame.ownerDocument.documentElement, frame.ownerDocument.body]) {
    themeWatcher.observe(element, { attributes: true });
  }
  window.addEventListener("pagehide", () => themeWatcher.disconnect());

  new ResizeObserver(() => {
    followTheme(); // a notebook may lay an output out long after it has loaded it
    if (document.body.offsetHeight) frame.style.height = `${document.body.offsetHeight + 1}px`;
  }).observe(document.body);
  followTheme();
}
