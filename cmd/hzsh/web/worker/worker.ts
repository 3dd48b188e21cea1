// The worker runs one engine. To stop it, or after a crash, the page starts another worker.
import "go:wasm_exec";

import type { Files, FromWorker, ToWorker } from "./protocol";
import { installSystem } from "./system";
import { Volume } from "./volume";

/** The engine is ended past this many bytes, before the browser ends the whole page. */
const MEMORY_LIMIT = 2 ** 31;
const OUT_OF_MEMORY = "hzsh ran out of memory: a browser gives it 2 GB at most";

let volume = new Volume(new Map());
/** The start of what Go's runtime has said, which is nothing unless it crashes. */
let lastWords = "";

function post(message: FromWorker): void {
  postMessage(message);
}

function crash(cause: unknown): void {
  const said = cause instanceof Error ? cause.message : lastWords.split("\n")[0];
  let reason = `hzsh crashed: ${said}`;
  if (said === OUT_OF_MEMORY || lastWords.includes("out of memory")) reason = OUT_OF_MEMORY;
  else if (/call stack|recursion/.test(said)) reason = "calls are nested deeper than this browser allows: is the recursion endless?";
  post({ kind: "crashed", body: reason });
}

/** Passes on an event of the engine's. Files that a request wrote go before its end. */
function hzshSend(json: string, bytes: Uint8Array<ArrayBuffer>): void {
  const event = { ...(JSON.parse(json) as FromWorker), bytes };
  const written = event.kind === "done" || event.kind === "failed" ? volume.takeWritten() : [];
  if (written.length > 0) post({ kind: "written", body: written });
  post(event);
}

async function start(engine: WebAssembly.Module, files: Files): Promise<void> {
  volume = new Volume(files);
  installSystem(volume, (bytes) => {
    lastWords = (lastWords + new TextDecoder().decode(bytes)).slice(0, 1000);
  });
  Object.assign(globalThis, { hzshSend });

  // Go calls this each time that it has grown its memory, and before it has used any of the new part.
  const go = new Go();
  const { gojs } = go.importObject;
  const afterGrowth = gojs["runtime.resetMemoryDataView"];
  gojs["runtime.resetMemoryDataView"] = (stackPointer) => {
    if ((instance.exports.mem as WebAssembly.Memory).buffer.byteLength > MEMORY_LIMIT) throw new Error(OUT_OF_MEMORY);
    afterGrowth(stackPointer);
  };
  const instance = await WebAssembly.instantiate(engine, go.importObject);
  await go.run(instance);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    start(data.engine, data.files).then(crash, crash);
  } else {
    if (data.scripts) volume.lend(data.scripts);
    hzshAsk(JSON.stringify(data.request));
  }
});

addEventListener("error", (event) => {
  event.preventDefault();
  crash(event.error);
});
