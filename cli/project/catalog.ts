import type { Game } from '../../engine/game.ts';
import { allVariants, boardOptions, boardVariantOf } from '../../engine/options.ts';
import { boardPath } from '../../schema/api.ts';
import type { ServedBoard } from '../audit/boards.ts';
import type { Catalog } from '../catalog.ts';
import { buildIfNeeded, importArcade, pageTarget, serverTarget } from './build.ts';
import type { Project } from './find.ts';

function boardsOf(game: Game): ServedBoard[] {
  return Object.keys(game.boards).flatMap((name) =>
    allVariants(boardOptions(game.options)).map((options) => {
      const path = boardPath(game.name, name, options);
      return { game, name, variant: boardVariantOf(game.options, options), path, format: String };
    }),
  );
}

export async function catalogOf(project: Project): Promise<Catalog> {
  await buildIfNeeded(project, serverTarget(project));
  const arcade = await importArcade(project);
  const { games } = arcade;
  return {
    games,
    arcadeFor({ tracks }) {
      if (tracks === undefined) return arcade;
      throw new Error('--tracks is for the built-in races, and this project has its own games.');
    },
    boardsOn: () => Promise.resolve(games.flatMap(boardsOf)),
    async loadPage() {
      const page = pageTarget(project);
      return page && buildIfNeeded(project, page);
    },
    async loadPlayers() {
      const [{ declaredPlayer }, { declaredWire }] = await Promise.all([
        import('../../loadtest/bots/declared.ts'),
        import('../../schema/declared.ts'),
      ]);
      return Object.fromEntries(
        games.map((game) => [game.name, declaredPlayer(declaredWire(game))]),
      );
    },
  };
}
