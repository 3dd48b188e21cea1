// Go's own wasm_exec.js, which build.js takes from the toolchain, defines this class.
declare module "go:wasm_exec";

declare class Go {
  importObject: { gojs: Record<string, (stackPointer: number) => void> };
  /** Resolves when the program exits. */
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The engine defines this as it starts. */
declare function hzshAsk(request: string): void;
