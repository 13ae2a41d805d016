/**
 * The copies in "My terms". They are in IndexedDB under the extension's own origin, which neither a page nor a content
 * script can open. A copy is only ever added or deleted, each in one transaction, so no failure can harm another.
 */

/** @import { KeptCopy } from "../shared/comparison.js" */

const DATABASE = "my-terms";
const COPIES = "copies";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Resolves only once all is on the disk: a full one lets the request succeed, and aborts the transaction.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(copies: IDBObjectStore) => Promise<T>} work
 */
async function inTransaction(mode, work) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () =>
    opening.result
      .createObjectStore(COPIES, { keyPath: "id", autoIncrement: true })
      .createIndex("hosts", "hosts", { multiEntry: true });
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction(COPIES, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(COPIES)), done]);
    return result;
  } finally {
    database.close();
  }
}

/** @param {Omit<KeptCopy, "id">} copy */
export function addCopy(copy) {
  return inTransaction("readwrite", (copies) => resultOf(copies.add(copy)));
}

/** @param {number} id */
export function deleteCopy(id) {
  return inTransaction("readwrite", (copies) => resultOf(copies.delete(id)));
}

/** @param {number} id @returns {Promise<KeptCopy | undefined>} */
export function copyWithId(id) {
  return inTransaction("readonly", (copies) => resultOf(copies.get(id)));
}

/** @returns {Promise<KeptCopy[]>} */
export function allCopies() {
  return inTransaction("readonly", (copies) => resultOf(copies.getAll()));
}

/** @param {string[]} hosts @returns {Promise<KeptCopy[]>} */
export function copiesFrom(hosts) {
  return inTransaction("readonly", async (copies) => {
    const found = await Promise.all(hosts.map((host) => resultOf(copies.index("hosts").getAll(host))));
    return [...new Map(found.flat().map((copy) => [copy.id, copy])).values()];
  });
}
