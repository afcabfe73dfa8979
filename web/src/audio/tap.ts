// The audio nodes that join one track and one output to the capture worklet. A fault in any of them ends them all.
import type { Output } from '../sound/speaker';
import type { Captured } from './capture-worklet';
import workletUrl from './capture-worklet?worker&url';

export class Tap {
  private readonly source: MediaStreamAudioSourceNode;
  private readonly worklet: AudioWorkletNode;

  private constructor(
    readonly output: Output,
    readonly track: MediaStreamTrack,
    onCaptured: (captured: Captured) => void,
  ) {
    const { context, mix } = output;
    this.source = new MediaStreamAudioSourceNode(context, { mediaStream: new MediaStream([track]) });
    const mono = { channelCount: 1, channelCountMode: 'explicit' as const, outputChannelCount: [1] };
    this.worklet = new AudioWorkletNode(context, 'capture', { numberOfInputs: 2, ...mono });
    this.worklet.port.onmessage = (event: MessageEvent<Captured>) => onCaptured(event.data);
    this.source.connect(this.worklet, 0, 0);
    mix.connect(this.worklet, 0, 1);
    // It gives only silence, but some browsers run only what leads to the speakers.
    this.worklet.connect(context.destination);
  }

  static async open(output: Output, track: MediaStreamTrack, onCaptured: (captured: Captured) => void): Promise<Tap> {
    await output.context.audioWorklet.addModule(workletUrl);
    return new Tap(output, track, onCaptured);
  }

  close(): void {
    this.worklet.port.onmessage = null;
    this.worklet.port.postMessage('end');
    this.source.disconnect();
    this.output.mix.disconnect(this.worklet);
    this.worklet.disconnect();
  }
}
