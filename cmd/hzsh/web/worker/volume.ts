// The only files that the engine can reach: a tree in the worker's memory.
import type { Files, Written } from "./protocol";

let lastInode = 0;

export class PlainFile {
  readonly inode = ++lastInode;
  modified = Date.now();
  size: number;

  /** The buffer may be longer than the file, to leave it room to grow. */
  constructor(private buffer = new Uint8Array()) {
    this.size = buffer.length;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.size);
  }

  write(bytes: Uint8Array, position: number): void {
    const end = position + bytes.length;
    if (end > this.buffer.length) {
      const larger = new Uint8Array(Math.max(end, 2 * this.buffer.length));
      larger.set(this.bytes);
      this.buffer = larger;
    }
    this.buffer.set(bytes, position);
    this.size = Math.max(this.size, end);
    this.modified = Date.now();
  }

  empty(): void {
    this.buffer = new Uint8Array();
    this.size = 0;
  }
}

export class Folder {
  readonly inode = ++lastInode;
  readonly modified = Date.now();
  readonly children = new Map<string, Entry>();
}

export type Entry = PlainFile | Folder;

/** An error with the name that POSIX has for it, which is how Go tells one from another. */
export class FileError extends Error {
  constructor(readonly code: string) {
    super(code);
  }
}

/** Returns the names on the way to a path. The top is both the root and the working folder. */
export function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts;
}

export class Volume {
  private readonly root = new Folder();
  /** The names at the top under which something has been written. */
  private readonly touched = new Set<string>();
  private lent: string[] = [];

  constructor(files: Files) {
    for (const [path, bytes] of files) {
      const parts = partsOf(path);
      let folder = this.root;
      for (const part of parts.slice(0, -1)) {
        const child = folder.children.get(part);
        const next = child instanceof Folder ? child : new Folder();
        folder.children.set(part, next);
        folder = next;
      }
      folder.children.set(parts[parts.length - 1], new PlainFile(bytes));
    }
  }

  /** Puts the user's scripts at the top, in place of those lent before, so that one can load another. */
  lend(scripts: Map<string, string>): void {
    for (const name of this.lent) this.root.children.delete(name);
    for (const [name, source] of scripts) this.root.children.set(name, new PlainFile(new TextEncoder().encode(source)));
    this.lent = [...scripts.keys()];
  }

  find(path: string): Entry | undefined {
    const parts = partsOf(path);
    return parts.length === 0 ? this.root : this.folderAt(parts.slice(0, -1)).children.get(parts[parts.length - 1]);
  }

  get(path: string): Entry {
    const entry = this.find(path);
    if (!entry) throw new FileError("ENOENT");
    return entry;
  }

  private folderAt(parts: string[]): Folder {
    let folder = this.root;
    for (const part of parts) {
      const child = folder.children.get(part);
      if (!(child instanceof Folder)) throw new FileError(child ? "ENOTDIR" : "ENOENT");
      folder = child;
    }
    return folder;
  }

  /** Puts an entry at a path, or with undefined takes away what is there. */
  set(path: string, entry: Entry | undefined): void {
    const parts = partsOf(path);
    if (parts.length === 0) throw new FileError("EBUSY");
    const { children } = this.folderAt(parts.slice(0, -1));
    const name = parts[parts.length - 1];
    if (entry) children.set(name, entry);
    else children.delete(name);
    this.touched.add(parts[0]);
  }

  /** Returns what has been written since the last call. */
  takeWritten(): Written[] {
    const written = [...this.touched].map((name) => ({ name, files: new Map(filesUnder(name, this.root.children.get(name))) }));
    this.touched.clear();
    return written;
  }
}

function* filesUnder(path: string, entry: Entry | undefined): Generator<[string, Uint8Array<ArrayBuffer>]> {
  if (entry instanceof PlainFile) yield [path, entry.bytes.slice()];
  if (entry instanceof Folder) {
    for (const [name, child] of entry.children) yield* filesUnder(`${path}/${name}`, child);
  }
}
