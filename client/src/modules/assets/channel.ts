interface Levels {
  readonly gain: number;
  readonly side: number;
  readonly rate: number;
}

/** One sound as it plays. */
export class Channel {
  readonly source: AudioBufferSourceNode;
  private readonly volume: GainNode;
  private readonly panner: StereoPannerNode;
  private readonly targets = new Map<AudioParam, number>();

  constructor(audio: AudioNode, buffer: AudioBuffer, { gain, side, rate }: Levels, onEnd?: () => void) {
    this.source = new AudioBufferSourceNode(audio.context, { buffer, playbackRate: rate });
    this.volume = new GainNode(audio.context, { gain });
    this.panner = new StereoPannerNode(audio.context, { pan: side });
    this.source.connect(this.volume).connect(this.panner).connect(audio);
    this.source.onended = () => {
      this.panner.disconnect();
      onEnd?.();
    };
    this.source.start();
  }

  glideTo({ gain, side, rate }: Levels, seconds: number): void {
    this.glide(this.volume.gain, gain, seconds);
    this.glide(this.panner.pan, side, seconds);
    this.glide(this.source.playbackRate, rate, seconds);
  }

  stop(seconds: number): void {
    this.glide(this.volume.gain, 0, seconds);
    this.source.stop(this.source.context.currentTime + 2 * seconds);
  }

  private glide(parameter: AudioParam, value: number, seconds: number): void {
    // A parameter keeps a list of its changes, so one at each draw would pile up.
    if (this.targets.get(parameter) === value) return;
    this.targets.set(parameter, value);
    // It is within 5% after three time constants.
    parameter.setTargetAtTime(value, this.source.context.currentTime, seconds / 3);
  }
}
