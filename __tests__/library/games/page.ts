import { canvasView, startPage } from 'coinop/client';
import dodge, { SIZE, type World as DodgeWorld } from './dodge.ts';
import skirmish, { FULL_HEALTH, HALF_HEIGHT, HALF_WIDTH, TANK_RADIUS, teamOf } from './skirmish.ts';
import type { World } from './skirmish.ts';

const TEAM_COLOURS = ['#ff5c8a', '#3fe0f0'];
const FIELD = {
  left: -HALF_WIDTH,
  top: -HALF_HEIGHT,
  width: 2 * HALF_WIDTH,
  height: 2 * HALF_HEIGHT,
};

const skirmishView = canvasView<World>(FIELD, (pen, frame) => {
  // For the tests, which cannot read a picture.
  Object.assign(window, { frame });
  pen.fillStyle = frame.options.ground === 'mud' ? '#4a3526' : '#1f5a52';
  pen.fillRect(FIELD.left, FIELD.top, FIELD.width, FIELD.height);
  for (const { x, y, team } of frame.world.shots) {
    pen.fillStyle = TEAM_COLOURS[team];
    pen.fillRect(x - 0.5, y - 0.5, 1, 1);
  }
  frame.world.tanks.forEach((tank, seat) => {
    if (!tank) return;
    pen.fillStyle = TEAM_COLOURS[teamOf(seat)];
    pen.globalAlpha = 0.2 + (0.8 * tank.health) / FULL_HEALTH;
    pen.fillRect(tank.x - TANK_RADIUS, tank.y - TANK_RADIUS, 2 * TANK_RADIUS, 2 * TANK_RADIUS);
  });
});

const dodgeView = canvasView<DodgeWorld>({ width: SIZE, height: SIZE }, (pen, frame) => {
  Object.assign(window, { frame });
  pen.fillStyle = '#f7f3ff';
  for (const { x, y } of frame.world.stones) pen.fillRect(x - 2, y - 1, 4, 2);
  pen.fillStyle = '#ffc933';
  for (const runner of frame.world.runners) if (runner) pen.fillRect(runner.x - 2, SIZE - 2, 4, 2);
});

await startPage({
  title: 'Ada’s <Games>',
  token: () => new URLSearchParams(location.search).get('token') ?? undefined,
  games: [
    {
      game: skirmish,
      view: skirmishView,
      title: { en: 'Skirmish', ja: '小競り合い' },
      howToPlay: { en: 'Two against two.', ja: '2対2で戦います。' },
      colours: TEAM_COLOURS,
      labels: { weapon: { en: 'Weapon', ja: '武器' }, fired: { en: 'Shots fired', ja: '発射数' } },
    },
    { game: dodge, view: dodgeView },
  ],
});
