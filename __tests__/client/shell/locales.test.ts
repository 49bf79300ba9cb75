import { usableLocales } from '../../../client/i18n/locales.ts';

test('language tags as systems write them become tags that Intl takes', () => {
  const tags = ['en-US@posix', 'ja_JP.UTF-8', ' DE-de;q=0.8', 'C', '', '*', '日本語'];
  expect(usableLocales(tags)).toEqual(['en-US', 'ja-JP', 'de-DE']);
});
