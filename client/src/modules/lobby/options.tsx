// What a player chooses, and what the host sets.
import { kitWords as words } from '@lockstep-arena/client';
import { modulo } from '@lockstep-arena/shared';
import { type HostSetting, NOBODY, type PlayerChoice } from '@lockstep-arena/shared/lobby';
import type { ComponentChildren, JSX } from 'preact';
import { Button } from './buttons.tsx';
import { type HostRow, labelOf } from './look.ts';
import type { Model } from './model.ts';

export function Options({ model }: { model: Model }): JSX.Element {
  const { choices, hostSettings } = model.lobby.plan;
  const { lobby: hasHost } = model.view.settings;
  const { lobbyIsLocked: isLocked } = model.state;
  const isAboutBots = ({ name }: HostRow): number => Number(name === 'bots' || name === 'botLevel');
  const settingRows = hostSettings
    .map((declared, setting) => settingRow(model, declared, setting))
    .sort((a, b) => isAboutBots(a) - isAboutBots(b));
  const hostRows = hasHost ? [...(model.look.hostRows ?? []), ...settingRows] : [];
  return (
    <div class="lobby-options">
      {hostRows.map((row) => model.isShown(row.name) && <Stepper model={model} row={row} />)}
      {hasHost && (
        <Row label={words.room()} kind="is-setting">
          <output>{isLocked ? words.isLocked() : words.isOpen()}</output>
          {model.isHost && (
            <Button action="lock" onPress={() => model.send('lobbyLock', { isLocked: !isLocked })}>
              {isLocked ? words.unlock() : words.lock()}
            </Button>
          )}
        </Row>
      )}
      {choices.map(
        (declared, choice) =>
          model.mayChoose && model.isShown(declared.name) && <Choice {...{ model, declared, choice }} />,
      )}
    </div>
  );
}

function Row({
  label,
  kind,
  children,
}: {
  label: string;
  kind: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`lobby-option ${kind}`} role="group" aria-label={label}>
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}

function Choice({
  model,
  declared,
  choice,
}: {
  model: Model;
  declared: PlayerChoice;
  choice: number;
}): JSX.Element {
  const { lobby, look, state, members } = model;
  const { name, options, isUnique } = declared;
  return (
    <Row label={labelOf(look, name)} kind="is-choice">
      {options.map((value, option) => {
        const [label, color] = [labelOf(look, name, value), look.colors?.[value]];
        const holders = members.filter((seat) => lobby.choiceOf(state, seat, name) === value);
        const isMine = holders.includes(model.seat ?? NOBODY);
        const swatch = {
          class: 'lobby-swatch',
          'aria-label': label,
          title: label,
          style: { '--color': color },
        };
        return (
          <Button
            action={`${name}-${value}`}
            aria-pressed={isMine}
            isOff={isUnique && !isMine && holders.length > 0}
            onPress={() => model.send('lobbyChoose', { choice, option })}
            {...(color ? swatch : { children: label })}
          />
        );
      })}
    </Row>
  );
}

function settingRow(model: Model, { name, options, resolve }: HostSetting, setting: number): HostRow {
  const { view, look, state } = model;
  const actual: unknown = view.settings[name as keyof object];
  // A link may have given the room a value that is not on offer.
  const roomsOwn = options.findIndex((value) => resolve(value, view.ticksPerSecond) === actual);
  const isReadAsDeclared = options.every((value) => resolve(value, view.ticksPerSecond) === value);
  const current = state.lobbySettings[setting] === NOBODY ? roomsOwn : state.lobbySettings[setting];
  const oddValue = (): string => (isReadAsDeclared ? labelOf(look, name, actual as string) : words.custom());
  return {
    name,
    value: () => (current < 0 ? oddValue() : labelOf(look, name, options[current])),
    step(by) {
      const from = by < 0 ? Math.max(0, current) : current;
      model.send('lobbySet', { setting, option: modulo(from + by, options.length) });
    },
  };
}

function Stepper({ model, row: { name, value, step, below } }: { model: Model; row: HostRow }): JSX.Element {
  const label = labelOf(model.look, name);
  const maySet = model.isHost && !model.isPlaying;
  const hold = (holder: HTMLElement | null): void => {
    if (below && holder && below.parentNode !== holder) holder.append(below);
  };
  return (
    <>
      <Row label={label} kind="is-setting">
        {maySet && (
          <Button action={`${name}-previous`} aria-label={words.previousOf(label)} onPress={() => step(-1)}>
            ‹
          </Button>
        )}
        <output>{value()}</output>
        {maySet && (
          <Button action={`${name}-next`} aria-label={words.nextOf(label)} onPress={() => step(1)}>
            ›
          </Button>
        )}
      </Row>
      {below && <div ref={hold} />}
    </>
  );
}
