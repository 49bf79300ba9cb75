import {
  FIELD_HEIGHT,
  FIELD_WIDTH,
  PADDLE_HEIGHT,
  PADDLE_WIDTH,
} from '../../../games/paddle-duel/constants.ts';
import { awaitsServe, type Match, type Side, SIDES } from '../../../games/paddle-duel/match.ts';
import { strings } from '../../i18n/language.ts';
import { openFlatStage } from '../../stage/flat.ts';
import type { StageSetting } from '../../stage/stage.ts';
import { h } from '../../ui/dom.ts';
import { openDuelHud } from '../../duel/hud.ts';
import { EMBLEMS, SIDE_COLOURS } from './drawings.ts';
import { momentBetween } from './moments.ts';
import { PaddleScene } from './scene.ts';
import { playMoment } from './sound.ts';

const t = strings({
  en: { label: 'A court with two paddles and a ball', you: 'You' },
  ja: { label: '2本のパドルとボールがあるコート', you: 'あなた' },
});

/** From the middle of a paddle, towards the middle of the field. */
const TAG_ASIDE_UNITS = 65;

export const SIDE_LOOKS = SIDES.map((key) => ({
  key,
  colour: SIDE_COLOURS[key],
  emblem: EMBLEMS[key],
}));

/** One moment of a duel, live or replayed. */
interface ViewFrame {
  /** Missing while a live match is still on its way. */
  match: Match | undefined;
  ownSide?: Side;
}

/** The court and its sounds. It knows nothing of where frames come from. Needs WebGL. */
export function openPaddleView(setting: StageSetting) {
  const stage = openFlatStage(setting, {
    label: t.label,
    width: FIELD_WIDTH,
    height: FIELD_HEIGHT,
  });
  if (!stage) return;
  const scene = new PaddleScene(stage);
  const ownTag = h('span', { class: 'name-tag own' }, t.you);
  let shown: Match | undefined;

  const draw = ({ match, ownSide }: ViewFrame, seconds: number) => {
    if (!match) return;
    const moment = shown && momentBetween(shown, match);
    shown = match;
    if (moment) {
      scene.mark(moment, match.ball);
      playMoment(moment, match.ball);
    }
    scene.show(match, ownSide, seconds);
    // Only between rallies, when it cannot hide the ball.
    ownTag.hidden = !ownSide || !awaitsServe(match);
    if (!ownSide) return;
    const { x, y } = match[ownSide];
    const aside = ownSide === 'left' ? TAG_ASIDE_UNITS : -TAG_ASIDE_UNITS;
    stage.pin(ownTag, x + PADDLE_WIDTH / 2 + aside, y + PADDLE_HEIGHT / 2);
  };
  return {
    hud: openDuelHud(setting.root, setting.signal),
    onFrame: (nextFrame: () => ViewFrame) => stage.onFrame((seconds) => draw(nextFrame(), seconds)),
  };
}
