import { ADMIN_PASSWORD } from './server.ts';

/** A request with the admin's password, or with the one given. */
export function asAdmin(url: string, headers = {}, password = ADMIN_PASSWORD) {
  const authorization = `Basic ${Buffer.from(`admin:${password}`).toString('base64')}`;
  return fetch(url, { headers: { authorization, ...headers } });
}

/** Every sample of `/metrics`, keyed as it is written: `coinop_rooms{game="car_race"}`. */
export async function metricsOf({ url }: { url: string }): Promise<Record<string, number>> {
  const text = await (await asAdmin(`${url}/metrics`)).text();
  const samples = [...text.matchAll(/^([^#\s].*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}
