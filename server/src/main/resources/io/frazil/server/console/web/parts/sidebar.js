// The pages, the relations, and the user.

import { addressOf, displayName, healthOf, onCatalog } from '../data/catalog.js';
import { hasToken, logOut } from '../data/login.js';
import { element, setChildren, whenChanged } from './dom.js';
import { icon } from './icons.js';
import { onTheme, switchTheme, theme } from './theme.js';

const GROUPS = {
  'source': 'Sources',
  'table': 'Tables',
  'materialized view': 'Materialized views',
  'view': 'Views',
  'sink': 'Sinks',
};

const link = ({ address, label, kind, failing }) =>
  element('li', {},
    element('a', { href: address, title: label },
      icon(kind),
      element('span', { class: 'name' }, label),
      failing && element('span', { class: 'dot bad', role: 'img', 'aria-label': 'failing' })));

function relationList(onDrawn) {
  const list = element('div', { class: 'relation-list' });
  let relations = [];
  const filter = element('input', {
    type: 'search', placeholder: 'Find a relation', 'aria-label': 'Find a relation', oninput: () => draw(),
  });

  function draw() {
    const found = relations.filter(({ label }) => label.toLowerCase().includes(filter.value.trim().toLowerCase()));
    const groups = Object.entries(GROUPS).map(([kind, title]) => {
      const members = found.filter(relation => relation.kind === kind);
      return members.length > 0 && [element('h2', {}, title), element('ul', {}, members.map(link))];
    });
    const nothing = relations.length > 0 ? 'No name matches.' : 'No relation that you may read.';
    setChildren(list, found.length > 0 ? groups : element('p', { class: 'quiet' }, nothing));
    onDrawn();
  }

  const update = whenChanged(listed => {
    relations = listed;
    draw();
  });
  onCatalog(catalog => update(catalog.relations.map(relation => ({
    address: addressOf(relation), label: displayName(relation), kind: relation.kind, failing: healthOf(relation) === 'bad',
  }))));
  return element('nav', { class: 'relations', 'aria-label': 'Relations' }, filter, list);
}

function themeButton() {
  const button = element('button', { class: 'plain', id: 'theme', onclick: switchTheme }, icon('theme'));
  const label = () => {
    button.title = button.ariaLabel = `Switch to the ${theme() === 'dark' ? 'light' : 'dark'} theme`;
  };
  onTheme(label);
  label();
  return button;
}

export function sidebar(pages, user) {
  const node = element('aside', { class: 'sidebar' });
  const menu = element('button', {
    class: 'plain menu', 'aria-label': 'Menu', 'aria-expanded': 'false', onclick: () => open(menu.ariaExpanded !== 'true'),
  }, icon('menu'));

  function open(isOpen) {
    menu.ariaExpanded = String(node.classList.toggle('open', isOpen));
  }

  function markCurrent() {
    for (const anchor of node.querySelectorAll('nav a')) {
      anchor.ariaCurrent = anchor.hash === (location.hash || '#/') ? 'page' : null;
    }
  }

  addEventListener('hashchange', () => {
    markCurrent();
    open(false);
  });
  setChildren(node,
    element('div', { class: 'brand' }, element('img', { src: '/console/icon.svg', alt: '' }), 'Frazil', menu),
    element('nav', { 'aria-label': 'Pages' },
      element('ul', {}, pages.map(({ path, title }) => link({ address: `#/${path}`, label: title, kind: title })))),
    relationList(markCurrent),
    element('footer', {},
      element('span', { class: 'name quiet', id: 'user', title: user }, user),
      hasToken() && element('button', { class: 'plain', onclick: logOut }, 'Log out'),
      themeButton()));
  markCurrent();
  return node;
}
