import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanName } from '../../../schema/names.ts';
import { isOffensive, readWordList } from '../../../server/players/name-filter.ts';
import { scratchFolder } from '../../support/server.ts';

const NO_WORDS = readWordList(undefined);

function listOf(content) {
  const file = join(scratchFolder(), 'words.txt');
  writeFileSync(file, content);
  return readWordList(file);
}

test('ordinary names pass', () => {
  const names = `Scunthorpe Penistone Sussex Dickson Hancock Cassie Annalise Cummings Yamashita
    Takeshita Kinoshita Matsushita Shitara Yoshitaka Fukuda FUKUSHIMA Fukuyama Fukui Fuuka Fukiko
    Fukuda_Ken Kikekawa Shiitake Asuka Niigata 山下 福田 ふくだ ヤマシタ さくら 太郎 Bot_455 Driver-717`;
  expect(names.split(/\s+/).filter((name) => isOffensive(name, NO_WORDS))).toEqual([]);
});

test('offensive ones do not, however they are written', () => {
  const names = [
    'fuck',
    'FuCk you',
    'xXfuckXx',
    'ｆｕｃｋ',
    'f_u_c_k',
    'f u c k',
    'fu\u200Bck',
    'sh1t',
  ];
  names.push('shite', 'Fukuda fuck', 'Scunthorpe cunt', 'a55hole');
  expect(names.filter((name) => !isOffensive(name, NO_WORDS))).toEqual([]);
});

test('an operator’s list is read as people save it, and matches in any case, width and kana', () => {
  const list = listOf('\uFEFF# ours\r\n  Zorg \r\n\r\nばか # fool\r\n！ Zorgon\r\n!Dick\n---\n');
  expect(list).toEqual({ blocked: ['zorg', 'ばか'], allowed: ['zorgon', 'dick'] });
  for (const name of ['xZORGx', 'Z o r g', 'Ｚörg', 'バカ', 'ﾊﾞｶ者'])
    expect(isOffensive(name, list)).toBe(true);
  for (const name of ['Zorgon', 'Dick', 'はか', 'Ada']) expect(isOffensive(name, list)).toBe(false);
});

test('a list that cannot be read stops the start, with its cause', () => {
  expect(() => readWordList('/no/such/file')).toThrow(/--blocked-words: .*ENOENT/);
  expect(() => listOf(Buffer.from('\uFEFFword', 'utf16le'))).toThrow(/--blocked-words: .*utf-8/);
});

test.each([
  '\u2800',
  ' \u2800\u3164',
  '\u0301',
  'NPC 001',
  'npc001',
  'ＮＰＣ\u3000００１',
  'NРС OO1',
  'NPC\u2800042',
  'N.P.C. 7',
])('%j is replaced', (name) => expect(cleanName(name)).toBe('Player'));

test.each(['NPC fan', 'NPCool', '⠁⠙⠁', '001'])('%j is kept', (name) =>
  expect(cleanName(name)).toBe(name),
);
