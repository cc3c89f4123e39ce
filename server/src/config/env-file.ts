import { existsSync, readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { type Environment, SETTING_NAMES, StartError } from './settings.ts';

/** The variables in a .env file; none if there is no such file. */
export function readEnvFile(path: string): Environment {
  if (!existsSync(path)) {
    if (!existsSync(`${path}.txt`)) return {};
    throw new StartError(`The settings were saved as ${path}.txt. Rename that file to ${path}.`);
  }
  const text = readText(path);
  const variables = parse(text);
  checkNothingIsSkipped(path, text, variables);
  // Windows takes `port` and `PORT` for the same variable.
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]));
}

/** Notepad may add a byte order mark, and PowerShell's `>` writes UTF-16. The mark says which it is. */
function readText(path: string): string {
  try {
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    throw new StartError(`Cannot read ${path} (${(error as Error).message}).`);
  }
}

/** The parser passes over a line that it cannot read, which would leave a setting at its default unnoticed. */
function checkNothingIsSkipped(path: string, text: string, variables: Environment): void {
  const readNames = Object.keys(variables).map((name) => name.toUpperCase());
  text.split(/\r\n?|\n/).forEach((line, index) => {
    // Appending with PowerShell's `>>` to a UTF-8 file leaves a line with zeros between its letters.
    // Outside a comment, a letter that could not be decoded would be a wrong password or name.
    if (line.includes('\0') || line.split('#')[0].includes('\uFFFD'))
      throw new StartError(`Line ${index + 1} of ${path} is in another encoding. Save the file as UTF-8.`);
    const words = line.split(/[#=]/)[0].toUpperCase().split(/\W+/);
    const name = words.find((word) => SETTING_NAMES.includes(word) && !readNames.includes(word));
    if (name) throw new StartError(`Line ${index + 1} of ${path} cannot be read. Write it as ${name}=value.`);
  });
}
