// Draws the concepts on a canvas, and pans, zooms and picks. It draws only when something has changed.

const MOST_EDGES = 1500;
const MOST_LABELS = 120;

class ConceptMap {
  constructor(canvas, concepts, onPick) {
    Object.assign(this, { canvas, onPick, pen: canvas.getContext("2d"), groups: [] });
    Object.assign(this, { x: 0, y: 0, scale: 1, selected: null, hovered: null, moved: false });
    this.concepts = concepts.slice().sort((a, b) => b.near.size - a.near.size);
    new ResizeObserver(() => this.refresh()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refresh());
    this.listen();
  }

  listen() {
    const { canvas } = this;
    let dragged = null;
    canvas.onpointerdown = (event) => {
      dragged = { distance: 0, x: event.clientX, y: event.clientY };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!dragged) return this.hover(this.conceptAt(event));
      const [dx, dy] = [event.clientX - dragged.x, event.clientY - dragged.y];
      dragged = { distance: dragged.distance + Math.hypot(dx, dy), x: event.clientX, y: event.clientY };
      if (dragged.distance >= 4) this.look(this.x - dx / this.scale, this.y - dy / this.scale, this.scale);
    };
    canvas.onpointerup = (event) => {
      if (dragged?.distance < 4) this.onPick(this.conceptAt(event));
      dragged = null;
    };
    canvas.onpointerleave = () => this.hover(null);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / 400), event.offsetX - this.width / 2, event.offsetY - this.height / 2);
    }, { passive: false });
  }

  get width() { return this.canvas.clientWidth; }
  get height() { return this.canvas.clientHeight; }

  show(groups) {
    this.groups = groups;
    this.fit();
  }

  // Until the viewer moves it, the map follows the window's size.
  fit() {
    this.moved = false;
    this.refresh();
  }

  look(x, y, scale) {
    Object.assign(this, { x, y, scale, moved: true });
    this.refresh();
  }

  zoom(factor, dx = 0, dy = 0) {
    const scale = Math.min(5, Math.max(0.01, this.scale * factor));
    const shift = 1 / this.scale - 1 / scale;
    this.look(this.x + dx * shift, this.y + dy * shift, scale);
  }

  select(concept) {
    this.selected = concept;
    if (concept && this.moved && !this.isInView(concept)) this.look(concept.x, concept.y, this.scale);
    this.refresh();
  }

  hover(concept) {
    if (concept === this.hovered) return;
    this.hovered = concept;
    this.canvas.style.cursor = concept ? "pointer" : "";
    this.refresh();
  }

  isInView({ left, top }) {
    return left > -20 && top > -20 && left < this.size.width + 20 && top < this.size.height + 20;
  }

  conceptAt({ offsetX, offsetY }) {
    let [best, least] = [null, 14];
    for (const concept of this.concepts) {
      const distance = Math.hypot(concept.left - offsetX, concept.top - offsetY);
      if (concept.shown && distance < least) [best, least] = [concept, distance];
    }
    return best;
  }

  refresh() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.draw();
    });
  }

  frameAll() {
    const reach = (axis, sign) => this.groups.reduce((most, g) => Math.max(most, sign * g[axis] + g.radius), 1);
    const [left, right, top, bottom] = [-reach("x", -1), reach("x", 1), -reach("y", -1), reach("y", 1)];
    const room = Math.min((this.width - 50) / (right - left), (this.height - 90) / (bottom - top));
    Object.assign(this, { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.max(0.005, Math.min(2.2, room)) });
  }

  draw() {
    const { canvas, pen, width, height } = this;
    if (!this.moved) this.frameAll();
    this.size = { width, height };
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const names = [...TIERS, "stale", "changed", "page", "ink", "faint", "group", "edge", "accent"];
    this.colors = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    for (const thing of [...this.groups, ...this.concepts]) {
      thing.left = (thing.x - this.x) * this.scale + width / 2;
      thing.top = (thing.y - this.y) * this.scale + height / 2;
    }
    const focus = this.hovered ?? this.selected;
    const isLit = (concept) => concept === focus || (concept.shown && (!focus || focus.near.has(concept)));
    const inView = this.concepts.filter((concept) => this.isInView(concept));
    for (const group of this.groups) this.disc(group, group.radius * this.scale, this.colors.group);
    this.drawEdges(inView.filter((concept) => concept.shown), focus ? 0.1 : 0.4);
    if (focus) this.drawArrows(focus);
    pen.setLineDash([]);
    for (const concept of inView) this.drawConcept(concept, isLit(concept) ? 1 : concept.shown ? 0.35 : 0.1);
    this.drawLabels(inView.filter(isLit), focus);
  }

  // Thousands of edges are slow to draw and say nothing, so they wait for a zoom or a filter.
  drawEdges(concepts, alpha) {
    const { pen } = this;
    const [links, sources] = [[], []];
    for (const from of concepts) {
      for (const to of from.linked) if (to.shown) links.push([from, to]);
      for (const to of from.restsOn) if (to.shown) sources.push([from, to]);
      if (links.length + sources.length > MOST_EDGES) break;
    }
    const count = links.length + sources.length;
    this.canvas.classList.toggle("crowded", count > MOST_EDGES);
    if (count > MOST_EDGES) return;
    Object.assign(pen, { strokeStyle: this.colors.edge, lineWidth: 1, globalAlpha: alpha / (1 + count / 400) });
    for (const [from, to] of links) this.line(from, to, []);
    for (const [from, to] of sources) this.line(from, to, [4, 4]);
  }

  drawArrows(focus) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.colors.accent, fillStyle: this.colors.accent, lineWidth: 1.3 });
    pen.globalAlpha = Math.max(0.15, 0.8 / (1 + focus.near.size / 80));
    for (const [kind, reverse, dash] of [["linked", "backlinks", []], ["restsOn", "dependents", [4, 4]]]) {
      for (const other of focus[kind]) this.arrow(focus, other, dash);
      for (const other of focus[reverse]) this.arrow(other, focus, dash);
    }
  }

  line(from, to, dash) {
    const { pen } = this;
    pen.setLineDash(dash);
    pen.beginPath();
    pen.moveTo(from.left, from.top);
    pen.lineTo(to.left, to.top);
    pen.stroke();
  }

  arrow(from, to, dash) {
    const { pen } = this;
    this.line(from, to, dash);
    const angle = Math.atan2(from.top - to.top, from.left - to.left);
    const [x, y] = [to.left + Math.cos(angle) * (this.radius(to) + 2), to.top + Math.sin(angle) * (this.radius(to) + 2)];
    pen.beginPath();
    pen.moveTo(x, y);
    for (const turn of [-0.4, 0.4]) pen.lineTo(x + 8 * Math.cos(angle + turn), y + 8 * Math.sin(angle + turn));
    pen.fill();
  }

  radius(concept) {
    const weight = Math.min(6, Math.sqrt(concept.near.size));
    return Math.max(1.5, Math.min((11 + weight) * this.scale, 5 + weight));
  }

  // Tiers differ in shape as well as colour: a disc, a square and a ring.
  drawConcept(concept, alpha) {
    const { pen, colors } = this;
    const radius = this.radius(concept);
    pen.globalAlpha = alpha;
    pen.lineWidth = radius < 4.5 ? 1 : 2;
    if (concept.tier === "machine-confirmed") {
      pen.fillStyle = colors[concept.tier];
      pen.fillRect(concept.left - radius * 0.8, concept.top - radius * 0.8, radius * 1.6, radius * 1.6);
    } else if (concept.tier === "human-reviewed") {
      this.disc(concept, radius, colors[concept.tier]);
    } else {
      if (radius >= 4.5) this.disc(concept, radius, colors.page);
      this.ring(concept, radius - 0.5, colors.unverified);
    }
    if (concept.stale) {
      this.ring(concept, radius * 1.4, colors.stale);
    } else if (concept.changed) {
      pen.setLineDash([3, 2]);
      this.ring(concept, radius * 1.4, colors.changed);
      pen.setLineDash([]);
    }
  }

  disc({ left, top }, radius, color) {
    this.pen.fillStyle = color;
    this.pen.beginPath();
    this.pen.arc(left, top, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  ring({ left, top }, radius, color) {
    this.pen.strokeStyle = color;
    this.pen.beginPath();
    this.pen.arc(left, top, radius, 0, 2 * Math.PI);
    this.pen.stroke();
  }

  // In order of importance; a label that would cover another is left out.
  drawLabels(concepts, focus) {
    const { pen, colors } = this;
    const taken = [];
    const write = (words, x, y, font, color) => {
      const text = words.length > 32 ? `${words.slice(0, 31)}…` : words;
      pen.font = `${font} system-ui, sans-serif`;
      const half = pen.measureText(text).width / 2 + 4;
      const left = x > 0 && x < this.size.width ? Math.min(Math.max(x, half), this.size.width - half) : x;
      if (taken.some((box) => Math.abs(box.left - left) < box.half + half && Math.abs(box.y - y) < 15)) return;
      taken.push({ left, y, half });
      pen.fillStyle = color;
      pen.strokeText(text, left, y);
      pen.fillText(text, left, y);
    };
    const label = (concept, font) =>
      write(concept.title, concept.left, concept.top + this.radius(concept) + 15, font, colors.ink);
    Object.assign(pen, { globalAlpha: 1, textAlign: "center", strokeStyle: colors.page, lineWidth: 3, lineJoin: "round" });
    if (focus) label(focus, "700 13px");
    for (const group of this.groups.slice(0, MOST_LABELS)) {
      const radius = group.radius * this.scale;
      const name = group.name.length > 20 ? group.name.replace(/.*\//, "…/") : group.name;
      if (radius > 22) write(name, group.left, group.top - radius - 5, "600 12px", colors.faint);
    }
    const hasRoom = this.scale >= 1 || concepts.length <= 30;
    const hubs = this.scale >= 0.5 ? 8 : 0;
    for (const concept of concepts.slice(0, hasRoom ? MOST_LABELS : hubs)) label(concept, "12px");
  }
}
