import '../shell/page.css';
import { operateMenus } from '../input/menus.ts';
import { fill, h } from '../ui/dom.ts';
import { wordmark } from '../ui/lettering.ts';
import { childLifetime, FOR_EVER } from '../ui/lifetime.ts';
import './admin.css';
import { fleetTab } from './fleet.ts';
import { bansTab, logTab, reportsTab } from './lists.ts';
import { playersTab } from './players.ts';
import { toolsTab } from './tools.ts';

const TABS = {
  Fleet: fleetTab,
  Players: playersTab,
  Reports: reportsTab,
  Bans: bansTab,
  Tools: toolsTab,
  Log: logTab,
};

const main = h('main');
let shown: AbortController | undefined;

/** The address says what is shown, as `#players` or `#players/ID`. */
function show() {
  const [wanted, subject] = location.hash.slice(1).split('/');
  const tabs = Object.entries(TABS);
  const [current, content] = tabs.find(([name]) => name.toLowerCase() === wanted) ?? [
    'Fleet',
    fleetTab,
  ];
  const links = tabs.map(([name]) => {
    const props = {
      class: 'button',
      href: `#${name.toLowerCase()}`,
      'aria-current': name === current && 'page',
    };
    return h('a', props, name);
  });
  shown?.abort();
  shown = childLifetime(FOR_EVER);
  fill(
    main,
    h('h1', { class: 'visually-hidden' }, current),
    h('nav', { class: 'actions tabs', 'aria-label': 'Sections' }, ...links),
    ...content(shown.signal, subject),
  );
}

const header = h(
  'header',
  {},
  h('a', { class: 'home', href: '../', 'aria-label': 'The arcade' }, wordmark()),
  h(
    'nav',
    { 'aria-label': 'Other pages' },
    h('a', { class: 'button', href: '../monitor/' }, 'Monitor'),
  ),
);
document.body.append(h('div', { class: 'page admin' }, header, main));
// Links lead to `/admin/#…`, which from `/admin` would be another page.
history.replaceState(null, '', `${location.pathname.replace(/\/?$/, '/')}${location.hash}`);
addEventListener('hashchange', show);
operateMenus(FOR_EVER);
show();
