// Run rehearse.py in the Pyodide that runtime.py has laid out, and note which files it opens.
import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [stage, lessons] = process.argv.slice(2);
const { library, lock, env } = JSON.parse(readFileSync(join(stage, "index.json")));
const firstUse = {};
let scene = "start";
globalThis.announce = (next) => {
  scene = next;
};

function mountAndWatch(FS) {
  FS.mount(FS.filesystems.NODEFS, { root: join(stage, "library") }, library);
  FS.trackingDelegate.onOpenFile = (path) => {
    if (path.startsWith(library)) firstUse[path.slice(library.length + 1)] ??= scene;
  };
}

const { loadPyodide } = await import(pathToFileURL(join(stage, "pyodide.mjs")));
const pyodide = await loadPyodide({
  indexURL: stage + sep,
  stdLibURL: join(stage, "empty.zip"),
  lockFileContents: lock,
  // Bytecode is a quarter smaller for knowing only the line of each step, and not its column.
  env: { ...env, PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
  fsInit: mountAndWatch,
});
pyodide.mountNodeFS("/lessons", lessons);
try {
  await pyodide.runPythonAsync(readFileSync(new URL("rehearse.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source as well
  process.exit(1);
}
writeFileSync(join(stage, "first_use.json"), JSON.stringify(firstUse));
