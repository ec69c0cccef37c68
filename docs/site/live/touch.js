// Jupyter expects a mouse. Pass on to it what a finger means.
let finger = false;

function pointAtTappedItem(event) {
  finger = event.pointerType !== "mouse";
  if (!finger || !event.target.closest(".lm-Menu")) return;
  // A menu learns which item is meant only from a moving pointer, and a tap does not move.
  event.target.dispatchEvent(new PointerEvent("pointermove", event));
  // The menu has gone before the tap's click, which would cancel any dialog in its place.
  event.target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
}

// Jupyter's own single-click setting would make a mouse's double click open three tabs.
function openTappedFile({ target, detail }) {
  if (finger && detail === 1 && target.closest(".jp-DirListing-item") && !target.closest("input"))
    target.dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
}

addEventListener("pointerdown", pointAtTappedItem, { capture: true });
addEventListener("click", openTappedFile, { capture: true });
