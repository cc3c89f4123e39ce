// What a player chooses, and what the host sets.
import { element, setText } from '@lockstep-arena/client';
import { modulo } from '@lockstep-arena/shared';
import { type HostSetting, NOBODY, type PlayerChoice } from '@lockstep-arena/shared/lobby';
import { button, show } from './buttons.ts';
import { type HostRow, labelOf } from './look.ts';
import type { Model } from './model.ts';

export function optionRows(model: Model): HTMLElement {
  const { choices, hostSettings } = model.lobby.plan;
  const isAboutBots = ({ name }: HostRow): number => Number(name === 'bots' || name === 'botLevel');
  const settingRows = hostSettings
    .map((declared, setting) => settingRow(model, declared, setting))
    .sort((a, b) => isAboutBots(a) - isAboutBots(b));
  const hostRows = (): HTMLElement[] => [
    ...[...(model.look.hostRows ?? []), ...settingRows].flatMap((each) => steppingRow(model, each)),
    lockRow(model),
  ];
  return element(
    'div',
    'lobby-options',
    ...(model.view.settings.lobby ? hostRows() : []),
    ...choices.map((declared, choice) => choiceRow(model, declared, choice)),
  );
}

function row(label: string, kind: string, ...controls: HTMLElement[]): HTMLElement {
  const root = element(
    'div',
    `lobby-option ${kind}`,
    element('span', '', label),
    element('div', '', ...controls),
  );
  root.role = 'group';
  root.ariaLabel = label;
  return root;
}

function choiceRow(model: Model, { name, options, isUnique }: PlayerChoice, choice: number): HTMLElement {
  const { lobby, look } = model;
  const buttons = options.map((value, option) => {
    const color = look.colors?.[value];
    const pick = button(`${name}-${value}`, color ? '' : labelOf(look, name, value), () =>
      model.send('lobbyChoose', { choice, option }),
    );
    if (color) {
      pick.className = 'lobby-swatch';
      pick.ariaLabel = pick.title = labelOf(look, name, value);
      pick.style.setProperty('--color', color);
    }
    model.onPaint(() => {
      const holders = model.members.filter((seat) => lobby.choiceOf(model.state, seat, name) === value);
      const isMine = holders.includes(model.seat ?? NOBODY);
      pick.ariaPressed = String(isMine);
      pick.ariaDisabled = String(isUnique && !isMine && holders.length > 0);
    });
    return pick;
  });
  const root = row(labelOf(look, name), 'is-choice', ...buttons);
  model.onPaint(() => show(root, model.mayChoose && (look.isShown?.(name) ?? true)));
  return root;
}

function settingRow(model: Model, { name, options, resolve }: HostSetting, setting: number): HostRow {
  const { view, look } = model;
  const actual: unknown = view.settings[name as keyof object];
  // A link may have given the room a value that is not on offer.
  const roomsOwn = options.findIndex((value) => resolve(value, view.ticksPerSecond) === actual);
  const isReadAsDeclared = options.every((value) => resolve(value, view.ticksPerSecond) === value);
  const oddValue = isReadAsDeclared ? labelOf(look, name, actual as string) : 'Custom';
  const current = (): number =>
    model.state.lobbySettings[setting] === NOBODY ? roomsOwn : model.state.lobbySettings[setting];
  return {
    name,
    value: () => (current() < 0 ? oddValue : labelOf(look, name, options[current()])),
    step(by) {
      const from = by < 0 ? Math.max(0, current()) : current();
      model.send('lobbySet', { setting, option: modulo(from + by, options.length) });
    },
  };
}

function steppingRow(model: Model, { name, value, step, below }: HostRow): HTMLElement[] {
  const { look } = model;
  const [previous, next] = ([-1, 1] as const).map((by) => {
    const way = by < 0 ? 'previous' : 'next';
    const made = button(`${name}-${way}`, by < 0 ? '‹' : '›', () => step(by));
    made.ariaLabel = `${labelOf(look, name)}: ${way}`;
    return made;
  });
  const output = element('output');
  const parts = [row(labelOf(look, name), 'is-setting', previous, output, next), ...(below ? [below] : [])];
  model.onPaint(() => {
    for (const part of parts) show(part, look.isShown?.(name) ?? true);
    setText(output, value());
    for (const each of [previous, next]) show(each, model.isHost && !model.isPlaying);
  });
  return parts;
}

function lockRow(model: Model): HTMLElement {
  const value = element('output');
  const lock = button('lock', '', () => model.send('lobbyLock', { isLocked: !model.state.lobbyIsLocked }));
  model.onPaint(() => {
    setText(value, model.state.lobbyIsLocked ? 'Locked' : 'Open');
    setText(lock, model.state.lobbyIsLocked ? 'Unlock' : 'Lock');
    show(lock, model.isHost);
  });
  return row('Room', 'is-setting', value, lock);
}
