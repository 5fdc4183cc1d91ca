// The page's script is the four numbered files, joined: the data, an image, a case, and the list of cases.
// Text from scenes and drivers only ever becomes text nodes: nothing here parses HTML.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const cases = report.run.cases ?? [];

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) node.append(child);
  }
  return node;
}

const text = (className, ...children) => element("span", { className }, ...children);
// prose shows what stands between backticks as code.
const prose = (words) => words.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", {}, part) : part));
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const range = (n) => Array.from({ length: n }, (_, i) => i);

// The evidence is a line for each case: a key, a space, and base64. Only the case on show is unpacked.
async function loadEvidence(key) {
  const all = (loadEvidence.lines ??= byId("evidence").textContent);
  const start = key ? all.indexOf(`\n${key} `) : -1;
  if (start < 0) return null;
  const packed = atob(all.slice(start + key.length + 2, all.indexOf("\n", start + 1)));
  const bytes = Uint8Array.from(packed, (c) => c.charCodeAt(0));
  const content = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const end = 4 + new DataView(content).getUint32(0, true);
  const evidence = JSON.parse(new TextDecoder().decode(content.slice(4, end)));
  const words = new Uint32Array(content.slice(end));
  evidence.resources = [...(evidence.images ?? []), ...(evidence.buffers ?? [])];
  for (const resource of evidence.resources) {
    for (const side of ["reference", "driver", "marks"]) {
      resource[side] &&= words.subarray(resource[side][0], resource[side][0] + resource[side][1]);
    }
    resource.sides = ["reference", "driver"].filter((side) => resource[side]);
  }
  return evidence;
}

// In the order of picture.Mark, which goes from harmless to wrong.
const MARKS = [
  { name: "" },
  { name: "excused", key: "allowed", words: "differs, as the rules allow", color: [40, 90, 160] },
  { name: "unjudged", key: "unjudged", words: "unjudged: visibly off, though no bound excludes it", color: [240, 170, 40] },
  { name: "uncompared", key: "not compared", words: "differs, and was not compared", color: [150, 150, 150] },
  { name: "wrong", key: "wrong", words: "wrong", color: [255, 40, 90] },
];
const WRONG = MARKS.length - 1;

// markOf returns an index into MARKS for the cell at an index of those shown.
const markOf = (resource, cell) => (resource.marks ? (resource.marks[cell >> 3] >>> (4 * (cell & 7))) & 15 : 0);

// legend names the marks that a resource has.
function legend(resource) {
  const present = new Set();
  for (let cell = 0; cell < 8 * (resource.marks?.length ?? 0); cell++) present.add(markOf(resource, cell));
  return MARKS.filter((mark, i) => i > 0 && present.has(i)).reverse().map((mark) => [" ", text(`key ${mark.name}`, mark.key)]);
}

const [UNSIGNED, SIGNED, FLOATING, UNORM, SNORM] = range(5); // scene.Encoding
const wordBits = new Uint32Array(1);
const wordFloat = new Float32Array(wordBits.buffer);

function valueOf({ Encoding, Bits }, code) {
  const signed = (code << (32 - Bits)) >> (32 - Bits);
  if (Encoding === UNSIGNED) return code;
  if (Encoding === SIGNED) return signed;
  if (Encoding === UNORM) return code / (2 ** Bits - 1);
  if (Encoding === SNORM) return Math.max(signed / (2 ** (Bits - 1) - 1), -1);
  if (Bits === 32) {
    wordBits[0] = code;
    return wordFloat[0];
  }
  const fractionBits = Math.min(Bits, 15) - 5;
  const fraction = (code % 2 ** fractionBits) / 2 ** fractionBits;
  const exponent = (code >> fractionBits) & 31;
  const sign = code >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1 + fraction : fraction) * 2 ** (Math.max(exponent, 1) - 15);
}

// format prints a value as the findings do; see compare.Resource.Format.
function format(number, code) {
  const value = valueOf(number, code);
  if (number.Encoding <= SIGNED || Number.isNaN(value)) return String(value);
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  const single = Math.fround(value);
  const isShort = number.Bits <= 16;
  const digits = isShort ? (number.Bits >> 2) + 1 : range(9).find((i) => Math.fround(roundToEven(single, i + 1)) === single) + 1;
  const rounded = roundToEven(isShort ? value : single, digits);
  const [mantissa, power] = rounded.toExponential().split("e");
  if (power >= -4 && power < (isShort ? digits : 6)) return Object.is(value, -0) ? "-0" : String(rounded);
  return `${mantissa}e${power[0]}${power.slice(1).padStart(2, "0")}`;
}

// roundToEven keeps some digits. Go rounds a tie to the even digit, and toPrecision rounds it up.
function roundToEven(value, digits) {
  const [mantissa, power] = value.toExponential(digits + 40).split("e");
  const tie = mantissa.match(/^(.*[02468])\.?50{40}$/);
  return Number(tie ? `${tie[1]}e${power}` : value.toPrecision(digits));
}
