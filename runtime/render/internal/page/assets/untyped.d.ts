// What the typed scripts use of those that are not. The shapes of the data are those of data.go, rows.go and palette.go.

/** A position or a direction: x, y, z. */
type Vector = number[];
/** The lowest and highest blocks of a box, in the world. */
type Corners = [Vector, Vector];

interface Quad {
  origin: Vector;
  u: Vector;
  v: Vector;
  crop: number[];
  texture: number;
  sheet?: boolean;
}

interface Look {
  quads: number[];
  bulky?: boolean;
  wet?: boolean;
}

interface Moment {
  time: number;
  row?: number;
}

interface Row {
  index: number;
  /** The index of the first row after it that it does not hold. */
  next: number;
  parent?: Row;
  open: boolean;
}

// run.js
declare function bytesOf(base64: string): Uint8Array;
declare class Run {
  min: Vector;
  size: Vector;
  turn: number;
  focus: Corners;
  closeUp: { corners: Corners; groups: number } | null;
  funnel: { rejections: { pos: Vector; feature: string }[] } | null;
  moments: Moment[];
  unmarked: number;
  rows: Row[];
  states: Look[];
  quads: Quad[];
  texels: string;
  blocks: Uint16Array;
  length: number;
  time: number;
  cellAt(position: Vector): number;
  contains(position: Vector): boolean;
  fromWorld(place: Vector): Vector;
}

// mesh.js
declare class Mesher {
  run: Run;
  terrain: "keep" | "cut" | "hide";
  levels: [number, number];
  shown(cell: number, y: number): number;
}

// camera.js
declare function dot(a: Vector, b: Vector): number;
declare function moved(point: Vector, direction: Vector, distance: number): Vector;
declare function clamp(n: number, low: number, high: number): number;
declare class Camera {
  yaw: number;
  pitch: number;
  target: Vector;
  radius: number;
  readonly right: Vector;
  readonly up: Vector;
  readonly eye: Vector;
  frame(low: Vector, high: Vector, yaw: number, pitch: number): void;
  orbit(across: number, down: number): void;
  beside(across: number, down: number): Vector;
  zoom(factor: number, across: number, down: number): void;
}

// panels.js
declare function $(id: string): HTMLElement;
declare function counted(n: number, noun: string): string;
declare function isDrawn(look: Look): boolean;

// tree.js
declare const ROW_HEIGHT: number;
declare class Tree {
  box: HTMLElement;
  rows: Row[];
  listed: Row[];
  current?: Row | null;
  choose(row: Row): void;
  toggle(row: Row): void;
  scrollToCurrent(): void;
}

// main.js
declare class Viewer {
  run: Run;
  mesher: Mesher;
  camera: Camera;
  framing: Framing;
  markers: Markers;
  selected: Vector | null;
  latest(): Vector | null;
  pick(across: number, down: number): Vector | null;
  select(place: Vector | null): void;
  inspect(place: Vector | null): void;
  reveal(place: Vector): void;
  step(writes: number): void;
  togglePlay(): void;
  cutAt(end: "top" | "bottom", y: number): void;
  setTerrain(terrain: Mesher["terrain"]): void;
  resetView(): void;
  redraw(): void;
}
declare const hzsh: {
  load(data: string): Promise<void>;
  showError(message: string): void;
};
