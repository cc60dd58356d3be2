// Who the user is. The password is traded for a token, which is kept for this tab only.

import { post, refusals, token } from './http.js';
import { query } from './sql.js';

const RENEWAL_MILLIS = 10 * 60_000;

async function fetchToken(form) {
  const response = await post('/v1/oauth/tokens', new URLSearchParams(form));
  token.set((await response.json()).access_token);
}

/** Gives the user's name, or null if the server wants a login. */
export async function currentUser() {
  try {
    const [[{ name }]] = await query('SELECT current_user AS name');
    return name;
  } catch (error) {
    if (error.status === 401 && token.get()) {
      token.forget();
      return currentUser();
    }
    return null;
  }
}

export const logIn = (user, password) => fetchToken({ client_id: user, client_secret: password });

export const hasToken = () => token.get() !== null;

/** Forgets the token, and all that the pages have shown or been given. */
export function logOut() {
  sessionStorage.clear();
  location.reload();
}

/** Renews the token in time. If the login ends all the same, the console starts afresh with the form. */
export function keepLoggedIn() {
  refusals.addEventListener('unauthorized', () => location.reload());
  if (hasToken()) {
    // A renewal that fails is made up for by the next.
    const renew = () => fetchToken({}).catch(() => {});
    renew();
    setInterval(renew, RENEWAL_MILLIS);
  }
}
