// Headings, and what a page says when it has nothing to show or has failed.

import { healthOf } from '../data/catalog.js';
import { propose } from '../data/draft.js';
import { element } from './dom.js';

export const heading = (title, subtitle, ...actions) =>
  element('header', { class: 'heading' },
    element('div', {}, element('h1', {}, title), element('p', { class: 'quiet' }, subtitle)),
    element('div', { class: 'actions' }, actions));

/** With a statement, if given, that would make something to show. */
export const emptyBox = (title, text, sql) =>
  element('div', { class: 'card empty' },
    element('h2', {}, title),
    element('p', { class: 'quiet' }, text),
    sql && element('pre', {}, sql),
    sql && element('button', { class: 'primary', onclick: () => propose(sql) }, 'Open in the editor'));

export const failureBox = ({ message, detail, hint, state }) =>
  element('div', { class: 'message bad', role: 'alert' },
    element('p', {}, element('strong', {}, message), state && element('span', { class: 'sqlstate' }, state)),
    detail && element('p', {}, `Detail: ${detail}`),
    hint && element('p', {}, `Hint: ${hint}`));

export const stateBadge = status => status.state && element('span', { class: `badge ${healthOf(status)}` }, status.state);

/** Large values under their names. */
export const figures = pairs =>
  pairs.map(([name, value, health]) =>
    element('div', { class: health }, element('dt', {}, name), element('dd', {}, value)));
