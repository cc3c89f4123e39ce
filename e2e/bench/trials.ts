// Times two pieces of work against each other.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { median, rounded } from './benchmark.ts';

const WARM_UP_ROUNDS = 10;
const ROUNDS = 31;

/** Does some untimed setting up, then returns the CPU microseconds that one tick took. */
export type Trial = () => number;

export function cpuMicroseconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

let collect: (() => void) | undefined;

export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
}

/** The results of many rounds, after some to warm up. */
export function repeat<Result>(round: () => Result, rounds = ROUNDS, warmUp = WARM_UP_ROUNDS): Result[] {
  return Array.from({ length: warmUp + rounds }, round).slice(warmUp);
}

/** Runs two trials in turn, so that both meet the same machine. */
export function compare(first: Trial, second: Trial): { first: number; second: number; ratio: number } {
  const rounds = repeat(() => [first(), second()]);
  return {
    first: Math.round(median(rounds.map(([time]) => time))),
    second: Math.round(median(rounds.map(([, time]) => time))),
    ratio: rounded(median(rounds.map(([firstTime, secondTime]) => firstTime / secondTime))),
  };
}
