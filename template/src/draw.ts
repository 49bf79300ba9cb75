import { TURN } from 'coinop';
import { canvasView, SEAT_COLOURS } from 'coinop/client';
import { DASH_REST_TICKS, DISC_RADIUS, RING_RADIUS, type World } from './game.ts';

const EDGE = RING_RADIUS + 2 * DISC_RADIUS;
const FIELD = { left: -EDGE, top: -EDGE, width: 2 * EDGE, height: 2 * EDGE };
const TRAIL_TICKS = 4;
const [NIGHT, FLOOR, WHITE] = ['#0d0a21', '#2b2463', '#f7f3ff'];

type Pen = CanvasRenderingContext2D;

function fillCircle(pen: Pen, x: number, y: number, radius: number, colour: string) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, TURN);
  pen.fill();
}

/** `share` of a circle, clockwise from the top. */
function strokeCircle(pen: Pen, x: number, y: number, radius: number, colour: string, share = 1) {
  pen.strokeStyle = colour;
  pen.lineWidth = 0.6;
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), -TURN / 4, (share - 0.25) * TURN);
  pen.stroke();
}

// It gets a frame each time the screen is drawn, whether from a room or from a replay.
export const view = canvasView<World>(FIELD, (pen, { world, seats, ownSeat }) => {
  strokeCircle(pen, 0, 0, RING_RADIUS, FLOOR);
  fillCircle(pen, 0, 0, world.radius, FLOOR);
  strokeCircle(pen, 0, 0, world.radius, WHITE);
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';

  world.discs.forEach((disc, seat) => {
    if (!disc) return;
    const { x, y, vx, vy, isOut, restTicks } = disc;
    const colour = SEAT_COLOURS[seat];
    pen.globalAlpha = 0.15;
    if (isOut) return fillCircle(pen, x, y, DISC_RADIUS / 2, colour);
    for (let ago = 1; ago <= TRAIL_TICKS; ago++) {
      fillCircle(pen, x - vx * ago, y - vy * ago, DISC_RADIUS, colour);
    }

    pen.globalAlpha = 1;
    fillCircle(pen, x, y, DISC_RADIUS, colour);
    // Your own disc has a ring, which fills as the dash comes back.
    const charge = 1 - restTicks / DASH_REST_TICKS;
    if (seat === ownSeat) strokeCircle(pen, x, y, DISC_RADIUS + 1, WHITE, charge);
    pen.fillStyle = NIGHT;
    pen.font = 'bold 4px system-ui';
    pen.fillText(String(seat + 1), x, y);
    if (seats[seat]?.isBot) return;
    pen.fillStyle = WHITE;
    pen.font = 'bold 3px system-ui';
    pen.fillText(seats[seat]?.name ?? '', x, y - DISC_RADIUS - 3.5);
  });
});
