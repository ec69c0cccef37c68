// Run rehearse.py in the Pyodide that runtime.py has laid out in a folder.
import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const stage = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(stage, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: stage + sep, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/stage", stage);
await pyodide.loadPackage(Object.keys(pyodide.lockfile.packages), { messageCallback() {} });
try {
  await pyodide.runPythonAsync(readFileSync(new URL("rehearse.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source as well
  process.exit(1);
}
