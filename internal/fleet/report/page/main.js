// Reads the report, and keeps the counts, the matrix and the cards in step with the filters and the address.

const OPEN_AT_FIRST = 100;
const NO_FILTERS = { search: "", minion: "", rule: "", kinds: [] };
const FIELDS = ["search", "minion", "rule"];

function readReport() {
  const data = JSON.parse(byId("data").textContent);
  const named = (owner) => ({ ...owner, minions: owner.minions.map((index) => data.minions[index]) });
  return {
    ...data,
    unanswered: new Map(Object.entries(data.unanswered).map(([index, reason]) => [data.minions[index], reason])),
    groups: data.groups.map((group) => ({ ...named(group), bits: atob(group.findings) })),
    findings: data.findings.map((finding, index) => ({ ...finding, index, variants: finding.variants?.map(named) })),
  };
}

const report = readReport();
const groupOf = new Map(report.groups.flatMap((group) => group.minions.map((name) => [name, group])));
const groupsInOrder = report.minions.map((name) => groupOf.get(name));
const cards = report.findings.map((finding) =>
  new Card(finding, report.minions.filter((_, i) => hasFinding(groupsInOrder[i], finding)), { openFinding }));
const wholeVerdict = byId("verdict").textContent;
let filters = NO_FILTERS;

const matrix = new Matrix(byId("matrix"), byId("readout"), {
  openFinding,
  summaryOf: (finding) => cards[finding.index].summary,
  pickMinion: (id) => setFilters({ ...filters, minion: filters.minion === id ? "" : id }),
  listMinions({ minions }) {
    byId("members").replaceChildren(element("strong", {}, `${count(minions.length, "minion")} with the same findings: `), minions.join(", "));
    byId("members").focus();
  },
});

// The filters are kept in the browser's history, so that Back and Reload find them as they were.
function setFilters(wanted) {
  showFiltered(wanted);
  history.replaceState(filters, "");
}

function showFiltered(wanted) {
  filters = wanted;
  for (const name of FIELDS) if (byId(name).value !== filters[name]) byId(name).value = filters[name];
  const left = select(report, cards, filters), isShown = new Set(left.shown);
  for (const card of cards) card.element.hidden = !isShown.has(card);
  for (const tile of byId("kinds").children) {
    const { kind } = tile.dataset, total = left.anyKind.filter((card) => card.finding.kind === kind).length;
    tile.firstChild.textContent = number(total);
    tile.ariaPressed = filters.kinds.includes(kind);
    tile.disabled = total === 0 && !filters.kinds.includes(kind);
  }
  byId("verdict").textContent = left.chosen || left.byFinding ? filteredVerdict(report, left) : wholeVerdict;
  const sentence = aboutMinions(report, filters.minion, left);
  byId("about").textContent = sentence;
  byId("shown").textContent = left.shown.length > 0 ? `${number(left.shown.length)} of ${number(cards.length)}` : sentence || "None matches the filters.";
  byId("overview").hidden = left.groups.length === 0 || left.shown.length === 0;
  byId("members").replaceChildren();
  matrix.show(left.groups, left.shown.map((card) => card.finding));
}

function openFinding(finding) {
  if (location.hash !== hashOf(finding)) history.pushState(filters, "", hashOf(finding));
  reveal(cards[finding.index]);
}

function reveal(card) {
  if (card.element.hidden) setFilters(NO_FILTERS);
  card.element.open = true;
  card.element.scrollIntoView();
  card.head.focus({ preventScroll: true });
}

// Only an address that is new has no filters in the history. Otherwise the browser knows how far the page was scrolled.
function followAddress() {
  const isNew = !history.state, linked = cards.find((card) => hashOf(card.finding) === location.hash);
  setFilters(history.state ?? filters);
  if (linked && isNew) reveal(linked);
}

function kindTile(kind) {
  const toggle = () => setFilters({ ...filters, kinds: filters.kinds.includes(kind) ? filters.kinds.filter((other) => other !== kind) : [...filters.kinds, kind] });
  const tile = button(kind, toggle, { class: "tile card", "data-kind": kind });
  tile.prepend(element("strong", {}));
  return tile;
}

function listen() {
  byId("filters").addEventListener("input", ({ target }) => setFilters({ ...filters, [target.id]: target.value }));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => setFilters(NO_FILTERS));
  byId("fold").addEventListener("click", ({ target }) => {
    const open = target.textContent === "Expand all";
    for (const card of cards) card.element.open = open;
    target.textContent = open ? "Collapse all" : "Expand all";
  });
  addEventListener("popstate", followAddress);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    byId("search").focus();
  });
}

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});

if (report.unanswered.size > 0) {
  document.querySelector("main").append(element("details", { id: "unanswered", class: "card" },
    element("summary", {}, `${count(report.unanswered.size, "minion")} did not answer`),
    element("pre", { class: "names", tabindex: 0 }, [...report.unanswered].map((entry) => entry.join(": ")).join("\n"))));
}
if (cards.length > 0) {
  const rules = new Set(report.findings.map((finding) => finding.cause.rule).filter(Boolean).sort());
  for (const rule of rules) byId("rule").append(element("option", { value: rule }, rule));
  byId("kinds").append(...report.kinds.map(kindTile));
  for (const [index, card] of cards.entries()) {
    card.element.open = index < OPEN_AT_FIRST;
    byId("findings").append(card.element);
  }
  byId("results").hidden = false;
  listen();
  followAddress();
}
