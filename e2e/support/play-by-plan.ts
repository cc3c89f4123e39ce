import type {} from '../../client/src/shell/test-seat.ts';
import { Random } from '../../shared/src/math/random.ts';
import type { Command } from '../../shared/src/rules/commands.ts';
import type { Game } from '../../shared/src/rules/game.ts';
import { ScriptedMatch, type TestPlan } from '@lockstep-arena/shared/testing';
import { randomCommand, randomInput } from '../../shared/src/testing/random-choices.ts';
import { takeTurn } from '../../shared/src/testing/test-frames.ts';
import type { NodeClient } from './node-client.ts';
import type { Player } from './player.ts';
import { until } from './programs.ts';

interface Move {
  readonly input: object | undefined;
  readonly commands: readonly Command[];
}

/** A live match keeps no exact time, so a script's moves come in order, each a frame or more after the last. */
export async function playByPlan(
  { script, player }: TestPlan,
  frameCount: number,
  node: NodeClient,
  players: readonly Player[],
): Promise<void> {
  const simulation = node.client.playback?.simulation;
  if (!simulation) throw new Error('Node is not in the match yet.');
  const { game } = simulation.match;
  // A spectator has none, which WebDriver reports as null.
  const seats = await Promise.all(players.map(async (each) => (await each.read()).seat ?? undefined));

  async function playFrame(moveOf: (seat: number) => Move): Promise<void> {
    const { frame } = node;
    await Promise.all(seats.map((seat, index) => seat !== undefined && make(moveOf(seat), players[index])));
    await until(() => node.frame > frame, 'a frame to pass');
  }

  const opening = new ScriptedMatch(game);
  script?.(opening);
  for (const { inputs, commands = [] } of opening.frames) {
    await playFrame((seat) => {
      const input = inputs.find((each) => each.seat === seat);
      return {
        input: input && game.inputCodec.unpack(input.packed),
        commands: commands.flatMap((each) =>
          each.seat === seat ? game.commandCodec.unpack(each.packed) : [],
        ),
      };
    });
  }

  const random = Random.fromSeed(1);
  for (const lastFrame = node.frame + frameCount; player && node.frame < lastFrame;) {
    await playFrame((seat) => {
      const commands: Command[] = [];
      const send = (type: string, values: object): void => void commands.push({ ...values, type });
      return { input: takeTurn(player, simulation, { seat, random, send }), commands };
    });
  }
}

/** Gives any input and any command that the game declares, whatever its controls are. */
export function randomPlan(game: Game): TestPlan {
  return {
    player({ seat, state, random, send }) {
      if (Object.keys(game.commands).length > 0) {
        const { type, ...values } = game.commandCodec.unpack(randomCommand(game, state, seat, random));
        send(type, values as never);
      }
      return game.inputCodec.unpack(randomInput(game, random));
    },
  };
}

async function make(move: Move, { tab }: Player): Promise<void> {
  if (!move.input && move.commands.length === 0) return;
  await tab.evaluate(({ input, commands }) => {
    if (input) window.lockstepSeat.input({ ...input });
    for (const { type, ...values } of commands) window.lockstepSeat.send(type, values);
  }, move);
}
