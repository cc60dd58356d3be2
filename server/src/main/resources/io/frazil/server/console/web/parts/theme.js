// Light or dark: the system's choice, until the user makes another.

const THEME = 'frazil.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();

const systemTheme = () => (systemIsDark.matches ? 'dark' : 'light');

export const theme = () => localStorage.getItem(THEME) ?? systemTheme();

export function applyTheme() {
  document.documentElement.dataset.theme = theme();
  changes.dispatchEvent(new Event('change'));
}

export function switchTheme() {
  const other = theme() === 'dark' ? 'light' : 'dark';
  if (other === systemTheme()) {
    localStorage.removeItem(THEME);
  } else {
    localStorage.setItem(THEME, other);
  }
  applyTheme();
}

export const onTheme = (listener, signal) => changes.addEventListener('change', listener, { signal });

systemIsDark.addEventListener('change', applyTheme);
