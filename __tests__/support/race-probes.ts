// Functions for `page.evaluate`: they run in the page, and can use nothing from outside themselves.

/** The most draw calls in any of the next few frames. */
export async function mostDrawCalls() {
  const gl = document.querySelector('canvas').getContext('webgl2');
  let [calls, most] = [0, 0];
  for (const name of ['Arrays', 'Elements', 'ArraysInstanced', 'ElementsInstanced']) {
    const draw = gl[`draw${name}`].bind(gl);
    gl[`draw${name}`] = (...details) => (calls++, draw(...details));
  }
  for (let frame = 0; frame < 8; frame++) {
    await new Promise(requestAnimationFrame);
    [calls, most] = [0, Math.max(most, calls)];
  }
  return most;
}

/** Collects the pitches and levels that drones glide to and notes start at. */
export function listen() {
  const heard = { drones: [], notes: [] };
  for (const [kind, method] of [
    ['drones', 'setTargetAtTime'],
    ['notes', 'setValueAtTime'],
  ]) {
    const original = AudioParam.prototype[method];
    AudioParam.prototype[method] = function (value, ...timing) {
      heard[kind].push(value);
      return original.call(this, value, ...timing);
    };
  }
  return heard;
}

/** Where the gantry's green lights are drawn, from 0 at the left to 1 at the right. */
export async function startLightsAcross() {
  // A WebGL canvas can be read only in the frame that draws it.
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector('canvas');
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  let [sum, count] = [0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [red, green, blue] = data.subarray(4 * pixel);
    if (green < 180 || green - red < 90 || green - blue < 40 || blue < 125) continue;
    sum += (pixel % canvas.width) / canvas.width;
    count++;
  }
  return sum / count;
}

/** Keeps the frames of a run's result, to hand them to the page a second time. */
export function keepResults() {
  const kept = new Map();
  const { send } = WebSocket.prototype;
  function keep({ data, target }) {
    const type = /run_(over|saved)/.exec(new TextDecoder().decode(data))?.[0];
    if (type) kept.set(type, () => target.dispatchEvent(new MessageEvent('message', { data })));
  }
  // The page's socket shows itself when it next sends.
  WebSocket.prototype.send = function (data) {
    this.addEventListener('message', keep);
    send.call(this, data);
  };
  return { deliverAgain: () => [...kept].map(([type, deliver]) => (deliver(), type)) };
}
