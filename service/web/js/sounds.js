// Quiet sounds, made of a few tones each, and their switch.

import { recall, remember } from "./storage.js";

/** Each is its pitches in hertz, the seconds between them, and how long each rings. */
const SOUNDS = {
  card: { pitches: [190], apart: 0, rings: 0.06 },
  chips: { pitches: [1760, 2090, 1980], apart: 0.06, rings: 0.08 },
  comet: { pitches: [1320, 990, 780, 660], apart: 0.05, rings: 0.3 },
  turn: { pitches: [520, 780], apart: 0.1, rings: 0.2 },
  win: { pitches: [520, 660, 780, 1040], apart: 0.13, rings: 0.5 },
};
const VOLUME = 0.05;

let /** @type {AudioContext} */ audio;

export const hasSound = () => !recall("muted");
export const switchSound = () => remember("muted", hasSound() ? "yes" : "");

/** A browser allows no sound before the first tap. @param {keyof SOUNDS} name */
export function sound(name) {
  if (!hasSound() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const { pitches, apart, rings } = SOUNDS[name];
  pitches.forEach((frequency, at) => {
    const start = audio.currentTime + at * apart;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + rings);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + rings);
  });
}
