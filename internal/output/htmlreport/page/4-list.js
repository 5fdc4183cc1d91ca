const ROW_HEIGHT = 44; // as in the style sheet
const filter = { verdict: "", group: "" };
const isWrong = (c) => c.verdict !== "pass" && c.verdict !== "reference-only";
const driverName = (d) => (d ? `${d.renderer} \u00b7 ${d.vendor} \u00b7 OpenGL ${d.version}` : "no driver: the reference alone");
const verdictText = (c) => c.verdict + (c.blame ? `: the ${c.blame}'s fault` : "");
const verdicts = report.verdicts.filter((verdict) => cases.some((c) => c.verdict === verdict));

for (const c of cases) {
  // A file's group is its folder, and a built-in case's the first part of its id.
  const file = c.id.match(/^(?:(.*)[\\/])?[^\\/]*\.(?:ya?ml|json|shader_test)(?:\/|$)/i);
  c.group = file ? file[1] || "." : c.id.split("/")[0];
  c.warnings ??= [];
  c.waived ??= [];
  c.words = [c.id, c.verdict, c.reason, c.weak && "weak", c.baseline?.known && "known", c.warnings.length > 0 && "warning", c.waived.length > 0 && "waived",
    ...[...(c.findings ?? []), ...c.warnings].map((f) => f.rule)]
    .filter(Boolean).join(" ").toLowerCase();
  c.rank = isWrong(c) ? (c.baseline?.known ? 2 : 0) : c.warnings.length > 0 ? 1 : 3;
}
const ordered = cases.toSorted((a, b) => a.rank - b.rank);
let listed = ordered;
let selected;

const link = (c) => `#${encodeURIComponent(c.id)}`;

// Only the rows in view exist.
function drawRows() {
  const { scrollTop, clientHeight } = byId("list");
  const first = Math.floor(scrollTop / ROW_HEIGHT);
  byId("rows").style.height = `${listed.length * ROW_HEIGHT}px`;
  byId("rows").replaceChildren(...listed.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 1).map((c, i) => {
    const note = c.baseline?.known ? " (known)" : c.weak && " (weak)";
    const row = element("a", { href: link(c), title: c.id, ariaCurrent: c === selected },
      element("code", {}, c.id), text("faint", element("b", { className: c.verdict }, c.verdict, note), " ",
        c.warnings.length > 0 && element("b", { className: "label" }, `${count(c.warnings.length, "warning")} `), c.reason));
    row.style.top = `${(first + i) * ROW_HEIGHT}px`;
    return row;
  }));
}

function applyFilter(change) {
  Object.assign(filter, change);
  const words = byId("search").value.toLowerCase().split(/\s+/);
  listed = ordered.filter((c) => [c.verdict, ""].includes(filter.verdict) && [c.group, ""].includes(filter.group) && words.every((word) => c.words.includes(word)));
  const clear = element("button", { onclick: () => applyFilter({ verdict: "", group: "" }) }, "Show all");
  byId("matches").replaceChildren(`${count(listed.length, "case")}${filter.group && ` in ${filter.group}`} `, filter.group && clear);
  for (const button of byId("verdicts").children) button.ariaPressed = button.value === filter.verdict;
  byId("list").scrollTop = 0;
  drawRows();
}

function summaryPage() {
  const row = (group, members) => {
    const tally = Map.groupBy(members, (c) => c.verdict);
    const cell = (verdict, n) => element("td", {}, n && element("button", { className: verdict, onclick: () => applyFilter({ group, verdict }) }, n.toLocaleString("en")));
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
      : `${count(cases.length, "case")}, ${strictly ? "with warnings that fail the run under --strict" : "nothing new went wrong"}`),
    total("warnings", "warning", "warning"),
    total("waived", "waived finding", "waived"),
    share((c) => c.baseline?.known, "went wrong as the baseline lists (search for known)."),
    share((c) => c.weak, "passed with a control that did not go wrong (search for weak)."),
    report.run.not_run > 0 && element("p", { className: "undefined" }, `${count(report.run.not_run, "case")} did not run.`),
    element("table", { className: "summary" },
      element("tr", {}, ["group", ...verdicts, "all"].map((title) => element("th", {}, title))),
      [...Map.groupBy(cases, (c) => c.group)].map(([group, members]) => row(group, members)), row("", cases)),
    element("p", { className: "faint" }, "A number filters the list. The keys j and k step through it. In a picture, double-click or Ctrl+wheel zooms, and dragging pans."));
}

async function route() {
  const c = (selected = cases.find((c) => link(c) === location.hash || `#${c.id}` === location.hash));
  const { scrollTop, clientHeight } = byId("list");
  const top = listed.indexOf(c) * ROW_HEIGHT;
  if (top >= 0) byId("list").scrollTop = Math.min(Math.max(scrollTop, top + ROW_HEIGHT - clientHeight), top);
  drawRows();
  const page = c ? casePage(c, await loadEvidence(c.evidence)) : summaryPage();
  if (c !== selected) return; // another case was chosen meanwhile
  byId("detail").replaceChildren(page);
  byId("detail").scrollTop = 0;
}

byId("driver").textContent = driverName(report.run.driver);
byId("verdicts").append(...verdicts.map((verdict) => {
  const onclick = () => applyFilter({ verdict: filter.verdict === verdict ? "" : verdict });
  return element("button", { className: verdict, value: verdict, onclick }, `${cases.filter((c) => c.verdict === verdict).length.toLocaleString("en")} ${verdict}`);
}));
byId("search").oninput = () => applyFilter();
byId("list").onscroll = onresize = drawRows;
onhashchange = route;
onkeydown = (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const next = listed[listed.indexOf(selected) + { j: 1, k: -1 }[event.key]];
  if (next) location.hash = link(next);
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
};
applyFilter();
route();
