// Keep a student's work: save it, hand it over, or set it aside.
import { zip } from "./zip.js";

const PAUSE_MS = 250; // changes that come within this time share one save
const EARLIER = "earlier_copies";

// Jupyter's autosave will not do, however often it runs: it counts a key that is pressed during
// a save as saved.
export function keepSaved(context, report) {
  let timer = null;
  let saving = Promise.resolve();
  let stopped = false;

  function save() {
    if (timer === null) return saving;
    clearTimeout(timer);
    timer = null;
    saving = saving
      .then(() => stopped || context.save())
      .then(
        () => report(false),
        () => report(true),
      );
    return saving;
  }

  function saveSoon() {
    timer ??= setTimeout(save, PAUSE_MS);
  }

  async function stop() {
    stopped = true;
    await saving;
  }

  context.model.contentChanged.connect(saveSoon);
  if (context.model.dirty) saveSoon();
  document.addEventListener("visibilitychange", save);
  // Ask the browser not to clear our storage when its disk runs low.
  document.addEventListener("keydown", () => navigator.storage?.persist(), { once: true });
  return { save, stop };
}

// The notebook as the site has it now, or null for one of the student's own.
export async function published(path) {
  const response = await fetch(`../files/${encodeURIComponent(path)}`, { cache: "no-cache" });
  return response.ok ? response.json() : null;
}

export function isOutdated(context, latest) {
  return context.model.getMetadata("edition") !== latest.metadata.edition;
}

// Once the browser's copy has gone, JupyterLite shows the site's again.
export async function setAside(context, contents, saver) {
  const moment = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const name = context.path.replace(/\.ipynb$/, `_${moment}.ipynb`);
  await contents.save(EARLIER, { type: "directory", format: "json" });
  const content = context.model.toJSON();
  await contents.save(`${EARLIER}/${name}`, { type: "notebook", format: "json", content });
  await saver.stop();
  await contents.delete(context.path);
  context.model.dirty = false;
}

export async function downloadAll(contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(zip(await filesUnder("", contents)));
  link.download = "linear_regression_work.zip";
  link.click();
}

async function filesUnder(path, contents) {
  const { type, format, content } = await contents.get(path, { content: true });
  if (type === "directory") {
    return (await Promise.all(content.map((item) => filesUnder(item.path, contents)))).flat();
  }
  if (format === "base64") return [[path, Uint8Array.from(atob(content), (c) => c.charCodeAt(0))]];
  const text = format === "json" ? JSON.stringify(content, null, 1) : content;
  return [[path, new TextEncoder().encode(text)]];
}
