import { WINNING_SCORE } from '../../../games/paddle-duel/constants.ts';
import { DuellistState } from '../../../schema/duel.ts';
import type { PaddleDuelState } from '../../../schema/paddle-duel.ts';
import { language } from '../../i18n/language.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { showDuelScreens } from '../../duel/screens.ts';
import type { MountGame } from '../game-client.ts';
import entry from './entry.ts';
import { PaddleModel, type PaddleSession } from './model.ts';
import { openPaddleView, SIDE_LOOKS } from './view.ts';

export const mount: MountGame = (context) => {
  const view = openPaddleView(context);
  if (!view) return;
  const session = context.session as PaddleSession;
  const model = new PaddleModel(session);
  onAbort(context.signal, () => model.dispose());
  view.onFrame(() => ({ match: model.frame()?.match, ownSide: model.ownSide }));

  showDuelScreens(
    { ...context, session },
    {
      hud: view.hud,
      sides: SIDE_LOOKS,
      duellist: (state: PaddleDuelState, side) => state.players.get(side) ?? new DuellistState(),
      winningScore: WINNING_SCORE,
      howToPlay: entry.howToPlay[language],
      drawnTick: () => model.tick,
    },
  );
};
