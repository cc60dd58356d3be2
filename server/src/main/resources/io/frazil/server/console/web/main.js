// Starts the console: logs in if that is needed, and shows the page that the address names.

import { watchCatalog } from './data/catalog.js';
import { draft } from './data/draft.js';
import { currentUser, keepLoggedIn } from './data/login.js';
import { showLogin } from './pages/login.js';
import { element } from './parts/dom.js';
import { failureBox } from './parts/messages.js';
import { sidebar } from './parts/sidebar.js';
import { statusBar } from './parts/status.js';
import { applyTheme } from './parts/theme.js';

// A page's module exports show(root, signal, ...the rest of the address). The signal is aborted when the page is left.
const PAGES = [
  { path: '', title: 'Dashboard', load: () => import('./pages/dashboard.js') },
  { path: 'sql', title: 'SQL', load: () => import('./pages/editor.js') },
  { path: 'pipeline', title: 'Pipeline', load: () => import('./pages/pipeline.js') },
  { path: 'sinks', title: 'Sinks', load: () => import('./pages/sinks.js') },
  { path: 'dead-letters', title: 'Dead letters', load: () => import('./pages/letters.js') },
  { path: 'relation', load: () => import('./pages/relation.js') },
];

const root = element('div', { class: 'page' });
const main = element('main', { tabindex: -1 });
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  try {
    const [path = '', ...rest] = location.hash.split('/').slice(1).map(decodeURIComponent);
    const page = PAGES.find(candidate => candidate.path === path) ?? PAGES[0];
    const { show } = await page.load();
    if (!signal.aborted) {
      document.title = `${page.title ?? rest.at(-1)} · Frazil`;
      root.replaceChildren();
      main.focus();
      show(root, signal, ...rest);
    }
  } catch (error) {
    root.replaceChildren(failureBox({ message: `This page could not be shown: ${error.message}` }));
  }
}

applyTheme();
let user = await currentUser();
while (user === null) {
  await showLogin(document.body);
  user = await currentUser();
}
draft.claimFor(user);
main.append(statusBar(), root);
document.body.replaceChildren(
  element('button', { class: 'skip', onclick: () => main.focus() }, 'Skip to the page'),
  sidebar(PAGES.filter(page => page.title), user),
  main);
keepLoggedIn();
watchCatalog();
addEventListener('hashchange', route);
route();
