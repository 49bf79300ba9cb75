import { language, LANGUAGE_NAMES, strings, switchLanguage } from '../i18n/language.ts';
import { link } from '../ui/address.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon, iconLink } from '../ui/icons.ts';
import { wordmark } from '../ui/lettering.ts';
import { onAbort } from '../ui/lifetime.ts';
import { type Action, actionButton } from '../ui/panel.ts';
import { site } from './site.ts';
import './page.css';

const t = strings({
  en: {
    home: (site: string) => `${site} lobby`,
    lobby: 'Lobby',
    boards: 'Rankings',
    me: 'Your player',
    unknown: 'No such page',
    unknownText: 'There is nothing at this address. The link may have been cut short.',
  },
  ja: {
    home: (site) => `${site} ロビー`,
    lobby: 'ロビーへ',
    boards: 'ランキング',
    me: 'マイページ',
    unknown: 'ページが見つかりません',
    unknownText: 'このアドレスにはページがありません。リンクが途中で切れていないかご確認ください。',
  },
});

export const TO_LOBBY: Action = { label: t.lobby, run: '/' };
export const RANKINGS_TITLE = t.boards;
export const OWN_PLAYER_TITLE = t.me;

const siteName = () => site.title ?? 'Coinop';

export function setTitle(title: string): void {
  document.title = [...new Set([title, siteName()])].join(' · ');
}

let screen: HTMLElement | undefined;

/** Makes an element the page's one screen, until the signal aborts or another takes its place. */
export function present(element: HTMLElement, signal: AbortSignal): HTMLElement {
  if (signal.aborted) return element;
  screen?.remove();
  screen = element;
  document.body.append(element);
  onAbort(signal, () => element.remove());
  return element;
}

function languageSwitch() {
  const other = language === 'en' ? 'ja' : 'en';
  const props = { class: 'button', lang: other, onclick: () => switchLanguage(other) };
  return h('button', props, LANGUAGE_NAMES[other]);
}

/** A screen that is no game: the header, and `content` under it. */
export function showPage(title: string, signal: AbortSignal, ...content: Child[]): HTMLElement {
  setTitle(title);
  const main = h('main', { tabindex: -1 }, ...content);
  const header = h(
    'header',
    {},
    link('/', { class: 'home', 'aria-label': t.home(siteName()) }, site.title ?? wordmark()),
    h(
      'nav',
      {},
      link(
        '/boards',
        { class: 'button shrinks', 'aria-label': t.boards },
        icon('cup'),
        h('span', {}, t.boards),
      ),
      languageSwitch(),
      iconLink({ icon: 'player', label: t.me, href: '/me' }),
    ),
  );
  present(h('div', { class: 'page' }, header, main), signal);
  // Screen readers and the Tab key start again from here, as they would on a new page.
  main.focus({ preventScroll: true });
  return main;
}

export function showUnknownPage(signal: AbortSignal): void {
  const message = h(
    'section',
    { class: 'card narrow' },
    h('h1', {}, t.unknown),
    h('p', {}, t.unknownText),
    actionButton({ ...TO_LOBBY, primary: true }),
  );
  showPage(t.unknown, signal, message);
}
