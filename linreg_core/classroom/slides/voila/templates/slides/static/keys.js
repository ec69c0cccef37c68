// The keys that move through the lecture, in the slides and in the cues alike.

const CLICKER = { PageDown: 1, PageUp: -1 };
const KEYS = {
  ...CLICKER,
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  n: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  p: -1,
};

/** Call `move` with 1 or -1 for each such key, even after a demo has been clicked. */
export function onStep(move) {
  // Only a control that was reached with Tab keeps its keys, or a dragged slider would take them.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);

  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Tab") tabbed = true;
      if (event.key === "Escape") document.activeElement.blur();
      if (event.key === "F5") event.preventDefault(); // a clicker's "start" button

      const usesKey = event.key === " " ? "input, select, button" : "input, select";
      const inControl = tabbed && event.target.matches(usesKey);
      const typing = event.target.matches("textarea, input[type=text]");
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const step = (inControl || typing ? CLICKER : KEYS)[key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      tabbed = false;
      // A key held a moment too long must not run on to an answer.
      if (!event.repeat) move(key === " " && event.shiftKey ? -1 : step);
    },
    true,
  );
}
