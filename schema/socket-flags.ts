/** What a client says of itself in its socket's query, each as `name=1`. */
export interface SocketFlags {
  /** It has just been reloaded, and can neither see nor steer until its first input. */
  loading?: boolean;
  /** It predicts the game, and so needs fewer packets. */
  sparse?: boolean;
}

/** The time between patches to a sparse client that is alone, and can work out what happens. */
export const SPARSE_PATCH_MS = 500;
/** A sparse spectator's patches are sent together this often. */
export const BATCH_MS = 250;

export function withFlags(endpoint: string, flags: SocketFlags): string {
  const query = Object.entries(flags).flatMap(([name, isSet]) => (isSet ? `${name}=1` : []));
  return query.length > 0 ? `${endpoint}?${query.join('&')}` : endpoint;
}

export function flagsIn(url: string): SocketFlags {
  const query = new URLSearchParams(url.split('?')[1]);
  return { loading: query.get('loading') === '1', sparse: query.get('sparse') === '1' };
}
