import { FIELD_UNITS, SIDES, WINNING_SCORE } from '../../../games/spacewar/constants.ts';
import { bySide } from '../../../games/spacewar/match.ts';
import { shipState, sideOfSession, type SpacewarState } from '../../../schema/spacewar.ts';
import { language, strings } from '../../i18n/language.ts';
import type { Session } from '../../net/session.ts';
import { openFlatStage } from '../../stage/flat.ts';
import { h, setText } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { nameOf } from '../duel/duel.ts';
import { openDuelHud } from '../duel/hud.ts';
import { showDuelScreens } from '../duel/screens.ts';
import type { MountGame } from '../game-client.ts';
import entry from './entry.ts';
import { addFighter } from './fighter.ts';
import { lookOf } from './looks.ts';
import { type SpacewarFrame, SpacewarModel } from './model.ts';
import { addSky } from './scene/sky.ts';

const t = strings({
  en: {
    label: 'Two spaceships round a sun',
    you: 'You',
    draw: 'Both down: no point',
    youScore: 'You score!',
    scores: (name: string) => `${name} scores`,
  },
  ja: {
    label: '太陽のまわりを飛ぶ2機の宇宙船',
    you: 'あなた',
    draw: '相打ち！ 得点なし',
    youScore: 'ポイント獲得！',
    scores: (name) => `${name}の得点`,
  },
});

export const mount: MountGame = (context) => {
  const { root, signal, onDrawn } = context;
  const session = context.session as Session<SpacewarState>;
  const size = { width: FIELD_UNITS, height: FIELD_UNITS };
  const stage = openFlatStage({ root, signal, label: t.label, onDrawn, ...size });
  if (!stage) return;
  const model = new SpacewarModel(session);
  onAbort(signal, () => model.dispose());

  const ownSide = sideOfSession(session.state, session.sessionId);
  const animateSky = addSky(stage);
  const fighters = bySide((side) => addFighter(stage, side, side === ownSide, signal));
  const verdict = h('p', { class: 'callout duel-verdict', role: 'status' });
  const hud = openDuelHud(root, signal);
  hud.callouts.append(verdict);

  stage.onFrame((seconds) => {
    const frame = model.frame();
    animateSky(seconds);
    for (const side of SIDES) {
      const wire = shipState(session.state, side);
      const name = side === ownSide ? t.you : wire.name && nameOf(wire);
      fighters[side](frame, name, seconds);
    }
    setText(verdict, verdictOf(frame, session.state));
  });

  showDuelScreens(
    { ...context, session },
    {
      hud,
      sides: SIDES.map(lookOf),
      duellist: shipState,
      winningScore: WINNING_SCORE,
      howToPlay: entry.howToPlay[language],
      drawnTick: () => model.frame().tick,
    },
  );
};

function verdictOf({ match, ownSide, isMoving }: SpacewarFrame, state: SpacewarState): string {
  if (match.deathAt === 0 || !isMoving) return '';
  const survivor = SIDES.find((side) => !match.ships[side].dead);
  if (!survivor) return t.draw;
  return survivor === ownSide ? t.youScore : t.scores(nameOf(shipState(state, survivor)));
}
