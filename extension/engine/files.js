/** Python's file system. A package's archive is fetched when one of its files is first read, as pdfium's is for a PDF. */

/**
 * What `klausel extension` has put into runtime/.
 * @typedef {object} Index
 * @property {string} build A hash of it all.
 * @property {string} library The folder of all packages.
 * @property {object} lock Pyodide's list of packages, which is empty.
 * @property {Record<string, string>} linked By its path in the file system, each library that is linked at the start.
 * @property {Record<string, Record<string, [number, number]>>} archives In each, by path, a file's start and size.
 */

/** @type {Map<string, ArrayBuffer>} */
const fetched = new Map();

/** @param {string} name */
export const runtimeUrl = (name) => new URL(`runtime/${name}`, import.meta.url).href;

/** Python cannot wait, so this does not either. @param {string} name */
function archive(name) {
  let content = fetched.get(name);
  if (!content) {
    const request = new XMLHttpRequest();
    request.open("GET", runtimeUrl(name), false);
    request.responseType = "arraybuffer";
    request.send();
    content = /** @type {ArrayBuffer} */ (request.response);
    fetched.set(name, content);
  }
  return content;
}

/** @param {any} FS Emscripten's. @param {Index} index */
export function createFiles(FS, { library, archives }) {
  const folders = new Set();
  for (const [name, files] of Object.entries(archives)) {
    for (const [file, [start, size]] of Object.entries(files)) {
      const path = `${library}/${file}`;
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) FS.mkdirTree(folder);
      folders.add(folder);
      Object.defineProperties(FS.create(path, 0o444), {
        usedBytes: { value: size },
        contents: { get: () => new Uint8Array(archive(name), start, size) },
      });
    }
  }
}

export function releaseArchives() {
  fetched.clear();
}
