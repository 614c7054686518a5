// Draws a result as a graph that grows where it is clicked. Zooming moves the nodes apart, and leaves their size alone.

const { arrange, scatter, Room } = await import(document.getElementById("layout-module").href);

const MAX_NODES = 500;
const RADIUS = 8;
const CAPTION = 24; // characters
const LETTER = 6.8; // a letter's width in pixels, near enough
const LINE = 7; // half a caption's height
const FEW_LINKS = 10; // Up to here, each link shows its type.

function shape(name, attributes = {}, ...children) {
  const made = set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);
  made.append(...children);
  return made;
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const html = (name, textContent, more) => Object.assign(document.createElement(name), { textContent, ...more });
const short = (text) => (text.length > CAPTION ? `${text.slice(0, CAPTION - 1).trimEnd()}…` : text);
const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
const span = (values) => Math.max(...values) - Math.min(...values) || 1;

customElements.define("graph-drawing", class extends HTMLElement {
  nodes = new Map();
  links = new Map();
  view = { x: 0, y: 0, across: 1, down: 1 };

  connectedCallback() {
    this.svg = this.querySelector("svg");
    this.add(JSON.parse(this.dataset.graph), { x: 0, y: 0 });
    new ResizeObserver(() => this.fit()).observe(this.svg);
    this.svg.addEventListener("pointerdown", (event) => this.drag(event));
    this.svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // A plain wheel scrolls the page.
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 300));
    }, { passive: false });
    for (const button of this.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => (button.dataset.zoom === "fit" ? this.fit() : this.zoom(button.dataset.zoom)));
    }
  }

  // Returns how many nodes and links were new.
  add({ nodes, links }, origin) {
    const newNodes = nodes.filter(({ id }) => !this.nodes.has(id));
    const newLinks = links.filter(({ id }) => !this.links.has(id));
    newNodes.forEach((node) => this.addNode(node));
    newLinks.forEach((link) => this.addLink(link));
    scatter(newNodes, origin);
    if (newNodes.length) arrange([...this.nodes.values()], [...this.links.values()]);
    const kinds = new Set([...this.nodes.values()].map(({ kind }) => kind));
    const keys = [...kinds].map((kind) => set(html("span", kind), { class: "node", "data-kind": kind }));
    this.querySelector(".legend").replaceChildren(...keys);
    return newNodes.length + newLinks.length;
  }

  addNode(node) {
    Object.assign(node, { degree: 0, fetched: 0, more: true });
    node.shape = shape(
      "g",
      { role: "button", tabindex: 0, "aria-label": `${node.kind}: ${short(node.caption)}`, "data-kind": node.kind, "data-id": node.id },
      shape("title", {}, node.caption),
      shape("circle", { class: "halo", r: 2 * RADIUS }),
      shape("circle", { r: RADIUS }),
      shape("text", {}, short(node.caption)),
    );
    node.shape.addEventListener("click", () => this.dragged || this.choose(node));
    node.shape.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.choose(node);
    });
    this.nodes.set(node.id, node);
    this.querySelector(".nodes").append(node.shape);
  }

  addLink(link) {
    Object.assign(link, { from: this.nodes.get(link.start), to: this.nodes.get(link.end) });
    link.shape = shape("g", {}, shape("title", {}, link.type), shape("line", { "marker-end": "url(#arrow)" }), shape("text", {}, link.type));
    link.from.degree++;
    link.to.degree++;
    this.links.set(link.id, link);
    this.querySelector(".links").append(link.shape);
  }

  async choose(node) {
    this.chosen = node;
    this.inspect(node);
    this.draw();
    if (this.ariaBusy) return;
    if (this.nodes.size >= MAX_NODES) return this.say(`The picture is full at ${MAX_NODES} nodes. Run a narrower query.`);
    this.ariaBusy = true;
    try {
      await this.expand(node);
      this.say(node.more ? "It has more neighbours. Click it again for them." : "All its neighbours are shown.");
    } catch {
      this.say("Its neighbours could not be fetched. Reload the page, and try again.");
    } finally {
      this.ariaBusy = null;
    }
  }

  // Fetches the node's relationships a page at a time, until one page brings something new.
  async expand(node) {
    let added = 0;
    while (node.more && !added) {
      const response = await fetch(`${this.dataset.around}?${new URLSearchParams({ node: node.id, skip: node.fetched })}`);
      const found = await response.json();
      Object.assign(node, { fetched: node.fetched + found.links.length, more: found.more });
      added = this.add(found, node);
    }
    if (added) this.moved ? this.draw() : this.fit();
  }

  say(text) {
    this.querySelector("[role=status]").textContent = text;
  }

  inspect({ caption, page, properties }) {
    const inspector = this.querySelector(".inspector");
    const [heading, link, list] = inspector.children;
    heading.textContent = caption;
    Object.assign(link, { href: page ?? "", hidden: !page });
    list.replaceChildren(...Object.entries(properties).flatMap(([key, value]) => [html("dt", key), html("dd", value)]));
    inspector.hidden = false;
  }

  drag(start) {
    if (start.button) return;
    const node = this.nodes.get(start.target.closest("[data-id]")?.dataset.id);
    const [thing, sign] = node ? [node, 1] : [this.view, -1];
    const { x, y } = thing;
    const over = new AbortController();
    this.dragged = false;
    addEventListener("pointermove", (event) => {
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!this.dragged && Math.hypot(dx, dy) < 5) return;
      this.dragged = thing.pinned = true;
      this.moved ||= !node;
      Object.assign(thing, { x: x + (sign * dx) / this.view.across, y: y + (sign * dy) / this.view.down });
      this.draw();
    }, { signal: over.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => over.abort(), { signal: over.signal });
  }

  zoom(factor) {
    this.view.across *= factor;
    this.view.down *= factor;
    this.moved = true;
    this.draw();
  }

  // Each axis is stretched by itself, within reason, so that the picture uses the room that it has.
  fit() {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width) return;
    const [xs, ys] = ["x", "y"].map((axis) => [...this.nodes.values()].map((node) => node[axis]));
    const across = Math.min((0.8 * width) / span(xs), 2.4);
    const down = Math.min((height - 110) / span(ys), 1.8);
    this.view = { x: middle(xs), y: middle(ys), across: Math.min(across, 2 * down), down: Math.min(down, 2 * across) };
    this.moved = false;
    this.draw();
  }

  draw() {
    const { width, height } = this.svg.getBoundingClientRect();
    const { view, chosen } = this;
    const nodes = [...this.nodes.values()].sort((a, b) => (b === chosen) - (a === chosen) || b.degree - a.degree);
    const room = new Room(width, height);
    for (const node of nodes) {
      node.at = [(node.x - view.x) * view.across + width / 2, (node.y - view.y) * view.down + height / 2];
      room.take(...node.at, RADIUS - 1, RADIUS - 1);
    }
    for (const node of nodes) drawNode(node, node === chosen, room);
    for (const link of this.links.values()) {
      const isChosen = link.from === chosen || link.to === chosen;
      link.shape.classList.toggle("chosen", isChosen);
      drawLink(link, isChosen || this.links.size <= FEW_LINKS, room);
    }
  }
});

// A caption goes on the first side that is free. With none, it shows only on hover or focus.
function drawNode({ shape, caption, at: [x, y] }, isChosen, room) {
  const reach = (short(caption).length * LETTER) / 2;
  const [aside, away] = [reach + RADIUS + 4, RADIUS + LINE + 2];
  const sides = [[0, away], [0, -away], [aside, 0], [-aside, 0], [reach, away], [-reach, away], [reach, -away], [-reach, -away]];
  const free = sides.find(([dx, dy]) => room.claim(x + dx, y + dy, reach, LINE));
  const [dx, dy] = free ?? sides[0];
  if (isChosen && !free) room.take(x + dx, y + dy, reach, LINE);
  set(shape, { transform: `translate(${x} ${y})` });
  set(shape.lastChild, { x: dx, y: dy });
  shape.classList.toggle("crowded", !free && !isChosen);
  shape.classList.toggle("chosen", isChosen);
}

function drawLink({ shape: { children: [, line, text] }, type, from: { at: [x1, y1] }, to: { at: [x2, y2] } }, isNamed, room) {
  const share = 1 - (RADIUS + 2) / (Math.hypot(x2 - x1, y2 - y1) || 1);
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  set(line, { x1, y1, x2: x1 + (x2 - x1) * share, y2: y1 + (y2 - y1) * share });
  set(text, { x, y, display: isNamed && room.claim(x, y, (type.length * LETTER) / 2, LINE) ? "inline" : "none" });
}
