import { formatDateTime } from '../i18n/format.ts';
import { taggedName } from '../ui/board.ts';
import { type Child, h } from '../ui/dom.ts';

export const card = (title: string, ...children: Child[]) =>
  h('section', { class: 'card' }, h('h2', {}, title), ...children);

export const when = (at: string): string => formatDateTime(new Date(at));

export const hint = (...parts: (string | false | null | undefined)[]) =>
  h(
    'p',
    { class: 'hint' },
    ...parts.flatMap((part) => (part ? [' · ', h('bdi', {}, part)] : [])).slice(1),
  );

export const playerLink = (playerId: string | null | undefined, name: string) =>
  playerId
    ? h('a', { href: `#players/${playerId}` }, ...taggedName(playerId, name))
    : h('bdi', {}, name);

export const button = (label: string, onclick: () => void) =>
  h('button', { class: 'button', type: 'button', onclick }, label);

export const replayButton = (replayId: string) =>
  h('a', { class: 'button', href: `../replay/${replayId}`, target: '_blank' }, 'Replay');

export const item = (facts: Child[], ...actions: Child[]) =>
  h('li', {}, h('div', {}, ...facts), h('div', { class: 'actions' }, ...actions));

export const list = (items: HTMLElement[], none: string) =>
  items.length > 0 ? h('ul', { class: 'items' }, ...items) : h('p', { class: 'empty' }, none);
