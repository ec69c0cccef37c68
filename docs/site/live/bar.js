// The bar at the foot of a live lesson: what is going on, and the student's work.
import { downloadAll, isOutdated, keepSaved, published, setAside } from "./work.js";

const SILENCE_MS = 30_000; // with no sign of life for this long, a start has probably failed
const MESSAGES = {
  opening: "Opening the lesson…",
  starting: "Python is starting in your browser. Read on: any cell that you run will wait for it.",
  broken:
    "The download has stopped. Check your connection. If this message stays, reload the page: " +
    "your work is kept.",
  missing:
    "A part of Python did not download. Check your connection, then run the cell again. " +
    "If that fails, reload the page.",
  ready: "Python is ready. Your work is saved as you type, in this browser only.",
  outdated: "This lesson has changed since you began it. Fresh copy gets the new version.",
  unsaved: "Your latest work is not saved. Keep it with File ▸ Download.",
};

const [status, meter, download, fresh] = ["status", "meter", "download", "fresh"].map((name) =>
  document.getElementById(`course-${name}`),
);
const state = { python: "opening", done: 0, total: 0 };

function show(change) {
  const { python, outdated, failed, unsaved } = Object.assign(state, change);
  let topic = python;
  if (python === "ready" && outdated) topic = "outdated";
  if (failed) topic = python === "ready" ? "missing" : "broken";
  if (unsaved) topic = "unsaved";
  if (topic !== status.dataset.topic) status.textContent = MESSAGES[topic];
  Object.assign(status.dataset, { topic, python });
  showMeter(state);
}

function showMeter({ python, failed, done, total }) {
  const [progress, label] = meter.children;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  meter.hidden = failed || (python === "ready" && done === total);
  if (done && done < total) {
    progress.value = done / total;
    label.textContent = `${megabytes(done)} of ${megabytes(total)} MB`;
  } else {
    progress.removeAttribute("value");
    label.textContent = done < total ? `Downloading ${megabytes(total)} MB` : "";
  }
}

// A link that hangs, or a script of Jupyter's that fails to arrive, raises no error here.
let silence;
function hear(news) {
  clearTimeout(silence);
  show({ failed: false, ...news });
  if (state.python !== "ready") silence = setTimeout(() => show({ failed: true }), SILENCE_MS);
}
hear();
new BroadcastChannel("course-downloads").onmessage = ({ data }) => hear(data); // from loader.js
new PerformanceObserver((list) => {
  const scripts = list.getEntries().filter((entry) => entry.initiatorType === "script");
  if (scripts.length && state.python === "opening") hear();
}).observe({ type: "resource" });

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
  await session.ready;
  await session.session.kernel.info;
  hear({ python: "ready" });
}

// Jupyter lays itself out only when the window changes, and the bar's height changes too.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(status.parentElement);

const app = await until(() => window.jupyterapp);
const { context } = await until(() => app.shell.currentWidget);
const { contents } = app.serviceManager;
await context.ready;
hear({ python: "starting" });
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
