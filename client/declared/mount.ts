import { type DeclaredState, declaredWire, SeatState } from '../../schema/declared.ts';
import type { DuelState } from '../../schema/duel.ts';
import { openDuelHud } from '../duel/hud.ts';
import { showDuelScreens } from '../duel/screens.ts';
import type { GameEntry, MountGame } from '../games/game-client.ts';
import { language } from '../i18n/language.ts';
import type { PageGame } from '../library/page.ts';
import { DeclaredModel } from '../net/declared-model.ts';
import type { Session } from '../net/session.ts';
import { onAbort } from '../ui/lifetime.ts';
import { carryCommandsOver } from './commands.ts';
import { showPicture, sidesOf } from './picture.ts';
import { showEndsOfRuns } from './run-over.ts';

export function mountOf(given: PageGame, entry: GameEntry): MountGame {
  const { flow } = given.game;
  const wire = declaredWire(given.game);
  const vacant = new SeatState();

  return (context) => {
    const session = context.session as Session<DeclaredState & DuelState>;
    const model = new DeclaredModel(session, wire);
    onAbort(context.signal, () => model.dispose());
    showPicture(given, context, () => model.frame());
    const { seats, ownSeat = -1 } = model.frame();
    if (!session.spectating) carryCommandsOver(session, seats[ownSeat]?.commands);

    if (flow.kind === 'drop-in') return showEndsOfRuns(entry, { ...context, session });
    showDuelScreens(
      { ...context, session },
      {
        hud: openDuelHud(context.root, context.signal),
        sides: sidesOf(given),
        duellist: (state, key) => state.seats.get(key) ?? vacant,
        winningScore: flow.firstTo,
        howToPlay: entry.howToPlay[language],
        commandRows: () => entry.commandRows?.(session) ?? [],
        drawnTick: () => model.frame().tick,
      },
    );
  };
}
