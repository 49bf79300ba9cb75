import {
  FIELD_HEIGHT,
  FIELD_WIDTH,
  PADDLE_HEIGHT,
  PADDLE_WIDTH,
  WINNING_SCORE,
} from '../../../games/paddle-duel/constants.ts';
import { awaitsServe, type Match, SIDES } from '../../../games/paddle-duel/match.ts';
import { DuellistState } from '../../../schema/duel.ts';
import type { PaddleDuelState } from '../../../schema/paddle-duel.ts';
import { language, strings } from '../../i18n/language.ts';
import { openFlatStage } from '../../stage/flat.ts';
import { h } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { openDuelHud } from '../duel/hud.ts';
import { showDuelScreens } from '../duel/screens.ts';
import type { MountGame } from '../game-client.ts';
import { EMBLEMS, SIDE_COLOURS } from './drawings.ts';
import entry from './entry.ts';
import { PaddleModel, type PaddleSession } from './model.ts';
import { momentBetween } from './moments.ts';
import { PaddleScene } from './scene.ts';
import { playMoment } from './sound.ts';

const t = strings({
  en: { label: 'A court with two paddles and a ball', you: 'You' },
  ja: { label: '2本のパドルとボールがあるコート', you: 'あなた' },
});

/** From the middle of a paddle, towards the middle of the field. */
const TAG_ASIDE_UNITS = 65;

export const mount: MountGame = (context) => {
  const { root, signal, onDrawn } = context;
  const size = { width: FIELD_WIDTH, height: FIELD_HEIGHT };
  const stage = openFlatStage({ root, signal, label: t.label, onDrawn, ...size });
  if (!stage) return;
  const session = context.session as PaddleSession;
  const model = new PaddleModel(session);
  onAbort(signal, () => model.dispose());

  showDuelScreens(
    { ...context, session },
    {
      hud: openDuelHud(root, signal),
      sides: SIDES.map((key) => ({ key, colour: SIDE_COLOURS[key], emblem: EMBLEMS[key] })),
      duellist: (state: PaddleDuelState, side) => state.players.get(side) ?? new DuellistState(),
      winningScore: WINNING_SCORE,
      howToPlay: entry.howToPlay[language],
      drawnTick: () => model.tick,
    },
  );

  const scene = new PaddleScene(stage);
  const ownTag = h('span', { class: 'name-tag own' }, t.you);
  let shown: Match | undefined;
  stage.onFrame((seconds) => {
    const match = model.frame()?.match;
    if (!match) return;
    const moment = shown && momentBetween(shown, match);
    shown = match;
    if (moment) {
      scene.mark(moment, match.ball);
      playMoment(moment, match.ball);
    }
    const { ownSide } = model;
    scene.show(match, ownSide, seconds);
    // Only between rallies, when it cannot hide the ball.
    ownTag.hidden = !ownSide || !awaitsServe(match);
    if (!ownSide) return;
    const { x, y } = match[ownSide];
    const aside = ownSide === 'left' ? TAG_ASIDE_UNITS : -TAG_ASIDE_UNITS;
    stage.pin(ownTag, x + PADDLE_WIDTH / 2 + aside, y + PADDLE_HEIGHT / 2);
  });
};
