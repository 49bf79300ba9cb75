import { startPage } from 'coinop/client';
import { view } from './draw.ts';
import game from './game.ts';

const artwork = `<svg viewBox="0 0 160 100">
  <path fill="#0d0a21" d="M0 0h160v100H0z"/>
  <circle cx="80" cy="50" r="43" fill="#2b2463" stroke="#f7f3ff" stroke-width="2"/>
  <path d="M62 60l33-13" stroke="#ffc933" stroke-opacity=".3" stroke-width="18" stroke-linecap="round"/>
  <circle cx="95" cy="47" r="9" fill="#ffc933"/>
  <circle cx="116" cy="38" r="9" fill="#3fe0f0"/>
  <circle cx="66" cy="28" r="9" fill="#ff5c8a"/>
</svg>`;

await startPage({
  title: 'My game',
  games: [
    {
      game,
      view,
      artwork,
      howToPlay:
        'Shove the others off the ring before it shrinks away. A dash hits hard, but mind the edge.',
    },
  ],
});
