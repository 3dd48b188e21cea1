// Go's package syscall does its work through the globals of Node. These are the ones that
// hzsh needs, over a Volume. So it reads and writes by the same code, and rules, as on a disk.
import { type Entry, FileError, Folder, partsOf, PlainFile, type Volume } from "./volume";

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

/** The bits of a mode. */
const FOLDER = 0o040777;
const FILE = 0o100666;

/** Descriptors below this are standard input, output and error. */
const FIRST_FILE = 3;

interface Opened {
  entry: Entry;
  position: number;
}

function describe(entry: Entry) {
  const isFolder = entry instanceof Folder;
  return {
    ino: entry.inode,
    mode: isFolder ? FOLDER : FILE,
    size: isFolder ? 0 : entry.size,
    mtimeMs: entry.modified,
    isDirectory: () => isFolder,
    ...{ dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, ctimeMs: 0 },
  };
}

function asFile(entry: Entry): PlainFile {
  if (entry instanceof Folder) throw new FileError("EISDIR");
  return entry;
}

function asFolder(entry: Entry): Folder {
  if (entry instanceof PlainFile) throw new FileError("ENOTDIR");
  return entry;
}

/** Returns the calls as plain functions, which throw a FileError. */
function callsOn(volume: Volume, log: (bytes: Uint8Array) => void) {
  const opened = new Map<number, Opened>();
  let lastDescriptor = FIRST_FILE;
  const at = (descriptor: number): Opened => {
    const file = opened.get(descriptor);
    if (!file) throw new FileError("EBADF");
    return file;
  };
  const stat = (path: string) => describe(volume.get(path));
  return {
    stat,
    lstat: stat,
    fstat: (descriptor: number) => describe(at(descriptor).entry),
    readdir: (path: string) => [...asFolder(volume.get(path)).children.keys()],
    close: (descriptor: number) => void opened.delete(descriptor),
    fsync: () => undefined,
    chmod: () => undefined,
    readlink() {
      throw new FileError("EINVAL"); // nothing is a link
    },
    open(path: string, flags: number) {
      if (flags & constants.O_EXCL && volume.find(path)) throw new FileError("EEXIST");
      if (flags & constants.O_CREAT && !volume.find(path)) volume.set(path, new PlainFile());
      const entry = volume.get(path);
      if (flags & constants.O_DIRECTORY) asFolder(entry);
      if (flags & constants.O_TRUNC) asFile(entry).empty();
      opened.set(++lastDescriptor, { entry, position: flags & constants.O_APPEND ? asFile(entry).size : 0 });
      return lastDescriptor;
    },
    read(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null) {
      const file = at(descriptor);
      const start = position ?? file.position;
      const bytes = asFile(file.entry).bytes.subarray(start, start + length);
      buffer.set(bytes, offset);
      if (position === null) file.position += bytes.length;
      return bytes.length;
    },
    write(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null) {
      const bytes = buffer.subarray(offset, offset + length);
      if (descriptor < FIRST_FILE) {
        log(bytes);
        return length;
      }
      const file = at(descriptor);
      asFile(file.entry).write(bytes, position ?? file.position);
      if (position === null) file.position += length;
      return length;
    },
    mkdir(path: string) {
      if (volume.find(path)) throw new FileError("EEXIST");
      volume.set(path, new Folder());
    },
    unlink(path: string) {
      asFile(volume.get(path));
      volume.set(path, undefined);
    },
    rmdir(path: string) {
      if (asFolder(volume.get(path)).children.size > 0) throw new FileError("ENOTEMPTY");
      volume.set(path, undefined);
    },
    rename(from: string, to: string) {
      const entry = volume.get(from);
      const old = volume.find(to);
      if (old === entry) return;
      if (old && entry instanceof PlainFile) asFile(old);
      if (old && entry instanceof Folder && asFolder(old).children.size > 0) throw new FileError("ENOTEMPTY");
      volume.set(to, entry);
      volume.set(from, undefined);
    },
  };
}

type Call = (...args: never[]) => unknown;
type Callback = (error: FileError | null, result?: unknown) => void;

/** Turns a call into one that takes a callback last, as Node's do. */
function withCallback(call: Call) {
  return (...args: unknown[]) => {
    const callback = args.pop() as Callback;
    try {
      const result = call(...(args as never[]));
      queueMicrotask(() => callback(null, result));
    } catch (error) {
      // The only other error is that there is no memory for a file to grow.
      queueMicrotask(() => callback(error instanceof FileError ? error : new FileError("ENOSPC")));
    }
  };
}

/** Defines the globals. What Go's runtime says of a crash goes to log. */
export function installSystem(volume: Volume, log: (bytes: Uint8Array) => void): void {
  const calls = Object.entries<Call>(callsOn(volume, log)).map(([name, call]) => [name, withCallback(call)] as const);
  Object.assign(globalThis, {
    fs: { ...Object.fromEntries(calls), constants, writeSync: (_: number, bytes: Uint8Array) => log(bytes) },
    path: { resolve: (path: string) => "/" + partsOf(path).join("/") },
    process: { cwd: () => "/", pid: 1 },
  });
}
