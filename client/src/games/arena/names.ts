// The words for what the rules know by name.
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import { words } from './words.ts';

/** For a setting, a choice, a figure or a shipped map, or one of their values. Undefined if there is no word. */
export function wordFor(name: string): string | undefined {
  return Object.hasOwn(words, name) ? (words[name as keyof typeof words] as () => string)() : undefined;
}

export function teamName(name: string): string {
  return name === 'Blue' ? words.blueTeam() : words.orangeTeam();
}

/** A player's own name for a map is left as it is. */
export function mapName(name: string): string {
  const [key] = Object.entries(SHIPPED_MAPS).find(([, map]) => map.name === name) ?? [];
  return (key && wordFor(key)) ?? name;
}
