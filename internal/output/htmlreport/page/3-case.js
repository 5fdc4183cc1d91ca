// section builds its content when it is first opened: a case may have many large resources.
function section(title, open, content) {
  const node = element("details", { open }, element("summary", {}, title));
  const fill = () => node.open && node.children.length === 1 && node.append(content());
  node.ontoggle = fill;
  fill();
  return node;
}

function bufferTable(buffer) {
  const { columns, rows, sides } = buffer;
  const divider = (side, column) => (column === 0 && side !== sides[0] ? "divider " : "");
  const cell = (side, shownRow, column) => {
    const index = rows[shownRow] * columns + column;
    const shown = shownRow * columns + column;
    if (index >= buffer.length) return element("td", { className: divider(side, column) });
    const value = format(buffer.record[index % buffer.record.length], buffer[side][shown]);
    return element("td", { className: divider(side, column) + MARKS[markOf(buffer, shown)].name, title: `element ${index}` }, value);
  };
  const row = (shownRow) => [
    shownRow > 0 && rows[shownRow] !== rows[shownRow - 1] + 1 && element("tr", {}, element("th", {}, "\u22ee")),
    element("tr", {}, element("th", {}, rows[shownRow]), element("th", {}, rows[shownRow] * columns),
      sides.map((side) => range(columns).map((column) => cell(side, shownRow, column)))),
  ];
  const head = element("tr", {}, element("th", {}, "record"), element("th", {}, "element"),
    sides.map((side) => element("th", { colSpan: columns, className: divider(side, 0) }, side)));
  const body = element("tbody");
  const records = element("div", { className: "records", tabIndex: 0 }, element("table", {}, element("thead", {}, head), body));

  let wanted, built;
  const more = () => body.append(...wanted.slice(built, (built += 100)).flatMap(row).filter(Boolean));
  const show = (onlyWrong) => {
    wanted = range(rows.length).filter((r) => !onlyWrong || range(columns).some((column) => markOf(buffer, r * columns + column) === WRONG));
    built = 0;
    body.replaceChildren();
    more();
  };
  records.onscroll = () => records.scrollTop + 2 * records.clientHeight > records.scrollHeight && more();
  const onlyWrong = buffer.wrongCells > 0 && rows.length > 16;
  show(onlyWrong);
  const all = Math.ceil(buffer.length / columns);
  const checkbox = element("input", { type: "checkbox", checked: onlyWrong, onchange: (event) => show(event.target.checked) });
  return element("div", {}, element("div", { className: "controls" },
    buffer.wrongCells > 0 && element("label", {}, checkbox, " only wrong records"), legend(buffer),
    rows.length < all && text("faint", `this page holds ${rows.length.toLocaleString("en")} of ${count(all, "record")}`)), records);
}

function resourceSection(resource, open) {
  const isImage = "window" in resource;
  const [width, height, planes] = resource.size ?? [];
  const { format, level, samples } = resource;
  const shape = isImage
    ? [format, level > 0 && `level ${level}`, `${width}\u00d7${height}`, planes > samples && count(planes / samples, "layer"), samples > 1 && count(samples, "sample")].filter(Boolean).join(", ")
    : count(resource.length, "element");
  const title = [element("code", {}, resource.name), text("faint", ` ${shape} `), resource.wrongCells > 0 && text("fail", `${resource.wrongCells.toLocaleString("en")} wrong`)];
  return section(title, open, () => (isImage ? new ImageView(resource).node : bufferTable(resource)));
}

// otherPlaces returns a mark for each line of a shader that a finding's notes name, such as the other access of a race.
function otherPlaces(f, shaders) {
  const files = new Set(shaders.flatMap((shader) => shader.parts ?? []).map((part) => part.file));
  return (f.notes ?? []).flatMap((note) => [...files].flatMap((file) => note.split(`${file}:`).slice(1).map((rest) => parseInt(rest))
    .filter((line) => line > 0 && !(file === f.file && line === f.line))
    .map((line) => ({ file, line, rule: "", message: note, warning: f.warning, other: true }))));
}

const marksWithin = (part, marks) => marks.filter((f) => f.file === part.file && f.line >= part.line && f.line < part.line + part.lines.length);

function listing(parts, marks) {
  const lines = parts.flatMap((part, p) => [
    part.file !== parts[p - 1]?.file && text("file", part.file),
    ...part.lines.map((line, i) => {
      const here = marksWithin(part, marks).filter((f) => f.line === part.line + i);
      const indent = (f) => line.slice(0, Math.max((f.column ?? 0) - part.column, 0)).replace(/[^\t]/g, " ");
      const own = here.filter((f) => !f.other);
      const mark = own.some((f) => !f.warning) ? "wrong" : own.length ? "fragile" : here.length ? "other" : "";
      const note = (f) => [f.column > 0 && text("note", `${indent(f)}^`), text(`note words${f.warning ? " warning" : ""}`, prose(`${f.rule} ${f.message}`.trim()))];
      return [text(mark, text("number", part.line + i), line), here.map(note)];
    }),
  ]);
  const source = element("pre", { className: "source", tabIndex: 0 }, lines);
  requestAnimationFrame(() => (source.scrollTop = ((source.querySelector(".wrong") ?? source.querySelector(".fragile"))?.offsetTop ?? 0) - source.offsetTop - 160));
  return source;
}

function shaderSection(shader, marks) {
  const parts = shader.parts ?? [];
  const open = shader.inStep || parts.some((part) => marksWithin(part, marks).length > 0);
  return section([element("code", {}, shader.program), text("faint", ` ${shader.stage} shader`)], open, () => listing(parts, marks));
}

function ruleNote(id) {
  const rule = report.rules.find((r) => r.ID === id);
  return rule && element("p", { className: "faint" }, prose(`${rule.ID}: ${rule.Text} (${rule.Source})`));
}

// The label is "warning" or "waived", or empty for a cause of the verdict.
function findingBox(f, label) {
  const place = [f.file, f.line, f.column].filter(Boolean).join(":");
  return element("div", { className: `finding ${label}` },
    element("p", {}, label && element("b", { className: "label" }, `${label} `), f.rule && element("b", {}, `${f.rule} `), prose(f.message), place && element("code", { className: "faint" }, `  ${place}`)),
    f.excerpt?.trim() && element("pre", { className: "faint" }, f.excerpt.trim()),
    f.notes && element("pre", {}, f.notes.join("\n")),
    f.mend && element("p", {}, element("b", {}, "Mend: "), prose(f.mend)),
    ruleNote(f.rule));
}

const shellWord = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function command(verb, flags, id, after = []) {
  const line = ["glcheck", verb, ...flags, ...(id.startsWith("-") ? ["--"] : []), id, ...after].map(shellWord).join(" ");
  const code = element("pre", {}, line);
  const onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(line);
  };
  return element("div", { className: "command" }, code, element("button", { onclick }, "Copy"));
}

function facts(c) {
  const control = c.control && (c.control.skipped ? `the control was not run: ${c.control.skipped}`
    : `the control ${c.control.went_wrong ? "went wrong, as it should" : "did not go wrong, so this pass is weak"}`);
  const times = Object.entries(c.ms).filter(([, ms]) => ms > 0).map(([side, ms]) => `${side} ${+ms.toPrecision(3)} ms`);
  return [
    c.failures > 0 ? `${c.failures} of ${count(c.runs, "run")} failed` : c.runs > 1 && count(c.runs, "run"),
    control, c.baseline?.known && `known: ${c.baseline.reason || "listed in the baseline"}`, c.baseline?.fixed && "listed in the baseline, but no longer wrong",
    c.baseline?.new && `new to the baseline: ${c.baseline.new}`,
    c.driver && driverName(c.driver), ...times,
  ].filter(Boolean).join(" \u00b7 ");
}

function casePage(c, evidence) {
  const findings = c.findings ?? [];
  const { warnings, waived } = c;
  const marks = [...findings, ...warnings.map((f) => ({ ...f, warning: true }))].flatMap((f) => [f, ...otherPlaces(f, evidence?.shaders ?? [])]);
  const resources = (evidence?.resources ?? []).toSorted((a, b) => (b.wrongCells > 0) - (a.wrongCells > 0));
  const shaders = evidence?.shaders ?? [];
  const anyWrong = resources[0]?.wrongCells > 0;
  const excuses = (c.excused ?? []).map((e) => element("p", { className: "faint" },
    `${e.resource}: ${e.cells} of ${count(e.total, "value")} differ under ${e.rule}${e.outright ? `; ${e.outright} unjudged: visibly off, though no bound excludes them` : ""}`));
  const resourceList = resources.length > 0 && [element("h3", {}, "Images and buffers"),
    resources.map((r, i) => resourceSection(r, i < 3 && (anyWrong ? r.wrongCells > 0 : i === 0 || "window" in r))),
    excuses.length > 0 && section("Differences that are not blamed on the driver", !anyWrong, () => element("div", {}, excuses))];
  const stepList = evidence?.steps && [element("h3", {}, "Steps"), listing(evidence.steps, marks)];
  const shaderList = shaders.length > 0 && [element("h3", {}, "Shaders"), shaders.map((shader) => shaderSection(shader, marks))];
  const account = c.why && [element("h3", {}, "The first wrong element"), evidence?.why && element("pre", { className: "account" }, evidence.why),
    command("why", (report.flags ?? []).filter((flag) => /^--(context|device|worker|gpu|against|allow|timeout)=/.test(flag)), c.id, c.why)];
  const tested = c.rules?.length > 0 && section(`It tests ${c.rules.join(", ")}`, false, () => element("div", {}, c.rules.map(ruleNote)));
  return element("article", {},
    element("h2", { tabIndex: -1 }, c.id),
    evidence?.about && element("p", {}, evidence.about),
    element("p", {}, element("b", { className: c.verdict }, verdictText(c)), " ", text("faint", facts(c))),
    c.reason && !findings.some((f) => c.reason.includes(f.message)) && element("p", {}, c.reason),
    c.mend && element("p", {}, element("b", {}, "Mend: "), c.mend),
    findings.map((f) => findingBox(f, "")),
    warnings.map((f) => findingBox(f, "warning")),
    waived.length > 0 && section(count(waived.length, "waived finding"), false, () => element("div", {}, waived.map((f) => findingBox(f, "waived")))),
    c.verdict === "undefined" ? [stepList, shaderList, resourceList] : [resourceList, account, stepList, shaderList],
    tested,
    !evidence && c.verdict !== "error" && element("p", { className: "faint" }, "This page has no pictures of the case. Run it alone to see them."),
    c.output && [element("h3", {}, "The driver's output"), element("pre", {}, c.output)],
    element("h3", {}, "Run it again"), command("run", report.flags ?? [], c.id),
    c.blame === "driver" && command("bundle", [...(report.bundleFlags ?? []), "--out", "bug"], c.id));
}
