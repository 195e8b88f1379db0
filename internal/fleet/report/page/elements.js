// The page's scripts are joined into one module, of which this is the start.

const byId = (id) => document.getElementById(id);

// Makes an element. Strings among the children become text nodes, so they are never read as markup.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

function button(text, onClick, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", onClick);
  return made;
}

const NAMES_AT_FIRST = 12;

// Lists names. A long list starts with a button for the rest, since a large fleet's names are on every card.
function nameList(names) {
  const list = element("span", { class: "names" }, names.slice(0, NAMES_AT_FIRST).join(", "), " ");
  const showAll = () => {
    list.replaceChildren(names.join(", "));
    list.tabIndex = 0;
    list.focus();
  };
  if (names.length > NAMES_AT_FIRST) list.append(button(`and ${number(names.length - NAMES_AT_FIRST)} more`, showAll, { class: "small" }));
  return list;
}
