// What the filters leave of a report, and the sentences that say so.

// A whole ID picks that minion alone, even if it is also part of others. No query picks null, which stands for all.
function matchingMinions(report, query) {
  if (query === "") return null;
  const lower = query.toLowerCase();
  return new Set(report.minions.includes(query) ? [query] : report.minions.filter((name) => name.toLowerCase().includes(lower)));
}

// Narrows each card. Gives the groups and cards that are left, and the cards that would be with every kind.
function select(report, cards, { search, minion, rule, kinds }) {
  const chosen = matchingMinions(report, minion.trim());
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  let groups = report.groups;
  if (chosen) {
    groups = groups.map((group) => ({ ...group, minions: group.minions.filter((name) => chosen.has(name)) }))
      .filter((group) => group.minions.length > 0);
  }
  const named = new Map(words.map((word) => [word, groups.filter((group) => group.minions.some((name) => name.toLowerCase().includes(word)))]));
  const anyKind = cards.filter((card) => {
    const isIn = (group) => hasFinding(group, card.finding);
    return (rule === "" || card.finding.cause.rule === rule) && (!chosen || groups.some(isIn)) &&
      card.narrow(chosen, words, (word) => named.get(word).some(isIn));
  });
  const shown = anyKind.filter((card) => kinds.length === 0 || kinds.includes(card.finding.kind));
  const touched = groups.filter((group) => shown.some((card) => hasFinding(group, card.finding)));
  const byFinding = words.length > 0 || rule !== "" || kinds.length > 0;
  return { chosen, anyKind, shown, touched, groups: byFinding ? touched : groups, byFinding, isClean: !groups.some((group) => /[^\0]/.test(group.bits)) };
}

function filteredVerdict(report, { shown, touched }) {
  const kinds = report.kinds.map((kind) => [shown.filter((card) => card.finding.kind === kind).length, kind]).filter(([n]) => n > 0);
  const compared = (names) => names.filter((name) => !report.unanswered.has(name)).length;
  const minions = `${number(compared(touched.flatMap((group) => group.minions)))} of ${count(compared(report.minions), "minion")}`;
  const tail = kinds.length > 0 ? `, on ${minions}: ${kinds.map(([n, kind]) => `${number(n)} ${kind}`).join(", ")}` : "";
  return `The filters leave ${number(shown.length)} of ${count(report.findings.length, "finding")}${tail}.`;
}

// Tells a clean minion from one that did not answer, and both from a name that the report lacks.
function aboutMinions(report, query, { chosen, isClean }) {
  if (!chosen) return "";
  if (chosen.size === 0) return `No minion in this report has “${query.trim()}” in its ID.`;
  const silent = [...chosen].filter((name) => report.unanswered.has(name)), [only] = chosen;
  if (chosen.size === 1 && silent.length === 1) return `${only} did not answer, so it was not compared: ${report.unanswered.get(only)}`;
  if (silent.length > 0) return `Of the ${count(chosen.size, "minion")} that match, ${number(silent.length)} did not answer, and so went uncompared.`;
  if (!isClean) return "";
  return chosen.size === 1 ? `${only} was compared, and has no findings.` : `These ${count(chosen.size, "minion")} were compared, and have no findings.`;
}

