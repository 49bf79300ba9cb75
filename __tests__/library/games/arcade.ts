import { createArcade, type StoredMatch } from 'coinop/server';
import dodge from './dodge.ts';
import skirmish from './skirmish.ts';

const results: StoredMatch[] = [];

export default createArcade({
  games: [skirmish, dodge],
  async authenticate({ token }) {
    if (token === 'broken') throw new Error('The directory is away.');
    if (token === 'hanging') await new Promise(() => {});
    if (token === 'ada') return { userId: 'user-1', name: ' Ada\n' };
    return token === undefined && {};
  },
  onResult(match) {
    results.push(match);
    if (match.standings[0].name === 'Jinx') throw new Error('The hook broke.');
  },
  routes(router) {
    router.get('/api/results', (_request, response) => void response.json(results));
    router.get(
      ['/api/headers', '/headers'],
      ({ headers }, response) => void response.json(headers),
    );
  },
});
