import { readInvitation } from '../../../client/shell/invitation.ts';
import forms from '../../fixtures/invitations.json';

const roomId = 'C4RJ9XNA';
const LINK = `https://arcade.example/play/car_race/${roomId}`;
const WATCH_LINK = LINK.replace('play', 'watch');

test.each([
  ...forms.enter,
  ' c 4 r j 9 x n a ',
  '\u202aC4RJ\u00ad9XNA\u202c\ufeff',
  'С4RJ9ХNА',
  'コードはC4RJ9XNAです',
  'hey teammate, meet them at c4rj9xna!',
  'the code is C4RJ 9XNA, hurry',
  'Code: C4rj9xna',
  'C4RJ9XNA, I repeat, c4rj9xna',
  '**C4RJ9XNA** 🏎️',
  `https://arcade.example/party/${roomId}`,
  `${LINK}/`,
  `${LINK}?utm_source=chat#top`,
  `${LINK}。来てね`,
  `[${LINK}](${LINK})`,
  `100% sure & ready: ${LINK.toUpperCase()}`,
  `https://mail.example/redirect?to=${encodeURIComponent(LINK)}&id=TEWNAYT3`,
  `Watch ${WATCH_LINK} or play ${LINK}`,
])('%j leads to a seat', (typed) => {
  expect(readInvitation(typed)).toEqual({ roomId, spectate: false });
});

test.each([...forms.watch, `look (${WATCH_LINK})!`])('%j leads to watching', (typed) => {
  expect(readInvitation(typed)).toEqual({ roomId, spectate: true });
});

const FAULTS = {
  C4RJ9XN: { fault: 'length', length: 7 },
  [LINK.slice(0, -2)]: { fault: 'length', length: 6 },
  C4RJ9XNAA: { fault: 'length', length: 9 },
  c4rj0xna: { fault: 'letters', letters: ['0'] },
  'C4RJ9XNA or maybe TEWNAYT3': { fault: 'several', codes: [roomId, 'TEWNAYT3'] },
  [`${LINK} ${LINK.replace(roomId, 'TEWNAYT3')}`]: {
    fault: 'several',
    codes: [roomId, 'TEWNAYT3'],
  },
  hello: { fault: 'noCode' },
  '': { fault: 'noCode' },
  'https://arcade.example/play/car_race': { fault: 'noCode' },
};

test.each([...new Set([...forms.refuse, ...Object.keys(FAULTS)])])('%j is refused', (typed) => {
  expect(readInvitation(typed)).toEqual(FAULTS[typed]);
});
