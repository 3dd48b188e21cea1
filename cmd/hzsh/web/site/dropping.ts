// Reads what is dropped on the page, or chosen in a file dialog.
import type { Files, Written } from "../worker/protocol";

const MAX_BYTES = 500e6;
const MAX_FILES = 50_000;

/** Files that are not read yet, by path. */
export type Chosen = [string, File][];

/** Folders such as .git and .gradle are large, and no part of a pack. */
const isHidden = (name: string) => name.startsWith(".");

const tooMany = () => new Error(`it has more than ${MAX_FILES.toLocaleString("en")} files`);

export function chosenIn(input: HTMLInputElement): Chosen {
  const chosen: Chosen = [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
  return chosen.filter(([path]) => !path.split("/").slice(1).some(isHidden));
}

/** It must be called while the drop is being handled: after that, the browser withholds the items. */
export async function droppedIn(transfer: DataTransfer): Promise<Chosen> {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const chosen: Chosen = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await walk(entry, chosen);
    else if (file) chosen.push([file.name, file]);
  }
  return chosen;
}

async function walk(entry: FileSystemEntry, chosen: Chosen): Promise<void> {
  if (chosen.length > MAX_FILES) throw tooMany();
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    chosen.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    await Promise.all(batch.filter(({ name }) => !isHidden(name)).map((child) => walk(child, chosen)));
  }
}

/** Returns each file or folder at the top, with its bytes. It refuses too much before it reads any. */
export async function read(chosen: Chosen): Promise<Written[]> {
  if (chosen.length === 0) throw new Error("it holds no files");
  if (chosen.length > MAX_FILES) throw tooMany();
  if (chosen.reduce((sum, [, file]) => sum + file.size, 0) > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES / 1e6} MB`);
  const tops = new Map<string, Files>();
  const atOnce = 64;
  for (let start = 0; start < chosen.length; start += atOnce) {
    const batch = chosen.slice(start, start + atOnce);
    const contents = await Promise.all(batch.map(([, file]) => file.arrayBuffer()));
    batch.forEach(([path], i) => {
      const [name] = path.split("/");
      tops.set(name, (tops.get(name) ?? new Map<string, Uint8Array<ArrayBuffer>>()).set(path, new Uint8Array(contents[i])));
    });
  }
  return [...tops].map(([name, files]) => ({ name, files }));
}
