// All that is stored about a player: for their own export, and for an operator.
import type { Dossier } from '../../../schema/admin.ts';
import { readAuditLog } from '../moderation/audit-log.ts';
import { readBans } from '../moderation/restrictions.ts';
import { readRatingChanges } from '../ratings/reading.ts';
import type { Queries } from '../tables.ts';
import { readAccount, readPlayed, readProfile } from './profiles.ts';

/** `limit` bounds the matches. */
export async function readDossier(
  queries: Queries,
  { playerId, limit }: { playerId: string; limit?: number },
): Promise<Dossier | undefined> {
  const [account, profile] = [
    await readAccount(queries, playerId),
    await readProfile(queries, playerId),
  ];
  if (!account || !profile) return;
  const reportsMade = await queries
    .selectFrom('reports')
    .select(['player_id as playerId', 'match_id as matchId', 'name', 'reason', 'created_at as at'])
    .where('reporter_id', '=', playerId)
    .execute();
  const audited = await readAuditLog(queries, { playerId });
  return {
    ...account,
    ratings: profile.ratings,
    ratingChanges: await readRatingChanges(queries, playerId, limit),
    bests: profile.bests,
    matches: await readPlayed(queries, playerId, { limit }),
    bans: (await readBans(queries)).filter((ban) => ban.playerId === playerId),
    reportsMade,
    actions: audited.map(({ at, action, details }) => ({ at, action, details })),
  };
}
