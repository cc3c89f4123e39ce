import { Random } from '../../../shared/src/math/random.ts';

export function browserRandom(): Random {
  return new Random(crypto.getRandomValues(new Int32Array(4)));
}
