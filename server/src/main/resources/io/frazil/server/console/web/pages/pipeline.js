// The pipeline as a graph, from topics through views to sinks, and what is failing in it.

import { layOut, NODE } from '../charts/layers.js';
import { addressOf, displayName, healthOf, onCatalog } from '../data/catalog.js';
import { drawing, element, setChildren, whenChanged } from '../parts/dom.js';
import { measuresOf } from '../parts/health.js';
import { icon } from '../parts/icons.js';
import { emptyBox, failureBox, heading, stateBadge } from '../parts/messages.js';

const RELATION_KINDS = new Set(['source', 'table', 'materialized view', 'view', 'sink']);

/** The graph shrinks to fit its card, down to this share of its size. Beyond that it scrolls. */
const LEAST_SCALE = 0.8;

const EXAMPLE = `CREATE SOURCE clicks (page text, at timestamptz)
WITH (connector = 'kafka', topic = 'clicks') FORMAT PLAIN ENCODE JSON;`;

const idOf = (kind, name) => `${RELATION_KINDS.has(kind) ? 'relation' : kind} ${name}`;

/** Gives the nodes, which have an address if they are relations that the user may read, and the edges. */
function graphOf({ relations, lineage }) {
  const nodes = new Map();
  const add = (kind, name, address) => {
    const id = idOf(kind, name);
    nodes.set(id, nodes.get(id) ?? { id, kind, name, address });
    return id;
  };
  relations.forEach(relation => add(relation.kind, displayName(relation), addressOf(relation)));
  const edges = lineage.map(edge => ({
    from: add(edge.upstream_kind, edge.upstream), to: add(edge.downstream_kind, edge.downstream),
  }));
  return { nodes: [...nodes.values()], edges };
}

function nodeCard({ kind, name, address }, place, inputs) {
  const badge = element('span');
  const measures = element('dl');
  const node = element(address ? 'a' : 'div', { class: 'node', href: address, title: name },
    element('span', { class: 'kind' }, icon(kind), element('span', { class: 'name' }, kind), badge),
    element('strong', { class: 'name' }, name),
    measures,
    inputs.length > 0 && element('span', { class: 'unseen' }, `Fed by ${inputs.join(', ')}`));
  Object.assign(node.style, { left: `${place.x}px`, top: `${place.y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` });
  return {
    node,
    update(relation) {
      const health = healthOf(relation);
      node.classList.toggle('bad', health === 'bad');
      setChildren(badge, health !== 'good' && stateBadge(relation));
      setChildren(measures, measuresOf(relation).slice(0, 3).map(([title, value]) =>
        element('div', {}, element('dt', {}, title), element('dd', {}, value))));
    },
  };
}

function drawGraph({ nodes, edges }) {
  const { places, paths, width, height } = layOut(nodes.map(node => node.id), edges);
  const names = new Map(nodes.map(node => [node.id, node.name]));
  const inputsOf = id => edges.filter(edge => edge.to === id).map(edge => names.get(edge.from));
  const inOrder = nodes.toSorted((first, second) =>
    places.get(first.id).x - places.get(second.id).x || places.get(first.id).y - places.get(second.id).y);
  const cards = new Map(inOrder.map(node => [node.id, nodeCard(node, places.get(node.id), inputsOf(node.id))]));
  const lines = paths.map(path => drawing('path', { d: path }));
  const sheet = element('div', { class: 'sheet' },
    drawing('svg', { width, height, 'aria-hidden': 'true' }, lines), [...cards.values()].map(card => card.node));
  Object.assign(sheet.style, { width: `${width}px`, height: `${height}px` });
  return {
    node: sheet,
    fit(room) {
      sheet.style.zoom = Math.max(LEAST_SCALE, Math.min(1, room / width));
    },
    update(relations) {
      const byId = new Map(relations.map(relation => [idOf(relation.kind, displayName(relation)), relation]));
      byId.forEach((relation, id) => cards.get(id).update(relation));
      // Records flow from whatever has a rate to all that follows it. The loop also visits what it adds.
      const busy = new Set([...byId.keys()].filter(id => byId.get(id).rate > 0));
      for (const id of busy) {
        edges.filter(edge => edge.from === id).forEach(edge => busy.add(edge.to));
      }
      edges.forEach(({ from, to }, index) => {
        const ends = [byId.get(from), byId.get(to)].filter(end => end);
        lines[index].classList.toggle('flowing', busy.has(from) || (!byId.has(from) && busy.has(to)));
        lines[index].classList.toggle('bad', ends.some(end => healthOf(end) === 'bad'));
      });
    },
  };
}

export function show(root, signal) {
  const failures = element('div', { class: 'stack' });
  const holder = element('div');
  const card = element('div', { class: 'card graph', tabindex: 0, role: 'region', 'aria-label': 'The pipeline' });
  let graph = null;
  let room = Infinity;
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    room = contentRect.width;
    graph?.fit(room);
  });
  sizes.observe(card);
  signal.addEventListener('abort', () => sizes.disconnect());
  const showGraph = whenChanged(structure => {
    graph = structure.nodes.length > 0 ? drawGraph(structure) : null;
    graph?.fit(room);
    setChildren(card, graph?.node);
    setChildren(holder, graph ? card : emptyBox('No pipeline yet', 'It starts with a source or a table that you may read.', EXAMPLE));
  });
  const showFailures = whenChanged(messages => setChildren(failures, messages.map(message => failureBox({ message }))));
  root.append(heading('Pipeline', 'From topics through views to sinks. A topic\'s lag is in records.'), failures, holder);
  onCatalog(catalog => {
    showGraph(graphOf(catalog));
    graph?.update(catalog.relations);
    showFailures(catalog.relations
      .filter(relation => relation.last_error)
      .map(relation => `${displayName(relation)}: ${relation.last_error}`));
  }, signal);
}
