import type { View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Texture } from 'three';
import { download, type Files, messageOf, type OnProgress, tidyPath } from './files.ts';
import { freeModelFile, Model, type ModelFile, type ModelOptions } from './model.ts';
import { addNotice } from './notice.ts';
import { disposeOf } from './parts.ts';
import { Shelf } from './shelf.ts';
import { decodeSound, Sound, Speakers } from './sounds.ts';
import { blankTexture, checkerTexture, decodeTexture, fillTexture } from './textures.ts';

/** A game's files, for one view. Each call returns at once, and a placeholder stands in until its file has come. */
export type Assets = Pick<Library, 'model' | 'texture' | 'sound' | 'music' | 'progress' | 'failures'>;

/** Decoding is the rest. */
const SHARE_OF_DOWNLOAD = 0.95;

const modelFiles = new Shelf<ModelFile>(freeModelFile);
const textureFiles = new Shelf<Texture>();
const soundFiles = new Shelf<AudioBuffer>();

interface Order<Value> {
  load(onProgress: OnProgress): Promise<Value>;
  use(value: Value): void;
  standIn?(): void;
}

class Library {
  private readonly view: View;
  private readonly files: Files;
  private readonly speakers: Speakers;
  private readonly sounds = new Map<string, Sound>();
  private readonly shares: (() => number)[] = [];
  private readonly messages: string[] = [];

  constructor(view: View, files: Files) {
    this.view = view;
    this.files = files;
    this.speakers = new Speakers(view);
  }

  /** From 0 to 1, of all that has been asked for. A file that has failed counts as done. */
  get progress(): number {
    const { shares } = this;
    return shares.length === 0 ? 1 : shares.reduce((sum, share) => sum + share(), 0) / shares.length;
  }

  /** A sentence for each fault, which starts with its file's path. */
  get failures(): readonly string[] {
    return this.messages;
  }

  /** A `.glb` or a `.gltf`. */
  model(name: string, options: ModelOptions = {}): Model {
    const path = tidyPath(name);
    const model = new Model(options, (fault) => this.report(path, fault));
    const { renderer, signal } = this.view;
    this.order(modelFiles, path, {
      load: async (onProgress) =>
        (await import('./gltf.ts')).loadModel(this.files, path, renderer, onProgress),
      use(file) {
        model.fill(file);
        signal.addEventListener('abort', () => disposeOf(file.scene));
      },
    });
    signal.addEventListener('abort', () => disposeOf(model.placeholder));
    return model;
  }

  /** A picture or a `.ktx2`. Each call gives a texture of its own to wrap and repeat, and they share the pixels. */
  texture(name: string): Texture {
    const path = tidyPath(name);
    const texture = blankTexture();
    this.order(textureFiles, path, {
      load: async (onProgress) =>
        decodeTexture(await download(this.files, path, onProgress), path, this.view.renderer),
      use: (loaded) => fillTexture(texture, loaded),
      standIn: () => fillTexture(texture, checkerTexture()),
    });
    this.view.signal.addEventListener('abort', () => texture.dispose());
    return texture;
  }

  sound(name: string): Sound {
    const path = tidyPath(name);
    const known = this.sounds.get(path);
    if (known) return known;
    const sound = new Sound(this.speakers);
    this.sounds.set(path, sound);
    this.order(soundFiles, path, {
      load: async (onProgress) => decodeSound(await download(this.files, path, onProgress)),
      use: (buffer) => (sound.content = buffer),
      standIn: () => (sound.content = 'failed'),
    });
    return sound;
  }

  /** Fades over to this sound, in a loop, or to silence. It may be called at each draw. */
  music(sound: Sound | undefined, volume = 1): void {
    this.speakers.playMusic(sound, volume);
  }

  private order<Value>(shelf: Shelf<Value>, path: string, { load, use, standIn }: Order<Value>): void {
    const { signal } = this.view;
    // A URL changes with its file's content, and a model may use any of the other files.
    const loan = shelf.borrow(`${path} ${Object.values(this.files).join(' ')}`, load, signal);
    if (loan.value) return use(loan.value);
    let isDone = false;
    this.shares.push(() => (isDone ? 1 : loan.share * SHARE_OF_DOWNLOAD));
    void loan.promise
      .then((value) => signal.aborted || use(value))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.report(path, `${messageOf(error)}.`);
        standIn?.();
      })
      .finally(() => (isDone = true));
  }

  private report(path: string, fault: string): void {
    const message = `${path} ${fault}`;
    if (this.messages.includes(message)) return;
    this.messages.push(message);
    console.error(message);
  }
}

/** `files` is `import.meta.glob('./assets/**', { query: '?url', import: 'default', eager: true })`. */
export function addAssets<G extends Game>(view: View<G>, files: Files): Assets {
  const assets = new Library(view as object as View, files);
  addNotice(view, assets);
  return assets;
}
