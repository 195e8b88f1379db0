// Unified hunks, drawn side by side. On a narrow screen, the style sheet puts one side below the other.

const MOST_COMPARISONS = 250_000;

// A table is costly, so lines beyond these stay plain text. Either way they are on the page, for the browser's find and for printing.
const TABLE_LINES_OF_DIFF = 400;
let tableLinesLeft = 10_000;

// Lists rows: {note}, or {before, after}, each of which is {number, text, changed} or missing.
function pairLines(lines) {
  const rows = [];
  let before = 1, after = 1, removed = [], added = [], last = {};
  const flush = () => {
    for (let i = 0; i < Math.max(removed.length, added.length); i++) rows.push({ before: removed[i], after: added[i] });
    removed = [];
    added = [];
  };
  for (const line of lines) {
    const text = line.slice(1);
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (line[0] === "-") {
      removed.push(last = { number: before++, text, changed: true });
    } else if (line[0] === "+") {
      added.push(last = { number: after++, text, changed: true });
    } else if (line[0] === "\\") {
      last.remark = text.trim();
    } else {
      flush();
      last = {};
      if (header) [before, after] = [Number(header[1]), Number(header[2])];
      if (line[0] === " ") rows.push({ before: { number: before++, text }, after: { number: after++, text } });
      else if (!header || rows.length > 0) rows.push({ note: header ? "⋯" : line });
    }
  }
  flush();
  return rows;
}

const tokensOf = (text) => text.match(/[\p{L}\p{N}_]+|[^]/gu) ?? [];

// Gives two lines as lists of nodes, with the words marked that are not in their longest common subsequence.
function markChanges(before, after) {
  const a = tokensOf(before), b = tokensOf(after);
  if (a.length * b.length > MOST_COMPARISONS) return [[before], [after]];
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const sides = [[], []];
  const put = (side, tag, token) => {
    if (side.at(-1)?.localName === tag) side.at(-1).firstChild.appendData(token);
    else side.push(element(tag, {}, token));
  };
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (a[i] === b[j]) {
      put(sides[0], "span", a[i++]);
      put(sides[1], "span", b[j++]);
    } else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) {
      put(sides[0], "mark", a[i++]);
    } else {
      put(sides[1], "mark", b[j++]);
    }
  }
  return sides;
}

function diffCells(line, marked, change) {
  if (!line) return [element("td", { class: "absent", colspan: 2 })];
  const style = line.changed ? change : "";
  return [
    element("td", { class: `number ${style}` }, String(line.number)),
    element("td", { class: `line ${style}` }, ...(marked ?? [line.text]), line.remark && element("small", {}, line.remark)),
  ];
}

function diffRow({ note, before, after }) {
  if (note !== undefined) return element("tr", {}, element("td", { class: "note", colspan: 4 }, note));
  const marked = before?.changed && after ? markChanges(before.text, after.text) : [];
  return element("tr", { class: before && !before.changed ? "same" : "" }, ...diffCells(before, marked[0], "removed"), ...diffCells(after, marked[1], "added"));
}

function diffTable(lines) {
  const columns = ["number", "line", "number", "line"].map((name) => element("col", { class: name }));
  const titles = ["Before", "After"].map((title) => element("th", { colspan: 2, scope: "colgroup" }, title));
  const body = element("tbody", {});
  for (const row of pairLines(lines)) body.append(diffRow(row));
  return element("table", {}, element("colgroup", {}, ...columns), element("thead", {}, element("tr", {}, ...titles)), body);
}

function diffView(hunks) {
  const lines = hunks.replace(/\n$/, "").split("\n"), view = element("div", { class: "diff" });
  if (lines.length <= Math.min(TABLE_LINES_OF_DIFF, tableLinesLeft)) {
    tableLinesLeft -= lines.length;
    view.append(diffTable(lines));
  } else {
    view.append(
      button(`Show these ${count(lines.length, "line")} side by side`, () => view.replaceChildren(diffTable(lines))),
      element("pre", { tabindex: 0 }, hunks));
  }
  return view;
}
