// The form for a user and password.

import { logIn } from '../data/login.js';
import { element, setChildren } from '../parts/dom.js';
import { capitalized } from '../parts/format.js';
import { failureBox } from '../parts/messages.js';

function explain({ status, message }) {
  if (!status) {
    return 'The server does not answer.';
  }
  return status === 401 ? 'The user or the password is wrong.' : capitalized(JSON.parse(message).error_description);
}

/** Resolves once the user has logged in. */
export const showLogin = root => new Promise(resolve => {
  const user = element('input', { name: 'user', value: 'frazil', required: true, autocomplete: 'username', autocapitalize: 'off' });
  const password = element('input', { name: 'password', type: 'password', autocomplete: 'current-password' });
  const failure = element('div');

  async function submit(event) {
    event.preventDefault();
    try {
      resolve(await logIn(user.value, password.value));
    } catch (error) {
      setChildren(failure, failureBox({ message: explain(error) }));
      password.select();
    }
  }

  setChildren(root, element('main', { class: 'login' },
    element('form', { class: 'card', onsubmit: submit },
      element('img', { src: '/console/icon.svg', alt: '' }),
      element('h1', {}, 'Log in to Frazil'),
      element('p', { class: 'quiet' }, 'Use the user and password that you give psql.'),
      element('label', {}, 'User', user),
      element('label', {}, 'Password', password),
      failure,
      element('button', { class: 'primary' }, 'Log in'))));
  password.focus();
});
