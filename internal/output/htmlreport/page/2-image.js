// The colours are those of internal/output/picture.
const RAMP = [[250, 232, 80], [90, 200, 100], [35, 145, 140], [60, 82, 140], [60, 10, 85]];
const ALL = -1;

function labelColor(codes) {
  if (codes.every((code) => code === 0)) return [0, 0, 0];
  let hash = 0;
  for (const code of codes) {
    hash = Math.imul(hash ^ code, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return [24, 16, 8].map((shift) => 64 + ((((hash >>> shift) & 255) * 3) >> 2));
}

function rampColor(unit) {
  const position = unit * (RAMP.length - 1);
  const stop = Math.min(Math.floor(position), RAMP.length - 2);
  return RAMP[stop].map((c, i) => c + (RAMP[stop + 1][i] - c) * (position - stop));
}

// An ImageView shows the sides of one image next to each other, with one zoom and one cursor.
class ImageView {
  constructor(image) {
    this.image = image;
    ({ Width: this.width, Height: this.height, Planes: this.planes } = image.window);
    this.words = image.channels.at(-1).Word + 1;
    this.plane = this.channel = ALL;
    this.zoom = 1;
    this.corner = [0, 0]; // the top left of what is in view, as a share of the picture
    const compared = image.reference && (image.driver || image.marks);
    this.panes = [...image.sides, ...(compared ? ["difference"] : [])].map((side) => this.pane(side));
    this.node = element("div", { className: "image" }, this.controls(), element("div", { className: "panes" }, this.panes.map((p) => p.figure)));

    const pixels = this.width * this.height;
    let first = 0;
    for (let cell = 0; image.marks && cell < pixels * this.planes; cell++) {
      if (markOf(image, cell) > markOf(image, first)) first = cell;
    }
    if (markOf(image, first) === WRONG) this.openOn(first);
    this.paint();
    this.point(first % this.width, Math.floor(first / this.width) % this.height);
  }

  // openOn chooses the plane of a wrong cell. Depth hides stencil, so it also chooses the one of them that is wrong.
  openOn(cell) {
    const { image } = this;
    if (this.planeSelector) this.planeSelector.value = this.plane = Math.floor(cell / this.width / this.height);
    const differs = (channel) => image.sides.length > 1 && this.code("reference", cell, channel) !== this.code("driver", cell, channel);
    if (image.palette.kind === "depth" && image.channels.length > 1 && differs(image.channels[1])) this.channelSelector.value = this.channel = 1;
  }

  planeName(plane) {
    const { samples, size, window } = this.image;
    const index = window.FirstPlane + plane;
    return [size[2] > samples && `layer ${Math.floor(index / samples)}`, samples > 1 && `sample ${index % samples}`].filter(Boolean).join(", ");
  }

  controls() {
    const { image } = this;
    const selector = (property, all, names) => {
      const options = [new Option(all, ALL), ...names.map((name, i) => new Option(name, i))];
      const onchange = (event) => {
        this[property] = Number(event.target.value);
        this.paint();
        this.point(...this.pixel);
      };
      return names.length > 1 && element("select", { className: property, ariaLabel: property, onchange }, options);
    };
    const channels = image.palette.kind === "depth" ? ["depth", "stencil"] : ["red", "green", "blue", "alpha"];
    this.planeSelector = selector("plane", image.samples > 1 ? "all samples" : "all layers", range(this.planes).map((i) => this.planeName(i)));
    this.channelSelector = selector("channel", "all channels", channels.slice(0, image.channels.length));
    const zoom = (label, name, factor) => element("button", { className: name, ariaLabel: name, onclick: () => this.zoomBy(factor) }, label);
    const { kind, low, high } = image.palette;
    const scale = `${kind === "depth" ? "depth from yellow to violet" : "black to white"} is ${+low.toPrecision(4)} to ${+high.toPrecision(4)}`;
    const stencil = kind === "depth" && image.channels.length > 1 && "; stencil is in false colour";
    return element("div", { className: "controls" },
      this.planeSelector, this.channelSelector,
      zoom("+", "zoom-in", 2), zoom("\u2212", "zoom-out", 0.5),
      text("faint", kind === "labels" ? "false colour; 0 is black" : scale, stencil, this.windowNote()));
  }

  windowNote() {
    const { X, Y, Step } = this.image.window;
    if (Step > 1) return `; one pixel in ${Step} each way is shown`;
    const cropped = this.width < this.image.size[0] || this.height < this.image.size[1];
    return cropped && `; cropped to ${this.width}\u00d7${this.height} from (${X}, ${Y})`;
  }

  pane(side) {
    const canvas = element("canvas", { width: this.width, height: this.height });
    const cursor = element("div", { className: "cursor" });
    const values = element("div", { className: "values", ariaLive: side === this.image.sides.at(-1) ? "polite" : null });
    const frame = element("div", { className: "frame", tabIndex: 0, role: "application", ariaLabel: `${side}: the arrow keys move the cursor, + and - zoom` }, canvas, cursor);
    const aspect = Math.min(Math.max(this.width / this.height, 1 / 8), 8); // a single row or column must still be seen
    Object.assign(frame.style, { aspectRatio: aspect, width: `${100 * Math.min(aspect, 1)}%` });
    frame.onkeydown = (event) => this.press(event);
    let grip; // where the pointer was while it drags
    frame.ondragstart = frame.onselectstart = (event) => event.preventDefault(); // a double-click would select the picture, and a drag then take it along
    frame.onpointerdown = (event) => {
      frame.setPointerCapture(event.pointerId);
      grip = [event.clientX, event.clientY];
    };
    frame.onpointerup = frame.onpointercancel = () => (grip = null);
    frame.onpointermove = (event) => {
      const box = frame.getBoundingClientRect();
      if (grip) {
        this.corner = [this.corner[0] - (event.clientX - grip[0]) / box.width / this.zoom, this.corner[1] - (event.clientY - grip[1]) / box.height / this.zoom];
        grip = [event.clientX, event.clientY];
      }
      const within = (share, size) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
      const x = within(this.corner[0] + (event.clientX - box.left) / box.width / this.zoom, this.width);
      const y = within(this.corner[1] + (event.clientY - box.top) / box.height / this.zoom, this.height);
      this.point(x, this.height - 1 - y);
    };
    frame.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey && this.zoom === 1) return; // the page must still scroll
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.25 : 0.8);
    };
    frame.ondblclick = () => this.zoomBy(2);
    const key = side === "difference" && legend(this.image);
    return { side, canvas, cursor, values, figure: element("figure", { className: side }, element("figcaption", {}, side, key), frame, values) };
  }

  press(event) {
    const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(direction || factor)) return;
    event.preventDefault();
    if (factor) return this.zoomBy(factor);
    const size = [this.width, this.height];
    const [x, y] = this.pixel.map((at, axis) => Math.min(Math.max(at + direction[axis] * (event.shiftKey ? 8 : 1), 0), size[axis] - 1));
    const edges = [x / this.width, 1 - (y + 1) / this.height]; // the view follows the cursor
    this.corner = this.corner.map((corner, axis) => Math.min(Math.max(corner, edges[axis] + 1 / size[axis] - 1 / this.zoom), edges[axis]));
    this.point(x, y);
  }

  cells(x, y) {
    return (this.plane === ALL ? range(this.planes) : [this.plane]).map((plane) => (plane * this.height + y) * this.width + x);
  }

  code(side, cell, { Word, Shift, Bits }) {
    const word = this.image[side][cell * this.words + Word];
    return Bits === 32 ? word : (word >>> Shift) & ((1 << Bits) - 1);
  }

  color(side, cell) {
    const { kind, low, high } = this.image.palette;
    const channels = this.channel === ALL ? this.image.channels : [this.image.channels[this.channel]];
    if (channels[0].Encoding <= SIGNED) return labelColor(channels.map((channel) => this.code(side, cell, channel)));
    const unit = (channel) => Math.min(Math.max((valueOf(channel, this.code(side, cell, channel)) - low) / (high - low) || 0, 0), 1);
    if (kind === "depth") return rampColor(unit(channels[0]));
    if (channels.length === 1) return Array(3).fill(255 * unit(channels[0]));
    return [0, 1, 2].map((i) => (i < channels.length ? 255 * unit(channels[i]) : 0));
  }

  pixelColor(side, cells) {
    if (side === "difference") {
      const gravest = Math.max(...cells.map((cell) => markOf(this.image, cell)));
      if (gravest > 0) return MARKS[gravest].color;
      const [r, g, b] = this.pixelColor("reference", cells);
      return Array(3).fill(24 + (r + g + b) / 12);
    }
    const mean = [0, 0, 0];
    for (const cell of cells) this.color(side, cell).forEach((c, i) => (mean[i] += c / cells.length));
    return mean;
  }

  paint() {
    for (const { side, canvas } of this.panes) {
      const picture = new ImageData(this.width, this.height);
      picture.data.fill(255);
      for (let y = 0; y < this.height; y++) {
        for (let x = 0; x < this.width; x++) {
          picture.data.set(this.pixelColor(side, this.cells(x, y)), 4 * ((this.height - 1 - y) * this.width + x));
        }
      }
      canvas.getContext("2d").putImageData(picture, 0, 0);
    }
  }

  // zoomBy keeps the pixel under the cursor where it is.
  zoomBy(factor) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), Math.max(this.width, this.height, 4) / 2);
    const focus = [(this.pixel[0] + 0.5) / this.width, 1 - (this.pixel[1] + 0.5) / this.height];
    this.corner = this.corner.map((corner, axis) => focus[axis] - ((focus[axis] - corner) * this.zoom) / zoom);
    this.zoom = zoom;
    this.point(...this.pixel);
  }

  point(x, y) {
    this.pixel = [x, y];
    this.corner = this.corner.map((corner) => Math.min(Math.max(corner, 0), 1 - 1 / this.zoom));
    const place = (node, left, top, width, height) => {
      const percent = (share) => `${100 * share * this.zoom}%`;
      Object.assign(node.style, { left: percent(left - this.corner[0]), top: percent(top - this.corner[1]), width: percent(width), height: percent(height) });
    };
    for (const { side, canvas, cursor, values } of this.panes) {
      place(canvas, 0, 0, 1, 1);
      place(cursor, x / this.width, 1 - (y + 1) / this.height, 1 / this.width, 1 / this.height);
      const { X, Y, Step } = this.image.window;
      values.replaceChildren(text("faint", `pixel (${X + x * Step}, ${Y + y * Step})`), ...this.cells(x, y).map((cell) => this.describe(side, cell)));
    }
  }

  describe(side, cell) {
    const { image } = this;
    const mark = MARKS[markOf(image, cell)];
    const plane = image.size[2] > 1 ? `${this.planeName(Math.floor(cell / this.width / this.height))}: ` : "";
    if (side === "difference") return text(mark.name, plane, mark.words ?? (image.driver ? "the same" : "not wrong"));
    const channel = (c) => {
      const code = this.code(side, cell, c);
      return c.Encoding === UNSIGNED && code > 9 && image.channels.length === 1 ? `${code} (0x${code.toString(16)})` : format(c, code);
    };
    return text("", plane, image.channels.map(channel).join(", "));
  }
}
