// Gather the notebook's cells into slides, and show one step at a time.

import { onStep } from "./keys.js";
import { showWidgets } from "./widgets.js";

const MARGIN = 0.92; // the share of the screen that a slide may fill
const FULL = "slides were full screen";

const stage = document.getElementById("rendered_cells");
const slides = [];
const steps = []; // each is a slide, and how many of its cells show
let at = 0;
let cues = null;

function gather() {
  for (const cell of stage.querySelectorAll("[data-kind]")) {
    const { kind } = cell.dataset;
    const starts = kind === "slide" || kind === "subslide" || slides.length === 0;
    if (starts) {
      const sheet = stage.appendChild(document.createElement("section"));
      slides.push({ sheet, title: cell.querySelector("h1, h2, h3")?.textContent, notes: [] });
    }
    const slide = slides.at(-1);
    if (kind === "notes") {
      slide.notes.push(cell.content.querySelector(".jp-Cell").innerHTML);
      continue;
    }
    slide.sheet.append(cell);
    if (starts || kind === "fragment" || steps.length === 0) steps.push({ slide });
    steps.at(-1).cells = slide.sheet.children.length;
  }
}

function fit(slide) {
  // Its greatest height so far, or a demo would change size under the hand as its text changes.
  slide.height = Math.max(slide.height ?? 1, slide.sheet.offsetHeight);
  const scale = MARGIN * Math.min(innerWidth / slide.sheet.offsetWidth, innerHeight / slide.height);
  slide.sheet.style.scale = scale;
  slide.sheet.style.top = `${(innerHeight - scale * slide.height) / 2}px`;
}

function show(step) {
  at = Math.max(0, Math.min(steps.length - 1, step));
  const { slide, cells } = steps[at];
  // Hidden slides stay laid out, so that each demo and formula is ready when its turn comes.
  for (const each of slides) each.sheet.inert = each !== slide;
  for (const [i, cell] of [...slide.sheet.children].entries()) cell.inert = i >= cells;
  slide.height = 1;
  fit(slide);
  document.getElementById("place").value = `${slides.indexOf(slide) + 1} / ${slides.length}`;
  document.body.classList.toggle("under-way", at > 0);
  // A reload comes back to this step; and the token, now in a cookie, leaves the address bar.
  history.replaceState(null, "", `${location.pathname}#${at + 1}`);
  tellCues();
}

function showAddress() {
  show((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
}

function tellCues() {
  const current = slides.indexOf(steps[at].slide);
  const list = slides.map(({ title, notes }) => ({ title, notes }));
  cues?.postMessage({ slides: list, current }, location.origin);
}

function move(by) {
  // A reload leaves full screen, and a browser goes back to it only on a key or a click.
  if (sessionStorage.getItem(FULL)) document.documentElement.requestFullscreen().catch(() => {});
  sessionStorage.removeItem(FULL);
  show(at + by);
}

function onClick(id, act) {
  document.getElementById(id).addEventListener("click", act);
}

document.body.dataset.linregRevive = "reload the page. It comes back to this slide.";
gather();
showAddress();
showWidgets();
for (const slide of slides) new ResizeObserver(() => fit(slide)).observe(slide.sheet);
addEventListener("resize", () => slides.forEach(fit));
addEventListener("hashchange", showAddress);

onStep(move);
onClick("back", () => move(-1));
onClick("next", () => move(1));
onClick("full-screen", () => document.documentElement.requestFullscreen());
onClick("open-cues", () =>
  open(new URL("cues.html", import.meta.url), "cues", "width=760,height=520"),
);
addEventListener("beforeunload", () => {
  if (document.fullscreenElement) sessionStorage.setItem(FULL, "yes");
});
addEventListener("message", ({ origin, source, data }) => {
  if (origin !== location.origin || !Number.isInteger(data.step)) return;
  cues = source;
  if (data.step) show(at + data.step);
  else tellCues();
});
