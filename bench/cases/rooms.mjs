// How many rooms with the usual scene the server holds at 90 Hz, on one thread and on two. It is by the clock, so it
// needs two cores with nothing else to do.
import { dataFile, runProgram } from '../support/programs.mjs';

export default function measure() {
  const recording = dataFile('tracks/vive_table.jsonl') ?? '';
  const note = recording ? '' : ' (scripted: no recording was found)';
  const [one, two] = [1, 2].map((threads) => runProgram('rooms', recording, threads));
  const count = (threads, { held, tried, cost, late, framed, touched }) => ({
    work: `Rooms held at 90 Hz on ${threads}${note}`,
    value: held,
    unit: 'rooms',
    from: {
      'most tried': tried,
      'tick µs': 1e6 * cost,
      'ticks late %': 100 * late,
      'ticks with a frame %': 100 * framed,
      'rooms touched %': 100 * touched,
    },
  });
  return [
    count('one thread', one),
    count('two threads', two),
    { work: 'Rooms held on two threads, to those on one', value: two.held / one.held, unit: 'times', atLeast: 1.7 },
    { work: "A tick's processor time on two threads, to that on one", value: two.cost / one.cost, unit: 'times' },
  ];
}
