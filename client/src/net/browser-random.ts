import { Random } from '@lockstep-arena/shared/math/random.ts';

export function browserRandom(): Random {
  return new Random(crypto.getRandomValues(new Int32Array(4)));
}
