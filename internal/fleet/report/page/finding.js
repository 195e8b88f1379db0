// One finding's card. Its minionsOf lists a finding's minions, which is costly, so it is asked late.

function findingCard(finding, minionsOf) {
  const summary = [
    element("span", { class: "ordinal muted" }, String(finding.index + 1)),
    element("span", { class: "badge" }, finding.kind),
    element("span", { class: "title" }, finding.changes[0].summary),
    element("span", { class: "reach muted" }, count(finding.minions, "minion")),
  ];
  return disclosure({ class: "finding card", "data-kind": finding.kind }, summary, () => [
    findingFacts(finding, minionsOf),
    ...finding.changes.flatMap((change, i) => [
      i > 0 && element("h3", {}, change.summary),
      change.error && element("pre", { class: "failure" }, change.error),
      change.diff && sideBySide(change.diff),
    ]),
    finding.omitted > 0 && element("p", { class: "muted" }, `And ${count(finding.omitted, "more change")} with this cause.`),
  ]);
}

function findingFacts(finding, minionsOf) {
  const { rule, explanation, text } = finding.cause;
  const fact = (name, ...content) => element("div", {}, element("dt", {}, name), element("dd", {}, ...content));
  const code = (content, style = "") => content && element("code", { class: style }, content);
  const minions = finding.minions < 2 ? finding.example : disclosure(
    {},
    [`${finding.example}, shown here, and ${number(finding.minions - 1)} more`],
    () => [element("p", { class: "names", tabindex: 0 }, minionsOf(finding).join(", "))],
  );
  return element("dl", {},
    finding.place && fact("Cause", code(finding.place), " ", code(text, "chip")),
    rule && fact(finding.kind === "unchecked" ? "Reason" : "Hazard", element("strong", {}, rule), " ", explanation),
    finding.minions > 0 && fact("Minions", minions),
    fact("Fingerprint", code(finding.fingerprint, "whole")));
}

