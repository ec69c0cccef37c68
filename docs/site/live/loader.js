// JupyterLite's kernel loads this in place of Pyodide. Python sees its whole library, but a file
// is empty until it is first opened: then the pack that holds it is unpacked, or downloaded.
const FOLDER = new URL(".", import.meta.url).href;
const NETWORK_UNREACHABLE = 40; // Emscripten's number for this error
const RETRY_MS = 3000;
const bar = new BroadcastChannel("course-downloads");
const arrived = new Map(); // packs by name, still compressed

export async function loadPyodide(options) {
  // Never from a cache. All that it lists is named by its contents, and so cannot be stale.
  const index = await keepTrying(() =>
    fetch(`${FOLDER}index.json`, { cache: "no-cache" }).then((reply) => reply.json()),
  );
  const scripts = ["pyodide", "pyodide.asm", "zstddec"];
  const packs = (scene) => index.packs.filter(({ name }) => name.startsWith(scene));
  const [stock, core, { ZSTDDecoder }] = await Promise.all([
    ...scripts.map((name) => import(`${FOLDER}${index.scripts}/${name}.mjs`)),
    downloadAll([index.wasm, ...packs("start")]),
  ]);
  for (const pack of packs("soon")) download(pack).catch(console.warn);

  const decoder = new ZSTDDecoder();
  await decoder.init();
  const unpack = (pack) => decoder.decode(arrived.get(pack.name) ?? downloadAndWait(pack));
  const wasm = URL.createObjectURL(new Blob([unpack(index.wasm)], { type: "application/wasm" }));
  const pyodide = await stock.loadPyodide({
    ...options,
    createPyodideModule: core.default,
    env: index.env,
    indexURL: `${wasm}#`, // the file name that Pyodide adds to this is ignored
    stdLibURL: "data:,",
    lockFileContents: index.lock,
    packageBaseUrl: FOLDER,
    packages: [],
    fsInit: (FS) => {
      for (const folder of index.folders) FS.mkdirTree(`${index.library}/${folder}`);
      for (const pack of index.packs) addFiles(FS, index.library, pack, unpack);
    },
  });
  URL.revokeObjectURL(wasm);
  for (const name of index.carried) pyodide.loadedPackages[name] = "default channel";
  pyodide.runPython("import sys; sys.path.remove('')"); // until course_kernel.py puts it back
  return pyodide;
}

function addFiles(FS, library, pack, unpack) {
  const nodes = Object.keys(pack.files).map((name) => FS.create(`${library}/${name}`));
  const ordinary = nodes[0].stream_ops;
  for (const node of nodes) node.stream_ops = { ...ordinary, open: fill };

  function fill() {
    let rest;
    try {
      rest = unpack(pack);
    } catch {
      bar.postMessage({ failed: true });
      throw new FS.ErrnoError(NETWORK_UNREACHABLE);
    }
    for (const [i, size] of Object.values(pack.files).entries()) {
      nodes[i].stream_ops = ordinary;
      FS.writeFile(nodes[i], rest.subarray(0, size), { canOwn: true });
      rest = rest.subarray(size);
    }
  }
}

async function keepTrying(attempt) {
  try {
    return await attempt();
  } catch {
    bar.postMessage({ failed: true });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return keepTrying(attempt);
  }
}

function downloadAll(packs) {
  const sum = (numbers) => numbers.reduce((a, b) => a + b);
  const total = sum(packs.map(({ size }) => size));
  const received = packs.map(() => 0);
  const report = (i) => (bytes) => {
    received[i] = bytes;
    bar.postMessage({ done: sum(received), total });
  };
  return Promise.all(packs.map((pack, i) => keepTrying(() => download(pack, report(i)))));
}

async function download({ name, size }, report) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const [data, reader] = [new Uint8Array(size), response.body.getReader()];
  for (let done = 0; done < size; report?.(done)) {
    const { value } = await reader.read();
    data.set(value, done); // throws if the reply is too short or too long
    done += value.length;
  }
  await reader.read(); // to the end, or the browser would not keep the file
  arrived.set(name, data);
}

// Python cannot await in the middle of opening a file.
function downloadAndWait({ name, size }) {
  const request = new XMLHttpRequest();
  request.open("GET", FOLDER + name, false);
  request.responseType = "arraybuffer";
  bar.postMessage({ done: 0, total: size });
  request.send();
  if (request.response.byteLength !== size) throw new Error(`${name}: ${request.status}`);
  bar.postMessage({ done: size, total: size });
  return new Uint8Array(request.response);
}
