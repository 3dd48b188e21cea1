"use strict";

// Only a page that hzsh serves has this script. It shows each new run as it comes.
{
  const source = new EventSource("events");
  let shown = Promise.resolve();
  source.onmessage = (message) => {
    const { data, error } = JSON.parse(message.data);
    shown = shown
      .then(() => data && hzsh.load(data))
      .then(() => error && hzsh.showError(error), (failure) => hzsh.showError(failure.message));
  };
  source.onerror = () => hzsh.showError("hzsh has stopped; this page carries on when it is started again");
}
