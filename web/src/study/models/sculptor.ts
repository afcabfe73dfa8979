// Has a worker sculpt the models: it takes a second or two, for which a headset's picture must not stop.
import { BufferAttribute, BufferGeometry, type TypedArray } from 'three';

export interface Sculpted {
  name: string;
  /** Each has three numbers for a vertex. */
  attributes: (readonly [name: string, values: TypedArray])[];
  index: TypedArray;
}

const made = new Map<string, Promise<Map<string, BufferGeometry>>>();

/** Those of the parts that have a model, by name. They are shared, so copy one to change it. */
export function sculptModels(names: readonly string[]): Promise<Map<string, BufferGeometry>> {
  const models = made.get(names.join()) ?? ask(names);
  made.set(names.join(), models);
  return models;
}

async function ask(names: readonly string[]): Promise<Map<string, BufferGeometry>> {
  const worker = new Worker(new URL('worker.ts', import.meta.url), { type: 'module' });
  const answer = await new Promise<Sculpted[]>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Sculpted[]>) => resolve(data);
    worker.onerror = () => reject(new Error('its models could not be made'));
    worker.postMessage(names);
  }).finally(() => worker.terminate());
  return new Map(
    answer.map(({ name, attributes, index }) => {
      const model = new BufferGeometry().setIndex(new BufferAttribute(index, 1));
      for (const [key, values] of attributes) model.setAttribute(key, new BufferAttribute(values, 3));
      return [name, model];
    }),
  );
}
