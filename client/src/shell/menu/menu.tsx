// The front page.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { hooks } from '../../hooks.ts';
import type { MatchChoice, MenuPage } from '../../page-hooks.ts';
import { currentLanguage, textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { onKeys } from '../keys.ts';
import { hasRelay, type PlayRequest } from '../link.ts';
import { type GameEntry, modeTitle } from '../loading/game-entry.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { hasLoaded } from '../loading/load-failure.ts';
import { isPracticeInHand } from '../loading/prepare-match.ts';
import { Button, NameField, showPanels } from '../parts.tsx';
import { offers, offersSaves, showTitle } from '../portal.ts';
import { savedDraft, saveDraft } from '../storage.ts';
import { GameArt, GameCards } from './game-cards.tsx';
import { builtFactsOf } from './menu-facts.ts';
import { linkOf } from './menu-page.ts';
import './menu.css';
import { RoomList, useRelay } from './room-list.tsx';

interface Props {
  readonly menu: MenuPage;
  readonly library: GameLibrary;
  readonly request: PlayRequest;
}

export function showMenu(menu: MenuPage, library: GameLibrary, request: PlayRequest): void {
  showPanels(menu.root, () => <Menu menu={menu} library={library} request={request} />, menu.signal);
}

function Menu({ menu, library, request }: Props): JSX.Element {
  const { entries } = library;
  const linked = library.find(request.gameId ?? '') ?? entries[0];
  const [{ entry, wantedMode }, setChosen] = useState({
    entry: linked,
    wantedMode: request.choices.mode ?? '',
  });
  const [language, setLanguage] = useState(currentLanguage);
  const { rooms, takesNames, isInReach } = useRelay(request.relayUrl);
  const modesOf = ({ game }: GameEntry): readonly string[] => builtFactsOf(game.id)?.modes ?? [];
  const modes = modesOf(entry);

  function choiceOf(of: GameEntry, wanted: string): MatchChoice {
    // The first mode needs no word in the link.
    const mode = modesOf(of).find((each, index) => index > 0 && each.toLowerCase() === wanted.toLowerCase());
    return { game: of.game.id, settings: { ...(of === linked && request.choices), mode } };
  }

  function choose(of: GameEntry, wanted: string): void {
    setChosen({ entry: of, wantedMode: wanted });
    // In the address, the choice outlasts a reload.
    history.replaceState(history.state, '', linkOf(choiceOf(of, wanted), library));
  }

  const choice = choiceOf(entry, wantedMode);
  // With the site gone, only what this page has already downloaded can be chosen.
  const starts = [
    { way: 'quickPlay', label: words.quickPlay(), start: menu.quickPlay, isInHand: false } as const,
    { way: 'create', label: words.createRoom(), start: menu.create, isInHand: false } as const,
    {
      way: 'practice',
      label: hasRelay() ? words.practice() : words.play(),
      start: menu.practise,
      isInHand: isPracticeInHand(library, entry.game.id),
    } as const,
  ].filter(({ way }) => offers(way));
  const [first, ...others] = starts.map(({ way, label, start, isInHand }, index) => (
    <Button
      key={way}
      class={index === 0 ? 'primary' : ''}
      disabled={!isInReach && !isInHand}
      onPress={() => start(choice)}
    >
      {label}
    </Button>
  ));
  const title = textOf(hooks.brand?.title ?? entry.title);
  // A file of client/public is beside the page, wherever that is.
  const logo = hooks.brand?.logo?.replace(/^\/(?!\/)/, '');
  showTitle(entry.title);

  return (
    <div id="menu">
      <div id="menu-backdrop">
        <GameArt entry={entry} />
      </div>
      <header>
        <h1>{logo ? <img src={logo} alt={title} /> : title}</h1>
        <p id="menu-tagline">{textOf(entry.tagline)}</p>
      </header>
      <div id="menu-panel" class="panel">
        <div id="play-form">
          {takesNames && (
            <NameField
              id="name"
              name={menu.name}
              enterkeyhint="go"
              onKeyDown={onKeys({ Enter: () => isInReach && starts[0]?.start(choice) })}
            />
          )}
          <div class="row">
            {modes.length > 1 && (
              <label>
                {words.mode()}
                <select
                  id="mode-choice"
                  value={String(choice.settings?.mode ?? modes[0])}
                  onChange={({ currentTarget }) => choose(entry, currentTarget.value)}
                >
                  {modes.map((mode) => (
                    <option value={mode}>{modeTitle(entry, mode)}</option>
                  ))}
                </select>
              </label>
            )}
            {menu.languages.length > 1 && (
              <label>
                {words.language()}
                <select
                  value={menu.languages.includes(language) ? language : menu.languages[0]}
                  onChange={({ currentTarget: { value } }) =>
                    void menu.setLanguage(value).then(() => setLanguage(currentLanguage()))
                  }
                >
                  {menu.languages.map((tag) => (
                    <option value={tag} lang={tag}>
                      {new Intl.DisplayNames(tag, { type: 'language' }).of(tag)}
                    </option>
                  ))}
                </select>
              </label>
            )}
          </div>
          {/* The note takes the place of a button that it rules out, so that the others stay where they are. */}
          {(isInReach || starts[0]?.isInHand) && first}
          <p id="site-note" class="note" role="status">
            {!isInReach && words.siteGone()}
          </p>
          <div class="row">{others}</div>
        </div>
        {offers('join') && <JoinForm menu={menu} isInReach={isInReach} />}
        <div id="more-ways" class="row">
          {offersSaves() && (
            <Button disabled={!isInReach && !hasLoaded(words.theSaves)} onPress={() => menu.openSaves()}>
              {words.continue()}
            </Button>
          )}
          {offers('replay') && (
            <Button
              title={words.dropReplay()}
              disabled={!isInReach && !hasLoaded(words.theViewer)}
              onPress={menu.pickReplay}
            >
              {words.watchReplay()}
            </Button>
          )}
          {entry.pages?.map((page) => (
            <Button
              disabled={!isInReach && !hasLoaded(page.title)}
              onPress={() => menu.openPage(entry.game.id, page.id)}
            >
              {textOf(page.title)}
            </Button>
          ))}
        </div>
      </div>
      <div id="menu-side">
        <GameCards entries={entries} chosen={entry} onChoose={(each) => choose(each, wantedMode)} />
        {offers('rooms') && <RoomList rooms={rooms} library={library} onJoin={menu.join} />}
      </div>
    </div>
  );
}

function JoinForm({ menu, isInReach }: { menu: MenuPage; isInReach: boolean }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [isWrong, setWrong] = useState(false);

  function join(): void {
    if (!isInReach || menu.join(field.current?.value ?? '')) return;
    setWrong(true);
    field.current?.focus();
    requestAnimationFrame(() => field.current?.closest('#join-form')?.scrollIntoView({ block: 'nearest' }));
  }

  return (
    <div id="join-form">
      <div class="row">
        <label>
          {words.roomCode()}
          <input
            ref={field}
            id="code"
            defaultValue={savedDraft('code')}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            enterkeyhint="go"
            aria-describedby="menu-error"
            aria-invalid={isWrong}
            onKeyDown={onKeys({ Enter: join })}
            onInput={({ currentTarget }) => {
              saveDraft('code', currentTarget.value);
              setWrong(false);
            }}
          />
        </label>
        <Button id="join" disabled={!isInReach} onPress={join}>
          {words.join()}
        </Button>
      </div>
      <p id="menu-error" class="note" role="alert">
        {isWrong && words.BAD_ROOM_CODE()}
      </p>
    </div>
  );
}
