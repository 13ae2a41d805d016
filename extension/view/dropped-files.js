/** The files of a drop, with those in its folders. */

export const MOST_FILES = 20;
const HIDDEN = /^(\.|~\$)|^(Thumbs\.db|desktop\.ini)$/; // "~$" is Word's lock file

/**
 * Stops at one more than `MOST_FILES`. Call it within the drop's event, after which the items are gone.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const dropped = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {File[]} */
  const files = [];

  /** @param {FileSystemEntry} entry */
  async function collect(entry) {
    if (entry.isFile)
      return files.push(await new Promise((...then) => /** @type {FileSystemFileEntry} */ (entry).file(...then)));
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const nextBatch = () => new Promise((...then) => reader.readEntries(...then));
    for (let batch = await nextBatch(); batch.length > 0 && files.length <= MOST_FILES; batch = await nextBatch()) {
      for (const inner of batch) if (!HIDDEN.test(inner.name) && files.length <= MOST_FILES) await collect(inner);
    }
  }

  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await collect(entry);
    else if (file) files.push(file);
  }
  return files;
}
