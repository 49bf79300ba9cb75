import { z } from 'zod';
import type { Game } from '../../engine/game.ts';
import { CONTENT_NAME } from '../../engine/options.ts';
import carRace from '../../games/car-race/game.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import grandPrix from '../../games/grand-prix/game.ts';
import { BOARD_NAMES, boardPath } from '../../schema/api.ts';
import type { ServedBoard } from '../audit/boards.ts';
import { download, NotFound } from '../audit/read.ts';

const MAX_TRACKS = 256;

const tracksShape = z
  .array(z.object({ id: z.string().regex(CONTENT_NAME), variant: z.string().max(64) }))
  .max(MAX_TRACKS);

const formatOf = (name: string) => (score: number) =>
  name === 'lap' ? `${(score / 1000).toFixed(3)} s` : `${score} m`;

/** None from a server of the first release, which has one circuit and no Grand Prix. */
async function tracksOn(server: URL): Promise<z.infer<typeof tracksShape>> {
  const body = await download(new URL('api/tracks?details', server)).catch((error: unknown) => {
    if (error instanceof NotFound) return '[]';
    throw error;
  });
  try {
    return tracksShape.parse(JSON.parse(body.toString()));
  } catch {
    throw new Error(`${server.origin} does not answer with a Coinop list of circuits.`);
  }
}

/** The boards of both races, on each circuit that this server has. */
export async function raceBoardsOn(server: URL): Promise<ServedBoard[]> {
  // At the addresses that a server of any version has.
  const first = BOARD_NAMES.map((name) => {
    const path = `api/leaderboards/${name}`;
    return { game: carRace, name, variant: DEFAULT_TRACK.id, path, format: formatOf(name) };
  });
  const others = (await tracksOn(server)).flatMap(({ id: track, variant }) => {
    const games: Game[] = track === DEFAULT_TRACK.id ? [grandPrix] : [carRace, grandPrix];
    return games.flatMap((game) =>
      Object.keys(game.boards).map((name) => {
        const path = boardPath(game.name, name, { track });
        return { game, name, variant, path, format: formatOf(name) };
      }),
    );
  });
  return [...first, ...others];
}
