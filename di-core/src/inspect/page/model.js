// The survey, with its indexes turned into references. Nothing here recurses, so any depth is safe.

const survey = JSON.parse(document.getElementById("survey").textContent);

const objects = survey.objects.map(([id, name, parent, inactive, paused, transient], index) => ({
  key: `o${index}`,
  name: parent === null ? "root" : name || "(no name)",
  index, id, parent, inactive, paused, transient,
  // Objects are listed depth first, so its descendants are those up to this index.
  end: index + 1,
  values: [],
}));
for (const object of objects) {
  object.parent = objects[object.parent] ?? null;
  object.depth = object.parent ? object.parent.depth + 1 : 0;
}
for (const { parent, end } of reversed(objects)) {
  if (parent) parent.end = Math.max(parent.end, end);
}

const values = survey.values.map(([kindIndex, object, name], index) => {
  const kind = survey.kinds[kindIndex];
  return {
    key: `v${index}`,
    name: name === null ? kind.name : `${kind.name} “${name}”`,
    object: objects[object] ?? null,
    kind,
    users: [],
  };
});
values.forEach((user, index) => {
  user.object?.values.push(user);
  const { parameters, fields } = user.kind;
  user.needs = parameters.concat(fields).map((field, place) => ({
    user,
    field,
    isParameter: place < parameters.length,
    providers: survey.values[index][3][place].map((provider) => values[provider]),
  }));
  for (const need of user.needs) need.providers.forEach((provider) => provider.users.push(need));
});

const globals = survey.globals.map((index) => values[index]);
globals.forEach((global, index) => (global.turn = isLazy(global) ? null : index + 1));

function* reversed(items) {
  for (let index = items.length; index-- > 0; ) yield items[index];
}

function isObject(item) {
  return item.key[0] === "o";
}

function isLazy(value) {
  return value.kind.origin === "lazy" || value.kind.origin === "unbuilt";
}

function isAbove(ancestor, object) {
  return ancestor.index < object.index && object.index < ancestor.end;
}

function byKey(key) {
  return { o: objects, v: values }[key[0]]?.[Number(key.slice(1))];
}

/** What a save does with an object or a value, or null if the program has no saves. */
function fate(item) {
  if ((isObject(item) ? item : item.object)?.transient) return "transient";
  if (isObject(item)) return "saved";
  const { kept } = item.kind;
  if (kept === null) return null;
  if (item.object) return kept === "never" ? "blocking" : "saved";
  return kept === "never" || isLazy(item) ? "service" : kept;
}
