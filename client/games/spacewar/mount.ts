import { type Side, SIDES, WINNING_SCORE } from '../../../games/spacewar/constants.ts';
import { bySide } from '../../../games/spacewar/match.ts';
import { shipState, sideOfSession, type SpacewarState } from '../../../schema/spacewar.ts';
import { language } from '../../i18n/language.ts';
import type { Session } from '../../net/session.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { nameOf } from '../../duel/duel.ts';
import { showDuelScreens } from '../../duel/screens.ts';
import type { MountGame } from '../game-client.ts';
import entry from './entry.ts';
import { lookOf } from './looks.ts';
import { SpacewarModel } from './model.ts';
import { openSpacewarView } from './view.ts';

export const mount: MountGame = (context) => {
  const session = context.session as Session<SpacewarState>;
  const view = openSpacewarView(context, sideOfSession(session.state, session.sessionId));
  if (!view) return;
  const model = new SpacewarModel(session);
  onAbort(context.signal, () => model.dispose());

  function nameOn(side: Side) {
    const wire = shipState(session.state, side);
    return wire.name && nameOf(wire);
  }
  view.onFrame(() => ({ ...model.frame(), names: bySide(nameOn) }));

  showDuelScreens(
    { ...context, session },
    {
      hud: view.hud,
      sides: SIDES.map(lookOf),
      duellist: shipState,
      winningScore: WINNING_SCORE,
      howToPlay: entry.howToPlay[language],
      drawnTick: () => model.frame().tick,
    },
  );
};
