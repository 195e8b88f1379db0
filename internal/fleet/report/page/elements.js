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

// Makes a <details> whose body is built only once it is open and near the screen.
function disclosure(attributes, summary, makeBody) {
  const body = element("div", { class: "body pending" });
  const observer = new IntersectionObserver((entries) => {
    if (details.open && entries.at(-1).isIntersecting) details.fill();
  }, { rootMargin: "800px" });
  const details = element("details", attributes, element("summary", {}, ...summary), body);
  details.fill = () => {
    observer.disconnect();
    if (body.classList.replace("pending", "filled")) body.append(...makeBody().filter(Boolean));
  };
  details.addEventListener("toggle", () => (details.open ? observer.observe(details) : observer.disconnect()));
  return details;
}

