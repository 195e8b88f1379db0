// The grid of minions by findings. It scrolls by whole cells, like a spreadsheet, and only those in view exist.

const CELL = 28, SCROLL_BAR = 18, MOST_ROWS = 10;

// Reads a finding's bit.
const hasFinding = (group, finding) => (group.bits.charCodeAt(finding.index >> 3) << (finding.index & 7) & 0x80) !== 0;

// Leaves out the root's folder, which every cause has.
const shortPlace = ({ place }) => place.replace(/^(.*\/)?salt\//, "");

class Matrix {
  groups = [];
  findings = [];
  row = 0;
  column = -1; // that of the minions' names

  constructor(grid, readout, { openFinding, summaryOf, pickMinion, listMinions }) {
    Object.assign(this, { grid, readout, openFinding, summaryOf, pickMinion, listMinions });
    this.view = element("div", { class: "view", role: "rowgroup" });
    this.extent = element("div", { class: "extent", role: "presentation" }, this.view);
    grid.append(this.extent);
    grid.addEventListener("scroll", () => this.draw());
    grid.addEventListener("keydown", (event) => this.onKey(event));
    grid.addEventListener("click", (event) => this.onClick(event));
    grid.addEventListener("mouseover", (event) => event.target.closest("[data-row]") && this.describe(...this.placeOf(event)));
    addEventListener("resize", () => this.layOut());
  }

  show(groups, findings) {
    Object.assign(this, { groups, findings, row: 0, column: -1 });
    this.grid.setAttribute("aria-rowcount", groups.length + 1);
    this.grid.setAttribute("aria-colcount", findings.length + 1);
    this.grid.scrollTo(0, 0);
    this.layOut();
    this.describe(0, -1);
  }

  // A few findings get wide columns with level labels, and more get narrow ones with upright labels.
  layOut() {
    const { grid, groups, findings } = this;
    const names = Math.min(320, Math.floor(grid.offsetWidth * 0.45)), room = grid.offsetWidth - names - SCROLL_BAR;
    const wide = room / findings.length >= 130, header = wide ? 56 : 140;
    this.rowsInView = Math.min(groups.length, MOST_ROWS);
    this.columnsInView = Math.min(findings.length, Math.max(1, Math.floor(room / CELL)));
    grid.classList.toggle("wide", wide);
    const sizes = {
      cell: CELL, names, header,
      column: wide ? Math.min(room / findings.length, 280) : CELL,
      beyond: (findings.length - this.columnsInView) * CELL,
    };
    for (const [name, size] of Object.entries(sizes)) grid.style.setProperty(`--${name}`, `${size}px`);
    this.extent.style.height = `${header + groups.length * CELL}px`;
    const height = header + this.rowsInView * CELL;
    grid.style.height = `${height}px`;
    // A scroll bar along the bottom must not cover the last row.
    grid.style.height = `${height + grid.offsetHeight - grid.clientHeight}px`;
    this.draw();
  }

  get top() { return Math.round(this.grid.scrollTop / CELL); }
  get left() { return Math.round(this.grid.scrollLeft / CELL); }

  draw() {
    const { top, left } = this;
    const findings = this.findings.slice(left, left + this.columnsInView);
    const cell = (role, row, column, attributes, ...content) => element("div", {
      role, "data-row": row, "data-column": column, "aria-colindex": column + 2, ...attributes,
      ...(row === this.row && column === this.column && { id: "cursor" }),
    }, ...content);
    const line = (row, first, others) => element("div", { role: "row", "aria-rowindex": row + 2 }, first, ...others);
    this.view.replaceChildren(
      line(-1, element("div", { role: "columnheader", class: "corner muted" }, count(this.groups.length, "group")),
        findings.map((finding, i) => cell("columnheader", -1, left + i, { "data-kind": finding.kind },
          element("span", { class: "label" }, shortPlace(finding) || this.summaryOf(finding)),
          element("span", { class: "ordinal" }, String(finding.index + 1))))),
      ...this.groups.slice(top, top + this.rowsInView).map((group, i) => line(top + i,
        cell("rowheader", top + i, -1, {},
          element("span", { class: "label" }, group.minions[0]),
          group.minions.length > 1 && element("span", { class: "others", title: "List them" }, `+${number(group.minions.length - 1)}`)),
        findings.map((finding, j) => cell("gridcell", top + i, left + j,
          hasFinding(group, finding) ? { "data-kind": finding.kind, "aria-label": finding.kind } : { "aria-label": "none" })))));
    this.grid.setAttribute("aria-activedescendant", "cursor");
  }

  describe(row, column) {
    const group = this.groups[row], finding = this.findings[column];
    if (finding) {
      const absent = group && !hasFinding(group, finding) ? ` (not on ${group.minions[0]})` : "";
      this.readout.textContent = `${finding.index + 1}. ${finding.kind}: ${this.summaryOf(finding)}${absent}`;
    } else if (group) {
      const total = this.findings.filter((each) => hasFinding(group, each)).length;
      this.readout.textContent = `${count(total, "finding")} on ${count(group.minions.length, "minion")}: ${group.minions.slice(0, 50).join(", ")}`;
    }
  }

  moveTo(row, column) {
    const clamp = (n, least, most) => Math.max(least, Math.min(n, most));
    this.row = clamp(row, 0, this.groups.length - 1);
    this.column = clamp(column, -1, this.findings.length - 1);
    this.grid.scrollTo(
      clamp(this.left, this.column - this.columnsInView + 1, Math.max(this.column, 0)) * CELL,
      clamp(this.top, this.row - this.rowsInView + 1, this.row) * CELL);
    this.draw();
    this.describe(this.row, this.column);
  }

  activate(row, column) {
    if (column >= 0) this.openFinding(this.findings[column]);
    else this.pickMinion(this.groups[row].minions[0]);
  }

  placeOf(event) {
    const { row, column } = event.target.closest("[data-row]").dataset;
    return [Number(row), Number(column)];
  }

  onClick(event) {
    if (event.target.matches(".others")) this.listMinions(this.groups[this.placeOf(event)[0]]);
    else if (event.target.closest("[data-row]")) this.activate(...this.placeOf(event));
  }

  onKey(event) {
    const { row, column } = this;
    const target = {
      ArrowUp: [row - 1, column], ArrowDown: [row + 1, column], ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1],
      PageUp: [row - MOST_ROWS, column], PageDown: [row + MOST_ROWS, column],
      Home: [event.ctrlKey ? 0 : row, -1], End: [event.ctrlKey ? Infinity : row, Infinity],
    }[event.key];
    if (event.altKey || event.metaKey) return;
    if (target) this.moveTo(...target);
    else if (event.key === "Enter" || event.key === " ") this.activate(row, column);
    else if (event.key === "+") this.listMinions(this.groups[row]);
    else return;
    event.preventDefault();
  }
}

