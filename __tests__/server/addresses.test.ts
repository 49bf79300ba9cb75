import { cleanBasePath, cleanFrameAncestors } from '../../server/addresses.ts';

test.each([
  ['', ''],
  ['/', ''],
  ['arcade', '/arcade'],
  [' //fun//Arcade/ ', '/fun/Arcade'],
  ['／ａｒｃａｄｅ', '/arcade'],
  ['/遊ぶ', '/%E9%81%8A%E3%81%B6'],
])('the base path "%s" is "%s", however often it is cleaned', (typed, path) => {
  expect([cleanBasePath(typed), cleanBasePath(path)]).toEqual([path, path]);
});

test.each(['/a b', '/../up', '/"><b>', '/:id', '/*', '/a?b', 'https://example.com/arcade'])(
  'the base path %s is refused',
  (typed) => {
    expect(() => cleanBasePath(typed)).toThrow('--base-path must be a path such as /arcade');
  },
);

test.each([
  [
    ['https://a.example, HTTP://B.example:8080/game/'],
    ['https://a.example', 'http://b.example:8080'],
  ],
  [
    ['itch.io *.itch.zone', "'self'"],
    ['https://itch.io', 'https://*.itch.zone'],
  ],
  [
    ['https://例え.example', '*'],
    ['https://xn--r8jz45g.example', '*'],
  ],
])('the sites %j may frame the page', (typed, origins) => {
  expect(cleanFrameAncestors(typed)).toEqual(origins);
});

test.each(['a.example;script-src', "'none'", 'ftp://a.example', 'https://'])(
  '%s is no site',
  (typed) => {
    expect(() => cleanFrameAncestors([typed])).toThrow('--frame-ancestors must list sites');
  },
);
