// The text fields of a command meet the filter before any frame has them.
import { DecodeError } from '../protocol/bytes.ts';
import { cleanText, cutTo } from '../protocol/names.ts';
import type { Member } from './member.ts';
import { decline } from './peer.ts';
import type { RoomCore } from './room-options.ts';

/** Gives a valid command as it may be shown. Text that is blocked is left empty, and the command still lands. */
export function screenCommand(
  room: RoomCore,
  member: Member,
  packed: Uint8Array,
): Uint8Array | Promise<Uint8Array> {
  const { commandCodec } = room.game;
  const { filterText, chatMode = 'open' } = room.options;
  const fields = commandCodec.textFieldsOf(packed);
  if (fields.length === 0) return packed;
  const command = commandCodec.unpack(packed);
  const sent = fields.map(({ name }) => cleanText(String(command[name])));

  /** Undefined if that makes it larger than a command may be. */
  function withTexts(texts: readonly string[]): Uint8Array | undefined {
    const entries = fields.map(({ name, maxLength }, index) => [name, cutTo(maxLength, texts[index] ?? '')]);
    try {
      return commandCodec.pack(command.type, { ...command, ...Object.fromEntries(entries) });
    } catch {
      return undefined;
    }
  }

  const blank = withTexts([]);
  if (!blank) throw new DecodeError('its command is too large');
  if (chatMode !== 'open') return blank;
  if (!filterText) return withTexts(sent) ?? blank;
  const answers = sent.map((text, index) => {
    const field = `${command.type}.${fields[index].name}`;
    return text && filterText(room, member, { kind: 'command', text, field }).then(cleanText);
  });
  return Promise.all(answers).then((texts) => {
    const shown = withTexts(texts);
    const blocked = sent.find((text, index) => text && !(shown && texts[index]));
    if (blocked) decline(member.peer, 'TEXT_BLOCKED', blocked);
    return shown ?? blank;
  });
}
