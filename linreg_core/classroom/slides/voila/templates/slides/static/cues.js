// The presenter's own window: the notes of the slide on show. Its keys move the slides too.

import { onStep } from "./keys.js";

const ASK_EVERY = 1000; // ms; the slides forget this window when they are reloaded

const move = (step) => opener?.postMessage({ step }, location.origin);
let shown = "";

function section({ title, notes }, i) {
  const element = document.createElement("section");
  element.innerHTML = `<h2></h2>${notes.map((note) => `<div>${note}</div>`).join("")}`;
  for (const fold of element.querySelectorAll("details")) fold.open = true;
  element.firstChild.textContent = `${i + 1}. ${title?.replace("¶", "") ?? "The picture"}`;
  return element;
}

addEventListener("message", ({ origin, data }) => {
  if (origin !== location.origin || JSON.stringify(data) === shown) return;
  shown = JSON.stringify(data);
  const sections = data.slides.map(section);
  sections[data.current].className = "now";
  document.querySelector("main").replaceChildren(...sections);
});

document.getElementById("print").addEventListener("click", () => print());
onStep(move);
move(0);
setInterval(move, ASK_EVERY, 0);
