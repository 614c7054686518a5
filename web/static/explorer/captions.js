// Fits captions between the nodes. Each is as long as there is room for, so zooming in shows more of them.

export const RADIUS = 6;
export const LINE = 13; // pixels
const FORMS = [[1, 17], [2, 19], [3, 26]]; // lines, and characters on each
const LANDMARKS = 10; // nodes whose captions may cover other nodes, in a picture that is zoomed far out
const GAP = 6; // pixels that a longer form leaves clear

const pen = new OffscreenCanvas(0, 0).getContext("2d");
pen.font = `11px ${getComputedStyle(document.body).fontFamily}`;

// A text in each form, from the shortest, with its size.
export function forms(text) {
  return FORMS.map(([count, length]) => {
    const lines = text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, "gu")) ?? [""];
    if (lines.length > count) lines.splice(count - 1, Infinity, `${[...lines.slice(count - 1).join(" ")].slice(0, length - 1).join("").trimEnd()}…`);
    return { lines, width: Math.max(...lines.map((line) => pen.measureText(line).width)) + 2, height: lines.length * LINE };
  });
}

// Gives each node the `label` to show, or none if there is no room. The first nodes have the first choice.
export function label(nodes, room) {
  for (const node of nodes) node.label = null;
  for (const node of nodes.slice(0, LANDMARKS)) attempt(node, node.forms[0], room, 0, 1);
  for (const node of nodes) room.take(node.id, { ...node.at, width: 2 * RADIUS, height: 2 * RADIUS });
  // The layout left room under each node, so no caption goes aside before all have tried there.
  for (const node of nodes) attempt(node, node.forms[0], room, 0, 1);
  for (const node of nodes.filter(({ label }) => !label)) attempt(node, node.forms[0], room, 0);
  for (let form = 1; form < FORMS.length; form++) {
    for (const node of nodes.filter(({ label }) => label?.lines.at(-1).endsWith("…"))) attempt(node, node.forms[form], room, GAP);
  }
}

function attempt(node, form, room, gap, sides = 4) {
  const [aside, away] = [form.width / 2 + RADIUS + gap + 2, form.height / 2 + RADIUS + gap / 2 + 0.5];
  for (const [dx, dy] of [[0, away], [0, -away], [aside, 0], [-aside, 0]].slice(0, sides)) {
    if (room.claim(node, { ...form, x: node.at.x + dx, y: node.at.y + dy }, gap)) return (node.label = { ...form, dx, dy });
  }
}
