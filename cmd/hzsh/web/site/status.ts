// The bar that says what the engine is doing, and has the Stop button.
import type { Progress } from "../worker/protocol";
import { byId } from "./dom";

export function showWork(label: string | null, progress?: Progress): void {
  const bar = byId("progress", "progress");
  const status = byId("span", "status");
  const text = label === null ? "Ready" : `${label}…`;
  if (status.textContent !== text) status.textContent = text; // a screen reader hears each change
  document.body.classList.toggle("busy", label !== null);
  byId("button", "stop").ariaDisabled = String(label === null);

  const hasCount = label !== null && progress !== undefined && progress.total > 0;
  if (hasCount) bar.value = progress.done / progress.total;
  else bar.removeAttribute("value");
  byId("span", "count").textContent =
    hasCount && progress.unit ? `${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")} ${progress.unit}` : "";
}
