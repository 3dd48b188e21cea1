// The page's side of the worker: a queue of requests, and starting afresh after Stop or a crash.
import type { Argument, Data, Failure, Files, FromWorker, Progress, Request, Result, Shown, ToWorker, Verb, Written } from "../worker/protocol";
import { messageOf } from "./dom";

/** The error of a request that the engine has failed. Any other means that the engine is gone. */
export class Failed extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Where a request's output goes. */
export interface Sink {
  show(shown: Shown): void;
  measure(): { columns: number; width: number };
}

/** What the engine needs from the rest of the page, and what it tells it. */
export interface Surroundings {
  files(): Files;
  data(): Data;
  scripts(): Map<string, string>;
  /** Whether the code at hand came from a link. What that writes is not kept. */
  isGuest(): boolean;
  pictures(): number[];
  keep(written: Written[]): void;
  /** Says what the user is waiting for, or with null that there is nothing. */
  showWork(label: string | null, progress?: Progress): void;
  started(release: string): void;
  /** The sessions and the pictures' blocks are gone. */
  ended(): void;
}

interface Job {
  verb: Verb;
  argument: Argument<Verb>;
  /** Says what it does. Work that nobody waits for has none. */
  label: string | null;
  sink: Sink;
  isGuest: boolean;
  resolve(result: Result<Verb>): void;
  reject(error: Error): void;
}

const nowhere: Sink = { show() {}, measure: () => ({ columns: 80, width: 0 }) };

export class Engine {
  private module: WebAssembly.Module | null = null;
  private loadError: Error | null = null;
  private worker: Worker | null = null;
  private isReady = false;
  private hasHadGuest = false;
  private isOutdated = false;
  private current: Job | null = null;
  private waiting: Job[] = [];

  constructor(private readonly around: Surroundings) {}

  /** Downloads and compiles the engine. Requests may be made before, and wait for it. */
  async load(filesAreRead: Promise<void>): Promise<void> {
    try {
      const report = (done: number) => this.around.showWork("Loading hzsh", { unit: "", done, total: CONTENT.engineBytes });
      [this.module] = await Promise.all([compile(report), filesAreRead]);
      this.advance();
    } catch (error) {
      this.loadError = new Error(`hzsh could not be loaded (${messageOf(error)}). Reload the page to try again.`);
      this.abandon(this.loadError);
      throw this.loadError;
    }
  }

  ask<V extends Verb>(verb: V, argument: Argument<V>, label: string | null, sink = nowhere): Promise<Result<V>> {
    if (this.loadError) return Promise.reject(this.loadError);
    return new Promise((resolve, reject) => {
      this.waiting.push({ verb, argument, label, sink, isGuest: this.around.isGuest(), resolve, reject });
      this.advance();
    });
  }

  /** Asks for help with typing. The answer is null if there is none, or if a newer question has replaced this one. */
  async consult<V extends Verb>(verb: V, argument: Argument<V>, sink?: Sink): Promise<Result<V> | null> {
    this.withdraw((job) => job.verb === verb);
    return this.ask(verb, argument, null, sink).catch(() => null);
  }

  /** Ends the running request and all that wait. Go cannot be interrupted from outside, so its worker goes too. */
  stop(): void {
    this.abandon(new Error("Stopped."));
  }

  /** Stops or withdraws any earlier request of a kind, which a new one is about to replace. */
  supersede(verb: Verb): void {
    if (this.current?.verb === verb) this.stop();
    this.withdraw((job) => job.verb === verb);
  }

  /** Has the next request find the files as they are now. */
  filesChanged(): void {
    this.isOutdated = true;
  }

  private withdraw(isUnwanted: (job: Job) => boolean): void {
    for (const job of this.waiting.filter(isUnwanted)) job.reject(new Error("Stopped."));
    this.waiting = this.waiting.filter((job) => !isUnwanted(job));
  }

  private abandon(reason: Error): void {
    const { current, waiting } = this;
    this.current = null;
    this.waiting = [];
    if (current || !this.isReady) this.endWorker();
    current?.reject(new Error(`${reason.message} Your scripts and files are kept, but the prompt's variables are gone.`));
    for (const job of waiting) job.reject(reason);
    this.around.showWork(null);
  }

  private endWorker(): void {
    if (!this.worker) return;
    this.worker.terminate();
    this.worker = null;
    this.isReady = false;
    this.around.ended();
  }

  private startWorker(engine: WebAssembly.Module): void {
    const worker = new Worker(CONTENT.addresses.worker);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (this.worker === worker) this.hear(data);
    };
    worker.onerror = () => this.abandon(new Error("hzsh could not be started. Reload the page to try again."));
    this.worker = worker;
    this.hasHadGuest = false;
    this.isOutdated = false;
    this.post({ kind: "start", engine, files: this.around.files() });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  /** Starts the next request, or the worker that it needs. */
  private advance(): void {
    if (!this.module) return;
    const next = this.waiting.at(0);
    if (next && !this.current) {
      if (this.isOutdated || (this.hasHadGuest && !next.isGuest)) this.endWorker();
      if (!this.worker) this.startWorker(this.module);
      if (this.isReady) this.begin(next);
    }
    this.showWork();
  }

  private begin(job: Job): void {
    this.waiting.shift();
    this.current = job;
    this.hasHadGuest ||= job.isGuest;
    const view = { ...job.sink.measure(), pictures: this.around.pictures() };
    const request: Request = { do: job.verb, with: job.argument, data: this.around.data(), view };
    // Help with typing is asked for at every key, and loads no script.
    this.post({ kind: "request", request, scripts: job.label === null ? null : this.around.scripts() });
  }

  private showWork(progress?: Progress): void {
    const awaited = [this.current, ...this.waiting].find((job) => job?.label);
    this.around.showWork(awaited?.label ?? null, progress);
  }

  private hear(event: FromWorker): void {
    const job = this.current;
    switch (event.kind) {
      case "ready":
        this.isReady = true;
        this.around.started(event.body);
        return this.advance();
      case "crashed":
        this.abandon(new Error(`${event.body}.`));
        return this.endWorker();
      case "progress":
        return this.showWork(event.body);
      case "done":
      case "failed":
        this.current = null;
        if (event.kind === "done") job?.resolve(event.body);
        else job?.reject(new Failed(event.body));
        return this.advance();
      case "written":
        if (!job?.isGuest) this.around.keep(event.body);
    }
    job?.sink.show(event);
  }
}

/** The engine's file is gzipped under a name that no host takes for that, so that every host serves it alike. */
async function compile(report: (bytes: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(CONTENT.addresses.engine);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      received += chunk.length;
      report(received);
      controller.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}
