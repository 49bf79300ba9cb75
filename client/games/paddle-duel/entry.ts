import game from '../../../games/paddle-duel/game.ts';
import type { GameEntry } from '../game-client.ts';
import { helpFor } from '../help.ts';

export default {
  game,
  title: { en: 'Paddle duel', ja: 'パドル対決' },
  howToPlay: helpFor({
    keys: {
      en: 'Move with ↑ and ↓. Hit the ball near an end of your paddle to angle it. First to 5 wins.',
      ja: '↑と↓でパドルを動かします。端に当てるほど鋭い角度で返せます。5点先取で勝利。',
    },
    touch: {
      en: 'Move with the two arrow buttons. Hit the ball near an end of your paddle to angle it. First to 5 wins.',
      ja: '上下のボタンでパドルを動かします。端に当てるほど鋭い角度で返せます。5点先取で勝利。',
    },
  }),
  artwork: `<svg viewBox="0 0 160 100">
    <path d="M0 0h160v100H0z" fill="#0d0a21"/>
    <g fill="none" stroke="#4b418f" stroke-width="1.5">
      <path d="M80 2v98" stroke-dasharray="5 4"/>
      <circle cx="80" cy="50" r="17"/>
    </g>
    <path d="M16 46h8v34h-8z" fill="#3fe0f0"/>
    <path d="M136 16h8v34h-8z" fill="#ff5c8a"/>
    <path d="M26 66l81-35 3 9z" fill="#ffc933" opacity=".4"/>
    <circle cx="109" cy="35" r="10" fill="#ffc933" opacity=".2"/>
    <circle cx="109" cy="35" r="5" fill="#ffc933"/>
  </svg>`,
  load: () => import('./mount.ts'),
  loadReplay: () => import('./replay.ts'),
} satisfies GameEntry;
