
// Small pieces of the page. Strings only ever become text nodes, so no name is read as markup.

function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.className = classes.join(" ");
  made.append(...children.flat().filter(Boolean));
  return made;
}

function link(item, text = item.name) {
  return Object.assign(element("a", element("bdi", text)), { href: `#${item.key}` });
}

function badge(text, tone = "plain") {
  return element(`span.badge.${tone}`, text);
}

function stateBadges(object) {
  const states = ["inactive", "paused"].filter((state) => object[state]).map((state) => badge(state));
  return object.transient ? [...states, fateBadge(object)] : states;
}

function fateBadge(item) {
  const words = FATES[fate(item)];
  return words && badge(words[0], words[1]);
}

/** A list that shows its first few items, and more on request: a manager may have a million users. */
function growingList(items, show, firstCount) {
  const more = element("button.more");
  const list = element("ul");
  const grow = (count) => {
    const shown = list.childElementCount;
    list.append(...items.slice(shown, shown + count).map((item) => element("li", show(item))));
    const rest = items.length - list.childElementCount;
    more.textContent = `Show more (${rest.toLocaleString("en")} left)`;
    more.hidden = rest === 0;
  };
  more.onclick = () => grow(200);
  grow(firstCount);
  return element("div", list, more);
}
