// A relation as a table or a chart that keeps itself current.

import { chartFor, shapeOf } from '../charts/shape.js';
import { displayName } from '../data/catalog.js';
import { reconnect, watch } from '../data/watch.js';
import { element, setChildren, setText, whenChanged } from './dom.js';
import { count } from './format.js';
import { grid } from './grid.js';
import { failureBox } from './messages.js';

const TAIL_ROWS = 100;

/** After a longer absence, a tail starts from now rather than read all that it has missed. */
const RESUME_MILLIS = 60_000;

class LivePanel {
  #relation;
  #signal;
  #tail;
  #frame = null;
  #failure = null;
  #lost = false;
  #resume = null;
  #paused = false;
  #order = null;
  #chosen = { display: null, measure: null, order: null };
  #shown = { key: null, ending: null, view: null };

  #body = element('div', { class: 'live-body' }, element('p', { class: 'placeholder' }, 'Loading…'));
  #controls = element('div', { class: 'actions' });
  #dot = element('span', { class: 'dot' });
  #summary = element('span');
  #pause = element('button', { class: 'plain', onclick: () => this.#setPaused(!this.#paused) }, 'Pause');
  #drawControls = whenChanged(controls => this.#setControls(controls));

  constructor(relation, title, signal) {
    this.#relation = relation;
    this.#signal = signal;
    this.#tail = relation.kind === 'source' && relation.state !== 'queried';
    this.node = element('section', { class: 'card live', 'aria-label': displayName(relation) },
      element('header', {}, element('h2', {}, title), this.#controls),
      this.#body,
      element('footer', { class: 'quiet' }, this.#dot, this.#summary, this.#pause));
    watch(this, signal);
  }

  request() {
    const { schema, name } = this.#relation;
    const after = this.#resume && Date.now() - this.#resume.time < RESUME_MILLIS ? this.#resume.epoch : null;
    return { schema, name, tail: this.#tail, after, ...this.#order };
  }

  receive(event) {
    this.#lost = event.type === 'Lost';
    if (event.type === 'Frame') {
      this.#frame = event;
      this.#failure = null;
    } else if (event.type === 'Arrivals') {
      const alike = JSON.stringify(this.#frame?.columns) === JSON.stringify(event.columns);
      const rows = [...event.rows.reverse(), ...(alike ? this.#frame.rows : [])].slice(0, TAIL_ROWS);
      this.#frame = { columns: event.columns, rows };
      this.#resume = { epoch: event.epoch, time: Date.now() };
      this.#failure = null;
    } else if (event.type === 'Unreadable') {
      this.#fail(event.failure);
    } else if (event.reason) {
      this.#failure = { message: event.reason };
    }
    if (!this.#paused) {
      this.#draw();
    }
  }

  /** A paused panel holds still to be read. It goes on receiving. */
  #setPaused(paused) {
    this.#paused = paused;
    setText(this.#pause, paused ? 'Resume' : 'Pause');
    this.#draw();
  }

  #fail(failure) {
    this.#failure = failure;
    this.#resume = null;
    if (this.#order) {
      // The column may be gone, or have no order.
      this.#chosen.order = null;
      this.#setOrder(null);
    }
  }

  #choose(choice) {
    Object.assign(this.#chosen, choice);
    this.#setPaused(false);
  }

  #setOrder(order) {
    if (JSON.stringify(order) !== JSON.stringify(this.#order)) {
      this.#order = order;
      reconnect();
    }
  }

  #draw() {
    this.#dot.className = `dot ${this.#failure ? 'bad' : this.#lost || this.#paused ? 'waiting' : 'good'}`;
    if (this.#failure) {
      this.#drawControls(null);
      this.#show(JSON.stringify(this.#failure), () => ({ node: failureBox(this.#failure) }));
    } else if (this.#frame) {
      this.#drawFrame(this.#frame);
    }
    setText(this.#summary, this.#describe());
  }

  #drawFrame(frame) {
    const shape = this.#tail ? null : shapeOf(frame, this.#chosen.measure);
    const suggested = shape?.isSummary && this.#relation.kind === 'materialized view' ? 'Chart' : 'Table';
    const display = shape ? this.#chosen.display ?? suggested : 'Table';
    const measures = display === 'Chart' && shape.kind !== 'figures' ? shape.measures : [];
    this.#drawControls(shape && { display, measures, measure: frame.columns[shape.measure].name });
    if (display === 'Table') {
      // Ordering a large relation is work, which is left until it is asked for.
      this.#setOrder(this.#chosen.order ?? (frame.truncated ? this.#order : shape?.order ?? null));
    } else if (frame.truncated || this.#order) {
      this.#setOrder(shape.order);
    }
    const name = displayName(this.#relation);
    if (frame.rows.length === 0) {
      const text = this.#tail ? 'Records appear here as they arrive. A query reads the earlier ones.' : 'No rows yet.';
      this.#show('empty', () => ({ node: element('p', { class: 'placeholder' }, text) }));
    } else if (display === 'Table') {
      const onSort = this.#tail ? null : order => this.#choose({ order });
      this.#show('table', () => grid(`Rows of ${name}`, onSort)).update(frame, this.#order);
    } else {
      this.#show(shape.kind, signal => chartFor(shape, name, signal)).update(frame, shape);
    }
  }

  /** Gives the view that is shown, after replacing it if it is of another kind. */
  #show(key, create) {
    if (this.#shown.key !== key) {
      this.#shown.ending?.abort();
      const ending = new AbortController();
      this.#shown = { key, ending, view: create(AbortSignal.any([ending.signal, this.#signal])) };
      this.#body.replaceChildren(this.#shown.view.node);
    }
    return this.#shown.view;
  }

  #describe() {
    if (this.#failure || this.#lost) {
      return this.#failure ? 'Trying again…' : 'Reconnecting…';
    }
    const { rows = [], truncated, polled } = this.#frame ?? {};
    const pace = this.#paused ? 'Paused' : polled ? 'Read every few seconds' : 'Live';
    const which = this.#tail || this.#shown.key === 'series' ? 'the newest ' : 'the first ';
    const isPart = truncated || (this.#tail && rows.length > 0);
    return `${pace} · ${isPart ? which : ''}${count(rows.length, 'row')}`;
  }

  #setControls(controls) {
    const focused = this.#controls.contains(document.activeElement) && document.activeElement.name;
    setChildren(this.#controls, controls && [
      controls.measures.length > 1 && element('select', {
        name: 'measure', 'aria-label': 'The column to chart', onchange: event => this.#choose({ measure: event.target.value }),
      }, controls.measures.map(name => element('option', { value: name, selected: name === controls.measure }, name))),
      element('div', { class: 'switch', role: 'group', 'aria-label': 'Show as' }, ['Chart', 'Table'].map(display =>
        element('button', {
          name: display, 'aria-pressed': String(display === controls.display), onclick: () => this.#choose({ display }),
        }, display))),
    ]);
    [...this.#controls.querySelectorAll('[name]')].find(control => control.name === focused)?.focus();
  }
}

/** It follows the relation until the signal is aborted. */
export const livePanel = (relation, title, signal) => new LivePanel(relation, title, signal).node;
