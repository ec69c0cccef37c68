// The bar at the foot of a live lesson: what is going on, and the student's work.
import { downloadAll, isOutdated, keepSaved, published, setAside } from "./work.js";

const SLOW_START_MS = 120_000; // 30 MB at 2 Mbit/s
const MESSAGES = {
  starting:
    "Python is starting in your browser. A first visit downloads up to 30 MB. Read on: " +
    "any cell that you run will wait for it.",
  slow: "Python has not started yet. If your connection is working, reload this page.",
  ready: "Python is ready. Your work is saved as you type, in this browser only.",
  outdated: "This lesson has changed since you began it. Fresh copy gets the new version.",
  unsaved: "Your latest work is not saved. Keep it with File ▸ Download.",
};

const [status, download, fresh] = ["status", "download", "fresh"].map((name) =>
  document.getElementById(`course-${name}`),
);
const state = { python: "starting", outdated: false, unsaved: false };

function show(change) {
  Object.assign(state, change);
  let topic = state.python;
  if (topic === "ready" && state.outdated) topic = "outdated";
  if (state.unsaved) topic = "unsaved";
  Object.assign(status.dataset, { topic, python: state.python });
  status.textContent = MESSAGES[topic];
}

async function until(get) {
  while (!get()) await new Promise((resolve) => setTimeout(resolve, 50));
  return get();
}

function offer(button, action) {
  button.disabled = false;
  button.onclick = () =>
    action().catch((error) => alert(`${button.textContent} failed: ${error.message}`));
}

// Jupyter would open a new tab for each lesson, and each tab keeps a Python of its own.
function followLinksInPlace(saver) {
  const follow = async (event) => {
    const target = event.target.closest(".jp-RenderedHTMLCommon a, #course-bar a");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const address = target.closest("#course-bar") ? target.href : lessonAddress(target);
    if (!address) return;
    event.preventDefault();
    event.stopPropagation();
    await saver.save();
    location.assign(address);
  };
  document.addEventListener("click", follow, { capture: true });
}

function lessonAddress(link) {
  const path = link.dataset.commandlinkerArgs && JSON.parse(link.dataset.commandlinkerArgs).path;
  return path?.endsWith(".ipynb") ? `index.html?${new URLSearchParams({ path })}` : null;
}

async function watchPython(session) {
  const timer = setTimeout(() => show({ python: "slow" }), SLOW_START_MS);
  await (await until(() => session.session?.kernel)).info;
  clearTimeout(timer);
  show({ python: "ready" });
}

// Jupyter lays itself out only when the window changes, and the bar's height changes too.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(status.parentElement);

const app = await until(() => window.jupyterapp);
const { context } = await until(() => app.shell.currentWidget);
const { contents } = app.serviceManager;
await context.ready;
show();
watchPython(context.sessionContext);

const saver = keepSaved(context, (unsaved) => show({ unsaved }));
followLinksInPlace(saver);
offer(download, async () => {
  await saver.save();
  await downloadAll(contents);
});

const latest = await published(context.path);
if (latest) {
  show({ outdated: isOutdated(context, latest) });
  offer(fresh, async () => {
    if (!confirm("Start this lesson afresh? Your copy moves to My files ▸ earlier_copies.")) return;
    await setAside(context, contents, saver);
    location.reload();
  });
}
