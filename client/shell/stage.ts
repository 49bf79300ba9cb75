import { isMuted, setMuted } from '../audio/output.ts';
import { strings } from '../i18n/language.ts';
import { fill, h } from '../ui/dom.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { present, setTitle } from './page.ts';
import './stage.css';

const t = strings({
  en: { mute: 'Mute', menu: 'Menu' },
  ja: { mute: 'ミュート', menu: 'メニュー' },
});

/** The whole window, for a game or a replay. */
export function showStage(title: string, signal: AbortSignal): HTMLElement {
  setTitle(title);
  const heading = h('h1', { class: 'visually-hidden' }, title);
  return present(h('main', { class: 'stage' }, heading), signal);
}

export function toolbar(...tools: HTMLElement[]): HTMLElement {
  // A clicked tool must not keep the focus, or Enter would work it again instead of the game's panel.
  const onmousedown = (event: Event) => event.preventDefault();
  return h('div', { class: 'toolbar', onmousedown }, ...tools);
}

export function toolButton(name: IconName, label: string, onclick: () => void): HTMLElement {
  return h(
    'button',
    { class: 'icon-button', title: label, 'aria-label': label, onclick },
    icon(name),
  );
}

export function menuButton(open: () => void): HTMLElement {
  const button = toolButton('menu', t.menu, open);
  button.toggleAttribute('data-opens-menu');
  return button;
}

export function muteButton(): HTMLElement {
  const button = toolButton('sound', t.mute, () => {
    setMuted(!isMuted());
    show();
  });
  function show() {
    button.ariaPressed = String(isMuted());
    fill(button, icon(isMuted() ? 'muted' : 'sound'));
  }
  show();
  return button;
}
