import type { Chosen } from '../../../engine/options.ts';
import game from '../../../games/grand-prix/game.ts';
import { strings } from '../../i18n/language.ts';
import type { BoardLook } from '../../ui/board.ts';
import { LAP_BOARD as ENDLESS_LAP_BOARD } from '../car-race/boards.ts';
import { ghostPath } from '../car-race/circuits.ts';

const t = strings({
  en: { title: 'Grand Prix laps', ghost: (name: string) => `Race the ghost of ${name}` },
  ja: { title: 'グランプリのベストラップ', ghost: (name) => `${name}のゴーストと走る` },
});

/** In a private room, since a public one may have gone on to another circuit. */
export const ghostRacePath = (replayId: string, options: Partial<Chosen>): string =>
  `${ghostPath(game.name, replayId, options)}&private`;

export const LAP_BOARD: BoardLook = {
  ...ENDLESS_LAP_BOARD,
  game: game.name,
  address: `${game.name}/lap`,
  title: t.title,
  extraLink: (replayId, holder, variant) => ({
    icon: 'ghost',
    label: t.ghost(holder),
    href: ghostRacePath(replayId, variant),
  }),
};
