import game from '../../../games/car-race/game.ts';
import type { GameEntry } from '../game-client.ts';
import { DISTANCE_BOARD, LAP_BOARD } from './boards.ts';
import { circuitRows } from './circuit-picker.ts';
import { circuitLabel, withCircuits } from './circuits.ts';
import { onSavedResult } from './saved-result.ts';

const entry: GameEntry = {
  game,
  title: { en: 'Car race', ja: 'カーレース' },
  howToPlay: {
    en: 'Drive as far as you can on five lives. Brake for the hairpins, and touch neither a barrier nor another car.',
    ja: '5つのライフでどこまで走れるかを競います。ヘアピンの手前ではブレーキ。壁やほかの車に当たるとクラッシュします。',
  },
  artwork: `<svg viewBox="0 0 160 100">
    <path fill="#2b2463" d="M0 0h160v50H0z"/>
    <path fill="#5a3f9a" d="M0 18h160v32H0z"/>
    <path fill="#d1619a" d="M0 32h160v18H0z"/>
    <circle fill="#ffc933" cx="112" cy="36" r="15"/>
    <path fill="#1a1540" d="M0 44l22-8 16-15 8 6 8-8 20 19 30 8 30-5 26 3v56H0z"/>
    <path fill="#1f5a52" d="M0 49h160v51H0z"/>
    <path fill="#4b4864" d="M92 49Q66 58 4 100h152Q100 62 102 49z"/>
    <g fill="none" stroke-width="3">
      <path stroke="#f7f3ff" d="M92 49Q66 58 4 100M102 49Q100 62 156 100"/>
      <path stroke="#f0384a" stroke-dasharray="7" d="M92 49Q66 58 4 100M102 49Q100 62 156 100"/>
    </g>
    <path fill="#3fe0f0" d="M88 62v-4l3-3h7l3 3v4z"/>
    <path fill="#0d0a21" d="M57 82h10v12H57zM91 82h10v12H91z"/>
    <path fill="#f0384a" d="M58 89V78l7-3 4-9h20l4 9 7 3v11z"/>
    <path fill="#1a1540" d="M68 75l3-7h16l3 7z"/>
    <path fill="#f7f3ff" d="M56 74h46v3H56zM75 83h8v4h-8z"/>
    <path fill="#ffc933" d="M61 81h9v3h-9zM88 81h9v3h-9z"/>
  </svg>`,
  labelOf: circuitLabel,
  optionRows: circuitRows,
  boards: [DISTANCE_BOARD, LAP_BOARD],
  onSavedResult,
  load: () => withCircuits(import('./mount.ts')),
  loadReplay: () => withCircuits(import('./replay.ts')),
};

export default entry;
