import type { GameEntry } from '../games/game-client.ts';
import { strings } from '../i18n/language.ts';
import { isTouchScreen } from '../input/device.ts';
import { keyName } from '../input/keyboard.ts';
import { controlsOf, type Entries } from './entries.ts';

const t = strings({
  en: {
    sticks: ['Arrow keys or WASD', 'IJKL'],
    pad: 'Arrow keys or WASD, and Space to fire.',
    key: (what: string, keys: string) => `${what}: ${keys}.`,
    others: 'Gamepads and touch screens work too.',
    touch: 'Play with the buttons on the screen. Keyboards and gamepads work too.',
  },
  ja: {
    sticks: ['矢印キーか WASD', 'IJKL'],
    pad: '操作は矢印キーか WASD、発射はスペースキー。',
    key: (what, keys) => `${what}：${keys}。`,
    others: 'ゲームパッドやタッチ操作でも遊べます。',
    touch: '画面上のボタンで操作します。キーボードやゲームパッドでも遊べます。',
  },
});

function keysOf(entry: GameEntry): string[] {
  const { pad, sticks, buttons } = controlsOf(entry);
  return [
    ...(pad ? [t.pad] : []),
    ...sticks.map(({ label, index }) => t.key(label, t.sticks[index] ?? '')),
    ...buttons.map(({ label, slot }) => t.key(label, keyName(slot))),
  ];
}

/** How these games are played on the reader's device. Keys are named if they mean one thing in all. */
export function controlsHint(entries: Entries): string {
  if (isTouchScreen()) return t.touch;
  const [keys, ...otherKeys] = new Set(entries.map((entry) => keysOf(entry).join(' ')));
  return otherKeys.length > 0 ? '' : `${keys} ${t.others}`;
}
