// A link holds a script in its fragment, which a browser never sends to the server.

export interface Script {
  name: string;
  source: string;
  /** Its arguments, as they would be typed. */
  args: string;
}

/** The most that the script of a link may unpack to. */
const MAX_BYTES = 1 << 20;
const TOO_LONG = "a link holds a script of at most 1 MB";

export async function linkTo({ name, source, args }: Script): Promise<string> {
  const text = new Blob([source]);
  if (text.size > MAX_BYTES) throw new Error(TOO_LONG);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  // The code goes last: its checksum then tells of a link that was cut short.
  const parts = new URLSearchParams({ name, ...(args && { args }), code: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") });
  return new URL(`#${parts.toString()}`, location.href).href;
}

export function isLink(fragment: string): boolean {
  return fragment.includes("=");
}

export async function scriptIn(fragment: string): Promise<Script> {
  const parts = new URLSearchParams(fragment);
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const base64 = (parts.get("code") ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const source = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limiter)).text();
    return { name: parts.get("name") ?? "", source, args: parts.get("args") ?? "" };
  } catch (cause) {
    throw new Error(size > MAX_BYTES ? TOO_LONG : "it is damaged, or was cut short when it was copied", { cause });
  }
}
