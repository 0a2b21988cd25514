// Loaded before the service. On a port of its own, it lists what every object in the process shares.
const { getOwnPropertyDescriptor, getOwnPropertyNames } = Object;
const roots = [Object, Array, Function, String, Number, Boolean].flatMap((kind) => [
  [kind.name, kind],
  [`${kind.name}.prototype`, kind.prototype],
]);

function list(label, object, depth, lines) {
  for (const name of getOwnPropertyNames(object)) {
    const { value } = getOwnPropertyDescriptor(object, name);
    lines.push(`${label}.${name} ${typeof value === "string" ? value : typeof value}`);
    if (depth && typeof value === "function") list(`${label}.${name}`, value, depth - 1, lines);
  }
}

if (require("node:worker_threads").isMainThread) {
  require("node:http")
    .createServer((request, response) => {
      const lines = [];
      for (const [label, object] of roots) list(label, object, 1, lines);
      response.end(lines.join("\n"));
    })
    .listen(8001, "127.0.0.1")
    .unref();
}
