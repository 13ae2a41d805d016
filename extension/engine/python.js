/**
 * Starts Pyodide with Klausel loaded, from the memory snapshot where there is one.
 * Pyodide's snapshots are not a public interface; its version is pinned, and the tests restore one in both browsers.
 */

import { createFiles, releaseArchives, runtimeUrl } from "./files.js";
import { findSnapshot, saveSnapshot } from "./snapshot.js";

/** @import { Index } from "./files.js" */
/** @import { Snapshot } from "./snapshot.js" */

const LOAD = `
import gc
gc.disable()
from klausel.analysis import Models
from klausel.web.engine import Engine
engine = Engine(Models.load())
engine.rehearse()
gc.enable()

def answer(path, content_type, body):
    return engine.answer(path, content_type, body.to_bytes())
`;

/** Without the stack, which is empty between calls, and takes no room until it is touched. @param {any} module @param {number} size */
function usedMemory(module, size) {
  const { HEAPU8, _emscripten_stack_get_end: stackEnd, _emscripten_stack_get_base: stackBase } = module;
  return [HEAPU8.subarray(0, stackEnd()), HEAPU8.subarray(stackBase(), size)];
}

/** @param {Index} index @param {Snapshot | null} snapshot @returns {Promise<any>} Pyodide. */
async function boot(index, snapshot) {
  const [{ loadPyodide }, { default: createModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(runtimeUrl(name))),
  );
  return loadPyodide({
    indexURL: runtimeUrl(""),
    stdLibURL: runtimeUrl("empty.zip"),
    lockFileContents: index.lock,
    env: { PYTHONPATH: index.library, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {unknown} */ FS) => createFiles(FS, index),
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot?.header,
    /** @param {object} settings Emscripten's. */
    async createPyodideModule(settings) {
      const module = await createModule({
        ...settings,
        dynamicLibraries: Object.keys(index.linked),
        locateFile: (/** @type {string} */ path) => runtimeUrl(index.linked[path] ?? path),
      });
      if (snapshot) {
        module._emscripten_resize_heap(Math.max(snapshot.size, module.HEAPU8.length + 1));
        await snapshot.readInto(usedMemory(module, snapshot.size));
      }
      return module;
    },
  });
}

/** Pyodide would copy all of the memory behind its header, and so double it. @param {any} pyodide @returns {Uint8Array} */
function headerOf(pyodide) {
  const { HEAP8 } = pyodide._module;
  pyodide._module.HEAP8 = new Int8Array();
  try {
    return pyodide.makeMemorySnapshot();
  } finally {
    pyodide._module.HEAP8 = HEAP8;
  }
}

/** @returns {Promise<(path: string, contentType: string, body: Uint8Array) => [number, string]>} */
export async function startPython() {
  /** @type {Index} */
  const index = await (await fetch(runtimeUrl("index.json"))).json();
  const key = `${index.build} ${"Suspending" in WebAssembly}`; // Pyodide notes in its memory what the browser can do
  const snapshot = await findSnapshot(key);
  const pyodide = await boot(index, snapshot);
  if (!snapshot) {
    pyodide.runPython(LOAD);
    const [header, size] = [headerOf(pyodide).toBase64(), pyodide._module._sbrk(0)];
    await saveSnapshot({ key, header, size }, usedMemory(pyodide._module, size));
  }
  const answer = pyodide.globals.get("answer");
  return (path, contentType, body) => {
    const pair = answer(path, contentType, body);
    const reply = pair.toJs();
    pair.destroy();
    releaseArchives();
    return reply;
  };
}
