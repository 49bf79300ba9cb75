import { formatTime } from '../i18n/format.ts';
import { ApiFailure, fetchJson } from '../ui/api.ts';
import { type Child, fill, h, setText } from '../ui/dom.ts';
import { every } from '../ui/lifetime.ts';

const REFRESH_MS = 2000;
/** A request that hangs has not failed yet, and what is shown is old all the same. */
const STALE_MS = 3 * REFRESH_MS;

/** Fires `change` after an action, so that what is shown does not wait for its next turn. */
export const actionEvents = new EventTarget();

export const explain = (error: unknown): string =>
  error instanceof ApiFailure ? error.message : 'The server does not answer.';

/** What a route gives, drawn and kept fresh, under a line that says when it is not. */
export function live<Data>(path: string, signal: AbortSignal, draw: (data: Data) => Child[]) {
  const status = h('p', { class: 'problem stale', role: 'status' });
  const content = h('div', { class: 'stack' }, h('p', { class: 'busy' }, 'Loading…'));
  let last: { json: string; atMs: number } | undefined;
  let failure: string | undefined;
  let isAsking = false;

  function showStatus() {
    const isOld = last !== undefined && Date.now() - last.atMs > STALE_MS;
    const age =
      last && (isOld || failure) ? `Stale: this is from ${formatTime(new Date(last.atMs))}. ` : '';
    setText(status, age + (failure ?? ''));
    content.classList.toggle('is-stale', age !== '');
  }

  async function refresh() {
    showStatus();
    if (isAsking || document.hidden) return;
    isAsking = true;
    try {
      const data = await fetchJson<Data>(`/api/${path}`, signal);
      const json = JSON.stringify(data);
      // Drawing again would take the focus, and move a button from under a finger.
      if (json !== last?.json) fill(content, ...draw(data));
      [last, failure] = [{ json, atMs: Date.now() }, undefined];
    } catch (error) {
      failure = explain(error);
      if (!last) fill(content);
    }
    isAsking = false;
    showStatus();
  }

  const refreshNow = () => void refresh();
  every(REFRESH_MS, signal, refreshNow);
  actionEvents.addEventListener('change', refreshNow, { signal });
  document.addEventListener('visibilitychange', refreshNow, { signal });
  refreshNow();
  return h('div', { class: 'stack' }, status, content);
}
