import { ALL_BUTTONS, Button } from '../../engine/buttons.ts';
import { wrapAngle } from '../../engine/maths.ts';
import { randomInt } from '../../engine/random.ts';
import { BOT_THINKS_EVERY_TICKS, spacewarBotButtons } from '../../games/spacewar/bot.ts';
import { touchesSun } from '../../games/spacewar/collisions.ts';
import { bySide, copyMatch, createMatch, rivalOf, stepMatch } from '../../games/spacewar/match.ts';
import { escapeButtons, intercept, turnButtons } from '../../games/spacewar/piloting.ts';
import { sunDistance } from '../../games/spacewar/ship.ts';

const MATCH_LIMIT_TICKS = 60 * 60 * 10;

/** Each makes up its mind every `everyTicks`, from the match as it was `lagTicks` ago. */
export const PLAYERS = {
  bot: { everyTicks: BOT_THINKS_EVERY_TICKS, lagTicks: 0, decide: spacewarBotButtons },
  idle: { everyTicks: 60, lagTicks: 0, decide: () => 0 },
  random: {
    everyTicks: 15,
    lagTicks: 0,
    decide: (_match, _side, source) => randomInt(source, 0, ALL_BUTTONS),
  },
  spinner: { everyTicks: 60, lagTicks: 0, decide: () => Button.RIGHT | Button.FIRE },
  /** Holds fire, points straight at the rival, and minds the sun only when it is close. */
  newcomer: {
    everyTicks: 9,
    lagTicks: 12,
    decide({ ships }, side) {
      const [ship, rival] = [ships[side], ships[rivalOf(side)]];
      const escape = sunDistance(ship) < 150 ? escapeButtons(ship) : undefined;
      const angle = Math.atan2(rival.y - ship.y, rival.x - ship.x);
      return (escape ?? turnButtons(ship, angle, 0.45)) | Button.FIRE;
    },
  },
  /** Leads its shots and plans its way round the sun. */
  competent: {
    everyTicks: 3,
    lagTicks: 3,
    decide({ ships }, side) {
      const ship = ships[side];
      const { angle } = intercept(ship, ships[rivalOf(side)]);
      const fire = Math.abs(wrapAngle(angle - ship.angle)) < 0.8 ? Button.FIRE : 0;
      return (escapeButtons(ship) ?? turnButtons(ship, angle, 0.12)) | fire;
    },
  },
};

/** Whole matches between the bot and a player, with the sides swapped after each. */
export function playBot(player, matches: number) {
  const tally = { botWins: 0, playerWins: 0, rounds: 0, botSunDeaths: 0, ticks: 0 };
  for (let seed = 0; seed < matches; seed++) {
    const botSide = seed % 2 === 0 ? 'needle' : 'wedge';
    const source = { seed };
    const match = createMatch();
    const seen = [];
    let held = bySide(() => 0);
    let winner;
    for (let tick = 0; !winner && tick < MATCH_LIMIT_TICKS; tick++, tally.ticks++) {
      seen.push(copyMatch(match));
      held = bySide((side) => {
        const { everyTicks, lagTicks, decide } = side === botSide ? PLAYERS.bot : player;
        if (tick % everyTicks !== 0) return held[side];
        return decide(seen[Math.max(0, tick - lagTicks)], side, source);
      });
      winner = stepMatch(match, held);
      if (match.deathAt === 0 || match.deathAt !== match.tick) continue;
      tally.rounds++;
      if (touchesSun(match.ships[botSide])) tally.botSunDeaths++;
    }
    if (winner) tally[winner === botSide ? 'botWins' : 'playerWins']++;
  }
  return tally;
}
