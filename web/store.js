// The user's files. The game reads and writes them in memory, and each change is then copied to IndexedDB.

/** @typedef {{parts: Uint8Array<ArrayBuffer>[], modified: number}} StoredFile */

const DATABASE = "moodswarm";
const TABLE = "files";
/** In milliseconds. A snapshot is added to a replay in several pieces. */
const FLUSH_DELAY = 200;

export class Store {
  /** @type {Map<string, StoredFile>} */
  #files = new Map();
  /** Files that were picked or dropped. The game can read them, but they are not listed or kept. */
  #guests = new Map(this.#files);
  /** @type {Set<string>} */
  #changed = new Set();
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {(fault: unknown) => void} */
  #report = () => {};

  /**
   * Takes in what is stored, and from then on keeps every change. It fails if storage is blocked.
   * @param {(fault: unknown) => void} report Is told of each change that could not be kept.
   */
  async open(report) {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "path" });
    const database = await resultOf(opening);
    for (const { path, ...file } of await resultOf(database.transaction(TABLE).objectStore(TABLE).getAll())) {
      this.#files.set(path, file);
    }
    [this.#database, this.#report] = [database, report];
  }

  /** @param {string} path */
  read(path) {
    const file = this.#files.get(path) ?? this.#guests.get(path);
    if (file && file.parts.length > 1) {
      const whole = new Uint8Array(file.parts.reduce((sum, part) => sum + part.length, 0));
      file.parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
      file.parts = [whole];
    }
    return file?.parts[0];
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes They are copied, since they may lie in the game's memory.
   */
  write(path, bytes) {
    this.#files.set(path, { parts: [bytes.slice()], modified: Date.now() });
    this.#note(path);
  }

  /**
   * A file that has been deleted meanwhile stays deleted.
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  append(path, bytes) {
    const file = this.#files.get(path);
    if (file) {
      file.parts.push(bytes.slice());
      file.modified = Date.now();
      this.#note(path);
    }
  }

  /** @param {string} path */
  remove(path) {
    this.#files.delete(path);
    this.#note(path);
  }

  /** @param {string} path */
  modified(path) {
    return (this.#files.get(path) ?? this.#guests.get(path))?.modified;
  }

  /** @param {string} folder */
  below(folder) {
    return [...this.#files.keys()].filter((path) => folder === "" || path.startsWith(`${folder}/`));
  }

  /**
   * Lets the game read one file from outside, in place of the last. Gives its path.
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  host(name, bytes) {
    const path = `incoming/${name}`;
    this.#guests = new Map([[path, { parts: [bytes], modified: Date.now() }]]);
    return path;
  }

  /** @param {string} path */
  #note(path) {
    this.#changed.add(path);
    if (this.#database) setTimeout(() => this.flush(), FLUSH_DELAY);
  }

  /** Each file is kept whole or not at all, so a failure leaves its last version. It is tried again with the next change. */
  flush() {
    const paths = [...this.#changed].sort((a, b) => Number(this.#files.has(a)) - Number(this.#files.has(b)));
    this.#changed.clear();
    for (const path of paths) {
      const fail = (/** @type {unknown} */ fault) => {
        this.#changed.add(path);
        this.#report(fault);
      };
      try {
        const transaction = this.#database?.transaction(TABLE, "readwrite");
        if (!transaction) return;
        const [table, bytes] = [transaction.objectStore(TABLE), this.read(path)];
        if (bytes) table.put({ path, parts: [bytes], modified: this.modified(path) });
        else table.delete(path);
        transaction.onabort = () => fail(transaction.error);
        // Or a tab that is closing would not wait for it.
        transaction.commit();
      } catch (fault) {
        fail(fault);
      }
    }
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
