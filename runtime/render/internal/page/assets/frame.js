"use strict";

// Only a page in a frame has this script. It shows each run that its parent posts.
{
  const picture = $("stage");
  let shown = Promise.resolve();
  document.body.classList.add("framed");

  window.addEventListener("message", (message) => {
    const data = message.data?.data;
    if (message.source !== window.parent || typeof data !== "string") return;
    shown = shown.then(() => hzsh.load(data)).catch((failure) => hzsh.showError(failure.message));
  });

  // Until the picture has the focus, the wheel scrolls the page around the frame.
  window.addEventListener("wheel", (event) => {
    if (!picture.matches(":focus")) event.stopPropagation();
  }, { capture: true });
}
