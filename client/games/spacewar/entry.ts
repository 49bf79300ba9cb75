import { Button } from '../../../engine/buttons.ts';
import game from '../../../games/spacewar/game.ts';
import type { GameEntry } from '../game-client.ts';
import { helpFor } from '../help.ts';

export default {
  game,
  title: { en: 'Spacewar', ja: 'スペースウォー' },
  howToPlay: helpFor({
    keys: {
      en: 'Two ships, one sun, first to 5. Turn with ← →, thrust with ↑, fire with Space. The sun pulls you in!',
      ja: '太陽の重力圏で1対1、5点先取。← →で旋回、↑で噴射、スペースで発射。太陽に落ちないように！',
    },
    touch: {
      en: 'Two ships, one sun, first to 5. Turn with the left buttons, thrust with the arrow, fire with the crosshair. The sun pulls you in!',
      ja: '太陽の重力圏で1対1、5点先取。左のボタンで旋回、上向きのボタンで噴射、照準のボタンで発射。太陽に落ちないように！',
    },
  }),
  artwork: `<svg viewBox="0 0 160 100">
    <path d="M0 0h160v100H0z" fill="#0d0a21"/>
    <path d="M12 14h0M58 9h0M96 88h0M148 70h0M22 48h0M70 92h0M150 8h0M128 90h0M104 10h0M8 88h0" stroke="#f7f3ff" stroke-width="1.4" stroke-linecap="round"/>
    <g fill="#ffc933"><circle cx="96" cy="62" r="27" opacity=".1"/><circle cx="96" cy="62" r="20" opacity=".2"/><circle cx="96" cy="62" r="14"/></g>
    <g transform="translate(36 66) rotate(-27) scale(.62)">
      <path d="M-28-7-50 0l22 6z" fill="#ffc933"/>
      <path d="M-26-15h15L26-3v5l-37 12h-15z" fill="#3fe0f0"/>
      <path d="M36 0h22m8 0h22m8 0h22" stroke="#3fe0f0" stroke-width="3" stroke-linecap="round"/>
    </g>
    <path transform="translate(128 24) rotate(190) scale(.62)" d="M-32-9h17l2 2 36 2 9 2v5l-9 2-36 2-2 2h-17z" fill="#ff5c8a"/>
  </svg>`,
  buttons: Button.UP | Button.LEFT | Button.RIGHT | Button.FIRE,
  load: () => import('./mount.ts'),
  loadReplay: () => import('./replay.ts'),
} satisfies GameEntry;
