import { FIELD_UNITS, type Side, SIDES } from '../../../games/spacewar/constants.ts';
import { bySide, type Match } from '../../../games/spacewar/match.ts';
import { strings } from '../../i18n/language.ts';
import { openFlatStage } from '../../stage/flat.ts';
import type { StageSetting } from '../../stage/stage.ts';
import { h, setText } from '../../ui/dom.ts';
import { openDuelHud } from '../../duel/hud.ts';
import { addFighter } from './fighter.ts';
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

/** One moment of a duel, live or replayed. */
export interface ViewFrame {
  match: Match;
  /** With its fraction. */
  roundTick: number;
  isMoving: boolean;
  /** Empty for a vacant side. */
  names: Record<Side, string>;
}

/** The field and its sounds. It knows nothing of where frames come from. Needs WebGL. */
export function openSpacewarView(setting: StageSetting, ownSide?: Side) {
  const { root, signal } = setting;
  const stage = openFlatStage(setting, { label: t.label, width: FIELD_UNITS, height: FIELD_UNITS });
  if (!stage) return;
  const animateSky = addSky(stage);
  const fighters = bySide((side) => addFighter(stage, side, side === ownSide, signal));
  const verdict = h('p', { class: 'callout duel-verdict', role: 'status' });
  const hud = openDuelHud(root, signal);
  hud.callouts.append(verdict);

  function draw(frame: ViewFrame, seconds: number) {
    animateSky(seconds);
    for (const side of SIDES) {
      fighters[side](frame, side === ownSide ? t.you : frame.names[side], seconds);
    }
    setText(verdict, verdictOf(frame, ownSide));
  }
  return {
    hud,
    onFrame: (nextFrame: () => ViewFrame) => stage.onFrame((seconds) => draw(nextFrame(), seconds)),
  };
}

function verdictOf({ match, isMoving, names }: ViewFrame, ownSide: Side | undefined): string {
  if (match.deathAt === 0 || !isMoving) return '';
  const survivor = SIDES.find((side) => !match.ships[side].dead);
  if (!survivor) return t.draw;
  return survivor === ownSide ? t.youScore : t.scores(names[survivor]);
}
