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
    for (const side of ["reference", "driver", "wrong"]) {
      resource[side] &&= words.subarray(resource[side][0], resource[side][0] + resource[side][1]);
    }
    resource.sides = ["reference", "driver"].filter((side) => resource[side]);
  }
  return evidence;
}

// status says whether the cell at an index of those shown is "wrong", "excused", or the same on both sides.
function status(resource, cell, words = 1) {
  if (resource.wrong && (resource.wrong[cell >> 5] >>> (cell & 31)) & 1) return "wrong";
  if (resource.sides.length < 2) return "";
  for (let i = cell * words; i < (cell + 1) * words; i++) {
    if (resource.reference[i] !== resource.driver[i]) return "excused";
  }
  return "";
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

// format gives just enough digits to tell a value from its neighbours.
function format(number, code) {
  const value = valueOf(number, code);
  if (number.Encoding <= SIGNED || !Number.isFinite(value)) return String(value);
  if (number.Bits < 32) return String(Number(value.toPrecision(Math.ceil(number.Bits * Math.log10(2)) + 1)));
  return String(range(9).map((i) => Number(value.toPrecision(i + 1))).find((short) => Math.fround(short) === value));
}
