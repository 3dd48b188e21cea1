// Files leave the page only when the user presses a button, and only for the user's own disk.
import { zipSync } from "fflate";

import type { Written } from "../worker/protocol";
import { element } from "./dom";

/** Its type keeps a browser from opening a script's HTML as a page of this site. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads a file as it is, and a folder as a zip of what it holds, which is how the game wants a pack. */
export function downloadWhole({ name, files }: Written): void {
  const single = files.get(name);
  if (single) return download(name, single);
  const inside = [...files].map(([path, bytes]) => [path.slice(name.length + 1), bytes] as const);
  download(`${name}.zip`, new Uint8Array(zipSync(Object.fromEntries(inside))));
}

/** Says how large a file or a folder is. */
export function sizeOf({ name, files }: Written): string {
  const bytes = [...files.values()].reduce((sum, file) => sum + file.length, 0);
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return files.has(name) ? size : `${files.size.toLocaleString("en")} ${files.size === 1 ? "file" : "files"}, ${size}`;
}
