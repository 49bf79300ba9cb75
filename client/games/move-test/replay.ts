import game, { type MoveTestWorld } from '../../../games/move-test/game.ts';
import { formatLapTime } from '../../i18n/format.ts';
import { declaredBodies } from '../../net/declared-bodies.ts';
import { type ReplayLook, worldAt } from '../../replay/look.ts';
import { t } from './strings.ts';
import { openWalkView } from './view.ts';

export const look: ReplayLook<MoveTestWorld> = {
  draw(context) {
    const view = openWalkView(context);
    const bodies = declaredBodies<MoveTestWorld>(game.state);
    const ownSeat = context.replay.claim.standings[0]?.seat;
    view?.onFrame(() => ({ world: worldAt(context.nextFrame(), bodies), ownSeat }));
    return view !== undefined;
  },
  caption: ({ ticks }) => ({
    figures: [t.walked(formatLapTime(Math.round(ticks * game.tickMs), 0))],
  }),
};
