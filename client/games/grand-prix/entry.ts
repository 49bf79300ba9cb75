import game from '../../../games/grand-prix/game.ts';
import { circuitRows } from '../car-race/circuit-picker.ts';
import { circuitLabel, withCircuits } from '../car-race/circuits.ts';
import type { GameEntry } from '../game-client.ts';
import { LAP_BOARD } from './boards.ts';

const entry: GameEntry = {
  game,
  title: { en: 'Grand Prix', ja: 'グランプリ' },
  howToPlay: {
    en: 'Seven cars, five lights, one flag. A crash costs time, and whoever causes a collision is the one who spins.',
    ja: '7台でゴールを競います。クラッシュするとタイムロス。ぶつけた側がスピンします。',
  },
  artwork: `<svg viewBox="0 0 160 100">
    <path fill="#151040" d="M0 0h160v56H0z"/>
    <path fill="#38206a" d="M0 56V38h12V28h14v14h10V32h12v24zM110 56V36h12V24h14v16h10V30h14v26z"/>
    <path fill="#2c265e" d="M0 54h160v46H0z"/>
    <path fill="#4b4864" d="M58 54h44l58 46H0z"/>
    <path fill="#f7f3ff" d="M53 58h54l5 4H48z"/>
    <path fill="none" stroke="#0d0a21" stroke-width="2" stroke-dasharray="4" d="M52 59h56M54 61h57"/>
    <path fill="#8d86b8" d="M30 12h3v50h-3zM127 12h3v50h-3z"/>
    <path fill="#0d0a21" d="M30 8h100v20H30z"/>
    <path fill="none" stroke="#f0384a" stroke-width="13" stroke-linecap="round" d="M46 18h0M63 18h0M80 18h0M97 18h0M114 18h0"/>
    <path fill="#0d0a21" d="M90 74h5v6h-5zM108 74h5v6h-5zM37 88h8v9h-8zM65 88h8v9h-8z"/>
    <path fill="#3d8bff" d="M90 77v-6l4-2 2-5h11l2 5 4 2v6z"/>
    <path fill="#ffc933" d="M37 93v-9l6-3 3-7h18l3 7 6 3v9z"/>
    <path fill="#1a1540" d="M96 69l1-3h9l1 3zM46 81l2-5h14l2 5z"/>
    <path fill="#f7f3ff" d="M89 69h25v2H89zM35 81h40v2H35z"/>
  </svg>`,
  labelOf: circuitLabel,
  optionRows: circuitRows,
  boards: [LAP_BOARD],
  load: () => withCircuits(import('./mount.ts')),
  loadReplay: () => withCircuits(import('./replay.ts')),
};

export default entry;
