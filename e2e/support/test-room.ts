import { randomBytes } from 'node:crypto';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Random } from '../../shared/src/math/random.ts';
import type { TestPlan } from '@lockstep-arena/shared/testing';
import { type BrowserContextOptions, expect } from '@playwright/test';
import type { Browsers } from './browsers.ts';
import type { Engine } from './engines.ts';
import { NodeClient } from './node-client.ts';
import { skipPainting } from './painting.ts';
import { playByPlan } from './play-by-plan.ts';
import { Player } from './player.ts';
import { until } from './programs.ts';
import { type Tab, VIEWPORT } from './tab.ts';

const MOVE_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];
const ACTION_KEYS = ['Space', 'ShiftLeft'];

/** Link parameters, such as `{ game: 'sumo', 'set.wave': '20' }`. Undefined leaves one out. */
export type Parameters = Readonly<Record<string, string | undefined>>;

export interface JoinOptions {
  readonly engine?: Engine;
  readonly link?: Parameters;
  /** Another way to the server, such as a proxy. */
  readonly url?: string;
  readonly context?: BrowserContextOptions;
}

/** A room of its own for one test, and the browsers in it. */
export class TestRoom {
  code = randomBytes(4).toString('hex').toUpperCase();
  readonly players: Player[] = [];
  readonly url: string;
  /** Added to every player's link. Set it before the first joins, since the first makes the room. */
  link: Parameters = {};
  /** Turn it off where the picture is not what is tested. See painting.ts. */
  paints = true;
  private readonly browsers: Browsers;
  private readonly nodeClients: NodeClient[] = [];
  private spectator: Promise<NodeClient> | undefined;

  constructor(url: string, browsers: Browsers) {
    this.url = url;
    this.browsers = browsers;
  }

  /** Opens a blank tab in a browser context of its own. */
  async open({ engine = 'chromium', context }: JoinOptions = {}): Promise<Player> {
    const tab = await this.browsers.openTab(engine, context);
    if (!this.paints) await tab.page?.context().addInitScript(skipPainting);
    return this.adopt(engine, tab);
  }

  /** Makes a player of a tab that was opened some other way. It is closed with the room. */
  adopt(label: string, tab: Tab): Player {
    const player = new Player(`${label}-${this.players.length + 1}`, tab);
    this.players.push(player);
    return player;
  }

  linkFor(player: Player, { link, url = this.url }: JoinOptions = {}): string {
    const parameters = Object.entries({
      room: this.code,
      name: player.name,
      quality: 'low',
      ...this.link,
      ...link,
    });
    return `${url}?${new URLSearchParams(parameters.filter((entry): entry is [string, string] => entry[1] !== undefined))}`;
  }

  /** Opens a tab on this room's link, and waits until it plays. */
  async join(options: JoinOptions = {}): Promise<Player> {
    return this.enter(await this.open(options), options);
  }

  async enter(player: Player, options: JoinOptions = {}): Promise<Player> {
    await player.tab.goto(this.linkFor(player, options));
    // A tab without Playwright takes no script to start with.
    if (!this.paints && !player.tab.page) await player.tab.evaluate(skipPainting);
    await player.playing();
    return player;
  }

  /** Node's own view of the room, which must exist by now. It starts watching when first asked for. */
  node(): Promise<NodeClient> {
    return (this.spectator ??= this.addNodeClient(true));
  }

  /** Makes the room with the first game, and seats a client from Node in each of its seats but those taken. */
  async fillSeats(takenCount = 0): Promise<void> {
    await Promise.all(Array.from({ length: games[0].seats - takenCount }, () => this.addNodeClient(false)));
  }

  /** Has every player press keys and click at random, with real events, for some frames. */
  async playAtRandom(frameCount: number): Promise<void> {
    const node = await this.node();
    const lastFrame = node.frame + frameCount;
    const play = async ({ tab }: Player, index: number): Promise<void> => {
      const random = Random.fromSeed(index);
      do {
        const keys = [random.pick(MOVE_KEYS), random.pick(ACTION_KEYS)];
        const button = random.pick(['left', 'left', 'right'] as const);
        const releaseFrame = node.frame + random.between(3, 10);
        await tab.moveMouse(
          VIEWPORT.width / 2 + random.between(-80, 80),
          VIEWPORT.height / 2 + random.between(-50, 50),
        );
        for (const key of keys) await tab.key(key, 'down');
        await tab.mouse(button, 'down');
        await until(() => node.frame >= releaseFrame, 'frames to pass');
        await tab.mouse(button, 'up');
        for (const key of keys) await tab.key(key, 'up');
      } while (node.frame < lastFrame);
    };
    await Promise.all(this.players.map(play));
  }

  /** Has the tabs act out a game's script, and then play by its player for some frames. Either may be missing. */
  async playByPlan(plan: TestPlan, frameCount: number): Promise<void> {
    await playByPlan(plan, frameCount, await this.node(), this.players);
  }

  /** Waits until every player and Node have this many frames in common, and compares all that they have. */
  async expectInSync(frameCount: number, players: readonly Player[] = this.players): Promise<void> {
    const node = await this.node();
    const common = async (): Promise<[Map<number, number>[], number[]] | undefined> => {
      const held = await Promise.all(players.map((player) => player.checksums()));
      const frames = [...held[0].keys()].filter(
        (frame) =>
          node.client.playback?.checksumAt(frame) !== undefined && held.every((each) => each.has(frame)),
      );
      if (frames.length >= frameCount) return [held, frames.reverse()];
      await players[0].waitFrames(Math.min(frameCount - frames.length, 100));
      return undefined;
    };
    const [held, frames] = await until(common, `${frameCount} frames in common`);
    for (const [index, player] of players.entries()) {
      const differing = frames.find(
        (frame) => held[index].get(frame) !== node.client.playback?.checksumAt(frame),
      );
      expect(differing, `the first frame on which ${player.name} differs from Node`).toBeUndefined();
      expect((await player.read()).stats.desyncFrames, `the desyncs of ${player.name}`).toEqual([]);
    }
  }

  /** What the pages have thrown so far. */
  async errors(): Promise<string[]> {
    return (await Promise.all(this.players.map(({ tab }) => tab.errors()))).flat();
  }

  /** Closes every tab, and fails if a page threw: by now, or among the errors given. */
  async close(errorsSoFar?: readonly string[]): Promise<void> {
    for (const client of this.nodeClients) client.close();
    const errors = errorsSoFar ?? (await this.errors());
    await Promise.all(this.players.splice(0).map(({ tab }) => tab.close()));
    expect(errors, 'errors that pages threw').toEqual([]);
  }

  private async addNodeClient(spectate: boolean): Promise<NodeClient> {
    const added = new NodeClient(this.url, this.code, spectate);
    this.nodeClients.push(added);
    await until(() => added.client.problem ?? added.frame > 0, 'Node to join the room');
    expect(added.client.problem).toBeUndefined();
    return added;
  }
}
