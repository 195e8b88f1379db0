// One finding's card. All of it is built at once, so that nothing moves when the page scrolls.

const NAMES_OF_CHANGE = 5;

const hashOf = (finding) => `#${encodeURIComponent(finding.fingerprint)}`;
const fact = (name, ...content) => element("div", {}, element("dt", {}, name), " ", element("dd", {}, ...content), " ");
const code = (content, style = "") => content && element("code", { class: style }, content);

// An excerpt scrolls to its caret, since wrapping would part that from its place.
function excerptView(text) {
  const view = element("pre", { class: "excerpt" }, text), lines = text.trimEnd().split("\n");
  const share = lines.at(-1).length / Math.max(...lines.map((line) => line.length));
  new ResizeObserver(() => (view.scrollLeft = share * view.scrollWidth - view.clientWidth / 2)).observe(view);
  return view;
}

function failureView(error) {
  const parts = error.split(/((?:^ *\d* \|(?: .*)?\n?)+)/m);
  return element("div", { class: "failure" },
    ...parts.map((part, i) => part && (i % 2 === 1 ? excerptView(part) : element("pre", {}, part))));
}

class Card {
  // Its minions are their names, in order.
  constructor(finding, minions, { openFinding }) {
    Object.assign(this, { finding, minions });
    this.title = element("span", { class: "title" });
    this.reach = element("span", { class: "reach muted" }, minions.length > 0 && count(minions.length, "minion"));
    this.leftOut = element("p", { class: "muted" });
    this.head = element("summary", {},
      element("span", { class: "ordinal muted" }, String(finding.index + 1)), " ",
      element("span", { class: "badge" }, finding.kind), " ", this.title, " ", this.reach);
    this.facts = this.factsView(openFinding);
    this.changes = this.ownersOfChanges().map((owners, i) => this.changeView(finding.changes[i], owners));
    const body = element("div", { class: "body" }, this.facts);
    for (const { section } of this.changes) body.append(section);
    if (finding.omitted > 0) body.append(element("p", { class: "muted" }, `And ${count(finding.omitted, "more change")} with this cause.`));
    body.append(this.leftOut);
    this.element = element("details", { class: "finding card", "data-kind": finding.kind }, this.head, body);
    this.summary = finding.changes[0].summary;
  }

  factsView(openFinding) {
    const { place, cause, ruleLabel, fingerprint } = this.finding;
    const link = element("a", { href: hashOf(this.finding), class: "whole" }, code(fingerprint));
    link.addEventListener("click", (event) => {
      event.preventDefault();
      openFinding(this.finding);
    });
    // Where the browser allows no copying, the address bar has the link.
    const copy = button("Copy link", async () => {
      openFinding(this.finding);
      copy.textContent = await navigator.clipboard?.writeText(link.href).then(() => "Copied", () => null) ?? "Copy it from the address bar";
      setTimeout(() => (copy.textContent = "Copy link"), 3000);
    }, { class: "small copy" });
    return element("dl", {},
      place && fact("Cause", code(place), " ", code(cause.text, "chip")),
      cause.rule && fact(ruleLabel, element("strong", {}, cause.rule), " ", cause.explanation),
      this.minions.length > 0 && fact("Minions", nameList(this.minions)),
      fact("Fingerprint", link, " ", copy));
  }

  // Gives, for each change, the variants that have it, or null if all minions have the same changes.
  ownersOfChanges() {
    const { changes, variants } = this.finding;
    const owners = changes.map(() => variants && []);
    for (const variant of variants ?? []) for (const i of variant.changes) owners[i].push(variant);
    return owners;
  }

  changeView(change, owners) {
    const total = owners?.reduce((sum, variant) => sum + variant.minions.length, 0) ?? this.minions.length;
    const names = owners?.slice(0, NAMES_OF_CHANGE).flatMap((variant) => variant.minions.slice(0, NAMES_OF_CHANGE)) ?? this.minions;
    const some = names.slice(0, NAMES_OF_CHANGE), more = total > some.length ? ` and ${number(total - some.length)} more` : "";
    const about = [
      change.sls && `SLS ${change.sls}`,
      change.state && `state ${change.state}`,
      change.file && !change.summary.includes(change.file) && `file ${change.file}`,
      total < this.minions.length && `only on ${some.join(", ")}${more}`,
      total > 1 && change.diff + change.error && `shown as on ${names[0]}`,
    ];
    const heading = element("h3", {}, change.summary);
    const section = element("section", { class: "change" }, heading, " ",
      element("p", { class: "about muted" }, about.filter(Boolean).join(" · ")), " ",
      change.remark && element("p", {}, change.remark),
      change.error && failureView(change.error),
      change.diff && diffView(change.diff));
    return { ...change, owners, total, heading, section };
  }

  // Shows the changes of the chosen minions, or of all if that is null, that have the words. Returns whether there are any.
  // A word that isOnMinion counts as being on the card, whose list of minions may be cut short.
  narrow(chosen, words, isOnMinion) {
    const variants = new Set(this.finding.variants?.filter((variant) => !chosen || variant.minions.some((name) => chosen.has(name))));
    const own = this.changes.filter(({ owners }) => !owners || owners.some((variant) => variants.has(variant)));
    const wanted = words.filter((word) => !this.commonText().includes(word) && !isOnMinion(word));
    const has = (change, word) => (change.text ??= `${change.section.textContent}\n${change.diff}`.toLowerCase()).includes(word);
    let shown = own.filter((change) => wanted.every((word) => has(change, word)));
    if (shown.length === 0 && wanted.every((word) => own.some((change) => has(change, word)))) shown = own;
    const isShown = new Set(shown);
    for (const change of this.changes) {
      change.section.hidden = !isShown.has(change);
      change.heading.hidden = change === shown[0];
    }
    this.title.textContent = this.summary = (shown[0] ?? this.changes[0]).summary;
    this.leftOut.textContent = shown.length < own.length ? `The search leaves out ${count(own.length - shown.length, "more change")}.` : "";
    return shown.length > 0;
  }

  commonText() {
    return this.text ??= [this.finding.index + 1, this.finding.kind, this.reach.textContent, this.facts.textContent].join(" ").toLowerCase();
  }
}

