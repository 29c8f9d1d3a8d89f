import { Client } from "pyrstotahti";

const client = new Client(process.env.API ?? "http://127.0.0.1:8000");
const player = await client.signUp("Aino");
const table = await player.open({ bots: ["normal", "normal", "normal"], pace_ms: 0 });
for await (const view of table.views()) {
  if (table.myLead) await table.play(view.you!.playable[0]);
}
console.log(`Game ${table.id} is ${table.view.status}.`);
for (const seat of table.view.seats) console.log(seat.name ?? seat.bot, seat.chips);
