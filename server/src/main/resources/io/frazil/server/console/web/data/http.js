// Requests to the server, with the login's token.

const TOKEN = 'frazil.token';

export const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What the server answered instead of serving a request. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Hears 'unauthorized' when a request needs a login. */
export const refusals = new EventTarget();

export const token = {
  get: () => sessionStorage.getItem(TOKEN),
  set: value => sessionStorage.setItem(TOKEN, value),
  forget: () => sessionStorage.removeItem(TOKEN),
};

export async function post(path, body, signal) {
  const headers = token.get() ? { Authorization: `Bearer ${token.get()}` } : {};
  // Without credentials, the browser does not open a password dialog of its own.
  const response = await fetch(path, { method: 'POST', body, headers, signal, credentials: 'omit' });
  if (response.status === 401) {
    refusals.dispatchEvent(new Event('unauthorized'));
  }
  if (!response.ok) {
    throw new Refusal(response.status, (await response.text()).trim());
  }
  return response;
}

/** Posts JSON, and yields each line of the answer as it comes. */
export async function* events(path, request, signal) {
  const response = await post(path, JSON.stringify({ ...request, timeZone }), signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let begun = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop();
    yield* lines.filter(line => line).map(line => JSON.parse(line));
  }
}
