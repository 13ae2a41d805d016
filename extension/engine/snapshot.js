/**
 * Python's memory with everything loaded, kept in the browser's profile: it turns a start of seconds into a fraction.
 * It is taken before the first request, so it never holds a page's text. Without it the engine only starts slower.
 */

/** @typedef {{key: string, size: number, header: string}} Label `header` is Pyodide's own part, in base64. */
/** @typedef {{size: number, header: Uint8Array, readInto(memory: Uint8Array[]): Promise<void>}} Snapshot */

const [MEMORY, LABEL] = ["engine-memory", "engine-label"];

/**
 * @template T
 * @param {string} name
 * @param {(file: any) => T} use Gets a FileSystemSyncAccessHandle, which reads and writes with no copy in between.
 */
async function withFile(name, use) {
  const handle = await (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
  const file = await /** @type {any} */ (handle).createSyncAccessHandle();
  try {
    return use(file);
  } finally {
    file.close();
  }
}

/** @param {string} name @param {Uint8Array[]} parts */
function write(name, parts) {
  return withFile(name, (file) => {
    file.truncate(0);
    for (const part of parts) if (file.write(part) !== part.length) throw new Error("The disk is full.");
    file.flush();
  });
}

/** @param {string} key Of all that the memory depends on. @returns {Promise<Snapshot | null>} */
export async function findSnapshot(key) {
  try {
    const folder = await navigator.storage.getDirectory();
    /** @type {Label} */
    const label = JSON.parse(await (await (await folder.getFileHandle(LABEL)).getFile()).text());
    if (label.key !== key) return null;
    /** @param {Uint8Array[]} memory */
    const readInto = (memory) =>
      withFile(MEMORY, (file) => {
        for (const part of memory) if (file.read(part) !== part.length) throw new Error("The snapshot is cut short.");
      });
    return { size: label.size, header: Uint8Array.fromBase64(label.header), readInto };
  } catch {
    return null;
  }
}

/** The label is written last, so a crash leaves no half snapshot. @param {Label} label @param {Uint8Array[]} memory */
export async function saveSnapshot(label, memory) {
  try {
    await write(LABEL, []);
    await write(MEMORY, memory);
    await write(LABEL, [new TextEncoder().encode(JSON.stringify(label))]);
  } catch {
    await discardSnapshot(); // a full disk, or a browser that keeps nothing
  }
}

export async function discardSnapshot() {
  const folder = await navigator.storage.getDirectory().catch(() => null);
  for (const name of [LABEL, MEMORY]) await folder?.removeEntry(name).catch(() => {});
}
