import { Button } from '../../../engine/buttons.ts';
import game from '../../../games/move-test/game.ts';
import type { GameEntry } from '../game-client.ts';
import { helpFor } from '../help.ts';

export default {
  game,
  title: { en: 'Move test', ja: '移動テスト' },
  howToPlay: helpFor({
    keys: {
      en: 'Stroll round a grid with whoever drops in. Hold an arrow key to turn at the next crossing.',
      ja: '格子状の道をみんなで歩きます。矢印キーを押しておくと、次の交差点で曲がります。',
    },
    touch: {
      en: 'Stroll round a grid with whoever drops in. Hold an arrow button to turn at the next crossing.',
      ja: '格子状の道をみんなで歩きます。矢印ボタンを押しておくと、次の交差点で曲がります。',
    },
  }),
  artwork: `<svg viewBox="0 0 160 100">
    <path d="M0 0h160v100H0z" fill="#0d0a21"/>
    <path d="M0 20h160M0 50h160M0 80h160M20 0v100M50 0v100M80 0v100M110 0v100M140 0v100" stroke="#2b2463" stroke-width="9"/>
    <path d="M20 80h30V50h38" fill="none" stroke="#ffc933" stroke-width="3" stroke-dasharray="0 6" stroke-linecap="round"/>
    <circle cx="96" cy="50" r="10" fill="none" stroke="#f7f3ff" stroke-width="1.5"/>
    <circle cx="96" cy="50" r="7" fill="#ffc933"/>
    <circle cx="38" cy="20" r="6" fill="#3fe0f0"/>
    <circle cx="140" cy="72" r="6" fill="#ff5c8a"/>
  </svg>`,
  buttons: Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT,
  load: () => import('./mount.ts'),
  loadReplay: () => import('./replay.ts'),
} satisfies GameEntry;
