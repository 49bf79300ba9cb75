import game from '../../../games/car-race/game.ts';
import { formatLapTime, formatMetres } from '../../i18n/format.ts';
import { strings } from '../../i18n/language.ts';
import type { BoardLook } from '../../ui/board.ts';

const t = strings({
  en: {
    distance: { title: 'Longest runs', scoreLabel: 'Distance' },
    lap: { title: 'Fastest laps', scoreLabel: 'Lap time' },
    ghost: (name: string) => `Race the ghost of ${name}`,
  },
  ja: {
    distance: { title: '走行距離', scoreLabel: '距離' },
    lap: { title: 'ベストラップ', scoreLabel: 'タイム' },
    ghost: (name) => `${name}のゴーストと走る`,
  },
});

/** At the addresses that a server of any version has. */
const named = (name: string) => ({
  name,
  address: name,
  source: () => `/api/leaderboards/${name}`,
});

export const DISTANCE_BOARD: BoardLook = {
  ...named('distance'),
  ...t.distance,
  format: formatMetres,
};

export const LAP_BOARD: BoardLook = {
  ...named('lap'),
  ...t.lap,
  format: formatLapTime,
  extraLink: (replayId, holder) => ({
    icon: 'ghost',
    label: t.ghost(holder),
    href: `/play/${game.name}?ghost=${encodeURIComponent(replayId)}`,
  }),
};
