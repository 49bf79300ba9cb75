import { humanCar, UNDRAWN, useArcade } from '../../support/arcade.ts';
import { enterGame, inGame } from '../../support/play.ts';
import { describeWith } from '../../support/programs.ts';
import { until } from '../../support/wait.ts';

describeWith('chromium')('finding a seat', () => {
  const arcade = useArcade(UNDRAWN);

  test('one click in the lobby starts a race, within the download targets', async () => {
    const page = await arcade.open('/', { prepare: undefined });
    const downloadedKb = () =>
      page.evaluate(() => {
        const files = ['navigation', 'resource'].flatMap((type) =>
          performance.getEntriesByType(type),
        );
        return files.reduce((bytes, file) => bytes + file['encodedBodySize'], 0) / 1000;
      });
    await page.getByText('0 players online').waitFor();
    expect(await downloadedKb()).toBeLessThan(80);

    await page.click('[data-game=car_race] .primary');
    const roomId = await inGame(page);
    const watcher = await arcade.join(arcade.server.client.joinById(roomId, { spectate: true }));
    await page.keyboard.down('ArrowUp');
    await until(() => humanCar(watcher).distance > 0);
    await page.waitForLoadState('networkidle');
    expect(await downloadedKb()).toBeLessThan(500);
    await page.goBack();
  });

  test('an eighth player lands in another race and may watch the first', async () => {
    const [{ roomId }] = await arcade.fillRace(arcade.server.client.create('car_race'));
    const page = await arcade.open(`/play/car_race/${roomId}`);
    await enterGame(page, 'Eighth');
    await page.getByText('That room was full, so you are in a public room').waitFor();
    expect(await inGame(page)).not.toBe(roomId);
    await page.getByRole('button', { name: 'Watch that room' }).dispatchEvent('click');
    await page.waitForURL(`**/watch/car_race/${roomId}`);

    arcade.allowFailedRequests();
    await page.getByRole('link', { name: 'Join in' }).dispatchEvent('click');
    await page.getByText('Every seat in that room is taken').waitFor();
    expect(page.url()).toContain(`/watch/car_race/${roomId}`);
  });

  test('a full server offers to watch, and gives the first seat that comes free', async () => {
    arcade.allowFailedRequests();
    const server = await arcade.startServer({ flags: ['--max-rooms', '1'] });
    const racers = await arcade.fillRace(server.client.joinOrCreate('car_race'), server);
    const page = await arcade.open('/play/car_race', {}, server);
    await page.fill('input[name=name]', 'Patient');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Server full' }).waitFor();
    await page.getByRole('button', { name: 'Watch meanwhile' }).click();
    await page.waitForURL(`**/watch/car_race/${racers[0].roomId}`);

    await racers[6].leave();
    await page.waitForURL(`**/play/car_race/${racers[0].roomId}`);
    await until(() => [...racers[0].state.cars.values()].some((car) => car.name === 'Patient'));
    await until(async () => (await server.json('/api/rooms'))[0].spectators === 0);
  });

  test('a code works however it is typed, and a wrong one says so', async () => {
    arcade.allowFailedRequests();
    const { roomId } = await arcade.join(arcade.server.client.create('move_test'));
    const page = await arcade.open('/');
    const enter = async (code) => {
      await page.getByLabel('Enter a code').fill(code);
      await page.keyboard.press('Enter');
    };
    await enter('hello');
    await page.getByText('That is not a room code').waitFor();
    await enter('AAAAAAAA');
    await page.getByText('That room has closed, or its code was mistyped').waitFor();

    const spaced = ` ${roomId.slice(0, 4)}-${roomId.slice(4)} `.toLowerCase();
    for (const [path, typed] of Object.entries({
      play: spaced,
      watch: `look: arcade.example/watch/move_test/${roomId}.`,
    })) {
      await enter(typed);
      await page.waitForURL(`**/${path}/move_test/${roomId}`);
      await inGame(page);
      await page.goBack();
    }
  });

  test('a link to a closed room says so at once, and offers a new game', async () => {
    arcade.allowFailedRequests();
    const page = await arcade.open('/play/move_test/ACDEFHJK).');
    await page.getByRole('heading', { name: 'Room not found' }).waitFor();
    await page.keyboard.press('Enter');
    const roomId = await inGame(page);
    expect(roomId).not.toBe('ACDEFHJK');
    expect(page.url()).toBe(`${arcade.server.url}/play/move_test/${roomId}`);
  });

  test('the lobby lists live rooms, and addresses survive the back button and a reload', async () => {
    const server = await arcade.startServer();
    const host = await arcade.join(server.client.joinOrCreate('move_test'));
    const page = await arcade.open('/', {}, server);
    await page.getByText('1 player online').waitFor();

    await page.getByRole('link', { name: /^Watch:/ }).click();
    await inGame(page);
    await page.reload();
    await inGame(page);
    // The spectator is now all that keeps the room open.
    await host.leave();
    await page.getByRole('link', { name: 'Join in' }).click();
    await page.waitForURL(`**/play/move_test/${host.roomId}`);
    await page.goBack();
    await page.getByText('0 players online').waitFor();

    await page.getByRole('link', { name: 'Rankings' }).click();
    await page.getByRole('link', { name: 'Fastest laps' }).click();
    await page.reload();
    expect(await page.textContent('[aria-current]')).toBe('Fastest laps');
    await page.goBack();
    await page.locator('[aria-current]', { hasText: 'Longest runs' }).waitFor();
  });

  test('the invitation has two links, which are copied on a plain-http address too', async () => {
    const { page, roomId } = await arcade.play('move_test');
    await page.evaluate(() => delete Navigator.prototype['clipboard']);
    await page.getByRole('button', { name: 'Invite friends' }).click();
    expect(await page.getByLabel('Link for watching').inputValue()).toBe(
      `${arcade.server.url}/watch/move_test/${roomId}`,
    );
    await page.getByRole('button', { name: 'Copy' }).first().click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    await page.goto(arcade.server.url);
    await page.getByLabel('Enter a code').press('ControlOrMeta+V');
    expect(await page.getByLabel('Enter a code').inputValue()).toBe(
      `${arcade.server.url}/play/move_test/${roomId}`,
    );
  });
});
