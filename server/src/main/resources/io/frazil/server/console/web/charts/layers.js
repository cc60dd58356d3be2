// Lays out a graph without cycles from left to right. Each node goes in the layer after the last of its inputs, and an edge
// that skips layers gets a lane of its own through them, so that it passes behind no node.

export const NODE = { width: 200, height: 104 };
const LANE = 8;
const GAP = { x: 56, y: 18 };

function layersOf(ids, edges) {
  const layer = new Map(ids.map(id => [id, 0]));
  // A sink may write the topic that it reads. The bound ends the search in such a cycle.
  for (let round = 0, moved = true; moved && round < ids.length; round++) {
    moved = false;
    for (const { from, to } of edges) {
      if (layer.get(to) <= layer.get(from) && layer.get(from) < ids.length - 1) {
        layer.set(to, layer.get(from) + 1);
        moved = true;
      }
    }
  }
  const used = [...new Set(layer.values())].sort((first, second) => first - second);
  return new Map(ids.map(id => [id, used.indexOf(layer.get(id))]));
}

const middle = slot => slot.y + slot.height / 2;

const mean = slots => slots.reduce((sum, slot) => sum + middle(slot), 0) / slots.length;

/** Puts the slots of one layer as near to where they want to be as their order and sizes allow. */
function place(slots, wish) {
  const wishes = new Map(slots.map(slot => [slot, wish(slot)]));
  slots.sort((first, second) => wishes.get(first) - wishes.get(second));
  let free = -Infinity;
  for (const slot of slots) {
    slot.y = Math.max(free, wishes.get(slot) - slot.height / 2);
    free = slot.y + slot.height + GAP.y;
  }
  const drift = mean(slots) - slots.reduce((sum, slot) => sum + wishes.get(slot), 0) / slots.length;
  slots.forEach(slot => { slot.y -= drift; });
}

function pathThrough(slots) {
  return slots.slice(1).map((slot, index) => {
    const previous = slots[index];
    const [x1, y1, x2, y2] = [previous.x + NODE.width, middle(previous), slot.x, middle(slot)];
    return `${index === 0 ? 'M' : 'L'}${x1},${y1} C${x1 + GAP.x / 2},${y1} ${x2 - GAP.x / 2},${y2} ${x2},${y2}`;
  }).join(' ');
}

/** Gives the place of each node by its id, an SVG path for each edge, and the size of the whole. */
export function layOut(ids, edges) {
  const layer = layersOf(ids, edges);
  const layers = [];
  const addSlot = (number, height) => {
    const slot = { x: number * (NODE.width + GAP.x), y: 0, height, inputs: [], outputs: [] };
    (layers[number] ??= []).push(slot);
    return slot;
  };
  const places = new Map(ids.map(id => [id, addSlot(layer.get(id), NODE.height)]));
  const routes = edges.map(({ from, to }) => {
    const route = [places.get(from)];
    for (let number = layer.get(from) + 1; number < layer.get(to); number++) {
      route.push(addSlot(number, LANE));
    }
    route.push(places.get(to));
    route.slice(1).forEach((slot, index) => {
      slot.inputs.push(route[index]);
      route[index].outputs.push(slot);
    });
    return route;
  });
  const towards = side => slot => (slot[side].length > 0 ? mean(slot[side]) : middle(slot));
  layers.forEach(slots => place(slots, towards('inputs')));
  layers.toReversed().forEach(slots => place(slots, towards('outputs')));
  layers.forEach(slots => place(slots, towards('inputs')));
  const all = layers.flat();
  const top = Math.min(...all.map(slot => slot.y));
  all.forEach(slot => { slot.y -= top; });
  return {
    places,
    paths: routes.map(pathThrough),
    width: layers.length * (NODE.width + GAP.x) - GAP.x,
    height: Math.max(...all.map(slot => slot.y + slot.height)),
  };
}
