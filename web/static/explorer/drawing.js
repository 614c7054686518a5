// Draws a graph whose nodes and relationships can be inspected. Zooming in moves the nodes apart, and leaves their size alone.

const imported = (name) => import(document.getElementById(`${name}-module`).href);
const [{ arrange, surround, Room }, { forms, label, LINE, RADIUS }] = await Promise.all(["layout", "captions"].map(imported));

const MAX_NODES = 500;
const MIN_SCALE = 0.86; // Zooming out shrinks nodes and captions this far, and then hides those captions that no longer fit.
const FEW_LINKS = 20; // Up to here, each link shows its type.
const BEND = 36; // pixels between links that join the same two nodes

function shape(name, attributes = {}, ...children) {
  const made = set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);
  made.append(...children);
  return made;
}

function html(name, attributes = {}, ...children) {
  const made = set(document.createElement(name), attributes);
  made.append(...children);
  return made;
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;

customElements.define("graph-drawing", class extends HTMLElement {
  nodes = new Map();
  links = new Map();
  pointers = new Map();
  view = { x: 0, y: 0, zoom: 1 };

  connectedCallback() {
    [this.svg, this.finder, this.inspector] = ["svg", "input", ".inspector"].map((part) => this.querySelector(part));
    const actions = {
      in: () => this.zoom(1.4),
      out: () => this.zoom(1 / 1.4),
      fit: () => this.fit(),
      arrange: () => this.arrange(),
      close: () => this.choose(null),
      expand: () => this.expand(this.chosen),
    };
    this.add(JSON.parse(this.dataset.graph));
    // It has no size while the table is shown in its place.
    new ResizeObserver(() => this.svg.clientWidth && (this.arranged ? this.draw() : this.arrange())).observe(this.svg);
    this.finder.addEventListener("input", () => this.choose(null));
    this.finder.addEventListener("keydown", ({ key }) => key === "Enter" && this.found()[0] && this.goTo(this.found()[0]));
    this.addEventListener("keydown", ({ key }) => key === "Escape" && this.choose(null));
    this.addEventListener("click", ({ target }) => actions[target.dataset.action]?.());
    this.svg.addEventListener("click", (event) => this.dragged || this.choose(this.under(event)));
    this.svg.addEventListener("dblclick", (event) => this.expand(this.under(event)));
    this.svg.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.goTo(this.under(event));
    });
    this.svg.addEventListener("pointerdown", (event) => this.drag(event));
    this.svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // A plain wheel scrolls the page.
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 300), event);
    }, { passive: false });
  }

  under({ target }) {
    return this.nodes.get(target.closest("[data-node]")?.dataset.node) ?? this.links.get(target.closest("[data-link]")?.dataset.link);
  }

  found() {
    const wanted = folded(this.finder.value.trim());
    const matches = [...this.nodes.values()].filter(({ caption }) => wanted && folded(caption).includes(wanted));
    return matches.sort((a, b) => a.caption.length - b.caption.length);
  }

  // Returns the nodes and the links that were new.
  add({ nodes, links }) {
    const added = { nodes: nodes.filter(({ id }) => !this.nodes.has(id)), links: links.filter(({ id }) => !this.links.has(id)) };
    added.nodes.forEach((node) => this.addNode(node));
    added.links.forEach((link) => this.addLink(link));
    const kinds = Map.groupBy(this.nodes.values(), ({ kind }) => kind).values();
    this.querySelector(".legend").replaceChildren(...kinds.map(([{ kind, noun }]) => html("span", { class: "node", "data-kind": kind }, noun)));
    return added;
  }

  addNode(node) {
    Object.assign(node, { noun: node.noun ?? node.kind, links: [], forms: forms(node.caption), fetched: 0, more: true });
    Object.assign(node, { width: Math.max(node.forms[0].width, 2 * RADIUS) + 6, height: 2 * RADIUS + LINE + 3 });
    node.shape = shape(
      "g",
      { role: "button", tabindex: 0, "data-kind": node.kind, "data-node": node.id },
      shape("title", {}, `${node.noun}: ${node.caption}`),
      shape("circle", { class: "halo", r: 2 * RADIUS }),
      shape("circle", { r: RADIUS }),
      shape("text"),
    );
    this.nodes.set(node.id, node);
    this.querySelector(".nodes").append(node.shape);
  }

  addLink(link) {
    const [from, to] = [this.nodes.get(link.start), this.nodes.get(link.end)];
    const parallel = from.links.filter((other) => (other.from === from ? other.to : other.from) === to).length;
    Object.assign(link, { from, to, parallel, forms: forms(link.caption) });
    link.shape = shape(
      "g",
      { "data-link": link.id, "data-type": link.type },
      shape("title", {}, link.caption),
      shape("path", { class: "halo" }),
      shape("path", { "marker-end": "url(#arrow)" }),
      shape("text", {}, link.caption),
    );
    for (const end of new Set([from, to])) end.links.push(link);
    this.links.set(link.id, link);
    this.querySelector(".links").append(link.shape);
  }

  // Fetches the node's relationships a page at a time, until one page brings something new.
  async expand(node) {
    if (!node?.links || !this.dataset.around || this.ariaBusy) return;
    if (this.nodes.size >= MAX_NODES) return this.say(`The picture is full at ${MAX_NODES} nodes. Run a narrower query.`);
    const others = [...this.nodes.values()];
    let added = { nodes: [], links: [] };
    this.ariaBusy = true;
    try {
      while (node.more && !added.links.length) {
        const response = await fetch(`${this.dataset.around}?${new URLSearchParams({ node: node.id, skip: node.fetched })}`);
        const found = await response.json();
        Object.assign(node, { fetched: node.fetched + found.links.length, more: found.more });
        added = this.add(found);
      }
      const { x, y, zoom } = this.view;
      surround(node, added.nodes, others, { x, y, width: this.svg.clientWidth / zoom, height: (this.svg.clientHeight - 2 * LINE) / zoom });
      this.choose(node);
      const outside = added.nodes.every((one) => this.isInSight(one)) ? "" : " Some had no room in the picture: Fit shows them.";
      this.say((node.more ? "It has more neighbours. Add them the same way." : "All its neighbours are shown.") + outside);
    } catch {
      this.say("Its neighbours could not be fetched. Reload the page, and try again.");
    } finally {
      this.ariaBusy = null;
    }
  }

  say(text) {
    this.querySelector("[role=status]").textContent = text;
  }

  choose(one) {
    const hadFocus = this.inspector.matches(":focus-within");
    if (hadFocus && !one) (this.chosen.from ?? this.chosen).shape.focus();
    this.chosen = one;
    this.inspector.hidden = !one;
    this.draw();
    if (one) this.inspect(one);
  }

  isInSight({ at: { x, y } }) {
    const { width, height } = this.svg.viewBox.baseVal;
    return x > 0 && y > 0 && x < width && y < height;
  }

  // As `choose`, for the keyboard, and for something that may be out of sight.
  goTo(one) {
    const node = one.from ?? one;
    if (!this.isInSight(node)) Object.assign(this.view, { x: node.x, y: node.y });
    this.choose(one);
    this.inspector.querySelector("h2").focus({ preventScroll: true });
  }

  // A node lists its relationships, and a relationship its two ends.
  inspect(one) {
    const part = (selector) => this.inspector.querySelector(selector);
    const button = (target, text) => Object.assign(html("button", { class: target.kind ? "node" : "relationship" }, text), { onclick: () => this.goTo(target) });
    const end = (node) => set(button(node, node.caption), { "data-kind": node.kind, dir: "auto" });
    const rows = one.links?.map((link) => (link.from === one ? [button(link, `${link.caption} →`), end(link.to)] : [button(link, `← ${link.caption}`), end(link.from)]));
    part(".label").textContent = one.noun ?? "Relationship";
    part("h2").textContent = one.caption;
    part("[data-action=expand]").hidden = !(one.more && this.dataset.around);
    Object.assign(part("a"), { href: one.page ?? "", hidden: !one.page });
    part("dl").replaceChildren(...Object.entries(one.properties).flatMap(([key, value]) => [html("dt", {}, key), html("dd", {}, value)]));
    part("ul").replaceChildren(...(rows ?? [["From", end(one.from)], ["To", end(one.to)]]).map((row) => html("li", {}, ...row)));
    this.inspector.classList.toggle("left", (one.from ?? one).at.x > this.svg.viewBox.baseVal.width / 2);
  }

  // One pointer moves a node or the whole picture, and two zoom.
  drag(start) {
    if (start.button) return;
    const { pointers, view } = this;
    const node = this.under(start)?.links && this.under(start);
    const over = new AbortController();
    const listen = (type, act) => addEventListener(type, (event) => event.pointerId === start.pointerId && act(event), { signal: over.signal });
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    pointers.set(start.pointerId, start);
    this.dragged = false;
    listen("pointermove", (event) => {
      if (!(this.dragged ||= apart(event, start) > 5)) return;
      const last = pointers.get(start.pointerId);
      const other = [...pointers.values()].find((one) => one !== last);
      pointers.set(start.pointerId, event);
      if (other) return this.zoom(apart(event, other) / apart(last, other) || 1, other);
      const [thing, scale] = node ? [node, 1 / view.zoom] : [view, -1 / view.zoom];
      thing.x += scale * (event.clientX - last.clientX);
      thing.y += scale * (event.clientY - last.clientY);
      this.draw();
    });
    for (const type of ["pointerup", "pointercancel"]) listen(type, () => pointers.delete(start.pointerId) && over.abort());
  }

  // What is under the pointer stays there.
  zoom(factor, pointer) {
    const { view } = this;
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const zoom = Math.min(Math.max(view.zoom * factor, 0.05), 8);
    if (pointer) {
      view.x += (pointer.clientX - left - width / 2) * (1 / view.zoom - 1 / zoom);
      view.y += (pointer.clientY - top - height / 2) * (1 / view.zoom - 1 / zoom);
    }
    view.zoom = zoom;
    this.draw();
  }

  arrange() {
    arrange([...this.nodes.values()], [...this.links.values()], { width: this.svg.clientWidth, height: this.svg.clientHeight - 2 * LINE });
    this.arranged = true;
    this.fit();
  }

  fit() {
    const edges = (along, size) => [...this.nodes.values()].flatMap((node) => [node[along] - node[size] / 2, node[along] + node[size] / 2]);
    const [xs, ys] = [edges("x", "width"), edges("y", "height")];
    const scale = (room, values) => room / (Math.max(...values) - Math.min(...values));
    Object.assign(this.view, { x: middle(xs), y: middle(ys), zoom: Math.min(scale(this.svg.clientWidth, xs), scale(this.svg.clientHeight - 2 * LINE, ys), 1) });
    this.draw();
  }

  // What is chosen or found stands out with its neighbours, and is labelled first.
  draw() {
    const { view, chosen, svg } = this;
    const scale = Math.min(Math.max(view.zoom, MIN_SCALE), 1);
    const [width, height, zoom] = [svg.clientWidth, svg.clientHeight, view.zoom].map((size) => size / scale);
    set(svg, { viewBox: `0 0 ${width} ${height}` });
    const links = new Set(chosen ? (chosen.links ?? [chosen]) : []);
    const near = new Set(chosen ? [chosen, ...[...links].flatMap(({ from, to }) => [from, to])] : this.found());
    const nodes = [...this.nodes.values()].sort((a, b) => (b === chosen) - (a === chosen) || b.links.length - a.links.length);
    for (const node of nodes) node.at = { x: (node.x - view.x) * zoom + width / 2, y: (node.y - view.y) * zoom + (height - LINE) / 2 };
    const room = new Room(width, height);
    label(nodes.filter((node) => near.has(node)), room);
    for (const link of links) drawLink(link, true, room);
    label(nodes.filter((node) => !near.has(node)), room);
    for (const link of this.links.values()) if (!links.has(link)) drawLink(link, this.links.size <= FEW_LINKS, room);
    nodes.forEach(drawNode);
    for (const one of [...nodes, ...this.links.values()]) {
      one.shape.classList.toggle("chosen", one === chosen);
      one.shape.classList.toggle("near", near.has(one) || links.has(one));
    }
    svg.classList.toggle("focused", Boolean(chosen || this.finder.value.trim()));
  }
});

// A caption for which there is no room shows on hover or focus.
function drawNode({ shape: drawn, at, label, forms }) {
  const { lines, dx = 0, dy = RADIUS + LINE / 2 } = label ?? forms[0];
  const spans = lines.map((line, row) => shape("tspan", { x: dx, y: dy + LINE * (row - (lines.length - 1) / 2) }, line));
  const form = String([dx, dy, lines]);
  // An element that is replaced between a press and its release gets no click.
  if (drawn.lastChild.dataset.form !== form) set(drawn.lastChild, { "data-form": form }).replaceChildren(...spans);
  set(drawn, { transform: `translate(${at.x} ${at.y})` }).classList.toggle("crowded", !label);
}

// Links that join the same two nodes bend to either side, and a node's link to itself is a loop.
function drawLink(link, isNamed, room) {
  const { shape: { children: [, halo, line, text] }, from, to, parallel } = link;
  const [{ x: x1, y: y1 }, { x: x2, y: y2 }] = [from.at, to.at];
  const bend = (Math.ceil(parallel / 2) * BEND * (parallel % 2 ? 1 : -1) * (from.id < to.id ? 1 : -1)) / (Math.hypot(x2 - x1, y2 - y1) || 1);
  let [x, y] = [(x1 + x2) / 2 + bend * (y1 - y2), (y1 + y2) / 2 + bend * (x2 - x1)];
  const short = (RADIUS + 2) / (Math.hypot(x2 - x, y2 - y) || 1);
  let d = `M${x1} ${y1}Q${x} ${y} ${x2 + (x - x2) * short} ${y2 + (y - y2) * short}`;
  [x, y] = [(x + (x1 + x2) / 2) / 2, (y + (y1 + y2) / 2) / 2];
  if (from === to) {
    const size = BEND * (1 + parallel / 2);
    [d, y] = [`M${x1} ${y1}c${-size} ${-size} ${size} ${-size} ${RADIUS} ${-RADIUS}`, y - size];
  }
  set(halo, { d });
  set(line, { d, opacity: Math.min(2.5 / Math.sqrt(Math.max(from.links.length, to.links.length)), 0.8) }); // A hub's would hide the rest.
  set(text, { x, y, display: isNamed && room.claim(link, { ...link.forms.at(-1), x, y }) ? "inline" : "none" });
}
