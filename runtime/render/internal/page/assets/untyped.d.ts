// What the typed scripts use of those that are not.

declare function $(id: string): HTMLElement;

declare const hzsh: {
  load(data: string): Promise<void>;
  showError(message: string): void;
};
