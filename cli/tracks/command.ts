import { writeFile } from 'node:fs/promises';
import { format, parse, resolve } from 'node:path';
import { Command } from 'commander';
import { localPath } from '../../flags/values.ts';
import { metresIn } from '../../games/car-race/units.ts';
import { drawTrack } from './drawing.ts';

export const trackCommand = new Command('track')
  .description('check a circuit’s file, have the bots lap it, and draw it as SVG')
  .argument('<file>', 'JSON in the shape of GET /api/tracks/:id', localPath)
  .option('--svg <file>', 'where to draw it (default: beside the file)', localPath)
  .action(async (path: string, flags: { svg?: string }) => {
    // Loaded here, so that the other commands do not wait for zod.
    const { builtInClash, checkCircuit, describeFault, readTrackFile } = await import('./read.ts');
    const data = await readTrackFile(path);
    const checked = checkCircuit(data);
    const isSound = !('problem' in checked);
    if (isSound) {
      const laps = Object.entries(checked.lapTimesMs).map(
        ([level, ms]) => `${level} ${(ms / 1000).toFixed(3)} s`,
      );
      const metres = metresIn(checked.track.length);
      console.log(
        `${data.name} (${data.id}) can be raced on: ${metres} m, ${data.width} units wide.`,
      );
      console.log(`The bots lap it without a crash: ${laps.join(', ')}.`);
      const clash = builtInClash(path, data.id);
      if (clash) console.log(`Before --tracks takes it: ${clash}`);
    } else {
      console.error(`error: ${describeFault(path, data, checked)}`);
      process.exitCode = 1;
    }

    const { dir, name } = parse(path);
    const { svg = format({ dir, name, ext: '.svg' }) } = flags;
    if (resolve(svg) === resolve(path)) throw new Error(`The drawing would overwrite ${path}.`);
    const drawn = isSound ? { ...data, centre: checked.track.centre } : data;
    await writeFile(svg, drawTrack(drawn, isSound ? [] : checked.places));
    console.log(`Drawn in ${svg}`);
  });
