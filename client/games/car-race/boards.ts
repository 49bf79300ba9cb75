import game from '../../../games/car-race/game.ts';
import { optionsQuery } from '../../../schema/api.ts';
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

/** At the addresses that they have always had. */
const named = (name: string) => ({ game: game.name, name, address: name });

export const DISTANCE_BOARD: BoardLook = {
  ...named('distance'),
  ...t.distance,
  format: formatMetres,
};

export const LAP_BOARD: BoardLook = {
  ...named('lap'),
  ...t.lap,
  format: formatLapTime,
  extraLink: (ghost, holder, variant) => ({
    icon: 'ghost',
    label: t.ghost(holder),
    href: `/play/${game.name}${optionsQuery({ ...variant, ghost })}`,
  }),
};
