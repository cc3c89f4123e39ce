// Writes the source of a rule test that starts from a moment of a match.
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { encodeSave } from '../saves/save-file.ts';
import type { Job, Past } from './past.ts';
import { type Path, type PathValue, valueOf } from './path.ts';
import { Rerun } from './rerun.ts';
import { inRealUnits } from './units.ts';

/**
 * The test starts just before the frame that holds `tick`, and plays what was played for up to a second. It expects
 * the events that came of that, and the value at `path`.
 */
export function* asTest(past: Past, tick: number, path?: Path): Job<string> {
  const { game } = past;
  const startFrame = Math.max(past.firstFrame, past.frameOf(tick) - 1);
  const eventTypes = new Set<string>();
  const rerun = new Rerun(past, {
    aroundFrame: (_, run) => run().forEach(({ type }) => eventTypes.add(type)),
  });
  try {
    if (past.loads.has(startFrame)) rerun.restore(past.keyframeAt(startFrame));
    else yield* rerun.goTo(past.lastTickOf(startFrame));
    const save = encodeSave(rerun.simulation);
    const frames = unbrokenFrames(past, startFrame, game.framesPerSecond);
    eventTypes.clear();
    yield* rerun.runTo(past.lastTickOf(startFrame + frames.length));
    const expectations = [
      `expect(new Set(match.events.map(({ type }) => type))).toEqual(new Set(${literal([...eventTypes])}));`,
      ...(path ? [expectationOf(path, valueOf(rerun.state, path))] : []),
    ];
    return `// Put this in shared/src/games/${game.id}/, and run: npm run test:unit -- ${game.id}
${expectations.join().includes('toBe(fx(') ? "import { fx } from '@lockstep-arena/shared';\n" : ''}import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, test } from 'vitest';
import { games } from '@lockstep-arena/shared/games/index.ts';

const game = games.find(({ id }) => id === '${game.id}');

// prettier-ignore
test('${game.id} goes on from frame ${startFrame}', () => {
  const match = new ScriptedMatch(game, { from: Buffer.from(SAVE, 'base64') });

  ${scriptOf(game, frames).join('\n  ')}

  // This is what happened. Change it to what should.
  ${expectations.join('\n  ')}
});

const SAVE =
  '${base64Of(save)}';
`;
  } finally {
    rerun.dispose();
  }
}

function unbrokenFrames(past: Past, startFrame: number, most: number): Frame[] {
  const frames: Frame[] = [];
  for (let number = startFrame + 1; frames.length < most; number++) {
    const frame = past.frames.get(number);
    if (frame) frames.push(frame);
    if (!frame || past.loads.has(number)) break;
  }
  return frames;
}

/** A line for each frame in which someone did something. */
function scriptOf({ inputCodec, commandCodec }: Game, frames: readonly Frame[]): string[] {
  const neutral = inputCodec.unpack(0);
  const lines: { calls: string[]; frameCount: number }[] = [];
  for (const { changes, inputs, commands = [] } of frames) {
    const calls = [
      ...changes.map(({ seat, kind, person }) =>
        kind === 'join' && person ? `joinAs(${seat}, ${person})` : `change(${seat}, '${kind}')`,
      ),
      ...inputs.map(({ seat, packed }) => {
        const held = Object.entries(inputCodec.unpack(packed)).filter(
          ([name, value]) => value !== neutral[name],
        );
        return `input(${seat}, ${literal(Object.fromEntries(held))})`;
      }),
      ...commands.map(({ seat, packed }) => {
        const { type, ...values } = commandCodec.unpack(packed);
        return `command(${seat}, ${literal(type)}, ${literal(values)})`;
      }),
    ];
    if (calls.length > 0 || lines.length === 0) lines.push({ calls, frameCount: 0 });
    lines[lines.length - 1].frameCount++;
  }
  return lines.map(({ calls, frameCount }) => `${['match', ...calls, `run(${frameCount})`].join('.')};`);
}

function expectationOf({ name, id, key, index, field }: Path, value: PathValue): string {
  const row = id === undefined ? '' : `.get(${id})${key ? `?.${key}` : ''}`;
  const subject = `expect(match.state.${name}${row}${index === undefined ? '' : `[${index}]`})`;
  if (value === undefined) return `${subject}.toBeUndefined();`;
  if (row && !key) return `${subject}.toBeDefined();`;
  return `${subject}.toBe(${field.kind === 'fixed' ? `fx('${inRealUnits(field, value)}')` : literal(value)});`;
}

/** Players write the texts in commands, so those keep JSON's quoting. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'string' && /^[\w -]*$/.test(value)) return `'${value}'`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, each]) => `${name}: ${literal(each)}`);
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

/** Browsers and Node both have it. */
declare function btoa(bytes: string): string;

function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
