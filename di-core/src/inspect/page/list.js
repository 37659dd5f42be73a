
// The left-hand list. Only the rows in view exist, so its length does not matter.

const ROW_HEIGHT = 26;
const INDENT = 14;
const MOST_INDENTS = 12;

const list = {
  pane: document.getElementById("list"),
  rows: document.getElementById("rows"),
  items: [],
  isTree: false,
  chosen: null,
  collapsed: new Set(),

  show(items, isTree) {
    Object.assign(this, { items, isTree });
    this.rows.style.height = `${items.length * ROW_HEIGHT}px`;
    this.draw();
  },

  scrollToChosen() {
    const top = this.items.indexOf(this.chosen) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.pane;
    if (top >= 0) this.pane.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
    this.draw();
  },

  draw() {
    const first = Math.floor(this.pane.scrollTop / ROW_HEIGHT);
    const shown = this.items.slice(first, first + Math.ceil(this.pane.clientHeight / ROW_HEIGHT) + 1);
    // Indentation counts from the shallowest row in view, so that a deep branch stays readable.
    const base = this.isTree ? Math.min(...shown.map((object) => object.depth)) : 0;
    const margin = base > MOST_INDENTS / 2 ? base : 0;
    this.rows.replaceChildren(...shown.map((item, place) => this.row(item, first + place, margin)));
    this.pane.setAttribute("aria-activedescendant", `row-${this.chosen?.key}`);
  },

  row(item, place, margin) {
    const indents = this.isTree ? item.depth - margin : 0;
    const isDepthHidden = margin > 0 || indents > MOST_INDENTS;
    const note = [isDepthHidden && `depth ${item.depth}`, this.note(item)].filter(Boolean).join(" · ");
    const badges = isObject(item) ? stateBadges(item) : fateBadge(item);
    const row = element("div.row", this.lead(item), element("bdi.name", item.name), element("bdi.note", note), badges);
    Object.assign(row, { id: `row-${item.key}`, role: "option", ariaSelected: item === this.chosen });
    row.dataset.key = item.key;
    row.style.cssText = `top:${place * ROW_HEIGHT}px;height:${ROW_HEIGHT}px;padding-left:${10 + Math.min(indents, MOST_INDENTS) * INDENT}px`;
    return row;
  },

  lead(item) {
    if (!this.isTree || item.end === item.index + 1) return element("span.lead", item.turn && String(item.turn));
    const ariaExpanded = !this.collapsed.has(item);
    return Object.assign(element("button.lead"), { ariaExpanded, ariaLabel: "Children", tabIndex: -1 });
  },

  note(item) {
    if (!isObject(item)) return item.object ? `on ${pathOf(item.object)}` : ORIGINS[item.kind.origin][0];
    if (!this.isTree) return `${item.id} in ${pathOf(item.parent)}`;
    return item.values.slice(0, 12).map((value) => value.name).join(", ");
  },
};

/** The objects that are not below a collapsed one. */
function unfolded() {
  const shown = [];
  for (let object = objects[0]; object; object = objects[list.collapsed.has(object) ? object.end : object.index + 1]) {
    shown.push(object);
  }
  return shown;
}
