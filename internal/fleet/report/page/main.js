// Reads the report, and keeps the matrix and the list of findings in step with the filters.

const OPEN_AT_FIRST = 20, FILLED_AT_FIRST = 3;

const report = JSON.parse(byId("data").textContent);
const groups = report.groups.map(({ minions, findings }) => ({ minions, bits: atob(findings) }));
const minionsOf = (finding) => groups.filter((group) => hasFinding(group, finding)).flatMap((group) => group.minions).sort();

const findings = report.findings.map((finding, index) => {
  const texts = finding.changes.flatMap((change) => [change.summary, ...change.names, change.diff, change.error]);
  const searched = [finding.fingerprint, finding.place, finding.cause.rule, finding.cause.text, ...texts].join("\n").toLowerCase();
  return { ...finding, index, searched };
});
const cards = findings.map((finding) => findingCard(finding, minionsOf));
const chosenKinds = new Set();

const matrix = new Matrix(byId("matrix"), byId("readout"), {
  openFinding,
  pickMinion(id) {
    byId("minion").value = byId("minion").value === id ? "" : id;
    applyFilters();
  },
});

// A whole ID picks that minion alone, even if it is also part of others.
function matchingGroups(query) {
  if (query === "") return groups;
  const keep = (test) => groups
    .map((group) => ({ ...group, minions: group.minions.filter(test) }))
    .filter((group) => group.minions.length > 0);
  const exact = keep((id) => id === query), lower = query.toLowerCase();
  return exact.length > 0 ? exact : keep((id) => id.toLowerCase().includes(lower));
}

function applyFilters() {
  const words = byId("search").value.toLowerCase().split(/\s+/), rule = byId("rule").value;
  let rows = matchingGroups(byId("minion").value.trim());
  const wanted = findings.filter((finding) =>
    (chosenKinds.size === 0 || chosenKinds.has(finding.kind)) &&
    (rule === "" || finding.cause.rule === rule) &&
    words.every((word) => finding.searched.includes(word)));
  const columns = wanted.filter((finding) => rows.some((group) => hasFinding(group, finding)));
  if (wanted.length < findings.length) rows = rows.filter((group) => columns.some((finding) => hasFinding(group, finding)));

  const shown = new Set(columns);
  for (const finding of findings) cards[finding.index].hidden = !shown.has(finding);
  for (const tile of byId("kinds").children) tile.setAttribute("aria-pressed", chosenKinds.has(tile.dataset.kind));
  byId("shown").textContent = columns.length === 0 ? "None matches the filters." : `${number(columns.length)} of ${number(findings.length)}`;
  byId("overview").hidden = rows.length === 0;
  matrix.show(rows, columns);
}

function openFinding(finding) {
  const card = cards[finding.index];
  card.open = true;
  card.fill();
  card.scrollIntoView();
  card.querySelector("summary").focus({ preventScroll: true });
}

function kindTile(kind) {
  const total = findings.filter((finding) => finding.kind === kind).length;
  const tile = element("button", { type: "button", class: "tile card", "data-kind": kind }, element("strong", {}, number(total)), kind);
  tile.disabled = total === 0;
  tile.addEventListener("click", () => {
    if (!chosenKinds.delete(kind)) chosenKinds.add(kind);
    applyFilters();
  });
  return tile;
}

function listen() {
  byId("filters").addEventListener("input", applyFilters);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    byId("filters").reset();
    chosenKinds.clear();
    applyFilters();
  });
  byId("fold").addEventListener("click", ({ target }) => {
    const open = target.textContent === "Expand all";
    for (const card of cards) card.open = open;
    target.textContent = open ? "Collapse all" : "Expand all";
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    byId("search").focus();
  });
}

if (report.unanswered?.length > 0) {
  document.querySelector("main").append(disclosure(
    { id: "unanswered", class: "card" },
    [`${count(report.unanswered.length, "minion")} did not answer`],
    () => [element("pre", { class: "names", tabindex: 0 }, report.unanswered.join("\n"))]));
}
if (findings.length > 0) {
  const rules = new Set(findings.map((finding) => finding.cause.rule).filter(Boolean).sort());
  for (const rule of rules) byId("rule").append(element("option", { value: rule }, rule));
  byId("kinds").append(...report.kinds.map(kindTile));
  for (const [index, card] of cards.entries()) {
    card.open = index < OPEN_AT_FIRST;
    if (index < FILLED_AT_FIRST) card.fill();
    byId("findings").append(card);
  }
  byId("results").hidden = false;
  listen();
  applyFilters();
  const linked = findings.find((finding) => `#${finding.fingerprint}` === location.hash);
  if (linked) openFinding(linked);
}
