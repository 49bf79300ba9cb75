// Who plays in this browser: a player of Coinop's own, or whoever the site's token says.
import { DEFAULT_NAME } from '../../schema/names.ts';
import { type Me, type NewDevice, type SignedIn, TOKEN_SECONDS } from '../../schema/players.ts';
import { strings } from '../i18n/language.ts';
import { site } from '../shell/site.ts';
import { type ApiCall, failedWith, fetchJson } from '../ui/api.ts';
import { FOR_EVER } from '../ui/lifetime.ts';
import { flashNotice } from '../ui/notice.ts';
import { forgetDevice, keepDevice, keptDevice, keptSecret } from './device.ts';
import { isNameUnsent, playerName, takeName } from './name.ts';

const t = strings({
  en: {
    otherName: (name: string) => `That name cannot be used here. You are shown as “${name}”.`,
    signedOut: 'This device was signed out. When you next play, it becomes a new player.',
  },
  ja: {
    otherName: (name) => `その名前は使えません。「${name}」と表示されます。`,
    signedOut: 'この端末はログアウトされました。次にプレイすると、新しいプレイヤーになります。',
  },
});

const TOKEN_GOOD_MS = (TOKEN_SECONDS - 60) * 1000;
/** Early, so that a database that is away for a few minutes goes unnoticed. */
const TOKEN_RENEWED_MS = TOKEN_GOOD_MS / 3;

/** One thing at a time changes the device, so that no two make a player each. */
let turn: Promise<unknown> = Promise.resolve();
let isLookedFor = false;
let sitePlayer: { token: string; id: Promise<string | undefined> } | undefined;

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = turn.then(work);
  turn = result.catch(() => undefined);
  return result;
}

const post = <Answer>(path: string, body: object) =>
  fetchJson<Answer>(path, FOR_EVER, { method: 'POST', body });

const siteToken = async () =>
  (await Promise.resolve().then(site.token).catch(reportError)) ?? undefined;

const tokenAgeMs = () => Math.abs(Date.now() - (keptDevice()?.tokenMadeAtMs ?? -Infinity));

function keep(device: NewDevice): void {
  keepDevice({ ...device, tokenMadeAtMs: Date.now() });
}

/** Unless more has been typed meanwhile. */
function settleName(asked: string, given: string): void {
  if (playerName() !== asked) return;
  if (given !== asked) flashNotice(t.otherName(given), FOR_EVER);
  takeName(given);
}

/** Rejects if it cannot be told whether this device is a player. */
async function renew(): Promise<void> {
  const secret = await keptSecret();
  try {
    const player = secret && (await post<SignedIn>('/api/tokens', { secret }));
    if (player) keep({ ...player, secret });
    if (player && !isNameUnsent()) takeName(player.name);
  } catch (error) {
    if (!failedWith(error, 401)) throw error;
    await forgetDevice();
    flashNotice(t.signedOut, FOR_EVER);
  }
  isLookedFor = true;
}

async function becomePlayer(): Promise<void> {
  const name = playerName();
  const device = await post<NewDevice>('/api/players', { name });
  keep(device);
  settleName(name, device.name);
}

async function sendName(): Promise<void> {
  const [device, name] = [keptDevice(), playerName()];
  if (!device || !isNameUnsent()) return;
  if (name === device.name) return takeName(name);
  const call = { method: 'PATCH', body: { name }, token: device.token } as const;
  const renamed = await fetchJson<SignedIn>('/api/me', FOR_EVER, call).catch((error: unknown) => {
    if (!failedWith(error, 403)) throw error;
  });
  if (renamed) keep({ ...device, ...renamed });
  settleName(name, (renamed ?? device).name);
}

async function bringUpToDate(mayCreate: boolean): Promise<void> {
  if (keptDevice() ? tokenAgeMs() > TOKEN_GOOD_MS : !isLookedFor) await renew();
  if (keptDevice()) await sendName();
  else if (mayCreate) await becomePlayer();
}

/** As the page starts, so that a join seldom has to wait for a token. */
export function recognisePlayer(): void {
  const renewQuietly = () => void inTurn(renew).catch(() => undefined);
  renewQuietly();
  setInterval(() => keptDevice() && renewQuietly(), TOKEN_RENEWED_MS);
}

/**
 * Also sends a name that has been typed. With `mayCreate`, a visitor becomes a player. Nothing for
 * a visitor, or if the server cannot give one now. It never rejects.
 */
export async function playerToken({ mayCreate = false } = {}): Promise<string | undefined> {
  const given = await siteToken();
  if (given) return given;
  const isReady = tokenAgeMs() <= TOKEN_GOOD_MS && !isNameUnsent();
  if (!isReady) await inTurn(() => bringUpToDate(mayCreate)).catch(() => undefined);
  return tokenAgeMs() <= TOKEN_GOOD_MS ? keptDevice()?.token : undefined;
}

/** The server has refused the token. Resolves once there is another, or it is known why not. */
export async function replaceToken(): Promise<void> {
  await inTurn(renew).catch(() => undefined);
}

/** Nothing for a visitor. It never rejects. */
export async function ownPlayerId(): Promise<string | undefined> {
  const token = await siteToken();
  if (!token) return keptDevice()?.id ?? turn.then(() => keptDevice()?.id);
  if (sitePlayer?.token !== token) {
    const me = fetchJson<Me>('/api/me', FOR_EVER, { token });
    sitePlayer = { token, id: me.then(({ id }) => id).catch(() => undefined) };
  }
  return sitePlayer.id;
}

/** Rejects as `fetchJson` does. */
export async function callAsPlayer<Answer>(path: string, signal: AbortSignal, call?: ApiCall) {
  return fetchJson<Answer>(path, signal, { ...call, token: await playerToken() });
}

/** Makes this device the player of a link code. The player that it was is signed out here. */
export function linkDevice(code: string): Promise<void> {
  return inTurn(async () => {
    const token = keptDevice()?.token;
    const device = await post<NewDevice>('/api/tokens', { code });
    keep(device);
    takeName(device.name);
    if (!token) return;
    const signOut = { method: 'DELETE', token } as const;
    await fetchJson('/api/me/devices/current', FOR_EVER, signOut).catch(() => undefined);
  });
}

export async function deletePlayer(): Promise<void> {
  await callAsPlayer('/api/me', FOR_EVER, { method: 'DELETE' });
  await inTurn(forgetDevice);
  takeName(DEFAULT_NAME);
}
