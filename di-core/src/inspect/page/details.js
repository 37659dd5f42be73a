
// The right-hand pane: an object with its values, or one global.

function details(item) {
  const object = isObject(item) ? item : item.object;
  if (!object) return [element("div.path", "globals"), element("h2", element("bdi", item.name)), card(item)];
  const steps = [objects[0], ...ancestry(object.parent, 8)].map((step) => [step ? link(step) : "…", " / "]);
  const chosenPlace = object.values.indexOf(item);
  return [
    element("div.path", object.parent ? steps.flat() : "/"),
    element("h2", element("bdi", object.name), element("span.faint", object.id), stateBadges(object)),
    growingList(object.values, (value) => card(value, value === item), Math.max(50, chosenPlace + 1)),
    element("p.faint", summary(object)),
  ];
}

function summary(object) {
  const below = counted(object.end - object.index - 1, "object");
  const saving = object.transient ? " Saves leave out a transient object with all that is below it." : "";
  return `${counted(object.values.length, "value")} here, ${below} below, depth ${object.depth.toLocaleString("en")}.${saving}`;
}

function card(value, isChosen) {
  const { kind, turn } = value;
  const [origin, story] = ORIGINS[kind.origin] ?? [];
  const facts = [
    story,
    turn && `Number ${turn} in waking order.`,
    kind.order !== 0 && `Update order ${kind.order}.`,
    kind.traits.length > 0 && `Provides ${kind.traits.join(", ")}.`,
    FATES[fate(value)]?.[2],
  ].filter(Boolean);
  return element(
    isChosen ? "section.card.chosen" : "section.card",
    element("h3", element("bdi", value.name), origin && badge(origin, "accent"), fateBadge(value), element("code.faint", kind.path)),
    facts.length > 0 && element("p", facts.join(" ")),
    value.needs.map(needEntry),
    value.users.length > 0 && usersEntry(value.users),
  );
}

function whereabouts(value) {
  return value.object && element("span.faint", " on ", element("bdi", pathOf(value.object)));
}

function needEntry(need) {
  const { field, providers } = need;
  const declaration = element("div", element("code", element("b", field.path), `: ${fieldType(field)}`), element("small", mark(need)));
  declaration.title = `declared at ${field.site}`;
  const show = (provider) => [link(provider), whereabouts(provider), element("small", reason(need, provider))];
  const nothing = element("div", "nothing", element("small", `no match in ${places(need)}`));
  return element("div.entry.need", declaration, providers.length > 0 ? growingList(providers, show, 5) : nothing);
}

function usersEntry(needs) {
  const show = ({ user, field }) => [link(user, `${user.name}.${field.path}`), whereabouts(user)];
  return element("div.entry.users", element("span.faint", `Used by ${counted(needs.length, "field")}`), growingList(needs, show, 5));
}
