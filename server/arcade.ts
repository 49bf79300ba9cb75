import { checkGames, type Game } from '../engine/game.ts';
import { type Lineup, type Settings, settingsFrom } from './config.ts';
import type { Hooks } from './hooks.ts';
import { keepPm2AgentOut } from './operations/lifecycle.ts';
import { localUrl } from './operations/welcome.ts';

/** What `createArcade` takes. */
export interface ArcadeOptions extends Hooks {
  /** From `defineGame`. Each needs a name of its own. */
  games: readonly Game[];
}

/** Games with all that serves them. `coinop serve` runs a project's; `listen` runs any. */
export interface Arcade {
  readonly games: readonly Game[];
  /** Opens the database and the port. A process can run one arcade at a time. */
  listen(settings?: Partial<Settings>): Promise<RunningArcade>;
}

/** An arcade that is being served. */
export interface RunningArcade {
  /** Where this machine reaches it, with its base path. */
  readonly url: string;
  readonly port: number;
  /**
   * Moves or parks its rooms if it can. It lets the other games go on for at most `seconds`, or until
   * `hurry` aborts, then stores their results and closes. Resolves to the number of results that are lost.
   */
  stop(this: void, seconds?: number, hurry?: AbortSignal): Promise<number>;
}

/** Matchmaking, rooms, results, boards, replays and the operator's routes, for these games. */
export function createArcade({ games, ...hooks }: ArcadeOptions): Arcade {
  return arcadeOf(games, async () => {
    const { roomFor } = await import('../rooms/colyseus/room.ts');
    return { ...hooks, games: games.map((game) => roomFor(game)) };
  });
}

/** Colyseus keeps its rooms in a global. */
let isRunning = false;

/** The rooms are loaded late, so that whatever only reads `games` starts without Colyseus. */
export function arcadeOf(games: readonly Game[], loadLineup: () => Promise<Lineup>): Arcade {
  checkGames(games);

  async function start(settings: Settings): Promise<RunningArcade> {
    keepPm2AgentOut();
    const [{ serve }, { createLog }, lineup] = await Promise.all([
      import('./serve.ts'),
      import('./log.ts'),
      loadLineup(),
    ]);
    const { port, stop } = await serve(
      lineup,
      settings,
      settings.log ?? createLog(settings.logLevel).log,
    );
    let stopping: Promise<number> | undefined;
    return {
      url: localUrl({ ...settings, port }),
      port,
      stop: (seconds = settings.drainSeconds, hurry = new AbortController().signal) =>
        (stopping ??= stop(seconds, hurry).finally(() => (isRunning = false))),
    };
  }

  return {
    games,
    async listen(given = {}) {
      const settings = settingsFrom(given);
      if (isRunning)
        throw new Error('This process runs an arcade already. Give that one all the games.');
      isRunning = true;
      return start(settings).catch((error: unknown) => {
        isRunning = false;
        throw error;
      });
    },
  };
}
