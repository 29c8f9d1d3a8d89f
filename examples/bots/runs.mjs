import { createInterface } from "node:readline";

const RANKS = [..."23456789TJQKA"];

for await (const line of createInterface({ input: process.stdin })) {
  const view = JSON.parse(line);
  const { hand } = view.you;
  const { played } = view.deal;

  // Best is a run that stops at a card of ours, because then we lead again.
  const worth = (card) => {
    const above = RANKS.slice(RANKS.indexOf(card[0])).map((rank) => rank + card[1]);
    const gap = above.findIndex((it) => played.includes(it));
    const run = gap < 0 ? above : above.slice(0, gap);
    const ours = run.filter((it) => hand.includes(it));
    return 100 * (card !== "9D") + 20 * ours.includes(run.at(-1)) + ours.length;
  };
  const card = hand.reduce((best, it) => (worth(it) > worth(best) ? it : best));
  console.log(JSON.stringify({ card, comet_order: { opponent_down_to: 2 } }));
}
