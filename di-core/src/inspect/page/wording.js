
// What the page says about origins, saves and fields.

const ORIGINS = {
  singleton: ["manager", "Declared with #[singleton]."],
  lazy: ["lazy", "Built on first use. It has no hooks."],
  unbuilt: ["lazy, not built", "Nothing has asked for it yet."],
  builder: ["given", "Given to the engine's builder."],
  registered: ["registered", "Added with register_global."],
  attached: ["manager", "One of the globals for as long as it is on its object."],
};

const FATES = {
  saved: ["saved", "good", null],
  blocking: ["blocks saving", "bad", "It is on a saved object and is not a Memento, so a snapshot fails. Derive Memento, or make the object transient."],
  service: ["service", "warn", "Saves leave it out and loads leave it alone, as it is a global that is lazy or not a Memento."],
  separate: ["separate", "warn", "Saves of the engine leave it out and loads leave it alone, as it is marked #[memento(separate)]."],
  transient: ["transient", "warn", null],
};

const MARKS = { Own: [], Recursive: ["recursive"], Parent: ["parent"], ParentRecursive: ["parent", "recursive"], Global: [] };

function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

function fieldType({ wants, arity }) {
  return { one: `Dep<${wants}>`, optional: `Option<Dep<${wants}>>`, many: `Vec<Dep<${wants}>>` }[arity];
}

function mark({ user, field, isParameter }) {
  const name = field.name === null ? [] : [`name = "${field.name}"`];
  if (isParameter) return [`parameter of ${user.kind.builder}()`, ...name].join(", ");
  const options = [...MARKS[field.scope], ...name].join(", ");
  return `#[${field.scope === "Global" ? "inject_global" : "inject"}${options && `(${options})`}]`;
}

/** Where a need looks, in order. */
function places({ user, field }) {
  if (!user.object || field.scope === "Global") return "the globals";
  return {
    Own: "its own object",
    Recursive: "its own object, its ancestors or the globals",
    Parent: "its parent",
    ParentRecursive: "its ancestors or the globals",
  }[field.scope];
}

/** Why a need has found this provider. */
function reason({ user, field }, provider) {
  const [home, there] = [user.object, provider.object];
  const as = provider.kind.name === field.wants ? "" : `, and provides ${field.wants}`;
  if (!home || field.scope === "Global") return `is a global${as}`;
  if (there === home && !field.scope.startsWith("Parent")) return `is on the same object${as}`;
  if (there === home.parent && there) return `is on the parent${as}`;
  if (there && isAbove(there, home)) {
    const which = field.arity === "many" ? "an ancestor" : "the nearest ancestor that has one";
    return `is on ${which}, ${counted(home.depth - there.depth, "level")} up${as}`;
  }
  return `is a global${as}${field.arity === "many" ? "" : "; no object on the way up has one"}`;
}

/** An object and its nearest ancestors, from the top. A null stands for those that are cut. */
function ancestry(object, shown) {
  const chain = [];
  for (; object?.parent && chain.length < shown; object = object.parent) chain.unshift(object);
  return object?.parent ? [null, ...chain] : chain;
}

function pathOf(object) {
  return `/${ancestry(object, 4).map((step) => step?.name ?? "…").join("/")}`;
}
