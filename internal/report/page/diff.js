// Unified hunks, drawn side by side.

const DIFF_ROWS_AT_ONCE = 300;

// Lists rows: {note}, or {before, after}, each of which is {number, text, changed} or missing.
function pairLines(hunks) {
  const rows = [];
  let before = 1, after = 1, removed = [], added = [], last = {};
  const flush = () => {
    for (let i = 0; i < Math.max(removed.length, added.length); i++) rows.push({ before: removed[i], after: added[i] });
    removed = [];
    added = [];
  };
  for (const line of hunks.replace(/\n$/, "").split("\n")) {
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

// Marks what lies between the start and the end that a line shares with its counterpart.
function markChange(text, other) {
  const own = [...text], others = [...other];
  const shared = Math.min(own.length, others.length);
  let start = 0, end = 0;
  while (start < shared && own[start] === others[start]) start++;
  while (end < shared - start && own.at(-1 - end) === others.at(-1 - end)) end++;
  const part = (from, to) => own.slice(from, to).join("");
  const middle = part(start, own.length - end);
  return [part(0, start), middle && element("mark", {}, middle), part(own.length - end)];
}

function diffCells(line, counterpart, change) {
  if (!line) return [element("td", { class: "absent", colspan: 2 })];
  const style = line.changed ? change : "";
  const text = line.changed && counterpart ? markChange(line.text, counterpart.text) : [line.text];
  return [
    element("td", { class: `number ${style}` }, String(line.number)),
    element("td", { class: `line ${style}` }, ...text, line.remark && element("small", {}, line.remark)),
  ];
}

function diffRow({ note, before, after }) {
  if (note !== undefined) return element("tr", {}, element("td", { class: "note", colspan: 4 }, note));
  return element("tr", {}, ...diffCells(before, after, "removed"), ...diffCells(after, before, "added"));
}

function sideBySide(hunks) {
  const rows = pairLines(hunks);
  const body = element("tbody", {});
  const more = element("button", { type: "button" });
  const drawMore = () => {
    body.append(...rows.splice(0, DIFF_ROWS_AT_ONCE).map(diffRow));
    more.textContent = `Show more: ${count(rows.length, "line")} left`;
    more.hidden = rows.length === 0;
  };
  more.addEventListener("click", drawMore);
  drawMore();
  const columns = ["number", "line", "number", "line"].map((name) => element("col", { class: name }));
  const titles = ["Before", "After"].map((title) => element("th", { colspan: 2, scope: "colgroup" }, title));
  return element("div", { class: "diff" },
    element("table", {}, element("colgroup", {}, ...columns), element("thead", {}, element("tr", {}, ...titles)), body),
    more);
}

