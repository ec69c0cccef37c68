// The bar at the foot of a live lesson: what is going on, and the student's work.
import { downloadAll, isOutdated, keepSaved, published, setAside } from "./work.js";

const SLOW_START_MS = 120_000; // 30 MB at 2 Mbit/s
const MESSAGES = {
  starting:
    "Python is starting in your browser. A first visit downloads up to 30 MB. Read on: " +
    "any cell that you run will wait for it.",
  slow: "Python is taking long to start. On a slow link, keep waiting. On a fast one, reload.",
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
  while (!get()) await new Promise((resolve) => setTimeout(resolve, 20));
  return get();
}

function offer(button, action) {
  button.disabled = false;
  button.onclick = () =>
    action().catch((error) => alert(`${button.textContent} failed: ${error.message}`));
}

// Menus, buttons, keys and links all act through commands, and two of those need a detour.
function steerCommands({ commands }, session, leave) {
  const execute = commands.execute.bind(commands);
  commands.execute = (id, args) => {
    // Jupyter would open a new tab for each lesson, and each tab keeps a Python of its own.
    if (id === "application:handle-local-link" && args.path.endsWith(".ipynb"))
      return leave(`index.html?${new URLSearchParams({ path: args.path })}`);
    // A cell that is run before there is a kernel only loses its output.
    if (/^(notebook|runmenu):run/.test(id) && !session.isReady)
      return session.ready.then(() => execute(id, args));
    return execute(id, args);
  };
}

async function watchPython(session) {
  const timer = setTimeout(() => show({ python: "slow" }), SLOW_START_MS);
  await session.ready;
  await session.session.kernel.info;
  clearTimeout(timer);
  show({ python: "ready" });
}

// A menu learns which item is meant only from a moving pointer, and a tap does not move.
function pointAtTappedItem(event) {
  if (event.pointerType === "mouse" || !event.target.closest(".lm-Menu")) return;
  event.target.dispatchEvent(new PointerEvent("pointermove", event));
  // The menu has gone before the tap's click, which would cancel any dialog in its place.
  event.target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
}
addEventListener("pointerdown", pointAtTappedItem, { capture: true });

// Jupyter lays itself out only when the window changes, and the bar's height changes too.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(status.parentElement);

const app = await until(() => window.jupyterapp);
const { context } = await until(() => app.shell.currentWidget);
const { contents } = app.serviceManager;
await context.ready;
show();
watchPython(context.sessionContext);

const saver = keepSaved(context, (unsaved) => show({ unsaved }));
const leave = (address) => saver.save().then(() => location.assign(address));
steerCommands(app, context.sessionContext, leave);
for (const link of document.querySelectorAll("#course-bar a")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || !context.model.dirty) return;
    event.preventDefault();
    leave(link.href);
  };
}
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
