/** Host names as people write them. Browsers can only encode them (RFC 3492), and offer no way back. */

const DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";
const BASE = DIGITS.length;
const [T_MIN, T_MAX, SKEW, DAMP] = [1, 26, 38, 700];

/** "xn--bcher-kva.example" becomes "bücher.example". @param {string} host As `URL` gives it. */
export function readableHost(host) {
  return host.replace(/(?<=^|\.)xn--(?:([^.]*)-)?([a-z\d]+)(?=\.|$)/g, (_, plain = "", code) => decode(plain, code));
}

/** @param {string} plain The label's ASCII letters. @param {string} code Which others go where. */
function decode(plain, code) {
  const letters = [...plain];
  const digits = [...code].map((digit) => DIGITS.indexOf(digit));
  for (let codePoint = 128, place = 0, bias = 72; digits.length > 0; place++) {
    let delta = 0;
    for (let weight = 1, k = BASE; ; k += BASE) {
      const digit = digits.shift() ?? 0;
      const threshold = Math.min(Math.max(k - bias, T_MIN), T_MAX);
      delta += digit * weight;
      if (digit < threshold) break;
      weight *= BASE - threshold;
    }
    const slots = letters.length + 1;
    bias = nextBias(delta, slots, letters.length === plain.length);
    codePoint += Math.floor((place + delta) / slots);
    place = (place + delta) % slots;
    letters.splice(place, 0, String.fromCodePoint(Math.min(codePoint, 0x10ffff)));
  }
  return letters.join("");
}

/** @param {number} delta @param {number} slots @param {boolean} isFirst */
function nextBias(delta, slots, isFirst) {
  let rest = Math.floor(delta / (isFirst ? DAMP : 2));
  rest += Math.floor(rest / slots);
  let k = 0;
  for (; rest > ((BASE - T_MIN) * T_MAX) / 2; k += BASE) rest = Math.floor(rest / (BASE - T_MIN));
  return k + Math.floor(((BASE - T_MIN + 1) * rest) / (rest + SKEW));
}
