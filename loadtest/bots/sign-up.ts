import type { SignedIn } from '../../schema/players.ts';

/** Makes a new player. Rejects with an error whose `code` is the status. */
export async function signUp(endpoint: string, name?: string): Promise<SignedIn> {
  const body = JSON.stringify({ name });
  const response = await fetch(`${endpoint}/api/players`, { method: 'POST', body });
  const answer = (await response.json()) as SignedIn & { message?: string };
  if (!response.ok) throw Object.assign(new Error(answer.message), { code: response.status });
  return answer;
}

const SIGN_UPS_AT_ONCE = 50;

/** Of that many new players. */
export async function newTokens(endpoint: string, count: number): Promise<string[]> {
  const tokens: string[] = [];
  while (tokens.length < count) {
    const length = Math.min(SIGN_UPS_AT_ONCE, count - tokens.length);
    const names = Array.from({ length }, (_, at) => `Bot ${tokens.length + at + 1}`);
    const players = await Promise.all(names.map((name) => signUp(endpoint, name)));
    tokens.push(...players.map(({ token }) => token));
  }
  return tokens;
}
