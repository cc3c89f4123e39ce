import PQueue from 'p-queue';
import type { Source } from '../../../shared/src/saves/load.ts';
import type { Start } from '../../../shared/src/relay/start.ts';
import type { LoadRequest } from './loop.ts';
import { RefereeProcess, type RefereeProcessOptions } from './process.ts';

/** Saves often come together, as after a restart. */
const LINGER_MS = 5000;

/** Opens saves one at a time, in a process that has no rooms. Whatever a file does there, no match notices. */
export class Loader {
  private readonly options: RefereeProcessOptions;
  private readonly queue = new PQueue({ concurrency: 1 });
  private process: RefereeProcess | undefined;
  private answer: (loaded: Start | string) => void = () => {};
  private timer: NodeJS.Timeout | undefined;

  constructor(options: RefereeProcessOptions) {
    this.options = options;
  }

  /** Rejects with the reason why the save cannot be played. Stored worlds go before uploads. */
  load(gameId: string, file: Uint8Array, source: Source): Promise<Start> {
    const priority = source === 'trusted' ? 1 : 0;
    return this.queue.add(() => this.run({ type: 'load', roomId: 1, gameId, file, source }), { priority });
  }

  async close(): Promise<void> {
    this.queue.pause();
    await this.rest();
  }

  private async run(request: LoadRequest): Promise<Start> {
    clearTimeout(this.timer);
    const loaded = await new Promise<Start | string>((answer) => {
      this.answer = answer;
      (this.process ??= this.start()).ask(request);
    });
    // A file that failed may have left an engine damaged, or the process out of memory.
    const isSound = typeof loaded !== 'string' && this.process?.lastReply?.greediestRoomId === undefined;
    if (isSound) this.timer = setTimeout(() => void this.rest(), LINGER_MS);
    else await this.rest();
    if (typeof loaded === 'string') throw new Error(loaded);
    return loaded;
  }

  private start(): RefereeProcess {
    return new RefereeProcess(this.options, {
      onReply: ({ loaded }) => loaded !== undefined && this.answer(loaded),
      onDeath: ({ hasHung }) => {
        this.process = undefined;
        this.answer(hasHung ? 'It takes too long to open.' : 'Opening it used up all memory, or crashed.');
      },
    });
  }

  private async rest(): Promise<void> {
    const { process } = this;
    clearTimeout(this.timer);
    this.process = undefined;
    await process?.close();
  }
}
