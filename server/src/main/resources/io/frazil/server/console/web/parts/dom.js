// Making elements. A string among the children is always text.

const SVG = 'http://www.w3.org/2000/svg';

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      node.addEventListener(name.replace(/^on/, ''), value);
    } else if (value != null && value !== false) {
      node.setAttribute(name, value === true ? '' : value);
    }
  }
  setChildren(node, children);
  return node;
}

export const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const drawing = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/** Children may be nested in arrays. Null, undefined, false and '' are left out. */
export function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(child => child));
}

/** Leaves text that has not changed alone, and with it the user's selection. */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/** Gives a function that calls draw(value) only when the value differs from the last, so that focus is not lost. */
export function whenChanged(draw) {
  let last = null;
  return value => {
    const next = JSON.stringify([value]);
    if (next !== last) {
      last = next;
      draw(value);
    }
  };
}

/**
 * Keeps one part in a container for each item, as items come and go. create(item, signal) gives { node, update(item) },
 * and its signal is aborted when the item or the page goes.
 */
export function keyedList(container, keyOf, create, pageSignal) {
  const parts = new Map();
  return items => {
    const keys = new Set(items.map(keyOf));
    for (const [key, part] of parts) {
      if (!keys.has(key)) {
        part.ending.abort();
        part.node.remove();
        parts.delete(key);
      }
    }
    items.forEach((item, index) => {
      if (!parts.has(keyOf(item))) {
        const ending = new AbortController();
        const signal = pageSignal ? AbortSignal.any([ending.signal, pageSignal]) : ending.signal;
        parts.set(keyOf(item), { ending, ...create(item, signal) });
      }
      const part = parts.get(keyOf(item));
      if (container.children[index] !== part.node) {
        container.insertBefore(part.node, container.children[index] ?? null);
      }
      part.update?.(item);
    });
  };
}
