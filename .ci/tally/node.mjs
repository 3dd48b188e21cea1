// A reporter for node --test that speaks as go test -json does, so that one tally judges both.
import { basename } from "node:path";
import { inspect } from "node:util";

export default async function* report(events) {
  for await (const { type, data } of events) {
    if (type === "test:stdout" || type === "test:stderr") {
      yield line({ Action: "build-output", Output: data.message });
    } else if (type === "test:pass" || type === "test:fail") {
      yield* outcome(data, type === "test:pass");
    }
  }
}

function* outcome({ file = "", name, details, skip, todo }, passed) {
  const test = { Package: basename(file), Test: name };
  if (!passed) {
    yield line({ ...test, Action: "output", Output: `--- FAIL: ${test.Package}: ${name}\n${inspect(details.error.cause ?? details.error)}\n` });
    yield line({ ...test, Action: "fail" });
  } else if (skip !== undefined || todo !== undefined) {
    yield line({ ...test, Action: "output", Output: `--- SKIP: ${test.Package}: ${name}\n` });
    yield line({ ...test, Action: "skip" });
  } else if (details.type !== "suite") {
    yield line({ ...test, Action: "pass" });
  }
}

function line(event) {
  return JSON.stringify(event) + "\n";
}
