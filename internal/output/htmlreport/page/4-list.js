const ROW_HEIGHT = 60; // as in the style sheet
const NO_FILTER = { verdict: "", group: "", cause: "", q: "" };
let filter = NO_FILTER;
const causes = report.causes ?? [];
const isWrong = (c) => c.verdict !== "pass" && c.verdict !== "reference-only";
const driverName = (d) => (d ? `${d.renderer} \u00b7 ${d.vendor} \u00b7 OpenGL ${d.version}` : "no driver: the reference alone");
const verdictText = (c) => c.verdict + (c.blame ? `: the ${c.blame}'s fault` : "");
const verdicts = report.verdicts.filter((verdict) => cases.some((c) => c.verdict === verdict));

causes.forEach((cause, i) => cause.cases.forEach((index) => (cases[index].cause = String(i + 1))));
for (const c of cases) {
  // A file's group is its folder, and a built-in case's the first part of its id.
  const file = c.id.match(/^(?:(.*)[\\/])?[^\\/]*\.(?:ya?ml|json|shader_test|trace)(?:\/|$)/i);
  c.group = file ? file[1] || "." : c.id.split("/")[0];
  c.warnings ??= [];
  c.waived ??= [];
  c.words = [c.id, c.verdict, c.reason, c.weak && "weak", c.baseline?.known && "known", c.warnings.length > 0 && "warning", c.waived.length > 0 && "waived",
    c.baseline?.reason, causes[c.cause - 1]?.title].filter(Boolean).join(" ").toLowerCase();
  const findings = [...(c.findings ?? []), ...c.warnings, ...c.waived];
  c.ruleIds = new Set([...(c.rules ?? []), ...findings.map((f) => f.rule)].map((id) => id.toLowerCase()));
  [, c.family, c.values] = c.id.match(/^(.*)\/([^/]*=[^/]*)$/s) ?? [null, c.id, ""];
  c.rank = isWrong(c) ? (c.baseline?.known ? 2 : 0) : c.warnings.length > 0 ? 1 : 3;
}
const ordered = cases.toSorted((a, b) => a.rank - b.rank);
let listed = ordered;
let selected;

const ruleIds = new Set(report.rules.map((rule) => rule.ID.toLowerCase()));
const matches = (c, word) => (ruleIds.has(word) ? c.ruleIds.has(word) : c.words.includes(word)); // SM-1 must not find SM-12

// The address is #ID?FILTERS, and either part may be missing.
function link(id, change) {
  const query = String(new URLSearchParams(Object.entries({ ...filter, ...change }).filter(([, value]) => value)));
  return `#${encodeURIComponent(id ?? "")}${query && `?${query}`}`;
}

function readAddress() {
  const [, id, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const filters = { ...NO_FILTER, ...Object.fromEntries(new URLSearchParams(query)) };
  try {
    return [decodeURIComponent(id), filters];
  } catch {
    return [id, filters]; // a stray percent sign
  }
}

// matrixValues returns a case's matrix values for its row. The row may cut off the end, so the values that set the
// case apart from its neighbours come first.
function matrixValues(index) {
  const c = listed[index];
  const neighbours = listed.slice(Math.max(index - 4, 0), index + 5).filter((other) => other.family === c.family);
  const isShared = (value) => neighbours.every((other) => other.values.split(",").includes(value));
  const values = c.values.split(",");
  const own = values.filter((value) => !isShared(value));
  return [own.join(", "), text("faint", own.length > 0 && own.length < values.length && ", ", values.filter(isShared).join(", "))];
}

// Only the rows in view exist, so the list is one stop for Tab, and the arrow keys move within it.
function drawRows() {
  byId("rows").style.height = `${listed.length * ROW_HEIGHT}px`; // first, since on a narrow screen it sets the list's height
  const { scrollTop, clientHeight } = byId("list");
  const first = Math.floor(scrollTop / ROW_HEIGHT);
  byId("rows").replaceChildren(...listed.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1).map((c, i) => {
    const note = c.baseline?.known ? " (known)" : c.weak && " (weak)";
    const row = element("a", { href: link(c.id), title: c.id, ariaCurrent: c === selected, tabIndex: -1 },
      element("code", { className: "family" }, element("bdi", {}, c.family)), c.values && element("code", {}, matrixValues(first + i)),
      text("faint", element("b", { className: c.verdict }, c.verdict, note), " ",
        c.warnings.length > 0 && element("b", { className: "label" }, `${count(c.warnings.length, "warning")} `), c.reason));
    row.style.top = `${(first + i) * ROW_HEIGHT}px`;
    return row;
  }));
}

function changeFilter(change) {
  history.replaceState(null, "", link(readAddress()[0], change));
  applyFilter({ ...filter, ...change });
}

function applyFilter(wanted) {
  filter = wanted;
  if (byId("search").value !== filter.q) byId("search").value = filter.q;
  const words = filter.q.toLowerCase().split(/\s+/);
  listed = ordered.filter((c) => ["verdict", "group", "cause"].every((key) => [c[key], ""].includes(filter[key])) && words.every((word) => matches(c, word)));
  const narrowed = [filter.group && ` in ${filter.group}`, filter.cause && " of one cause"].join("");
  const clear = element("button", { onclick: () => changeFilter(NO_FILTER) }, "Show all");
  byId("matches").replaceChildren(`${count(listed.length, "case")}${narrowed} `, narrowed && clear);
  for (const button of byId("verdicts").children) button.ariaPressed = button.value === filter.verdict;
  byId("list").scrollTop = 0;
  drawRows();
}

function causeTable() {
  const row = (cause, i) => element("tr", {},
    element("td", {}, cause.cases.length.toLocaleString("en")),
    element("td", { className: cause.known ? "known" : cause.verdict }, cause.known ? "known" : cause.verdict),
    element("td", {}, element("a", { href: link(cases[cause.cases[0]].id, { ...NO_FILTER, cause: String(i + 1) }) }, prose(cause.title))));
  return causes.length > 0 && [element("h3", {}, count(causes.length, "distinct cause")), element("table", { className: "causes" }, causes.map(row))];
}

function summaryPage() {
  const row = (group, members) => {
    const tally = Map.groupBy(members, (c) => c.verdict);
    const cell = (verdict, n) => element("td", {}, n && element("button", { className: verdict, onclick: () => changeFilter({ group, verdict, cause: "" }) }, n.toLocaleString("en")));
    return element("tr", {}, element("th", {}, group || "all"), verdicts.map((verdict) => cell(verdict, tally.get(verdict)?.length)), cell("", members.length));
  };
  const share = (test, words) => cases.some(test) && element("p", {}, `${count(cases.filter(test).length, "case")} ${words}`);
  const fresh = cases.filter((c) => c.rank === 0).length;
  const strictly = cases.some((c) => c.strict && c.warnings.length > 0);
  const total = (key, noun, word) => {
    const having = cases.filter((c) => c[key].length > 0);
    const n = having.reduce((sum, c) => sum + c[key].length, 0);
    return n > 0 && element("p", {}, `${count(n, noun)} in ${count(having.length, "case")} (search for ${word}).`);
  };
  return element("article", {},
    element("h2", {}, fresh ? `${fresh.toLocaleString("en")} of ${count(cases.length, "case")} went wrong`
      : report.run.not_run > 0 ? "The run did not finish"
      : `${count(cases.length, "case")}, ${strictly ? "with warnings that fail the run under --strict" : "nothing new went wrong"}`),
    total("warnings", "warning", "warning"),
    total("waived", "waived finding", "waived"),
    share((c) => c.baseline?.known, "went wrong as the baseline lists (search for known)."),
    share((c) => c.weak, "passed with a control that did not go wrong (search for weak)."),
    report.run.not_run > 0 && element("p", { className: "undefined" }, `${count(report.run.not_run, "case")} did not run.`),
    causeTable(),
    element("h3", {}, "By group"),
    element("table", { className: "summary" },
      element("tr", {}, ["group", ...verdicts, "all"].map((title) => element("th", {}, title))),
      [...Map.groupBy(cases, (c) => c.group)].map(([group, members]) => row(group, members)), row("", cases)),
    element("p", { className: "faint" }, "A number filters the list, and j and k step through it. In a picture, double-click, Ctrl+wheel or + zooms, dragging pans, and the arrow keys move the cursor."));
}

async function route() {
  const [id, filters] = readAddress();
  if (JSON.stringify(filters) !== JSON.stringify(filter)) applyFilter(filters);
  const c = (selected = cases.find((c) => c.id === id));
  const { scrollTop, clientHeight } = byId("list");
  const top = listed.indexOf(c) * ROW_HEIGHT;
  if (top >= 0) byId("list").scrollTop = Math.min(Math.max(scrollTop, top + ROW_HEIGHT - clientHeight), top);
  drawRows();
  const page = c ? casePage(c, await loadEvidence(c.evidence)) : summaryPage();
  if (id && !c) page.prepend(element("p", { className: "finding unknown", role: "alert" }, "This run has no case ", element("code", {}, id), "."));
  if (c !== selected) return; // another case was chosen meanwhile
  byId("detail").replaceChildren(page);
  byId("detail").scrollTop = 0;
}

byId("driver").textContent = driverName(report.run.driver);
byId("verdicts").append(...verdicts.map((verdict) => {
  const onclick = () => changeFilter({ verdict: filter.verdict === verdict ? "" : verdict });
  return element("button", { className: verdict, value: verdict, onclick }, `${cases.filter((c) => c.verdict === verdict).length.toLocaleString("en")} ${verdict}`);
}));
byId("search").oninput = (event) => changeFilter({ q: event.target.value });
byId("list").onscroll = onresize = drawRows;
onhashchange = route;
onkeydown = (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const inList = event.target === byId("list");
  const next = listed[listed.indexOf(selected) + { j: 1, k: -1, ...(inList && { ArrowDown: 1, ArrowUp: -1 }) }[event.key]];
  if (next) {
    event.preventDefault();
    location.hash = link(next.id);
  }
  if (inList && event.key === "Enter") document.querySelector("h2").focus();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
};
applyFilter(NO_FILTER);
route();
