// What the page, the worker and the engine say to each other. Package internal/shell has the same types in Go.

/** The bytes of files, by paths that have no leading slash. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

export interface Code {
  source: string;
  /** The name of the lesson that it belongs to, or "". */
  lesson: string;
}

export interface Failure {
  message: string;
  /** As a terminal would show it. */
  text: string;
  /** The calls that led to it, outermost first. Lines and characters count from 1. */
  places: { file: string; line: number; column: number }[];
}

export interface Verdict {
  right: boolean;
  prose: string;
}

export interface Task {
  prose: string;
  hints: string[];
  solution: string;
}

export interface Description {
  signature: string;
  summary: string;
  text: string;
}

export interface Identity {
  kind: "game" | "pack" | "save";
  version: string;
}

export interface Feature {
  id: string;
  /** It is a feature, and not a placed feature. */
  bare: boolean;
}

export interface Catalog {
  features: (Feature & { pack: string })[];
  dimensions: string[];
}

export type Format = "png" | "replay" | "nbt" | "schem";

export interface Exhibit {
  id: number;
  description: string;
  formats: Format[];
}

export interface BarChart extends Exhibit {
  axis: string;
  labels: string[];
  series: { name: string; values: number[]; figures: string[] }[];
}

export interface Progress {
  unit: string;
  done: number;
  /** 0 once that work is over. */
  total: number;
}

type None = Record<string, never>;

/** Each request's argument and result. */
export interface Requests {
  run: [{ name: string; source: string; args: string[] }, None];
  evaluate: [Code, Verdict | null];
  lesson: [{ lesson: string }, Task];
  answer: [Code, Verdict];
  complete: [Code, { word: string; candidates: string[] }];
  describe: [Code, Description | null];
  mistakes: [Code, Failure[]];
  inspect: [{ path: string }, Identity];
  catalog: [None, Catalog];
  check: [{ path: string }, None];
  place: [Feature & { seed: string }, None];
  explain: [Feature & { seed: string }, None];
  export: [{ id: number; as: Format }, None];
}

export type Verb = keyof Requests;
export type Argument<V extends Verb> = Requests[V][0];
export type Result<V extends Verb> = Requests[V][1];

/** The files that are in use. */
export interface Data {
  game: string;
  packs: string[];
}

export interface Request {
  do: Verb;
  with: Argument<Verb>;
  data: Data;
  view: { columns: number; width: number; pictures: number[] };
}

/** A file or a folder at the top, as a request has left it. It has no files if it is gone. */
export interface Written {
  name: string;
  files: Files;
}

export type ToWorker =
  | { kind: "start"; engine: WebAssembly.Module; files: Files }
  | { kind: "request"; request: Request; scripts: Map<string, string> | null };

/** What a request shows on its way. */
export type Shown =
  | { kind: "text" | "notice" | "prose"; body: string }
  | { kind: "picture"; body: Exhibit; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "chart"; body: BarChart }
  | { kind: "file"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "written"; body: Written[] };

export type FromWorker =
  | Shown
  | { kind: "ready"; body: string }
  | { kind: "progress"; body: Progress }
  | { kind: "done"; body: Result<Verb> }
  | { kind: "failed"; body: Failure }
  | { kind: "crashed"; body: string };
