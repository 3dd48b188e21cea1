// Preloaded into Node, this gives a WebAssembly program 2 GiB of memory before it starts.
// Go would ask for it in thousands of small steps, and V8 collects all its own garbage at each.
// Pages that are never touched cost nothing.
const PAGE = 65536;
const { instantiate } = WebAssembly;

WebAssembly.instantiate = async (bytes, imports) => {
  const result = await instantiate(bytes, imports);
  result.instance.exports.mem.grow(2 ** 31 / PAGE);
  return result;
};
