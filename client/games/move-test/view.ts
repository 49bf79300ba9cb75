import { GRID_STEPS, PATH_SPACING_STEPS } from '../../../games/move-test/walker.ts';
import { modulo } from '../../../games/shared/maths.ts';
import type { MoveTestState } from '../../../schema/move-test.ts';
import { tone } from '../../audio/synth.ts';
import { formatTime } from '../../i18n/format.ts';
import { strings } from '../../i18n/language.ts';
import type { Session } from '../../net/session.ts';
import { Drawing } from '../../stage/drawing.ts';
import { type FlatStage, openFlatStage } from '../../stage/flat.ts';
import { CYAN, GOLD, LINE, NIGHT, RAISED, SURFACE, WHITE } from '../../stage/palette.ts';
import { h, setText } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import type { MountGame } from '../game-client.ts';
import { predictWalkers } from './model.ts';
import './view.css';

const t = strings({
  en: {
    label: 'Walkers on a grid of paths',
    you: (name: string) => `${name} (you)`,
    position: 'Position',
    id: 'Connection id',
    since: 'Connected at',
  },
  ja: {
    label: '格子状の道を歩くプレイヤー',
    you: (name: string) => `${name}（あなた）`,
    position: '座標',
    id: '接続ID',
    since: '接続時刻',
  },
});

/** Round the grid, so that walkers on its edge are whole. */
const MARGIN_STEPS = 9;
const FIELD_STEPS = GRID_STEPS + 2 * MARGIN_STEPS;
const NAME_ABOVE_STEPS = 6;

export const mount: MountGame = ({ session, root, signal }) => {
  const size = { width: FIELD_STEPS, height: FIELD_STEPS };
  const stage = openFlatStage({ root, signal, label: t.label, ...size });
  if (!stage) return;
  const model = predictWalkers(session as Session<MoveTestState>);
  onAbort(signal, () => model.dispose());

  stage.add('paths', drawPaths()).position.set(MARGIN_STEPS, MARGIN_STEPS, 0);
  const position = h('dd', { class: 'hud-value' }, '–');
  root.append(facts(position, session.sessionId));

  const figures = new Map<string, ReturnType<typeof addFigure>>();
  stage.onFrame(() => {
    const walkers = model.frame().world;
    for (const [id, walker] of walkers) {
      const figure = figures.get(id) ?? addFigure(stage, id === session.sessionId);
      figures.set(id, figure);
      figure.show(walker);
    }
    for (const [id, figure] of figures) {
      if (!walkers.has(id) && figures.delete(id)) figure.remove();
    }
    const own = walkers.get(session.sessionId);
    if (own) setText(position, `${toStep(own.x)}, ${toStep(own.y)}`);
  });
};

const toStep = (coordinate: number) => modulo(Math.round(coordinate), GRID_STEPS + 1);

function facts(position: HTMLElement, sessionId: string): HTMLElement {
  const fact = (label: string, value: HTMLElement) =>
    h('div', {}, h('dt', { class: 'hud-label' }, label), value);
  return h(
    'dl',
    { class: 'hud top-left hud-box walker-facts' },
    fact(t.position, position),
    fact(t.id, h('dd', { class: 'hud-value' }, sessionId)),
    fact(t.since, h('dd', { class: 'hud-value' }, formatTime(new Date()))),
  );
}

function drawPaths(): Drawing {
  const [start, end] = [-MARGIN_STEPS, GRID_STEPS + MARGIN_STEPS];
  const drawing = new Drawing().rectangle([start, start], [end, end], SURFACE);
  const lines = [];
  for (let at = 0; at <= GRID_STEPS; at += PATH_SPACING_STEPS) lines.push(at);
  for (const at of lines) {
    drawing.line([at, -2.5], [at, GRID_STEPS + 2.5], 5, RAISED);
    drawing.line([-2.5, at], [GRID_STEPS + 2.5, at], 5, RAISED);
  }
  for (const x of lines) for (const y of lines) drawing.disc([x, y], 1, LINE);
  return drawing;
}

/** A walker with its name. The player's own has a ring, and says so. */
function addFigure(stage: FlatStage, isOwn: boolean) {
  const colour = isOwn ? GOLD : CYAN;
  const drawing = new Drawing().glow([0, 0], 8, colour, 0.5).disc([0, 0], 2.4, colour);
  drawing.disc([-0.85, -0.4], 0.45, NIGHT).disc([0.85, -0.4], 0.45, NIGHT);
  if (isOwn) drawing.ring([0, 0], 3.1, 3.6, WHITE);
  const mesh = stage.add('walker', drawing);
  const tag = h('bdi', { class: isOwn ? 'name-tag own' : 'name-tag' });
  tone({ hz: 440, toHz: 880, seconds: 0.15, wave: 'triangle' });
  return {
    show({ x, y, name }: { x: number; y: number; name: string }) {
      mesh.position.set(x + MARGIN_STEPS, y + MARGIN_STEPS, 0);
      setText(tag, isOwn ? t.you(name) : name);
      stage.pin(tag, mesh.position.x, mesh.position.y - NAME_ABOVE_STEPS);
    },
    remove() {
      mesh.dispose();
      tag.remove();
    },
  };
}
