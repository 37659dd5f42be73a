
// Tabs, search, mouse and keys. The choice is kept in the address, so the back button works.

const search = document.getElementById("search");
const status = document.getElementById("status");

const leftOut = [
  ...values.filter((value) => fate(value) === "blocking"),
  ...globals.filter((global) => ["service", "separate"].includes(fate(global))),
  ...objects.filter((object) => object.transient && !object.parent.transient),
];
const hasSaves = survey.kinds.every((kind) => kind.kept !== null);
const tabs = [
  { title: "Objects", items: objects, about: `${counted(objects.length, "object")}, ${counted(values.length, "value")}` },
  { title: "Managers", items: globals, about: "Every global, in waking order" },
  hasSaves
    ? { title: "Not saved", items: leftOut, about: "What a save of this engine leaves out, or is blocked by" }
    : { title: "Not saved", items: [], about: "This program does not use di-memento, so it saves nothing" },
];
const [objectsTab, managersTab] = tabs;
let currentTab = objectsTab;

function searchText(item) {
  const words = (value) => [value.name, ...value.kind.traits];
  return (isObject(item) ? [item.name, ...item.values.flatMap(words)] : words(item)).join("\n").toLowerCase();
}

function matches(item, terms) {
  item.searchText ??= searchText(item);
  return terms.every((term) => term === item.id || item.searchText.includes(term));
}

function refresh() {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const isTree = currentTab === objectsTab && terms.length === 0;
  const items = isTree ? unfolded() : currentTab.items.filter((item) => matches(item, terms));
  status.textContent = terms.length > 0 ? counted(items.length, "match", "matches") : currentTab.about;
  for (const tab of tabs) tab.button.ariaPressed = tab === currentTab;
  list.show(items, isTree);
}

/** Shows what the address names, and finds its row: in this list if it has one, else in its own. */
function follow() {
  const item = byKey(location.hash.slice(1)) ?? objects[0];
  const pane = document.getElementById("details");
  pane.replaceChildren(...details(item));
  pane.scrollTop = 0;
  pane.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });

  list.chosen = list.items.includes(item) ? item : (item.object ?? item);
  if (!list.items.includes(list.chosen)) {
    currentTab = isObject(list.chosen) ? objectsTab : managersTab;
    search.value = "";
    for (let above = list.chosen.parent; above; above = above.parent) list.collapsed.delete(above);
    refresh();
  }
  list.scrollToChosen();
}

function choose(item) {
  if (!item) return;
  if (location.hash !== `#${item.key}`) history.pushState(null, "", `#${item.key}`);
  follow();
}

function fold(object, isCollapsed) {
  list.collapsed[isCollapsed ? "add" : "delete"](object);
  refresh();
}

function restart() {
  list.pane.scrollTop = 0;
  refresh();
  list.scrollToChosen();
}

for (const tab of tabs) {
  tab.button = element("button", `${tab.title} `, badge(tab.items.length.toLocaleString("en")));
  tab.button.onclick = () => {
    currentTab = tab;
    search.value = "";
    restart();
    if (!list.items.includes(list.chosen)) choose(list.items[0]);
  };
  document.getElementById("tabs").append(tab.button);
}

list.pane.onclick = ({ target }) => {
  const item = byKey(target.closest(".row")?.dataset.key ?? "");
  if (target.matches("button")) fold(item, !list.collapsed.has(item));
  else choose(item);
  list.pane.focus();
};

list.pane.onkeydown = (event) => {
  const { items, chosen, isTree, collapsed } = list;
  const isOpen = isTree && chosen.end > chosen.index + 1 && !collapsed.has(chosen);
  const action = {
    ArrowDown: () => choose(items[items.indexOf(chosen) + 1]),
    ArrowUp: () => choose(items[items.indexOf(chosen) - 1]),
    ArrowLeft: () => (isOpen ? fold(chosen, true) : isTree && choose(chosen.parent)),
    ArrowRight: () => fold(chosen, false),
    Home: () => choose(items[0]),
    End: () => choose(items.at(-1)),
    "/": () => search.select(),
  }[event.key];
  if (!action || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
};

search.oninput = restart;
search.onkeydown = (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  choose(list.items[0]);
  list.pane.focus();
};
list.pane.onscroll = window.onresize = () => list.draw();
window.onpopstate = follow;

// A large tree opens on its top levels.
if (objects.length > 200) {
  for (const object of objects) if (object.depth === 2) list.collapsed.add(object);
}
refresh();
follow();
