// The address at which the server's operator helps players, if there is one.

import { callAs, ignoring } from "../api.js";
import { h } from "../dom.js";

let /** @type {Schemas["ServerInfo"]} */ server;

/** A screen works without the address, so a failure only leaves it out. */
export async function loadSupport() {
  server ??= await callAs("", "get_server").catch(ignoring());
}

export const offersPush = () => Boolean(server?.web_push_key);

/** The address is spelled out, since a browser may have no mail program to open it in. */
export function supportLine(text) {
  const href = server?.support_url;
  if (!href) return null;
  const address = href.replace(/^(mailto:|https:\/\/)|\?.*/g, "");
  return h("p.support", text, " ", h("a", { href, target: "_blank", rel: "noreferrer" }, address));
}
