"use strict";
/* exported Drawers */

/**
 * The funnel and the trace in a small window, where a button opens one at a time beside the picture.
 * A large window shows both, and its style ignores which is open.
 */
class Drawers {
  buttons = [...$("drawers").querySelectorAll("button")];

  constructor() {
    for (const button of this.buttons) {
      button.onclick = () => this.open(button.ariaExpanded === "true" ? null : button.value);
    }
  }

  /** @param {string | null} name of the drawer, or null to close them */
  open(name) {
    if (name) document.body.dataset.drawer = name;
    else delete document.body.dataset.drawer;
    for (const button of this.buttons) button.ariaExpanded = String(button.value === name);
  }
}
